"""Every component can be used by keyboard, by finger and with a screen reader, and seen from the back row."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rollcast import ChaseTrack, DiceTray, DifficultyDial, Lesson, OpposedTally, Replay, RuleCard
from support.browser_play import button

ROOT = Path(__file__).parents[2]
AXE = ROOT / "widgets/js/node_modules/axe-core/axe.min.js"
STILL = "*, ::before, ::after { animation: none !important; transition: none !important }"
# axe is slow, so it skips a map or a box that has not changed, and checks only colours in the dark theme.
SERIOUS = """async () => {
  window.seen ??= new Set();
  const parts = [...document.querySelectorAll(".rc-map, .rc-box")], found = [];
  const within = { include: ".rc-app", exclude: parts.filter((each) => seen.has(each.outerHTML)) };
  for (const each of parts) seen.add(each.outerHTML);
  for (const dark of [false, true]) {
    document.body.classList.toggle("dark", dark);
    const rules = dark ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
    const { violations } = await axe.run(within, { resultTypes: ["violations"], iframes: false, ...rules });
    for (const { id, impact, nodes } of violations)
      if (["serious", "critical"].includes(impact))
        found.push(...nodes.map((node) => `${dark ? "dark" : "light"} ${id}: ${node.html.slice(0, 130)}`));
  }
  return found;
}"""
# A heatmap's cells are as large as the grid allows, and the arrow keys move among them.
CONTROLS = """[...document.querySelectorAll(".rc-app :is(button, select, summary, input, textarea, [role=slider])")]
  .filter((each) => each.checkVisibility() && !each.matches(":disabled, td *, [role=gridcell]"))"""
TOO_SMALL = f"""{CONTROLS}.filter((each) => {{
  const {{ width, height }} = (each.closest("label") ?? each).getBoundingClientRect();
  return Math.min(width, height) < 43.5;
}}).map((each) => `small: ${{each.outerHTML.slice(0, 130)}}`)"""
OUT_OF_REACH = f"""{CONTROLS}.filter((each) => each.tabIndex < 0).map((each) => `no tab stop: ${{each.outerHTML}}`)"""
SIDEWAYS = "document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : []"


@pytest.fixture
def tablet(show):
    """Shows a widget on a tablet. Returns the page, and a function that notes what is wrong with it just now."""
    if not AXE.is_file():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("These need axe-core: run `npm ci` in widgets/js.")
    faults = []

    def open_widget(widget):
        page = show(widget, width=820, height=1180, has_touch=True)
        page.add_script_tag(path=AXE)
        page.add_style_tag(content=STILL)

        def look(state):
            expect(page.locator("[data-rolling=true]")).to_have_count(0)
            found = [each for check in (SERIOUS, TOO_SMALL, OUT_OF_REACH, SIDEWAYS) for each in page.evaluate(check)]
            faults.extend(f"{state}: {each}" for each in found)

        return page, look

    open_widget.faults = faults
    return open_widget


def test_the_checks_can_fail(tablet):
    page, look = tablet(RuleCard())
    page.add_style_tag(content=".rc-app h2 { color: #222 } .rc-app select { max-width: 9px; min-width: 0 !important }")
    page.evaluate("document.querySelector('button').tabIndex = -1")
    look("spoilt")
    assert {fault.split(":")[1].strip() for fault in tablet.faults} == {
        "light color-contrast",
        "dark color-contrast",
        "small",
        "no tab stop",
    }


def test_components(tablet):
    dial, chase, tally, tray = DifficultyDial(skill=7), ChaseTrack(), OpposedTally(), DiceTray(dice="4d6kh3", target=15)
    dial.roll(faces=[1, 2])
    chase.roll(3, faces=[19])
    tally.roll(faces=[90, 1, 90, 2])
    tray.roll(faces=[6, 1, 5, 4])
    for widget in (dial, chase, tally, tray, RuleCard()):
        page, look = tablet(widget)
        look(type(widget).__name__)
        page.close()
    assert tablet.faults == []


def test_the_dashboard(tablet, table):
    table["Hunt on the docks"].roll(faces=[70, 20, 2, 80, 8])
    table["Market chase"].put_on_air()
    table["The vault door"].roll(faces=[1, 4])
    table.overlay(port=0)
    page, look = tablet(table.dashboard())
    page.locator(".rc-why-button").first.tap()
    button(page, "Real dice").tap()
    look("chase")
    page.get_by_role("tab", name="The vault door").tap()
    expect(button(page, "Reveal result")).to_be_visible()
    look("held check")
    for opener in page.locator(".rc-top [aria-pressed]:not([aria-keyshortcuts])").all():
        opener.tap()
        look(page.locator(".rc-drawer").get_attribute("aria-label"))
        opener.tap()
    page.get_by_role("tab", name="Hunt on the docks").tap()
    expect(page.get_by_role("heading", name="Hunt on the docks", level=2)).to_be_visible()
    button(page, "Edit scene").tap()
    page.get_by_role("tab", name="Hunt on the docks").press("?")  # a touch screen has no button for it
    expect(page.get_by_role("complementary", name="Keyboard shortcuts")).to_be_visible()
    look("scene form and keys")
    page.keyboard.press("?")
    button(page, "Character").tap()
    look("character form")
    tablet(table.audience_view())[1]("audience")
    assert tablet.faults == []


def test_the_prep_bench(tablet, table):
    page, look = tablet(table.prep())
    for tab in page.get_by_role("tab").all():
        tab.tap()
        expect(tab).to_have_attribute("aria-selected", "true")
        if tab.inner_text() == "Evening":
            button(page, "Add a roll").tap()
            expect(page.get_by_role("group", name="Prepared roll")).to_be_visible()
        look(tab.inner_text())
    page.get_by_role("tab").first.tap()
    for scene in ("Market chase", "Hunt on the docks"):
        page.get_by_role("button", name=scene).first.tap()
        expect(page.get_by_role("tabpanel").first.get_by_label("Name", exact=True)).to_have_value(scene)
        look(scene)
    assert tablet.faults == []


def test_lessons_and_replay(tablet):
    for name, step in (("check", 2), ("check", 9), ("chase", 8), ("tally", 1)):
        lesson = Lesson(name)
        lesson.step = step
        lesson._progress.reveal({"check": "50", "chase": "0", "tally": "Cécil"}[name])
        page, look = tablet(lesson)
        look(f"{name} {step}")
        page.close()
        lesson.reset()
    replay = Replay(ROOT / "examples/sample-evening.jsonl")
    replay.position = replay.steps // 2
    tablet(replay)[1]("replay")
    assert tablet.faults == []


def test_each_component_plays_by_keyboard_and_resets(show):
    for component in (DifficultyDial(skill=-9), ChaseTrack(), OpposedTally(), DiceTray()):
        page = show(component)
        page.keyboard.press("Tab")
        page.keyboard.press("Tab")
        page.keyboard.press("r")
        expect(button(page, "Undo")).to_be_enabled()
        button(page, "Reset").press("Enter")
        expect(page.get_by_role("alert").get_by_role("button", name="Reset")).to_be_focused()
        page.keyboard.press("Enter")
        expect(button(page, "Undo")).to_be_disabled()
        assert component._engine.history.log == []
        page.close()


def test_the_projector_layout_fills_the_screen(show):
    lesson = Lesson("check")
    lesson.reset()
    page = show(lesson, width=1920, height=1080)
    before = page.locator(".rc-lesson-step h2").bounding_box()["height"]
    button(page, "Projector").click()
    expect(button(page, "Projector")).to_have_attribute("aria-pressed", "true")
    page.wait_for_function(
        f"document.querySelector('.rc-lesson-step h2').getBoundingClientRect().height > {1.3 * before}"
    )
    assert page.locator(".rc-app").bounding_box() == {"x": 0, "y": 0, "width": 1920, "height": 1080}
    expect(button(page, "Show the answer")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(button(page, "Projector")).to_have_attribute("aria-pressed", "false")
    page.wait_for_function("document.fullscreenElement === null")


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (800, 600)])
def test_a_small_projector_keeps_the_charts_in_sight(show, width, height):
    lesson = Lesson("check")
    lesson.reset()
    page = show(lesson, width=width, height=height)
    button(page, "Projector").click()
    for step in (2, 3, 6, 9):
        lesson.step = step
        lesson._progress.reveal("50")
        expect(page.get_by_text(f"Step {step} of 9")).to_be_visible()
        expect(button(page, "Try it yourself")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".rc-lesson-chart :is(table, ul, .rc-plot)").last).to_be_in_viewport(ratio=0.99)
    lesson.reset()


def test_a_long_answer_leaves_the_join_code_on_the_projector(show):
    lesson = Lesson("chase", language="fr")
    lesson.step = 5
    lesson.room(port=0, share=False)
    page = show(lesson, width=1024, height=635)
    button(page, "Projecteur").click()
    button(page, "Revenir à la leçon").click()
    page.keyboard.press("PageDown")
    expect(page.locator(".rc-lesson-answer p").last).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".rc-room-address")).to_be_in_viewport(ratio=0.99)


def test_no_risk_is_left_alone_on_its_row(show):
    lesson = Lesson("chase")
    lesson.step = 8
    for widget, risks in ((lesson, ".rc-lesson-options button"), (ChaseTrack(), ".rc-risk-picker label")):
        page = show(widget, has_touch=True)
        expect(page.locator(risks)).to_have_count(11)
        for width in range(500, 800, 20):
            page.set_viewport_size({"width": width, "height": 1024})
            tops = page.locator(risks).evaluate_all("(all) => all.map((each) => each.offsetTop)")
            assert tops.count(tops[-1]) in (5, 11)


SMALLEST_LABEL = """() => Math.min(...[...document.querySelectorAll(".rc-graphic :is(span, b, strong)")]
  .filter((each) => each.offsetWidth > 9 && each.textContent)
  .map((each) => parseFloat(getComputedStyle(each).fontSize) * each.getBoundingClientRect().width / each.offsetWidth)
)"""


def test_graphics_can_be_read_beside_a_tablets_file_browser(show):
    for widget in (Lesson("check"), ChaseTrack(), OpposedTally()):
        page = show(widget, width=370, height=1024)
        expect(page.locator(".rc-corner")).to_be_visible()
        assert 11 < page.evaluate(SMALLEST_LABEL) < 30
        page.set_viewport_size({"width": 1024, "height": 768})
        expect(page.locator(".rc-lower")).to_be_visible()
        page.close()


def test_leaving_the_projector_before_full_screen_is_granted_leaves_that_too(show):
    page = show(DifficultyDial())
    button(page, "Projector").evaluate("""async (button) => {
        window.changes = 0;
        document.addEventListener("fullscreenchange", () => changes++);
        button.click();
        await null; // it is drawn, and full screen is asked for
        button.click();
    }""")
    page.wait_for_function("changes > 0 && document.fullscreenElement === null")
    expect(button(page, "Projector")).to_have_attribute("aria-pressed", "false")
