"""The room as the projector shows it."""

from collections import Counter
from statistics import median
from typing import TypedDict

from rollcast_rules.base.text import text

from ....server.phones.phone_server import PhoneServerView, qr_code
from ..charts import Bar
from ..progress import Progress
from ..step import LessonStep
from .classroom import Classroom
from .learner_phones import MOST_LEARNERS
from .names import name_of
from .register import Predictions

_WHEN = "%Y-%m-%d %H:%M"


class Spread(TypedDict):
    counts: dict[str, int]  # by guess
    right: int
    exact: float | None  # these two are for a chance
    median: float | None


class RoomView(TypedDict):
    server: PhoneServerView
    url: str
    address: str  # to type, with the code
    code: str
    picture: str
    here: bool  # the phones show this lesson
    locked: bool
    learners: int
    full: bool
    answered: int
    tooSoon: bool  # so few have answered that a press for the answer may be a slip
    spread: Spread | None  # once the answer is out: before that, the room would follow its majority
    notices: list[str]


class LearnerRow(TypedDict):
    number: int
    name: str
    connected: bool
    score: tuple[int, int]  # right, and answered


class Results(TypedDict):
    learners: list[LearnerRow]  # in order of arrival, so that no row moves under the pointer
    questions: list[Bar]  # the hardest first
    leftAt: str | None  # when the room was left open, if it is not served now
    otherClasses: list[str]  # when each ended, the latest first


def room_view(room: Classroom, lesson: Progress) -> RoomView | None:
    served, address, register, step = room.server.view(), room.server.address, room.phones.register, lesson.step
    if served is None or address is None:
        return None
    url, question = f"{address}#{register.key}", lesson.question_id(lesson.index) if step.ask else ""
    with room.phones.lock:
        poll, connected = register.polls.get(question, Predictions(lesson.id)), len(room.phones.connected)
        asking = bool(question and register.learners) and not lesson.revealed
        return {
            "server": served,
            "url": url,
            "address": address.removeprefix("http://").removesuffix("/"),
            "code": f"{register.code[:3]}\u00a0{register.code[3:]}",
            "picture": qr_code(url),
            "here": room.lesson is lesson,
            "locked": register.locked,
            "learners": len(register.learners),
            "full": connected >= MOST_LEARNERS,
            "answered": len(poll.guesses),
            "tooSoon": asking and len(poll.guesses) < max(1, connected / 3),
            "spread": _spread(poll, step) if poll.is_marked else None,
            "notices": [str(each) for each in list(room.host.notices.values())],
        }


def _spread(poll: Predictions, step: LessonStep) -> Spread:
    priced = step.outlook if step.ask == "chance" else None
    return {
        "counts": dict(Counter(poll.guesses.values())),
        "right": poll.right_count,
        "exact": priced.odds.chance if priced else None,
        "median": median(map(int, poll.guesses.values())) / 100 if priced else None,
    }


def results_view(room: Classroom) -> Results:
    with room.phones.lock:
        register, connected = room.phones.register, room.phones.connected
        return {
            "learners": [
                {"number": own, "name": name_of(own), "connected": each in connected, "score": register.score(each)}
                for each, own in register.learners.items()
            ],
            "questions": sorted(map(_bar, register.marked), key=lambda bar: bar["share"]),
            "leftAt": f"{room.left_at:{_WHEN}}" if room.left_at else None,
            "otherClasses": [f"{each.saved_at:{_WHEN}}" for each in room.other_classes],
        }


def _bar(poll: Predictions) -> Bar:
    name, right, total = f"{poll.heading['step']} · {poll.heading['lesson']}", poll.right_count, len(poll.guesses)
    return {"name": name, "share": right / total, "figure": str(text("room.were-right", count=right, total=total))}
