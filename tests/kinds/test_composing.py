"""Components with rules and looks of their own, as scenes of a table, and beside the dashboard's panels."""

import json
import threading
from dataclasses import dataclass, replace
from importlib import metadata

import pytest

import rollcast
from rollcast import Character, ChaseTrack, DifficultyDial, OpposedTally, Refused, Table, register
from support.clock_kind import CLOCK, Clock
from support.front_end import FrontEnd
from support.saved_notebook import notebook_of

THREE = (DifficultyDial, ChaseTrack, OpposedTally)


def test_house_rules_are_played_by():
    dial = DifficultyDial(skill=7, rules={"ladder": {"medium": 14}, "skills": {"sailing": "senses"}})
    assert (dial.value, dial.chance) == (14, pytest.approx(21 / 36))
    assert DifficultyDial(task="sailing", attribute=3, rules={"skills": {"sailing": "senses"}}).attribute == 3
    assert DifficultyDial(rules={"system": "d100"}).skill == 50
    assert set(ChaseTrack(system="d20", rules={"fatigue": 2}).fatigue.values()) == {2}
    assert OpposedTally(rules={"hp_cost": 3}).hp_cost == 3
    assert DifficultyDial(skill=7, table=Table(rules={"ladder": {"medium": 14}})).value == 14


@pytest.mark.parametrize("component", THREE)
@pytest.mark.parametrize(
    ("keywords", "said"),
    [
        ({"theme": "papr"}, 'theme.*"paper"'),
        ({"controls": "maybe"}, "controls"),
        ({"control": False}, '"controls"'),
        ({"rules": 3}, "rules"),
        ({"rules": {"fatige": 1}}, 'rules.*"fatigue"'),
        ({"table": "night.toml"}, "takes a Table"),
        ({"table": Table(), "system": "d20"}, "play by its system"),
        ({"table": Table(), "rules": {"pace": 9}}, "play by its system"),
    ],
)
def test_a_bad_keyword_is_named(component, keywords, said):
    with pytest.raises(Refused, match=said):
        component(**keywords)


@pytest.mark.parametrize("component", THREE)
def test_a_disabled_page_changes_nothing_and_python_still_plays(component):
    widget = component(disabled=True)
    page, before = FrontEnd(widget), widget.state
    widget.set_state({"disabled": False})
    scene = page.view["scene"]["id"]
    for verb, more in (("roll", {"scene": scene}), ("reset", {}), ("set_stage", {"args": {"hold": True}})):
        assert "disabled" in page.ask(verb, **more)["error"]
    assert widget.state is before
    widget.roll()
    widget.disabled = False
    assert not page.view["look"]["disabled"]
    assert "error" not in page.ask("undo")
    assert widget.state == before


def test_a_theme_is_the_tables_unless_it_is_given():
    table = Table()
    dial = DifficultyDial(table=table)
    page = FrontEnd(dial)
    table.theme = "neon"
    assert page.view["look"]["theme"] == "neon"
    dial.theme = "print"
    assert (page.view["look"]["theme"], table.theme) == ("print", "neon")


@pytest.mark.parametrize(("component", "faces"), [(ChaseTrack, [16]), (OpposedTally, [10, 1, 90, 1])])
def test_chance_follows_play(component, faces):
    widget, heard = component(), []
    start = widget.chance
    widget.observe(lambda change: heard.append(change.new), "chance")
    widget.roll(faces=faces)
    assert heard == [pytest.approx(widget.odds().chance)] and heard != [start]
    widget.undo()
    assert heard[-1] == start


def test_a_click_does_not_wait_for_slow_odds_whose_observer_is_told_later(own_kinds, table):
    solving, told = threading.Event(), threading.Event()
    register(replace(CLOCK, odds=lambda clock: len(clock.ticks) / 4 if solving.wait(30) else None))
    clock = table.add_scene("Clock", "clock")
    clock.observe(lambda change: change.new == 0.25 and told.set(), "chance")
    clock.choose("tick0")
    assert not told.is_set()
    solving.set()
    assert told.wait(30)


def three_scenes(table, **wall):
    return (
        DifficultyDial(**{"who": "Nora", "task": "climbing", "skill": 7, **wall}, table=table, name="Wall"),
        ChaseTrack(fugitive="Nora", pursuers={"Guard": 10}, table=table, name="Run"),
        OpposedTally(hunters=["Nora"], quarry=["Guard"], table=table, name="Hunt"),
    )


@pytest.mark.parametrize("system", [None, "2d6", "d20", "d100"])
def test_mere_names_are_fit_for_each_of_their_scenes(system):
    table = Table(system=system)
    wall, run, hunt = three_scenes(table)
    assert table.scenes == ("Wall", "Run", "Hunt")
    assert [(each.name, each.player) for each in table.characters] == [("Nora", True), ("Guard", False)]
    assert (wall.skill, table.character("Nora").hp) == (7, 10) and 0 < run.chance < 1 and 0 < hunt.chance < 1
    run.put_on_air()
    assert [each["name"] for each in table.audience()["scenes"]] == ["Run"]


def test_a_cell_that_runs_again_loses_no_play_even_in_a_new_kernel(docks):
    with Table.open(docks) as table:
        wall, run, hunt = three_scenes(table, difficulty=15)
        wall.roll(faces=[1, 2])
        wall.difficulty, wall.skill, wall.name, wall.secret = 12, 8, "The high wall", True
        run.roll(faces=[16], hold=True)
        hunt.roll(faces=[10, 1, 90, 1])
        table.adjust("Nora", "hp", -3)
        table.change_character("Guard", name="Sergeant")
        game = table._engine.game
        assert three_scenes(table, difficulty=15)[0].failures == 1
        assert table._engine.game is game
    with Table.open(docks) as table:
        three_scenes(table, difficulty=15)
        assert table._engine.game == game


