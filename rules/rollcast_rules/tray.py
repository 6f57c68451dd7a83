"""The dice tray: any roll that belongs to no scene."""

from __future__ import annotations

from dataclasses import dataclass, replace

from . import notation, tray_why
from .dice import Dice
from .errors import Refused, shown
from .fields import Fields, Reader, fold, name, one_of, whole
from .notation import Expression, Rolled
from .scene import Line, Reason
from .text import Phrase, listed, text
from .text import notation as written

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


def roll(tray: Tray, given: Fields, dice: Dice) -> tuple[Tray, Line]:
    order = read_order(given.values, "label")
    number = tray.rolls[-1].number + 1 if tray.rolls else 1
    made = TrayRoll(
        number, order, notation.roll(order.dice, dice), dice.draw if dice.thrown else 0, order.visibility == "public"
    )
    tray = replace(tray, rolls=(*tray.rolls[1 - KEPT_ROLLS :], made))
    details: list[Phrase] = [text("tray.faces", faces=listed(made.rolled.faces, 20))]
    if not made.revealed:
        details.append(text(f"tray.{order.visibility}"))
    mark = None if made.passed is None else "pass" if made.passed else "fail"
    line = Line(_title(made), tuple(details), mark, why=_why(made))
    return tray if order.visibility == "silent" else tray.show(made), line


def reveal(tray: Tray, given: Fields, dice: Dice) -> tuple[Tray, Line]:
    given.allow(("number",))
    found = tray.find(given.need("number", whole(1, 10**9)))
    if found is None or found.revealed:
        raise Refused("tray.not-kept", most=KEPT_ROLLS) if found is None else Refused("tray.seen")
    revealed = replace(found, revealed=True)
    tray = replace(tray, rolls=tuple(revealed if each is found else each for each in tray.rolls))
    return tray.show(revealed), Line(text("log.revealed"), (_title(found),), why=_why(found))


def _why(made: TrayRoll) -> tuple[Reason, ...]:
    return tray_why.of_roll(made.order.dice, made.rolled, made.order.target)


def _title(made: TrayRoll) -> Phrase:
    about = tuple(each for each in (made.order.who, made.order.name) if each)
    key = "tray.named-total" if about else "tray.total"
    return text(key, about=about, dice=written(made.order.dice.notation), total=made.rolled.total)


VERBS = {"roll_dice": roll, "reveal_roll": reveal}
