"""How far a learner has come in one lesson. It is kept in the config folder, and outlasts the widget and the kernel."""

import json
from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.fields import whole

from ...engine.sandbox import Sandbox
from ...files import config
from ...files.encounter import read_bytes
from .actions import Beat
from .identity import StepMark, answer_digest, digest, lesson_id, mark_steps
from .questions import question_of
from .sample import Rolled, roll_once
from .script import Script, parse_script
from .spoilers import Spoilers
from .step import LessonStep


class Progress:
    opened: ClassVar[dict[tuple[Path, str | None], "Progress"]] = {}
    guesses: dict[str, str | None]  # by the id of each question whose answer is out

    def __init__(self, path: Path, language: str | None, source: bytes) -> None:
        self.id = lesson_id(path)
        self._file = f"lesson-{digest(self.id, language)}.json"
        self._marks: list[StepMark] = []
        self.start_afresh()
        with suppress(ValueError, TypeError, KeyError):
            saved = json.loads(config.read(self._file))
            marks, guesses = [StepMark(*each) for each in saved["steps"]], dict(saved["guesses"])
            self.start_afresh(saved["room_code"], range(len(marks)).index(saved["index"]))
            self._marks, self.guesses = marks, guesses
        self._take(parse_script(source, path.name), source)
        self.engine = Sandbox()  # for the learner's own tries
        self.engine.assets.folder = path.parent

    @classmethod
    def of(cls, path: Path, language: str | None) -> "Progress":
        """Returns the lesson's progress, which has taken up any edit of its file."""
        source, key = read_bytes(path), (path, language)
        progress = cls.opened.get(key) or cls.opened.setdefault(key, cls(path, language, source))
        if source != progress._source:
            progress.engine.exclusively(partial(progress._take, parse_script(source, path.name), source))
            progress.save_and_announce()
        return progress

    def start_afresh(self, room_code: str = "", index: int = 0) -> None:
        """Forget every prediction. The caller holds the lock, and then calls `save_and_announce`."""
        self.index, self.trying = index, False
        self.room_code = room_code  # of the class that is given the answers
        self.guesses = {}
        self.samples: dict[int, list[Rolled]] = defaultdict(list)  # by step

    def _take(self, script: Script, source: bytes) -> None:
        earlier, self._marks = self._marks, mark_steps(script.steps, self._marks)
        self.script, self._source, self.trying = script, source, False
        self.samples.clear()
        self._indexes = {str(mark.id): index for index, mark in enumerate(self._marks) if not mark.removed}
        if earlier:  # a teacher who is editing a step wants to see that step again
            self.index = self._indexes.get(str(earlier[self.index].id), min(self.index, len(script.steps) - 1))

    def question_id(self, index: int) -> str:
        """Returns the id of what a step asks or shows. It changes with the answer, and not with the wording."""
        return f"{self.id}/{self._marks[index].id}/{answer_digest(self.script.steps[index])}"

    def index_of(self, question_id: str) -> int | None:
        """Returns the step that asks this question, or did until it was corrected."""
        return self._indexes.get(question_id.rpartition("/")[0].rpartition("/")[2])

    def is_answered(self, index: int) -> bool:
        # The first test spares working out the odds of steps that nobody has reached.
        return index in map(self.index_of, self.guesses) and self.question_id(index) in self.guesses

    def guess(self, index: int) -> str | None:
        return self.guesses[self.question_id(index)] if self.is_answered(index) else None

    @property
    def step(self) -> LessonStep:
        return self.script.steps[self.index]

    @property
    def revealed(self) -> bool:
        return not self.step.has_reveal or self.is_answered(self.index)

    @property
    def beat(self) -> Beat:
        return self.step.after if self.revealed else self.step.before

    def spoilers(self, index: int) -> Spoilers:
        """Returns what this step must keep back: the answers to the questions after it that are still open."""
        steps = self.script.steps
        open_steps = [each for at, each in enumerate(steps) if at > index and each.ask and not self.is_answered(at)]
        return Spoilers(steps[index], open_steps, steps[index + 1] if index + 1 < len(steps) else None)

    def blank(self, index: int, key: str) -> str | None:
        """Returns what fills a blank in a step. One that would answer an open question is a "?"."""
        step, asked = self.script.steps[index], self.spoilers(index)
        if step.outlook is None or step.blank(key) is None:
            return None
        later = asked.chance(step.outlook.odds.chance) if key == "chance" else asked.best(step.outlook)
        return "?" if (not self.is_answered(index) if step.ask == key else later) else step.blank(key)

    def title(self, index: int | None = None) -> str:
        """Returns a step's title, or the lesson's, whose blanks are those of the first step."""
        words = self.script.title if index is None else self.script.steps[index].title
        return words.filled_in(partial(self.blank, index or 0))

    def can_try(self, *, on_phone: bool = False) -> bool:
        """Whether free play keeps every answer. It can go without odds, but the projector's chase is run by them."""
        scene, asked = self.step.scene, self.spoilers(self.index)
        if not self.revealed or scene is None or asked.rollers(scene):
            return False
        if on_phone:  # all that it can do is choose, or start again
            return bool(scene.choice or scene.over)
        return scene.kind != "chase" or not asked.odds(scene, self.engine.odds.get(scene))

    def go(self, number: object) -> None:
        with self.engine.lock, at("step"):
            self.index, self.trying = whole(1, len(self.script.steps))(number) - 1, False
        self.save_and_announce()

    def reveal(self, guess: object) -> None:
        if not self.revealed:
            question = None if guess is None else question_of(self.step)
            self.guesses[self.question_id(self.index)] = question.read(guess) if question else None
            self.save_and_announce()

    def ask_again(self) -> None:
        self.guesses.pop(self.question_id(self.index), None)
        self.samples.pop(self.index, None)
        self.go(self.index + 1)

    def roll_many(self, count: object) -> None:
        """Add to the step's sample or, with 0, empty it."""
        if (rolls := whole(0, 1000)(count)) and self.step.chart == "thousand":
            self.samples[self.index] += [roll_once(self.step.scene) for _ in range(rolls)]
        else:
            self.samples.pop(self.index, None)
        self.engine.announce_change()

    def try_it(self, on: bool) -> None:
        """Hand the real controls over, on a copy of the game as the step's question found it."""
        if on and not self.can_try():
            raise Refused("lesson.error.predict-first")
        self.trying = on
        self.engine.start_from(self.script.translated(self.step.before.game))

    def save_and_announce(self) -> None:
        with self.engine.lock, suppress(OSError):  # a lesson also runs where the folder is read-only
            saved = {"index": self.index, "steps": self._marks, "guesses": self.guesses, "room_code": self.room_code}
            config.save(self._file, json.dumps(saved))
        self.engine.announce_change()
