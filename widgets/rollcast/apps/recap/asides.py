"""Telling what is no step of a scene, from what viewers saw of it: a roll, a card or a wound."""

from __future__ import annotations

from rollcast_rules.base.text import Phrase, figure, notation, text
from rollcast_rules.model.character import HP, pool_label
from rollcast_rules.model.odds import percent
from rollcast_rules.model.screen_card import ScreenCard, clock
from rollcast_rules.rolls import telling
from rollcast_rules.systems import Try

from ...engine.aired import AiredRoll, Wound
from ...engine.verifiable import Mark
from ...views.common import drawn_dice
from ...views.recap_wording import sentences, tell_dice
from ...views.roll import TrayDie, TrayRollView, target_of, tray_graphic

_MIDDLING = 0.45  # as on the overlay
_NOT_DONE = {"waiting": "air.yet-to-roll", "held": "air.waiting", "unable": "air.cannot-roll"}


def tell_card(card: ScreenCard) -> str:
    """Never by its name, or its picture's."""
    if card.countdown and card.covers:
        what = text("recap.card.break", length=clock(card.countdown))
    else:
        what = text("recap.card.handout" if card.image or not card.covers else "recap.card.title")
    words = " · ".join(" ".join(each.split()) for each in (card.title, card.text) if each)
    return str(
        text("stats.title") if card.closing else text("recap.card.reads", what=what, words=words) if words else what
    )


def card_chapter(before: ScreenCard | None, card: ScreenCard | None) -> str:
    """Returns the title of the chapter that a change of card begins. A handout belongs to the play around it."""
    if card and card.covers and (card.closing or card.countdown or (card.title and not card.image)):
        return card.title or str(text("stats.title" if card.closing else "ui.break"))
    return str(text("recap.resumed")) if before and before.covers and before.countdown else ""


def tell_wound(wound: Wound) -> str:
    key, pool = "recap.loses" if wound.by < 0 else "recap.regains", "hp" if wound.pool == HP else "pool"
    told = text(f"{key}-{pool}", who=wound.who.name, count=abs(wound.by), pool=pool_label(wound.pool))
    ending = (
        "recap.down"
        if (wound.pool, wound.left) == (HP, 0)
        else "recap.sentence"
        if wound.left is None
        else "recap.left"
    )
    return str(text(ending, words=told, left=wound.left or 0))


def tell_roll(roll: AiredRoll, mark: Mark | None = None) -> str:
    graphic = tray_graphic(roll, 0)
    if card := graphic["card"]:
        about = text("recap.with", result=card["title"], detail=card["against"] or text("air.secret"))
        parts: list[Phrase] = [card["title"] if card["opposed"] or card["against"] == "" else about]
        parts += [text("rolls.one-of", who=each.who, details=_roller(each)) for each in roll.tries]
    elif graphic["roll"]:
        parts = _throw(graphic["roll"])
    else:
        return str(text("air.gm-rolls"))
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
