"""One character's try: its terms, its dice and their grade."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from ..base import limits
from ..base.errors import PublicRefusal, Refused, at
from ..base.fields import one_of
from ..base.text import Phrase
from ..dice.faces import Die
from ..dice.notation import Group, dice_of
from ..model.house import USUAL, HouseRules
from ..model.naming import HoldsNames
from ..model.scene import Result
from .difficulty import Difficulty

Ruling: TypeAlias = Literal["pass", "fail"]
RULINGS: tuple[Ruling, ...] = ("pass", "fail")
RULING = one_of(RULINGS, "ruling")
# "held" is how the audience knows a try that has been made, and that they may not see yet.
State: TypeAlias = Literal["waiting", "unable", "held", "done"]


class Grade(NamedTuple):
    """What came of some dice. A part is None where there is no such thing, or where the audience may not know it."""

    total: int | None
    passed: bool | None = None
    level: str | None = None
    kept: int = 0  # where several dice or pairs vie, the place of the one that counts
    groups: tuple[Group, ...] = ()  # of dice notation


class Lost(NamedTuple):
    """What a try cost its roller. Below 0, it is what they gained."""

    pool: str
    amount: int
    dice: str
    faces: tuple[int, ...] = ()


class Bar(NamedTuple):
    place: int
    total: int
    share: float
    passing: float  # the part of `share` that passes


class Scale(NamedTuple):
    """A try laid out along a dial, on which a higher place is harder to reach."""

    stops: Mapping[str, tuple[int, int]]  # each rung's place, and the number that it needs
    ends: tuple[int, int]
    needle: tuple[int, int] | None  # the same for the difficulty, unless it is impossible
    bars: Sequence[Bar]
    rolled: int | None


class Grader(Protocol):
    """What a try asks of its dice system."""

    TOTAL_IS_DICE: ClassVar[bool]

    @property
    def usual_value(self) -> int: ...
    def dice(self, attempt: Any, /) -> Sequence[Die]: ...
    def grade(self, faces: Sequence[int], attempt: Any, /) -> Grade: ...
    def chance(self, attempt: Any) -> float: ...
    def needed(self, attempt: Any) -> int | None: ...
    def level_in_log(self, attempt: Any) -> str | None: ...
    def basic(self, rules: HouseRules) -> Difficulty: ...
    def with_total(self, attempt: Any, total: object) -> Any: ...
    def unable(self, attempt: Any) -> Refused: ...


System = TypeVar("System", bound=Grader)


@dataclass(frozen=True)
class TryIn(HoldsNames, Generic[System]):
    """Who rolls what against what and, once they have, what came of it."""

    NAMING = ("who",)
    system: System
    who: str
    value: int | None  # None for one who has nothing to roll on
    difficulty: Difficulty | None
    skill: str = ""
    source: str = ""  # the key on the sheet that `value` comes from
    stand_in: bool = False  # the GM named that key in place of the skill (C9)
    modifier: int = 0
    aid: Difficulty | None = None  # the dice of a modifier such as +1d4. Once rolled, `modifier` includes them.
    bonus: int = 0  # extra dice; below 0 they are penalty dice
    failures: int = 0  # at this task, before this try
    character: str = ""  # by id, outside a scene
    player: bool = False

    faces: tuple[int, ...] = ()
    grade: Grade | None = None
    told: bool = False  # the player rolled, and told only the total (C9)
    ruling: Ruling | None = None  # against what the dice say, or with no dice at all
    standing: str | None = None  # in an opposed roll: "won", "lost" or "tie"
    second_chance: Literal["push", "luck"] | None = None
    first_total: int = 0  # before its second chance
    lost: Lost | None = None
    seems: State | None = None  # in a copy for the audience, which lacks what `state` goes by
    seen_dice: tuple[Die, ...] | None = None  # likewise, for `handful`

    @property
    def state(self) -> State:
        """One of "waiting" for its dice, "unable" to be rolled, "done" or, for an audience, "held"."""
        return self.seems or ("done" if self.grade or self.ruling else "unable" if self.value is None else "waiting")

    @property
    def outcome(self) -> str | None:
        """Either "pass" or "fail", or its `standing` in an opposed roll. It is None until there is a verdict."""
        passed = self.grade.passed if self.grade else None
        return self.standing or self.ruling or (None if passed is None else "pass" if passed else "fail")

    @property
    def passed(self) -> bool:
        """Whether it passed, by the dice or by a ruling."""
        return self.outcome == "pass"

    @property
    def luck_spent(self) -> int:
        """The points of Luck that were spent on it."""
        return self.first_total - (self.total or 0) if self.second_chance == "luck" else 0

    @property
    def total(self) -> int | None:
        """What the roll came to, or None until it is made."""
        return self.grade.total if self.grade else None

    @property
    def level(self) -> str | None:
        """Its level of success, in a system that has levels."""
        return self.grade.level if self.grade else None

    @property
    def target(self) -> int | None:
        """Its difficulty as a number in its system's units, or None if it has none or is impossible."""
        return self.difficulty.target if self.difficulty else None

    @property
    def needed(self) -> int | None:
        """The number that its total has to reach, or to stay within."""
        return None if self.target is None else self.system.needed(self)

    @property
    def dice(self) -> list[Die]:
        """The dice that are still to be rolled."""
        aiding = dice_of(self.aid.rolled, self.who) if self.aid else []
        return [*self.system.dice(self), *aiding] if self.state == "waiting" else []

    @property
    def handful(self) -> Sequence[Die]:
        """The dice to draw: those that were rolled, or else those that would be."""
        if self.seen_dice is not None:
            return self.seen_dice
        if self.told:
            return self.system.dice(replace(self, bonus=0)) if self.faces else ()
        if self.value is None or self.target is None:
            value = self.system.usual_value if self.value is None else self.value
            return self.system.dice(replace(self, value=value, difficulty=self.system.basic(USUAL)))
        return self.system.dice(self)

    @property
    def chance(self) -> float:
        """The chance to pass, as it stood before the dice fell."""
        return 0.0 if self.value is None or self.target is None else self.system.chance(self)

    def rolled(self, faces: Sequence[int]) -> Self:
        """Returns this try as these faces leave it, with its grade."""
        self.refuse_unless_possible()
        made = self
        if self.aid:
            own = len(self.system.dice(self))
            faces, aid = faces[:own], replace(self.aid, faces=tuple(faces[own:]))
            made = replace(self, aid=aid, modifier=self.modifier + aid.added)
        return replace(made, faces=tuple(faces), grade=self.system.grade(faces, made))

    def with_total(self, total: object) -> Self:
        """Returns this try with a total that the player told."""
        self.refuse_unless_possible()
        with at("total"):
            made: Self = self.system.with_total(self, total)
        return replace(made, told=True)

    def ruled(self, outcome: object) -> Self:
        """Returns this try with the GM's verdict, on its dice or in place of them."""
        with at("ruling"):
            ruling = RULING(outcome)
        as_rolled = replace(self, ruling=None)
        return as_rolled if as_rolled.outcome == ruling else replace(self, ruling=ruling)

    def result(self, label: Phrase, chance: float | None = None) -> Result:
        """Returns this try's result, with its public part. One that has a `standing` is given its `chance` to win."""
        return self._result(label, chance, self.in_secret()._result(label, None, None))

    def _result(self, label: Phrase, chance_to_win: float | None, public: Result | None) -> Result:
        against_difficulty = self.grade and self.difficulty and self.value is not None and not self.standing
        by_dice = "fail" if self.second_chance == "luck" else self.ruling and replace(self, ruling=None).outcome
        return Result(
            self.who,
            label,
            self.total,
            self.outcome,
            public,
            value=self.value,
            faces=self.faces or None,
            target=self.needed if against_difficulty else None,
            chance=self.chance if against_difficulty else chance_to_win,
            level=self.system.level_in_log(self),
            by_dice=by_dice,
            pushed=self.second_chance == "push",
        )

    def in_secret(self) -> Self:
        """Returns what the audience may know under a secret difficulty: the dice, the verdict and a player's values."""
        own, grade = self.player, self.grade
        if grade:
            # Dice and total together would give a value away, and an overruling which side of the difficulty they fell.
            total = grade.total if own or self.system.TOTAL_IS_DICE else None
            passed = self.passed if self.outcome and not self.standing else None
            grade = Grade(total, passed, grade.level if own else None, grade.kept)
            if self.second_chance == "luck":  # what it was lowered to is the difficulty
                grade = grade._replace(total=self.first_total, level=None)
        hidden = replace(
            self,
            value=self.value if own else None,
            source=self.source if own else self.skill,
            modifier=self.modifier if own and grade else 0,
            aid=self.aid if own and grade else None,
            bonus=self.bonus if grade else 0,  # a rung may bring extra dice
            difficulty=None,
            grade=grade,
            ruling=None if grade else self.ruling,
            lost=self.lost if own else None,
            seems="waiting" if self.state == "unable" and not own else self.state,
            seen_dice=tuple(self.handful) if grade else self.seen_dice,
        )
        return hidden if grade else replace(hidden, seen_dice=tuple(hidden.handful))

    def without_verdict(self) -> Self:
        """Returns this try with its dice, but with nothing that tells how it came out, as spent Luck would."""
        grade = self.grade and self.grade._replace(passed=None, level=None)
        bare = replace(self, grade=grade, ruling=None, standing=None, lost=None, seems=self.state)
        return bare if self.second_chance == "push" else replace(bare, second_chance=None, first_total=0)

    def refuse_unless_possible(self) -> None:
        """Refuse if the roller has nothing to roll on or has tried too often, or if the task is impossible."""
        if self.value is None:
            raise self.system.unable(self)
        if self.failures > limits.FAILURES:
            raise PublicRefusal("error.too-many-tries", most=limits.FAILURES + 1)
        if self.difficulty and self.difficulty.number is None:
            raise Refused("error.impossible")
