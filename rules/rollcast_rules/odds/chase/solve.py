"""Exact odds of a chase, by backward induction over its turns.

Each group of pursuers has a table of its own, with an axis for each member. Where one drops out, the odds come from
the table of those who remain. So a table never depends on which larger chase it was first solved for.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np

from ..cache import Cache
from ..values import ALMOST_NEVER, ALMOST_SURE, NotReady
from .model import Floats, Problem
from .step import Outcomes, Step, outcomes_of

MOST_PURSUERS = 4
MOST_CELLS = 3_500_000  # kept, over all of a chase's tables: 28 MB
MOST_PADDED_CELLS = 1_000_000
MOST_WORK = 400_000_000  # cells times outcomes
# The rarest outcome of a turn has a chance of 1 / (20 × 36⁵), so only a certain escape comes closer to 1 than this.
SURE = 1 - 1e-11
_CEILING = np.array(ALMOST_SURE)  # as an array, which numpy need not convert on every turn
_TURNS_BETWEEN_LIFTS = 16
_LONGEST_KERNEL = 64  # up to here, one correlation beats gathering the shifted copies
_BLOCK_CELLS = 50_000  # what stays in the processor's cache

Group: TypeAlias = tuple[int, ...]


class Table(NamedTuple):
    """The chance to escape between turns: `layers[finished turns − start, gap − 1, …]`."""

    start: int
    layers: Floats
    outcomes: Outcomes


Tables: TypeAlias = dict[Group, Table]


def groups(count: int) -> Iterator[Group]:
    """Every group of pursuers, the smaller first."""
    for size in range(1, count + 1):
        yield from combinations(range(count), size)


def work_of(problem: Problem, start: int) -> float:
    """What solving costs, in cells times outcomes; infinite if it would not fit. Nothing is allocated."""
    if len(problem.followers) > MOST_PURSUERS:
        return math.inf
    setbacks = {move.setback for move in problem.moves}
    widest = max(setbacks)
    padded = math.prod(each.top + 2 * min(each.top, abs(each.lead) + widest) for each in problem.followers)
    cells = work = 0
    for group in groups(len(problem.followers)):
        members = [problem.followers[index] for index in group]
        turns = max(0, min(each.last_turn for each in members) - start)
        own = turns * math.prod(each.top for each in members)
        cells += own
        work += own * (1 + len(setbacks - {0}) * (2 ** (len(group) + 1) - 2))
    return work if cells <= MOST_CELLS and padded <= MOST_PADDED_CELLS else math.inf


def affordable(problem: Problem, start: int) -> bool:
    return work_of(problem, start) <= MOST_WORK


def tables_for(problem: Problem, start: int, cache: Cache, *, may_solve: bool = True) -> Tables:
    tables: Tables = {}
    for group in groups(len(problem.followers)):
        part = problem.among(group)
        table: Table | None = cache.get(part)
        if table is None or table.start > start:
            if not may_solve:
                raise NotReady
            smaller = {own: tables[tuple(group[i] for i in own)] for own in groups(len(group)) if len(own) < len(group)}
            table = _solve(part, start, smaller)
            cache.put(part, table, table.layers.nbytes + table.outcomes.nbytes)
        tables[group] = table
    return tables


def _solve(problem: Problem, start: int, smaller: Tables) -> Table:
    outcomes = outcomes_of(problem)
    end = problem.first_drop
    layers = np.empty((max(0, end - start), *(follower.top for follower in problem.followers)))
    table = Table(start, layers, outcomes)
    if end <= start:
        return table
    board = _Board(problem, Step(problem, outcomes), {**smaller, tuple(range(len(problem.followers))): table})
    # Rounding can neither be trusted to reach 1 nor to stay short of it, so certain escapes are tracked apart, by the
    # same step on zeros and ones. That set soon stops changing, and then it costs nothing.
    sure, any_sure, sure_after, steady = np.zeros(layers.shape[1:], dtype=bool), False, b"", False
    for turn in range(end, start, -1):
        layer = layers[turn - 1 - start]
        board.step_back(turn, layer)
        if not steady:
            certain = board.cells == 1
            if certain.tobytes() != sure_after:
                sure_after = certain.tobytes()
                sure = board.stepped(certain) > SURE
                any_sure = bool(sure.any())
            elif not smaller:
                steady = True
        if any_sure:
            layer[sure] = 1
        if turn % _TURNS_BETWEEN_LIFTS == 0:  # or a very long shot would underflow to "impossible"
            np.maximum(layer, ALMOST_NEVER, out=layer, where=layer > 0)
    layers.flags.writeable = False
    return table


class _Board:
    """The odds as a turn ends, for every gap that it can end on: caught below each axis, out of sight above it."""

    def __init__(self, problem: Problem, step: Step, tables: Tables) -> None:
        self._problem, self._step, self._tables, self._end = problem, step, tables, problem.first_drop
        self._shape = tops = tuple(follower.top for follower in problem.followers)
        # A shift past the whole axis does no more than one that just crosses it.
        shifts = [[max(-top, min(top, s)) for s in own] for own, top in zip(step.shifts.tolist(), tops, strict=True)]
        below, above = [-min([0, *own]) for own in shifts], [max([0, *own]) for own in shifts]
        self.cells = np.zeros([low + top + high for low, top, high in zip(below, tops, above, strict=True)])
        inside = [slice(low, low + top) for low, top in zip(below, tops, strict=True)]
        beyond = [slice(part.stop, None) for part in inside]
        self.cells[tuple(beyond)] = 1
        self._regions = [
            (group, self.cells[tuple(inside[i] if i in group else beyond[i] for i in range(len(tops)))])
            for group in tables
        ]
        self._sources = [(region, tables[group].start, self._spread(group)) for group, region in self._regions]
        # Every shifted copy of the board, as a view.
        reach = [low + high + 1 for low, high in zip(below, above, strict=True)]
        windows = np.ndarray((*reach, *tops), buffer=self.cells, strides=self.cells.strides * 2)
        self._corners = tuple(np.array(own, dtype=np.intp) + low for own, low in zip(shifts, below, strict=True))
        height = max(1, _BLOCK_CELLS // (math.prod(tops[1:]) * max(1, len(shifts[0]))))
        parts = [slice(top, top + height) for top in range(0, tops[0], height)]
        blocks = [windows[(*[slice(None)] * len(tops), part)] for part in parts]
        self._blocks = [(part, block, block.shape[len(tops) :]) for part, block in zip(parts, blocks, strict=True)]

        self._kernel: Floats | None = None
        if len(tops) == 1 and step.weights is not None and reach[0] <= _LONGEST_KERNEL:
            self._kernel = np.bincount(self._corners[0], step.weights, reach[0]).astype(float)

    def _spread(self, group: Group) -> Floats:
        """A group's layers, with an axis of one for each pursuer outside it."""
        layers = self._tables[group].layers
        return layers.reshape(len(layers), *(top if i in group else 1 for i, top in enumerate(self._shape)))

    def step_back(self, turn: int, layer: Floats) -> None:
        """Fill `layer` with the odds before turn number `turn`."""
        if turn < self._end:
            for region, start, layers in self._sources:
                region[...] = layers[turn - start]
        else:
            self._show_first_drop(turn)
        self.step_into(layer)

    def _show_first_drop(self, turn: int) -> None:
        for group, region in self._regions:
            fresh = tuple(i for i in group if turn < self._problem.followers[i].last_turn)
            if fresh:
                region[...] = self._spread(fresh)[turn - self._tables[fresh].start]
            else:
                region[...] = turn < self._problem.last_turn

    def step_into(self, layer: Floats) -> None:
        if self._kernel is not None:
            np.minimum(np.correlate(self.cells, self._kernel), _CEILING, out=layer)
            return
        for part, windows, shape in self._blocks:
            after = windows[self._corners]
            if len(shape) > 1:
                before = self._step(after.reshape(len(after), math.prod(shape))).reshape(shape)
            else:
                before = self._step(after)
            np.minimum(before, _CEILING, out=layer[part])

    def stepped(self, cells: np.typing.NDArray[np.bool_]) -> Floats:
        """The step on other cells than the board's own."""
        own, layer = self.cells.copy(), np.empty(self._shape)
        self.cells[...] = cells
        self.step_into(layer)
        self.cells[...] = own
        return layer
