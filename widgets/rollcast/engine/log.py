"""The GM's log: each step of play, and how it stands to the steps before it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from rollcast_rules.base.fields import fold
from rollcast_rules.game.state import Game
from rollcast_rules.model.character import Character
from rollcast_rules.model.scene import Line, Result
from rollcast_rules.rolls import Roll, Shown

from .aired import AiredRoll, Moves, Person, StepStatus, Telling, Wound
from .event import Event

_MOST_WAITED_FOR = 20  # held rolls that one change of a pool waits for


@dataclass
class LogEntry:
    number: int
    event: Event
    scene_id: str | None
    scene_name: str
    line: Line
    status: StepStatus = field(default_factory=StepStatus)
    time: datetime = field(default=datetime.min, compare=False)  # of its commit
    draw: int = 0  # its place among the evening's verifiable rolls
    secret: bool = False  # its scene was, at the time
    held: bool = False  # its scene held a result after it
    on_untold_pools: bool = False  # it was played out of sight, with values that its reasons would give away
    in_play: bool = False  # it was one of its scene's own verbs
    answers: bool = False  # it was an option of its scene's open choice, and its results alone may not say so
    roll: Roll | None = None  # the roll outside a scene that it made or changed
    result_keys: Sequence[Hashable] = ()  # what each of its results is the result of
    moves: Moves = field(default_factory=Moves)
    unseen_rolls: Sequence[int] = ()  # those that a change of a pool may come from, after this step
    # The cast by id, as its line names them.
    people: Mapping[str, Character] = field(default_factory=dict, compare=False, repr=False)
    rollers: Mapping[str, Person] = field(default_factory=dict, compare=False, repr=False)  # by name
    wounds: Mapping[tuple[str, str], Wound] = field(default_factory=dict, compare=False, repr=False)  # by id and pool
    origin: int = 0  # the number of the step whose roll or result this one changes, or else its own
    # The latest step, in this playing of its scene, that let a result out; or else the one that began it.
    result_by: LogEntry | None = field(default=None, compare=False, repr=False)
    # The held step that this one lets out, and the other way round.
    reveals: LogEntry | None = field(default=None, compare=False, repr=False)
    revealed_by: LogEntry | None = field(default=None, compare=False, repr=False)
    restarted_by: LogEntry | None = field(default=None, compare=False, repr=False)  # or removed by

    @property
    def undone(self) -> bool:
        return self.status.undone

    @property
    def with_spoilers(self) -> Telling:
        """Its results as the GM knows them."""
        results = dict(zip(self.result_keys, self.line.results, strict=False))
        subject, roll = (self.roll.number, AiredRoll.whole(self.roll)) if self.roll else (self.scene_id or 0, None)
        name = self.scene_name or None
        return Telling(self.number, subject, self.status, self.time, self.rollers, name, results=results, roll=roll)

    @property
    def unseen(self) -> bool:
        return self.held and (self.revealed_by is None or self.revealed_by.undone)

    @property
    def restarted(self) -> bool:
        return self.restarted_by is not None and not self.restarted_by.undone


def people_in(game: Game, results: Iterable[Result]) -> dict[str, Person]:
    """Returns those of the cast whom these results name, by name."""
    keys = {one.who: fold(one.who) for each in results for one in (each, *each.tries)}
    return {who: Person.of(game.character_id(key), game.cast[key]) for who, key in keys.items() if key in game.cast}


class UndoStep(NamedTuple):
    """An entry, with the game that undo or redo leads to and the game that it leads from."""

    game: Game
    entry: LogEntry
    near: Game


class Log(list[LogEntry]):
    def __init__(self) -> None:
        super().__init__()
        self._by_scene: dict[str, dict[int, LogEntry]] = {}  # every click asks for a scene's latest
        self._first_of_roll: dict[int, LogEntry] = {}

    def since_start(self, scene_id: str) -> Iterator[LogEntry]:
        """Yields the entries that stand in this playing of a scene, latest first."""
        standing = (entry for entry in reversed(self._by_scene.get(scene_id, {}).values()) if not entry.undone)
        return takewhile(lambda entry: not entry.restarted, standing)

    def latest(self, scene_id: str) -> LogEntry | None:
        return next(self.since_start(scene_id), None)

    def latest_result(self, scene_id: str) -> LogEntry | None:
        return next((entry for entry in self.since_start(scene_id) if entry.line.why), None)

    def first_of_roll(self, number: int) -> LogEntry | None:
        return self._first_of_roll.get(number)

    @property
    def unseen_rolls(self) -> Sequence[int]:
        """The latest roll that the audience knows only to have happened, and those that were held, since a result."""
        return next((entry.unseen_rolls for entry in reversed(self) if not entry.undone), ())

    def continues_drag(self, event: Event) -> bool:
        if not event.merge or event.faces or not self or self[-1].undone:
            return False
        return (self[-1].event.verb, self[-1].event.scene_id) == (event.verb, event.scene_id)

    def restarted(self, scene_id: str, before: Game, after: Game) -> list[LogEntry]:
        """Returns the entries of the playing that ends when this scene is started afresh or removed."""
        parts = (each for each in self._by_scene if each in before.scenes and each not in after.scenes)
        return [entry for gone in {scene_id, *parts} for entry in self.since_start(gone)]

    def link(self, entry: LogEntry, before: Game, *, restarts: bool) -> None:
        """Fill in how a new entry follows from those before it."""
        roll, line = entry.roll, entry.line
        entry.unseen_rolls, entry.origin = self.unseen_rolls, entry.number
        if roll:
            entry.origin = self._first_of_roll[roll.number].number if before.tray.find(roll.number) else entry.number
            places = {each.who: place for place, each in enumerate(roll.tries)}
            entry.result_keys = [(roll.number, places[each.who]) for each in line.results]
            held = [each for each in map(before.tray.find, entry.unseen_rolls) if each and each.number != roll.number]
            numbers = [each.number for each in held if each.order["visibility"] == "public"][-_MOST_WAITED_FOR:]
            if Shown.NOTHING < roll.shown < Shown.ALL:
                entry.unseen_rolls = (*numbers, roll.number)
        elif entry.scene_id:
            last = self.latest(entry.scene_id)
            entry.reveals = last if last and last.held and not entry.held and not restarts else None
            amended = (
                next((e for e in self.since_start(entry.scene_id) if e.line.results), None) if line.amends else None
            )
            own_keys = [("scene", entry.number, place) for place in range(len(line.results))]
            entry.result_keys = amended.result_keys if amended else own_keys
            entry.origin = amended.origin if amended else entry.number
            made = entry.reveals or entry
            results = () if entry.held else made.line.results
            entry.result_by = entry if results or restarts else last.result_by if last else None
            # A secret scene's hidden results must not end a vote, or change what a phone is sent.
            seen = any(each.public or not entry.secret for each in results) or (made.answers and not entry.held)
            moves = last.moves if last else Moves()
            moves = Moves(moves.playing, moves.made + 1, made.event.actor) if seen else moves
            entry.moves = Moves(moves.playing + 1) if restarts else moves

    def keep(self, entry: LogEntry, *, new_roll: bool) -> None:
        self[entry.number - 1 :] = [entry]
        if entry.scene_id:
            self._by_scene.setdefault(entry.scene_id, {})[entry.number] = entry
        if entry.roll and new_roll:
            self._first_of_roll[entry.roll.number] = entry
        if entry.reveals:
            entry.reveals.revealed_by = entry
