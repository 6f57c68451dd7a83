"""A new command as its event stores it, so that replay needs no switch, clock or prepared card, and guesses nothing."""

from __future__ import annotations

import time
from dataclasses import replace

from rollcast_rules import tray
from rollcast_rules.base.errors import at
from rollcast_rules.base.fields import Document, Fields, keyword, list_of, one_of, slug, without_defaults
from rollcast_rules.base.limits import VALUES
from rollcast_rules.game import checks
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.registry import BUILT_IN, KINDS
from rollcast_rules.model.character import HP_NAMES
from rollcast_rules.model.screen_card import CONTENT, prepared_card, read_screen_card

from .event import Event
from .history import History
from .party import pools_on_offer

# The verbs that roll, or that settle a tie or a scene. The others only set things up: a gap is judged when a turn ends.
_RESULTS = ("roll", "rule", "roll_difficulty", "attempt", "end", "settle_tie", "stop")
_ON_CARDS = ("check", "answer_check", "rule_check")


def settled(command: Event, history: History) -> Event:
    if command.verb == "show_card":
        return replace(command, args=_card(Fields(command.args, ("name", *CONTENT)), history.game))
    if command.verb == "set_stage":
        return replace(command, args=_stage(Fields(command.args), history))
    if command.verb == "roll_dice":
        return replace(command, args=tray.settled(command.args, hold=command.hold or history.air.hold))
    if command.verb in ("check", "ask_check"):
        command = replace(command, args=checks.settled(history.game, command.args))
    # The Hold switch holds alike for a click, a button and a Python call. A ruling on a held result is held with it.
    holding = history.air.hold or any(each == command.scene_id for each in history.game.held)
    return replace(command, hold=True) if holding and _has_result(command, history) else command


def _has_result(command: Event, history: History) -> bool:
    scene = history.game.scenes.get(command.scene_id) if isinstance(command.scene_id, str) else None
    if scene and scene.kind not in BUILT_IN:  # its own panel may send verbs that no choice lists
        return command.verb in tuple(KINDS[scene.kind].verbs)
    choice = scene.choice if scene else None
    return command.verb in (*_RESULTS, *_ON_CARDS, *(option.verb for option in (choice.options if choice else ())))


def _card(given: Fields, game: Game) -> Document:
    """What is given goes over a prepared card's own. Its name is the GM's, and stays behind."""
    name = given.values.get("name")
    prepared = {} if name is None else prepared_card(game.source.cards, name).document()
    card = read_screen_card({**prepared, **without_defaults(given.values, {}), "name": None})
    return card.document() | ({"until": round(time.time() + card.countdown, 3)} if card.countdown else {})


def _stage(given: Fields, history: History) -> Document:
    if given.values.get("party_pools") is None:
        return given.values
    read = one_of(pools_on_offer(history.game, history.air), "pool")
    with at("party_pools"):
        wanted = list_of(keyword, VALUES)(given.values["party_pools"])
        pools = [read(each) for each in wanted if slug(each) not in HP_NAMES]  # those are always shown
    return {**given.values, "party_pools": list(dict.fromkeys(pools))}
