"""The state of a whole game."""

from __future__ import annotations

from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace

from .character import Cast
from .encounter import Encounter
from .errors import at, shown
from .fields import Document, fold, unknown
from .frozen import Frozen
from .house import HouseRules
from .scene import Scene
from .text import text
from .tray import Tray


@dataclass(frozen=True)
class Game:
    """Scenes are held by an id that outlives a change of name: the folded name that each first had."""

    source: Encounter = field(default_factory=Encounter)  # the file, as last followed
    cast: Cast = field(default_factory=Frozen)
    scenes: Frozen[Scene] = field(default_factory=Frozen)
    held: Frozen[Scene] = field(default_factory=Frozen)  # what the audience sees while a result is held
    parts: Frozen[tuple[str, ...]] = field(default_factory=Frozen)  # the scenes that a scene was split into
    waiting_edits: Frozen[Document] = field(default_factory=Frozen)  # from the file, for when a scene restarts
    tray: Tray = field(default_factory=Tray)

    @classmethod
    def of(cls, encounter: Encounter) -> Game:
        return cls(encounter, encounter.cast, encounter.scenes)

    @property
    def rules(self) -> HouseRules:
        return self.source.rules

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
