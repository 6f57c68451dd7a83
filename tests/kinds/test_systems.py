"""The check and the tally in every dice system, a stranger's among them."""

from itertools import product

import pytest

from rollcast import Character, DiceSystem, DifficultyDial, OpposedTally, Refused, Table, register
from rollcast.apps.prep.stand_ins import check_of_cell
from rollcast.apps.recap import recap_download
from rollcast_rules.base.fields import Fields
from rollcast_rules.dice.faces import plain_die
from rollcast_rules.game.encounter import read_encounter
from rollcast_rules.kinds.check.odds import check_grid
from rollcast_rules.systems import SYSTEMS, Grade
from support.evening import Page


def highest(faces, attempt):
    best = max(faces)
    return Grade(best, best >= attempt.target, "clean" if best == 6 else "costly" if best > 3 else "bad")


@pytest.fixture(autouse=True)
def pool(own_kinds):
    register(
        DiceSystem(
            "pool",
            lambda attempt: [plain_die(6)] * max(1, attempt.value + attempt.modifier + attempt.bonus),
            highest,
            ladder={"easy": 3, "basic": 4, "high": 6},
            levels=("clean", "costly", "bad"),
            usual_value=2,
            stunt=1,
            text={"en": {"skill.prowl": "Prowling"}},
        )
    )


def table_of(system, *cast):
    table = Table(system=system)
    for each in cast:
        table.add_character(each)
    return table


def runner(name, system, value, **fields):
    values = {"percent": {"con": value}} if system == "d100" else {"skills": {"running": value}}
    return Character(name, **{"move": 8, **values, **fields})


def on_air(table):
    return table.audience()["scenes"][0]


@pytest.mark.parametrize(
    ("system", "skill", "difficulty", "bonus", "faces", "total", "accent", "outcome"),
    [
        ("d100", 64, "regular", 0, [60, 4], 64, "Regular", "pass"),
        ("d100", 64, "regular", 0, [60, 5], 65, "Failure", "fail"),
        ("d100", 64, "hard", 0, [30, 3], 33, "Regular", "fail"),
        ("d100", 64, "extreme", 0, [10, 2], 12, "Extreme", "pass"),
        ("d100", 64, "regular", 0, [90, 7], 97, "Failure", "fail"),
        ("d100", 64, "hard", 0, [90, 7], 97, "Fumble", "fail"),
        ("d100", 3, "extreme", 0, [0, 1], 1, "Critical", "pass"),
        ("d100", 140, "regular", 0, [0, 0], 100, "Fumble", "fail"),
        ("d100", 64, "regular", 1, [0, 30, 0], 30, "Hard", "pass"),
        ("d100", 64, "regular", -2, [20, 0, 40, 0], 100, "Fumble", "fail"),
        ("d100", 64, "easy", 0, [80, 10, 1], 11, "Extreme", "pass"),
        ("d20", 4, 13, 0, [9], 13, "", "pass"),
        ("d20", 4, 13, 1, [2, 11], 15, "", "pass"),
        ("d20", 4, 13, -1, [2, 11], 6, "", "fail"),
        ("d20", 4, 25, 0, [20], 24, "Natural 20", "fail"),
        ("d20", 4, "routine", 0, [1], 5, "Natural 1", "pass"),
        ("2d6", 4, 13, 1, [1, 2, 5, 4], 13, "", "pass"),
        ("pool", 2, "basic", 1, [1, 5, 2], 5, "Costly", "pass"),
    ],
)
def test_a_dial_grades_real_dice(system, skill, difficulty, bonus, faces, total, accent, outcome):
    dial = DifficultyDial(system=system, skill=skill, difficulty=difficulty, bonus=bonus)
    chance = dial.chance
    dial.roll(faces=faces)
    roll = dial._view()["scene"]["graphic"]["roll"]
    assert (dial.total, roll["accent"], dial.outcome) == (total, accent, outcome)
    assert [die["face"] for die in roll["dice"]] == faces
    bars = roll["dial"]["bars"]
    assert sum(bar["share"] for bar in bars) == pytest.approx(1)
    assert sum(bar["share"] * bar["passing"] for bar in bars) == pytest.approx(chance)
    assert (roll["place"] >= roll["dial"]["needle"]) == (outcome == "pass")
    assert str(total) in str(dial.why) or system == "pool"


def test_a_retry_is_a_new_roll_on_a_d20():
    dial = DifficultyDial(system="d20", skill=5, difficulty=15)
    for step in (1, 2):
        dial.roll(faces=[3])
        assert (dial.chance, dial._view()["scene"]["graphic"]["step"]) == (0.55, step)


