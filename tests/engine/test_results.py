from dataclasses import asdict, astuple, replace
from datetime import datetime

import pytest

from rollcast import Refused, Table
from rollcast.engine.journal import writer
from rollcast_rules.systems import Grade, adding
from support.evening import Page


@pytest.fixture
def heard(table):
    results = {False: [], True: []}
    for spoilers, own in results.items():
        table.on_result(own.append, spoilers=spoilers)
    return results


def test_each_kind_tells_its_results_and_the_log_has_the_same(docks, table, heard):
    chase, hunt = table["Market chase"], table["Hunt on the docks"]
    chase.put_on_air()
    hunt.put_on_air(beside=True)
    chase.roll(risk=3, faces=[16])
    chase.attempt("climb", faces=[3, 4, 2, 2])
    hunt.roll(faces=[70, 40, 2, 30, 8])
    hunt.settle_tie("spend")
    table.roll("2d6", who="Bob", target=7, faces=[1, 2])
    assert [astuple(each)[:5] for each in heard[False]] == [
        ("Šárka", "Fence", 19, None, "Market chase"),
        ("Šárka", "Climb", 15, "pass", "Market chase"),
        ("Alice", "R1", 42, "tie", "Hunt on the docks"),
        ("Alice", "Spend 1 HP", None, "hunters", "Hunt on the docks"),
        ("Bob", "2d6", 3, "fail", None),
    ]
    assert heard[True] == heard[False]
    table.undo()
    table.close()
    with Table.open(docks) as again:
        assert again.log() == again.log(spoilers=True) == [asdict(each) for each in heard[False][:-1]]


def test_the_audience_gets_a_result_only_when_it_sees_it(table, heard):
    drop = table["The drop"]
    table["The crane"].roll()
    drop.put_on_air()
    drop.roll(faces=[1, 1, 1, 1], hold=True)
    hidden = table.roll("1d6", visibility="hidden", faces=[4])
    table.blank = True
    table.roll("1d8")
    table.blank = False
    assert (heard[False], table.log(), len(heard[True]), len(table.log(spoilers=True))) == ([], [], 4, 4)
    hidden.reveal()
    drop.reveal()
    assert [each.total for each in heard[False]] == [row["total"] for row in table.log()] == [4, 5]
    table.undo()
    assert ([row["total"] for row in table.log()], len(heard[True])) == ([4], 4)


def test_a_secret_scene_keeps_a_non_players_total_back_from_then_on(table, heard):
    listen = table.add_scene("Listen", "check", who="Bruno", skill="running", difficulty=9)
    listen.put_on_air()
    listen.roll(faces=[1, 1])
    listen.play_again()
    listen.secret = True
    listen.roll(faces=[3, 3])
    assert len(heard[False]) == 1
    listen.reveal()
    never_aired = dict.fromkeys(("total", "value", "target", "chance"))
    assert heard[False][1] == replace(heard[True][1], **never_aired, scene="Check", time=heard[False][1].time)
    assert ([row["total"] for row in table.log()], heard[True][1].total) == ([10, None], 14)


def test_a_callback_can_be_stopped_and_its_failure_costs_no_roll(table):
    stop = table.on_result(lambda result: 1 / 0)
    assert table.roll("1d6", faces=[2]).total == 2
    page = Page(table)
    assert "ZeroDivisionError" in page.notices["callback"]
    page.do("dismiss_notice", {"id": "callback"})
    stop()
    table.roll("1d6")
    assert page.notices == {}
    with pytest.raises(Refused, match="function"):
        table.on_result("print")


def test_a_stored_result_that_the_rules_no_longer_give_is_pointed_out(docks, table, monkeypatch):
    table["The drop"].roll(faces=[3, 3, 3, 3])
    table.close()
    monkeypatch.setattr(adding, "_graded", lambda total, attempt: Grade(total, total > attempt.target))
    with Table.open(docks) as again:
        assert "the first is 1" in Page(again).notices["disputed"]


