"""Visible text as catalogue keys, so that each reader can get it in their own language."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from typing import TypeAlias

# An entry is a template, or one template for each plural form of its `count`.
CATALOGUE: dict[str, str | dict[str, str]] = {
    key: entry
    for part in (files("rollcast_rules") / "catalogue" / "en").iterdir()
    if part.name.endswith(".json")
    for key, entry in json.loads(part.read_text(encoding="utf-8")).items()
}


@dataclass(frozen=True)
class Text:
    key: str
    params: tuple[tuple[str, Param], ...] = ()

    def __str__(self) -> str:
        params = dict(self.params)
        entry = CATALOGUE[self.key]
        template = entry if isinstance(entry, str) else entry["one" if params["count"] == 1 else "other"]
        return template.format_map({name: _written(value) for name, value in params.items()})


# A plain string is the user's own text: it is never looked up or translated.
Phrase: TypeAlias = "Text | str"
Param: TypeAlias = "Phrase | float | tuple[Param, ...]"


def text(key: str, /, **params: Param) -> Text:
    return Text(key, tuple(params.items()))


def label(group: str, key: str) -> Phrase:
    """The catalogue's name for a built-in key, or the key itself when the GM made it up."""
    return text(f"{group}.{key}") if f"{group}.{key}" in CATALOGUE else key[:1].upper() + key[1:]


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def listed(items: Iterable[Param], most: int = 12) -> tuple[Param, ...]:
    everything = tuple(items)
    return everything if len(everything) <= most else (*everything[:most], "…")


def _written(value: Param) -> str:
    if isinstance(value, tuple):
        return ", ".join(_written(item) for item in value)
    if isinstance(value, int | float):
        return f"{value:.10g}".replace("-", "−")
    return str(value)