def test_a_percent_dial_turns_between_its_levels():
    dial = DifficultyDial(system="d100", skill=60)
    assert (dial.value, dial.odds(skill=80).chance) == (60, pytest.approx(0.8))
    dial.value = 30
    dial.skill = 70
    assert (dial.difficulty, dial.value) == ("hard", 35)


@pytest.mark.parametrize("system", [None, "d20", "d100"])
def test_a_percent_value_or_a_pool_is_a_d100_at_any_table(system):
    table = table_of(system, Character("Nora", percent={"library use": 70}, pools={"sanity": 50}))
    books = table.add_scene("Books", "check", who="Nora", skill="Library Use", difficulty="hard")
    horror = table.add_scene("Horror", "check", who="Nora", skill="sanity", difficulty="basic")
    table.adjust("Nora", "sanity", -10)
    assert (books.chance, horror.chance) == pytest.approx((0.35, 0.4))
    with pytest.raises(Refused, match="must be a level: Regular, Hard, Extreme"):
        books.difficulty = 15


@pytest.mark.parametrize(
    ("system", "values", "difficulties"),
    [("d20", (1, 2), (24, 30)), ("d100", (20, 30), ("easy", "extreme")), ("pool", (2, 3), ("basic", "high"))],
)
def test_a_secret_check_shows_the_same_whatever_its_numbers(system, values, difficulties):
    seen = []
    for value, difficulty in product(values, difficulties):
        table = table_of(system, runner("Spy", system, value))
        table.add_scene("Wall", "check", who="Spy", skill="running", difficulty=difficulty, secret=True).put_on_air()
        seen.append(on_air(table))
    assert seen[0]["dice"]
    assert all(each == seen[0] for each in seen)


def test_the_dice_to_come_do_not_tell_a_verdict_that_is_held():
    seen = []
    for difficulty in (5, 25):
        table = table_of("2d6", runner("Ada", "2d6", 5, player=True))
        wall = table.add_scene("Wall", "check", who="Ada", skill="running", difficulty=difficulty, secret=True)
        wall.put_on_air()
        wall.roll(faces=[3, 4])
        seen.append(on_air(table))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("system", "win", "tie", "stunt", "reason"),
    [
        ("2d6", [4, 4, 1, 2], [1, 6, 3, 4], [3, 4], "14 is a higher total than 9"),
        ("d20", [12, 11], [7, 7], [11], "15 is a higher total than 14"),
        ("d100", [20, 0, 40, 0], [60, 0, 70, 0], [50, 0], "Hard (20) is a better level"),
        ("pool", [6, 1, 5, 5], [4, 1, 5, 2], [4], "Clean (6) is a better level"),
    ],
)
def test_a_tally_plays_in_each_system(system, win, tie, stunt, reason):
    tally = OpposedTally(system=system)
    tally.roll(faces=win)
    assert reason in str(tally.why)
    tally.roll(faces=tie)
    assert tally.tied
    tally.settle_tie("stunt", faces=stunt)
    assert tally.score == (2, 0)
    assert tally._view()["scene"]["problem"] is None


EVENING = """
rules.system = "{system}"
character = [{{ name = "Ada", player = true, move = 8, {sheet} }}, {{ name = "Rival", move = 8, {sheet} }}]
scene = [
  {{ name = "Wall", kind = "check", who = "Ada", skill = "running", difficulty = "basic", bonus = 1 }},
  {{ name = "Hunt", kind = "tally", hunters = ["Ada"], quarry = ["Rival"] }},
]
"""


@pytest.mark.parametrize(
    ("system", "sheet", "check", "round_", "told"),
    [
        (
            "d20",
            "skills.athletics = 3",
            [4, 20],
            [9, 2],
            ["20, Natural 20, Advantage, total 23 against 12", "quarry 5"],
        ),
        (
            "d100",
            "percent.con = 60",
            [70, 20, 5],
            [10, 1, 90, 0],
            ["Hard, Bonus die, total 25 against 60", "hunters 11"],
        ),
        ("pool", "skills.running = 2", [1, 5, 2], [6, 1, 2, 2], ["rolled 1, 5, 2, Costly", "hunters 6 (Clean)"]),
    ],
)
def test_an_evening_is_verified_reopened_and_told(tmp_path, system, sheet, check, round_, told):
    file = tmp_path / "evening.toml"
    file.write_text(EVENING.format(system=system, sheet=sheet), encoding="utf-8")
    with Table.open(file) as table:
        for name, faces in (("Wall", check), ("Hunt", round_)):
            table[name].put_on_air()
            table[name].roll(faces=faces)
        table.verifiable.start()
        table.verifiable.enter_phrase("lantern")
        table["Hunt"].roll()
        assert on_air(table)["mark"]["draw"] == 1
        seen, journal = on_air(table)["last"], table._engine.journal.path
    with Table.open(file) as table:
        assert on_air(table)["last"] == seen
    recap = recap_download(journal, "markdown")["content"]
    assert [each for each in told if each not in recap] == []


