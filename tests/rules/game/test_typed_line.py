import re

import pytest

from rollcast import Character, Table
from rollcast.views.roll_preview import line_reading, preview_roll
from rollcast_rules.base.text import in_language
from rollcast_rules.game.typed_line import read_line

CAST = [
    Character("Alice", player=True, hp=11, percent={"con": 55, "spot hidden": 60}, pools={"luck": 40}),
    Character("Šárka Dvořáková", player=True, skills={"climbing": 8}),
    Character("Bob", hp=13),
    Character("Guard 1", percent={"con": 40}),
    Character("Guard 2", percent={"con": 45}),
]
SARKA = "Šárka Dvořáková"


@pytest.fixture(scope="module")
def game():
    with Table() as table:
        for character in CAST:
            table.add_character(character)
        return table._engine.game


def check(who, value, difficulty=None, **others):
    return "check", {"who": who, "value": value, **({"difficulty": difficulty} if difficulty else {}), **others}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("alice con hard", check(["Alice"], "con", "hard")),
        ("  ALICE   spot hidden ", check(["Alice"], "spot hidden")),
        ("al spot hidden hidden", check(["Alice"], "spot hidden", visibility="hidden")),
        ("alice luck extreme penalty 2 secret", check(["Alice"], "luck", "extreme", bonus=-2, secret=True)),
        ("party climbing 15", check(["Alice", SARKA], "climbing", "15")),
        (
            "sarka dvorakova climbing nearly impossible +2",
            check([SARKA], "climbing", "nearly-impossible", modifier="+2"),
        ),
        ("družina splh střední", check(["Alice", SARKA], "climbing", "medium")),
        ("tout le monde escalade élevée", check(["Alice", SARKA], "climbing", "high")),
        ("sarka šplh 10+1k6", check([SARKA], "climbing", "10+1d6")),
        ("guard 2 con", check(["Guard 2"], "con")),
        ("guard 1, alice odolnost", check(["Guard 1", "Alice"], "con")),
        ("old docker 45 hard", check(["Old docker"], "45", "hard")),
        ("docker +3 easy", check(["Docker"], "+3", "easy")),
        ("bob hp -3", ("adjust", {"who": "Bob", "pool": "hp", "by": -3})),
        ("bob pv −3", ("adjust", {"who": "Bob", "pool": "hp", "by": -3})),
        ("alice luck +5", ("adjust", {"who": "Alice", "pool": "luck", "by": 5})),
        ("2d6+1", ("roll_dice", {"dice": "2d6+1", "who": ""})),
        ("bob 4k6k3 + k8", ("roll_dice", {"dice": "4d6k3 + d8", "who": "Bob"})),
    ],
)
def test_what_a_line_means(game, typed, meant):
    line = read_line(game, typed)
    assert (line.problem, line.verb, line.args) == (None, *meant)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("alicia con", 'mean "Alice"'),
        ("alicia climbing 15", 'mean "Alice"'),
        ("alice clmbing 15", 'mean "Climbing"'),
        ("guard con", "could be Guard 1, Guard 2"),
        ("alice", "Now a skill"),
        ("sarka climbing", "rolled on 2d6"),
        ("alice con 15", "rolled on a d100"),
        ("alice con bonus 3", "-2 to 2|−2 to 2"),
        ("bob hp 3", "with its sign"),
        ("party hp -3", "no hit points"),
        ("sarka hp -3", "Šárka"),
        ("2d", "."),
        ("x" * 301, "300"),
    ],
)
def test_a_bad_line_names_its_problem(game, typed, problem):
    reading = line_reading(game, {"line": typed})
    assert not reading["verb"]
    assert re.search(problem, reading["problem"]), reading["problem"]


def test_completions_follow_the_slot_and_the_readers_language(game):
    def offered(typed):
        return [each.line for each in read_line(game, typed).completions]

    assert offered("dvo") == [f"{SARKA} "]
    assert offered("alice spot h") == ["alice Spot hidden "]
    assert offered("alice con ")[:3] == ["alice con Regular ", "alice con Hard ", "alice con Extreme "]
    with in_language("cs"):
        assert offered("sarka cli") == ["sarka Šplh "]


def test_a_reading_gives_the_odds_and_keeps_the_switches(game):
    reading = line_reading(game, {"line": "alice con hard", "visibility": "silent"})
    assert reading["meaning"] == "Alice · Constitution · Hard · 27% · Silent"


def test_the_line_says_that_hold_will_keep_a_roll_back(game):
    assert line_reading(game, {"line": "alice con", "hold": True})["meaning"].endswith("held until you reveal it")
    assert line_reading(game, {"line": "2d6 hidden", "hold": True})["meaning"] == "2d6 · Hidden"


def test_the_line_and_the_rung_give_one_chance(game):
    for value in range(1, 100):
        (ladder, _) = preview_roll(game, {"who": ["Docker"], "value": value, "bonus": 1})["ladders"]
        assert line_reading(game, {"line": f"docker {value} bonus"})["meaning"].endswith(ladder["rungs"][0]["figure"])


@pytest.mark.parametrize("typed", ["party hp +3", "party push", "party con"])
def test_a_party_that_is_all_down_is_told_so(typed):
    with Table() as table:
        table.add_character(Character("Alice", player=True, hp=0, max_hp=9, percent={"con": 55}))
        assert "is down" in str(read_line(table._engine.game, typed).problem)
