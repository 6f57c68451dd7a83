import json

import pytest

from rollcast import DiceTray, Refused, Table
from support.evening import Page, Viewer
from support.front_end import FrontEnd


def shown(table):
    return table.audience()["tray"]


def test_a_public_roll_reaches_the_audience_with_its_luck_and_leaves_the_air_alone(table):
    table["Market chase"].put_on_air()
    roll = table.roll("4k6k3", who="Alice", label="Strength", target=17, faces=[6, 1, 6, 6])
    assert (roll.notation, roll.total, roll.faces, roll.outcome) == ("4d6kh3", 18, (6, 1, 6, 6), "pass")
    seen = shown(table)["roll"]
    assert (seen["who"], seen["label"], seen["total"], table.on_air) == ("Alice", "Strength", 18, ("Market chase",))
    assert [die["marks"] for die in seen["dice"]] == [[], ["dropped"], [], []]
    assert seen["luck"] == "Top 2%"


def test_hidden_rolls_all_sound_alike_and_silent_ones_send_nothing():
    heard = []
    for hidden, silent in (("1d4", 0), ("40d20kh10+7", 3)):
        with Table() as table:
            viewer = Viewer(table.overlay(port=0).url)
            messages = [viewer.socket.recv()]
            for _ in range(silent):
                table.roll("1d6", visibility="silent")
            table.roll(hidden, who=hidden, label=hidden, target=silent, visibility="hidden")
            table.roll("1d6", faces=[3])
            heard.append([*messages, viewer.socket.recv(), viewer.socket.recv()])
    assert heard[0] == heard[1]
    assert [json.loads(each)["tray"]["hidden"] for each in heard[0]] == [False, True, False]


@pytest.mark.parametrize("visibility", ["hidden", "silent"])
def test_a_roll_can_be_revealed_later_but_only_once(table, visibility):
    roll = table.roll("2d6+700", visibility=visibility)
    table.roll("1d4")
    assert str(roll.total) not in repr(roll)
    roll.reveal()
    assert shown(table)["roll"]["total"] == roll.total
    with pytest.raises(Refused, match="already seen"):
        roll.reveal()


def test_an_undone_roll_cannot_reveal_the_one_that_took_its_place(table):
    undone = table.roll("1d6", visibility="silent")
    table.undo()
    table.roll("1d20", visibility="silent")
    with pytest.raises(Refused, match="undone"):
        undone.reveal()


def test_a_large_pool_is_shown_as_heaps_and_dear_odds_are_left_out(table):
    table.roll("1000d6")
    assert sum(die["count"] for die in shown(table)["roll"]["dice"]) == 1000
    assert len(shown(table)["roll"]["dice"]) == 6
    table.roll("1000d1000kh500")
    assert shown(table)["roll"]["luck"] == ""


def test_rolls_survive_a_restart(table, docks):
    table.roll("2d6!", faces=[6, 2, 3], visibility="hidden")
    before = table._engine.game.tray
    table.close()
    with Table.open(docks) as again:
        assert again._engine.game.tray == before


def test_a_saved_roll_is_added_to_the_file_as_it_was_saved(docks):
    docks.write_bytes(b"\xef\xbb\xbf" + docks.read_bytes().replace(b"\n", b"\r\n"))
    before = docks.read_bytes()
    with Table.open(docks) as table:
        page = Page(table)
        page.do("save_roll", {"dice": "1k8 + 2", "label": 'Meč "A"', "who": "", "target": "7", "visibility": "hidden"})
        expected = {"dice": "1d8+2", "label": 'Meč "A"', "who": "", "target": ">=7", "visibility": "hidden"}
        assert page.view["tray"]["saved"] == [{"name": 'Meč "A"', "terms": "1d8+2 · 7 or more", "order": expected}]
        assert "already in use" in page.ask("save_roll", {"dice": "1d4", "label": 'meč "a"'})["error"]
    assert docks.read_bytes().startswith(before)
    assert b"\n" not in docks.read_bytes().replace(b"\r\n", b"")


def test_a_bad_saved_roll_is_named(docks):
    docks.write_text('[[roll]]\nname = "Axe"\ndice = "2d6kh3"')
    with pytest.raises(Refused, match='roll "Axe", dice'):
        Table.open(docks)


def test_the_component_has_ordinary_traits():
    tray, totals = DiceTray(dice="2W6", target=8), []
    tray.observe(lambda change: totals.append(change.new), "total")
    assert tray.roll(faces=[3, 4]).outcome == "fail"
    with pytest.raises(ValueError, match="dice"):
        tray.dice = "2d"
    assert (tray.dice, totals) == ("2d6", [7])


def test_a_tray_takes_the_keywords_of_the_other_components(table):
    tray = DiceTray(dice="1d8", table=table, theme="paper", disabled=True, controls=False)
    page = FrontEnd(tray)
    assert (page.view["look"]["theme"], page.view["look"]["controls"]) == ("paper", False)
    assert "disabled" in page.ask("roll_dice", args={"dice": "1d8"})["error"]
    assert page.ask("preview_roll", args={"dice": "3d6"})["answer"] and tray.dice == "1d8"
    tray.roll(faces=[7])
    assert shown(table)["roll"]["total"] == 7
    with pytest.raises(Refused, match="theme"):
        DiceTray(theme="plaid")
