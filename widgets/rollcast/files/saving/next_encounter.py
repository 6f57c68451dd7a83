"""Next week's encounter file. It may lean on a cast that it doesn't have yet, so it is read table by table."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from rollcast_rules.base import limits
from rollcast_rules.base.errors import at
from rollcast_rules.base.fields import Document, Fields, field_key, fold, keyword, list_of
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.game.carrying import RULE_TABLES, with_rollers_renamed
from rollcast_rules.game.encounter import encounter_document, read_encounter
from rollcast_rules.model.character import Cast, Character, character_document
from rollcast_rules.systems import read_house_rules

from ..decoding import decoded
from ..encounter import parse_toml
from .changes import Lineage
from .encounter import revised_bytes

_NEW_FILE = b"version = 1\n"


class NextEncounter:
    def __init__(self, data: bytes | None, arriving: Cast) -> None:
        self._file = decoded(_NEW_FILE if data is None else data)
        self._tables = Fields(parse_toml(self._file.source)).values
        own = read_encounter({key: table for key, table in self._tables.items() if key not in ("rules", "scene")})
        self._scenes = Fields(self._tables).get("scene", list_of(lambda raw: raw, limits.SCENES), ())
        everyone = Frozen((str(index), each) for index, each in enumerate((*own.cast.values(), *arriving.values())))
        with at("rules"):
            self._old = replace(own, rules=read_house_rules(self._tables.get("rules", {}), everyone))

    @property
    def said(self) -> Document:
        """What the file says, as `changes_for` takes it."""
        document = encounter_document(self._old)
        stated, values = Fields(self._tables.get("rules", {})).values, document["rules"]
        rules = {key: values[key] for key in stated}
        for key in RULE_TABLES.keys() & stated.keys():
            own = {field_key(each) for each in stated[key]}
            rules[key] = {each: value for each, value in values[key].items() if field_key(each) in own}
        if "attributes" in stated:
            rules["attributes"] = list(list_of(keyword, limits.VALUES)(stated["attributes"]))
        return {
            **{table: {fold(each["name"]): each for each in document[table]} for table in ("character", "roll")},
            "rules": rules,
            "brand": document["brand"],
            "overlay": dict(self._old.overlay),
            "scene": {fold(Fields(each).get("name", str, "")): None for each in self._scenes},  # these stay as they are
        }

    def revised(self, said: Document, former: Mapping[str, Character], *, played: bool) -> bytes:
        """The file, changed to say this. Its scenes and rolls may know characters by their `former` names."""
        entries = said["character"]
        renames = {each.name: entries[key]["name"] for key, each in self._old.cast.items()}
        renames = {old: new for old, new in renames.items() if old != new}
        if played:  # its own game knows them by the old name
            for was in renames:
                entries[fold(was)].setdefault("was", was)
        tables = {**self._tables, **said, "character": list(entries.values()), "roll": list(said["roll"].values())}
        new = read_encounter({**tables, "scene": [each for each in said["scene"].values() if each]})
        renames |= {
            key: each.name
            for key, each in former.items()
            if key not in self._old.cast and fold(each.name) in new.cast.keys() - self._old.cast.keys()
        }
        # Nothing but names changes in the file's own scenes, so they are read with a cast that has the old ones.
        aliases = {fold(was): character_document(new.cast[fold(now)]) | {"name": was} for was, now in renames.items()}
        others = [entry for entry in tables["character"] if fold(entry["name"]) not in aliases]
        own = read_encounter({**tables, "character": [*others, *aliases.values()], "scene": list(self._scenes)})
        old = replace(self._old, scenes=own.scenes, former_scenes=own.former_scenes)
        scenes = Frozen((key, scene.with_names(renames)) for key, scene in own.scenes.items()) | new.scenes
        untouched = Frozen((key, each) for key, each in new.rolls.items() if each == old.rolls.get(key))
        rolls = new.rolls | with_rollers_renamed(untouched, renames)
        new = replace(new, scenes=scenes, former_scenes=own.former_scenes, rolls=rolls)
        return revised_bytes(self._file, old, new, Lineage(renames, {}))
