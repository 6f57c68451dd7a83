"""The room as the teacher has it: on the projector, in a lesson's buttons, and in Python."""

from __future__ import annotations

from collections import Counter
from statistics import median
from typing import TypedDict

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, Fields, flag, whole
from rollcast_rules.base.text import in_language, text

from ....notebook.requests import Requests, Slow, Unlocked
from ....notebook.widget import GameWidget
from ....server.overlay import KeyedAddress
from ....server.phones.phone_server import PhoneServerView, qr_code
from ....views.common import Download
from ..progress import Progress
from ..view import LessonView, lesson_view
from .classroom import Classroom
from .learner_phones import MOST_LEARNERS, LearnerPhones
from .names import name_of

_WHEN = "%Y-%m-%d %H:%M"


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
    tooSoon: bool  # so few have answered this lesson's question that a press for its answer may be a slip
    notices: list[str]


class Spread(TypedDict):
    counts: dict[str, int]  # by guess
    correct: list[str]  # the guesses that count as right
    right: int
    exact: float | None  # these two are for a chance
    median: float | None


class PollView(TypedDict):
    answered: int
    spread: Spread | None  # once the answer is out: before that, the room would follow its majority


class LearnerRow(TypedDict):
    number: int
    name: str
    connected: bool
    right: int
    answered: int


class QuestionRow(TypedDict):
    lesson: str
    step: str
    right: int
    answered: int


class Results(TypedDict):
    learners: list[LearnerRow]
    questions: list[QuestionRow]  # the hardest first
    leftAt: str | None  # when the room was left open, if it is not served now
    otherClasses: list[str]  # when each ended, the latest first


class TeacherView(LessonView):
    room: RoomView | None
    poll: PollView | None
    results: Results | None


def teacher_view(lesson: Progress) -> TeacherView:
    view, room = lesson_view(lesson), Classroom.latest
    if room is None:
        return {**view, "room": None, "poll": None, "results": None}
    with room.phones.lock:
        return {
            **view,
            "room": _room(room, lesson),
            "poll": _poll(room.phones) if room.follows(lesson) and room.is_open else None,
            "results": _results(room),
        }


def _room(room: Classroom, lesson: Progress) -> RoomView | None:
    served, address, entry = room.server.view(), room.server.address, room.phones.entry
    if served is None or address is None:
        return None
    url = f"{address}#{entry.key}"
    return {
        "server": served,
        "url": url,
        "address": address.removeprefix("http://").removesuffix("/"),
        "code": f"{entry.code[:3]}\u00a0{entry.code[3:]}",
        "picture": qr_code(url),
        "here": room.follows(lesson),
        "locked": room.phones.register.locked,
        "learners": len(room.phones.register.learners),
        "full": room.phones.connected >= MOST_LEARNERS,
        "tooSoon": _is_too_soon(room.phones, lesson),
        "notices": [str(each) for each in list(room.host.notices.values())],
    }


def _is_too_soon(phones: LearnerPhones, lesson: Progress) -> bool:
    if lesson.step.ask is None or lesson.revealed or not phones.register.learners:
        return False
    poll = phones.register.polls.get(lesson.question_id(lesson.index))
    return len(poll.guesses if poll else ()) < max(1, phones.connected / 3)


def _poll(phones: LearnerPhones) -> PollView | None:
    poll, step = phones.poll, phones.board.step
    if step.ask is None:
        return None
    if poll is None or poll.right is None or not poll.guesses:
        return {"answered": len(poll.guesses) if poll else 0, "spread": None}
    priced = step.outlook if step.ask == "chance" else None
    spread: Spread = {
        "counts": dict(Counter(poll.guesses.values())),
        "correct": poll.right,
        "right": poll.right_count,
        "exact": priced.odds.chance if priced else None,
        "median": median(map(int, poll.guesses.values())) / 100 if priced else None,
    }
    return {"answered": len(poll.guesses), "spread": spread}


def _results(room: Classroom) -> Results:
    phones, register = room.phones, room.phones.register
    learners: list[LearnerRow] = []
    for each, number in register.learners.items():
        right, answered = register.score(each)
        name, connected = name_of(number), phones.is_connected(each)
        learners.append({"number": number, "name": name, "connected": connected, "right": right, "answered": answered})
    questions: list[QuestionRow] = [
        {
            "lesson": poll.heading["lesson"],
            "step": poll.heading["step"],
            "right": poll.right_count,
            "answered": len(poll.guesses),
        }
        for poll in register.marked
    ]
    return {
        "learners": learners,  # in order of arrival, so that no row moves under the pointer
        "questions": sorted(questions, key=lambda row: row["right"] / row["answered"]),
        "leftAt": f"{room.left_at:{_WHEN}}" if room.left_at else None,
        "otherClasses": [f"{each.saved_at:{_WHEN}}" for each in room.other_classes],
    }


def room_requests(lesson: Progress, args: Document) -> Requests:
    def open_room() -> None:
        given = Fields(args, ("port", "share", "public_url")).values
        Classroom.open(lesson, given.get("port"), given.get("share", True), given.get("public_url"))

    def served() -> Classroom:
        if room := Classroom.current():
            return room
        raise Refused("class.closed")

    def close_room() -> None:
        if room := Classroom.unfinished(lesson):
            room.close()

    return {
        "open_room": Unlocked(open_room),
        "close_room": Unlocked(close_room),
        "lead_room": lambda: served().follow(lesson),
        "lock_room": lambda: served().set_locked(Fields(args).need("on", flag)),
        "remove_learner": lambda: served().remove(args.get("number")),
        "set_tunnel": Slow(lambda: served().server.set_tunnel(args)),
        "room_results": lambda: _results_file(args),
    }


def _results_file(args: Document) -> Download:
    room = Classroom.latest
    if room is None:
        raise Refused("class.closed")
    others, name, register = room.other_classes, str(text("class.csv-file")), room.phones.register
    if number := Fields(args).get("other", whole(1, len(others)), None):
        name, register = f"{name}-{others[number - 1].saved_at:%Y-%m-%d-%H%M}", others[number - 1].register
    with room.phones.lock:
        return {"name": f"{name}.csv", "content": register.csv(), "type": "text/csv"}


class Room:
    """A room of learners. As a cell's value it shows its lesson, with the QR code."""

    def __init__(self, classroom: Classroom, lesson: GameWidget) -> None:
        self._classroom, self._lesson = classroom, lesson

    @property
    def url(self) -> str:
        """What the QR code holds. Whoever has it can join, until the room is locked."""
        return KeyedAddress(self._classroom.url)

    def close(self) -> None:
        """Send everyone away. The next room is a new class, and this one's results can still be downloaded."""
        self._classroom.close()

    def _ipython_display_(self) -> None:
        self._lesson._ipython_display_()

    def __repr__(self) -> str:
        room = self._classroom
        with in_language(self._lesson._engine.language):
            return str(text("class.summary" if room.is_open else "class.closed"))
