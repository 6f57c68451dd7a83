"""How much longer a chase will last."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from ....base.text import Text
from ....model.cache import SHARED
from .. import Chase
from .estimate import policy_of, rough_guides
from .lookup import best_odds, first_best, move_odds, risk_odds
from .model import (
    OUT,
    Floats,
    Ints,
    Position,
    Problem,
    assumed_risks,
    going_on,
    position_of,
    row_chances,
    settle,
    times,
)
from .outlook import outlook
from .simulate import play
from .solve import light, tables_for, work_of
from .turn import outcomes_of

_MOST_WORK = 70_000_000
_GAMES = 9_700
_BLOCK = 2_000  # positions at a time


@dataclass(frozen=True)
class Length:
    """`chances[n]` is the chance that the chase ends in exactly n more turns, a turn under way included."""

    chances: tuple[float, ...]
    policy: Text | None = None  # the play that was simulated, where the chances are not exact

    @property
    def mean(self) -> float:
        return sum(turns * chance for turns, chance in enumerate(self.chances))

    @property
    def median(self) -> int:
        return self.quantile(0.5)

    def quantile(self, share: float) -> int:
        """The fewest turns within which at least this share of chases end."""
        longest = len(self.chances) - 1
        ended = enumerate(accumulate(self.chances))
        return longest if share == 1 else next((n for n, sum_ in ended if sum_ and sum_ >= share - 1e-12), longest)


def chase_length(chase: Chase) -> Length:
    """The spread of the turns still to come, when the fugitive plays as the odds assume."""
    if chase.over:
        return Length((1.0,))
    if chase.forking:
        return chase_length(chase.entering(next(leg for leg in chase.exits if leg.name == outlook(chase).best)))
    position = position_of(chase)
    problem, turns, gaps, waiting = position
    first = dict(waiting)[outlook(chase).best or ""] if waiting else None
    if work_of(problem, turns + 1) <= _MOST_WORK and light(problem, turns + 1):
        return Length(tuple(np.trim_zeros(np.array(_exact(position, first)), "b").tolist()))
    start = np.array(gaps)[:, None]
    forced = None if first is None else np.array([first])
    lengths = play(problem, rough_guides(problem, turns, start, SHARED), turns, start, _GAMES, forced).turns[0]
    return Length(tuple((np.bincount(lengths) / len(lengths)).tolist()), policy_of(problem))


def _exact(position: Position, first: int | None) -> list[float]:
    """Carry the chance of every position forward, turn by turn."""
    problem, turns, start, _ = position
    shifts, chances, _ = outcomes_of(problem)
    decisive = np.array([move.decisive for move in problem.moves])
    # Place 0 is "dropped out".
    shape = [max(leg.legs[0].sight for leg in problem.ahead(turns)) + 1] * len(start)

    def by_move_on(leg: Problem, turn: int, gaps: Ints) -> Floats:
        return move_odds(leg, tables_for(leg, turn + 1, SHARED), turn, gaps)

    def odds_on(leg: Problem, turn: int, gaps: Ints) -> Floats:
        return best_odds(leg, by_move_on(leg, turn, gaps))

    running, ended = [(problem, np.array(start)[:, None], np.ones(1))], [0.0]
    while running:
        turn, reached = turns + len(ended) - 1, {leg: np.zeros(np.prod(shape)) for leg, _, _ in running}
        ended.append(0.0)
        for leg, gaps, weights in running:
            for low in range(0, len(weights), _BLOCK):
                here = gaps[:, low : low + _BLOCK]
                if turn == turns and first is not None:
                    by_move = np.eye(len(problem.moves))[:, first : first + 1]
                else:
                    by_move = _picks(leg, by_move_on(leg, turn, here)) * weights[low : low + _BLOCK]
                flow = times(chances.T, by_move).ravel()
                settled = settle(leg, turn + 1, (here[:, None, :] + shifts[:, :, None]).reshape(len(start), -1))
                ended[-1] += float(by_move[decisive].sum() + flow[~settled.going].sum())
                going = settled.gaps.compress(settled.going, axis=1)
                places = np.ravel_multi_index(tuple(np.where(going == OUT, 0, going)), shape)
                reached[leg] += np.bincount(places, flow[settled.going], len(reached[leg]))
        running = []
        for leg, weights in reached.items():
            occupied = np.flatnonzero(weights)
            found: Ints = np.array(np.unravel_index(occupied, shape))
            gaps = np.where(found == 0, OUT, found)
            onward = going_on(leg, turn + 1, gaps, odds_on)
            running += [(later, gaps[:, own], weights[occupied[own]]) for later, own in onward]
    return ended


def _picks(problem: Problem, by_move: Floats) -> Floats:
    """`chances[move, position]` that the turn goes by each move."""
    risks = assumed_risks(problem)
    by_row = row_chances(problem, risks)[first_best(risk_odds(problem, by_move, risks))]
    picks, positions = np.zeros_like(by_move), np.arange(by_move.shape[1])
    for index, row in enumerate(problem.rows):
        picks[np.take(row.moves, first_best(by_move[list(row.moves)])), positions] += by_row[:, index]
    return picks
