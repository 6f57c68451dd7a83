import csv
import io
import json
import re
import threading
from pathlib import Path

import pytest

from rollcast import Refused, Table
from rollcast.apps.prep import odds as bench_odds
from rollcast_rules.tuning.search import Search
from support.bench_page import Page

CASES = Path(__file__).parents[2] / "cases"
DOOR, CHASE, HUNT = "the vault door", "market chase", "hunt on the docks"


@pytest.fixture
def page(table):
    return Page(table)


def exported(page, what):
    return list(csv.reader(io.StringIO(page.do("export", what=what)["content"])))


def test_every_scene_shows_its_reference_odds(page):
    reference = json.loads((CASES / "docks.odds.json").read_text(encoding="utf-8"))
    assert {name: page.chance(name) for name in reference} == pytest.approx(reference, abs=1e-9)
    assert {row[0]: float(row[2]) for row in exported(page, "scenes")[1:]} == pytest.approx(reference, abs=1e-9)


def test_a_kind_without_facts_of_its_own_still_has_its_odds(table, monkeypatch):
    monkeypatch.setattr("rollcast.kit.SceneKind.bench_facts", lambda kind, scene: {})
    page = Page(table)
    assert page.wait(lambda view: view["scene"]["facts"]["value"] == {})
    assert 0 < page.chance("The vault door") < 1


def test_edits_move_the_odds_and_leave_the_game_and_the_file_alone(page, table, docks):
    before = docks.read_bytes(), table._engine.revision
    page.do("change_scene", DOOR, modifier="1")
    assert page.chance("The vault door") == pytest.approx(21 / 36)
    page.do("change_character", "šárka", skills={"lockpicking": "8"})
    assert page.chance("The vault door") == pytest.approx(26 / 36)
    page.do("change_rules", ladder={"medium": "14"})
    assert page.chance("The vault door") == pytest.approx(30 / 36)
    assert page.listed("The vault door")["was"] == pytest.approx(15 / 36)
    assert page.view["file"]["changed"]
    assert (docks.read_bytes(), table._engine.revision) == before
    for _ in range(3):
        page.do("undo")
    assert not page.view["file"]["changed"]
    page.do("redo")
    assert page.chance("The vault door") == pytest.approx(21 / 36)


def test_an_obstacle_table_of_open_ground_leaves_only_pace(page):
    page.do("change_character", "šárka", pace=26)
    assert page.chance("Market chase") < 1
    page.do("change_rules", obstacle=[{"from": "-4", "to": "25", "name": "Fields"}])
    assert page.chance("Market chase") == 1


def test_keystrokes_in_one_box_are_one_step(page):
    for run, name in ((1, "A"), (1, "Al"), (2, "Alp"), (2, "Alps")):
        page.do("change_scene", DOOR, name=name, message={"typing": run})
    page.do("undo")
    assert page.view["scenes"][0]["name"] == "Al"
    page.do("undo")
    assert page.view["scenes"][0]["name"] == "The vault door"


@pytest.mark.parametrize(
    ("verb", "target", "args", "says"),
    [
        ("change_scene", DOOR, {"modifier": "-"}, "whole number"),
        ("change_rules", None, {"ladder": {"medium": "1"}}, "must be above"),
        ("change_rules", None, {"terrains": {"alley": 9}}, "Two on her heels"),
        ("change_rules", None, {"obstacle": [{"from": 1, "name": "Hole"}]}, "No row covers"),
        ("change_character", "bruno", {"name": "alice"}, "already in use"),
        ("remove_character", "bruno", {}, "Market chase"),
        ("remove_character", "nobody", {}, "no longer in the cast"),
        ("roll", DOOR, {}, "No command"),
        ("tune", DOOR, {"target": "160"}, "from 0 to 100"),
        ("tune", DOOR, {"target": "60", "may_change": []}, "Nothing may change"),
    ],
)
def test_a_refused_edit_changes_nothing(page, verb, target, args, says):
    with pytest.raises(Refused, match=says):
        page.do(verb, target, **args)
    assert page.view["history"]["undo"] is None
    assert not page.view["file"]["changed"]


