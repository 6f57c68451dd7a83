"""Told totals, rulings and stand-ins (C9), modifiers and fatigue (H11), drivers and payers (T10)."""

from functools import cache
from itertools import product

import pytest

from rollcast import Refused, Table
from rollcast.apps.recap import recap_download
from rollcast_rules.kinds.odds import outlook
from rollcast_rules.systems.d100 import LEVELS, success_level
from support import rules_play as play
from support.evening import saved, state
from support.rules_play import TIE, runner


def line(table):
    return table._engine.history.log[-1].line


def shown(table):
    return table.audience()["scenes"][0]


def told_in_recap(table):
    return recap_download(table._engine.journal.path, "markdown")["content"]


def test_a_told_total_takes_the_modifier_and_counts_as_a_try(table):
    drop = table["The drop"]  # agility 4, a modifier of -1, Easy 9, and one failure
    drop.put_on_air()
    drop.roll(total=9)
    assert (drop.total, drop.outcome, drop.failures) == (8, "fail", 2)
    assert str(line(table).details[0]).startswith("9 − 1 = 8")
    drop.roll(total="10")
    roll = shown(table)["roll"]
    assert (roll["basis"], roll["tries"], roll["keptSum"], roll["verdict"]) == ("told", 3, 6, "pass")
    assert [(each.total, each.outcome) for each in line(table).results] == [(9, "pass")]
    assert all(f"own dice, the worst of {tries}" in told_in_recap(table) for tries in (2, 3))


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"total": 5}, "from 6 to 16"),
        ({"total": 17}, "from 6 to 16"),
        ({"total": ""}, "total"),
        ({"total": 9.5}, "total"),
        ({"total": 9, "faces": [1, 2, 3, 4]}, "Leave the faces out"),
        ({"stand_in": "agilty"}, "agility"),
    ],
)
def test_a_bad_try_changes_nothing(table, given, says):
    with pytest.raises(Refused, match=says):
        table["The drop"].roll(**given)
    assert not table._engine.history.log


def test_a_told_total_is_never_verifiable_though_the_difficulty_is_rolled(table):
    table.verifiable.start()
    table.verifiable.enter_phrase("chat")
    table["The crane"].put_on_air()
    table["The crane"].roll(total=15)
    assert (shown(table)["mark"]["draw"], table.audience()["verifiable"]["rolls"]) == (0, 0)


def test_a_ruling_overturns_the_try_that_stands_and_its_failure(table):
    drop = table["The drop"]
    drop.put_on_air()
    drop.roll(faces=[1, 1, 2, 2])
    drop.rule("fail")
    assert len(table._engine.history.log) == 1
    drop.rule("pass")
    assert (drop.over, drop.failures, drop.total, drop.odds().chance) == (True, 1, 5, 1)
    assert (drop.why[0].source, shown(table)["roll"]["ruled"]) == ("table", True)
    assert "passes, by the GM's ruling" in told_in_recap(table)
    drop.rule("fail")
    assert (drop.over, drop.failures, shown(table)["roll"]["ruled"]) == (False, 2, False)
    table.undo()
    assert drop.outcome == "pass"


@pytest.mark.parametrize("scene", [{}, {"difficulty": "impossible"}, {"skill": "smithing"}, {"difficulty": "9+2d6"}])
def test_any_check_can_be_ruled_with_no_roll(scene):
    game = play.check(**scene)
    assert (game.do("rule", outcome="fail").failures, game.scene.over) == (1, False)
    assert (game.do("rule", outcome="pass").failures, game.scene.over) == (0, True)
    assert game.line.results[0].total is None


@pytest.mark.parametrize("hold", [False, True])
@pytest.mark.parametrize("rolled", [{"faces": [4, 4]}, {"total": 15}])
def test_viewers_cannot_tell_an_overruled_secret_roll_from_one_that_passed(docks, hold, rolled):
    def seen(difficulty):
        with Table.open(docks) as table:
            table.new_game()
            door, table.captions = table["The vault door"], True
            door.difficulty = difficulty
            door.put_on_air()
            views = []
            for step in (lambda: door.roll(**rolled, hold=hold), lambda: door.rule("pass"), door.reveal):
                step()
                views.append(table.audience())
            assert views[0] == views[1] != views[2]
            return views, [each for each in told_in_recap(table).splitlines() if "Šárka passes" in each]

    (easy, easy_told), (hard, hard_told) = seen(10), seen(20)
    assert easy == hard
    assert len(easy_told) == len(hard_told) == 1 and "ruling" not in hard_told[0]


