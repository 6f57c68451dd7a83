import pytest

from rollcast import Character, Refused, Table
from rollcast.files.encounter import load_encounter
from rollcast_rules.game.carrying import dropped
from support.evening import journal_of, saved

HOUSE = """[rules]
hp_cost = 2
attributes = ["wits"]
skills = { riddles = "wits" }
ladder = { medium = 16 }
terrains = { roofs = 60 }

[[roll]]
name = "Revolver"
who = "Alice"
dice = "1d10"

[[character]]
name = "Šárka\""""
PREPARED = """# Week two: the lighthouse
title = "The lighthouse"

[rules]
hp_cost = 3   # it is colder here

[[character]]   # our heroine
name = "Alice"
player = true
move = 8
hp = 11         # before the docks
percent = { con = 60, swim = 35 }

[[character]]
name = "Keeper"
move = 6
percent.con = 40

# Bob comes over with the cast.
[[scene]]
name = "The stairs"
kind = "tally"
hunters = ["Alice", "Bob"]   # both of them
quarry = ["Keeper"]

[[roll]]   # a better gun
name = "Revolver"
who = "Alice"
dice = "1d12"
"""


@pytest.fixture
def table(docks, table):
    saved(docks, ('[[character]]\nname = "Šárka"', HOUSE))
    table.adjust("Alice", "hp", -3)
    table.add_character(Character("Mira", hp=9, pools={"luck": 30}, max_pools={"luck": 99}))
    return table


@pytest.fixture
def week2(tmp_path):
    (tmp_path / "week2.toml").write_text(PREPARED, encoding="utf-8")
    return tmp_path / "week2.toml"


def comments(source):
    return [line[line.index("#") :] for line in source.splitlines() if "#" in line]


def test_a_new_file_has_the_cast_as_it_stands_the_rules_and_the_rolls(table, tmp_path):
    table.change_character("Alice", name="Alicia")
    done = table.carry_over(tmp_path / "week2")
    with Table.open(tmp_path / "week2.toml") as following:
        old, new = table._engine.game, following._engine.game
        assert (following.characters, new.rules, new.saved_rolls) == (table.characters, old.rules, old.saved_rolls)
        assert (following.scenes, done.backup) == ((), None)
        following.adjust("Alicia", "hp", 9)
        assert following.character("Alicia").hp == 11
    assert table.carry_over(tmp_path / "week2.toml").changes == ()


