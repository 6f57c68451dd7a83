"""What a refusal calls a field: its key in a file or a Python call, and its label in a widget's form."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from .text import CATALOGUE, Param, Phrase, Text, has_reader, text

_GROUPS = ("field", "skill", "rung", "terrain", "value", "brand")
# The fields whose label is not filed under their own key.
_LABELS = {
    "name": "place.name",
    "dice": "ui.tray-dice",
    "target": "ui.tray-target",
    "label": "ui.tray-label",
    "faces": "ui.real-dice",
    "difficulty_faces": "die.difficulty",
    "gaps": "air.gap",
    "value": "field.stunt",
    "follow": "ui.split",
    "phrase": "ui.phrase",
    "ladder": "prep.ladder",
    "terrains": "field.terrain",
    "sight": "prep.chase.number",
    "obstacle": "air.obstacle",
    "from": "prep.from",
    "to": "prep.to",
    "setback": "prep.setback",
    "ways": "prep.way",
    "dice_per_point": "prep.rule.dice_per_point",
    "dice_cap": "prep.rule.dice_cap",
    "seconds": "ui.vote-seconds",
    "grace": "ui.vote-grace",
    "party_pools": "field.pools",
    "text": "ui.card-text",
    "place": "ui.card-place",
    "image": "ui.card-image",
    "bonus": "air.bonus",
    "total": "air.total",
    "payer": "ui.who-pays",
    "modifiers": "field.modifier",
    "may_change": "prep.may-change",
    "brand": "prep.page.brand",
}


class FieldName(Text):
    def __str__(self) -> str:
        label = _label_of(self.key)
        return str(text(label)) if label and has_reader() else self.key


def _label_of(key: str) -> str | None:
    return _LABELS.get(key) or next((each for group in _GROUPS if (each := f"{group}.{key}") in CATALOGUE), None)


class _AtField(Text):
    def __str__(self) -> str:
        params = dict(self.params)
        first, *rest = cast("tuple[Phrase, ...]", params["place"])
        if isinstance(first, FieldName) and has_reader() and not _label_of(first.key):  # no form has a box for it
            return str(text(self.key, **params | {"place": tuple(rest)}) if rest else params["reason"])
        return super().__str__()


def located(place: tuple[Phrase, ...], reason: Text) -> Text:
    """Returns a refusal's reason after its place, with its fields named for the reader."""
    if isinstance(place[0], str) and not place[0].isidentifier():  # a file, where the GM must find the key
        return text("error.at", place=place, reason=_by_key(reason))
    fields = tuple(FieldName(each) if isinstance(each, str) else each for each in place)
    return _AtField("error.at", (("place", fields), ("reason", reason)))


def _by_key(phrase: Text) -> Text:
    return replace(phrase, params=tuple((name, _param_by_key(each)) for name, each in phrase.params))


def _param_by_key(param: Param) -> Param:
    if isinstance(param, tuple):
        return tuple(map(_param_by_key, param))
    return param.key if isinstance(param, FieldName) else _by_key(param) if isinstance(param, Text) else param
