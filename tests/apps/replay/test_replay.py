import json
import os
import shutil
import threading
from pathlib import Path

import pytest

from rollcast import Refused, Table
from rollcast.apps.replay import Replay, curves
from rollcast.cli import main
from rollcast.engine.journal import reader
from rollcast_rules.model.odds import NotReady, Odds, Outlook
from support.evening import journal_of
from support.front_end import FrontEnd

EXAMPLES = Path(__file__).parents[3] / "examples"
FAIL = {"faces": [1, 2], "difficulty_faces": [2, 3]}


class Page(FrontEnd):
    def __init__(self, path):
        self.replay = Replay(path)
        super().__init__(self.replay)

    def do(self, verb, scene=None, faces=None, **args):
        """The refusal, if there is one."""
        return self.ask(verb, args, scene=scene, faces=faces and {"faces": faces}).get("error")

    def at(self, position):
        assert self.do("seek", position=position) is None
        return self.view

    def titles(self):
        return [self.at(position)["step"]["title"] for position in range(self.replay.steps + 1)]

    def curve(self):
        def solved(view):
            curve = view["curve"]
            return all(curve["branch"]) and all(point["odds"] for point in curve["points"]) and curve

        return self.wait(solved)

    def chances(self):
        return [point["odds"]["chance"] for point in self.curve()["points"]]


def test_every_step_shows_what_the_table_showed_with_its_odds(table, docks):
    chase, gaps, chances = table["Market chase"], [], []
    moves = [
        chase.put_on_air,
        lambda: chase.roll(faces=[16]),
        lambda: chase.attempt(chase.ways[0], faces=[6, 6, 1, 1]),
        lambda: chase.end("escaped"),
    ]
    for move in moves:
        move()
        table.blank = not table.blank  # no step
        gaps.append(chase.gaps["Bruno"])
        chances.append(chase.odds().chance)
    page = Page(docks)
    assert page.replay.steps == 4
    for position in (3, 1, 4, 2):
        assert page.at(position)["scene"]["graphic"]["pursuers"][0]["gap"] == gaps[position - 1]
        assert page.chances() == pytest.approx(chances)
        assert page.view["curve"]["at"] == position - 1
    assert len(set(gaps)) > 1


def test_scrubbing_and_loading_newer_steps_fold_no_event_twice(table, docks, monkeypatch):
    table["The crane"].roll(**FAIL)
    page, folded, fold = Page(docks), [], reader.replay
    monkeypatch.setattr(reader, "replay", lambda history, event: folded.append(event.verb) or fold(history, event))
    page.titles()
    table.roll("1d6", faces=[4])  # the live game still has its journal to itself
    page.do("reload")
    assert (folded, page.replay.position, page.replay.steps) == (["roll_dice"], 1, 2)
    assert page.view["notice"] == "1 new step"
    table.new_game()
    page.replay.reload()
    assert (page.replay.position, page.replay.steps, page.view["notice"]) == (0, 0, "The file now holds a new game")


def test_an_undone_roll_is_a_step_but_hangs_off_the_curve(table, docks):
    crane = table["The crane"]
    crane.roll(**FAIL)
    table.undo()
    crane.roll(faces=[6, 6], difficulty_faces=[1, 1])
    table.undo()
    table.redo()
    page = Page(docks)
    assert [title.split(":")[0] for title in page.titles()[1:]] == ["Šárka", "Undo", "Šárka", "Undo", "Redo"]
    assert [page.at(position)["step"]["undone"] for position in (1, 3)] == [True, False]
    assert [point["undone"] for point in page.curve()["points"]] == [False, True, False]
    assert [page.at(position)["curve"]["at"] for position in range(1, 6)] == [1, 0, 2, 0, 2]


def test_a_drag_is_one_step_and_playing_again_starts_a_curve(table, docks):
    for target in (10, 11, 12):
        table._engine.command("turn_dial", "the drop", {"to": target}, merge=target > 10)
    table["The drop"].roll(faces=[6, 6, 6, 6])
    table["The drop"].play_again()
    page = Page(docks)
    assert page.at(1)["scene"]["graphic"]["dial"]["target"] == 12
    assert [point["position"] for point in page.curve()["points"]] == [0, 1, 2]
    assert [point["position"] for point in page.at(3)["curve"]["points"]] == [3]


