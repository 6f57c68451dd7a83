"""A kind gives its choice once, and gets `choose`, buttons and lesson questions from it."""

from dataclasses import dataclass, replace

import pytest

from rollcast import Lesson, Refused, SceneKind, register
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.model.choice import Choice, Option
from rollcast_rules.model.odds import Odds, Outlook
from rollcast_rules.model.scene import Line, Scene, Step, read_common
from support.evening import request

DOORS = {"left": 0.25, "tajné dveře": 0.75}
LESSON = """version = 1
title = "Doors"
[[scene]]
name = "Hall"
kind = "doors"
[[step]]
ask = "chance"
[[step]]
ask = "best"
then = [{ do = "choose", option = "left" }]
"""


@dataclass(frozen=True, kw_only=True)
class Doors(Scene):
    kind = "doors"
    SETUP = Frozen()
    opened: str | None = None

    @classmethod
    def read(cls, given, cast, rules):
        return cls(**read_common(given), cast=cast, rules=rules)

    @property
    def outcome(self):
        return self.opened

    @property
    def choice(self):
        options = tuple(Option(key, key.title(), "open", {"door": key}) for key in DOORS)
        return None if self.over else Choice("door", "", options)


@pytest.fixture(autouse=True)
def registered(own_kinds):
    prices = Frozen((key, Odds(chance)) for key, chance in DOORS.items())
    register(
        SceneKind(
            scene=Doors,
            verbs={"open": lambda doors, given, _: Step(replace(doors, opened=given.values["door"]), Line("Opened"))},
            graphic=lambda doors, **_: {"opened": doors.opened},
            odds=lambda _: Outlook(Odds(0.75), prices, "tajné dveře"),
        )
    )


def test_its_buttons_are_listed_and_work(table, page, overlay):
    hall = table.add_scene("Hall", "doors")
    hall.put_on_air()
    url = table.overlay(actions=True).actions_url
    listed = {each["name"]: "/" + each["url"].split("/", 5)[5] for each in page.view["address"]["actions"]}
    assert request(f"{url}/roll").status == 409
    assert "Left, Tajné Dveře" in page.notices["action"]
    assert (request(url + listed["Tajné Dveře"]).status, hall.outcome) == (200, "tajné dveře")


def test_the_hold_switch_holds_a_choice(table, page):
    hall = table.add_scene("Hall", "doors")
    assert repr(hall.choice) == "To choose from: left, tajné dveře"
    page.do("set_stage", {"hold": True})
    hall.choose("left")
    assert (hall.held, hall.choice) == (True, None)


def test_a_lesson_asks_about_its_choice(tmp_path):
    file = tmp_path / "doors.toml"
    file.write_text(LESSON, encoding="utf-8")
    lesson = Lesson(file)
    assert lesson._view()["page"]["question"]["prompt"] == "What is the chance of success?"
    lesson.step = 2
    assert [each["label"] for each in lesson._view()["page"]["question"]["options"]] == ["Left", "Tajné Dveře"]
    lesson._progress.reveal("tajné dveře")
    assert lesson._view()["steps"][1][1]
    assert lesson._progress.step.ending.outcome == "left"

    file.write_text(LESSON.replace('"best"', '"outcome"'), encoding="utf-8")
    with pytest.raises(Refused, match="step 2"):
        Lesson(file)
