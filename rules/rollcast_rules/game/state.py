"""The state of a whole game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ..base.errors import at, shown
from ..base.fields import Document, fold, unknown
from ..base.frozen import Frozen
from ..base.text import text
from ..model.character import Cast, Character
from ..model.house import HouseRules
from ..model.scene import Scene
from ..rolls import DiceOrder, SavedCheck, Tray
from .encounter import Encounter
from .field_edits import EarlierFields
from .identity import Listings, Match, Sort
from .pool_edits import EarlierPools


class Shelved(NamedTuple):
    """A scene with all that it needs to come back into a game whose characters may have been renamed."""

    scene: Scene
    edit: Document | None
    cast_ids: Frozen[str]  # by the folded names that the scene knows


class Remembered(NamedTuple):
    """What edits of the file took from a character or a scene, in case they were mistyped."""

    spent: Frozen[int] = Frozen()  # of pools that left the file
    pools: EarlierPools = Frozen()
    fields: EarlierFields = Frozen()


@dataclass(frozen=True)
class Game:
    """Scenes are held by their ids, and characters by their folded names."""

    source: Encounter = field(default_factory=Encounter)  # the file, as last followed
    cast: Cast = field(default_factory=Frozen)
    scenes: Frozen[Scene] = field(default_factory=Frozen)
    held: Frozen[Scene] = field(default_factory=Frozen)  # what the audience sees while a result is held
    parts: Frozen[tuple[str, ...]] = field(default_factory=Frozen)  # the scenes that a scene was split into
    waiting_edits: Frozen[Document] = field(default_factory=Frozen)  # from the file, for when a scene restarts
    tray: Tray = field(default_factory=Tray)
    imported_rolls: Frozen[DiceOrder | SavedCheck] = field(default_factory=Frozen)  # saved rolls, by folded name
    listings: Listings = field(default_factory=Listings)
    cast_ids: Frozen[str] = field(default_factory=Frozen)  # by folded name, where the id is another
    # What has left the game, by id, for when the file brings it back.
    aside_cast: Frozen[Character] = field(default_factory=Frozen)
    aside_scenes: Frozen[Shelved] = field(default_factory=Frozen)
    remembered: Frozen[Remembered] = field(default_factory=Frozen)  # by "cast" or "scenes", and then an id

    @classmethod
    def of(cls, encounter: Encounter) -> Game:
        return cls(
            encounter, encounter.cast, encounter.scenes, listings=Listings().after(encounter, Match({}), Match({}))
        )

    @property
    def rules(self) -> HouseRules:
        return self.source.rules

    @cached_property
    def people(self) -> Mapping[str, Character]:
        """The cast by id."""
        ids = dict(self.cast_ids.items())
        return {ids.get(key, key): character for key, character in self.cast.items()}

    @property
    def unfiled_rolls(self) -> Frozen[DiceOrder | SavedCheck]:
        """The imported rolls, but for any whose name the file has."""
        return Frozen((key, each) for key, each in self.imported_rolls.items() if key not in self.source.rolls)

    @cached_property
    def saved_rolls(self) -> Frozen[DiceOrder | SavedCheck]:
        """The file's and the imported ones, each under the name that its character has now."""

        def current(order: DiceOrder | SavedCheck) -> DiceOrder | SavedCheck:
            key = fold(order.who)
            character = self.people.get(self.listings.cast.known.get(key, ""))
            return replace(order, who=character.name) if character and fold(character.name) != key else order

        return Frozen((key, current(order)) for key, order in (self.source.rolls | self.unfiled_rolls).items())

    def entries(self, sort: Sort) -> Mapping[str, Any]:
        """Returns the characters or the scenes, by id."""
        return self.people if sort == "cast" else self.scenes

    def character_id(self, key: str) -> str:
        return self.cast_ids.get(key, key)

    def with_people(self, people: Mapping[str, Character]) -> Game:
        keys = {each: fold(character.name) for each, character in people.items()}
        cast = Frozen((keys[each], character) for each, character in people.items())
        return replace(self, cast=cast, cast_ids=Frozen((key, each) for each, key in keys.items() if key != each))

    def shelved(self, scene_id: str) -> Shelved | None:
        """The scene, whether it is in the game or put aside."""
        if scene_id not in self.scenes:
            return self.aside_scenes.get(scene_id)
        scene = self.scenes[scene_id]
        ids = Frozen((key, self.character_id(key)) for key in scene.cast)
        return Shelved(scene, self.waiting_edits.get(scene_id), ids)

    def with_parts(self, scene_id: str) -> Iterator[str]:
        """The scene, and all that it was split into."""
        yield scene_id
        for part in self.parts.get(scene_id, ()):
            yield from self.with_parts(part)

    def with_scene(self, scene_id: str, scene: Scene) -> Game:
        return replace(self, scenes=self.scenes | {scene_id: scene})

    def find(self, name: object) -> str:
        """The id of the scene with this name."""
        if isinstance(name, str):
            wanted = fold(name)
            for scene_id, scene in self.scenes.items():
                if fold(scene.name) == wanted:
                    return scene_id
        raise unknown("scene", name, (scene.name for scene in self.scenes.values()))

    def public(self, scene_id: str) -> Scene:
        """The scene without its held result."""
        return self.held.get(scene_id, self.scenes[scene_id])


def in_scene(scene: Scene) -> AbstractContextManager[None]:
    return at(text("place.scene", name=shown(scene.name)))
