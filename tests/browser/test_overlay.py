import re

import pytest
from playwright.sync_api import expect

from rollcast import Character, Table
from rollcast.notebook.bundle import STATIC
from support.evening import until
from support.jupyter_lab import free_port

WIN = [0, 0, 5, 90, 0]
# The tray's graphic is always in the page, hidden until somebody rolls.
SCENE = ".rc-graphic[data-kind]:not([data-kind=tray])"
NAMES = [
    "Šárka Žofie Řeřichová-Dvořáčková z Příšerného Žďáru nad Váhem",
    "山田太郎左衛門尉景元" * 6,
    "عبد الرحمن بن محمد بن خلدون الحضرمي عبد الرحمن بن محمد بن خل",
    "<b>Bold</b> <img src=x onerror=alert(1)> WWWWWWWWWWWWWWWWWWW",
]
# The names that cover a number, a die or another name. Each box is trimmed to its ink.
COVERING = """() => {
  const ink = (element) => {
    const box = element.getBoundingClientRect(), trim = element.matches(".rc-die") ? 0 : box.height / 4;
    return { left: box.left + 1, right: box.right - 1, top: box.top + trim, bottom: box.bottom - trim };
  };
  const drawn = (all) => [...document.querySelectorAll(all)].filter((each) => !each.closest("[data-gone=true]"));
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const others = drawn("strong, b, .rc-die, .rc-name, .rc-ruler-mark, .rc-cell-figure");
  return drawn(".rc-name")
    .filter((name) => others.some((other) => !other.contains(name) && meet(ink(name), ink(other))))
    .map((name) => name.textContent);
}"""


@pytest.fixture
def watch(table, new_page):
    def open_overlay(query="", scene=None, on=table, **options):
        if scene:
            on[scene].put_on_air()
        page = new_page(on.overlay(port=0).url + query, **{"width": 1920, "height": 1080, "motion": True, **options})
        expect(page.locator(".rc-stage")).to_be_attached()
        return page

    return open_overlay


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(60_000)


@pytest.mark.parametrize("faces", [WIN, [90, 90, 0, 0, 5], [70, 40, 2, 30, 8]])
def test_dice_land_first_and_all_else_changes_at_one_reveal_whatever_the_result(table, watch, faces):
    page = watch(scene="Hunt on the docks")
    stop_the_clock(page)
    results = page.locator(
        ".rc-side-result strong, .rc-score > strong, .rc-tally-odds strong, .rc-slots, [role=status]"
    )
    before = results.all_text_contents()
    table["Hunt on the docks"].roll(faces=faces)
    expect(page.locator("[data-state=tumbling]")).to_have_count(5)
    page.clock.run_for(999)
    assert sorted(map(int, page.locator(".rc-die").all_text_contents())) == sorted(faces)
    assert results.all_text_contents() == before
    page.clock.run_for(1)
    expect(page.locator("[data-state=dropped]")).to_have_count(1)
    assert page.locator(".rc-side-result strong").all_text_contents() != ["", ""]
    assert page.locator(".rc-tally-odds strong").first.text_content() != "84%"


def test_tokens_wait_for_the_reveal_and_undo_is_a_cut(table, watch):
    chase = table["Market chase"]
    chase.roll(risk=3, faces=[16])
    page = watch(scene="Market chase")
    stop_the_clock(page)
    chase.attempt("climb", faces=[3, 4, 2, 2])
    expect(page.locator("[data-state=tumbling]")).to_have_count(4)
    expect(page.locator(".rc-gap strong")).to_have_text("10")
    page.clock.run_for(1000)
    expect(page.locator(".rc-gap strong")).to_have_text("24")
    expect(page.locator(".rc-chase-bar em")).to_contain_text("▲ from")
    table.undo()
    expect(page.locator(".rc-gap strong")).to_have_text("10")


