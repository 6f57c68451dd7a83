"""A journal as far as it can be read, which may grow. Nothing here locks or changes the file."""

from __future__ import annotations

import codecs
import os
from pathlib import Path

from rollcast_rules.errors import Refused, at, shown
from rollcast_rules.text import Phrase, text

from ..encounter_file import read_bytes, unicode_form
from ..journal import journal_path
from ..journal.lines import check_header, read_entry
from ..journal.reader import MOST_BYTES, sound_length
from ..session import Session
from .timeline import Timeline


def find_journal(path: object) -> Path:
    """The journal that `path` is, or that lies beside it."""
    if not isinstance(path, str | os.PathLike):
        raise Refused("replay.error.not-path", value=shown(path))
    file = Path(path).expanduser().absolute()
    if file.is_dir():
        raise Refused("replay.error.not-path", value=shown(str(path)))
    if journal_path(file).exists():
        return journal_path(file)
    if file.suffix.lower() == ".toml" and file.exists():
        raise Refused("replay.error.unplayed", name=file.name, journal=journal_path(file).name)
    return file


def read_sound_part(journal: Path) -> bytes:
    """All but a last line that is torn, or still being written."""
    data = read_bytes(journal, MOST_BYTES)
    data = data[: sound_length(data)]
    with at(journal.name):
        if unicode_form(data)[1] != "utf-8":
            raise Refused("journal.encoding")
        data = data.removeprefix(codecs.BOM_UTF8)
        if data.strip():
            check_header(data.lstrip().partition(b"\n")[0].strip())
    return data


class Recording:
    """Each line is folded once, however often the file is read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._start_over()
        self.catch_up()

    def _start_over(self) -> None:
        self.timeline = Timeline()
        self.damage: Phrase | None = None
        self._session, self._folded, self._next = Session(), b"", 0

    def catch_up(self) -> bool:
        """Read what was written since. False means that the file now holds another game, which was read instead."""
        data = read_sound_part(self.path)
        same = data.startswith(self._folded)
        if not same:
            self._start_over()
        self.damage, end = None, len(self._folded)
        for line in data[end:].split(b"\n"):
            try:
                self._fold(line.strip())
            except Refused as refusal:
                self.damage = text("replay.damaged", line=data.count(b"\n", 0, end) + 1, problem=refusal.message)
                break
            end += len(line) + 1
        self._folded = data[:end]
        return same

    def _fold(self, line: bytes) -> None:
        if not line:
            return
        if self._next:  # the header has been checked
            time, event = read_entry(line, self._next)
            self._session.replay(event)
            self.timeline.add(time, event, self._session)
        self._next += 1
