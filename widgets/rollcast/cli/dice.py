"""`rollcast dice EXPR`: roll dice notation."""

from __future__ import annotations

import json
import secrets

import click

from rollcast_rules.base.text import text
from rollcast_rules.dice.faces import Dice
from rollcast_rules.dice.notation import Group, RolledDie, mean, roll
from rollcast_rules.rolls import new_order

_MARKS = ("rerolled", "exploded", "dropped", "success", "failure")


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="[--] EXPR")
@click.option("--target", metavar="TARGET", help="Test the total: '>=15' or '<=11'.")
@click.option("--json", "as_json", is_flag=True, help="Print the roll as one JSON object.")
def dice(words: tuple[str, ...], target: str | None, as_json: bool) -> None:
    """Roll dice, such as 2d6+3, 4d6kh3 or '6d10>=8'.

    Quote an expression that has * ! < > or brackets. Put -- before one that starts with a minus.
    """
    order = new_order({"dice": " ".join(words), "target": target})
    expression = order.dice
    rolled = roll(expression, Dice(lambda sides: secrets.randbelow(sides) + 1))
    average = mean(expression)
    outcome = "pass" if order.target and order.target.matches(rolled.total) else "fail"
    if as_json:
        result = {"notation": expression.notation, "total": rolled.total, "faces": rolled.faces}
        tested = {"target": str(order.target), "outcome": outcome} if order.target else {}
        click.echo(json.dumps({**result, **tested, "min": expression.min, "max": expression.max, "mean": average}))
        return
    click.echo(f"{expression} = {rolled.total}")
    if order.target:
        click.echo(f"  {text('dice-cli.verdict', verdict=text(f'outcome.{outcome}'), target=order.target.worded)}")
    for group in rolled.groups:
        click.echo(f"  {group.notation}: {', '.join(_face(group, die) for die in group.dice)}")
    ends = text("dice-cli.range", low=str(expression.min), high=str(expression.max))
    click.echo(f"  {ends if average is None else text('dice-cli.mean', range=ends, mean=_short(average))}")


def _face(group: Group, die: RolledDie) -> str:
    face = f"{die.face:+d}" if group.pool.fate and die.face else str(die.face)
    marks = tuple(text(f"dice-cli.{mark}") for mark in _MARKS if getattr(die, mark))
    return str(text("dice-cli.marked", face=face, marks=marks)) if marks else face


def _short(number: float) -> str:
    return f"{number:z.2f}".rstrip("0").rstrip(".")
