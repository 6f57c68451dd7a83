"""Rolls from characters' sheets, through `table.check`."""

import json
import re

import pytest

from rollcast import Character, Refused, Replay, Table
from rollcast.apps.recap import recap_download
from support.evening import Page, edit


def card(table):
    return table.audience()["tray"]["card"]


def told(table, **options):
    return [(row["who"], row["total"], row["outcome"]) for row in table.log(**options)]


def test_a_skill_is_2d6_on_a_rung_and_makes_no_scene(table):
    scenes = table.scenes
    table[scenes[0]].put_on_air()
    roll = table.check("Šárka", "climbing", "medium", faces=[4, 5])
    assert (roll.total, roll.outcome, roll.level, roll.faces) == (17, "pass", None, (4, 5))
    assert repr(roll) == "Šárka · Climbing: 17, Success"
    assert (table.scenes, table.on_air) == (scenes, scenes[:1])
    assert card(table)["check"]["roll"]["dial"]["chance"] == pytest.approx(21 / 36)
    assert [[*row.values()][:5] for row in table.log()] == [["Šárka", "Climbing", 17, "pass", None]]


@pytest.mark.parametrize(
    ("order", "options", "expected"),
    [
        (("Alice", "con"), {"bonus": 1, "faces": [70, 40, 2]}, (42, "regular", "pass")),
        (("Alice", "con"), {"bonus": -1, "faces": [70, 40, 2]}, (72, "failure", "fail")),
        (("Alice", "con", "hard"), {"faces": [40, 2]}, (42, "regular", "fail")),
        (("alice", "Con", "Extreme"), {"faces": [10, 1]}, (11, "extreme", "pass")),
        (("Bob", "drive"), {"faces": [90, 7]}, (97, "fumble", "fail")),
        (("Mira", "sanity"), {"faces": [50, 5]}, (55, "regular", "pass")),
        (("Alice", "con"), {"total": 100}, (100, "fumble", "fail")),
        (("Alice", "con"), {"ruling": "pass"}, (None, None, "pass")),
        (("A guard", 45), {"faces": [20, 2]}, (22, "hard", "pass")),
        (("A guard", 3, "easy"), {"faces": [2, 3]}, (8, None, "fail")),
        (("Bruno", "climbing", 12), {"faces": [4, 4]}, (12, None, "pass")),
        (("Bruno", "climbing", 12), {"faces": [4, 4], "stand_in": "agility"}, (11, None, "fail")),
        (("Šárka", "agility", "10+1d6"), {"faces": [4, 5], "difficulty_faces": [4]}, (13, None, "fail")),
        (("Šárka", "climbing", "medium"), {"faces": [4, 5], "modifier": -3}, (14, None, "fail")),
        (("Šárka", "climbing", "medium"), {"total": 16}, (16, None, "pass")),
        (("Šárka", "climbing", "impossible"), {"ruling": "pass"}, (None, None, "pass")),
    ],
)
def test_each_sort_of_roll_and_its_reopening(table, docks, order, options, expected):
    table.add_character(Character("Mira", pools={"sanity": 55}))
    roll = table.check(*order, **options)
    assert (roll.total, roll.level, roll.outcome) == expected
    seen, log = table.audience(), table.log()
    table.close()
    with Table.open(docks) as again:
        assert (again.audience(), again.log()) == (seen, log)


def test_everyone_rolls_on_one_card_as_one_step(table):
    rolls = table.check(["Alice", "Šárka", "Bob"], "con", faces={"alice": [10, 2]})
    assert (rolls["Alice"].total, rolls["Šárka"].outcome) == (12, None)
    assert 1 <= rolls["bob"].total <= 100
    assert [each["state"] for each in card(table)["rollers"]] == ["done", "unable", "done"]
    assert [each[0] for each in told(table)] == ["Alice", "Bob"]
    table.undo()
    assert (table.log(), card(table)) == ([], None)
    with pytest.raises(Refused, match="undone"):
        rolls.reveal()


def test_a_retry_keeps_the_worst_pair_and_the_difficulty_through_renames(table, docks):
    first = table.check(["Šárka", "Inès"], "climbing", "12+1d6", faces=[1, 1, 6, 6], difficulty_faces=[3])
    edit(docks, "Šárka", "Sára")
    Table.open(docks)
    second = first.retry(faces=[6, 6, 2, 2])
    assert [(who, each.total) for who, each in second.items()] == [("Sára", 12)]
    table.change_character("Sára", name="Sarah")
    third = table.check("Sarah", "climbing", "12+1d6", retry=True, faces=[6, 6, 5, 5, 3, 4])
    assert (third.total, third.outcome, card(table)["against"]) == (15, "pass", "15")
    with pytest.raises(Refused, match="no failure"):
        first.retry()
    assert len(table.check("Sarah", "climbing", "medium").faces) == 2


@pytest.mark.parametrize("how", [{"hold": True}, {"visibility": "hidden"}, {"visibility": "silent"}, {}])
def test_an_unseen_roll_is_sent_only_when_it_is_revealed(table, how):
    results = []
    table.on_result(results.append)
    table.blank = not how
    roll = table.check("Alice", "con", faces=[40, 2], **how)
    table.blank = False
    table.change_character("Alice", name="Someone")
    assert "Alice" not in json.dumps(table.audience()) + repr(roll)
    assert "42" not in repr(roll)
    assert (results, told(table), told(table, spoilers=True)) == ([], [], [("Alice", 42, "pass")])
    roll.reveal()
    assert [(each["who"], each["total"]) for each in card(table)["rollers"]] == [("Someone", 42)]
    assert [each.total for each in results] == [42]


