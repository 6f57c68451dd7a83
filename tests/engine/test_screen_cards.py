"""Cards that fill the screen, and scenes' titles."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from rollcast import Refused, Table, recap
from rollcast.engine.actors import VOTE, open_choices
from support.evening import Page, request, saved, write_whole
from support.front_end import FrontEnd

CARDS = """
# For the interval.
[[card]]
title = "Tea"  # keep it short
countdown = "7:30"

# Only if they search the desk.
[[card]]
name = "The mayor did it"
text = "Burn this."
image = "mayor.png"
"""


@pytest.fixture
def prepared(table, docks):
    Image.new("RGB", (40, 30), "red").save(docks.with_name("mayor.png"))
    write_whole(docks, docks.read_text(encoding="utf-8") + CARDS)
    return Table.open(docks)


def title(table):
    return table.audience()["sceneTitle"]


def test_a_countdown_stands_still_in_the_view_and_outlasts_a_restart_an_undo_and_a_new_game(table, docks, monkeypatch):
    monkeypatch.setattr("rollcast.engine.stage_verbs.time.time", lambda: 1000)
    table.adjust("Alice", "hp", -1)
    table.show_card(countdown=300)
    card = {
        "title": "Back soon",
        "text": None,
        "picture": None,
        "countdown": {"seconds": 300, "until": 1300},
        "covers": True,
    }
    monkeypatch.undo()
    assert Page(table).view["screenCards"]["showing"] == "Break"
    table.undo()
    table.close()
    with Table.open(docks) as table:
        assert table.audience()["card"] == card
        table.new_game()
        assert table.audience()["card"] == card
        table.blank = True
        assert table.audience()["card"] is None
        table.blank = False
        table.hide_card()
        assert table.audience()["card"] is None


def test_a_prepared_card_is_a_secret_until_shown_and_its_names_stay_so(prepared, watch):
    viewer = watch(prepared.overlay(port=0).url)
    first = json.dumps(viewer.next())
    assert not any(word in first for word in ("Tea", "mayor", "Burn", "data:"))
    prepared.show_card(name="the mayor DID it")
    told = viewer.next()
    assert told["assets"][told["card"]["picture"]].startswith("data:image/webp")
    assert told["card"]["text"] == "Burn this."
    assert "mayor" not in json.dumps(told)
    assert prepared.cards == ("Tea", "The mayor did it")


def test_an_edit_of_the_file_changes_nothing_on_air(prepared, docks):
    prepared.show_card(name=2)
    before = prepared.audience()
    saved(docks, ("Burn this.", "It was the butler."))
    assert prepared.audience() == before
    saved(docks, (docks.read_text(encoding="utf-8").partition("# Only if")[2], ""))
    assert prepared.audience() == before


def test_a_missing_picture_gives_a_notice_and_a_card_without_it(prepared, docks):
    prepared.show_card("Map", image="gone.png")
    assert (prepared.audience()["card"]["title"], prepared.audience()["card"]["picture"]) == ("Map", None)
    assert "gone.png" in Page(prepared).notices["pictures"]
    prepared.show_card(image=docks.with_name("mayor.png"))
    assert prepared.audience()["card"]["picture"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "needs a title"),
        ({"title": " ", "countdown": 0}, "needs a title"),
        ({"countdown": -1}, "not a countdown"),
        ({"countdown": float("nan")}, "not a countdown"),
        ({"countdown": "5 min"}, '"5:00"'),
        ({"text": "x" * 1001}, "1,?000"),
        ({"text": "x\n" * 15}, "14 lines"),
        ({"name": "Tee"}, "Tea"),
        ({"name": 3}, "card"),
        ({"name": 2, "place": "korner"}, "corner"),
    ],
)
def test_a_bad_card_is_refused(prepared, given, message):
    with pytest.raises(Refused, match=message):
        prepared.show_card(**given)
    assert prepared.audience()["card"] is None


def test_what_is_played_under_a_card_reaches_no_viewer_seat_program_or_recap(table, docks):
    table["The crane"].put_on_air()
    table.party_bar = True
    table.show_card("Interval")
    before = table.audience()
    assert not open_choices(table._engine.aired, VOTE)
    table["The crane"].roll()
    roll = table.roll("1d100", faces=[77])
    table.adjust("Alice", "hp", -1)
    assert table.audience() == before
    table["The crane"].take_off_air()
    table.hide_card()
    assert table.audience()["tray"]["roll"] is None
    rows = [each.split(",")[2::2][:2] for each in recap(docks, format="csv").splitlines()]
    assert (table.log(), [each for each in rows if each[0] in ("roll", "moment")]) == ([], [["moment", "On air."]])
    roll.reveal()
    assert [each["total"] for each in table.log()] == [77]


def test_play_goes_on_beside_a_card_in_a_corner_also_after_a_restart(prepared, docks):
    saved(docks, ('text = "Burn this."', 'text = "Burn this."\nplace = "Corner"'))
    prepared["The crane"].put_on_air()
    prepared.show_card(name=2)
    prepared.close()
    with Table.open(docks) as table:
        table.roll("1d100", faces=[77])
        told = table.audience()
        assert (told["card"]["covers"], len(told["scenes"]), told["tray"]["roll"]["total"]) == (False, 1, 77)
        table.show_card(name=2, place="full")
        assert (table.audience()["scenes"], Page(table).view["screenCards"]["showing"]) == ([], "The mayor did it")
        table.show_card(countdown=60, place="corner")
        assert table.audience()["card"]["title"] is None
    assert ",chapter,,The mayor" not in recap(docks, format="csv")


def test_buttons_show_and_hide_cards(prepared):
    url = prepared.overlay(port=0, actions=True).actions_url.rstrip("/")
    listed = {each["name"]: "/" + each["url"].split("/", 5)[5] for each in Page(prepared).view["address"]["actions"]}
    for path, seconds in ((listed["Card: Tea"], 450), ("/break/2", 120), ("/card/1", 450)):
        assert request(url + path).status == 200
        assert prepared.audience()["card"]["countdown"]["seconds"] == seconds
    assert request(url + listed["Card: The mayor did it"]).status == 200
    assert [request(url + path).status for path in ("/card/9", "/card/off", "/party-bar")] == [409, 200, 200]
    assert (prepared.audience()["card"], prepared.party_bar) == (None, True)


def test_the_bench_keeps_cards_and_edits_them_with_their_comments(prepared, docks):
    bench = FrontEnd(prepared.prep())
    bench.ask("change_character", {"hp": 5}, scene="alice")
    bench.ask("save")
    assert "hp = 5" in docks.read_text(encoding="utf-8")
    assert docks.read_text(encoding="utf-8").endswith(CARDS)
    tea, mayor = bench.view["cards"]
    bench.ask("change_cards", {"card": [tea | {"title": "Coffee"}, {"text": "One\ntwo"}, mayor]})
    bench.ask("save")
    assert prepared.cards == ("Coffee", "One", "The mayor did it")
    source = docks.read_text(encoding="utf-8")
    assert '# For the interval.\n[[card]]\ntitle = "Coffee"  # keep it short\ncountdown = "7:30"' in source
    assert source.endswith(CARDS[CARDS.index("# Only") :])
    for cards in ([mayor, tea], [], [tea]):
        bench.ask("change_cards", {"card": cards})
        assert "error" not in bench.ask("save")
        assert prepared.cards == tuple(each.get("name") or each["title"] for each in cards)


def test_a_title_comes_with_each_scene_but_a_secret_one(table):
    table["The crane"].put_on_air()
    assert title(table) == {"step": 1, "name": "The crane"}
    table["The crane"].secret = True
    assert title(table) is None
    table["Hunt on the docks"].put_on_air()
    table["The crane"].put_on_air()
    assert title(table) is None
    table.blank = True
    for name in table.scenes:
        table[name].put_on_air()
    table["Hunt on the docks"].put_on_air()
    table.blank = False
    assert title(table) == {"step": 3, "name": "Hunt on the docks"}
    table.scene_titles = False
    table.new_game()
    assert not table.scene_titles


def test_titles_are_off_in_a_game_from_before_them_and_on_in_its_next(tmp_path):
    stored = Path(__file__).parent / "stored" / "game-6" / "format-1.journal.jsonl"
    events = map(json.loads, stored.read_text(encoding="utf-8").splitlines())
    source = [each for each in events if each.get("verb") == "follow"][-1]["args"]["text"]
    write_whole(tmp_path / "docks.toml", source)
    shutil.copy(stored, tmp_path / "docks.journal.jsonl")
    for step, expected in ((lambda table: None, False), (Table.new_game, False), (lambda table: None, True)):
        with Table.open(tmp_path / "docks.toml") as table:
            assert table.scene_titles == expected
            step(table)
