"""Who is in the room, and what each of them predicted."""

from __future__ import annotations

import hashlib
import json
import secrets
from dataclasses import dataclass, field
from typing import TypedDict

from rollcast_rules.base.text import current_language, text

from ....files.spreadsheet import to_csv
from ....server.phones.guests import MayReopen
from .names import name_of


class Heading(TypedDict):
    lesson: str
    step: str
    labels: dict[str, str]  # of the options


@dataclass
class Predictions:
    """The room's predictions for one question."""

    lesson: str  # its id
    guesses: dict[str, str] = field(default_factory=dict)  # by learner
    right: list[str] | None = None  # the guesses that count as right, once the answer is out
    headings: dict[str, Heading] = field(default_factory=dict)  # by language
    replaced: bool = False  # the question was corrected, so these count only if it is changed back

    @property
    def heading(self) -> Heading:
        return self.headings[current_language()]

    @property
    def is_marked(self) -> bool:
        return self.right is not None and bool(self.guesses) and not self.replaced

    def was_right(self, learner: str) -> bool | None:
        guess = self.guesses.get(learner)
        return None if guess is None or self.right is None else guess in self.right

    @property
    def right_count(self) -> int:
        return sum(bool(self.was_right(each)) for each in self.guesses)


@dataclass
class Register:
    key: str = field(default_factory=lambda: secrets.token_urlsafe(12))  # any longer, and the QR code gets finer
    code: str = field(default_factory=lambda: f"{secrets.randbelow(1_000_000):06d}")
    learners: dict[str, int] = field(default_factory=dict)  # the number of each one's name
    removed: list[str] = field(default_factory=list)
    polls: dict[str, Predictions] = field(default_factory=dict)  # by question
    locked: bool = False

    def polls_of(self, lesson: str) -> dict[str, Predictions]:
        return {question: poll for question, poll in self.polls.items() if poll.lesson == lesson}

    def remove(self, number: object) -> str | None:
        """Remove whoever has this name, with their predictions. Returns that learner."""
        learner = next((each for each, own in self.learners.items() if own == number), None)
        if learner:
            del self.learners[learner]
            self.removed.append(learner)
            for poll in self.polls.values():
                poll.guesses.pop(learner, None)
        return learner

    @property
    def marked(self) -> list[Predictions]:
        return [poll for poll in self.polls.values() if poll.is_marked]

    def score(self, learner: str) -> tuple[int, int]:
        """How many of their predictions were right, and of how many whose answer is out."""
        marks = [mark for poll in self.marked if (mark := poll.was_right(learner)) is not None]
        return sum(marks), len(marks)

    def json(self) -> str:
        return json.dumps(self, default=vars)

    def csv(self) -> str:
        """A row for each learner, and two columns for each question."""
        polls = self.marked
        header = [text("class.csv-learner"), text("class.csv-right"), text("class.csv-answered")]
        for poll in polls:
            about = {"lesson": poll.heading["lesson"], "step": poll.heading["step"]}
            header += [text("class.csv-guess", **about), text("class.csv-mark", **about)]
        rows = [
            [name_of(number), *self.score(learner), *(cell for poll in polls for cell in _cells(poll, learner))]
            for learner, number in self.learners.items()
        ]
        return to_csv([header, *sorted(rows, key=lambda row: str(row[0]))])


def _cells(poll: Predictions, learner: str) -> tuple[object, object]:
    guess = poll.guesses.get(learner)
    if guess is None:
        return None, None
    is_number = guess.removeprefix("-").isdecimal()
    return int(guess) if is_number else poll.heading["labels"].get(guess, guess), int(bool(poll.was_right(learner)))


def learner_of(secret: object) -> str:
    """Each phone makes up a secret of its own. Only a digest is kept, and that is never sent to anyone."""
    if not isinstance(secret, str) or not secret.isascii() or not 16 <= len(secret) <= 64:
        raise MayReopen("phone.unknown-link")
    return hashlib.blake2s(secret.encode(), digest_size=12).hexdigest()
