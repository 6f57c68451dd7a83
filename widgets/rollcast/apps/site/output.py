"""The folder that a site goes into. Only the files that an earlier build listed there are ever replaced."""

from __future__ import annotations

import json
import shutil
from contextlib import suppress
from pathlib import Path

from rollcast_rules.base.errors import Refused

from ...files.disk import write_whole

LIST = ".rollcast-site.json"
_UNSEEN = (".DS_Store", "Thumbs.db", "desktop.ini")  # a file manager leaves these in a folder that looks empty


def earlier_files(folder: Path) -> set[str]:
    """What the last build put into the folder, which is refused unless it is new, empty or such a build."""
    try:
        if not folder.exists() or all(each.name in _UNSEEN for each in folder.iterdir()):
            return set()
        names, home = set(json.loads((folder / LIST).read_bytes())["files"]), folder.resolve()
        if all(home in (home / name).resolve().parents for name in names):
            return names
    except (OSError, ValueError, LookupError, TypeError):
        pass
    raise Refused("site.not-ours", folder=str(folder))


def put_in_place(built: Path, folder: Path) -> None:
    """What the user added, such as a CNAME or a git repository, stays."""
    old = earlier_files(folder)
    new = {file.relative_to(built).as_posix() for file in built.rglob("*") if file.is_file()}
    if theirs := next((name for name in sorted(new - old) if (folder / name).exists()), None):
        raise Refused("site.in-the-way", name=str(folder / theirs))
    folder.mkdir(parents=True, exist_ok=True)
    _note(folder, old | new)  # first, so that a build that is broken off can be run again
    for name in old:
        (folder / name).unlink(missing_ok=True)
    for emptied in sorted({parent for name in old for parent in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):
            (folder / emptied).rmdir()
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, folder / name)
    _note(folder, new)


def _note(folder: Path, names: set[str]) -> None:
    write_whole(folder / LIST, json.dumps({"files": sorted(names)}, indent=0).encode())
