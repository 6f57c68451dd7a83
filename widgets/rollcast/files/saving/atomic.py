"""Replacing a file in one step, and never over a change made outside."""

from __future__ import annotations

import errno
import os
from pathlib import Path

from rollcast_rules.base.errors import Refused, reason_of

from ..disk import write_whole


class ChangedOutside(Refused):
    """The file is not as it was last read."""


def replace_file(path: Path, data: bytes, expected: bytes | None) -> None:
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
