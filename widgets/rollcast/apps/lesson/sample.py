"""Many real rolls of one check, to hold against its exact curve."""

from collections import Counter
from itertools import accumulate
from typing import TypedDict

from rollcast_rules.base.fields import Fields
from rollcast_rules.dice.faces import Dice
from rollcast_rules.kinds.check import Check
from rollcast_rules.kinds.check.verbs import roll
from rollcast_rules.systems.two_d6 import TWO_D6

from ...engine.core import random_face

Rolled = tuple[int, bool]  # the sum that was kept, and whether it passed


class SampleView(TypedDict):
    sums: list[tuple[int, float, float, bool]]  # each with its exact share, its share so far, and whether it passes
    chance: float | None
    trail: list[tuple[int, float]]  # rolls so far, and the share that passed, at ever wider intervals


def roll_once(check: Check) -> Rolled:
    after = roll(check, Fields({}), Dice(random_face)).scene
    assert isinstance(after, Check) and after.last
    return sum(TWO_D6.kept(after.last)), after.last.passed


def sample_view(check: Check, rolls: list[Rolled], *, priced: bool) -> SampleView:
    passing, shares = TWO_D6.passing(check.next_try), TWO_D6.shares(check.next_try)
    seen, passes = Counter(kept for kept, _ in rolls), list(accumulate(passed for _, passed in rolls))
    counts = sorted({min(round(1.03**power), len(rolls)) for power in range(600)} - {0})
    return {
        "sums": [(kept, float(shares[kept]), seen[kept] / (len(rolls) or 1), passing[kept] > 0.5) for kept in shares],
        "chance": check.next_try.chance if priced else None,
        "trail": [(count, passes[count - 1] / count) for count in counts],
    }
