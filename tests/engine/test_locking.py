"""The lock guards state alone: nothing slow, and none of a user's code, runs under it."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pkgutil import resolve_name

import pytest

from rollcast import Lesson, Table
from rollcast.files import turns
from support.evening import PATIENCE, until


def in_another_thread(work):
    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(work).result(PATIENCE)
    finally:
        pool.shutdown(wait=False)


@pytest.mark.parametrize("through", ["python", "click"])
@pytest.mark.parametrize("kind", ["observer", "on_result"])
def test_users_code_may_wait_on_a_thread_that_plays_and_runs_before_the_call_returns(table, page, kind, through):
    drop = table["The drop"]
    drop.put_on_air()

    def blank(_):
        in_another_thread(lambda: setattr(table, "blank", True))

    drop.observe(blank, "outcome") if kind == "observer" else table.on_result(blank)
    drop.roll() if through == "python" else page.do("roll", scene="the drop")
    assert table.blank


def test_a_lessons_observer_may_wait_on_a_thread_that_shows_it():
    lesson, seen = Lesson("check"), []
    lesson.observe(lambda change: seen.append(in_another_thread(lambda: lesson._repr_mimebundle_())), "step")
    lesson.step += 1
    lesson.reset()
    assert seen


@pytest.mark.parametrize(
    ("slow", "start"),
    [
        ("rollcast.apps.recap.formats.footage_of", lambda page, docks: page.do("recap", {"format": "csv"})),
        (
            "rollcast.engine.file_events.parse_toml",
            lambda page, docks: Table.open(shutil.copy(docks, docks.with_stem("b"))).close(),
        ),
        (
            "rollcast.files.roster.read_roster",
            lambda page, docks: page.do("read_roster", {"name": "a.csv"}, [b"name\nAda"]),
        ),
    ],
)
def test_the_blank_waits_for_no_recap_import_or_other_table(docks, table, page, monkeypatch, slow, start):

    real, begun, blanked = resolve_name(slow), threading.Event(), threading.Event()
    monkeypatch.setattr(
        slow, lambda *args, **options: begun.set() or (blanked.wait(PATIENCE) and real(*args, **options))
    )
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(start, page, docks)
        assert begun.wait(PATIENCE)
        table.blank = True
        assert not job.done()
        blanked.set()
        job.result(PATIENCE)


def test_a_slow_request_leaves_the_kernel_free_for_the_next_click(table, page, monkeypatch):
    go = threading.Event()
    monkeypatch.setattr("rollcast.apps.recap.recap_download", lambda *args, **options: go.wait(PATIENCE))
    page.widget._receive({"do": "recap", "id": "slow", "args": {"format": "csv"}}, [])
    assert {"later": "slow"} in page.messages
    page.do("set_stage", {"blank": True})
    go.set()
    assert page.wait(lambda _: [each for each in page.messages if each.get("done") == "slow"])[0]["answer"] is True


@pytest.mark.parametrize(
    ("verb", "args", "buffers"),
    [("recap", {"format": "csv"}, []), ("read_roster", {"name": "a.csv"}, [b"name,hp\nAda,9"])],
)
def test_a_recap_or_an_import_pauses_while_a_click_is_carried_out(table, page, monkeypatch, verb, args, buffers):
    waited_for = []
    monkeypatch.setattr(turns, "pause", lambda: waited_for.append(turns._own.lock))
    page.do(verb, args, buffers)
    assert set(waited_for) == {table._engine.lock}


def test_a_pause_lasts_until_the_lock_is_let_go(monkeypatch):
    monkeypatch.setattr(turns, "_LONGEST_PAUSE", PATIENCE)
    lock, steps = threading.RLock(), []

    def work():
        turns.pause_for(lock)
        steps.append("begun")
        steps.extend(turns.with_pauses(["work"]))

    with ThreadPoolExecutor(1) as pool, lock:
        pool.submit(work)
        until(lambda: steps)
        steps.append("click")
    assert steps == ["begun", "click", "work"]
