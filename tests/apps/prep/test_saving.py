import pytest

from rollcast import Character, Refused, Table
from rollcast.files.encounter import load_encounter
from support.bench_page import Page

DOOR, DROP = "the vault door", "the drop"


@pytest.fixture
def page(table):
    return Page(table)


def edit(file, old, new):
    source = file.read_text(encoding="utf-8")
    assert old in source
    file.write_text(source.replace(old, new, 1), encoding="utf-8")


def test_a_save_changes_only_what_was_edited_and_the_table_follows(page, table, docks):
    before = docks.read_text(encoding="utf-8")
    page.do("change_scene", DROP, name="The fall", modifier="2")
    page.do("change_character", "cécil", name="Cyril")
    page.do("save")
    expected = before.replace("The drop", "The fall").replace("modifier = -1", "modifier = 2").replace("Cécil", "Cyril")
    for name, was in (("The fall", "The drop"), ("Cyril", "Cécil")):
        expected = expected.replace(f'name = "{name}"\n', f'name = "{name}"\nwas = "{was}"\n')
    assert "#" in expected
    assert docks.read_text(encoding="utf-8") == expected
    assert table["The fall"].odds().chance == page.chance("The fall")
    assert table.character("Cyril").move == 7
    assert [page.view["file"][key] for key in ("name", "changed", "outside")] == ["docks.toml", False, None]
    page.do("undo")
    page.do("undo")
    page.do("save")
    assert docks.read_text(encoding="utf-8") == before


def test_house_rules_are_saved(page, table, docks):
    rules = page.view["rules"]
    rules["obstacle"][1]["setback"] = "9"
    page.do("change_rules", obstacle=rules["obstacle"], ladder={"medium": 14}, terrains={"Rooftops": {"sight": 40}})
    page.do("change_scene", "market chase", terrain="rooftops")
    page.do("save")
    saved = load_encounter(docks).rules
    assert (saved.obstacles[1].setback, saved.ladder["medium"], saved.terrains["rooftops"].sight) == (9, 14, 40)
    assert table["Market chase"].odds().chance == page.chance("Market chase")


def test_an_attribute_that_came_and_went_leaves_nothing_to_save(page):
    page.do("change_character", "bob", attributes={"luck": 2})
    page.do("change_character", "bob", attributes={})
    assert "luck" not in page.view["vocabulary"]["attributes"]
    assert not page.view["file"]["changed"]


def test_what_was_spent_in_play_is_not_saved(table, docks):
    table.change_character("Alice", hp=3)
    page = Page(table)
    page.do("change_scene", DOOR, modifier=1)
    page.do("save")
    assert (load_encounter(docks).cast["alice"].hp, table.character("Alice").hp) == (11, 3)


def test_a_bench_without_edits_follows_the_file(page, docks):
    edit(docks, "The crane", "The mast")
    Table.open(docks)
    assert page.view["scenes"][2]["name"] == "The mast"
    assert not page.view["file"]["outside"]


def test_an_outside_change_is_not_saved_over_and_can_be_combined(page, docks):
    page.do("change_character", "bruno", name="Boris")
    page.do("change_scene", DROP, modifier=3)
    edit(docks, "Bruno = 10", "Bruno = 12")
    edit(docks, 'difficulty = "easy"', 'difficulty = "basic"  # tougher')
    outside = docks.read_text(encoding="utf-8")
    with pytest.raises(Refused, match="changed outside"):
        page.do("save")
    assert docks.read_text(encoding="utf-8") == outside
    assert page.view["file"]["outside"]
    page.do("combine")
    page.do("save")
    both = outside.replace("Bruno", "Boris").replace("modifier = -1", "modifier = 3")
    assert docks.read_text(encoding="utf-8") == both.replace('name = "Boris"', 'name = "Boris"\nwas = "Bruno"')


def test_additions_and_removals_on_both_sides_are_combined(page, docks):
    page.do("remove_scene", DROP)
    page.do("add_character", name="Mira")
    with docks.open("a", encoding="utf-8") as file:
        file.write('\n[[character]]\nname = "Otto"\n')
    page.do("combine")
    page.do("save")
    saved = load_encounter(docks)
    assert {"mira", "otto"} <= set(saved.cast)
    assert DROP not in saved.scenes


def test_saved_rolls_outlast_a_combined_save(page, docks):
    page.do("change_scene", DOOR, modifier=3)
    roll = '\n[[roll]]\nname = "Loot"\ndice = "3d6"\n'
    with docks.open("a", encoding="utf-8") as file:
        file.write(roll)
    page.do("combine")
    page.do("save")
    assert docks.read_text(encoding="utf-8").endswith(roll)


def test_a_clash_is_named_and_a_copy_keeps_the_edits_and_comments(page, docks):
    comments = docks.read_text(encoding="utf-8").count("#")
    page.do("change_scene", DROP, modifier=3)
    edit(docks, "modifier = -1", "modifier = -2")
    with pytest.raises(Refused, match='scene "The drop", Modifier: This was changed both'):
        page.do("combine")
    page.do("save", name="mine")
    copy = docks.with_name("mine.toml")
    assert [load_encounter(file).scenes[DROP].modifier for file in (docks, copy)] == [-2, 3]
    assert copy.read_text(encoding="utf-8").count("#") == comments
    assert "mine.toml" in page.view["notice"]


