"""The verbs of rolls outside a scene. Each returns the roll as it now is, and its line for the log."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ..base import limits
from ..base.errors import Refused
from ..base.fields import Document, Fields, Reader, flag, fold, name, table_of, unknown, whole
from ..base.text import notation, text
from ..dice.faces import Dice, Die
from ..model.character import Character, pool_of
from ..model.scene import Line
from ..rolls import NUMBER, Roll, Shown, dice_order, opposed, telling
from ..rolls.second_chances import lowered, pushed
from ..rolls.sheet_order import ORDER_FIELDS, SheetOrder, read_order, read_rollers
from ..systems import Try
from ..systems.attempt import RULING, Lost
from .consequences import settled
from .state import Game

_RETRIED_WITHIN = 100  # rolls: a failure longer ago than this no longer counts against a retry


class WithoutDice(NamedTuple):
    """What is given in place of dice (C9), by the roller's place."""

    totals: Mapping[int, object]
    rulings: Mapping[int, object]

    def dice_of(self, roll: Roll, place: int) -> list[Die]:
        return [] if place in self.totals or place in self.rulings else roll.tries[place].dice


def find_roll(game: Game, number: object) -> Roll:
    """Returns a roll from the tray, with its characters as they now are."""
    found = game.tray.find(NUMBER(number))
    if found is None:
        raise Refused("rolls.gone")
    return found.among(game.people)


def stored_order(game: Game, args: object) -> Document:
    """Returns a new order as its event stores it, with nothing left to guess."""
    given = Fields(args)
    return {**given.values, **_ordered(game, given)[0].document()}


def roll_for(game: Game, args: object, *, hold: bool = False) -> Roll:
    """Returns the roll that an order asks for, with nobody rolled yet."""
    given = Fields(args)
    order, earlier = _ordered(game, given)
    before = earlier.tries[0].difficulty if earlier else None
    if before and order.difficulty and before.rolled == order.difficulty.rolled:  # the task keeps its dice (C4)
        order = replace(order, difficulty=replace(order.difficulty, faces=before.faces))
    tries = []
    for side, who in order.rollers:
        known = game.cast.get(fold(who))
        attempt = side.try_of(known or Character(who), game.rules)
        attempt = replace(attempt, character=game.character_id(fold(who))) if known else attempt
        if "failures" in order.system.OPTIONS:
            last = _latest(game, earlier, attempt) if earlier else attempt
            failures = last.failures + 1 if last.outcome == "fail" and last.system == order.system else 0
            attempt = replace(attempt, failures=given.get("failures", whole(0, limits.FAILURES), failures))
        tries.append(attempt)
    number, title = len(game.tray) + 1, order.label or order.system.title(order.value)
    if order.versus and not order.label:
        titles = [*dict.fromkeys(order.system.title(each.skill) for each in tries if each.skill)]
        title = text("opposed.title", value=titles[0], other=titles[1]) if titles[1:] else next(iter(titles), title)
    shown, task = Shown.at_first(order.visibility, secret=order.secret, hold=hold), earlier.task if earlier else number
    return Roll(number, task, order.document(), title, tuple(tries), shown, game.rules, loss=order.loss)


def who_failed(game: Game, roll: Roll) -> list[str]:
    """Returns those of a roll's rollers who may try again: their last try at its task failed."""
    on_sheets = "value" in roll.order
    return [each.who for each in roll.tries if on_sheets and _latest(game, roll, each).outcome == "fail"]


def latest_failure(game: Game, character: str) -> int:
    """Returns the number of a character's last d100, if they failed it, and otherwise 0."""
    rolls = (each for each in islice(reversed(game.tray), _RETRIED_WITHIN) if each.system.SECOND_CHANCES)
    tries = ((each.number, one) for each in rolls for one in each.tries if one.character == character and one.outcome)
    return next((number * (one.outcome == "fail") for number, one in tries), 0)


def same_roller(one: Try, other: Try) -> bool:
    return one.character == other.character and (bool(one.character) or fold(one.who) == fold(other.who))


def without_dice(roll: Roll, args: object) -> WithoutDice:
    """Read the told totals and the rulings. Each is either one for every roller, or a table by name."""

    def read(value: object) -> Mapping[int, object]:
        if not isinstance(value, Mapping):
            return {} if value == "" else dict.fromkeys(range(len(roll.tries)), value)
        by_name = table_of(lambda who: roll.tries[place_on(roll)(who)].who, lambda each: each, limits.ROLLERS)(value)
        return {place_on(roll)(who): each for who, each in by_name.items() if each not in (None, "")}

    return WithoutDice(*(Fields(args).get(key, read, {}) for key in ("total", "ruling")))


