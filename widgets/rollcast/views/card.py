"""A roll from the roster, as it is drawn."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import TypedDict

from rollcast_rules.base.text import Phrase, label, notation, text
from rollcast_rules.dice.d100 import success_level
from rollcast_rules.kinds.check import Check
from rollcast_rules.rolls import Card, PercentTry, Roller

from .common import D100, Graphic, d100_view
from .scene_kind import kind_of


class LevelSpan(TypedDict):
    level: str
    low: int
    high: int
    passes: bool


class RollerView(TypedDict):
    who: str
    state: str  # "waiting", "unable" or "done"
    value: int | None  # the percent value, or all that is added to 2d6
    pair: list[int]  # the one that counts
    tries: int
    d100: D100 | None
    levels: list[LevelSpan]
    total: int | None
    told: bool
    ruled: bool
    verdict: str | None
    chance: float | None  # to pass, before the roll


class CardView(TypedDict):
    title: str
    percent: bool
    against: str | None  # the level or the difficulty, unless it is secret
    bonus: int
    rollers: list[RollerView]
    check: Graphic | None  # a lone 2d6 check, for the dial


def card_view(card: Card, *, audience: bool) -> CardView:
    secret, veiled = audience and card.order.secret, audience and not card.revealed
    first, check = card.rollers[0].attempt, None
    if isinstance(first, Check) and len(card.rollers) == 1:
        check = kind_of(first.kind).draw(
            replace(first, verdict_veiled=veiled), secret=secret, odds=not secret, outlook=None
        )
    return {
        "title": str(card.order.title),
        "percent": card.order.percent,
        "against": None if secret else str(against(first)),
        "bonus": card.order.bonus,
        "rollers": [_roller_view(each, secret=secret, veiled=veiled) for each in card.rollers],
        "check": check,
    }


def against(attempt: Check | PercentTry) -> Phrase:
    if isinstance(attempt, PercentTry):
        return label("level", attempt.asked)
    difficulty = attempt.difficulty
    if attempt.difficulty_dice or attempt.target is None:
        return difficulty.label
    if difficulty.rung:
        return text("odds.rung", rung=difficulty.label, number=attempt.target)
    return notation(str(attempt.target))


def _roller_view(roller: Roller, *, secret: bool, veiled: bool) -> RollerView:
    attempt, own_values = roller.attempt, not secret or roller.player
    view: RollerView = {
        "who": roller.name,
        "state": "done" if roller.outcome else "unable" if own_values and not roller.able else "waiting",
        "value": None,
        "pair": [],
        "tries": 1,
        "d100": None,
        "levels": [],
        "total": None,
        "told": False,
        # That the dice were overruled would tell on which side of a secret difficulty they fell.
        "ruled": attempt.ruling is not None and not (secret and attempt.last),
        "verdict": None if veiled else roller.outcome,
        "chance": None if secret or not roller.able else roller.chance,
    }
    if isinstance(attempt, Check):
        last = attempt.last
        if own_values and attempt.bonus:
            view["value"] = attempt.bonus.value + (0 if secret and not last else attempt.modifier)
        view["tries"] = roller.tries
        view["pair"] = list(last.pairs[last.kept]) if last and last.pairs else []
        view["total"], view["told"] = roller.total if own_values else None, bool(last and last.told)
        return view
    view["value"], view["total"], view["told"] = attempt.value if own_values else None, roller.total, attempt.told
    if attempt.value is not None and not secret:
        view["levels"] = _levels(attempt.value, attempt.passing)
    if attempt.last:
        view["d100"] = d100_view(attempt.last, value_known=own_values)
    return view


@lru_cache(maxsize=256)
def _levels(value: int, passing: tuple[str, ...]) -> list[LevelSpan]:
    spans = ((level, [*rolls]) for level, rolls in groupby(range(1, 101), lambda roll: success_level(roll, value)))
    return [{"level": level, "low": rolls[0], "high": rolls[-1], "passes": level in passing} for level, rolls in spans]
