"""Putting a recap together: its clock, chapters, scenes and lists, and a season."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from operator import attrgetter

from rollcast_rules.base.errors import Refused, shown
from rollcast_rules.base.fields import fold
from rollcast_rules.base.text import label, text
from rollcast_rules.kinds.odds import outlook

from ...engine.aired import AiredScene
from ...engine.stats import Stats, in_order, stats_of
from ...views.common import Graphic
from ...views.recap_wording import Outcome, sentences
from ...views.scene_kind import kind_of
from .asides import asides_of, card_cuts
from .clock import dated, video_start
from .parts import Moment, Passage, Recap
from .shots import Cut, Footage, Shot

SHORTEST_CHAPTER = 10  # seconds: YouTube ignores a list with a shorter one
JUST_BEFORE = 60  # seconds: what aired this long before a mark may be what it is about
_TIME = attrgetter("time")


def recap_of(footage: Footage, start: str | None = None) -> Recap:
    title, record = footage.title or str(text("recap.title")), footage.whole or footage.aired
    bare = Recap(footage.whole is not None, title, footage.look, frozenset(footage.files))
    shots: dict[tuple[str, str], list[Shot]] = defaultdict(list)  # the file can make a scene another kind
    for shot in footage.shots:
        shots[shot.scene.id, shot.scene.kind].append(shot)
    scenes = [(key, _passage(own, footage.notes.get(key, ""))) for (key, _), own in shots.items()]
    asides = [*asides_of(footage)]
    moments = [*(each for _, passage in scenes for each in passage.moments), *(each for each, _ in asides)]
    if (zero := _zero(footage, moments, start)) is None:
        return bare

    def placed(moments: Sequence[Moment], scene: object) -> list[Moment]:
        # A mark or a wound can come before anything is on screen.
        kept = ((each, (each.time - zero).total_seconds()) for each in moments if start is None or each.time >= zero)
        return [replace(each, seconds=max(0, at) if each.aired else at, scene=str(scene)) for each, at in kept]

    scenes = [(key, replace(each, moments=[*_news(placed(each.moments, each.name))])) for key, each in scenes]
    chapters = [*_chapters(sorted([*card_cuts(footage), *footage.cuts], key=_TIME), dict(scenes), zero)]
    others = {
        "roll": Passage(str(label("kind", "tray")), [], text("recap.tray.kind")),
        "card": Passage(str(text("ui.cards")), [], text("recap.card.kind")),
    }
    by_id, marks, hurt = dict(scenes), list[Moment](), list[Moment]()
    for aside, scene_id in asides:
        passage = by_id.get(scene_id or "") or others.get(aside.row)
        for moment in placed([aside], passage.name if passage else ""):
            if passage and aside.row in ("roll", "card", "wound"):
                passage.moments.append(moment)
            if aside.row in ("mark", "wound", "fumble"):
                (marks if aside.row == "mark" else hurt).append(moment)
    passages = [each for each in (*(passage for _, passage in scenes), *others.values()) if each.moments]
    for own in (hurt, *(each.moments for each in passages)):
        own.sort(key=_TIME)
    lists = {"recap.marks": [_marked(each, passages) for each in marks], "recap.wounds": hurt}
    listed = [Passage(str(text(key)), own) for key, own in lists.items() if own]
    stats = stats_of(record.since(zero) if start else record)
    return replace(bare, began=zero, stats=stats, chapters=chapters, lists=listed, passages=passages)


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
        evenings=[replace(each, title=f"{n}. {each.title}") for n, each in enumerate(evenings, 1)],
    )


def _zero(footage: Footage, moments: Sequence[Moment], start: str | None) -> datetime | None:
    """Returns the time of 0:00. It is never the journal's first line, which would tell how long the GM prepared."""
    scenes, rolls = [cut.time for cut in footage.cuts], [each.time for each in footage.aired.tellings if each.roll]
    cards = (each.time for each in moments if each.row == "card")
    on_bar = (each.time for each in footage.aired.wounds if footage.screens[each.time].party_pools is not None)
    seen, everything = sorted([*scenes, *rolls, *cards, *on_bar]), sorted(map(_TIME, moments))
    if start is None:
        return next(iter(seen or everything), None)
    zero = video_start(start, (scenes or rolls or seen or everything or [datetime.now().astimezone()])[0])
    if everything and everything[-1] < zero:
        raise Refused("recap.error.late-start", value=shown(start), time=dated(everything[-1]))
    return zero if everything else None


