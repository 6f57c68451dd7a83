"""Telling the cards that aired, from what viewers saw of them: never a card's name or its picture's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rollcast_rules.base.text import text
from rollcast_rules.model.screen_card import ScreenCard, clock

from .shots import AirChange, CardChange


def tell_card(card: ScreenCard) -> str:
    if card.countdown and card.covers:
        what = text("recap.card.break", length=clock(card.countdown))
    else:
        what = text("recap.card.handout" if card.image or not card.covers else "recap.card.title")
    words = " · ".join(" ".join(each.split()) for each in (card.title, card.text) if each)
    return str(text("recap.card.reads", what=what, words=words) if words else what)


def card_cuts(changes: Sequence[CardChange]) -> Iterator[AirChange]:
    """Breaks and titles begin chapters, and so does a break's end. A handout belongs to the play around it."""
    on_break = False
    for time, shown in changes:
        card = shown if shown and shown.covers else None
        if card and card.countdown:
            title = card.title or str(text("ui.break"))
        elif card and card.title and not card.image:
            title = card.title
        else:
            title = str(text("recap.resumed")) if on_break else ""
        on_break = bool(card and card.countdown)
        if title:
            yield AirChange(time, {f"card {title}": title}, None)
