"""`stats()`, and the closing card that shows them."""

from itertools import product
from math import prod

import pytest

from rollcast import Refused, Table
from support.evening import Page, request, saved

FAIL, PASS, FUMBLE = [80, 0], [10, 0], [0, 0]


def of(table, who="Alice", **options):
    return next(each for each in table.stats(**options) if each["who"] == who)


def counts(table, who="Alice", **options):
    own = of(table, who, **options)
    return own["rolls"], own["passed"], round(own["expected"], 6)


def losses(table, **options):
    return {each["who"]: each["losses"] for each in table.stats(**options) if each["losses"]}


def card(table):
    return {each["name"]: each for each in table.audience()["card"]["closing"]}


@pytest.mark.parametrize("passes", [0, 1, 3, 5])
def test_how_unusual_it_is_follows_from_each_rolls_own_chance(table, passes):
    values = (90, 20, 55, 70, 35)
    for place, value in enumerate(values):
        table.change_character("Alice", percent={"con": value})
        table.check("Alice", "con", faces=PASS if place < passes else [90, 5])
    ways = product(*(((1, value / 100), (0, 1 - value / 100)) for value in values))
    shares = [(sum(passed for passed, _ in way), prod(chance for _, chance in way)) for way in ways]
    tail = sum(share for count, share in shares if (count <= passes if passes < 2.7 else count >= passes))
    own = of(table)
    assert (counts(table), own["unusual"]) == ((5, passes, 2.7), pytest.approx(tail))
    assert (own["verdict"], own["summary"].split("2.7. ")[1]) == {
        0: ("cursed", "Fair dice do this badly or worse about 1 time in 142."),
        1: ("unlucky", "Fair dice do this badly or worse about 1 time in 10."),
        3: ("ordinary", "That is nothing unusual."),
        5: ("blessed", "Fair dice do this well or better about 1 time in 41."),
    }[passes]


def test_the_best_and_worst_moments_are_those_against_the_odds(table):
    for label, level, faces in [("A", "regular", PASS), ("B", "extreme", PASS), ("C", "hard", FUMBLE)]:
        table.check("Alice", "con", level, label=label, faces=faces)
    table.check("Alice", "con", label="D", faces=FAIL)
    own = of(table)
    assert (own["best"], own["worst"], own["fumbles"]) == (table.log()[1], table.log()[3], 1)


def test_a_moment_names_its_roll_before_its_scene_whose_name_may_be_cut(table):
    fight = table.add_scene("A brawl behind the net sheds", "fight", fighters=["Alice", "Bob"])
    table.change_character("Alice", attacks=[{"name": "Oar", "value": 50, "damage": 3}])
    fight.put_on_air()
    fight.strike(target="Bob", reply="none")
    table.show_stats()
    assert [each["what"] for each in card(table)["Alice"]["moments"]] == ["Oar · A brawl behind the net sheds"]


@pytest.mark.parametrize("in_scene", [False, True])
def test_each_throw_counts_once_and_as_the_dice_fell(table, in_scene):
    table.change_character("Alice", pools={"luck": 60})
    scene = table.add_scene("Breath", "check", who="Alice", skill="con", difficulty="regular")
    scene.put_on_air()

    def failure():
        if not in_scene:
            return table.check("Alice", "con", faces=FAIL)
        scene.play_again()
        scene.roll(faces=FAIL)
        return scene

    failure().push(faces=PASS)
    assert counts(table) == (2, 1, 1.1)
    failure().spend_luck()
    assert (counts(table), losses(table)) == ((3, 1, 1.65), {"Alice": {"luck": 25}})
    failure().rule("pass")
    assert counts(table) == (4, 1, 2.2)
    failure()
    table.undo()
    table.roll("1d6", who="Alice")
    table.check("Alice", "con", ruling="pass")
    assert counts(table) == counts(table, spoilers=True) == (4, 1, 2.2)


def test_a_retry_has_its_own_chance(table):
    table.check("Šárka", "climbing", 15, faces=[1, 1]).retry(faces=[6, 6, 6, 6])
    assert counts(table, "Šárka") == (2, 1, round(21 / 36 + (21 / 36) ** 2, 6))


def test_everyone_in_a_group_an_opposed_roll_a_chase_and_a_tally_has_their_own_roll(table):
    table.check(["Alice", "Bob"], "con", faces={"Alice": PASS, "Bob": FAIL})
    table.oppose(("Bruno", "running"), ("Stranger", 8), faces={"Bruno": [1, 1], "Stranger": [6, 6]})
    Page(table).do("rule_check", {"number": 2, "who": "Bruno", "outcome": "pass"})
    assert counts(table, "Bruno") == (1, 0, round(575 / 1296, 6))
    chase, hunt = table["Market chase"], table["Hunt on the docks"]
    chase.put_on_air()
    hunt.put_on_air(beside=True)
    chase.roll(risk=3, faces=[16])
    chase.attempt("climb", faces=[3, 4, 6, 6])
    hunt.roll(faces=[70, 40, 2, 30, 8])
    hunt.settle_tie("spend")
    hunt.roll(faces=[10, 10, 0, 90, 0])
    passes = {each["who"]: (each["passed"], each["rolls"]) for each in table.stats()}
    assert passes == {
        "Alice": (2, 3),
        "Bob": (0, 1),
        "Šárka": (1, 1),
        "Bruno": (1, 2),
        "Cécil": (0, 2),
        "Stranger": (1, 1),
    }
    assert losses(table) == {"Alice": {"hp": 1}}


