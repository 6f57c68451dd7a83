"""What was on screen, and when, cut from the record of what aired."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.kinds.odds import outlook
from rollcast_rules.model.scene import Result
from rollcast_rules.model.screen_card import ScreenCard
from rollcast_rules.rolls import Shown

from ...engine.aired import AiredScene, Record, StepStatus
from ...engine.footage import Frame, read_footage
from ...views.common import Graphic
from ...views.scene_kind import kind_of
from .asides import card_chapter, tell_card, tell_roll
from .look import Look


class SceneShown(NamedTuple):
    """A scene as it came on screen, or as it changed from `before` while it was there."""

    time: datetime
    before: AiredScene | None
    scene: AiredScene
    aired: bool  # always so without spoilers
    rests_on: StepStatus
    results: Sequence[Result] = ()
    parts: tuple[AiredScene, ...] = ()  # it was split, and these took its place on screen


class AirChange(NamedTuple):
    """Other scenes came on air, or a card that begins a chapter did."""

    time: datetime
    names: Mapping[str, str]  # by id
    rests_on: StepStatus | None
    by_card: bool = False


class Aside(NamedTuple):
    """Something that is no step of a scene."""

    time: datetime
    row: str  # "roll", "card", "mark", "wound" or "fumble"
    told: str
    scene_id: str | None = None  # the first that was on air
    aired: bool = True  # in full; always so without spoilers
    noticed: bool = False  # something of it was on the overlay
    rests_on: StepStatus | None = None


@dataclass
class Footage:
    spoilers: bool
    shots: list[SceneShown] = field(default_factory=list)
    cuts: list[AirChange] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    scene_at: dict[datetime, str | None] = field(default_factory=dict)  # by each event's time, the first on air
    bar_up: set[datetime] = field(default_factory=set)  # the times of the events that left the party bar on screen
    aired: Record = field(default_factory=lambda: Record((), (), {}))
    whole: Record | None = None  # with spoilers, as are the notes
    notes: Mapping[str, str] = field(default_factory=dict)
    title: str = ""
    look: Look = field(default_factory=Look)
    files: set[Path] = field(default_factory=set)  # the journal, and the encounters that the game followed


def graphic_of(scene: AiredScene, *, odds: bool = True) -> Graphic:
    return scene.drawn(kind_of(scene.kind).draw, scene.outlook(outlook) if odds else None, odds=odds)


def footage_of(journal: Path, *, spoilers: bool) -> Footage:
    footage, was_on_air, frame = Footage(spoilers, files={journal}), dict[str, AiredScene](), None
    card_up: tuple[ScreenCard | None, float] = None, 0
    seen: Mapping[str, AiredScene] = {}
    shown_steps: set[int] = set()  # doing one again after an undo adds nothing
    for frame in read_footage(journal, spoilers=spoilers):
        time, aired, step, behind = frame.time, frame.aired, frame.step, frame.spoilers
        on_air = {each.id: each for each in aired.scenes}
        footage.files.update([journal.parent / frame.encounter] if frame.encounter else [])
        footage.scene_at[time] = next(iter(on_air), None)
        footage.bar_up.update([] if aired.party_pools is None else [time])
        _add_asides(footage, frame)
        if not aired.blank and (aired.card, aired.card_until) != card_up:
            if title := card_chapter(card_up[0], aired.card):
                footage.cuts.append(AirChange(time, {f"card {title}": title}, None, by_card=True))
            if aired.card:
                footage.asides.append(Aside(time, "card", tell_card(aired.card), noticed=True))
            card_up = aired.card, aired.card_until
        earlier, seen = seen, behind.scenes if behind else on_air
        if on_air and [*on_air] != [*was_on_air]:
            footage.cuts.append(AirChange(time, {each: str(seen[each].name) for each in on_air}, step))
        repeated = frame.rewound and (step is None or id(step) in shown_steps)
        results = {each.subject: [*each.results.values()] for each in (behind.news if behind else frame.news)}
        for scene_id in on_air if earlier is seen else seen:
            scene, before, own = seen[scene_id], earlier.get(scene_id), results.get(scene_id, [])
            before = before if before and before.kind == scene.kind else None
            if scene_id in on_air and scene_id not in was_on_air:
                before = None
            elif repeated or (not own and _alike(before, scene) if before else scene_id not in on_air):
                continue
            in_full = scene_id in on_air and not (behind and scene_id in behind.withheld)
            rests_on = step or on_air.get(scene_id, scene).status
            footage.shots.append(SceneShown(time, before, scene, in_full, rests_on, own))
            shown_steps.add(id(step))
        if step and frame.split and (whole := earlier.get(frame.split[0])):
            parts = tuple(seen[each] for each in frame.split[1] if each in seen)
            footage.shots.append(SceneShown(time, whole, whole, whole.id in was_on_air, step, parts=parts))
        was_on_air = on_air
    if frame:
        footage.look, footage.title = Look(frame.aired.theme, frame.aired.brand, journal.parent), frame.title
        footage.aired = frame.record()
        footage.whole, footage.notes = (frame.spoilers.record(), frame.spoilers.notes) if frame.spoilers else (None, {})
    # Only at the end is it known what stayed undone.
    footage.shots = [shot for shot in footage.shots if not shot.rests_on.undone]
    footage.cuts = [cut for cut in footage.cuts if not (cut.rests_on and cut.rests_on.undone)]
    footage.asides = [each for each in footage.asides if not (each.rests_on and each.rests_on.undone)]
    return footage


def _add_asides(footage: Footage, frame: Frame) -> None:
    time, scene_id = frame.time, footage.scene_at[frame.time]
    rolls = [(each.roll, each.status) for each in frame.news if each.roll]
    for each in frame.spoilers.news if frame.spoilers else ():
        if each.roll and each.results and not any(roll.shown == Shown.ALL for roll, _ in rolls):
            footage.asides.append(Aside(time, "roll", tell_roll(each.roll), scene_id, False, bool(rolls), each.status))
    for roll, status in rolls:
        if roll.shown == Shown.ALL or not footage.spoilers:  # with spoilers, a hidden roll has just been told in full
            told = tell_roll(roll, frame.aired.marks.get(None))
            footage.asides.append(Aside(time, "roll", told, scene_id, True, True, status))
    footage.asides += [Aside(time, "mark", note, scene_id) for note in frame.bookmarks]


def _alike(one: AiredScene, other: AiredScene) -> bool:
    """Whether the two look the same, their odds aside."""
    return one.same_as(other) or graphic_of(one, odds=False) == graphic_of(other, odds=False)
