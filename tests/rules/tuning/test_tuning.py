"""Checks, printed odds, sweeps and tuning."""

import pytest

from rollcast_rules import Refused
from rollcast_rules.dice.faces import Dice
from rollcast_rules.game.commands import perform
from rollcast_rules.kinds.chase.odds.sweeps import chase_grid
from rollcast_rules.kinds.check.odds import check_grid
from rollcast_rules.kinds.odds import odds_of, ready_outlook
from rollcast_rules.model.odds import Odds, percent
from rollcast_rules.systems.two_d6 import TWO_D6
from rollcast_rules.tuning.search import TOLERANCE
from rollcast_rules.tuning.suggestions import knobs, tune, tune_in_steps
from support.staging import SCENE, chase_game, chase_of, check_game, do, game_of, tally_game


@pytest.mark.parametrize(
    ("chance", "digits", "shown"),
    [
        (0, 0, "0%"),
        (1, 0, "100%"),
        (0.997, 0, ">99%"),
        (0.997, 1, "99.7%"),
        (1 - 1e-16, 1, ">99.9%"),
        (0.0049, 0, "<1%"),
        (0.465, 0, "47%"),  # a half goes up, as it does in the page
        (1e-100, 2, "<0.01%"),
        (0.416, 0, "42%"),
    ],
)
def test_percent(chance, digits, shown):
    assert percent(chance, digits) == shown


def test_an_estimate_says_so():
    assert (str(Odds(0.5)), str(Odds(0.5, False, 0.0001))) == ("50.0%", "about 50.0% (±0.1 points)")
    assert (Odds(0.246, False, 0.003).points(1), Odds(0.246, False, 0.003).points(0)) == (0.3, 0.7)


@pytest.mark.parametrize("difficulty", ["routine", 10, 11, 20, 21, "impossible", "9+2d6", "25-3d8+1d4", "-69+20d4"])
@pytest.mark.parametrize("failures", [0, 2, 99])
def test_a_check_matches_its_fractions(difficulty, failures):
    check = check_game(difficulty=difficulty, failures=failures).scenes[SCENE]
    chance = ready_outlook(check).odds.chance
    assert chance == pytest.approx(float(TWO_D6.exact_chance(check.next_try)), abs=1e-12)
    assert (chance == 0, chance == 1) == (
        TWO_D6.exact_chance(check.next_try) == 0,
        TWO_D6.exact_chance(check.next_try) == 1,
    )


def test_a_check_in_mid_scene():
    rolled = do(check_game(difficulty="9+2d6"), "roll_difficulty", [3, 3])
    assert odds_of(rolled.scenes[SCENE]).chance == pytest.approx(21 / 36)
    assert odds_of(do(rolled, "roll", [1, 1]).scenes[SCENE]).chance == pytest.approx((21 / 36) ** 2)
    assert odds_of(do(rolled, "roll", [6, 6]).scenes[SCENE]).chance == 1


def test_check_grid():
    check = check_game(failures=1).scenes[SCENE]
    grid = check_grid(check.rules, 2)
    assert grid["medium"][8] == odds_of(check)
    assert (grid["routine"][4], grid["high"][5], grid["impossible"]) == (Odds(1), Odds(0), {})


def test_chase_grid_cells_are_the_odds_of_those_scenes():
    rules = {"fatigue": 2}
    grid = chase_grid(do(chase_game({"A": 7, "B": 12.5}, rules=rules, risk=2), "roll", [10]).scenes[SCENE])
    for terrain, gap in (("alley", 2), ("alley", 10), ("street", 40)):
        expected = odds_of(chase_of({"A": gap, "B": gap + 5.5}, terrain, 2, rules))
        assert grid[terrain][gap].chance == pytest.approx(expected.chance, abs=1e-12)
    assert list(grid["alley"]) == list(range(2, 15))


def test_chase_grid_marks_its_estimates():
    gaps = dict.fromkeys("ABCDE", 15)
    cell = chase_grid(chase_of(gaps, rules={"fatigue": 1}))["street"][15]
    closer = odds_of(chase_of(gaps, "street", rules={"fatigue": 1}))
    assert not cell.exact
    assert cell.chance == pytest.approx(closer.chance, abs=cell.margin + closer.margin)


def applied(game, suggestion):
    for who, fields in suggestion.character_changes.items():
        game = perform(game, "change_character", None, {"who": who, **fields}, Dice()).game
    return do(game, "change_scene", **suggestion.scene_changes).scenes[SCENE]


GAMES = {
    "check": check_game(difficulty="high"),
    "rolled check": check_game(difficulty="12+2d6", failures=1),
    "impossible check": check_game(difficulty="impossible"),
    "attribute": check_game(skill="agility"),
    "untrained": check_game(skill="juggling"),
    "chase": chase_game({"A": 5.5, "B": 9}, rules={"fatigue": 2}),
    "mid-chase": do(do(chase_game({"A": 16}), "roll", [1]), "change_terrain", terrain="street"),
    "tally": tally_game(),
    "vehicles": tally_game(mode="car", move={"hunters": 12, "quarry": 10}, hp=None),
}


@pytest.mark.parametrize("target", [0.28, "58%"])
@pytest.mark.parametrize("name", GAMES)
def test_applying_a_suggestion_gives_its_odds(name, target):
    game = GAMES[name]
    tuning = tune(game.scenes[SCENE], target)
    assert tuning.suggestions or abs(tuning.now.chance - tuning.target) <= 0.05
    assert len({each.knobs for each in tuning.suggestions}) == len(tuning.suggestions)
    for suggestion in tuning.suggestions:
        assert odds_of(applied(game, suggestion)) == suggestion.odds
        on_target = abs(suggestion.odds.chance - tuning.target) <= TOLERANCE
        assert on_target == (tuning.reached and not suggestion.near_miss)


