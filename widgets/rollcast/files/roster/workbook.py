"""Excel's .xlsx."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from rollcast_rules.base import limits as rule_limits
from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.text import Text, listed, text

from . import limits
from .cells import UNCALCULATED, flag_in, number_in
from .grid import Row, column_letter, filled_rows
from .layout import find_layout

_NOT_READ = re.compile(
    r"\.(png|jpe?g|gif|bmp|tiff?|emf|wmf|webp|svg|bin)$|/(calcChain|pivotCacheRecords\d*)\.xml$|/embeddings/", re.I
)
_WORKSHEET = re.compile(r"xl/worksheets/[^/]+\.xml", re.IGNORECASE)
_STRINGS = "xl/sharedstrings.xml"
_NO_CELLS = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData/></worksheet>'
_LAST_ROW = 1_048_576  # Excel's own


@dataclass
class Markup:
    """What a worksheet's XML says and openpyxl's streaming reader leaves out. Rows and columns count from 1."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[CellRange] = field(default_factory=list)
    uncalculated: set[tuple[int, int]] = field(default_factory=set)  # formulas saved without their result


def read_markup(xml: bytes) -> Markup:
    markup, row = Markup(), 0
    for _, element in iterparse(io.BytesIO(xml)):
        tag, hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
        if tag == "row":
            row, column = int(float(element.get("r", row + 1))), 0
            if hidden:
                markup.hidden_rows.add(row)
            for cell in element:
                column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
                # A formula whose result is empty text is stored as a string.
                is_formula = cell.find("{*}f") is not None and cell.get("t", "n") == "n"
                if is_formula and not any(value.text for value in cell.findall("{*}v")):
                    markup.uncalculated.add((row, column))
            element.clear()
        elif tag == "col" and hidden:
            last = min(int(element.get("max")), limits.COLUMNS)
            markup.hidden_columns.update(range(max(1, int(element.get("min"))), last + 1))
        elif tag == "mergeCell":
            markup.merged.append(CellRange(element.get("ref")))
    return markup


