"""The plan being edited, its undo history, and the file that it came from."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.text import Phrase, text

from ...engine.game_file import GameFile
from ...engine.journal import journal_path
from ...files.disk import typed_encounter_path
from ...files.encounter import Missing, decode, parse_encounter, read_bytes
from ...files.saving.encounter import NotRewritten
from .file_state import SavedPlan
from .merging import combined
from .plan import Plan

_UNDO_STEPS = 200


class DraftEdit(NamedTuple):
    title: Phrase
    plan: Plan
    # Set for a load. Undoing that must not make an older plan look like an edit of the newer file.
    base: SavedPlan | None = None


class PlanDraft:
    def __init__(self, file: GameFile) -> None:
        self._file, self.path = file, file.path
        self.base = _first_version(file)
        self.plan = self.base.plan
        self.past: deque[DraftEdit] = deque(maxlen=_UNDO_STEPS)
        self.future: deque[DraftEdit] = deque()
        # How the file differs from what `base` holds, and the mistake in a broken one.
        self.outside: Literal["changed", "gone", "empty", "broken"] | None = None
        self.problem: Phrase = ""
        self._typing: object = None
        self._undone_before_typing: list[DraftEdit] = []
        self.look()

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
        try:
            data = read_bytes(self.path)
            self.outside = None if data == self.base.data else "changed" if decode(data).strip() else "empty"
            if self.outside == "changed":
                parse_encounter(data, self.path.name)
        except Refused as refusal:
            self.outside, self.problem = "gone" if isinstance(refusal, Missing) else "broken", refusal.message

    def keep_up(self) -> bool:
        """Take up a change made elsewhere, unless there are edits to lose. Returns whether the plan was replaced."""
        before = self.plan
        self.look()
        with suppress(Refused):
            if self.path is None and not self.changed:
                if (plan := Plan.of(self._file.engine.game, like=before)).document != before.document:
                    self.start_over(SavedPlan(plan))
            elif self.outside == "changed" and not self.changed:
                self.load(keeping_edits=False)
        return self.plan is not before

    def load(self, *, keeping_edits: bool) -> None:
        if self.path is None:
            raise Refused("prep.error.no-file")
        base = SavedPlan.read(read_bytes(self.path), self.path.name, like=self.base.plan)
        plan = combined(self.base.plan, self.plan, base.plan) if keeping_edits else base.plan
        self.past.append(DraftEdit(text("prep.step.loaded", name=self.path.name), self.plan, self.base))
        self.future.clear()
        self.plan, self.base, self._typing, self.outside = plan, base, None, None

    def save(self, typed: object = None, *, again: bool = False) -> Phrase | None:
        """Save, under a new name if one is typed, and have the table follow. Returns what the GM should be told.

        `again` also writes a file that is gone or was emptied.
        """
        engine, base, first = self._file.engine, self.base, self.path is None
        path, expected = self.path, base.data
        if typed is not None:
            path, expected = typed_encounter_path(typed, path.parent if path else Path.cwd()), None
        if path is None:
            raise Refused("prep.error.no-file")
        is_copy = self.path not in (None, path)
        played = bool(engine.history.log and not is_copy) or journal_path(path).exists()
        self.look()
        if again and self.outside in ("gone", "empty"):
            expected = None if self.outside == "gone" else read_bytes(path)
        try:
            saved = base.saved(self.plan, path, expected, played=played)
        except NotRewritten:
            if typed is None:
                raise
            # In a new file, the edits matter more than the comments.
            saved = replace(base, data=None, original=None).saved(self.plan, path, None, played=played)
        if is_copy:
            return text("prep.notice.copy", name=path.name)
        self.path, self.base, self._typing = path, saved, None
        self.look()
        if self._file.path:
            return None if self._file.reload() else text("prep.notice.not-followed")
        # Only what differs from the draft's start is an edit, which is how a removal reaches the game.
        engine.follow(path.name, decode(saved.data or b""), edit_of=base.plan.encounter if first else None)
        return text("prep.notice.first", name=path.name, folder=str(path.parent)) if first else None


def _first_version(file: GameFile) -> SavedPlan:
    path, followed = file.path, file.engine.history.followed
    if path is None or followed is None:
        return SavedPlan(Plan.of(file.engine.game))
    with suppress(Refused):
        data = read_bytes(path)
        if decode(data).strip() or not followed.args["text"].strip():
            return SavedPlan.read(data, path.name)
    # It was broken, emptied or moved since the table last read it.
    return SavedPlan.read(followed.args["text"].encode(), path.name)
