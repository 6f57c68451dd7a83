"""The rolls outside scenes, as the GM looks back at them."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import islice
from typing import TypedDict

from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.game import rolling
from rollcast_rules.rolls import Roll, Shown, Tray, telling
from rollcast_rules.rolls.loss import HEAVY
from rollcast_rules.systems import Try

from ..engine.air import Air
from ..engine.aired import AiredRoll
from ..engine.core import Engine
from .choice import TryOffer, second_chances
from .common import Switches, dice_view
from .prepared import NamedOrder, named_order
from .roll import TrayGraphic, tray_graphic
from .roll_preview import loss_dice

_LATEST = 5
_PAGE = 10
_COUNTED = 100


class RecentTry(TypedDict):
    who: str
    total: int | None
    remark: str
    outcome: str | None
    waiting: bool
    loss: str
    offers: list[TryOffer]


class RecentRoll(TypedDict):
    number: int
    title: str
    against: str
    order: Document
    revealed: bool
    seen: str  # by the audience: "nothing", "happened", "dice" or "all"
    heavy: str  # who lost much at once, in words
    retriers: list[str]
    damage: int  # what it could take from a pool
    tries: list[RecentTry]


class RollsPage(TypedDict):
    recent: list[RecentRoll]
    more: bool


class TrayControls(RollsPage):
    saved: list[NamedOrder]
    covered: bool  # a blank or a card would keep the next roll back
    allowed: list[str]  # of "pushing" and "luck"
    used: dict[str, dict[str, int]]  # by name, how often each value has lately been rolled


def tray_controls(engine: Engine) -> TrayControls:
    game, air = engine.game, engine.history.air
    party = [each.name for each in game.cast.values() if each.player and not game.rules.is_down(each)]
    saved = [named_order(each, party) for each in game.saved_rolls.values()]
    used: dict[str, dict[str, int]] = defaultdict(Counter)
    for each in (one for roll in islice(reversed(game.tray), _COUNTED) for one in roll.tries):
        if each.skill and each.character in game.people:
            used[game.people[each.character].name][each.skill] += 1
    allowed = air.allowed(game.rules)
    return {**rolls_page(engine), "saved": saved, "covered": air.covered, "allowed": allowed, "used": used}


def rolls_page(engine: Engine, before: int | None = None) -> RollsPage:
    """Returns the latest rolls, then those that wait for a reveal or a player. `before` turns to a later page."""
    game, old = engine.game, len(engine.game.tray) - _LATEST
    rolls = (
        each
        for each in reversed(game.tray)
        if (each.number > old or each.shown < Shown.ALL or each.number in game.tray.asked)
        and (before is None or each.number < before)
    )
    page = [*islice(rolls, _PAGE + 1)]
    recent = [_recent(engine, e.among(game.people)) for e in page[:_PAGE]]
    return {"recent": recent, "more": len(page) > _PAGE}


def latest_graphic(tray: Tray) -> TrayGraphic:
    """Returns all of the latest roll, as the overlay would draw it."""
    return tray_graphic(AiredRoll.whole(tray.latest) if tray.latest else None, len(tray))


def switches_view(air: Air) -> Switches:
    return {
        "hold": air.hold,
        "real_dice": air.real_dice,
        "tray_visibility": air.tray_visibility,
        "secret_rolls": air.secret_rolls,
    }


def _recent(engine: Engine, roll: Roll) -> RecentRoll:
    game, first, seen = engine.game, roll.tries[0], engine.history.airing.seen_of(roll.number)
    heavy = tuple(each.who for each in roll.tries if telling.is_heavy(each))
    against = roll.system.against(first.difficulty) if first.difficulty else ""
    return {
        "number": roll.number,
        "title": str(roll.title),
        "against": str(telling.winner(roll.tries) if roll.opposed else against),
        "order": roll.order,
        "revealed": roll.shown == Shown.ALL,
        "seen": seen.name.lower(),
        "heavy": str(text("loss.heavy-for", count=HEAVY, who=heavy)) if heavy else "",
        "retriers": [] if roll.opposed else rolling.who_failed(game, roll),
        "damage": max(0, first.total or 0) if "dice" in roll.order and not first.lost else 0,
        "tries": [
            {
                "who": each.who,
                "total": each.total,
                "remark": str(_remark(roll, each)),
                "outcome": each.outcome,
                "waiting": each in roll.waiting,
                "loss": str(telling.loss(each, dice=False)),
                "offers": _offers(engine, roll, each),
            }
            for each in roll.tries
        ],
    }


def _offers(engine: Engine, roll: Roll, attempt: Try) -> list[TryOffer]:
    """Returns the roll that a try waits for, or Push and Luck if it is a player's last."""
    game = engine.game
    if attempt in roll.waiting:
        handfuls = {"faces": dice_view(attempt.dice), **loss_dice(roll, [attempt])}
        return [{"verb": "answer_check", "label": str(text("ui.roll-for-them")), "handfuls": handfuls}]
    offers = second_chances(attempt, game.people.get(attempt.character), engine.history.air.allowed(game.rules))
    return offers if offers and rolling.latest_failure(game, attempt.character) == roll.number else []


def _remark(roll: Roll, attempt: Try) -> Phrase:
    if attempt.state != "done":
        withdrawn = roll.withdrawn and attempt.state == "waiting"
        return text("log.withdrawn") if withdrawn else telling.NOT_DONE[attempt.state]
    return text("air.ruled") if attempt.ruling else telling.second_chance(attempt) or attempt.system.remark(attempt)
