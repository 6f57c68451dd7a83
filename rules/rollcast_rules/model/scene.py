"""What every kind of scene has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

from ..base import limits
from ..base.errors import PublicRefusal
from ..base.fields import Document, Fields, flag, fold, name, prose, without_defaults
from ..base.frozen import Frozen
from ..base.text import Phrase, Text
from ..dice.faces import Dice, Die
from .character import Cast, Character
from .choice import Choice, Option
from .house import HouseRules
from .naming import HoldsNames

COMMON_FIELDS = ("name", "kind", "secret", "notes", "show_odds")
_PASSED = {"pass": True, "won": True, "fail": False, "lost": False, "tie": False}
_POOLS = ("hp", "max_hp", "pools", "max_pools")

# Whose rule it is: the game's, rollcast's house default, or this table's (a changed house value, or a GM's ruling).
Source: TypeAlias = Literal["game", "house", "table"]


@dataclass(frozen=True, slots=True)
class Reason:
    """One line on why a result came out so, in that roll's own numbers. `source` is "game", "house" or "table".

    `public` is what a secret scene's audience may be told instead. It must be the same whatever the secrets are, and
    so must its being there at all.
    """

    text: Text
    source: Source
    public: Reason | None = None


def openly(said: Text, source: Source) -> Reason:
    """A reason that even a secret scene's audience may read as it is."""
    return Reason(said, source, Reason(said, source))


def house_if(unchanged: bool) -> Source:
    return "house" if unchanged else "table"


@dataclass(frozen=True)
class Result:
    """What came of a step, for the journal, `log()` and `stats()`. `Try.result` fills one in from a try."""

    who: str
    label: Phrase
    total: int | None
    outcome: str | None
    public: Result | None = None  # what a secret scene's audience gets in its place
    _: KW_ONLY
    value: int | None = None
    faces: tuple[int, ...] | None = None
    target: int | None = None
    chance: float | None = None  # to pass or to win, before the dice fell
    level: str | None = None
    by_dice: str | None = None  # the outcome that the dice gave, where a ruling or Luck has changed it
    pushed: bool = False
    tries: tuple[Result, ...] = ()  # where several rolled in one step, each one's own, which count in its place

    def __post_init__(self) -> None:
        if self.chance is not None and not 0 <= self.chance <= 1 + 1e-9:
            raise ValueError(f"A result's chance is from 0 to 1, and not {self.chance!r}")

    @property
    def passed(self) -> bool | None:
        """Whether the dice passed or won. None where none were rolled, or where there was nothing to pass."""
        rolled = self.total is not None or self.faces
        return _PASSED.get(self.by_dice or self.outcome or "") if rolled else None

    def in_secret(self, **changes: Any) -> Result:
        """Returns this result with `who`, `label`, `total` and `outcome` declared public, even in a secret scene.

        `changes` alter what viewers get, as in `in_secret(total=None)`.
        """
        return replace(self, public=replace(Result(self.who, self.label, self.total, self.outcome), **changes))


@dataclass(frozen=True)
class Line:
    """One entry of the GM's log: a `title`, with any `details` and a short `tag`, such as the round.

    `results` go to `log()` and `stats()`, and with `amends` they take the place of the scene's latest. The first of
    `why` decided the result, and the rest support it. With `tells_pools`, viewers see what the step did to a pool
    even in a secret scene.
    """

    title: Phrase
    details: tuple[Phrase, ...] = ()
    mark: str | None = None  # "pass", "fail", "escaped", "caught", "hunters", "quarry" or "tie"
    tag: Phrase = ""
    why: tuple[Reason, ...] = ()
    results: tuple[Result, ...] = ()
    amends: bool = False
    tells_pools: bool = False


@dataclass(frozen=True)
class Provenance:
    """Where a scene's dice came from."""

    draw: int  # the latest roll's place among the verifiable dice, or 0
    lowest: int | None = None  # the lowest place of the rolls before it, if there were any