def test_a_failure_fades_to_the_next_try_and_an_ending_fades_away(table, watch):
    page, drop = watch(scene="The drop"), table["The drop"]
    stop_the_clock(page)
    for faces, verdict in (([1, 1, 1, 1], "Failure"), ([6] * 6, "Success")):
        expect(page.locator(".rc-verdict")).to_have_text("Ready")
        drop.roll(faces=faces)
        expect(page.locator("[data-rolling=true]")).to_have_count(1)
        page.clock.run_for(1000)
        expect(page.locator(".rc-verdict")).to_contain_text(verdict)
        page.clock.run_for(12_000)
    expect(page.locator(".rc-graphic:visible")).to_have_count(0)


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (800, 600)])
def test_two_scenes_fit_the_source_on_a_transparent_page(table, watch, width, height):
    table["Hunt on the docks"].put_on_air()
    table["Hunt on the docks"].split({"Alice": "Cécil", "Bob": "Eugène"})
    page, scale = watch(width=width, height=height), width / 1920
    lower, corner = (page.locator(SCENE + each).bounding_box() for each in (".rc-lower", ".rc-corner"))
    assert (lower["x"], lower["width"]) == pytest.approx((64 * scale, 1792 * scale), abs=1)
    assert lower["y"] + lower["height"] == pytest.approx(height - 48 * scale, abs=1)
    assert (corner["x"] + corner["width"], corner["y"]) == pytest.approx((width - 64 * scale, 48 * scale), abs=1)
    for element in ("html", "body"):
        expect(page.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_an_address_can_pick_one_component_or_the_corner(table, watch):
    table["The crane"].put_on_air()
    table["Market chase"].put_on_air(beside=True)
    alone = watch("?only=chase", width=896, height=340).locator(".rc-graphic")
    expect(alone).to_have_attribute("data-kind", "chase")
    assert alone.bounding_box()["width"] == pytest.approx(896, abs=1)
    expect(watch("?layout=corner").locator(".rc-corner:visible")).to_have_count(2)


def test_reduced_motion_moves_nothing(table, watch):
    page = watch(scene="The crane", motion=False)
    stop_the_clock(page)
    table["The crane"].roll()
    expect(page.locator("[data-state=tumbling]").first).to_have_css("animation-name", "rc-fade")


@pytest.mark.parametrize("layout", ["lower-third", "corner"])
def test_long_names_stay_text_and_cover_no_number(watch, layout):
    with Table() as table:
        for number, name in enumerate(NAMES):
            sheet = {"percent": {"con": 50}, "attributes": {"agility": 0}}
            table.add_character(Character(name, player=not number, move=8 + 2 * (not number), **sheet))
        check = table.add_scene("a", "check", who=NAMES[1], skill="climbing", difficulty=15, modifier=-1, failures=2)
        gaps = dict(zip(NAMES[1:], (2, 3, 3.5), strict=True))
        chase = table.add_scene("b", "chase", fugitive=NAMES[0], pursuers=gaps, terrain="alley", show_odds=False)
        tally = table.add_scene("c", "tally", hunters=NAMES[:1], quarry=NAMES[1:])
        check.roll()
        chase.roll(faces=[10])
        chase.attempt(faces=[1] * 8)
        tally.roll(faces=[0] * 6)
        page = watch(f"?layout={layout}", on=table, motion=False)
        for scene in (check, chase, tally):
            scene.put_on_air()
            expect(page.get_by_role("region", name=scene.name, exact=True)).to_be_attached()
            expect(page.locator(SCENE)).to_have_count(1)
            page.evaluate("document.fonts.ready.then(() => null)")
            assert page.evaluate(COVERING) == []
            expect(page.locator("img, .rc-name :not(rc-rulers, rc-ruler)")).to_have_count(0)


def test_the_launcher_may_be_opened_first_and_a_roll_missed_is_not_replayed(table, new_page):
    port, chase = free_port(), table["Market chase"]
    launcher = table.overlay(port).launcher
    table.overlay().close()
    page = new_page(launcher.as_uri())
    chase.put_on_air()
    table.overlay(port)
    expect(page.locator(".rc-gap strong")).to_have_text("10")

    table.overlay().close()
    stop_the_clock(page)
    chase.roll(risk=3, faces=[16])
    expect(page.locator(".rc-gap strong")).to_have_text("10")
    table.overlay(port)
    page.clock.resume()
    rolling = "[data-rolling=true], [data-state=tumbling]"
    expect(page.locator(f".rc-d20-sum [data-face='16'], {rolling}").first).to_be_attached()
    assert page.locator(rolling).count() == 0
    assert page.locator(".rc-d20-sum strong").text_content() == "19"


def test_the_page_says_when_it_has_drawn(table, watch):
    page = watch()
    table["The crane"].put_on_air()
    expect(page.locator(SCENE)).to_be_visible()
    (feed,) = table.overlay()._server.sockets
    until(lambda: feed.keeps_up)


def test_ten_overlays_at_once(table, browser):
    table["Hunt on the docks"].put_on_air()
    with browser.new_context() as context:
        pages = [context.new_page() for _ in range(10)]
        for page in pages:
            page.goto(table.overlay(port=0).url)
        table["Hunt on the docks"].roll(faces=WIN)
        for page in pages:
            expect(page.get_by_role("status")).to_contain_text("Hunters 1, quarry 0")


def test_dice_are_silent_until_sounds_are_switched_on(table, watch):
    page = watch(scene="Hunt on the docks")
    page.evaluate(
        "() => { window.knocks = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => knocks++; }"
    )
    for sounds, wins in ((False, 1), (True, 2)):
        table.sounds = sounds
        table["Hunt on the docks"].roll(faces=WIN)
        expect(page.get_by_role("status")).to_contain_text(f"Hunters {wins}")
        assert bool(page.evaluate("knocks")) == sounds


def test_the_overlay_uses_nothing_that_obs_30_lacks():
    styles, script = ((STATIC / "overlay" / name).read_text(encoding="utf-8") for name in ("overlay.css", "overlay.js"))
    assert not re.findall(r":has\(|@container|color-mix|oklch|[{;](?:rotate|translate|scale):|&", styles)
    assert not re.findall(r"\.(?:toSorted|toReversed|toSpliced|groupBy|withResolvers)\(", script)


def test_level_pursuers_share_a_place_and_ordinary_names_are_whole(table, watch):
    names = ["Maëlle de Kerguézec", "Sergeant Dvořák", "The Hound"]
    for name in names:
        table.add_character(Character(name, skills={"running": 8}))
    chase = table.add_scene(
        "Level", "chase", fugitive=names[0], pursuers=dict.fromkeys(names[1:], 10), terrain="street"
    )
    chase.roll(faces=[10])
    chase.attempt(faces=[6] * 6)
    page = watch("?fade=0", "Level")
    expect(page.locator(".rc-runner-name")).to_have_text(["The Hound · Sergeant Dvořák", names[0]])
    assert page.locator(".rc-ruler-mark").all_text_contents() == ["20", "30", "40", "50 m"]
    page.evaluate("document.fonts.ready")
    whole = page.locator(".rc-attempt .rc-name").evaluate_all("all => all.map(e => e.scrollWidth <= e.clientWidth)")
    assert whole == [True] * 3


def test_a_graphic_that_has_left_the_air_is_freed(watch, table):
    page = watch(scene="Market chase")
    expect(page.locator(SCENE)).to_be_visible()
    page.evaluate("(scene) => { window.left = new WeakRef(document.querySelector(scene)) }", SCENE)
    stop_the_clock(page)
    table["The crane"].put_on_air()
    expect(page.locator("[data-kind=check]")).to_be_attached()
    for _ in range(3):  # the first roll comes while the chase is wiping out, and the next ones let go of it
        table.roll("1d6")
        expect(page.locator("[data-kind=tray]")).to_have_attribute("data-rolling", "true")
        page.clock.run_for(2000)
        expect(page.locator("[data-kind=tray]")).to_have_attribute("data-rolling", "false")
    page.request_gc()
    assert page.evaluate("left.deref() === undefined")


def test_an_obstacle_that_nobody_tried_leaves_when_the_gm_ends_the_chase(table, watch):
    page, chase = watch(scene="Market chase", motion=False), table["Market chase"]
    chase.roll(risk=3, faces=[16])
    expect(page.locator(".rc-obstacle-box")).to_have_attribute("data-gone", "false")
    chase.end("caught")
    expect(page.locator(".rc-obstacle-box")).to_have_attribute("data-gone", "true")
