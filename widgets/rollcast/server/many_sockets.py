"""On Windows, Python's select() takes 512 sockets and fails on more. A room full of phones opens more."""

from __future__ import annotations

import select
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey, SelectSelector

_BATCH = 500
_LONGEST_WAIT = 0.01  # seconds, since the other batches go unheard meanwhile

Ready = list[tuple[SelectorKey, int]]


class ManySockets(SelectSelector):
    def select(self, timeout: float | None = None) -> Ready:
        if len(self.get_map()) <= _BATCH:
            return super().select(timeout)
        keys = list(self.get_map().values())
        ready = [each for at in range(_BATCH, len(keys), _BATCH) for each in _ready(keys[at : at + _BATCH], 0)]
        # The oldest include the listener, and the socket by which other threads wake the loop.
        wait = 0 if ready else _LONGEST_WAIT if timeout is None else min(max(timeout, 0), _LONGEST_WAIT)
        return _ready(keys[:_BATCH], wait) + ready


def _ready(keys: list[SelectorKey], wait: float) -> Ready:
    reading, writing = ([key.fd for key in keys if key.events & event] for event in (EVENT_READ, EVENT_WRITE))
    readable, writable, _ = (set(each) for each in select.select(reading, writing, [], wait))
    events = ((key, EVENT_READ * (key.fd in readable) | EVENT_WRITE * (key.fd in writable)) for key in keys)
    return [each for each in events if each[1]]
