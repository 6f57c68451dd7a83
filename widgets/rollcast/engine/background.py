"""Slow work that must not hold up a click."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable

from ..files.browser import IN_BROWSER
from ..files.turns import pause_for

_PAUSE_SECONDS = 0.01


def in_background(name: str, work: Callable[[], object], *, behind: threading.RLock | None = None) -> bool:
    """Start `work` on a thread, which pauses while another holds the lock that it is `behind`.

    Returns False, and starts nothing, where there are no threads, as in a browser.
    """

    def run() -> None:
        pause_for(behind)
        work()

    try:
        threading.Thread(target=run, name=f"rollcast-{name}", daemon=True).start()
    except RuntimeError:
        return False
    return True


class Batched:
    """Runs `work` on a thread a moment after it is called, once for all the calls that come meanwhile."""

    def __init__(self, seconds: float, work: Callable[[], object]) -> None:
        self._seconds, self._work, self._due = seconds, work, False

    def __call__(self) -> None:
        if not self._due:
            self._due = True
            in_background("batch", self._run)

    def _run(self) -> None:
        time.sleep(self._seconds)
        self._due = False
        self._work()


def step_by_step(name: str, step: Callable[[], bool]) -> bool:
    """Take steps in the background until one returns False. In a browser they are taken between clicks."""
    if not IN_BROWSER:
        return in_background(name, lambda: all(iter(step, False)))
    import asyncio

    asyncio.get_event_loop().call_later(_PAUSE_SECONDS, lambda: step() and step_by_step(name, step))
    return True
