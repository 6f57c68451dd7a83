"""Combining the bench's edits with those made to the file meanwhile."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import fold
from rollcast_rules.base.text import text
from rollcast_rules.game.identity import SORTS

from .edits import performed
from .plan import Plan

_NAMED = ("character", "scene", "roll")


def combined(base: Plan, mine: Plan, theirs: Plan) -> Plan:
    """Both sets of changes to `base`. Where they disagree it refuses, since either choice would lose one."""
    old, new = _renamed(base, base, mine), _renamed(theirs, base, mine)
    documents = [plan.document for plan in (old, mine, new)]
    merged = _merged(*({key: each[key] for key in each if key not in _NAMED} for each in documents))
    for kind in _NAMED:
        tables = [{fold(entry["name"]): entry for entry in each[kind]} for each in documents]
        merged[kind] = []
        moved = [key for key in tables[0] if key in tables[1]] != [key for key in tables[1] if key in tables[0]]
        for key, entry in (tables[1] | tables[2] if moved else tables[2] | tables[1]).items():
            with at(text(f"place.{kind}", name=shown(entry["name"]))):
                if kept := _merged(*(table.get(key) for table in tables)):
                    merged[kind].append(kept)
    plan = Plan.read(merged, like=new)
    return replace(plan, rows=theirs.rows if plan.game.rules.obstacles == theirs.game.rules.obstacles else mine.rows)


def _renamed(plan: Plan, base: Plan, mine: Plan) -> Plan:
    """With the names that the bench has given, so that entries can be matched by name."""
    for sort, verb in zip(SORTS, ("change_character", "change_scene"), strict=True):
        new_names = base.renamed_in(mine, sort)
        for key, name in plan.names[sort].items():
            if name in new_names:
                plan, _ = performed(verb, plan, key, {"name": new_names[name]})
    return plan


def _merged(base: Any, mine: Any, theirs: Any) -> Any:
    if mine in (base, theirs):
        return theirs
    if theirs == base:
        return mine
    if not (isinstance(mine, dict) and isinstance(theirs, dict) and isinstance(base or {}, dict)):
        raise Refused("prep.error.clash")
    values = {}
    for key in theirs | mine:
        with at(key):
            values[key] = _merged((base or {}).get(key), mine.get(key), theirs.get(key))
    return {key: value for key, value in values.items() if value is not None}
