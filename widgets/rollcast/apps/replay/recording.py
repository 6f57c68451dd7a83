"""A journal as far as it can be read, which may grow. Nothing here locks or changes the file."""

from __future__ import annotations

import os
from pathlib import Path

from rollcast_rules.base.errors import Refused, shown
from rollcast_rules.base.text import Phrase, text

from ...engine.history import History
from ...engine.journal import journal_path
from ...engine.journal.reader import Damaged, Lines, without_collecting
from .timeline import Timeline


def find_journal(path: object) -> Path:
    """The journal that `path` is, or that lies beside it."""
    if not isinstance(path, str | os.PathLike):
        raise Refused("replay.error.not-path", value=shown(path))
    file = Path(path).expanduser().absolute()
    if file.is_dir():
        raise Refused("replay.error.not-path", value=shown(str(path)))
    if journal_path(file).exists():
        return journal_path(file)
    if file.suffix.lower() == ".toml" and file.exists():
        raise Refused("replay.error.unplayed", name=file.name, journal=journal_path(file).name)
    return file


class Recording:
    """Each line is folded once, however often the file is read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._start_over()
        self.catch_up()

    def _start_over(self) -> None:
        self.timeline = Timeline()
        self.damage: Phrase | None = None
        self._history = History()
        self._folded: list[tuple[int, bytes]] = []

    def catch_up(self) -> bool:
        """Read what was written since. False means that the file now holds another game, which was read instead."""
        lines = Lines.of(self.path)
        same = lines.events[: len(self._folded)] == self._folded
        if not same:
            self._start_over()
        self.damage = None
        try:
            with without_collecting():
                for _, (time, event) in lines.replay(self._history, len(self._folded)):
                    self.timeline.add(time, event, self._history)
                    self._folded.append(lines.events[len(self._folded)])
        except Damaged as damage:
            self.damage = text("replay.damaged", line=damage.line, problem=damage.problem)
        return same
