"""Scores from 3 to 18 and printed skill names, at a table that names its system."""

import json

import pytest
from click.testing import CliRunner

from rollcast import Character, Table
from rollcast.cli.roster import roster as roster_command
from rollcast.files.encounter import load_encounter
from rollcast.files.roster import read_roster, roster_rows
from rollcast.files.spreadsheet import to_csv
from support.bench_page import Page
from support.evening import saved
from support.front_end import FrontEnd

SHEET = "Name,STR,CON,DEX,INT,WIS,POW,HP\nAda,9,14,17,12,8,11,12\n"
OLD_BLOCK = "Ada\nSTR 9 CON 14 SIZ 10 DEX 17 INT 12 POW 11\nHP 12 Move 8\nSkills: Listen 40%.\n"
FIFTH = "Ada\nMedium humanoid\nHit Points 12\nSTR DEX CON INT WIS CHA\n9 (-1) 17 (+3) 14 (+2) 12 (+1) 8 (-1) 10 (+0)\n"


def read(source, system):
    roster = read_roster(source.encode(), "party.txt", None, system)
    return roster.characters[0], " ".join(map(str, roster.notes))


@pytest.mark.parametrize("source", [SHEET, OLD_BLOCK, FIFTH, SHEET.replace(",17,", ",17 (+3),")])
def test_scores_become_percentages_or_modifiers(source):
    ada, notes = read(source, "d100")
    assert [ada.percent[key] for key in ("str", "con", "dex", "int")] == [45, 70, 85, 60]
    assert (ada.hp, ada.attributes, ada.skills) == (12, {}, {}) and "multiplied by 5" in notes
    ada, notes = read(source, "d20")
    assert [ada.attributes[key] for key in ("strength", "constitution", "dexterity", "intelligence")] == [-1, 2, 3, 1]
    assert (ada.hp, ada.skills) == (12, {}) and "con" not in ada.percent and "percentage" not in notes


def test_what_is_already_in_the_systems_units_stays():
    ada, notes = read("Name,STR,CON,Climb,Listen\nAda,15,55,12,25\n", "d100")
    assert "2d6" not in notes
    assert ada.percent == {"str": 15, "con": 55, "climb": 12, "listen": 25}
    ada, _ = read("Nom,FOR,CON,SAG,Athlétisme,Survie\nAda,3,2,-1,5,1\n", "d20")
    assert ada.attributes == {"strength": 3, "constitution": 2, "wisdom": -1}
    assert ada.skills == {"athletics": 5, "survival": 1}


@pytest.mark.parametrize("system", ["d20", "d100"])
def test_an_exported_cast_is_never_converted(system):
    rat = Character("Rat", percent={"con": 15, "str": 5}, attributes={"strength": 12})
    assert read(to_csv(roster_rows([rat])), system)[0] == rat


def test_python_and_the_command_line_convert_alike(tmp_path):
    (file := tmp_path / "party.csv").write_text(SHEET)
    with Table(system="d100") as table:
        assert table.import_roster(file).characters[0].percent["con"] == 70
    assert "con 70%" in CliRunner().invoke(roster_command, [str(file), "--system", "d100"]).output


PRINTED = {
    "Elec. Repair": "electrical repair",
    "Fighting (Brawl)": "brawl",
    "Firearms (Handgun)": "handgun",
    "Firearms (Rifle/Shotgun)": "rifle",
    "Survival (Desert)": "survival",
    "Trouver Objet Caché": "spot hidden",
    "Combat à distance (armes de poing)": "handgun",
    "Crochetage": "locksmith",
}


@pytest.mark.parametrize(("printed", "key"), PRINTED.items())
def test_no_base_value_stands_in_for_a_skill_under_its_printed_name(printed, key):
    block = f"Ada\nSTR 50 CON 50 SIZ 50 DEX 50\nHP 10\nSkills: Fighting (Sword) 80%, {printed} 63%.\n"
    for imported_for in ("d100", None):
        with Table(system="d100") as table:
            table.add_character(read(block, imported_for)[0])
            assert [table.check("Ada", key, faces=[60, units]).outcome for units in (3, 4)] == ["pass", "fail"]


def test_no_attribute_stands_in_for_a_skill_under_its_french_name():
    with Table(system="d20") as table:
        table.add_character(Character("Ada", skills={"athlétisme": 6}))
        assert [table.check("Ada", key, 10, faces=[4]).total for key in ("athletics", "climbing")] == [10, 10]


GHOUL = "Ghoul\nSTR 80 CON 65 SIZ 65 DEX 65\nHP 13 Move 9\nSanity Loss: 0/1D6 Sanity points to see a ghoul.\n"
SAVED = {"name": "Ghoul", "value": "sanity", "loss": "0/1d6"}
ACTOR = {"attribs": {"hp": {"value": 13}}, "special": {"sanLoss": {"checkPassed": "0", "checkFailled": "1D6"}}}


@pytest.mark.parametrize(
    "source",
    [
        GHOUL,
        "Ghoul\nFOR 80 CON 65 TAI 65\nPV 13\nPerte de SAN : 0 / 1D6\n",
        "Name,HP,Sanity loss\nGhoul,13,0/1D6\nCook,9,\n",
        "Name,HP,SAN\nGhoul,13,0/1D6\nCook,9,45/99\n",
        json.dumps({"name": "Ghoul", "type": "creature", "system": ACTOR}),
    ],
)
def test_a_sanity_loss_is_kept_as_a_saved_roll(source):
    roster = read_roster(source.encode(), "foes.txt")
    assert roster.rolls == (SAVED,) and "1D6" not in " ".join(map(str, roster.notes))


def test_the_saved_roll_comes_and_goes_with_its_import(table, docks, tmp_path):
    (file := tmp_path / "ghoul.txt").write_text(GHOUL)
    table.import_roster(file)
    saved(docks, ("pace = 26", "pace = 27"))
    table.undo()
    assert "ghoul" not in table._engine.game.saved_rolls
    table.redo()
    table.close()
    with Table.open(docks) as again:
        again.carry_over(tmp_path / "next.toml")
    assert load_encounter(tmp_path / "next.toml").rolls["ghoul"].document() == SAVED


def test_the_bench_saves_it_in_the_file(table, docks):
    bench = Page(table)
    bench.do("import_roster", characters=[{"name": "Ghoul"}], rolls=[SAVED])
    saved(docks, ("pace = 26", "pace = 27"))
    bench.do("combine")
    for pace in (20, 21):
        bench.do("change_rules", pace=pace)
        bench.do("save")
    assert load_encounter(docks).rolls["ghoul"].document() == SAVED


@pytest.mark.parametrize("widget", [Table.dashboard, Table.prep])
def test_the_import_dialog_converts_for_its_table(widget):
    with Table(system="d20") as table:
        args = {"name": "party.csv", "start": 0}
        read = FrontEnd(widget(table)).ask("read_roster", args, [memoryview(SHEET.encode())])
    assert read["answer"]["characters"][0]["attributes"]["constitution"] == 2
