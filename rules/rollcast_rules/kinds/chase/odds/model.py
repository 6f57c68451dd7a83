"""A chase reduced to the numbers that its odds depend on."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ....model.obstacles import RISKS, TOTALS, Obstacle, Way
from .. import Chase
from ..route import exits_of
from ..state import CATCH_GAP, TURNS_PER_FATIGUE

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

# The gap of a pursuer who has dropped out: no single turn brings it back in sight.
OUT = 1_000_000
NEVER = 1_000_000  # the turn at which a leg with no length ends
# Between equally good risks, the milder one is picked.
RISKS_BY_PREFERENCE = sorted(RISKS, key=abs)
D20 = 20
_ONE_THREAD = 450_000  # multiplications: BLAS shares more among threads, which then spin and slow the stream down


class Move(NamedTuple):
    """A way through an obstacle. Open ground is a move with no setback."""

    setback: int
    decisive: bool
    chance: float  # that the fugitive passes


class Row(NamedTuple):
    low: int
    high: int
    moves: tuple[int, ...]  # those open to the fugitive


class Follower(NamedTuple):
    """A pursuer. Every step is whole metres, so a gap's decimals never change, and only decide `top`."""

    lead: int  # the metres a turn that the fugitive gains by pace
    top: int  # the largest whole part of a gap in sight
    last_turn: int  # when this one ends, fatigue takes them out
    chances: tuple[float, ...]  # of passing each move


class Stretch(NamedTuple):
    """A leg of the route."""

    sight: int
    turns: int = NEVER
    hazard: int = 0
    exits: tuple[int, ...] = ()  # how far down the route each is
    refuge: bool = False


class Problem(NamedTuple):
    """What stays the same from turn to turn, along one leg."""

    moves: tuple[Move, ...]
    rows: tuple[Row, ...]
    risk: int | None
    last_turn: int  # the fugitive's
    followers: tuple[Follower, ...]
    legs: tuple[Stretch, ...]  # this one, and all that come after it in the route
    until: int = NEVER  # the turn whose end is this leg's

    def among(self, members: tuple[int, ...]) -> Problem:
        return self._replace(followers=tuple(self.followers[i] for i in members))

    @property
    def onward(self) -> list[Problem]:
        """Each leg that this one leads to, as it is from that corner on."""
        found = []
        for step in self.legs[0].exits if self.until < self.horizon else ():
            leg = self.legs[step]
            followers = tuple(e._replace(top=e.top + leg.sight - self.legs[0].sight) for e in self.followers)
            until = min(NEVER, self.until + leg.turns)
            found.append(self._replace(followers=followers, legs=self.legs[step:], until=until))
        return found

    def ahead(self, start: int, most: float = math.inf) -> dict[Problem, int]:
        """Returns this leg and every later one, each with the fewest turns that are finished when it is run.

        A leg with a length is there once for each turn on which it can be reached. Past `most`, the rest are left out.
        """
        found = {self: start}
        waiting = [self] if self.legs[0].exits else []
        while waiting and len(found) <= most:
            problem = waiting.pop()
            for each in problem.onward:
                waiting += [] if each in found else [each]
                found[each] = min(problem.until, found.get(each, NEVER))
        return found

    @property
    def first_drop(self) -> int:
        """The turn whose end tires the first runner out."""
        return min(follower.last_turn for follower in self.followers)

    @property
    def horizon(self) -> int:
        """No chase goes on past this turn."""
        return max(follower.last_turn for follower in self.followers)

    @property
    def end(self) -> int:
        """The last turn that all of these runners can run on this leg."""
        return min(self.first_drop, self.until)


class Position(NamedTuple):
    problem: Problem
    turns: int  # finished ones
    gaps: tuple[int, ...]
    waiting: tuple[tuple[str, int], ...] = ()  # at an obstacle: each open way's key and move


