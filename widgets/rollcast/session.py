"""An evening of play, as a fold over events: the game, its undo history, the log, and what is on air."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from rollcast_rules.commands import perform
from rollcast_rules.dice import Dice
from rollcast_rules.edits import follow
from rollcast_rules.encounter import Encounter, read_encounter
from rollcast_rules.errors import Refused, at
from rollcast_rules.fields import Document, Fields
from rollcast_rules.game import Game
from rollcast_rules.scene import Line
from rollcast_rules.text import text
from rollcast_rules.verifiable import VERBS as STREAM_VERBS
from rollcast_rules.verifiable import Draw, Stream

from .air import AIR_VERBS, Air
from .captions import CAPTION, Captions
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
    verifiable: bool = False  # its faces came from the verifiable dice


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
    restarted_by: LogEntry | None = field(default=None, compare=False, repr=False)  # or removed by

    @property
    def unseen(self) -> bool:
        return self.held and (self.revealed_by is None or self.revealed_by.undone)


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
        # Apart from the game, so that undo can never rewind them.
        self.stream: Stream | None = None
        self.draws: list[Draw] = []
        self.captions = Captions(self)
        self._played: dict[str, list[LogEntry]] = {}  # the log by scene, since every click asks for a scene's latest

    def latest_result(self, scene_id: str) -> LogEntry | None:
        """The last entry with reasons since the scene was started."""
        return next((entry for entry in self._since_start(scene_id) if entry.line.why), None)

    def step_made(self, event: Event, logged: int) -> LogEntry | None:
        """The step that the latest event made, if it made one. `logged` is the log's length before it."""
        made = len(self.log) > logged or event.merge or event.verb == "redo"
        return self.past[-1].entry if made and self.past else None

    def _since_start(self, scene_id: str) -> Iterator[LogEntry]:
        """The entries that stand in this playing of a scene, latest first."""
        standing = (entry for entry in reversed(self._played.get(scene_id, ())) if not entry.undone)
        return takewhile(lambda entry: not entry.restarted_by or entry.restarted_by.undone, standing)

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
            return None if air == self.air else Change(event, lambda: self._set_air(air))
        if command.verb == CAPTION:
            caption = self.captions.picked(command.args, replaying=replaying)
            change = Change(Event(CAPTION, args=command.args), lambda: self.captions.put(caption))
            return change if self.captions.differs(caption) else None
        if command.verb in STREAM_VERBS:
            return self._prepare_stream(Event(command.verb, args=command.args))
        if command.verifiable:
            if self.stream is None or self.stream.stage != "running":
                raise Refused("verify.not-started")
            dice.draw = len(self.draws) + 1
        game, line, scene_id = perform(self.game, command.verb, command.scene_id, command.args, dice, hold=command.hold)
        if not dice.taken and _same(game, self.game, scene_id):
            return None
        faces = {handful: list(taken) for handful, taken in dice.taken.items()}
        drawn = command.verifiable and bool(dice.thrown)
        event = command if replaying else replace(command, faces=faces, typed=dice.typed, verifiable=drawn)

        def commit() -> None:
            if self._continues_drag(event):
                self.log[-1].line = line
            else:
                name = game.scenes[scene_id].name if scene_id else ""
                self.log.append(LogEntry(len(self.log) + 1, event, scene_id, name, line))
                self.past.append(Moment(self.game, self.log[-1]))
                if drawn:
                    self._count_draw(name or game.tray.rolls[-1].order.dice.notation, dice)
            self.future.clear()
            before, self.game = self.game, game
            self._note_who_saw(self.log[-1], event, before)

        return Change(event, commit)

    def _set_air(self, air: Air) -> None:
        self.air = air
        self.captions.after_air()

    def _note_who_saw(self, entry: LogEntry, event: Event, before: Game) -> None:
        """Record how much of a new entry the audience may know, and tell the captions."""
        game, scene_id, result = self.game, entry.scene_id, entry
        if event.verb in ("play_again", "remove_scene") and event.scene_id:
            parts = (each for each in self._played if each in before.scenes and each not in game.scenes)
            for earlier in [each for gone in {event.scene_id, *parts} for each in self._since_start(gone)]:
                earlier.restarted_by = entry
        if scene_id is None:
            entry.held = event.verb == "roll_dice" and not game.tray.rolls[-1].revealed
            if entry.held and game.tray.showings > before.tray.showings:
                self.captions.after_veiled_roll(None)
        else:
            # A scene takes no other command while it holds a result, so its last entry is the held one.
            if event.verb == "reveal" and (held := next(self._since_start(scene_id), None)):
                held.revealed_by, result = entry, held
            entry.secret, entry.held = game.scenes[scene_id].secret, scene_id in game.held
            played = self._played.setdefault(scene_id, [])
            if not played or played[-1] is not entry:  # a drag goes on in its entry
                played.append(entry)
            if entry.held and not event.hold:
                self.captions.after_veiled_roll(scene_id)
        self.captions.after_result(result)

    def _count_draw(self, what: str, dice: Dice) -> None:
        assert self.stream
        self.stream = replace(self.stream, rolls=self.stream.rolls + 1)
        self.draws.append(Draw(self.stream.rolls, what, tuple(dice.thrown)))
        entry = self.log[-1]
        entry.draw = len(self.draws)
        entry.line = replace(entry.line, details=(*entry.line.details, text("log.draw", number=self.stream.rolls)))

    def _prepare_stream(self, command: Event) -> Change | None:
        stream = STREAM_VERBS[command.verb](self.stream, Fields(command.args))
        if stream and command.verb == "commit_seed":
            stream = replace(stream, before=len(self.draws))
        return None if stream == self.stream else Change(command, lambda: setattr(self, "stream", stream))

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
        for scene_id in self.air.showing(game):
            if scene_id in self.game.scenes and self.game.scenes[scene_id].secret and not game.scenes[scene_id].secret:
                raise Refused("error.would-expose", scene=self.game.scenes[scene_id].name)

        def commit() -> None:
            entry = source.pop().entry
            entry.undone = back
            # Once the seed is out, the proof may be too, and its voids must stay as they are.
            if self.stream and not self.stream.revealed and entry.draw > self.stream.before:
                self.stream = self.stream.voiding(entry.draw - self.stream.before, back)
            target.append(Moment(self.game, entry))
            self.game = game

        return Change(command, commit)


def _same(game: Game, before: Game, scene_id: str | None) -> bool:
    # The scene at hand nearly always differs, which saves comparing all the others.
    return (scene_id is None or game.scenes.get(scene_id) == before.scenes.get(scene_id)) and game == before
