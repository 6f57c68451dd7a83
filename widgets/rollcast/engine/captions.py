"""Which reason is on the overlay. Like the rest of what is on air, it is apart from the game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Fields, whole
from rollcast_rules.game.state import Game
from rollcast_rules.model.scene import Reason

from .air import Air
from .log import Log, LogEntry

CAPTION = "caption"
_PLACE = whole(0, 10**9)


class _Evening(Protocol):
    game: Game
    air: Air
    log: Log


@dataclass(frozen=True)
class Caption:
    entry: LogEntry
    index: int  # among the entry's reasons
    lasting: bool  # the GM picked it, so it does not fade


class Captions:
    """Only what happens in the audience's sight may change this, or the change itself would tell them of it."""

    def __init__(self, history: _Evening) -> None:
        self._history = history
        self.current: Caption | None = None
        self.count = 0  # the overlay's cue for a new one

    def showing(self) -> tuple[Caption, Reason] | None:
        """The caption and its wording, judged anew each time: an undo or an edit may have made it secret."""
        caption = self.current
        wording = caption and not self.bar(caption.entry) and self.wording(caption.entry, caption.index)
        return (caption, wording) if caption and wording else None

    def bar(self, entry: LogEntry) -> str | None:
        """The key of what keeps all this entry's reasons off the overlay, if anything does."""
        game, air = self._history.game, self._history.air
        if entry.undone:
            return "why.bar-undone"
        if entry.restarted:
            return "why.bar-restarted"
        if entry.unseen:
            return "why.bar-unseen"
        if entry.scene_id is not None:
            # A scene that was split is on air as its parts.
            on_air = entry.scene_id in air.scene_ids if game.parts.get(entry.scene_id) else False
            if entry.scene_id not in game.scenes or not (on_air or entry.scene_id in air.showing(game)):
                return "why.bar-off-air"
        return "why.bar-blank" if air.blank else "why.bar-card" if air.card else None

    def wording(self, entry: LogEntry, index: int) -> Reason | None:
        """One reason as the audience may read it. A scene that was secret then, or is now, counts as secret."""
        if index >= len(entry.line.why):
            return None
        scene = self._history.game.scenes.get(entry.scene_id or "")
        reason = entry.line.why[index]
        return reason.public if entry.secret or (scene and scene.secret) else reason

    def picked(self, args: object, *, replaying: bool) -> Caption | None:
        """The caption that a command asks for. Without arguments it asks for none."""
        given, log = Fields(args, ("entry", "reason")), self._history.log
        if not given.values:
            return None
        number, index = given.need("entry", _PLACE), given.get("reason", _PLACE, 0)
        if not 0 < number <= len(log):
            raise Refused("why.no-such-reason")
        entry = log[number - 1]
        # A later version may give a result other reasons, and the journal must still open. `showing` still judges.
        if not replaying:
            if index >= len(entry.line.why):
                raise Refused("why.no-such-reason")
            if bar := self.bar(entry) or (None if self.wording(entry, index) else "why.bar-secret"):
                raise Refused(bar)
        return Caption(entry, index, lasting=True)

    def put(self, caption: Caption | None) -> None:
        self.current = caption
        self.count += caption is not None

    def after_result(self, entry: LogEntry) -> None:
        """A new result takes the old caption down and, with automatic captions, gets its own."""
        if not self.bar(entry) and self.wording(entry, 0):
            self.put(Caption(entry, 0, lasting=False) if self._history.air.captions else None)

    def after_veiled_roll(self, scene_id: str | None) -> None:
        """A new roll is on screen without its result, in a scene or the tray, and the old reason would mislead."""
        if self.current and self.current.entry.scene_id == scene_id:
            self.current = None

    def after_air(self) -> None:
        """A caption that has gone off air does not come back with its scene."""
        caption = self.current
        if caption and (self.bar(caption.entry) or not (caption.lasting or self._history.air.captions)):
            self.current = None
