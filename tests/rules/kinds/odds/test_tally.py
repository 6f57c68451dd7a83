"""A tally's odds against the rules that play it."""

import math
import random
from collections import Counter
from dataclasses import replace
from itertools import product
from statistics import fmean, stdev

import pytest

from rollcast_rules import Refused, percentile, success_level
from rollcast_rules.kinds.odds import odds_of, outlook, ready_outlook
from rollcast_rules.kinds.tally.odds import expected_hp_cost, tally_grid, tie_policy_odds
from rollcast_rules.kinds.tally.state import TieTerms
from rollcast_rules.model.odds import percent
from rollcast_rules.systems.d100 import LEVELS, level_chances
from support.staging import SCENE, do, game_of, tally_game

TIE, WIN, LOSS = [70, 0, 70, 0], [70, 0, 30, 0], [30, 0, 70, 0]


def after(game, *rounds):
    for faces in rounds:
        game = do(game, "roll", faces)
    return game


@pytest.mark.parametrize("extra", range(-2, 3))
def test_levels_match_every_roll(extra):
    tens = product(range(0, 100, 10), repeat=1 + abs(extra))
    results = Counter(percentile(faces, units, extra) for faces in tens for units in range(10))
    for value in (0, 1, 4, 5, 10, 49, 50, 73, 95, 96, 99, 100, 199, 200, 495, 999):
        levels = Counter()
        for result, ways in results.items():
            levels[success_level(result, value)] += ways
        assert level_chances(value, extra) == pytest.approx([levels[each] / results.total() for each in LEVELS])


@pytest.mark.parametrize(
    "start",
    [
        tally_game(45, 60, hp=3, lead=1),
        tally_game(ties="spend", hp_cost=2, hp=5, lead=-1, rules={"dice_per_point": 2}),
        after(do(after(tally_game(hp=3, stunt=30), TIE), "settle_tie", pick="spend"), LOSS, TIE),
    ],
    ids=["best", "house-ruled", "mid-scene"],
)
def test_played_games_agree(start):
    rng, wins, costs = random.Random(2), [], []
    for _ in range(400):
        game = start
        while (tally := game.scenes[SCENE]).outcome is None:
            if not tally.tied:
                game = do(game, "roll", rng=rng)
            elif tally.ties == "spend":
                game = do(game, "settle_tie", pick="concede" if tally.why_not_spend() else "spend")
            else:
                game = do(game, "settle_tie", rng=rng, pick=outlook(tally).best)
        wins.append(tally.outcome == "escaped")
        costs.append(tally.hp_spent - start.scenes[SCENE].hp_spent)
    for samples, expected in (
        (wins, odds_of(start.scenes[SCENE]).chance),
        (costs, expected_hp_cost(start.scenes[SCENE])),
    ):
        assert fmean(samples) == pytest.approx(expected, abs=3 * stdev(samples) / math.sqrt(len(samples)))


def test_picks_on_the_deciding_tie():
    tally = after(tally_game(stunt=40), WIN, WIN, LOSS, LOSS, TIE).scenes[SCENE]
    seen = ready_outlook(tally)
    assert {key: odds.chance for key, odds in seen.choices.items()} == {
        "stunt": pytest.approx(0.4),
        "spend": 1,
        "concede": 0,
    }
    assert (seen.best, seen.odds.chance, expected_hp_cost(tally)) == ("spend", 1, 1)
    assert ready_outlook(replace(tally, tie=TieTerms(stunt=100))).choices["stunt"].chance == pytest.approx(0.99)


@pytest.mark.parametrize("options", [{"hp": None}, {"hp": 1}, {"spending": False}])
def test_no_spending_when_it_cannot_be_paid(options):
    tally = after(tally_game(**options), TIE).scenes[SCENE]
    assert list(outlook(tally).choices) == ["stunt", "concede"]
    assert odds_of(tally) == tie_policy_odds(tally)["stunt"]


def test_spent_hit_points_count_against_the_budget():
    tally = do(after(tally_game(hp_budget=1), TIE), "settle_tie", pick="spend").scenes[SCENE]
    assert odds_of(tally) == odds_of(after(tally_game(spending=False), WIN).scenes[SCENE])
    assert expected_hp_cost(tally) == 0


def test_only_a_clinched_tally_is_certain():
    assert odds_of(after(tally_game(), WIN, WIN, WIN).scenes[SCENE]).chance == 1
    assert odds_of(after(tally_game(), LOSS, LOSS, LOSS, TIE).scenes[SCENE]).chance == 0
    assert 0.9999 < odds_of(tally_game(999, 0, lead=5, rules={"dice_cap": 5}).scenes[SCENE]).chance < 1


def test_a_split_tally_has_no_odds():
    cast = [{"name": name, "move": 8, "percent": {"con": 50}, "player": name == "A"} for name in "ABC"]
    game = game_of({"kind": "tally", "hunters": ["A"], "quarry": ["B", "C"]}, cast)
    tally = do(game, "split", follow={"A": ["B"]}).scenes[SCENE]
    assert outlook(tally) is None
    with pytest.raises(Refused, match="each part"):
        odds_of(tally)


def test_ties_alone_move_even_odds_from_21_to_79():
    shown = {ties: percent(odds.chance) for ties, odds in tie_policy_odds(tally_game().scenes[SCENE]).items()}
    assert shown == {"best": "79%", "concede": "21%", "stunt": "50%", "spend": "79%"}


@pytest.mark.parametrize("ties", ["best", "concede", "stunt", "spend"])
def test_grid_cells_are_the_odds_of_those_scenes(ties):
    grid = tally_grid(tally_game(against=60, hp=3).scenes[SCENE], ties)
    for lead, value in product(grid, (10, 45, 95)):
        assert grid[lead][value] == odds_of(tally_game(value, 60, 3, lead, ties=ties).scenes[SCENE])
