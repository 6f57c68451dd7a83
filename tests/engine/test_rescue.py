"""What memory holds is never lost to an interrupt, or to another program that meddles with the journal."""

import gc
import itertools
import sys
import weakref
from pathlib import Path

import pytest

from rollcast import Refused, Table
from rollcast.cli import main
from rollcast.engine.journal import read_journal
from support.evening import Page, interrupt_at, journal_of, saved, seeded, state, until
from support.front_end import FrontEnd


def rolls_in(journal):
    return sum(each.event.verb == "roll_dice" for each in read_journal(journal))


def roll(table, times):
    for _ in range(times):
        table.roll("2d6")


@pytest.mark.parametrize("then", ["roll", "close", "new_game", "run again"])
@pytest.mark.parametrize("meddling", ["older", "same length", "deleted"])
def test_a_journal_that_was_meddled_with_is_written_again_and_nothing_is_overwritten(docks, table, meddling, then):
    journal = journal_of(docks)
    roll(table, 1)
    older = journal.read_bytes()
    roll(table, 20)
    found = {"older": older, "same length": journal.read_bytes().replace(b"2d6", b"2d8"), "deleted": None}[meddling]
    journal.unlink()
    if found:
        journal.write_bytes(found)
    if then == "roll":
        roll(table, 1)
        assert "whole game has been written" in Page(table).notices["journal"]
    elif then == "new_game":
        journal = table.new_game()
    else:
        table.close() if then == "close" else Table.open(docks)
    assert rolls_in(journal) == 21 + (then == "roll")
    assert [each.read_bytes() for each in docks.parent.glob("docks.found-*")] == [found] * bool(found)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows renames no folder in which a file is open")
def test_a_renamed_folder_keeps_the_game_in_both_places(tmp_path, docks):
    (tmp_path / "old").mkdir()
    with Table.open(docks.rename(tmp_path / "old" / docks.name)) as table:
        roll(table, 21)
        (tmp_path / "old").rename(tmp_path / "new")
        for step in (table.new_game, lambda: roll(table, 1)):
            with pytest.raises(Refused, match="renamed, moved or deleted") as refusal:
                step()
        assert rolls_in(Path(dict(refusal.value.reason.params)["copy"])) == 21
        (tmp_path / "new").rename(tmp_path / "old")
        roll(table, 1)
        (tmp_path / "old").rename(tmp_path / "new")
    assert not (tmp_path / "old").exists()
    assert rolls_in(tmp_path / "new" / "docks.journal.jsonl") == 22


STEPS = {
    "roll": lambda table, file: table["Wall"].roll(),
    "undo": lambda table, file: table.undo(),
    "save": lambda table, file: saved(file, ("# ", "# more ")),
    "new game": lambda table, file: table.new_game(),
}


@pytest.mark.parametrize(("step", "stride"), [("roll", 11), ("undo", 7), ("save", 61), ("new game", 101)])
def test_an_interrupt_at_any_line_leaves_memory_and_disk_agreeing(tmp_path, monkeypatch, step, stride):
    monkeypatch.setattr("os.fsync", lambda handle: None)
    monkeypatch.setattr("rollcast.files.watcher.Watcher.start", lambda self: None)
    outcomes = set()
    for line in itertools.count(1, stride):
        file = tmp_path / f"{line}.toml"
        scene = '{ name = "Wall", kind = "check", who = "A", skill = "running", difficulty = 30 }'
        file.write_text(f'# a game\ncharacter = [{{ name = "A" }}]\nscene = [{scene}]')
        with Table.open(file, face=seeded(1)) as table:
            table.captions = True
            table["Wall"].put_on_air()
            if step != "new game":
                table.verifiable.start()
                table.verifiable.enter_phrase("owl")
            table["Wall"].roll()
            with interrupt_at(line) as fired:
                STEPS[step](table, file)
            written = [each.event for each in read_journal(file.with_suffix(".journal.jsonl"))]
            outcomes.add(len(written))
            Table.open(file)["Wall"].roll()
            before = state(table), table.audience()
            assert "journal" not in table._engine.notices or step == "new game"
        with Table.open(file) as again:
            assert (state(again), again.audience(), again._engine.notices) == (*before, {}), line
        if not fired:
            break
    assert len(outcomes) == 2


@pytest.mark.parametrize("later", ["new_game", "put_away", "next run"])
def test_a_proof_can_be_exported_whatever_comes_after_the_reveal(docks, table, tmp_path, later):
    table.verifiable.start()
    table.verifiable.enter_phrase("owl")
    table.roll("2d6")
    table.verifiable.reveal()
    table.verifiable.export(tmp_path / "then.json")
    {"new_game": table.new_game, "put_away": table.verifiable.put_away, "next run": table.verifiable.start}[later]()
    table.close()
    with Table.open(docks) as table:
        table.verifiable.export(tmp_path / "now.json", run=1 if later == "next run" else None)
        assert Page(table).view["proofs"] == ["owl"]
    assert (tmp_path / "now.json").read_bytes() == (tmp_path / "then.json").read_bytes()
    assert main(["verify", str(tmp_path / "now.json")]) == 0


def test_a_closed_table_is_freed(docks):
    table = Table.open(docks)
    for widget in (table.dashboard(), table.audience_view(), table.tray(), table["The drop"].component()):
        FrontEnd(widget)
    table.overlay(port=0)
    table["The drop"].roll()
    alive = weakref.ref(table), weakref.ref(table._engine.history)
    table.close()
    del table, widget

    def freed():
        gc.collect()
        return not any(each() for each in alive)

    assert until(freed)  # its threads end in their own time
