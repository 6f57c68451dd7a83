"""Rolling on a card. A 2d6 try is made by the check's own verbs, so the two can never disagree."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ..base.errors import Refused, at
from ..base.fields import Fields, whole
from ..dice.d100 import Percentile
from ..dice.faces import Dice, Die
from ..kinds.check import VERBS, Check
from ..kinds.check.state import RULING
from .card import Card, PercentTry, Roller


class Said(NamedTuple):
    """What is given in place of dice (C9), by the roller's name."""

    totals: Mapping[str, object]
    rulings: Mapping[str, object]


def difficulty_dice(card: Card) -> list[Die]:
    attempt = card.rollers[0].attempt
    return attempt.difficulty_dice if isinstance(attempt, Check) else []


def dice_of(roller: Roller, said: Said) -> list[Die]:
    spoken_for = roller.name in said.totals or roller.name in said.rulings
    return roller.attempt.dice if roller.waiting and not spoken_for else []


def with_difficulty_faces(card: Card, faces: tuple[int, ...]) -> Card:
    """The task has one difficulty, whoever tries it (C4)."""
    rollers = (
        replace(each, attempt=replace(each.attempt, difficulty_faces=faces))
        if isinstance(each.attempt, Check)
        else each
        for each in card.rollers
    )
    return replace(card, rollers=tuple(rollers))


def roll(card: Card, names: Collection[str], said: Said, dice: Dice) -> Card:
    """The card after these rollers' tries. Their dice are one handful, in the card's order."""
    rolling = [each for each in card.rollers if each.name in names]
    if said.totals or said.rulings:
        dice.vouch_for_none()
    if difficulty_dice(card) and any(each.name in said.totals or dice_of(each, said) for each in rolling):
        card = with_difficulty_faces(card, dice.take(difficulty_dice(card), "difficulty_faces"))
    faces = iter(dice.take([die for each in rolling for die in dice_of(each, said)]))
    rollers = (
        _tried(each, tuple(islice(faces, len(dice_of(each, said)))), said) if each.name in names else each
        for each in card.rollers
    )
    return replace(card, rollers=tuple(rollers), draw=dice.draw if dice.thrown else 0)


def ruled(roller: Roller, outcome: object) -> Roller:
    """With the GM's verdict, on the try that stands or in place of one."""
    attempt = roller.attempt
    with at("ruling"):
        ruling = RULING(outcome)
    if isinstance(attempt, Check):
        return _by_verb(roller, "rule", {"outcome": ruling}, ())
    as_rolled = replace(attempt, ruling=None)
    return replace(roller, attempt=as_rolled if as_rolled.outcome == ruling else replace(attempt, ruling=ruling))


def _tried(roller: Roller, faces: Sequence[int], said: Said) -> Roller:
    attempt, total = roller.attempt, said.totals.get(roller.name)
    if total is not None and not roller.able:
        raise unable(roller)
    if faces or total is not None:
        if isinstance(attempt, Check):
            roller = _by_verb(roller, "roll", {"total": total}, faces)
        else:
            roller = replace(roller, attempt=_percent_try(attempt, faces, total))
    return ruled(roller, said.rulings[roller.name]) if roller.name in said.rulings else roller


def unable(roller: Roller) -> Refused:
    if isinstance(roller.attempt, Check):
        return Refused("error.untrained", who=roller.name, skill=roller.attempt.skill)
    return Refused("rolls.no-value", who=roller.name)


def _by_verb(roller: Roller, verb: str, args: Mapping[str, object], faces: Sequence[int]) -> Roller:
    after = VERBS[verb](roller.attempt, Fields(args), Dice(faces=faces)).scene
    assert isinstance(after, Check)
    return replace(roller, attempt=after)


def _percent_try(attempt: PercentTry, faces: Sequence[int], total: object) -> PercentTry:
    who, value = attempt.who, attempt.value or 0
    if faces:
        return replace(attempt, last=Percentile.of(who, value, faces, attempt.bonus))
    with at("total"):
        told = whole(1, 100)(total) % 100
    return replace(attempt, last=Percentile.of(who, value, (told - told % 10, told % 10)), told=True)
