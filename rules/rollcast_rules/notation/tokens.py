"""The typed text as tokens, and the faults met while reading them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..errors import shown
from ..text import Text, text

NUMBER, DECIMAL, END = "number", "decimal", "end"
# Letters are spelled out, since IGNORECASE would also take the Kelvin sign for a k.
_TOKEN = re.compile(r"(?P<decimal>[0-9]*[.,][0-9]+)|(?P<number>[0-9]+)|[kKdD][hHlL]|[rR][oOrR]|!!|[<>]=|\S")
_PASTED = {"−": "-", "×": "*", "≥": ">=", "≤": "<="}


class Token(NamedTuple):
    kind: str
    start: int
    end: int


class Fault(Exception):
    """A refusal on its way out. Each of its `readings` is a way to read past it, and so a fix to offer."""

    def __init__(self, reason: Text, start: int, end: int, readings: tuple[str, ...] = ()) -> None:
        self.reason, self.start, self.end, self.readings = reason, start, end, readings


class Tokens:
    def __init__(self, typed: str, chosen: Mapping[tuple[str, ...], str]) -> None:
        self.typed, self._chosen = typed, chosen
        self._ahead = [Token(_kind(found), *found.span()) for found in _TOKEN.finditer(typed)]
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
            raise self.fault(text("notation.decimal"))
        return int(self.typed[self.next.start : self.take().end]) if self.next.kind == NUMBER else None

    def fault(self, reason: Text, start: int | None = None, readings: tuple[str, ...] = ()) -> Fault:
        """A fault in what was taken since `start`, or else at the next token."""
        if start is None:
            return Fault(reason, self.next.start, self.next.end, readings)
        return Fault(reason, start, self.end, readings)

    def choose(self, reason: Text, start: int | None, *readings: str) -> str:
        """Refuse, unless this pass tries out one of the readings. One choice holds for the whole text."""
        if readings not in self._chosen:
            raise self.fault(reason, start, readings)
        return self._chosen[readings]

    def unexpected(self) -> Text:
        if self.next.kind == DECIMAL:
            return text("notation.decimal")
        if self.next.kind in ("/", "÷"):
            return text("notation.division")
        return text("notation.unexpected", value=shown(self.typed[self.next.start : self.next.end]))


def _kind(found: re.Match[str]) -> str:
    word = found[0]
    return found.lastgroup or (word.lower() if word.isascii() else _PASTED.get(word, word))
