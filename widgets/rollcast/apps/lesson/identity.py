"""Tells which lesson, step and question is which, across restarts, upgrades and edits of the file."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from itertools import count, product
from pathlib import Path
from typing import NamedTuple

from .questions import answer_of, question_of
from .step import LessonStep


class StepMark(NamedTuple):
    """A step's lasting id, and what the step is recognised by after an edit."""

    id: int
    ask: str | None
    words: str  # a digest, or empty for a step without any
    scene: str  # a digest
    removed: bool = False


def digest(*values: object) -> str:
    return hashlib.blake2s(repr(values).encode(), digest_size=8).hexdigest()


def lesson_id(path: Path) -> str:
    """Returns a shipped lesson's name, which holds wherever rollcast is installed, or else the path."""
    return path.stem if path.parent.parts[-3:] == ("apps", "lesson", "shipped") else str(path)


def mark_steps(steps: Sequence[LessonStep], earlier: Sequence[StepMark]) -> list[StepMark]:
    """Give each step the id of the earlier step most like it. Removed steps are listed last, since they may return."""
    new = [StepMark(0, step.ask, _words(step), digest(step.ask, step.scene, step.ending)) for step in steps]

    def likeness(pair: tuple[int, int]) -> tuple[int, ...]:
        now, was = new[pair[0]], earlier[pair[1]]
        worded_alike = bool(now.words) and now.words == was.words
        return worded_alike, now.scene == was.scene, not was.removed, now.ask == was.ask, -abs(pair[0] - pair[1])

    ids: dict[int, int] = {}
    for pair in sorted(product(range(len(new)), range(len(earlier))), key=likeness, reverse=True):
        index, was = pair[0], earlier[pair[1]]
        if index not in ids and was.id not in ids.values() and any(likeness(pair)[:3]):
            ids[index] = was.id
    unused = count(len(earlier))
    return [
        *(mark._replace(id=ids[index] if index in ids else next(unused)) for index, mark in enumerate(new)),
        *(mark._replace(removed=True) for mark in earlier if mark.id not in ids.values()),
    ]


def answer_digest(step: LessonStep) -> str:
    """Returns a digest of what the step asks and of its answer. It leaves out the wording, and may need the odds."""
    if step.ask == "chance" and step.outlook:
        return digest(step.ask, step.within, round(step.outlook.odds.chance, 4))
    dice = [face for throw in step.after.throws for _die, face in throw] if step.ask in (None, "outcome") else []
    if (question := question_of(step)) is None:
        return digest(dice)
    return digest(step.ask, sorted(question.options), sorted(answer_of(step).correct), dice)


def _words(step: LessonStep) -> str:
    words = step.title.first + step.text.first + step.question.first
    return words and digest(words)
