"""The one writer of a journal."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from rollcast_rules.errors import Refused, at

from ..encounter_file import read_bytes
from ..session import Event, Session
from .disk import free_name, sync_folder, write_new, write_through
from .lines import Entry, entry_line, header_line, now
from .reader import MOST_BYTES, replay, sound_length

ENDING = ".journal.jsonl"


def journal_path(encounter: Path) -> Path:
    # Any other ending is kept, so that docks.toml and docks.txt never share a journal.
    return encounter.with_name((encounter.stem if encounter.suffix.lower() == ".toml" else encounter.name) + ENDING)


class Journal:
    """The file is opened anew for each write, so one that was moved, replaced or made read-only is noticed."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # it brings in asyncio, which components alone don't need

        self.path = path
        self.torn = False
        self._lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=0, thread_local=False)
        self._count = 0  # events in the file
        self._size = 0  # of its sound part
        self._lead = b""  # a header or a line end that the next write must start with
        self._tail = b""  # a torn line, until it is set aside
        self._spoilt = False  # a failed write could not be taken back
        self._owed: list[Entry] = []

    def load(self) -> Session:
        """Take the lock and replay. Where nothing can be written, the game still opens, to be looked at."""
        with suppress(OSError):
            self._take_lock()
        try:
            data = read_bytes(self.path, MOST_BYTES) if self.path.exists() else b""
            self._size, session = sound_length(data), Session()
            sound, self._tail = data[: self._size], data[self._size :]
            with at(self.path.name):
                self._count = sum(1 for _ in replay(sound, session))
        except BaseException:
            self.close()
            raise
        self.torn = bool(self._tail)
        self._lead = header_line(now()) if b"{" not in sound else b"" if sound.endswith(b"\n") else b"\n"
        return session

    @property
    def torn_path(self) -> Path:
        return self.path.with_suffix(".torn")

    def append(self, *events: Event) -> None:
        """Put events on the disk, after any that are owed. A refusal leaves the journal as it was."""
        entries = [*self._owed, *(Entry(now(), event) for event in events)]
        data = self._lead + _lines(entries, self._count)
        with self._writing():
            if self._size or self._tail or self.path.exists():
                self._extend(data)
            else:
                write_new(self.path, data)
        self._size, self._count = self._size + len(data), self._count + len(entries)
        self._lead, self._owed = b"", []

    def owe(self, event: Event) -> None:
        """Keep an event that was carried out although the disk refused it, for the next write that succeeds."""
        self._owed.append(Entry(now(), event))

    def start_over(self, events: Sequence[Event]) -> Path | None:
        """Begin a new journal with these events. The answer is where the old one now is."""
        time = now()
        data = header_line(time) + _lines([Entry(time, event) for event in events], 0)
        with self._writing():
            stem = f"{self.path.name.removesuffix(ENDING)}.{time:%Y-%m-%d-%H%M%S}"
            archive = free_name(self.path.parent, stem, ENDING) if self.path.exists() else None
            # The new one is whole before the old one moves, so a full disk changes nothing.
            fresh = free_name(self.path.parent, f".{self.path.name}", ".new")
            write_new(fresh, data)
            try:
                if archive:
                    self.path.rename(archive)
                fresh.rename(self.path)
            except BaseException:
                if archive and not self.path.exists():
                    archive.rename(self.path)
                fresh.unlink(missing_ok=True)
                raise
            sync_folder(self.path.parent)
        self._size, self._count, self._owed = len(data), len(events), []
        self._lead, self._tail, self._spoilt = b"", b"", False
        return archive

    def close(self) -> None:
        if self._owed:
            with suppress(Refused):
                self.append()
            self._owed = []
        self._lock.release(force=True)

    def _take_lock(self) -> None:
        from filelock import Timeout

        if not self._lock.is_locked:
            try:
                self._lock.acquire()
            except Timeout:
                raise Refused("journal.in-use", name=self.path.name) from None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self._take_lock()
            yield
        except FileNotFoundError:
            raise Refused("journal.changed", name=self.path.name) from None
        except OSError as error:
            raise Refused("journal.not-saved", name=self.path.name, reason=error.strerror or str(error)) from None

    def _extend(self, data: bytes) -> None:
        with FileIO(self.path, "r+") as file:
            size = file.seek(0, os.SEEK_END)
            if size != self._size + len(self._tail) and not (self._spoilt and size >= self._size):
                raise Refused("journal.changed", name=self.path.name)
            if self._tail:
                with FileIO(self.torn_path, "a") as aside:
                    write_through(aside, self._tail.rstrip(b"\r\n") + b"\n")
            if size != self._size:
                file.truncate(self._size)
                file.seek(self._size)
            self._tail, self._spoilt = b"", True
            try:
                write_through(file, data)
            except BaseException:  # an interrupted cell too
                with suppress(OSError):
                    file.truncate(self._size)
                    self._spoilt = False
                    os.fsync(file.fileno())
                raise
            self._spoilt = False


def _lines(entries: Sequence[Entry], after: int) -> bytes:
    return b"".join(entry_line(number, entry) for number, entry in enumerate(entries, after + 1))
