"""A scene's odds curve for the page. What is not at hand is worked out in the background."""

from __future__ import annotations

import time
from bisect import bisect_right
from collections.abc import Sequence

from rollcast_rules.kinds.odds import outlook, ready_outlook
from rollcast_rules.model.scene import Scene

from ...engine.solver import Solver
from ...views.common import OddsView, odds_view
from ...views.scene_kind import kind_of
from .timeline import Point, Timeline, point_of
from .view import CurveView

_PATIENCE = 0.01  # seconds of one step's drawing that may go to the curve


def curve_view(solver: Solver, timeline: Timeline, position: int, scene_id: str, states: Sequence[Scene]) -> CurveView:
    """Returns the curve at a step. `states` are those of the scene in a what-if, if there is one."""
    deadline = time.perf_counter() + _PATIENCE

    def odds(state: Scene) -> OddsView | None:
        found = solver.ask(outlook, state, quick=ready_outlook if time.perf_counter() < deadline else None).value
        return odds_view(found.odds) if found else None

    real = timeline.frames[position].game.scenes.get(scene_id)
    scene = states[-1] if states else real
    assert scene
    track = timeline.tracks.get(scene_id) or [Point(position, states[0] if states else scene)]
    so_far = track[: max(1, bisect_right(track, position, key=lambda point: point.position))]
    now = point_of(so_far, real) or so_far[-1]
    run, kind = [point for point in track if point.run == now.run], kind_of(scene.kind)
    solver.forget_questions()
    return {
        "measure": str(kind.recap.measure(kind.draw(scene, secret=False, odds=False, outlook=None))),
        "sceneId": scene_id,
        "name": scene.name,
        "branch": [*map(odds, states)],
        "points": [{"position": point.position, "odds": odds(point.scene), "undone": point.undone} for point in run],
        "at": [point.position for point in run].index(now.position),
    }
