"""A teacher's own file, and a learner's way through it."""

import random
from pathlib import Path

import pytest

from rollcast import Lesson, Refused, RuleCard, Table, TeachingPlan
from rollcast.cli import main
from rollcast.files.examples import example
from rollcast.notebook.requests import Request
from rollcast_rules.base.text import in_language
from support.bench_page import Page

SAMPLE = example("my-lesson.toml")


@pytest.fixture
def write(tmp_path):
    def write_lesson(content=SAMPLE, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(content.encode(encoding))
        return tmp_path / "mine.toml"

    return write_lesson


def press(lesson, verb, **args):
    lesson._handle(Request({"do": verb, "args": args}, []))
    return lesson._view()


@pytest.mark.parametrize(("guess", "right"), [("58", True), ("53", True), ("63", True), ("52", False), ("64", False)])
def test_a_chance_counts_within_five_points(write, guess, right):
    view = press(Lesson(write()), "answer", step=1, guess=guess)
    assert (guess in view["page"]["question"]["correct"]) is view["steps"][0][1] is right
    assert view["page"]["answer"] == ["She needs 7 or more on the dice: 58.3%."]


def test_the_answer_follows_the_house_rules(write):
    source = SAMPLE.replace("difficulty = 12", 'difficulty = "basic"') + "\n[rules.ladder]\nbasic = 14\n"
    assert press(Lesson(write(source)), "answer", step=1)["page"]["question"]["truth"].endswith("27.8%")


def test_a_prediction_is_final_and_a_bad_one_is_refused(write):
    lesson = Lesson(write())
    for bad in ({"step": 1, "guess": "101"}, {"step": 2, "guess": "50"}):
        with pytest.raises(Refused):
            press(lesson, "answer", **bad)
    with pytest.raises(Refused, match="Predict first"):
        press(lesson, "try", on=True)
    press(lesson, "answer", step=1, guess="10")
    assert press(lesson, "answer", step=1, guess="58")["steps"][0][1] is False


def test_running_the_cell_again_keeps_the_place_until_reset(write):
    first, seen = Lesson(write()), []
    first.observe(lambda change: seen.append(change.new), "step")
    press(first, "answer", step=1, guess="58")
    first.step = 2
    again = Lesson(write())
    assert (again.step, again._view()["steps"][0][1]) == (2, True)
    again.reset()
    assert (seen, first._view()["steps"][0][1]) == ([2, 1], None)


def test_an_edit_shows_at_the_same_step_and_a_mistake_loses_nothing(write):
    lesson = Lesson(write())
    lesson.step = 2
    with pytest.raises(Refused):
        Lesson(write(SAMPLE + "["))
    assert Lesson(write(SAMPLE.replace("goes up by one", "is {a bit higher} <b>")))._view()["page"]["text"] == [
        "The difficulty is {a bit higher} <b>."
    ]


def test_free_play_leaves_the_script_alone(write):
    lesson = Lesson(write())
    scripted = press(lesson, "answer", step=1)["page"]
    press(lesson, "try", on=True)
    roll = {"scene": "the wall", "faces": {"faces": [6, 6]}, "revision": lesson._engine.revision}
    lesson._handle(Request({"do": "roll", **roll}, []))
    assert lesson._view()["trying"]["scene"]["over"]
    assert press(lesson, "try", on=False)["page"] == scripted


def test_a_thousand_rolls_settle_on_the_curve(write, monkeypatch):
    source = random.Random(1)
    monkeypatch.setattr("rollcast.apps.lesson.sample.random_face", lambda sides: source.randint(1, sides))
    lesson = Lesson(
        write(
            SAMPLE.replace('"cells"', '"thousand"\nplay = { do = "roll", faces = [1, 1] }').replace(
                "[2, 5]", "[2, 5, 2, 5]"
            )
        )
    )
    press(lesson, "answer", step=1)
    sample = press(lesson, "roll_many", count=1000)["sample"]
    assert sample["trail"][-1] == (1000, pytest.approx((21 / 36) ** 2, abs=0.04))
    assert all(seen == pytest.approx(exact, abs=0.04) for _, exact, seen, _ in sample["sums"])
    assert press(lesson, "roll_many", count=0)["sample"]["trail"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_reads_alike(write, encoding):
    clean = Lesson(write())._view()
    assert Lesson(write(SAMPLE.replace("\n", "\r\n").replace("[[step]]", "[[Step]]", 1), encoding))._view() == clean


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[2, 5]", "[2, 7]", "mine.toml, step 2, then, action 1.*die 2"),
        (", faces = [2, 5]", "", "step 2, then, action 1.*2 faces"),
        ('do = "roll"', 'do = "rol"', 'step 2.*Did you mean "roll"'),
        ('ask = "chance"', 'ask = "chanse"', 'step 1, ask.*Did you mean "chance"'),
        ('ask = "chance"', 'ask = "best"', "step 1.*needs a choice"),
        ('ask = "chance"', 'ask = "quarry-roller"', "step 1.*Only a tally"),
        ('ask = "chance"', 'ask = "outcome"', "step 1.*needs a roll"),
        ('ask = "chance"', 'question = "Well?"', "step 1.*needs ask"),
        ('ask = "chance"', "part = 1", "step 1.*split"),
        ('ask = "chance"', 'scene = "The well"', 'step 1, scene.*Did you mean "The wall"'),
        ('chart = "cells"', 'chart = "terrains"', "step 1.*needs a chase"),
        ('title = "A dry wall"', 'title.de = "Mauer"', "step 1, title.*language"),
        ('title = "A dry wall"', 'titel = "x"', 'Did you mean "title"'),
        ("{chance}", "{odds}", "step 1, answer: {odds} can’t.*{chance}"),
        ("{chance}", "{best}", "step 1, answer: {best} can’t"),
        ("version = 1", "version = 2", "Update rollcast"),
        ("[[step]]", "[[stop]]", 'Did you mean "step"'),
        ("play = [", "play = [" + '{ do = "play_again", times = 100 }, ' * 21, "at most 2000 actions"),
    ],
)
def test_a_mistake_names_its_place(write, old, new, said):
    assert old in SAMPLE
    with pytest.raises(Refused, match=said):
        Lesson(write(SAMPLE.replace(old, new)))