@pytest.mark.parametrize(("system", "layer", "row"), [("d20", "bonus", "high"), ("d100", "penalty", "hard")])
def test_a_scene_made_from_the_benchs_map_has_its_cells_odds(system, layer, row):
    table = table_of(system, runner("Ada", system, 7, player=True))
    game = table._engine.game
    made = table.add_scene(**check_of_cell(game, "running", Fields({"row": row, "column": 15, "try": layer})))
    assert made.chance == check_grid(game.rules, bonus=1 if layer == "bonus" else -1)[row][15].chance


def test_a_stunt_that_cannot_fail_is_refused():
    tally = OpposedTally(system="d20")
    tally.roll(faces=[7, 7])
    for attempt in (
        lambda: tally.settle_tie("stunt", value=11),
        lambda: tally.change(stunt=50),
        lambda: read_encounter({"rules": {"system": "2d6", "stunt": 10}}),
    ):
        with pytest.raises(Refused, match="can't fail"):
            attempt()
    tally.settle_tie("stunt", value=-1, faces=[13])
    assert tally.score == (1, 0)


def test_a_tally_goes_by_its_sheets():
    cast = runner("Nora", "d100", 50, player=True), runner("Ghoul", "d100", 50), runner("Orc", "d20", 3)
    table = table_of("d20", *cast)
    hunt = table.add_scene("Hunt", "tally", hunters=["Nora"], quarry=["Ghoul"], ties="stunt")
    assert hunt.odds().chance == pytest.approx(0.5)
    with pytest.raises(Refused, match="Nora has only percent values and rolls a d100, but Orc rolls d20"):
        table.add_scene("Mixed", "tally", hunters=["Nora"], quarry=["Orc"])


def test_in_a_vehicle_an_attribute_stands_in_for_drive():
    ada = Character("Ada", player=True, move=8, attributes={"dexterity": 4})
    tally = OpposedTally(
        system="d20", hunters=[ada], quarry=[Character("Orc", move=8, skills={"drive": 2})], mode="car"
    )
    graphic = tally._view()["scene"]["graphic"]
    assert (graphic["hunters"]["valueText"], graphic["quarry"]["valueText"]) == ("Dexterity +4", "Drive +2")


def test_a_tally_that_cannot_be_lost_is_certain():
    assert OpposedTally(system="2d6", hunters=[runner("Ada", "2d6", 20, player=True)]).odds().chance == 1


@pytest.mark.parametrize("system", ["2d6", "d20", "d100", "pool"])
def test_tuning_finds_settings_in_each_system(system):
    usual = SYSTEMS[system].usual_value
    for scene in (DifficultyDial(system=system, skill=usual), OpposedTally(system=system)):
        before, suggestions = scene.odds().chance, scene.tune(0.88)
        suggestions[0].apply()
        assert scene.odds().chance == pytest.approx(suggestions[0].odds.chance)
        assert abs(scene.odds().chance - 0.88) < abs(before - 0.88)


def test_a_page_is_sent_a_registered_systems_own_words():
    assert DifficultyDial(system="pool", task="prowl", skill=2)._view()["scene"]["graphic"]["skill"] == "Prowling"


def test_too_many_dice_are_refused_when_they_are_set_up():
    table = table_of("pool", runner("Giant", "pool", 40, player=True), runner("Ant", "pool", 1))
    for set_up in (
        lambda: table.add_scene("Wall", "check", who="Giant", skill="running", difficulty="basic"),
        lambda: table.add_scene("Hunt", "tally", hunters=["Giant"], quarry=["Ant"]),
        lambda: table.check("Giant", "running", "basic"),
    ):
        with pytest.raises(Refused, match="40 dice in the system pool"):
            set_up()


@pytest.mark.parametrize(("system", "ours"), [("d20", True), ("pool", False)])
def test_a_told_total_and_a_sign_are_only_for_dice_that_have_them(system, ours):
    table = table_of(system, runner("Ada", system, 3))
    table.add_scene("Wall", "check", who="Ada", skill="running", difficulty="high")
    page = Page(table)
    preview = page.do("preview_roll", {"who": ["Ada"], "value": "running", "difficulty": "high"})
    assert (preview["told"], "total" in page.view["scene"]["controls"]["options"]) == (ours, ours)
    assert (page.view["vocabulary"]["signed"], preview["values"][0]["figure"]) == (ours, "+3" if ours else "3")
