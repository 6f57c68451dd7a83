"""Dice faces: drawn from one `face(sides)` source or given by the caller, and always recorded."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import compress, islice
from typing import TypeAlias

from ..base.errors import BadRequest, PublicRefusal, at, shown
from ..base.fields import as_number
from ..base.text import Param, Phrase, Text, listed, text

# Given a number of sides, a face from 1 to that number.
FaceSource: TypeAlias = Callable[[int], int]
# More than any roll can take, so that an endless iterable is refused too.
_MOST_FACES = 20_000


@dataclass(frozen=True)
class Die:
    """One die: the faces that it can show, its name, and whose it is."""

    faces: range | tuple[int, ...]
    name: Text
    owner: Phrase = ""
    zero: int = 0  # what a printed 0 stands for: 10 on a d10, and 100 for the 00 of a d100

    def read(self, value: object) -> int:
        """Returns the face that was typed for this die, and refuses one that it does not have."""
        if _is_empty(value):
            raise BadRequest("error.empty-face", die=self.name)
        face = as_number(value)
        if face == 0:
            face = self.zero
        if face is None or face != int(face) or int(face) not in self.faces:
            if not isinstance(self.faces, range):
                raise PublicRefusal("error.face-rerolled", value=shown(value))
            key = "error.face" if self.faces.step == 1 else "error.face-tens"
            raise BadRequest(key, die=self.name, value=shown(value), low=self.faces[0], high=self.faces[-1])
        return int(face)


# Dice thrown together, each with the place in its handful of the die that brought it about, if one did.
Wave: TypeAlias = Sequence[tuple[Die, int | None]]


class MoreFaces(PublicRefusal):
    """The given faces ran out. `dice` are those still to be rolled in this wave; their faces go after the others."""

    def __init__(self, dice: Sequence[Die]) -> None:
        super().__init__("error.more-faces", count=len(dice), dice=named(dice))
        self.dice = list(dice)


def plain_die(sides: int, owner: Phrase = "") -> Die:
    """Returns a die with the faces 1 to `sides`. Its `owner` may throw it for real, from their phone."""
    return Die(range(1, sides + 1), text("die.plain", sides=sides), owner)


def percentile_dice(extra: int, owner: Phrase = "") -> list[Die]:
    """One tens die and one more for each bonus or penalty die, then the units die."""
    return [
        *[Die(range(0, 100, 10), text("die.tens"), owner)] * (1 + abs(extra)),
        Die(range(10), text("die.units"), owner),
    ]


def _as_list(given: object) -> list[object]:
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise PublicRefusal("error.not-list", value=shown(given))
    return list(islice(given, _MOST_FACES))


def named(dice: Iterable[Die]) -> Param:
    return listed(text("die.of", die=die.name, owner=die.owner) if die.owner else die.name for die in dice)


def _is_empty(face: object) -> bool:
    return face is None or (isinstance(face, str) and not face.strip())


class Dice:
    """The dice of one command, in named handfuls. Each die is `given`, or else drawn from `face`.

    None asks for a die to be drawn. So does "", an empty box, but only beside a face that was typed: a stray Enter
    must not roll.
    """

    seeded: FaceSource | None = None  # the verifiable dice, which serve only a roll with nothing typed in it
    draw = 0  # the command's place among them

    def __init__(self, face: FaceSource | None = None, /, **given: object) -> None:
        self._face = face
        self._given: dict[str, list[object]] = {}
        for handful, faces in given.items():
            if faces is not None:
                with at(handful):
                    self._given[handful] = _as_list(faces)
        self.typed = not all(_is_empty(each) for faces in self._given.values() for each in faces)
        self.thrown: list[tuple[Die, int]] = []  # every die in order, with its face
        self.drawn: set[int] = set()  # the places in `thrown` of those that were not given
        self.taken: dict[str, tuple[int, ...]] = {}

    @classmethod
    def middling(cls) -> Dice:
        """Returns dice for trying a verb out, which is safe since a verb changes nothing. They never explode."""
        return cls(lambda sides: (sides + 1) // 2)

    @property
    def handfuls(self) -> dict[str, list[Die]]:
        """The dice that have been taken so far, by handful."""
        thrown = iter(self.thrown)
        return {name: [next(thrown)[0] for _ in faces] for name, faces in self.taken.items() if faces}

    def take(self, dice: Sequence[Die], handful: str = "faces") -> tuple[int, ...]:
        """Returns a face for each die: the one that was given in this handful, or else a rolled one."""
        given = self._given.get(handful, [None] * len(dice) if self._face else [])
        with at(handful):
            if len(given) != len(dice):
                key = "error.face-count" if dice else "error.no-faces"
                raise PublicRefusal(key, count=len(dice), given=len(given), dice=named(dice))
            faces = tuple(self._throw(die, each, n) for n, (die, each) in enumerate(zip(dice, given, strict=True), 1))
        self.taken[handful] = faces
        return faces

    def count_given(self, handful: str) -> int:
        """Returns how many faces were given for this handful."""
        return len(self._given.get(handful, ()))

    def take_none(self) -> None:
        """Note that this result was told or ruled, and refuse any faces that were given for it."""
        self.vouch_for_none()
        self.take([])

    def vouch_for_none(self) -> None:
        """Keep this command out of the verifiable dice, since no dice vouch for a result that was told or ruled."""
        self.seeded, self.draw = None, 0

    @contextmanager
    def in_waves(self, handful: str = "faces") -> Iterator[Callable[[Wave], tuple[int, ...]]]:
        """Yields a function that takes one handful in several draws, where each depends on those before.

        What follows from a drawn die is drawn too. So the faces to give never depend on the computer's luck, and no
        refusal can tell of it or throw it away.
        """
        given, first = self._given.get(handful, []), len(self.thrown)
        all_drawn, used = self._face is not None and handful not in self._given, 0

        def draw(wave: Wave) -> tuple[int, ...]:
            nonlocal used
            asked = [not all_drawn and (cause is None or first + cause not in self.drawn) for _, cause in wave]
            faces = []
            for place, (die, _) in enumerate(wave):
                if asked[place] and used == len(given):
                    raise MoreFaces([die for die, _ in compress(wave[place:], asked[place:])])
                used += asked[place]
                faces.append(self._throw(die, given[used - 1] if asked[place] else None, used))
            return tuple(faces)

        with at(handful):
            yield draw
            if len(given) > used:
                raise PublicRefusal("error.spare-faces" if used else "error.no-faces", count=used)
        self.taken[handful] = tuple(face for _, face in self.thrown[first:])

    def finish(self) -> None:
        """Refuse given faces that no roll asked for."""
        for handful in self._given.keys() - self.taken.keys():
            self.take([], handful)

    def _throw(self, die: Die, given: object, number: int) -> int:
        if self._face and (given is None or (self.typed and _is_empty(given))):
            source = self.seeded if self.seeded and not self.typed else self._face
            face = die.faces[source(len(die.faces)) - 1]
            self.drawn.add(len(self.thrown))
        elif self._face and _is_empty(given):
            raise PublicRefusal("error.nothing-typed")
        else:
            with at(text("place.die", number=number)):
                face = die.read(given)
        self.thrown.append((die, face))
        return face
