"""A chase's exact odds against the rules that play it."""

import math
import random
from dataclasses import replace
from itertools import product
from statistics import fmean, stdev

import icepool
import pytest

from rollcast_rules.base.fields import Fields
from rollcast_rules.dice.faces import Dice
from rollcast_rules.kinds.chase import VERBS
from rollcast_rules.kinds.chase.odds.length import chase_length
from rollcast_rules.kinds.odds import odds_of, outlook
from rollcast_rules.model.obstacles import RISKS
from rollcast_rules.model.odds import Odds
from support.staging import HOUSE_TABLE, SCENE, chase_game, chase_of, do, play_chase

HOUSE = {"obstacle": HOUSE_TABLE}


def verb(chase, name, faces=None, **args):
    return VERBS[name](chase, Fields(args), Dice(faces=faces)).scene


def passing(chase, name, way):
    bonus = chase.rules.bonus(chase.character(name), way.skill)
    modifier = chase.modifiers.get(name, 0)
    return (
        sum(a + b + bonus.value + modifier >= way.difficulty for a, b in product(range(1, 7), repeat=2)) / 36
        if bonus
        else 0
    )


def by_the_rules(chase):
    """Each choice's odds from one real step, with the engine's odds for wherever that step leads."""
    if not chase.waiting:
        return {
            str(risk): fmean(odds_of(verb(chase, "roll", [face], risk=risk)).chance for face in range(1, 21))
            for risk in RISKS
        }
    odds = {}
    for way in chase.open_ways(chase.obstacle):
        runners, odds[way.key] = chase.runners(way), 0
        for results in product(("pass", "fail"), repeat=len(runners)):
            rulings = dict(zip(runners, results, strict=True))
            chance = math.prod(abs((ruling == "fail") - passing(chase, name, way)) for name, ruling in rulings.items())
            odds[way.key] += chance * odds_of(verb(chase, "attempt", way=way.key, rulings=rulings)).chance
    return odds


def odd_position(rng):
    names = "ABC"[: rng.choice([1, 2, 2, 3])]
    changes = {name: {"fatigue": rng.choice([0, 1, 2, 2]), "pace": rng.choice([24, 25, 25, 27, 70])} for name in names}
    changes["Fox"] = {"fatigue": rng.choice([0, 1, 2, 2, 3]), "pace": rng.choice([25, 26])}
    rules = {"terrains": {"cellar": 9}, **rng.choice([{}, HOUSE])}
    chase = chase_of(dict.fromkeys(names, 5), "alley", rng.choice(["best", "best", -5, 3]), rules, **changes)
    chase = verb(chase, "change_terrain", terrain=rng.choice(["alley", "cellar"]))
    chase = verb(
        chase, "set_gaps", gaps={name: rng.choice([0, 0.5, 1, 4.3, 8, 8.5, 9, 15, 20, 20.5, 45]) for name in names}
    )
    return replace(chase, turns=rng.choice([0, 8, 9, 10, 19]))


@pytest.mark.parametrize("seed", range(16))
def test_odds_are_the_average_over_one_real_step(seed):
    # With the odds of a finished chase, this proves them all by induction.
    rng = random.Random(seed)
    chase = odd_position(rng)
    positions = [chase, *(verb(chase, "roll", [face], risk=5) for face in (1, 7, 12, 16, 20))]
    if seed % 2:
        runners = [chase.fugitive, *chase.gaps]
        tired = {"fatigue": {name: rng.choice([0, 1, 3]) for name in runners}}
        modified = {"modifiers": {name: rng.choice([-20, -2, 0, 3]) for name in runners}}
        positions = [each if each.over else verb(each, "set_fatigue", **tired) for each in positions]
        positions = [verb(each, "set_modifiers", **modified) if each.waiting else each for each in positions]
    for position in positions:
        if position.over:
            continue
        seen, expected = outlook(position), by_the_rules(position)
        assert {key: odds.chance for key, odds in seen.choices.items()} == pytest.approx(expected, abs=1e-12)
        assert all((odds.chance == 0) == (expected[key] == 0) for key, odds in seen.choices.items())
        assert expected[seen.best] == pytest.approx(max(expected.values()), abs=1e-11)
        assumed = seen.best if position.waiting or position.risk is None else str(position.risk)
        assert seen.odds == seen.choices[assumed]


