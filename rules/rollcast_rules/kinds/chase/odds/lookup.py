"""Reading a solved chase. It looks one turn ahead, so any gap will do, even one that the GM set out of range."""

from __future__ import annotations

import numpy as np

from ....model.odds import ALMOST_NEVER, ALMOST_SURE, SAME
from .model import OUT, Floats, Ints, Position, Problem, assumed_risks, row_chances, settle, times
from .solve import SURE, Tables


def move_odds(problem: Problem, tables: Tables, turns: int, gaps: Ints) -> Floats:
    """`odds[move, chase]` for chases at `gaps[pursuer, chase]` with `turns` finished."""
    count, chases = gaps.shape
    shifts, chances, escapes = tables[tuple(range(count))].outcomes
    settled = settle(problem, turns + 1, (gaps[:, None, :] + shifts[:, :, None]).reshape(count, -1))
    after = settled.escaped.astype(float)
    if count == 1:
        if settled.going.any():
            after += tables[0,].layers[turns + 1].take(settled.gaps[0] - 1, mode="clip") * settled.going
        return _average(chances, after.reshape(-1, chases), escapes[:, None])
    in_chase = (1 << np.arange(count)) @ (settled.gaps != OUT) * settled.going
    for code in set(np.flatnonzero(np.bincount(in_chase)).tolist()) - {0}:
        group = tuple(index for index in range(count) if code >> index & 1)
        table, where = tables[group], np.flatnonzero(in_chase == code)
        after[where] = table.layers[turns + 1][tuple(settled.gaps[i][where] - 1 for i in group)]
    return _average(chances, after.reshape(-1, chases), escapes[:, None])


def risk_odds(problem: Problem, by_move: Floats, risks: list[int]) -> Floats:
    """`odds[risk, chase]`, with the best way through each obstacle."""
    most = max(len(row.moves) for row in problem.rows)
    by_row = by_move.take([(row.moves * most)[:most] for row in problem.rows], axis=0).max(axis=1)
    return _average(row_chances(problem, risks), by_row, 0.0)


def best_odds(problem: Problem, by_move: Floats) -> Floats:
    """`odds[chase]` before the d20, at the risk that the odds assume."""
    odds: Floats = risk_odds(problem, by_move, assumed_risks(problem)).max(axis=0)
    return odds


def turn_endings(position: Position, by_move: Floats, risks: list[int]) -> Floats:
    """`chances[risk, ending]` that this turn ends in an escape, or a capture, with the best ways by `by_move[move]`."""
    problem, turn = position.problem, position.turns + 1
    setbacks, decisive, own = np.array(problem.moves).T
    # By whether the fugitive passes, then by move. Given that, the pursuers move independently.
    free, alone = np.ones((2, 2, len(own)))
    for (lead, top, last_turn, passing), gap in zip(problem.followers, position.gaps, strict=True):
        after = gap + lead + np.multiply.outer([[0, 1], [-1, 0]], setbacks)
        chances = np.array([passing, np.subtract(1, passing)])
        free *= (chances * (after > 0)).sum(axis=1)
        alone *= (chances * (after > (0 if last_turn <= turn < problem.last_turn else top))).sum(axis=1)
    ends = turn >= problem.last_turn or (turn >= problem.until and not problem.legs[0].exits)
    away = free if ends and turn < problem.last_turn and problem.legs[0].refuge else alone
    endings = (np.array([away, 1 - (away if ends else free)]) * [own, 1 - own]).sum(axis=1)
    endings = np.where(decisive, [own, 1 - own], endings)
    picked = [max(row.moves, key=lambda move: (by_move[move].round(12), endings[0, move])) for row in problem.rows]
    found: Floats = (row_chances(problem, risks) @ endings.T[picked]).round(14)
    return found


def first_best(odds: Floats) -> Ints:
    """For each chase, the first of the best choices in `odds[choice, chase]`."""
    top = odds.max(axis=0)
    picked: Ints = (odds >= np.where(top == 1, top, top * (1 - SAME))).argmax(axis=0)
    return picked


def _average(chances: Floats, odds: Floats, outright: Floats | float) -> Floats:
    """A weighted mean that is 0 or 1 only if all that it is made of is."""
    mean = times(chances, odds) + outright
    sure = times(chances, (odds == 1).astype(float)) + outright > SURE
    return np.where(sure, 1.0, np.minimum(np.maximum(mean, ALMOST_NEVER), ALMOST_SURE) * (mean > 0))
