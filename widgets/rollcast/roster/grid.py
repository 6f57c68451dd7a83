"""Rows of text cells, whichever kind of file they came from, and the header among them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rollcast_rules.errors import Refused

from . import limits
from .cells import cleaned
from .vocabulary import known_header


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: tuple[str, ...]  # without the empty ones at the end

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def filled_rows(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    filled: list[Row] = []
    for number, written in rows:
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


def header_strength(row: Row) -> int:
    """How many fields the row names, or 0 if the characters' names are not among them."""
    fields = {header.field for cell in row.cells if (header := known_header(cell))}
    return len(fields) if "name" in fields else 0


def find_header(rows: Sequence[Row]) -> Row | None:
    """The row most like a header: a title above it may hold a header's word too."""
    best = max(rows[: limits.HEADER_ROW], key=header_strength, default=None)
    return best if best and header_strength(best) else None


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
