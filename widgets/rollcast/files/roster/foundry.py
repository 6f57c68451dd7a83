"""An actor exported from Foundry VTT's Call of Cthulhu 7 system."""

from __future__ import annotations

import re

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused, shown
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import Text, listed, text
from rollcast_rules.model.character import pool_label
from rollcast_rules.systems.d100 import CHARACTERISTICS

from .amounts import Amount
from .attacks import attack_fields
from .cthulhu import best_skill, character_of, derived_movement, other_skills, skill_key
from .node import Node, amount_of, hit_points
from .sanity_loss import loss_in

_IS_PLAYER = {"character": True, "npc": False, "creature": False}
_NOT_PEOPLE = ("vehicle", "container")
_ITEM_TYPES = "skill|weapon|armor|item|book|spell|talent|status|occupation|archetype|experiencepackage|setup|chase"
_FULL_SANITY = 99
_MYTHOS = re.compile(r"cthulhu.myth|m[yýi]t\w* (?:de |di )?cthulhu", re.IGNORECASE)


def read_actor(actor: Node, notes: list[Text]) -> Document | None:
    fields, kind = _fields(actor), actor["type"].text().lower()
    if not fields.is_table:
        raise Refused("roster.unknown-json")
    if kind in _NOT_PEOPLE:
        notes.append(text("roster.not-a-person", who=shown(actor["name"].text())))
        return None
    if not (fields["characteristics"].is_table or fields["attribs"].is_table):
        raise Refused("roster.other-system")
    who, hp, body = actor["name"].name(), fields["attribs"]["hp"], fields["characteristics"]
    skills = [item for item in actor["items"].items() if item["type"].text().lower() == "skill"]
    if odd := [item for item in actor["items"].items() if not re.fullmatch(_ITEM_TYPES, item["type"].text().lower())]:
        notes.append(text("roster.odd-items", who=who, items=listed(shown(e["name"].text() or e.path) for e in odd)))
    named = _named(who, skills, notes)
    mythos = {skill["name"].text() for skill in skills if _is_mythos(skill)}
    pools = _pools(who, fields, max((value for label, value in named if label in mythos), default=0), notes)
    left = hp["value"] if pools["hp"].now is None else Node(pools["hp"].now)
    most = hp["max"] if pools["hp"].most == hp["max"].loose() else Node(None)
    values = {
        "move": _movement(who, fields, kind != "creature", notes),
        "hp": hit_points(who, left, most, body["con"]["value"], body["siz"]["value"], notes),
        "con": body["con"]["value"].amount(),
    }
    for key in ("drive", "pilot"):
        found = [(skill["name"].text(), _skill_value(skill)) for skill in skills if _skill_key(skill) == key]
        values[key] = best_skill(who, key, [(label, value) for label, value in found if value is not None], notes)
    others = other_skills([*((key, body[key]["value"].loose()) for key in CHARACTERISTICS), *named])
    document = character_of(who, _IS_PLAYER.get(kind), values, others, pools, notes)
    bonus, armour = fields["attribs"]["db"], fields["attribs"]["armor"]["value"]
    weapons = [_weapon(each, skills, dict(named)) for each in actor["items"].items() if each["type"].text() == "weapon"]
    document |= attack_fields(who, weapons, "" if _is_automatic(bonus) else bonus["value"].text(), others, notes)
    if armour.loose() is None and armour.text():
        notes.append(
            text("roster.unread", who=who, lines=text("carry.value", what=text("field.armour"), value=armour.text()))
        )
    return document | ({"armour": armour.loose()} if armour.loose() else {})


def _weapon(weapon: Node, skills: list[Node], values: dict[str, int]) -> tuple[str, int | None, str]:
    """A weapon names its skill by an id, or else by the skill's whole name, its speciality or its CoC id."""
    fields = _fields(weapon)
    wanted = fields["skill"]["main"]
    linked = [each for each in skills if each["_id"].text() and each["_id"].text() == wanted["id"].text()]
    for each in skills if wanted["name"].text() else ():
        if wanted["name"].text() in (each["name"].text(), _fields(each)["skillName"].text(), _identity(each)):
            linked.append(each)
    damage, has = fields["range"]["normal"]["damage"].text(), fields["properties"]
    bonus = "+DB" if has["addb"].value is True else "+½DB" if has["ahdb"].value is True else ""
    return weapon["name"].text(), values.get(linked[0]["name"].text()) if linked else None, damage and damage + bonus


