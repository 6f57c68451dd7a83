"""Files that an encounter names. Encounters are passed around, so one may name nothing outside its own folder."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import chain, count
from pathlib import Path, PureWindowsPath

from rollcast_rules.base.errors import Refused, reason_of
from rollcast_rules.base.fields import fold

from .disk import write_whole

MOST_BYTES = 30_000_000
_NO_SUCH_PATH = (OSError, ValueError, RuntimeError)  # the last is a loop of links


def file_beside(folder: Path, name: str) -> Path:
    """Where the named file really is. A name is read alike on every system, with either kind of slash."""
    path = _inside(folder, name)
    if not os.path.isfile(path):  # noqa: PTH113  Path.is_file raises on a name that the disk can't hold
        raise Refused("picture.missing", folder=str(folder.absolute()))
    return path


def write_beside(folder: Path, name: str, data: bytes) -> str:
    """Write a file into the folder, overwriting nothing. Returns the name that it got."""
    path = _inside(folder, free := free_name_beside(folder, name, data))
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data)
    except _NO_SUCH_PATH as error:
        raise Refused("error.unwritable", reason=reason_of(error)) from None
    return free


def free_name_beside(folder: Path, name: str, data: bytes) -> str:
    """Returns `name`, with a number if another file has it."""

    def is_free(each: str) -> bool:
        path = _inside(folder, each)
        with suppress(*_NO_SUCH_PATH):  # writing will say why
            return not path.exists() or (path.stat().st_size == len(data) and path.read_bytes() == data)
        return True

    ending = PureWindowsPath(name).suffix
    numbered = (f"{name.removesuffix(ending)}-{number}{ending}" for number in count(2))
    return next(filter(is_free, chain([name], numbered)))


def _inside(folder: Path, name: str) -> Path:
    parts = name.replace("\\", "/").split("/")
    # Refused as written: on Windows, even looking at \\host\share would call on that host. It also drops final spaces.
    if not parts[0] or ":" in name or any(part.startswith("..") and not part.strip(". ") for part in parts):
        raise Refused("picture.outside")
    path = home = folder.resolve()
    for part in parts:
        try:
            path = _as_spelt(path, part).resolve()
        except _NO_SUCH_PATH:
            raise Refused("picture.missing", folder=str(folder.absolute())) from None
        if not path.is_relative_to(home):  # a link
            raise Refused("picture.outside")
    return path


def name_beside(folder: Path, path: str | os.PathLike[str]) -> str:
    """A full path into the folder, as a name in it. Any other stays as it is, and no disk is asked."""
    given, home = Path(path), folder.absolute()
    return given.relative_to(home).as_posix() if given.is_relative_to(home) else os.fspath(path)


def _as_spelt(folder: Path, name: str) -> Path:
    """A folder that came from another system may have its capitals and accents otherwise."""
    if os.path.lexists(folder / name) or not folder.is_dir():
        return folder / name
    return next((each for each in sorted(folder.iterdir()) if fold(each.name) == fold(name)), folder / name)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > MOST_BYTES:
                raise Refused("picture.too-large", most=MOST_BYTES // 1_000_000)
            return file.read(size)
    except OSError as error:
        raise Refused("error.unreadable", reason=reason_of(error)) from None
