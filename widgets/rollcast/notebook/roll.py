"""A roll outside any scene, as users hold it."""

from __future__ import annotations

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import in_language, text
from rollcast_rules.rolls import Roll, Shown
from rollcast_rules.systems import Try

from ..engine.core import Engine
from ..views.summary import roll_phrase
from .keywords import Faces


class RollHandle:
    """A roll outside any scene. It follows what is done to the roll afterwards."""

    def __init__(self, engine: Engine, made: Roll) -> None:
        self._engine, self._made = engine, made

    @property
    def _kept(self) -> Roll | None:
        # After an undo, another roll may have taken this one's number.
        kept = self._engine.game.tray.find(self._made.number)
        return kept if kept and kept.order is self._made.order else None

    @property
    def _roll(self) -> Roll:
        return (self._kept or self._made).among(self._engine.game.people)

    @property
    def _number(self) -> int:
        if self._kept is None:
            raise Refused("rolls.gone")
        return self._made.number

    def _do(self, verb: str, **args: object) -> None:
        self._engine.exclusively(lambda: self._engine.command(verb, args={"number": self._number, **args}))

    def reveal(self) -> None:
        """Show the audience a held, hidden or silent roll, or the verdict of a secret one."""
        self._do("reveal_roll")


class TryHandle(RollHandle):
    """One roller's part in a roll."""

    def __init__(self, engine: Engine, made: Roll, place: int = 0) -> None:
        super().__init__(engine, made)
        self._place = place

    @property
    def _try(self) -> Try:
        return self._roll.tries[self._place]

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face, in the order rolled."""
        return self._try.faces

    @property
    def outcome(self) -> str | None:
        """Either "pass" or "fail". None where there was nothing to pass, or nothing to roll on."""
        return self._try.outcome


class DiceRoll(TryHandle):
    """One roll of dice notation."""

    @property
    def notation(self) -> str:
        """The dice that were rolled, such as "4d6kh3"."""
        return self._made.system.name

    @property
    def total(self) -> int:
        """What the dice came to, with all that is added."""
        return self._try.total or 0

    @property
    def target(self) -> str | None:
        """The target with its direction, such as ">=15" or "<=65", or None if the roll had none."""
        target: str | None = self._made.order["target"]
        return target

    def __repr__(self) -> str:
        with in_language(self._engine.language):
            if self._roll.shown < Shown.ALL:  # this text is saved in the notebook
                return str(text("tray.unrevealed"))
            roll = roll_phrase(self._try)
            about = tuple(each for each in (self._try.who, self._made.order["label"]) if each)
            return str(text("summary.roll-about", about=about, roll=roll) if about else roll)


def make_roll(engine: Engine, verb: str, args: Document, hold: object = False, **faces: object) -> Roll:
    """Give a command that makes a roll, and return that roll."""
    step = engine.command(verb, args=args, faces=faces, hold=hold)
    assert step and step.roll
    return step.roll


def roll_dice(engine: Engine, order: Document, faces: Faces | None) -> DiceRoll:
    return DiceRoll(engine, make_roll(engine, "roll_dice", order, faces=faces))
