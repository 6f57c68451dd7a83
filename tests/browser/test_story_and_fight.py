"""A story scene and the fight after a catch, as the GM, a player and viewers have them."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.test_crowded import COLLISIONS
from browser.test_languages import faults_on
from rollcast import Character, Table, kit, register
from rollcast.kinds.story import Story
from support.accessibility import serious_faults
from support.browser_play import air, button, open_scene

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def table(tmp_path):
    """Every d100 is 11, and every other die shows 2."""
    with Table.open(shutil.copy(EXAMPLES / "lighthouse.toml", tmp_path), face=lambda sides: 2) as opened:
        yield opened


def test_clues_a_catch_and_blows_from_the_dashboard_and_a_phone(table, show, new_page, new_phone):
    gm, overlay = show(table.dashboard(), width=1300, height=635), new_page(table.overlay(0).url)
    phone = new_phone(table.seats(0, share=False).url("Nora"))
    air(gm, "The keeper's cottage")
    expect(overlay.locator(".story")).to_contain_text("Watchman")
    width = "slab => slab.offsetWidth"
    assert gm.locator(".story").evaluate(width) == pytest.approx(overlay.locator(".story").evaluate(width), rel=0.05)
    button(gm, "Nora 60%").click()
    button(gm, "Ask them to roll").click()
    phone.locator(".rc-phone-choice [data-key=roll]").tap()
    expect(gm.locator(".rc-prepared")).to_contain_text("Nora 59%")

    table["Along the causeway"].end("caught")
    air(gm, "Along the causeway")
    button(gm, "Fight").click()
    phone.get_by_role("button", name="Revolver → The drowned keeper").tap()
    expect(overlay.locator(".fight-verdict")).to_have_text("The drowned keeper takes 1 damage")
    phone.get_by_role("button", name="Next turn").tap()
    gm.locator(".fight-row").get_by_role("button", name="Nora").filter(has_text="%").click()
    gm.get_by_role("button", name="Strike ·").click()
    expect(overlay.locator(".fight-blow")).to_contain_text("Nora dodges")
    gm.get_by_label("Tag for Nora").fill("<b>soaked</b>")
    gm.get_by_label("Tag for Nora").press("Enter")
    expect(overlay.locator(".fight-strip")).to_contain_text("<b>soaked</b>")
    table["Fight: Along the causeway"].strike(target="Nora", reply="none", hold=True)
    gm.locator(".rc-held").get_by_role("button", name="Raise Damage").click()
    button(gm, "Reveal result").click()
    expect(overlay.locator(".fight-verdict")).to_have_text("Nora takes 3 damage")
    for name, part in (("The keeper's cottage", ".rc-prepared"), ("Fight: Along the causeway", ".fight-row")):
        page = show(table[name].component())
        expect(page.locator(part).first).to_be_visible()
        assert serious_faults(page) == []


def test_the_bench_waits_for_no_odds_of_a_story_and_its_rehearsal_shows_the_roll(table, show):
    page = show(table.prep(), width=1300, height=635)
    expect(page.get_by_role("button", name="The harbour logs 35%")).to_be_visible()
    expect(page.get_by_text("Working out the odds…")).to_be_hidden()
    for name in ("Rehearse", "Nora 55%", "Roll"):
        button(page, name).click()
    expect(page.locator(".rc-prepared [role=status]")).to_contain_text("Nora · Spot hidden")


def test_a_secret_scene_keeps_the_target_of_its_dice_off_air(table, show):
    table._file.save_roll({"dice": "1d20", "label": "Trap", "target": 15})
    scene = table.add_scene("Vault", "story", present=["Nora"], rolls=["Trap"], secret=True)
    page = show(scene.component())
    for name in ("Dice tray", "Roll"):
        button(page, name).click()
    expect(page.locator(".rc-prepared [role=status]")).to_contain_text("1d20")
    assert (table.audience()["tray"]["hidden"], table.audience()["tray"]["roll"]) == (True, None)


def test_prepared_rolls_leave_a_kinds_own_roll_within_reach(table, show, own_kinds):
    @dataclass(frozen=True, kw_only=True)
    class Vigil(Story):
        kind, choice = "vigil", kit.Choice("way", "", (kit.Option("wait", "Keep watch", "wait"),))

    def wait(vigil, given, dice):
        return kit.Step(vigil, kit.Line(f"Hours: {dice.take([kit.plain_die(6)])[0]}"))

    register(kit.SceneKind(scene=Vigil, verbs={"wait": wait}, graphic=lambda vigil, **_: {}))
    table.add_scene("The long night", "vigil", rolls=["Wet footprints"])
    gm = show(table.dashboard(), width=1300, height=635)
    open_scene(gm, "The long night")
    for name in ("Keep watch", "Nora 55%", "Roll", "Keep watch"):
        button(gm, name).click()
    expect(gm.locator(".rc-log li", has_text="Hours: 2")).to_have_count(2)


def test_a_crowded_fight_and_story_keep_to_their_space(table, new_page):
    names = [f"Maëlle de Kerguézec the {n}th" for n in range(4, 26)]
    for name in names:
        table.add_character(Character(name, attacks=[{"name": "Long boat hook", "value": 50, "damage": 3}]))
    fight = table.add_scene("Riot", "fight", fighters=["Nora", *names], late=["Jack"])
    fight.put_on_air()
    table.add_scene("A very long night in the harbour master's office", "story", present=names).put_on_air(beside=True)
    fight.next_turn(who=names[15])
    fight.tag(who=names[15], words="On fire")
    fight.set_bonus(count=2)
    fight.strike(target=names[0], reply="Long boat hook")
    page = new_page(table.overlay(0).url, 1920, 1080)
    for layout, place in (("lower-third", ".rc-lower"), ("corner", ".rc-corner")):
        table.layout = layout
        expect(page.locator(f"{place} .fight-fighter[data-state=turn]")).to_contain_text(names[15])
        expect(page.locator(".story")).to_be_visible()
        expect(page.locator("[data-kind=fight]")).to_have_count(1)
        assert page.evaluate(COLLISIONS) + faults_on(page, table, "en", f"riot-{layout}") == []
