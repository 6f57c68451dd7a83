import re
from pathlib import Path
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from support.browser_play import air, button, copied_address, open_scene, press


@pytest.fixture
def gm(show, table):
    return show(table.dashboard())


def test_the_address_is_copied_whole_but_never_in_the_page(gm, table):
    url = table.overlay(port=0).url
    assert copied_address(gm) == url
    button(gm, "Stream set-up").click()
    assert url.rpartition("/")[2] not in gm.content()


def test_the_preview_draws_what_the_overlay_draws(gm, table, new_page):
    overlay = new_page(table.overlay(port=0).url)
    air(gm, "The vault door")
    press(gm, "Roll")
    expect(gm.locator(".rc-preview .rc-verdict")).to_have_text("GM's call")
    button(gm, "Whole screen").click()
    for page in (gm, overlay):
        expect(page.locator(".rc-stage .rc-verdict")).to_have_text("GM's call")
    assert gm.locator(".rc-stage").text_content() == overlay.locator(".rc-stage").text_content()
    button(gm, "Cut to blank").click()
    for page in (gm, overlay):
        expect(page.locator(".rc-stage > * > *, .rc-preview .rc-graphic")).to_have_count(0)


def test_hold_reveal_undo_and_play_again(gm, table):
    air(gm, "Market chase")
    gm.get_by_label("Hold").check()
    button(gm, "Real dice").click()
    gm.keyboard.type("10\n")
    expect(gm.locator(".rc-log li")).to_contain_text(["Real dice"])
    assert table.audience()["scenes"][0]["last"] is None
    press(gm, "Reveal result")
    expect(gm.locator(".rc-preview .rc-d20-sum strong")).to_have_text("10")
    press(gm, "Play again")
    button(gm, "Undo").click()
    expect(gm.locator(".rc-log li").first).to_contain_text("Undone")
    assert table["Market chase"].obstacle == "Crowd"


def test_forms_add_a_character_and_a_scene_and_keep_what_was_typed_after_a_slip(gm, table):
    button(gm, "Character").click()
    gm.get_by_label("Name", exact=True).fill("<b>Mira</b>")
    gm.get_by_label("Pace").fill("fast")
    gm.get_by_label("+ Skills").select_option("running")
    gm.get_by_role("textbox", name="Running").fill("9")
    button(gm, "Add character").click()
    expect(gm.get_by_role("alert")).to_contain_text('Pace: "fast" won\'t do')
    gm.get_by_label("Pace").fill("27")
    press(gm, "Add character")
    assert (table.character("<b>Mira</b>").pace, table.character("<b>Mira</b>").skills) == (27, {"running": 9})

    button(gm, "Scene").click()
    gm.get_by_label("Name").fill("Rooftops")
    button(gm, "Chase").click()
    gm.get_by_label("+ Pursuers").select_option("<b>Mira</b>")
    press(gm, "Add scene")
    expect(gm.get_by_role("heading", name="Rooftops", level=2)).to_be_visible()
    assert table["Rooftops"].gaps == {"<b>Mira</b>": 10}

    open_scene(gm, "Hunt on the docks")
    button(gm, "Edit scene").click()
    gm.get_by_label("Hunters travel").select_option("car")
    press(gm, "Save")
    expect(gm.locator(".rc-lines")).to_contain_text("Drive 20 (default)")
    button(gm, "Edit Alice").click()
    gm.get_by_label("Hit points", exact=True).fill("3")
    press(gm, "Save")
    assert table.character("Alice").hp == 3


def test_a_half_filled_form_outlasts_a_click_elsewhere(gm, table):
    name = gm.get_by_role("textbox", name="Name", exact=True)
    for form, typed in (("Scene", "Rooft"), ("Edit Alice", "Alicia")):
        button(gm, form).click()
        name.fill(typed)
    open_scene(gm, "The crane")
    button(gm, "Dice tray").click()
    expect(name).to_have_count(0)
    button(gm, "Scene").click()
    expect(name).to_have_value("Rooft")
    button(gm, "Cancel").click()
    button(gm, "Scene").click()
    expect(name).to_have_value("")
    button(gm, "Edit Alice").click()
    press(gm, "Save")
    assert table.character("Alicia").player


