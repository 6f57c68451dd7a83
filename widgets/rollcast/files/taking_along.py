"""The pictures and fonts that go along when an encounter's cast moves to a file in another folder."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rollcast_rules.base.errors import Refused

from .beside import file_beside, free_name_beside, read_file, write_beside
from .pictures import ENDINGS

_ENDINGS = tuple(f".{ending}" for ending in (*ENDINGS, "ttf", "otf", "woff", "woff2"))


class TakenAlong:
    def __init__(self, source: Path, target: Path) -> None:
        self._source, self._target = source, target
        self._names: dict[str, str] = {}  # each file's name here, by its name in the other folder

    def name_there(self, name: str | None) -> str | None:
        """Returns a file's name in the other folder. It gets a number if a different file has that name there."""
        if not name or not name.lower().endswith(_ENDINGS) or self._source.samefile(self._target):
            return name
        with suppress(Refused):  # one that is missing here is missing there
            there = free_name_beside(self._target, name, read_file(file_beside(self._source, name)))
            self._names[there] = name
            return there
        return name

    def is_newer_there(self, theirs: object, ours: object) -> bool | None:
        """Returns whether the other folder's version of our file is the later one, or None for any other file."""
        if isinstance(theirs, str) and isinstance(ours, str) and ours in self._names:
            stem, _, ending = self._names[ours].rpartition(".")
            if re.fullmatch(rf"{re.escape(stem)}(-\d+)?\.{ending}", theirs):
                with suppress(Refused):
                    return _put_in(self._target, theirs) > _put_in(self._source, self._names[ours])
        return None

    def needed(self, names: Iterable[str | None]) -> list[str]:
        """Of the names that the other file ends up with, those to be copied."""
        return [name for name in dict.fromkeys(names) if name and name in self._names and not self._is_there(name)]

    def will_be_there(self, name: str) -> bool:
        return name in self._names or self._is_there(name)

    def copy(self, names: Iterable[str]) -> None:
        for name in names:
            write_beside(self._target, name, read_file(file_beside(self._source, self._names[name])))

    def _is_there(self, name: str) -> bool:
        with suppress(Refused):
            return bool(file_beside(self._target, name))
        return False


def folder_of_upload(name: str, data: bytes, near: Path) -> Path:
    """Returns the folder in, above or beside `near` that has this very file, or else `near`. Browsers don't say."""
    near = near.resolve()
    for folder in (near, *near.glob("*/"), near.parent, *near.parent.glob("*/")):
        with suppress(Refused):
            if read_file(file_beside(folder, name)) == data:
                return folder
    return near


def _put_in(folder: Path, name: str) -> int:
    """Returns when a file was put in its place. A copy may keep the time at which its original was changed."""
    status = file_beside(folder, name).stat()
    return max(status.st_mtime_ns, status.st_ctime_ns)
