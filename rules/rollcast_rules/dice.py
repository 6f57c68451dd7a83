"""Dice faces: drawn from one `face(sides)` source or given by the caller, and always recorded."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from .errors import Refused, at, shown
from .fields import as_number
from .text import Phrase, Text, listed, text

# Given a number of sides, a face from 1 to that number.
FaceSource: TypeAlias = Callable[[int], int]


@dataclass(frozen=True)
class Die:
    faces: range
    name: Text
    owner: Phrase = ""

    def read(self, value: object) -> int:
        face = as_number(value)
        if face is None or face != int(face) or int(face) not in self.faces:
            key = "error.face" if self.faces.step == 1 else "error.face-tens"
            raise Refused(key, die=self.name, value=shown(value), low=self.faces[0], high=self.faces[-1])
        return int(face)


def plain_die(sides: int, owner: Phrase = "") -> Die:
    return Die(range(1, sides + 1), text("die.plain", sides=sides), owner)


def pair(owner: Phrase) -> list[Die]:
    return [plain_die(6, owner)] * 2


def percentile_dice(extra: int, owner: Phrase = "") -> list[Die]:
    """One tens die and one more for each bonus or penalty die, then the units die."""
    return [
        *[Die(range(0, 100, 10), text("die.tens"), owner)] * (1 + abs(extra)),
        Die(range(10), text("die.units"), owner),
    ]


def read_faces(dice: Sequence[Die], given: object) -> tuple[int, ...]:
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise Refused("error.not-list", value=shown(given))
    faces = [face for face, _ in zip(given, range(1000), strict=False)]
    if len(faces) != len(dice):
        wanted = listed(text("die.of", die=die.name, owner=die.owner) if die.owner else die.name for die in dice)
        raise Refused("error.face-count" if dice else "error.no-faces", count=len(dice), given=len(faces), dice=wanted)
    read = []
    for number, (die, face) in enumerate(zip(dice, faces, strict=True), 1):
        with at(text("place.die", number=number)):
            read.append(die.read(face))
    return tuple(read)


class Dice:
    """The dice of one command. Each named handful is either `given` or drawn from `face`."""

    def __init__(self, face: FaceSource | None = None, **given: object) -> None:
        self._face = face
        self._given = {handful: faces for handful, faces in given.items() if faces is not None}
        self.taken: dict[str, tuple[int, ...]] = {}

    def take(self, dice: Sequence[Die], handful: str = "faces") -> tuple[int, ...]:
        if self._face is None or handful in self._given:
            with at(handful):
                faces = read_faces(dice, self._given.get(handful, ()))
        else:
            faces = tuple(die.faces[self._face(len(die.faces)) - 1] for die in dice)
        self.taken[handful] = faces
        return faces

    @property
    def typed(self) -> bool:
        return any(self.taken.get(handful) for handful in self._given)

    def finish(self) -> None:
        """Refuse given faces that no roll asked for."""
        for handful in self._given.keys() - self.taken.keys():
            self.take([], handful)
