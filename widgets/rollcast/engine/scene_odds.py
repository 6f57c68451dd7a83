"""Odds for the views, without making a click wait."""

from __future__ import annotations

from collections.abc import Callable

from rollcast_rules.base.text import in_language
from rollcast_rules.kinds.odds import first_outlook, outlook, ready_outlook
from rollcast_rules.kinds.registry import KINDS
from rollcast_rules.model.odds import Outlook
from rollcast_rules.model.scene import Scene

from .solver import Solver


class _Same:
    """Equal only for the very same scene, which is quicker to tell than whether two are alike."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def __hash__(self) -> int:
        return id(self.scene)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.scene is self.scene


class SceneOdds:
    def __init__(self, on_solved: Callable[[], None]) -> None:
        # Older questions are about positions that play has left behind.
        self._solver = Solver(on_solved, kept=64, latest=6)
        # Apart, so that no estimate waits for a long solve.
        self._estimator = Solver(on_solved, kept=64, latest=2)

    def get(self, scene: Scene) -> Outlook | None:
        """Returns the scene's odds. While they are being worked out, that is an estimate or None."""
        same = _Same(scene)
        with in_language("en"):  # they hold no wording, so one answer serves the GM and the overlay
            found: Outlook | None = self._solver.ask(_odds, outlook, same, quick=lambda *_: ready_outlook(scene)).value
            if found is None and KINDS[scene.kind].first_odds:
                found = self._estimator.ask(_odds, first_outlook, same).value
        return found

    def close(self) -> None:
        self._solver.forget_questions()
        self._estimator.forget_questions()


def _odds(solve: Callable[[Scene], Outlook | None], same: _Same) -> Outlook | None:
    return solve(same.scene)