def position_of(chase: Chase, totals: range = TOTALS) -> Position:
    """A row that none of the `totals` brings counts as open ground, which saves asking for its chances."""
    numbered: dict[tuple[Way | None, int, bool], int] = {}
    modifiers, rulings = chase.modifiers, chase.rulings

    def number(obstacle: Obstacle, way: Way | None, modified: bool = False) -> int:
        if way is None or not (way.decisive or obstacle.setback):
            return numbered.setdefault((None, 0, False), len(numbered))
        return numbered.setdefault((way, 0 if way.decisive else obstacle.setback, modified), len(numbered))

    def moves_of(row: Obstacle) -> tuple[int, ...]:
        if row.low > totals[-1] or row.high < totals[0]:
            return (number(row, None),)
        ways = chase.open_ways(row) if len(row.ways) > 1 else row.ways  # a lone way is taken, trained or not
        return tuple(number(row, way) for way in ways) or (number(row, None),)

    rows = tuple(Row(row.low, row.high, moves_of(row)) for row in chase.rules.obstacles)
    met = chase.obstacle
    # With modifiers or rulings, the ways of this attempt are moves of their own, which no row of the table leads to.
    own_moves = bool(modifiers or rulings)
    waiting = tuple((way.key, number(met, way, own_moves)) for way in chase.open_ways(met)) if met else ()

    def chances(name: str) -> tuple[float, ...]:
        system = chase.system(name)  # by its id too, since one that is registered again is equal to the last
        known = _known_chances(chase.character(name), chase.rules, system, id(system))

        def chance(way: Way, modified: bool) -> float:
            if modified:
                attempt = chase.try_at(way, name)
                return float(attempt.passed) if attempt.ruling else attempt.chance
            return known[way] if way in known else known.setdefault(way, chase.usual_try(way, name).chance)

        return tuple([chance(way, modified) if way else 1.0 for way, _, modified in numbered])

    def last_turn(left: int) -> int:
        return (chase.turns // TURNS_PER_FATIGUE + left) * TURNS_PER_FATIGUE if left else chase.turns + 1

    own = zip(numbered, map(min, zip(*map(chances, chase.group), strict=True)), strict=True)
    moves = tuple(Move(setback, bool(way and way.decisive), chance) for (way, setback, _), chance in own)
    pace, last, gaps = chase.group_pace, last_turn(chase.group_fatigue), chase.gaps
    followers = tuple(
        Follower(
            pace - chase.pace(name),
            chase.sight - (gap % 1 > 0),
            min(last, last_turn(chase.fatigue_left(name))),
            chances(name),
        )
        for name, gap in gaps.items()
    )
    until = NEVER if chase.turns_left is None else chase.turns + max(1, chase.turns_left)
    problem = Problem(moves, rows, chase.risk, last, followers, _stretches(chase), until)
    return Position(problem, chase.turns, tuple(math.floor(gap) for gap in gaps.values()), waiting)


@lru_cache(maxsize=64)
def _known_chances(*_runner: Hashable) -> dict[Way, float]:
    """Returns where a runner's chances are kept from turn to turn."""
    return {}


def _stretches(chase: Chase) -> tuple[Stretch, ...]:
    if chase.leg is None:
        return (Stretch(chase.sight),)
    here, *later = (
        Stretch(
            chase.rules.terrains[leg.terrain].sight,
            leg.turns or NEVER,
            leg.hazard,
            tuple(each - index for each in exits_of(chase.route, index)),
            leg.end == "escaped",
        )
        for index, leg in list(enumerate(chase.route))[chase.route.index(chase.leg) :]
    )
    return (here._replace(sight=chase.sight), *later)


def row_chances(problem: Problem, risks: list[int]) -> Floats:
    """For each risk, the chance of each row of the table. A total off the table takes its first or last row."""
    totals = np.array([-NEVER, *(row.high for row in problem.rows[:-1]), NEVER]) - problem.legs[0].hazard
    faces_up_to = np.minimum(np.maximum(totals - np.array(risks)[:, None], 0), D20)
    chances: Floats = (faces_up_to[:, 1:] - faces_up_to[:, :-1]) / D20
    return chances


def times(left: NDArray[np.floating], right: Floats, out: Floats | None = None) -> Floats:
    """Returns the product of a small matrix and a wide one, in pieces that BLAS works out on this thread."""
    count, step = right.shape[1], 1 + _ONE_THREAD // (1 + left.size)
    if count <= step:
        return np.dot(left, right, out)
    out = np.empty((len(left), count), np.result_type(left, right)) if out is None else out
    for start in range(0, count, step):
        np.matmul(left, right[:, start : start + step], out=out[:, start : start + step])
    return out


def assumed_risks(problem: Problem) -> list[int]:
    return RISKS_BY_PREFERENCE if problem.risk is None else [problem.risk]


class Settled(NamedTuple):
    gaps: Ints
    escaped: Flags
    going: Flags


def settle(problem: Problem, turn: int, gaps: Ints) -> Settled:
    """The end of turn number `turn` (H9), for many chases at once: `gaps[pursuer, chase]`."""
    free = gaps.min(axis=0) >= CATCH_GAP
    still_in = gaps <= np.array([[follower.top] for follower in problem.followers])
    if turn >= problem.last_turn:
        return Settled(gaps, free & ~still_in.any(axis=0), np.zeros_like(free))
    if turn >= problem.first_drop:
        still_in &= np.array([[turn < follower.last_turn] for follower in problem.followers])
    followed = still_in.any(axis=0)
    if turn >= problem.until and not problem.legs[0].exits:
        return Settled(gaps, free & (~followed | problem.legs[0].refuge), np.zeros_like(free))
    return Settled(np.where(still_in, gaps, OUT), free & ~followed, free & followed)


def going_on(
    problem: Problem, turn: int, gaps: Ints, odds_on: Callable[[Problem, int, Ints], Floats]
) -> Iterator[tuple[Problem, Flags]]:
    """Yields each leg that chases run after turn number `turn`, and which of them do. A fork goes by `odds_on`."""
    legs = problem.onward if turn >= problem.until else [problem]
    best = np.zeros(gaps.shape[1], np.intp)
    if len(legs) > 1 and len(best):
        best = np.argmax([odds_on(leg, turn, gaps) for leg in legs], axis=0)
    yield from ((leg, best == index) for index, leg in enumerate(legs) if (best == index).any())
