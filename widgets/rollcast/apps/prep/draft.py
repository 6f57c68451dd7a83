"""The plan being edited, its undo history, and the file that it came from."""

from __future__ import annotations

from collections import deque
from pathlib import Path
from typing import Literal, NamedTuple

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.text import Phrase, text

from ...engine.journal import journal_path
from ...files.encounter import Missing, NotRewritten, decode, parse_encounter, read_bytes
from .file_state import SavedPlan
from .merging import combined
from .plan import Plan

_UNDO_STEPS = 200


class Trouble(NamedTuple):
    """Why the file can't be loaded."""

    kind: Literal["gone", "empty", "broken"]
    message: Phrase = ""


class DraftEdit(NamedTuple):
    title: Phrase
    plan: Plan
    # Set for a load. Undoing that must not make an older plan look like an edit of the newer file.
    base: SavedPlan | None = None


class PlanDraft:
    def __init__(self, base: SavedPlan, path: Path | None) -> None:
        self.base, self.plan, self.path = base, base.plan, path
        self.past: deque[DraftEdit] = deque(maxlen=_UNDO_STEPS)
        self.future: deque[DraftEdit] = deque()
        self.outside = False  # the file is no longer what `base` holds
        self.trouble: Trouble | None = None
        self._typing: object = None
        self._undone_before_typing: list[DraftEdit] = []

    @property
    def changed(self) -> bool:
        return self.plan.document != self.base.plan.document

    def take(self, plan: Plan, title: Phrase, typing: object = None) -> None:
        """Make this the plan. `take_back` can forget it, given the same `typing`."""
        if plan.document == self.plan.document:
            return
        self.past.append(DraftEdit(title, self.plan))
        self._undone_before_typing = list(self.future)
        self.future.clear()
        self.plan, self._typing = plan, typing

    def take_back(self, typing: object) -> None:
        """Forget these keystrokes. On the way to a refused 25, the 2 was never meant."""
        if typing and typing == self._typing:
            self.plan, self._typing = self.past.pop().plan, None
            self.future.extend(self._undone_before_typing)

    def start_over(self, base: SavedPlan) -> None:
        self.base, self.plan, self._typing = base, base.plan, None
        self.past.clear()
        self.future.clear()

    def undo_or_redo(self, verb: str) -> None:
        source, target = (self.past, self.future) if verb == "undo" else (self.future, self.past)
        if not source:
            raise Refused(f"error.nothing-to-{verb}")
        step = source.pop()
        target.append(DraftEdit(step.title, self.plan, step.base and self.base))
        self.plan, self.base, self._typing = step.plan, step.base or self.base, None
        if step.base:
            self.look()

    def look(self) -> None:
        """Notice whether the file was changed outside."""
        if self.path is None:
            return
        self.outside, self.trouble = True, None
        try:
            data = read_bytes(self.path)
            if data == self.base.data:
                self.outside = False
            elif not decode(data).strip():
                self.trouble = Trouble("empty")
            else:
                parse_encounter(data, self.path.name)
        except Missing:
            self.trouble = Trouble("gone")
        except Refused as refusal:
            self.trouble = Trouble("broken", refusal.message)

    def load(self, *, keeping_edits: bool) -> None:
        if self.path is None:
            raise Refused("prep.error.no-file")
        base = SavedPlan.read(read_bytes(self.path), self.path.name, like=self.base.plan)
        plan = combined(self.base.plan, self.plan, base.plan) if keeping_edits else base.plan
        self.past.append(DraftEdit(text("prep.step.loaded", name=self.path.name), self.plan, self.base))
        self.future.clear()
        self.plan, self.base, self._typing = plan, base, None
        self.outside, self.trouble = False, None

    def save(self, *, played: bool, again: bool = False) -> None:
        """`played` says that the table has a game. `again` also writes a file that is gone or was emptied."""
        if self.path is None:
            raise Refused("prep.error.no-file")
        try:
            expected = self.base.data
            if again:
                self.look()
                if self.trouble and self.trouble.kind != "broken":
                    expected = None if self.trouble.kind == "gone" else read_bytes(self.path)
            self.base, self._typing = self._write(self.base, self.path, expected, played), None
        finally:
            self.look()

    def save_as(self, path: Path, *, played: bool) -> bool:
        """Write a new file, comments included. True if it is this draft's own from now on, and not a copy."""
        own = self.path in (None, path)
        try:
            base = self._write(self.base, path, None, played and own)
        except NotRewritten:  # the edits matter more than the comments
            base = self._write(self.base.without_text(), path, None, played and own)
        if own:
            self.path, self.base, self._typing = path, base, None
            self.look()
        return own

    def _write(self, base: SavedPlan, path: Path, expected: bytes | None, played: bool) -> SavedPlan:
        return base.saved(self.plan, path, expected, played=played or journal_path(path).exists())
