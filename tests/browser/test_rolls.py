"""The roll panel and its list: the clicks that they take, the typed line, and rolls on the overlay."""

import re

import pytest
from playwright.sync_api import expect

from browser.test_crowded import COLLISIONS, FUGITIVE, PURSUERS, chase_of
from browser.test_languages import draw, faults_on, overlay_of
from browser.test_one_screen import OUT_OF_SIGHT
from rollcast import Character
from rollcast_rules.base.text import LANGUAGES
from support.browser_play import button, open_scene
from support.evening import until

LAPTOP = {"width": 1200, "height": 540}  # what JupyterLab leaves of 1366×635
COUNT_CLICKS = "window.clicks = 0; addEventListener('pointerdown', () => clicks++, true)"


@pytest.fixture
def screen(table, show):
    page = show(table.dashboard(), **LAPTOP)
    page.evaluate(COUNT_CLICKS)
    return page


def press(within, name):
    within.get_by_role("button", name=name).first.click()


def rolled(page, table, count):
    """Presses Roll. Returns who rolled on what, and the clicks since the last roll."""
    before = len(table.log())
    button(page, "Roll").click()
    expect(page.locator(".rc-recent > li")).to_have_count(count)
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

    press(party, "Stranger")
    for box, typed in (("Name", "A rat"), ("Percent or bonus", "4"), ("Loss", "0/1")):
        panel.get_by_label(box, exact=True).fill(typed)
    press(panel, "Medium 15")  # of the other dice, which have other options
    expect(panel.get_by_label("Loss")).to_have_value("0/1")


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
    expect(panel.locator(".rc-recent")).to_contain_text("11")
    assert table.log() == []
    press(panel, "Reveal")
    press(panel.locator(".rc-recent"), "Retry")
    expect(panel.locator(".rc-faces input")).to_have_count(4)
    panel.locator(".rc-faces input").first.focus()
    screen.keyboard.type("6655\n")
    expect(panel.locator(".rc-recent > li")).to_have_count(2)
    assert [(row["total"], row["outcome"]) for row in table.log(spoilers=True)] == [(11, "fail"), (18, "pass")]


def recent(page, words):
    return page.locator(".rc-recent > li", has_text=words)


def test_each_roll_has_its_own_reveal_in_sight_however_old(table, screen):
    table["Market chase"].put_on_air()
    table.check("Bob", "con", visibility="silent", faces=[90, 0])  # which may be pushed
    table._engine.command("roll_dice", args={"dice": "1d20"}, faces={"faces": [17]}, hold=True)
    expect(recent(screen, "Bob")).to_contain_text("Not aired")
    assert screen.evaluate(OUT_OF_SIGHT, [".rc-recent button"]) == []
    press(recent(screen, "1d20"), "Reveal")
    expect(button(screen, "Reveal")).to_have_count(1)
    assert [row["total"] for row in table.log()] == [17]

    for number in range(130):
        table.roll("1d4", label=f"Roll {number}", visibility="silent" if number > 117 else "public")
    expect(recent(screen, "Roll 129")).to_be_visible()
    assert len(table.dashboard()._view()["tray"]["recent"]) == 10
    press(screen.locator(".rc-recent"), "Earlier")
    press(recent(screen, "Bob"), "Reveal")
    expect(recent(screen, "Bob")).to_have_count(0)
    assert table.log()[-1]["who"] == "Bob"


def test_a_secret_difficulty_outlasts_a_reload(table, screen):
    press(screen, "Con 55")
    screen.get_by_label("Secret difficulty").check()
    until(lambda: table._engine.history.air.secret_rolls)
    screen.reload()
    press(screen, "Con 55")
    press(screen, "Hard")
    button(screen, "Roll").click()
    expect(recent(screen, "Alice")).to_contain_text("Verdict held")
    assert table.audience()["tray"]["card"]["against"] is None


def test_a_line_with_real_dice_is_one_roll_that_starts_at_its_faces(table, screen):
    table._engine.command("set_stage", args={"real_dice": True})
    line, faces = screen.get_by_role("combobox", name="Type a roll"), screen.locator(".rc-faces input")
    expect(faces.first).to_be_attached()
    for count, (typed, thrown) in enumerate((("alice con hidden", "205"), ("bob 1d8", "5")), 1):
        line.fill(typed)
        line.press("Enter")
        expect(screen.locator(".rc-roll-panel .rc-faces input").first).to_be_focused()
        screen.keyboard.type(f"{thrown}\n")
        expect(screen.locator(".rc-aside .rc-recent > li")).to_have_count(count)
    assert [row["total"] for row in table.log(spoilers=True)] == [25, 5]
    assert [row["total"] for row in table.log()] == [5]

    press(screen, "Con 55")
    expect(faces.first).to_have_accessible_name(re.compile("Alice"))
    faces.first.fill("30")
    press(screen, "Con 70")
    expect(faces.first).to_have_accessible_name(re.compile("Bob"))
    expect(faces.first).to_have_value("")


