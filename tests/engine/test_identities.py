"""A rename keeps what was played, and what leaves the file comes back as it was."""

import pytest

from rollcast import Character, Refused, Table
from support.evening import Page, block, play_tied_round, saved, spend_a_hit_point, state, write_whole

HUNT = "Hunt on the docks"
RENAMED_AND_EDITED = (('"Alice"', '"Alicia"'), ("con = 55, drive = 40", "con = 55, drive = 45"))


def names(table):
    return [each.name for each in table.characters]


def reopened(docks, table):
    before = state(table)
    table.close()
    again = Table.open(docks)
    assert state(again) == before
    return again


def answer(page, label):
    (question,) = page.view["questions"]
    page.do("identify", next(each["args"] for each in question["answers"] if each["label"] == label))
    assert page.view["questions"] == []


@pytest.mark.parametrize("between_runs", [False, True])
def test_a_character_renamed_in_the_file_keeps_their_state(docks, table, between_runs):
    spend_a_hit_point(table)
    before = names(table)
    if between_runs:
        table.close()
    with saved(docks, ('"Alice"', '"Alicia"')) as table:
        assert names(table) == [each.replace("Alice", "Alicia") for each in before]
        assert (table.character("Alicia").hp, Page(table).view["questions"]) == (10, [])
        spend_a_hit_point(table)
        assert table.character("Alicia").hp == 9
        for _ in range(4):
            table.undo()
        assert (table.character("Alicia").hp, "Alice" in names(table)) == (11, False)
        for _ in range(4):
            table.redo()
        with reopened(docks, table) as again:
            assert (again.character("Alicia").hp, again[HUNT].score) == (9, (2, 0))


def test_a_started_scene_renamed_in_the_file_is_the_same_scene(docks, table):
    hunt, count = spend_a_hit_point(table), len(table.scenes)
    hunt.put_on_air()
    saved(docks, (HUNT, "Night hunt"), ('"Bob"', '"Rob"'))
    assert (hunt.name, hunt.score, table.on_air, len(table.scenes)) == ("Night hunt", (1, 0), ("Night hunt",), count)


def test_a_name_changed_in_play_outlasts_an_edit_of_the_entry(docks, table):
    spend_a_hit_point(table)
    table.change_character("Alice", name="Alicia")
    count = len(table.characters)
    saved(docks, ("hp = 11", "hp = 15"))
    assert (table.character("Alicia").hp, len(table.characters)) == (14, count)
    saved(docks, ('"Alice"', '"Alicia"'), ("hp = 15", "hp = 16"))
    assert (table.character("Alicia").hp, len(table.characters)) == (15, count)


def test_was_says_who_is_who_even_when_two_swap_names_and_back(docks, table):
    spend_a_hit_point(table)
    source = docks.read_text(encoding="utf-8")
    saved(docks, ('name = "Alice"', 'name = "bob"\nwas = "Alice"'), ('name = "Bob"', 'name = "Alice"\nwas = "Bob"'))
    assert (table.character("Bob").hp, table.character("Alice").hp) == (10, 13)
    saved(docks, ("hp = 13", "hp = 14"))
    assert (table.character("Bob").hp, table.character("Alice").hp) == (10, 14)
    write_whole(docks, source)
    Table.open(docks)
    assert (table.character("Alice").hp, table.character("Bob").hp) == (10, 13)


def test_saved_rolls_follow_a_rename(docks, table, page):
    docks.write_text(
        docks.read_text(encoding="utf-8") + '\n[[roll]]\nname = "Kick"\nwho = "Bob"\ndice = "1d4"\n', "utf-8"
    )
    saved(docks, ('name = "Bob"', 'name = "Rob"'), ('"Alice", "Bob"', '"Alice", "Rob"'))
    assert page.view["tray"]["saved"][-1]["order"]["who"] == "Rob"
    table.change_character("Rob", name="Robert")
    assert page.view["tray"]["saved"][-1]["order"]["who"] == "Robert"


def test_a_check_remembers_the_failures_of_someone_who_is_renamed(table):
    drop = table["The drop"]
    drop.roll(faces=[1, 1, 1, 1])
    drop.who = "Bruno"
    table.change_character("Šárka", name="Sára")
    drop.who = "Sára"
    assert drop.failures == 2


def test_where_a_rename_can_not_be_told_both_are_kept_and_the_gm_is_asked(docks, table):
    spend_a_hit_point(table)
    table.add_scene("Second hunt", "tally", hunters=["Bob"], quarry=["Cécil"])
    with reopened(docks, saved(docks, *RENAMED_AND_EDITED)) as table:
        page = Page(table)
        assert (table.character("Alice").hp, table.character("Alicia").hp) == (10, 11)
        table.change_character("Alicia", hp=8)
        answer(page, "Yes: Alicia")
        alicia = table.character("Alicia")
        assert (alicia.hp, alicia.percent["drive"], "Alice" in names(table)) == (7, 45, False)
        spend_a_hit_point(table)
        assert table.character("Alicia").hp == 6
        for hp in (7, 7, 10, 10, 11):
            table.undo()
            assert (table.character("Alicia").hp, "Alice" in names(table)) == (hp, False)
        reopened(docks, table).close()


