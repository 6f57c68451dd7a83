import json
import textwrap
from dataclasses import astuple

import pytest

from rollcast import Attack, Character
from rollcast.files.roster import read_roster, roster_rows
from rollcast.files.spreadsheet import to_csv


def read(source, system=None):
    roster = read_roster(source.encode(), "party.txt", system=system)
    first = roster.characters[0]
    return [astuple(each) for each in first.attacks], first.armour, first.defence, " ".join(map(str, roster.notes))


@pytest.mark.parametrize(
    "source",
    [
        "Name,AC,Armor,Weapon 1,To hit 1,Damage 1,Weapon 2,To hit 2,Damage 2\nAda,15 (mail),2,Axe,+4,1d6+2,Bow,-1,3",
        "name,AC,armor,attack 2,attack 1,dmg 1,dmg 2,value 2,value 1\nAda,15,2,Bow,Axe,1d6+2,3,-1,4",
        "nom;CA;armure;arme;valeur;dégâts;arme;valeur;dégâts\nAda;15;2 points;Axe;4;1D6 + 2;Bow;−1;3",
        "jméno,obrana,zbroj,zbraň,útok,zranění,zbraň,útok,zranění\nAda,15,2,Axe,+4,1k6+2,Bow,-1,3",
        'name,defense,armour,attacks\nAda,15,2-point hide,"Axe +4 (1d6+2), Bow -1 to hit, damage 3"',
        "name,Ada\nhp,3\ndefence,15\narmour,2\nattacks,Axe 4 1d6+2; Bow -1 (3)",
    ],
)
def test_a_sheet_keeps_attacks_armour_and_defence(source):
    assert read(source)[:3] == ([("Axe", 4, "1d6+2"), ("Bow", -1, "3")], 2, 15)


def test_an_exported_cast_reads_back():
    attacks = [Attack("=Axe; big", "brawl", "1d6-1"), Attack("9 mm", -1, "2")]
    cast = (Character("Ada", armour=0, defence=12, attacks=attacks), Character("Bo", hp=3))
    assert read_roster(to_csv(roster_rows(cast)).encode(), "cast.csv").characters == cast


def test_without_damage_attack_and_a_signed_defence_are_still_skills():
    (ada,) = read_roster(b"name,attack,defence\nAda,4,+3", "party.csv").characters
    assert (ada.skills, ada.attacks, ada.defence) == ({"attack": 4, "defence": 3}, (), None)


def test_what_a_sheet_does_not_say_plainly_is_noted():
    attacks, armour, _, notes = read('name,armour,weapons\nAda,mail,"stick; Colt 45 30% 1d10; Fist 25% 1d3+DB"')
    assert (attacks, armour) == ([("Colt 45", 30, "1d10")], None)
    assert 'Not read for Ada: "mail", "stick".' in notes
    assert 'attack "Fist" was left out. It adds a damage bonus' in notes


@pytest.mark.parametrize(
    ("values", "written", "damage"),
    [
        ("DB: +1D6", "1D3 + DB", "1d3+1d6"),
        ("Damage Bonus: -1", "1D3 + damage bonus", "1d3-1"),
        ("Damage Bonus: none", "1D3+db", "1d3"),
        ("Impact : +1D4", "1D3 + Impact", "1d3+1d4"),
        ("DB: +1D6", "1D4 + ½DB", "1d4+1d3"),
        ("DB: +2D6", "DB", "2d6"),
        ("DB: +2D6", "equals damage bonus", "2d6"),
        ("DB: + 1D6", "1D3 plus damage bonus", "1d3+1d6"),
        ("DB: +1D6", "1D3 (+DB)", "1d3+1d6"),
        ("DB: +1D6", "1D8\n- 3 of them carry lamps.", "1d8"),
        ("STR 70 SIZ 60", "1D3 + DB", "1d3+1d4"),
        ("STR 150 SIZ 135", "1D3 + DB", "1d3+3d6"),
        ("STR 30 SIZ 30", "1D3 + DB", "1d3-2"),
        ("STR 70 SIZ 60", "4D6/2D6/1D6", "4d6"),
    ],
)
def test_a_blocks_damage_bonus_becomes_its_dice(values, written, damage):
    block = f"Ada\nCON 50 HP 9 Move 8 {values}\nClub 45% (22/9), damage {written}\nDodge 30%\nArmor: 2-point hide"
    assert read(block)[:3] == ([("Club", 45, damage)], 2, None)


@pytest.mark.parametrize(
    ("lines", "attacks", "noted"),
    [
        ("Crush 50%, damage 2 x DB", [], "2 x DB"),
        ("Blast 50%, damage 1 D10", [], "1 D10"),
        ("Torch 50%, damage 1D4 + burn + DB", [("Torch", 50, "1d4")], '"1D4 + burn + DB" was read as 1d4'),
        ("Skills: First Aid 50% (1D3 healed), Brawl 40% 1D3", [("Brawl", 40, "1d3")], "1D3 healed"),
        ("Weapon Skill Damage Range\nRevolver 45% 1D10 15 yards", [("Revolver", 45, "1d10")], "15 yards"),
        ("She wears no\narmor 5 days a week.", [], "5 days"),
    ],
)
def test_what_a_block_does_not_say_plainly_is_noted(lines, attacks, noted):
    *found, notes = read(f"Ada\nCON 50 HP 9 Move 8 DB: +1D6\n{lines}")
    assert found == [attacks, None, None]
    assert noted in notes


