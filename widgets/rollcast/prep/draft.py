"""The plan being edited, its undo history, and the file that it came from."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.errors import Refused, at
from rollcast_rules.text import Phrase, text

from ..encounter_file import decode, parse_toml, read_bytes
from ..saving.atomic import replace_file
from ..saving.encounter import save_encounter
from .merging import combined
from .plan import Plan, renames

_UNDO_STEPS = 200


class Base(NamedTuple):
    """The file as last read or saved. Without `data`, there is no file yet."""

    plan: Plan
    data: bytes | None


class Step(NamedTuple):
    title: Phrase
    plan: Plan
    # Set for a load. Undoing that must not make an older plan look like an edit of the newer file.
    base: Base | None = None


def base_of(data: bytes, name: str, like: Plan | None = None) -> Base:
    with at(name):
        return Base(Plan.read(parse_toml(decode(data)), like), data)


class Draft:
    def __init__(self, base: Base, path: Path | None) -> None:
        self.base, self.plan, self.path = base, base.plan, path
        self.past: deque[Step] = deque(maxlen=_UNDO_STEPS)
        self.future: deque[Step] = deque()
        self.outside = False  # the file is no longer what `base` holds
        self._typing: object = None

    @property
    def changed(self) -> bool:
        return self.plan.document != self.base.plan.document

    def take(self, plan: Plan, title: Phrase, typing: object = None) -> None:
        """Make this the plan. Edits in a row with the same `typing` are undone as one."""
        if plan.document == self.plan.document:
            return
        before = self.past.pop().plan if typing and typing == self._typing else self.plan
        self.past.append(Step(title, before))
        self.future.clear()
        self.plan, self._typing = plan, typing

    def start_over(self, base: Base) -> None:
        self.base, self.plan, self._typing = base, base.plan, None
        self.past.clear()
        self.future.clear()

    def travel(self, verb: str) -> None:
        source, target = (self.past, self.future) if verb == "undo" else (self.future, self.past)
        if not source:
            raise Refused(f"error.nothing-to-{verb}")
        step = source.pop()
        target.append(Step(step.title, self.plan, step.base and self.base))
        self.plan, self.base, self._typing = step.plan, step.base or self.base, None
        if step.base:
            self.look()

    def look(self) -> None:
        """Notice whether the file was changed outside."""
        if self.path:
            try:
                self.outside = read_bytes(self.path) != self.base.data
            except Refused:
                self.outside = True

    def load(self, *, keeping_edits: bool) -> None:
        if self.path is None:
            raise Refused("prep.error.no-file")
        base = base_of(read_bytes(self.path), self.path.name, like=self.base.plan)
        plan = combined(self.base.plan, self.plan, base.plan) if keeping_edits else base.plan
        self.past.append(Step(text("prep.step.loaded", name=self.path.name), self.plan, self.base))
        self.future.clear()
        self.plan, self.base, self.outside, self._typing = plan, base, False, None

    def save(self) -> None:
        if self.path is None:
            raise Refused("prep.error.no-file")
        try:
            self._saved(self._write(self.path, self.base.data))
        finally:
            self.look()

    def save_as(self, path: Path) -> bool:
        """Write a new file, comments included. True if it is this draft's own from now on, and not a copy."""
        data = None
        if self.base.data is not None:
            with at(path.name):
                replace_file(path, self.base.data, None)
            try:
                data = self._write(path, self.base.data)
            except Refused:  # the edits matter more than the comments
                with suppress(OSError):
                    path.unlink()
        if data is None:
            data = self._write(path, None)
        if self.path not in (None, path):
            return False
        self.path, self.outside = path, False
        self._saved(data)
        return True

    def _saved(self, data: bytes) -> None:
        self.base, self._typing = Base(self.plan, data), None

    def _write(self, path: Path, expected: bytes | None) -> bytes:
        old, new = self.base.plan, self.plan
        return save_encounter(
            path,
            new.encounter,
            expected=expected,
            renamed_characters=renames(old.names, new.names),
            renamed_scenes=renames(old.scene_names, new.scene_names),
        )
