import re

import pytest
from playwright.sync_api import expect

from rollcast import Lesson, RuleCard, TeachingPlan
from rollcast_rules.text import LANGUAGES, speaking


def test_a_lesson_by_keyboard_alone(show):
    lesson = Lesson("check")
    lesson.reset()
    page = show(lesson)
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
        with speaking(language):
            page.set_content(handout()._html())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
