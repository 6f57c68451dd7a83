"""Combining the bench's edits with those made to the file meanwhile."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import Document, fold
from rollcast_rules.base.text import text

from .plan import Plan, renames

_NAMED = ("character", "scene", "roll")


def combined(base: Plan, mine: Plan, theirs: Plan) -> Plan:
    """Both sets of changes to `base`. Where they disagree it refuses, since either choice would lose one."""
    old, new = _renamed(base, base, mine), _renamed(theirs, base, mine)
    documents = [plan.document for plan in (old, mine, new)]
    merged = {key: _merged_at(key, *(each[key] for each in documents)) for key in ("title", "brand", "rules", "card")}
    for kind in _NAMED:
        tables = [{fold(entry["name"]): entry for entry in each[kind]} for each in documents]
        merged[kind] = []
        moved = [key for key in tables[0] if key in tables[1]] != [key for key in tables[1] if key in tables[0]]
        for key, entry in (tables[1] | tables[2] if moved else tables[2] | tables[1]).items():
            with at(text(f"place.{kind}", name=shown(entry["name"]))):
                if kept := _merged(*(table.get(key) for table in tables)):
                    merged[kind].append(kept)
    plan = Plan.read(merged, like=new)
    rows = theirs.rows if plan.game.rules.obstacles == theirs.game.rules.obstacles else mine.rows
    return replace(plan.over(theirs), rows=rows)


def _renamed(plan: Plan, base: Plan, mine: Plan) -> Plan:
    """With the names that the bench has given, so that entries can be matched by name."""
    for verb, before, after, present in (
        ("change_character", base.names, mine.names, plan.names),
        ("change_scene", base.scene_names, mine.scene_names, plan.scene_names),
    ):
        new_names = renames(before, after)
        for key, name in present.items():
            if name in new_names:
                plan, _ = plan.edited(verb, key, {"name": new_names[name]})
    return plan


def _merged_at(key: str, base: Any, mine: Any, theirs: Any) -> Any:
    with at(key):
        return _merged(base, mine, theirs)


def _merged(base: Any, mine: Any, theirs: Any) -> Any:
    if mine in (base, theirs):
        return theirs
    if theirs == base:
        return mine
    if not (isinstance(mine, dict) and isinstance(theirs, dict) and isinstance(base or {}, dict)):
        raise Refused("prep.error.clash")
    before: Document = base or {}
    values = {key: _merged_at(key, before.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
    return {key: value for key, value in values.items() if value is not None}