def place_on(roll: Roll) -> Reader[int]:
    """Reads a roller's name, and returns their place among the roll's tries."""

    def read(value: object) -> int:
        who, names = fold(name(value.name if isinstance(value, Character) else value)), [e.who for e in roll.tries]
        if who not in map(fold, names):
            raise unknown("character", value, names)
        return [*map(fold, names)].index(who)

    return read


def roll_dice(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Roll, Line]:
    """Roll dice notation."""
    order, number = dice_order.read_order(given.values), len(game.tray) + 1
    attempt, title = order.attempt, order.name or notation(order.dice.notation)
    if fold(order.who) in game.cast:
        attempt = replace(attempt, character=game.character_id(fold(order.who)))
    shown = Shown.at_first(order.visibility, secret=False, hold=hold)
    roll = Roll(number, number, dice_order.order_document(order), title, (attempt,), shown, game.rules)
    roll = _rolled(roll, [0], WithoutDice({}, {}), dice)
    return roll, telling.line(roll, roll.tries)


def roll_change(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Roll, Line]:
    """Roll dice notation, and take its total from a pool or, as a `gain`, add it. It is one roll for all `who`."""
    names = given.need("who", lambda value: read_rollers(value, game.cast, strangers=False))
    pool, *_ = [given.need("pool", pool_of(game.cast[fold(who)])) for who in names]
    sign = -1 if given.get("gain", flag, False) else 1
    order = {key: each for key, each in given.values.items() if key not in ("pool", "gain")}
    roll, _ = roll_dice(game, Fields({**order, "who": names[0]}), dice, hold)
    lost = Lost(pool, sign * max(0, roll.tries[0].total or 0), roll.system.name)
    tries = tuple(replace(roll.tries[0], who=who, character=game.character_id(fold(who)), lost=lost) for who in names)
    roll = replace(roll, tries=tries)
    return roll, telling.line(roll, tries)


def check(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Roll, Line]:
    """Roll on characters' values."""
    roll = roll_for(game, given.values, hold=hold)
    return _begun(_rolled(roll, range(len(roll.tries)), without_dice(roll, given.values), dice))


def ask(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Roll, Line]:
    """Ask for a roll that each roller is still to make."""
    given.allow((*ORDER_FIELDS, "retry", "failures"))
    roll = roll_for(game, given.values, hold=hold)
    if (difficulty := roll.tries[0].difficulty) and difficulty.dice:
        dice.vouch_for_none()
        roll = _with_difficulty_rolled(roll, dice)
    return _begun(roll)


def answer(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Roll, Line]:
    """Make one roller's try, on a roll that waits for them."""
    roll, place = _named(game, given, "total")
    if (attempt := roll.tries[place]) not in roll.waiting:
        if attempt.state == "unable":
            raise roll.system.unable(attempt)
        raise Refused("rolls.has-rolled" if attempt.state == "done" else "rolls.was-withdrawn", who=attempt.who)
    roll = _rolled(roll, [place], _told(place, given), dice)
    roll = replace(roll, shown=min(roll.shown, Shown.HAPPENED)) if hold else roll
    return roll, telling.line(roll, [roll.tries[place]])


def withdraw(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Roll, Line]:
    """Stop waiting for those who have not rolled."""
    given.allow(("number",))
    roll = given.need("number", lambda number: find_roll(game, number))
    if not roll.waiting:
        raise Refused("rolls.nobody-waits")
    return replace(roll, withdrawn=True), Line(text("log.withdrawn"), (roll.system.headline(roll.waiting, roll.title),))


def rule(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Roll, Line]:
    """Give the GM's verdict on one roller."""
    roll, place = _named(game, given, "outcome")
    if roll.opposed:
        winner = place if given.need("outcome", RULING) == "pass" else 1 - place
        ruled = replace(roll, tries=opposed.ruled_for(roll.tries, winner))
    else:
        ruled = roll.with_tries({place: given.need("outcome", roll.tries[place].ruled)})
    return (roll, Line("")) if ruled == roll else _changed(_held(ruled, hold), place, ruled.tries[place], dice)


