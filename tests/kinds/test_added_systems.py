"""A dice system that a user brings, and a change of system in mid-game."""

import re
import runpy
import shutil
from dataclasses import replace
from importlib.metadata import EntryPoint
from math import comb, isclose

import pytest

from rollcast import Refused, Table, register
from rollcast.apps.printing.card import rule_card
from rollcast.cli import main
from rollcast.engine.journal import journal_path
from rollcast.files.examples import examples_folder
from rollcast.kit import plain_die
from rollcast_rules.systems import SYSTEMS
from support.bench_page import Page as Bench
from support.evening import Page, saved

pytestmark = pytest.mark.usefixtures("own_kinds")
FOLDER = examples_folder() / "six_pool"
POOL = runpy.run_path(str(FOLDER / "six_pool.py"))["SIX_POOL"]


@pytest.fixture
def caravan(tmp_path):
    register(POOL)
    return tmp_path / shutil.copy(FOLDER / "caravan.toml", tmp_path)


@pytest.fixture
def table(caravan):
    with Table.open(caravan) as opened:
        yield opened


def at_least(hits, dice):
    return sum(comb(dice, each) * 2 ** (dice - each) for each in range(hits, dice + 1)) / 3**dice


def play_out(scene):
    for _ in range(400):
        if scene.over:
            return scene.outcome
        scene.choose(scene.choice.options[0])
    raise AssertionError(scene)


def test_the_example_is_short_and_gets_every_scene_with_odds_and_a_recap(table, caravan, capsys):
    assert len((FOLDER / "six_pool.py").read_text(encoding="utf-8").splitlines()) <= 50
    page = Page(table)
    assert isclose(table["The toll"].odds().chance, at_least(2, 5))
    rolled = [table.check("Yara", "negotiation", "basic", faces=[6] * n + [1] * (5 - n)) for n in (3, 2, 1)]
    assert [(each.level, each.outcome) for each in rolled] == [("clean", "pass"), ("costly", "pass"), ("miss", "fail")]
    faces = {"Yara": [5, 5, 5, 1, 1, 1], "Toll rider": [6, 6, 1, 1, 1]}
    assert table.oppose(("Yara", "running"), ("Toll rider", "running"), faces=faces).winner == "Yara"
    for scene in map(table.__getitem__, table.scenes):
        scene.put_on_air()
        assert 0 < scene.odds().chance < 1
        play_out(scene)
    assert main(["recap", str(journal_path(caravan)), "--format", "markdown"]) == 0
    recap = capsys.readouterr().out
    assert all(name in recap for name in table.scenes) and "At a cost" in recap
    assert "Clean, At a cost, Miss" in rule_card(table._engine.game.rules, "")
    assert page.notices == {}
    log = table.log()
    table.close()
    with Table.open(caravan) as again:
        assert again.log() == log


def test_a_player_rolls_it_on_their_phone(table, phone):
    yara = phone(table.seats(port=0, share=False).url("Yara"), "fr")
    table["The toll"].put_on_air()
    assert yara.choose("roll") is None
    table["The toll"].take_off_air()
    table.ask("Yara", "climbing", "basic")
    assert yara.choose("roll") is None
    assert len([row for row in table.log() if row["who"] == "Yara"]) == 2


def test_the_bench_edits_its_ladder_and_maps_its_odds(table, caravan):
    bench = Bench(table)
    assert all(bench.sweep(kind)["rows"] for kind in ("check", "chase", "tally"))
    bench.do("change_rules", ladder=bench.view["rules"]["ladder"] | {"high": 5})
    bench.do("save")
    assert 'system = "six-pool"\nladder = { high = 5 }\n' in caravan.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"name": "d20"}, "a name of its own"),
        ({"name": "My Pool"}, "a-z, digits and hyphens"),
        ({"ladder": {}}, "ladder needs a number"),
        ({"ladder": {"easy": "1"}}, "whole numbers"),
        ({"levels": "clean"}, "levels is a list"),
        ({"levels": ["clean", "miss"]}, "the level 'costly'"),
        ({"text": {"de": {}}}, "by language"),
        ({"dice": lambda _: 6}, "a list of dice"),
        ({"dice": lambda _: []}, "1 to 100 dice"),
        ({"dice": lambda _: [plain_die(100)] * 10}, "would take too long"),
        ({"grade": lambda faces, _: sum(faces) > 3}, "must return Grade"),
        ({"grade": lambda faces, _: faces[9]}, "IndexError"),
    ],
)
def test_a_wrong_registration_is_refused_and_the_last_one_stands(table, change, problem):
    with pytest.raises((TypeError, ValueError), match=problem):
        register(replace(POOL, **change))
    assert table.check("Yara", "negotiation", "basic", faces=[6, 6, 1, 1, 1]).level == "costly"


def breaks_at_nine(faces, attempt):
    return POOL.grade(faces, attempt) if len(faces) < 9 else 1 / 0


def too_many_at_nine(attempt):
    return POOL.dice(attempt) * (1 if len(POOL.dice(attempt)) < 9 else 5)


