"""The odds engine against icepool: `python benchmarks/odds.py`. Exits with 1 if a target is missed."""

from __future__ import annotations

import random
import statistics
import sys
import tracemalloc
from dataclasses import replace

import icepool
from harness import best_times, judge, report

from rollcast_rules.game.encounter import read_encounter
from rollcast_rules.kinds.chase import Chase
from rollcast_rules.kinds.chase.odds.length import chase_length
from rollcast_rules.kinds.chase.odds.sweeps import chase_grid
from rollcast_rules.kinds.odds import odds_of, outlook, ready_outlook
from rollcast_rules.kinds.tally.odds import known_on
from rollcast_rules.model.cache import SHARED
from rollcast_rules.model.house import TERRAINS
from rollcast_rules.model.obstacles import OBSTACLES
from rollcast_rules.systems.d100 import level_chances
from rollcast_rules.tuning.suggestions import tune, tune_in_steps

SIGHT, TURNS, RISK, GAP = 100, 50, -4, 50
RANDOM_CHASES = 20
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


def random_chase(pursuers: int, seed: int) -> Chase:
    """Unlike runners, close together, on each built-in terrain in turn."""
    rng, terrain = random.Random(seed), list(TERRAINS)[seed % len(TERRAINS)]
    cast = [
        {
            "name": f"Runner {n}",
            "pace": rng.choice([24, 25, 25, 26]),
            "skills": {key: rng.randint(4, 9) for key in SKILLS},
        }
        for n in range(pursuers + 1)
    ]
    gaps = {each["name"]: rng.randint(4, 19) for each in cast[1:]}
    fields = {"name": "scene", "kind": "chase", "fugitive": "Runner 0", "pursuers": gaps, "terrain": terrain}
    return read_encounter({"character": cast, "scene": [fields]}).scenes["scene"]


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
    known_on.cache_clear()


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
        "first suggestion for 60%, two pursuers": (lambda: next(tune_in_steps(two, 0.6)), 5),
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

    park = chase(3, gap=12)
    report("three pursuers in a park, exact", best_times({"": lambda: outlook(park)}, 1, forget)[""], yardstick)
    report("the same, seven turns later", best_times({"": lambda: outlook(replace(park, turns=7))}, 1)[""], yardstick)
    met.append(judge("three pursuers in a park are exact", odds_of(park).exact))

    pairs = [random_chase(2, seed) for seed in range(RANDOM_CHASES)]
    firsts = best_times(
        {str(n): lambda each=each: next(tune_in_steps(each, 0.6)) for n, each in enumerate(pairs)}, 2, forget
    )
    report("first suggestion, random pairs: median", statistics.median(firsts.values()), yardstick)
    met.append(report("first suggestion, random pairs: slowest", max(firsts.values()), yardstick, 5))

    for count, target in ((4, 2), (6, None), (12, None)):
        margins = [100 * (odds_of(random_chase(count, seed)).margin or 0) for seed in range(RANDOM_CHASES)]
        line = f"margin, {count} random pursuers: median ±{statistics.median(margins):.1f}, widest ±{max(margins):.1f}"
        if target:
            met.append(judge(f"{line} (target {target})", max(margins) <= target))
        else:
            print(line)
    print(f"four pursuers: {odds_of(four)}; twelve: {odds_of(chase(12, gap=12))}")

    peak = max(
        peak_megabytes(lambda each=each: outlook(each)) for each in (chase(2, fatigue=20), three, chase(12, gap=12))
    )
    met.append(judge(f"peak memory: {peak:.0f} MB (target 200)", peak < 200))
    # The second solve finds the cache full of the first.
    peak = peak_megabytes(lambda: [outlook(each) for each in (park, chase(3, risk=0))])
    met.append(judge(f"peak memory, two chases of three in a park: {peak:.0f} MB (target 400)", peak < 400))
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
