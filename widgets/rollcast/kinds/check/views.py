"""A check, as the audience and the GM see it."""

from __future__ import annotations

from dataclasses import replace
from typing import TypedDict

from rollcast_rules.base.fields import Document
from rollcast_rules.kinds.check import Check
from rollcast_rules.model.character import Cast
from rollcast_rules.model.house import NEEDS_TRAINING, HouseRules
from rollcast_rules.model.odds import Outlook
from rollcast_rules.rolls import telling
from rollcast_rules.systems import table_system

from ...views.common import DieView, Graphic, Label, dice_view, graphic, label_view
from ...views.dial import DialFace, dial_face


class CheckGraphic(Graphic, DialFace):
    who: str
    skill: Label
    nextTry: int | None
    blocked: str | None


class CheckControls(TypedDict):
    dice: list[DieView]
    difficultyDice: list[DieView]
    difficultyFaces: list[int]
    difficulty: str | int
    modifier: int
    bonus: int
    options: list[str]  # the terms that its dice take
    failures: int
    trainedOnly: bool
    skill: str
    table: str  # the character's field that holds it
    value: int | None
    isDefault: bool
    attributes: dict[str, int]
    attribute: str | None
    standIn: str | None


def check_graphic(check: Check, *, secret: bool, odds: bool, outlook: Outlook | None) -> CheckGraphic:
    coming, last, veiled = check.next_try, check.last, check.shows_dice_alone
    blocked = "untrained" if coming.value is None else "impossible" if coming.target is None else None
    if last and veiled:  # its dice would tell whether the last try failed
        coming = replace(coming, failures=last.failures)
    if secret:  # whoever has left the players' side since their roll is no longer known to be on it
        coming, last = coming.in_secret(), last and replace(last, player=coming.player).in_secret()
    step = last.failures + 1 if last and last.grade else 0
    last = last.without_verdict() if last and veiled else last
    face = dial_face(coming, last, check.rules, odds=odds)
    if face["roll"] and last and last.second_chance:
        face["roll"]["accent"] = str(telling.second_chance(last, briefly=True))
    return {
        **graphic(check, secret=secret, step=step, over=check.over and not veiled),
        **face,
        "who": check.who,
        "skill": label_view(check.system.title(check.skill)),
        "nextTry": None if veiled else check.failures + 1,
        "blocked": None if secret else blocked,
    }


def check_controls(check: Check) -> CheckControls:
    character = check.character(check.who)
    system, coming = check.system, check.next_try
    key = system.key_on(character, check.skill)
    attribute = check.rules.skills.get(key, NEEDS_TRAINING) if "stand_in" in system.OPTIONS else NEEDS_TRAINING
    return {
        "dice": dice_view(check.public_dice),
        "difficultyDice": dice_view(check.difficulty.dice),
        "difficultyFaces": list(check.difficulty.faces),
        "difficulty": check.difficulty.written,
        "modifier": check.modifier,
        "failures": check.failures,
        "trainedOnly": check.trained_only,
        "bonus": check.bonus,
        "options": [*system.OPTIONS, *["total"] * system.takes_totals],
        "skill": key,
        "table": system.table_of(character, key, check.rules),
        "value": system.sheet(character).get(key),
        "isDefault": coming.value is not None and coming.source not in system.sheet(character),
        "attributes": dict(character.attributes),
        "attribute": None if attribute == NEEDS_TRAINING else attribute,
        "standIn": check.stand_in,
    }


def check_preset(cast: Cast, rules: HouseRules) -> Document:
    who, system = next((each.name for each in cast.values()), None), table_system(rules)
    keys = system.keys(cast, rules)
    difficulty = "medium" if system.added else next(iter(system.rungs(rules)), None)
    return {"who": who, "skill": "agility" if "agility" in keys else keys[0], "difficulty": difficulty}
