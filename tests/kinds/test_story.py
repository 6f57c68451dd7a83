"""The story scene, and the buttons that any kind gets for prepared rolls and cards."""

import json

import pytest

from rollcast import Refused, Table
from rollcast.views.gm import component_view, scene_view
from support.evening import write_whole

FILE = """
[rules]
system = "d100"
[[character]]
name = "Nora"
player = true
percent = { listen = 60, latin = 30 }
pools = { sanity = 55 }
[[character]]
name = "Jack"
player = true
pools = { sanity = 40 }
[[character]]
name = "Away"
player = true
[[character]]
name = "Butler"
[[scene]]
name = "The study"
kind = "story"
present = ["Nora", "Jack", "Butler"]
rolls = ["A creak", "the book", "The thing", "Falling shelf"]
cards = ["Letter"]
notes = "He did it."
[[roll]]
name = "A creak"
value = "listen"
difficulty = "hard"
[[roll]]
name = "The book"
value = "latin"
[[roll]]
name = "The thing"
value = "sanity"
loss = "1/1d6"
[[roll]]
name = "Falling shelf"
dice = "1d4"
[[card]]
name = "Letter"
text = "Come alone."
"""


@pytest.fixture
def opened(tmp_path, request):
    def open_with(source=FILE):
        write_whole(tmp_path / "study.toml", source)
        table = Table.open(tmp_path / "study.toml")
        request.addfinalizer(table.close)
        return table

    return open_with


def prepared(table):
    return scene_view(table._engine, "the study")["prepared"]


def chances(table):
    return {roll["name"]: {e["who"]: e["chance"] for e in roll["rollers"]} for roll in prepared(table)["rolls"]}


def test_a_prepared_roll_has_its_odds_for_each_player_who_is_present(opened):
    table = opened()
    assert chances(table) == {
        "A creak": {"Nora": "30%", "Jack": "10%"},
        "The book": {"Nora": "30%", "Jack": ""},
        "The thing": {"Nora": "55%", "Jack": "40%"},
        "Falling shelf": {},
    }
    assert [roll["terms"] for roll in prepared(table)["rolls"]] == [
        "Listen · Hard",
        "Latin · Regular",
        "Sanity · Regular · 1/1d6",
        "1d4",
    ]
    assert "Latin" in prepared(table)["rolls"][1]["rollers"][1]["problem"].title()
    assert table.check("Nora", **table.prepared_roll("the thing"), faces=[90, 0], loss_faces=[5]).lost == 5
    table.change_character("Jack", name="John")
    assert chances(table)["The thing"] == {"Nora": "50%", "John": "40%"}
    assert table.roll(**table.prepared_roll("Falling shelf"), faces=[3]).total == 3


def test_a_player_who_is_down_can_be_picked_but_is_not_one_of_all(opened):
    table = opened()
    table.change_character("Jack", hp=0)
    rollers = prepared(table)["rolls"][0]["rollers"]
    assert [(each["who"], each["down"], each["problem"]) for each in rollers] == [
        ("Nora", False, ""),
        ("Jack", True, ""),
    ]


def test_a_cards_button_shows_whether_it_is_up(opened):
    table = opened()
    assert prepared(table)["cards"] == [{"name": "Letter", "up": False, "problem": ""}]
    table.show_card(name="Letter")
    assert prepared(table)["cards"][0]["up"]
    for place in ("corner", "full"):
        table.show_card(name="Letter", place=place)
        assert prepared(table)["cards"][0]["up"]


def test_viewers_get_the_title_and_who_is_present_and_of_a_secret_story_only_the_players(opened):
    table = opened()
    table["The study"].put_on_air()
    sent = json.dumps(table.audience())
    assert all(word in sent for word in ("The study", "Butler"))
    assert not any(word in sent for word in ("He did it", "creak", "Letter", "Away"))
    table["The study"].secret = True
    assert not any(word in json.dumps(table.audience()) for word in ("The study", "Butler"))


@pytest.mark.parametrize(("right", "typo"), [("A creak", "A creek"), ("Letter", "Leter")])
def test_a_mistyped_name_is_pointed_out_with_its_fix_and_the_rest_plays(opened, right, typo):
    table = opened(FILE.replace(f'["{right}"', f'["{typo}"'))
    (notice,) = map(str, table._engine.notices.values())
    assert all(part in notice for part in ("The study", typo, right))
    assert chances(table)["The thing"]["Nora"] == "55%"
    with pytest.raises(Refused, match="prepared roll"):
        table.prepared_roll(typo)
    assert not opened()._engine.notices


def test_a_rehearsal_or_a_component_shows_the_roll_since_it_has_no_log(opened):
    def latest():
        return component_view(table._engine, "the study", alone=True)["scene"]["prepared"]["latest"]

    table = opened()
    table.check("Nora", **table.prepared_roll("A creak"), faces=[20, 7])
    assert all(part in latest() for part in ("Nora", "Listen", "27"))
    table.undo()
    assert latest() == ""