def test_a_result_that_the_gm_overruled_no_longer_stands(table, page):
    drop = table["The drop"]
    drop.put_on_air()
    drop.roll(faces=[1, 1, 1, 1])
    drop.rule("pass")
    table.check(["Alice", "Bob"], "con", faces={"Alice": [90, 2], "Bob": [90, 2]})
    page.do("rule_check", {"number": 1, "who": "Alice", "outcome": "pass"})
    stands = [("Šárka", "pass"), ("Bob", "fail"), ("Alice", "pass")]
    assert [[(row["who"], row["outcome"]) for row in table.log(spoilers=each)] for each in (False, True)] == [
        stands
    ] * 2
    table.undo()
    assert [row["outcome"] for row in table.log()] == ["pass", "fail", "fail"]


def columns(table, **options):
    keys = ("who", "player", "value", "faces", "target", "chance", "level")
    return [tuple(row[key] for key in keys) for row in table.log(**options)]


def test_the_log_has_the_dice_and_the_odds_of_every_sort_of_roll(table):
    chase, hunt = table["Market chase"], table["Hunt on the docks"]
    chase.put_on_air()
    hunt.put_on_air(beside=True)
    chase.roll(risk=3, faces=[16])
    chase.attempt("climb", faces=[3, 4, 2, 2])
    hunt.roll(faces=[70, 40, 2, 30, 8])
    hunt.settle_tie("stunt", faces=[10, 0])
    table.roll("2d6", who="Bob", target=7, faces=[1, 2])
    table.check("Alice", "con", "hard", faces=[90, 8])
    table.oppose(("Bruno", "running"), ("Stranger", 8), faces={"Bruno": [6, 6], "Stranger": [1, 1]})
    to_win = pytest.approx((1 - 146 / 1296) / 2)
    rows = columns(table)
    assert rows[2][:5] + rows[2][6:] == ("Alice", True, 55, (70, 40, 2), None, "regular")
    assert rows[:2] + rows[3:] == [
        ("Šárka", True, None, (16,), None, None, None),
        ("Šárka", True, 8, (3, 4), 15, pytest.approx(21 / 36), None),
        ("Alice", True, 50, (10, 0), 50, pytest.approx(0.5), "extreme"),
        ("Bob", True, None, (1, 2), 7, pytest.approx(21 / 36), None),
        ("Alice", True, 55, (90, 8), 27, pytest.approx(0.27), "fumble"),
        ("Bruno", False, 8, (6, 6), None, to_win, None),
        ("Stranger", False, 8, (1, 1), None, to_win, None),
    ]


def test_a_column_that_never_aired_is_none(table):
    drop = table["The drop"]
    drop.change(show_odds=False, difficulty=12)
    drop.put_on_air()
    drop.roll(faces=[1, 1, 1, 1])
    table.check(["Alice", "Cécil"], "con", "hard", secret=True, faces={"Alice": [10, 0], "Cécil": [10, 0]}).reveal()
    assert [row[4:6] for row in columns(table)] == [(12, None), (None, None), (None, None)]
    assert [(row[2], row[6]) for row in columns(table)[1:]] == [(55, "extreme"), (None, None)]
    assert None not in [each for row in columns(table, spoilers=True) for each in row[:6]]


def test_a_rows_time_is_when_it_aired_also_after_a_restart(docks, table, monkeypatch):
    def at(clock):
        monkeypatch.setattr(writer, "now", lambda: datetime.fromisoformat(f"2026-03-14T{clock}+01:00"))

    at("20:00")
    hidden = table.roll("1d6", visibility="hidden")
    at("20:05")
    hidden.reveal()
    at("23:00")
    table.close()
    with Table.open(docks) as again:
        times = [each.log(spoilers=spoilers)[0]["time"] for each in (table, again) for spoilers in (False, True)]
    assert times == ["2026-03-14T20:05:00.000+01:00", "2026-03-14T20:00:00.000+01:00"] * 2
