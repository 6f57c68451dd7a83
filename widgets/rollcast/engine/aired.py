"""The record of what aired. Everything that the audience or a player gets is made from this, and from nothing else.

`airing` writes it. Nothing here can reach the game, and the scenes that it holds are let out only as they are drawn.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Fields, fold
from rollcast_rules.base.text import Phrase, label
from rollcast_rules.dice.faces import Dice, Die
from rollcast_rules.kinds.check import Check
from rollcast_rules.kinds.registry import KINDS
from rollcast_rules.model.brand import Brand
from rollcast_rules.model.character import Cast, Character
from rollcast_rules.model.choice import Choice, Option
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.odds import Outlook
from rollcast_rules.model.scene import Reason, Result, Scene
from rollcast_rules.model.screen_card import ScreenCard
from rollcast_rules.rolls import Roll, Shown
from rollcast_rules.rolls.telling import results_in_full
from rollcast_rules.systems import Try

from .verifiable import ProofMark, StreamView

G = TypeVar("G", covariant=True)


@dataclass
class StepStatus:
    """All that the record knows of a step of play."""

    undone: bool = False


class Look(NamedTuple):
    """How a character is pictured."""

    portrait: str | None
    short: str | None
    colour: str | None

    @classmethod
    def of(cls, character: Character) -> Look:
        return cls(character.portrait, character.short, character.colour)


class Person(NamedTuple):
    """Someone whom a result names."""

    id: str  # never to be sent
    name: str
    player: bool = False
    look: Look = Look(None, None, None)

    @classmethod
    def of(cls, character_id: str, character: Character) -> Person:
        return cls(character_id, character.name, character.player, Look.of(character))


class Moves(NamedTuple):
    """How far a scene has come, by counts that nothing hidden moves."""

    playing: int = 0
    made: int = 0
    by: str = ""  # the actor who made the latest


class Drawer(Protocol[G]):
    def __call__(self, scene: Scene, *, secret: bool, odds: bool, outlook: Outlook | None) -> G: ...


@dataclass(frozen=True, eq=False)
class AiredScene:
    """A scene as the audience has it: without a held result, and with the pools that they have been told."""

    id: str  # never to be sent: it is the scene's first name
    _scene: Scene = field(repr=False)
    held: bool = False
    moves: Moves = field(default_factory=Moves)
    status: StepStatus = field(default_factory=StepStatus)  # of the latest step that the audience can see in it
    serial: int = 0  # how many other scenes had aired before it first did

    @property
    def kind(self) -> str:
        return self._scene.kind

    @property
    def secret(self) -> bool:
        return self._scene.secret

    @property
    def name(self) -> Phrase:
        return label("kind", self.kind) if self.secret else self._scene.name

    @property
    def shows_odds(self) -> bool:
        return self._scene.show_odds and not self.secret

    @property
    def choice(self) -> Choice | None:
        """The choice that is on screen. While a result is held, nobody may answer it."""
        return self._scene.public_choice

    @property
    def last_try(self) -> Try | None:
        last = self._scene.last if isinstance(self._scene, Check) else None
        return last.in_secret() if last and self.secret else last

    def same_as(self, other: AiredScene) -> bool:
        return self._scene is other._scene

    def outlook(self, solve: Callable[[Scene], Outlook | None]) -> Outlook | None:
        return solve(self._scene) if self.shows_odds else None

    def drawn(self, draw: Drawer[G], outlook: Outlook | None, *, odds: bool = True) -> G:
        scene = replace(self._scene, name=str(self.name), notes="") if self.secret else self._scene
        return draw(scene, secret=self.secret, odds=odds and self.shows_odds, outlook=outlook)

    def own_dice(self, option: Option, who: str) -> list[Die | None]:
        """Returns the dice of an option, in order, with None for each that is another's than `who`'s."""
        dice = Dice.middling()
        try:
            KINDS[self.kind].verb(option.verb)(self._scene, Fields(option.args), dice)
        except Refused:  # it is offered only so as to keep a secret
            return list(self._scene.public_dice)
        return [die if self._scene.throws(who, die) else None for die in dice.handfuls.get("faces", ())]


@dataclass(frozen=True)
class AiredRoll:
    """A roll outside a scene, with nothing in it that was not shown. Of one that only happened, there are no tries."""

    shown: Shown
    rules: HouseRules = field(compare=False, repr=False)
    title: Phrase = ""
    tries: tuple[Try, ...] = ()
    secret: bool = False
    draw: int = 0
    looks: Mapping[str, Look] = field(default_factory=dict, compare=False)  # by name, as they were then
    opposed: bool = False

    @classmethod
    def whole(cls, roll: Roll) -> AiredRoll:
        """Returns all of a roll, as the GM sees it."""
        return cls(Shown.ALL, roll.rules, roll.title, roll.tries, draw=roll.draw, opposed=roll.opposed)


@dataclass(frozen=True, eq=False)
class Telling:
    """What the audience learned from one step."""

    step: int  # its number in the GM's log, which is never to be sent
    subject: str | int  # a scene's id, or a roll's number
    status: StepStatus
    time: datetime
    people: Mapping[str, Person]  # those of the cast whom its results name, by name
    scene_name: Phrase | None = None
    secret: bool = False
    # By what each is the result of: a later one under the same key takes its place.
    results: Mapping[Hashable, Result] = field(default_factory=dict)
    reasons: Sequence[Reason | None] = ()  # in the log's order, with None for each that is secret
    roll: AiredRoll | None = None
    cue: int = 0  # of a roll: how many are on the record and not undone, this one included
    serial: int = 0  # of a roll: how many were ever told, this one included

    @cached_property
    def in_full(self) -> Mapping[Hashable, Result]:
        """Its results with their dice and odds. Those of a roll are worked out only now, so that a game opens fast."""
        if self.roll is None or not self.results:
            return self.results
        tries = enumerate(results_in_full(self.roll.tries, self.roll.title, versus=self.roll.opposed))
        return {(self.subject, place): each for place, each in tries if (self.subject, place) in self.results}


class Wound(NamedTuple):
    """What play took from hit points or another pool or, with `by` above 0, gave back."""

    who: Person
    pool: str
    by: int
    left: int | None  # unless it is a non-player's
    time: datetime = datetime.min
    scene_id: str | None = None  # the first that was on air


class Record(NamedTuple):
    """The evening so far, without what was undone."""

    tellings: Sequence[Telling]
    wounds: Sequence[Wound]
    people: Mapping[str, Person]  # by id, those whose present name is known

    def since(self, time: datetime) -> Record:
        tellings, wounds = [e for e in self.tellings if e.time >= time], [e for e in self.wounds if e.time >= time]
        return Record(tellings, wounds, self.people)


class Ask(NamedTuple):
    """A roll that waits for a player, or that they may still push or spend Luck on."""

    number: int  # never to be sent: silent rolls move it
    serial: int
    title: Phrase
    attempt: Try
    chance: float | None  # where all that it is made of has aired


class Caption(NamedTuple):
    reason: Reason
    cue: int
    lasting: bool  # the GM picked it, so it does not fade


@dataclass(frozen=True, kw_only=True)
class Aired:
    """What the audience has now. While the screen is covered, that is nothing of play."""

    blank: bool
    layout: str
    theme: str
    sounds: bool
    brand: Brand
    card: ScreenCard | None
    card_until: float
    record: Record | None  # while the closing card is up
    stream: StreamView | None
    scenes: Sequence[AiredScene]
    marks: Mapping[str | None, ProofMark | None]  # of each scene and, under None, of the roll
    roll: Telling | None
    caption: Caption | None
    title: tuple[int, Phrase] | None  # the cue for a scene's title, and that title
    party_pools: Sequence[str] | None  # None without the party bar
    players: Mapping[str, Character]  # by id, as last told
    rules: HouseRules
    asks: Sequence[Ask]
    last_tries: Mapping[str, Ask]  # by id, each character's latest d100, as it aired
    allowed: Sequence[str]  # of "pushing" and "luck"
    steps_by: Mapping[str, int]  # how many steps each phone and the vote have made
    rewinds: int  # undos and redos, which is never to be sent
    seat_dice: bool
    seat_rolls: bool
    _cast: Cast = field(repr=False)

    @property
    def covered(self) -> bool:
        return self.blank or bool(self.card and self.card.covers)

    @property
    def latest_roll(self) -> AiredRoll | None:
        return self.roll.roll if self.roll else None

    def scene(self, scene_id: str) -> AiredScene | None:
        return next((each for each in self.scenes if each.id == scene_id), None)

    def looks(self, names: Sequence[str]) -> dict[str, Look]:
        """Returns the looks of those whose names a graphic shows."""
        return {name: Look.of(self._cast[fold(name)]) for name in names if fold(name) in self._cast}
