"""An actor exported from Foundry VTT's Call of Cthulhu 7 system."""

from __future__ import annotations

import re

from rollcast_rules.errors import Refused, shown
from rollcast_rules.fields import Document
from rollcast_rules.text import Text, text

from .node import Node, best_skill, export_document, hit_points
from .vocabulary import known_header

_IS_PLAYER = {"character": True, "npc": False, "creature": False}
_NOT_PEOPLE = ("vehicle", "container")


def read_actor(actor: Node, notes: list[Text]) -> Document | None:
    fields, kind = _fields(actor), actor["type"].text().lower()
    if kind in _NOT_PEOPLE:
        notes.append(text("roster.not-a-person", who=shown(actor["name"].text())))
        return None
    if not (fields["characteristics"].is_table or fields["attribs"].is_table):
        raise Refused("roster.other-system")
    who, hp = actor["name"].name(), fields["attribs"]["hp"]
    skills = [item for item in actor["items"].items() if item["type"].text().lower() == "skill"]
    values = {
        "move": _movement(who, fields, notes),
        "hp": hit_points(who, hp["value"], hp["max"], notes),
        "con": fields["characteristics"]["con"]["value"].amount(),
    }
    for key in ("drive", "pilot"):
        found = [(skill["name"].text(), _skill_value(skill)) for skill in skills if _skill_key(skill) == key]
        values[key] = best_skill(who, key, [(label, value) for label, value in found if value is not None], notes)
    return export_document(who, _IS_PLAYER.get(kind), values, notes)


def _fields(holder: Node) -> Node:
    return holder["system"] if holder["system"].is_table else holder["data"]


def _movement(who: str, fields: Node, notes: list[Text]) -> int | None:
    movement = fields["attribs"]["mov"]
    if movement["auto"].text().lower() != "true" and (given := movement["value"].amount()) is not None:
        return given
    strength, dexterity, size = (fields["characteristics"][key]["value"].amount() for key in ("str", "dex", "siz"))
    if strength is None or dexterity is None or size is None:
        return movement["value"].amount()
    move = 7 if max(strength, dexterity) < size else 9 if min(strength, dexterity) > size else 8
    age = re.search(r"\d{1,4}", fields["infos"]["age"].text())
    if age:
        move = max(0, move - max(0, int(age[0]) // 10 - 3))
    notes.append(text("roster.derived-move" if age else "roster.derived-move-ageless", who=who, move=move))
    return move


def _skill_key(skill: Node) -> str | None:
    if identity := skill["flags"]["CoC7"]["cocidFlag"]["id"].text().lower():
        return (
            "drive" if identity == "i.skill.drive-auto" else "pilot" if identity.startswith("i.skill.pilot") else None
        )
    # Every kind of piloting counts, but of driving only the car.
    label = skill["name"].text()
    family, _, vehicle = label.partition("(")
    whole, first_word = known_header(family), known_header(re.split("[ :(]", label)[0])
    if first_word and first_word.field == "percent.pilot":
        return "pilot"
    by_car = not vehicle or re.match("auto|car\\b|voiture", vehicle, re.IGNORECASE)
    return "drive" if whole and whole.field == "percent.drive" and by_car else None


def _skill_value(skill: Node) -> int | None:
    fields = _fields(skill)
    adjustments = fields["adjustments"]
    added = sum(each.signed() or 0 for each in adjustments.values())
    if adjustments["base"].value is not None:
        return added
    if fields["value"].signed() not in (None, -1):
        return fields["value"].amount()
    # A base such as "1/2*@DEX" is worked out by Foundry itself.
    base = None if "@" in fields["base"].text() else fields["base"].amount()
    return None if base is None else base + added
