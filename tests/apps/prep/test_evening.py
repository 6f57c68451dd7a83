"""The bench's page for the evening, and the prepared rolls that are edited on it."""

from itertools import product

import pytest

from rollcast import Character, Refused, Table
from rollcast.files.encounter import load_encounter
from rollcast_rules.rolls.loss import read_loss, side_of
from rollcast_rules.rolls.sheet_order import read_order
from support.bench_page import Page

FILE = """
[rules]
system = "d100"

[[character]]
name = "Nora"
player = true
hp = 10
percent = { climb = 40, latin = 30 }
pools = { sanity = 60 }

[[character]]
name = "Jack"
player = true
hp = 12
pools = { sanity = 40 }

[[scene]]
name = "Crypt"
kind = "story"
present = ["Nora"]
rolls = ["Ghoul", "Wall"]
cards = ["Letter"]

[[scene]]
name = "Chapel"
kind = "story"
rolls = ["ghoul"]

[[roll]]
name = "Ghoul"
value = "sanity"  # it grins
loss = "1/1d6"

[[roll]]
name = "Wall"
value = "climb"
difficulty = "hard"
loss = "0/1d4"

[[roll]]
name = "Epitaph"
value = "latin"

[[roll]]
name = "Loot"
who = "Jack"
dice = "3d6"

[[card]]
title = "Letter"
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "night.toml").write_text(FILE, encoding="utf-8")
    return tmp_path / "night.toml"


@pytest.fixture
def page(file):
    with Table.open(file) as table:
        page = Page(table)
        page.do("sum_up", on=True)
        yield page


def cells(page):
    return {
        (scene, row["name"], each["who"]): (each["chance"] or "can't", row["losses"].get(each["who"]))
        for scene, rows in page.view["evening"]["groups"]
        for row in rows
        for each in row["rollers"]
    }


def test_each_player_has_their_own_odds_and_each_roll_counts_once(page):
    assert cells(page) == {
        ("Crypt", "Ghoul", "Nora"): ("60%", "Sanity −2.0"),  # 0.6 + 0.39 × 3.5 + 0.01 × 6
        ("Crypt", "Wall", "Nora"): ("20%", "Hit points −2.1"),  # 0.75 × 2.5 + 0.05 × 4
        ("Chapel", "Ghoul", "Nora"): ("60%", "Sanity −2.0"),
        ("Chapel", "Ghoul", "Jack"): ("40%", "Sanity −2.6"),  # 0.4 + 0.55 × 3.5 + 0.05 × 6
        ("In no scene", "Epitaph", "Nora"): ("30%", None),
        ("In no scene", "Epitaph", "Jack"): ("can't", None),
    }
    assert page.view["evening"]["totals"] == [
        ["Nora", [["Hit points −2.1", 10], ["Sanity −2.0", 60]]],
        ["Jack", [["Sanity −2.6", 40]]],
    ]
    page.do("change_character", "jack", pools={"sanity": 60})
    page.do("change_roll", "2", loss="sanity 0/10")
    assert page.view["evening"]["totals"][0][1][1] == ["Sanity −9.0", 60]
    assert cells(page)["Chapel", "Ghoul", "Jack"] == ("60%", "Sanity −2.0")


@pytest.mark.parametrize(("system", "value", "difficulty"), [("d100", 45, "hard"), ("d20", 3, 14), ("2d6", 4, 12)])
@pytest.mark.parametrize("written", ["1/1d6", "half/2d4", "1d3-2/1d4-1"])
def test_an_expected_loss_is_the_mean_of_every_way_that_the_dice_can_fall(system, value, difficulty, written):
    game = Table(system=system)._engine.game
    order = read_order({"who": ["X"], "value": value, "difficulty": difficulty}, game.cast, game.rules)
    loss = read_loss(written)
    attempt, means = order.try_of(Character("X"), game.rules), []
    for faces in product(*(die.faces for die in attempt.dice)):
        made = attempt.rolled(faces)
        falls = [*product(*(die.faces for die in loss.dice(loss.throw_of(0, side_of(made))[1], "X")))]
        means.append(sum(loss.lost(made, fall).amount for fall in falls) / len(falls))
    assert loss.expected(attempt) == pytest.approx(sum(means) / len(means))


@pytest.mark.parametrize("system", [None, "2d6", "d20", "d100"])
def test_a_new_roll_can_be_made_at_once(system):
    page = Page(Table(system=system))
    page.do("sum_up", on=True)
    page.do("add_roll")
    assert page.view["evening"]["rolls"][0]["value"] in dict(page.view["evening"]["values"])
    page.do("add_character", name="Nora", player=True, hp=9)
    page.do("change_roll", "0", loss="2/2")
    (chance, loss), *_ = cells(page).values()
    assert (chance[-1], loss) == ("%", "Hit points −2.0")


def test_scenes_and_comments_follow_a_roll_or_a_card_that_is_renamed_or_removed(page, file):
    page.do("change_roll", "0", name="Ghast", loss="1/1d8")
    page.do("change_cards", card=[page.view["cards"][0] | {"title": "Will"}])
    page.do("save")
    assert 'name = "Ghast"\nvalue = "sanity"  # it grins\nloss = "1/1d8"' in file.read_text(encoding="utf-8")
    page.do("remove_roll", "1")
    page.do("save")
    saved = load_encounter(file)
    assert [*saved.rolls] == ["ghast", "epitaph", "loot"]
    assert [(each.rolls, each.cards) for each in saved.scenes.values()] == [(("Ghast",), ("Will",)), (("Ghast",), ())]
    for _ in range(3):
        page.do("undo")
    page.do("save")
    assert file.read_text(encoding="utf-8") == FILE


def test_a_title_that_is_typed_through_another_cards_leaves_that_cards_scenes_alone(page):
    letter = page.view["cards"][0]
    for typed in ("Lette", "Letter", "Letter 2"):
        page.do("change_cards", message={"typing": 1.5}, card=[letter, {"id": "new", "title": typed}])
    assert page.view["scene"]["document"]["cards"] == ["Letter"]


def test_a_roll_from_another_encounter_replaces_its_namesake(page):
    page.do("import_entries", roll=[{"name": "Wall", "value": "climb"}])
    assert cells(page)["Crypt", "Wall", "Nora"] == ("40%", None)


@pytest.mark.parametrize(("change", "said"), [({"name": "wall"}, "in use"), ({"loss": "1d6"}, "not a loss")])
def test_a_bad_roll_is_refused(page, change, said):
    with pytest.raises(Refused, match=said):
        page.do("change_roll", "0", **change)


def test_a_roll_edited_here_and_one_edited_in_the_file_are_both_kept(page, file):
    page.do("change_roll", "0", loss="0/1")
    page.do("change_character", "jack", name="John")
    file.write_text(FILE.replace("0/1d4", "0/1d10"), encoding="utf-8")
    page.do("combine")
    page.do("save")
    rolls = load_encounter(file).rolls
    assert (rolls["ghoul"].loss, rolls["wall"].loss, rolls["loot"].who) == ("0/1", "0/1d10", "John")


def test_an_unsaved_draft_comes_back_with_its_rolls(file):
    with Table.open(file) as table:
        page = Page(table)
        page.do("change_character", "jack", name="John")
        page.do("remove_roll", "2")
    with Table.open(file) as table:
        Page(table).do("save")
    rolls = load_encounter(file).rolls
    assert (len(rolls), rolls["loot"].who) == (3, "John")
