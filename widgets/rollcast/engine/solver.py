"""Long calculations, off the path of a click."""

from __future__ import annotations

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple

from rollcast_rules.base.errors import Refused, problem_of
from rollcast_rules.base.text import current_language, in_language, text
from rollcast_rules.model.cache import SHARED
from rollcast_rules.model.odds import NotReady

from .background import step_by_step

SHARED.large_solve = threading.Lock()

# The language to answer in, a pure function, then its arguments. A generator answers anew with each value.
Question = tuple[Any, ...]


class Solution(NamedTuple):
    """With neither a value nor a problem, it is still being worked out."""

    value: Any = None
    problem: str | None = None


class Solver:
    """One background thread. An answer is filed under its whole question, so it can never be stale."""

    def __init__(self, on_solved: Callable[[], None], kept: int, latest: int | None = None) -> None:
        """With `latest`, only that many questions wait, and the last one asked is taken first."""
        self._on_solved, self._kept, self._latest = on_solved, kept, latest
        self._lock = threading.Lock()
        self._answers: OrderedDict[Question, Solution] = OrderedDict()
        self._wanted: dict[Question, None] = {}
        self._working = False

    def ask(self, work: Callable[..., object], *args: Hashable, quick: Callable[..., object] | None = None) -> Solution:
        """Returns the solution so far, and queues the question. `quick` is tried first, and may raise `NotReady`."""
        question = (current_language(), work, *args)
        with self._lock:
            if (known := self._answers.get(question)) is not None:
                self._answers.move_to_end(question)
                return known
        if quick:
            try:
                return self._file(question, Solution(quick(*args)))
            except NotReady:
                pass
        with self._lock:
            if self._latest:
                self._wanted = dict.fromkeys([question, *self._wanted][: self._latest])
            self._wanted[question] = None
            self._working = self._working or step_by_step("solver", self._take_next)
            if self._working:
                return Solution()
            self._wanted.clear()
        return self._solve(question)

    def forget_questions(self) -> None:
        """Drop all that has not been started. Whoever still wants an answer asks again."""
        with self._lock:
            self._wanted.clear()

    def _take_next(self) -> bool:
        with self._lock:
            question = next((each for each in self._wanted if each not in self._answers), None)
            if question is None:
                self._working = False
                return False
            del self._wanted[question]
        self._solve(question, self._announce)
        self._announce()
        return True

    def _announce(self) -> None:
        try:
            self._on_solved()
        except Exception:
            logging.getLogger("rollcast").exception("Could not show the odds")

    def _solve(self, question: Question, on_step: Callable[[], None] = lambda: None) -> Solution:
        language, work, *args = question
        with in_language(language):
            try:
                answer = Solution(work(*args))
                if isinstance(steps := answer.value, Iterator):
                    for value in steps:
                        answer = self._file(question, Solution(value))
                        on_step()
            except Refused as refusal:
                answer = Solution(problem=str(refusal))
            except Exception as error:
                logging.getLogger("rollcast").exception("Could not work out the odds")
                answer = Solution(problem=str(text("prep.error.unsolved", problem=problem_of(error))))
        return self._file(question, answer)

    def _file(self, question: Question, answer: Solution) -> Solution:
        with self._lock:
            self._answers[question] = answer
            if len(self._answers) > self._kept:
                self._answers.popitem(last=False)
        return answer
