"""Games that an earlier release stored open whole. Those in `stored` were played at random, with every verb."""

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
from support.evening import Page, journal_of, saved, state
from support.stored_state import marks, summary

GAMES = sorted(Path(__file__).with_name("stored").iterdir())


def plain(data):
    return json.loads(json.dumps(data))


def as_played(game):
    return json.loads((game / "as-played.json").read_text(encoding="utf-8"))


def play_told(recap):
    """Without the tray, whose wording and rolls behind a blank were mended since."""
    rows = csv.DictReader(recap.lstrip("\ufeff").splitlines())
    return [(row["time"], row["row"], row["scene"], row["text"]) for row in rows if row["row"] in ("moment", "outcome")]


@pytest.fixture
def other_built_in_values(monkeypatch):
    def change():
        rows = list(house.USUAL.obstacles)
        rows[2:4] = replace(rows[2], high=9), replace(rows[3], low=10)
        ladder = house.USUAL.ladder | {"easy": 11, "medium": 16}
        usual = replace(house.USUAL, ladder=ladder, obstacles=tuple(rows), pace=20, dice_cap=0, stunt=5)
        monkeypatch.setattr(house, "USUAL", usual)

    return change


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_format_1_game_is_migrated_whole_whatever_is_built_in_now(game, docks, other_built_in_values):
    other_built_in_values()
    original, expected, journal = game / "format-1.journal.jsonl", as_played(game), journal_of(docks)
    for number, (_, _, history) in enumerate(read_journal(original)):
        assert plain(summary(history)) == expected["steps"].get(str(number), plain(summary(history))), number
    docks.write_text(history.followed.args["text"], encoding="utf-8")
    shutil.copy(original, journal)
    with Table.open(docks) as table:
        (kept,) = docks.parent.glob("docks.format-1-*")
        assert kept.read_bytes() == original.read_bytes()
        assert kept.name in Page(table).notices["journal"]
    assert journal.read_bytes().startswith(b'{"format":"rollcast-journal","version":2')
    assert Replay(journal).steps == expected["replay"]
    told = recap_download(journal, "csv", language="en")["content"]
    assert play_told(told) == play_told((game / "recap.csv").read_text(encoding="utf-8"))

    with Table.open(docks) as table:
        history = table._engine.history
        assert (plain(summary(history)), marks(history)) == ([*expected["steps"].values()][-1], expected["marks"])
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