def push(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Roll, Line]:
    """Roll a failure once more. The second result stands (R3)."""
    roll, place = _named(game, given, "total")
    again = pushed(roll.tries[place], game.people.get(roll.tries[place].character))
    roll = _rolled(roll.with_tries({place: again}), [place], _told(place, given), dice)
    roll = replace(roll, shown=min(roll.shown, Shown.at_first("public", secret=roll.secret, hold=hold)))
    return roll, telling.line(roll, [roll.tries[place]])


def spend_luck(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Roll, Line]:
    """Lower a failure to the number that was needed (R4)."""
    roll, place = _named(game, given)
    bought = lowered(roll.tries[place], game.people.get(roll.tries[place].character))
    return _changed(_held(roll, hold), place, bought, dice)


def reveal(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Roll, Line]:
    """Show all of a roll. It is held only while the screen is covered, and then goes on waiting."""
    given.allow(("number",))
    roll = given.need("number", lambda number: find_roll(game, number))
    why = telling.roll_reasons(roll, roll.tries)
    line = Line(text("log.revealed"), (roll.system.headline(roll.tries, roll.title),), why=why)
    return roll if hold else replace(roll, shown=Shown.ALL), line


def _named(game: Game, given: Fields, *more: str) -> tuple[Roll, int]:
    """Returns the roll that a command is about, and its roller's place on it."""
    given.allow(("number", "who", *more))
    roll = given.need("number", lambda number: find_roll(game, number))
    return roll, given.need("who", place_on(roll))


def _told(place: int, given: Fields) -> WithoutDice:
    return WithoutDice({} if (total := given.values.get("total")) is None else {place: total}, {})


def _held(roll: Roll, hold: bool) -> Roll:
    return replace(roll, shown=Shown.HAPPENED) if hold and roll.shown == Shown.ALL else roll


def _changed(roll: Roll, place: int, attempt: Try, dice: Dice) -> tuple[Roll, Line]:
    roll = settled(roll.with_tries({place: attempt}), dice)
    return roll, telling.line(roll, [roll.tries[place]])


def _ordered(game: Game, given: Fields) -> tuple[SheetOrder, Roll | None]:
    """`retry` is the number of an earlier roll. Its order fills in what is left out, and those who failed try again."""
    given.allow((*ORDER_FIELDS, "total", "ruling", "retry", "failures"))
    asked = {key: value for key, value in given.values.items() if key in ORDER_FIELDS and value is not None}
    earlier = given.get("retry", lambda number: find_roll(game, number), None)
    if earlier:
        if not (failed := who_failed(game, earlier)):
            raise Refused("rolls.nobody-failed")
        asked = {**earlier.order, "who": failed, **asked}
    return read_order(asked, game.cast, game.rules), earlier


def _latest(game: Game, roll: Roll, roller: Try) -> Try:
    """Returns a roller's last try at this roll's task."""
    lately = islice(reversed(game.tray), min(_RETRIED_WITHIN, len(game.tray) - roll.task + 1))
    tries = (one for each in (*lately, roll) if each.task == roll.task for one in each.tries)
    return next((each for each in tries if same_roller(each, roller) and each.outcome), roller)


def _begun(roll: Roll) -> tuple[Roll, Line]:
    if all(each.state == "unable" for each in roll.tries):
        raise roll.system.unable(roll.tries[0])
    return roll, telling.line(roll, roll.tries)


def _with_difficulty_rolled(roll: Roll, dice: Dice) -> Roll:
    """The task has one difficulty, whoever tries it (C4)."""
    difficulty = roll.tries[0].difficulty and roll.tries[0].difficulty.thrown(dice)
    return replace(roll, tries=tuple(replace(each, difficulty=difficulty) for each in roll.tries))


def _rolled(roll: Roll, places: Collection[int], given: WithoutDice, dice: Dice) -> Roll:
    if given.totals or given.rulings:
        dice.vouch_for_none()
    spoken_for = {*given.totals, *given.rulings}
    rolling = [place for place in places if roll.tries[place].state == "waiting" and place not in spoken_for]
    if rolling or given.totals:
        roll = _with_difficulty_rolled(roll, dice)
    tries = dict(zip(rolling, roll.system.throw([roll.tries[place] for place in rolling], dice), strict=True))
    tries |= {place: roll.tries[place].with_total(total) for place, total in given.totals.items()}
    tries |= {place: tries.get(place, roll.tries[place]).ruled(outcome) for place, outcome in given.rulings.items()}
    return settled(replace(roll.with_tries(tries), draw=dice.draw if dice.thrown else 0), dice)
