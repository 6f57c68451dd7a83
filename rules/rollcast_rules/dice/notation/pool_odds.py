"""The distribution of one dice term, and of terms put together."""

from __future__ import annotations

import math
from functools import partial, reduce

import numpy as np

from . import limits
from .pool import Compare, Pool
from .shares import FLOOR, Floats, Ints, Shares, added, convolved, floored, gathered, paired, repeated
from .tree import Negative, Node, Sum

LOG_FACTORIALS = np.array([math.lgamma(n + 1) for n in range(limits.DICE + 1)])
_LOG_FLOOR = math.log(FLOOR)
_LOG_NEVER = -1e9  # stands for log 0, but gives 0 when it is multiplied by 0


def node_shares(node: Node) -> Shares:
    if isinstance(node, int):
        return Shares(np.array([node], np.int64), np.ones(1))
    if isinstance(node, Pool):
        dropping = node.kept < node.size
        return _kept(*ranked(node), node.size, node.kept) if dropping else repeated(die_scores(node), node.size)
    if isinstance(node, Negative):
        values, shares = node_shares(node.part)
        return Shares(-values[::-1], shares[::-1])
    return reduce(added if isinstance(node, Sum) else partial(paired, np.multiply), map(node_shares, node.parts))


def die_scores(pool: Pool) -> Shares:
    """What one die adds to the total, with any dice that it brings."""
    if pool.explode and not pool.compound:
        return _exploded(pool, pool.explode, _scored(pool, _faces(pool)))
    die = _die_values(pool)
    return gathered(_scored(pool, die.values), die.shares) if pool.success else die


def ranked(pool: Pool) -> tuple[Ints, Floats]:
    """The score and the chance of each value of one die, from the first to be kept to the first to be dropped."""
    values, shares = _die_values(pool)
    scores = _scored(pool, values)
    if pool.success:  # neighbours with one score need not be told apart
        starts = np.flatnonzero(np.diff(scores, prepend=2))
        scores, shares = scores[starts], np.add.reduceat(shares, starts)
    return (scores[::-1], shares[::-1]) if pool.keeps_highest else (scores, shares)


def logs(shares: Floats) -> Floats:
    return np.log(shares, out=np.full(len(shares), _LOG_NEVER), where=shares > 0)


def before_and_after(shares: Floats) -> tuple[Floats, Floats]:
    """For each rank, the chance of an earlier one and of a later one."""
    before, after = np.zeros((2, len(shares)))
    before[1:], after[:-1] = shares[:-1].cumsum(), shares[:0:-1].cumsum()[::-1]
    return before, after


def _faces(pool: Pool) -> Ints:
    return np.arange(pool.faces.start, pool.faces.stop, dtype=np.int64)


def _matching(compare: Compare, values: Ints) -> Ints:
    among = compare.among(range(int(values[0]), int(values[-1]) + 1))
    return ((values >= among.start) & (values < among.stop)).astype(np.int64)


def _scored(pool: Pool, values: Ints) -> Ints:
    if pool.success is None:
        return values
    successes = _matching(pool.success, values)
    return successes - _matching(pool.failure, values) if pool.failure else successes


def _die_values(pool: Pool) -> Shares:
    faces = _faces(pool)
    if pool.explode:
        return _exploded(pool, pool.explode, faces)
    if pool.reroll is None:
        return Shares(faces, np.full(pool.sides, 1 / pool.sides))
    stands = 1 - _matching(pool.reroll, faces)
    ways = stands * pool.sides + (pool.sides - stands.sum()) if pool.once else stands
    return Shares.of(pool.faces.start, ways / ways.sum())


def _exploded(pool: Pool, explode: Compare, worth: Ints) -> Shares:
    again, each = _matching(explode, _faces(pool)) == 1, np.full(pool.sides, 1 / pool.sides)
    if not again.any():
        return gathered(worth, each)
    blast, stop = (gathered(worth[own], each[own]) for own in (again, ~again))
    last = gathered(worth, each)
    blast_dense, stop_dense = blast.dense(), stop.dense()
    reach = limits.REPEATS + 1
    low = min(0, reach * int(last.values[0]))
    total = np.zeros(max(0, reach * int(last.values[-1])) - low + 1)
    # Chains by their number of explosions. No share here can fall as low as the floor.
    for blasts in range(reach):
        ending = stop if blasts < limits.REPEATS else last
        if blasts == 0:
            chain = stop_dense
        elif blasts < limits.REPEATS:
            chain = np.convolve(chain, blast_dense)
        else:
            chain = np.convolve(repeated(blast, blasts).dense(), last.dense())
        start = blasts * int(blast.values[0]) + int(ending.values[0]) - low
        total[start : start + len(chain)] += chain
    return Shares.of(low, total)


def _kept(scores: Ints, shares: Floats, size: int, kept: int) -> Shares:
    """Split by the rank of the last die kept, and by how many dice beat it: those are free among the better ranks."""
    before, after = before_and_after(shares)
    weights = _weights(before, shares, after, size, kept)
    if kept == 1:
        return gathered(scores, weights[:, 0])
    low = int(scores.min())
    better, total = np.zeros(int(scores.max()) - low + 1), np.zeros(kept * (int(scores.max()) - low) + 1)
    deep = size * math.log(shares.min()) < _LOG_FLOOR
    convolve = convolved if deep else np.convolve
    first = last = int(scores[0]) - low
    for rank, (place, weight) in enumerate(zip((scores - low).tolist(), weights.tolist(), strict=True)):
        first, last = min(first, place), max(last, place)
        die = better[first : last + 1] / (before[rank] or 1)
        # Horner's rule, counted from the score of the last die kept.
        sums = np.array(weight[-1:])
        for step in range(1, kept):
            sums = convolve(sums, die)
            sums[step * (place - first)] += weight[-1 - step]
        start = place + (kept - 1) * first
        total[start : start + len(sums)] += sums
        better[place] += shares[rank]
    return Shares.of(kept * low, floored(total))


def _weights(before: Floats, shares: Floats, after: Floats, size: int, kept: int) -> Floats:
    """By rank and by number of better dice, the chance that the last die kept has that rank."""
    better, worse = np.arange(kept)[:, None], np.arange(size - kept + 1)
    equal = size - better - worse
    orders = LOG_FACTORIALS[size] - LOG_FACTORIALS[better] - LOG_FACTORIALS[worse] - LOG_FACTORIALS[equal]
    log_before, log_own, log_after = (logs(each)[:, None, None] for each in (before, shares, after))
    terms = orders + better * log_before + equal * log_own + worse * log_after
    weights: Floats = (np.exp(np.maximum(terms, _LOG_FLOOR)) * (terms > _LOG_NEVER / 2)).sum(axis=2)
    return weights


def kept_mean(pool: Pool) -> float:
    scores, shares = ranked(pool)
    size, kept = pool.size, pool.kept
    # The work grows with the dice counted, so count the dropped ones if they are fewer.
    flipped = kept > size - kept
    if flipped:
        scores, shares, kept = scores[::-1], shares[::-1], size - kept
    before, after = before_and_after(shares)
    good = np.arange(kept)
    orders = LOG_FACTORIALS[size] - LOG_FACTORIALS[good] - LOG_FACTORIALS[size - good]
    terms = orders + good * logs(before + shares)[:, None] + (size - good) * logs(after)[:, None]
    # For each rank, how many of the kept dice are worse than it, on average.
    worse = np.exp(np.maximum(terms, -300)) @ (kept - good)
    counted = float(kept * scores[0] + worse[:-1] @ np.diff(scores))
    return size * float(scores @ shares) - counted if flipped else counted
