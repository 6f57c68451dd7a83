"""What a fifth-edition table rolls all evening."""

import pytest

from rollcast import Refused, Table
from rollcast.files.roster import read_roster
from support.evening import Page

STALKER = """Reed Stalker
Hit Points 45
STR DEX CON INT WIS CHA
15 (+2) 18 (+4) 13 (+1) 4 (-3) 14 (+2) 6 (-2)
Saving Throws Dex +6, Con +3
"""
WARDEN = """Ferry Warden
HP 27
MOD SAVE MOD SAVE MOD SAVE
Str 13 +1 +1 Dex 14 +2 +4 Con 12 +1 +1
Int 10 +0 +0 Wis 9 -1 -1 Cha 15 +2 +4
"""
FILE = """version = 1
rules = { system = "d20" }
roll = [{ name = "Axe", dice = "1d8+3" }]

[[character]]
name = "Wren"
player = true
hp = 17
attributes = { dexterity = 3, constitution = 1 }
skills = { stealth = 7, "dexterity save" = 5 }

[[character]]
name = "Hound"
hp = 19
attributes = { dexterity = 2 }
"""


@pytest.fixture
def barrow(tmp_path):
    (tmp_path / "barrow.toml").write_text(FILE, encoding="utf-8")
    with Table.open(tmp_path / "barrow.toml") as table:
        yield table


def card(table):
    return table.audience()["tray"]["card"]


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("wren stealth", "Wren · Stealth"),
        ("wren stealth advantage", "Wren · Stealth · Advantage"),
        ("wren con 12", "Wren · Constitution · DC 12 · 50%"),
        ("wren dex dc 14", "Wren · Dexterity · DC 14 · 50%"),
        ("wren dex save 14", "Wren · Dexterity save · DC 14 · 60%"),
        ("wren con save 12", "Wren · Constitution save · DC 12 · 50%"),
        ("goblin +4", "Goblin (a stranger) · d20 · +4"),
        ("goblin 45 regular", "Goblin (a stranger) · d100 · 45 · Regular · 45%"),
        ("wren d20+5 >= 12", "Wren · 1d20+5 · 12 or more · 70%"),
        ("wren axe", "Wren · 1d8+3"),
        ("wren con 12 +1d4", "Wren · Constitution · DC 12 · +1d4 · 63%"),
        ("wren con +1k4 dc 12", "Wren · Constitution · DC 12 · +1d4 · 63%"),
        ("wren +1 12 -1d4", "Wren · d20 · +1 · DC 12 · -1d4 · 38%"),
        ("wren con +3 dc 12 +2", "Wren · Constitution · DC 12 · +5 · 75%"),
        ("wren stealth +10", "Wren · Stealth · +10"),
        ("party initiative", "Wren · Dexterity"),
    ],
)
def test_a_line_is_read_as_the_table_says_it(barrow, line, meaning):
    assert Page(barrow).do("read_line", {"line": line})["meaning"] == meaning


def test_a_strangers_number_is_a_bonus_on_the_tables_own_dice(barrow):
    preview = Page(barrow).do("preview_roll", {"who": ["Goblin"], "value": "4", "difficulty": ""})
    assert ([each["system"] for each in preview["ladders"]], preview["rung"], preview["chance"]) == (["d20"], None, "")


def test_saved_dice_on_the_line_obey_the_switch(barrow):
    reading = Page(barrow).do("read_line", {"line": "wren axe", "visibility": "silent"})
    assert (reading["args"]["label"], reading["args"]["visibility"]) == ("Axe", "silent")


def test_a_roll_with_no_difficulty_gives_totals_and_outlasts_a_restart(barrow, tmp_path):
    barrow.check("A goblin", "+4", faces=[9])
    both = barrow.check(["Wren", "Hound"], "dexterity", bonus=1, faces={"Wren": [4, 15], "Hound": [3, 2]})
    assert [(each.total, each.outcome) for each in both.values()] == [(18, None), (5, None)]
    assert (card(barrow)["against"], "fail" in str(Page(barrow).view["log"]["entries"][0])) == ("", False)
    barrow.close()
    with Table.open(tmp_path / "barrow.toml") as again:
        assert [one["total"] for each in Page(again).view["tray"]["recent"] for one in each["tries"]] == [18, 5, 13]