@pytest.mark.parametrize("name", ["check", "chase", "mid-chase", "tally"])
def test_each_knob_turns_alone(name):
    game = GAMES[name]
    scene = game.scenes[SCENE]
    for key, label in knobs(scene).items():
        found = [each for target in (0, 1) for each in tune(scene, target, key).suggestions]
        assert str(label)
        assert found or key in ("stunt", "tiebreak")  # at 50 against 50, with hit points to spare
        assert all(each.knobs == (key,) and odds_of(applied(game, each)) == each.odds for each in found)


def test_the_smallest_change_comes_first():
    tuning = tune(GAMES["check"].scenes[SCENE], 0.6)
    assert [str(each.description) for each in tuning.suggestions] == [
        "Difficulty from High (18) to Medium (15)",
        "Modifier from 0 to +3",
        "Fox: Climbing from +8 to +11",
    ]


def test_unreachable_names_the_nearest():
    tuning = tune(GAMES["check"].scenes[SCENE], 0.52, ["difficulty"])
    assert not tuning.reached
    assert str(tuning.summary) == "52% is unreachable; the nearest is 58%"


def test_two_knobs_when_one_is_not_enough():
    game, keys = tally_game(), ["spending", "stunt"]
    assert not any(tune(game.scenes[SCENE], 0.3, key).reached for key in keys)
    tuning = tune(game.scenes[SCENE], 0.3, keys)
    assert tuning.reached
    assert sorted(tuning.suggestions[0].knobs) == keys
    assert odds_of(applied(game, tuning.suggestions[0])).chance == pytest.approx(0.3, abs=0.02)


@pytest.mark.parametrize("target", [0.3, 0.9])
@pytest.mark.parametrize("name", ["mid-chase", "check"])
def test_suggestions_that_come_early_keep_their_place(name, target):
    game = GAMES[name]
    steps, whole = list(tune_in_steps(game.scenes[SCENE], target)), tune(game.scenes[SCENE], target)
    *early, last = steps
    assert [step.searching for step in steps] == [True] * len(early) + [False]
    assert early or last == whole
    assert bool(early) == (name != "check")
    assert all(step.suggestions == last.suggestions[: len(step.suggestions)] for step in early)
    assert all(abs(each.odds.chance - target) <= 0.02 for step in early for each in step.suggestions)
    assert all(odds_of(applied(game, each)) == each.odds for each in last.suggestions)
    assert not whole.reached or {frozenset(each.knobs) for each in whole.suggestions} <= {
        frozenset(each.knobs) for each in last.suggestions
    }


def test_a_suggestion_that_comes_early_is_offered_once():
    for target in (0.5, 0.6, 0.7):
        *_, last = tune_in_steps(chase_of({"A": 10}), target)
        assert len({each.knobs for each in last.suggestions}) == len(last.suggestions) > 1


def test_tuning_an_estimated_chase():
    game = chase_game(dict.fromkeys("ABCDE", 8), rules={"fatigue": 1})
    tuning = tune(game.scenes[SCENE], 0.6, ["head_start", "pursuers_pace"])
    assert tuning.reached
    assert all(not each.odds.exact and odds_of(applied(game, each)) == each.odds for each in tuning.suggestions)


@pytest.mark.parametrize(
    ("target", "may_change", "fix"),
    [(60, None, '"60%"'), ("much", None, "0.6"), (0.6, ["modifer"], '"modifier"'), (0.6, [], "difficulty")],
)
def test_refusals_name_the_fix(target, may_change, fix):
    with pytest.raises(Refused, match=fix):
        tune(GAMES["check"].scenes[SCENE], target, may_change)


def test_a_small_step_just_outside_the_band_comes_last():
    tuning = tune(chase_of({"A": 10}), 0.6, ["head_start", "pursuers_running"])
    assert [str(each) for each in (tuning.summary, *tuning.suggestions)] == [
        "One way to make it 60%",
        "A: Running from +9 to +10 → 59.2%",
        "Head start from 10 to 8 m → 62.5% (a near miss)",
    ]


SIDES_THAT_MOVE_AS_ONE = {
    "a driver": ({"mode": "car", "driver": "Bea"}, {"move": 8, "percent": {"con": 50}}),
    "someone who is out and has no value": ({}, {"move": 7}),
}


@pytest.mark.parametrize("name", SIDES_THAT_MOVE_AS_ONE)
def test_a_whole_side_changes_its_movement_at_once(name):
    fields, bea = SIDES_THAT_MOVE_AS_ONE[name]
    sheet = {"move": 8, "percent": {"con": 50}}
    cast = [{"name": "Fox", "player": True, **sheet}, {"name": "Ann", **sheet}, {"name": "Bea", **bea}]
    game = game_of({"kind": "tally", "hunters": ["Ann", "Bea"], "quarry": ["Fox"], **fields}, cast)
    for target in (0, 1):
        found = tune(game.scenes[SCENE], target, "movement").suggestions[0]
        after = do(game, "adjust_scene", characters=found.character_changes).scenes[SCENE]
        assert odds_of(after) == found.odds != odds_of(game.scenes[SCENE])
        roster = [{"name": who, "move": each["move"]} for who, each in found.character_changes.items()]
        assert perform(game, "import_roster", None, {"characters": roster}, Dice()).game.scenes[SCENE] == after