def test_a_secret_card_shows_dice_then_verdicts_and_never_the_others_values(table):
    table.captions = True
    rolls = table.check(["Šárka", "Bruno"], "running", 14, secret=True, faces=[4, 4, 1, 2])
    seen = [([d["face"] for d in e["dice"] if d["face"]], e["total"], e["verdict"]) for e in card(table)["rollers"]]
    assert seen == [([4, 4], 15, None), ([1, 2], None, None)]
    before = table.audience()
    rolls["Bruno"].rule("pass")
    assert table.audience() == before
    rolls.reveal()
    assert told(table) == [("Šárka", 15, "pass"), ("Bruno", None, "pass")]
    assert "14" not in json.dumps(table.audience()) + repr(rolls)
    assert "all pass" in table.audience()["caption"]["text"]


def test_a_card_can_wait_for_each_roller(table):
    command = table._engine.command
    command("ask_check", args={"who": ["Alice", "Bob"], "value": "con"})
    command("answer_check", args={"number": 1, "who": "Bob"}, faces={"faces": [30, 0]})
    assert [each["state"] for each in card(table)["rollers"]] == ["waiting", "done"]
    with pytest.raises(Refused, match="Bob has already made this roll"):
        command("answer_check", args={"number": 1, "who": "Bob"})
    command("answer_check", args={"number": 1, "who": "Alice"}, faces={"faces": [90, 0]}, hold=True)
    assert told(table) == [("Bob", 30, "pass")]
    command("reveal_roll", args={"number": 1})
    assert told(table) == [("Bob", 30, "pass"), ("Alice", 90, "fail")]


def test_a_card_is_a_line_of_the_recap_and_a_step_of_the_replay(table):
    table.check(["Alice", "Bob"], "con", "hard", faces=[20, 2, 60, 1])
    table.check("Bruno", "running", 19, secret=True, faces=[3, 2]).reveal()
    table.check("Cécil", "con", visibility="silent")
    journal = table._engine.journal.path
    recap = recap_download(journal, "markdown", spoilers=False, language="en")["content"]
    assert "Alice: 22 against 55 (Hard), Success. Bob: 61 against 70 (Regular), Failure." in recap
    assert "Bruno" in recap
    assert [word for word in ("Cécil", "13", "swing") if word in recap.replace(journal.stem, "").split()] == []
    assert "Cécil" in recap_download(journal, "markdown", spoilers=True, language="en")["content"]
    replay = Replay(journal)
    replay.position = 1
    assert replay._view()["tray"]["graphic"]["card"]["rollers"][1]["total"] == 61


def test_only_a_roll_in_full_sight_is_verifiable(table):
    table.verifiable.start()
    table.verifiable.enter_phrase("tide")
    for how in ({"secret": True}, {"hold": True}, {"total": {"Alice": 9}}, {"faces": {"Bob": [10, None]}}):
        table.check(["Alice", "Bob"], "con", **how)
    assert table._engine.history.draws == []
    table.check(["Alice", "Bob"], "con")
    assert table.audience()["tray"]["mark"]["draw"] == 1
    assert [len(each.dice) for each in table._engine.history.draws] == [4]


@pytest.mark.parametrize(
    ("order", "options", "message"),
    [
        (("Alicia", "con"), {}, 'mean "Alice"'),
        (("Alice", "conn"), {}, 'mean "con"'),
        (("Šárka", "climbing"), {}, "rolled on 2d6"),
        (("Alice", "con", "medium"), {}, "rolled on a d100"),
        (("Alice", "con"), {"bonus": 3}, "bonus"),
        (("Alice", "con"), {"stand_in": "agility"}, "No attribute stands in"),
        (("Bruno", "lockpicking", 9), {}, "Bruno"),
        (("Šárka", "climbing", "impossible"), {}, "(?i)impossible"),
        (([], "con"), {}, "at least one"),
        ((["Alice", "alice"], "con"), {}, "twice"),
        ((["Alice", "Bob"], "con"), {"faces": {"Bob": [15, 2]}}, "Bob.*15"),
        ((["Alice", "Bob"], "con"), {"faces": {"Cécil": [10, 2]}}, "Cécil"),
        (("Alice", "con"), {"hidden": True}, "hidden"),
        (("Alice", "con"), {"retry": True}, "no failure"),
        ((None, None), {}, "who"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(table, order, options, message):
    with pytest.raises(Refused, match=message):
        table.check(*order, **options)
    assert table._engine.history.log == []


def test_a_failed_d100_says_so_once_in_the_log_and_the_recap(table):
    table.check(["Alice", "Bob"], "con", "hard", faces=[90, 2, 50, 1])
    for told in (
        json.dumps(Page(table).view["log"]),
        recap_download(table._engine.journal.path, "markdown")["content"],
    ):
        assert "92 against 55 (Failure)" in told and "(Failure), Failure" not in told
        assert re.search(r"51 against 70 \(Regular\), (level asked for: Hard, )?Failure", told)
