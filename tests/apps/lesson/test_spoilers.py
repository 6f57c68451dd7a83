"""No step shows the answer to the next question, until that has been answered."""

import json
import re

import pytest

from rollcast import Lesson, Refused
from rollcast.notebook.requests import Request
from rollcast_rules.kinds.odds import outlook

CAST = """
character = [
  { name = "Mira", player = true, move = 8, hp = 9, percent = { con = 55 }, skills = { climbing = 4, running = 7 } },
  { name = "Pia", player = true, move = 8, hp = 9, percent = { con = 70 } },
  { name = "Guard", move = 8, percent = { con = 60 }, skills = { running = 6 } },
  { name = "Scout", move = 8, percent = { con = 65 } },
]
scene = [
  { name = "Wall", kind = "check", who = "Mira", skill = "climbing", difficulty = 12 },
  { name = "Other wall", kind = "check", who = "Mira", skill = "climbing", difficulty = 12 },
  { name = "Yard", kind = "chase", fugitive = "Mira", pursuers = { Guard = 10 }, terrain = "alley" },
  { name = "Hunt", kind = "tally", hunters = ["Mira", "Pia"], quarry = ["Guard", "Scout"] },
]
"""
FAIL, PASS = '{ do = "roll", faces = [1, 2] }', '{ do = "roll", faces = [6, 6] }'
FAIL_AGAIN = '{ do = "roll", faces = [1, 2, 1, 2] }'
TIE = 'scene = "Hunt", play = { do = "roll", faces = [40, 2, 40, 8] }'
CHANCE, BEST = 'ask = "chance"', 'ask = "best"'


@pytest.fixture
def lesson_of(tmp_path):
    def write(*steps):
        listed = ", ".join(f"{{ {step} }}" for step in steps)
        (tmp_path / "mine.toml").write_text(f"{CAST}step = [{listed}]", encoding="utf-8")
        return Lesson(tmp_path / "mine.toml")

    return write


def revealed(lesson, number):
    lesson.step = number
    lesson._handle(Request({"do": "answer", "args": {"step": number}}, []))
    lesson._engine.odds.get = outlook  # at once, and not in the background
    return lesson._view()


def tells(view, odds):
    shown = json.dumps(view, ensure_ascii=False)
    numbers = [float(each) for each in re.findall(r"\b0\.\d+", shown)]
    return str(odds) in shown or pytest.approx(odds.chance) in numbers


@pytest.mark.parametrize(
    "steps",
    [
        ('text = "Meet Mira"', 'text = "And her wall"', CHANCE),
        ('text = "Her chance is {chance}"', CHANCE),
        ('title = "At {chance}"', CHANCE),
        ('text = "A twin"', f'scene = "Other wall", {CHANCE}'),
        (f"then = {PASS}", 'text = "Lucky?"', f'play = {{ do = "play_again" }}, {CHANCE}'),
        (f"{CHANCE}, then = {FAIL}", CHANCE),
        (f'{CHANCE}, chart = "retries"', f"play = {FAIL}, {CHANCE}"),
        (f'{CHANCE}, chart = "retries"', f"play = {FAIL}, {CHANCE}", f"play = {FAIL_AGAIN}, {CHANCE}"),
        ('text = "A twin"', 'scene = "Hunt", ask = "quarry-roller"', f'scene = "Other wall", {CHANCE}'),
        ('chart = "ladder"', CHANCE),
        ('chart = "thousand"', CHANCE),
        ('text = "Later"', 'scene = "Hunt", ask = "quarry-roller"', f'scene = "Wall", {CHANCE}'),
        ('scene = "Yard", chart = "terrains"', f'play = {{ do = "change_terrain", terrain = "park" }}, {CHANCE}'),
        (f'scene = "Yard", {BEST}', CHANCE),
        (f'{TIE}, {BEST}, then = {{ do = "settle_tie", pick = "concede" }}', CHANCE),
    ],
)
def test_a_chance_is_kept_back_until_it_has_been_asked(lesson_of, steps):
    lesson = lesson_of(*steps)
    answer = lesson._progress.script.steps[-1].outlook.odds

    def told():
        views = [revealed(lesson, number) for number in range(1, len(steps))]
        # Other cells of the ladder have the same chance, which nobody can tell to be the answer.
        for chart in (view["page"]["chart"] for view in views):
            if chart and chart["kind"] == "ladder":
                chart["parts"] = [row[1] for row in chart["parts"][0]]
        return any(tells(view, answer) for view in views)

    assert not told()
    revealed(lesson, len(steps))
    assert told()


