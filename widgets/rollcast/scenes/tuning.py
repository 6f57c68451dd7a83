"""Suggestions for a scene in play, which can be applied to it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rollcast_rules import odds
from rollcast_rules.errors import Refused
from rollcast_rules.fields import Document
from rollcast_rules.scene import Scene
from rollcast_rules.text import speaking

from ..live import LiveGame


def essence(scene: Scene) -> Scene:
    """The scene without what has no bearing on its odds."""
    return replace(scene, name="-", notes="", secret=False, show_odds=True)


def adjustment(found: odds.Suggestion) -> Document:
    """The arguments of the command that applies it."""
    return {"scene": found.scene_changes, "characters": found.character_changes}


class Suggestion:
    """One change to a scene or its cast, and the `odds` that it gives."""

    def __init__(self, live: LiveGame, scene_id: str, scene: Scene, found: odds.Suggestion) -> None:
        self._live, self._id, self._scene, self._found = live, scene_id, essence(scene), found

    @property
    def odds(self) -> odds.Odds:
        return self._found.odds

    def apply(self) -> None:
        """Make the change, as one step to undo. It is refused once the scene has changed in another way."""
        with self._live.lock:
            scene = self._live.game.scenes.get(self._id)
            if scene is None or essence(scene) != self._scene:
                raise Refused("prep.error.stale-suggestion")
            self._live.command("adjust_scene", self._id, adjustment(self._found))

    def __repr__(self) -> str:
        with speaking(self._live.language):
            return str(self._found)


@dataclass(frozen=True, repr=False)
class Tuning:
    """If the target was `reached`, `suggestions` are the ways to it, smallest change first; if not, the nearest.

    Near misses come last. There are none when the scene is on target already, or is itself the nearest.
    """

    reached: bool
    suggestions: tuple[Suggestion, ...]
    _summary: str = field(compare=False)

    def __getitem__(self, index: int) -> Suggestion:
        return self.suggestions[index]

    def __iter__(self) -> Iterator[Suggestion]:
        return iter(self.suggestions)

    def __len__(self) -> int:
        return len(self.suggestions)

    def __repr__(self) -> str:
        return "\n".join([self._summary, *(f"  [{index}] {each}" for index, each in enumerate(self))])


def tuned(live: LiveGame, scene_id: str, scene: Scene, target: object, may_change: object) -> Tuning:
    found = odds.tune(scene, target, may_change)
    suggestions = tuple(Suggestion(live, scene_id, scene, each) for each in found.suggestions)
    with speaking(live.language):
        return Tuning(found.reached, suggestions, str(found.summary))
