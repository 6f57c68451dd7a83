"""Telling a file's format from its content, since endings are often wrong or hidden."""

from __future__ import annotations

import os
import re
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.text import text

from ..decoding import CODE_PAGES, decoded
from ..encounter import read_bytes
from . import limits
from .delimited import read_delimited
from .exports import read_exports
from .grid import Row
from .layout import fields_in, find_layout
from .result import Roster
from .sheet import read_sheet
from .stat_blocks import read_blocks
from .stat_words import is_title
from .vocabulary import known_header

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also an .xlsx with a password
_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+[{\]])')


def load_roster(path: str | os.PathLike[str], encoding: str | None = None, system: str | None = None) -> Roster:
    path = Path(path)
    return read_roster(read_bytes(path, limits.FILE_BYTES), path.name, encoding, system)


def read_roster(data: bytes, file_name: str, encoding: str | None = None, system: str | None = None) -> Roster:
    """Returns every character in the file for a table of this `system`, or refuses: never some of them."""
    with at(file_name):
        if len(data) > limits.FILE_BYTES:
            raise Refused("error.file-size", most=limits.FILE_BYTES / 1_000_000)
        data = bytes(data)  # an upload arrives as a memoryview
        if data.startswith(_OLD_OFFICE):
            raise Refused("roster.old-workbook")
        if data.startswith(_ZIP):
            from .workbook import read_workbook  # its library is slow to import

            return read_sheet(*read_workbook(data), system)
        file = decoded(data, encoding)
        # DOS ends a file with Ctrl+Z, and files joined together keep their marks.
        source = file.source.rstrip("\x1a\0").replace("\ufeff", "")
        with at(text("roster.place-encoding", encoding=file.encoding)) if file.guessed else nullcontext():
            roster = _read_text(source, len(data), file_name, system)
        if file.codec not in CODE_PAGES:
            return roster
        names = [character.name for character in roster.characters]
        guess = file.notice(names, "roster.other-encoding")
        notes = (guess, *roster.notes) if guess else roster.notes
        return replace(roster, notes=notes, guess=guess, readings=file.readings(names))


def _read_text(source: str, size: int, file_name: str, system: str | None) -> Roster:
    if not source.strip():
        raise Refused("roster.empty")
    if _JSON.match(source) or (file_name.lower().endswith(".json") and re.search(r"[{\[]", source)):
        return read_exports(source, system)
    if size > limits.TEXT_BYTES:
        raise Refused("error.file-size", most=limits.TEXT_BYTES / 1_000_000)
    try:
        rows = read_delimited(source)
    except Refused:  # a stat block's prose is no CSV, and needn't close its quotes
        if source.count("\n") > limits.BLOCK_LINES:
            raise
        head = "\n".join(source.split("\n")[: limits.HEADER_ROW]).replace('"', "")
        if not _is_table(read_delimited(head)) and (roster := read_blocks(source, system)):
            return roster
        raise
    if not _is_table(rows) and (roster := read_blocks(source, system)):
        return roster
    return read_sheet(rows, [], system, delimited=True)


def _is_table(rows: list[Row]) -> bool:
    layout = find_layout(rows)
    if layout is None or layout.strength < 2 or not layout.body:
        return False
    if "name" in fields_in(layout.header):
        return True
    # A stat block's commas and its own little table of values can pass for one, but not with both names and numbers.
    valued = [index for index, cell in enumerate(layout.header.cells) if known_header(cell)]
    has_numbers = any(row.cell(index).lstrip("+-−")[:1].isdigit() for row in layout.body for index in valued)
    return has_numbers and not any(is_title(row.cell(layout.names)) for row in layout.body[:2])
