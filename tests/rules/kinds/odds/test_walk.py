"""The short cut for a chase with nothing to pick, against the full solve."""

import random
from dataclasses import replace

import pytest

from rollcast_rules.kinds.chase.odds.outlook import odds_alone
from rollcast_rules.kinds.odds import odds_of, outlook
from support.staging import HOUSE_TABLE, chase_of


def test_the_short_cut_agrees_with_the_full_solve():
    rng, taken = random.Random(1), []
    for _ in range(400):
        changes = {name: {"fatigue": rng.randint(0, 3), "pace": rng.choice([24, 25, 25, 27])} for name in ("Fox", "A")}
        rules = rng.choice([{}, {"obstacle": HOUSE_TABLE}])
        gaps, terrain = {"A": rng.choice([1.5, 4.3, 8, 19.5, 20])}, rng.choice(["alley", "park"])
        chase = replace(chase_of(gaps, terrain, rng.randint(-5, 5), rules, **changes), turns=rng.choice([0, 9, 10]))
        full, short = outlook(chase).odds.chance, odds_of(chase).chance
        assert short == (full if full in (0, 1) else pytest.approx(full, abs=1e-12))
        taken.append(odds_alone(chase) is not None)
    assert 20 < sum(taken) < len(taken)


def test_the_short_cut_counts_a_decisive_way():
    leap = {
        "from": 18,
        "to": 25,
        "name": "Gap",
        "ways": [{"key": "leap", "skill": "running", "difficulty": 15, "decisive": True}],
    }
    rules = {"obstacle": [{"from": -4, "to": 17, "name": "Open"}, leap]}
    chase = chase_of({"A": 8}, "alley", 0, rules)
    assert odds_alone(chase).chance == pytest.approx(outlook(chase).odds.chance, abs=1e-12)
