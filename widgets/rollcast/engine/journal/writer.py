"""The one writer of a journal. Memory holds every line, so a file that was tampered with can be written again."""

from __future__ import annotations

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.base.errors import Refused, at, reason_of
from rollcast_rules.base.text import Phrase, text

from ...files import config
from ...files.browser import DRIVE, IN_BROWSER
from ...files.disk import free_name, retry_while_locked, write_through, write_whole
from ...files.encounter import read_bytes
from ..event import Event
from ..history import History
from .lines import VERSION, Entry, entry_line, header_line, now
from .lock import NotWritten, ProcessLock, TabLock
from .reader import MOST_BYTES, Damaged, Lines, sound_length, without_collecting

ENDING = ".journal.jsonl"


def journal_path(encounter: Path) -> Path:
    # Any other ending is kept, so that docks.toml and docks.txt never share a journal.
    return encounter.with_name((encounter.stem if encounter.suffix.lower() == ".toml" else encounter.name) + ENDING)


class _Line(NamedTuple):
    data: bytes
    entry: Entry | None = None  # the header has none


class _Saved(NamedTuple):
    """How many lines the file was left with, and how to tell that it still is that file."""

    lines: int
    size: int
    modified: int


class _Found(NamedTuple):
    """What the file held at opening, where that must be kept before it is written anew."""

    label: str  # of the copy
    notice: str
    params: dict[str, Phrase | int]


