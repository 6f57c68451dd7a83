import re
from dataclasses import replace

import pytest

from rollcast.views.recap_wording import RecapWording
from rollcast.views.scene_kind import kind_of
from rollcast_rules.kinds.registry import KINDS
from support.scripted_evening import HUNTERS_WIN, TIE


def test_chapters_start_at_zero_and_skip_a_scene_passed_through(played):
    assert played.chapters() == ["0:00 The crane", "1:02 Market chase", "1:02:05 Hunt on the docks"]
    assert "```text\n0:00 The crane\n1:02 Market chase\n" in played.recap()


@pytest.mark.parametrize("start", ["+2:30", "+150", "19:57:30", "2026-03-14 19:57:30", "2026-03-14T18:57:30Z"])
def test_a_video_that_began_earlier(played, start):
    assert played.chapters(start=start)[:3] == ["0:00 Start", "2:30 The crane", "3:32 Market chase"]


def test_a_video_that_began_later_leaves_out_what_came_before(played):
    assert played.chapters(start="-1:20") == ["0:00 Market chase", "1:00:45 Hunt on the docks"]
    assert "crane" not in played.recap(start="-1:20")


def test_a_brief_scene_with_play_shares_the_next_chapter(evening):
    game = evening()
    game.at(0, "The crane").put_on_air()
    game.at(2, "The crane").roll(faces=[1, 2], difficulty_faces=[2, 3])
    game.at(5, "The drop").put_on_air()
    assert game.chapters() == ["0:00 The crane / The drop"]


def test_a_check_is_told_with_its_odds_and_swings(played):
    first, second = played.rows()[1:3]
    assert first["text"] == "Šárka tries Climbing: dice 1 and 2, total 11 against 14. Šárka fails."
    assert (
        second["text"] == "Šárka tries Climbing: dice 4 and 3, the worst of 2 pairs, total 15 against 14. Šárka passes."
    )
    assert (float(first["swing"]), first["swing_rank"]) == (round(-26 / 36, 4), "1")
    assert float(second["swing"]) == round(1 - (26 / 36) ** 2, 4)


def test_a_chase_is_told_turn_by_turn(played):
    chase = [each["text"] for each in played.rows() if each["scene"] == "Market chase"]
    assert re.fullmatch(r"Turn 1, risk 0: \w.*", chase[1])
    assert chase[2:] == ["Run: Šárka fails (9), Bruno passes (20). Šárka is caught."]
    assert ("Market chase", "Caught") in [(each["scene"], each["text"]) for each in played.rows("outcome")]


def test_the_odds_are_those_that_were_on_air(evening):
    game = evening()
    hunt = game.at(0, "Hunt on the docks")
    shown = []
    for step in (hunt.put_on_air, lambda: hunt.roll(faces=TIE), lambda: hunt.settle_tie("concede")):
        step()
        shown.append(round(game.table.audience()["scenes"][0]["outlook"]["odds"]["chance"], 4))
    assert [float(each["chance_after"]) for each in game.rows()] == shown
    assert game.told()[1:] == [
        "Rolls: hunters 85 (Failure), quarry 85 (Failure). Round 1 is tied.",
        "The players concede. Round 1 to the quarry. Hunters 0, quarry 1.",
    ]


def test_undone_steps_do_not_count_and_redone_ones_count_once(evening):
    plain, wavering = evening(), evening()
    for game in (plain, wavering):
        game.at(0, "Hunt on the docks").put_on_air()
        if game is wavering:
            game.at(5, "Hunt on the docks").roll(faces=TIE)
            game.at(6).undo()
        game.at(10, "Hunt on the docks").roll(faces=HUNTERS_WIN)
        game.at(20, "Hunt on the docks").roll(faces=HUNTERS_WIN)
    wavering.at(30, "Hunt on the docks").roll(faces=HUNTERS_WIN)
    for step in ("undo", "undo", "undo", "redo", "redo"):
        getattr(wavering.at(40), step)()
    for spoilers in (False, True):
        assert wavering.recap("html", spoilers=spoilers) == plain.recap("html", spoilers=spoilers)


def test_a_result_that_came_on_air_and_was_then_undone_does_not_count(evening):
    game = evening()
    game.at(0, "The drop").roll(faces=[6, 6, 6, 6])
    game.at(10, "The drop").put_on_air()
    assert [each["text"] for each in game.rows("outcome")] == ["Success"]
    game.at(20).undo()
    assert game.rows("outcome") == []


def test_a_kind_without_a_teller_is_told_plainly(played, monkeypatch):
    monkeypatch.setitem(KINDS.loaded, "tally", replace(kind_of("tally"), recap=RecapWording(), summary=None))
    assert played.told()[-1] == "Alice, R1: 15, Hard, Wins. Cécil, R1: 95, Failure, Loses. Roll 1."


@pytest.mark.parametrize("spoilers", [False, True])
def test_a_split_is_told_once_unless_it_stays_undone(evening, spoilers):
    game = evening()
    game.at(0, "Hunt on the docks").put_on_air()
    game.at(20, "Hunt on the docks").split({"Alice": "Cécil", "Bob": "Eugène"})
    game.at(30).undo()
    assert "split" not in game.recap(spoilers=spoilers).lower()
    game.at(40).redo()
    told = "The quarry split up. Tally: Alice against Cécil. Tally: Bob against Eugène."
    assert [each for each in game.told(spoilers=spoilers) if "split" in each] == [told]
    assert game.rows("outcome", spoilers=spoilers)[0]["text"] == "Split up"


def test_a_split_off_air_is_a_spoiler(evening):
    game = evening()
    game.at(0, "The crane").put_on_air()
    game.at(20, "Hunt on the docks").split({"Alice": "Cécil", "Bob": "Eugène"})
    assert "Cécil" not in game.recap()
    assert "Alice against Cécil" in game.rows("hidden", spoilers=True)[0]["text"]


def test_cards_that_aired_are_listed_and_a_break_is_a_chapter(evening):
    game = evening()
    game.at(-100).show_card(title="Starting soon", countdown=90)
    game.at(-1).hide_card()
    game.at(0, "The crane").put_on_air()
    game.at(20).show_card(title="A letter", image="the-butler.png")
    game.at(60).show_card(countdown=300)
    game.at(400).hide_card()
    game.at(450).blank = True
    game.at(460).show_card(title="Never seen")
    game.at(480).show_card(title="Act II", text="The\ndocks")
    game.at(500, "The crane").take_off_air()
    game.at(500).blank = False
    game.at(520).show_card(countdown=60)
    game.at(600).hide_card()
    later = ["1:00 Break", "6:40 The crane", "8:20 Act II", "8:40 Break", "10:00 After the break"]
    assert game.chapters(start="+0") == ["0:00 The crane", *later]
    assert game.chapters()[:2] == game.chapters(start="+100")[:2] == ["0:00 Starting soon", "1:40 The crane"]
    told = ["Break (1:30): Starting soon", "Handout: A letter", "Break (5:00)", "Title: Act II · The docks"]
    assert game.told(row="card") == [*told, "Break (1:00)"]
    assert not re.search("butler|Never", game.recap("html", spoilers=True))
