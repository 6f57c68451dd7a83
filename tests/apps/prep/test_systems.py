"""A table's dice system on the bench, in the saved file, next week and on the rule card."""

import tomllib

import pytest

from rollcast import Refused, RuleCard, Table
from rollcast.apps.printing.card import rule_card
from rollcast.files.encounter import load_encounter
from rollcast_rules.systems import usual_rules
from support.bench_page import Page

SYSTEMS = [None, "2d6", "d20", "d100"]


def encounter(folder, system, rules="", name="game.toml"):
    named = f'system = "{system}"\n' if system else ""
    (folder / name).write_text(f'[rules]\n{named}{rules}\n[[character]]\nname = "Ada"\n', encoding="utf-8")
    return folder / name


def rules_in(file):
    return tomllib.loads(file.read_text(encoding="utf-8")).get("rules", {})


@pytest.mark.parametrize("old", SYSTEMS)
@pytest.mark.parametrize("new", SYSTEMS)
def test_picking_a_system_writes_its_name_and_nothing_else(tmp_path, old, new):
    with Table.open(file := encounter(tmp_path, old, "pace = 20  # mud")) as table:
        page = Page(table)
        page.do("change_rules", system=new)
        page.do("change_rules", fatigue=4)
        page.do("save")
    assert rules_in(file) == {"pace": 20, "fatigue": 4, **({"system": new} if new else {})}
    assert "# mud" in file.read_text(encoding="utf-8")


@pytest.mark.parametrize("comment", ["", "# ours"])
@pytest.mark.parametrize("new", ["d20", "d100"])
def test_values_in_the_old_systems_units_stay_behind(tmp_path, new, comment):
    own = f'stunt = 5 {comment}\nladder = {{ easy = 9, medium = 14 }}\nskills = {{ rowing = "agility" }}'
    with Table.open(file := encounter(tmp_path, "2d6", own)) as table:
        page = Page(table)
        page.do("change_rules", system=new)
        page.do("save")
    rules, usual = load_encounter(file).rules, usual_rules(new)
    assert (rules.ladder, rules.levels, rules.stunt) == (usual.ladder, usual.levels, usual.stunt)
    assert rules.skills["rowing"] == "agility" and comment in file.read_text(encoding="utf-8")


def test_a_d100_table_edits_levels_and_base_values(tmp_path):
    with Table.open(file := encounter(tmp_path, "d100")) as table:
        page = Page(table)
        rules, levels = page.view["rules"], dict(page.view["systemChoices"]["levels"])
        assert set(rules["ladder"].values()) <= levels.keys()
        page.do("change_rules", ladder=rules["ladder"] | {"high": "hard-1"}, percent=rules["percent"] | {"swim": 25})
        with pytest.raises(Refused, match="level"):
            page.do("change_rules", ladder={"high": "18"})
        page.do("save")
    assert rules_in(file) == {"system": "d100", "ladder": {"high": "hard-1"}, "percent": {"swim": 25}}


@pytest.mark.parametrize(
    ("system", "own"),
    [("d20", 'ladder = { medium = 14 }\nattributes = ["agility"]'), ("d100", 'ladder = { medium = "hard+1" }')],
)
def test_next_week_has_the_system_and_only_the_tables_own_values(tmp_path, system, own):
    with Table.open(file := encounter(tmp_path, system, own)) as table:
        table.carry_over(tmp_path / "next.toml")
        assert rules_in(tmp_path / "next.toml") == rules_in(file)
        assert table.carry_over(tmp_path / "next.toml").changes == ()


def test_a_week_prepared_in_another_system_takes_no_numbers_of_this_one(tmp_path):
    prepared = encounter(tmp_path, "2d6", "stunt = 4", "next.toml")
    with Table.open(encounter(tmp_path, "d20", "ladder = { medium = 14 }\npace = 20")) as table:
        assert table.carry_over(prepared).kept == ("House rules · system: 2d6, and not d20",)
        assert rules_in(prepared) == {"system": "2d6", "stunt": 4, "pace": 20}
        table.carry_over(prepared, replace=True)
    assert rules_in(prepared) == {"system": "d20", "ladder": {"medium": 14}, "pace": 20}


@pytest.mark.parametrize(
    ("system", "said", "unsaid"),
    [
        ("2d6", ["Roll 2d6", "higher total"], ["d100"]),
        ("d20", ["Roll a d20", "Athletics → Strength", "higher total"], ["2d6", "d100", "training", "Running"]),
        ("d100", ["Roll a d100", "30\xa0First Aid", "Locksmith", "Regular, "], ["2d6", "training", "Running"]),
    ],
)
def test_the_rule_card_is_that_of_the_system(tmp_path, system, said, unsaid):
    card = rule_card(usual_rules(system), "").lower()
    assert [each for each in said if each.lower() not in card] == []
    assert [each for each in (*unsaid, "★", "card.") if each.lower() in card] == []
    assert RuleCard(encounter(tmp_path, system))


@pytest.mark.parametrize(("written", "system"), [("D100", "d100"), ("k20", "d20"), (" 2K6", "2d6")])
def test_a_system_may_be_written_as_people_do(tmp_path, written, system):
    assert load_encounter(encounter(tmp_path, written)).rules.system == system


def test_a_value_between_the_maps_columns_is_marked_at_the_nearest_with_its_number(tmp_path):
    file = encounter(tmp_path, "d100")
    file.write_text(file.read_text(encoding="utf-8") + "percent = { listen = 64 }\n", encoding="utf-8")
    with Table.open(file) as table:
        page = Page(table)
        page.do("set_maps", skill="listen")
        assert page.view["maps"]["marks"] == [["Ada 64", 65]]
