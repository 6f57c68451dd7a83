"""One turn of a chase, as matrices, and stepped back for every position at once."""

from __future__ import annotations

import math
from bisect import bisect_right
from itertools import product
from typing import NamedTuple

import numpy as np

from .model import Floats, Ints, Problem, assumed_risks, row_chances, times

_BLOCK_BYTES = 400_000  # what stays in the processor's cache
_MOST_AT_ONCE = 200_000  # cells times outcomes; with more, each setback's outcomes are gathered apart


class Outcomes(NamedTuple):
    """What each move can do to the gaps."""

    shifts: Ints  # [pursuer, outcome]
    chances: Floats  # [move, outcome]; none for a decisive move
    escapes: Floats  # [move]: the chance that it ends the chase with an escape

    @property
    def nbytes(self) -> int:
        return self.shifts.nbytes + self.chances.nbytes + self.escapes.nbytes


def outcomes_of(problem: Problem) -> Outcomes:
    columns: dict[tuple[int, ...], int] = {}
    entries = []
    for number, move in enumerate(problem.moves):
        if move.decisive:
            continue
        for lost, chance in ((0, move.chance), (move.setback, 1 - move.chance)):
            # Given the fugitive's result, the pursuers move independently.
            joint: list[tuple[tuple[int, ...], float]] = [((), chance)]
            for follower in problem.followers:
                passing, gain = follower.chances[number], follower.lead - lost
                own = ((gain, passing), (gain + move.setback, 1 - passing))
                joint = [((*shift, step), so_far * part) for shift, so_far in joint for step, part in own]
            entries += [(number, columns.setdefault(shift, len(columns)), part) for shift, part in joint if part]
    chances = [[0.0] * len(columns) for _ in problem.moves]
    for number, column, part in entries:
        chances[number][column] += part
    shifts = np.array(list(columns), dtype=np.intp).reshape(len(columns), len(problem.followers)).T
    return Outcomes(shifts, np.array(chances), np.array([move.chance * move.decisive for move in problem.moves]))


def _worth_taking(problem: Problem, moves: tuple[int, ...]) -> list[int]:
    """Returns a row's ways, less any that another one matches for the fugitive and makes no easier for a pursuer."""

    def beats(one: int, other: int) -> bool:
        own, rival = problem.moves[one], problem.moves[other]
        harder = own.decisive or all(each.chances[one] <= each.chances[other] for each in problem.followers)
        return own[:2] == rival[:2] and own.chance >= rival.chance and harder

    kept: list[int] = []
    for move in moves:
        if not any(beats(each, move) for each in kept):
            kept = [*(each for each in kept if not beats(move, each)), move]
    return kept