def test_an_unknown_lesson_lists_the_shipped_ones():
    with pytest.raises(Refused, match="check, chase, tally"):
        Lesson("chek")


def test_the_card_has_the_rules_in_force_and_no_secret(tmp_path):
    file = tmp_path / "night.toml"
    file.write_text(example("docks.toml").replace("Night on", "<Night> on"), encoding="utf-8")
    with Table.open(file, journal=False) as table:
        card = RuleCard(table)
        assert "<td>Medium</td><td>15</td>" in card._html() and "★" not in card._html()
        file.write_text(file.read_text("utf-8") + "[rules]\nhp_cost = 3\nladder = { medium = 16 }\n", encoding="utf-8")
        Table.open(file, journal=False)
        html = card._html()
    assert (
        "<td>Medium</td><td>16 ★</td>" in html
        and "concede it. ★" in html
        and "spend 3 hit points" in html
        and "&lt;Night&gt;" in html
    )
    assert "vault" not in html and html == RuleCard(file)._html()


def test_the_plan_fills_an_hour(write):
    assert "<p>60 minutes</p>" in TeachingPlan()._html()
    assert "Over the wall</span><span>5–10 min" in TeachingPlan(write())._html()


def test_the_plan_asks_for_no_cells_to_be_run(write):
    assert "print the rule cards and pick the language" in TeachingPlan(write())._html()


def test_the_workshop_command_never_overwrites(tmp_path, monkeypatch):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda argv: opened.append(argv))
    assert main(["workshop", "--language", "cs", "--no-browser"]) == 0
    assert Table().language == "cs"
    own = tmp_path / "my-workshop" / "my-lesson.toml"
    own.write_text("mine")
    assert main(["workshop"]) == 0
    assert own.read_text() == "mine"
    assert (opened[0][0], opened[0][-1]) == (str(own.with_name("workshop.ipynb")), "--no-browser")


