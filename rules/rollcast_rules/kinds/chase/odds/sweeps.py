"""A chase's odds by head start and terrain."""

from __future__ import annotations

import math

import numpy as np

from ....base.fields import tidy
from ....base.frozen import Frozen
from ....model.cache import SCRATCH_BYTES, Cache
from ....model.odds import Odds
from .. import Chase, Pursuer
from ..state import CATCH_GAP
from .estimate import rough_odds
from .lookup import best_odds, move_odds
from .model import position_of
from .solve import light, tables_for

HEAD_STARTS = (2, 5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100)
_CURVE_POINTS = 100
_ESTIMATED_CURVE_POINTS = 4


def chase_grid(chase: Chase) -> dict[str, dict[int, Odds]]:
    """Returns the odds from the start, by terrain, then by the gap to the closest pursuer.

    The others keep their distance behind that one. The gaps are `HEAD_STARTS` and more in between, as far as everyone
    starts in sight.
    """
    terrains = sorted(chase.rules.terrains, key=lambda key: chase.rules.terrains[key].sight)
    cache = Cache(SCRATCH_BYTES)
    return {terrain: _curve(chase, terrain, cache) for terrain in terrains}


def _curve(chase: Chase, terrain: str, cache: Cache) -> dict[int, Odds]:
    closest = min(chase.starting_gaps.values())
    behind = tuple(Pursuer(name, tidy(gap - closest)) for name, gap in chase.starting_gaps.items())
    setup = {key: getattr(chase, key) for key in ("name", "cast", "rules", "fugitive", "companions", "risk")}
    fresh = Chase(**setup, starting_gaps=Frozen(), starting_terrain=terrain, terrain=terrain, pursuers=behind)
    problem, _, offsets, _ = position_of(fresh)
    possible = range(CATCH_GAP + 1, fresh.sight - math.ceil(max(each.gap for each in behind)) + 1)
    if not possible:
        return {}
    exact = light(problem, 1)
    stride = math.ceil(len(possible) / (_CURVE_POINTS if exact else _ESTIMATED_CURVE_POINTS))
    columns = [gap for gap in HEAD_STARTS if gap in possible]
    # Estimates are dear and noisy, so they are only added where the columns leave a stretch uncovered.
    between = [gap for gap in possible[::stride] if exact or gap > HEAD_STARTS[-1]]
    head_starts = sorted({*columns, *between, possible[-1]})
    starts = np.add.outer(offsets, head_starts)
    if not exact:
        return dict(zip(head_starts, rough_odds(problem, 0, starts, cache), strict=True))
    by_move = move_odds(problem, tables_for(problem, 1, cache), 0, starts)
    chances = best_odds(problem, by_move)
    return dict(zip(head_starts, map(Odds, chances.tolist()), strict=True))
