"""Telling which obstacle, card or renamed entry is which, where nothing but their values says so."""

from __future__ import annotations

from collections.abc import Sequence

from rollcast_rules.base.fields import Document


def likely_origins(old: Sequence[Document], new: Sequence[Document]) -> list[int | None]:
    """Returns each new entry's index among the old, or None. The pairs that have most in common are matched first."""

    def likeness(i: int, j: int) -> tuple[int, ...]:
        was, now = old[i], new[j]
        shared = [key for key in was if was[key] == now.get(key)]
        overlaps = "from" in was and was["from"] <= now["to"] and now["from"] <= was["to"]
        return was == now, "name" in shared, len(shared), overlaps, (i, len(old)) == (j, len(new))

    pairs = {(i, j): likeness(i, j) for i in range(len(old)) for j in range(len(new))}
    origins: list[int | None] = [None] * len(new)
    for i, j in sorted(pairs, key=lambda pair: (pairs[pair], -abs(pair[0] - pair[1])), reverse=True):
        if any(pairs[i, j]) and origins[j] is None and i not in origins:
            origins[j] = i
    return origins