@pytest.mark.parametrize(
    ("change", "problem"),
    [({"grade": breaks_at_nine}, "six-pool.* failed .*ZeroDivision"), ({"dice": too_many_at_nine}, "too long")],
)
def test_code_that_fails_in_play_is_reported_and_breaks_no_view(caravan, phone, change, problem):
    register(replace(POOL, **change))
    with Table.open(caravan) as table:
        page, yara = Page(table), phone(table.seats(port=0, share=False).url("Yara"))
        chase = table["Between the wagons"]
        table.ask("Yara", "climbing", "easy")
        before = journal_path(caravan).read_bytes()
        with pytest.raises(Refused, match=problem):
            table.check("Yara", "negotiation", "basic", modifier=4)
        with pytest.raises(Refused, match=problem):
            table["The toll"].change(modifier=4)
        assert journal_path(caravan).read_bytes() == before
        with pytest.raises(Refused, match=problem):
            table.change_character("Yara", skills={"running": 9})
        saved(caravan, ("climbing = 7", "climbing = 9"))
        assert re.search(problem, next(iter(page.notices.values())))
        chase.put_on_air()
        chase.choose(0, faces=[10])
        assert "error" in page.ask(
            "set_modifiers", {"modifiers": {"Yara": 3}}, scene=table._engine.game.find(chase.name)
        )
        assert yara.current() and table.audience() and repr(chase) and Bench(table).view
        register(POOL)
        assert play_out(chase) and table.check("Yara", "negotiation", "basic", modifier=4).level
        with pytest.raises(Refused, match=problem):  # the game has had such a try by now
            register(replace(POOL, **change))


def test_registering_again_changes_open_games_but_not_what_was_rolled(table, caravan):
    saved(caravan, ('system = "six-pool"', 'system = "six-pool"\nladder = { high = 9 }'))
    rolled = table.check("Yara", "negotiation", "basic", faces=[6, 6, 1, 1, 1])
    assert isclose(table["The toll"].odds().chance, at_least(2, 5))
    tally = table["Across the flats"].odds().chance
    bigger = replace(
        POOL, dice=lambda attempt: [plain_die(6)] * 6, ladder={**POOL.ladder, "basic": 3, "medium": 4, "high": 5}
    )
    register(bigger)
    assert isclose(table["The toll"].odds().chance, at_least(3, 6))
    assert not isclose(table["Across the flats"].odds().chance, tally)
    assert (rolled.level, table._engine.game.rules.ladder["high"]) == ("costly", 9)
    table.undo()
    assert isclose(table["The toll"].odds().chance, at_least(3, 6))


def test_a_game_waits_for_a_system_that_is_not_installed(table, caravan, monkeypatch):
    table.check("Yara", "negotiation", "basic")
    log = table.log()
    table.close()
    before, files = journal_path(caravan).read_bytes(), sorted(caravan.parent.iterdir())
    del SYSTEMS["six-pool"]
    with pytest.raises(Refused, match=r"needs the dice system .six-pool.*Nothing is lost"):
        Table.open(caravan)
    assert (journal_path(caravan).read_bytes(), sorted(caravan.parent.iterdir())) == (before, files)
    points = [EntryPoint("six-pool", "six_pool:SIX_POOL", ""), EntryPoint("odd", "math:pi", "")]
    monkeypatch.syspath_prepend(FOLDER)
    monkeypatch.setattr("importlib.metadata.entry_points", lambda group: points * (group == "rollcast.systems"))
    with Table.open(caravan) as again:
        assert again.log() == log
    del SYSTEMS["six-pool"]
    with Table() as other:
        assert "six-pool" in dict(Bench(other).view["systemChoices"]["systems"])
    with pytest.raises(Refused, match=r"installed, but could not be loaded .*not a DiceSystem"):
        Table(system="odd")


@pytest.mark.parametrize("system", ["2d6", "d20", "d100"])
def test_a_change_of_system_in_the_file_regrades_nothing(table, caravan, system):
    page, toll, flats = Page(table), table["The toll"], table["Across the flats"]
    table.check("Yara", "negotiation", "basic", faces=[6, 6, 1, 1, 1])
    toll.roll(faces=[6, 1, 1, 1, 1])
    flats.roll()
    (chase := table["Between the wagons"]).choose(0, faces=[10])
    log = table.log()
    percent = [(", negotiation = 5", ""), ("move = 8", "move = 8\npercent = { con = 50, negotiation = 40 }")]
    saved(caravan, ('"six-pool"', f'"{system}"'), *percent * (system == "d100"))
    assert not table._engine.notices.get("file"), table._engine.notices
    assert (table._engine.game.rules.system, table.log()) == (system, log)
    table.undo()
    table.redo()
    chase.choose("run", faces=[6] * 11)
    toll.roll(faces=[6, 6, 6, 1, 1])
    assert toll.outcome == "pass" and play_out(flats) and page.view
    toll.play_again()
    toll.roll(faces={"2d6": [6, 6], "d20": [20], "d100": [10, 0]}[system])
    log = table.log()
    table.close()
    with Table.open(caravan) as again:
        assert again.log() == log
