"""Learners' names. Nobody types one, so nothing rude gets onto the projector."""

from __future__ import annotations

import secrets
from collections.abc import Collection
from functools import cache

from rollcast_rules.base.text import current_language, in_language, text


@cache
def all_names(language: str) -> tuple[str, ...]:
    """In the same order in each language. Every animal is masculine in French and Czech, so any quality agrees."""
    with in_language(language):
        qualities, animals = (str(text(key)).split(", ") for key in ("class.qualities", "class.animals"))
        return tuple(str(text("class.name", quality=quality, animal=each)) for each in animals for quality in qualities)


def name_of(number: int, language: str | None = None) -> str:
    names = all_names(language or current_language())
    repeat, index = divmod(number, len(names))
    return f"{names[index]} {repeat + 1}" if repeat else names[index]


def free_number(taken: Collection[int]) -> int:
    """Returns a random name's number. Once every name is taken, they come round again as "Calm Lynx 2"."""
    names = len(all_names("en"))
    return secrets.choice([number for number in range(names * (len(taken) // names + 1)) if number not in taken])