def test_a_secret_told_total_shows_nothing_of_a_non_players_bonus(table):
    table["The vault door"].change(who="Bruno", skill="running")
    table["The vault door"].put_on_air()
    table["The vault door"].roll(total=14)
    roll = shown(table)["roll"]
    assert (roll["total"], roll["keptSum"], roll["adds"]) == (None, None, None)
    assert "14" not in repr(table["The vault door"])


def test_a_named_attribute_stands_in_for_the_check_or_for_one_try(table):
    crane = table["The crane"]
    crane.difficulty = 12
    crane.roll(faces=[3, 3], stand_in="senses")
    assert (crane.total, crane.stand_in) == (9, None)
    assert any("Senses stand in" in each.text for each in crane.why)
    crane.stand_in = "agility"
    pairs = [a + b for a, b in product(range(1, 7), repeat=2)]
    assert crane.odds().chance == pytest.approx(sum(min(both) + 4 >= 12 for both in product(pairs, pairs)) / 36**2)
    crane.tune(0.5, may_change=["skill"])[0].apply()
    assert crane.odds().chance == pytest.approx(0.5, abs=0.05) and crane.skill == 8


def test_modifiers_move_the_odds_beforehand_and_last_for_one_attempt(table):
    chase = table["Market chase"]
    chase.put_on_air()
    with pytest.raises(Refused):
        chase.modifiers = {"Bruno": -2}
    chase.roll(faces=[10])
    plain, supposed = chase.odds().chance, chase.odds(modifiers={"Bruno": -6}).chance
    chase.modifiers = {"bruno": -6}
    assert chase.odds().chance == supposed > plain
    chase.modifiers = {}
    assert chase.odds().chance == plain
    chase.modifiers = {"Bruno": -6}
    table.change_character("Bruno", name="Brun")
    chase.attempt(faces=[2, 2, 4, 4], modifiers={"Šárka": 1})
    assert [(each["modifier"], each["total"]) for each in shown(table)["last"]["attempts"]] == [(1, 12), (-6, 10)]
    chase.roll(faces=[10])
    assert (chase.modifiers, chase.gaps) == ({}, {"Brun": 16})


def test_set_fatigue_is_judged_when_the_turn_ends_and_tires_on_from_there():
    game = play.chase(pursuers={"Hound": 10, "Pup": 12})
    game.open_ground(10)
    game.do("set_fatigue", fatigue={"Fox": 7, "Pup": 0})
    assert list(game.scene.gaps) == ["Hound", "Pup"]
    assert list(game.open_ground().gaps) == ["Hound"]
    game.do("set_fatigue", fatigue={"Pup": 2})
    game.edit("change_character", who="Pup", name="Cub")
    assert [game.open_ground(9).fatigue_left("Fox"), game.scene.fatigue_left("Cub")] == [6, 1]
    assert "0 to" in game.refused("set_fatigue", fatigue={"Fox": -1})
    game.do("set_fatigue", fatigue={"Fox": 0})
    assert outlook(game.scene).odds.chance < 1 and game.open_ground().ending == ("caught", "fatigue")


def in_a_car(**scene):
    others = [runner("Bea", player=True, hp=9), runner("Cy", move=6, player=True, hp=9)]
    scene = {"hunters": ["Ann", "Bea", "Cy"], "mode": {"hunters": "car"}, **scene}
    return play.tally(ann={"percent": {"drive": 70}}, others=others, **scene)


@pytest.mark.parametrize("driver", ["ann", ["Ann"], {"hunters": "Ann"}])
def test_the_driver_rolls_in_place_of_a_passenger(driver):
    assert in_a_car().scene.teams["hunters"].value == 20
    game = in_a_car(driver=driver)
    assert outlook(game.scene) == outlook(in_a_car(hunters=["Ann"]).scene)
    game.edit("change_character", who="Ann", name="Anna")
    assert game.do("roll", TIE).rounds[0].hunters.who == game.scene.document()["driver"] == "Anna"


@pytest.mark.parametrize(
    ("driver", "says"),
    [
        ("Rex", "on foot"),
        ("Cy", "vehicle's Movement"),
        (["Ann", "Bea"], "one driver"),
        ({"quarry": "Ann"}, "that side"),
    ],
)
def test_a_driver_who_cannot_be_is_refused(driver, says):
    assert says in play.refusal_of(in_a_car, driver=driver)


