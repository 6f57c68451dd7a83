"""The shipped lessons say what the rules and the odds engine say."""

import json
import re
import tomllib

import pytest

from rollcast import Lesson
from rollcast.apps.lesson.script import SHIPPED, lesson_path
from rollcast.notebook.requests import Request
from rollcast_rules.base.text import LANGUAGES, in_language


def pages(name, language="en"):
    """Each step before and after its reveal."""
    lesson = Lesson(name, language=language)
    lesson.reset()
    with in_language(language):
        for number in range(1, len(lesson._view()["steps"]) + 1):
            lesson.step = number
            before = {**lesson._view()["page"], "why": lesson._view()["why"]}
            lesson._handle(Request({"do": "answer", "args": {"step": number}}, []))
            yield before, {**lesson._view()["page"], "why": lesson._view()["why"]}


TRUTHS = {
    "check": [
        "It passes",
        "The chance is 58.3%",  # 21/36
        "The chance is 41.7%",  # 15/36
        "The chance is 83.3%",  # 30/36
        "The chance is 0.0%",
        "The chance is 34.0%",  # (21/36)²
        "It fails",
        "The chance is 83.3%",
    ],
    "chase": [
        "It goes on",
        "Escaped",
        "It goes on",
        "Best: Through a house",
        "Caught",
        "Escaped",
        "Best: −5",
        "Best: +5",
        "Best: Giardini",
    ],
    "tally": ["Cécil rolls", "The hunters", "The chance", "The quarry", "A tie", "Best: Spend", "The chance"],
    "d100": ["It passes", "The chance is 35.0%", "It fails", "The chance is 57.5%", "It fails"],  # (5×64 + 5×51)/1000
    "d20": ["It passes", "The chance is 55.0%", "The chance is 79.8%", "The chance is 30.3%", "It fails"],
}


@pytest.mark.parametrize("name", SHIPPED)
def test_the_answers_are_those_that_the_texts_explain(name):
    truths = [after["question"]["truth"] for _, after in pages(name) if after["question"]]
    assert [truth[: len(start)] for truth, start in zip(truths, TRUTHS[name], strict=True)] == TRUTHS[name]


def test_the_route_step_prices_each_leg_once_it_is_answered_and_takes_the_best():
    before, after = next(each for each in pages("chase") if "the way forks" in each[0]["text"][0])
    assert [option["key"] for option in before["question"]["options"]] == ["Rialto", "Giardini"]
    assert (before["chart"], before["graphics"][0]["graphic"]["odds"]) == (None, None)
    rialto, giardini = after["chart"]["bars"]
    assert 0 < rialto["share"] < giardini["share"] and (rialto["marked"], giardini["marked"]) == (False, True)
    assert after["question"]["correct"] == ["Giardini"]
    assert [each["graphics"][0]["graphic"]["terrain"]["sight"] for each in (before, after)] == [50, 100]


def test_the_checks_charts():
    charts = [after["chart"] for _, after in pages("check")]
    assert sum(cell.get("passes", 0) for row in charts[1]["parts"][0] for cell in row) == 21
    lesson = Lesson("check", language="en")
    lesson.step = 3  # now that every question is answered
    high = next(row for row in lesson._view()["page"]["chart"]["parts"][0] if row[0]["text"] == "High")
    assert [cell["shade"] for cell in high[1:]] == pytest.approx([0, 1 / 36, 15 / 36, 1])
    assert [round(100 * bar["share"], 1) for bar in charts[5]["bars"][:3]] == [58.3, 34.0, 19.8]


def test_the_tie_is_rewound_and_picked_differently():
    stunt, spend = (after["graphics"][0]["graphic"] for _, after in list(pages("tally"))[5:7])
    assert [(each["hunters"]["wins"], each["quarry"]["wins"]) for each in (stunt, spend)] == [(1, 2), (2, 1)]


@pytest.mark.parametrize("name", SHIPPED)
def test_nothing_gives_the_answer_before_the_prediction(name):
    shown_before = "[]"
    for before, after in pages(name):
        if before["question"]:
            assert not any(
                (before["question"]["truth"], before["question"]["correct"], before["answer"], before["why"])
            )
            assert not re.search(r'"chance": \d|"passes": true|"role": "\w', json.dumps(before))
            if not before["question"]["options"] and after["graphics"]:
                chance = re.search(r'"chance": [\d.]+', json.dumps(after["graphics"]))[0]
                assert chance + "," not in shown_before
        shown_before = json.dumps(after["graphics"])


@pytest.mark.parametrize("name", SHIPPED)
def test_every_text_is_in_every_language(name):
    document = tomllib.loads(lesson_path(name).read_text(encoding="utf-8"))
    texts = [document[key] for key in ("title", "goal", "tips")] + [scene["name"] for scene in document["scene"]]
    texts += [step[key] for step in document["step"] for key in ("title", "text", "question", "answer") if key in step]
    assert [each for each in texts if tuple(each) != LANGUAGES] == []
    assert [each for each in texts if len({tuple(re.findall(r"{\w+}", one)) for one in each.values()}) > 1] == []


def test_czech_has_its_own_dice_and_commas():
    shown = json.dumps([page for name in SHIPPED for page in pages(name, "cs")], ensure_ascii=False)
    assert "2k6" in shown and "58,3\u00a0%" in shown
    assert re.findall(r"(?<!\"system\": {\"name\": \")\b\d?d(?:6|20|100)\b(?!\":)|\d\.\d\s?%|\{chance\}", shown) == []


def test_the_tie_is_not_priced_before_the_pick_is_asked_for():
    steps = list(pages("tally"))
    tie = steps[4][1]["graphics"][0]["graphic"]
    assert tie["tie"] and (tie["showOdds"], tie["outlook"]) == (False, None)
    assert steps[6][0]["graphics"][0]["graphic"]["outlook"]["best"] == "spend"


def test_the_ladder_leaves_out_every_cell_that_a_later_step_asks_for():
    page = list(pages("check"))[2][1]
    rows = [[cell["text"] for cell in row] for row in page["chart"]["parts"][0]]
    untold = [(name, chances.index("?")) for name, *chances in rows if "?" in chances]
    assert untold == [("Easy", 0), ("Medium", 2), ("High", 0)]
    assert "beginner" not in page["answer"][0]


@pytest.mark.parametrize(
    ("name", "step", "drawn"),
    [
        ("check", 6, {"roll": None, "nextTry": 2}),
        ("check", 7, {"roll": None, "nextTry": 2}),
        ("chase", 7, {"last": None, "turn": 10}),
        ("tally", 4, {"last": None, "round": 2}),
        ("tally", 5, {"last": None, "round": 3}),
    ],
)
def test_a_question_is_asked_over_the_roll_to_come(name, step, drawn):
    before, _after = list(pages(name))[step - 1]
    assert drawn.items() <= before["graphics"][0]["graphic"].items()