class PoolChange(NamedTuple):
    """A change to a character's "hp" or to one of their pools, by a signed amount. It stops at 0 and the maximum."""

    who: str
    pool: str
    by: int


class Confrontation(NamedTuple):
    """Who faces each other after a catch, and who is still on the way."""

    present: tuple[str, ...]
    late: tuple[str, ...]


@dataclass(frozen=True)
class Step:
    """What one verb did: the scene afterwards, its log line, and any `PoolChange`s in `pools`."""

    scene: Scene
    line: Line
    pools: Sequence[PoolChange] = ()
    offshoots: tuple[Document, ...] = ()  # the entries of the scenes that it splits into


@dataclass(frozen=True)
class Verb:
    """Something that can be done in a scene, and what sort of thing it is. A plain function stands for `Verb(it)`.

    `run(scene, given, dice)` returns a `Step`. Hold keeps its result back, unless `result=False` says that it only
    sets things up. With `while_held=True` it may amend a held result, which stays held.
    """

    run: Callable[[Any, Fields, Dice], Step]
    result: bool = True
    while_held: bool = False
    may_hold: Callable[[Document], bool] = lambda _args: True
    switch: str = ""  # the house rule without which it is refused

    def __call__(self, scene: Any, given: Fields, dice: Dice) -> Step:
        return self.run(scene, given, dice)


