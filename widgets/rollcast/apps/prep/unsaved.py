"""Keeping a draft's unsaved edits in the config folder, for the next kernel."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path

from rollcast_rules.base.errors import Refused, reason_of
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.game.identity import SORTS

from ...files import config
from .draft import PlanDraft
from .file_state import SavedPlan
from .plan import Plan


class UnsavedEdits:
    """A draft without a file goes by the notebook's folder and by what it started from."""

    def __init__(self, draft: PlanDraft) -> None:
        self._draft = draft
        self._without_file = f"{Path.cwd()} {draft.plan.document}"
        self._kept = self._name(), ""  # the file, and what this bench last had in it

    def restore(self) -> Phrase | None:
        """Put the kept edits on the draft, as one step to undo. Returns what the GM should be told."""
        draft, name = self._draft, self._name()
        if not (content := config.read(name)):
            return None
        try:
            kept = json.loads(content)
            data = None if kept["file"] is None else kept["file"].encode("latin-1")
            start = Plan.read(kept["start"]) if data is None else SavedPlan.read(data, name).plan
            base = SavedPlan(_with_ids(start, kept["base"]), data)
            plan = _with_ids(Plan.read(start.document | kept["edited"]), kept["plan"])
        except (Refused, ValueError, LookupError, TypeError, AttributeError) as error:
            return text(
                "prep.notice.not-restored",
                problem=error.message if isinstance(error, Refused) else reason_of(error),
                file=str(config.real_path(config.folder() / name)),
            )
        self._kept = name, content
        draft.start_over(base)
        draft.take(plan, text("prep.step.restored"))
        draft.look()
        return text("prep.notice.restored")

    def keep(self) -> Phrase | None:
        """Write the edits down or, once there are none, forget them. Returns what the GM should be told."""
        draft, (name, last) = self._draft, self._kept
        base = draft.base
        try:
            if draft.changed:
                start = {"start": base.plan.document} if base.data is None else {}
                file = None if base.data is None else base.data.decode("latin-1")
                kept = {"edited": draft.plan.document, "plan": _ids(draft.plan), "base": _ids(base.plan), "file": file}
                self._kept = self._name(), json.dumps(kept | start)
                config.save(*self._kept)
            elif last and config.read(name) == last:  # another bench on this file may have edits of its own
                (config.folder() / name).unlink()
        except OSError as error:
            return text("prep.notice.not-kept", folder=str(config.real_path(config.folder())), reason=reason_of(error))
        return None

    def _name(self) -> str:
        return config.name_for("draft", self._draft.path or Path(self._without_file))


def _ids(plan: Plan) -> Document:
    return {"rows": plan.rows, "retired": sorted(plan.retired)} | {str(sort): plan.names[sort] for sort in SORTS}


def _with_ids(plan: Plan, ids: Document) -> Plan:
    """Returns `plan` with the ids that it had, by which a rename is told from a removal."""
    known = {sort: ids[sort] for sort in SORTS}
    return replace(plan.with_ids(known), rows=tuple(ids["rows"]), retired=frozenset(ids["retired"]))
