"""A try on the dial, as a check and a lone roll both draw it."""

from __future__ import annotations

from typing import Literal, TypedDict

from rollcast_rules.base.text import label
from rollcast_rules.model.house import HouseRules
from rollcast_rules.systems import Try
from rollcast_rules.systems.attempt import Scale

from .common import DrawnDie, Label, drawn_dice, label_view


class DialBar(TypedDict):
    place: int
    share: float
    passing: float  # between 0 and 1 only while the difficulty's dice are still to be rolled


class DialView(TypedDict):
    rungs: dict[str, int]  # the number that each needs
    target: int | None
    stops: dict[str, int]  # the rungs' places along the dial
    needle: int | None  # the target's
    ends: list[int]
    unrolled: str | None  # a difficulty whose dice are still to be rolled, as written
    bars: list[DialBar]
    chance: float | None


class Adds(TypedDict):
    bonus: int
    modifier: int
    standIn: Label | None


class SystemView(TypedDict):
    name: str
    added: int  # how many dice are added to the value, if any are
    rungs: dict[str, Label]


class Handful(TypedDict):
    dice: list[DrawnDie]
    extra: str  # what the extra dice are, such as "Advantage"


class RollView(Handful):
    basis: Literal["dice", "told", "ruling"]  # the last where nothing was rolled
    tries: int
    keptSum: int | None
    accent: str
    place: int | None
    ruled: bool
    adds: Adds | None
    total: int | None
    dial: DialView | None
    verdict: str | None


class DialFace(Handful):
    system: SystemView
    adds: Adds | None
    dial: DialView | None
    roll: RollView | None


def dial_face(next_try: Try, last: Try | None, rules: HouseRules, *, odds: bool) -> DialFace:
    """Returns all that is in these tries. Whatever is secret must have been taken out of them."""
    system = next_try.system
    rungs = {rung: label_view(label(system.RUNG_WORDS, rung)) for rung in system.rungs(rules)}
    return {
        **_handful(next_try),
        "system": {"name": system.name, "added": system.added, "rungs": rungs},
        "adds": _adds(next_try),
        "dial": _dial(next_try, system.scale(next_try, rules), odds) if next_try.difficulty else None,
        "roll": _roll(last, rules, odds) if last else None,
    }


def _handful(attempt: Try) -> Handful:
    extra = attempt.system.extra_dice(attempt.bonus) if attempt.bonus and not attempt.told else ""
    return {"dice": drawn_dice(attempt), "extra": str(extra)}


def _roll(made: Try, rules: HouseRules, odds: bool) -> RollView:
    start = made.system.added * (made.grade.kept if made.grade else 0)
    kept_sum = sum(made.faces[start : start + made.system.added]) or None
    if made.told and made.total is not None and made.system.added:
        kept_sum = made.total - made.modifier - (made.value or 0)
    scale = made.system.scale(made, rules) if made.difficulty else None
    return {
        **_handful(made),
        "basis": "told" if made.told else "dice" if made.grade else "ruling",
        "tries": made.failures + 1,
        "keptSum": kept_sum,
        "accent": str(made.system.accent(made)),
        "place": scale.rolled if scale else None,
        "ruled": made.ruling is not None,
        "adds": _adds(made) if made.grade else None,
        "total": made.total,
        "dial": _dial(made, scale, odds) if scale else None,
        "verdict": made.outcome,
    }


def _adds(attempt: Try) -> Adds | None:
    stand_in = None if attempt.source == attempt.skill else label_view(attempt.system.title(attempt.source))
    return (
        None if attempt.value is None else {"bonus": attempt.value, "modifier": attempt.modifier, "standIn": stand_in}
    )


def _dial(attempt: Try, scale: Scale, odds: bool) -> DialView:
    needle, target = scale.needle or (None, None)
    return {
        "rungs": {rung: number for rung, (_, number) in scale.stops.items()},
        "target": target,
        "stops": {rung: place for rung, (place, _) in scale.stops.items()},
        "needle": needle,
        "ends": list(scale.ends),
        "unrolled": str(attempt.difficulty.written) if attempt.difficulty and attempt.difficulty.dice else None,
        "bars": [{"place": at, "share": share, "passing": lit} for at, _, share, lit in scale.bars],
        "chance": attempt.chance if odds else None,
    }
