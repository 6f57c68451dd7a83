"""How far a learner has come in one lesson. It outlasts the widget, so running its cell again loses nothing."""

from __future__ import annotations

from pathlib import Path
from typing import ClassVar

from rollcast_rules.encounter import Encounter
from rollcast_rules.errors import Refused, at
from rollcast_rules.fields import whole

from ..encounter_file import read_bytes
from ..live import LiveGame, random_face
from ..session import Session
from .charts import THOUSAND
from .questions import QUESTIONS, Verdict
from .sample import MOST_AT_ONCE, Sample
from .script import parse_script
from .step import Step


class Progress:
    _open: ClassVar[dict[tuple[Path, str | None], Progress]] = {}

    def __init__(self, path: Path, source: bytes) -> None:
        self.script, self._source = parse_script(source, path.name), source
        self.live = LiveGame(Encounter())  # for the learner's own tries
        self.index = 0
        self.trying = False
        self.guesses: dict[int, str | None] = {}  # by revealed step
        self._samples: dict[int, Sample] = {}

    @classmethod
    def of(cls, path: Path, language: str | None) -> Progress:
        source = read_bytes(path)
        with LiveGame.lock:
            progress = cls._open.get((path, language))
            if progress is None:
                progress = cls._open[path, language] = cls(path, source)
            elif source != progress._source:
                # A teacher who is editing a step wants to see that step again.
                progress.script, progress._source = parse_script(source, path.name), source
                progress.reset(min(progress.index, len(progress.script.steps) - 1))
            return progress

    @property
    def step(self) -> Step:
        return self.script.steps[self.index]

    @property
    def revealed(self) -> bool:
        return self.index in self.guesses or not self.step.has_reveal

    @property
    def sample(self) -> Sample | None:
        if self.step.chart != THOUSAND or not self.revealed:
            return None
        return self._samples.setdefault(self.index, Sample(self.step.scene))

    def verdict(self, index: int) -> Verdict | None:
        step = self.script.steps[index]
        return QUESTIONS[step.ask].judge(step, self.guesses[index]) if step.ask and index in self.guesses else None

    def go(self, number: object) -> None:
        with self.live.lock:
            with at("step"):
                self.index, self.trying = whole(1, len(self.script.steps))(number) - 1, False
            self.live.announce_change()

    def reveal(self, guess: str | None) -> None:
        if not self.revealed:
            if self.step.ask:
                QUESTIONS[self.step.ask].judge(self.step, guess)  # refuses what is no answer
            self.guesses[self.index] = guess
            self.live.announce_change()

    def roll_many(self, count: object) -> None:
        """Add to the step's sample or, with 0, empty it."""
        rolls, sample = whole(0, MOST_AT_ONCE)(count), self.sample
        if sample and rolls:
            sample.roll(rolls, random_face)
        else:
            self._samples.pop(self.index, None)
        self.live.announce_change()

    def try_it(self, on: bool) -> None:
        """Hand the real controls over, on a copy of the game as the step's question found it."""
        if on and (not self.revealed or self.step.scene_id is None):
            raise Refused("lesson.error.predict-first")
        self.live.session, self.trying = Session(), on
        self.live.session.game = self.script.translated(self.step.before.game)
        self.live.announce_change()

    def reset(self, index: int = 0) -> None:
        with self.live.lock:
            self.guesses.clear()
            self._samples.clear()
            self.go(index + 1)
