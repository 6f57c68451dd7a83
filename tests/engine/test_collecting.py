"""Reading a journal pauses the garbage collector, and leaves it as the user's kernel had it."""

import gc
from contextlib import ExitStack

import pytest

from rollcast import Replay, Table
from rollcast.apps.recap import recap_download
from rollcast.engine.journal import journal_path
from rollcast.engine.journal.reader import without_collecting
from rollcast_rules.base.errors import Refused

READERS = {
    "game": lambda file: Table.open(file).close(),
    "replay": lambda file: Replay(file).close(),
    "recap": lambda file: recap_download(journal_path(file), "csv"),
}


@pytest.fixture
def played(docks):
    with Table.open(docks) as table:
        table.roll("2d6")
    yield docks
    gc.enable()


@pytest.mark.parametrize("was_on", [True, False])
@pytest.mark.parametrize("reader", READERS)
def test_the_collector_is_left_as_it_was(played, reader, was_on):
    (gc.enable if was_on else gc.disable)()
    READERS[reader](played)
    assert gc.isenabled() == was_on


def test_a_refusal_leaves_it_on(played):
    journal_path(played).write_text("not a journal\n{}\n", encoding="utf-8")
    with pytest.raises(Refused):
        READERS["recap"](played)
    assert gc.isenabled()


def test_one_reader_may_end_just_as_another_begins(played, monkeypatch):
    first, is_on = ExitStack(), gc.isenabled
    first.enter_context(without_collecting())

    def asked_as_the_first_ends():
        answer = is_on()
        first.close()
        return answer

    monkeypatch.setattr(gc, "isenabled", asked_as_the_first_ends)
    with without_collecting():
        pass
    assert is_on()
