"""A room of learners, on emulated phones."""

from playwright.sync_api import expect

from rollcast import Lesson
from support.accessibility import serious_faults
from support.browser_play import button
from support.jupyter_lab import free_port
from support.room import restart_room


def test_five_learners_follow_the_teacher(show, new_phone):
    """test_lab.py restarts a real kernel under a learner."""
    lesson, port = Lesson("check"), free_port()
    lesson.room(port, share=False)
    check, tally = (show(each, width=1260, height=714) for each in (lesson, Lesson("tally")))
    typist = new_phone("http://" + check.locator(".rc-join-address").inner_text())
    typist.get_by_label("The code on the screen").fill(check.locator(".rc-join-code").inner_text())
    assert serious_faults(typist) == serious_faults(check, ".rc-app") == []
    button(typist, "Join").tap()
    expect(typist.get_by_text("Step 1 of 9")).to_be_visible()
    phones = [typist, *(new_phone(typist.url) for _ in range(4))]
    for phone in phones[1:]:
        button(phone, "Join").tap()
    expect(check.get_by_text("Joined: 5")).to_be_visible()
    button(check, "Back to the lesson").click()

    for _ in range(2):
        check.keyboard.press("PageDown")
    expect(check.get_by_role("alert")).to_contain_text("has not answered yet")
    button(check, "Show it anyway").click()
    expect(typist.locator(".rc-lesson-verdict")).to_be_visible()
    button(check, "Ask again").click()
    for phone, guess in zip(phones, ["It passes"] * 3 + ["It fails"] * 2, strict=True):
        button(phone, guess).tap()
    expect(check.get_by_text("5 of 5 answered")).to_be_visible()
    button(check, "Show the answer").click()
    expect(typist.locator("[data-rolling=true]")).to_be_attached()
    assert not typist.evaluate(
        "document.querySelector('[data-rolling=true]') && document.querySelector('[data-right]')"
    )
    expect(check.get_by_text("3 of 5 right")).to_be_visible()
    expect(phones[4].locator(".rc-lesson-verdict")).to_have_text("Not quiteIt passesYou said: It fails")
    button(typist, "Try it yourself").tap()
    button(typist, "Roll").tap()
    expect(typist.locator("[data-rolling=true]")).to_be_attached()

    button(check, "Next").click()
    for phone, guess in zip(phones, (60, 50, 50, 30, 90), strict=True):
        phone.get_by_role("slider").fill(str(guess))
        button(phone, "Send my prediction").tap()
    name = typist.get_by_role("heading", level=1).text_content()
    typist.reload()
    expect(typist.get_by_text("Sent: 60%")).to_be_visible()
    expect(check.get_by_text("5 of 5 answered")).to_be_visible()
    assert serious_faults(typist) == []
    button(check, "Show the answer").click()
    expect(check.get_by_text("The room's middle guess: 50%")).to_be_visible()
    expect(typist.locator(".rc-phone-who")).to_have_text(f"{name}Right2/2")
    assert serious_faults(typist) == serious_faults(check, ".rc-app") == []

    button(tally, "Bring them here").click()
    expect(phones[4].get_by_text("Who rolls for the quarry?")).to_be_visible()
    restart_room()
    expect(typist.get_by_role("alert")).to_contain_text("out of reach")
    lesson = Lesson("check")
    check = show(lesson, width=1260, height=714)
    expect(check.get_by_text("Step 2 of 9")).to_be_visible()
    button(check, "Room").click()
    check.get_by_text("Phones on this network").click()
    button(check, "Go on with this class").click()
    expect(typist.get_by_role("alert")).to_have_count(0)
    button(check, "Learners and results").click()
    expect(check.locator(".rc-results .rc-bars li").first).to_contain_text("The 36 cells")
    with check.expect_download() as download:
        button(check, "Download the results (CSV)").click()
    assert f"{name},2,2,It passes,1,60,1" in download.value.path().read_text(encoding="utf-8-sig")
    button(check, f"Remove {name}").click()
    button(check, "Remove").click()
    expect(typist.get_by_role("alert")).to_contain_text("removed")
