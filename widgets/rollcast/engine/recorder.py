"""Carrying a change out: it is made if, and only if, the journal has it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.text import Phrase, text

from .event import Change, Event
from .journal import Journal
from .journal.lines import now


class Recorder:
    def __init__(
        self, notices: dict[str, Phrase], set_time: Callable[[datetime], None], on_commit: Callable[[], None]
    ) -> None:
        self.journal: Journal | None = None
        self._notices, self._set_time, self._on_commit = notices, set_time, on_commit
        self._unfinished: Change | None = None

    def carry_out(self, change: Change, *, regardless: bool = False) -> None:
        """Journal a change, then commit it. With `regardless`, a disk that refuses is owed the event."""
        try:
            self._unfinished = change
            if self.journal:
                try:
                    self.journal.append(change.event)
                    self._notices.pop("disk", None)
                except Refused:
                    if not regardless:
                        raise
                    self.journal.owe(change.event)
                    self._notices["disk"] = text("notice.unsaved", name=self.journal.path.name)
            self.finish()
        except Refused:
            self._unfinished = None
            raise
        except BaseException:  # an interrupted cell
            self.save()
            raise

    def start_over(self, events: Sequence[Event], commit: Callable[[], None]) -> Path | None:
        """Begin a new journal with these events, and commit. Returns where the old one now is."""
        self._unfinished = Change(events[-1] if events else Event("new_game"), commit)
        try:
            return self.journal.start_over(events) if self.journal else None
        finally:
            self.finish()

    def finish(self) -> None:
        """Finish the change that is under way, or that an interrupt broke off."""
        change = self._unfinished
        if change and (time := self.journal.time_of(change.event) if self.journal else now()):
            self._set_time(time)
            change.commit()
            self._notices.update(change.notices)
            self._on_commit()
        if self.journal:
            self._notices.update(self.journal.notices)
            self.journal.notices.clear()
        self._unfinished = None

    def save(self) -> None:
        """See that the file holds all that memory does. This tells of a read-only disk before the first roll does."""
        self.finish()
        if self.journal:
            try:
                self.journal.append()
            except Refused:
                self._notices["disk"] = text("notice.unsaved", name=self.journal.path.name)
            self.finish()
