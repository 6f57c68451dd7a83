"""A chase's odds and its priced choices: solved where that is affordable, and estimated elsewhere."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ....base.frozen import Frozen
from ....model.cache import SHARED, Cache
from ....model.obstacles import RISKS
from ....model.odds import SAME, NotReady, Odds, Outlook, best_of
from .. import Chase
from .estimate import estimated_choices, rough_choices, rough_odds
from .lookup import move_odds, risk_odds, turn_endings
from .model import D20, RISKS_BY_PREFERENCE, Floats, Position, position_of
from .solve import affordable, tables_for, work_of
from .walk import walk_chance

# In the solver's units of work: what a rough simulation costs, and what each pursuer adds to each turn.
_ROUGH_WORK = 25_000_000
_SOLVED_TURN_WORK = 15_000
_SIMULATED_TURN_WORK = 240_000
# A solve this small takes a few milliseconds, less than drawing the scene once without its odds and then again.
_QUICK_WORK = 400_000
_QUICK_TURNS = 50
_SLOW_WORK = 40_000_000  # a solve this large takes longer than a rough estimate, and the GM would notice the wait


def outlook(chase: Chase, cache: Cache = SHARED, *, may_solve: bool = True) -> Outlook:
    if chase.over:
        return Outlook(Odds(float(chase.outcome == "escaped")))
    if chase.forking:
        return _at_fork(chase, lambda each: outlook(each, cache, may_solve=may_solve))
    position = position_of(chase)
    # The scene alone decides between the two, never what happens to be cached.
    quick = position.problem.horizon <= _QUICK_TURNS and work_of(position.problem, 1) <= _QUICK_WORK
    if quick or affordable(position.problem, position.turns + 1):
        return _outlook(position, *_exact_choices(position, cache, may_solve or quick))
    known: Outlook | None = cache.get(position)
    if known is None:
        if not may_solve:
            raise NotReady
        known = _outlook(position, *estimated_choices(position, cache))
        cache.put(position, known)
    return known


def ready_outlook(chase: Chase) -> Outlook:
    return outlook(chase, may_solve=False)


def first_outlook(chase: Chase) -> Outlook | None:
    """Returns a bounded estimate to show in the meantime, or None if `outlook` will not be long."""
    if chase.over:
        return None
    positions = [position_of(each) for each in (map(chase.entering, chase.exits) if chase.forking else [chase])]
    if sum(work_of(each.problem, each.turns + 1) for each in positions) <= _SLOW_WORK:
        return None
    return _rough_outlook(chase, SHARED)


def _rough_outlook(chase: Chase, cache: Cache) -> Outlook:
    if chase.forking:
        return _at_fork(chase, lambda each: _rough_outlook(each, cache))
    position = position_of(chase)
    return _outlook(position, *rough_choices(position, cache))


def _at_fork(chase: Chase, outlook_of: Callable[[Chase], Outlook]) -> Outlook:
    prices = Frozen((leg.name, outlook_of(chase.entering(leg)).odds) for leg in chase.exits)
    best = best_of(prices)
    odds, top = prices[best], max(each.chance + (each.margin or 0) for each in prices.values())
    if top - odds.chance > (odds.margin or 0) + SAME:  # an estimated rival may be the better one
        odds = next(
            replace(each, chance=odds.chance, margin=top - odds.chance) for each in prices.values() if each.margin
        )
    return Outlook(odds, prices, best)


def odds_alone(chase: Chase) -> Odds | None:
    """The odds without the priced choices, where that is much less work."""
    if chase.over or chase.risk is None or chase.route:
        return None
    chance = walk_chance(position_of(chase, range(1 + chase.risk, D20 + 1 + chase.risk)))
    return None if chance is None else Odds(chance)


def sketch(chase: Chase, cache: Cache) -> tuple[Odds, float]:
    """The odds, soon rather than precisely, and the work that they took."""
    if chase.forking:
        sketches = [sketch(chase.entering(leg), cache) for leg in chase.exits]
        return max((odds for odds, _ in sketches), key=float), sum(work for _, work in sketches)
    problem, turns, gaps, waiting = position_of(chase)
    pursuer_turns = (problem.horizon - turns) * len(gaps)
    solving = work_of(problem, turns + 1) + _SOLVED_TURN_WORK * pursuer_turns
    simulating = _ROUGH_WORK + _SIMULATED_TURN_WORK * pursuer_turns
    if solving <= simulating and affordable(problem, turns + 1):
        solved = cache.get(problem) is not None
        return odds_alone(chase) or outlook(chase, cache).odds, 0 if solved else solving
    if waiting:
        return _rough_outlook(chase, cache).odds, 2 * simulating
    return rough_odds(problem, turns, np.array(gaps)[:, None], cache)[0], simulating


def _exact_choices(position: Position, cache: Cache, may_solve: bool) -> tuple[list[Odds], Floats]:
    problem, turns, gaps, waiting = position
    tables = tables_for(problem, turns + 1, cache, may_solve=may_solve)
    by_move = move_odds(problem, tables, turns, np.array(gaps)[:, None])
    chances = by_move[[move for _, move in waiting]] if waiting else risk_odds(problem, by_move, RISKS_BY_PREFERENCE)
    return [Odds(chance) for chance in chances[:, 0].tolist()], by_move[:, 0]


def _outlook(position: Position, priced: list[Odds], by_move: Floats) -> Outlook:
    """`priced` is in order of preference, which settles a draw for the best."""
    keys = [key for key, _ in position.waiting] or map(str, RISKS_BY_PREFERENCE)
    prices = dict(zip(keys, priced, strict=True))
    best, risk = best_of(prices), position.problem.risk
    taken = best if position.waiting or risk is None else str(risk)
    ends = [] if position.waiting else turn_endings(position, by_move, list(RISKS)).tolist()
    endings = Frozen((str(each), (away, caught)) for each, (away, caught) in zip(RISKS, ends, strict=False))
    as_offered = prices if position.waiting else {str(each): prices[str(each)] for each in RISKS}
    return Outlook(prices[taken], Frozen(as_offered), best, endings)