def test_an_uploaded_party_is_shown_before_it_is_applied(gm, table):
    button(gm, "Import").click()
    gm.locator("input[type=file]").set_input_files(Path(__file__).parents[1] / "cases" / "party.csv")
    expect(gm.get_by_role("form", name="Read from party.csv")).to_contain_text("Šárka")
    assert table.character("Šárka").hp is None
    press(gm, "Import 4 characters")
    assert table.character("Šárka").hp == 9


def test_shortcuts_play_a_turn(gm, table):
    open_scene(gm, "The crane")
    gm.keyboard.press("n")
    expect(gm.get_by_role("heading", name="Market chase", level=2)).to_be_visible()
    for key in ("a", "ArrowRight", "ArrowRight", "e"):
        gm.keyboard.press(key)
    expect(gm.locator(".rc-faces input")).to_be_focused()
    gm.keyboard.type("17\n")
    expect(gm.locator(".rc-faces input")).to_have_count(4)
    gm.keyboard.press("Escape")
    expect(gm.locator(".rc-faces")).to_have_count(0)
    gm.keyboard.press("2")
    expect(button(gm.locator(".rc-ways"), re.compile("^Climb"))).to_have_attribute("aria-pressed", "true")
    gm.keyboard.type("r?")
    expect(gm.locator(".rc-log li").first).to_contain_text("Šárka: Climb")
    expect(gm.get_by_role("heading", name="Keyboard shortcuts")).to_be_visible()
    assert table.on_air == ("Market chase",)


def test_set_up_shows_each_overlay_its_errors_and_test_graphics(gm, table, new_page):
    overlay = new_page(table.overlay(port=0).url, width=800, height=600)
    button(gm, "Stream set-up").click()
    button(gm, "Test").click()
    expect(overlay.locator(".rc-graphic:visible")).to_have_count(3)
    expect(gm.locator(".rc-setup .rc-lines")).to_contain_text(re.compile("800 × 600.*Up to date"))
    expect(gm.locator(".rc-log li")).to_have_count(0)
    button(gm, "Paper").click()
    expect(overlay.locator("html")).to_have_attribute("data-rc-theme", "paper")
    notice = "dispatchEvent(new ErrorEvent('error', { message: 'ResizeObserver loop' }))"
    overlay.evaluate(f"reportError(new Error('on purpose')); {notice}")
    expect(gm.locator(".rc-setup .rc-lines")).to_contain_text("on purpose")
    overlay.evaluate("() => { window.requestAnimationFrame = () => 0; }")
    button(gm, "Test").click()
    expect(gm.locator(".rc-viewers")).to_have_attribute("data-troubled", "true")


def test_recap_and_new_game(gm, table, docks):
    air(gm, "The crane")
    press(gm, "Roll")
    button(gm, "Stream set-up").click()
    with gm.expect_download() as download:
        button(gm, "Markdown").click()
    assert "The crane" in download.value.path().read_text(encoding="utf-8")
    button(gm, "New game").click()
    gm.get_by_role("alert").get_by_role("button", name="New game").click()
    expect(gm.locator(".rc-log li")).to_have_count(0)
    assert len(list(docks.parent.glob("*.jsonl"))) == 2


def test_nothing_sticks_out_at_700_pixels(show, table):
    gm = show(table.dashboard(), width=700)
    button(gm, "Stream set-up").click()
    for name in table.scenes:
        open_scene(gm, name)
        assert gm.evaluate("document.documentElement.scrollWidth") <= 700
        assert not gm.evaluate(
            "[...document.querySelectorAll('.rc-box')].filter(b => b.scrollWidth > b.clientWidth).length"
        )


def test_the_audience_view_in_a_cell_cannot_play(show, table):
    table["The vault door"].put_on_air()
    page = show(table.audience_view())
    expect(page.get_by_role("status")).to_contain_text("against a secret difficulty")
    expect(page.locator("button, input")).to_have_text(["Projector"])


def test_hold_outlasts_a_reload_and_blank_works_from_a_dice_box(gm, table):
    air(gm, "The crane")
    gm.get_by_label("Hold").check()
    gm.reload()
    expect(gm.get_by_label("Hold")).to_be_checked()
    button(gm, "Real dice").click()
    gm.keyboard.press("b")
    expect(button(gm, "Back on air")).to_be_visible()


def test_a_skill_of_ones_own_is_followed_by_its_number(gm, table):
    button(gm, "Edit Šárka").click()
    gm.get_by_label("Skills: your own").press_sequentially("sneak")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("textbox", name="sneak")).to_be_focused()
    gm.keyboard.type("5\n")
    expect(gm.locator(".rc-people")).to_contain_text("Sneak")
    assert table.character("Šárka").skills["sneak"] == 5


