"""The lesson component."""

from __future__ import annotations

import os
from typing import Any

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Fields, flag
from rollcast_rules.base.text import in_language, text

from ...engine.core import exclusive
from ...notebook.requests import Request, Requests
from ...notebook.traits import GameTrait, GameTraits
from ...notebook.widget import WIDGET_OPTIONS, GameWidget
from .progress import Progress
from .room.classroom import Classroom
from .room.controls import Room, room_requests
from .script import lesson_path
from .view import LessonView, lesson_view


class Lesson(GameWidget, GameTraits):
    """A lesson on scripted dice: "check", "chase", "tally", "d100", "d20", or a teacher's own file.

    Set `step`, which counts from 1, to move through it.
    """

    _SHOWS = "lesson"
    _progress: Progress

    step: GameTrait[int] = GameTrait(lambda self: self._progress.index + 1, lambda self, number: self._go(number))

    def __init__(self, lesson: str | os.PathLike[str], **options: Any) -> None:
        Fields(options, WIDGET_OPTIONS)
        self._progress = Progress.of(lesson_path(lesson), str(options.get("language")))
        super().__init__(self._progress.engine, **options)
        if (room := Classroom.latest or Classroom.recall(self._progress)) and room.is_open:
            room.take_up(self._progress)

    @exclusive
    def reset(self) -> None:
        """Go back to the first step, and forget every prediction, the room's too."""
        room = Classroom.unfinished(self._progress)
        self._progress.start_afresh()
        if room:
            room.forget(self._progress)
        self._progress.save_and_announce()

    def room(self, port: int | None = None, share: bool = True, public_url: str | None = None) -> Room:
        """Let learners predict on their own phones, and return the room.

        A notebook has one room, which follows the lesson being taught. `share=False` keeps it to this computer.
        `public_url` is the address of your own tunnel or proxy.
        """
        return Room(Classroom.open(self._progress, port, share, public_url), self)

    def _lead(self) -> None:
        if room := Classroom.current():
            room.follow(self._progress)

    @exclusive
    def _go(self, number: object) -> None:
        self._progress.go(number)
        self._lead()

    def _view(self) -> LessonView:
        return lesson_view(self._progress)

    def _requests(self, request: Request) -> Requests:
        progress, given = self._progress, Fields(request.args)

        def lead_this_step() -> None:
            if given.values.get("step") != progress.index + 1:
                raise Refused("error.stale")
            self._lead()

        def answer() -> None:
            lead_this_step()
            progress.reveal(given.values.get("guess"))

        def ask_again() -> None:
            lead_this_step()
            if room := Classroom.unfinished(progress):
                room.unmark(progress.question_id(progress.index))
            progress.ask_again()

        return {
            "go": lambda: self._go(given.values.get("step")),
            "answer": answer,
            "ask_again": ask_again,
            "roll_many": lambda: progress.roll_many(given.values.get("count")),
            "try": lambda: progress.try_it(given.need("on", flag)),
            "reset": self.reset,
            **room_requests(progress, request.args),
        }

    def _play(self, request: Request) -> None:
        if not self._progress.trying:
            raise Refused("error.stale")
        super()._play(request)

    def __repr__(self) -> str:
        with in_language(self._engine.language):
            return str(text("summary.lesson", title=self._progress.title(), count=len(self._progress.script.steps)))
