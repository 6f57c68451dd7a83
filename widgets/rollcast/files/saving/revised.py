"""Plain data that remembers where it came from, so that its comments can follow it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any


class RevisedTable(dict[str, Any]):
    def __init__(self) -> None:
        super().__init__()
        self.old_keys: dict[str, str] = {}  # of the keys that were renamed


class RevisedList(list[Any]):
    def __init__(self, items: Iterable[tuple[int | None, Any]]) -> None:
        """Each item, after its index in the file's list or None if it is new."""
        pairs = list(items)
        super().__init__(item for _, item in pairs)
        self.origins = [origin for origin, _ in pairs]


def old_key(table: dict[str, Any], key: str) -> str:
    return table.old_keys.get(key, key) if isinstance(table, RevisedTable) else key


def same(old: object, new: object) -> bool:
    """Equal, also in the order of keys."""
    return old is new or repr(old) == repr(new)
