"""Systems that add a bonus to some dice, to equal or beat a difficulty (S3)."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, Self

from ..base import limits
from ..base.errors import Refused
from ..base.fields import whole
from ..base.text import Phrase, label, listed, notation, signed, text
from ..dice.faces import Die, plain_die
from ..model.house import SKILLS, HouseRules
from ..model.odds import uncertain
from ..model.scene import Reason, Source, openly
from .attempt import Bar, Grade, Scale
from .difficulty import Difficulty, spread
from .system import DiceSystem, Try

_GAMES_OWN_SKILLS = ("acrobatics", "woodcraft", "erudition", "negotiation", "crafts", "smithing")


@dataclass(frozen=True, eq=False, kw_only=True)
class Adding(DiceSystem):
    """A throw is `count` dice of `sides`. Each bonus die is a further throw, of which the best counts."""

    count: int
    sides: int

    @classmethod
    def of(cls, name: str, count: int, sides: int, **fields: Any) -> Self:
        return cls(name, _dice, _grade, count=count, sides=sides, order_matters=True, **fields)

    @property
    def sums(self) -> range:
        return range(self.count, self.count * self.sides + 1)

    @property
    def added(self) -> int:
        return self.count

    def extra(self, attempt: Try) -> int:
        """Returns how many further throws a try has, below 0 if the worst counts."""
        return attempt.bonus - (attempt.failures if "failures" in self.OPTIONS else 0)

    def throws(self, faces: Sequence[int]) -> list[tuple[int, ...]]:
        return [tuple(faces[start : start + self.count]) for start in range(0, len(faces), self.count)]

    def kept(self, attempt: Try) -> tuple[int, ...]:
        return self.throws(attempt.faces)[attempt.grade.kept] if attempt.grade and attempt.faces else ()

    def dropped(self, attempt: Try) -> Container[int]:
        kept = attempt.grade.kept if attempt.grade else 0
        return [place for place in range(self.count * (1 + abs(self.extra(attempt)))) if place // self.count != kept]

    def shares(self, attempt: Try) -> Mapping[int, Fraction]:
        """Returns the chance of each sum of the throw that counts."""
        ways = _ways(self.count, self.sides, self.extra(attempt))
        return {total: Fraction(ways[total], sum(ways.values())) for total in self.sums}

    def passing(self, attempt: Try) -> dict[int, Fraction]:
        """Returns the chance that each sum of the kept throw passes: 0 or 1 once the target is known."""
        if attempt.value is None or attempt.difficulty is None:
            return dict.fromkeys(self.sums, Fraction(0))
        return {each: attempt.difficulty.chance_to_meet(each + attempt.value + attempt.modifier) for each in self.sums}

    def exact_chance(self, attempt: Try) -> Fraction:
        shares = self.shares(attempt)
        return sum((shares[each] * passing for each, passing in self.passing(attempt).items() if passing), Fraction(0))

    def chance(self, attempt: Try) -> float:
        if attempt.aid and attempt.difficulty:
            meets = {total: attempt.difficulty.chance_to_meet(total) for total in self.ranks(attempt)}
            return 1.0 if min(meets.values()) == 1 else sum(p * meets[to] for to, p in self.ranks(attempt).items())
        if attempt.difficulty and attempt.difficulty.dice:
            exact = self.exact_chance(attempt)
            return float(exact) if exact in (0, 1) else uncertain(float(exact))
        needed = (attempt.target or 0) - (attempt.value or 0) - attempt.modifier
        return _at_least(self.count, self.sides, self.extra(attempt), needed)

    def scale(self, attempt: Try, rules: HouseRules) -> Scale:
        ladder, target, against = self.rungs_of(rules), attempt.target, attempt.difficulty
        meets = against.chance_to_meet if against and against.dice else lambda to: target is not None and to >= target
        totals = {} if attempt.value is None else self.ranks(attempt)
        return Scale(
            {rung: (number, number) for rung, number in ladder.items()},
            (min(ladder.values()), max(ladder.values())),
            None if target is None else (target, target),
            [Bar(total, total, share, float(meets(total))) for total, share in sorted(totals.items())],
            attempt.total,
        )

    def grades(self, attempt: Try) -> Mapping[Grade, float]:
        return {
            _graded(each + (attempt.value or 0), attempt): float(share) for each, share in self.shares(attempt).items()
        }

    def ranks(self, attempt: Try) -> Mapping[int, float]:
        ways, added = _ways(self.count, self.sides, self.extra(attempt)), (attempt.value or 0) + attempt.modifier
        every = sum(ways.values())
        if not (attempt.aid and attempt.aid.rolled):
            return {each + added: own / every for each, own in ways.items()}
        ranks: dict[int, float] = defaultdict(float)
        for (each, own), (aided, share) in product(ways.items(), spread(attempt.aid.rolled).items()):
            ranks[each + added - attempt.aid.added + aided] += own / every * share
        return ranks

    def difficulty(self, written: object, rules: HouseRules) -> Difficulty:
        return Difficulty.on(self.rungs_of(rules), written)

    def with_total(self, attempt: Try, total: object) -> Try:
        bonus, told = attempt.value or 0, whole(-2 * limits.BONUS, 2 * limits.BONUS)(total)
        aid = attempt.aid and attempt.aid.rolled  # the player rolls these dice too
        low, high = self.sums[0] + bonus + (aid.min if aid else 0), self.sums[-1] + bonus + (aid.max if aid else 0)
        if not low <= told <= high:
            refusal = Refused("error.told-total", who=attempt.who, bonus=signed(bonus), low=low, high=high)
            raise refusal.or_in_secret("error.told-total-secret")
        return replace(attempt, grade=_graded(told, attempt))

    def as_notation(self, value: int) -> str:
        return f"{self.count}d{self.sides}" + (f"{value:+d}" if value else "")

    def worked_sum(self, attempt: Try) -> str:
        """Returns such as "3 + 4 + 6 − 2 = 11", which reads the same in every language."""
        own = [(attempt.total or 0) - attempt.modifier] if attempt.told else [*self.kept(attempt), attempt.value or 0]
        first, *others = (*own, *([attempt.modifier] if attempt.modifier else []))
        terms = "".join(f" {'−' if each < 0 else '+'} {abs(each)}" for each in others)
        return (f"{first}{terms} = {attempt.total}" if others else str(first)).replace("-", "−")

    def remark(self, attempt: Try) -> Phrase:
        return self.worked_sum(attempt).partition(" = ")[0]

    def accent(self, attempt: Try) -> Phrase:
        kept = self.kept(attempt)
        return text("air.natural", face=kept[0]) if kept in ((1,), (self.sides,)) else ""

    def account(self, attempt: Try) -> Phrase:
        return text("rolls.one-of", who=attempt.who, details=self.worked_sum(attempt))

    def why_kept(self, attempt: Try) -> Iterator[Reason]:
        sums = map(sum, self.throws(attempt.faces))
        key = "why.kept-best" if self.extra(attempt) > 0 else "why.kept-worst"
        yield openly(text(key, who=attempt.who, sums=listed(sums), kept=sum(self.kept(attempt))), "house")

    def details(self, attempt: Try) -> Iterator[Phrase]:
        worked = self.worked_sum(attempt)
        yield worked if attempt.target is None else text("log.sum", sum=worked, target=attempt.target)
        if attempt.aid and attempt.aid.faces:
            yield text("why.tray-part", dice=notation(str(attempt.aid.rolled)), total=attempt.aid.added)
        if attempt.failures and self.extra(attempt) < 0:
            yield text("log.worst-of", count=1 - self.extra(attempt))

    def reasons(self, attempt: Try) -> Iterator[Reason]:
        if attempt.grade is None:
            yield from super().reasons(attempt)
            return
        who, kept, verdict = attempt.who, self.kept(attempt), "passes" if attempt.passed else "fails"
        if attempt.outcome:
            # To a secret's audience an exact hit or a ruling reads like any other, or they would know the difficulty.
            public = text(f"why.public-verdict-{verdict}", who=who)
            if len(kept) == 2:
                public = text(f"why.public-{verdict}", who=who, first=kept[0], second=kept[1])
            key = f"why.overruled-{verdict}" if attempt.ruling else f"why.check-{comparison(attempt)}"
            key = key if attempt.difficulty else f"why.check-ruled-{verdict}"
            said = text(key, who=who, sum=self.worked_sum(attempt), target=attempt.target or 0)
            yield Reason(said, "table" if attempt.ruling else self.SOURCE, Reason(public, self.SOURCE))
        sums = listed(map(sum, self.throws(attempt.faces)))
        if attempt.told:
            yield openly(text("why.told", who=who), "game")
        elif attempt.bonus and self.extra(attempt):
            yield from self.why_kept(attempt)
        elif self.extra(attempt):
            count = attempt.failures
            yield openly(text("why.retry", count=count, pairs=count + 1, sums=sums, kept=sum(kept)), "game")
        if attempt.source == attempt.skill:
            skill, bonus = label("skill", attempt.skill), signed(attempt.value or 0)
            yield Reason(text("why.bonus", who=who, skill=skill, bonus=bonus), self.SOURCE)
        else:
            yield stand_in_reason(attempt)
        if attempt.modifier:
            yield Reason(text("why.modifier", modifier=signed(attempt.modifier)), "house")
        yield from attempt.difficulty.reasons(self.ladder) if attempt.difficulty else ()
        if attempt.outcome and sum(kept) == self.sums[0 if attempt.passed else -1]:
            key = "why.no-criticals" if self.count == 2 else "why.natural"
            yield openly(text(key, face=kept[0]), "house")


def comparison(attempt: Try) -> str:
    margin = (attempt.total or 0) - (attempt.target or 0)
    return "beats" if margin > 0 else "misses" if margin else "equals"


def stand_in_reason(attempt: Try) -> Reason:
    """Returns why another value took the place of the skill (C6, C9)."""
    skill, attribute, bonus = label("skill", attempt.skill), label("skill", attempt.source), signed(attempt.value or 0)
    key = "why.named-stand-in" if attempt.stand_in else "why.stand-in"
    source = skill_source(attempt.skill, attempt.source) if attempt.system.SOURCE == "game" else "house"
    said = text(key, who=attempt.who, skill=skill, attribute=attribute, bonus=bonus)
    return Reason(said, "table" if attempt.stand_in else source)


def skill_source(skill: str, attribute: str) -> Source:
    return "table" if SKILLS.get(skill) != attribute else "game" if skill in _GAMES_OWN_SKILLS else "house"


@lru_cache(maxsize=64)
def _ways(count: int, sides: int, extra: int) -> Mapping[int, int]:
    """Returns in how many ways each sum can be the one that counts."""
    ways = sorted(Counter(map(sum, product(range(1, sides + 1), repeat=count))).items(), reverse=extra < 0)
    kept, so_far, throws = {}, 0, 1 + abs(extra)
    for total, own in ways:  # it counts if no throw lies beyond it, and not all lie short of it
        kept[total] = (so_far + own) ** throws - so_far**throws
        so_far += own
    return kept


@lru_cache(maxsize=1024)
def _at_least(count: int, sides: int, extra: int, needed: int) -> float:
    ways = _ways(count, sides, extra)
    return sum(own for total, own in ways.items() if total >= needed) / sum(ways.values())


def _dice(attempt: Try) -> list[Die]:
    system = attempt.system
    assert isinstance(system, Adding)
    return [plain_die(system.sides, attempt.who)] * system.count * (1 + abs(system.extra(attempt)))


def _grade(faces: Sequence[int], attempt: Try) -> Grade:
    system = attempt.system
    assert isinstance(system, Adding)
    sums = [sum(each) for each in system.throws(faces)]
    kept = max(sums) if system.extra(attempt) > 0 else min(sums)
    return _graded(kept + (attempt.value or 0), attempt)._replace(kept=sums.index(kept))


def _graded(own_total: int, attempt: Try) -> Grade:
    total = own_total + attempt.modifier
    return Grade(total, None if attempt.target is None else total >= attempt.target)
