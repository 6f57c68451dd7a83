import math
import re

import pytest
from playwright.sync_api import expect

from rollcast import Character, ChaseTrack, DifficultyDial, OpposedTally
from support.browser_play import button


def on_dial(page, degrees):
    box = page.get_by_role("slider").bounding_box()
    radius, angle = box["width"] * 0.38, math.radians(degrees)
    return box["x"] + box["width"] / 2 + radius * math.sin(angle), box["y"] + box["width"] / 2 - radius * math.cos(
        angle
    )


def type_dice(page, keys):
    expect(page.locator(".rc-faces input").first).to_be_focused()
    page.keyboard.type(keys + "\n")


def test_a_drag_turns_the_dial_and_is_undone_as_one(show):
    dial = DifficultyDial(skill=7)
    page = show(dial)
    page.mouse.move(*on_dial(page, -24))
    page.mouse.down()
    page.mouse.move(*on_dial(page, -64), steps=12)
    page.mouse.up()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "10, 97.2%")
    assert dial.difficulty == 10
    expect(page.locator(".rc-dial-lit")).to_have_count(10)
    button(page, "Undo").click()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "Medium, 15, 41.7%")


def test_touch_and_keys_turn_the_dial(show):
    page = show(DifficultyDial(skill=7), has_touch=True)
    slider = page.get_by_role("slider")
    page.touchscreen.tap(*on_dial(page, -48))
    expect(slider).to_have_attribute("aria-valuetext", "Basic, 12, 83.3%")
    for key, spoken in (("ArrowRight", "13, 72.2%"), ("PageUp", "Medium, 15, 41.7%"), ("End", "Impossible, 0%")):
        slider.press(key)
        expect(slider).to_have_attribute("aria-valuetext", spoken)
    expect(button(page, "Roll")).to_be_disabled()


def test_real_dice_by_keyboard_alone_with_a_slip_a_retry_and_a_fresh_roll(show):
    dial = DifficultyDial(skill=7, difficulty="9+2d6")
    page = show(dial)
    page.get_by_role("slider").press("e")
    type_dice(page, "3317")
    expect(page.get_by_role("alert")).to_contain_text('A d6 can\'t show "7". Use 1 to 6.')
    assert dial.outcome is None
    page.keyboard.press("Backspace")
    page.keyboard.type("2\n")
    expect(page.locator(".rc-outcome")).to_have_text("Failure by 5 against 15")
    type_dice(page, "6611")
    expect(page.locator(".rc-dropped [data-state=dropped][data-face='6']")).to_have_count(2)
    button(page, "Fresh roll").click()
    expect(page.locator(".rc-faces input")).to_have_count(2)


def test_a_double_click_rolls_once(show):
    dial = DifficultyDial(skill=-50)
    page = show(dial)
    button(page, "Roll").dblclick(delay=80)
    expect(page.locator(".rc-outcome")).to_contain_text("Failure")
    assert dial.failures == 1


def test_a_chase_with_a_ruling_a_gap_a_terrain_warning_and_a_dropout(show):
    track = ChaseTrack(pursuers={"Guard": 10, "Hound": 30})
    page = show(track)
    button(page, "Alley 20 m").click()
    expect(page.get_by_role("alert")).to_contain_text("Hound will drop out")
    assert track.terrain == "street"
    button(page, "Change terrain").click()
    expect(page.locator(".rc-scenery")).to_have_attribute("data-scenery", "alley")
    button(page, "Risk +2").click()
    button(page, "Real dice").click()
    type_dice(page, "16")
    button(page, re.compile("^Climb")).click()
    page.get_by_role("group", name="Ruling for Guard").get_by_text("Pass").click()
    expect(page.locator(".rc-faces input[inputmode]")).to_have_count(4)
    page.locator(".rc-faces input").first.click()
    type_dice(page, "6666")
    expect(page.locator(".rc-chase-out")).to_contain_text("Hound")
    assert track.gaps == {"Guard": 10}
    page.get_by_role("textbox", name="Gap of Guard").fill("7,5")
    page.keyboard.press("Enter")
    expect(page.locator(".rc-gap strong")).to_have_text("7.5")
    button(page, "Rule escaped").click()
    expect(page.locator(".rc-ending")).to_contain_text("Escaped")