def test_an_edit_of_the_encounter_holds_from_its_step_on(table, docks):
    table["The crane"].put_on_air()
    docks.write_text(docks.read_text(encoding="utf-8").replace("climbing = 8", "climbing = 2"), encoding="utf-8")
    Table.open(docks)
    table.close()
    docks.unlink()  # the journal holds all that is needed
    page = Page(docks)
    assert page.at(2)["step"]["details"] == ["Changed: Šárka"]
    before, after = page.chances()
    assert after < before
    assert [page.at(position)["scene"]["controls"]["values"][0]["value"] for position in (1, 2)] == [8, 2]


def test_each_part_of_a_split_tally_has_its_curve_and_its_tab(table, docks):
    first, second = table["Hunt on the docks"].split({"Alice": "Cécil", "Bob": "Eugène"})
    start = second.odds().chance
    second.roll(faces=[10, 10, 10, 5, 90, 5])
    page = Page(docks)
    assert (len(page.at(1)["scene"]["parts"]), page.curve()["name"]) == (2, first.name)
    assert page.at(2)["scene"]["name"] == second.name
    assert page.chances() == pytest.approx([start, second.odds().chance])
    page.do("open", next(tab["id"] for tab in page.at(0)["tabs"] if tab["name"] == second.name))
    assert (page.replay.position, page.view["scene"]["name"]) == (1, second.name)


def test_the_tray_shows_the_roll_that_its_step_is_about(table, docks):
    hidden = table.roll("1d20", visibility="silent", faces=[17])
    table.roll("1d6", faces=[2])
    hidden.reveal()
    page = Page(docks)
    assert [page.at(position)["tray"]["graphic"]["roll"]["total"] for position in (1, 2, 3)] == [17, 2, 17]


def test_a_what_if_plays_on_a_copy_and_touches_no_file(table, docks):
    table["The drop"].roll(faces=[1, 1, 1, 1])
    table.close()
    journal_of(docks).chmod(0o444)
    files = {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in docks.parent.iterdir()}
    page = Page(docks)
    page.at(1)
    assert "What if" in page.do("roll", "the drop")
    page.do("branch", before=True)
    assert page.do("undo")  # the journal's own steps can't be undone
    assert page.do("roll", "the drop", [6, 6, 6, 6]) is None
    start, real = page.chances()
    assert [odds["chance"] for odds in page.curve()["branch"]] == [start, 1]
    assert real < start
    page.do("undo")
    assert len(page.curve()["branch"]) == 1
    page.do("back")
    assert (page.view["branch"], page.at(1)["step"]["mark"]) == (None, "fail")
    assert {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in docks.parent.iterdir()} == files


def test_slow_odds_do_not_hold_up_a_step_and_estimates_say_so(table, docks, monkeypatch):
    table["The crane"].roll(**FAIL)
    go_on = threading.Event()

    def not_ready(_scene):
        raise NotReady

    monkeypatch.setattr(curves, "ready_outlook", not_ready)
    monkeypatch.setattr(curves, "outlook", lambda _scene: go_on.wait(60) and Outlook(Odds(0.5, False, 0.01)))
    page = Page(docks)
    assert [point["odds"] for point in page.at(1)["curve"]["points"]] == [None, None]
    go_on.set()
    assert [point["odds"]["margin"] for point in page.curve()["points"]] == [0.01, 0.01]


def test_a_torn_line_waits_until_it_is_whole_and_a_damaged_one_ends_the_replay(table, docks, tmp_path):
    for face in (1, 2, 3):
        table.roll("1d6", faces=[face])
    whole, copy = journal_of(docks).read_bytes(), tmp_path / "copy.jsonl"
    copy.write_bytes(whole[:-20])
    page = Page(copy)
    assert (page.replay.steps, page.view["damage"], copy.read_bytes()) == (2, None, whole[:-20])
    for more in (whole[:-1], whole):
        copy.write_bytes(more)
        page.do("reload")
        assert (page.replay.steps, page.view["damage"]) == (3, None)
    copy.write_bytes(whole.replace(b'"faces":[2]', b'"faces":[6]'))
    page.do("reload")
    assert page.replay.steps == 1
    assert "line 4" in page.view["damage"]
    copy.write_bytes(b"")
    assert Page(copy).view["scene"] is None


