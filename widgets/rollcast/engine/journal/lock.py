"""One writer to a journal."""

from __future__ import annotations

import secrets
from pathlib import Path

from rollcast_rules.base.errors import Refused


def _lock_file(journal: Path) -> Path:
    return journal.with_name(f".{journal.name}.lock")


class NotWritten(Refused):
    """The disk, or another program, keeps the journal from being written."""


class ProcessLock:
    """The first program keeps the game, until it closes it or dies."""

    lost = False

    def __init__(self, journal: Path) -> None:
        from filelock import FileLock  # it brings in asyncio, which components alone don't need

        self._name = journal.name
        self._lock = FileLock(_lock_file(journal), timeout=0, thread_local=False)

    @property
    def held(self) -> bool:
        return self._lock.is_locked

    def take(self) -> None:
        if not self.held:
            try:
                self._lock.acquire()
            except TimeoutError:
                raise NotWritten("journal.in-use", name=self._name) from None

    def release(self) -> None:
        self._lock.release(force=True)


class TabLock:
    """The latest tab takes the game over: nothing in a browser's files tells a closed tab from an open one."""

    def __init__(self, journal: Path) -> None:
        self._file, self._token = _lock_file(journal), secrets.token_hex(16).encode()
        self.held = False

    @property
    def lost(self) -> bool:
        try:
            return self.held and self._file.read_bytes() != self._token
        except FileNotFoundError:  # the browser's files were cleared, and no tab has opened the game since
            self.held = False
            return False

    def take(self) -> None:
        if self.lost:
            raise Refused("browser.other-tab")
        if not self.held:
            self._file.write_bytes(self._token)
            self.held = True

    def release(self) -> None:
        self.held = False
