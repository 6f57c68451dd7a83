"""The typed text as tokens, and the faults met while reading them."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from typing import NamedTuple

from ...base.errors import shown
from ...base.text import Text, text
from .errors import NotationError
from .pool import Compare

NUMBER, DECIMAL, END = "number", "decimal", "end"
# Letters are spelled out, since IGNORECASE would also take the Kelvin sign for a k.
_TOKEN = re.compile(r"(?P<decimal>[0-9]*[.,][0-9]+)|(?P<number>[0-9]+)|[kKdD][hHlL]|[rR][oOrR]|[cC][sS]|!!|[<>]=|\S")
PASTED = {"−": "-", "–": "-", "×": "*", "≥": ">=", "≤": "<="}
# What comes along from a chat box: the command, and tags such as [fire].
_DROPPED = re.compile(r"^\s*/[rR](?:[oO][lL][lL])?(?![^\W\d])|\[[^\[\]]*\]")
_WORD = re.compile(r"#|(?<=\s)[\"'“„«(]?\s?([^\W\d_]+)(?!\w)")
_NOTATION_WORD = re.compile(r"(?:[kd][hl]|ro|cs|[dkwfrx])+", re.IGNORECASE)


class Token(NamedTuple):
    kind: str
    start: int
    end: int


class Tokens:
    def __init__(self, typed: str, chosen: Mapping[tuple[str, ...], str], stored: bool = False) -> None:
        self.typed, self._chosen, self._stored = typed, chosen, stored
        self.excused = False  # it is stored, and would be refused if it were typed
        self.target: Compare | None = None  # a comparison that this pass reads as the total's
        self._ahead = [Token(_kind(found), *found.span()) for found in _TOKEN.finditer(_blanked(typed))]
        end = len(typed.rstrip())
        self._ahead.append(Token(END, end, end))
        self._ahead.reverse()
        self.next = self._ahead.pop()
        self.end = 0  # of the last token taken

    def take(self) -> Token:
        taken = self.next
        self.end = taken.end
        if self._ahead:
            self.next = self._ahead.pop()
        return taken

    def skip(self, kind: str) -> bool:
        return self.next.kind == kind and bool(self.take())

    def number(self) -> int | None:
        if self.next.kind == DECIMAL:
            raise self.fault(self.unexpected())
        return int(self.typed[self.next.start : self.take().end]) if self.next.kind == NUMBER else None

    def fault(self, reason: Text, start: int | None = None) -> NotationError:
        """Returns a fault in what was taken since `start`, or else at the next token."""
        start, end = (self.next.start, self.next.end) if start is None else (start, self.end)
        return NotationError(reason, self.typed, start, end)

    def choose(self, reason: Text, start: int | None, *readings: str) -> str:
        """Refuse, unless this pass tries out one of the readings. One choice holds for the whole text."""
        if readings not in self._chosen:
            fault = self.fault(reason, start)
            fault.readings = readings
            raise fault
        return self._chosen[readings]

    def excuses(self) -> bool:
        """Whether to let pass a count that was most likely meant as a target. Journals and files may hold one."""
        self.excused = self._stored
        return self._stored

    def still_has(self, kinds: Container[str]) -> bool:
        return any(token.kind in kinds for token in (self.next, *self._ahead))

    def unexpected(self) -> Text:
        if self.next.kind == DECIMAL:
            return text("notation.decimal")
        if self.next.kind in ("/", "÷") and self.end:
            return text("notation.division")
        return text("notation.unexpected", value=shown(self.typed[self.next.start : self.next.end]))


def trailing_words(typed: str) -> int | None:
    """Where the dice stop and a remark starts, as in "2d6+3 fire damage"."""
    words = _WORD.finditer(_blanked(typed))
    return next((found.start() for found in words if not _NOTATION_WORD.fullmatch(found[1] or "")), None)


def _blanked(typed: str) -> str:
    """Spaces stand in for what is dropped, so that a fault keeps its place."""
    return _DROPPED.sub(lambda found: " " * len(found[0]), typed)


def _kind(found: re.Match[str]) -> str:
    word = found[0]
    return found.lastgroup or (word.lower() if word.isascii() else PASTED.get(word, word))
