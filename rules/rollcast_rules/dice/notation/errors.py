"""A refused expression: the place in the text, and the corrections on offer."""

from __future__ import annotations

from dataclasses import dataclass

from ...base.errors import Refused
from ...base.text import Text, notation, text
from . import limits


@dataclass(frozen=True)
class Fix:
    notation: str  # a whole expression, which parses
    meaning: Text
    target: str | None = None  # to go with it, such as "<=11"
    label: str | None = None


class NotationError(Refused):
    """`typed[start:end]` is the fault; it is empty where something is missing. `reason` is the bare message."""

    readings: tuple[str, ...] = ()  # each is a way to read past the fault, and so a fix to offer

    def __init__(self, reason: Text, typed: str, start: int, end: int, fixes: tuple[Fix, ...] = ()) -> None:
        super().__init__(reason.key, **dict(reason.params))
        self.typed, self.start, self.end, self.fixes = typed, start, end, fixes

    def __str__(self) -> str:
        lines = [super().__str__()]
        if self.typed.strip() and len(self.typed) <= limits.LENGTH:
            lines.append("  " + "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in self.typed))
            lines.append("  " + " " * self.start + "^" * max(1, self.end - self.start))
        for fix in self.fixes:
            dice = notation(fix.notation)
            written = text("notation.with-target", dice=dice, target=fix.target) if fix.target else dice
            lines.append(str(text("notation.try", notation=written, meaning=fix.meaning)))
        return "\n".join(lines)
