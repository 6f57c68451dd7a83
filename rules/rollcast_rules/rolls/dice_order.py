"""An order for dice notation: as it is asked for now, as a journal holds it, and as an encounter file saves it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..base.errors import at
from ..base.fields import Document, Fields, name, optional_name
from ..base.text import text
from ..dice.notation import Expression, Fix, NotationError, distribution, parse
from ..dice.notation.pool import Pool
from ..systems import Try
from ..systems.difficulty import Difficulty
from ..systems.notation import Notation
from ..systems.target import Target, read_target, usual_direction
from .roll import VISIBILITY
from .saved_check import SavedCheck, read_saved_check

_FIELDS = ("dice", "who", "target", "visibility")


@dataclass(frozen=True)
class DiceOrder:
    """What to roll. With a name, it is one of the encounter file's saved rolls."""

    dice: Expression
    name: str = ""
    who: str = ""
    target: Target | None = None
    visibility: str = "public"

    @property
    def attempt(self) -> Try:
        difficulty = Difficulty(self.target.value) if self.target else None
        return Try(Notation.of(self.dice, self.target), self.who, 0, difficulty)

    @property
    def chance(self) -> float | None:
        """The chance to meet its target, if it has one and the odds are not too dear."""
        return self.target.chance(odds) if self.target and (odds := distribution(self.dice)) else None


def new_order(raw: object) -> DiceOrder:
    """One die with a comparison, such as 1d100<=65, is that die with a target: people want to see its face."""
    order = _read(raw, "label", stored=False)
    die = order.dice.root
    if not (isinstance(die, Pool) and die.success and die.tests_one_die):
        return order
    dice, target = Expression.of(die._replace(success=None)), Target(*die.success)
    given = Fields(raw).values
    # One success is the same test.
    if read_target(given.get("target")) not in (None, target, target.value, 1, Target(">=", 1)):
        typed = given["dice"]
        fix = Fix(dice.notation, text("notation.fix.total"), str(target))
        with at("dice"):
            raise NotationError(text("tray.two-targets"), typed, 0, len(typed), (fix,))
    return replace(order, dice=dice, target=target)


def order_document(order: DiceOrder) -> Document:
    target = str(order.target) if order.target else None
    dice = order.dice.notation
    return {"dice": dice, "label": order.name, "who": order.who, "target": target, "visibility": order.visibility}


def read_order(raw: object) -> DiceOrder:
    """An event's order. A roll keeps the verdict that it had, and a bare number in a journal was "or over"."""
    return _read(raw, "label", stored=True, direction=">=")


def read_saved_roll(raw: object) -> DiceOrder | SavedCheck:
    """A count that was meant as a target doesn't keep the file from opening. It is refused when it is rolled."""
    if "dice" not in (given := Fields(raw).values) and given.keys() & {"value", "difficulty", "loss"}:
        return read_saved_check(raw)
    Fields(raw, ("name", *_FIELDS)).need("name", name)
    return _read(raw, "name", stored=True)


def _read(raw: object, name_field: str, *, stored: bool, direction: str = "") -> DiceOrder:
    given = Fields(raw, (name_field, *_FIELDS))
    dice, target = given.need("dice", lambda typed: parse(typed, stored=stored)), given.get("target", read_target, None)
    return DiceOrder(
        dice,
        given.get(name_field, optional_name, None) or "",
        given.get("who", optional_name, None) or "",
        Target(direction or usual_direction(dice), target) if isinstance(target, int) else target,
        given.get("visibility", VISIBILITY, "public"),
    )