class TurnOdds:
    """From the odds after each outcome of a turn to the odds before its d20, with the best picks in between."""

    def __init__(self, problem: Problem, outcomes: Outcomes, dtype: type = np.float64) -> None:
        self.dtype = dtype
        by_risk = row_chances(problem, sorted(assumed_risks(problem)))
        if len(by_risk) > 2:  # a risk that is the mean of its neighbours is never better than both
            by_risk = by_risk[[True, *(np.abs(np.diff(by_risk, 2, axis=0)).max(axis=1) > 1e-9), True]]
        met = np.flatnonzero(by_risk.any(axis=0))
        rows = [_worth_taking(problem, problem.rows[index].moves) for index in met.tolist()]
        # Every way of every row, by setback. Each row's other ways are folded into its first.
        ways = [(row, move) for row, moves in enumerate(rows) for move in moves]
        ways.sort(key=lambda way: problem.moves[way[1]].setback)
        order, places = [move for _, move in ways], {row: place for place, (row, _) in reversed([*enumerate(ways)])}
        self._setbacks = [problem.moves[move].setback for move in order]
        self._rivals = [(places[row], place) for place, (row, _) in enumerate(ways) if place != places[row]]
        chances, escapes = outcomes.chances[order], outcomes.escapes[order]
        possible = chances.any(axis=0)
        self.shifts: Ints = outcomes.shifts[:, possible]
        self._by_risk: Floats = np.zeros((len(by_risk), len(ways)), dtype)
        self._by_risk[:, [places[row] for row in range(len(rows))]] = by_risk[:, met]
        self._chances: Floats = chances[:, possible].astype(dtype)
        self._escapes = [(place, each) for place, each in enumerate(escapes.tolist()) if each]
        self.size = len(ways)
        # With no pick and no decisive way, the step is a plain weighted sum.
        plain = len(by_risk) == 1 and not (self._rivals or self._escapes)
        self.weights = (self._by_risk @ self._chances)[0] if plain else None

    def parts(self) -> list[tuple[Ints, slice, Floats]]:
        """Returns for each setback its outcomes, its ways, and the chances between them. All other chances are 0."""
        found = []
        for setback in dict.fromkeys(self._setbacks):
            ways = slice(self._setbacks.index(setback), bisect_right(self._setbacks, setback))
            columns = np.flatnonzero(self._chances[ways].any(axis=0)) if self._chances[ways].any() else np.zeros(1, int)
            found.append((columns, ways, np.ascontiguousarray(self._chances[ways, columns])))
        return found

    def __call__(self, after: Floats) -> Floats:
        """`after[outcome, position]` in, `before[position]` out."""
        return self.best(times(self._chances, after))

    def best(self, values: Floats) -> Floats:
        """`values[way, position]` of running on in, `before[position]` out."""
        for place, escape in self._escapes:
            values[place] = escape
        for first, rival in self._rivals:
            np.maximum(values[first], values[rival], out=values[first])
        best: Floats = times(self._by_risk, values).max(axis=0)
        return best


class Stencil:
    """`cells` holds the odds as a turn ends: `shape`, padded by all that `shifts[axis, outcome]` can reach."""

    def __init__(self, step: TurnOdds, shifts: Ints, shape: tuple[int, ...]) -> None:
        self._step = step
        by_axis = shifts.tolist()
        self.below = [-min([0, *own]) for own in by_axis]
        self.reach = [low + max([0, *own]) + 1 for low, own in zip(self.below, by_axis, strict=True)]
        self.cells: Floats = np.zeros([top + span - 1 for top, span in zip(shape, self.reach, strict=True)], step.dtype)
        self.corners = tuple(np.array(own, dtype=np.intp) + low for own, low in zip(by_axis, self.below, strict=True))
        # Every shifted copy of the cells, as a view.
        windows = np.ndarray((*self.reach, *shape), step.dtype, self.cells, strides=self.cells.strides * 2)
        self._parts = step.parts() if math.prod(shape) * shifts.shape[1] > _MOST_AT_ONCE else []
        self._corners = [tuple(own[columns] for own in self.corners) for columns, _, _ in self._parts]
        widest = max([len(columns) for columns, _, _ in self._parts], default=shifts.shape[1])
        space = _BLOCK_BYTES * (3 if self._parts else 1) // (self.cells.itemsize * max(1, widest))
        cuts = []
        for axis, top in enumerate(shape):
            count = math.ceil(top / max(1, space // math.prod(shape[axis + 1 :])))
            cuts.append([slice(top * n // count, top * (n + 1) // count) for n in range(count)])
        whole = [slice(None)] * len(shape)
        self.blocks = [(part, windows[(*whole, *part)]) for part in product(*cuts)]

    def before(self, windows: Floats) -> Floats:
        """The odds before the turn, in one of the `blocks`."""
        if self._parts:
            values = np.empty((self._step.size, math.prod(windows.shape[len(self.corners) :])), windows.dtype)
            for corners, (columns, rows, chances) in zip(self._corners, self._parts, strict=True):
                times(chances, windows[corners].reshape(len(columns), -1), values[rows])
            return self._step.best(values).reshape(windows.shape[len(self.corners) :])
        after = windows[self.corners]
        if after.ndim == 2:
            return self._step(after)
        return self._step(after.reshape(len(after), math.prod(after.shape[1:]))).reshape(after.shape[1:])
