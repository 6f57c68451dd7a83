"""An evening as steps. Games are frozen and share what did not change, so each step keeps its own."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from rollcast_rules.game.commands import game_verb
from rollcast_rules.game.state import Game
from rollcast_rules.model.scene import Scene

from ...engine.event import Event
from ...engine.history import History
from ...engine.log import LogEntry

_SEARCHED = 200  # how far back an undo looks for the state that it returns to


class Point(NamedTuple):
    """A state that a scene went through, which is a point of its odds curve."""

    position: int
    scene: Scene
    run: int = 0  # which playing of the scene it belongs to: "Play again" starts the next
    rests_on: LogEntry | None = None

    @property
    def undone(self) -> bool:
        return self.rests_on is not None and self.rests_on.undone


def point_of(points: Sequence[Point], scene: Scene | None) -> Point | None:
    """Returns the latest point with this state. It is not the last after an undo, which makes no point of its own."""
    recent = points[: -_SEARCHED - 1 : -1]
    same = (point for point in recent if point.scene is scene)
    return next(chain(same, (point for point in recent if not point.undone and point.scene == scene)), None)


class Frame(NamedTuple):
    """One step, and the game after it."""

    game: Game
    time: datetime | None = None
    entry: LogEntry | None = None  # the step that it made, undid or redid
    scene_id: str | None = None  # the scene that it is about
    showing: str | None = None  # that scene, or else the one from the step before
    rewound: bool = False  # it is an undo or a redo
    back: bool = False  # it is an undo

    @property
    def in_tray(self) -> bool:
        return self.entry is not None and self.entry.roll is not None

    @property
    def played(self) -> LogEntry | None:
        return None if self.rewound else self.entry


class Timeline:
    def __init__(self) -> None:
        self.frames = [Frame(Game())]
        self.tracks: dict[str, list[Point]] = {}  # by scene
        self.chapters: list[int] = []  # the steps at which play moves to another scene
        self._rewinds = 0
        self._followed: Event | None = None

    @property
    def last(self) -> int:
        return len(self.frames) - 1

    def add(self, time: datetime, event: Event, history: History) -> None:
        game, before = history.game, self.frames[-1]
        rewound, self._rewinds = history.rewinds > self._rewinds, history.rewinds
        entry = history.latest_step or (history.future[-1].entry if rewound else None)
        dragged = event.merge and entry is not None and entry is before.played
        edited, self._followed = history.followed is not self._followed, history.followed
        if edited and not self.last:
            self.frames[0] = Frame(game, time, showing=next(iter(game.scenes), None))
            return
        if not (entry or edited or (event.scene_id and history.air.shows(game, event.scene_id))):
            return  # the overlay's settings and the verifiable dice's seed are no play
        scene_id = entry.scene_id if entry else event.scene_id
        showing = next((each for each in (scene_id, before.showing, *game.scenes) if each in game.scenes), None)
        frame = Frame(game, time, entry, scene_id, showing, rewound, back=rewound and history.latest_step is None)
        self.frames[-1:] = [frame] if dragged else [before, frame]
        if scene_id and showing == scene_id and not frame.in_tray:
            if not self.chapters:  # the steps before any scene is played show the first that will be
                self.frames = [e._replace(showing=showing) if showing in e.game.scenes else e for e in self.frames]
            if not self.chapters or self.frames[self.chapters[-1]].showing != showing:
                self.chapters.append(self.last)
        self._track(frame, before.game)

    def _track(self, frame: Frame, before: Game) -> None:
        game, own, entry, event = frame.game, frame.scene_id, frame.played, frame.played and frame.played.event
        for scene_id in (own, *game.parts.get(own, ())) if own else ():
            if scene_id in game.scenes and scene_id not in self.tracks:
                # A curve starts just before the scene's first step.
                earlier = frame.entry is not None and scene_id in before.scenes
                self.tracks[scene_id] = [Point(self.last - earlier, (before if earlier else game).scenes[scene_id])]
        for scene_id, points in () if game.scenes is before.scenes else self.tracks.items():
            scene, was = game.scenes.get(scene_id), before.scenes.get(scene_id)
            # A split scene has no odds of its own, and hit points spent elsewhere reach a finished one too.
            finished = scene_id != own and scene and was and scene.over and was.over
            if not scene or scene is was or scene_id in game.parts or finished:
                continue
            restarts = event and scene_id == own and game_verb(before, event.verb, event.scene_id).restarts
            if points[-1].position == self.last:  # a further step of one drag, or the scene's very start
                points[-1] = points[-1]._replace(scene=scene, rests_on=entry)
            elif restarts or not (was or frame.rewound):
                points.append(Point(self.last, scene, self.last, entry))
            elif scene != was and not (frame.rewound and point_of(points, scene)):
                # An edit of the file is no step to undo, but it falls with the roll that it came after.
                latest = point_of(points, was) or points[-1]
                points.append(Point(self.last, scene, latest.run, None if frame.rewound else entry or latest.rests_on))

    def throw_after(self, position: int) -> int:
        """Returns the next step in the dice tray or, after the last, the first."""
        onward = chain(range(position + 1, len(self.frames)), range(position))
        return next((each for each in onward if self.frames[each].in_tray), position)
