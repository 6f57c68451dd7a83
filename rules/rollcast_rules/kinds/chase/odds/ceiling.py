"""Odds that best play cannot beat: those against only some pursuers, with every rounding in the fugitive's favour.

Nearly all the built-in setbacks are even. So a gap keeps to every second metre, along a lattice that drifts with the
runners' paces, and a table over that lattice is half as long on each axis. A gap that leaves it is rounded up.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from copy import copy
from typing import NamedTuple

import numpy as np

from ....model.cache import Cache
from .model import NEVER, OUT, Floats, Follower, Ints, Problem, times
from .solve import Group, outcome_count
from .turn import Outcomes, Stencil, TurnOdds, outcomes_of

ROUNDING = 1e-4  # more than single precision can lose
_CAUGHT = 1e-15  # not 0, or long shots would shrink to numbers that processors are slow at
_MOST_ODD_TOTALS = 4
_MOST_DUEL_CELLS = 1_000_000
_MOST_PADDED_CELLS = 5_000_000


class Axis(NamedTuple):
    """A pursuer's lattice. Place 0 is "caught", and the last place is "dropped out"."""

    follower: Follower
    unit: int  # metres between places
    phase: int

    @property
    def length(self) -> int:
        return math.ceil(self.follower.top / self.unit)

    @property
    def span(self) -> int:
        """A shift of this many places leaves the axis from anywhere on it, even against the lead."""
        return self.length + math.ceil(abs(self.follower.lead) / self.unit)

    def first_gap(self, turn: int) -> int:
        return (self.phase + self.follower.lead * turn - 1) % self.unit + 1

    def places(self, problem: Problem, turn: int, gaps: Ints) -> Ints:
        """Where gaps fall as turn number `turn` ends."""
        first, out = self.first_gap(turn), self.length + 1
        places = (gaps + (2 * self.unit - 1 - first)) // self.unit
        in_sight = places <= (self.follower.top - first) // self.unit + 1
        if turn >= self.follower.last_turn:
            places = np.full_like(places, 0 if self.follower.last_turn == problem.last_turn else out)
        found: Ints = np.where(in_sight, places, out) * (gaps > 0)
        return found


class Ceiling(NamedTuple):
    """At least the chance to escape a group as a turn ends: `layers[turn − start, place, …]`."""

    start: int
    layers: Floats
    outcomes: Outcomes

    def layer(self, turn: int) -> Floats:
        found: Floats = self.layers[min(turn - self.start, len(self.layers) - 1)]
        return found