def test_undoing_a_load_brings_back_the_edits_and_the_guard(page, docks):
    page.do("change_scene", DOOR, modifier=3)
    edit(docks, "The crane", "The mast")
    page.do("load")
    assert page.view["scenes"][2]["name"] == "The mast"
    assert "modifier" not in page.view["scene"]["document"]
    page.do("undo")
    assert page.view["scene"]["document"]["modifier"] == 3
    with pytest.raises(Refused, match="changed outside"):
        page.do("save")


def test_a_deleted_file_can_be_written_again(page, docks):
    page.do("change_scene", DOOR, modifier=3)
    docks.unlink()
    with pytest.raises(Refused, match="moved or deleted"):
        page.do("save")
    page.do("save", name="docks.toml")
    assert load_encounter(docks).scenes[DOOR].modifier == 3
    assert [page.view["file"][key] for key in ("name", "changed", "outside")] == ["docks.toml", False, None]


@pytest.mark.parametrize(("content", "kind"), [(None, "gone"), (b"", "empty"), (b"title = ", "broken")])
def test_the_bench_says_what_became_of_its_file_and_keeps_everything(page, docks, content, kind):
    before = docks.read_bytes()
    docks.unlink() if content is None else docks.write_bytes(content)
    assert page.wait(lambda view: view["file"]["outside"]) == kind
    assert len(page.view["scenes"]) == 6
    if kind == "broken":
        with pytest.raises(Refused, match="changed outside"):
            page.do("write_again")
        docks.write_bytes(before)
    else:
        page.do("write_again")
    page.wait(lambda view: not view["file"]["outside"])
    assert docks.read_bytes() == before


def test_a_file_that_the_bench_made_is_watched_too(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Table() as table:
        page = Page(table)
        page.do("add_character", name="Mira")
        page.do("save", name="new")
        (tmp_path / "new.toml").unlink()
        assert page.wait(lambda view: view["file"]["outside"]) == "gone"


def test_typing_that_ends_refused_saves_the_value_from_before_it(page, docks):
    page.do("change_scene", DOOR, modifier=3, message={"typing": 1})
    page.do("change_character", "bob", name="Alic", message={"typing": 2})
    with pytest.raises(Refused, match="already in use"):
        page.do("change_character", "bob", name="Alice", message={"typing": 2})
    page.do("save")
    saved = load_encounter(docks)
    assert ("bob" in saved.cast, saved.scenes[DOOR].modifier) == (True, 3)
    page.do("undo")
    assert page.view["history"]["undo"] is None


def test_the_bench_opens_on_the_last_good_version_of_a_broken_file(table, docks):
    docks.write_text("title = ", encoding="utf-8")
    page = Page(table)
    assert len(page.view["scenes"]) == 6
    assert page.view["file"]["outside"]
    with pytest.raises(Refused, match="Line 1"):
        page.do("load")


@pytest.mark.parametrize("name", ["docks", "../up", "a\\b", "", ".hidden"])
def test_a_copy_never_replaces_a_file_or_leaves_the_folder(page, docks, name):
    page.do("change_scene", DOOR, modifier=3)
    before = {each: each.read_bytes() for each in docks.parent.iterdir()}
    with pytest.raises(Refused):
        page.do("save", name=name)
    assert {each: each.read_bytes() for each in docks.parent.iterdir()} == before


def test_a_table_in_memory_is_saved_under_a_name_and_follows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = Table()
    page = Page(table)
    table.add_character(Character("Mira", skills={"climbing": 5}))
    for name in ("Wall", "Rope"):
        table.add_scene(name, "check", who="Mira", skill="climbing", difficulty=12)
    page.do("remove_scene", "rope")
    page.do("change_character", "mira", name="Míra")
    with pytest.raises(Refused, match="no file yet"):
        page.do("save")
    page.do("save", name="Night one")
    assert table.scenes == ("Wall",)
    assert [each.name for each in table.characters] == ["Míra"]
    page.do("change_scene", "wall", difficulty=7)
    page.do("save")
    assert table["Wall"].odds().chance == 1
    with Table.open("Night one.toml") as reopened:
        assert reopened["Wall"].odds().chance == 1


@pytest.mark.parametrize("other", [("add_roll",), ("remove_roll", "0")])
def test_a_renamed_roll_keeps_its_comments_while_others_come_and_go(docks, other):
    fear = '[[roll]]\nname = "Fear"\nvalue = "con"\n'
    spot = '# Only if they look up.\n[[roll]]\nname = "Spot"  # the rope\nvalue = "climbing"\ndifficulty = 12\n'
    docks.write_text(f"{docks.read_text(encoding='utf-8')}\n{fear}\n{spot}", encoding="utf-8")
    with Table.open(docks) as table:
        page = Page(table)
        page.do("change_roll", "1", name="Look up", difficulty=14)
        page.do(*other)
        page.do("save")
    assert spot.replace("Spot", "Look up").replace("12", "14") in docks.read_text(encoding="utf-8")
