"""The files that a site publishes. Each is named here, so nothing that merely lies beside a lesson gets in."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path, PurePosixPath

from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.text import Text
from rollcast_rules.game.encounter import Encounter
from rollcast_rules.kinds.registry import BUILT_IN, SUPPLIED

from ...engine.assets import files_of
from ...files.beside import file_beside, read_file
from ...files.encounter import load_encounter, read_source
from ...files.examples import SAMPLE, SAMPLE_EVENING, examples_folder
from ..lesson.script import SHIPPED, is_lesson, load_script

WORKSHOP = "workshop.ipynb"
# JupyterLite does not list a hidden file, and reads these signs as parts of an address.
_UNSERVABLE = re.compile(r"[%#?]|(^|/)\.")


class Contents:
    """Everything is read and checked here, before anything is built."""

    def __init__(
        self, lessons: Sequence[Path], encounters: Sequence[Path], *, sample: bool, tell: Callable[[Text], object]
    ) -> None:
        self.files: dict[str, bytes] = {}
        self._tell = tell
        self.menu = [("rollcast", {"workshop": WORKSHOP})]  # under each heading, the notebooks by what they are for
        own = [self._add_lesson(path) for path in _once_each(lessons)]
        first, *others = (f"Lesson({_quoted(each)})" for each in (*SHIPPED, *own))
        self.cells = {WORKSHOP: [f"from rollcast import Lesson, RuleCard\n\n{first}", *others, "RuleCard()"]}
        for path in _once_each(encounters):
            self._add_encounter(path)
        if sample:
            self._add_sample()

    @property
    def notebooks(self) -> dict[str, bytes]:
        return {name: _notebook(cells) for name, cells in self.cells.items()}

    def _add_lesson(self, path: Path) -> str:
        if not is_lesson(path):
            raise Refused("site.not-lesson", name=path.name)
        return self._publish(path, load_script(path).encounter)

    def _add_encounter(self, path: Path, replayed: str | None = None) -> None:
        if is_lesson(path):
            raise Refused("site.not-encounter", name=path.name)
        encounter = load_encounter(path, self._tell)
        file = self._publish(path, encounter)
        stem = PurePosixPath(file).parent.name
        pages = {
            "prep": f"from rollcast import Table\n\ntable = Table.open({_quoted(file)}, journal=False)\ntable.prep()",
            "play": f"from rollcast import Table\n\ntable = Table.open({_quoted(file)})\ntable",
            "replay": f"from rollcast import Replay\n\nReplay({_quoted(replayed or file)})",
        }
        self.cells |= {f"{stem}-{page}.ipynb": [code] for page, code in pages.items()}
        heading = encounter.title if encounter.title and encounter.title not in dict(self.menu) else stem
        self.menu.append((heading, {page: f"{stem}-{page}.ipynb" for page in pages}))

    def _add_sample(self) -> None:
        # JupyterLite fails on a file with "json" in its ending, unless it is one JSON value.
        evening = str(PurePosixPath(SAMPLE_EVENING).with_suffix(".journal"))
        self.files[evening] = (examples_folder() / SAMPLE_EVENING).read_bytes()
        self._add_encounter(examples_folder() / SAMPLE, evening)

    def _publish(self, path: Path, encounter: Encounter) -> str:
        """Each file gets a folder of its own, since two may give one name to different pictures."""
        stem = re.sub(r"[\W_]+", "-", path.stem).strip("-")[:40] or "game"
        taken = {name.partition("/")[0].casefold() for name in self.files}
        folder = next(each for n in count(1) if (each := f"{stem}-{n}" if n > 1 else stem).casefold() not in taken)
        with at(path.name):
            if added := next((e.kind for e in encounter.scenes.values() if e.kind not in BUILT_IN + SUPPLIED), None):
                raise Refused("site.added-kind", kind=shown(added))
            self.files |= {f"{folder}/{name}": data for name, data in _named_files(path.parent, encounter).items()}
        self.files[f"{folder}/{stem}.toml"] = read_source(path)[0].encode()
        return f"{folder}/{stem}.toml"


def _named_files(folder: Path, encounter: Encounter) -> dict[str, bytes]:
    """Returns the files as the overlay gets them: small, with no metadata. Of two uses, the larger comes last."""
    files = {}
    for name, form, what in files_of(encounter.cast.values(), encounter.brand, encounter.cards):
        with at(what), at(shown(name)):
            data, plain = read_file(file_beside(folder, name)), str(PurePosixPath(name.replace("\\", "/")))
            if _UNSERVABLE.search(plain):
                raise Refused("site.file-name")
            files[plain] = form(data)[1]
    return files


def _once_each(paths: Sequence[Path]) -> list[Path]:
    return list(dict.fromkeys(path.expanduser().resolve() for path in paths))


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


def _notebook(code: Sequence[str]) -> bytes:
    """Returns a notebook of these cells. None may install rollcast: on PyPI, that name is anyone's."""
    unrun: dict[str, object] = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
    notebook = {
        "cells": [{**unrun, "id": f"cell-{number}", "source": source} for number, source in enumerate(code)],
        "metadata": {"kernelspec": {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1).encode()
