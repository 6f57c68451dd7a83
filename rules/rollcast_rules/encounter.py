"""An encounter: the cast, the house rules and the scenes, read from plain data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from . import limits
from .character import Cast, Character, read_character
from .errors import Refused, at, shown
from .fields import Fields, Reader, fold, list_of, prose, whole
from .frozen import Frozen
from .house import HouseRules, read_rules
from .kinds import read_scene
from .scene import Scene
from .text import text
from .tray import Order, read_saved_roll

VERSION = 1
Named = TypeVar("Named", Character, Scene, Order)


@dataclass(frozen=True)
class Encounter:
    title: str = ""
    rules: HouseRules = field(default_factory=HouseRules)
    cast: Cast = field(default_factory=Frozen)
    scenes: Frozen[Scene] = field(default_factory=Frozen)  # by folded name, each at its start
    rolls: Frozen[Order] = field(default_factory=Frozen)  # saved for the dice tray


def read_encounter(raw: object) -> Encounter:
    given = Fields(raw)
    if (version := given.get("version", whole(1, 1_000_000), 1)) > VERSION:
        raise Refused("error.newer-file", version=version, known=VERSION)
    given.allow(("version", "title", "rules", "character", "scene", "roll"))
    cast = _read_named(given, "character", read_character, limits.CAST)
    with at("rules"):
        rules = read_rules(given.values.get("rules", {}), cast)
    scenes = _read_named(given, "scene", lambda scene: read_scene(scene, cast, rules), limits.SCENES)
    rolls = _read_named(given, "roll", read_saved_roll, limits.SAVED_ROLLS)
    return Encounter(given.get("title", prose(limits.DESCRIPTION), ""), rules, cast, scenes, rolls)


def _read_named(given: Fields, key: str, read: Reader[Named], most: int) -> Frozen[Named]:
    if isinstance(given.values.get(key), Mapping):
        raise Refused("error.single-brackets", key=key)
    found: dict[str, Named] = {}
    for number, raw in enumerate(given.get(key, list_of(lambda item: item, most), ()), 1):
        values = raw.items() if isinstance(raw, Mapping) else ()
        names = [value for field, value in values if isinstance(field, str) and fold(field) == "name"]
        with at(text(f"place.{key}", name=shown(names[0]) if names and isinstance(names[0], str) else number)):
            item = read(raw)
            if fold(item.name) in found:
                raise Refused("error.name-taken", name=item.name)
            found[fold(item.name)] = item
    return Frozen(found)
