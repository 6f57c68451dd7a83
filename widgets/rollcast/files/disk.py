"""Writes that are whole, and on the disk, when they return."""

from __future__ import annotations

import errno
import os
import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path
from typing import TypeVar

from rollcast_rules.base import fields
from rollcast_rules.base.errors import Refused, reason_of, shown

PRIVATE = 0o600
# Seconds. On Windows a virus scanner or a sync client can hold a file for a moment.
_RETRY_AFTER = (0.02, 0.05, 0.15, 0.3) if os.name == "nt" else ()
_NO_WINDOWS_NAME = re.compile(r'[<>:"|?*]|.{256}|^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)', re.IGNORECASE)

T = TypeVar("T")


class ChangedOutside(Refused):
    """The file is not as it was last read."""


def retry_while_locked(attempt: Callable[[], T]) -> T:
    for pause in _RETRY_AFTER:
        with suppress(PermissionError):
            return attempt()
        time.sleep(pause)
    return attempt()


def check_new_name(path: Path) -> None:
    """Windows would write "Act 2: the bridge" into a hidden stream of an empty "Act 2", and "nul" to nowhere."""
    if os.name == "nt" and _NO_WINDOWS_NAME.search(path.name):
        raise Refused("error.windows-name")


def write_through(file: FileIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:  # a disk that is nearly full takes a part
        rest = rest[os.write(file.fileno(), rest) :]
    os.fsync(file.fileno())


def write_whole(path: Path, data: bytes, *, mode: int | None = None, check: Callable[[], None] = lambda: None) -> None:
    """At every moment `path` holds all of the old or all of the new. `check` may refuse, just before the swap.

    Without a `mode` the file keeps its permissions, which hold from the first byte: it may have secrets in it.
    """
    if mode is None and path.exists():
        mode = path.stat().st_mode & 0o777
    temporary = path.with_name(f".{path.name[:40]}.{secrets.token_hex(6)}.tmp")

    def swap() -> None:
        check()
        temporary.replace(path)

    try:
        with FileIO(
            temporary, "x", opener=lambda name, flags: os.open(name, flags, 0o666 if mode is None else mode)
        ) as file:
            if mode is not None:
                with suppress(OSError):  # a USB stick has no permissions to set
                    temporary.chmod(mode)
            write_through(file, data)
        retry_while_locked(swap)
    except BaseException:
        with suppress(OSError):
            temporary.chmod(PRIVATE)  # Windows won't delete a read-only file
        with suppress(OSError):
            temporary.unlink()
        raise
    with suppress(OSError):  # Windows can't open a folder, and needs no such flush
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def replace_file(path: Path, data: bytes, expected: bytes | None) -> None:
    """Write a file whole, but never over a change made outside: it must hold `expected`, or with None not exist."""
    try:
        target = Path(os.path.realpath(path))
        _refuse_unless_holding(target, expected)
        if data == expected:
            return
        # A rename would get past a read-only file, which the GM made so for a reason.
        if expected is not None and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        # Again at the last moment, since an editor may save while we write.
        write_whole(target, data, check=lambda: _refuse_unless_holding(target, expected))
    except OSError as error:
        raise Refused("error.unwritable", reason=reason_of(error)) from None


def _refuse_unless_holding(target: Path, expected: bytes | None) -> None:
    try:
        with target.open("rb") as file:
            found = file.read(len(expected or b"") + 1)
    except FileNotFoundError:
        if expected is not None:
            raise ChangedOutside("error.save-gone") from None
    else:
        if found != expected:
            raise ChangedOutside("error.save-exists" if expected is None else "error.save-changed")


def free_name(folder: Path, stem: str, ending: str) -> Path:
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{ending}" for n in count(1))
    return next(name for name in names if not name.exists())


def typed_encounter_path(typed: object, folder: Path) -> Path:
    """Returns the encounter file in `folder` that a typed name means."""
    file = fields.name(typed)
    # Windows allows none of these in a file's name, and the first two would lead out of the folder.
    if file.startswith(".") or any(letter in '/\\:*?"<>|' for letter in file):
        raise Refused("prep.error.file-name", value=shown(file))
    return folder / (file if file.lower().endswith(".toml") else f"{file}.toml")
