"""A check as it stands, and its chance."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import ClassVar, Literal, Self, TypeAlias

from ...base import limits
from ...base.fields import Document, Fields, Reader, flag, one_of, whole
from ...base.frozen import Frozen
from ...base.text import Phrase, text
from ...dice.faces import Die, pair
from ...model.character import BONUS, Cast, member_of, only
from ...model.choice import ROLL, Choice
from ...model.house import Bonus, HouseRules
from ...model.scene import Scene, read_common
from .difficulty import Difficulty, difficulty_on

PAIR_SUMS = range(2, 13)

Ruling: TypeAlias = Literal["pass", "fail"]
RULINGS: tuple[Ruling, ...] = ("pass", "fail")
RULING = one_of(RULINGS, "ruling")


def chance_of_at_least(needed: int, pairs: int = 1) -> Fraction:
    """The chance that the worst of `pairs` rolls of 2d6 is `needed` or more."""
    return Fraction(sum(6 - abs(total - 7) for total in PAIR_SUMS if total >= needed), 36) ** pairs


@lru_cache(maxsize=32)  # fractions are slow, and this is on the way from a click to the overlay
def kept_sums(pairs: int) -> Mapping[int, Fraction]:
    """The chance of each sum of the worst of `pairs` rolls of 2d6."""
    return {kept: chance_of_at_least(kept, pairs) - chance_of_at_least(kept + 1, pairs) for kept in PAIR_SUMS}


def attribute_in(cast: Cast, rules: HouseRules) -> Reader[str]:
    def read(value: object) -> str:
        own = (key for character in cast.values() for key in character.attributes)
        return one_of(dict.fromkeys((*rules.attributes, *own)), "attribute")(value)

    return read


@dataclass(frozen=True)
class Told:
    """Dice that a player rolled for themselves, of which only the kept pair's sum is known (C9)."""

    kept_sum: int
    tries: int


@dataclass(frozen=True)
class CheckRoll:
    pairs: tuple[tuple[int, int], ...]
    bonus: Bonus
    modifier: int
    target: int
    told: Told | None = None  # in place of `pairs`

    @property
    def tries(self) -> int:
        return self.told.tries if self.told else len(self.pairs)

    @cached_property
    def kept(self) -> int:
        """The index of the worst pair (C7)."""
        return min(range(len(self.pairs)), key=lambda index: sum(self.pairs[index]), default=0)

    @property
    def kept_sum(self) -> int:
        return self.told.kept_sum if self.told else sum(self.pairs[self.kept])

    @cached_property
    def total(self) -> int:
        return self.kept_sum + self.bonus.value + self.modifier

    @property
    def passed(self) -> bool:
        return self.total >= self.target

    @property
    def worked_sum(self) -> str:
        """Such as "3 + 4 + 6 − 2 = 11", which reads the same in every language."""
        own = [self.total - self.modifier] if self.told else [*self.pairs[self.kept], self.bonus.value]
        first, *others = (*own, *([self.modifier] if self.modifier else []))
        terms = "".join(f" {'−' if each < 0 else '+'} {abs(each)}" for each in others)
        return (f"{first}{terms} = {self.total}" if others else str(first)).replace("-", "−")

    @property
    def sum_line(self) -> Phrase:
        return text("log.sum", sum=self.worked_sum, target=self.target)