def _marked(mark: Moment, passages: Sequence[Passage]) -> Moment:
    """Returns a mark with its note, and with what had just aired."""
    moments = (
        each for passage in passages for each in passage.moments if each.aired and each.play and each.row != "wound"
    )
    recent = [each for each in moments if 0 <= mark.seconds - each.seconds <= JUST_BEFORE]
    before = text("recap.just-before", told=max(reversed(recent), key=_TIME).told) if recent else ""
    return replace(mark, told=" · ".join(map(str, filter(None, (mark.told, before)))) or text("recap.marked"))


def _graphic(scene: AiredScene) -> Graphic:
    return scene.drawn(kind_of(scene.kind).draw, scene.outlook(outlook))


def _passage(shots: Sequence[Shot], notes: str) -> Passage:
    wording, moments, split = kind_of(shots[0].scene.kind).recap, list[Moment](), False
    drawn, graphic = shots[0].scene, _graphic(shots[0].scene)
    for time, _, scene, before, aired, results, parts in shots:
        earlier = graphic if before is None or before.same_as(drawn) else _graphic(before)
        drawn, graphic = scene, graphic if scene.same_as(drawn) else _graphic(scene)
        chance, split = wording.chance(graphic), bool(parts) or (split and graphic["over"])
        if parts:
            line = " ".join([sentences([text("log.split")]), *(_graphic(each)["told"] for each in parts)])
            moments += [] if any(each.told == line for each in moments) else [Moment(time, line, aired=aired)]  # redone
        elif before is None:
            moments.append(Moment(time, text("recap.on-air"), after=chance, play=False))
        elif results is not None and (told := wording.tell_step(earlier, graphic, results)):
            odds = wording.chance_before(earlier, graphic)
            moments.append(Moment(time, " ".join(map(str, told)), aired=aired, before=odds, after=chance))
        elif graphic["step"] == 0 < earlier["step"]:
            moments.append(Moment(time, text("recap.afresh"), aired=aired, after=chance))
    outcome = Outcome(text("recap.split")) if split else wording.outcome(graphic)
    return Passage(graphic["name"], moments, label("kind", graphic["kind"]), wording.measure(graphic), outcome, notes)


def _news(moments: Sequence[Moment]) -> Iterator[Moment]:
    """Yields a scene's moments, but for each time that it came back on air as viewers had last seen it."""
    for last, moment in zip([None, *moments], moments, strict=False):
        if moment.play or not (last and last.aired and last.after == moment.after):
            yield moment


def _chapters(cuts: Sequence[Cut], passages: Mapping[str, Passage], zero: datetime) -> Iterator[tuple[int, str]]:
    starts = [max(0, math.floor((cut.time - zero).total_seconds())) for cut in cuts]
    played = {
        key: [math.floor(each.seconds) for each in passage.moments if each.play] for key, passage in passages.items()
    }
    chapters: list[tuple[int, dict[str, str]]] = []
    for cut, begin, end in zip(cuts, starts, [*starts[1:], math.inf], strict=False):
        brief = end - begin < SHORTEST_CHAPTER
        if brief and not any(begin <= at <= end for scene_id in cut.names for at in played.get(scene_id, ())):
            continue  # the GM was only passing through
        if not chapters and begin >= SHORTEST_CHAPTER:
            yield 0, str(text("recap.opening"))
        if chapters and begin - chapters[-1][0] < SHORTEST_CHAPTER:
            chapters[-1][1].update(cut.names)
        elif not chapters or chapters[-1][1].keys() != cut.names.keys():
            chapters.append((begin if begin >= SHORTEST_CHAPTER else 0, dict(cut.names)))
    yield from ((begin, " / ".join(names.values())) for begin, names in chapters)
