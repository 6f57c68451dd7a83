"""Rolls from characters' sheets, as a notebook makes and holds them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Self, Unpack, cast

from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import Document, Fields, flag, fold, name, one_of, table_of
from rollcast_rules.base.text import Phrase, in_language, label, text
from rollcast_rules.dice.faces import Dice
from rollcast_rules.game import rolling
from rollcast_rules.game.consequences import loss_handful
from rollcast_rules.game.state import Game
from rollcast_rules.rolls import Roll, Shown, chances, opposed, telling
from rollcast_rules.rolls.sheet_order import ORDER_FIELDS
from rollcast_rules.systems import Try

from ..engine.core import Engine
from ..engine.event import plain
from .keywords import AskOptions, CheckOptions, Faces, OpposeOptions, Verdict
from .roll import RollHandle, TryHandle, make_roll


class CheckResult(TryHandle):
    """One character's roll."""

    @property
    def who(self) -> str:
        """The roller's name."""
        return self._try.who

    @property
    def total(self) -> int | None:
        """The dice with all that is added to them, or the d100's result. It is None where nothing was rolled."""
        return self._try.total

    @property
    def level(self) -> str | None:
        """A d100's level, from "critical" to "fumble"."""
        return self._try.level

    @property
    def lost(self) -> int:
        """The amount that the roll's `loss` has cost, after any push, Luck or ruling."""
        return self._try.lost.amount if self._try.lost else 0

    def push(
        self,
        *,
        faces: Faces | None = None,
        loss_faces: Faces | None = None,
        total: int | None = None,
        hold: bool = False,
    ) -> Self:
        """Roll a failed d100 once more. The second result stands. Returns the roll as it now is."""
        return self._amend("push_check", {"total": total} if total is not None else {}, hold, loss_faces, faces)

    def spend_luck(self, *, loss_faces: Faces | None = None, hold: bool = False) -> Self:
        """Lower a failed d100 to the number needed, for the difference in Luck. Returns the roll as it now is."""
        return self._amend("spend_luck", {}, hold, loss_faces)

    def retry(self, **options: Unpack[CheckOptions]) -> CheckResult:
        """Try again after a failure, and return the new roll. A 2d6 check then keeps the worst of one more pair."""
        if self.outcome != "fail":
            raise Refused("rolls.nobody-failed")
        return CheckResult(self._engine, ordered_roll(self._engine, "check", {"who": self.who}, options, self))

    def rule(self, outcome: Verdict, *, loss_faces: Faces | None = None) -> None:
        """Overrule the dice. In an opposed roll, "pass" makes this roller the winner."""
        self._amend("rule_check", {"outcome": outcome}, False, loss_faces)

    def _amend(self, verb: str, args: Document, hold: bool, loss_faces: object, faces: object = None) -> Self:
        handfuls = {"faces": faces, **_loss_handfuls(self._roll, {self.who: loss_faces} if loss_faces else None)}
        self._engine.command(verb, args={"number": self._number, "who": self.who, **args}, faces=handfuls, hold=hold)
        return self

    def __repr__(self) -> str:
        return _shown(self, [self._try])


class GroupResult(RollHandle, Mapping[str, CheckResult]):
    """A roll with several rollers: each one's result, by name."""

    def __getitem__(self, who: str) -> CheckResult:
        names = [fold(each) for each in self]
        if not isinstance(who, str) or fold(who) not in names:
            raise KeyError(who)
        return CheckResult(self._engine, self._made, names.index(fold(who)))

    def __iter__(self) -> Iterator[str]:
        return (each.who for each in self._roll.tries)

    def __len__(self) -> int:
        return len(self._made.tries)

    def retry(self, **options: Unpack[CheckOptions]) -> GroupResult:
        """Have those who failed try again, and return the new roll."""
        return GroupResult(self._engine, ordered_roll(self._engine, "check", {}, options, self))

    def __repr__(self) -> str:
        return _shown(self, self._roll.tries)


class OpposedResult(GroupResult):
    """An opposed roll: each side's result, by name."""

    @property
    def winner(self) -> str | None:
        """The winner's name, or None if nobody wins."""
        return opposed.winner_of(self._roll.tries)

    @property
    def chances(self) -> dict[str, float]:
        """Each one's chance to win, before the dice fell."""
        return {who: each or 0.0 for who, each in zip(self, chances(self._roll.tries, opposed=True), strict=True)}


class AskedRoll(GroupResult):
    """A roll that players make on their phones: each one's result, by name, as it comes in."""

    @property
    def waiting(self) -> tuple[str, ...]:
        """The names of those who are still to roll."""
        return tuple(each.who for each in self._roll.waiting) if self._kept else ()

    def cancel(self) -> None:
        """Take the roll off the phones of those who have not made it. The results so far stand."""
        self._engine.exclusively(lambda: self._do("withdraw_check") if self.waiting else None)


