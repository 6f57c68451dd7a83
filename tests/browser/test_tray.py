import json
import re

import pytest
from playwright.sync_api import expect

from rollcast import DiceTray
from support.browser_play import button, press


def test_tapping_builds_an_expression_whose_odds_follow(show):
    tray = DiceTray(dice="1d6")
    page = show(tray)
    for name in ("d6", "+1", "+1", "−1"):
        button(page, name).click()
    page.get_by_label("Target").fill("8")
    expect(page.locator(".rc-spread")).to_contain_text("58.3% for 8 or more")
    expect(page.locator("[data-lit=all]")).to_have_count(6)
    assert (tray.dice, tray.target) == ("2d6+1", 8)
    tray.dice = "1000d1000kh500"
    expect(page.locator(".rc-spread")).to_contain_text("can still be rolled")


def test_a_mistake_is_pointed_at_and_fixed_with_a_click(show):
    page = show(DiceTray())
    page.get_by_label("Dice", exact=True).fill("3d6r1")
    expect(page.locator("mark")).to_have_text("r")
    page.get_by_role("button", name="3d6ro1").click()
    expect(page.locator(".rc-spread b")).to_have_text("3d6ro1")


def test_real_dice_are_asked_for_again_when_one_explodes(show):
    page = show(DiceTray(dice="2d6!"))
    expect(page.locator(".rc-spread b")).to_have_text("2d6!")
    button(page, "Real dice").click()
    page.keyboard.type("62\n")
    expect(page.locator(".rc-faces input").nth(2)).to_be_focused()
    page.keyboard.type("3\n")
    expect(page.locator(".rc-tray-total")).to_have_text("11")
    expect(page.locator(".rc-pool i")).to_have_count(2)


def test_a_hidden_roll_is_revealed_from_the_dashboard_then_fades_for_good(show, table, new_page):
    gm, overlay = show(table.dashboard()), new_page(table.overlay(port=0).url + "?fade=2")
    button(gm, "Dice tray").click()
    button(gm, "Hidden").click()
    gm.get_by_label("Dice", exact=True).fill("2d1+40")
    gm.keyboard.press("Enter")
    expect(overlay.locator(".rc-tray")).to_contain_text("The GM rolls…")
    press(gm, "Reveal")
    expect(overlay.locator(".rc-tray-total")).to_have_text("42")
    expect(overlay.locator(".rc-tray")).to_be_hidden()
    overlay.reload()
    expect(overlay.locator("[data-kind=tray]")).to_be_attached()
    assert overlay.locator("[data-kind=tray]").get_attribute("data-gone") == "true"


def test_verifiable_dice_from_start_to_proof(show, table, new_page):
    gm, overlay = show(table.dashboard()), new_page(table.overlay(port=0).url)
    strip = overlay.locator(".rc-proof-strip")
    button(gm, "Stream set-up").click()
    button(gm, "Start verifiable dice").click()
    expect(strip).to_contain_text("give us a phrase")
    commitment = strip.locator("code").text_content().replace(" ", "")
    gm.get_by_label("The audience's phrase").fill("<b>hi</b>")
    button(gm, "Use this phrase").click()
    expect(strip).to_contain_text("<b>hi</b>")
    table.roll("1d20")
    expect(overlay.locator(".rc-proof-mark")).to_have_text("Roll 1")
    table.roll("1d20", faces=[20])
    expect(overlay.locator(".rc-proof-mark")).to_have_text("Unverified")
    table.undo()
    table.undo()
    expect(strip).to_contain_text("Void: 1")
    button(gm, "Reveal the seed").click()
    gm.get_by_role("alert").get_by_role("button", name="Reveal the seed").click()
    with gm.expect_download() as download:
        button(gm, "Export proof").click()
    assert json.loads(download.value.path().read_bytes())["commitment"] == commitment


def test_the_tray_takes_the_keys_and_a_picked_roll_stays_as_private_as_chosen(show, table):
    gm = show(table.dashboard())
    button(gm, "Dice tray").click()
    gm.keyboard.type("1d4\n")
    expect(gm.locator(".rc-recent")).to_contain_text("1d4")
    button(gm, "Silent").click()
    button(gm, "Use 1d4 again").click()
    expect(button(gm, "Silent")).to_have_attribute("aria-pressed", "true")


def at_tray(show, table):
    gm = show(table.dashboard())
    button(gm, "Dice tray").click()
    return gm


def test_a_count_meant_as_a_target_is_mended_with_a_click(show, table, new_page):
    gm, overlay = at_tray(show, table), new_page(table.overlay(port=0).url)
    gm.keyboard.type("2d1<=11 dodge")
    button(gm, re.compile("2d1 · 11 or less")).click()
    expect(gm.locator(".rc-spread")).to_contain_text("for 11 or less")
    press(gm, "Roll")
    expect(overlay.locator(".rc-tray .rc-verdict")).to_have_text("Success11 or less")
    expect(overlay.locator(".rc-tray header")).to_have_text("dodge")


