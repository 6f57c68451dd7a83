"""A check, as the audience and the GM see it."""

from __future__ import annotations

from dataclasses import replace
from typing import TypedDict

from rollcast_rules.base.fields import Document
from rollcast_rules.kinds.check import Check
from rollcast_rules.model.character import Cast
from rollcast_rules.model.house import HouseRules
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


class SheetValue(TypedDict):
    table: str  # the character's field that holds it
    key: str
    label: str
    value: int | None


class CheckControls(TypedDict):
    handfuls: dict[str, list[DieView]]
    difficultyFaces: list[int]
    options: list[str]  # the terms that its dice take
    failures: int
    isDefault: bool
    values: list[SheetValue]  # what it is rolled on, then any attribute that stands in for want of that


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
    character, system, coming = check.character(check.who), check.system, check.next_try
    sheet, key = system.sheet(character), check.stand_in or check.sheet_key
    table = "attributes" if check.stand_in else system.table_of(character, key, check.rules)
    values = [(table, key, (character.attributes if check.stand_in else sheet).get(key))]
    if check.attribute and check.attribute != key and key not in sheet:
        values.append(("attributes", check.attribute, character.attributes.get(check.attribute)))
    return {
        "handfuls": {"difficulty_faces": dice_view(check.difficulty.dice), "faces": dice_view(check.public_dice)},
        "difficultyFaces": list(check.difficulty.faces),
        "options": [*system.OPTIONS, *["total"] * system.takes_totals],
        "failures": check.failures,
        "isDefault": coming.value is not None and coming.source not in sheet,
        "values": [{"table": at, "key": key, "label": str(system.title(key)), "value": n} for at, key, n in values],
    }


def check_preset(cast: Cast, rules: HouseRules) -> Document:
    who, system = next((each.name for each in cast.values()), None), table_system(rules)
    keys = system.keys(cast, rules)
    difficulty = "easy" if system.added else next(iter(system.rungs(rules)), None)
    return {"who": who, "skill": "agility" if "agility" in keys else keys[0], "difficulty": difficulty}
