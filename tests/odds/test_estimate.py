"""Chases too large to solve, and what is kept between turns."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest

from odds.staging import HOUSE_TABLE, SCENE, chase_game, chase_of, do
from rollcast_rules.odds import NotReady, Odds, chase_length, odds_of, outlook, ready_outlook
from rollcast_rules.odds.cache import ENTRY_BYTES, SHARED, Cache
from rollcast_rules.odds.chase import model, solve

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


@pytest.mark.parametrize(
    "game",
    [
        chase_game({"A": 12.5, "B": 14, "C": 18}, risk=-4, B={"fatigue": 1}),
        chase_game({"A": 10, "B": 14}),
        do(chase_game({"A": 10, "C": 14}, rules={"obstacle": HOUSE_TABLE}), "roll", [9]),
    ],
)
def test_the_estimate_covers_the_exact_value(game, monkeypatch):
    chase = game.scenes[SCENE]
    exact, exact_length = outlook(chase), chase_length(chase)
    monkeypatch.setattr(solve, "MOST_PURSUERS", 1)
    estimate, estimated_length = outlook(chase), chase_length(chase)
    assert exact.odds.exact
    assert not estimate.odds.exact
    assert "Simulated" in str(estimate.odds.policy)
    # The margin is the sampling error. Where there are picks to make, the stated policy also trails best play a little.
    trailing = 0 if chase.risk == -4 else 0.015
    assert -trailing - estimate.odds.margin <= estimate.odds.chance - exact.odds.chance <= estimate.odds.margin
    for key, odds in estimate.choices.items():
        assert 0 < odds.margin <= 0.01
        assert -trailing - 2 * odds.margin <= odds.chance - exact.choices[key].chance <= 2 * odds.margin
    assert not estimated_length.exact
    assert estimated_length.mean == pytest.approx(exact_length.mean, rel=0.1)


def test_an_estimate_is_certain_only_when_that_is_proved():
    assert odds_of(chase_of(FOUR, "park", Fox={"pace": 45})) == Odds(1.0)
    assert odds_of(chase_of(FOUR, "park", -4, D={"pace": 45})) == Odds(0.0)
    for fox in ({"pace": 29, "skills": {"running": 12}}, {"pace": 22}):
        odds = odds_of(chase_of(FOUR, "park", -4, Fox={"fatigue": 5, **fox}, rules={"fatigue": 4}))
        assert 0 < odds.chance < 1
        assert odds.margin > 0


def test_a_huge_chase_falls_back_before_it_allocates():
    rules = {"fatigue": 1000, "terrains": {"steppe": 10_000}}
    for gaps in ({"A": 30}, {"A": 30, "B": 40}):
        odds, peak = peak_bytes(lambda gaps=gaps: odds_of(chase_of(gaps, "steppe", 5, rules)))
        assert not odds.exact
        assert peak < 20e6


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
            assert SHARED.size <= 800_000
    assert [each.result() for each in solving] == expected


def test_a_small_chase_is_at_hand_even_when_cold():
    chase = chase_of({"A": 10}, "park")
    SHARED.clear()
    assert ready_outlook(chase) == outlook(chase)