def test_the_manuals_lesson_plays(write):
    manual = (Path(__file__).parents[3] / "docs" / "teaching/lessons.md").read_text(encoding="utf-8")
    lesson = Lesson(write("".join(block.split("```")[0] for block in manual.split("```toml")[1:])))
    assert press(lesson, "answer", step=1)["page"]["answer"] == ["Her chance was 58.3%."]
    lesson.step = 2
    assert press(lesson, "answer", step=2)["page"]["question"]["truth"].startswith("Best: Climb")


def test_the_prep_bench_gives_the_card_of_its_draft(table):
    page = Page(table)
    page.do("change_rules", pace=30)
    assert "usually 30 m" in page.do("rule_card")["content"].replace("\u00a0", " ")


def test_the_card_of_a_lesson_has_its_rules_and_its_title(write):
    source = SAMPLE.replace('title = "Over the wall"', 'title = { en = "Over the wall", fr = "Le mur" }')
    file = write(source.replace('name = "The wall"', 'name.en = "The wall"') + "\n[rules.ladder]\nbasic = 14\n")
    html = RuleCard(file)._html()
    assert "<td>Basic</td><td>14 ★</td>" in html and "Rule card: Over the wall" in html
    assert RuleCard(Lesson(file))._html() == RuleCard(str(file))._html() == html
    with in_language("fr"):
        assert "Le mur" in RuleCard(file)._html()
    assert "Rule card: The chase" in RuleCard("chase")._html()
    assert TeachingPlan(Lesson(file))._html() == TeachingPlan(file)._html()


def test_blanks_are_filled_in_titles_and_in_the_plan(write):
    source = SAMPLE.replace("It starts to rain", "Rain: {chance} {mine}").replace("Over the wall", "Wall: {chance}")
    lesson = Lesson(write(source.replace("is worth.", "is worth at {chance}.")))
    assert lesson._view()["steps"][1][0] == "Rain: 41.7% {mine}"
    assert "Wall: ?" in repr(lesson) and "Wall: ?" in RuleCard(lesson)._html()
    assert press(lesson, "answer", step=1)["page"]["lesson"] == "Wall: 58.3%"
    plan = TeachingPlan(lesson)._html()
    assert "Rain: 41.7%" in plan and "Wall: 58.3%" in plan and "worth at 58.3%" in plan


def test_an_action_can_take_an_option_of_the_open_choice(write):
    chosen = SAMPLE.replace('do = "roll"', 'do = "choose", option = "roll"')
    assert Lesson(write(chosen))._progress.script.steps[1].ending.last.total == 12
    with pytest.raises(Refused, match='Did you mean "roll"'):
        Lesson(write(chosen.replace('option = "roll"', 'option = "rol"')))


@pytest.mark.parametrize("chart", ["cells", "ladder", "retries", "thousand"])
def test_a_chart_of_2d6_is_refused_in_a_lesson_on_other_dice(tmp_path, chart):
    (file := tmp_path / "own.toml").write_text(
        f'''rules.system = "d20"
character = [{{ name = "Mira" }}]
scene = [{{ name = "Wall", kind = "check", who = "Mira", skill = "athletics", difficulty = 12 }}]
step = [{{ chart = "{chart}" }}]'''
    )
    with pytest.raises(Refused, match=r"needs a .*2d6"):
        Lesson(file)


def test_any_encounter_becomes_a_lesson_by_adding_steps(write):
    extras = '[[card]]\ntitle = "A break"\n[[step]]\nscene = "Market chase"\ntext = "Run!"\n'
    assert "[[roll]]" in example("docks.toml")
    assert Lesson(write(example("docks.toml") + extras))._view()["page"]["text"] == ["Run!"]


@pytest.mark.parametrize(
    ("step", "said"), [('text = "At {chance}"', "text: {chance} can’t"), ('ask = "chance"', "step 1: .*no odds")]
)
def test_a_scene_without_odds_has_no_chance_to_show_or_ask(write, step, said):
    with pytest.raises(Refused, match=said):
        Lesson(write(f'scene = [{{ name = "Inn", kind = "story" }}]\nstep = [{{ {step} }}]'))
