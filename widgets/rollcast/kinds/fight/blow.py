"""One blow: who rolls what, its odds, and who is hurt by it (R5)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from rollcast import kit

BARE_HANDS = "bare hands"  # the attack of anyone who has none


def title_of(attack: kit.Attack) -> kit.Phrase:
    return kit.text("fight.bare-hands") if attack.name == BARE_HANDS else attack.name


class Side(NamedTuple):
    """One fighter's part in a blow. Without an attack, it is a dodge."""

    attempt: kit.Try
    attack: kit.Attack | None = None
    damage_faces: tuple[int, ...] = ()
    succeeded: bool = False

    @property
    def title(self) -> kit.Phrase:
        return title_of(self.attack) if self.attack else kit.text("fight.dodge")

    @property
    def damage_dice(self) -> list[kit.Die]:
        dice = self.attack.dice(self.attempt.who) if self.attack else []
        return [replace(die, name=kit.text("fight.damage-die", die=die.name)) for die in dice]


@dataclass(frozen=True)
class Blow:
    target: str
    sides: tuple[Side, ...]  # the attacker's and, if they reply, the target's
    armour: int = 0  # of whoever is hurt
    damage: int = 0
    changed: bool = False  # the GM gave the damage
    # What it really took, since hit points stop at 0. Viewers never learn it, so it makes no blow differ.
    taken: int = field(default=0, compare=False)

    @property
    def winner(self) -> Side | None:
        """The side whose damage counts."""
        return next((each for each in self.sides if each.succeeded and each.attack), None)

    @property
    def hurt(self) -> str | None:
        return self.winner and (self.target if self.winner is self.sides[0] else self.sides[0].attempt.who)

    @property
    def dice(self) -> list[kit.Die]:
        """Each side's dice, followed by those of its damage."""
        return [die for each in self.sides for die in (*each.attempt.dice, *each.damage_dice)]

    @property
    def chances(self) -> tuple[float, ...]:
        """Each side's chance to succeed, before the dice."""
        tries = tuple(replace(each.attempt, who="", faces=(), grade=None) for each in self.sides)
        return _chances(tries, self._hits_back, tries[0].system.grade)  # which changes if it is registered again

    @property
    def _hits_back(self) -> bool:
        return self.sides[-1].attack is not None

    def rolled(self, faces: Sequence[int]) -> Blow:
        left, sides = iter(faces), []
        for each in self.sides:
            attempt = each.attempt.rolled([*islice(left, len(each.attempt.dice))])
            sides.append(Side(attempt, each.attack, tuple(islice(left, len(each.damage_dice)))))
        standings = [_standing(e.attempt, e.attempt.grade, len(sides) > 1) for e in sides if e.attempt.grade]
        judged = zip(sides, _successes(standings, self._hits_back), strict=True)
        return replace(self, sides=tuple(each._replace(succeeded=so) for each, so in judged))

    def renamed(self, now: Callable[[str], str]) -> Blow:
        sides = tuple(each._replace(attempt=each.attempt.renamed(now)) for each in self.sides)
        return replace(self, target=now(self.target), sides=sides)


def _standing(attempt: kit.Try, grade: kit.Grade, opposed: bool) -> tuple[int, bool]:
    """Returns a grade's rank, and whether it may succeed. Opposed, dice that are added up need not pass."""
    system = attempt.system
    return system.rank(grade), system.lands(attempt, grade) or (opposed and system.added > 0)


def _successes(standings: Sequence[tuple[int, bool]], hits_back: bool) -> tuple[bool, ...]:
    """On equal ranks a dodge wins, and an attack of the target's own loses."""
    (rank, able), (other_rank, other_able) = standings[0], standings[-1]
    ahead = rank > other_rank or (rank == other_rank and hits_back)
    return (able and ahead, other_able and not ahead)[: len(standings)]


@lru_cache(maxsize=1024)  # every redraw prices each attack against each target
def _chances(tries: tuple[kit.Try, ...], hits_back: bool, _grader: object) -> tuple[float, ...]:
    spreads: list[dict[tuple[int, bool], float]] = [defaultdict(float) for _ in tries]
    for attempt, spread in zip(tries, spreads, strict=True):
        for grade, chance in attempt.system.grades(attempt).items():
            spread[_standing(attempt, grade, len(tries) > 1)] += chance
    won, lost = [0.0] * len(tries), [0.0] * len(tries)
    for pair in product(*(each.items() for each in spreads)):
        chance = pair[0][1] * (pair[1][1] if pair[1:] else 1)
        for place, succeeds in enumerate(_successes([each for each, _ in pair], hits_back)):
            (won if succeeds else lost)[place] += chance
    return tuple(yes / (yes + no) for yes, no in zip(won, lost, strict=True))  # so that a certainty is exactly 1
