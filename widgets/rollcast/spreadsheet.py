"""CSV for spreadsheets, in which no text can run as a formula."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from numbers import Integral, Real

# Leading apostrophes are matched too, so that guarding can be undone without doubt.
_FORMULA = re.compile(r"'*+(?:[\t\r\n]|\s*+[=+\-@＝＋－＠])")
# Semicolons and tabs as well: a French or Czech Excel splits a line at them.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """Comma-separated rows with CRLF line ends. Encode them as "utf-8-sig", so that Excel keeps the accents."""
    return "".join(",".join(map(_cell, row)) + "\r\n" for row in rows)


def unguarded(cell: str) -> str:
    """The text that `to_csv` was given for this cell."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Real | Decimal) and math.isfinite(value):
        return repr(float(value))
    written = str(value)
    if _FORMULA.match(written):
        written = "'" + written
    return '"' + written.replace('"', '""') + '"' if _NEEDS_QUOTES.search(written) else written
