"""What every phone is told of the teacher's step. It is worked out once, however many learners there are."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypedDict, TypeVar

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import whole
from rollcast_rules.base.text import LANGUAGES, current_language, in_language
from rollcast_rules.kinds.tally import Tally

from ..charts import ChartTable, line_up
from ..progress import Progress
from ..view import Asked, ShownScene, asked_view, question_view, shown_scenes, step_graphic
from ..wording import paragraphs

T = TypeVar("T")


class Reveal(TypedDict):
    rolls: bool  # it throws dice, so its words wait until they land
    truth: str
    answer: list[str]


class BoardView(TypedDict):
    lesson: str
    number: int
    steps: int
    title: str
    text: list[str]
    graphics: list[ShownScene]
    sides: ChartTable | None
    question: Asked | None
    reveal: Reveal | None
    canTry: bool


class Board:
    """Make it under the lesson's lock. After that it needs none."""

    def __init__(self, progress: Progress) -> None:
        self.lesson, self.revision = progress, progress.engine.revision
        self.script, self.step, self.revealed = progress.script, progress.step, progress.revealed
        self.question = progress.question_id(progress.index) if self.step.ask else None
        asked = progress.spoilers(progress.index)
        # A learner can play their way to any position, so it is not enough to keep back the odds that are asked for.
        self.priced = not asked.any_odds()
        self.can_try = self.revealed and self.step.scene is not None and not asked.rollers(self.step.scene)
        self._views = in_each_language(lambda: self._draw(progress))

    @property
    def view(self) -> BoardView:
        return self._views[current_language()]

    def guess(self, said: object) -> str:
        """Refuses what is no answer, by the question alone."""
        question = self.view["question"]
        if question is None or self.revealed:
            raise Refused("class.too-late")
        if not question["options"]:
            return str(whole(0, 100)(said))
        if said not in [option["key"] for option in question["options"]]:
            raise Refused("error.not-allowed")
        return str(said)

    def _draw(self, progress: Progress) -> BoardView:
        step, asked = self.step, progress.spoilers(progress.index)
        blanks = progress.blanks(progress.index, step.text, step.question, step.answer)
        game = self.script.translated((step.after if self.revealed else step.before).game)
        question = question_view(progress, asked, blanks)
        reveal: Reveal | None = None
        if self.revealed and step.has_reveal:
            reveal = {
                "rolls": step.rolls_on_reveal and step.after.rolled,
                "truth": question["verdict"]["truth"] if question and question["verdict"] else "",
                "answer": paragraphs(step.answer, blanks),
            }
        scenes = {each: game.scenes[each] for each in shown_scenes(progress, asked)}
        return {
            "lesson": progress.title(),
            "number": progress.index + 1,
            "steps": len(self.script.steps),
            "title": progress.title(progress.index),
            "text": paragraphs(step.text, blanks) + ([] if step.has_reveal else paragraphs(step.answer, blanks)),
            "graphics": [{"id": each, "graphic": step_graphic(progress, scene)} for each, scene in scenes.items()],
            "sides": line_up(step, asked, revealed=False) if not scenes and isinstance(step.scene, Tally) else None,
            "question": asked_view(step, blanks) if step.ask else None,
            "reveal": reveal,
            "canTry": self.can_try,
        }


def in_each_language(draw: Callable[[], T]) -> dict[str, T]:
    drawn = {}
    for language in LANGUAGES:
        with in_language(language):
            drawn[language] = draw()
    return drawn
