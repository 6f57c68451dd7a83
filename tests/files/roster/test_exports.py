import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollcast.files.roster import limits, read_roster
from rollcast_rules import Refused
from support.rules_play import refusal_of

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def read(export):
    return read_roster((export if isinstance(export, str) else json.dumps(export)).encode(), "export.json")


def notes(roster):
    return " ".join(map(str, roster.notes))


def test_a_dholes_house_investigator_with_a_large_portrait():
    export = sample("investigator")
    export["Investigator"]["PersonalDetails"]["Portrait"] = "A" * 5_000_000
    assert read(export).documents == (
        {
            "name": "Věra Horáková",
            "player": True,
            "move": 8,
            "hp": 9,
            "max_hp": 12,
            "pools": {"sanity": 48, "luck": 30, "magic": 11},
            "max_pools": {"sanity": 97, "magic": 11},
            "percent": {"con": 65, "drive": 35, "pilot": 44, "climb": 30, "pilot (boat)": 44},
        },
    )


@pytest.mark.parametrize(
    ("skills", "percent"),
    [
        (None, {}),
        ({"Skill": {"name": "Drive Auto", "value": "50"}}, {"drive": 50}),
        ({"Skill": [{"name": "Pilot", "subskill": "None", "value": "1"}]}, {"pilot": 1}),
        (
            {
                "Skill": [
                    {"name": "Pilot", "subskill": s, "value": v} for s, v in (("None", 90), ("Boat", 5), ("Kite", 7))
                ]
            },
            {"pilot": 7, "pilot (boat)": 5, "pilot (kite)": 7},
        ),
    ],
)
def test_dholes_house_skills_in_their_odd_shapes(skills, percent):
    export = sample("investigator")
    export["Investigator"]["Skills"] = skills
    assert read(export).characters[0].percent == {"con": 65, **percent}


@pytest.mark.parametrize("holder", ["system", "data"])
def test_a_foundry_actor_new_or_old(holder):
    roster = read(json.dumps(sample("actor")).replace('"system"', f'"{holder}"'))
    assert roster.documents == (
        {
            "name": "Hélène Roux",
            "player": True,
            "move": 7,
            "hp": 10,
            "max_hp": 11,
            "pools": {"sanity": 41, "magic": 7},
            "max_pools": {"sanity": 99},
            "percent": {"con": 45, "drive": 35, "pilot": 25, "str": 70, "siz": 55, "dex": 60}
            | {"conduite engin lourd": 80, "pilotage (bateau)": 25},
        },
    )
    assert "Movement, 7, was derived" in notes(roster)


@pytest.mark.parametrize(
    ("size", "age", "mov", "move"),
    [
        (71, 39, {"auto": True}, 7),
        (70, 39, {"auto": True}, 8),
        (60, "39", {"auto": True}, 8),
        (59, "young", {"auto": True}, 9),
        (59, 40, {"auto": True}, 8),
        (59, 85, {"auto": False, "value": None}, 4),
        (59, 85, {"auto": False, "value": "12"}, 12),
        (None, 20, {"auto": True, "value": 6}, 6),
        (None, 20, {"auto": True}, None),
        (None, 20, {"auto": True, "value": "auto"}, None),
        (59, 20, {"auto": False, "value": "auto"}, 9),
        (59, 20, {"auto": False, "value": "6/13 flying"}, 6),
        (59, "born in 1890", {"auto": True}, 9),
    ],
)
def test_foundry_movement(size, age, mov, move):
    actor = sample("actor")
    actor["system"]["characteristics"]["siz"]["value"] = size
    actor["system"]["infos"]["age"] = age
    actor["system"]["attribs"]["mov"] = mov
    assert read(actor).characters[0].move == move


@pytest.mark.parametrize(
    ("fields", "drive"),
    [
        ({"base": 5, "value": 70, "adjustments": {"base": 20, "personal": "10", "experience": None}}, 30),
        ({"base": 20, "value": "70", "adjustments": {"personal": 10}}, 70),
        ({"base": 20, "value": 0}, 0),
        ({"base": 20, "value": -1, "adjustments": {"personal": 10}}, 30),
        ({"base": "1/2*@DEX"}, None),
    ],
)
def test_a_foundry_skill_is_known_by_its_id_in_any_language(fields, drive):
    flags = {"CoC7": {"cocidFlag": {"id": "i.skill.drive-auto"}}}
    actor = sample("actor") | {"items": [{"name": "運転", "type": "skill", "flags": flags, "system": fields}]}
    assert read(actor).characters[0].percent.get("drive") == drive


def test_missing_values_are_reported_and_not_invented():
    roster = read({"name": "Thug", "type": "npc", "system": {"characteristics": {"con": {"value": None}}}})
    assert roster.documents == ({"name": "Thug", "player": False},)
    assert "no value for: Movement, Hit points, Constitution, Drive, Pilot" in notes(roster)


def test_several_exports_in_a_list_or_one_on_each_line():
    exports = [sample("actor"), {"name": "Van", "type": "vehicle", "system": {}}, sample("investigator")]
    roster = read(exports)
    assert [each.name for each in roster.characters] == ["Hélène Roux", "Věra Horáková"]
    assert read("\n".join(map(json.dumps, exports))) == roster


