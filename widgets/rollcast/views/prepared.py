"""The GM's buttons for a scene's prepared rolls and cards."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import TypedDict

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, fold
from rollcast_rules.base.text import Phrase, notation
from rollcast_rules.game.prepared import named_by, saved_roll
from rollcast_rules.game.state import Game
from rollcast_rules.model.character import Cast, Character
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.odds import percent
from rollcast_rules.model.scene import Scene
from rollcast_rules.model.screen_card import ScreenCard, prepared_card
from rollcast_rules.rolls import DiceOrder, SavedCheck, order_document
from rollcast_rules.rolls.loss import Loss
from rollcast_rules.rolls.sheet_order import read_order
from rollcast_rules.systems import Try


class RollerOdds(TypedDict):
    who: str
    chance: str
    problem: str  # why they can't roll it
    down: bool  # so "All" leaves them out


class RollButtons(TypedDict):
    name: str
    terms: str
    order: Document  # without its rollers, unless it is of dice notation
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
        return {
            "name": name,
            "up": replace(prepared_card(game.source.cards, name), name=None) == up,
            "problem": "",
        }
    except Refused as refusal:
        return {"name": name, "up": False, "problem": str(refusal)}


def roll_buttons(game: Game, name: str, players: tuple[str, ...]) -> RollButtons:
    try:
        saved = saved_roll(game, name)
    except Refused as refusal:
        return {"name": name, "terms": "", "order": {}, "rollers": [], "problem": str(refusal)}
    terms: list[Phrase]
    rollers: list[RollerOdds] = []
    if isinstance(saved, DiceOrder):
        order, terms = (
            order_document(saved),
            [notation(saved.dice.notation), saved.target.worded if saved.target else ""],
        )
    else:
        order, (tries, _) = saved.order(), tries_of(saved, players, game.cast, game.rules)
        first = next((each for each in tries.values() if isinstance(each, Try)), None)
        terms = (
            [first.system.title(saved.value), first.system.against(first.difficulty) if first.difficulty else ""]
            if first
            else []
        )
        terms.append(notation(saved.loss or ""))
        for who, each in tries.items():
            chance = percent(each.chance) if isinstance(each, Try) and each.difficulty else ""
            down = fold(who) in game.cast and game.rules.is_down(game.cast[fold(who)])
            problem = "" if isinstance(each, Try) else str(each)
            rollers.append({"who": who, "chance": chance, "problem": problem, "down": down})
    worded = " · ".join(filter(None, map(str, terms)))
    return {"name": saved.name, "terms": worded, "order": order, "rollers": rollers, "problem": ""}


@lru_cache(maxsize=2 * limits.SAVED_ROLLS)  # the open scene is drawn again after every step
def tries_of(
    saved: SavedCheck, players: tuple[str, ...], cast: Cast, rules: HouseRules
) -> tuple[dict[str, Try | Phrase], dict[str, Loss]]:
    """Returns each roller's try, or why they have none, and what those who have one stand to lose."""
    tries: dict[str, Try | Phrase] = {}
    losses: dict[str, Loss] = {}
    own = cast[fold(saved.who)].name if fold(saved.who) in cast else saved.who
    for who in (own,) if own else players:
        try:
            order = read_order({**saved.order(), "who": [who]}, cast, rules)
            tries[who] = attempt = order.try_of(cast.get(fold(who)) or Character(who), rules)
            attempt.refuse_unless_possible()
            losses |= {who: order.loss} if order.loss else {}
        except Refused as refusal:
            tries[who] = refusal.reason
    return tries, losses
