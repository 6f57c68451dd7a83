"""A cast as rows for `to_csv`, under headers that read back as the same fields."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import astuple

from rollcast_rules import Character

_PLAIN = ("name", "player", "move", "hp", "max_hp", "pace", "fatigue")
_IF_ANY = ("armour", "defence", "short", "colour", "portrait")
_TABLES = ("pools", "max_pools", "percent", "attributes", "skills")


def roster_rows(characters: Iterable[Character]) -> list[list[object]]:
    cast = list(characters)
    plain = [*_PLAIN, *(field for field in _IF_ANY if any(getattr(each, field) is not None for each in cast))]
    values = [(table, key) for table in _TABLES for key in {k: None for each in cast for k in getattr(each, table)}]
    numbers = range(1, 1 + max((len(each.attacks) for each in cast), default=0))
    attacks = [f"attack {number}{part}" for number in numbers for part in ("", " value", " damage")]
    rows: list[list[object]] = [[*plain, *(f"{table}.{key}" for table, key in values), *attacks]]
    for each in cast:
        row = [*(getattr(each, field) for field in plain), *(getattr(each, table).get(key) for table, key in values)]
        row += [part for attack in each.attacks for part in astuple(attack)]
        rows.append(row + [None] * (len(rows[0]) - len(row)))
    return rows
