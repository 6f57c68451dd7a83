"""How the fugitive plays in a simulation, where the best play against everyone at once is not known."""

from __future__ import annotations

from typing import Protocol

import numpy as np

from ...text import Text, signed_or_zero, text
from ..cache import Cache
from .lookup import first_best, move_odds, risk_odds
from .model import D20, OUT, Ints, Problem, assumed_risks
from .solve import MOST_CELLS, MOST_WORK, Tables, tables_for, work_of

# Each simulated turn prices every gap for every pursuer.
_MOST_GUIDED_CELLS = MOST_CELLS // 4


class Policy(Protocol):
    description: Text

    def pick(self, turns: int, gaps: Ints, faces: Ints) -> Ints:
        """The move of each chase, given `gaps[pursuer, chase]` and its d20, counted from 0."""


def policy_for(problem: Problem, turns: int, cache: Cache) -> Policy:
    if problem.risk is not None and _one_way_only(problem, problem.risk):
        return Plain(problem)
    return Guided(problem, turns, cache) if can_solve_each(problem, turns) else Plain(problem)


def can_solve_each(problem: Problem, turns: int) -> bool:
    cells = sum(follower.top * (follower.last_turn - turns) for follower in problem.followers)
    work = sum(work_of(problem.among((index,)), turns + 1) for index in range(len(problem.followers)))
    return cells <= _MOST_GUIDED_CELLS and work <= MOST_WORK


def _rows_by_face(problem: Problem, risk: int) -> list[int]:
    totals = range(1 + risk, D20 + 1 + risk)
    return [next(index for index, row in enumerate(problem.rows) if total <= row.high) for total in totals]


def _one_way_only(problem: Problem, risk: int) -> bool:
    return all(len(problem.rows[index].moves) == 1 for index in _rows_by_face(problem, risk))


class Plain:
    """One risk throughout, and the way that the fugitive is likeliest to pass."""

    def __init__(self, problem: Problem) -> None:
        risk = problem.risk or 0
        likeliest = [max(row.moves, key=lambda move: problem.moves[move].chance) for row in problem.rows]
        self._by_face = np.array([likeliest[index] for index in _rows_by_face(problem, risk)])
        self.description = text("odds.policy.plain", risk=signed_or_zero(risk))

    def pick(self, turns: int, gaps: Ints, faces: Ints) -> Ints:
        return self._by_face.take(faces)


class Guided:
    """The exact best play against the pursuer who, alone, would leave the fugitive the worst odds."""

    def __init__(self, problem: Problem, turns: int, cache: Cache) -> None:
        self._problem, self._risks = problem, assumed_risks(problem)
        self._rows = np.array([_rows_by_face(problem, risk) for risk in self._risks])
        self._duels: list[tuple[Problem, Tables]] = []
        for index in range(len(problem.followers)):
            duel = problem.among((index,))
            self._duels.append((duel, tables_for(duel, turns + 1, cache)))
        # All duels side by side, each with a last place for "dropped out".
        self._tops = np.array([[follower.top] for follower in problem.followers])
        self._width = int(self._tops.max()) + 1
        self._firsts = np.arange(len(self._duels))[:, None] * self._width - 1
        key = "odds.policy.best" if problem.risk is None else "odds.policy.fixed"
        self.description = text(key, risk=signed_or_zero(problem.risk or 0))

    def pick(self, turns: int, gaps: Ints, faces: Ints) -> Ints:
        every_gap = np.arange(1, self._width + 1)[None, :]
        by_duel = np.ones((len(self._problem.moves), len(self._duels), self._width))
        for index, (duel, tables) in enumerate(self._duels):
            if turns < duel.horizon:
                by_duel[:, index] = move_odds(duel, tables, turns, every_gap)
        by_move = by_duel.reshape(len(by_duel), -1)
        by_risk = risk_odds(self._problem, by_move, self._risks)
        by_row = np.array([np.take(row.moves, first_best(by_move[list(row.moves)])) for row in self._problem.rows])
        by_face = np.take_along_axis(by_row.T, self._rows[first_best(by_risk)], axis=1)

        odds = by_risk.max(axis=0)
        odds[self._width - 1 :: self._width] = np.inf
        worst_first = odds.argsort(kind="stable")
        places = np.where(gaps == OUT, self._width, gaps.clip(1, self._tops)) + self._firsts
        worst_rank = worst_first.argsort().take(places).min(axis=0)
        moves: Ints = by_face[worst_first].take(worst_rank * D20 + faces)
        return moves
