"""The d100 and its levels of success (T4)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..base.errors import Refused, at
from ..base.fields import whole
from ..base.limits import BONUS
from .faces import percentile_dice, read_faces

Level: TypeAlias = Literal["critical", "extreme", "hard", "regular", "failure", "fumble"]
LEVELS: tuple[Level, ...] = ("critical", "extreme", "hard", "regular", "failure", "fumble")  # best first
PASSING = LEVELS[:4]


def percentile(tens: Sequence[int], units: int, bonus: int = 0) -> int:
    """The d100 result, 1 to 100. `bonus` counts the extra tens dice, and is negative for penalty dice."""
    with at("bonus"):
        bonus = whole(-BONUS + 1, BONUS - 1)(bonus)
    if not isinstance(tens, Sequence) or len(tens) != 1 + abs(bonus):
        raise Refused("error.tens-count", bonus=bonus, count=1 + abs(bonus))
    *tens_faces, units_face = read_faces(percentile_dice(bonus), [*tens, units])
    # Full values first: 00 is the lowest tens face, yet 00 with 0 is the highest result.
    values = [face + units_face or 100 for face in tens_faces]
    return min(values) if bonus > 0 else max(values)


def success_level(roll: int, value: int) -> Level:
    """How well a d100 `roll` does against a percent `value`."""
    with at("roll"):
        roll = whole(1, 100)(roll)
    with at("value"):
        value = whole(0, BONUS)(value)
    if roll == 1:
        return "critical"
    if roll == 100 or (roll >= 96 and value < 50):
        return "fumble"
    if roll <= value // 5:
        return "extreme"
    if roll <= value // 2:
        return "hard"
    return "regular" if roll <= value else "failure"


@dataclass(frozen=True)
class Percentile:
    """One d100 roll, as it was made."""

    who: str
    value: int
    tens: tuple[int, ...]
    units: int
    result: int
    level: Level

    @property
    def kept(self) -> int:
        """The index of the tens die that counts."""
        return self.tens.index(self.result % 100 - self.units)

    @classmethod
    def of(cls, who: str, value: int, faces: Sequence[int], bonus: int = 0) -> Percentile:
        """`faces` are the tens dice, then the units die."""
        *tens, units = faces
        result = percentile(tens, units, bonus)
        return cls(who, value, tuple(tens), units, result, success_level(result, value))

    @property
    def readings(self) -> tuple[int, ...]:
        """The result that each tens die would give."""
        return tuple(tens + self.units or 100 for tens in self.tens)