def test_an_asked_roll_lights_the_lamp_is_held_and_is_withdrawn(table, screen, new_page):
    overlay, lamp = new_page(table.overlay(port=0).url), screen.locator(".rc-top > .rc-badge")
    expect(lamp).to_have_text("Off air")
    ask = table.ask(["Alice", "Bob"], "con")
    expect(lamp).to_have_text("On air")
    screen.get_by_label("Hold").check()
    press(screen, "Roll for them")
    expect(overlay.locator(".rc-roll li").first).to_contain_text("Rolled · GM's call")
    press(screen, "Withdraw")
    expect(button(screen, "Roll for them")).to_have_count(0)
    assert ask.waiting == ()

    table.undo()
    screen.reload()
    expect(lamp).to_have_text("Off air")
    table.party_bar = True
    expect(lamp).to_have_text("On air")


def test_those_who_are_down_are_left_out_and_named(table, screen):
    table.change_character("Šárka", hp=3)
    table.adjust("Šárka", "hp", -3)
    expect(screen.locator(".rc-scene-head")).to_contain_text("At 0 hit points: Šárka")
    press(screen, "Everyone rolls")
    expect(screen.locator(".rc-rollers .rc-chip")).to_have_text(["Alice", "Bob"])


def test_a_ruling_and_a_stunts_value_are_set_in_python(table, screen):
    chase, hunt = table["Market chase"], table["Hunt on the docks"]
    chase.put_on_air()
    chase.roll(3, faces=[19])
    open_scene(screen, chase.name)
    expect(screen.locator(".rc-ways button")).to_have_count(4)
    assert screen.evaluate(OUT_OF_SIGHT, [".rc-ways button"]) == []
    expect(screen.locator(".rc-ways .rc-private")).to_have_count(0)
    press(screen.locator(".rc-runners > div", has_text="Šárka"), "Pass")
    until(lambda: chase._scene.rulings == {"Šárka": "pass"})

    hunt.roll(faces=[70, 40, 2, 30, 8])
    open_scene(screen, hunt.name)
    stunt = screen.get_by_role("button", name="Try a stunt")
    expect(stunt).to_contain_text("at 5080% to win")
    screen.get_by_label("Stunt value", exact=True).fill("95")
    screen.keyboard.press("Enter")
    expect(stunt).to_contain_text(re.compile(r"at 95.*Best"))
    assert hunt._scene.stunt.value == 95


def test_a_laptop_shows_a_checks_difficulty_the_visibility_and_the_best_skills(table, screen):
    percent = {"app": 85, "edu": 90, "library use": 70, "occult": 55, "psychology": 50, "history": 45, "law": 40}
    table.add_character(Character("Evelyn Featherstonehaughington", player=True, hp=9, percent=percent))
    table["The vault door"].put_on_air()
    evelyn = screen.locator(".rc-people > li", has_text="Evelyn")
    expect(evelyn.locator(".rc-values bdi")).to_have_text(
        ["Library use", "Occult", "Psychology", "History", "Law", "EDU", "APP"]
    )
    expect(screen.locator(".rc-band [data-corner]")).to_be_visible()
    assert screen.evaluate(OUT_OF_SIGHT, [".rc-settings > :first-child input"]) == []
    press(screen, "Dice tray")
    assert screen.evaluate(OUT_OF_SIGHT, ["[aria-label=Visibility] button", ".rc-taps button"]) == []


def sheet_rolls(table):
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


def test_every_roll_fits_beside_a_lower_third_and_a_corner(table, new_page):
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
    for state in sheet_rolls(table):
        for table.overlay_language in LANGUAGES:
            view = table.audience()
            draw(page, view)
            page.clock.run_for(1000)
            expect(page.locator(".rc-roll")).to_be_visible()
            faults += faults_on(page, table, view["language"], f"roll-{state}")
            faults += [f"{view['language']}, {state}: {each}" for each in page.evaluate(COLLISIONS)]
    assert not faults, "\n".join(faults)


def test_the_lamp_is_lit_for_as_long_as_an_overlay_keeps_a_roll(table, screen, new_page):
    url, lamp = table.overlay(port=0).url, screen.locator(".rc-top > .rc-badge")
    overlay = new_page(f"{url}?fade=600")
    expect(overlay.locator(".rc-stage")).to_be_attached()
    overlay.clock.install()
    table.roll("1d6")
    expect(overlay.locator(".rc-tray")).to_be_visible()
    screen.reload()
    expect(lamp).to_have_text("On air")
    overlay.clock.run_for(1000)
    expect(overlay.locator(".rc-tray-total")).not_to_be_empty()
    overlay.clock.fast_forward(601_000)
    expect(lamp).to_have_text("Off air")
