"""Slow work that must not hold up a click."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..files.browser import IN_BROWSER

# Python lets a busy thread run on for 5 ms each time that another wants its turn, which a click does a dozen times.
_TURN_SECONDS = 0.0001
_PAUSE_SECONDS = 0.01
_usual = sys.getswitchinterval()
_busy: set[object] = set()


@contextmanager
def giving_way() -> Iterator[None]:
    job = object()
    try:
        _busy.add(job)
        sys.setswitchinterval(_TURN_SECONDS)
        yield
    finally:
        _busy.discard(job)
        if not _busy:
            sys.setswitchinterval(_usual)


def in_background(name: str, work: Callable[[], object], *, busy: bool = True) -> bool:
    """False where there are no threads, as in a browser-side kernel. The work has then not been started."""
    try:
        threading.Thread(target=giving_way()(work) if busy else work, name=f"rollcast-{name}", daemon=True).start()
    except RuntimeError:
        return False
    return True


def step_by_step(name: str, step: Callable[[], bool]) -> bool:
    """Take steps in the background until one answers False. In a browser they are taken between clicks."""
    if not IN_BROWSER:
        return in_background(name, lambda: all(iter(step, False)))
    import asyncio

    asyncio.get_event_loop().call_later(_PAUSE_SECONDS, lambda: step() and step_by_step(name, step))
    return True
