"""What to roll, and the tray's latest rolls. The cards of rolls from the roster lie among them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ..base.fields import whole
from ..base.frozen import Frozen
from ..dice.notation import Expression, Rolled
from ..model.character import Cast
from ..rolls import Card
from .target import Target

NUMBER = whole(1, 10**9)
KEPT_ROLLS = 100


@dataclass(frozen=True)
class Order:
    """What to roll. With a name, it is one of the encounter file's saved rolls."""

    dice: Expression
    name: str = ""
    who: str = ""
    target: Target | None = None
    visibility: str = "public"


@dataclass(frozen=True)
class TrayRoll:
    number: int
    order: Order
    rolled: Rolled
    draw: int  # its place among the verifiable dice, or 0
    revealed: bool

    @property
    def passed(self) -> bool | None:
        return None if self.order.target is None else self.order.target.met_by(self.rolled.total)

    @property
    def outcome(self) -> str | None:
        return None if self.passed is None else "pass" if self.passed else "fail"


@dataclass(frozen=True)
class Tray:
    rolls: tuple[TrayRoll | Card, ...] = ()  # the latest ones, oldest first
    # These two are all that the audience's view is made from, so a silent roll must leave them alone.
    showing: TrayRoll | Card | None = None
    showings: int = 0
    # As they were when it was shown. A roll stays in view after it has faded, and must not bring a later portrait out.
    cast: Cast = field(default_factory=Frozen, compare=False, repr=False)

    @property
    def throws(self) -> list[TrayRoll]:
        return [each for each in self.rolls if isinstance(each, TrayRoll)]

    @property
    def cards(self) -> list[Card]:
        return [each for each in self.rolls if isinstance(each, Card)]

    @property
    def next_number(self) -> int:
        return self.rolls[-1].number + 1 if self.rolls else 1

    def with_roll(self, roll: TrayRoll | Card) -> Tray:
        """With a new roll, or with one in place of its earlier self."""
        if roll.number == self.next_number:
            return replace(self, rolls=(*self.rolls[1 - KEPT_ROLLS :], roll))
        return replace(self, rolls=tuple(roll if each.number == roll.number else each for each in self.rolls))

    def touched_since(self, before: Tray) -> TrayRoll | Card | None:
        """The roll that one step made or changed."""
        if self.rolls is before.rolls:
            return None
        if self.next_number != before.next_number:
            return self.rolls[-1]
        return next((new for new, old in zip(self.rolls, before.rolls, strict=False) if new is not old), None)

    def show(self, roll: TrayRoll | Card) -> Tray:
        return replace(self, showing=roll, showings=self.showings + 1)

    def unshown(self, before: Tray) -> Tray:
        """This tray, if the step from `before` was made behind a blank. A new roll can be revealed afterwards."""
        roll = self.touched_since(before)
        if isinstance(roll, Card):
            return before.with_roll(replace(roll, revealed=False, dice_shown=False))
        if roll and roll.number == before.next_number:
            return before.with_roll(replace(roll, revealed=False))
        return replace(before, rolls=self.rolls)

    def find(self, number: int) -> TrayRoll | Card | None:
        return next((roll for roll in self.rolls if roll.number == number), None)
