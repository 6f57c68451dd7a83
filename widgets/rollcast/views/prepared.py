"""The GM's buttons for a scene's prepared rolls and cards."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypedDict

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, fold
from rollcast_rules.base.text import Phrase, notation
from rollcast_rules.game.prepared import named_by, saved_roll
from rollcast_rules.game.state import Game
from rollcast_rules.model.character import TABLES, Cast, Character
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.odds import percent
from rollcast_rules.model.scene import Scene
from rollcast_rules.model.screen_card import ScreenCard, prepared_card
from rollcast_rules.rolls import DiceOrder, SavedCheck, order_document
from rollcast_rules.rolls.loss import Loss
from rollcast_rules.rolls.sheet_order import read_order
from rollcast_rules.systems import Try

from .common import dotted


class RollerOdds(TypedDict):
    who: str
    chance: str
    problem: str  # why they can't roll it
    down: bool  # so "All" leaves them out


class NamedOrder(TypedDict):
    """A roll that is set up with one click."""

    name: str
    terms: str
    order: Document


class RollButtons(NamedOrder):
    rollers: list[RollerOdds]
    problem: str


class CardButton(TypedDict):
    name: str
    up: bool
    problem: str


class PreparedView(TypedDict):
    rolls: list[RollButtons]
    cards: list[CardButton]
    latest: str  # the latest roll in words, where there is no log to show it


def prepared_view(game: Game, scene: Scene, up: ScreenCard | None) -> PreparedView:
    """Returns a scene's buttons. A roll is for the players who are present or, if it names none, for all."""
    players = players_in(game, scene)[: limits.ROLLERS]
    return {
        "rolls": [roll_buttons(game, name, players) for name in named_by(scene, "roll")],
        "cards": [_card(game, name, up) for name in named_by(scene, "card")],
        "latest": "",
    }


def players_in(game: Game, scene: Scene | None) -> tuple[str, ...]:
    """Returns whom a scene's rolls are for: the players who are present or, if it names none, all of them."""
    present = [each for each in scene.cast.values() if each.player and fold(each.name) in game.cast] if scene else []
    return tuple(each.name for each in present or game.cast.values() if each.player)


def _card(game: Game, name: str, up: ScreenCard | None) -> CardButton:
    try:
        return {"name": name, "up": prepared_card(game.source.cards, name).is_shown_as(up), "problem": ""}
    except Refused as refusal:
        return {"name": name, "up": False, "problem": str(refusal)}


def roll_buttons(game: Game, name: str, players: tuple[str, ...]) -> RollButtons:
    try:
        saved = saved_roll(game, name)
    except Refused as refusal:
        return {"name": name, "terms": "", "order": {}, "rollers": [], "problem": str(refusal)}
    if isinstance(saved, DiceOrder):
        return {**named_order(saved, []), "rollers": [], "problem": ""}
    offers = offers_of(game, saved, players)
    first = next((each.attempt for each in offers if each.attempt), None)
    against = first.system.against(first.difficulty) if first and first.difficulty else ""
    terms = dotted(first.system.title(saved.value) if first else "", against, notation(saved.loss or ""))
    rollers: list[RollerOdds] = [
        {
            "who": who.name,
            "chance": percent(attempt.chance) if attempt and attempt.difficulty else "",
            "problem": str(problem),
            "down": game.rules.is_down(who),
        }
        for who, attempt, _, problem in offers
    ]
    return {"name": saved.name, "terms": terms, "order": saved.order(), "rollers": rollers, "problem": ""}


def named_order(saved: DiceOrder | SavedCheck, party: list[str]) -> NamedOrder:
    if isinstance(saved, DiceOrder):
        terms = dotted(notation(saved.dice.notation), saved.target.worded if saved.target else "")
        return {"name": saved.name, "terms": terms, "order": order_document(saved)}
    order = {**saved.order(), "who": saved.who or party}
    return {"name": saved.name, "terms": str(notation(saved.loss or "")), "order": order}


class RollOffer(NamedTuple):
    """One character's try at a prepared roll and what they stand to lose, or else why they have none."""

    who: Character
    attempt: Try | None = None
    loss: Loss | None = None
    problem: Phrase = ""


@dataclass(frozen=True)
class _Others:
    """A cast, of which a roll asks only what values there are. So one player's loss leaves the others' odds cached."""

    keys: frozenset[tuple[str, str]]
    cast: Cast = field(compare=False)


def offers_of(game: Game, saved: SavedCheck, players: tuple[str, ...]) -> list[RollOffer]:
    rollers = (game.cast.get(fold(name)) or Character(name) for name in ((saved.who,) if saved.who else players))
    others = _others(game.cast)
    return [_offer(saved, who, others, game.rules) for who in rollers]


@lru_cache(maxsize=4)
def _others(cast: Cast) -> _Others:
    keys = ((table, key) for each in cast.values() for table in TABLES for key in getattr(each, table))
    return _Others(frozenset(keys), cast)


@lru_cache(maxsize=limits.SAVED_ROLLS * limits.ROLLERS)  # the open scene is drawn again after every step
def _offer(saved: SavedCheck, who: Character, others: _Others, rules: HouseRules) -> RollOffer:
    try:
        order = read_order({**saved.order(), "who": [who.name]}, others.cast, rules)
        (attempt := order.try_of(who, rules)).refuse_unless_possible()
    except Refused as refusal:
        return RollOffer(who, problem=refusal.reason)
    return RollOffer(who, attempt, order.loss)
