"""Rows of text cells, whichever kind of file they came from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.text import Text, text

from ..turns import with_pauses
from . import limits
from .cells import cleaned


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: tuple[str, ...]  # without the empty ones at the end
    # Where a sheet has a character in each column, this is a column, and these are the rows of its cells.
    turned: tuple[int, ...] = ()

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def label(self) -> int | str:
        return column_letter(self.number - 1) if self.turned else self.number

    def place(self, index: int) -> Text:
        if self.turned:
            return text("roster.place-column", row=self.turned[index], column=self.label)
        return text("roster.place-column", row=self.number, column=column_letter(index))


def filled_rows(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    filled: list[Row] = []
    for number, written in with_pauses(rows):
        if not any(written):
            continue
        if any(written[limits.COLUMNS :]):
            raise Refused("roster.too-wide", row=number, most=limits.COLUMNS)
        cells = [cell and cleaned(cell) for cell in written[: limits.COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            filled.append(Row(number, tuple(cells)))
        if len(filled) > limits.ROWS:
            raise Refused("roster.too-long", most=limits.ROWS)
    return filled


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
