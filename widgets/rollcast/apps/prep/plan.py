"""An encounter as it stands on the bench."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, TypeAlias
from uuid import uuid4

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, Fields, fold
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.game.encounter import Encounter, encounter_document, read_encounter
from rollcast_rules.game.identity import SORTS, NewIds, Sort
from rollcast_rules.game.state import Game

from ...files.saving.rows import likely_origins

Names: TypeAlias = Mapping[Sort, Mapping[str, str]]  # of the characters and of the scenes, by id


@dataclass(frozen=True, eq=False)
class Plan:
    """Scenes, characters, obstacles and cards have ids that outlive any edit, so forms and comments keep to theirs."""

    game: Game  # never played
    declared: object = ()  # the attributes that the file lists itself, as against those that the cast brings
    rows: tuple[str, ...] = ()  # the obstacles' ids, in the table's order. A way's key is its id.
    card_ids: tuple[str, ...] = ()
    retired: frozenset[str] = frozenset()  # the ids of what was removed, which no newcomer may take
    unowned: frozenset[str] = frozenset()  # the rolls of strangers, which a passing namesake must not take along

    @classmethod
    def read(cls, raw: Document, like: Plan | None = None) -> Plan:
        """Returns the plan of an encounter's document. Whatever has its like in `like` keeps that id."""
        encounter = read_encounter(raw)
        declared = Fields(Fields(raw).values.get("rules", {})).values.get("attributes", ())
        plan = cls(Game(encounter, encounter.cast, encounter.scenes), declared)
        rows = row_ids(plan.document["rules"]["obstacle"], like.rules_form["obstacle"] if like else [])
        cards = row_ids(plan.document["card"], like.cards_form if like else [])
        return replace(plan.with_ids((like or plan).names), rows=rows, card_ids=cards)

    @classmethod
    def of(cls, game: Game, like: Plan | None = None) -> Plan:
        """Returns the set-up of a game in play."""
        return cls.read(encounter_document(cls(game).encounter), like)

    @property
    def encounter(self) -> Encounter:
        """It has no `was`, since those are worked out at each save."""
        game, scenes = self.game, Frozen((fold(scene.name), scene) for scene in self.game.scenes.values())
        source = replace(game.source, former_cast=Frozen(), former_scenes=Frozen())
        return replace(source, cast=game.cast, scenes=scenes, rolls=game.saved_rolls)

    @cached_property
    def document(self) -> Document:
        document = encounter_document(self.encounter)
        return document | {"rules": document["rules"] | {"attributes": self.declared}}

    @property
    def rules_form(self) -> Document:
        """The rules as `change_rules` takes them, where each obstacle has its id."""
        rules: Document = self.document["rules"]
        return rules | {"obstacle": [row | {"id": key} for row, key in zip(rules["obstacle"], self.rows, strict=True)]}

    @property
    def cards_form(self) -> list[Document]:
        return [card | {"id": key} for card, key in zip(self.document["card"], self.card_ids, strict=True)]

    @property
    def names(self) -> Names:
        return {sort: {key: each.name for key, each in self.game.entries(sort).items()} for sort in SORTS}

    def entry(self, sort: Sort, key: str | None) -> Any:
        """Returns the character or the scene with this id, and refuses if it has gone."""
        if key is None or key not in self.game.entries(sort):
            raise Refused("prep.error.character-gone" if sort == "cast" else "error.scene-gone")
        return self.game.entries(sort)[key]

    def with_entries(self, sort: Sort, entries: Mapping[str, Any]) -> Plan:
        game = self.game.with_people(entries) if sort == "cast" else replace(self.game, scenes=Frozen(entries))
        return replace(self, game=game)

    def with_source(self, **changes: Any) -> Plan:
        return replace(self, game=replace(self.game, source=replace(self.game.source, **changes)))

    def with_ids(self, known: Names) -> Plan:
        """Returns this plan with the id that `known` has for each name, or else a new one."""
        plan, new = self, NewIds()
        for sort in SORTS:
            ids, entries = {fold(name): key for key, name in known[sort].items()}, self.game.entries(sort).values()
            by_id = {ids.get(fold(each.name)) or new.take(sort, each.name, known[sort]): each for each in entries}
            plan = plan.with_entries(sort, by_id)
        return plan

    def renamed_in(self, later: Plan, sort: Sort) -> dict[str, str]:
        """Returns the later names of the characters or the scenes that have another, by their names here."""
        now = later.names[sort]
        return {name: now[key] for key, name in self.names[sort].items() if now.get(key, name) != name}


def row_ids(rows: Sequence[Document], before: Sequence[Document], given: Sequence[str | None] = ()) -> tuple[str, ...]:
    """Returns for each row the id `given`, or else that of the row `before` that it resembles, or else a new one."""
    origins = likely_origins([{key: row[key] for key in row if key != "id"} for row in before], rows)
    ids: list[str] = []
    for own, origin in zip_longest(given, origins):
        key = own or (None if origin is None or before[origin]["id"] in given else before[origin]["id"])
        ids.append(key if key and key not in ids else uuid4().hex)
    return tuple(ids)
