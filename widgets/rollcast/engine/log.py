"""The GM's log: each step of play, and how much of it the audience got."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import NamedTuple

from rollcast_rules.game.state import Game
from rollcast_rules.model.scene import Line
from rollcast_rules.rolls import Card
from rollcast_rules.tray import Tray

from .event import Event


@dataclass
class LogEntry:
    number: int
    event: Event
    scene_id: str | None
    scene_name: str
    line: Line
    undone: bool = False
    draw: int = 0  # its place among the evening's verifiable rolls
    secret: bool = False  # its scene was, at the time
    held: bool = False  # kept from the audience when it was made; a hidden or silent tray roll too
    revealed_by: LogEntry | None = field(default=None, compare=False, repr=False)
    # The step that brought its results to the audience, and the other way round: itself, or a reveal.
    shown_by: LogEntry | None = field(default=None, compare=False, repr=False)
    showed: tuple[LogEntry, ...] = field(default=(), compare=False, repr=False)
    overrules: tuple[LogEntry, ...] = field(default=(), compare=False, repr=False)  # for those in its own results
    restarted_by: LogEntry | None = field(default=None, compare=False, repr=False)  # or removed by

    @property
    def unseen(self) -> bool:
        return self.held and (self.revealed_by is None or self.revealed_by.undone)

    @property
    def restarted(self) -> bool:
        return self.restarted_by is not None and not self.restarted_by.undone


class UndoStep(NamedTuple):
    """An entry, with the game that undo or redo leads to and the game that it leads from."""

    game: Game
    entry: LogEntry
    near: Game


class Log(list[LogEntry]):
    def __init__(self) -> None:
        super().__init__()
        self._by_scene: dict[str, list[LogEntry]] = {}  # every click asks for a scene's latest
        self._by_roll: dict[int, list[LogEntry]] = {}  # by the tray's numbers

    def since_start(self, scene_id: str) -> Iterator[LogEntry]:
        """The entries that stand in this playing of a scene, latest first."""
        standing = (entry for entry in reversed(self._by_scene.get(scene_id, ())) if not entry.undone)
        return takewhile(lambda entry: not entry.restarted, standing)

    def latest_result(self, scene_id: str) -> LogEntry | None:
        return next((entry for entry in self.since_start(scene_id) if entry.line.why), None)

    def continues_drag(self, event: Event) -> bool:
        if not event.merge or event.faces or not self or self[-1].undone:
            return False
        return (self[-1].event.verb, self[-1].event.scene_id) == (event.verb, event.scene_id)

    def overruled_by(self, event: Event, before: Game) -> tuple[LogEntry, ...]:
        if event.verb == "rule_check":
            return tuple(self._by_roll.get(event.args.get("number", 0), ()))
        if event.verb == "rule" and event.scene_id and before.scenes[event.scene_id].outcome:
            return tuple(islice((each for each in self.since_start(event.scene_id) if each.line.results), 1))
        return ()

    def restarted_by(self, event: Event, before: Game, after: Game) -> list[LogEntry]:
        if event.verb not in ("play_again", "remove_scene") or not event.scene_id:
            return []
        parts = (each for each in self._by_scene if each in before.scenes and each not in after.scenes)
        return [entry for gone in {event.scene_id, *parts} for entry in self.since_start(gone)]

    def note_scene_step(self, scene_id: str, entry: LogEntry) -> None:
        own = self._by_scene.setdefault(scene_id, [])
        if not own or own[-1] is not entry:  # a drag goes on in its entry
            own.append(entry)

    def note_tray_step(self, entry: LogEntry, before: Tray, after: Tray) -> list[LogEntry]:
        """The answer is the entries whose results this one would bring to the audience."""
        roll = after.touched_since(before)
        if roll is None:
            return []
        entry.secret, entry.held = isinstance(roll, Card) and roll.order.secret, not roll.revealed
        earlier = self._by_roll.get(roll.number, []) if before.find(roll.number) else []
        if entry.event.verb != "reveal_roll":
            self._by_roll[roll.number] = [*(each for each in earlier if each is not entry), entry]
            return [entry]
        unseen = [each for each in earlier if not each.undone and not _seen_before(each, entry)]
        # A ruling on a held card tells all its results anew.
        ruled = [place for place, each in enumerate(unseen) if each.event.verb == "rule_check"]
        return unseen[max(ruled, default=0) :]


def _seen_before(entry: LogEntry, step: LogEntry) -> bool:
    return entry.shown_by is not None and entry.shown_by is not step and not entry.shown_by.undone
