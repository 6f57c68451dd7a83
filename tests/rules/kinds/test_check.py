from fractions import Fraction
from itertools import product

import pytest

from rollcast_rules.systems.two_d6 import TWO_D6
from support.rules_play import check, refusal_of

PAIRS = list(product(range(1, 7), repeat=2))


def passes(bonus, difficulty):
    """In how many of the 36 rolls the check passes."""
    start = {"mira": {"skills": {"climbing": bonus}}, "difficulty": difficulty}
    return sum(check(**start).do("roll", faces).outcome == "pass" for faces in PAIRS)


@pytest.mark.parametrize(("faces", "outcome"), [([2, 3], "fail"), ([3, 3], "pass"), ([3, 4], "pass")])
def test_c1_a_total_that_equals_or_beats_the_difficulty_passes(faces, outcome):
    scene = check().do("roll", faces)
    assert (scene.last.total, scene.outcome) == (sum(faces) + 6, outcome)


def test_c1_the_modifier_counts_and_bonuses_may_be_negative_or_large():
    assert check(modifier=-2).do("roll", [3, 4]).last.total == 11
    assert check({"skills": {"climbing": -3}}).do("roll", [1, 1]).last.total == -1
    assert check({"skills": {"climbing": 24}}).do("roll", [1, 1]).last.total == 26


def test_c1_there_are_no_criticals():
    assert check(difficulty=19).do("roll", [6, 6]).outcome == "fail"
    assert check(difficulty=8).do("roll", [1, 1]).outcome == "pass"


@pytest.mark.parametrize("verb", ["roll", "Roll", " ROLL "])
def test_c2_a_secret_check_holds_its_verdict_until_the_reveal(verb):
    play = check(secret=True)
    assert play.do(verb, [1, 2]).outcome == "fail"
    assert play.game.public("wall").shows_dice_alone
    assert "Reveal it first" in play.refused("roll", [1, 1, 1, 1])
    play.do("reveal")
    assert not play.game.public("wall").shows_dice_alone


def test_c2_a_held_roll_is_not_public():
    play = check()
    play.do("roll", [6, 6], hold=True)
    assert (play.scene.outcome, play.game.public("wall").last) == ("pass", None)
    play.do("reveal")
    assert play.game.public("wall").outcome == "pass"


@pytest.mark.parametrize(
    ("rung", "number"),
    [("routine", 6), ("easy", 9), ("basic", 12), ("medium", 15), ("high", 18), ("Nearly Impossible", 27)],
)
def test_c3_each_rung_has_its_number(rung, number):
    assert check(difficulty=rung).scene.difficulty.target == number


def test_c3_the_rungs_fit_their_descriptions():
    beginner, apprentice, journeyman, master = 4, 6, 10, 16
    assert passes(beginner, "routine") == 36
    assert passes(beginner, "easy") > 18
    assert passes(apprentice, "basic") < passes(journeyman, "basic") == 36
    assert 0 < passes(beginner, "medium") <= 3
    assert passes(beginner, "high") == 0 < passes(journeyman, "high") < passes(master, "high") == 36
    assert 0 < passes(master, "nearly-impossible") <= 3


def test_c3_an_impossible_task_has_no_roll_and_no_chance():
    play = check({"skills": {"climbing": 900}}, difficulty="impossible")
    assert play.scene.next_try.chance == 0
    assert "impossible" in play.refused("roll", [6, 6])


@pytest.mark.parametrize("written", ["18+2d6", "18+2k6", " 18 + 2K6 ", "2d6+18", "18\u00a0+\u00a02d6"])
def test_c4_a_difficulty_can_be_a_number_plus_dice(written):
    assert check(difficulty=written).do("roll", [1, 1], difficulty_faces=[2, 5]).difficulty.target == 25


def test_c4_the_difficulty_dice_are_rolled_once_for_the_task():
    play = check(difficulty="9+2d6")
    play.do("roll", [1, 1], difficulty_faces=[2, 5])
    assert "Leave the faces out" in play.refused("roll", [1, 1, 1, 1], difficulty_faces=[1, 1])
    assert play.do("roll", [1, 1, 1, 1]).last.target == 16
    play.do("fresh_roll")
    assert play.do("change_scene", who="Otto").difficulty.target == 16