@pytest.mark.parametrize(
    ("system", "source", "attacks"),
    [
        ("d100", "name,weapon,damage,weapon,skill,damage\nAda,Knife,1d4,Gun,30,1d10", [("Gun", 30, "1d10")]),
        ("d100", "name,weapon,skill,damage\nAda,Gun,45% (22/9),1d10", [("Gun", 45, "1d10")]),
        ("d100", "name,weapon,skill,damage\nAda,Club,Fighting (Brawl),1d8", [("Club", "brawl", "1d8")]),
        ("d100", 'name,attacks\nAda,"Axe 45% 1d4\nGun 30% 1d10"', [("Axe", 45, "1d4"), ("Gun", 30, "1d10")]),
        ("d100", "name,attacks\nAda,.38 Special 30% 1d10", [(".38 Special", 30, "1d10")]),
        ("d20", "name,hp,attacks,damage\nAda,9,2,1d8", []),
        ("d20", "name,weapon,atk,damage dice,damage bonus\nAda,Sword,+5,1d8,+3", [("Sword", 5, "1d8+3")]),
    ],
)
def test_each_of_a_sheets_numbers_goes_to_its_own_attack(system, source, attacks):
    assert read(source, system)[0] == attacks


def test_high_armour_on_the_d20_is_an_armor_class():
    _, armour, defence, notes = read("name,armor\nAda,15\nBo,9", "d20")
    assert (armour, defence) == (None, 15)
    assert '"armor" was taken as Defence' in notes
    assert read("name,armor\nAda,2", "d20")[1:3] == (2, None)


@pytest.mark.parametrize("width", [24, 37, 58, 1_000])
def test_a_fifth_edition_block_keeps_each_attack_that_does_damage(width):
    lines = [
        "Armor Class 15 (leather armor, shield)",
        "Hit Points 7 (2d6)",
        "Str 8, Dex 14, Con 10, Int 10, Wis 8, Cha 8",
        "Actions",
        "Multiattack. It makes two attacks.",
        "Net. Ranged Weapon Attack: +3 to hit, range 5/15 ft., one target. Hit: The target is restrained.",
        "Rusty Boat Hook. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage.",
        "Nip. Melee or Ranged Attack Roll: +0, reach 5 ft. or range 20/60 ft. Hit: 1 Piercing damage.",
        "Gaffe. Attaque d'arme au corps à corps : +5 au toucher, allonge 1,50 m. Touché : 3 (1d8 − 1) dégâts.",
    ]
    *found, notes = read("Wrecker\n" + "\n".join(textwrap.fill(line, width) for line in lines), "d20")
    assert found == [[("Rusty Boat Hook", 4, "1d6+2"), ("Nip", 0, "1"), ("Gaffe", 5, "1d8-1")], None, 15]
    assert "+3" in notes


def test_a_dholes_house_export_keeps_its_weapons():
    weapons = [{"name": "Knife", "regular": "35", "damage": damage} for damage in ("1D4+DB", "1D6+burn", "Stun")]
    own = {"PersonalDetails": {"Name": "Ada"}, "Combat": {"DamageBonus": "+1D4"}, "Weapons": {"weapon": weapons}}
    attacks, *_, notes = read(json.dumps({"Investigator": own}))
    assert attacks == [("Knife", 35, "1d4+1d4"), ("Knife 2", 35, "1d6")]
    assert '"1D6+burn" was read as 1d6' in notes
    assert 'attack "Knife" was left out' in notes


def test_a_foundry_export_keeps_its_weapons_and_armour():
    def weapon(name, skill, **properties):
        fields = {"skill": {"main": skill}, "range": {"normal": {"damage": "1D3"}}, "properties": properties}
        return {"name": name, "type": "weapon", "system": fields}

    items = [
        {"_id": "b1", "name": "Fighting (Brawl)", "type": "skill", "system": {"skillName": "Brawl", "value": 40}},
        weapon("Fist", {"id": "b1"}, addb=True),
        weapon("Stone", {"name": "Brawl"}, ahdb=True),
        weapon("Whip", {"name": "", "id": ""}),
    ]
    attribs = {"db": {"value": "1D6", "auto": True}, "armor": {"value": "1"}}
    fields = {"characteristics": {"str": {"value": 70}, "siz": {"value": 60}}, "attribs": attribs}
    *found, notes = read(json.dumps({"name": "Ada", "type": "npc", "system": fields, "items": items}))
    assert found == [[("Fist", 40, "1d3+1d4"), ("Stone", 40, "1d3+1d2")], 1, None]
    assert 'attack "Whip" was left out' in notes
