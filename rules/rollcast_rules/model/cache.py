"""A cache that is bounded in bytes, and safe to share between threads without a lock."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import count
from typing import Any

# Charged to every entry for its key and its wrappers, which also bounds the number of entries.
ENTRY_BYTES = 64_000


@dataclass
class _Entry:
    value: object
    size: int
    used: int


class Cache:
    """The least recently used entries go first.

    A writer builds a new table and swaps it in, so a reader never waits or sees half a change. Of two writers at once
    one may lose its entry, which costs only the time to work it out again.
    """

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self._entries: dict[Hashable, _Entry] = {}
        self._uses = count()
        # Entered around each large solve. Whoever starts threads puts a lock here, to bound the memory.
        self.large_solve: AbstractContextManager[object] = nullcontext()

    def get(self, key: Hashable) -> Any:
        entry = self._entries.get(key)
        if entry is None:
            return None
        entry.used = next(self._uses)
        return entry.value

    def put(self, key: Hashable, value: object, size: int = 0) -> None:
        if size + ENTRY_BYTES > self.most_bytes:
            return
        entries = self._entries.copy()
        entries[key] = _Entry(value, size + ENTRY_BYTES, next(self._uses))
        excess = sum(entry.size for entry in entries.values()) - self.most_bytes
        if excess > 0:
            for old in sorted(entries.items(), key=lambda item: item[1].used):
                excess -= entries.pop(old[0]).size
                if excess <= 0:
                    break
        self._entries = entries

    def clear(self) -> None:
        self._entries = {}


# For scenes in play. Sweeps and tuning keep their own, so that they never push a live chase out.
SHARED = Cache(160_000_000)
SCRATCH_BYTES = 32_000_000
