import itertools

import pytest

from rollcast import Refused
from rollcast.apps.recap import FORMATS


def tray_rolls(game, row="roll", **options):
    return [f"{each['time']} {each['text']}" for each in game.rows(row, **options)]


def tray_totals(game, row="roll", **options):
    return [each.split(". ")[0] for each in tray_rolls(game, row, **options)]


def test_a_tray_roll_is_told_in_every_format(played):
    played.at(80).roll("4d6kh3", who="Alice", label="Strength", target=12, faces=[6, 5, 4, 1])
    line = "Alice, Strength: 4d6kh3 = 15. Dice: 6, 5, 4, 1 (dropped). Success against 12 or more. Top 23%."
    assert tray_rolls(played) == [f"1:20 {line}"]
    assert f"| 1:20 | {line} |" in played.recap()
    assert f"<td>1:20</td><td>{line}</td>" in played.recap("html")
    assert len(played.chapters()) == 3


def test_a_large_pool_is_told_in_part(evening):
    game = evening()
    game.at(0).roll("40d6-200", target=0, faces=[1] * 15 + [6] * 25)
    assert tray_rolls(game)[0].startswith(f"0:00 40d6-200 = −35. Dice: {'1, ' * 15}{'6, ' * 15}…")


def test_hidden_and_silent_rolls_are_told_when_they_are_revealed(evening):
    game = evening()
    silent = game.at(-50).roll("1d20", visibility="silent", faces=[7])
    hidden = game.at(0).roll("1d8", visibility="hidden", faces=[3])
    game.at(10)
    hidden.reveal()
    game.at(20)
    silent.reveal()
    assert tray_totals(game) == ["0:00 The GM rolls…", "0:10 1d8 = 3", "0:20 1d20 = 7"]
    assert tray_totals(game, spoilers=True) == ["0:10 1d8 = 3", "0:20 1d20 = 7"]
    assert tray_totals(game, "hidden", spoilers=True) == ["−0:50 1d20 = 7", "0:00 1d8 = 3"]
    assert tray_totals(game, start="-15") == ["0:05 1d20 = 7"]
    game.at(30).undo()
    assert "1d20" not in game.recap()


def test_a_roll_behind_a_blank_is_neither_sent_nor_told_until_it_is_revealed(evening):
    game = evening()
    game.at(0).roll("1d4", faces=[1])
    game.at(5).blank = True
    game.at(6).blank = False
    game.at(10).blank = True
    behind = game.at(11).roll("1d6", faces=[2])
    game.at(12).roll("1d8", faces=[3])
    assert tray_totals(game) == ["0:00 1d4 = 1"]
    game.at(20).blank = False
    assert (tray_totals(game), game.table.audience()["tray"]["roll"]["total"]) == (["0:00 1d4 = 1"], 1)
    assert tray_totals(game, "hidden", spoilers=True) == ["0:11 1d6 = 2", "0:12 1d8 = 3"]
    game.at(30).undo()
    assert game.table.audience()["tray"]["roll"]["total"] == 1
    game.at(40)
    behind.reveal()
    assert tray_totals(game) == ["0:00 1d4 = 1", "0:40 1d6 = 2"]


def test_a_roll_revealed_behind_a_blank_is_not_told(evening):
    game = evening()
    hidden = game.at(0).roll("1d8", visibility="hidden", faces=[3])
    game.at(10).blank = True
    hidden.reveal()
    game.at(20).blank = False
    assert (tray_totals(game), game.table.audience()["tray"]["roll"]) == (["0:00 The GM rolls…"], None)


def test_undone_tray_rolls_do_not_count_and_redone_ones_count_once(evening):
    game = evening()
    game.at(0).roll("1d4", faces=[1])
    game.at(10).roll("1d6", faces=[2])
    game.at(11).undo()
    game.at(20).roll("1d8", faces=[3])
    game.at(25).roll("1d10", visibility="hidden")
    for step in ("undo", "undo", "redo"):
        getattr(game.at(30), step)()
    assert tray_totals(game) == ["0:00 1d4 = 1", "0:20 1d8 = 3"]
    assert game.rows("hidden", spoilers=True) == []


def test_journals_that_differ_only_in_secret_rolls_have_one_recap(evening):
    one, other = evening(), evening()
    for game in (one, other):
        game.table.verifiable.start()
        game.table.verifiable.enter_phrase("same")
        if game is other:
            game.at(-90).roll("1d100", label="Ambush", visibility="silent")
        game.at(0).roll("2d6", faces=[3, 4])
        if game is other:
            game.at(5).roll("1d12", visibility="silent")
            game.at(10).roll("9d8!", who="Bruno", label="Poison", target=30, visibility="hidden")
            game.at(12).roll("1d12", visibility="silent")
            game.at(13).undo()
        else:
            game.at(10).roll("1d20", visibility="hidden")
        game.at(20).blank = True
        if game is other:
            game.at(21).roll("3d10")
        game.at(22).roll("1d4", faces=[2])
        game.at(30).blank = False
        if game is other:
            game.at(99).roll("1d12", visibility="silent")
    assert tray_totals(one) == ["0:00 2d6 = 7", "0:10 The GM rolls…"]
    for format in FORMATS:
        assert one.recap(format) == other.recap(format)
        assert all(word in other.recap(format, spoilers=True) for word in ("Ambush", "Poison", "3d10"))
    for game in (one, other):
        with pytest.raises(Refused, match="20:00:10"):
            game.recap(start="-60")


def test_verifiable_rolls_have_their_numbers_and_no_recap_has_the_seed(evening):
    game = evening()
    table = game.at(0)
    table.verifiable.start()
    table.verifiable.enter_phrase("owl")
    table.roll("1d6")
    table.roll("1d6")
    table.undo()
    table.roll("1d6")
    table.roll("1d6", faces=[4])
    table.verifiable.reveal()
    marks = [each.split(". ")[-1] for each in tray_rolls(game)]
    assert marks == ["Verifiable roll 1.", "Verifiable roll 3.", "Unverified."]
    seed = table.audience()["verifiable"]["seed"]
    for format, spoilers in itertools.product(FORMATS, (False, True)):
        assert seed[:8] not in game.recap(format, spoilers=spoilers)
