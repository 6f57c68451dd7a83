"""A roll outside a scene, as it is drawn. It draws all that it is given, so the audience's comes from what aired."""

from __future__ import annotations

from collections import Counter
from typing import TypedDict

from rollcast_rules.base.text import Phrase, text
from rollcast_rules.dice.notation import Expression, Group, RolledDie, distribution
from rollcast_rules.model.character import pool_label
from rollcast_rules.model.odds import percent
from rollcast_rules.rolls import Shown, chances, telling
from rollcast_rules.systems import Try
from rollcast_rules.systems.notation import Notation

from ..engine.aired import AiredRoll
from .common import DrawnDie, Graphic, dotted, drawn_dice
from .dial import DialFace, dial_face
from .roll_wording import MARKS, tell_roll

MOST_DRAWN = 30  # beyond this, equal dice are drawn once with their count
MOST_HEAPS = 12
_MIDDLING = 0.45


class LossView(TypedDict):
    pool: str
    by: int
    worded: str  # with its dice


class RollerView(TypedDict):
    who: str
    state: str  # "waiting", "unable", "held" or "done"
    value: int | None  # the percent value, or all that is added to the dice
    dice: list[DrawnDie]
    remark: str  # what came of it, short of the verdict
    total: int | None
    told: bool
    ruled: bool
    verdict: str | None
    chance: float | None  # to pass or to win, before the roll
    secondChance: str  # a push, or spent Luck
    loss: LossView | None


class SheetRollView(TypedDict):
    title: str
    added: int  # how many dice are added to the value, if any are
    against: str | None  # the level or the difficulty, unless it is secret; empty if there is none
    extra: str  # what the extra dice are, in words
    rollers: list[RollerView]
    check: DialFace | None  # a lone roll, for the dial
    opposed: bool
    winner: str  # in words, once that is decided


class TrayDie(TypedDict):
    sides: int  # 0 for a Fate die
    face: int
    marks: list[str]
    count: int


class TrayRollView(TypedDict):
    who: str
    label: str
    notation: str
    dice: list[TrayDie]
    more: int  # dice left undrawn
    total: int
    target: str
    passed: bool | None
    luck: str  # how unusual the total is, in words
    loss: LossView | None


class TrayGraphic(Graphic):
    hidden: bool
    roll: TrayRollView | None
    card: SheetRollView | None


def tray_graphic(roll: AiredRoll | None, step: float) -> TrayGraphic:
    first, hidden = roll.tries[0] if roll and roll.tries else None, roll is not None and not roll.tries
    notation = first.system if first and isinstance(first.system, Notation) else None
    thrown = _notation_view(roll, notation) if roll and notation else None
    return {
        "kind": "tray",
        "name": "",
        "secret": hidden,
        "step": step,
        "over": True,
        "hidden": hidden,
        "told": tell_roll(roll, thrown["luck"] if thrown else "") if roll else "",
        "roll": thrown,
        "card": _sheet_view(roll) if roll and first and not notation else None,
    }


def _sheet_view(roll: AiredRoll) -> SheetRollView:
    first, *others = roll.tries
    last = first if first.state == "done" else None
    odds = chances(roll.tries, opposed=roll.opposed)
    against = str(first.system.against(first.difficulty)) if first.difficulty else ""
    only_totals = roll.shown == Shown.ALL and all(each.state == "done" and not each.outcome for each in roll.tries)
    return {
        "title": str(roll.title),
        "added": first.system.added,
        "against": None if roll.opposed or (roll.secret and not against and not only_totals) else against,
        "opposed": roll.opposed,
        "winner": str(telling.winner(roll.tries)),
        "extra": str(first.system.extra_dice(first.bonus)) if first.bonus and not roll.opposed else "",
        "rollers": [_roller_view(each, chance) for each, chance in zip(roll.tries, odds, strict=True)],
        "check": None if others else dial_face(first, last, roll.rules, odds=True),
    }


def _roller_view(attempt: Try, chance: float | None) -> RollerView:
    return {
        "who": attempt.who,
        "state": attempt.state,
        "value": None if attempt.value is None else attempt.value + attempt.modifier,
        "dice": drawn_dice(attempt),
        "remark": str(_remark(attempt)),
        "total": attempt.total,
        "told": attempt.told,
        "ruled": attempt.ruling is not None,
        "verdict": attempt.outcome,
        "chance": chance,
        "secondChance": str(telling.second_chance(attempt)),
        "loss": _loss_view(attempt),
    }


def _remark(attempt: Try) -> Phrase:
    if attempt.state != "done":
        return dotted(text("air.has-rolled") if attempt.state == "held" else "", telling.NOT_DONE[attempt.state])
    how = text("air.told") if attempt.told else text("air.try", n=attempt.failures + 1) if attempt.failures else ""
    return text("air.ruled") if attempt.ruling else attempt.system.accent(attempt) or how


def _loss_view(attempt: Try) -> LossView | None:
    lost, worded = attempt.lost, telling.loss(attempt)
    return {"pool": str(pool_label(lost.pool)), "by": -lost.amount, "worded": str(worded)} if lost and worded else None


def _notation_view(roll: AiredRoll, system: Notation) -> TrayRollView:
    made, target = roll.tries[0], system.target
    dice = _dice_views(made.grade.groups if made.grade else ())
    most = MOST_DRAWN if sum(die["count"] for die in dice) <= MOST_DRAWN else MOST_HEAPS
    return {
        "who": ", ".join(each.who for each in roll.tries),
        "label": roll.title if isinstance(roll.title, str) else "",
        "notation": system.name,
        "dice": dice[:most],
        "more": sum(die["count"] for die in dice[most:]),
        "total": made.total or 0,
        "target": str(target.worded) if target else "",
        "passed": made.passed if made.outcome else None,
        "loss": _loss_view(made),
        "luck": "" if made.lost else _luck(system.expression, made.total or 0, target.sign if target else ">="),
    }


def _dice_views(groups: tuple[Group, ...]) -> list[TrayDie]:
    def marks(die: RolledDie) -> tuple[str, ...]:
        return tuple(mark for mark in MARKS if getattr(die, mark))

    every = [(0 if group.pool.fate else group.pool.sides, die) for group in groups for die in group.dice]
    if len(every) <= MOST_DRAWN:
        return [{"sides": sides, "face": die.face, "marks": list(marks(die)), "count": 1} for sides, die in every]
    # In a heap, where a die came from no longer shows; whether it counts still does.
    alike = Counter((sides, die.face, marks(die._replace(added=False))) for sides, die in every)
    ordered = sorted(alike, key=lambda key: (bool({"dropped", "rerolled"} & set(key[2])), -key[0], -key[1]))
    return [{"sides": s, "face": f, "marks": list(m), "count": alike[s, f, m]} for s, f, m in ordered]


def _luck(dice: Expression, total: int, direction: str) -> str:
    """Returns how unusual a total is. The top is the end that the target favours."""
    odds = distribution(dice)
    if odds is None or dice.min == dice.max or direction == "=":
        return ""
    top, bottom = odds.at_least(total), odds.at_most(total)
    if direction == "<=":
        top, bottom = bottom, top
    end, chance = ("top", top) if top <= bottom + 1e-12 else ("bottom", bottom)
    key = "air.middling" if chance > _MIDDLING else f"air.luck-{end}"
    return str(text(key, value=percent(chance, 1 if chance < 0.01 else 0)))
