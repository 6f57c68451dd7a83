"""The replay's widget."""

from __future__ import annotations

import os
from typing import NamedTuple

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.fields import Fields, flag, whole
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.kinds.registry import KINDS
from rollcast_rules.model.scene import Scene

from ...engine.aired import AiredRoll
from ...engine.core import exclusive
from ...engine.sandbox import Sandbox
from ...engine.solver import Solver
from ...notebook.requests import Request, Requests
from ...notebook.traits import GameTrait, GameTraits
from ...notebook.tray import roll_requests
from ...notebook.widget import GameWidget
from ...views.gm import history_view, log_view, scene_view, vocabulary_view
from ...views.roll import tray_graphic
from ...views.tray import latest_graphic, tray_controls
from ..recap.clock import dated
from .curves import curve_view
from .recording import Recording, find_journal
from .steps import NEARBY, nearby_view, step_view, tabs_view
from .timeline import Frame, Timeline
from .view import CurveView, ReplayedTray, ReplayView

_KEPT_ODDS = 4096


class _Spot(NamedTuple):
    """A step, and the tab that it is seen on."""

    position: int
    scene_id: str | None
    in_tray: bool


class Replay(GameWidget, GameTraits):
    """Scrub through a journal, and try "what if" from any point: `Replay("docks.toml")`.

    `path` is a journal, or the encounter file beside it. The file is only read, so its game may still be running. Set
    `position`, from 0 to `steps`, to move through it.
    """

    _SHOWS = "replay"
    position: GameTrait[int] = GameTrait(lambda self: self._position, lambda self, step: self._seek(step))
    steps: GameTrait[int] = GameTrait(lambda self: self._timeline.last)

    _engine: Sandbox

    def __init__(self, path: str | os.PathLike[str], *, language: str | None = None) -> None:
        self._recording = Recording(find_journal(path))
        engine = Sandbox()
        engine.assets.folder = self._recording.path.parent
        self._solver = Solver(engine.redraw, _KEPT_ODDS)
        self._notice: Phrase | None = None
        self._position, self._scene_id, self._in_tray = 0, self._timeline.frames[0].showing, False
        self._left_from: _Spot | None = None  # where the what-if was asked for, which may be a step after its start
        engine.start_from(self._frame.game)
        GameWidget.__init__(self, engine, language=language)

    @exclusive
    def reload(self) -> None:
        """Read what the game has written since. The position stays, unless the file now holds a new game."""
        before = self._timeline.last
        if not self._recording.catch_up():
            self._seek(0, notice=text("replay.replaced"))
            return
        added = self._timeline.last - before
        self._notice = text("replay.added", count=added) if added else text("replay.nothing-new")
        if self._branched:
            self._engine.announce_change()
        else:
            self._seek(self._position, self._scene_id if before else None, self._in_tray, self._notice)

    @property
    def _timeline(self) -> Timeline:
        return self._recording.timeline

    @property
    def _branched(self) -> bool:
        return self._left_from is not None

    @property
    def _spot(self) -> _Spot:
        return _Spot(self._position, self._scene_id, self._in_tray)

    @property
    def _frame(self) -> Frame:
        return self._timeline.frames[self._position]

    @exclusive
    def _seek(
        self, step: object, scene_id: str | None = None, in_tray: bool | None = None, notice: Phrase | None = None
    ) -> None:
        """Go to a step, which ends any what-if. It shows the step's own scene, unless another is asked for."""
        with at("position"):
            self._position = whole(0, self._timeline.last)(step)
        frame, asked = self._frame, scene_id in self._frame.game.scenes
        self._scene_id = scene_id if asked else frame.showing
        self._in_tray = frame.in_tray and not asked if in_tray is None else in_tray
        self._left_from, self._notice = None, notice
        self._engine.start_from(frame.game)

    def _open(self, scene_id: str | None) -> None:
        """Turn to a scene or, without one, to the dice tray: in the journal, that is a jump to where it is played."""
        timeline, track = self._timeline, self._timeline.tracks.get(scene_id or "")
        if self._branched:
            self._scene_id, self._in_tray = scene_id or self._scene_id, scene_id is None
            self._push()
        elif scene_id is None:
            self._seek(timeline.throw_after(self._position), in_tray=True)
        else:
            self._seek(track[0].position if track else self._position, scene_id)

    def _branch(self, *, before: bool) -> None:
        """Make the controls live: after this step or, to play it differently, before it."""
        spot = self._left_from or self._spot
        if before and not self._branched:
            self._position = max(0, self._position - 1)
        self._left_from, self._notice = spot, None
        self._engine.start_from(self._frame.game)

    def _requests(self, request: Request) -> Requests:
        given = Fields(request.args)
        return {
            **roll_requests(self._engine, request.args),
            "seek": lambda: self._seek(given.values.get("position"), request.scene),
            "open": lambda: self._open(request.scene),
            "branch": lambda: self._branch(before=given.get("before", flag, False)),
            "back": lambda: self._seek(*(self._left_from or self._spot)),
            "reload": self.reload,
        }

    def _play(self, request: Request) -> None:
        if not self._branched:
            raise Refused("replay.error.read-only")
        super()._play(request)

    def _view(self) -> ReplayView:
        engine, game, timeline, position = self._engine, self._engine.game, self._timeline, self._position
        if self._scene_id not in game.scenes:  # a what-if has removed it
            self._scene_id = next(iter(game.scenes), None)
        frame, log = self._frame, engine.history.log
        return {
            "title": game.source.title,
            "notice": str(self._notice or self._recording.path.name),
            "damage": str(self._recording.damage) if self._recording.damage else None,
            "last": timeline.last,
            "chapters": timeline.chapters[:],
            "tabs": tabs_view(timeline, game, only_present=self._branched),
            "time": str(dated(frame.time)) if frame.time else None,
            "replayable": self._replayable(),
            "step": step_view(timeline, position),
            "nearby": nearby_view(timeline, position),
            "branch": [log_view(each) for each in log[: -2 * NEARBY - 1 : -1]] if self._branched else None,
            "history": history_view(engine.history),
            "vocabulary": vocabulary_view(game),
            "scene": None if self._in_tray else scene_view(engine, self._scene_id),
            "tray": self._tray_view() if self._in_tray else None,
            "curve": None if self._in_tray or self._scene_id is None else self._curve_view(self._scene_id),
        }

    def _replayable(self) -> bool:
        """Whether what is on screen is a step of play, which a what-if could take differently."""
        frame = self._frame
        if frame.played is None or self._in_tray:
            return frame.played is not None and frame.in_tray
        earlier = self._timeline.frames[self._position - 1].game
        return frame.scene_id == self._scene_id and self._scene_id in earlier.scenes

    def _tray_view(self) -> ReplayedTray:
        graphic = latest_graphic(self._engine.game.tray)
        frame = self._timeline.frames[(self._left_from or self._spot).position]
        own = frame.game.tray.find(frame.entry.roll.number) if frame.entry and frame.entry.roll else None
        roll = own or frame.game.tray.latest
        if roll and not self._branched:
            graphic = tray_graphic(AiredRoll.whole(roll), roll.number)
        elif frame is not self._frame and frame.in_tray and not self._engine.history.past:
            # The roll that is played differently is still to come, and the one before it is not its result.
            graphic = tray_graphic(None, graphic["step"])
        return {"controls": tray_controls(self._engine), "graphic": graphic, "order": roll.order if roll else None}

    def _curve_view(self, scene_id: str) -> CurveView | None:
        history, game = self._engine.history, self._engine.game
        latest = history.past[-1].entry.scene_id if history.past else self._frame.scene_id
        # A split tally has no odds of its own, and its parts are played below it.
        while parts := game.parts.get(scene_id):
            scene_id = latest if latest and latest in parts else parts[0]
        states: list[Scene] = []
        for each in (*(step.game for step in history.past), game) if self._branched else ():
            scene = each.scenes.get(scene_id)
            if scene and scene_id not in each.parts and not (states and states[-1] is scene):
                states.append(scene)
        has_odds = KINDS[game.scenes[scene_id].kind].odds
        return curve_view(self._solver, self._timeline, self._position, scene_id, states) if has_odds else None

    def close(self) -> None:
        if hasattr(self, "_engine"):
            self._solver.forget_questions()
            self._engine.odds.close()
            self._engine.assets.close()
        super().close()
