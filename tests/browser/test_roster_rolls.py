"""Rolls from the roster: the clicks that they take, the typed line, and their cards on the overlay."""

import re

import pytest
from playwright.sync_api import expect

from browser.test_crowded import COLLISIONS, FUGITIVE, PURSUERS, chase_of
from browser.test_languages import draw, faults_on, overlay_of
from rollcast import Character
from rollcast_rules.base.text import LANGUAGES
from support.browser_play import button

COUNT_CLICKS = "window.clicks = 0; addEventListener('pointerdown', () => clicks++, true)"


@pytest.fixture
def screen(table, show):
    page = show(table.dashboard(), width=1366, height=640)
    page.evaluate(COUNT_CLICKS)
    return page


def press(within, name):
    within.get_by_role("button", name=name).first.click()


def rolled(page, table, count):
    """Presses Roll. The answer is who rolled on what, and the clicks since the last roll."""
    before = len(table.log())
    button(page, "Roll").click()
    expect(page.locator(".rc-cards > li")).to_have_count(count)
    return [(row["who"], row["label"]) for row in table.log()[before:]], page.evaluate("[clicks, clicks = 0][0]")


def test_clicks_for_a_known_character_a_stranger_and_the_party(table, screen):
    party, panel, scenes = screen.locator(".rc-party"), screen.locator(".rc-roll-panel"), table.scenes
    main_button = screen.locator(".rc-roller [type=submit]")
    place = main_button.bounding_box()

    press(party, "Climbing +8")
    expect(panel.get_by_role("button", name="Medium 15")).to_contain_text("58%")
    press(panel, "Medium 15")
    assert rolled(screen, table, 1) == ([("Šárka", "Climbing")], 3)
    assert main_button.bounding_box() == place

    press(party, "Stranger")
    screen.keyboard.type("A docker")
    panel.get_by_label("Percent or bonus").click()
    screen.keyboard.type("45")
    press(panel, "Hard")
    assert rolled(screen, table, 2) == ([("A docker", "d100")], 4)

    press(party, "Everyone rolls")
    press(panel, "Agility")
    press(panel, "Easy 9")
    assert rolled(screen, table, 3) == ([(who, "Agility") for who in ("Šárka", "Alice", "Bob")], 4)
    assert table.scenes == scenes


def test_the_line_completes_rolls_and_refuses_at_its_box(table, screen):
    line = screen.get_by_role("combobox", name="Type a roll")
    line.click()
    assert screen.locator(".rc-line-help").evaluate("(help) => help.scrollWidth <= help.clientWidth")
    for begun in ("sar", "clim"):
        screen.keyboard.type(begun)
        screen.keyboard.press("Tab")
        expect(line).not_to_have_value(re.compile(f"{begun}$"))
    expect(line).to_have_value("Šárka Climbing ")
    screen.keyboard.type("steep\n")
    expect(screen.locator(".rc-line [role=alert]")).to_contain_text("steep")
    assert table._engine.history.log == []
    for typed in ("alice con hard", "bob hp -3", "2d6+1"):
        line.fill(typed)
        line.press("Enter")
        expect(line).to_have_value("")
    assert [entry.event.verb for entry in table._engine.history.log] == ["check", "adjust", "roll_dice"]
    assert table.character("Bob").hp == 10


def test_a_long_sheet_real_dice_a_held_failure_and_its_retry(table, screen):
    table.change_character("Šárka", percent={f"lore {number}": number for number in range(60)})
    panel = screen.locator(".rc-roll-panel")
    screen.get_by_title("All that Šárka can roll").click()
    expect(panel.get_by_role("button", name="Lore 59")).to_be_visible()
    screen.keyboard.type("clim\n")
    panel.get_by_label("Other").fill("tall")
    expect(panel.get_by_role("alert")).to_contain_text("tall")
    expect(button(screen, "Roll")).to_be_disabled()
    press(panel, "High 18")
    panel.get_by_label("Hold").check()
    press(panel, "Real dice")
    expect(panel.locator(".rc-faces input").first).to_be_focused()
    screen.keyboard.type("12\n")
    expect(panel.locator(".rc-cards")).to_contain_text("11")
    assert table.log() == []
    press(panel, "Reveal")
    press(panel.locator(".rc-cards"), "Retry")
    expect(panel.locator(".rc-faces input")).to_have_count(4)
    panel.locator(".rc-faces input").first.focus()
    screen.keyboard.type("6655\n")
    expect(panel.locator(".rc-cards > li")).to_have_count(2)
    assert [(row["total"], row["outcome"]) for row in table.log(spoilers=True)] == [(11, "fail"), (18, "pass")]


def cards(table):
    everyone = [FUGITIVE, *PURSUERS[:11]]
    table.check(FUGITIVE, "running", "nearly-impossible", failures=3, modifier=-12, stand_in="agility")
    yield "check"
    table.check(FUGITIVE, "con", "extreme", bonus=-2, faces=[0, 10, 90, 0])
    yield "d100"
    table.check("Bruno", "running", 12, secret=True)
    yield "secret"
    table.check([*everyone[:5], "Šárka"], "con", bonus=1, total={"Bruno": 100}, ruling={"Inès": "pass"})
    yield "six"
    table.check(everyone, "running", "medium", total={"Bruno": 20}, ruling={"Inès": "pass"})
    yield "twelve"


def test_every_card_fits_beside_a_lower_third_and_a_corner(table, new_page):
    for name in (FUGITIVE, *PURSUERS):
        values = {"skills": {"running": 8}, "percent": {"con": 50}}
        if name in ("Bruno", "Inès"):
            table.change_character(name, **values)
        else:
            table.add_character(Character(name, **values))
    table.captions = True
    table.verifiable.start()
    table.verifiable.enter_phrase("tide")
    page, faults = overlay_of(table, new_page), []
    chase_of(table, 5)
    table["The crane"].put_on_air(beside=True)
    draw(page, table.audience())
    for state in cards(table):
        for table.overlay_language in LANGUAGES:
            view = table.audience()
            draw(page, view)
            page.clock.run_for(1000)
            expect(page.locator(".rc-roll")).to_be_visible()
            faults += faults_on(page, table, view["language"], f"card-{state}")
            faults += [f"{view['language']}, {state}: {each}" for each in page.evaluate(COLLISIONS)]
    assert not faults, "\n".join(faults)