class Journal:
    """The file is opened anew for each write, so one that was moved, replaced or made read-only is noticed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damaged = False
        self.notices: dict[str, Phrase] = {}  # for the GM, by subject, until they are taken
        self.lock = TabLock(path) if IN_BROWSER else ProcessLock(path)
        self._lines = [_Line(header_line(now()))]
        self._saved: _Saved | None = None
        self._opened: bytes | None = None  # the file, if it is to be written anew
        self._found: _Found | None = None
        self._spoilt = False  # the file may end in a write that did not finish

    def load(self) -> History:
        """Take the lock and replay, as far as the lines are sound. Nothing is written."""
        with suppress(OSError):
            self.lock.take()
        if IN_BROWSER and not self.path.is_relative_to(DRIVE):
            self.notices["unkept"] = text("browser.unkept")
        try:
            data = read_bytes(self.path, MOST_BYTES) if self.path.exists() else b""
            with at(self.path.name), without_collecting():
                history = self._replay(Lines(data[: sound_length(data)]))
        except BaseException:
            self.lock.release()
            raise
        if data == self._whole(self._lines):
            self._saved = _Saved(len(self._lines), len(data), self.path.stat().st_mtime_ns)
        else:
            self._opened = data
        return history

    def _replay(self, lines: Lines) -> History:
        history, current = History(), lines.version > 1  # since format 2, an event's line has stayed as it is
        if lines.header:
            self._lines = [_Line(lines.header + b"\n" if lines.version == VERSION else header_line(lines.began))]
        if not current:
            self._found = _Found(f"format-{lines.version}", "notice.migrated", {})
        try:
            for data, entry in lines.replay(history):
                self._lines.append(_Line(data + b"\n" if current else entry_line(len(self._lines), entry), entry))
        except Damaged as damage:
            self.damaged = True
            self._found = _Found("damaged", "notice.damaged", {"line": damage.line, "problem": damage.problem})
        return history

    def time_of(self, event: Event) -> datetime | None:
        """Returns the time that an event was written with, if the journal ends with it."""
        last = self._lines[-1].entry
        return last.time if last and last.event is event else None

    def append(self, *events: Event) -> None:
        """Put events on the disk, after any that are owed. A refusal leaves the journal as it was."""
        new = _numbered(events, len(self._lines))
        with self._writing():
            if not self._extend(new):
                self._write_anew(new)

    def owe(self, event: Event) -> None:
        """Keep an event that was carried out although the disk refused it, for the next write that succeeds."""
        self._lines += _numbered([event], len(self._lines))

    def start_over(self, events: Sequence[Event]) -> Path | None:
        """Begin a new journal with these events. Returns where the old one now is."""
        lines = [_Line(header_line(now())), *_numbered(events, 1)]
        self.append()
        with self._writing():
            archive = self._keep(self._whole(self._lines), "")
            try:
                self._saved = None
                write_whole(self.path, self._whole(lines))
            except OSError:
                archive.unlink()
                raise
            self._lines = lines
            self._note_saved()
        return archive

    def close(self) -> None:
        if self.lock.held or self._saved is None or self._saved.lines < len(self._lines):
            with suppress(Refused):
                self.append()
        self.lock.release()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self.lock.take()
            yield
        except OSError as error:
            if isinstance(error, FileNotFoundError) and (copy := self._rescue()):
                raise NotWritten("journal.folder-gone", folder=str(self.path.parent), copy=str(copy)) from None
            raise NotWritten("journal.not-saved", name=self.path.name, reason=reason_of(error)) from None

    def _extend(self, new: list[_Line]) -> bool:
        """Append these lines. Returns False if the file is not as it was left."""
        saved = self._saved
        if saved is None:
            return False
        try:
            file = retry_while_locked(lambda: FileIO(self.path, "r+"))
        except FileNotFoundError:
            return False
        with file:
            status = os.fstat(file.fileno())
            if (status.st_size, status.st_mtime_ns) != saved[1:]:
                found = file.readall()
                if (found[: saved.size] if self._spoilt else found) != self._whole(self._lines[: saved.lines]):
                    return False
                file.truncate(saved.size)
            file.seek(saved.size)
            self._spoilt = True
            try:
                if data := self._whole([*self._lines[saved.lines :], *new]):
                    write_through(file, data)
            except BaseException:  # an interrupted cell too
                with suppress(OSError):
                    file.truncate(saved.size)
                    os.fsync(file.fileno())
                raise
            self._lines += new
            # The size is counted, since JupyterLite reports the old one until the file is closed.
            self._saved = _Saved(len(self._lines), saved.size + len(data), os.fstat(file.fileno()).st_mtime_ns)
            self._spoilt = False
        return True

    def _write_anew(self, new: list[_Line]) -> None:
        """Whatever else is in the file's place is kept beside it."""
        found, copy = self.path.read_bytes() if self.path.exists() else b"", None
        ours, as_opened = self._whole(self._lines), found == self._opened
        if as_opened and self._found:
            copy = self._keep(found, self._found.label)
        elif not as_opened and found and found != ours:
            copy = self._keep(found, "found")
        try:
            if as_opened and not self._found and (torn := found[sound_length(found) :]):
                with FileIO(self.path.with_suffix(".torn"), "a") as aside:
                    write_through(aside, torn.rstrip(b"\r\n") + b"\n")
                self.notices["torn"] = text("notice.torn", name=self.path.with_suffix(".torn").name)
            write_whole(self.path, ours + self._whole(new))
        except OSError:
            if copy:
                copy.unlink()
            raise
        self._lines += new
        self._note_saved()
        if copy and as_opened and self._found:
            self.notices["journal"] = text(self._found.notice, name=copy.name, **self._found.params)
        elif copy:
            self.notices["journal"] = text("notice.replaced", name=self.path.name, copy=copy.name)
        elif not found and not as_opened:
            self.notices["journal"] = text("notice.rewritten", name=self.path.name)
        self._opened = self._found = None

    def _note_saved(self) -> None:
        status = self.path.stat()
        self._saved, self._spoilt = _Saved(len(self._lines), status.st_size, status.st_mtime_ns), False

    def _keep(self, data: bytes, label: str) -> Path:
        stem = f"{self.path.name.removesuffix(ENDING)}.{f'{label}-' if label else ''}{now():%Y-%m-%d-%H%M%S}"
        copy = free_name(self.path.parent, stem, ENDING)
        write_whole(copy, data)
        return copy

    def _rescue(self) -> Path | None:
        """Write the game to the config folder, and return where. With its own folder gone, there is no other copy."""
        data, folder = self._whole(self._lines), config.folder() / "rescued"
        stem = f"{self.path.name.removesuffix(ENDING)}.{zlib.crc32(self._lines[0].data):08x}"
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(folder / f"{stem}{ENDING}", data)
            return folder / f"{stem}{ENDING}"
        return None

    @staticmethod
    def _whole(lines: Sequence[_Line]) -> bytes:
        return b"".join(line.data for line in lines)


def _numbered(events: Sequence[Event], first: int) -> list[_Line]:
    entries = (Entry(now(), event) for event in events)
    return [_Line(entry_line(number, entry), entry) for number, entry in enumerate(entries, first)]
