"""A read-only, hashable mapping for the frozen values of the rules."""

from __future__ import annotations

from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from typing import TypeVar

V = TypeVar("V")


class Frozen(Mapping[str, V]):
    """A mapping that can't be changed, and so can be a field of a scene. `|` gives a copy with changes."""

    __slots__ = ("_hash", "_items")
    _hash: int

    def __init__(self, items: Mapping[str, V] | Iterable[tuple[str, V]] = ()) -> None:
        self._items: dict[str, V] = dict(items._items if isinstance(items, Frozen) else items)

    def __getitem__(self, key: str) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    # Mapping's own versions of these are several times slower, and every command uses them.
    def __contains__(self, key: object) -> bool:
        return key in self._items

    def keys(self) -> KeysView[str]:
        return self._items.keys()

    def values(self) -> ValuesView[V]:
        return self._items.values()

    def items(self) -> ItemsView[str, V]:
        return self._items.items()

    def __eq__(self, other: object) -> bool:
        return self._items == (other._items if isinstance(other, Frozen) else other)

    def __hash__(self) -> int:
        if not hasattr(self, "_hash"):  # a cast is the key of several caches
            self._hash = hash(frozenset(self._items.items()))
        return self._hash

    def __repr__(self) -> str:
        return repr(self._items)

    def __or__(self, changes: Mapping[str, V]) -> Frozen[V]:
        return Frozen(self._items | Frozen(changes)._items)

    def without(self, *keys: str) -> Frozen[V]:
        """Returns a copy that lacks these keys."""
        return Frozen({key: value for key, value in self._items.items() if key not in keys})


def differing(one: Mapping[str, V], other: Mapping[str, V]) -> list[str]:
    """The keys under which the two do not hold the very same object."""
    if one is other:
        return []
    first, second = (each._items if isinstance(each, Frozen) else each for each in (one, other))
    changed = [key for key, value in first.items() if second.get(key) is not value]
    return changed + [key for key in second if key not in first]
