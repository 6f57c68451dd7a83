"""A scene's odds, and suggestions that can be applied to it, as users hold them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import in_language, text
from rollcast_rules.kinds.odds import odds_of
from rollcast_rules.model import odds
from rollcast_rules.model.scene import Scene
from rollcast_rules.tuning import suggestions as search

from ..engine.core import Engine, exclusive
from .veil import Veil, Veiled, VeiledText

_WITHHELD = "odds.withheld"


def for_odds(scene: Scene) -> Scene:
    """The scene without what has no bearing on its odds."""
    return replace(scene, name="-", notes="", secret=False, show_odds=True)


def adjustment(found: search.Suggestion) -> Document:
    """The arguments of the command that applies it."""
    return {"scene": found.scene_changes, "characters": found.character_changes}


class Odds(odds.Odds):
    """A chance from 0 to 1. An estimate is within `margin` of the true odds, and `policy` says how it was found.

    As a cell's value it shows no secret; `print` shows all.
    """

    _veil: Veil

    @classmethod
    def _behind(cls, veil: Veil, found: odds.Odds) -> Odds:
        veiled = cls(found.chance, found.exact, found.margin, found.policy and VeiledText.of(found.policy, veil))
        veiled._veil = veil
        return veiled

    def __repr__(self) -> str:
        return self._veil.over(super().__repr__())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, odds.Odds) and (self.chance, self.margin) == (other.chance, other.margin)

    def __hash__(self) -> int:
        return hash((self.chance, self.exact, self.margin))


class Suggestion(Veiled):
    """One change to a scene or its cast, and the `odds` that it gives."""

    def __init__(self, engine: Engine, scene_id: str, scene: Scene, found: search.Suggestion, veil: Veil) -> None:
        self._engine, self._id, self._scene, self._found = engine, scene_id, for_odds(scene), found
        self._behind(veil, found)

    @property
    def odds(self) -> Odds:
        """The odds that the scene would have after this change."""
        with in_language(self._engine.language):
            return Odds._behind(self._veil, self._found.odds)

    @exclusive
    def apply(self) -> None:
        """Make the change, as one step to undo. It is refused once the scene has changed in another way."""
        scene = self._engine.game.scenes.get(self._id)
        if scene is None or for_odds(scene) != self._scene:
            raise Refused("prep.error.stale-suggestion")
        self._engine.command("adjust_scene", self._id, adjustment(self._found))


@dataclass(frozen=True, repr=False)
class Tuning(Veiled):
    """If the target was `reached`, `suggestions` are the ways to it, smallest change first; if not, the nearest.

    Near misses come last. There are none when the scene is on target already, or is itself the nearest.
    As a cell's value it shows no secret; `print` shows all.
    """

    reached: bool
    suggestions: tuple[Suggestion, ...]

    def __getitem__(self, index: int) -> Suggestion:
        return self.suggestions[index]

    def __iter__(self) -> Iterator[Suggestion]:
        return iter(self.suggestions)

    def __len__(self) -> int:
        return len(self.suggestions)


def odds_now(engine: Engine, scene_id: str, scene: Scene, *, secret: bool) -> Odds:
    with in_language(engine.language):
        return Odds._behind(Veil(engine, scene_id, _WITHHELD, drawn=secret), odds_of(scene))


def tuned(engine: Engine, scene_id: str, scene: Scene, target: object, may_change: object) -> Tuning:
    veil = Veil(engine, scene_id, _WITHHELD, drawn=scene.secret)
    with in_language(engine.language):
        if scene.over and scene_id in engine.game.held:  # a refusal would tell that the held result ended the scene
            return Tuning(False, ())._behind(veil, text("error.over"))
        found = search.tune(scene, target, may_change)
        suggestions = tuple(Suggestion(engine, scene_id, scene, each, veil) for each in found.suggestions)
        lines = [str(found.summary), *(f"  [{index}] {each}" for index, each in enumerate(suggestions))]
    return Tuning(found.reached, suggestions)._behind(veil, "\n".join(lines))
