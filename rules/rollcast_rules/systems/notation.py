"""Dice notation as a system. The games have no such rolls, so its reasons are all rollcast's own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..base.text import Param, Phrase, Text, listed, notation, text
from ..dice.faces import Dice
from ..dice.notation import Expression, Group, Rolled, RolledDie, distribution, roll
from ..model.scene import Reason
from .attempt import Grade
from .difficulty import Difficulty
from .system import DiceSystem, Try
from .target import Target

_TERMS = 6  # no more terms than this are told one by one


@dataclass(frozen=True, eq=False, kw_only=True)
class Notation(DiceSystem):
    """One expression, and the target that its total is tested against."""

    expression: Expression
    target: Target | None

    @classmethod
    def of(cls, expression: Expression, target: Target | None) -> Notation:
        def grade(faces: Sequence[int], _attempt: Try) -> Grade:
            return _grade(roll(expression, Dice(faces=faces)), target)

        return cls(expression.notation, lambda _attempt: (), grade, expression=expression, target=target)

    def throw(self, tries: Sequence[Try], dice: Dice) -> list[Try]:
        """Rerolls and explosions make the dice depend on how the earlier ones fell."""
        rolled = roll(self.expression, dice)
        return [replace(each, faces=rolled.faces, grade=_grade(rolled, self.target)) for each in tries]

    def chance(self, attempt: Try) -> float:
        odds = distribution(self.expression)
        return self.target.chance(odds) if odds and self.target else 0.0

    def headline(self, tries: Sequence[Try], title: Phrase) -> Phrase:
        about = tuple(each for each in (*(one.who for one in tries), title) if each and isinstance(each, str))
        key = "tray.named-total" if about else "tray.total"
        return text(key, about=about, dice=notation(self.name), total=tries[0].total or 0)

    def against(self, difficulty: Difficulty) -> Phrase:
        return self.target.worded if self.target else ""

    def remark(self, attempt: Try) -> Phrase:
        return notation(self.name)

    def details(self, attempt: Try) -> Iterator[Phrase]:
        yield from super().details(attempt)
        if self.target:
            yield text("tray.target", target=self.target.worded)

    def reasons(self, attempt: Try) -> Iterator[Reason]:
        groups = attempt.grade.groups if attempt.grade else ()
        return (Reason(said, "house") for said in _lines(self.expression, groups, attempt.total or 0, self.target))


def _grade(rolled: Rolled, target: Target | None) -> Grade:
    return Grade(rolled.total, target.matches(rolled.total) if target else None, groups=rolled.groups)


def _lines(dice: Expression, groups: Sequence[Group], total: int, target: Target | None) -> Iterator[Text]:
    written = notation(dice.notation)
    if target is not None:
        verdict = "equals" if total == target.value else "meets" if target.matches(total) else "misses"
        yield text(f"why.tray-{verdict}", dice=written, total=total, target=target.worded)
    if not groups:
        yield text("why.tray-no-dice", dice=written, total=total)
    elif len(groups) > 1 or groups[0].notation != dice.notation:
        parts = listed((text("why.tray-part", dice=notation(g.notation), total=g.total) for g in groups), _TERMS)
        yield text("why.tray-sum", dice=written, total=total, parts=parts)
    for group in groups[:_TERMS]:
        yield from _term(group)


def _term(group: Group) -> Iterator[Text]:
    pool, dice, total = group.pool, notation(group.notation), group.total
    kept = _faces(die for die in group.dice if not (die.dropped or die.rerolled))
    dropped = _faces(die for die in group.dice if die.dropped)
    if pool.success:
        hits, misses = sum(die.success for die in group.dice), sum(die.failure for die in group.dice)
        key = "why.tray-net" if pool.failure else "why.tray-counts"
        yield text(key, dice=dice, faces=kept, hits=hits, misses=misses, total=total)
    elif not dropped:
        yield text("why.tray-adds" if len(group.dice) > 1 else "why.tray-shows", dice=dice, faces=kept, total=total)
    if dropped:
        key = "why.tray-highest" if pool.keeps_highest else "why.tray-lowest"
        yield text(key, dice=dice, kept=kept or "–", dropped=dropped, total=total)
    if rerolled := _faces(die for die in group.dice if die.rerolled):
        yield text("why.tray-rerolled", dice=dice, faces=rerolled)
    if exploded := _faces(die for die in group.dice if die.exploded):
        yield text("why.tray-exploded", dice=dice, faces=exploded, added=_faces(d for d in group.dice if d.added))


def _faces(dice: Iterable[RolledDie]) -> tuple[Param, ...]:
    return listed(die.face for die in dice)
