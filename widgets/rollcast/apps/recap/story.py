"""The recap itself, before it takes any format: stats, chapters, scenes, and the moments that stand out."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.base.errors import Refused, shown
from rollcast_rules.base.fields import fold
from rollcast_rules.base.text import label, text

from ...engine.aired import Record
from ...engine.stats import Stats, in_order, stats_of
from ...views.recap_wording import Chance, Outcome
from ...views.scene_kind import kind_of
from .asides import tell_wound
from .clock import dated, video_start
from .look import Look
from .shots import AirChange, Aside, Footage, SceneShown, graphic_of

SHORTEST_CHAPTER = 10  # seconds: YouTube ignores a list with a shorter one
MOST_SWINGS = 5
LEAST_SWING = 0.05
JUST_BEFORE = 60  # seconds: what aired this long before a mark may be what it is about


@dataclass(frozen=True)
class Moment:
    seconds: float
    scene: str
    told: str
    before: Chance | None = None  # set for a step that had odds
    after: Chance | None = None
    aired: bool = True
    row: str = "moment"  # a scene's own, or else what sort of aside it is
    play: bool = True  # or else the scene only came on air

    @property
    def swing(self) -> float | None:
        return self.after.share - self.before.share if self.before and self.after else None


@dataclass(frozen=True)
class Story:
    """One scene with the rolls made meanwhile, the other rolls, or the cards."""

    name: str
    kind: str
    moments: list[Moment]
    measure: str = ""  # what its odds are the odds of
    outcome: Outcome | None = None
    notes: str = ""

    @property
    def curve(self) -> list[tuple[Moment, Chance]]:
        points: list[tuple[Moment, Chance]] = []
        for moment in self.moments:
            # The odds can also move between steps: a retry, a turn of the dial, play off air.
            if moment.before and not (points and math.isclose(points[-1][1].share, moment.before.share)):
                points.append((moment, moment.before))
            if moment.after:
                points.append((moment, moment.after))
        return points


class Chapter(NamedTuple):
    seconds: int
    title: str


@dataclass(frozen=True)
class Recap:
    """An evening or, with `evenings`, a season."""

    spoilers: bool
    title: str
    look: Look
    files: frozenset[Path]  # the game's own, which it was made from
    began: datetime | None = None
    stats: Sequence[Stats] = ()
    portraits: Mapping[str, str | None] = field(default_factory=dict)  # by name, as data: addresses
    chapters: Sequence[Chapter] = ()
    stories: Sequence[Story] = ()
    marks: Sequence[Moment] = ()
    wounds: Sequence[Moment] = ()  # and fumbles
    evenings: Sequence[Recap] = ()

    @property
    def swings(self) -> list[Moment]:
        moments = (each for story in self.stories for each in story.moments if abs(each.swing or 0) >= LEAST_SWING)
        return sorted(moments, key=lambda each: (-abs(each.swing or 0), each.seconds))[:MOST_SWINGS]


def recap_of(footage: Footage, start: str | None = None) -> Recap:
    bare = Recap(footage.spoilers, footage.title or str(text("recap.title")), footage.look, frozenset(footage.files))
    record = footage.whole or footage.aired
    asides = [*footage.asides, *_wounds(footage, record)]
    if (zero := _zero(footage, asides, start)) is None:
        return bare

    def kept(time: datetime) -> bool:
        return start is None or time >= zero

    tellings, wounds = [e for e in record.tellings if kept(e.time)], [e for e in record.wounds if kept(e.time)]
    stats = stats_of(record._replace(tellings=tellings, wounds=wounds))
    by_scene: dict[tuple[str, str], list[SceneShown]] = {}  # the file can make a scene another kind
    for shot in footage.shots:
        by_scene.setdefault((shot.scene.id, shot.scene.kind), []).append(shot)
    stories = {key: _story(footage, own, zero, kept) for key, own in by_scene.items()}
    keys, outside = {key[0]: key for key in stories}, str(label("kind", "tray"))
    others: dict[str, list[Moment]] = defaultdict(list)  # by row
    for aside in (each for each in (*asides, *_fumbles(footage, stats)) if kept(each.time)):
        story = stories.get(keys.get(aside.scene_id or "", ("", "")))
        scene = story.name if story else {"roll": outside, "card": str(text("ui.cards"))}.get(aside.row, "")
        seconds = (aside.time - zero).total_seconds()
        # A mark or a wound can come before anything is on screen.
        moment = Moment(
            max(0, seconds) if aside.aired else seconds, scene, aside.told, aired=aside.aired, row=aside.row
        )
        if story and aside.row in ("roll", "wound"):
            story.moments.append(moment)
        if not (story and aside.row == "roll"):
            others[aside.row].append(moment)
    tray = Story(outside, str(text("recap.tray.kind")), others["roll"])
    cards = Story(str(text("ui.cards")), str(text("recap.card.kind")), others["card"])
    told = [each for each in (*stories.values(), tray, cards) if each.moments]
    for moments in (*(each.moments for each in told), hurt := [*others["wound"], *others["fumble"]]):
        moments.sort(key=lambda each: each.seconds)
    return replace(
        bare,
        began=zero,
        stats=stats,
        portraits={each.who.name: footage.look.portrait(each.who.look.portrait) for each in stats},
        chapters=[*_chapters(footage.cuts, stories, zero)],
        stories=told,
        marks=[_marked(each, told) for each in others["mark"]],
        wounds=hurt,
    )


def season_of(evenings: Sequence[Recap]) -> Recap:
    """Returns these evenings in order, with their stats added up."""
    evenings = sorted(evenings, key=lambda each: each.began.timestamp() if each.began else math.inf)
    by_name: dict[str, Stats] = {}
    for evening in evenings:
        # A character's id is the name that they began the evening with.
        joined = [
            (each, by_name.pop(each.who.id, None) or by_name.pop(fold(each.who.name), None)) for each in evening.stats
        ]
        for each, earlier in joined:
            parts = [*filter(None, (earlier, by_name.get(fold(each.who.name)), each))]
            throws, wounds = [e for part in parts for e in part.throws], [e for part in parts for e in part.wounds]
            by_name[fold(each.who.name)] = Stats(each.who, throws, wounds)
    return Recap(
        evenings[0].spoilers,
        str(text("recap.season")),
        evenings[-1].look,
        frozenset(file for each in evenings for file in each.files),
        stats=in_order(by_name.values()),
        portraits={name: data for each in evenings for name, data in each.portraits.items() if data},
        evenings=[replace(each, title=f"{n}. {each.title}") for n, each in enumerate(evenings, 1)],
    )


def _zero(footage: Footage, asides: Sequence[Aside], start: str | None) -> datetime | None:
    """Returns the time of 0:00. It is never the journal's first line, which would tell how long the GM prepared."""
    scenes = [cut.time for cut in footage.cuts if not cut.by_card]
    seen = sorted([*scenes, *(each.time for each in asides if each.noticed)])
    everything = sorted([*(each.time for each in footage.shots), *(each.time for each in asides)])
    if start is None:
        return next(iter(seen or everything), None)
    rolls = [each.time for each in asides if each.noticed and each.row == "roll"]
    zero = video_start(start, (scenes or rolls or seen or everything or [datetime.now().astimezone()])[0])
    if everything and everything[-1] < zero:
        raise Refused("recap.error.late-start", value=shown(start), time=dated(everything[-1]))
    return zero if everything else None


