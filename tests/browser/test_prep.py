import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rollcast import Table
from rollcast.files.encounter import load_encounter
from support.browser_play import button

PARTY = Path(__file__).parents[1] / "cases" / "party.csv"


@pytest.fixture
def page(show, table):
    return show(table.prep())


def listed(page, name):
    return page.get_by_role("list", name="Scenes").get_by_role("button", name=name)


def status(page):
    return page.locator(".rc-file-status")


def test_typing_moves_the_odds_and_a_slip_loses_nothing(page, table):
    door, form = listed(page, "The vault door"), page.get_by_role("group", name="Set-up")
    modifier = form.get_by_label("Modifier")
    modifier.press_sequentially("-")
    expect(form.get_by_role("alert")).to_contain_text("whole number")
    page.get_by_role("tab", name="Cast").click()
    expect(page.get_by_text("can't be used yet")).to_be_visible()
    listed(page, "The drop").click()
    expect(form.get_by_label("Name")).to_have_value("The drop")
    door.click()
    expect(modifier).to_have_value("-")
    modifier.press("End")
    modifier.press("2")
    expect(door).to_contain_text(re.compile("17%.*was 42%"))
    form.get_by_label("Name").press("End")
    form.get_by_label("Name").press_sequentially(" at dawn")
    expect(door).to_contain_text("The vault door at dawn")
    expect(status(page)).to_have_text("Unsaved changes")
    button(page, "Undo").click()
    expect(form.get_by_label("Name")).to_have_value("The vault door")
    button(page, "Save").click()
    expect(status(page)).to_have_text("Saved in docks.toml")
    assert table["The vault door"].odds().chance == pytest.approx(6 / 36)


def test_the_ladder_terrains_and_obstacle_table_reach_the_file(page, docks):
    page.get_by_role("tab", name="Rules").click()
    page.get_by_role("textbox", name="Medium").fill("14")
    expect(listed(page, "The vault door")).to_contain_text("58%")
    page.get_by_label("Terrains: your own").fill("Old Town")
    page.keyboard.press("Enter")
    page.get_by_role("textbox", name="Old Town").fill("30")
    page.get_by_text("Maps of the odds").click()
    expect(page.get_by_role("row", name="Old Town")).to_contain_text("30 m")
    page.get_by_role("tab", name="Obstacle").click()
    page.get_by_role("group", name="Obstacle 2").get_by_label("To", exact=True).fill("9")
    expect(page.get_by_role("group", name="Obstacle 3").get_by_label("From")).to_have_value("10")
    button(page, "Remove Fence").click()
    button(page, "Add obstacle").click()
    button(page.get_by_role("group", name="Obstacle 1"), "Add way").click()
    button(page, "Save").click()
    expect(status(page)).to_have_text("Saved in docks.toml")
    rules = load_encounter(docks).rules
    assert [row.high for row in rules.obstacles] == [2, 9, 12, 19, 20, 23, 25]
    assert (len(rules.obstacles[0].ways), rules.terrains["old-town"].sight) == (1, 30)


def test_make_it_sixty_then_rehearse(page, table):
    page.get_by_role("button", name="Make it 60%").click()
    page.get_by_role("button", name="Apply").first.click()
    expect(listed(page, "The vault door")).to_contain_text("58%")
    page.get_by_label("Target, in %").fill("65")
    page.get_by_role("button", name="Make it 65%").click()
    expect(page.get_by_text("65% is unreachable; the nearest is 58%")).to_be_visible()
    button(page, "Rehearse").click()
    undo = page.get_by_role("region", name="Rehearsal").get_by_role("button", name="Undo")
    expect(undo).to_be_disabled()
    page.keyboard.press("r")
    expect(undo).to_be_enabled()
    page.keyboard.press("u")
    expect(undo).to_be_disabled()
    page.keyboard.press("u")
    button(page, "End rehearsal").click()
    expect(page.get_by_role("region", name="Odds")).to_contain_text("58.3%")
    assert table["The vault door"].outcome is None


def test_the_maps_work_by_keyboard_and_fit_700_pixels(show, table):
    page = show(table.prep(), width=732)
    page.get_by_text("Maps of the odds").click()
    checks, chases = (page.get_by_role("region", name=name) for name in ("Who can pass", "How big a head start"))
    button(checks, "Try 3").click()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowUp")
    expect(checks.get_by_role("button", name="Basic, Skill +8: 77%")).to_be_focused()
    expect(checks.get_by_role("status")).to_contain_text("Needs 4 or more on 2d6: 33 of 36")
    expect(chases.get_by_role("button", name="Park, 100 m")).to_have_text(">99")
    expect(page.get_by_text("from 21% to 79%")).to_be_visible()
    too_wide = "all => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert page.locator("html, .rc-heat-frame, .rc-heat button").evaluate_all(too_wide) == 0
    with page.expect_download() as download:
        button(chases, "Export CSV").click()
    assert download.value.path().read_text(encoding="utf-8").startswith("\ufeffRisk,Terrain,Sight,2 m,5 m")


