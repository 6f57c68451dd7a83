"""An encounter: the cast, the house rules and the scenes, from and to plain data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..base import limits
from ..base.errors import Refused, at, shown
from ..base.fields import Document, Fields, Reader, fold, list_of, name, prose, whole, without_defaults
from ..base.frozen import Frozen
from ..base.text import text
from ..kinds.registry import read_scene
from ..model.brand import Brand, read_brand
from ..model.character import Cast, Character, character_document, read_character
from ..model.house import HouseRules
from ..model.overlay_settings import read_overlay_settings
from ..model.scene import Scene
from ..model.screen_card import ScreenCard, read_screen_card
from ..rolls import DiceOrder, SavedCheck, order_document, read_saved_roll
from ..systems import read_house_rules
from ..systems.documents import house_document

VERSION = 1
FIELDS = ("version", "title", "brand", "overlay", "rules", "character", "scene", "roll", "card")
Named = TypeVar("Named", Character, Scene, DiceOrder | SavedCheck)


@dataclass(frozen=True)
class Encounter:
    title: str = ""
    rules: HouseRules = field(default_factory=HouseRules)
    cast: Cast = field(default_factory=Frozen)
    scenes: Frozen[Scene] = field(default_factory=Frozen)  # by folded name, each at its start
    rolls: Frozen[DiceOrder | SavedCheck] = field(default_factory=Frozen)  # saved for the dice tray
    # By folded name, an entry's `was`: the name under which a game in progress knows it.
    former_cast: Frozen[str] = field(default_factory=Frozen)
    former_scenes: Frozen[str] = field(default_factory=Frozen)
    cards: tuple[ScreenCard, ...] = ()
    brand: Brand = field(default_factory=Brand, kw_only=True)
    overlay: Frozen[Any] = field(default_factory=Frozen, kw_only=True)

    def former(self, sort: str) -> Frozen[str]:
        return self.former_cast if sort == "cast" else self.former_scenes


def read_encounter(raw: object, usual: HouseRules | None = None) -> Encounter:
    given = Fields(raw)
    if (version := given.get("version", whole(1, 1_000_000), 1)) > VERSION:
        raise Refused("error.newer-file", version=version, known=VERSION)
    given.allow(FIELDS)
    cast, former_cast = _read_named(given, "character", read_character, limits.CAST)
    with at("rules"):
        rules = read_house_rules(given.values.get("rules", {}), cast, usual)
    scenes, former_scenes = _read_named(given, "scene", lambda raw: read_scene(raw, cast, rules), limits.SCENES)
    rolls, _ = _read_named(given, "roll", read_saved_roll, limits.SAVED_ROLLS)
    title = given.get("title", prose(limits.DESCRIPTION), "")
    brand = given.get("brand", read_brand, Brand())
    cards = read_cards(given)
    overlay = given.get("overlay", read_overlay_settings, Frozen[Any]())
    return Encounter(title, rules, cast, scenes, rolls, former_cast, former_scenes, cards, brand=brand, overlay=overlay)


def encounter_document(encounter: Encounter) -> Document:
    """Returns the whole encounter in the file's fields, with every house value in force."""

    def noted(entry: Document, former: Frozen[str]) -> Document:
        was = former.get(fold(entry["name"]))
        return {"name": entry["name"], "was": was} | entry if was else entry

    overlay = {key: list(each) if isinstance(each, tuple) else each for key, each in encounter.overlay.items()}
    return {
        "title": encounter.title,
        "brand": encounter.brand.document(),
        **({"overlay": overlay} if overlay else {}),
        "rules": house_document(encounter.rules),
        "character": [noted(character_document(each), encounter.former_cast) for each in encounter.cast.values()],
        "scene": [noted(each.document(), encounter.former_scenes) for each in encounter.scenes.values()],
        "card": [each.document() for each in encounter.cards],
        "roll": [roll_document(each) for each in encounter.rolls.values()],
    }


def roll_document(order: DiceOrder | SavedCheck) -> Document:
    if isinstance(order, SavedCheck):
        return order.document()
    written = {"name": order.name, **order_document(order), "label": None}
    return without_defaults(written, {"who": "", "visibility": "public"})


def read_cards(given: Fields) -> tuple[ScreenCard, ...]:
    cards = []
    for number, raw in _numbered(given, "card", limits.CARDS):
        with at(text("place.card", number=number)):
            cards.append(read_screen_card(raw))
    return tuple(cards)


def _numbered(given: Fields, key: str, most: int) -> enumerate[object]:
    if isinstance(given.values.get(key), Mapping):
        raise Refused("error.single-brackets", key=key)
    return enumerate(given.get(key, list_of(lambda item: item, most), ()), 1)


def _read_named(given: Fields, key: str, read: Reader[Named], most: int) -> tuple[Frozen[Named], Frozen[str]]:
    """Returns the entries, and the `was` of those that have one, each by folded name."""
    found: dict[str, Named] = {}
    former = {}
    for number, raw in _numbered(given, key, most):
        values = raw.items() if isinstance(raw, Mapping) else ()
        names = [value for field, value in values if isinstance(field, str) and fold(field) == "name"]
        with at(text(f"place.{key}", name=shown(names[0]) if names and isinstance(names[0], str) else number)):
            entry = Fields(raw)
            item = read({field: each for field, each in entry.values.items() if field != "was" or key == "roll"})
            if found.setdefault(fold(item.name), item) is not item:
                raise Refused("error.name-taken", name=item.name)
            if was := entry.get("was", name, None):
                former[fold(item.name)] = was
    return Frozen(found), Frozen(former)
