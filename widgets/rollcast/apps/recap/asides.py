"""Telling what is no step of a scene, from what viewers saw of it: rolls, cards, wounds, fumbles and marks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from rollcast_rules.base.text import Phrase, figure, notation, text
from rollcast_rules.model.character import HP, pool_label
from rollcast_rules.model.odds import percent
from rollcast_rules.model.screen_card import ScreenCard, clock
from rollcast_rules.rolls import Shown, telling
from rollcast_rules.systems import Try

from ...engine.aired import AiredRoll, Wound
from ...engine.stats import stats_of
from ...engine.verifiable import Mark
from ...views.common import drawn_dice
from ...views.recap_wording import sentences, tell_dice
from ...views.roll import TrayDie, TrayRollView, target_of, tray_graphic
from .parts import Moment
from .shots import Cut, Footage

_MIDDLING = 0.45  # as on the overlay
_NOT_DONE = {"waiting": "air.yet-to-roll", "held": "air.waiting", "unable": "air.cannot-roll"}


def asides_of(footage: Footage) -> Iterator[tuple[Moment, str | None]]:
    """Yields each, with the id of its scene or else of the first that was on air."""

    def aside(time: datetime, row: str, told: Phrase, aired: bool, own: object = None) -> tuple[Moment, str | None]:
        on_air = next((each.id for each in footage.screens[time].scenes), None)
        return Moment(time, told, row, aired), own if isinstance(own, str) else on_air

    public, whole = footage.aired, footage.whole
    in_full = {each.step for each in public.tellings if each.roll and each.roll.shown == Shown.ALL}
    for each in public.tellings:
        if each.roll and (each.step in in_full or not whole):  # with spoilers, a hidden roll is told in full below
            yield aside(each.time, "roll", _roll(each.roll, footage.proofs[each.step]), True)
    for each in whole.tellings if whole else ():
        if each.roll and each.results and each.step not in in_full:
            yield aside(each.time, "roll", _roll(each.roll), False)
    told = Counter((each.who.id, each.pool, each.by) for each in public.wounds)
    for wound in (whole or public).wounds:
        told[key := (wound.who.id, wound.pool, wound.by)] -= 1
        yield aside(wound.time, "wound", _wound(wound), told[key] >= 0, wound.scene_id)
    seen = {key for each in public.tellings for key in each.results}
    for each, result in (one for stats in stats_of(whole or public) for one in stats.fumbles):
        words = text("recap.fumbles", who=result.who, label=result.label)
        yield aside(each.time, "fumble", words, not seen.isdisjoint(each.results), each.subject)
    yield from (aside(time, "mark", note, True) for time, note in footage.bookmarks)
    yield from ((Moment(time, _card(card), "card"), None) for time, _, card in _changes_of_card(footage) if card)


def card_cuts(footage: Footage) -> Iterator[Cut]:
    """Yields where a change of card may begin a chapter. A handout belongs to the play around it."""
    for time, before, card in _changes_of_card(footage):
        title = str(text("recap.resumed")) if before and before.covers and before.countdown else ""
        if card and card.covers and (card.closing or card.countdown or (card.title and not card.image)):
            title = card.title or str(text("stats.title" if card.closing else "ui.break"))
        if title:
            yield Cut(time, {f"card {title}": title})


def _changes_of_card(footage: Footage) -> Iterator[tuple[datetime, ScreenCard | None, ScreenCard | None]]:
    card, until = None, 0.0
    for time, screen in footage.screens.items():
        if not screen.blank and (screen.card, screen.card_until) != (card, until):
            yield time, card, screen.card
            card, until = screen.card, screen.card_until


def _card(card: ScreenCard) -> Phrase:
    """Returns what a card was and what it read, but never its name or its picture's."""
    what = text("recap.card.handout" if card.image or not card.covers else "recap.card.title")
    what = text("recap.card.break", length=clock(card.countdown)) if card.countdown and card.covers else what
    words = " · ".join(" ".join(each.split()) for each in (card.title, card.text) if each)
    return text("stats.title") if card.closing else text("recap.card.reads", what=what, words=words) if words else what


def _wound(wound: Wound) -> Phrase:
    key, pool = "recap.loses" if wound.by < 0 else "recap.regains", "hp" if wound.pool == HP else "pool"
    told = text(f"{key}-{pool}", who=wound.who.name, count=abs(wound.by), pool=pool_label(wound.pool))
    if wound.left is None:
        return sentences([told])
    return text("recap.down" if (wound.pool, wound.left) == (HP, 0) else "recap.left", words=told, left=wound.left)


def _roll(roll: AiredRoll, mark: Mark | None = None) -> Phrase:
    graphic = tray_graphic(roll, 0)
    if card := graphic["card"]:
        about = text("recap.with", result=card["title"], detail=card["against"] or text("air.secret"))
        parts: list[Phrase] = [card["title"] if card["opposed"] or card["against"] == "" else about]
        parts += [text("rolls.one-of", who=each.who, details=_roller(each)) for each in roll.tries]
    elif graphic["roll"]:
        parts = _throw(graphic["roll"])
    else:
        return text("air.gm-rolls")
    if mark:
        parts.append(text("log.draw", number=mark["draw"]) if mark["draw"] else text("air.unverified"))
    return sentences(parts)


def _roller(attempt: Try) -> tuple[Phrase, ...]:
    if attempt.state != "done":
        return (text(_NOT_DONE[attempt.state]),)
    if attempt.system.TOTAL_IS_DICE and attempt.level:
        value, level = (attempt.value or 0) + attempt.modifier, attempt.system.accent(attempt)
        parts: list[Phrase] = [text("rolls.percent", result=attempt.total or 0, value=value, level=level)]
    else:
        parts = tell_dice(drawn_dice(attempt), str(attempt.system.accent(attempt)))
        parts += [text("recap.check.worst-of", count=attempt.failures + 1)] if attempt.failures else []
        parts += [] if attempt.total is None else [text("recap.check.total", total=attempt.total)]
    parts += [text(key) for key, so in (("recap.check.told", attempt.told), ("log.ruled", attempt.ruling)) if so]
    if attempt.outcome and (attempt.level, attempt.outcome) != ("failure", "fail"):
        parts.append(text(f"outcome.{attempt.outcome}"))
    return (*parts, *filter(None, (telling.second_chance(attempt), telling.loss(attempt))))


def _throw(roll: TrayRollView) -> list[Phrase]:
    about = tuple(each for each in (roll["who"], roll["label"]) if each)
    key = "tray.named-total" if about else "tray.total"
    parts: list[Phrase] = [text(key, about=about, dice=notation(roll["notation"]), total=roll["total"])]
    if roll["dice"]:
        more = [text("air.more", count=roll["more"])] if roll["more"] else []
        parts.append(text("recap.tray.dice", dice=(*map(_die, roll["dice"]), *more)))
    if target := target_of(roll):
        verdict = text("outcome.pass" if roll["passed"] else "outcome.fail")
        parts.append(text("recap.tray.against", verdict=verdict, target=target.worded))
    if roll["loss"]:
        parts.append(roll["loss"]["worded"])
    if luck := roll["luck"]:
        key = "air.middling" if luck["chance"] > _MIDDLING else f"air.luck-{luck['end']}"
        parts.append(text(key, value=percent(luck["chance"])))
    return parts


def _die(die: TrayDie) -> Phrase:
    face = text("recap.tray.heap", face=die["face"], count=die["count"]) if die["count"] > 1 else figure(die["face"])
    marks = tuple(text(f"recap.tray.{mark}") for mark in die["marks"])
    return text("recap.with", result=face, detail=marks) if marks else face