def test_no_leaves_two_characters(docks, table, page):
    table.change_character("Alice", hp=3)
    saved(docks, *RENAMED_AND_EDITED)
    assert "Alice" in names(table)
    (question,) = page.view["questions"]
    answer(page, "No")
    assert ("Alice" in names(table), table.character("Alicia").hp) == (False, 11)
    assert "no longer open" in page.ask("identify", question["answers"][0]["args"])["error"]


def test_nothing_is_asked_where_nothing_is_at_stake(docks, table, page):
    saved(docks, *RENAMED_AND_EDITED)
    assert (page.view["questions"], "Alice" in names(table)) == ([], False)


def test_a_scene_that_may_be_a_secret_one_renamed_is_secret_and_off_air(docks, table, page):
    crane = table["The crane"]
    crane.secret = True
    crane.put_on_air()
    saved(docks, ("The crane", "The mast"), ('"9+2d6"', "20"))
    assert (table.on_air, table["The mast"].secret) == (("The crane",), True)
    answer(page, "Yes: The mast")
    assert (table.on_air, crane.difficulty, crane.secret, "The crane" in table) == (("The mast",), 20, True, False)


@pytest.mark.parametrize("meanwhile", ["", "version = 1", "[[scene]\n", None])
def test_a_file_that_is_emptied_broken_or_gone_at_a_restart_loses_nothing(docks, table, meanwhile):
    spend_a_hit_point(table)
    table.change_character("Bruno", pace=30)
    table["The crane"].modifier = 3
    source, cast, scenes = docks.read_text(encoding="utf-8"), table.characters, table.scenes
    table.close()
    docks.unlink() if meanwhile is None else docks.write_text(meanwhile)
    with Table.open(docks) as table:
        if meanwhile != "version = 1":
            assert (table.characters, table.scenes) == (cast, scenes)
            assert "docks.toml" in Page(table).notices["file"]
        play_tied_round(table[HUNT])
    docks.write_text(source, encoding="utf-8")
    with Table.open(docks) as table:
        assert (table.characters, table.scenes, table["The crane"].modifier) == (cast, scenes, 3)
        assert (table[HUNT].tied, table._engine.notices) == (True, {})


def test_a_character_whom_a_played_scene_needs_stays_in_the_cast(docks, table):
    hunt, alice = spend_a_hit_point(table), block(docks, "Alice")
    saved(docks, (alice, "#cut\n"), ('"Alice", ', ""))
    spend_a_hit_point(table)
    saved(docks, ("#cut\n", alice))
    assert (table.character("Alice").hp, hunt.score) == (9, (2, 0))


def test_someone_added_in_play_and_then_to_the_file_keeps_what_they_spent(docks, table):
    table.add_character(Character("Mira", hp=4, skills={"running": 5}))
    saved(
        docks, ('[[character]]\nname = "Bob"', '[[character]]\nname = "Mira"\nhp = 10\n\n[[character]]\nname = "Bob"')
    )
    assert table.character("Mira") == Character("Mira", hp=4, max_hp=10, skills={"running": 5})


def test_two_who_are_in_one_scene_are_not_made_one(docks, table, page):
    spend_a_hit_point(table)
    saved(docks, *RENAMED_AND_EDITED)
    table.add_scene("Both", "tally", hunters=["Alice", "Alicia"], quarry=["Cécil"])
    with pytest.raises(Refused, match="Both"):
        table._engine.command("identify", args=page.view["questions"][0]["answers"][0]["args"])


@pytest.mark.parametrize("in_one_save", [False, True])
@pytest.mark.parametrize(("label", "hp"), [("No", 13), ("Yes: Zed", 8)])
def test_equal_values_alone_do_not_make_two_characters_one(docks, table, page, in_one_save, label, hp):
    table.adjust("Bob", "hp", -5)
    bob, inez = block(docks, "Bob"), block(docks, "Inès")
    removal, arrival = [(bob, ""), (', "Bob"', "")], [(inez, inez + bob.replace("Bob", "Zed"))]
    for edits in [removal + arrival] if in_one_save else [removal, arrival]:
        saved(docks, *edits)
    assert table.character("Zed").hp == 13
    answer(page, label)
    with reopened(docks, table) as again:
        assert (again.character("Zed").hp, "Bob" in names(again)) == (hp, False)


def test_a_scene_like_one_that_was_played_and_removed_starts_afresh(docks, table, page):
    table["The drop"].roll()
    drop = block(docks, "The drop")
    saved(docks, (drop, "#cut\n"))
    saved(docks, ("#cut\n", drop.replace("The drop", "The well")))
    answer(page, "No")
    assert (table["The well"].outcome, bool(table["The drop"].outcome)) == (None, True)


def test_an_edit_of_one_pursuer_keeps_what_was_changed_of_another(docks, table):
    table["Two on her heels"].change(pursuers={"Bruno": 3, "Inès": 14})
    saved(docks, ('"Inès" = 14', '"Inès" = 12'))
    assert table["Two on her heels"].gaps == {"Bruno": 3, "Inès": 12}
