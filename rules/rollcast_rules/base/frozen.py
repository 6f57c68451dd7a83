"""A read-only, hashable mapping for the frozen values of the rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NoReturn, TypeVar

V = TypeVar("V")


class Frozen(dict[str, V]):
    """A mapping that can't be changed, and so can be a field of a scene. `|` gives a copy with changes."""

    # It is a dict, since every command reads many of these and any other mapping is several times slower.
    __slots__ = ("_hash",)
    _hash: int

    def _refuse(self, *_: object, **_more: object) -> NoReturn:
        raise TypeError("A Frozen can't be changed. Make a copy with | or without().")

    __setitem__ = __delitem__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        if not hasattr(self, "_hash"):  # a cast is the key of several caches
            self._hash = hash(frozenset(self.items()))
        return self._hash

    def __reduce__(self) -> tuple[type, tuple[dict[str, V]]]:
        return Frozen, (dict(self),)

    def __or__(self, changes: Mapping[str, V]) -> Frozen[V]:  # type: ignore[override]
        return Frozen({**self, **changes})

    __ior__ = __or__  # type: ignore[assignment]

    def without(self, *keys: str) -> Frozen[V]:
        """Returns a copy that lacks these keys."""
        return Frozen({key: value for key, value in self.items() if key not in keys})


def differing(one: Mapping[str, V], other: Mapping[str, V]) -> list[str]:
    """The keys under which the two do not hold the very same object."""
    if one is other:
        return []
    changed = [key for key, value in one.items() if other.get(key) is not value]
    return changed + [key for key in other if key not in one]
