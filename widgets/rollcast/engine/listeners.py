"""Who is told of a change, and in what order."""

from __future__ import annotations

from collections.abc import Callable

from .locking import afterwards

Listener = Callable[[], None]
# The overlay never waits for a notebook. Observers may be users' own code, and run once the lock is let go.
# A vote comes before them all, since a change may end it.
BALLOT, OVERLAY, PHONES, WIDGETS, OBSERVERS = range(5)


class Listeners:
    def __init__(self) -> None:
        self._ranks: dict[Listener, int] = {}

    def add(self, listener: Listener, rank: int) -> None:
        self._ranks[listener] = rank

    def remove(self, listener: Listener) -> None:
        self._ranks.pop(listener, None)

    def redraw(self) -> None:
        try:
            self._draw()
        except KeyboardInterrupt:  # or else the overlay would stay a step behind
            self._draw()
            raise

    def tell_all(self) -> None:
        self.redraw()
        for listener in self._of(OBSERVERS):
            afterwards(listener)

    def _draw(self) -> None:
        for listener in self._of(BALLOT, OVERLAY, PHONES, WIDGETS):
            listener()

    def _of(self, *ranks: int) -> list[Listener]:
        listeners = self._ranks.copy()  # other threads add to it
        return [each for rank in ranks for each, own in listeners.items() if own == rank]