def test_only_what_aired_counts_and_only_odds_that_aired_are_expected(table):
    table["The drop"].roll()
    table.check("Alice", "con", faces=PASS, visibility="silent")
    hidden = table.check("Alice", "con", faces=PASS, visibility="hidden")
    assert table.stats() == []
    hidden.reveal()
    table.check("Alice", "con", "hard", faces=FAIL, secret=True).reveal()
    own = of(table)
    assert (counts(table), own["rolls_with_odds"], own["passed_with_odds"]) == ((2, 1, 0.55), 1, 1)
    assert (counts(table, spoilers=True), of(table, "Šárka", spoilers=True)["rolls"]) == ((3, 2, 1.37), 1)


def test_a_renamed_character_is_one_and_a_non_player_keeps_the_name_that_aired(docks, table):
    table.check(["Alice", "Cécil"], "con")
    table.change_character("Cécil", name="Dracula")
    saved(docks, ('"Alice"', '"Alicia"'))
    table.check("Alicia", "con")
    assert [(each["who"], each["rolls"]) for each in table.stats()] == [("Alicia", 2), ("Cécil", 1)]
    assert [each["who"] for each in table.stats(spoilers=True)] == ["Alicia", "Dracula"]


def test_losses_are_what_the_audience_was_told(table):
    table.change_character("Cécil", hp=9)
    table.adjust("Cécil", "hp", -2)
    table.check("Cécil", "con", loss="0/1d6", faces=FAIL, loss_faces=[3])
    table.check("Bob", "con", loss="1/1d6", faces=FAIL, loss_faces=[5]).rule("pass")
    table.adjust("Bob", "hp", 1)
    damage = table.roll("2d6", faces=[6, 6], visibility="hidden")
    table.adjust("Alice", "hp", -12, roll=damage)
    told = {"Bob": {"hp": 1}, "Cécil": {"hp": 3}}
    assert (losses(table), losses(table, spoilers=True)["Cécil"]) == (told, {"hp": 5})
    damage.reveal()
    assert (losses(table), of(table)["down"]) == ({**told, "Alice": {"hp": 11}}, True)
    table.undo()
    assert losses(table) == told


def test_changes_that_are_told_at_once_are_one_and_an_edit_of_a_sheet_is_none(docks, table):
    table.change_character("Bob", pools={"sanity": 550})
    table.change_character("Bob", pools={"sanity": 55})
    saved(docks, ("hp = 13", "hp = 10"))
    table.blank = True
    table.adjust("Alice", "hp", -5)
    table.adjust("Alice", "hp", 4)
    assert losses(table) == {}
    table.blank = False
    assert losses(table) == {"Alice": {"hp": 1}}


def test_the_closing_card_shows_the_players_and_nothing_that_is_played_under_it(docks, table):
    table.show_stats()
    assert table.audience()["card"]["text"] == "Nobody has rolled yet."
    table.hide_card()
    table.check(["Alice", "Cécil"], "con", faces={"Alice": FAIL, "Cécil": PASS})
    table.check("Bob", "con", faces=PASS)
    Page(table).do("show_stats")
    shown = card(table)
    assert [(name, each["passed"], each["rolls"]) for name, each in shown.items()] == [("Alice", 0, 1), ("Bob", 1, 1)]
    table.check("Alice", "con")
    table.adjust("Alice", "hp", -3)
    table.change_character("Alice", name="The traitor")
    assert card(table) == shown
    table.blank = True
    assert table.audience()["card"] is None
    table.close()
    with Table.open(docks) as again:
        again.blank = False
        assert card(again) == shown
        for _ in range(4):
            again.undo()
        assert [*card(again)] == ["Alice"]
        again.new_game()
        assert again.audience()["card"] is None


def test_buttons_mark_and_show_the_stats_and_viewers_see_no_mark(table):
    url, before = table.overlay(port=0, actions=True).actions_url, table.audience()
    assert request(f"{url}/mark").status == 200
    table.mark("The scream")
    with pytest.raises(Refused, match="note"):
        table.mark(5)
    assert (table.audience(), Page(table).view["screenCards"]["marks"]) == (before, 2)
    assert request(f"{url}/stats").status == 200
    assert table.audience()["card"]["title"] == "Were the dice cursed?"
