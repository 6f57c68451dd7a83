"""A card on the screen: a title, a break with its countdown, or a handout."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..base import limits
from ..base.errors import Refused, shown
from ..base.fields import (
    Document,
    Fields,
    as_number,
    file_name,
    fold,
    one_of,
    optional_name,
    prose,
    unknown,
    without_defaults,
)

CONTENT = ("title", "text", "image", "countdown")
SHOWN = (*CONTENT, "place")
_CLOCK = re.compile(r"(?:(\d{1,2}):(?=\d\d:))?(\d{1,4}):([0-5]\d)", re.ASCII)


@dataclass(frozen=True)
class ScreenCard:
    title: str | None = None
    text: str | None = None
    image: str | None = None
    countdown: int | None = None  # seconds
    name: str | None = None  # for the GM alone
    place: str = "full"
    closing: bool = False  # it shows the evening's stats, and has no content of its own

    @property
    def covers(self) -> bool:
        """Whether it hides play. One in a corner does not."""
        return self.place == "full"

    @property
    def label(self) -> str:
        """What the GM calls it."""
        first_line = (self.text or "").partition("\n")[0][: limits.NAME]
        return self.name or self.title or self.image or first_line or clock(self.countdown or 0)

    def is_shown_as(self, up: ScreenCard | None) -> bool:
        """Returns whether the card that is `up` is this prepared one, in either place."""
        return up is not None and replace(self, name=None, place=up.place) == up

    def document(self) -> Document:
        return without_defaults({key: getattr(self, key) for key in ("name", *SHOWN)}, {"place": "full"})


def read_screen_card(raw: object) -> ScreenCard:
    given = Fields(raw, ("name", *SHOWN))
    card = ScreenCard(
        given.get("title", optional_name, None),
        given.get("text", _text, None),
        given.get("image", file_name, None),
        given.get("countdown", _seconds, None),
        given.get("name", optional_name, None),
        given.get("place", one_of(("full", "corner"), "place"), "full"),
    )
    if not any(getattr(card, key) for key in CONTENT):
        raise Refused("screen-card.empty")
    return card


def prepared_card(cards: Sequence[ScreenCard], wanted: object) -> ScreenCard:
    """By what the GM calls it, or by its place in the file, from 1."""
    named = [each for each in cards if isinstance(wanted, str) and fold(each.label) == fold(wanted)]
    if len(named) > 1:
        raise Refused("screen-card.ambiguous", value=shown(wanted))
    if named:
        return named[0]
    if (number := as_number(wanted)) in range(1, len(cards) + 1):
        return cards[int(number or 0) - 1]
    raise unknown("card", wanted, (each.label for each in cards))


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _text(value: object) -> str | None:
    written = prose(limits.CARD_TEXT)(value).strip()
    if written.count("\n") >= limits.CARD_LINES:
        raise Refused("screen-card.lines", most=limits.CARD_LINES)
    return written or None


def _seconds(value: object) -> int | None:
    seconds = as_number(value)
    if isinstance(value, str) and (found := _CLOCK.fullmatch(value.strip())):
        seconds = int(found[1] or 0) * 3600 + int(found[2]) * 60 + int(found[3])
    if seconds is None or not 0 <= seconds <= limits.COUNTDOWN:
        raise Refused("screen-card.countdown", value=shown(value), hours=limits.COUNTDOWN // 3600)
    return round(seconds) or None