@pytest.mark.parametrize(("line_end", "codec"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_a_prepared_file_keeps_its_scenes_comments_and_own_values(table, week2, line_end, codec):
    week2.write_bytes(before := PREPARED.replace("\n", line_end).encode(codec))
    done = table.carry_over(week2)
    encounter = load_encounter(week2)
    assert encounter.cast["alice"] == Character(
        "Alice", player=True, move=8, hp=8, max_hp=11, percent={"con": 60, "swim": 35, "drive": 40}
    )
    assert encounter.cast["mira"] == table.character("Mira")
    assert (encounter.rules.hp_cost, encounter.rules.ladder["medium"], encounter.rules.skills["riddles"]) == (
        3,
        16,
        "wits",
    )
    assert (encounter.title, list(encounter.scenes)) == ("The lighthouse", ["the stairs"])
    assert comments(week2.read_text(encoding=codec)) == comments(PREPARED)
    assert "Alice · Hit points: from 11 to 8/11" in done.changes
    assert done.kept == (
        "Alice · Constitution: 60%, and not 55%",
        "House rules · hp_cost: 3, and not 2",
        "Saved rolls · Revolver: 1d12, Alice, and not 1d10, Alice",
    )
    assert done.backup.read_bytes() == before
    assert all(line in repr(done) for line in (done.changes[0], done.kept[0], done.backup.name))


def test_replace_takes_the_games_values(table, week2):
    assert table.carry_over(week2, replace=True).kept == ()
    encounter = load_encounter(week2)
    assert (encounter.cast["alice"].percent["con"], encounter.rules.hp_cost) == (55, 2)
    assert encounter.rolls == table._engine.game.saved_rolls
    assert comments(week2.read_text(encoding="utf-8")) == comments(PREPARED)


def test_whoever_was_renamed_in_play_is_renamed_in_the_prepared_scenes(table, week2):
    table.change_character("Alice", name="Alicia")
    table.change_character("Bob", name="Rob")
    table.carry_over(week2)
    encounter = load_encounter(week2)
    assert (encounter.scenes["the stairs"].hunters, encounter.rolls["revolver"].who) == (("Alicia", "Rob"), "Alicia")
    assert (encounter.cast["alicia"].percent["swim"], "alice" in encounter.cast) == (35, False)


@pytest.mark.parametrize(("prepared", "hurt", "unhurt"), [(14, "8/14", "14"), (11, "8/11", "11"), (5, "8/11", "11")])
def test_only_a_higher_maximum_stays_as_prepared(table, week2, prepared, hurt, unhurt):
    for expected in (hurt, unhurt):
        week2.write_text(PREPARED.replace("hp = 11", f"hp = {prepared}"), encoding="utf-8")
        table.carry_over(week2)
        assert load_encounter(week2).cast["alice"].written("hp") in (expected, f"{expected}/{expected}")
        table.adjust("Alice", "hp", 3)


def test_a_copy_of_tonights_file_takes_what_was_lowered_or_removed_in_play(table, docks, week2):
    saved(
        docks,
        ("hp = 13", "hp = 13\npools = { sanity = 50, luck = 9, ammo = 6 }\nmax_pools = { sanity = 99, luck = 9 }"),
    )
    week2.write_bytes(docks.read_bytes())
    table.change_character("Alice", max_hp=7, percent={"drive": None})
    table.change_character("Bob", max_hp=9, pools={"ammo": None}, max_pools={"sanity": 40, "luck": None})
    done = table.carry_over(week2)
    assert tuple(load_encounter(week2).cast.values()) == table.characters
    assert {"Alice · Hit points: from 11 to 7/7", "Bob · Sanity: from 50/99 to 40/40"} <= set(done.changes)


def test_a_higher_maximum_that_stays_is_listed_and_can_be_replaced(table, week2):
    week2.write_text(PREPARED.replace("hp = 11", "hp = 14"), encoding="utf-8")
    assert "Alice · Maximum hit points: 14, and not 11" in table.carry_over(week2).kept
    table.carry_over(week2, replace=True)
    assert load_encounter(week2).cast["alice"].written("hp") == "8/11"


@pytest.mark.parametrize("heir", ["Bob", "Mira"])
def test_a_name_that_changed_hands_leaves_each_their_own_values_and_scenes(table, docks, week2, heir):
    week2.write_bytes(docks.read_bytes())
    table.change_character("Alice", name="Alicia")
    table.change_character(heir, name="Alice")
    table.carry_over(week2)
    encounter = load_encounter(week2)
    assert tuple(encounter.cast.values()) == table.characters
    assert encounter.scenes["hunt on the docks"].hunters == table._engine.game.scenes["hunt on the docks"].hunters
    assert table.carry_over(week2).changes == ()


@pytest.mark.parametrize("before", [None, PREPARED])
def test_the_scenes_that_were_not_played_are_offered_and_go_if_they_are_ticked(table, page, tmp_path, before):
    file = tmp_path / "next.toml"
    if before:
        file.write_text(before, encoding="utf-8")
    table["The crane"].roll(faces=[3, 4], difficulty_faces=[3, 3])
    preview = page.do("next_week", {"name": "next"})
    offered = [each["what"] for each in preview["changes"] if each["optional"]]
    assert "The drop" in offered and "The crane" not in offered
    took = [n for n, each in enumerate(preview["changes"]) if not each["optional"] or each["what"] == "The drop"]
    page.do("next_week", {"name": "next", "token": preview["token"], "took": took})
    scenes = load_encounter(file).scenes
    assert list(scenes)[-1] == "the drop" and "market chase" not in scenes
    assert scenes["the drop"].document() == table._engine.game.scenes["the drop"].document()
    assert "The drop" not in [each["what"] for each in page.do("next_week", {"name": "next"})["changes"]]


def test_a_folder_gets_the_file_inside_it(table, page, tmp_path):
    (tmp_path / "act.two").mkdir()
    assert "act.two/docks-2.toml" in page.do("next_week", {"name": "act.two"})["title"]
    assert "no folder" in page.ask("next_week", {"name": "act3/"})["error"]
    table.carry_over(tmp_path / "act.two")
    assert [each.name for each in (tmp_path / "act.two").iterdir()] == ["docks-2.toml"]


def test_the_party_bar_and_the_overlays_settings_are_there_next_week(table, week2):
    table.change_character("Alice", pools={"sanity": 50})
    table.party_bar, table.party_pools, table.layout, table.scene_titles = True, ["sanity"], "corner", False
    assert "Overlay · Pools on the party bar: Sanity" in table.carry_over(week2).changes
    assert (table.carry_over(week2).changes, "\n[overlay]\n" in week2.read_text(encoding="utf-8")) == ((), True)
    with Table.open(week2) as following:
        air = following._engine.history.air
        assert (air.party_bar, air.party_pools, air.layout, air.scene_titles) == (True, ("sanity",), "corner", False)
        following.layout = "lower-third"
    with Table.open(week2) as following:
        following.adjust("Alice", "hp", -1)
        saved(week2, ("scene_titles = false", "scene_titles = true"))
        assert (following.layout, following.scene_titles) == ("lower-third", False)


def test_a_pool_for_the_bar_that_nobody_has_gives_a_notice(docks, tmp_path):
    (file := tmp_path / "other.toml").write_bytes(docks.read_bytes() + b'[overlay]\nparty_pools = ["x"]\nsounds = true')
    with Table.open(file) as table:
        assert table.sounds
        assert "other.toml, overlay, party_pools" in str(table._engine.notices["overlay-settings"])


def test_a_preview_writes_nothing_and_never_over_a_later_edit(table, week2, tmp_path):
    plans = [table.carry_over(each, preview=True) for each in (week2, tmp_path / "new.toml")]
    assert (week2.read_text(encoding="utf-8"), (tmp_path / "new.toml").exists()) == (PREPARED, False)
    for plan in plans:
        plan.path.write_text("# mine\n", encoding="utf-8")
        with pytest.raises(Refused, match="changed since the preview"):
            plan.write()
        assert plan.path.read_text(encoding="utf-8") == "# mine\n"
    assert not list(tmp_path.glob("*.bak"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("docks.toml", None, "game in progress"),
        ("docks.journal.jsonl", None, "ends in .toml"),
        ("nowhere/week2.toml", None, "no folder"),
        ("x" * 300 + ".toml", None, "long"),
        ("week2.toml", "[[scene]", "week2.toml"),
        ("week2.toml", "[tool]\nx = 1", "tool"),
        ("week2.toml", PREPARED.replace('"Bob"]', '"Nobody"]'), "Nobody"),
    ],
    ids=range(7),
)
def test_a_file_that_will_not_do_is_left_alone(table, tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_text(content, encoding="utf-8")
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    with pytest.raises(Refused, match=message):
        table.carry_over(tmp_path / name)
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before


def test_a_file_that_was_played_in_is_noted(table, docks, tmp_path):
    (tmp_path / "week2.journal.jsonl").write_bytes(journal_of(docks).read_bytes())
    assert "New game" in repr(table.carry_over(tmp_path / "week2.toml", preview=True))


def test_a_new_game_says_what_it_would_drop(table):
    table.add_scene("Roof", "check", who="Šárka", skill="climbing", difficulty=9)
    table["The crane"].secret = True
    table["The drop"].roll()
    assert list(map(str, dropped(table._engine.game))) == [
        "Characters added in play: Mira",
        "Alice: Hit points 8/11 (back to 11)",
        "Scenes added in play: Roof",
        "What was played in: The drop",
        "Changes made in play to: The crane",
    ]
    table.new_game()
    assert dropped(table._engine.game) == []


def test_python_offers_the_unplayed_scenes_and_takes_those_that_are_named(table, tmp_path):
    file = tmp_path / "next.toml"
    table["The crane"].roll(faces=[3, 4], difficulty_faces=[3, 3])
    assert 'Not played: "The vault door", "The drop", "Market chase"' in repr(table.carry_over(file, preview=True))
    with pytest.raises(Refused, match=r"Did you mean.*The drop"):
        table.carry_over(file, scenes=["The dorp"])
    assert "The drop" not in table.carry_over(file, scenes=["the drop"]).unplayed
    assert list(load_encounter(file).scenes) == ["the drop"]
