"""Long work on a thread pauses while a click is carried out.

Otherwise each write of the click would hand the interpreter to that thread, which keeps it for 5 ms.
"""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
_LONGEST_PAUSE = 0.05  # seconds; after a pause this long, the work goes on for as long


class _Turns(threading.local):
    lock: threading.RLock | None = None
    next_pause = 0.0


_own = _Turns()


def pause_for(lock: threading.RLock | None) -> None:
    """Have this thread's pauses wait for whoever holds this lock."""
    _own.lock = lock


def pause() -> None:
    if _own.lock is None or monotonic() < _own.next_pause:
        return
    if _own.lock.acquire(timeout=_LONGEST_PAUSE):
        _own.lock.release()
    else:
        _own.next_pause = monotonic() + _LONGEST_PAUSE


def with_pauses(items: Iterable[T]) -> Iterator[T]:
    for each in items:
        pause()
        yield each
