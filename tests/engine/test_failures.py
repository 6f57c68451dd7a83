import os
import random
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest

from rollcast import Refused, Table
from rollcast.engine.journal import read_journal
from rollcast.engine.listeners import OVERLAY
from support import children
from support.evening import PATIENCE, answer, child, edit, full_disk, journal_of, state

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and permissions")


def test_a_process_killed_fifty_times_loses_no_acknowledged_roll(docks):
    chance, acknowledged = random.Random(4), {}
    for seed in range(50):
        with child(children.roll_for_ever, docks, seed) as (process, pipe):
            # With no roll to wait for, the kill lands while the journal is created or replayed.
            acknowledged.update(answer(pipe) for _ in range(chance.randrange(4) if seed else 0))
            time.sleep(chance.uniform(0, 0.004))
            process.kill()
            process.join()
            with suppress(EOFError, OSError):
                while pipe.poll():
                    acknowledged.update([pipe.recv()])
        with Table.open(docks) as table:
            kept = {entry.number: entry.event.faces for entry in table._engine.history.log}
        assert {number: kept.get(number) for number in acknowledged} == acknowledged
    assert len(acknowledged) >= 50


def test_an_event_is_synced_before_anyone_is_shown_it(docks, table):
    order, sync = [], os.fsync
    table._engine.listeners.add(lambda: order.append("shown"), OVERLAY)
    with patch("os.fsync", lambda handle: (sync(handle), order.append(journal_of(docks).read_bytes().count(b"\n")))):
        table["The drop"].roll()
    assert order == [3, "shown"]


def test_a_second_process_is_refused_until_the_first_dies(docks):
    with child(children.hold_open, docks) as (_, pipe):
        assert answer(pipe) is None
        before = journal_of(docks).read_bytes()
        with pytest.raises(Refused, match="open in another notebook"):
            Table.open(docks)
        assert journal_of(docks).read_bytes() == before
    with Table.open(docks) as table:
        table.new_game()
        with child(children.hold_open, docks) as (_, pipe):
            assert "open in another notebook" in answer(pipe)


def test_a_table_closed_by_another_thread_lets_go(docks, table):
    with ThreadPoolExecutor() as pool:
        pool.submit(table.close).result()
    with child(children.hold_open, docks) as (_, pipe):
        assert answer(pipe) is None


@pytest.mark.parametrize(
    "fault", [full_disk, lambda: full_disk(0), lambda: patch("os.fsync", side_effect=OSError(5, "I/O error"))]
)
def test_a_failed_write_is_refused_visibly_and_changes_nothing(docks, table, page, fault):
    table["The drop"].put_on_air()
    files = {path: path.read_bytes() for path in docks.parent.glob("*.jsonl*") if path.suffix != ".lock"}
    before = repr(state(table)), table.audience()
    with fault():
        for verb in ("roll", "take_off_air", "new_game"):
            assert "Can't write to docks.journal.jsonl" in page.ask(verb, scene="the drop")["error"]
    assert (repr(state(table)), table.audience()) == before
    assert {path: path.read_bytes() for path in docks.parent.glob("*.jsonl*") if path.suffix != ".lock"} == files
    table["The drop"].roll()
    assert [each.event.verb for each in read_journal(journal_of(docks))] == ["follow", "put_on_air", "roll"]


def test_an_interrupted_write_is_taken_back(docks, table):
    before = journal_of(docks).read_bytes()
    with patch("os.fsync", side_effect=[KeyboardInterrupt, None]), pytest.raises(KeyboardInterrupt):
        table["The drop"].roll()
    assert (journal_of(docks).read_bytes(), table["The drop"].outcome) == (before, None)


def test_the_blank_works_on_a_full_disk_and_is_written_later(docks, table, page):
    table["The drop"].put_on_air()
    with full_disk():
        page.do("set_stage", {"blank": True})
    assert table.audience()["scenes"] == []
    assert "can't be written" in page.notices["disk"]
    table["The drop"].roll()
    assert page.notices == {}
    steps = list(read_journal(journal_of(docks)))
    assert ([each.event.verb for each in steps[-2:]], steps[-1].history.air.blank) == (["set_stage", "roll"], True)


def test_a_game_opened_on_a_full_disk_plays_once_there_is_room(docks):
    with full_disk():
        table = Table.open(docks)
    with table:
        assert not journal_of(docks).exists()
        table["The drop"].roll()
        before = state(table)
    with Table.open(docks) as table:
        assert state(table) == before


def test_an_edit_waits_for_the_disk(docks, table, page):
    with table._engine.lock, full_disk():
        edit(docks, "The crane", "The mast")
        assert Table.open(docks) is table
        assert "The crane" in table
        assert "No space" in page.notices["file"]
    assert "The mast" in Table.open(docks)
    assert page.notices == {}


@posix_only
def test_a_real_limit_on_file_size(docks):
    Table.open(docks).close()
    before = journal_of(docks).read_bytes()
    with child(children.play_at_a_size_limit, docks) as (_, pipe):
        refusal, outcome = answer(pipe)
        assert ("nothing was done" in refusal, outcome, journal_of(docks).read_bytes()) == (True, None, before)
        pipe.send("room again")
        assert answer(pipe) is None
    with Table.open(docks) as table:
        assert (table["The drop"].outcome, table["The crane"].outcome) == (None, "pass")


@posix_only
@pytest.mark.parametrize("begun", [False, True])
def test_a_read_only_folder_shows_the_game_and_refuses_commands(docks, begun):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(shutil.copy(docks, folder))
        if begun:
            with Table.open(file) as table:
                table["The drop"].put_on_air()
        for path in (*file.parent.iterdir(), file.parent):
            path.chmod(0o555)
        with child(children.play_without_rights, file) as (_, pipe):
            refusal, *rest = answer(pipe)
    assert "Permission denied" in refusal
    assert rest == [None, ("The drop",) * begun, True, ["disk"]]


@pytest.fixture
def eager_switching():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


def test_commands_from_two_threads_all_count(docks, table, eager_switching):
    def play(name):
        for _ in range(60):
            table[name].roll()
            table[name].play_again()

    with ThreadPoolExecutor() as pool:
        list(pool.map(play, ["The drop", "The crane"], timeout=PATIENCE))
    before = state(table)
    assert len(table._engine.history.log) == 240
    table.close()
    with Table.open(docks) as again:
        assert state(again) == before


def test_two_tables_can_take_the_overlay_from_their_observers_at_once(docks, table, eager_switching):
    def play(one):
        one.observe(lambda change: (one.overlay(port=0), Table.open(docks)), "blank")
        for _ in range(40):
            one.blank = not one.blank
        return one.blank

    with Table() as other, ThreadPoolExecutor() as pool:
        assert list(pool.map(play, [table, other], timeout=PATIENCE)) == [False, False]


def test_only_the_overlay_needs_threads_and_sockets(docks):
    with child(children.play_without_threads_or_sockets, docks) as (_, pipe):
        verdict, refusal = answer(pipe)
    assert verdict == "pass"
    assert "audience_view()" in refusal
