"""Replaying a journal. Nothing here locks or changes the file."""

from __future__ import annotations

import codecs
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.text import Text

from ...files.encounter import read_bytes
from ...files.turns import with_pauses
from ..dispatch import replay
from ..event import Event
from ..format1 import migrated
from ..history import History
from .lines import HEADER_START, SEAL, VERSION, Entry, now, parsed, read_entry, read_header

MOST_BYTES = 1_000_000_000


class Played(NamedTuple):
    """`history` is one object that moves on with each step. Its `game` and `air` are frozen, and can be kept."""

    time: datetime
    event: Event
    history: History


class Damaged(Refused):
    def __init__(self, line: int, problem: Text) -> None:
        super().__init__("journal.damaged", line=line, problem=problem)
        self.line, self.problem = line, problem


class Lines:
    """A journal's lines, in any format that was ever released. Only the encoding and the header are checked here."""

    def __init__(self, data: bytes) -> None:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # Notepad's "Unicode"
            raise Refused("journal.encoding")
        stripped = (line.strip() for line in data.removeprefix(codecs.BOM_UTF8).split(b"\n"))
        lines = [(place, line) for place, line in enumerate(stripped, 1) if line]
        self.header = lines[0][1] if lines else b""
        self.version, self.began = read_header(self.header) if lines else (VERSION, now())
        self.events = lines[1:]  # each with its place in the file

    @classmethod
    def of(cls, journal: Path) -> Lines:
        """Read a journal's file. A last line that is torn, or still being written, is left out."""
        data = read_bytes(journal, MOST_BYTES)
        with at(journal.name):
            return cls(data[: sound_length(data)])

    def replay(self, history: History, done: int = 0) -> Iterator[tuple[bytes, Entry]]:
        """Fold each line after the first `done` into the history."""
        for number, (place, line) in enumerate(with_pauses(self.events[done:]), done + 1):
            try:
                time, event = read_entry(line, number)
                if self.version == 1:
                    event = migrated(event, first=history.followed is None)
                history.time = time
                event = replay(history, event)
            except Refused as refusal:
                if kind := refusal.added_kind:  # the line is sound, and will play once the kind is back
                    raise Refused(f"{refusal.added_to}.journal", value=shown(kind), problem=refusal.message) from None
                raise Damaged(place, refusal.message) from None
            yield line, Entry(time, event)


def read_journal(path: str | os.PathLike[str]) -> Iterator[Played]:
    """Yields each event in turn, with the history after it."""
    file, history = Path(path), History()
    lines = Lines.of(file)
    with at(file.name):
        for _, entry in lines.replay(history):
            yield Played(*entry, history)


def sound_length(data: bytes) -> int:
    """Returns where a torn last line starts, or else the whole length."""
    end = len(data.rstrip())
    start = data.rfind(b"\n", 0, end) + 1
    last = data[start:end].removeprefix(codecs.BOM_UTF8).strip()
    if not last or parsed(last) is not None:
        return len(data)
    # A power cut can leave zeros where the bytes were to go.
    if not data[:start].strip():
        return 0 if HEADER_START.startswith(last.rstrip(b"\0")[: len(HEADER_START)]) and b"}" not in last else len(data)
    # No cut-off write leaves a line that runs to its end, or a whole event with more after it.
    if last.endswith((b"}", b"},")) and b"\n" in data[end:] and b"\0" not in last:
        return len(data)
    seal = SEAL.search(last)
    if seal and last[seal.end() :].strip(b"\0") and parsed(last[: seal.end()]):
        return len(data)
    return start


@contextmanager
def without_collecting() -> Iterator[None]:
    """A replay keeps nearly all that it makes, so looking for garbage would only double its time."""
    if was_on := gc.isenabled():  # or else another thread's reader may switch it on, and this one off for good
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
