import json
import re

import pytest

from rollcast import Attack, Character, Refused, Table
from rollcast.files.encounter import load_encounter
from rollcast.files.saving.encounter import save_encounter
from rollcast_rules.game.encounter import read_encounter
from support.evening import saved

KNIFE, FIST = Attack("Knife", 45, "1d4+2"), Attack("Fist", "brawl", "1d3")
ARMED = 'hp = 11\narmour = 1\nattacks = [{ name = "Knife", value = 45, damage = "1d4+2" }]'


@pytest.fixture
def table(docks, table):
    return saved(docks, ("hp = 11", ARMED))


def test_attacks_are_read_as_they_are_typed():
    typed = [{"Name": " Knife ", "value": "45%", "damage": "1k4 + 2"}, Attack("Fist", "Brawl", "1D3")]
    assert Character("Nora", attacks=typed).attacks == (KNIFE, FIST)
    assert Attack("Bite", "−1", 3) == Attack("Bite", -1, "3")


@pytest.mark.parametrize(
    ("attacks", "message"),
    [
        ([{"name": "Knife", "value": 45}], "attack 1.*damage"),
        ([KNIFE, {"name": "Axe", "value": 4.5, "damage": 1}], "attack 2.*value.*whole number"),
        ([{"name": "Axe", "value": 4, "damage": "1d6+DB"}], "attack 1.*damage"),
        ([{"name": "Axe", "value": 4, "damage": "1d6!"}], "explode"),
        ([{"name": "Axe", "value": 4, "damage": -2}], "whole number"),
        ([{"name": "Axe", "value": 4, "damge": 2}], "Did you mean.*damage"),
        ([KNIFE, {"name": "knife", "value": 4, "damage": 2}], "twice"),
        ("Knife", "attack 1"),
    ],
)
def test_a_bad_attack_is_refused_with_its_place(attacks, message):
    with pytest.raises(Refused, match=message):
        Character("Nora", attacks=attacks)


def test_a_pool_or_a_skill_may_still_be_called_armour_or_defence():
    nora = Character("Nora", pools={"armour": 3}, skills={"defence": 4})
    assert (nora.armour, nora.defence, nora.pools["armour"], nora.skills["defence"]) == (None, None, 3, 4)


def test_a_change_is_stored_and_can_be_undone(docks, table):
    table.change_character("Alice", attacks=[KNIFE, FIST], armour=None, defence=13)
    table.close()
    again = Table.open(docks)
    alice = again.character("Alice")
    assert (alice.attacks, alice.armour, alice.defence) == ((KNIFE, FIST), None, 13)
    again.undo()
    assert (again.character("Alice").attacks, again.character("Alice").armour) == ((KNIFE,), 1)


def test_an_edit_of_the_file_keeps_what_was_changed_in_play(docks, table):
    table.change_character("Alice", attacks=[Attack("Knife", 50, "1d4+2"), FIST])
    alice = saved(docks, ("1d4+2", "1d6"), ("armour = 1", "armour = 2")).character("Alice")
    assert (alice.attacks, alice.armour) == ((Attack("Knife", 50, "1d6"), FIST), 2)


def test_next_weeks_file_gets_them(docks, table):
    table.change_character("Alice", attacks=[FIST], defence=12)
    table.carry_over(docks.with_name("next.toml"))
    alice = load_encounter(docks.with_name("next.toml")).cast["alice"]
    assert (alice.attacks, alice.armour, alice.defence) == ((FIST,), 1, 12)


@pytest.mark.parametrize(
    "written",
    [
        'attacks = [\n  { name = "Knife", value = 45, damage = "1D4 + 2" }, # rusty\n]\n',
        '\n[[character.attacks]]\nname = "Knife"\nvalue = 45\ndamage = "1D4 + 2" # rusty\n',
    ],
)
def test_saving_keeps_an_attacks_spelling_and_comment(tmp_path, written):
    path = tmp_path / "armed.toml"
    path.write_text(f'[[character]]\nname = "Nora"\n{written}\n[[character]]\nname = "Jack"\n')
    attacks = [vars(KNIFE) | {"value": 50}, FIST]
    wanted = read_encounter({"character": [{"name": "Nora", "armour": 2, "attacks": attacks}, {"name": "Jack"}]})
    save_encounter(path, wanted, expected=path.read_bytes())
    assert load_encounter(path).cast == wanted.cast
    assert '"1D4 + 2"' in next(line for line in path.read_text().splitlines() if "# rusty" in line)


def test_neither_the_audience_nor_another_seat_is_told_of_them(table, overlay, watch, phone):
    table.change_character("Alice", attacks=[Attack("Hatpin", 45, "1d4")], armour=731, defence=732)
    table.party_bar = True
    table["Hunt on the docks"].put_on_air()
    sent = json.dumps([watch(overlay.url).next(), phone(table.seats(0, share=False).url("Bob")).view])
    assert "Alice" in sent
    assert not re.search(r"Hatpin|\b73[12]\b", sent)
