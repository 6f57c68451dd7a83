"""Playing the sample game as a GM does, and watching it as the audience does."""

import re

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def press(page, name):
    """Click a button that makes a log entry, and wait for the entry."""
    newest = page.locator(".rc-log li").first
    before = newest.get_attribute("data-number") if newest.count() else "0"
    button(page, name).click()
    expect(newest).not_to_have_attribute("data-number", before)


def open_scene(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("heading", name=name, level=2)).to_be_visible()


def air(page, name):
    open_scene(page, name)
    button(page, "Put on air").click()
    expect(button(page, "Take off air")).to_be_visible()


def copied_address(page):
    button(page, "Copy").first.click()
    expect(button(page, "Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def play_the_evening(lab, notebook, new_page):
    """Each kind of scene to its end, by clicking, with whatever the dice give."""
    gm = new_page(width=1500, height=1400)
    lab.open(gm, notebook)
    expect(gm.locator(".rc-viewers")).to_be_visible(timeout=60_000)
    overlay = new_page(copied_address(gm), width=1920, height=1080, motion=True)
    expect(gm.get_by_text("1 overlay")).to_be_visible()
    said = overlay.get_by_role("status")

    air(gm, "The vault door")
    press(gm, "Roll")
    expect(overlay.locator(".rc-verdict")).to_have_text("GM's call")
    press(gm, "Reveal result")
    while button(gm, "Fresh roll").count():
        for name in ("Fresh roll", "Roll", "Reveal result"):
            press(gm, name)
    expect(overlay.locator(".rc-verdict")).to_have_text("Success")
    # The two pages land their dice at their own pace, so the total is taken from the log.
    last_roll = gm.locator(".rc-log li", has_text=re.compile(r"=\s\d+")).first.text_content()
    total = re.search(r"=\s(\d+)", last_roll)[1]
    expect(overlay.locator(".rc-cell-total .rc-cell-figure")).to_have_text(total)
    expect(gm.locator(".rc-board > strong")).to_have_text(total)

    air(gm, "Two on her heels")
    button(gm, "Risk +5").click()
    while button(gm, next_roll := re.compile("^Roll the (d20|way)")).count():
        press(gm, next_roll)
    ending = gm.locator(".rc-log li").first.locator("> .rc-badge").text_content()
    assert ending in ("Caught", "Escaped")
    expect(overlay.locator(".rc-ending strong")).to_have_text(ending)

    air(gm, "Hunt on the docks")
    while button(gm, next_step := re.compile("^(Roll the round|Spend 1 HP)")).count():
        press(gm, next_step)
    hunters, quarry = re.search(r"Score (\d)–(\d)", gm.locator(".rc-log li").first.text_content()).groups()
    assert int(hunters) + int(quarry) == 5
    winners = "Hunters win" if hunters > quarry else "Quarry escape"
    expect(said).to_contain_text(f"Hunters {hunters}, quarry {quarry}. {winners}.")
