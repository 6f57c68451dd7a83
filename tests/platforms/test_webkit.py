"""A seat, a voter and a learner in WebKit, at the size of a phone."""

import shutil

import pytest
from selenium import webdriver

from platforms.window import Window
from rollcast import Lesson, Table
from rollcast.apps.lesson.progress import Progress
from support.evening import until
from support.front_end import FrontEnd
from support.pictures import copy_sample, noise

SLIM_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; }"  # or it would keep the window wider than a phone
# What sticks out of the page, and the graphics that are not scaled to its width or don't get their height.
MISFITS = """() => {
  const box = (each) => each.getBoundingClientRect();
  const frames = [...document.querySelectorAll(".rc-scaled")];
  const differs = (each, side) => Math.abs(box(each)[side] - box(each.firstChild)[side]) > 1;
  return [
    ...(document.documentElement.scrollWidth > innerWidth ? ["the page"] : []),
    ...frames.filter((each) => differs(each, "width") || differs(each, "height")).map((each) => each.textContent),
  ];
}"""


class Phone(Window):
    def resize(self, width, height):
        self.driver.set_window_size(width, height)
        self.until(lambda: self.evaluate("() => innerWidth") == width, "not as narrow as a phone")
        toolbar = height - self.evaluate("() => innerHeight")
        self.driver.set_window_size(width, height + toolbar)
        self.until(lambda: self.evaluate("() => innerHeight") == height, "not as tall as a phone")

    def look(self, name):
        self.gone("[data-rolling=true]")
        self.until(lambda: self.evaluate("() => document.getAnimations().every((each) => each.playState != 'running')"))
        self.evaluate("() => Promise.all([document.fonts.ready, ...[...document.images].map((each) => each.decode())])")
        self.evaluate("() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))")
        self.screenshot(name)
        assert self.evaluate(MISFITS) == self.evaluate("() => errors") == []


@pytest.fixture
def open_phone(monkeypatch, tmp_path):
    (tmp_path / "gtk-3.0").mkdir()
    (tmp_path / "gtk-3.0" / "gtk.css").write_text(SLIM_TOOLBAR)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    options = webdriver.WebKitGTKOptions()
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))) as driver:
        yield lambda url: Phone(driver, url, 375, 667)


@pytest.fixture
def table(tmp_path):
    with Table.open(copy_sample(tmp_path), face={20: 16, 6: 6, 10: 5}.get) as opened:
        yield opened


def test_a_seat_plays_a_chase_and_a_tally_and_gets_a_handout(table, page, open_phone, tmp_path):
    table["Market chase"].put_on_air()
    seats = table.seats(0, share=False)
    seat = open_phone(seats.url("Šárka"))
    seat.find("[data-key='3']", "%")
    seat.look("seat-risk")
    seat.click("[data-key='3']")
    seat.find("[data-key=climb]", "Chance to escape.*Climbing vs 15")
    seat.look("seat-ways")
    page.do("set_stage", {"seat_rolls": True, "seat_dice": True})
    seat.click("summary", "tap to roll")
    seat.click(".rc-phone-sheet button", "Climbing")
    seat.find(".rc-phone-dice")
    seat.look("seat-dice")
    page.do("set_stage", {"seat_rolls": False, "seat_dice": False})
    seat.click("summary", "^Your sheet$")
    seat.click("[data-key=climb]")
    seat.find("[data-key='3']")
    assert table["Market chase"].turns == 1

    table["Hunt on the docks"].put_on_air()
    seat.driver.get(seats.url("Alice"))
    seat.click("[data-key=roll]")
    seat.find("[data-key=spend]", "Chance to win")
    seat.look("seat-tie")

    (tmp_path / "map.png").write_bytes(noise((600, 400)))
    table.show_card("The map", image="map.png", countdown=600)
    seat.find(".rc-screen-card img")
    seat.find("[role=timer]", r"^(10:00|\d:\d\d)$")
    seat.look("seat-handout")


def test_a_voter_votes(table, open_phone):
    table["Market chase"].put_on_air()
    table["Market chase"].roll(risk=3)
    voter, vote = open_phone(table.voters.phones(0, share=False)), table.vote(seconds=600)
    voter.click("button[data-key=climb]")
    voter.find("[role=status]", "Your vote")
    until(lambda: vote.counts["climb"] == 1)
    voter.look("voter")


def test_a_learner_joins_predicts_and_tries_it(open_phone, monkeypatch):
    monkeypatch.setattr(Progress, "opened", {})
    lesson = Lesson("check")
    learner = open_phone(lesson.room(0, share=False).url)
    learner.find("button", "^Join$")
    learner.look("learner-join")
    learner.click("button", "^Join$")
    learner.click("button", "It passes")
    learner.find("[aria-pressed=true]")
    learner.look("learner-question")
    assert "error" not in FrontEnd(lesson).ask("answer", {"step": 1})
    learner.find(".rc-lesson-verdict[data-right=true]")
    learner.look("learner-answer")
    learner.click("button", "Try it yourself")
    learner.click("[data-key=roll]")
    learner.find(".rc-stamp")
    learner.look("learner-try")
