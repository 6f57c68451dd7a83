"""A timeline's steps and scenes, in words."""

from __future__ import annotations

from rollcast_rules.base.text import Phrase, listed, text
from rollcast_rules.game.state import Game
from rollcast_rules.model.scene import Line

from ...engine.event import Event
from ...engine.log import LogEntry
from ...views.gm import LogLine, log_view
from .timeline import Timeline
from .view import ReplayTab

NEARBY = 3  # steps listed on each side of the current one


def step_view(timeline: Timeline, position: int) -> LogLine:
    """A step as a line of the log."""
    frame = timeline.frames[position]
    scene = frame.game.scenes.get(frame.scene_id or "")
    entry = frame.played or LogEntry(0, Event(""), None, scene.name if scene else "", _line(timeline, position))
    return {**log_view(entry), "number": position}


def nearby_view(timeline: Timeline, position: int) -> list[LogLine]:
    first = max(0, min(position - NEARBY, timeline.last - 2 * NEARBY))
    return [step_view(timeline, each) for each in range(first, min(first + 2 * NEARBY, timeline.last) + 1)]


def _line(timeline: Timeline, position: int) -> Line:
    frame = timeline.frames[position]
    if frame.entry:
        return Line(text("replay.undo" if frame.back else "replay.redo", step=frame.entry.line.title))
    if frame.scene_id:
        return Line(text("replay.on-air", scene=frame.game.scenes[frame.scene_id].name))
    if position == 0:
        return Line(text("replay.start"))
    return Line(text("replay.edited"), _edits(timeline.frames[position - 1].game, frame.game))


def _edits(before: Game, after: Game) -> tuple[Phrase, ...]:
    old, new = before.source, after.source
    cast = [each.name for key, each in {**old.cast, **new.cast}.items() if old.cast.get(key) != new.cast.get(key)]
    was, now = ({key: scene.document() for key, scene in each.scenes.items()} for each in (old, new))
    scenes = [each["name"] for key, each in {**was, **now}.items() if was.get(key) != now.get(key)]
    changed = (*cast, *scenes, *([text("replay.house-rules")] if old.rules != new.rules else []))
    return (text("replay.changed", names=listed(changed)),) if changed else ()


def tabs_view(timeline: Timeline, game: Game, *, only_present: bool) -> list[ReplayTab]:
    """The scenes of `game` and, as places to jump to, those that were played at another time."""
    scenes = dict(game.scenes)
    if not only_present:
        elsewhere = {key: points[-1].scene for key, points in timeline.tracks.items()}
        # In the order that the evening ends with, so that no tab moves while the slider does.
        order = [*timeline.frames[-1].game.scenes, *elsewhere, *scenes]
        scenes = {key: scene for key in order if (scene := scenes.get(key) or elsewhere.get(key))}
    return [
        {"id": key, "name": scene.name, "kind": scene.kind, "played": key in timeline.tracks}
        for key, scene in scenes.items()
    ]