def _wounds(footage: Footage, record: Record) -> Iterator[Aside]:
    told = {(each.who.id, each.pool, each.by): each for each in reversed(footage.aired.wounds)}
    for wound in record.wounds:
        aired = told.get((wound.who.id, wound.pool, wound.by))
        on_bar = aired is not None and wound.time == aired.time and wound.time in footage.bar_up
        scene_id = wound.scene_id or footage.scene_at.get(wound.time)
        yield Aside(wound.time, "wound", tell_wound(wound), scene_id, aired is not None, on_bar)


def _fumbles(footage: Footage, stats: Sequence[Stats]) -> Iterator[Aside]:
    aired = {key for each in footage.aired.tellings for key in each.results}
    for telling, result in (one for each in stats for one in each.fumbles):
        scene_id = telling.subject if isinstance(telling.subject, str) else footage.scene_at.get(telling.time)
        told = str(text("recap.fumbles", who=result.who, label=result.label))
        yield Aside(telling.time, "fumble", told, scene_id, not aired.isdisjoint(telling.results))


def _marked(mark: Moment, stories: Sequence[Story]) -> Moment:
    """Returns a mark with its note, and with what had just aired."""
    moments = (each for story in stories for each in story.moments if each.aired and each.play and each.row != "wound")
    recent = [each for each in moments if 0 <= mark.seconds - each.seconds <= JUST_BEFORE]
    before = text("recap.just-before", told=max(reversed(recent), key=lambda e: e.seconds).told) if recent else ""
    return replace(mark, told=" · ".join(map(str, filter(None, (mark.told, before)))) or str(text("recap.marked")))