def test_position_is_a_trait_and_nothing_secret_is_saved(table, docks):
    table["The vault door"].roll(faces=[1, 2])
    replay, seen = Replay(docks, language="cs"), []
    replay.observe(lambda change: seen.append(change.new), "position")
    replay.position = 1
    assert (seen, replay.language) == ([1], "cs")
    with pytest.raises(Refused, match=r"position.*0 to 1"):
        replay.position = 2
    state = {key: value for key, value in replay.get_state().items() if key not in ("_esm", "_css")}
    saved = f"{state} {replay!r} {replay._repr_mimebundle_()}"
    assert [word for word in ("vault", "Šárka", "lock is new", "docks") if word in saved] == []


def test_what_is_no_journal_is_refused(docks):
    docks.with_name("notes.txt").write_text("Dear diary\nNothing today\n")
    wrong = {docks: "nothing to replay", docks.with_name("notes.txt"): "not the start", docks.parent: "not a file"}
    for path, message in {**wrong, docks.with_name("gone.jsonl"): "no such file", 7: "not a file"}.items():
        with pytest.raises(Refused, match=message):
            Replay(path)


def last_line(notebook):
    return json.loads(notebook.read_bytes())["cells"][-1]["source"][-1]


def test_the_command_makes_one_notebook_and_overwrites_none(opened, table, docks):
    own = docks.with_name("docks-replay.ipynb")
    own.write_text("my notes")
    assert (main(["replay", str(docks)]), main(["replay", str(journal_of(docks))])) == (0, 0)
    assert (opened, own.read_text()) == ([docks.with_name("docks-replay-2.ipynb")] * 2, "my notes")
    assert last_line(opened[0]) == 'Replay("docks.journal.jsonl")'
    assert (main(["replay", str(own)]), len(opened)) == (2, 2)


def test_a_read_only_folder_gets_its_notebook_in_the_current_one(opened, tmp_path, monkeypatch):
    (tmp_path / "archive").mkdir()
    journal, open_file = Path(shutil.copy(EXAMPLES / "sample-evening.jsonl", tmp_path / "archive")), os.open

    def guarded(path, flags, *args, **options):
        if flags & os.O_CREAT and Path(path).parent == journal.parent:
            raise PermissionError(13, "Permission denied")
        return open_file(path, flags, *args, **options)

    monkeypatch.setattr(os, "open", guarded)
    assert main(["replay", str(journal)]) == 0
    assert (opened[0].parent, last_line(opened[0])) == (tmp_path, f"Replay({json.dumps(str(journal))})")


def test_the_sample_evening_replays_to_its_end(opened, monkeypatch):
    assert main(["replay"]) == 0
    monkeypatch.chdir(opened[0].parent)
    assert last_line(opened[0]) == 'Replay("sample-evening.jsonl")'
    page = Page("sample-evening.jsonl")
    assert (len(page.titles()) > 30, page.view["damage"]) == (True, None)


def test_the_start_shows_the_first_scene_played(table, docks):
    table.roll("2d6")
    table["Market chase"].roll(faces=[10])
    page = Page(docks)
    assert page.view["scene"]["id"] == page.at(2)["scene"]["id"] == page.at(0)["scene"]["id"]


def test_a_tray_step_is_played_differently_with_its_own_dice(table, docks):
    hidden = table.roll("1d20", visibility="silent", faces=[17])
    table.roll("2d6", target=9, faces=[2, 3])
    hidden.reveal()
    page = Page(docks)
    for position, dice in ((1, "1d20"), (2, "2d6"), (3, "1d20")):
        journal = page.at(position)["tray"]
        page.do("branch", before=True)
        for _ in range(2):
            tray = page.view["tray"]
            assert (tray["order"], tray["order"]["dice"]) == (journal["order"], dice)
            assert tray["graphic"]["roll"] is None
            assert page.do("roll_dice", dice="1d4", faces=[4]) is None
            assert page.view["tray"]["graphic"]["roll"]["total"] == 4
            page.do("branch")  # start over
        page.do("back")
        assert (page.replay.position, page.view["tray"]) == (position, journal)


def test_back_returns_to_the_step_and_the_tab_that_a_what_if_left(table, docks):
    table["The drop"].roll(faces=[1, 1, 1, 1])
    page = Page(docks)
    left = page.at(1)["scene"]
    page.do("branch", before=True)
    page.do("open")
    page.do("reload")
    page.do("back")
    assert (page.replay.position, page.view["scene"]) == (1, left)
