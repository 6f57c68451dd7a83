"""The chance of every total of an expression."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from . import cost
from .expression import Expression
from .mean import mean

if TYPE_CHECKING:
    from .shares import Floats

_ALMOST_SURE = math.nextafter(1.0, 0.0)
_TAIL = 1e-4  # at each end, so much of the chance may lie outside the bins
_SMALL = 5_000  # values: the cache holds many such distributions, and only the last few larger ones


class Bin(NamedTuple):
    low: int
    high: int
    share: float


class Distribution:
    """Worked out, never sampled. Only what cannot happen has the chance 0.0, and only what must happen 1.0."""

    def __init__(self, expression: Expression) -> None:
        # numpy takes longer to import than all of rollcast, so it waits for the first odds.
        from .pool_odds import node_shares
        from .shares import FLOOR

        self.expression = expression
        self.values, shares = node_shares(expression.root)
        self.shares: Floats = shares.clip(FLOOR, _ALMOST_SURE) if len(shares) > 1 else shares.clip(1, 1)
        self.values.flags.writeable = self.shares.flags.writeable = False  # the cache hands them to every caller

    @cached_property
    def mean(self) -> float:
        known = mean(self.expression)
        return float(self.values @ self.shares) if known is None else known

    def at_least(self, total: float) -> float:
        if not self.expression.min < total <= self.expression.max:
            return float(total <= self.expression.min)
        return _uncertain(self.shares[self.values.searchsorted(math.ceil(total)) :])

    def at_most(self, total: float) -> float:
        if not self.expression.min <= total < self.expression.max:
            return float(total >= self.expression.max)
        return _uncertain(self.shares[: self.values.searchsorted(math.floor(total), "right")])

    def items(self) -> Iterator[tuple[int, float]]:
        """Each possible total with its chance, in rising order."""
        return zip(self.values.tolist(), self.shares.tolist(), strict=True)

    def bins(self, most: int) -> tuple[Bin, ...]:
        """At most `most` bars of one width, side by side. Up to 0.01% is left out at each end."""
        import numpy as np

        first = int(self.shares.cumsum().searchsorted(_TAIL))
        stop = len(self.shares) - int(self.shares[::-1].cumsum().searchsorted(_TAIL))
        low, high = int(self.values[first]), int(self.values[stop - 1])
        offsets = self.values[first:stop] - low
        # Totals such as those of 1d6*10 come in steps, and each bar must hold as many steps as the next.
        step = int(np.gcd.reduce(np.diff(self.values))) or 1
        width = -(-((high - low) // step + 1) // most) * step
        shares = np.bincount(offsets // width, self.shares[first:stop]).tolist()
        if len(shares) == 1 and (low, high) == (self.expression.min, self.expression.max):
            return (Bin(low, high, 1.0),)
        return tuple(
            Bin(low + n * width, min(low + (n + 1) * width - step, high), min(share, _ALMOST_SURE))
            for n, share in enumerate(shares)
        )


def distribution(expression: Expression) -> Distribution | None:
    """Returns the chance of each total, or None if that would take over 50 ms, as judged before any work."""
    estimate = cost.estimate(expression.root)
    if estimate.work > cost.BUDGET:
        return None
    return (_small if estimate.values <= _SMALL else _large)(expression)


_small = lru_cache(maxsize=128)(Distribution)
_large = lru_cache(maxsize=2)(Distribution)


def _uncertain(shares: Floats) -> float:
    return min(float(shares.sum()), _ALMOST_SURE)
