"""An evening of play, as a fold over events: the game, its undo history, the log, and what is on air."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rollcast_rules.commands import perform
from rollcast_rules.dice import Dice
from rollcast_rules.edits import follow
from rollcast_rules.encounter import Encounter, read_encounter
from rollcast_rules.errors import Refused, at
from rollcast_rules.fields import Document
from rollcast_rules.game import Game
from rollcast_rules.scene import Line

from .air import AIR_VERBS, Air
from .encounter_file import parse_toml

# The verb of an event that holds the encounter file's name and text. No command can give it.
FOLLOW = "follow"


@dataclass(frozen=True)
class Event:
    """A command that was carried out, with its dice. Applying it again needs no roll."""

    verb: str
    scene_id: str | None = None
    args: Document = field(default_factory=dict)
    faces: Document = field(default_factory=dict)  # by handful
    typed: bool = False
    hold: bool = False
    merge: bool = False  # a further step of one drag, which is undone as a whole


@dataclass
class LogEntry:
    number: int
    event: Event
    scene_id: str | None
    scene_name: str
    line: Line
    undone: bool = False


class Moment(NamedTuple):
    """The game on the far side of a log entry."""

    game: Game
    entry: LogEntry


class Change(NamedTuple):
    """An event that has passed every check. Nothing changes until `commit`, which cannot fail."""

    event: Event
    commit: Callable[[], None]


class Session:
    def __init__(self, encounter: Encounter | None = None) -> None:
        self.game = Game.of(encounter or Encounter())
        self.followed: Event | None = None
        self.air = Air()
        self.log: list[LogEntry] = []
        self.past: list[Moment] = []
        self.future: list[Moment] = []

    def replay(self, event: Event) -> None:
        """Apply an event again, with the dice that it had."""
        if event.verb == FOLLOW:
            self.prepare_follow(event).commit()
        elif not all(handful.endswith("faces") for handful in event.faces):
            raise Refused("journal.garbled")
        elif change := self.prepare(event, Dice(None, **event.faces), replaying=True):
            change.commit()

    def prepare_follow(self, event: Event) -> Change:
        name, source = event.args.get("name"), event.args.get("text")
        if not isinstance(name, str) or not isinstance(source, str):
            raise Refused("journal.garbled")
        with at(name):
            game = follow(self.game, read_encounter(parse_toml(source)))

        def commit() -> None:
            self.game, self.followed = game, event

        return Change(event, commit)

    def prepare(self, command: Event, dice: Dice, *, replaying: bool = False) -> Change | None:
        """Check a command and roll its dice. None means that it would change nothing."""
        if command.verb in ("undo", "redo"):
            return self._prepare_travel(Event(command.verb))
        if command.verb in AIR_VERBS:
            air = self.air.after(self.game, command.verb, command.scene_id, command.args)
            event = Event(command.verb, None if command.verb == "set_stage" else command.scene_id, command.args)
            return None if air == self.air else Change(event, lambda: setattr(self, "air", air))
        game, line, scene_id = perform(self.game, command.verb, command.scene_id, command.args, dice, hold=command.hold)
        if not dice.taken and _same(game, self.game, scene_id):
            return None
        faces = {handful: list(taken) for handful, taken in dice.taken.items()}
        event = command if replaying else replace(command, faces=faces, typed=dice.typed)

        def commit() -> None:
            if self._continues_drag(event):
                self.log[-1].line = line
            else:
                name = game.scenes[scene_id].name if scene_id else ""
                self.log.append(LogEntry(len(self.log) + 1, event, scene_id, name, line))
                self.past.append(Moment(self.game, self.log[-1]))
            self.future.clear()
            self.game = game

        return Change(event, commit)

    def _continues_drag(self, event: Event) -> bool:
        if not event.merge or event.faces or not self.log or self.log[-1].undone:
            return False
        last = self.log[-1].event
        return (last.verb, last.scene_id) == (event.verb, event.scene_id)

    def _prepare_travel(self, command: Event) -> Change:
        back = command.verb == "undo"
        source, target = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            raise Refused(f"error.nothing-to-{command.verb}")
        # The file may have been edited since, and undo is not meant to take that back.
        game = follow(source[-1].game, self.game.source)

        def commit() -> None:
            entry = source.pop().entry
            entry.undone = back
            target.append(Moment(self.game, entry))
            self.game = game

        return Change(command, commit)


def _same(game: Game, before: Game, scene_id: str | None) -> bool:
    # The scene at hand nearly always differs, which saves comparing all the others.
    return (scene_id is None or game.scenes.get(scene_id) == before.scenes.get(scene_id)) and game == before
