"""A check's difficulty: a rung, a number, or a number plus dice (C3, C4)."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from . import limits
from .character import BONUS
from .dice import Die, plain_die
from .errors import Refused, shown, suggestion
from .fields import Reader, as_number, fold, prose, slug
from .house import IMPOSSIBLE
from .text import text

_TERM = r"(?:(\d{0,4})\s*[dkw]\s*(\d{1,4})|(\d{1,4}))"
# Possessive, or a slip after many spaced terms would take exponential time to refuse.
_SUM = re.compile(rf"\s*+[+-]?\s*+{_TERM}(?:\s*+[+-]\s*+{_TERM})*+\s*+", re.ASCII)
_SIGNED_TERM = re.compile(rf"([+-]?)\s*{_TERM}", re.ASCII)


@dataclass(frozen=True)
class Difficulty:
    number: int | None  # None is impossible
    sides: tuple[int, ...] = ()  # one for each die; negative when the die is subtracted
    rung: str | None = None  # set when it was given as a rung

    @property
    def written(self) -> str | int:
        if self.rung or self.number is None:
            return self.rung or IMPOSSIBLE
        dice = "".join(f"{'-' if n < 0 else '+'}{count}d{abs(n)}" for n, count in Counter(self.sides).items())
        return f"{self.number}{dice}" if dice else self.number

    @property
    def dice(self) -> list[Die]:
        return [plain_die(abs(sides), text("die.difficulty")) for sides in self.sides]

    def added_by(self, faces: Sequence[int]) -> int:
        return sum(face if sides > 0 else -face for sides, face in zip(self.sides, faces, strict=True))

    def spread(self) -> Counter[int]:
        """In how many ways the dice add each amount."""
        ways = Counter({0: 1})
        for sides in self.sides:
            step = 1 if sides > 0 else -1
            before, ways = ways, Counter()
            for face in range(step, sides + step, step):
                ways.update({amount + face: count for amount, count in before.items()})
        return ways


def difficulty_on(ladder: Mapping[str, int]) -> Reader[Difficulty]:
    def read(value: object) -> Difficulty:
        if not isinstance(value, str) or as_number(value) is not None:
            return Difficulty(BONUS(value))
        typed = fold(prose(limits.DESCRIPTION)(value)).replace("−", "-")
        if slug(typed) in (*ladder, IMPOSSIBLE):
            return Difficulty(ladder.get(slug(typed)), rung=slug(typed))
        if not _SUM.fullmatch(typed):
            raise Refused("error.difficulty", value=shown(value), fix=suggestion(typed, (*ladder, IMPOSSIBLE)))
        return _read_sum(typed)

    return read


def _read_sum(typed: str) -> Difficulty:
    number = 0
    dice = Counter[int]()
    for sign, count, sides, amount in _SIGNED_TERM.findall(typed):
        direction = -1 if sign == "-" else 1
        if amount:
            number += direction * int(amount)
            continue
        dice[direction * int(sides)] += int(count or 1)
        if int(count or 1) < 1 or not 1 <= int(sides) <= limits.SIDES or dice.total() > limits.DIFFICULTY_DICE:
            raise Refused("error.difficulty-dice", most=limits.DIFFICULTY_DICE, sides=limits.SIDES)
    return Difficulty(BONUS(number), tuple(dice.elements()))