class Ceilings:
    """The tables of any groups of pursuers, on the lattice that the present gaps lie on."""

    def __init__(self, problem: Problem, turns: int, gaps: tuple[int, ...], cache: Cache) -> None:
        self.problem, self.turns, self._cache = problem, turns, cache
        unit = unit_of(problem)
        self.axes = [
            Axis(follower, unit, (gap - follower.lead * turns) % unit)
            for follower, gap in zip(problem.followers, gaps, strict=True)
        ]
        self._tables: dict[Group, Ceiling] = {}
        self._legs, self._first = {problem: self}, turns

    def on(self, leg: Problem) -> Ceilings:
        """Returns the tables of a leg further along the route, on the same lattice."""
        if leg not in self._legs:
            later = self._legs[leg] = copy(self)
            later.problem, later._tables = leg, {}
            later.turns = self._first if leg.until == NEVER else leg.until - leg.legs[0].turns
            later.axes = [axis._replace(follower=own) for axis, own in zip(self.axes, leg.followers, strict=True)]
        return self._legs[leg]

    def cost(self, group: Group) -> tuple[float, int]:
        """The work of solving a group's table, infinite if it would not fit, and the cells that it keeps."""
        costs = [self.on(leg)._own_cost(group) for leg in self.problem.ahead(self.turns)]
        return sum(work for work, _ in costs), sum(cells for _, cells in costs)

    def _own_cost(self, group: Group) -> tuple[float, int]:
        part, axes = self.problem.among(group), [self.axes[index] for index in group]
        widest = max(move.setback for move in part.moves) // axes[0].unit + 1
        padded = math.prod(axis.length + 2 * min(axis.span, widest) for axis in axes)
        work = max(0, part.end - self.turns) * math.prod(axis.length for axis in axes) * outcome_count(part)
        cells = max(1, min(part.horizon, part.until) - self.turns) * math.prod(axis.length + 2 for axis in axes)
        return work if padded <= _MOST_PADDED_CELLS else math.inf, cells

    def table(self, group: Group) -> Ceiling:
        if group not in self._tables:
            key = self.problem.among(group), tuple(self.axes[index] for index in group)
            table: Ceiling | None = self._cache.get(key)
            if table is None or table.start > self.turns + 1:
                table = self._solve(group)
                self._cache.put(key, table, table.layers.nbytes + table.outcomes.nbytes)
            self._tables[group] = table
        return self._tables[group]

    def _solve(self, group: Group) -> Ceiling:
        part, axes, start = self.problem.among(group), [self.axes[index] for index in group], self.turns + 1
        shape, count = tuple(axis.length for axis in axes), max(1, min(part.horizon, part.until) - self.turns)
        layers: Floats = np.full((count, *(length + 2 for length in shape)), _CAUGHT, np.float32)
        for index in range(len(group)):  # where one has dropped out, the odds are those against the rest
            rest, face = group[:index] + group[index + 1 :], np.moveaxis(layers, index + 1, 0)[-1]
            if rest:
                smaller = self.table(rest)
                held = smaller.layers[start - smaller.start :]
                face[: len(held)], face[len(held) :] = held, held[-1]
            else:
                face[...] = 1
        inside = layers[(slice(None), *[slice(1, -1)] * len(group))]
        if part.until < part.first_drop:
            inside[-1] = max(_CAUGHT, part.legs[0].refuge)
            for later in map(self.on, self.problem.onward):
                entered = np.empty_like(inside[-1])
                later._stepper(group, axes)(part.until + 1, later.table(group).layer(part.until + 1), entered)
                np.maximum(inside[-1], entered, out=inside[-1])
        step_back = self._stepper(group, axes)
        for turn in range(part.end, start, -1):
            step_back(turn, layers[turn - start], inside[turn - 1 - start])
        layers.flags.writeable = False
        return Ceiling(start, layers, outcomes_of(part))

    def _stepper(self, group: Group, before: list[Axis]) -> Callable[[int, Floats, Floats], None]:
        """Returns what fills in the odds before a turn of this leg, on the axes `before`, from the layer after it."""
        part, axes = self.problem.among(group), [self.axes[index] for index in group]
        step, unit = TurnOdds(part, outcomes_of(part), np.float32), axes[0].unit
        leads = np.array([[axis.follower.lead] for axis in axes])
        spans = np.array([[max(axis.span, own.span)] for axis, own in zip(axes, before, strict=True)])
        shifts = (-((leads - step.shifts) // unit)).clip(-spans, spans)
        stencil = Stencil(step, shifts, tuple(axis.length for axis in before))
        padded = zip(axes, stencil.cells.shape, stencil.below, strict=True)
        offsets = [(np.arange(size) - below) * unit + axis.follower.lead for axis, size, below in padded]
        known: dict[tuple[int, int, bool], Ints] = {}

        def step_back(turn: int, cells: Floats, into: Floats) -> None:
            for index, axis in reversed(list(enumerate(axes))):
                key = index, axis.first_gap(turn - 1), turn >= axis.follower.last_turn
                if key not in known:
                    known[key] = axis.places(part, turn, offsets[index] + key[1])
                cells = cells.take(known[key], index, None if index else stencil.cells, "clip")
            for block, windows in stencil.blocks:
                into[block] = stencil.before(windows)

        return step_back


def unit_of(problem: Problem) -> int:
    """The metres between a lattice's places: more than 2 only where even one pursuer's table would not fit."""
    odd = sum(row.high - row.low + 1 for row in problem.rows if any(problem.moves[m].setback % 2 for m in row.moves))
    farther = max(leg.sight for leg in problem.legs) - problem.legs[0].sight
    longest = max((follower.top + farther) * follower.last_turn for follower in problem.followers)
    return max(2 if odd <= _MOST_ODD_TOTALS else 1, math.ceil(longest / _MOST_DUEL_CELLS))


class _Offsets(NamedTuple):
    """Into a flat layer, along one axis. The last gap stands for "dropped out"."""

    by_gap: Ints
    by_outcome: Ints  # [gap, outcome]


class Guide:
    """Reads one group's table for many chases at once."""

    def __init__(self, ceilings: Ceilings, group: Group) -> None:
        self.group, self._problem, self._table = group, ceilings.problem, ceilings.table(group)
        self._ceilings, self._legs = ceilings, dict[Problem, Guide]()
        self._axes = [ceilings.axes[index] for index in group]
        self.shifts, chances, escapes = self._table.outcomes
        self._chances, self._escapes = chances.astype(np.float32), escapes.astype(np.float32)[:, None]
        self._strides = [stride // self._table.layers.itemsize for stride in self._table.layers.strides[1:]]
        shifted = zip(self._axes, self.shifts, strict=True)
        # Gaps past this are out of sight after any turn, wherever the GM has put them.
        self._farthest = [axis.follower.top + 1 - int(own.min(initial=0)) for axis, own in shifted]
        self._known: dict[tuple[int, int, bool], _Offsets] = {}

    def on(self, leg: Problem) -> Guide:
        """Returns the same group's guide on a leg of the route."""
        if leg == self._problem:
            return self
        if leg not in self._legs:
            self._legs[leg] = Guide(self._ceilings.on(leg), self.group)
        return self._legs[leg]

    def _cells(self, index: int, turn: int) -> _Offsets:
        axis = self._axes[index]
        key = index, axis.first_gap(turn), turn >= axis.follower.last_turn
        if key not in self._known:
            gaps = np.arange(self._farthest[index] + 1)
            gaps[-1] = OUT
            by_gap = axis.places(self._problem, turn, gaps) * self._strides[index]
            self._known[key] = _Offsets(by_gap, by_gap.take(gaps[:, None] + self.shifts[index], mode="clip"))
        return self._known[key]

    def by_move(self, turns: int, gaps: Ints) -> Floats:
        """`odds[move, chase]` for chases at `gaps[pursuer, chase]` with `turns` finished."""
        if len(self.group) == 1 and self._farthest[0] < gaps.shape[1]:  # quicker to price every gap
            every = self._priced(turns, self._cells(0, turns + 1).by_outcome)
            odds: Floats = every.take(gaps[self.group[0]], 1, mode="clip")
            return odds
        cells = self._cells(0, turns + 1).by_outcome.take(gaps[self.group[0]], 0, mode="clip")
        for index, member in enumerate(self.group[1:], 1):
            cells += self._cells(index, turns + 1).by_outcome.take(gaps[member], 0, mode="clip")
        return self._priced(turns, cells)

    def _priced(self, turns: int, cells: Ints) -> Floats:
        odds: Floats = times(self._chances, self._table.layer(turns + 1).take(cells).T)
        odds += self._escapes
        return odds

    def after(self, turn: int, gaps: Ints, chases: Ints) -> Floats:
        """The odds of some of the chases at `gaps[pursuer, chase]`, as turn number `turn` ends."""
        cells = sum(
            self._cells(index, turn).by_gap.take(gaps[member].take(chases), mode="clip")
            for index, member in enumerate(self.group)
        )
        odds: Floats = self._table.layer(turn).take(np.asarray(cells))
        return odds
