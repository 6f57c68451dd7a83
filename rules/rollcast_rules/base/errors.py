"""Refusals: what was wrong, where, and how to fix it."""

from __future__ import annotations

import difflib
import reprlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Self

from .field_names import located
from .text import Param, Phrase, Text, listed, text


class Refused(ValueError):
    """Input that the rules do not accept. Nothing was changed."""

    added_kind: str | None = None  # the kind of scene that refused or is missing, if it is none of rollcast's own
    added_to = "kinds"  # or "systems", if that is the name of a dice system
    in_secret: Text | None = None  # a wording that quotes nothing of the scene

    def __init__(self, key: str, /, **params: Param) -> None:
        super().__init__(key)
        self.reason = text(key, **params)
        self.place: tuple[Phrase, ...] = ()

    @property
    def message(self) -> Text:
        """The reason, after the place that it is about."""
        return located(self.place, self.reason) if self.place else self.reason

    def or_in_secret(self, key: str) -> Self:
        """Returns this refusal, with the text to give in its place where its scene is secret."""
        self.in_secret = text(key)
        return self

    def __str__(self) -> str:
        return str(self.message)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.message!r})"

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would mean nothing to a GM.
        return [str(text("error.refused", reason=str(self)))]


class PublicRefusal(Refused):
    """A refusal that quotes nothing but what was asked, so it may be read even of a secret scene."""


class Stale(PublicRefusal):
    """What was asked for is no longer on offer: the game has moved on."""


class BadRequest(PublicRefusal):
    """Something is wrong with the asker's own dice or rights, which a player's phone may be told."""


@contextmanager
def at(place: Phrase) -> Iterator[None]:
    """Name the place of any refusal raised inside."""
    try:
        yield
    except Refused as refusal:
        refusal.place = (place, *refusal.place)
        raise


def shown(value: object) -> Phrase:
    """A user's value, short enough to quote in a message."""
    if isinstance(value, str):
        printable = "".join(letter if letter.isprintable() else "?" for letter in value[:70])
        return text("unit.quoted", value=printable + "…" * (len(value) > 70))
    try:
        return str(value).lower() if isinstance(value, bool) else reprlib.repr(value)
    except ValueError:  # Python won't print an integer of thousands of digits
        return "…"


def suggestion(given: object, choices: Iterable[str], called: Callable[[str], Phrase] = str) -> Text:
    by_lower = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(given[:200].lower(), by_lower, n=1) if isinstance(given, str) else []
    if close:
        return text("error.did-you-mean", name=called(by_lower[close[0]]))
    offered = listed(map(called, by_lower.values()))
    return text("error.choose-from", choices=offered) if offered else text("error.none-yet")


def problem_of(error: BaseException) -> str:
    """What to quote of an exception that is no refusal."""
    return f"{type(error).__name__}: {error}"


def reason_of(error: Exception) -> str:
    """What the system said of a file or a socket, without its error number."""
    return getattr(error, "strerror", None) or str(error)
