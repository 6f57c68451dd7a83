"""A difficulty: a rung, a number, or a number plus dice (C3, C4)."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from ..base import limits
from ..base.errors import PublicRefusal, shown, suggestion
from ..base.field_names import FieldName
from ..base.fields import as_number, prose, slug
from ..base.text import Phrase, Text, label, listed, notation, text
from ..dice.faces import Dice, Die
from ..dice.notation import Distribution, Expression, NotationError, cost, dice_of, parse, total_of
from ..dice.notation.limits import LENGTH
from ..dice.notation.tree import Negative, Node, Sum, bounds, negated, pools
from ..model.character import BONUS
from ..model.house import IMPOSSIBLE, LADDER
from ..model.scene import Reason, house_if

_REACH = limits.DIFFICULTY_DICE * limits.SIDES
_BUDGET = 15 * cost.MILLISECOND  # the odds are worked out during a click
_total = lru_cache(maxsize=limits.SCENES)(total_of)


@dataclass(frozen=True)
class Difficulty:
    number: int | None  # None is impossible
    rolled: Expression | None = None  # the terms with dice, which are added to the number
    rung: str | None = None  # set when it was given as a rung
    faces: tuple[int, ...] = ()  # of `rolled`, which is thrown once for the task
    bonus: int = 0  # the extra dice that come with its rung

    @classmethod
    def on(cls, ladder: Mapping[str, int], value: object) -> Difficulty:
        """Read a difficulty as a user writes it."""
        if not isinstance(value, str) or as_number(value) is not None:
            return cls(BONUS(value))
        typed = prose(limits.DESCRIPTION)(value)
        if slug(typed) in (*ladder, IMPOSSIBLE):
            return cls(ladder.get(slug(typed)), rung=slug(typed))
        try:
            return _split(parse(typed.strip().removeprefix("+"), stored=True))
        except NotationError as error:
            fix = _advice(error) if re.search(r"\d", typed) else suggestion(typed, (*ladder, IMPOSSIBLE), FieldName)
            raise PublicRefusal("error.difficulty", value=shown(value), fix=fix) from None

    @property
    def written(self) -> str | int:
        if self.rung or self.number is None:
            return self.rung or IMPOSSIBLE
        if self.rolled is None:
            return self.number
        return f"{self.number}{'' if self.rolled.notation[0] == '-' else '+'}{self.rolled}"

    @property
    def label(self) -> Phrase:
        """As `written`, but for a reader."""
        if self.rung or self.number is None:
            return label("rung" if self.rung in (None, IMPOSSIBLE, *LADDER) else "level", self.rung or IMPOSSIBLE)
        return notation(str(self.written))

    @property
    def dice(self) -> list[Die]:
        """The dice that are still to be rolled."""
        return [] if self.faces else dice_of(self.rolled, text("die.difficulty"))

    @property
    def added(self) -> int:
        return _total(self.rolled, self.faces) if self.rolled and self.faces else 0

    @property
    def target(self) -> int | None:
        """The number to reach, as far as it is known: without its dice until they are rolled."""
        return None if self.number is None else self.number + self.added

    def thrown(self, dice: Dice, handful: str = "difficulty_faces") -> Difficulty:
        return replace(self, faces=dice.take(self.dice, handful)) if self.dice else self

    def chance_to_meet(self, total: int) -> Fraction:
        """A whole number of the ways that the dice can fall: exact up to 10¹¹ ways, and to 12 digits beyond."""
        if self.number is None or self.rolled is None or self.faces:
            return Fraction(self.target is not None and total >= self.target)
        spare = total - self.number
        if not self.rolled.min <= spare < self.rolled.max:
            return Fraction(spare >= self.rolled.max)
        ways = math.prod(pool.sides**pool.size for pool in self.rolled.pools)
        return Fraction(min(max(round(spread(self.rolled).at_most(spare) * ways), 1), ways - 1), ways)

    def reasons(self, usual: Mapping[str, int]) -> tuple[Reason, ...]:
        target = self.target or 0
        if self.rung:
            return (Reason(text("why.rung", rung=self.label, target=target), house_if(usual.get(self.rung) == target)),)
        if not self.rolled:
            return (Reason(text("why.set-difficulty", target=target), "game"),)
        return (
            Reason(text("why.rolled-difficulty", dice=self.label, faces=listed(self.faces), target=target), "game"),
            Reason(text("why.difficulty-kept", target=target), "house"),
        )


@lru_cache(maxsize=limits.SCENES)
def spread(rolled: Expression) -> Distribution:
    """What a difficulty's dice add. It has its own cache, so that rolls in the tray never push it out."""
    return Distribution(rolled)


def _advice(error: NotationError) -> Text:
    if error.reason.key in ("notation.dice", "notation.sides"):  # a difficulty's own limits are lower
        return text("error.difficulty-dice", most=limits.DIFFICULTY_DICE, sides=limits.SIDES)
    fixes = tuple(notation(fix.notation) for fix in error.fixes if not _repeats(parse(fix.notation)))
    return text("notation.with-fixes", reason=error.reason, fixes=fixes) if fixes else error.reason


def _repeats(expression: Expression) -> bool:
    return any(pool.reroll or pool.explode for pool in expression.pools)


def _split(expression: Expression) -> Difficulty:
    terms = list(_terms(expression.root))
    with_dice = tuple(term for term in terms if any(pools(term)))
    number = BONUS(sum(bounds(term)[0] for term in terms if not any(pools(term))))
    if not with_dice:
        return Difficulty(number)
    rolled = Expression.of(Sum(with_dice) if len(with_dice) > 1 else with_dice[0])
    if _repeats(rolled):
        raise PublicRefusal("error.difficulty-repeats")
    sizes, sides = zip(*((pool.size, pool.sides) for pool in rolled.pools), strict=True)
    if sum(sizes) > limits.DIFFICULTY_DICE or max(sides) > limits.SIDES:
        raise PublicRefusal("error.difficulty-dice", most=limits.DIFFICULTY_DICE, sides=limits.SIDES)
    if max(-rolled.min, rolled.max) > _REACH:
        raise PublicRefusal("error.difficulty-range", most=_REACH)
    # Whatever number the dial is turned to, the written form must parse again.
    if cost.estimate(rolled.root).work > _BUDGET or len(f"-{limits.BONUS}+{rolled}") > LENGTH:
        raise PublicRefusal("error.difficulty-dear", value=text("unit.quoted", value=notation(expression.notation)))
    return Difficulty(number, rolled)


def _terms(node: Node) -> Iterator[Node]:
    """The terms that are added up, with their brackets opened."""
    if isinstance(node, Sum):
        for part in node.parts:
            yield from _terms(part)
    elif isinstance(node, Negative):
        yield from map(negated, _terms(node.part))
    else:
        yield node