def test_a_secret_roll_tells_that_it_had_no_difficulty_only_once_revealed(barrow):
    roll = barrow.check("Hound", "dexterity", secret=True, faces=[9])
    assert card(barrow)["against"] is None
    roll.reveal()
    assert (card(barrow)["against"], card(barrow)["rollers"][0]["total"]) == ("", None)


def test_a_loss_needs_a_difficulty(barrow):
    with pytest.raises(Refused, match="needs a difficulty"):
        barrow.check("Wren", "dexterity", loss="1/1d6")


def test_stat_blocks_bring_their_saving_throws():
    stalker, warden = read_roster(f"{STALKER}\n{WARDEN}".encode(), "blocks.txt", system="d20").characters
    assert stalker.skills == {"dexterity save": 6, "constitution save": 3}
    assert warden.skills == {"dexterity save": 4, "charisma save": 4}


def test_a_verdict_on_a_bare_total_names_no_difficulty(barrow):
    barrow.check("Wren", "stealth", faces=[2])
    Page(barrow).do("rule_check", {"number": 1, "who": "Wren", "outcome": "pass"})
    reasons = [each["text"] for each in Page(barrow).view["log"]["entries"][0]["why"]]
    assert (card(barrow)["rollers"][0]["verdict"], " 0" in reasons[0]) == ("pass", False)


def test_a_phone_shows_that_its_held_roll_is_made(barrow, phone):
    wren = phone(barrow.seats(port=0, share=False).url("Wren"))
    barrow.ask("Wren", "stealth")
    Page(barrow).do("set_stage", {"hold": True})
    assert wren.choose("roll") is None
    (roller,) = wren.current()["audience"]["tray"]["card"]["rollers"]
    assert (roller["state"], roller["total"], wren.view["choices"]) == ("held", None, [])


def test_a_modifiers_dice_are_rolled_with_the_check_and_outlast_a_restart(barrow, tmp_path):
    blessed = barrow.check("Wren", "constitution", 12, modifier="+1d4", bonus=1, faces=[2, 8, 3])
    assert (blessed.total, blessed.outcome) == (12, "pass")
    (shown,) = card(barrow)["rollers"]
    assert (shown["value"], shown["chance"]) == (4, pytest.approx(0.85625))
    assert [die["face"] for die in shown["dice"] if not die["dropped"]] == [8]
    assert barrow.check("Wren", "constitution", 12, modifier="+1d4", total=25).outcome == "pass"
    assert barrow.check("Wren", "constitution", 12, modifier="1-1d4", faces=[12, 3]).total == 11
    barrow.close()
    with Table.open(tmp_path / "barrow.toml") as again:
        assert card(again)["rollers"][0]["total"] == 11


@pytest.mark.parametrize("half", ["half", "moitié", "půl"])
def test_those_who_save_take_half_of_the_one_roll(barrow, half):
    faces = {"Wren": [20], "Hound": [1]}
    both = barrow.check(
        ["Wren", "Hound"], "dexterity save", 15, loss=f"{half}/2d6", faces=faces, loss_faces={"Wren": [3, 4]}
    )
    assert (both["Wren"].lost, both["Hound"].lost) == (3, 7)
    both["Wren"].rule("fail")
    assert [barrow.character(who).hp for who in faces] == [10, 12]


def test_one_line_changes_several_pools_in_one_step(barrow):
    page = Page(barrow)
    for line, more in (("wren, hound hp -6", {}), ("wren, hound hp +1d4", {"faces": {"faces": [3]}})):
        reading = page.do("read_line", {"line": line})
        page.do(reading["verb"], reading["args"], **more)
    assert [barrow.character(who).hp for who in ("Wren", "Hound")] == [14, 16]
    assert barrow.audience()["tray"]["roll"]["who"] == "Wren, Hound"
    barrow.undo()
    assert [barrow.character(who).hp for who in ("Wren", "Hound")] == [11, 13]


def test_int_is_never_taken_for_intimidate():
    with Table(system="d100") as table:
        page = Page(table)
        page.do("add_character", {"name": "Nora", "percent": {"con": 50}})
        assert page.do("read_line", {"line": "nora int"})["verb"] == ""
        assert "Handgun" in page.do("read_line", {"line": "nora firearms"})["problem"]
