"""Many chases played at once, from a fixed seed."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .model import D20, Flags, Ints, Problem, settle
from .policy import Policy

SEED = 2_026
Z95 = 1.96
FULL_GAMES = 9_700  # a 95% margin just under one point, whatever the chance
_MOST_STEPS = 60_000_000  # games times turns times pursuers
_TRIAL_GAMES = 100
_FEWEST_GAMES = 50


class Played(NamedTuple):
    escaped: Flags  # [start, game]
    turns: Ints  # how many more each took


def play(problem: Problem, policy: Policy, turns: int, starts: Ints, games: int, first: Ints | None = None) -> Played:
    """`games` from each of `starts[pursuer, start]`, or fewer if they run very long. `first[start]` forces a move."""
    most = _MOST_STEPS / starts.size
    if games * (problem.horizon - turns) > most:
        trial = _play(problem, policy, turns, starts[:, :1], _TRIAL_GAMES, None)
        games = min(games, max(_FEWEST_GAMES, int(most / trial.turns.mean())))
    return _play(problem, policy, turns, starts, games, first)


def _play(problem: Problem, policy: Policy, turns: int, starts: Ints, games: int, first: Ints | None) -> Played:
    generator = np.random.default_rng(SEED)
    setbacks = np.array([move.setback for move in problem.moves])
    decisive = np.array([move.decisive for move in problem.moves])
    leads = np.array([[follower.lead] for follower in problem.followers])
    passing = [[move.chance for move in problem.moves], *(follower.chances for follower in problem.followers)]
    passing_rolls = np.rint(np.array(passing) * 36).astype(np.uint8)

    gaps = starts.repeat(games, axis=1)
    going = np.arange(gaps.shape[1])
    escaped, lengths = np.zeros(len(going), dtype=bool), np.zeros_like(going)
    for turn in range(turns, problem.horizon):
        if turn == turns and first is not None:
            moves = first.repeat(games)
        else:
            moves = policy.pick(turn, gaps, generator.integers(D20, size=len(going)))
        rolls = generator.integers(36, size=(len(passing), len(going)), dtype=np.uint8)
        failed = (rolls >= passing_rolls.take(moves, axis=1)).view(np.int8)
        settled = settle(problem, turn + 1, gaps + leads + (failed[1:] - failed[0]) * setbacks.take(moves))
        at_once = decisive.take(moves)
        escaped[going] = np.where(at_once, failed[0] == 0, settled.escaped)
        lengths[going] = turn + 1 - turns
        kept = np.flatnonzero(settled.going & ~at_once)
        gaps, going = settled.gaps.take(kept, axis=1), going.take(kept)
        if not len(going):
            break
    return Played(escaped.reshape(-1, games), lengths.reshape(-1, games))