UNREADABLE = {
    'Investigator.Characteristics.CON: "high" won\'t do': json.dumps(sample("investigator")).replace('"65"', '"high"'),
    "has no name": sample("actor") | {"name": None},
    "Call of Cthulhu 7 system": {"name": "Elf", "system": {"abilities": {}}},
    "not a character from Foundry": {"title": "Notes"},
    "Line 2, column 1 is not valid JSON": '{"name": "Ann",\n',
    "Line 1, column 1 is not valid JSON": "// exported today\n" + json.dumps(sample("investigator"), indent=1),
    "brackets too deep": "[" * 100_000,
    "too many values": "[" + "{}," * limits.JSON_VALUES + "{}]",
    "no characters": [],
}


@pytest.mark.parametrize("message", UNREADABLE)
def test_an_export_that_cannot_be_read_says_why(message):
    assert message in refusal_of(read, UNREADABLE[message])


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.randoms(use_true_random=True),
    st.none() | st.floats() | st.integers() | st.text() | st.lists(st.none()),
    st.binary(),
)
def test_junk_is_read_or_refused(random, value, noise):
    export = sample(random.choice(["actor", "investigator"]))
    holder, key = random.choice(list(places(export)))
    holder[key] = value
    for data in (json.dumps(export).encode(), noise, b"name,hp,x\nAnn," + noise, b"PK\x03\x04" + noise):
        try:
            assert read_roster(data, "junk").characters
        except Refused as refusal:
            assert str(refusal).startswith("junk")


def test_age_slows_only_people():
    actor = sample("actor") | {"type": "creature"}
    assert read(actor).characters[0].move == 9


@pytest.mark.parametrize("name", ["Conduire auto", "Conduire (voiture)", "Conduite automobile", "Drive (Auto)"])
def test_driving_a_car_by_its_other_names(name):
    actor = sample("actor") | {"items": [{"name": name, "type": "skill", "system": {"value": 40}}]}
    assert read(actor).characters[0].percent["drive"] == 40


@pytest.mark.parametrize("hp", [{"value": None, "max": None}, {"value": "auto"}, {"value": None, "max": 0}, None])
def test_hit_points_without_a_value_are_derived(hp):
    actor = sample("actor")
    actor["system"]["attribs"]["hp"] = hp
    roster = read(actor)
    assert roster.characters[0].hp == (45 + 55) // 10
    assert "derived from CON and SIZ" in notes(roster)


@pytest.mark.parametrize(
    ("key", "stated", "written", "is_derived"),
    [
        ("san", {"value": 60, "max": 99, "auto": True}, "60/87", True),
        ("san", {"value": 90, "max": 99, "auto": True}, "87/87", True),
        ("san", {"value": 60, "max": None, "auto": True}, "60/87", True),
        ("san", {"value": 60, "max": 87, "auto": True}, "60/87", False),
        ("san", {"value": 60, "max": 99, "auto": False}, "60/99", False),
        ("hp", {"value": 7, "max": 14, "auto": True}, "7/10", True),
        ("hp", {"value": 8, "max": 8, "auto": True}, "10/10", True),
        ("hp", {"value": None, "max": 14, "auto": True}, "10/10", True),
        ("hp", {"value": -2, "max": 14, "auto": True}, "0/10", True),
        ("hp", {"value": 7, "max": 14, "auto": False}, "7/14", False),
        ("hp", {"value": 17, "max": 20, "auto": True}, "17/20", False),
        ("hp", {"value": 17, "max": None, "auto": True}, "17", False),
        ("mp", {"value": 7, "max": 9, "auto": True}, "7/13", True),
        ("mp", {"value": 0, "max": None, "auto": True}, "0/13", True),
    ],
)
def test_an_automatic_maximum_is_the_one_that_foundry_shows(key, stated, written, is_derived):
    actor = sample("actor")
    actor["system"]["characteristics"]["pow"] = {"value": 65}
    actor["system"]["attribs"] |= {"mp": {"value": 1, "max": 1}, key: stated}
    actor["items"].append({"name": "Mythe de Cthulhu", "type": "skill", "system": {"value": 12}})
    roster = read(actor)
    assert roster.characters[0].written({"san": "sanity", "mp": "magic"}.get(key, key)) == written
    assert ("leaves a maximum to Foundry" in notes(roster)) == is_derived


def test_a_skill_that_cannot_be_read_is_noted():
    export = sample("investigator")
    export["Investigator"]["Skills"] = {"Skill": [{"name": "Swim", "value": "40 or 60"}]}
    assert 'no value for: "Swim"' in notes(read(export))


def test_a_foundry_item_of_no_known_type_is_noted():
    items = [{"name": "Listen", "type": "skil"}, {"name": "Swim"}, {"name": "Knife", "type": "weapon"}]
    told = notes(read({"name": "Ann", "type": "npc", "system": {"attribs": {}}, "items": items}))
    assert 'were not read: "Listen", "Swim".' in told