@dataclass(frozen=True, kw_only=True)
class Check(Scene):
    kind: ClassVar[str] = "check"
    NAMING: ClassVar[tuple[str, ...]] = ("who",)
    SETUP: ClassVar[Mapping[str, object]] = {
        "who": None,
        "skill": None,
        "difficulty": None,
        "modifier": 0,
        "failures": 0,
        "trained_only": False,
        "stand_in": None,
    }
    WHILE_HELD: ClassVar[tuple[str, ...]] = ("rule",)

    who: str
    skill: str
    difficulty: Difficulty
    modifier: int = 0
    trained_only: bool = False
    stand_in: str | None = None  # the attribute that the GM names in place of the skill (C9)
    earlier_failures: int = 0

    failures: int = 0
    others_failures: Frozen[int] = field(default_factory=Frozen)  # of those who tried this task before `who`
    difficulty_faces: tuple[int, ...] = ()
    last: CheckRoll | None = None
    ruling: Ruling | None = None  # against what `last` says, or with no roll at all
    verdict_veiled: bool = False

    @classmethod
    def read(cls, given: Fields, cast: Cast, rules: HouseRules) -> Self:
        who = given.need("who", member_of(cast))
        failures = given.get("failures", whole(0, limits.FAILURES), 0)
        return cls(
            **read_common(given),
            cast=only(cast, who),
            rules=rules,
            who=who,
            skill=given.need("skill", rules.skill_in(cast)),
            difficulty=given.need("difficulty", difficulty_on(rules.ladder)),
            modifier=given.get("modifier", BONUS, 0),
            trained_only=given.get("trained_only", flag, False),
            stand_in=given.get("stand_in", attribute_in(cast, rules), None),
            earlier_failures=failures,
            failures=failures,
        )

    def setup(self) -> Document:
        fields = {key: getattr(self, key) for key in self.SETUP}
        return {**fields, "difficulty": self.difficulty.written, "failures": self.earlier_failures}

    def renamed(self, now: Callable[[str], str]) -> Self:
        others = Frozen((now(name), count) for name, count in self.others_failures.items())
        return replace(self, who=now(self.who), others_failures=others)

    def carried_into(self, fresh: Self) -> Self:
        if fresh.skill != self.skill:
            return fresh
        faces = self.difficulty_faces if fresh.difficulty.rolled == self.difficulty.rolled else ()
        # The task keeps its dice whoever tries it, and each character keeps their own failures (C4, C7).
        by_name = self.others_failures | {self.who: self.failures}
        overruled = fresh.earlier_failures != self.earlier_failures and fresh.who == self.who
        return replace(
            fresh,
            failures=fresh.failures if overruled else by_name.get(fresh.who, fresh.failures),
            others_failures=by_name.without(fresh.who),
            difficulty_faces=faces,
            last=self.last if fresh.who == self.who else None,
            ruling=self.ruling if fresh.who == self.who else None,
        )

    @property
    def started(self) -> bool:
        rolled = self.last or self.ruling or self.difficulty_faces or self.others_failures
        return bool(rolled) or self.failures != self.earlier_failures

    @property
    def over(self) -> bool:
        return self.outcome == "pass"

    @property
    def outcome(self) -> str | None:
        if self.ruling or self.last is None:
            return self.ruling
        return "pass" if self.last.passed else "fail"

    @property
    def choice(self) -> Choice | None:
        can_roll = not self.over and self.bonus and self.difficulty.number is not None
        return Choice("roll", self.who, (ROLL,)) if can_roll else None

    @property
    def public_choice(self) -> Choice | None:
        return Choice("roll", self.who, (ROLL,)) if self.secret and not self.over else self.choice

    @property
    def public_dice(self) -> list[Die]:
        return self.dice

    def veiled(self) -> Self | None:
        return replace(self, verdict_veiled=True) if self.secret and self.last else None

    @property
    def bonus(self) -> Bonus | None:
        if self.stand_in:
            return Bonus(self.character(self.who).attributes.get(self.stand_in, 0), self.stand_in)
        return self.rules.bonus(self.character(self.who), self.skill, trained_only=self.trained_only)

    @property
    def difficulty_dice(self) -> list[Die]:
        """The difficulty's dice, while they are still to be rolled."""
        return [] if self.difficulty_faces else self.difficulty.dice

    @property
    def dice(self) -> list[Die]:
        return pair(self.who) * (self.failures + 1)

    @property
    def target(self) -> int | None:
        """The number to reach, as far as it is known: without its dice until they are rolled."""
        if self.difficulty.number is None or not self.difficulty_faces:
            return self.difficulty.number
        return self.difficulty.number + self.difficulty.added_by(self.difficulty_faces)

    def chance_by_sum(self) -> dict[int, Fraction]:
        """For each sum of the kept pair, the chance that it passes: 0 or 1 once the difficulty is known."""
        bonus, target = self.bonus, self.target
        if bonus is None or target is None:
            return dict.fromkeys(PAIR_SUMS, Fraction(0))
        spare = bonus.value + self.modifier - target
        if self.difficulty_faces:
            return {kept: Fraction(kept + spare >= 0) for kept in PAIR_SUMS}
        return {kept: self.difficulty.chance_to_add_at_most(kept + spare) for kept in PAIR_SUMS}

    @property
    def chance(self) -> Fraction:
        """The exact chance to pass this try."""
        passing = self.chance_by_sum()
        return sum((chance * passing[kept] for kept, chance in kept_sums(self.failures + 1).items()), Fraction(0))