def test_a_skill_that_a_scene_needs_cannot_be_taken_from_its_last_owner(page):
    page.do("change_character", "bob", skills={"juggling": 3})
    page.do("add_scene", name="Show", kind="check", who="Bob", skill="juggling", difficulty=9)
    with pytest.raises(Refused, match="juggling"):
        page.do("change_character", "bob", skills={})


def test_a_roster_is_read_first_and_imported_as_one_step(page):
    read = page.do("read_roster", name="party.csv", buffers=[memoryview((CASES / "party.csv").read_bytes())])
    assert not page.view["file"]["changed"]
    page.do("import_roster", characters=[*read["characters"], {"name": "=SUM(A1)"}])
    cast = {row[0]: row for row in exported(page, "cast")}
    assert cast["Šárka"][3] == "9"
    assert "'=SUM(A1)" in cast
    page.do("undo")
    assert not page.view["file"]["changed"]


def test_a_chase_tells_its_length_and_a_tally_its_ties(page):
    page.do("select", CHASE)
    length = page.wait(lambda view: view["scene"]["facts"]["value"])["length"]
    assert 0.99 <= sum(chance for _, _, chance in length["bars"]) <= 1
    low, high = re.search(r"last (\d+) to (\d+) turns", length["spread"]).groups()
    assert int(low) < length["median"] < int(high)
    page.do("select", HUNT)
    facts = page.view["scene"]["facts"]["value"]
    (_, best, assumed, cost), (name, concede, _, nothing), *_ = facts["figures"]
    assert concede["chance"] < best["chance"] == page.chance("Hunt on the docks")
    assert (assumed, name, nothing) == (True, "Concede", "0 HP")
    assert re.fullmatch(r"0\.\d\d? HP", cost)
    assert facts["sentences"] == [f"Expected cost to Alice: {cost}"]


def test_an_even_match_runs_from_21_to_79(page):
    sweep = page.sweep("tally")
    assert [round(100 * sweep["even"][ties]) for ties in ("concede", "stunt", "spend")] == [21, 50, 79]
    assert [(row["key"], row["number"]) for row in sweep["rows"]] == [(n, n) for n in (2, 1, 0, -1, -2)]
    header, *rows = exported(page, "tally")
    level = next(row for row in rows if row[:2] == ["Always concede", "0"])
    assert float(level[header.index("Value 50")]) == sweep["even"]["concede"]


def test_a_scene_made_from_a_cell_has_that_cells_odds(page):
    page.do("make_scene", kind="check", row="high", column=10, **{"try": "2"})
    assert page.chance("Lockpicking: High") == page.sweep("check")["layers"]["2"][4][10]["chance"] == 225 / 1296
    page.do("set_maps", pursuers=2, risk="-2")
    cell = page.sweep("chase")["layers"]["-2"][0][2]
    page.do("make_scene", kind="chase", row="alley", column=10)
    assert page.view["scene"]["document"]["pursuers"] == {"Bruno": 10, "Bruno 2": 14}
    assert page.chance("Alley, 10 m ahead") == pytest.approx(cell["chance"])


def test_estimates_carry_their_margin_and_policy(page):
    page.do("change_scene", CHASE, terrain="park", pursuers={"Bruno": 9, "Inès": 9, "Bob": 12, "Alice": 15})
    odds = page.wait(lambda _: page.listed("Market chase")["odds"])
    assert 0 < odds["margin"] <= 0.02
    assert odds["policy"].startswith("The odds of best play")
    page.sweep("chase")
    header, *rows = exported(page, "chase")
    assert header[-2:] == ["Margin", "Policy"]
    assert float(rows[-1][-2]) > 0


