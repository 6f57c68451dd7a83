import json
from pathlib import Path

import pytest
from ipywidgets import Widget

from rollcast import Refused, Table
from rollcast.views.gm import log_view
from rollcast_rules.base.text import in_language
from support.evening import Page, journal_of, state

PARTY = Path(__file__).parents[1] / "cases" / "party.csv"


def names(table):
    return [scene["name"] for scene in table.audience()["scenes"]]


def test_the_stage_starts_plain_and_is_journaled(docks, table, page):
    assert (table.theme, table.sounds, page.view["journal"]) == ("ink", False, "docks.journal.jsonl")
    page.do("set_stage", {"theme": "paper", "sounds": True, "test": True})
    with pytest.raises(Refused, match="ink, paper, neon"):
        table.theme = "x"
    table.close()
    with Table.open(docks) as again:
        stage = {"blank": False, "layout": "lower-third", "theme": "paper", "sounds": True, "test": False}
        assert again.audience().items() >= {**stage, "scenes": []}.items()


def test_the_test_graphics_log_nothing_and_give_way_to_the_blank(docks, table, page):
    table["The drop"].put_on_air()
    before = journal_of(docks).read_bytes()
    page.do("set_stage", {"test": True})
    assert (names(table), page.view["audience"]["test"]) == (["Sample chase", "Sample check"], True)
    assert (journal_of(docks).read_bytes(), page.view["log"]["entries"]) == (before, [])
    table.blank = True
    assert names(table) == []
    table.blank = False
    page.do("set_stage", {"test": False})
    assert names(table) == ["The drop"]


@pytest.mark.parametrize("verb", ["roll", "put_on_air"])
def test_play_ends_the_test(table, page, verb):
    table["The drop"].put_on_air()
    page.do("set_stage", {"test": True})
    page.do(verb, scene="the drop")
    assert (names(table), page.view["audience"]["test"]) == (["The drop"], False)


def test_changing_an_audience_view_changes_no_other(table):
    table["The drop"].put_on_air()
    table.audience()["scenes"][0]["name"] = "Mine"
    assert names(table) == ["The drop"]


def test_cutting_away_is_never_stale(table, page):
    table["The drop"].put_on_air()
    for verb in ("roll", "new_game", "next_scene"):
        assert "moved on" in page.ask(verb, scene="the drop", revision=-1)["error"]
    page.do("set_stage", {"blank": True}, revision=-1)
    page.do("take_off_air", scene="the drop", revision=-1)
    page.do("select", scene="the crane", revision=-1)
    assert (table.blank, table.on_air, page.view["scene"]["name"]) == (True, (), "The crane")


def test_next_scene_goes_through_the_file_and_the_dashboard_follows(table, page):
    for name in table.scenes:
        page.do("next_scene")
        assert (table.on_air, page.view["scene"]["name"]) == ((name,), name)
    assert "no next scene" in page.ask("next_scene")["error"]
    page.do("select", scene="the drop")
    assert page.view["scene"]["name"] == "The drop"


def test_new_game_from_the_dashboard_names_the_archive(docks, table, page):
    for _ in range(15):
        table["The drop"].roll()
        table["The drop"].play_again()
    page.do("turn_log", {"page": 1})
    page.do("new_game")
    (archive,) = docks.parent.glob("docks.*.journal.jsonl")
    assert archive.name in page.notices["archived"]
    assert page.view["log"] == {"entries": [], "page": 0, "more": False}


def test_the_log_is_worded_again_after_a_drag_an_undo_and_a_change_of_language(table, page):
    def newest():
        (entry,) = page.view["log"]["entries"]
        with in_language(table.language):
            assert entry.items() >= log_view(table._engine.history.log[0]).items()
        return entry

    seen = []
    for difficulty, merge in ((11, False), (13, True)):
        page.do("turn_dial", {"to": difficulty}, scene="the drop", merge=merge)
        seen.append(newest())
    table.undo()
    seen.append(newest())
    table.language = "cs"
    seen.append(newest())
    assert len({json.dumps(each) for each in seen}) == 4


