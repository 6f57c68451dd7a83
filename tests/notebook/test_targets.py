"""A target has a direction, which is shown everywhere and stored with the roll."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from rollcast import DiceTray, Refused, Table
from rollcast.cli.dice import dice as dice_command
from support.evening import Page, journal_of
from support.front_end import FrontEnd


@pytest.mark.parametrize(
    ("dice", "target", "faces", "read", "outcome"),
    [
        ("1d100", 65, [98], "<=65", "fail"),
        ("k%", "65", [65], "<=65", "pass"),
        ("1d100", ">=65", [98], ">=65", "pass"),
        ("1d100+5", 65, [98], ">=65", "pass"),
        ("1d20", 15, [14], ">=15", "fail"),
        ("3d6", " ≤ 11", [1, 4, 6], "<=11", "pass"),
        ("2dF", ">= –1", [-1, -1], ">=-1", "fail"),
        ("2d6", "=7", [4, 4], "=7", "fail"),
        ("1d100<=65", None, [40], "<=65", "pass"),
        ("1d100<=65", 65, [66], "<=65", "fail"),
        ("1d20>=15", 1, [17], ">=15", "pass"),
        ("1d6=3", None, [3], "=3", "pass"),
    ],
)
def test_the_direction_decides_the_verdict_and_is_stored(table, docks, dice, target, faces, read, outcome):
    roll = table.roll(dice, target=target, faces=faces)
    assert (roll.target, roll.outcome, roll.total) == (read, outcome, sum(faces) + 5 * ("+" in dice))
    assert json.loads(journal_of(docks).read_text(encoding="utf-8").splitlines()[-1])["args"]["target"] == read
    before = table._engine.game.tray
    table.close()
    with Table.open(docks) as again:
        assert again._engine.game.tray == before


def test_advantage_with_a_comparison_shows_the_kept_face(table):
    roll = table.roll("2d20kh1>=15", faces=[3, 17])
    assert (roll.notation, roll.total, roll.outcome) == ("2d20kh1", 17, "pass")


@pytest.mark.parametrize(
    ("dice", "target", "says"),
    [
        ("3d6", "<11", "<=11 or <=10"),
        ("3d6", "high", ">=15 for 15 or more"),
        ("3d6", "<=1.5", "whole"),
        ("1d100<=65", 50, "1d100 with the target <=65"),
        ("3d6<=11", None, "3d6 with the target <=11"),
        ("1d100<=70-20", None, "1d100 with the target <=50"),
    ],
)
def test_a_doubtful_target_is_refused_with_its_fix(table, dice, target, says):
    with pytest.raises(Refused, match=says):
        table.roll(dice, target=target)
    assert len(table._engine.game.tray) == 0


def test_luck_odds_and_every_wording_follow_the_direction(table):
    page = Page(table)
    roll = table.roll("1d100", target=65, faces=[98])
    seen = table.audience()["tray"]["roll"]
    assert seen["target"] == "65 or less"
    assert seen["luck"] == "Bottom 3%"
    assert page.do("preview_roll", {"dice": "d%", "target": "65"})["chance"] == "65.0% for 65 or less"
    entry = table._engine.history.log[-1].line
    for told in (roll, table.tray(), entry.details, entry.why[0].text, DiceTray(dice="d%", target=65)):
        assert "65 or less" in repr(told)


def test_the_command_line_tests_a_target():
    told = CliRunner().invoke(dice_command, ["2d1", "--target", "<=2"]).output
    assert "Success against 2 or less" in told
    result = json.loads(CliRunner().invoke(dice_command, ["--json", "1d100<=65"]).output)
    assert (result["target"], result["outcome"]) == ("<=65", "pass" if result["faces"][0] <= 65 else "fail")


@pytest.mark.parametrize(("dice", "typed", "total"), [("1d10", "0", 10), ("1d100", "00", 100), ("d%", "07", 7)])
def test_a_face_is_typed_as_the_die_shows_it(table, dice, typed, total):
    assert table.roll(dice, faces=[typed]).faces == (total,)
    with pytest.raises(Refused, match="can't show"):
        table.roll("1d20", faces=["0"])


@pytest.fixture
def earlier(tmp_path):
    """An evening that rollcast 0.1.0 played and wrote."""
    journal = Path(shutil.copy(Path(__file__).with_name("format-1.journal.jsonl"), tmp_path))
    file = tmp_path / "format-1.toml"
    file.write_text(json.loads(journal.read_text(encoding="utf-8").splitlines()[1])["args"]["text"], encoding="utf-8")
    with Table.open(file) as table:
        yield table


def test_rolls_in_a_journal_keep_their_totals_and_verdicts(earlier):
    tries = [roll.tries[0] for roll in reversed(earlier._engine.game.tray)][::-1]
    assert [(each.system.name, each.total, each.grade.passed) for each in tries] == [
        ("1d100", 98, True),
        ("3d6<=11", 3, None),
        ("1d100<=70-20", -19, None),
        ("1d100<=65", 1, None),
        ("1d100<=65", 1, True),
        ("5+1d20>=15", 6, True),
        ("1d100", 3, None),
    ]


def test_a_saved_roll_is_refused_only_when_it_is_rolled(earlier):
    page = Page(earlier)
    dodge, spot = (each["order"] for each in page.view["tray"]["saved"])
    assert "3d6 with the target <=11" in page.ask("roll_dice", dodge)["error"]
    assert page.do("preview_roll", dodge)["fixes"][0]["order"]["target"] == "<=11"
    assert spot["target"] == "<=65"


def test_reset_puts_back_what_the_cell_set():
    tray = DiceTray(dice="4d6kh3", target=15)
    page = FrontEnd(tray)
    page.ask("preview_roll", {"dice": "1d8", "target": "<=3"})
    assert (tray.dice, tray.target) == ("1d8", "<=3")
    page.ask("reset")
    assert (tray.dice, tray.target, page.view["draft"]["dice"]) == ("4d6kh3", 15, "4d6kh3")
