"""Keeping a field that was changed in play through mistyped edits of the file."""

from __future__ import annotations

from typing import TypeAlias

from ..base.fields import Document
from ..base.frozen import Frozen

# What play had made of a field, by its path and then by what the file said of it.
EarlierFields: TypeAlias = Frozen[Frozen[object]]


def with_earlier_fields(
    documents: list[Document], earlier: EarlierFields, *, path: str = ""
) -> tuple[Document, EarlierFields]:
    """Returns the merged entry with the fields that are back, and what to remember for the next edit.

    The `documents` are the entry before and after the edit, as it was in play, and merged. A field that was changed in
    play gives way to an edit, and is back when the file says what it said before.
    """
    old, new, merged = documents[0], documents[1], dict(documents[-1])
    for key in (each for each in old | new if old.get(each) != new.get(each)):
        place, values = f"{path}\n{key}", [each.get(key) for each in documents]
        if len(tables := [each for each in values if isinstance(each, dict)]) == len(values):
            merged[key], earlier = with_earlier_fields(tables, earlier, path=place)
            continue
        was, said, played, _ = values
        versions = earlier.get(place, Frozen[object]())
        if played not in (was, said):
            versions = Frozen(dict.fromkeys((*versions, repr(was)), played))
        if repr(said) in versions:
            merged[key], versions = versions[repr(said)], Frozen()
        earlier = earlier | {place: versions} if versions else earlier.without(place)
    return {key: value for key, value in merged.items() if value is not None}, earlier
