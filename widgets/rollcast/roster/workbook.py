"""Excel's .xlsx."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from rollcast_rules.errors import Refused, at, shown
from rollcast_rules.text import Text, listed, text

from . import limits
from .cells import UNCALCULATED
from .grid import Row, filled_rows, find_header, header_strength

_PICTURE = re.compile(r"\.(png|jpe?g|gif|bmp|tiff?|emf|wmf|webp|svg)$", re.IGNORECASE)
_LAST_ROW = 1_048_576  # Excel's own


def read_workbook(data: bytes) -> tuple[list[Row], list[Text]]:
    """The rows of the visible sheet that is most like a roster."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions, which we don't read
            return _best_sheet(_without_pictures(data))
    except Refused:
        raise
    except Exception:  # a damaged workbook can raise nearly anything from zipfile, the XML parser or openpyxl
        raise Refused("roster.bad-workbook") from None


def _without_pictures(data: bytes) -> bytes:
    """The workbook packed again from parts of a checked size, so that a zip bomb never reaches openpyxl."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(packed, "w") as checked:
        parts = [part for part in archive.infolist() if not _PICTURE.search(part.filename)]
        if len(parts) > limits.WORKBOOK_PARTS or sum(part.file_size for part in parts) > limits.WORKBOOK_BYTES:
            raise Refused("roster.workbook-size", most=limits.WORKBOOK_BYTES / 1_000_000)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refused("roster.bad-workbook")
            with archive.open(part) as file:
                checked.writestr(part.filename, file.read(part.file_size))
    return packed.getvalue()


def _best_sheet(data: bytes) -> tuple[list[Row], list[Text]]:
    import openpyxl  # slow to import, and most games never need it

    with (
        closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as values,
        closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)) as formulas,
    ):
        sheets = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
        if len(sheets) > limits.SHEETS:
            raise Refused("error.too-many", count=len(sheets), most=limits.SHEETS)
        best = max(sheets, key=_likeness)
        with at(text("roster.place-sheet", name=shown(best.title))):
            rows = filled_rows(_rows(best, formulas[best.title]))
        others = listed(shown(sheet.title) for sheet in sheets if sheet is not best)
        return rows, [text("roster.sheet", name=shown(best.title), others=others)] if others else []


def _likeness(sheet: Any) -> int:
    sheet.reset_dimensions()
    top = sheet.iter_rows(max_row=4 * limits.HEADER_ROW, max_col=limits.COLUMNS, values_only=True)
    rows = [Row(0, tuple(cell for cell in row if isinstance(cell, str))) for row in top if any(row)]
    header = find_header(rows)
    # A blank template has the same header as the party, and nothing under it.
    return header_strength(header) if header and header is not rows[-1] else 0


def _rows(values: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
    values.reset_dimensions()  # some programs record a wrong size
    formulas.reset_dimensions()
    cells_seen = 0
    for number, (cells, written) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        cells_seen += len(cells)
        if number > _LAST_ROW or cells_seen > limits.ROWS * limits.COLUMNS:
            raise Refused("roster.too-large", rows=limits.ROWS, columns=limits.COLUMNS)
        if cells:
            yield number, [_text(cell, source) for cell, source in zip(cells, written, strict=True)]


def _text(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        # A formula whose result is empty text is stored as a string.
        return UNCALCULATED if source.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        # 55% is stored as 0.55, unless the sign is only a label in quotes or after a backslash.
        scaled = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format or "")
        return f"{value * 100:.12g}%" if scaled else f"{value:.12g}"
    return str(value)
