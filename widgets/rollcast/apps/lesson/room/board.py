"""What every phone is told of the teacher's step. It is worked out once, however many learners there are."""

from collections.abc import Callable
from typing import TypeVar

from rollcast_rules.base.text import LANGUAGES, in_language

from ..page import Page, step_page
from ..progress import Progress

T = TypeVar("T")


class Board:
    """Make it under the lesson's lock. After that it needs none."""

    def __init__(self, progress: Progress) -> None:
        self.lesson, self.revision, self.language = progress, progress.engine.revision, progress.engine.language
        self.script, self.step, self.revealed = progress.script, progress.step, progress.revealed
        self.question = progress.question_id(progress.index) if self.step.ask else ""
        # A learner can play their way to any position, so it is not enough to keep back the odds that are asked for.
        self.priced = not progress.spoilers(progress.index).any_odds()
        self.pages = in_each_language(self._page)

    def shows(self, lesson: Progress) -> bool:
        return (self.lesson, self.revision, self.language) == (lesson, lesson.engine.revision, lesson.engine.language)

    def _page(self) -> Page:
        page = step_page(self.lesson, on_phone=True)
        # A phone is small, so a revealed answer takes the text's place.
        return {**page, "text": []} if self.step.has_reveal and page["answer"] else page


def in_each_language(draw: Callable[[], T]) -> dict[str, T]:
    drawn = {}
    for language in LANGUAGES:
        with in_language(language):
            drawn[language] = draw()
    return drawn