def read_workbook(data: bytes) -> tuple[list[Row], list[Text]]:
    """The rows of the visible sheet that is most like a roster."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions, which we don't read
            return _best_sheet(_checked_parts(data))
    except Refused:
        raise
    except Exception:  # a damaged workbook can raise nearly anything from zipfile, the XML parser or openpyxl
        raise Refused("roster.bad-workbook") from None


def _too_large() -> Refused:
    return Refused("roster.workbook-size", most=limits.WORKBOOK_BYTES / 1_000_000)


def _checked_parts(data: bytes) -> dict[str, bytes]:
    """The workbook's parts, of a checked size so that a zip bomb never reaches openpyxl.

    The largest sheets are left empty if they don't fit: the roster may well be on a small one.
    """
    parts, space = {}, limits.WORKBOOK_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        wanted = [part for part in archive.infolist() if not _NOT_READ.search(part.filename)]
        if len(wanted) > limits.WORKBOOK_PARTS:
            raise _too_large()
        for part in sorted(wanted, key=lambda part: (bool(_WORKSHEET.fullmatch(part.filename)), part.file_size)):
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refused("roster.bad-workbook")
            if part.filename.lower() != _STRINGS or part.file_size > limits.WORKBOOK_TEXT_BYTES:
                space -= part.file_size
            if space >= 0:
                with archive.open(part) as file:
                    parts[part.filename] = file.read(part.file_size)
            elif _WORKSHEET.fullmatch(part.filename):
                parts[part.filename] = _NO_CELLS
            else:
                raise _too_large()
    return parts


def _best_sheet(parts: dict[str, bytes]) -> tuple[list[Row], list[Text]]:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    reader = ExcelReader(packed, read_only=True, data_only=True, keep_links=False)
    reader.read()
    with closing(reader.wb) as book:
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(sheets) > limits.SHEETS:
            raise Refused("error.too-many", count=len(sheets), most=limits.SHEETS)
        likeness = {sheet.title: _likeness(sheet) for sheet in sheets}
        best = max(sheets, key=lambda sheet: likeness[sheet.title])
        if not any(likeness[best.title]) and _NO_CELLS in parts.values():
            raise _too_large()
        markup = read_markup(
            next(parts[link.target] for each, link in reader.parser.find_sheets() if each.name == best.title)
        )
        with at(text("roster.place-sheet", name=shown(best.title))):
            rows = _unmerged(filled_rows(_rows(best, markup)), markup)
        others = listed(shown(sheet.title) for sheet in book.worksheets if sheet is not best)
        notes = [text("roster.sheet", name=shown(best.title), others=others)] if others else []
        return rows, notes + _hidden(rows, markup)


def _likeness(sheet: Any) -> tuple[bool, int]:
    """Whether it is a roster of a size that can be imported, and how many fields it names."""
    sheet.reset_dimensions()  # some programs record a wrong size
    rows: list[Row] = []
    for number, cells in enumerate(sheet.iter_rows(max_row=limits.ROWS, values_only=True)):
        if any(cells):
            width = limits.COLUMNS if len(rows) < limits.HEADER_ROW else 1
            rows.append(Row(number, tuple("" if cell is None else str(cell) for cell in cells[:width])))
    layout = find_layout(rows[: limits.HEADER_ROW + 1])
    # A blank template has the same header as the party, and nothing under it.
    if layout is None or not layout.body:
        return False, 0
    return len(rows) <= rule_limits.CAST + limits.HEADER_ROW, layout.strength + 1


def _rows(sheet: Any, markup: Markup) -> Iterator[tuple[int, list[str]]]:
    cells_seen = 0
    for number, cells in enumerate(sheet.rows, 1):
        cells_seen += len(cells)
        if number > _LAST_ROW or cells_seen > limits.ROWS * limits.COLUMNS:
            raise Refused("roster.too-large", rows=limits.ROWS, columns=limits.COLUMNS)
        if cells:
            broken = markup.uncalculated
            yield number, [UNCALCULATED if (number, n) in broken else _text(cell) for n, cell in enumerate(cells, 1)]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool):
        # 55% is stored as 0.55, unless the sign is only a label in quotes or after a backslash.
        scaled = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format or "")
        return f"{value * 100:.12g}%" if scaled else f"{value:.12g}"
    return "" if value is None else str(value)


def _unmerged(rows: Sequence[Row], markup: Markup) -> list[Row]:
    """A merged cell counts for every row that it spans. Across, only a value does: words there are a heading."""
    numbers, cells = [row.number for row in rows], [list(row.cells) for row in rows]
    space = limits.ROWS * limits.COLUMNS
    for span in markup.merged:
        first, end, left = bisect_left(numbers, span.min_row), bisect_right(numbers, span.max_row), span.min_col - 1
        if first == end or numbers[first] != span.min_row or not (value := rows[first].cell(left)):
            continue
        is_value = number_in(value) is not None or flag_in(value) is not None
        right = min(span.max_col, limits.COLUMNS) if is_value and any(rows[first].cells[:left]) else left + 1
        if (space := space - (end - first) * (right - left)) < 0:
            raise Refused("roster.too-large", rows=limits.ROWS, columns=limits.COLUMNS)
        for row in cells[first:end]:
            row += [""] * (right - len(row))
            row[left:right] = [value] * (right - left)
    return [Row(number, tuple(row)) for number, row in zip(numbers, cells, strict=True)]


def _hidden(rows: Sequence[Row], markup: Markup) -> list[Text]:
    numbers = [row.number for row in rows if row.number in markup.hidden_rows]
    letters = [column_letter(n - 1) for n in sorted(markup.hidden_columns) if any(row.cell(n - 1) for row in rows)]
    notes = [text("roster.hidden-rows", rows=listed(numbers))] if numbers else []
    return notes + ([text("roster.hidden-columns", columns=listed(letters))] if letters else [])
