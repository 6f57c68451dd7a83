"""The exact odds of any dice, as users hold them."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import as_number
from rollcast_rules.base.text import figure, in_language, notation, text
from rollcast_rules.dice.notation import Distribution, distribution
from rollcast_rules.model.odds import percent
from rollcast_rules.rolls import new_order
from rollcast_rules.systems.target import Target

from ..files.language import given_or_preferred

_MOST_ROWS = 21
_LONGEST_BAR = 260  # pixels
# Only styles that JupyterLab keeps in a notebook that it does not trust, and a colour that suits both of its themes.
_CELL = "padding: 1px 10px; text-align: right; white-space: nowrap"
_BAR = '<div style="width: {}px; height: 12px; background-color: #d08a1d"></div>'


class DiceOdds:
    """The chance of each total, from 0 to 1. As a cell's value it draws itself."""

    def __init__(self, odds: Distribution, target: Target | None, language: str) -> None:
        self._odds, self._target, self._language = odds, target, language

    @property
    def mean(self) -> float:
        """The average total."""
        return self._odds.mean

    def at_least(self, total: float) -> float:
        """Returns the chance of this total or more."""
        return self._odds.at_least(_total(total))

    def at_most(self, total: float) -> float:
        """Returns the chance of this total or less."""
        return self._odds.at_most(_total(total))

    def items(self) -> list[tuple[int, float]]:
        """Returns each possible total with its chance, in rising order."""
        return list(self._odds.items())

    def __repr__(self) -> str:
        dice = self._odds.expression
        with in_language(self._language):
            ends = text("dice-cli.range", low=dice.min, high=dice.max)
            about = text("dice-cli.mean", range=ends, mean=figure(round(self.mean, 2) + 0.0))
            title = str(text("dice-odds.title", dice=notation(dice.notation), about=about))
            if self._target is None:
                return title
            chance = percent(self._target.chance(self._odds), 1)
            return f"{title}. {text('summary.with-chance', attempt=self._target.worded, chance=chance)}"

    def _repr_html_(self) -> str:
        rows = list(self._rows())
        tallest = max(share for _, _, share in rows)
        with in_language(self._language):
            total, chance, at_least = (text(f"dice-odds.{key}") for key in ("total", "chance", "at-least"))
            lines = [_row("th", str(total), str(chance), "", str(at_least))]
            for low, high, share in rows:
                totals = figure(low, "d") if low == high else str(text("dice-odds.span", low=low, high=high))
                bar = _BAR.format(max(1, round(_LONGEST_BAR * share / tallest)))
                lines.append(_row("td", totals, escape(percent(share, 1)), bar, escape(percent(self.at_least(low), 1))))
        return f'<p><b>{escape(repr(self))}</b></p><table style="margin-left: 0">{"".join(lines)}</table>'

    def _rows(self) -> Iterator[tuple[int, int, float]]:
        if len(self._odds.values) <= _MOST_ROWS:
            return ((total, total, share) for total, share in self._odds.items())
        return iter(self._odds.bins(_MOST_ROWS))


def dice_odds(dice: str, *, language: str | None = None) -> DiceOdds:
    """Returns the exact odds of the total that `table.roll(dice)` gives: `dice_odds("4d6kh3").at_least(15)`."""
    order = new_order({"dice": dice})
    odds = distribution(order.dice)
    if odds is None:
        raise Refused("dice-odds.too-large", dice=shown(dice))
    return DiceOdds(odds, order.target, given_or_preferred(language))


def _total(value: object) -> float:
    number = as_number(value)
    if number is None:
        with at("total"):
            raise Refused("dice-odds.not-total", value=shown(value))
    return number


def _row(tag: str, *cells: str) -> str:
    return "<tr>" + "".join(f'<{tag} style="{_CELL}">{cell}</{tag}>' for cell in cells) + "</tr>"