def test_the_bench_fits_beside_the_file_browser_at_1024_pixels(show, table):
    page = show(table.prep(), width=622)
    page.get_by_text("Maps of the odds").click()
    page.add_style_tag(content="main { display: table; width: 100% }")  # as JupyterLab lays out an output
    expect(page.get_by_text("from 21% to 79%")).to_be_visible()
    expect(page.get_by_role("button", name="Park, 100 m")).to_have_text(">99")
    too_wide = "all => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    for tab in page.get_by_role("tab").all():
        tab.click()
        assert page.locator("html, .rc-heat-frame, .rc-heat button").evaluate_all(too_wide) == 0


def test_an_outside_change_is_combined(page, docks):
    page.get_by_role("textbox", name="Modifier").fill("1")
    expect(status(page)).to_have_text("Unsaved changes")
    docks.write_text(docks.read_text(encoding="utf-8").replace("The crane", "The mast"), encoding="utf-8")
    button(page, "Keep both sets of changes").click()
    expect(listed(page, "The mast")).to_be_visible()
    button(page, "Save").click()
    expect(status(page)).to_have_text("Saved in docks.toml")
    assert load_encounter(docks).scenes["the vault door"].modifier == 1


def test_from_an_empty_table_to_a_file(show, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = Table()
    page = show(table.prep())
    page.get_by_role("tab", name="Cast").click()
    button(page, "Import").click()
    page.get_by_role("tabpanel", name="Cast").locator("input[type=file]").set_input_files(PARTY)
    button(page, "Import 4 characters").click()
    page.get_by_text("Maps of the odds").click()
    button(page.get_by_role("region", name="Who can pass"), "Make a scene").click()
    expect(page.get_by_role("region", name="Odds")).to_contain_text("to pass")
    button(page, "Save as…").click()
    page.get_by_label("File name").press("Enter")
    expect(status(page)).to_have_text("Saved in encounter.toml")
    assert table.scenes == ("Acrobatics: Medium",)
    assert len(load_encounter(tmp_path / "encounter.toml").cast) == 4


def retype(box, text):
    box.click()
    box.press("ControlOrMeta+a")
    box.press_sequentially(text)


def test_a_refused_gap_goes_back_to_before_the_typing_and_ctrl_s_saves(page, docks):
    listed(page, "Market chase").click()
    form = page.get_by_role("group", name="Set-up")
    gap = form.get_by_role("textbox", name="Bruno")
    retype(gap, "12")
    form.get_by_label("Terrain").select_option("alley")
    form.get_by_label("Name").click()
    retype(gap, "25")
    expect(form.get_by_role("alert")).to_be_visible()
    expect(gap).to_have_value("25")
    gap.press("ControlOrMeta+s")
    expect(status(page)).to_have_text("Saved in docks.toml")
    assert load_encounter(docks).scenes["market chase"].document()["pursuers"] == {"Bruno": 12}


def test_ctrl_s_does_not_wait_for_the_last_keystroke_to_be_answered(page, docks):
    page.get_by_role("textbox", name="Modifier").press("1")
    page.keyboard.press("ControlOrMeta+s")
    page.wait_for_function("unanswered.size === 0")
    assert load_encounter(docks).scenes["the vault door"].modifier == 1


def test_mending_a_refused_box_keeps_a_suggestion_and_an_undo(page, docks):
    form = page.get_by_role("group", name="Set-up")
    modifier, name = form.get_by_label("Modifier"), form.get_by_label("Name")
    modifier.fill("-3")
    name.fill("The drop")
    expect(form.get_by_role("alert")).to_contain_text("already in use")
    button(page, "Undo").click()
    expect(modifier).to_have_value("")
    expect(name).to_have_value("The drop")
    name.fill("Gate")
    modifier.fill("-1")
    name.fill("")
    expect(form.get_by_role("alert")).to_be_visible()
    page.get_by_role("button", name="Make it 60%").click()
    page.locator(".rc-suggestions > div", has_text="Modifier").get_by_role("button", name="Apply").first.click()
    expect(modifier).to_have_value("1")
    name.fill("Hatch")
    expect(listed(page, "Hatch")).to_contain_text("58%")


def test_mending_one_obstacle_keeps_an_undo_in_another(page, docks):
    page.get_by_role("tab", name="Obstacle").click()
    second, third = (page.get_by_role("group", name=f"Obstacle {n}").get_by_label("Setback") for n in (2, 3))
    second.fill("5")
    third.fill("x")
    expect(page.get_by_role("alert")).to_be_visible()
    button(page, "Undo").click()
    expect(second).to_have_value("4")
    expect(third).to_have_value("x")
    third.fill("7")
    button(page, "Save").click()
    page.wait_for_function("unanswered.size === 0")
    assert [row.setback for row in load_encounter(docks).rules.obstacles[1:3]] == [4, 7]


def test_half_filled_forms_outlast_a_click_elsewhere(page):
    button(page, "Scene").click()
    name = page.get_by_role("form", name="New scene").get_by_label("Name")
    name.fill("Ambush")
    listed(page, "The drop").click()
    expect(page.get_by_role("group", name="Set-up").get_by_label("Name")).to_have_value("The drop")
    page.keyboard.press("Escape")
    listed(page, "New scene").click()
    expect(name).to_have_value("Ambush")
    page.get_by_role("tab", name="Cast").click()
    button(page, "Character").click()
    name = page.get_by_role("form", name="New character").get_by_label("Name", exact=True)
    name.fill("Otto")
    cast = page.get_by_role("list", name="Cast")
    cast.get_by_role("button", name="Bruno").click()
    expect(name).to_be_hidden()
    cast.get_by_role("button", name="New character").click()
    expect(name).to_have_value("Otto")


def test_a_deleted_file_is_not_called_saved(page, docks):
    before = docks.read_bytes()
    docks.unlink()
    expect(status(page)).to_have_text("docks.toml is missing")
    button(page, "Write the file again").click()
    expect(status(page)).to_have_text("Saved in docks.toml")
    assert docks.read_bytes() == before


@pytest.mark.parametrize(("scene", "clicks", "change"), [("The vault door", "+++++", 5), ("Market chase", "+-+-++", 2)])
def test_every_quick_click_on_a_stepper_counts(show, table, scene, clicks, change):
    page = show(table[scene].component())
    stepper = page.locator(".rc-stepper").first
    before = int(stepper.get_by_role("textbox").input_value())
    stepper.evaluate(
        "(box, clicks) => [...clicks].forEach((sign) => box.querySelectorAll('button')[+(sign === '+')].click())",
        clicks,
    )
    page.wait_for_function("unanswered.size === 0")
    expect(stepper.get_by_role("textbox")).to_have_value(str(before + change))


def test_a_route_is_drawn_up_on_its_map_and_saved(page, docks):
    listed(page, "Market chase").click()
    legs, form = page.locator(".rc-route-map button"), page.get_by_role("group", name="Set-up")
    button(page, "Plan a route").click()
    for _ in range(2):
        legs.first.click()
        button(page, "New leg").click()
    form.get_by_label("Leg", exact=True).fill("Yard")
    button(page, "No way out").click()
    expect(legs).to_have_text([re.compile(f"{name}3 turns.*%") for name in ("Leg 1", "Yard", "Leg 2")])
    legs.first.click()
    button(form, "Yard").click()
    expect(page.locator(".rc-route-map [data-faulty=true]")).to_contain_text("Yard")
    button(form, "Yard").click()
    legs.last.click()
    button(page, "Remove this leg").click()
    button(page, "Save").click()
    expect(status(page)).to_contain_text("Saved")
    route = load_encounter(docks).scenes["market chase"].route
    assert [(leg.name, leg.exits, leg.end) for leg in route] == [("Leg 1", ("Yard",), None), ("Yard", (), "caught")]


def test_a_roll_and_its_story_are_prepared_and_summed_up(show, table, docks):
    page = show(table.prep(), width=1366, height=635)
    page.get_by_role("tab", name="Evening").click()
    button(page, "Add a roll").click()
    form = page.get_by_role("group", name="Prepared roll")
    retype(form.get_by_label("Name"), "Mud")
    form.get_by_label("Rolled on").select_option(label="Climbing")
    form.get_by_label("Difficulty").select_option(label="Medium 15")
    form.get_by_label("Loss").press_sequentially("0/1d7")
    expect(page.get_by_role("row", name="Mud")).to_contain_text("0%Hit points −4.0")
    page.get_by_role("tab", name="Scenes").click()
    button(page, "Scene").click()
    button(page, "Story").click()
    scene = page.get_by_role("form", name="New scene")
    scene.get_by_label("Name").fill("The marsh")
    expect(scene.get_by_role("group", name="Cards")).to_contain_text("Add one on the bench's Cards page")
    scene.get_by_label("+ Prepared rolls").select_option("Mud")
    button(page, "Add scene").click()
    expect(listed(page, "The marsh")).to_have_text("The marsh")  # with no odds to wait for
    expect(page.get_by_role("region", name="Odds")).to_be_hidden()
    page.get_by_role("tab", name="Evening").click()
    expect(page.get_by_role("heading", name="The marsh")).to_be_in_viewport()
    expect(page.get_by_role("columnheader", name="Alice")).to_contain_text("Hit points −4.0 of 11")
    button(page, "Save").click()
    expect(status(page)).to_contain_text("Saved")
    assert load_encounter(docks).scenes["the marsh"].rolls == ("Mud",)
