"""Rolling in the tray, and revealing a roll."""

from __future__ import annotations

from dataclasses import replace

from ..base.errors import Refused
from ..base.fields import Fields
from ..base.text import Phrase, listed, text
from ..base.text import notation as written
from ..dice import notation
from ..dice.faces import Dice
from ..model.scene import Line, Reason, Result
from ..rolls import Card, telling
from . import why
from .orders import read_order
from .state import KEPT_ROLLS, NUMBER, Tray, TrayRoll


def roll(tray: Tray, given: Fields, dice: Dice) -> tuple[Tray, Line]:
    order = read_order(given.values)
    number = tray.next_number
    made = TrayRoll(
        number, order, notation.roll(order.dice, dice), dice.draw if dice.thrown else 0, order.visibility == "public"
    )
    tray = tray.with_roll(made)
    details: list[Phrase] = [text("tray.faces", faces=listed(made.rolled.faces, 20))]
    if order.target:
        details.append(text("tray.target", target=order.target.worded))
    if not made.revealed:
        details.append(text(f"tray.{order.visibility}"))
    result = _result(made)
    line = Line(_title(made), tuple(details), result.outcome, why=_why(made), results=(result,))
    return tray if order.visibility == "silent" else tray.show(made), line


def reveal(tray: Tray, given: Fields, dice: Dice) -> tuple[Tray, Line]:
    given.allow(("number",))
    found = tray.find(given.need("number", NUMBER))
    if found is None or found.revealed:
        raise Refused("tray.not-kept", most=KEPT_ROLLS) if found is None else Refused("tray.seen")
    if isinstance(found, Card):
        card = replace(found, revealed=True, dice_shown=True)
        line = Line(text("log.revealed"), (telling.title(card, card.rollers),), why=telling.reasons(card.rollers))
        return tray.with_roll(card).show(card), line
    revealed = replace(found, revealed=True)
    return tray.with_roll(revealed).show(revealed), Line(text("log.revealed"), (_title(found),), why=_why(found))


def _result(made: TrayRoll) -> Result:

    return Result(made.order.who, made.order.name or written(made.order.dice.notation), made.rolled.total, made.outcome)


def _why(made: TrayRoll) -> tuple[Reason, ...]:
    return why.of_roll(made.order.dice, made.rolled, made.order.target)


def _title(made: TrayRoll) -> Phrase:
    about = tuple(each for each in (made.order.who, made.order.name) if each)
    key = "tray.named-total" if about else "tray.total"
    return text(key, about=about, dice=written(made.order.dice.notation), total=made.rolled.total)


VERBS = {"roll_dice": roll, "reveal_roll": reveal}