def sanity_loss(actor: Node) -> str | None:
    sides = _fields(actor)["special"]["sanLoss"]
    passed, failed = (str(sides[key].value or 0) for key in ("checkPassed", "checkFailled"))  # Foundry's spelling
    found = loss_in(f"Sanity loss {passed}/{failed}")
    return found[0] if found and failed != "0" else None


def _pools(who: str, fields: Node, mythos: int, notes: list[Text]) -> dict[str, Amount]:
    """Foundry works out automatic maxima as it opens an actor, so those in the export may be missing or stale."""
    attribs = fields["attribs"]
    con, size, power = (fields["characteristics"][key]["value"].loose() for key in ("con", "siz", "pow"))
    health = con + size if con and size else 0
    # The export doesn't say whether the game has Pulp Cthulhu's doubled hit points.
    is_pulp = health // 5 in (attribs["hp"]["value"].loose(), attribs["hp"]["max"].loose())
    derived = {
        "hp": health // (5 if is_pulp else 10) or None,
        "sanity": max(0, _FULL_SANITY - mythos) if _is_automatic(attribs["san"]) else None,
        "magic": power // 5 if power else None,
    }
    pools = {}
    for pool, key in (("hp", "hp"), ("sanity", "san"), ("luck", "lck"), ("magic", "mp")):
        now, most = pools[pool] = amount_of(attribs[key]["value"], attribs[key]["max"])
        full = derived.get(pool)
        # A blank sheet has a Luck of 0 out of 99, and no Sanity out of 99.
        if {"sanity": now is None, "luck": not now, "magic": not (now or most or full)}.get(pool):
            pools[pool] = Amount()
        elif (
            full is not None
            and full != most
            and (_is_automatic(attribs[key]) if most else pool == "sanity" or full >= (now or 0))
        ):
            pools[pool] = Amount(now and (full if now == most else min(now, full)), full)
            notes.append(text("roster.derived-maximum", who=who, pool=pool_label(pool), most=full))
    return pools


def _is_automatic(value: Node) -> bool:
    return value["auto"].text().lower() == "true"


def _named(who: str, skills: list[Node], notes: list[Text]) -> list[tuple[str, int]]:
    found, unread = [], []
    for skill in skills:
        try:
            value = _skill_value(skill)
        except Refused:
            value = None
        if value is None or not 0 <= value <= limits.BONUS:
            unread.append(shown(skill["name"].text()))
        elif _skill_key(skill) != "drive":
            found.append((skill["name"].text(), value))
    if unread:
        notes.append(text("roster.missing", who=who, values=listed(unread)))
    return found


def _fields(holder: Node) -> Node:
    return holder["system"] if holder["system"].is_table else holder["data"]


def _movement(who: str, fields: Node, ages: bool, notes: list[Text]) -> int | None:
    movement = fields["attribs"]["mov"]
    if not _is_automatic(movement) and (given := movement["value"].movement(who, notes)) is not None:
        return given
    body = [fields["characteristics"][key]["value"].figure() for key in ("str", "dex", "siz")]
    age = re.search(r"\d{1,4}", fields["infos"]["age"].text()) if ages else None
    derived = derived_movement(who, body, int(age[0]) if age else None, notes)
    return movement["value"].movement(who, notes) if derived is None else derived


def _identity(skill: Node) -> str:
    return skill["flags"]["CoC7"]["cocidFlag"]["id"].text().lower()


def _is_mythos(skill: Node) -> bool:
    return _identity(skill) == "i.skill.cthulhu-mythos" or bool(_MYTHOS.search(skill["name"].text()))


def _skill_key(skill: Node) -> str | None:
    if not (identity := _identity(skill)):
        return skill_key(skill["name"].text())
    return "drive" if identity == "i.skill.drive-auto" else "pilot" if identity.startswith("i.skill.pilot") else None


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