def _story(footage: Footage, shots: Sequence[SceneShown], zero: datetime, kept: Callable[[datetime], bool]) -> Story:
    wording = kind_of(shots[0].scene.kind).recap
    moments: list[Moment] = []
    drawn, graphic = shots[0].scene, graphic_of(shots[0].scene)
    split = False
    for shot in shots:
        last = graphic
        earlier = last if shot.before is None or shot.before.same_as(drawn) else graphic_of(shot.before)
        if not shot.scene.same_as(drawn):
            drawn, graphic = shot.scene, graphic_of(shot.scene)
        seconds, chance = (shot.time - zero).total_seconds(), wording.chance(graphic)
        split = bool(shot.parts) or (split and graphic["over"])
        if not kept(shot.time):
            continue
        if shot.parts:
            line = " ".join(map(str, wording.tell_split(graphic, [graphic_of(each) for each in shot.parts])))
            if not moments or moments[-1].told != line:  # or else it was undone and redone
                moments.append(Moment(seconds, "", line, aired=shot.aired))
        elif shot.before is None:
            if not moments or not moments[-1].aired or graphic != last:
                moments.append(Moment(seconds, "", str(text("recap.on-air")), None, chance, play=False))
        elif told := wording.tell_step(earlier, graphic, shot.results):
            line, before = " ".join(map(str, told)), wording.chance_before(earlier, graphic)
            moments.append(Moment(seconds, "", line, before, chance, shot.aired))
        elif graphic["step"] == 0 < earlier["step"]:
            moments.append(Moment(seconds, "", str(text("recap.afresh")), None, chance, shot.aired))
    return Story(
        graphic["name"],
        str(label("kind", graphic["kind"])),
        [replace(moment, scene=graphic["name"]) for moment in moments],
        str(wording.measure(graphic)),
        Outcome(text("recap.split")) if split else wording.outcome(graphic),
        footage.notes.get(drawn.id, ""),
    )


def _chapters(cuts: Sequence[AirChange], stories: dict[tuple[str, str], Story], zero: datetime) -> Iterator[Chapter]:
    starts = [max(0, math.floor((cut.time - zero).total_seconds())) for cut in cuts]
    ends = [*starts[1:], math.inf][: len(cuts)]
    played: dict[str, list[int]] = {}
    for (scene_id, _), story in stories.items():
        played.setdefault(scene_id, []).extend(math.floor(each.seconds) for each in story.moments if each.play)
    chapters: list[tuple[int, dict[str, str]]] = []
    for cut, begin, end in zip(cuts, starts, ends, strict=True):
        brief = end - begin < SHORTEST_CHAPTER
        if brief and not any(begin <= at <= end for scene_id in cut.names for at in played.get(scene_id, ())):
            continue  # the GM was only passing through
        if not chapters and begin >= SHORTEST_CHAPTER:
            yield Chapter(0, str(text("recap.opening")))
        if chapters and begin - chapters[-1][0] < SHORTEST_CHAPTER:
            chapters[-1][1].update(cut.names)
        elif not chapters or chapters[-1][1].keys() != cut.names.keys():
            chapters.append((begin if begin >= SHORTEST_CHAPTER else 0, dict(cut.names)))
    for begin, names in chapters:
        yield Chapter(begin, " / ".join(names.values()))