def test_a_split_leaves_each_driver_in_their_own_part():
    game = play.tally(others=[runner("Tom")], quarry=["Rex", "Tom"], mode="car", driver=["Ann", "Tom"])
    game.do("split", follow={"Ann": ["Rex"]})
    assert game.named("Hunt: Rex").drivers == ("Ann",)


def test_any_player_still_in_may_pay_and_one_who_can_does_when_the_roller_cannot():
    game = in_a_car(driver="Ann", hp_cost=2)

    def tie():
        return game.do("roll", [80, 0, 80, 0])

    def hit_points():
        return [game.scene.character(name).hp for name in ("Ann", "Bea")]

    tie()
    for outsider in ("Cy", "Rex"):
        assert "can't pay" in game.refused("settle_tie", pick="spend", payer=outsider)
    game.do("settle_tie", pick="spend", payer="bea")
    assert (hit_points(), game.line.results[0].who) == ([3, 7], "Bea")
    tie()
    game.do("settle_tie", pick="spend")
    assert "spend" in [each.key for each in tie().choice.options]
    assert "falling to 0" in game.refused("settle_tie", pick="spend", payer="Ann")
    game.do("settle_tie", pick="spend")
    assert hit_points() == [1, 5]


@pytest.mark.parametrize(("ann", "bea", "cost"), [(1, 3, 1), (2, 2, 1), (4, 4, 2), (2, 2, 2)])
def test_the_odds_with_anyone_paying_agree_with_brute_force(ann, bea, cost):
    others = [runner("Bea", player=True, hp=bea)]
    game = play.tally(ann={"hp": ann}, others=others, hunters=["Ann", "Bea"], hp_cost=cost, paying="anyone")
    levels = [LEVELS.index(success_level(roll, 50)) for roll in range(1, 101)]
    tie = sum(one == two for one, two in product(levels, levels)) / 100**2

    @cache
    def chance(wins, losses, purses):
        if 3 in (wins, losses):
            return wins == 3
        even = (chance(wins + 1, losses, purses) + chance(wins, losses + 1, purses)) / 2  # a stunt at 50, too
        paid = [(purses[0] - cost, purses[1]), (purses[0], purses[1] - cost)]
        return (1 - tie) * even + tie * max([even, *(chance(wins + 1, losses, each) for each in paid if min(each) > 0)])

    assert outlook(game.scene).odds.chance == pytest.approx(chance(0, 0, (ann, bea)), abs=1e-12)


def test_all_of_it_outlasts_a_rename_in_the_file_and_a_restart(docks):
    saved(docks, ('mode = "foot"', 'mode = "car"\nmove = 9\ndriver = { hunters = "Alice" }'))
    with Table.open(docks) as table:
        table["The drop"].roll(total=7, stand_in="senses")
        table["The drop"].rule("pass")
        table["Market chase"].roll(faces=[10])
        table["Market chase"].modifiers = table["Market chase"].fatigue = {"Bruno": 2}
        table["Hunt on the docks"].roll(faces=[90, 0, 90, 0])
        table["Hunt on the docks"].settle_tie("spend", payer="Bob")
        before = state(table)
    with Table.open(docks) as table:
        assert state(table) == before
    source = docks.read_text(encoding="utf-8")
    docks.write_text(source.replace("Bruno", "Brun").replace("Alice", "Alix"), encoding="utf-8")
    with Table.open(docks) as table:
        assert (table["Market chase"].modifiers, table["Market chase"].fatigue["Brun"]) == ({"Brun": 2}, 2)
        table["Hunt on the docks"].put_on_air()
        assert (shown(table)["hunters"]["drives"], shown(table)["last"]["payer"]) == (True, "Bob")
        assert (table["Hunt on the docks"].driver, table["Hunt on the docks"].score) == ("Alix", (1, 0))


@pytest.mark.parametrize(("more", "counted"), [({}, True), ({"ties": "spend"}, True), ({"hp_budget": 0}, False)])
def test_the_odds_of_a_waiting_tie_count_a_player_who_can_pay_when_the_roller_cannot(more, counted):
    game = play.tally(ann={"hp": 1}, others=[runner("Bea", player=True, hp=9)], hunters=["Ann", "Bea"], **more)
    game.do("roll", [80, 0, 80, 0])
    now = outlook(game.scene)
    assert now.odds == now.choices["spend" if counted else "stunt"] and now.best == "spend"
