"""The verbs of rolls from the roster. Their cards lie in the dice tray, which shows and reveals them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

from ..base import limits
from ..base.errors import Refused
from ..base.fields import Document, Fields, Reader, fold, name, table_of, unknown, whole
from ..base.frozen import Frozen
from ..dice.faces import Dice
from ..kinds.check import Check
from ..model.character import Character
from ..model.scene import Line
from ..rolls import Card, Roller, read_order, rolling, telling
from ..rolls.card import new_roller
from ..rolls.order import ORDER_FIELDS, CheckOrder
from ..rolls.rolling import Said
from ..tray import Tray
from ..tray.state import KEPT_ROLLS, NUMBER
from .state import Game

_SAID = ("total", "ruling")


def _ordered(game: Game, given: Fields) -> tuple[CheckOrder, Card | None]:
    """`retry` is the number of an earlier card. Its order fills in what is left out, and those who failed try again."""
    given.allow((*ORDER_FIELDS, *_SAID, "retry", "failures"))
    asked = {key: value for key, value in given.values.items() if key in ORDER_FIELDS and value is not None}
    earlier = given.get("retry", lambda number: find_card(game, number), None)
    if earlier:
        failed = who_failed(game, earlier)
        if not failed:
            raise Refused("rolls.nobody-failed")
        asked = {**earlier.order.document(), "who": failed, **asked}
    return read_order(asked, game.cast, game.rules), earlier


def card_for(game: Game, args: object) -> Card:
    """The card that an order asks for, with nobody rolled yet."""
    given = Fields(args)
    order, earlier = _ordered(game, given)
    rollers = []
    for who in order.who:
        known = game.cast.get(fold(who))
        roller = new_roller(order, known or Character(who), game.character_id(fold(who)) if known else "", game.rules)
        if isinstance(roller.attempt, Check):
            before = _latest(game, earlier, roller).attempt if earlier else None
            failures = before.failures if isinstance(before, Check) and not before.over else 0
            failures = given.get("failures", whole(0, limits.FAILURES), failures)
            roller = replace(roller, attempt=replace(roller.attempt, failures=failures))
        rollers.append(roller)
    number = game.tray.next_number
    card = Card(number, earlier.task if earlier else number, order, tuple(rollers))
    old, new = (each.rollers[0].attempt for each in (earlier or card, card))
    if isinstance(old, Check) and isinstance(new, Check) and old.difficulty.rolled == new.difficulty.rolled:
        return rolling.with_difficulty_faces(card, old.difficulty_faces) if old.difficulty_faces else card
    return card


def settled(game: Game, args: object) -> Document:
    """A new order as its event stores it, with nothing left to guess."""
    given = Fields(args)
    order, _ = _ordered(game, given)
    return {**given.values, **order.document(), "stand_in": order.stand_in or ""}


def who_failed(game: Game, card: Card) -> list[str]:
    """Those of a card's rollers whose last try at its task failed."""
    return [each.name for each in card.rollers if _latest(game, card, each).outcome == "fail"]


def find_card(game: Game, number: object) -> Card:
    """A card in the tray, with the names that its characters have now."""
    found = game.tray.find(NUMBER(number))
    if not isinstance(found, Card):
        raise Refused("rolls.not-kept", most=KEPT_ROLLS)
    return found.named(game.people)


def with_current_names(game: Game, number: object) -> Tray:
    """The tray, for a reveal: the audience must not get a name that the GM has changed since the roll."""
    found = game.tray.find(number) if isinstance(number, int) else None
    return game.tray.with_roll(found.named(game.people)) if isinstance(found, Card) else game.tray


def said_of(card: Card, args: object) -> Said:
    """A told total or a ruling is either for each roller, or a table by name."""

    def read(value: object) -> Mapping[str, object]:
        if not isinstance(value, Mapping):
            return {} if value == "" else {each.name: value for each in card.rollers}
        by_name = table_of(lambda who: roller_on(card)(who).name, lambda each: each, limits.ROLLERS)(value)
        return {who: each for who, each in by_name.items() if each not in (None, "")}

    return Said(*(Fields(args).get(key, read, Frozen[object]()) for key in _SAID))


def roller_on(card: Card) -> Reader[Roller]:
    def read(value: object) -> Roller:
        who = fold(name(value.name if isinstance(value, Character) else value))
        found = next((each for each in card.rollers if fold(each.name) == who), None)
        if found is None:
            raise unknown("character", value, (each.name for each in card.rollers))
        return found

    return read


def _latest(game: Game, card: Card, roller: Roller) -> Roller:
    """A roller's last try at this card's task."""
    tries = (one for each in reversed(game.tray.cards) if each.task == card.task for one in each.rollers)
    return next((each for each in tries if each.is_same(roller) and each.outcome), roller)


def _check(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Tray, Line]:
    card = card_for(game, given.values)
    card = rolling.roll(card, card.order.who, said_of(card, given.values), dice)
    return _lay(game.tray, card, hold)


def _ask(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Tray, Line]:
    """A card on which each roller is still to roll."""
    given.allow((*ORDER_FIELDS, "retry", "failures"))
    card = card_for(game, given.values)
    if wanted := rolling.difficulty_dice(card):
        dice.vouch_for_none()
        card = rolling.with_difficulty_faces(card, dice.take(wanted, "difficulty_faces"))
    return _lay(game.tray, card, hold)


def _lay(tray: Tray, card: Card, hold: bool) -> tuple[Tray, Line]:
    if not any(each.able or each.outcome for each in card.rollers):
        raise rolling.unable(card.rollers[0])
    in_sight = card.order.visibility == "public" and not hold
    card = replace(card, revealed=in_sight and not card.order.secret, dice_shown=in_sight)
    tray = tray.with_roll(card)
    return tray if card.order.visibility == "silent" else tray.show(card), telling.line(card, card.rollers)


def _answer(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Tray, Line]:
    """One roller's try, on a card that waits for them."""
    given.allow(("number", "who", "total"))
    card = given.need("number", lambda number: find_card(game, number))
    roller = given.need("who", roller_on(card))
    if not roller.waiting:
        raise Refused("rolls.has-rolled", who=roller.name) if roller.able else rolling.unable(roller)
    total = given.values.get("total")
    card = rolling.roll(card, (roller.name,), Said({} if total is None else {roller.name: total}, {}), dice)
    card = replace(card, revealed=False, dice_shown=False) if hold else card
    tray = game.tray.with_roll(card)
    return tray.show(card) if card.dice_shown else tray, telling.line(card, [roller_on(card)(roller.name)])


def _rule(game: Game, given: Fields, dice: Dice, hold: bool) -> tuple[Tray, Line]:
    given.allow(("number", "who", "outcome"))
    card = given.need("number", lambda number: find_card(game, number))
    before = given.need("who", roller_on(card))
    roller = given.need("outcome", lambda outcome: rolling.ruled(before, outcome))
    if roller == before:
        return game.tray, Line("")
    card = replace(card, rollers=tuple(roller if each is before else each for each in card.rollers))
    if card.revealed and not hold:
        return game.tray.with_roll(card).show(card), telling.line(card, [roller])
    # The audience will get the card as it then stands, and never the verdict that was overruled.
    told = [roller] if card.revealed else card.rollers
    card = replace(card, revealed=False, dice_shown=card.dice_shown and not card.revealed)
    return game.tray.with_roll(card), telling.line(card, told)


VERBS: Mapping[str, Callable[[Game, Fields, Dice, bool], tuple[Tray, Line]]] = {
    "check": _check,
    "ask_check": _ask,
    "answer_check": _answer,
    "rule_check": _rule,
}
