"""A notebook's one room. It follows the teacher from lesson to lesson, and outlasts their cells."""

from __future__ import annotations

import threading
from contextlib import nullcontext, suppress
from datetime import datetime
from functools import partial
from typing import ClassVar

from rollcast_rules.base.errors import Refused

from ....engine.background import Batched
from ....engine.listeners import PHONES, WIDGETS
from ....engine.locking import afterwards
from ....engine.sandbox import Sandbox
from ....files import config
from ....server.phones.phone_server import PhoneServer
from ....server.remembered import remembering
from ..progress import Progress
from . import saved
from .board import Board
from .learner_phones import LearnerPhones
from .marking import mark_predictions

USUAL_PORT = 7660
_REDRAW_SECONDS = 0.2  # the projector is drawn once for all the answers that came in meanwhile


class Classroom:
    """One class, from the opening of its room to the closing. A restart in between leaves it saved, but not served."""

    latest: ClassVar[Classroom | None] = None  # a closed one stays for its results, until the next is opened

    def __init__(self, lesson: Progress) -> None:
        self.host = Sandbox()  # the server's, whose notices belong to no one lesson
        self.server = PhoneServer(self.host, USUAL_PORT)
        self.phones = LearnerPhones(lesson.engine.exclusively(lambda: Board(lesson)), self._changed)
        self.lesson = lesson  # the one that the phones follow
        self._listener = partial(self._publish, lesson)
        self._port: int | None = None  # the one that it is saved under, until it is closed
        self.left_at: datetime | None = None  # when a room that is not served was left open
        self._saved_classes = saved.all_classes()
        self._saving = threading.Lock()
        self._catch_up_soon = Batched(_REDRAW_SECONDS, self._catch_up)
        self.host.listeners.add(self._changed, WIDGETS)

    @classmethod
    def open(cls, lesson: Progress, port: object, share: object, public_url: object) -> Classroom:
        """Open a room, or move the open one. A room that was left open goes on; any other is a new class."""
        room = cls.current() or cls(lesson)
        is_new = room._port is None
        with room._saving, room.phones.lock if is_new else nullcontext():  # phones wait for the saved room
            if is_new and port in (None, 0) and (left := saved.last(lesson.room_code)) and left.port:
                with suppress(Refused):  # another notebook is still serving it
                    room.server.open(room.phones, left.port, share, public_url)
            if not (is_new and room.is_open):
                room.server.open(room.phones, port, share, public_url)
            served = room.server.view()
            assert served
            if is_new and (left := saved.load(saved.room_file(served["port"]))):
                room.phones.register = left.register
            if room._port and room._port != served["port"]:
                with remembering(room.host):
                    saved.room_file(room._port).unlink(missing_ok=True)
            room._port = served["port"]
        cls.latest = room
        for each in [*Progress.opened.values()]:
            room.take_up(each)
        lesson.engine.exclusively(lambda: room._turn_to(lesson))
        room._catch_up()
        return room

    @classmethod
    def current(cls) -> Classroom | None:
        return cls.latest if cls.latest and cls.latest.is_open else None

    @classmethod
    def recall(cls, lesson: Progress) -> Classroom | None:
        """Read the last class from the config folder, without serving it."""
        cls.latest = None
        if last := saved.last(lesson.room_code):
            cls.latest = room = cls(lesson)
            room.phones.register, room._port = last.register, last.port
            room.left_at = last.saved_at if last.port else None
        return cls.latest

    @classmethod
    def unfinished(cls, lesson: Progress) -> Classroom | None:
        """Returns the room that is open, or was left open. That one is read anew, in case another notebook has it."""
        room = cls.recall(lesson) if cls.latest and cls.latest.left_at else cls.latest
        return room if room and room._port else None

    @property
    def other_classes(self) -> list[saved.SavedRoom]:
        own = self.phones.register.key
        return [each for each in self._saved_classes if each.register.key != own and each.register.marked]

    @property
    def is_open(self) -> bool:
        return self.server.has(self.phones)

    def take_up(self, lesson: Progress) -> None:
        """Make a lesson this class's own, without the answers that a rehearsal or another class was given."""

        def agree() -> None:
            with self.phones.lock:
                register = self.phones.register
                if is_new := lesson.room_code != register.code:
                    lesson.start_afresh(register.code, 0 if lesson.guesses or lesson.room_code else lesson.index)
                mark_predictions(register, lesson)
                if is_new and (asked := register.polls_of(lesson.id)):  # only the room remembers how far it had come
                    lesson.index = max(lesson.index_of(question) or 0 for question in asked)
            lesson.save_and_announce()
            with self.phones.lock:
                self.phones.put_up(self.phones.board)  # scores may have moved

        lesson.engine.exclusively(agree)

    def follow(self, lesson: Progress) -> None:
        """Bring the phones to this lesson. Call it under the lesson's lock."""
        if lesson is not self.lesson:
            self._turn_to(lesson)

    def _turn_to(self, lesson: Progress) -> None:
        self.lesson.engine.listeners.remove(self._listener)
        self.lesson, self._listener = lesson, partial(self._publish, lesson)
        lesson.engine.listeners.add(self._listener, PHONES)
        self.take_up(lesson)

    def forget(self, lesson: Progress) -> None:
        with self.phones.lock:
            for question in self.phones.register.polls_of(lesson.id):
                del self.phones.register.polls[question]
        if self.is_open:
            self.take_up(lesson)
        afterwards(self._save)

    def unmark(self, question: str) -> None:
        """Take back a question's points. Its predictions stand, and learners can change them."""
        with self.phones.lock:
            if poll := self.phones.register.polls.get(question):
                poll.right = None
        afterwards(self._save)

    def set_locked(self, locked: bool) -> None:
        self.phones.register.locked = locked
        afterwards(self._catch_up)

    def remove(self, number: object) -> None:
        self.phones.remove(number)
        afterwards(self._catch_up)

    def close(self) -> None:
        self.lesson.engine.listeners.remove(self._listener)
        self.phones.empty()
        with self._saving:
            self.server.shut(self.phones)
            port, self._port, self.left_at = self._port, None, None
            if port:
                with remembering(self.host):
                    config.save(saved.results_file(self.phones.register), self.phones.register.json())
                    saved.room_file(port).unlink(missing_ok=True)
        self._catch_up()

    def _publish(self, lesson: Progress) -> None:
        if lesson is self.lesson and not self.phones.board.shows(lesson):
            board = Board(lesson)
            with self.phones.lock:
                mark_predictions(self.phones.register, lesson)
                self.phones.put_up(board)
            self._changed()
            afterwards(self._save)

    def _changed(self) -> None:
        if self.is_open:
            self._catch_up_soon()

    def _catch_up(self) -> None:
        self._save()
        for lesson in [*Progress.opened.values()]:
            lesson.engine.redraw()

    def _save(self) -> None:
        with self._saving, remembering(self.host):
            if self._port:
                with self.phones.lock:
                    state = self.phones.register.json()
                config.save(saved.room_file(self._port).name, state)
