"""What was on screen, and when, cut from the record of what aired."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.model.scene import Result

from ...engine.aired import Aired, AiredScene, Record, StepStatus
from ...engine.footage import Frame, read_footage
from ...engine.verifiable import Mark
from .look import Look


class Shot(NamedTuple):
    """A scene as it came on screen, or as it changed from `before`."""

    time: datetime
    rests_on: StepStatus
    scene: AiredScene
    before: AiredScene | None = None
    aired: bool = True  # always so without spoilers
    results: Sequence[Result] | None = None  # None unless it changed by play
    parts: Sequence[AiredScene] = ()  # it was split, and these took its place


class Cut(NamedTuple):
    """Other scenes came on air, or a card that begins a chapter did."""

    time: datetime
    names: Mapping[str, str]  # by id
    rests_on: StepStatus | None = None


@dataclass
class Footage:
    files: set[Path]  # the journal, and the encounters that the game followed
    shots: list[Shot] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)
    screens: dict[datetime, Aired] = field(default_factory=dict)  # by each event's time
    bookmarks: list[tuple[datetime, str]] = field(default_factory=list)
    proofs: dict[int, Mark | None] = field(default_factory=dict)  # by step, whether its roll was verifiable
    aired: Record = field(default_factory=lambda: Record((), (), {}))
    whole: Record | None = None  # with spoilers, as are the notes
    notes: dict[str, str] = field(default_factory=dict)
    title: str = ""
    look: Look = field(default_factory=Look)


def footage_of(journal: Path, *, spoilers: bool) -> Footage:
    footage, last = Footage({journal}), None
    shown_steps: set[int] = set()  # doing one again after an undo adds nothing
    for frame in read_footage(journal, spoilers=spoilers):
        on_air, was_on_air = ([each.id for each in one.aired.scenes] if one else [] for one in (frame, last))
        footage.files.update([journal.parent / frame.encounter] if frame.encounter else [])
        footage.screens[frame.time] = frame.aired
        footage.bookmarks += [(frame.time, note) for note in frame.bookmarks]
        footage.proofs |= {each.step: frame.aired.marks.get(None) for each in frame.news}
        footage.notes |= {key: each.notes for key, each in frame.spoilers.game.scenes.items()} if frame.spoilers else {}
        if on_air and on_air != was_on_air:
            names = {each: str(scene.name) for each in on_air if (scene := _seen(frame, each))}
            footage.cuts.append(Cut(frame.time, names, frame.step))
        repeated = frame.rewound and (frame.step is None or id(frame.step) in shown_steps)
        for shot in _shots(frame, last or frame, on_air, was_on_air):
            if shot.before is None or shot.parts or not repeated:
                footage.shots.append(shot)
                shown_steps.add(id(frame.step))
        last = frame
    if last:
        footage.look, footage.title = Look(last.aired.theme, last.aired.brand, journal.parent), last.title
        footage.aired, footage.whole = last.record(), last.spoilers.record() if last.spoilers else None
    # Only at the end is it known what stayed undone.
    footage.shots = [shot for shot in footage.shots if not shot.rests_on.undone]
    footage.cuts = [cut for cut in footage.cuts if not (cut.rests_on and cut.rests_on.undone)]
    return footage


def _seen(frame: Frame, scene_id: str) -> AiredScene | None:
    return (frame.spoilers or frame.aired).scene(scene_id)


def _shots(frame: Frame, last: Frame, on_air: Sequence[str], was_on_air: Sequence[str]) -> Iterator[Shot]:
    """Yields what one event did to the scenes on air and, with spoilers, to the scene of its step."""
    for scene_id in filter(None, dict.fromkeys([*on_air, frame.scene_id])):
        scene, before, aired = _seen(frame, scene_id), _seen(last, scene_id), frame.aired.scene(scene_id)
        rests_on = frame.step or (aired.status if aired else StepStatus())
        if before and scene_id in frame.parts and scene_id not in last.parts:
            parts = [*filter(None, (_seen(frame, each) for each in frame.parts[scene_id]))]
            yield Shot(frame.time, rests_on, before, before, scene_id in was_on_air, parts=parts)
        elif scene and aired and not (scene_id in was_on_air and before and before.kind == scene.kind):
            yield Shot(frame.time, rests_on, scene)
        elif scene and before and (scene_id == frame.scene_id or not scene.same_as(before)):
            news = (each for each in (frame.spoilers or frame).news if each.subject == scene_id)
            results = [one for each in news for one in each.results.values()]
            held = frame.spoilers and frame.spoilers.game.held.get(scene_id)
            in_full = aired is not None and not (held and not held.shows_dice_alone)
            played = frame.played and scene_id == frame.scene_id
            yield Shot(frame.time, rests_on, scene, before, in_full, results if played else None)
