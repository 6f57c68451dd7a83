"""What a way through an obstacle asks of a runner, in the runner's own system (S3)."""

from __future__ import annotations

from ..base.fields import one_of
from ..model.house import LADDER, HouseRules
from ..model.obstacles import OBSTACLES, Way
from .difficulty import Difficulty
from .system import DiceSystem

_BUILT_IN = {way for row in OBSTACLES for way in row.ways}
_LEVELS = {"regular": "basic", "hard": "medium", "extreme": "high"}


def difficulty_of(way: Way, system: DiceSystem, rules: HouseRules) -> Difficulty:
    """A number is in the units of the table's ladder. To a system with levels in its place, it is the nearest rung."""
    asked = way.difficulty
    if isinstance(asked, int):
        if system.RUNG_WORDS == "rung":
            return Difficulty(asked)
        ladder = LADDER if way in _BUILT_IN and rules.system in (None, "2d6") else rules.ladder or LADDER
        rung = min(ladder, key=lambda key: abs(ladder[key] - asked))
    else:
        rung = one_of((*LADDER, *rules.ladder, *_LEVELS), "rung")(asked)
    own = [*system.rungs_of(rules)] if system.RUNG_WORDS == "rung" else [*LADDER]
    if rung not in own and rung not in system.rungs(rules):  # take the rung that is as far up this system's ladder
        rung = _LEVELS.get(rung, rung)
        other = [*(LADDER if rung in LADDER else rules.ladder)]
        rung = rung if rung in own else own[other.index(rung) * len(own) // len(other)]
    return system.difficulty(rung, rules)
