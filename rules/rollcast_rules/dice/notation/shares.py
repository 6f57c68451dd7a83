"""Arithmetic on distributions. It only adds and multiplies chances, so even a far tail keeps its precision."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import cost

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
# The least share of anything possible. Its square is still a normal float, so no product is lost as zero.
FLOOR = 1e-150
# A longer dot product outgrows the processor's cache, and BLAS hands it to threads, which stall on a busy machine.
_PIECE = 2_048


class Shares(NamedTuple):
    """The possible values in rising order, and the chance of each."""

    values: Ints
    shares: Floats

    @classmethod
    def of(cls, low: int, dense: Floats) -> Shares:
        places = dense.nonzero()[0]
        return cls(places + low, dense[places])

    @property
    def span(self) -> int:
        return int(self.values[-1] - self.values[0]) + 1

    def dense(self) -> Floats:
        if self.span == len(self.values):
            return self.shares
        dense = np.zeros(self.span)
        dense[self.values - self.values[0]] = self.shares
        return dense


def floored(shares: Floats) -> Floats:
    return np.maximum(shares, FLOOR, out=shares, where=shares > 0)


def convolved(first: Floats, second: Floats) -> Floats:
    if min(len(first), len(second)) <= _PIECE:
        return floored(np.convolve(first, second))
    total = np.zeros(len(first) + len(second) - 1)
    for start in range(0, len(second), _PIECE):
        piece = np.convolve(first, second[start : start + _PIECE])
        total[start : start + len(piece)] += piece
    return floored(total)


def repeated(die: Shares, times: int) -> Shares:
    """The sum of so many such dice."""
    one = total = die.dense()
    for bit in f"{times:b}"[1:]:
        total = convolved(total, total)
        if bit == "1":
            total = convolved(total, one)
    return Shares.of(int(die.values[0]) * times, total)


def added(first: Shares, second: Shares) -> Shares:
    if cost.convolution(first.span, second.span) <= cost.pairing(len(first.values), len(second.values)):
        return Shares.of(int(first.values[0] + second.values[0]), convolved(first.dense(), second.dense()))
    return paired(np.add, first, second)


def gathered(values: Ints, shares: Floats) -> Shares:
    """The same, with equal values merged. They must lie close together."""
    low = int(values.min())
    return Shares.of(low, np.asarray(np.bincount(values - low, shares), np.float64))


def paired(operation: np.ufunc, first: Shares, second: Shares) -> Shares:
    values, places = np.unique(operation.outer(first.values, second.values).ravel(), return_inverse=True)
    shares = np.bincount(places, np.outer(first.shares, second.shares).ravel())
    return Shares(values, floored(np.asarray(shares, np.float64)))