def test_a_terrain_that_would_end_the_chase_says_so(show):
    page = show(ChaseTrack(pursuers={"Guard": 30}))
    button(page, "Alley 20 m").click()
    expect(page.get_by_role("alert")).to_contain_text("This ends the chase")


@pytest.fixture
def hunt():
    def runner(name, move, player=False):
        return Character(name, player=player, move=move, hp=5, percent={"con": 50})

    hunters = [runner("Alice", 8, True), runner("Bob", 7, True)]
    return OpposedTally(hunters=hunters, quarry=[runner("Cécil", 7), runner("Eugène", 9)])


def test_a_tally_with_zeros_typed_a_stunt_a_clinch_and_who_comes_late(show, hunt):
    page = show(hunt)
    button(page, "Real dice").click()
    type_dice(page, "00" + "30" + "0" + "40" + "0")
    expect(page.locator(".rc-side-result strong")).to_have_text(["30", "40"])
    expect(page.locator("[data-state=dropped]")).to_have_text("00")
    expect(button(page, "Roll the round")).to_have_count(0)
    page.keyboard.press("1")
    type_dice(page, "001")
    for wins in ("1", "2"):
        expect(page.locator(".rc-score [data-side=hunters]")).to_have_text(wins)
        type_dice(page, "00005900")
    expect(page.locator(".rc-banner")).to_contain_text("Clinched")
    button(page, "Stop here").click()
    page.get_by_label("Eugène turns back").click()
    expect(page.locator(".rc-banner")).to_contain_text("Bob, Eugène arrive late")


def test_a_tally_splits_into_two_that_play_apart(show, hunt):
    page = show(hunt)
    page.get_by_label("Eugène stays").click()
    button(page, "Split up").click()
    page.get_by_role("form", name="Split up").get_by_role("button", name="Split up").click()
    expect(button(page, "Roll the round")).to_have_count(2)
    expect(page.locator(".rc-scene").last).to_contain_text("2 penalty dice")
    # From outside the parts a key goes to the first, and from within one it stays there, but for undo.
    page.locator(".rc-app").focus()
    page.keyboard.press("r")
    expect(page.locator(".rc-scene").nth(1).get_by_role("button", name="Play again")).to_be_enabled()
    again = page.locator(".rc-scene").last.get_by_role("button", name="Play again")
    expect(again).to_be_disabled()
    button(page.locator(".rc-scene").last, "Roll the round").press("r")
    expect(again).to_be_enabled()
    again.press("u")
    expect(again).to_be_disabled()


@pytest.mark.parametrize(("scene", "boxes"), [("The vault door", 1), ("Holding on", 0)])
def test_a_checks_form_asks_for_earlier_failures_only_where_they_count(show, table, scene, boxes):
    table.add_scene("Holding on", "check", who="Alice", skill="con", difficulty="hard")
    page = show(table.dashboard())
    page.get_by_role("tab", name=scene).click()
    expect(page.get_by_role("heading", name=scene, level=2)).to_be_visible()
    button(page, "Edit scene").click()
    expect(page.get_by_role("form").get_by_label("Modifier")).to_be_visible()
    expect(page.get_by_label("Earlier failures")).to_have_count(boxes)


def test_a_narrow_dial_folds_its_settings_and_a_disabled_one_does_not_turn(show):
    dial = DifficultyDial(skill=7)
    page = show(dial, width=300)
    expect(button(page, "Raise Modifier")).to_have_count(0)
    button(page, "All controls").click()
    button(page, "Raise Modifier").click()
    slider = page.get_by_role("slider")
    expect(slider).to_have_attribute("aria-valuetext", "Medium, 15, 58.3%")
    dial.controls, dial.disabled = False, True
    expect(slider).to_have_attribute("aria-disabled", "true")
    expect(page.get_by_role("button")).to_have_count(0)
    slider.press("End")
    expect(slider).to_have_attribute("aria-valuetext", "Medium, 15, 58.3%")


def test_a_wide_chase_takes_two_columns(show):
    track = ChaseTrack()
    track.roll(faces=[16])
    page = show(track, width=1200)
    expect(button(page, "Roll the way")).to_be_visible()
    assert page.locator(".rc-app").bounding_box()["height"] < 800
