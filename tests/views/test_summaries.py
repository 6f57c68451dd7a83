"""What values and widgets print, and what a notebook keeps of them."""

import re
from pathlib import Path

import pytest
from IPython.lib.pretty import pretty

from rollcast import Character, ChaseTrack, DiceTray, DifficultyDial, OpposedTally
from rollcast_rules import percentile, success_level
from rollcast_rules.base.text import text
from rollcast_rules.model.odds import Odds

PARTY = Path(__file__).parents[1] / "cases" / "party.csv"


def saved(shown):
    return shown._repr_mimebundle_()[0]["text/plain"]


def test_a_dial_tells_its_set_up_and_then_its_rolls():
    dial = DifficultyDial(skill=7)
    assert saved(dial) == "Check: 2d6 + 7 against Medium (15), 41.7% to pass."
    dial.change(modifier=-1, difficulty=14)
    dial.roll(faces=[1, 2])
    # The synced copy follows play without the widget being shown again.
    rolled = "Player tries Skill: dice 1 and 2, total 9 against 14. Player fails."
    assert dial.get_state()["_summary"] == f"Check: 2d6 + 7 − 1 against 14. {rolled} Next: Try 2, 17.4% to pass."
    assert saved(DifficultyDial(skill=2, difficulty="9+2d6")).startswith("Check: 2d6 + 2 against 9+2d6, ")
    assert saved(DifficultyDial(skill=2, difficulty="impossible")) == "Check: Impossible."


def test_the_other_components_tell_where_they_stand():
    track = ChaseTrack(fugitive="Mira", pursuers={"Guard": 7.5})
    track.roll(faces=[12])
    assert saved(track) == "Chase: Mira, pursued by Guard (7.5 m). Terrain: Street. Turn 1, risk 0: Crowd."
    track.end("escaped")
    assert saved(track).endswith("Mira escapes. The GM's call.")
    tally = OpposedTally(hunters=["Alice"], quarry=["Thief"])
    tally.roll(faces=[0, 5, 90, 0])
    assert re.fullmatch(r"Tally: Alice against Thief\. Rolls: .* Hunters 1, quarry 0\.", saved(tally))
    tray = DiceTray(dice="1d6")
    tray.roll(faces=[4])
    tray.dice, tray.target = "4d6kh3", 15
    assert tray.get_state()["_summary"] == "Dice tray: 4d6kh3 against 15 or more, 23.1% to pass. Last roll: 1d6 = 4."


def test_a_summary_is_in_the_language_of_its_game():
    dial = DifficultyDial(skill=7, difficulty=14, language="cs")
    assert saved(dial) == "Hod na úspěch: 2k6 + 7 proti obtížnosti 14, šance na úspěch 58,3\u00a0%."
    dial.language = "fr"
    assert dial.get_state()["_summary"].startswith("Test\u00a0: 2d6 + 7 contre 14, 58,3")
    assert repr(dial) == saved(dial)
    assert "Modificateur" in repr(dial.tune(0.72, ["modifier"]))
    assert repr(DiceTray(dice="1d6", language="cs").roll(faces=[4])) == "1k6 = 4"


@pytest.mark.parametrize("component", [DifficultyDial, ChaseTrack, OpposedTally])
def test_a_secret_component_tells_only_its_kind(component):
    shown = component()
    shown.secret = True
    assert re.fullmatch(r"\w+: secret, so nothing of it is saved in the notebook\.", shown.get_state()["_summary"])


def test_a_held_result_and_hidden_odds_are_left_out():
    dial = DifficultyDial(skill=7)
    dial.show_odds = False
    dial.roll(faces=[6, 6], hold=True)
    assert saved(dial) == "Check: 2d6 + 7 against Medium (15)."
    dial.reveal()
    assert saved(dial).endswith("total 19 against 15. Player passes.")


def test_a_tables_widgets_tell_only_what_the_audience_sees(table):
    door = table["The vault door"]
    widgets = [table.dashboard(), table.audience_view(), table.tray(), *(table[name].component() for name in table)]

    def everything():
        return [each.get_state()["_summary"] for each in widgets]

    quiet = everything()
    assert [name for name in table if name in "".join(quiet)] == []
    table["Market chase"].roll()
    table.roll("1d20", visibility="hidden")
    table.roll("1d20", visibility="silent")
    table.tray().dice = "3d8"
    table.blank = True
    door.put_on_air()
    table.roll("1d4")
    assert everything() == quiet

    table.blank = False
    door.roll(faces=[1, 4])
    told = "On air: Check: 2d6 + 7 against a secret difficulty. Šárka tries Lockpicking: dice 1 and 4, total 12."
    assert saved(door) == saved(table).splitlines()[1] == saved(table.audience_view()).splitlines()[1] == told
    door.reveal()
    before = everything()
    door.change(difficulty="easy", notes="A trap")
    assert everything() == before
    door.take_off_air()
    assert "vault" not in "".join(everything())


def test_a_roll_prints_its_total_once_the_audience_has_seen_it(table):
    roll = table.roll("1d20", who="Bruno", label="Spot", target=15, visibility="hidden", faces=[17])
    assert not re.search("17|15|Bruno|Spot", repr(roll))
    roll.reveal()
    assert repr(roll) == "Bruno, Spot: 1d20 = 17 against 15 or more: Success"


def test_verifiable_dice_print_their_stage_and_never_their_seed(table):
    dice = table.verifiable
    assert repr(dice) == "Verifiable dice: off."
    commitment = dice.start()
    assert repr(dice) == f"Verifiable dice: waiting for the audience's phrase. Commitment: {commitment}"
    dice.enter_phrase("owls")
    table.roll("1d6")
    assert repr(dice) == f"Verifiable dice: on, 1 roll so far. Commitment: {commitment}"
    dice.reveal()
    assert repr(dice) == f"Verifiable dice: seed revealed after 1 roll. Commitment: {commitment}"


def test_rules_values_read_as_text(table):
    mira = Character("Mira", player=True, hp=0, percent={"con": 55}, skills={"climbing": 7, "juggling": -1})
    assert repr(mira) == "Mira (player): Hit points 0 · Constitution 55% · Climbing +7 · Juggling −1"
    assert repr(Character("Guard")) == "Guard"
    assert repr(Odds(5 / 12)) == "41.7%"
    estimate = Odds(0.5, False, 0.01, text("odds.policy.plain", risk="0"))
    assert repr(estimate).startswith("about 50.0% (±1 points). Simulated: risk 0")
    assert repr(table.import_roster(PARTY)).startswith("Roster of 4 characters\n  Alice (player): Hit points 11")


def test_nothing_that_a_cell_can_show_is_a_dump_or_an_address(table):
    crane, overlay = table["The crane"], table.overlay(port=0, actions=True)
    tuning = crane.tune(0.9)
    values = [
        *(table, table.characters, table.import_roster(PARTY), table.verifiable, table.roll("2d6"), overlay),
        *(table.dashboard(), table.audience_view(), table.tray(), table.prep()),
        *(crane, crane.component(), crane.odds(), tuning, tuning.suggestions, tuning[0].odds),
        *(table.character("Bruno").skills, text("odds.policy.best"), success_level(30, 60), percentile([30], 0)),
    ]
    printed = [show(value) for value in values for show in (repr, pretty)]
    assert [each for each in printed if re.search(r"0x[0-9a-f]{6}|\w\(\w+=|^<|127\.0\.0\.1|^$", each)] == []
