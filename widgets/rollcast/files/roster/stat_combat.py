"""A stat block's attacks and armour. Each function marks what it takes as read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rollcast_rules.base.fields import Document

from .attacks import DAMAGE
from .skill_names import is_common_skill
from .stat_skills import DAMAGE_WORD, Skill
from .stat_text import StatText
from .stat_words import last_sentence

_AFTER_SKILL = re.compile(
    rf"\)?[,;:]?\s\(?(?:(?P<word>{DAMAGE_WORD})[\s:.=]*+(?:equals?\s(?:to\s)?)?|(?=\d+[dD]\d))"
    rf"(?P<damage>{DAMAGE}(?:\s?\+\s?[a-z][A-Za-z +]*+)?)"
)
_WEAPON_SKILL = re.compile(r"fight|brawl|firearm|gun|rifle|throw|sword|axe|spear|whip|bow|flail|saw|garrot", re.I)
_ARMOUR = re.compile(
    r"(?im)(?:^(?-i:(?=[AP]))|\b(?=\w+\s?(?::|\s\d+$)))(?:armou?r|armure|protection)\s?:?\s(\d{1,3})(?![\dd/]|\s?%|-\d)-?"
)
_TO_HIT = re.compile(
    r"(?:\b(?:Melee|Ranged|Attaque|Corps\sà|À\sdistance)[^.:]{0,70}:\s|(?=[+-]\d+\sto\shit))(?P<value>[+-]\s?\d\d?)\b"
    rf"[^:]{{0,160}}?(?:(?:Hit|Touché|Réussite)\s?:\s(?:\d+\s\()?|(?<=hit,\s)(?=\d+d))(?P<damage>{DAMAGE})\)?"
)


def skill_attacks(page: StatText, skills: Iterable[Skill], end: int) -> Iterator[tuple[str, int, str]]:
    """Yields the skills that have a damage after them. The dice after First Aid, for one, are no damage."""
    for skill in skills:
        damage = _AFTER_SKILL.match(page.text, skill.span[1], end)
        if damage and (damage["word"] or _WEAPON_SKILL.search(skill.label) or not is_common_skill(skill.label)):
            page.mark_read(*damage.span())
            yield skill.label, skill.value, " ".join(damage["damage"].split())


def actions(page: StatText, start: int, end: int) -> Iterator[tuple[str, int, str]]:
    """Yields the fifth edition's attacks, such as "Bite. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2)"."""
    for found in _TO_HIT.finditer(page.text, start, end):
        before = page.text[max(start, found.start() - 200) : found.start()].rstrip(" .,:\n")
        *above, name = re.split(r"(?i)\b(?:actions|attacks:)\s", last_sentence(before))[-1].split("\n")
        while above and page.is_wrapped(page.text.rfind("\n", 0, found.start() - len(name))) and above[-1].istitle():
            name = f"{above.pop()} {name}"
        page.mark_read(*found.span())
        yield name, int("".join(found["value"].split())), " ".join(found["damage"].split())


def armour_fields(page: StatText, start: int, end: int) -> Document:
    if found := _ARMOUR.search(page.text, start, end):
        page.mark_read(*found.span())
    return {"armour": int(found[1])} if found else {}
