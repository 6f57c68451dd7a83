"""The odds engine against icepool: `python benchmarks/odds.py`. Exits with 1 if a target is missed."""

from __future__ import annotations

import sys
import tracemalloc
from dataclasses import replace

import icepool
from harness import best_times, report

from rollcast_rules.chase import Chase
from rollcast_rules.encounter import read_encounter
from rollcast_rules.obstacles import OBSTACLES
from rollcast_rules.odds import chase_grid, chase_length, odds_of, outlook, ready_outlook, tune
from rollcast_rules.odds.cache import SHARED
from rollcast_rules.odds.tally.rounds import level_chances

SIGHT, TURNS, RISK, GAP = 100, 50, -4, 50
FUGITIVE_RUNNING, PURSUER_RUNNING = 7, 8
SKILLS = {"running": FUGITIVE_RUNNING, "climbing": 8, "contortion": 6, "lockpicking": 7}


def scene(fields: dict[str, object], fatigue: int = 5):
    cast = [{"name": "Fox", "player": True, "skills": SKILLS, "move": 8, "hp": 9, "percent": {"con": 55}}]
    for n in range(12):  # all different, so that no two share a table
        skills = {"running": PURSUER_RUNNING - n % 3, "climbing": 4 + n // 2}
        cast.append({"name": f"Hound {n}", "skills": skills, "move": 8, "percent": {"con": 60}})
    document = {"rules": {"fatigue": fatigue}, "character": cast, "scene": [{"name": "scene", **fields}]}
    return read_encounter(document).scenes["scene"]


def chase(pursuers: int, risk: int | str = "best", terrain: str = "park", gap: int = GAP, fatigue: int = 5) -> Chase:
    gaps = {f"Hound {n}": gap + 3 * n for n in range(pursuers)}
    return scene({"kind": "chase", "fugitive": "Fox", "pursuers": gaps, "terrain": terrain, "risk": risk}, fatigue)


def icepool_chase() -> float:
    """The yardstick: a step die, mapped over the gap for every turn."""

    def step_at(total: int):
        row = next(row for row in OBSTACLES if total <= row.high)
        if not row.ways:
            return 0
        fugitive, pursuer = (
            (2 @ icepool.d6 + bonus < row.ways[0].difficulty).if_else(row.setback, 0)
            for bonus in (FUGITIVE_RUNNING, PURSUER_RUNNING)
        )
        return pursuer - fugitive

    step = (icepool.d20 + RISK).map(step_at).simplify()

    def turn(gap: int, metres: int) -> int:
        return max(0, min(SIGHT + 1, gap + metres)) if 1 <= gap <= SIGHT else gap

    return float(icepool.map(turn, GAP, step, repeat=TURNS).probability(SIGHT + 1))


def forget() -> None:
    SHARED.clear()
    level_chances.cache_clear()


def peak_megabytes(job) -> float:
    forget()
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> bool:
    fixed, one, two, four = chase(1, RISK), chase(1), chase(2), chase(4, gap=12)
    three = chase(3, terrain="shopping-street", gap=15)
    tally = scene({"kind": "tally", "hunters": ["Hound 0"], "quarry": ["Fox"]})
    if abs(icepool_chase() - odds_of(fixed).chance) > 1e-9:
        sys.exit("icepool and the engine disagree, so they are not solving the same problem")

    targets = {
        "risk −4, one pursuer": (lambda: odds_of(fixed), 0.01),
        "the same, with all eleven risks priced": (lambda: outlook(fixed), None),
        "best play, one pursuer": (lambda: outlook(one), 0.1),
        "best play, two pursuers": (lambda: outlook(two), 1),
        "four pursuers, estimated": (lambda: outlook(four), 5),
        "a tally": (lambda: outlook(tally), None),
    }
    times = best_times({"T": icepool_chase} | {name: job for name, (job, _) in targets.items()}, 15, forget)
    yardstick = times["T"]
    report("T: icepool, risk −4, one pursuer", yardstick, yardstick)
    met = [report(name, times[name], yardstick, target) for name, (_, target) in targets.items()]

    outlook(two)
    later = replace(two, turns=7)
    report("look-up, two pursuers", best_times({"": lambda: ready_outlook(later)}, 200)[""], yardstick)
    others = {
        "three pursuers in a shopping street, exact": lambda: outlook(three),
        "twelve pursuers, estimated": lambda: outlook(chase(12, gap=12)),
        "length, two pursuers": lambda: chase_length(two),
        "head start × terrain, two pursuers": lambda: chase_grid(two),
        "head start × terrain, four pursuers": lambda: chase_grid(four),
        "tune to 60%, two pursuers": lambda: tune(two, 0.6),
        "tune to 60%, four pursuers": lambda: tune(four, 0.6),
    }
    for name, seconds in best_times(others, 2, forget).items():
        report(name, seconds, yardstick)

    margin = max(odds.margin or 0 for odds in outlook(four).choices.values())
    peak = max(
        peak_megabytes(lambda each=each: outlook(each)) for each in (chase(2, fatigue=20), three, chase(12, gap=12))
    )
    print(
        f"widest margin, four pursuers: ±{100 * margin:.2f} points (target 1); peak memory: {peak:.0f} MB (target 200)"
    )
    return all(met) and margin <= 0.01 and peak < 200


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
