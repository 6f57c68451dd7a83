"""Telling what is no step of a scene, from what viewers saw of it: rolls, cards, wounds, fumbles and marks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from rollcast_rules.base.text import Phrase, text
from rollcast_rules.model.character import HP, pool_label
from rollcast_rules.model.screen_card import ScreenCard, clock
from rollcast_rules.rolls import Shown

from ...engine.aired import AiredRoll, Wound
from ...engine.stats import stats_of
from ...engine.verifiable import ProofMark
from ...views.recap_wording import sentences
from ...views.roll import tray_graphic
from .parts import Moment
from .shots import Cut, Footage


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


def _roll(roll: AiredRoll, mark: ProofMark | None = None) -> Phrase:
    told = tray_graphic(roll, 0)["told"]
    if mark is None:
        return told
    return f"{told} {sentences([text('log.draw', number=mark['draw']) if mark['draw'] else text('air.unverified')])}"