def test_the_best_way_is_picked_once_known_but_never_under_the_gms_hands(show, table, monkeypatch):
    chase, desk = table["Market chase"], table._engine.odds
    chase.put_on_air()
    chase.roll(risk=3, faces=[15])
    gm = show(table.dashboard())
    button(gm, "Real dice").click()
    picked = gm.locator(".rc-ways [aria-pressed=true] b")
    for meanwhile, way in (
        (lambda: None, "Climb"),
        (lambda: gm.locator(".rc-faces input").first.fill("3"), "Run"),
        (lambda: button(gm, "Pass").first.click(), "Run"),
    ):
        with monkeypatch.context() as unsolved:
            unsolved.setattr(desk, "get", lambda scene: None)
            table._engine.redraw()
            gm.reload()
            expect(picked).to_have_text("Run")
            meanwhile()
        table._engine.redraw()
        expect(gm.locator(".rc-ways button", has_text="Climb")).to_contain_text("Best")
        assert picked.text_content() == way


def test_a_wrong_die_is_marked_and_focused_and_empty_ones_are_rolled_only_beside_a_typed_one(gm):
    open_scene(gm, "Hunt on the docks")
    button(gm, "Real dice").click()
    gm.keyboard.press("Enter")
    expect(gm.locator(".rc-roller [role=alert]")).to_contain_text("Type at least one die")
    gm.keyboard.type("707")
    button(gm, "Roll the round").click()
    expect(gm.locator(".rc-roller [role=alert]")).to_contain_text("die 2: A tens die can't show")
    boxes = gm.locator(".rc-faces input")
    expect(boxes.nth(1)).to_be_focused()
    assert [boxes.nth(index).get_attribute("aria-invalid") for index in range(3)] == ["false", "true", "false"]
    gm.keyboard.press("Delete")
    gm.keyboard.press("Enter")
    expect(gm.get_by_text("Rolled by the computer").first).to_be_attached()


def test_a_told_total_a_ruling_a_modifier_a_driver_and_a_payer(gm, table):
    open_scene(gm, "The vault door")
    gm.get_by_label("Told total").fill("40")
    gm.keyboard.press("Enter")
    expect(gm.locator(".rc-told-total [role=alert]")).to_contain_text("from 9 to 19")
    gm.get_by_label("Told total").fill("12")
    press(gm, "Take it")
    press(gm, "Rule a pass")
    door = table["The vault door"]
    assert (door.total, door.outcome, door.held) == (12, "pass", True)

    table["Market chase"].roll(faces=[10])
    open_scene(gm, "Market chase")
    gm.get_by_label("Modifier of Bruno", exact=True).fill("-2")
    gm.keyboard.press("Enter")
    expect(gm.get_by_text("Modifiers for this attempt").first).to_be_attached()
    assert table["Market chase"].modifiers == {"Bruno": -2}

    hunt = table["Hunt on the docks"]
    hunt.change(mode="car", move=9)
    open_scene(gm, "Hunt on the docks")
    button(gm, "Edit scene").click()
    gm.get_by_label("Hunters' driver").select_option("Alice")
    press(gm, "Save")
    hunt.roll(faces=[80, 0, 80, 0])
    button(gm, "Bob · 13 HP").click()
    gm.keyboard.press("2")
    expect(gm.get_by_text("Bob spends 1 HP").first).to_be_attached()
    assert (hunt.driver, table.character("Bob").hp) == ("Alice", 12)


def test_a_scenes_notes_can_be_emptied(gm, table):
    assert table["The vault door"].notes
    button(gm, "Edit scene").click()
    gm.get_by_label("Notes").fill("")
    gm.get_by_label("Notes").locator("xpath=ancestor::form").locator("[type=submit]").click()
    expect(gm.get_by_label("Notes")).to_have_count(0)
    assert not table["The vault door"].notes


def test_a_page_that_missed_a_message_catches_up_with_the_next(gm, table):
    with patch.object(table.dashboard(), "send"):
        table.roll("1d6", label="Lost on the way")
    table.roll("1d6", label="Delivered")
    expect(gm.locator(".rc-log li")).to_contain_text(["Delivered", "Lost on the way"])
