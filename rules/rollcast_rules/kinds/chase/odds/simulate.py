"""Many chases played at once, from a fixed seed, to measure how far one way to play falls short of a ceiling.

The fugitive prices each move by the group of pursuers that it is worst against, and takes the best. That group's table
promises some odds for wherever the move leads; another group, or the end of the chase, may then allow less. The
ceiling less the mean of these shortfalls is the chance of this way to play, and far less noisy than a count of escapes.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from .ceiling import Guide
from .lookup import best_odds
from .model import D20, Floats, Ints, Problem, assumed_risks, going_on, row_chances, settle, times

SEED = 2_026
_MOST_STEPS = 30_000_000  # games times turns times pursuers
_TRIAL_GAMES = 100
_FEWEST_GAMES = 50


class SimulatedGames(NamedTuple):
    shortfalls: Floats  # [start, game]
    turns: Ints  # how many more each took


def rows_by_face(problem: Problem, risk: int) -> list[int]:
    totals = np.arange(1, D20 + 1) + risk + problem.legs[0].hazard
    return [int(row) for row in np.searchsorted([row.high for row in problem.rows[:-1]], totals)]


def play(
    problem: Problem, guides: Sequence[Guide], turns: int, starts: Ints, games: int, first: Ints | None = None
) -> SimulatedGames:
    """`games` from each of `starts[pursuer, start]`, or fewer if they run very long. `first[start]` forces a move."""
    most = _MOST_STEPS / starts.size
    if games * (problem.horizon - turns) > most:
        trial = _play(problem, guides, turns, starts[:, :1], _TRIAL_GAMES, None)
        games = min(games, max(_FEWEST_GAMES, int(most / trial.turns.mean())))
    return _play(problem, guides, turns, starts, games, first)


def _play(
    problem: Problem, guides: Sequence[Guide], turns: int, starts: Ints, games: int, first: Ints | None
) -> SimulatedGames:
    generator, picker_of = np.random.default_rng(SEED), cache(_Picker)
    setbacks = np.array([move.setback for move in problem.moves])
    decisive = np.array([move.decisive for move in problem.moves])
    leads = np.array([[follower.lead] for follower in problem.followers])
    passing = [[move.chance for move in problem.moves], *(follower.chances for follower in problem.followers)]
    passing_rolls = np.array(passing, dtype=np.float32)

    shortfalls, lengths = np.zeros(starts.shape[1] * games), np.zeros(starts.shape[1] * games, np.intp)

    def odds_on(leg: Problem, turn: int, gaps: Ints) -> Floats:
        return best_odds(leg, np.min([guide.on(leg).by_move(turn, gaps) for guide in guides], axis=0))

    def run(leg: Problem, turn: int, gaps: Ints, going: Ints) -> tuple[Ints, Ints]:
        """Play one turn of these games, and return those that go on."""
        each, own_guides = np.arange(len(going)), [guide.on(leg) for guide in guides]
        by_guide = np.array([guide.by_move(turn, gaps) for guide in own_guides])
        odds, moves = picker_of(leg).pick(by_guide.min(axis=0), generator.integers(D20, size=len(going)))
        if turn > turns:
            shortfalls[going] -= odds
        elif first is not None:
            moves = first.repeat(games)
        rolls = generator.random((len(passing), len(going)), np.float32)
        failed = (rolls >= passing_rolls.take(moves, axis=1)).view(np.int8)
        gaps = gaps + leads + (failed[1:] - failed[0]) * setbacks.take(moves)
        worst = by_guide.reshape(len(guides), -1).take(moves * len(each) + each, axis=1).argmin(axis=0)
        promised = np.zeros(len(going))
        for number in np.flatnonzero(np.bincount(worst)).tolist():
            own = np.flatnonzero(worst == number)
            promised[own] = own_guides[number].after(turn + 1, gaps, own)
        settled, on_foot = settle(leg, turn + 1, gaps), ~decisive.take(moves)
        shortfalls[going] += (promised - settled.escaped) * on_foot
        lengths[going] = turn + 1 - turns
        kept = np.flatnonzero(settled.going & on_foot)
        return settled.gaps.take(kept, axis=1), going.take(kept)

    running = {problem: [(starts.repeat(games, axis=1), np.arange(len(lengths)))]}
    for turn in range(turns, problem.horizon):
        ran, running = running, {}
        for leg, parts in ran.items():
            gaps, going = run(leg, turn, *(np.concatenate(part, axis=-1) for part in zip(*parts, strict=True)))
            for later, own in going_on(leg, turn + 1, gaps, odds_on):
                running.setdefault(later, []).append((gaps.compress(own, axis=1), going[own]))
    return SimulatedGames(shortfalls.reshape(-1, games), lengths.reshape(-1, games))


class _Picker:
    def __init__(self, problem: Problem) -> None:
        risks = assumed_risks(problem)
        self._firsts = np.array([row.moves[0] for row in problem.rows])
        self._rivals = [(index, move) for index, row in enumerate(problem.rows) for move in row.moves[1:]]
        most = max(len(row.moves) for row in problem.rows)
        ways = np.array([(row.moves * most)[:most] for row in problem.rows])
        self._ways = ways[[row for risk in risks for row in rows_by_face(problem, risk)]]
        self._by_risk = row_chances(problem, risks).astype(np.float32)

    def pick(self, by_move: Floats, faces: Ints) -> tuple[Floats, Ints]:
        """Each chase's odds at its best risk, and its best move on that d20, counted from 0."""
        each, by_row = np.arange(len(faces)), by_move.take(self._firsts, axis=0)
        for row, move in self._rivals:
            np.maximum(by_row[row], by_move[move], out=by_row[row])
        by_risk = times(self._by_risk, by_row)
        risks = by_risk.argmax(axis=0)
        ways = self._ways.take(risks * D20 + faces, axis=0)
        best = by_move.take(ways * len(each) + each[:, None]).argmax(axis=1)
        return by_risk.take(risks * len(each) + each), ways.take(each * ways.shape[1] + best)
