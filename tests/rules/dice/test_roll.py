import itertools
import json
import random

import pytest

from rollcast.cli import main
from rollcast_rules import Refused
from rollcast_rules.dice.faces import Dice, MoreFaces
from rollcast_rules.dice.notation import parse, roll

MARKS = ("dropped", "rerolled", "exploded", "added", "success", "failure")


def rolled(typed, faces):
    return roll(parse(typed), Dice(faces=faces))


def marked(group):
    return [" ".join([str(die.face), *(mark for mark in MARKS if getattr(die, mark))]) for die in group.dice]


@pytest.mark.parametrize(
    ("typed", "faces", "total", "dice"),
    [
        ("4d6kh3", [2, 5, 2, 6], 13, ["2", "5", "2 dropped", "6"]),
        ("2d6ro1", [1, 4, 1], 5, ["1 rerolled", "1", "4"]),
        ("2d6rr<=2kl1", [1, 4, 2, 6], 4, ["1 rerolled", "2 rerolled", "6 dropped", "4"]),
        ("2d6!", [6, 3, 6, 1], 16, ["6 exploded", "6 exploded added", "1 added", "3"]),
        ("2d6!!kl1", [6, 3, 1], 3, ["6 dropped exploded", "1 dropped added", "3"]),
        ("2d6!!6>=8", [6, 3, 2], 1, ["6 exploded success", "2 added", "3"]),
        ("2d10>=8f1!", [10, 1, 8], 1, ["10 exploded success", "8 added success", "1 failure"]),
        ("3dF", [-1, 0, -1], -2, ["-1", "0", "-1"]),
    ],
)
def test_each_die_says_what_became_of_it(typed, faces, total, dice):
    result = rolled(typed, faces)
    assert (result.total, result.faces, marked(result.groups[0])) == (total, tuple(faces), dice)


def test_real_dice_are_asked_for_wave_by_wave():
    faces, asked = [], []
    for thrown in ([6], [6, 1], [2, 6, 3], [5]):
        with pytest.raises(MoreFaces) as caught:
            rolled("2d6! - 2*d8ro1", faces)
        asked.append([len(die.faces) for die in caught.value.dice])
        faces += thrown
    assert asked == [[6, 6, 8], [6, 8], [6, 6, 8], [6]]
    assert rolled("2d6! - 2*d8ro1", faces).total == (6 + 2) + (6 + 6 + 5) - 2 * 3


@pytest.mark.parametrize(
    ("typed", "faces", "says"),
    [
        ("2d6!", [6, 1, 7], "faces, die 3: A d6 can't show 7"),
        ("2d6", [1, 2, 3], "only 2 faces"),
        ("2d6", itertools.repeat(1), "only 2 faces"),
        ("3", [1], "Leave the faces out"),
        ("2d6", "12", "list"),
        ("d6rr3", [3] * 10, "can't end on 3"),
    ],
)
def test_wrong_faces_are_refused_and_not_recorded(typed, faces, says):
    dice = Dice()
    with pytest.raises(Refused, match=says):
        dice = Dice(faces=faces)
        roll(parse(typed), dice)
    assert dice.taken == {}


def test_a_die_explodes_nine_times_at_most():
    assert roll(parse("d6!"), Dice(lambda sides: sides)).faces == (6,) * 10


def test_the_longest_chain_of_rerolls_ends_on_a_standing_face_and_replays():
    expression, dice = parse("1000d1000rr<=999"), Dice(lambda sides: 1)
    result = roll(expression, dice)
    assert (result.total, len(result.faces), dice.typed) == (1_000_000, 10_000, False)
    again = Dice(None, **json.loads(json.dumps(dice.taken)))
    assert roll(expression, again) == result
    again.finish()
    assert again.typed


def test_the_last_reroll_is_even_among_the_standing_faces():
    def last(pick):
        script = iter([3] * 9 + [pick])
        return roll(parse("d6rr3"), Dice(lambda sides: next(script))).total

    assert [last(pick) for pick in range(1, 6)] == [1, 2, 4, 5, 6]


def test_given_faces_win_over_the_source():
    assert roll(parse("2d6"), Dice(lambda sides: random.randint(1, 2), faces=[5, 6])).total == 11


def test_the_command_prints_json(capsys):
    assert main(["dice", "--json", "--", "-2k6"]) == 0
    printed = json.loads(capsys.readouterr().out)
    faces = printed.pop("faces")
    assert printed == {"notation": "-2d6", "total": -sum(faces), "min": -12, "max": -2, "mean": -7.0}


def test_the_command_prints_the_dice(capsys):
    assert main(["dice", "2d1kh1", "+", "3"]) == 0
    assert capsys.readouterr().out == "2d1kh1+3 = 4\n  2d1kh1: 1, 1 (dropped)\n  from 4 to 4, mean 4\n"


def test_the_command_refuses_on_standard_error(capsys):
    assert main(["dice", "--json", "3d6r1"]) == 2
    out, error = capsys.readouterr()
    assert not out
    assert "3d6ro1" in error