def test_c4_the_chance_averages_over_unrolled_difficulty_dice():
    wins = sum(sum(own) + 6 >= 9 + sum(added) for own in PAIRS for added in PAIRS)
    assert TWO_D6.exact_chance(check(difficulty="9+2d6").scene.next_try) == Fraction(wins, 36 * 36)


def test_c4_the_dial_moves_a_rolled_difficulty_and_takes_new_dice():
    play = check(difficulty="9+2d6")
    play.do("roll_difficulty", [2, 5])
    assert play.do("turn_dial", to=20).difficulty.target == 20
    scene = play.do("turn_dial", to="10+1d4")
    assert (scene.difficulty.written, scene.difficulty.faces) == ("10+1d4", ())


def test_c5_an_attribute_roll_adds_the_attribute_and_a_missing_one_is_zero():
    assert check(skill="agility").do("roll", [2, 2]).last.total == 7
    assert check(skill="charisma", trained_only=True).do("roll", [2, 2]).last.total == 4


@pytest.mark.parametrize(
    ("skill", "attribute"),
    [
        ("acrobatics", "agility"),
        ("woodcraft", "senses"),
        ("erudition", "intelligence"),
        ("negotiation", "charisma"),
        ("crafts", "dexterity"),
        ("running", "agility"),
        ("contortion", "agility"),
        ("climbing", "strength"),
    ],
)
def test_c6_the_base_attribute_stands_in_for_a_missing_skill(skill, attribute):
    play = check({"skills": {}, "attributes": {attribute: 5}}, skill=skill)
    assert play.do("roll", [1, 1]).last.total == 7


def test_c6_a_skill_is_used_even_when_the_attribute_is_better():
    assert check({"skills": {"climbing": 0}}).do("roll", [1, 1]).last.total == 2


@pytest.mark.parametrize(
    "task",
    [
        {"skill": "smithing"},
        {"skill": "lockpicking"},
        {"skill": "juggling"},
        {"skill": "running", "trained_only": True},
    ],
)
def test_c6_without_needed_training_there_is_no_roll_and_no_chance(task):
    play = check(difficulty=2, **task)
    assert play.scene.next_try.chance == 0
    assert f"Mira has no training in {task['skill']}" in play.refused("roll", [6, 6])


def test_c6_a_skill_that_nobody_has_is_a_likely_typo():
    assert 'Did you mean "climbing"?' in refusal_of(check, skill="climbnig")


def test_c7_each_failure_adds_a_pair_and_the_worst_pair_counts():
    play = check()
    play.do("roll", [1, 1])
    assert "takes 4 faces" in play.refused("roll", [6, 6])
    assert play.do("roll", [6, 6, 1, 4]).last.total == 11
    scene = play.do("roll", [1, 6, 3, 3, 6, 6])  # whole pairs, not the two lowest dice
    assert (scene.last.total, scene.outcome) == (12, "pass")


def test_c7_the_chance_of_a_retry_is_that_of_the_worse_pair():
    wins = sum(min(sum(first), sum(second)) + 6 >= 12 for first in PAIRS for second in PAIRS)
    assert TWO_D6.exact_chance(check(failures=1).scene.next_try) == Fraction(wins, 36 * 36)


def test_c7_failures_count_by_character_also_when_they_take_turns():
    play = check()
    play.do("roll", [1, 1])
    assert play.do("change_scene", who="Otto").failures == 0
    assert play.do("change_scene", who="Mira").failures == 1
    play.do("play_again")
    play.do("change_scene", who="Otto")
    assert play.do("change_scene", who="Mira").failures == 0


def test_c8_a_fresh_roll_clears_the_failures():
    play = check(failures=2)
    play.do("fresh_roll")
    assert play.do("roll", [3, 3]).outcome == "pass"


def test_c8_a_changed_modifier_alone_is_no_fresh_roll():
    play = check()
    play.do("roll", [1, 1])
    assert play.do("change_scene", modifier=5).failures == 1


def test_a_check_is_over_on_a_pass_and_can_be_played_again():
    play = check()
    start = play.scene
    assert not play.do("roll", [1, 1]).over
    assert play.do("roll", [6, 6, 6, 6]).over
    assert "is over" in play.refused("roll", [6, 6, 6, 6])
    assert play.do("play_again") == start
