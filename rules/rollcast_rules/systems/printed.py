"""The rules' own key for a skill, from the names that sheets print in English, French and Czech."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache

from ..base.text import LANGUAGES, catalogue

# Besides the catalogue's own names, by its group and key.
_ALSO = {
    "value.brawl": "fighting, fighting brawl, fighting brawling, brawling, fist/punch, combat rapproché, rvačka",
    "value.handgun": "handguns, pistol, armes de poing, pistole",
    "value.rifle": "rifles, rifle/shotgun, shotgun, fusils, pušky",
    "value.electrical repair": "elec repair, electr repair, elect repair",
    "value.mechanical repair": "mech repair",
    "value.natural world": "natural history",
    "value.climb": "climbing, escalade, šplh, lezení",
    "value.locksmith": "lockpicking, crochetage",
    "value.archaeology": "archeology",
    "value.spot hidden": "toc",
    "value.swim": "natation",
    "value.dodge": "esquiver",
    "skill.acrobatics": "acrobaties",
    "skill.survival": "woodcraft",
    "skill.insight": "perspicacité",
    "skill.deception": "supercherie",
}
_GROUPED = re.compile(r"(?:fighting|firearms?|combat \w+(?: distance)?|armes à feu|střelba|boj\b[\w ]*?) ?[(:](.+)")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name)))


@cache
def _keys(group: str) -> dict[str, str]:
    names = [(key, entry) for language in LANGUAGES for key, entry in catalogue(language).items()]
    names += [(key, name) for key, listing in _ALSO.items() for name in listing.split(",")]
    own = [(key.partition(".")[2], str(name).lower()) for key, name in names if key.startswith(f"{group}.")]
    return {_letters(name): key for key, name in own} | {_letters(key): key for key, _ in own if key != "woodcraft"}


@lru_cache(maxsize=4096)
def usual_key(group: str, printed: str) -> str:
    """Returns "handgun" for "firearms (handgun)". A name that the rules lack comes back as it is."""
    grouped = _GROUPED.fullmatch(printed)
    return _keys(group).get(_letters(grouped[1] if grouped else printed), printed)


def key_on(sheet: Mapping[str, int], group: str, key: str) -> str:
    """Returns the sheet's own key for a skill. Of specialities such as "survival (sea)", it is the best."""
    if key in sheet:
        return key
    wanted = usual_key(group, key)
    return max(_by_usual_key(group, tuple(sheet)).get(wanted, ()), key=sheet.__getitem__, default=wanted)


@lru_cache(maxsize=256)  # a phone's sheet looks for each of forty base values
def _by_usual_key(group: str, keys: tuple[str, ...]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for printed in keys:
        # A sword is no fist, and a cart no car.
        general = {usual_key(group, printed.partition(" (")[0])} - {"brawl", "drive"}
        for key in {usual_key(group, printed), *general}:
            found.setdefault(key, []).append(printed)
    return found