@dataclass(frozen=True, kw_only=True)
class Scene(HoldsNames, ABC):
    """A scene's set-up and its progress. It keeps its own cast and rules, so what was played stays as played."""

    kind: ClassVar[str]
    # The set-up's fields in the encounter file, each with the value that goes without saying.
    SETUP: ClassVar[Mapping[str, object]]
    PREPARED: ClassVar[Mapping[str, Literal["roll", "card"]]] = {}  # the fields that name prepared rolls or cards
    AHEAD: ClassVar[tuple[str, ...]] = ()  # those that follow an edit of the file even while it is under way
    FOLLOWS_FILE: ClassVar[bool] = False  # all of it does so, with its characters and the rules

    name: str
    secret: bool = False
    notes: str = ""
    show_odds: bool = True
    cast: Cast
    rules: HouseRules
    provenance: Provenance | None = field(default=None, compare=False)

    @classmethod
    @abstractmethod
    def read(cls, given: Fields, cast: Cast, rules: HouseRules) -> Self:
        """Returns the scene at its start, from the fields of its entry."""

    @classmethod
    def made_from(cls, old: Scene) -> Self:
        """Returns a scene of an earlier class of this kind as one of this class."""
        fresh = cls.read(Fields(old.document()), old.cast, old.rules)
        return replace(fresh, **{each.name: getattr(old, each.name) for each in fields(cls) if hasattr(old, each.name)})

    def setup(self) -> Document:
        """Returns the kind's own fields, as the encounter file has them."""
        return {key: list(value) if isinstance(value := getattr(self, key), tuple) else value for key in self.SETUP}

    def proved(self) -> Self:
        """Returns this scene once an added dice system has coped with every try ahead, so that none fails on air."""
        if self.rules.edition:
            list(self.tries_ahead())
        return self

    def tries_ahead(self) -> Iterable[object]:
        """Returns the tries that may still be made in it, for `proved` to try out."""
        return ()

    def carried_into(self, fresh: Self) -> Self:
        """Returns `fresh`, which is this scene's set-up after an edit, with this scene's progress."""
        return replace(fresh, **self._progress())

    @property
    def started(self) -> bool:
        """Whether anything has been played in it."""
        return bool(self._progress())

    def _progress(self) -> Document:
        """The kind's fields that are no part of the set-up, and have left their defaults."""
        fixed = {*self.SETUP, *(each.name for each in fields(Scene))}
        own = (each for each in fields(self) if each.name not in fixed)
        start = {each.name: each.default_factory() if callable(each.default_factory) else each.default for each in own}
        return {key: getattr(self, key) for key, value in start.items() if getattr(self, key) != value}

    @property
    def over(self) -> bool:
        """Whether nothing more can be played in it."""
        return self.outcome is not None

    @property
    @abstractmethod
    def outcome(self) -> str | None:
        """How the scene has ended, in a word, or None while it goes on."""

    @property
    def choice(self) -> Choice | None:
        """Who picks what happens next, and from what."""
        return None

    def confrontation(self) -> Confrontation | None:
        """Returns who faces each other, if this scene has ended in a catch."""
        return None

    @property
    def option_keys(self) -> tuple[str, ...]:
        """The keys of the options that are open now."""
        choice = self.choice
        return tuple(option.key for option in choice.options) if choice else ()

    def option(self, key: object) -> Option:
        """Returns the open choice's option with this key, and refuses if there is none."""
        self.refuse_if_over()
        choice = self.choice
        if choice is None:
            raise PublicRefusal("error.no-choice")
        return choice.named(key) or choice.option(key)

    @property
    def public_choice(self) -> Choice | None:
        """The choice as others than the GM are offered it. What a secret scene leaves out of it must tell nothing."""
        return self.choice

    @property
    def public_dice(self) -> Sequence[Die]:
        """The dice that seem to go with an option which is offered only so as to keep a secret."""
        return ()

    def throws(self, who: str, die: Die) -> bool:
        """Returns whether the one who chooses may throw this die for real."""
        return die.owner == who

    def veiled(self) -> Self | None:
        """Returns what the audience may see of a roll that is held without being asked, or None if none is."""
        return None

    @property
    def shows_dice_alone(self) -> bool:
        """Whether this is a copy that `veiled` made."""
        return False

    @property
    def shows_result(self) -> bool:
        """Whether its graphic still has its latest result in it."""
        return True

    def character(self, name: str) -> Character:
        """Returns the member of the scene's cast who has this name."""
        return self.cast[fold(name)]

    def with_names(self, names: Mapping[str, str]) -> Self:
        """Returns this scene with characters renamed, from each old name to its new one."""
        if not names:
            return self
        members = (replace(each, name=names[each.name]) if each.name in names else each for each in self.cast.values())
        cast = Frozen((fold(each.name), each) for each in members)
        renamed = replace(self.renamed(lambda name: names.get(name, name)), cast=cast)
        return self if renamed == self else renamed

    def with_cast(self, changed: Mapping[str, Character]) -> Self:
        """Returns this scene with these characters, by folded name, in place of those that it had."""
        return replace(self, cast=self.cast | changed)

    def with_pools_of(self, cast: Mapping[str, Character]) -> Self:
        """Returns this scene with the hit points and pools that its characters have in `cast`."""
        changed = {
            key: replace(own, **pools)
            for key, own in self.cast.items()
            if (other := cast.get(key, own)) is not own
            and (pools := {each: getattr(other, each) for each in _POOLS}) != {e: getattr(own, e) for e in _POOLS}
        }
        return self.with_cast(changed) if changed else self

    def rolled_from(self, draw: int) -> Self:
        """Returns this scene with a note of its latest roll's place among the verifiable dice."""
        before = self.provenance
        earlier = [each for each in (before.draw, before.lowest) if each is not None] if before else []
        return replace(self, provenance=Provenance(draw, min(earlier, default=None)))

    def document(self) -> Document:
        """Returns the scene's entry in an encounter file, without the values that go without saying."""
        common = {key: getattr(self, key) for key in COMMON_FIELDS}
        document = {"name": self.name, "kind": self.kind, **self.setup(), **common}
        return without_defaults(document, {"secret": False, "notes": "", "show_odds": True, **self.SETUP})

    def refuse_if_over(self) -> None:
        """Refuse the command at hand if the scene is over."""
        if self.over:
            raise PublicRefusal("error.over")


def read_common(given: Fields) -> Document:
    """Returns the fields that every scene has, as keywords for its class."""
    return {
        "name": given.need("name", name),
        "secret": given.get("secret", flag, False),
        "notes": given.get("notes", prose(limits.NOTES), ""),
        "show_odds": given.get("show_odds", flag, True),
    }
