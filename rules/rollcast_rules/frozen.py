"""A read-only, hashable mapping for the frozen values of the rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

V = TypeVar("V")


class Frozen(Mapping[str, V]):
    __slots__ = ("_items",)

    def __init__(self, items: Mapping[str, V] | Iterable[tuple[str, V]] = ()) -> None:
        self._items: dict[str, V] = dict(items._items if isinstance(items, Frozen) else items)

    def __getitem__(self, key: str) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)

    def __or__(self, changes: Mapping[str, V]) -> Frozen[V]:
        return Frozen({**self._items, **changes})

    def without(self, *keys: str) -> Frozen[V]:
        return Frozen({key: value for key, value in self._items.items() if key not in keys})