@pytest.mark.parametrize(
    "game",
    [
        chase_game({"A": 7}, rules={"fatigue": 2}),
        chase_game({"A": 9.5, "B": 14}, risk=0, B={"pace": 26, "fatigue": 1}),
        do(do(chase_game({"A": 9, "C": 12}, rules=HOUSE), "set_gaps", gaps={"A": 0.5}), "roll", [9]),
    ],
    ids=["best", "fixed", "house-ruled, mid-turn"],
)
def test_played_games_agree(game):
    rng, advice, chase = random.Random(1), {}, game.scenes[SCENE]
    played = [play_chase(game, rng, advice) for _ in range(300)]
    chance = odds_of(chase).chance
    assert 0.1 < chance < 0.9
    escaped = fmean(each.outcome == "escaped" for each in played)
    assert escaped == pytest.approx(chance, abs=3 * math.sqrt(chance * (1 - chance) / len(played)))
    lengths, length = [each.turns - chase.turns for each in played], chase_length(chase)
    assert length.policy is None
    assert sum(length.chances) == pytest.approx(1)
    assert fmean(lengths) == pytest.approx(length.mean, abs=3 * stdev(lengths) / math.sqrt(len(played)))


def test_chance_and_length_agree_with_icepool():
    chase = chase_of({"A": 9}, risk=-4, Fox={"fatigue": 2})

    def step_at(total):
        row = chase.rules.obstacle_at(total)
        if not row.ways:
            return 0
        fox, hound = ((2 @ icepool.d6 + bonus < row.ways[0].difficulty).if_else(row.setback, 0) for bonus in (7, 9))
        return hound - fox

    step, gap, ended = (icepool.d20 - 4).map(step_at).simplify(), icepool.Die([9]), [0]
    for _ in range(20):
        gap = gap.map(lambda now: (step + now).clip(0, 21) if 1 <= now <= 20 else now)
        ended.append(float(gap.probability(0) + gap.probability(21)))
    assert odds_of(chase).chance == pytest.approx(float(gap.probability(21)), abs=1e-12)
    length = chase_length(chase)
    assert [sum(length.chances[: n + 1]) for n in range(21)] == pytest.approx([*ended[:20], 1], abs=1e-12)
    assert length.median == next(n for n, share in enumerate(ended) if share >= 0.5)
    assert (length.quantile(0), length.quantile(1)) == (1, 20)


def test_a_finished_chase_is_certain():
    for outcome, chance in (("escaped", 1), ("caught", 0)):
        chase = verb(chase_of({"A": 9}), "end", outcome=outcome)
        assert (outlook(chase).odds, dict(outlook(chase).choices), chase_length(chase).mean) == (Odds(chance), {}, 0)


def test_certainties_are_exact():
    assert odds_of(chase_of({"A": 9, "B": 3}, "park", Fox={"pace": 40})).chance == 1
    assert odds_of(chase_of({"A": 90, "B": 93}, "park", -4, Fox={"pace": 10})).chance == 0


def test_a_near_certainty_is_not_one():
    # Only twenty and more bad turns in a row lose this.
    ways = [{"key": "run", "skill": "running", "difficulty": 10}]
    rules = {"obstacle": [{"from": -4, "to": 25, "name": "Mud", "setback": 4, "ways": ways}]}
    chase = chase_of({"A": 90}, "park", rules=rules, A={"fatigue": 3})
    assert 1 - 1e-12 < odds_of(chase).chance < 1
    assert odds_of(replace(chase, turns=8)).chance == 1  # 22 turns of 4 m no longer close the gap


def test_a_very_long_shot_is_not_zero():
    ways = [{"key": "run", "skill": "running", "difficulty": 19}]
    rules = {"fatigue": 40, "terrains": {"moor": 400}}
    rules["obstacle"] = [{"from": -4, "to": 25, "name": "Mud", "setback": 1, "ways": ways}]
    assert 0 < odds_of(chase_of({"A": 2}, "moor", rules=rules, A={"skills": {"running": 16}})).chance < 1e-90


def test_a_table_of_only_decisive_ways():
    ways = [{"key": "leap", "skill": "running", "difficulty": 14, "decisive": True}]
    rules = {"obstacle": [{"from": -4, "to": 25, "name": "Chasm", "ways": ways}]}
    for names in ("A", "AB", "ABCDEF"):
        chase = chase_of(dict.fromkeys(names, 5), rules=rules)
        assert odds_of(chase).exact
        assert odds_of(chase).chance == pytest.approx(21 / 36)
        assert chase_length(chase).chances == pytest.approx((0, 1))
