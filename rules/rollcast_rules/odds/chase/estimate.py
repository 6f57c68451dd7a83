"""Odds by simulation, for a chase too large to solve."""

from __future__ import annotations

import math

import numpy as np

from ...text import Text
from ..cache import Cache
from ..values import Odds
from .lookup import move_odds, risk_odds
from .model import RISKS_BY_PREFERENCE, Floats, Follower, Ints, Position, Problem, assumed_risks, row_chances
from .policy import can_solve_each, policy_for
from .simulate import FULL_GAMES, Z95, play
from .solve import affordable, tables_for

ROUGH_GAMES = 2_500  # two points


def estimated_choices(position: Position, cache: Cache) -> list[Odds]:
    """The odds of each waiting way, or else of each risk in order of preference.

    Each first move is simulated on its own, and the d20 is averaged over exactly, so all the risks share their games.
    """
    problem, turns, gaps, waiting = position
    start = np.array(gaps)[:, None]
    weights = row_chances(problem.rows, RISKS_BY_PREFERENCE)
    wanted = sorted({move for _, move in waiting} or range(len(problem.moves)))

    chances, variances = _certain_moves(problem, turns, start, cache)[:, 0], np.zeros(len(problem.moves))
    policy = policy_for(problem, turns, cache)
    if unknown := [move for move in wanted if np.isnan(chances[move])]:
        # Rows that share a move share its error, so a move weighs as much as all the rows that it is in.
        shares = weights @ np.array([[move in row.moves for move in unknown] for row in problem.rows])
        spread = max(float(weights[risk] @ _heaviest(problem, unknown, shares[risk])) for risk in range(len(weights)))
        games = FULL_GAMES if waiting else max(ROUGH_GAMES // 5, math.ceil(FULL_GAMES * spread))
        played = play(problem, policy, turns, start.repeat(len(unknown), axis=1), games, np.array(unknown))
        chances[unknown], variances[unknown] = _proportions(played.escaped.sum(axis=1), played.escaped.shape[1])

    if waiting:
        return [_odds(chances[move], variances[move], policy.description) for _, move in waiting]
    picked = [max(row.moves, key=lambda move: chances[move]) for row in problem.rows]
    by_move = weights @ np.eye(len(problem.moves))[picked]
    means = risk_odds(problem, chances[:, None], RISKS_BY_PREFERENCE)[:, 0]
    return [_odds(*each, policy.description) for each in zip(means, by_move**2 @ variances, strict=True)]


def rough_odds(problem: Problem, turns: int, starts: Ints, cache: Cache) -> list[Odds]:
    """A quicker estimate for each of `starts[pursuer, start]`, between turns."""
    policy = policy_for(problem, turns, cache)
    played = play(problem, policy, turns, starts, ROUGH_GAMES)
    chances, variances = _proportions(played.escaped.sum(axis=1), played.escaped.shape[1])
    known = _certain_moves(problem, turns, starts, cache)
    at_least, at_most = (
        risk_odds(problem, np.nan_to_num(known, nan=guess), assumed_risks(problem)).max(axis=0) for guess in (0, 1)
    )
    return [
        Odds(float(low)) if low == high else _odds(chance, variance, policy.description)
        for low, high, chance, variance in zip(at_least, at_most, chances, variances, strict=True)
    ]


def _heaviest(problem: Problem, moves: list[int], shares: Floats) -> list[float]:
    """For each row, the largest share among its simulated moves."""
    by_move = dict(zip(moves, shares.tolist(), strict=True))
    return [max(by_move.get(move, 0.0) for move in row.moves) for row in problem.rows]


def _certain_moves(problem: Problem, turns: int, starts: Ints, cache: Cache) -> Floats:
    """`odds[move, start]` where they are known without a simulation, and NaN elsewhere."""
    known = np.full((len(problem.moves), starts.shape[1]), np.nan)
    if can_solve_each(problem, turns):
        # No escape from one pursuer is no escape from all.
        for index in range(len(problem.followers)):
            duel = problem.among((index,))
            known[move_odds(duel, tables_for(duel, turns + 1, cache), turns, starts[index : index + 1]) == 0] = 0
    # A certain escape from someone with the best of every pursuer is a certain escape from all.
    leads, tops, last_turns, chances = zip(*problem.followers, strict=True)
    champion = Follower(min(leads), max(tops), max(last_turns), tuple(map(max, zip(*chances, strict=True))))
    duel = problem._replace(followers=(champion,))
    if affordable(duel, turns + 1):
        closest = starts.min(axis=0, keepdims=True)
        known[move_odds(duel, tables_for(duel, turns + 1, cache), turns, closest) == 1] = 1
    for number, move in enumerate(problem.moves):
        if move.decisive:
            known[number] = move.chance
    return known


def _proportions(escapes: Ints, games: int) -> tuple[Floats, Floats]:
    """Chances and their variances. No run of games proves a certainty, so neither is ever 0."""
    adjusted = (escapes + 2) / (games + 4)  # as Agresti and Coull have it
    return (escapes + 0.5) / (games + 1), adjusted * (1 - adjusted) / games


def _odds(chance: float, variance: float, policy: Text) -> Odds:
    return Odds(float(chance), False, Z95 * math.sqrt(variance), policy) if variance else Odds(float(chance))
