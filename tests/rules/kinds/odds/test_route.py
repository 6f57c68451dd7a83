"""The odds along a route, against the rules that play it."""

import math
import random
from dataclasses import replace
from itertools import product
from statistics import fmean

import numpy as np
import pytest

from rollcast_rules.base.fields import Fields
from rollcast_rules.dice.faces import Dice
from rollcast_rules.kinds.chase import VERBS
from rollcast_rules.kinds.chase.odds import solve
from rollcast_rules.kinds.chase.odds.length import chase_length
from rollcast_rules.kinds.chase.odds.model import times
from rollcast_rules.kinds.chase.odds.outlook import first_outlook
from rollcast_rules.kinds.odds import odds_of, outlook
from rollcast_rules.model.cache import SHARED
from support.staging import FOX, HOUNDS, SCENE, chase_of, game_of


def verb(chase, name, faces=None, **args):
    return VERBS[name](chase, Fields(args), Dice(faces=faces)).scene


def random_route(seed, pursuers):
    """Short legs of unlike sight, with runners about to tire."""
    rng, route = random.Random(seed), []
    for index in range(5):
        later = [f"Leg {n}" for n in range(index + 1, 5)]
        leg = {"name": f"Leg {index}", "terrain": rng.choice(["cellar", "alley", "yard"]), "turns": rng.randint(1, 3)}
        leg |= {"hazard": rng.choice([0, -5, 4]), "exits": later[: rng.randint(1, 2)]}
        route.append(leg if later else leg | rng.choice([{"end": "escaped"}, {"end": "caught"}, {"turns": None}]))
    cast = [each | {"fatigue": rng.randint(1, 2), "pace": rng.choice([24, 25, 26])} for each in (FOX, *HOUNDS)]
    gaps = {name: rng.choice([3, 6.5, 9]) for name in "ABC"[:pursuers]}
    scene = {"kind": "chase", "fugitive": "Fox", "companions": ["L"] * (seed % 2), "pursuers": gaps, "route": route}
    game = game_of(scene | {"risk": rng.choice(["best", "best", 2])}, cast, {"terrains": {"cellar": 9, "yard": 31}})
    return replace(game.scenes[SCENE], turns=rng.choice([0, 5, 8]))


def after_one_turn(chase, risk):
    """Yields each chase that a turn can lead to, with its chance, taking the ways that the odds favour."""
    for face in range(1, 21):
        met = verb(chase, "roll", [face], risk=risk)
        if not met.waiting:
            yield met, 1 / 20
            continue
        way = next(each for each in met.obstacle.ways if each.key == outlook(met).best)
        tries = [met.try_at(way, name) for name in met.runners(way)]
        for results in product(("pass", "fail"), repeat=len(tries)):
            chance = math.prod(abs((own == "fail") - each.chance) for each, own in zip(tries, results, strict=True))
            rulings = {each.who: own for each, own in zip(tries, results, strict=True)}
            yield verb(met, "attempt", way=way.key, rulings=rulings), chance / 20


@pytest.mark.parametrize("seed", range(6))
def test_odds_and_endings_are_the_average_over_one_real_turn(seed):
    rng, chase = random.Random(seed), random_route(seed, 1 + seed % 3 // 2)
    for _ in range(6):
        seen = outlook(chase)
        if chase.forking:
            assert seen.odds.chance == max(odds_of(chase.entering(leg)).chance for leg in chase.exits)
            chase = chase.entering(rng.choice(chase.exits))
            continue
        risk = rng.choice([-5, 0, 5])
        reached = list(after_one_turn(chase, risk))
        expected = sum(odds_of(each).chance * chance for each, chance in reached)
        assert seen.choices[str(risk)].chance == pytest.approx(expected, abs=1e-12)
        if 0 < expected < 1 - 1e-9:  # or else every way is as good as another
            ends = [sum(chance for each, chance in reached if each.outcome == end) for end in ("escaped", "caught")]
            assert seen.endings[str(risk)] == pytest.approx(ends, abs=1e-12)
        if not (going := [each for each, _ in reached if not each.over]):
            break
        chase = rng.choice(going)


def test_more_risk_makes_both_endings_likelier():
    endings = outlook(chase_of({"A": 12}, "street")).endings
    assert all(low < high for low, high in zip(endings["-5"], endings["5"], strict=True))


@pytest.mark.parametrize("seed", range(8))
def test_an_estimate_along_a_route_covers_the_odds(seed, monkeypatch):
    chase = random_route(seed, 3)
    exact, length = outlook(chase), chase_length(chase)
    assert sum(length.chances) == pytest.approx(1)
    assert length.chances[1] == pytest.approx(sum(exact.endings[exact.best if chase.risk is None else "2"]))
    monkeypatch.setattr(solve, "MOST_PURSUERS", 1)
    for found in (outlook(chase), first_outlook(chase)):
        for key, odds in found.choices.items():
            assert abs(odds.chance - exact.choices[key].chance) <= (odds.margin or 1e-12)
        assert fmean(odds.margin or 0 for odds in found.choices.values()) < 0.1
    if chase.risk is not None:  # risks that are nearly as good as each other can last very differently
        assert chase_length(chase).mean == pytest.approx(length.mean, rel=0.15)


def test_only_a_long_solve_gets_an_estimate_first():
    SHARED.clear()
    assert first_outlook(chase_of({"A": 12}, "park")) is None
    assert 0 < first_outlook(chase_of({"A": 12, "B": 15, "C": 18}, "park")).odds.margin < 0.1


def test_a_wide_product_is_taken_in_pieces_that_need_no_second_thread(monkeypatch):
    left, right, sizes, whole = np.arange(240.0).reshape(8, 30), np.arange(3e5).reshape(30, -1), [], np.matmul
    monkeypatch.setattr(np, "matmul", lambda a, b, out: sizes.append(a.size * b.shape[1]) or whole(a, b, out=out))
    assert (times(left, right) == left @ right).all()
    assert len(sizes) > 1 and max(sizes) < 460_800  # from which OpenBLAS starts its threads