def test_a_table_in_memory_has_no_journal_to_recap():
    with Table() as table:
        page = Page(table)
        assert (page.view["journal"], table.new_game()) == (None, None)
        assert "no journal" in page.ask("recap", {"format": "csv"})["error"]


def test_a_roster_is_merged_as_one_journaled_step(docks, table):
    before = table.characters
    assert len(table.import_roster(PARTY).characters) == 4
    merged = table.character("Šárka")
    assert (merged.hp, merged.skills["running"], merged.skills["lockpicking"]) == (9, 9, 7)
    assert table["Market chase"]._scene.character("Šárka") == merged
    played = state(table)
    table.close()
    with Table.open(docks) as again:
        assert state(again) == played
        again.undo()
        assert again.characters == before


def test_a_roster_adds_newcomers_and_keeps_what_it_does_not_give(table, page):
    page.do("import_roster", {"characters": [{"name": "ALICE", "percent": {"CON": 1}}, {"name": "Zed", "hp": 3}]})
    alice = table.character("Alice")
    assert (alice.name, alice.player, alice.hp, alice.percent) == ("Alice", True, 11, {"con": 1, "drive": 40})
    assert table.character("Zed").hp == 3


@pytest.mark.parametrize("second", [{"name": "Bob", "hp": -1}, {"name": "zed"}, {"hp": 1}, "Bob"])
def test_a_roster_goes_in_whole_or_not_at_all(table, page, second):
    before = table.characters
    assert "went wrong" not in page.ask("import_roster", {"characters": [{"name": "Zed"}, second]})["error"]
    assert table.characters == before


def test_reading_an_upload_applies_nothing(table, page):
    before = table.characters
    read = page.do("read_roster", {"name": "party.csv"}, [memoryview(PARTY.read_bytes())])
    assert [each["name"] for each in read["characters"]] == ["Alice", "Bob", "Cécil", "Šárka"]
    assert table.characters == before
    assert "No file" in page.ask("read_roster", {"name": "party.csv"})["error"]


def test_no_key_or_secret_is_in_what_a_notebook_saves(table, page):
    overlay = table.overlay(port=0, actions=True)
    table["The vault door"].roll()
    outputs = [each._repr_mimebundle_() for each in (table, overlay, table["The vault door"], table.audience_view())]
    saved = json.dumps([outputs, repr(overlay), Widget.get_manager_state()], default=str)
    sent = json.dumps(page.messages)
    for secret in (overlay.url.rpartition("/")[2], overlay.actions_url.rpartition("/")[2], "someone expected them"):
        assert secret in sent
        assert secret not in saved


def test_buttons_switched_on_by_a_click_come_back_after_a_restart(table):
    table.overlay(port=0)
    Page(table).do("start_overlay", {"actions": True})
    table.overlay().close()
    assert table.overlay(port=0).actions_url
    Page(table).do("start_overlay", {"actions": False})
    table.overlay().close()
    assert table.overlay(port=0).actions_url is None


def test_the_gm_reads_a_caption_in_their_language_and_a_recap_comes_in_the_overlays(table):
    table.language, table.overlay_language = "fr", "cs"
    table["Market chase"].put_on_air()
    table["Market chase"].roll(risk=0, faces=[10])
    page = Page(table)
    entry = page.view["log"]["entries"][0]
    assert entry["details"] == ["d20 10, risque 0 = 10"]
    page.ask("caption", {"entry": entry["number"], "reason": 0})
    assert page.view["captioned"]["text"].startswith("Le d20 donne 10")
    assert page.view["audience"]["caption"]["text"].startswith("Na k20 padlo 10")
    for choice, heading in (({}, "## Kapitoly"), ({"language": "en"}, "## Chapters")):
        assert heading in page.ask("recap", {"format": "markdown", **choice})["answer"]["content"]
