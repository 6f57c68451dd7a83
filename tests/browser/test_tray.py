import json

from playwright.sync_api import expect

from browser_play import button, press
from rollcast import DiceTray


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
