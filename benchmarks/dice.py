"""Dice distributions against icepool: `python benchmarks/dice.py`. Exits with 1 if a target is missed."""

from __future__ import annotations

import gc
import math
import sys
import tracemalloc
from contextlib import suppress
from functools import partial

import icepool
from harness import best_times

from rollcast_rules.dice.faces import Dice
from rollcast_rules.dice.notation import NotationError, cost, distribution, mean, parse, roll
from rollcast_rules.dice.notation.distribution import _large, _small

ROUNDS, MEAN_TARGET = 7, 8


def forget() -> None:
    """Empty the caches, to measure from cold."""
    for cache in (_small, _large, mean):
        cache.cache_clear()


def die(sides: int) -> icepool.Die:
    return icepool.Die(range(1, sides + 1))  # a new one, since a die remembers its own sums


IN_ICEPOOL = {
    "4d6kh3": lambda: die(6).highest(4, 3),
    "20d6": lambda: 20 @ die(6),
    "100d6": lambda: 100 @ die(6),
    "10d10kh3": lambda: die(10).highest(10, 3),
    "40d20kh10": lambda: die(20).highest(40, 10),
    "3d6!": lambda: 3 @ die(6).explode(depth=9),
    "12d10>=8": lambda: 12 @ (die(10) >= 8),
}
# Close to the budget, one for each way of working a distribution out.
DEAR = ("1000d16", "170d100", "100d100kh10", "300d6kh150", "2d1000!!>=500kh1", "d1000!>=2", "1d1000*1d450", "150d10!")


def cold() -> None:
    forget()
    icepool.evaluator.sum_evaluator._cache.clear()  # it outlives the pools that filled it


def ours(written: str) -> object:
    return distribution(parse(written))


def refused(written: str) -> None:
    with suppress(NotationError):
        parse(written)


def against_icepool() -> bool:
    print(f"{'cold, parse included':<24}{'rollcast':>12}{'icepool':>13}{'faster':>9}")
    ratios = []
    for written, theirs in IN_ICEPOOL.items():
        assert math.isclose(ours(written).at_least(5), theirs().probability(">=", 5))
        times = best_times({"ours": partial(ours, written), "theirs": theirs}, ROUNDS, cold)
        ratios.append(times["theirs"] / times["ours"])
        print(f"{written:<24}{times['ours'] * 1000:>9.3f} ms{times['theirs'] * 1000:>10.3f} ms{ratios[-1]:>8.1f}×")
    overall = math.prod(ratios) ** (1 / len(ratios))
    met = min(ratios) > 1 and overall >= MEAN_TARGET
    print(f"geometric mean {overall:.1f}×; target {MEAN_TARGET}×, and faster on each: {'met' if met else 'MISSED'}")
    return met


def near_the_budget() -> None:
    print(f"\n{'near the budget':<24}{'estimated':>12}{'measured':>13}{'peak':>11}")
    for written in DEAR:
        assert ours(written), written
        seconds = best_times({written: partial(ours, written)}, 3, forget)[written]
        forget()
        tracemalloc.start()
        ours(written)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        estimate = cost.estimate(parse(written).root).work / cost.MILLISECOND
        print(f"{written:<24}{estimate:>9.1f} ms{seconds * 1000:>10.1f} ms{peak / 1e6:>8.1f} MB")


def the_rest() -> None:
    jobs = {
        "parse 4d6kh3+2": partial(parse, "4d6kh3+2"),
        "roll 4d6kh3+2": partial(roll, parse("4d6kh3+2"), Dice(lambda sides: 1)),
        "roll 10,000 faces": partial(roll, parse("1000d1000rr<=999"), Dice(lambda sides: 1)),
        "refuse, with 8 fixes": partial(refused, "d66+" + "d6r<2+" * 24 + "1"),
        "decline 1000d1000": partial(ours, "1000d1000"),
        "mean of 1000d1000kh500": partial(mean, parse("1000d1000kh500")),
    }
    print()
    for name, seconds in best_times(jobs, 3, forget).items():
        print(f"{name:<24}{seconds * 1000:>9.3f} ms")


if __name__ == "__main__":
    gc.disable()  # or a collection lands on whichever side happens to be running
    met = against_icepool()
    near_the_budget()
    the_rest()
    sys.exit(not met)
