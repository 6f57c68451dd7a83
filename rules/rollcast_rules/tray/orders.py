"""Reading what to roll: as it is asked for now, as a journal holds it, and as an encounter file saves it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..base.errors import Refused, at, shown
from ..base.fields import Document, Fields, name, optional_name
from ..base.text import text
from ..dice import notation
from ..dice.notation import Expression, Fix, NotationError
from ..dice.notation.pool import Pool
from ..model.scene import VISIBILITY
from .state import Order
from .target import Target, read_target, usual_direction

_FIELDS = ("dice", "who", "target", "visibility")


def expression(value: object, *, stored: bool = False) -> Expression:
    if not isinstance(value, str):
        raise Refused("error.not-text", value=shown(value))
    return notation.parse(value, stored=stored)


def new_order(raw: object) -> Order:
    """One die with a comparison, such as 1d100<=65, is that die with a target: people want to see its face."""
    order = _read(raw, "label", expression, usual_direction)
    die = order.dice.root
    if not (isinstance(die, Pool) and die.success and die.tests_one_die):
        return order
    dice, target = Expression.of(die._replace(success=None)), Target(*die.success)
    given = Fields(raw).values
    # One success is the same test.
    if read_target(given.get("target")) not in (None, target, target.number, 1, Target(">=", 1)):
        typed = given["dice"]
        fix = Fix(dice.notation, text("notation.fix.total"), str(target))
        with at("dice"):
            raise NotationError(text("tray.two-targets"), typed, 0, len(typed), (fix,))
    return replace(order, dice=dice, target=target)


def settled(args: object, *, hold: bool) -> Document:
    """A new order as its event stores it, with nothing left to guess. A held roll is hidden until it is revealed."""
    order = new_order(args)
    if hold and order.visibility == "public":
        order = replace(order, visibility="hidden")
    return order_document(order)


def order_document(order: Order) -> Document:
    target = str(order.target) if order.target else None
    dice = order.dice.notation
    return {"dice": dice, "label": order.name, "who": order.who, "target": target, "visibility": order.visibility}


def read_order(raw: object) -> Order:
    """An event's order. A roll keeps the verdict that it had, and a bare number in a journal was "or over"."""
    return _read(raw, "label", partial(expression, stored=True), lambda _dice: ">=")


def read_saved_roll(raw: object) -> Order:
    """A count that was meant as a target doesn't keep the file from opening. It is refused when it is rolled."""
    Fields(raw, ("name", *_FIELDS)).need("name", name)
    return _read(raw, "name", partial(expression, stored=True), usual_direction)


def _read(
    raw: object, name_field: str, read_dice: Callable[[object], Expression], direction: Callable[[Expression], str]
) -> Order:
    given = Fields(raw, (name_field, *_FIELDS))
    dice, target = given.need("dice", read_dice), given.get("target", read_target, None)
    return Order(
        dice,
        given.get(name_field, optional_name, None) or "",
        given.get("who", optional_name, None) or "",
        Target(direction(dice), target) if isinstance(target, int) else target,
        given.get("visibility", VISIBILITY, "public"),
    )
