import re

from playwright.sync_api import expect

from rollcast import Attack
from rollcast.files.encounter import load_encounter
from support.browser_play import button, press
from support.evening import edit


def test_damage_takes_two_clicks_and_every_quick_click_counts(show, table):
    table.change_character("Alice", hp=30, pools={"sanity": 55})
    gm = show(table.dashboard(), width=1366, height=768)
    gm.evaluate("window.clicks = 0; addEventListener('pointerdown', () => clicks++, true)")
    hit_points = button(gm, re.compile(r"^Alice: HP \d"))
    hit_points.click()
    press(gm, "−7")
    expect(gm.locator(".rc-log li").first).to_contain_text("Alice: Hit points from 30 to 23")
    assert gm.evaluate("clicks") == 2

    gm.locator("li", has_text="Alice").locator(".rc-counter button").first.click(click_count=5)
    expect(hit_points).to_have_text("18/30")
    hit_points.click()
    gm.keyboard.type("lots\n")
    expect(gm.locator(".rc-amounts [role=alert]")).to_contain_text("whole number")
    gm.get_by_label("Amount").fill("+2")
    gm.keyboard.press("Enter")
    expect(hit_points).to_have_text("20/30")

    table.roll("1d6", faces=[4], visibility="hidden")
    button(gm, "Dice tray").click()
    button(gm, "Apply 4 as damage").first.click()
    button(gm.locator(".rc-damage"), "Sanity 55").click()
    expect(gm.locator(".rc-log li").first).to_contain_text("from 55 to 51")
    assert (table.character("Alice").pools, gm.evaluate("clicks")) == ({"sanity": 51}, 2 + 5 + 1 + 3)

    button(gm, "Dice tray").click()
    table.roll("1d6+2", faces=[1])
    button(gm, "Apply 3 as damage").click()
    gm.locator(".rc-damage button", has_text="Alice").click()
    expect(hit_points).to_have_text("17/30")

    button(gm, "Edit Alice").click()
    gm.get_by_label("Sanity: maximum").fill("80")
    table.adjust("Alice", "sanity", -1)
    expect(gm.get_by_label("Sanity", exact=True)).to_have_value("50")
    button(gm, "Remove Drive").click()
    table.change_character("Alice", percent={"listen": 61})
    expect(gm.get_by_label("Listen", exact=True)).to_have_value("61")
    button(gm, "Attack").click()
    gm.get_by_label("Damage (attack 1)").fill("1d6 + 1")
    gm.get_by_label("Value or skill (attack 1)").fill("45")
    gm.get_by_label("Armour").fill("2")
    press(gm, "Save")
    assert table.character("Alice").attacks == (Attack("Attack 1", 45, "1d6+1"),)
    assert table.character("Alice").armour == 2
    assert table.character("Alice").percent == {"con": 55, "listen": 61}
    assert table.character("Alice").written("sanity") == "50/80"


def test_next_week_writes_only_what_was_seen(show, table, docks):
    week2 = docks.with_name("week2.toml")
    week2.write_text('# Soon\n[[character]]\nname = "Alice"\nhp = 11\nmove = 9\n', encoding="utf-8")
    table.adjust("Alice", "hp", -3)
    gm = show(table.dashboard())
    button(gm, "Next week").click()
    expect(gm.get_by_label("Next week's file")).to_have_value("docks-2.toml")
    button(gm, "week2.toml").click()
    expect(gm.get_by_label("Movement 9 → 8")).not_to_be_checked()
    gm.get_by_label(re.compile("^Bruno")).uncheck()
    edit(week2, "hp = 11", "hp = 10")
    button(gm, "Carry over").click()
    expect(gm.get_by_label("Hit points 10 → 8/11")).to_be_checked()
    assert list(load_encounter(week2).cast) == ["alice"]
    button(gm, "Carry over").click()
    expect(gm.get_by_text("Carried over into week2.toml.")).to_be_visible()
    cast = load_encounter(week2).cast
    assert (cast["alice"].hp, cast["alice"].move, "bob" in cast, "bruno" in cast) == (8, 9, True, False)

    button(gm, "Stream set-up").click()
    button(gm, "New game").click()
    expect(gm.get_by_role("alert")).to_contain_text("Alice: Hit points 8/11 (back to 11)")
