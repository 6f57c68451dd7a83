"""Games that an earlier release stored open whole.

Those in `stored` were played at random, with every verb. Each line of `states.jsonl` holds what one event changed in
the `summary`, as the release that played the game gave it. A key that went is null.
"""

import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from rollcast import Replay, Table
from rollcast.apps.recap import recap_download
from rollcast.cli import main
from rollcast.engine.journal import read_journal
from rollcast_rules.model import house
from support.clock import run_cell
from support.evening import Page, journal_of, saved, state
from support.stored_state import marks, summary

STORED = Path(__file__).with_name("stored")


def stored_in(formats):
    journals = sorted(STORED.glob(f"*/format-{formats}.journal.jsonl"))
    return pytest.mark.parametrize("original", journals, ids=lambda journal: journal.parent.name)


def states(game):
    now = {}
    for line in (game / "states.jsonl").read_text(encoding="utf-8").splitlines():
        now = {key: value for key, value in (now | json.loads(line)).items() if value is not None}
        yield now


def last_text(journal):
    events = map(json.loads, journal.read_bytes().splitlines())
    return [each["args"]["text"] for each in events if each.get("verb") == "follow"][-1]


def as_played(game):
    return json.loads((game / "as-played.json").read_text(encoding="utf-8"))


def play_told(recap):
    """Returns each step of a scene with its odds. The wording has changed since, and so has the tray."""
    rows = csv.DictReader(recap.lstrip("\ufeff").splitlines())
    steps = (row for row in rows if row["row"] == "moment" and row["text"] != "On air.")
    return {(row["time"], row["chance_before"], row["chance_after"]) for row in steps}


@pytest.fixture
def other_built_in_values(monkeypatch):
    def change():
        rows = list(house.USUAL.obstacles)
        rows[2:4] = replace(rows[2], high=9), replace(rows[3], low=10)
        ladder = house.USUAL.ladder | {"easy": 11, "medium": 16}
        usual = replace(house.USUAL, ladder=ladder, obstacles=tuple(rows), pace=20, dice_cap=0, stunt=5)
        monkeypatch.setattr(house, "USUAL", usual)

    return change


@stored_in("*")
def test_every_step_is_as_it_was_played_whatever_is_built_in_now(original, own_kinds, other_built_in_values):
    run_cell()
    other_built_in_values()
    steps = zip(read_journal(original), states(original.parent), strict=True)
    for number, ((_, event, history), expected) in enumerate(steps, 1):
        assert summary(history) == expected, f"event {number}, {event.verb}"
    # A ruling's line is left out, since the stored games have no mark on one that was held.
    then, now = (
        [e for e in each if e[0] != "rule_check"] for each in (as_played(original.parent)["marks"], marks(history))
    )
    assert (now, history.disputed) == (then, [])


@stored_in(2)
def test_a_format_2_game_opens_with_its_proofs_and_plays_on(original, docks, own_kinds):
    run_cell()
    game, proofs = original.parent, sorted(original.parent.glob("proof-*.json"))
    docks.write_text(last_text(original), encoding="utf-8")
    shutil.copy(original, journal_of(docks))
    with Table.open(docks) as table:
        assert (summary(table._engine.history), Page(table).notices) == ([*states(game)][-1], {})
        assert len(proofs) > 1
        for run, proof in enumerate(proofs, 1):
            table.verifiable.export(docks.with_name(proof.name), run)
            assert json.loads(docks.with_name(proof.name).read_bytes()) == json.loads(proof.read_bytes())
            assert main(["verify", str(proof)]) == 0
        table.roll("1d20")
        before = state(table)
    assert original.read_bytes().partition(b"\n")[2] in journal_of(docks).read_bytes()
    with Table.open(docks) as table:
        assert state(table) == before


@stored_in(1)
def test_a_format_1_game_is_migrated_whole_whatever_is_built_in_now(original, docks, other_built_in_values):
    other_built_in_values()
    game, expected, journal = original.parent, as_played(original.parent), journal_of(docks)
    docks.write_text(last_text(original), encoding="utf-8")
    shutil.copy(original, journal)
    with Table.open(docks) as table:
        (kept,) = docks.parent.glob("docks.format-1-*")
        assert kept.read_bytes() == original.read_bytes()
        assert kept.name in Page(table).notices["journal"]
    assert journal.read_bytes().startswith(b'{"format":"rollcast-journal","version":3')
    assert Replay(journal).steps == expected["replay"]
    told = play_told(recap_download(journal, "csv", language="en", start="+0")["content"])
    then = play_told((game / "recap.csv").read_text(encoding="utf-8"))
    assert told >= then != set()
    assert [each for each in told - then if any(each[1:])] == []  # no odds have come to light since

    with Table.open(docks) as table:
        history = table._engine.history
        assert (summary(history), marks(history)) == ([*states(game)][-1], expected["marks"])
        table.verifiable.export(docks.with_name("proof.json"))
        assert json.loads(docks.with_name("proof.json").read_bytes()) == json.loads((game / "proof.json").read_bytes())
        assert main(["verify", str(game / "proof.json")]) == 0
        saved(docks, ('"Šárka"', '"Sára"'))
        for name in table.on_air:
            table[name].take_off_air()
        steps = len(history.past)
        for travel in [table.undo] * steps + [table.redo] * steps:
            travel()
        assert marks(history) == expected["marks"]
        before = state(table)
    with Table.open(docks) as table:
        assert state(table) == before


def test_a_stored_game_keeps_the_built_in_values_that_it_began_with(docks, other_built_in_values):
    with Table.open(docks) as table:
        table["The vault door"].roll(faces=[4, 4])
        table["Market chase"].roll(faces=[12])
        table["Market chase"].attempt("run", faces=[3, 3, 1, 1])
        table["Hunt on the docks"].roll(faces=[70, 40, 2, 30, 8])
        before = state(table)
    other_built_in_values()
    with Table.open(docks) as table:
        assert (state(table), table["The vault door"].outcome, table._engine.notices) == (before, "pass", {})
        saved(docks, ("hp = 11", "hp = 12"))
        assert table._engine.game.rules.ladder["medium"] == 15
        table.new_game()
        table["The vault door"].roll(faces=[4, 4])
        assert table["The vault door"].outcome == "fail"


def test_a_stored_stunt_keeps_the_value_that_it_was_tried_at(docks, other_built_in_values):
    def stunt_at_45(table, tied):
        table["Hunt on the docks"].roll(faces=tied)
        table["Hunt on the docks"].settle_tie("stunt", faces=[40, 5])
        return table["Hunt on the docks"].score

    with Table.open(docks) as table:
        assert stunt_at_45(table, [90, 90, 2, 90, 2]) == (1, 0)
    other_built_in_values()
    with Table.open(docks) as table:
        assert (table["Hunt on the docks"].score, table._engine.notices) == ((1, 0), {})
        table.new_game()
        assert stunt_at_45(table, [90, 2, 90, 2]) == (0, 1)
