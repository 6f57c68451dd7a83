"""The values that the odds come in."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..base.frozen import Frozen
from ..base.text import Phrase, figure, text

ALMOST_NEVER = 1e-100
ALMOST_SURE = math.nextafter(1.0, 0.0)
# Choices this close, relative to their size, differ only by rounding.
SAME = 1e-12


class NotReady(Exception):
    """These odds need a solve or a simulation: ask `outlook`, away from the click."""


def percent(chance: float, digits: int = 0) -> str:
    """A chance as text. Only a certainty reads 0% or 100%; next to one, it reads <1% or >99%."""
    sign, rounded, step = "", math.floor(100 * chance * 10**digits + 0.5 + 1e-9) / 10**digits, 10.0**-digits
    if rounded <= 0 < chance:
        sign, rounded = "<", step
    elif rounded >= 100 and chance < 1:
        sign, rounded = ">", 100 - step
    return str(text("unit.percent", value=sign + figure(rounded, f".{digits}f")))


def uncertain(chance: float) -> float:
    """A chance that is known to be neither 0 nor 1, kept clear of both."""
    return min(max(float(chance), ALMOST_NEVER), ALMOST_SURE)


@dataclass(frozen=True)
class Odds:
    """A chance from 0 to 1. For an estimate it is within `margin`, and `policy` says how the bounds were found."""

    chance: float
    exact: bool = True
    margin: float | None = None
    policy: Phrase | None = field(default=None, compare=False)

    def __float__(self) -> float:
        return self.chance

    def points(self, digits: int) -> float:
        """Returns the margin in points, widened to cover the rounding of a percentage with that many decimals."""
        rounding = abs(round(100 * self.chance, digits) - 100 * self.chance)
        return math.ceil(round(10 * (100 * (self.margin or 0) + rounding), 6)) / 10

    def __str__(self) -> str:
        if self.margin is None:
            return percent(self.chance, 1)
        return str(text("odds.estimate", chance=percent(self.chance, 1), points=self.points(1)))

    def __repr__(self) -> str:
        return f"{self}. {self.policy}" if self.policy else str(self)


@dataclass(frozen=True)
class Outlook:
    """The odds as they stand, and after each choice that is open now."""

    odds: Odds
    choices: Frozen[Odds] = field(default_factory=Frozen)
    best: str | None = None
    # By choice: the chances that this very turn ends a chase in an escape, and in a capture.
    endings: Frozen[tuple[float, float]] = field(default_factory=Frozen)


def best_of(choices: Mapping[str, Odds]) -> str:
    """The first of the best choices."""
    top = max(odds.chance for odds in choices.values())
    enough = top if top == 1 else top * (1 - SAME)
    return next(key for key, odds in choices.items() if odds.chance >= enough)