def roll_opposed(engine: Engine, one: object, other: object, options: OpposeOptions) -> OpposedResult:
    given, sides = Fields(options, OpposeOptions.__annotations__), {}
    for side in map(plain, (one, other)):
        if not (isinstance(side, list) and len(side) == 2):
            raise Refused("opposed.side", value=shown(side))
        if (key := fold(name(side[0]))) in sides:
            raise Refused("error.twice", value=shown(side[0]))
        sides[key] = {"who": side[0], "value": side[1]}
    by_name = table_of(one_of([each["who"] for each in sides.values()], "character"), lambda each: each, 2)
    for term in ("bonus", "modifier"):
        for who, value in given.get(term, lambda raw: dict(by_name(plain(raw))), {}).items():
            sides[fold(who)][term] = value
    first, second = sides.values()
    shared = cast(CheckOptions, {key: each for key, each in given.values.items() if key not in ("bonus", "modifier")})
    return OpposedResult(engine, ordered_roll(engine, "check", {**first, "versus": second}, shared))


def ordered_roll(
    engine: Engine, verb: str, order: Document, options: AskOptions, retried: RollHandle | None = None
) -> Roll:
    def roll() -> Roll:
        given = Fields(options, CheckOptions.__annotations__)
        own = {key: each for key, each in given.values.items() if key in (*ORDER_FIELDS, "total", "ruling", "failures")}
        args = plain({**own, **order, "retry": retried._number if retried is not None else None})
        if retried is None and given.get("retry", flag, False):
            args["retry"] = _last_failed(engine.game, args)
        faces, get = given.values.get("faces"), given.values.get
        if isinstance(faces, Mapping):
            faces = _in_one_handful(rolling.roll_for(engine.game, args), args, faces)
        args = {key: each for key, each in args.items() if each is not None}
        handfuls = {"faces": faces, "difficulty_faces": get("difficulty_faces")}
        if get("loss_faces") is not None:
            handfuls |= _loss_handfuls(rolling.roll_for(engine.game, args), get("loss_faces"))
        return make_roll(engine, verb, args, get("hold", False), **handfuls)

    return engine.exclusively(roll)


def _loss_handfuls(roll: Roll, given: object) -> Document:
    if not isinstance(given, Mapping):
        return {"loss_faces": given}
    with at("loss_faces"):
        return {loss_handful(roll, rolling.place_on(roll)(who)): own for who, own in given.items()}


def _last_failed(game: Game, args: Document) -> int:
    """Returns the number of the latest roll in which one of these rollers tried this value."""
    new = rolling.roll_for(game, args)
    for roll in reversed(game.tray):
        alike = (roll.order.get("value"), roll.system) == (new.order["value"], new.system)
        if alike and any(rolling.same_roller(one, other) for one in roll.tries for other in new.tries):
            return roll.number
    raise Refused("rolls.nobody-failed")


def _in_one_handful(roll: Roll, args: Document, by_name: Mapping[object, object]) -> list[int | None]:
    given = rolling.without_dice(roll, args)
    faces: list[list[int | None]] = [[None] * len(given.dice_of(roll, place)) for place in range(len(roll.tries))]
    with at("faces"):
        for who, own in by_name.items():
            place, dice = rolling.place_on(roll)(who), Dice(lambda _sides: 1, faces=own)
            try:
                read = dice.take(given.dice_of(roll, place))
            except Refused as refusal:
                refusal.place = (text("unit.quoted", value=roll.tries[place].who), *refusal.place[1:])
                raise
            faces[place] = [None if each in dice.drawn else face for each, face in enumerate(read)]
    return [face for own in faces for face in own]


def _shown(handle: RollHandle, tries: Sequence[Try]) -> str:
    """This text is saved in the notebook."""
    roll = handle._roll
    with in_language(handle._engine.language):
        if roll.secret or roll.shown < Shown.ALL:
            return str(text("rolls.masked"))
        return "\n".join(str(_told(roll, each)) for each in tries)


def _told(roll: Roll, attempt: Try) -> Phrase:
    parts = (
        attempt.total,
        label("level", attempt.level) if attempt.level and attempt.level != "failure" else None,
        label("outcome", attempt.outcome) if attempt.outcome else telling.NOT_DONE.get(attempt.state),
        telling.second_chance(attempt) or None,
        telling.loss(attempt) or None,
    )
    about = text("rolls.title", who=attempt.who, value=roll.title)
    return text("summary.roll-about", about=about, roll=tuple(each for each in parts if each is not None))
