"""Keeps a lesson and the room's predictions for it in agreement."""

from __future__ import annotations

import re
from functools import partial

from rollcast_rules.base.text import text

from ..progress import Progress
from ..questions import answer_of, question_of
from .board import in_each_language
from .register import Heading, Register


def mark_predictions(register: Register, lesson: Progress) -> None:
    """Mark each question whose answer is out, and set aside those that were corrected. Call it under both locks."""
    _rename_old_questions(register, lesson)
    for question, poll in register.polls_of(lesson.id).items():
        index = lesson.index_of(question)
        poll.replaced = index is not None and lesson.question_id(index) != question
        if index is None or poll.replaced:
            continue
        if poll.right is not None:
            lesson.guesses.setdefault(question, None)
        if lesson.is_answered(index):
            poll.right = answer_of(lesson.script.steps[index]).correct
            poll.headings = in_each_language(partial(_heading, lesson, index))


def _heading(lesson: Progress, index: int) -> Heading:
    question, title = question_of(lesson.script.steps[index]), lesson.title(index)
    return {
        "lesson": lesson.title(),
        "step": str(text("lesson.go-to" if title else "class.step", n=index + 1, title=title)),
        "labels": {key: str(label) for key, label in question.options.items()} if question else {},
    }


def _rename_old_questions(register: Register, lesson: Progress) -> None:
    """Rooms saved before steps had ids name a question's step only in its heading. An open one is the next in turn."""
    index, asking = -1, [at for at, step in enumerate(lesson.script.steps) if step.ask]
    for question, poll in register.polls_of(lesson.id).items():
        if "/" not in question:
            number = re.search(r"\d+", poll.headings["en"]["step"]) if poll.headings else None
            index = int(number[0]) - 1 if number else next((at for at in asking if at > index), -1)
            step, guessed = lesson.script.steps[index] if index in asking else None, set(poll.guesses.values())
            if step and (asked := question_of(step)):  # the file may have another question there by now
                fits = guessed <= set(asked.options or map(str, range(101)))
                if fits and (poll.right is None or guessed & {*poll.right} == guessed & {*answer_of(step).correct}):
                    register.polls[lesson.question_id(index)] = register.polls.pop(question)