def test_a_suggestion_applies_once_and_gives_its_odds(page):
    page.do("select", HUNT)
    page.do("tune", HUNT, target="60 %", may_change=["opponents_value"])
    suggestion = page.tuning()["suggestions"][0]
    pick = {"search": page.view["scene"]["tuning"]["number"], "index": 0}
    page.do("apply", HUNT, **pick)
    assert page.chance("Hunt on the docks") == suggestion["odds"]["chance"] == pytest.approx(0.6, abs=0.02)
    assert page.view["scene"]["tuning"] is None
    with pytest.raises(Refused, match="has changed"):
        page.do("apply", HUNT, **pick)


def test_a_suggestion_can_be_applied_while_the_search_goes_on(page, monkeypatch):
    go_on, run = threading.Event(), Search.run
    monkeypatch.setattr(Search, "run", lambda *args: go_on.wait(60) and run(*args))
    try:
        page.do("select", CHASE)
        page.do("tune", CHASE, target="60")
        found = page.tuning()
        assert found["searching"]
        page.do("apply", CHASE, search=page.view["scene"]["tuning"]["number"], index=0)
        assert page.chance("Market chase") == found["suggestions"][0]["odds"]["chance"] == pytest.approx(0.6, abs=0.02)
    finally:
        go_on.set()


def test_a_rehearsal_plays_the_draft_and_reaches_nothing_else(page, table, docks):
    page.do("change_scene", HUNT, name="Try-out")
    files = {each: each.read_bytes() for each in docks.parent.iterdir()}
    page.do("rehearse", HUNT)
    rehearsed = page.view["rehearsal"]["scene"]["id"]
    page.do("roll", rehearsed, message={"rehearsal": True, "faces": {"faces": [40, 40, 2, 40, 2]}})
    page.do("settle_tie", rehearsed, pick="spend", message={"rehearsal": True})
    hp = [[each.get("hp") for each in view["vocabulary"]["cast"]][3] for view in (page.view["rehearsal"], page.view)]
    assert (*hp, table.character("Alice").hp) == (10, 11, 11)
    assert {each: each.read_bytes() for each in docks.parent.iterdir()} == files
    page.do("rehearse", HUNT)
    assert not page.view["rehearsal"]["scene"]["started"]


def test_clicks_go_on_during_a_solve_and_its_answer_is_not_shown_for_a_later_scene(page, monkeypatch):
    first = page.chance("Market chase")
    started, go_on, solve = threading.Event(), threading.Event(), bench_odds.odds_of

    def slow(scene):
        started.set()
        assert go_on.wait(60)
        return solve(scene)

    monkeypatch.setattr(bench_odds, "odds_of", slow)
    page.do("change_scene", CHASE, pursuers={"Bruno": 10.25, "Bob": 3})
    assert started.wait(60)
    page.do("change_scene", CHASE, pursuers={"Bruno": 30.25, "Bob": 30})
    assert page.listed("Market chase")["odds"] is None
    with pytest.raises(Refused, match="still being worked out"):
        page.do("export", what="scenes")
    go_on.set()
    assert page.chance("Market chase") > first


def test_without_threads_the_odds_come_at_once(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    page = Page(Table())
    page.do("make_scene", kind="chase", row="street", column=5)
    assert page.view["scenes"][0]["odds"]["chance"] == pytest.approx(
        page.view["chaseSweep"]["value"]["layers"]["best"][2][1]["chance"]
    )
    assert page.view["scene"]["facts"]["value"]


def test_no_secret_is_in_what_a_notebook_saves(page):
    page.do("rehearse", DOOR)
    saved = json.dumps([page.widget.get_state(), page.widget._repr_mimebundle_()], ensure_ascii=False)
    assert [secret for secret in ("The vault door", "expected them", "Šárka") if secret in saved] == []


def test_the_bench_closes_with_its_table(page, table):
    table.close()
    assert page.view["closed"]
    with pytest.raises(Refused, match="closed"):
        page.do("change_scene", DOOR, modifier=1)