@pytest.mark.parametrize("first", [TIE, f"{TIE}, {CHANCE}", f'{TIE}, chart = "choices"', f'{TIE}, text = "{{best}}"'])
def test_prices_are_kept_back_until_the_best_pick_has_been_asked(lesson_of, first):
    lesson = lesson_of(first, 'text = "Think"', BEST)
    stunt = lesson._progress.script.steps[-1].outlook.choices["stunt"]
    for number in (1, 2):
        view = revealed(lesson, number)
        assert not tells(view, stunt) and "Spend" not in str(view["page"]["text"])
    revealed(lesson, 3)
    assert tells(revealed(lesson, 1), stunt)


def test_a_scene_that_is_played_again_is_not_asked_about_under_its_ending(lesson_of):
    lesson = lesson_of(f'play = {PASS}, ask = "outcome", then = [{{ do = "play_again" }}, {FAIL}]')
    assert lesson._view()["page"]["graphics"] == []
    assert revealed(lesson, 1)["page"]["graphics"][0]["graphic"]["roll"]["verdict"] == "fail"


def test_the_cells_are_not_counted_before_they_are_asked_for(lesson_of):
    assert "True" not in str(revealed(lesson_of('chart = "cells"', CHANCE), 1)["page"]["chart"])


def test_who_rolls_is_kept_back_side_by_side(lesson_of):
    lesson = lesson_of('scene = "Hunt"', 'ask = "quarry-roller"', 'ask = "hunters-roller"')
    seen = []
    for number in (1, 2, 3):
        page = revealed(lesson, number)["page"]
        rollers = [name["text"] for side in page["chart"]["parts"] for name, *_ in side if name.get("shade")]
        seen.append((rollers, len(page["graphics"]), page["canTry"]))
    assert seen == [([], 0, False), (["Guard"], 0, False), (["Mira", "Guard"], 1, True)]


@pytest.mark.parametrize("steps", [('text = "Go"', CHANCE), (TIE, BEST)])
def test_free_play_leaves_out_the_odds_that_are_asked_for(lesson_of, steps):
    lesson = lesson_of(*steps)
    lesson._handle(Request({"do": "try", "args": {"on": True}}, []))
    scene = lesson._view()["trying"]["scene"]
    assert not tells([scene["graphic"], scene["outlook"]], lesson._progress.script.steps[1].outlook.odds)


def test_a_chases_prices_wait_for_the_prediction(lesson_of):
    lesson = lesson_of('scene = "Yard"', BEST)
    assert not revealed(lesson, 1)["page"]["canTry"]
    with pytest.raises(Refused, match="Predict first"):
        lesson._handle(Request({"do": "try", "args": {"on": True}}, []))


def test_a_blank_waits_for_its_own_question(lesson_of):
    lesson = lesson_of(f'title = "At {{chance}}", text = "It is {{chance}}", {CHANCE}')
    views = lesson._view(), revealed(lesson, 1)
    assert [(each["steps"][0][0], each["page"]["text"]) for each in views] == [
        ("At ?", ["It is ?"]),
        ("At 41.7%", ["It is 41.7%"]),
    ]


def test_an_outcome_shows_the_dice_of_every_action_that_stands(lesson_of):
    turn = '{ do = "roll", risk = 0, faces = [10] }, { do = "attempt", way = "run", faces = [4, 3, 1, 2] }'
    undone = '{ do = "roll", risk = 0, faces = [19] }, { do = "undo" }'
    ruled = '{ do = "change_terrain", terrain = "park" }'
    page = lesson_of(f'scene = "Yard", ask = "outcome", then = [{undone}, {turn}, {ruled}]')._view()["page"]
    thrown = [(owner, [face for _name, face in dice]) for owner, dice in page["question"]["dice"]]
    assert (thrown, page["rolls"]) == ([("Mira", ["10"]), ("Mira", ["4", "3"]), ("Guard", ["1", "2"])], True)