def test_what_is_edited_in_the_cell_is_taken_up():
    table = Table()
    first = three_scenes(table, difficulty=15)[0]
    first.roll(faces=[1, 2])
    first.modifier = 2
    for difficulty, skill in ((18, 9), (15, 7)):
        wall = three_scenes(table, difficulty=difficulty, skill=skill)[0]
        assert (wall.difficulty, wall.skill, wall.modifier, wall.failures) == (difficulty, skill, 2, 1)


def test_an_edit_in_the_cell_reaches_a_character_who_was_renamed(docks):
    def cell(table, skill):
        return DifficultyDial(who="Nora", task="climbing", skill=skill, table=table, name="Wall")

    with Table.open(docks) as table:
        cell(table, 5)
        table.change_character("Nora", name="Norah")
        assert cell(table, 9).skill == 9
        table.change_character("Norah", skills={"climbing": 4})
    with Table.open(docks) as table:
        assert cell(table, 9).skill == 4
        assert "Nora" not in [each.name for each in table.characters]


def test_a_route_takes_the_place_of_a_terrain():
    table = Table()
    ChaseTrack(terrain="park", table=table, name="Run")
    route = [{"name": "Quay", "terrain": "alley"}]
    assert ChaseTrack(route=route, companions=["Jack"], table=table, name="Run").leg == "Quay"
    assert table.character("Jack").player


def test_an_edited_character_keeps_their_wounds():
    table = Table()
    for move in (8, 9):
        OpposedTally(hunters=[Character("Ada", player=True, hp=11, move=move, percent={"con": 50})], table=table)
        table.adjust("Ada", "hp", -2)
    assert (table.character("Ada").hp, table.character("Ada").move, len(table.scenes)) == (7, 9, 1)


def test_a_files_scene_and_cast_are_taken_as_they_are(table):
    game = table._engine.game
    door = DifficultyDial(table=table, name="the vault door")
    ChaseTrack(table=table, name="Market chase")
    OpposedTally(table=table, name="Hunt on the docks")
    assert table._engine.game is game and door.secret
    ChaseTrack(fugitive="Alice", pursuers={"Bob": 5}, table=table, name="New")
    assert table._engine.game.cast == game.cast
    assert DifficultyDial(table=table, name="The vault door", skill=11).skill == 11 == door.skill


def test_a_dial_on_a_percent_value_is_a_d100_at_any_table(table):
    assert DifficultyDial(who="Alice", task="drive", table=table, name="Drive").chance == pytest.approx(0.4)
    assert DifficultyDial(table=table, name="Drive", skill=70).chance == pytest.approx(0.7)


def test_a_refused_component_leaves_the_table_as_it_was(table):
    game = table._engine.game
    with pytest.raises(Refused, match="terrain"):
        ChaseTrack(fugitive="Newcomer", terrain="moon", table=table, name="New")
    with pytest.raises(Refused, match="Market chase"):
        DifficultyDial(table=table, name="Market chase")
    with pytest.raises(Refused, match="theme"):
        DifficultyDial(table=table, name="New", theme="moon")
    assert table._engine.game is game


def test_components_without_names_keep_apart():
    table = Table()
    for _ in range(2):
        assert [DifficultyDial(difficulty=each, table=table).name for each in (9, 12)] == ["Check", "Check 2"]


def test_a_saved_notebook_has_no_secret_of_a_component_or_a_panel():
    table = Table()
    dial = DifficultyDial(who="Zelda", skill=7, difficulty=15, secret=True, table=table, name="Ambush")
    widgets = [dial, *map(table.panel, ("party", "preview", "scenes", "log", "rolls"))]
    assert all("Ambush" in json.dumps(FrontEnd(each).view) for each in widgets)
    saved = json.dumps(notebook_of(*widgets, kept=widgets), ensure_ascii=False)
    assert [each for each in ("Zelda", "Ambush", "41.7") if each in saved] == []


def test_panels_play_one_game_with_one_scene_open(table):
    scenes, party, log = (FrontEnd(table.panel(each)) for each in ("scenes", "party", "log"))
    scenes.ask("select", scene="hunt on the docks")
    assert party.view["scene"]["name"] == "Hunt on the docks"
    party.ask("adjust", {"who": "Alice", "pool": "hp", "by": -1})
    assert "Alice" in log.view["log"]["entries"][0]["title"]
    with pytest.raises(Refused, match='"party"'):
        table.panel("pary")


def test_an_added_kinds_fields_are_traits_unless_a_widget_has_their_names(own_kinds, table):
    @dataclass(frozen=True, kw_only=True)
    class Odd(Clock):
        layout: str = "round"
        value: int = 3

    register(replace(CLOCK, scene=Odd))
    clock, heard = table.add_scene("Clock", "clock"), []
    widget = clock.component()
    widget.observe(lambda change: heard.append(change.new), ["start", "ticks"])
    clock.start = 4
    clock.choose("tick0")
    assert heard == [4, ("check",)]
    with pytest.raises(Refused, match="follows from play"):
        clock.ticks = ()
    widget.layout.width = "300px"
    assert (widget.state.layout, widget.state.value, widget.value, clock.chance) == ("round", 3, None, None)


def test_a_removed_scene_leaves_the_air_and_undo_brings_it_back(table):
    table["Market chase"].put_on_air()
    table.remove_scene("market chase")
    assert "Market chase" not in table and table.audience()["scenes"] == []
    with pytest.raises(Refused, match="Market chase"):
        table.remove_scene("Market chase")
    table.undo()
    assert "Market chase" in table


def test_the_version_is_the_installed_one():
    assert rollcast.__version__ == metadata.version("rollcast")
