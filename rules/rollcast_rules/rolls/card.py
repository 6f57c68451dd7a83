"""A card: one order, and how far each of its rollers has got with it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from ..base.fields import fold
from ..base.frozen import Frozen
from ..dice.d100 import LEVELS, Percentile
from ..dice.faces import Die, percentile_dice
from ..kinds.check import Check
from ..kinds.check.difficulty import difficulty_on
from ..model.character import Character
from ..model.house import HouseRules
from .order import CheckOrder, percent_values

_UNNAMED_SKILL = "skill"


@dataclass(frozen=True)
class PercentTry:
    """A lone d100 roll, which passes at the level asked for or better."""

    who: str
    value: int | None  # None for one who has no such value
    asked: str
    bonus: int
    last: Percentile | None = None
    told: bool = False
    ruling: str | None = None

    @property
    def outcome(self) -> str | None:
        if self.ruling or self.last is None:
            return self.ruling
        return "pass" if self.last.level in self.passing else "fail"

    @property
    def passing(self) -> tuple[str, ...]:
        return LEVELS[: [*map(str, LEVELS)].index(self.asked) + 1]

    @property
    def dice(self) -> list[Die]:
        return percentile_dice(self.bonus, self.who)


@dataclass(frozen=True)
class Roller:
    """One line of a card. Until they have rolled, they have no outcome."""

    character: str  # by id, or "" for a stranger
    player: bool
    attempt: Check | PercentTry

    @property
    def name(self) -> str:
        return self.attempt.who

    @property
    def able(self) -> bool:
        attempt = self.attempt
        return (attempt.bonus if isinstance(attempt, Check) else attempt.value) is not None

    @property
    def waiting(self) -> bool:
        return self.able and self.outcome is None

    @property
    def outcome(self) -> str | None:
        return self.attempt.outcome

    @property
    def total(self) -> int | None:
        last = self.attempt.last
        return None if last is None else last.result if isinstance(last, Percentile) else last.total

    @property
    def tries(self) -> int:
        """Which try this is, or was."""
        attempt = self.attempt
        return attempt.failures + (attempt.outcome != "fail") if isinstance(attempt, Check) else 1

    @property
    def chance(self) -> float:
        """To pass, as it stands before the roll."""
        from ..kinds.check.odds import outlook  # these bring in numpy
        from ..kinds.tally.odds.rounds import level_chances

        attempt = self.attempt
        if isinstance(attempt, Check):
            return outlook(replace(attempt, failures=self.tries - 1, last=None, ruling=None)).odds.chance
        if attempt.value is None:
            return 0.0
        return sum(level_chances(attempt.value, attempt.bonus)[: len(attempt.passing)])

    def is_same(self, other: Roller) -> bool:
        return self.character == other.character and (bool(self.character) or fold(self.name) == fold(other.name))

    def called(self, name: str) -> Self:
        attempt = self.attempt
        if isinstance(attempt, Check):
            return replace(self, attempt=attempt.with_names({attempt.who: name}))
        return replace(self, attempt=replace(attempt, who=name, last=attempt.last and replace(attempt.last, who=name)))


@dataclass(frozen=True)
class Card:
    number: int  # among the tray's rolls
    task: int  # the number of the first card, where this one is a retry
    order: CheckOrder  # with the names that the rollers had then
    rollers: tuple[Roller, ...]
    draw: int = 0  # its place among the verifiable dice, or 0
    revealed: bool = False
    dice_shown: bool = False  # a secret card shows its dice at once, and holds only the verdicts

    def named(self, people: Mapping[str, Character]) -> Self:
        """With the names that its characters have now."""
        now = ((each, people.get(each.character)) for each in self.rollers)
        rollers = (each.called(one.name) if one and one.name != each.name else each for each, one in now)
        return replace(self, rollers=tuple(rollers))


def new_roller(order: CheckOrder, character: Character, character_id: str, rules: HouseRules) -> Roller:
    value, who = order.value, character.name
    if order.percent:
        number = percent_values(character, rules).get(value) if isinstance(value, str) else value
        return Roller(character_id, character.player, PercentTry(who, number, str(order.difficulty), order.bonus))
    if isinstance(value, int):
        character, value = Character(who, player=character.player, skills={_UNNAMED_SKILL: value}), _UNNAMED_SKILL
    check = Check(
        name="",
        cast=Frozen({fold(who): character}),
        rules=rules,
        who=who,
        skill=value,
        difficulty=difficulty_on(rules.ladder)(order.difficulty),
        modifier=order.modifier,
        stand_in=order.stand_in,
    )
    return Roller(character_id, character.player, check)
