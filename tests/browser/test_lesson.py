import re

import pytest
from playwright.sync_api import expect

from rollcast import Lesson, RuleCard, TeachingPlan
from rollcast_rules.base.text import LANGUAGES, in_language


def test_a_lesson_by_keyboard_alone(show):
    lesson = Lesson("check")
    lesson.reset()
    page = show(lesson, width=1366, height=605)  # a laptop's window, less the launcher's bar
    expect(page.get_by_role("button", name="It passes")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="It passes").focus()
    for key in ("Enter", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".rc-lesson-verdict")).to_contain_text("Right")
    expect(page.locator(".rc-reasons")).to_contain_text("15")
    page.keyboard.press("PageDown")
    slider = page.get_by_role("slider")
    expect(slider).to_be_visible()
    expect(page.locator(".rc-app")).not_to_contain_text("58.3")
    expect(page.locator(".rc-lesson-step")).to_be_focused()
    page.keyboard.press("Tab")
    expect(slider).to_be_focused()
    for key in ("Home", "ArrowRight", "PageDown"):
        page.keyboard.press(key)
    expect(page.locator(".rc-lesson-verdict")).to_have_text("Not quiteThe chance is 58.3%You said: 1%")
    expect(page.locator("td[data-passes=true]")).to_have_count(21)
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_text("Step 1 of 9")).to_be_visible()

    page.get_by_role("button", name="Try it yourself").press("Enter")
    expect(page.get_by_text("Free play")).to_be_visible()
    page.keyboard.press("r")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    page.get_by_role("button", name="Reset").press("Enter")
    page.get_by_role("alert").get_by_role("button", name="Reset").press("Enter")
    expect(page.get_by_text("Predictions right")).to_have_count(0)
    expect(page.get_by_role("button", name="Show the answer")).to_be_visible()


# What the page says at each change, for as long as its dice tumble.
WHILE_ROLLING = """() => {
  window.told = [];
  new MutationObserver(() => {
    if (document.querySelector("[data-rolling=true]"))
      told.push(document.querySelectorAll("[data-right], .rc-lesson-top > span:not([class]), .rc-reasons").length);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def test_no_tick_score_or_reason_comes_before_the_dice_land(show):
    lesson = Lesson("check")
    lesson.reset()
    page = show(lesson)
    page.evaluate(WHILE_ROLLING)
    page.get_by_role("button", name="It passes").click()
    page.get_by_role("button", name="Check my prediction").click()
    expect(page.get_by_text("Predictions right: 1 of 1")).to_be_visible()
    expect(page.locator(".rc-lesson-steps [data-right=true]")).to_have_count(1)
    assert set(page.evaluate("told")) == {0}
    # A step that is already answered is not rolled again.
    for step in (2, 1):
        lesson.step = step
        expect(page.get_by_text(f"Step {step} of 9")).to_be_visible()
    assert set(page.evaluate("told")) == {0}


def test_the_picked_language_reaches_every_component(show):
    lesson, card, fixed = Lesson("tally"), RuleCard(), RuleCard(language="fr")
    page = show(lesson)
    page.get_by_label("Language").select_option("cs")
    expect(page.get_by_role("heading", name="Štvanice")).to_be_visible()
    assert (card.language, fixed.language, RuleCard().language) == ("cs", "fr", "cs")
    page.get_by_label("Jazyk").select_option("en")
    expect(page.get_by_role("heading", name="The tally")).to_be_visible()


@pytest.mark.parametrize("handout", [RuleCard, TeachingPlan])
def test_a_handout_prints_on_one_page(show, handout):
    page = show(handout())
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_text(encoding="utf-8") == handout()._html()
    for language in LANGUAGES:
        with in_language(language):
            page.set_content(handout()._html())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_a_button_opens_the_room_and_closes_it(show, monkeypatch):
    monkeypatch.setattr("rollcast.apps.lesson.room.classroom.USUAL_PORT", 0)
    page = show(Lesson("check"))
    page.get_by_role("button", name="Room").click()
    page.get_by_text("Phones on this network").click()
    expect(page.get_by_text("Only this computer.")).to_be_visible()
    page.get_by_role("button", name="Open the room").click()
    expect(page.locator(".rc-join-address")).to_contain_text("127.0.0.1:")
    page.get_by_text("Lock the room").click()
    expect(page.get_by_role("heading", name="The room is locked")).to_be_visible()
    page.get_by_role("button", name="Connection").click()
    page.get_by_role("button", name="Close the room").click()
    page.get_by_role("alert").get_by_role("button", name="Close the room").click()
    expect(page.get_by_role("button", name="Open the room")).to_be_visible()
