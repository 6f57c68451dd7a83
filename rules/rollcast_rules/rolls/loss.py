"""What a pass and a failure cost (R2)."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from ..base import limits
from ..base.errors import Refused, shown
from ..base.fields import prose
from ..base.text import LANGUAGES, catalogue
from ..dice.faces import Die
from ..dice.notation import Distribution, Expression, dice_of, parse, total_of, with_d_for_k
from ..systems import Try
from ..systems.attempt import Lost

HEAVY = 5  # a loss of this much from one roll is marked for the GM


@dataclass(frozen=True)
class Loss:
    pool: str  # empty where it is left to the roll
    costs: tuple[Expression, Expression]  # of a pass and of a failure, which are its sides 0 and 1
    halved: bool = False  # a pass costs half of a failure, whose dice are rolled once for everyone

    def __str__(self) -> str:
        return f"{self.pool} {'½' if self.halved else self.costs[0].notation}/{self.costs[1].notation}".lstrip()

    def throw_of(self, place: int, side: int) -> tuple[int, int]:
        """Returns the place and the side under which the dice for this roller and side are kept."""
        return (0, 1) if self.halved else (place, side)

    def dice(self, side: int, who: str) -> list[Die]:
        return dice_of(self.costs[side], who)

    def lost(self, attempt: Try, faces: tuple[int, ...]) -> Lost:
        """Returns what a try costs, given the faces of its side."""
        cost = self.costs[side_of(attempt)]
        if self.halved and not side_of(attempt):
            whole = self.costs[1]
            return Lost(self.pool, max(0, total_of(whole, faces)) // 2, f"½ {whole.notation}", faces)
        if costs_the_most(attempt):
            return Lost(self.pool, max(0, cost.max), cost.notation)
        return Lost(self.pool, max(0, total_of(cost, faces)), cost.notation, faces)

    def expected(self, attempt: Try) -> float:
        """Returns what a try that is still to be made costs on average."""
        on_pass, on_failure = self.costs
        system, chance = attempt.system, attempt.chance
        fumble = system.ranks(attempt).get(-system.levels.index("fumble"), 0) if "fumble" in system.levels else 0
        passing = _mean(on_failure, divisor=2) if self.halved else _mean(on_pass)
        return chance * passing + (1 - chance - fumble) * _mean(on_failure) + fumble * on_failure.max


@lru_cache(maxsize=256)
def _mean(cost: Expression, divisor: int = 1) -> float:
    return sum(max(0, total) // divisor * share for total, share in Distribution(cost).items())


def side_of(attempt: Try) -> int:
    return int(attempt.outcome in ("fail", "lost"))


def costs_the_most(attempt: Try) -> bool:
    return attempt.level == "fumble" and side_of(attempt) == 1


def read_loss(written: object) -> Loss:
    """Read such as "1/1d6", "half/8d6" or "hp 0/1d6"."""
    typed = prose(limits.DESCRIPTION)(written) if isinstance(written, str) else ""
    pool, _, both = re.sub(r"\s*([-+*/−])\s*", r"\1", typed.strip()).rpartition(" ")
    sides = both.split("/")
    if len(sides) != 2 or not all(sides):
        raise Refused("loss.unreadable", value=shown(written))
    halves = (str(catalogue(language)["loss.half"]).split(", ") for language in LANGUAGES)
    if halved := sides[0].lower() in chain("½", *halves):
        sides[0] = "0"
    on_pass, on_failure = (parse(with_d_for_k(each), stored=True) for each in sides)
    pools = (*on_pass.pools, *on_failure.pools)
    if any(each.reroll or each.explode for each in pools) or sum(each.size for each in pools) > limits.LOSS_DICE:
        raise Refused("loss.plain-dice", most=limits.LOSS_DICE)
    if not all(0 <= each.max <= limits.POOL for each in (on_pass, on_failure)):
        raise Refused("loss.range", most=limits.POOL)
    return Loss(pool.strip(), (on_pass, on_failure), halved)
