"""What a roll's total is tested against."""

from __future__ import annotations

import re

from ..base.errors import Refused, shown
from ..base.fields import as_number, whole
from ..base.text import Text, text
from ..dice.notation import Distribution, Expression
from ..dice.notation.pool import Compare, Pool
from ..dice.notation.tokens import PASTED

_NUMBER = whole(-(10**15), 10**15)
_SIGNED = re.compile(r"\s*([<>]?=?)(.*)", re.DOTALL)
_WORDS = {">=": "over", "<=": "under", "=": "exactly"}


class Target(Compare):
    @property
    def worded(self) -> Text:
        return text(f"tray.target-{_WORDS[self.sign]}", number=self.value)

    def chance(self, odds: Distribution) -> float:
        if self.sign == "=":
            return next((chance for total, chance in odds.items() if total == self.value), 0.0)
        return odds.at_least(self.value) if self.sign == ">=" else odds.at_most(self.value)


def read_target(value: object) -> Target | int | None:
    """A bare number stays one, since its direction depends on the dice. A form's empty box counts as left out."""
    if not isinstance(value, str):
        return None if value is None else _NUMBER(value)
    if not value.strip():
        return None
    found = _SIGNED.fullmatch(value.translate(str.maketrans(PASTED)))
    if found is None or as_number(found[2]) is None:
        raise Refused("tray.not-target", value=shown(value))
    sign, number = found[1], _NUMBER(found[2])
    if sign in ("<", ">"):
        beyond = number + (1 if sign == ">" else -1)
        raise Refused("tray.bare-sign", sign=sign, inclusive=f"{sign}={number}", strict=f"{sign}={beyond}")
    return Target(sign, number) if sign else number


def usual_direction(dice: Expression) -> str:
    """Percentile rolls go under, as everywhere else in rollcast."""
    return "<=" if dice.root == Pool(1, 100) else ">="
