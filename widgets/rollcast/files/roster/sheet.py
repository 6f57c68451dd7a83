"""From a sheet's rows to characters."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import Document, name
from rollcast_rules.base.text import Text, listed, text
from rollcast_rules.model.character import AMOUNT, BONUS, FATIGUE, HP, POOL

from ..turns import with_pauses
from .amounts import Amount, out_of, pool_fields
from .cells import first_amount, flag_in, is_nothing, is_percentage, number_in, refuse_if_broken, whole_in
from .columns import HIGHEST_LIKELY_BONUS, NOT_PLAYER, PLAYERS_NAME, TEXTS, Column, read_columns
from .combat_columns import combat_columns, combat_fields
from .grid import Row
from .layout import Layout, fields_in, find_layout, is_words
from .result import Entry, Roster, roster_of
from .sanity_loss import loss_in
from .scores import notes_on_scores, with_scores_read
from .vocabulary import HIT_POINTS, TOTALS, bare, characteristic_of, known_header

_SANITY_LOSS = re.compile(r"\d ?[dk]\d", re.IGNORECASE)  # what seeing a monster costs, as in 1/1D6
_SENTENCE = re.compile(r"(?:\S+ ){3,}\S*[a-z]{3} ?[.!?]|.*:|\* .*")


def read_sheet(rows: Sequence[Row], notes: list[Text], system: str | None = None, *, delimited: bool = False) -> Roster:
    layout = find_layout(rows)
    if layout is None:
        raise Refused("roster.no-header", first=shown(", ".join(rows[0].cells))) if rows else Refused("roster.empty")
    notes = [*notes, *layout.notes]
    body, skipped = _character_rows(layout)
    skipped += [row for row in layout.above if re.search(r"\d", "".join(row.cells))]
    combat = combat_columns(layout.header, body, system, notes)
    taken = {index for each in combat.values() for index in each.values()}
    columns = read_columns(layout._replace(body=body), system, taken, notes)
    names = next(column for column in columns if column.field == "name")
    entries, remarks = [], []
    for row in with_pauses(body):
        if all(is_nothing(row.cell(column.index)) for column in columns) and not row.cell(names.index):
            skipped.append(row)
            continue
        if beside := [cell for cell in row.cells[len(layout.header.cells) :] if cell]:
            if delimited:
                _refuse_if_shifted(layout.header, row, columns)
            remarks.append(shown(beside[0]))
        loss = loss_in("; ".join(f"{head}: {cell}" for head, cell in zip(layout.header.cells, row.cells, strict=False)))
        document = _document(row, columns, notes)
        document |= combat_fields(row, combat, document, system, notes)
        entries.append(Entry(names.place(row), document, loss and loss[0]))
    if skipped:
        notes.append(text("roster.skipped", count=len(skipped), rows=listed(row.label for row in sorted(skipped))))
    if remarks:
        notes.append(text("roster.beside", remarks=listed(remarks, 4)))
    documents = [entry.document for entry in entries]
    scores = {each.field: key for each in columns if (key := characteristic_of(each.header)) and each.may_be_scores}
    notes += with_scores_read(documents, scores, system)
    return roster_of(entries, notes + _notes_on(documents, columns, system), system)


def _character_rows(layout: Layout) -> tuple[list[Row], list[Row]]:
    """The rows under the header without rules and repeats of the header; and apart, its totals and remarks."""
    header, body, skipped = layout.header, [], []
    for row in with_pauses(layout.body):
        if all(is_nothing(cell.strip("-=:`_*")) for cell in row.cells):
            continue
        if [*map(bare, row.cells)] == [*map(bare, header.cells)]:
            continue
        first, *others = (cell for cell in row.cells if cell)
        is_remark = first.startswith("# ") or (not others and len(header.cells) > 1 and _SENTENCE.fullmatch(first))
        # A remark beside a sheet by column stands where a character would.
        is_beside = row.turned and is_words(row) and (not row.cell(layout.names) or known_header(first) == "unused")
        if is_remark or is_beside or bare(row.cell(layout.names) or first) in TOTALS:
            skipped.append(row)
        elif known_header(row.cell(layout.names)) == "name" and len(fields_in(row)) > 1:
            raise Refused("roster.second-header", row=row.label, first=header.label)
        else:
            body.append(row)
    return body, skipped


def _refuse_if_shifted(header: Row, row: Row, columns: Sequence[Column]) -> None:
    """An unquoted comma moves every later value along, and the last one past the header, where remarks are too."""
    last = len(header.cells) - 1
    field = next((column.field for column in columns if column.index == last), None)
    past = row.cell(last + 1)
    pushed = field == "name" or (field is None and number_in(row.cell(last)) is not None)
    if past and (pushed or number_in(past) is not None):
        with at(row.place(len(row.cells) - 1)):
            raise Refused("roster.past-header", value=shown(row.cells[-1]))


def _document(row: Row, columns: Sequence[Column], notes: list[Text]) -> Document:
    document: Document = {"name": None}
    filled = {each.field: each for each in columns if each.field == "name" or not is_nothing(row.cell(each.index))}
    amounts: dict[str, Amount] = {}
    for field, column in filled.items():
        if field in ("first-name", "last-name"):
            continue
        cell = row.cell(column.index)
        with at(column.place(row)):
            refuse_if_broken(cell)
            if field in HIT_POINTS or field.startswith(("pools.", "max_pools.")):
                if field != "pools.sanity" or not _SANITY_LOSS.search(cell):
                    amounts[field] = _amount(column, row, notes)
                elif not loss_in(f"{column.header}: {cell}"):
                    notes.append(text("roster.unread", who=_whole_name(row, filled), lines=shown(cell)))
                continue
            if field == "name":
                cell = _whole_name(row, filled)
            elif field == "move" and bare(cell) == "auto":
                continue
            elif column.may_be_scores and (first := first_amount(cell)):  # such as "16 (+3)"
                cell = first
            elif field == "move" and (first := first_amount(cell)):
                notes.append(text("roster.first-number", place=column.place(row), written=shown(cell), value=first))
                cell = first
            value = _value(field, cell)
        table, _, key = field.partition(".")
        if key:
            document.setdefault(table, {})[key] = value
        else:
            document["player" if field in (PLAYERS_NAME, NOT_PLAYER) else field] = value
    return document | pool_fields(document["name"], _pools(amounts), notes)


def _amount(column: Column, row: Row, notes: list[Text]) -> Amount:
    cell, read = row.cell(column.index), AMOUNT if column.field in HIT_POINTS else POOL
    if both := out_of(cell):
        return Amount(read(both.now), read(both.most))
    if first := first_amount(cell):
        notes.append(text("roster.first-number", place=column.place(row), written=shown(cell), value=first))
    elif is_percentage(cell) and column.field in HIT_POINTS:
        raise Refused("roster.percent-amount", value=shown(cell))
    return Amount(whole_in(first or cell, read))


def _pools(columns: Mapping[str, Amount]) -> dict[str, Amount]:
    """From each column's amount to each pool's. Beside current hit points, plain ones are the maximum."""
    now, plain, most = (columns.get(field) for field in HIT_POINTS)
    pairs = {HP: (now or plain or most, most or (plain if now else None))}
    for pool in (field.partition(".")[2] for field in columns if field not in HIT_POINTS):
        pairs[pool] = columns.get(f"pools.{pool}"), columns.get(f"max_pools.{pool}")
    return {
        pool: Amount((left or Amount()).now, (full.most or full.now) if full else (left or Amount()).most)
        for pool, (left, full) in pairs.items()
    }


def _whole_name(row: Row, columns: dict[str, Column]) -> str:
    first, main, last = (
        row.cell(columns[field].index) if field in columns else "" for field in ("first-name", "name", "last-name")
    )
    parts = ("" if f" {first} " in f" {main} " else first, main, "" if f" {last} " in f" {main} " else last)
    return " ".join(part for part in parts if part)


def _value(field: str, cell: str) -> object:
    if field == "name":
        if not cell:
            raise Refused("roster.no-name")
        return name(cell)
    if field in TEXTS:
        return TEXTS[field](cell)
    if field == PLAYERS_NAME:
        return flag_in(cell) is not False
    if field in ("player", NOT_PLAYER):
        if (answer := flag_in(cell)) is None:
            raise Refused("roster.not-yes-or-no", value=shown(cell))
        return answer == (field == "player")
    is_bonus = field.startswith(("skills.", "attributes."))
    if is_percentage(cell) and not field.startswith("percent."):
        raise Refused("roster.percent-bonus" if is_bonus else "roster.percent-amount", value=shown(cell))
    return whole_in(cell, BONUS if is_bonus else FATIGUE if field == "fatigue" else AMOUNT)


def _notes_on(documents: Sequence[Document], columns: Sequence[Column], system: str | None) -> list[Text]:
    """Returns notes on what is worth a second look in a sheet that was read without a mistake."""
    notes, highests = [], {}
    fields = {column.field for column in columns}
    valued = [document for document in documents if len(document) > 1]
    if valued and (bare_names := [each["name"] for each in documents if len(each) == 1]):
        notes.append(text("roster.name-only", who=listed(bare_names)))
    for column in columns:
        table, _, key = ("hp" if column.field in HIT_POINTS else column.field).partition(".")
        values = {each["name"]: each.get(table, {}).get(key) if key else each.get(table) for each in valued}
        highest = max((value for value in values.values() if key and value is not None), default=0)
        header = shown(column.header)
        is_bonus = table in ("skills", "attributes")
        if is_bonus and highest > HIGHEST_LIKELY_BONUS:
            notes.append(text("roster.high-bonus", header=header))
        else:
            highests[column.field] = header, highest
        if is_bonus:
            continue
        if column.field == "hp-max" and not fields & {"hp", "hp-now"}:
            notes.append(text("roster.only-max-hp", header=header))
        is_optional = table in (PLAYERS_NAME, NOT_PLAYER, "first-name", "last-name", "pools", "max_pools", *TEXTS)
        is_optional = is_optional or (table == "percent" and key not in ("con", "drive", "pilot"))
        if not is_optional and (lacking := [who for who, value in values.items() if value is None]):
            notes.append(text("roster.empty-cells", header=header, who=listed(lacking)))
    notes += [] if system in ("d20", "d100") else notes_on_scores(highests)
    if not fields & {"player", PLAYERS_NAME, NOT_PLAYER}:
        notes.append(text("roster.no-player-column"))
    return notes
