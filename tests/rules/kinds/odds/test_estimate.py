"""Chases too large to solve, and what is kept between turns."""

import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest

from rollcast_rules.kinds.chase.odds import estimate, model, solve
from rollcast_rules.kinds.chase.odds.length import chase_length
from rollcast_rules.kinds.chase.odds.sweeps import chase_grid
from rollcast_rules.kinds.odds import odds_of, outlook, ready_outlook
from rollcast_rules.model.cache import ENTRY_BYTES, SHARED, Cache
from rollcast_rules.model.house import TERRAINS
from rollcast_rules.model.odds import NotReady, Odds
from support.staging import HOUSE_TABLE, SCENE, chase_game, chase_of, do

FOUR = {"A": 20, "B": 22, "C": 25, "D": 30}


@pytest.fixture(autouse=True)
def cold():
    SHARED.clear()


def peak_bytes(job):
    tracemalloc.start()
    try:
        return job(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def runner(pace, fatigue, *skills):
    names = ("running", "climbing", "contortion", "lockpicking")
    return {"pace": pace, "fatigue": fatigue, "skills": dict(zip(names, skills, strict=True))}


def random_chase(seed):
    """Small enough to solve, with odd paces, decimals, tired runners, house tables and turns under way."""
    rng = random.Random(seed)
    names = "ABCD"[: rng.choice([2, 3, 3, 3, 4])]
    sight = rng.choice([9, 12] if len(names) == 4 else [15, 20, 31])
    rules = {"terrains": {"yard": sight}, **rng.choice([{}, {}, {"obstacle": HOUSE_TABLE}])}
    cast = {
        name: runner(rng.choice([24, 25, 25, 26]), rng.randint(1, 2), *(rng.randint(3, 9) for _ in range(4)))
        for name in ("Fox", *names)
    }
    gaps = {name: rng.randint(2, sight - 1) + rng.choice([0, 0, 0.5]) for name in names}
    game = chase_game(gaps, "yard", rng.choice(["best", "best", "best", 2, -4]), rules, **cast)
    return (do(game, "roll", [rng.choice([9, 14, 17])], risk=5) if seed % 3 == 0 else game).scenes[SCENE]


def covers(estimate, exact):
    return abs(estimate.chance - exact.chance) <= (estimate.margin or 1e-12)


@pytest.mark.parametrize("seed", range(30))
def test_the_margin_covers_best_play(seed, monkeypatch):
    chase = random_chase(seed)
    exact = outlook(chase)
    assert exact.odds.exact
    monkeypatch.setattr(solve, "MOST_PURSUERS", 1)
    # With less to spend, the bounds come from single pursuers or pairs, as they do in a crowd.
    monkeypatch.setattr(estimate, "_MOST_WORK", [0, 300_000, 1e9][seed // 3 % 3])
    found = outlook(chase)
    assert covers(found.odds, exact.odds)
    assert all(covers(odds, exact.choices[key]) for key, odds in found.choices.items())
    assert all(odds.exact or odds.policy for odds in found.choices.values())


def test_a_map_covers_best_play(monkeypatch):
    chase = chase_of({"A": 7, "B": 10, "C": 11}, rules={"fatigue": 1}, B={"pace": 26})
    monkeypatch.setattr(solve, "MOST_PURSUERS", 1)
    grid, length = chase_grid(chase), chase_length(chase)
    monkeypatch.undo()
    for terrain, gap in product(("alley", "shopping-street"), (2, 5, 10, 15)):
        gaps = {"A": gap, "B": gap + 3, "C": gap + 4}
        assert covers(grid[terrain][gap], odds_of(chase_of(gaps, terrain, rules={"fatigue": 1}, B={"pace": 26})))
    assert length.policy
    assert length.mean == pytest.approx(chase_length(chase).mean, rel=0.1)


UNLIKE = {
    "Fox": runner(25, 5, 7, 3, 4, 7),
    "A": runner(26, 1, 5, 5, 3, 3),
    "B": runner(24, 2, 9, 6, 8, 3),
    "C": runner(26, 4, 3, 6, 3, 7),
}


def test_unlike_pursuers_in_an_avenue(monkeypatch):
    chase = chase_of({"A": 22, "B": 19, "C": 7}, "avenue", **UNLIKE)
    exact = odds_of(chase)
    assert exact.exact
    assert exact.chance == pytest.approx(0.742, abs=0.0005)
    monkeypatch.setattr(solve, "MOST_PURSUERS", 1)
    assert covers(odds_of(chase), exact)


@pytest.mark.parametrize("terrain", TERRAINS)
@pytest.mark.parametrize("pace", [5, 25, 27, 99])
def test_three_pursuers_are_solved_on_every_built_in_terrain(terrain, pace):
    chase = chase_of({"A": 5, "B": 9.5, "C": 12}, terrain, Fox={"pace": pace})
    assert solve.affordable(model.position_of(chase).problem, 1)
    with pytest.raises(NotReady):  # but never during a click
        ready_outlook(chase)


def test_four_pursuers_are_within_two_points():
    for terrain in ("alley", "street", "park"):
        assert odds_of(chase_of({"A": 8, "B": 11, "C": 12, "D": 15}, terrain)).margin <= 0.02


def test_a_table_that_keeps_only_some_turns_gives_the_same_odds(monkeypatch):
    start = chase_of({"A": 9, "B": 12, "C": 15}, rules={"fatigue": 3}, B={"fatigue": 2}, Fox={"pace": 27, "fatigue": 4})
    chases = [replace(start, turns=turns) for turns in (0, 1, 3, 4, 9, 18, 19, 13, 2)]
    whole = [outlook(chase) for chase in chases]
    problem = model.position_of(start).problem
    SHARED.clear()
    monkeypatch.setattr(solve, "_MOST_WHOLE_CELLS", 50_000)
    for chase, expected in zip(chases, whole, strict=True):
        assert outlook(chase) == expected
        assert len(SHARED.get(problem).layers) <= 8


def test_an_estimate_is_certain_only_when_that_is_proved():
    assert odds_of(chase_of(FOUR, "park", Fox={"pace": 45})) == Odds(1.0)
    assert odds_of(chase_of(FOUR, "park", -4, D={"pace": 45})) == Odds(0.0)
    for fox in ({"pace": 29, "skills": {"running": 12}}, {"pace": 22}):
        odds = odds_of(chase_of(FOUR, "park", -4, Fox={"fatigue": 5, **fox}, rules={"fatigue": 4}))
        assert 0 < odds.chance < 1
        assert odds.margin > 0


def test_a_huge_chase_falls_back_before_it_allocates():
    rules = {"fatigue": 200, "terrains": {"steppe": 10_000}}
    odds, peak = peak_bytes(lambda: odds_of(chase_of({"A": 30, "B": 40}, "steppe", 5, rules)))
    assert not odds.exact
    assert peak < 60e6


def test_the_largest_promised_chase_is_exact_within_memory():
    odds, peak = peak_bytes(lambda: odds_of(chase_of({"A": 40, "B": 50}, "park", rules={"fatigue": 20})))
    assert odds.exact
    assert peak < 100e6


def test_two_pursuers_stay_exact_under_the_busiest_table():
    ways = [{"key": "run", "skill": "running", "difficulty": 14}]
    table = [{"from": n, "name": f"Row {n}", "setback": 10 * n + 50, "ways": ways} for n in range(-4, 26)]
    chase = chase_of({"A": 40, "B": 50}, "park", rules={"fatigue": 20, "obstacle": table})
    assert solve.affordable(model.position_of(chase).problem, 1)


def test_after_a_solve_every_turn_is_a_look_up_with_the_same_answer():
    start = chase_game({"A": 10, "B": 19}, rules={"fatigue": 8})
    with pytest.raises(NotReady):
        ready_outlook(start.scenes[SCENE])
    outlook(start.scenes[SCENE])
    waiting = do(start, "roll", [10])
    dropped = do(waiting, "attempt", rulings={"Fox": "pass", "A": "pass", "B": "fail"})
    assert list(dropped.scenes[SCENE].gaps) == ["A"]
    later = [waiting.scenes[SCENE], dropped.scenes[SCENE], replace(start.scenes[SCENE], turns=7)]
    warm = [ready_outlook(chase) for chase in later]
    for chase, seen in zip(later, warm, strict=True):
        SHARED.clear()
        assert outlook(chase) == seen
    with pytest.raises(NotReady):  # the last solve began at turn 7
        ready_outlook(start.scenes[SCENE])


def test_an_estimate_is_kept_and_repeats():
    chase = chase_of(FOUR, "street")
    with pytest.raises(NotReady):
        ready_outlook(chase)
    first = outlook(chase)
    assert ready_outlook(chase) == first
    SHARED.clear()
    assert outlook(chase) == first


def test_the_cache_drops_what_was_used_longest_ago():
    cache = Cache(3 * (ENTRY_BYTES + 100))
    for key in "abc":
        cache.put(key, key, 100)
    cache.get("a")
    cache.put("d", "d", 100)
    cache.put("huge", "huge", cache.most_bytes)
    assert [cache.get(key) for key in ("a", "b", "c", "d", "huge")] == ["a", None, "c", "d", None]


def test_threads_share_a_small_cache(monkeypatch):
    chases = [chase_of({"A": 9, "B": 12}, Fox={"skills": {"running": n}, "fatigue": 2}) for n in range(3, 9)]
    expected = [outlook(chase) for chase in chases]
    SHARED.clear()
    monkeypatch.setattr(SHARED, "most_bytes", 800_000)
    with ThreadPoolExecutor(2) as pool:
        solving = [pool.submit(outlook, chase) for chase in chases]
        while not solving[-1].done():
            for chase, answer in zip(chases, expected, strict=True):
                with suppress(NotReady):
                    assert ready_outlook(chase) == answer
            assert sum(each.size for each in SHARED._entries.values()) <= 800_000
    assert [each.result() for each in solving] == expected


def test_a_small_chase_is_at_hand_even_when_cold():
    chase = chase_of({"A": 10}, "park")
    SHARED.clear()
    assert ready_outlook(chase) == outlook(chase)
