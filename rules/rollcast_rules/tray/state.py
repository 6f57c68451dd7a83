"""What to roll, and the tray's latest rolls."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .. import notation
from ..errors import Refused, shown
from ..fields import Fields, Reader, fold, name, one_of, whole
from ..notation import Expression, Rolled

# The audience sees all of a public roll, only that the GM rolls of a hidden one, and nothing of a silent one.
VISIBILITY = one_of(("public", "hidden", "silent"), "visibility")
TARGET = whole(-(10**15), 10**15)
KEPT_ROLLS = 100
_ORDER_FIELDS = ("dice", "who", "target", "visibility")


@dataclass(frozen=True)
class Order:
    """What to roll. With a name, it is one of the encounter file's saved rolls."""

    dice: Expression
    name: str = ""
    who: str = ""
    target: int | None = None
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
        return None if self.order.target is None else self.rolled.total >= self.order.target


@dataclass(frozen=True)
class Tray:
    rolls: tuple[TrayRoll, ...] = ()  # the latest ones, oldest first
    # These two are all that the audience's view is made from, so a silent roll must leave them alone.
    showing: TrayRoll | None = None
    showings: int = 0

    def show(self, roll: TrayRoll) -> Tray:
        return replace(self, showing=roll, showings=self.showings + 1)

    def find(self, number: int) -> TrayRoll | None:
        return next((roll for roll in self.rolls if roll.number == number), None)


def expression(value: object) -> Expression:
    if not isinstance(value, str):
        raise Refused("error.not-text", value=shown(value))
    return notation.parse(value)


def _optional(read: Reader[object]) -> Reader[object]:
    """A form's empty box counts as left out."""
    return lambda value: None if isinstance(value, str) and not fold(value) else read(value)


def read_order(raw: object, name_field: str) -> Order:
    given = Fields(raw, (name_field, *_ORDER_FIELDS))
    target = given.get("target", _optional(TARGET), None)
    return Order(
        given.need("dice", expression),
        str(given.get(name_field, _optional(name), None) or ""),
        str(given.get("who", _optional(name), None) or ""),
        target if isinstance(target, int) else None,
        given.get("visibility", VISIBILITY, "public"),
    )


def read_saved_roll(raw: object) -> Order:
    Fields(raw, ("name", *_ORDER_FIELDS)).need("name", name)
    return read_order(raw, "name")