def test_on_a_laptop_the_saved_rolls_stay_in_sight_beside_the_odds(show, table):
    for number in range(7):
        table._file.save_roll({"dice": "1d20", "label": f"Watched? {number}"})
    table["Market chase"].put_on_air()
    gm = show(table.dashboard(), width=1366, height=635)
    button(gm, "Dice tray").click()
    gm.keyboard.type("3d6")
    expect(gm.locator(".rc-spread-bars")).to_be_attached()
    expect(gm.locator(".rc-saved")).to_be_in_viewport(ratio=1)
    expect(gm.locator(".rc-spread")).to_be_in_viewport(ratio=1)


def test_silent_counts_from_the_click_and_outlasts_a_reload(show, table):
    gm = at_tray(show, table)
    gm.keyboard.type("1d4")
    before = table.audience()
    button(gm, "Silent").evaluate("""async (silent) => {
        silent.click();
        await null;
        document.querySelector(".rc-roller [type=submit]").click();
    }""")
    expect(gm.locator(".rc-recent")).to_contain_text("1d4")
    assert table.audience() == before
    gm = at_tray(show, table)
    expect(button(gm, "Silent")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("dice", ["4d6kh3", "1d20+2"])
def test_a_hidden_rolls_words_do_not_reach_the_next_public_one(show, table, dice):
    table._file.save_roll({"dice": "1d20", "label": "Watched?", "who": "Bruno", "target": 15, "visibility": "hidden"})
    gm = at_tray(show, table)
    button(gm, re.compile("^Watched")).click()
    press(gm, "Roll")
    assert table.audience()["tray"]["hidden"]
    gm.get_by_label("Dice", exact=True).fill(dice)
    button(gm, "Public").click()
    press(gm, "Roll")
    seen = table.audience()["tray"]["roll"]
    assert (seen["notation"], seen["label"], seen["who"], seen["target"]) == (dice, "", "", "")


@pytest.mark.parametrize("switch", ["hold", "blank"])
def test_nor_do_those_of_a_roll_that_was_kept_back_even_after_a_reload(show, table, switch):
    table._engine.command("set_stage", args={switch: True})
    page = show(table.tray())
    for box, typed in (("Dice", "1d20"), ("Who", "The mayor"), ("Label", "Lying?"), ("Target", "15")):
        page.get_by_label(box, exact=True).fill(typed)
    expect(page.locator(".rc-spread")).to_contain_text("15 or more")
    button(page, "Roll").click()
    for box in ("Who", "Label", "Target"):
        expect(page.get_by_label(box, exact=True)).to_have_value("")
    expect(page.locator(".rc-spread")).not_to_contain_text("15 or more")
    table._engine.command("set_stage", args={switch: False})
    page.reload()
    button(page, "Roll").click()
    expect(page.locator(".rc-recent > li")).to_have_count(2)
    seen = table.audience()["tray"]["roll"]
    assert (seen["label"], seen["who"], seen["target"]) == ("", "", "")


@pytest.mark.parametrize(
    "at_once",
    [
        "box.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter'}))",
        "document.querySelector('.rc-roller [type=submit]').click()",
    ],
)
def test_with_real_dice_the_computer_never_rolls(show, table, at_once):
    gm = at_tray(show, table)
    button(gm, "Real dice").click()
    gm.get_by_label("Dice", exact=True).evaluate(f"""async (box) => {{
        box.value = "2d10";
        box.dispatchEvent(new Event("input"));
        await null;
        {at_once};
    }}""")
    expect(gm.locator(".rc-faces input")).to_have_count(2)
    gm.locator(".rc-faces input").first.focus()
    gm.keyboard.type("03\n")
    expect(gm.locator(".rc-recent strong")).to_have_text(["13"])


def test_reset_empties_the_boxes(show):
    page = show(DiceTray(dice="4d6kh3"))
    for box, typed in (("Dice", "3d"), ("Target", "4"), ("Label", "Axe")):
        page.get_by_label(box, exact=True).fill(typed)
    button(page, "Reset").click()
    page.get_by_role("alert").get_by_role("button", name="Reset").click()
    for box, typed in (("Dice", "4d6kh3"), ("Target", ""), ("Label", "")):
        expect(page.get_by_label(box, exact=True)).to_have_value(typed)


def test_the_test_picture_gives_way_to_a_new_roll_but_not_to_an_old_one(table, new_page):
    table.roll("1d1+40")
    table._engine.command("set_stage", args={"test": True})
    overlay = new_page(table.overlay(port=0).url)
    expect(overlay.locator(".rc-tray", has_text="Sample roll")).to_be_visible()
    table._engine.command("set_stage", args={"test": False})
    expect(overlay.locator(".rc-tray")).to_be_hidden()
    table._engine.command("set_stage", args={"test": True})
    table.roll("1d1+6")
    expect(overlay.locator(".rc-tray-total", has_text="7")).to_be_visible()
