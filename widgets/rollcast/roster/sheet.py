"""From a sheet's rows to characters."""

from __future__ import annotations

from collections.abc import Sequence

from rollcast_rules.character import AMOUNT, BONUS, FATIGUE
from rollcast_rules.errors import Refused, at, shown
from rollcast_rules.fields import Document, name
from rollcast_rules.text import Text, listed, text

from .cells import flag_in, is_nothing, is_percentage, refuse_if_broken, whole_in
from .columns import PLAYERS_NAME, Column, read_columns
from .grid import Row, column_letter, find_header, header_strength
from .result import Entry, Roster, roster_of
from .vocabulary import NON_PLAYER, TOTALS, bare, known_header

_HIGHEST_LIKELY_BONUS = 30  # a master has 16


def read_sheet(rows: Sequence[Row], notes: list[Text]) -> Roster:
    header = find_header(rows)
    if header is None:
        raise Refused("roster.no-header", first=shown(", ".join(rows[0].cells))) if rows else Refused("roster.empty")
    body = _character_rows(header, rows, notes)
    columns = read_columns(header, body, notes)
    names = next(column for column in columns if column.field == "name")
    entries = []
    for row in body:
        _refuse_if_too_wide(header, row)
        entries.append(Entry(names.place(row), _document(row, columns)))
    return roster_of(entries, notes + _doubts(entries, columns))


def _character_rows(header: Row, rows: Sequence[Row], notes: list[Text]) -> list[Row]:
    """The rows under the header, without totals, remarks, rules and repeats of the header."""
    name_index = next(
        i for i, cell in enumerate(header.cells) if (known := known_header(cell)) and known.field == "name"
    )
    body, skipped = [], []
    for row in rows:
        if row.number <= header.number or all(is_nothing(cell.strip("-=:`_*")) for cell in row.cells):
            continue
        if [*map(bare, row.cells)] == [*map(bare, header.cells)]:
            continue
        first = next(cell for cell in row.cells if cell)
        if bare(row.cell(name_index) or first) in TOTALS or first.startswith("# "):
            skipped.append(row.number)
        elif known_header(row.cell(name_index)) and header_strength(row) > 1:
            raise Refused("roster.second-header", row=row.number, first=header.number)
        else:
            body.append(row)
    if skipped:
        notes.append(text("roster.skipped", count=len(skipped), rows=listed(skipped)))
    return body


def _refuse_if_too_wide(header: Row, row: Row) -> None:
    # An unquoted comma shifts every later value into the wrong column.
    if len(row.cells) > len(header.cells):
        with at(text("roster.place-column", row=row.number, column=column_letter(len(row.cells) - 1))):
            raise Refused("roster.past-header", value=shown(row.cells[-1]))


def _document(row: Row, columns: Sequence[Column]) -> Document:
    document: Document = {"name": None}
    for column in columns:
        cell = row.cell(column.index)
        if is_nothing(cell) and column.field != "name":
            continue
        with column.at(row):
            refuse_if_broken(cell)
            value = _value(column.field, cell)
        table, _, key = column.field.partition(".")
        if key:
            document.setdefault(table, {})[key] = value
        else:
            document["player" if table == PLAYERS_NAME else table] = value
    return document


def _value(field: str, cell: str) -> object:
    if field == "name":
        if not cell:
            raise Refused("roster.no-name")
        return name(cell)
    if field == PLAYERS_NAME:
        return bare(cell) not in NON_PLAYER
    if field == "player":
        if (answer := flag_in(cell)) is None:
            raise Refused("roster.not-yes-or-no", value=shown(cell))
        return answer
    is_bonus = field.startswith(("skills.", "attributes."))
    if is_percentage(cell) and not field.startswith("percent."):
        raise Refused("roster.percent-bonus" if is_bonus else "roster.percent-amount", value=shown(cell))
    return whole_in(cell, BONUS if is_bonus else FATIGUE if field == "fatigue" else AMOUNT)


def _doubts(entries: Sequence[Entry], columns: Sequence[Column]) -> list[Text]:
    notes = []
    documents = [entry.document for entry in entries]
    valued = [document for document in documents if len(document) > 1]
    if len(columns) > 1 and (bare_names := [each["name"] for each in documents if len(each) == 1]):
        notes.append(text("roster.name-only", who=listed(bare_names)))
    for column in columns:
        table, _, key = column.field.partition(".")
        values = {each["name"]: each.get(table, {}).get(key) if key else each.get(table) for each in valued}
        if table in ("skills", "attributes"):
            if any(value is not None and value > _HIGHEST_LIKELY_BONUS for value in values.values()):
                notes.append(text("roster.high-bonus", header=shown(column.header)))
        elif table != PLAYERS_NAME and (lacking := [who for who, value in values.items() if value is None]):
            notes.append(text("roster.empty-cells", header=shown(column.header), who=listed(lacking)))
    if not any(column.field in ("player", PLAYERS_NAME) for column in columns):
        notes.append(text("roster.no-player-column"))
    return notes
