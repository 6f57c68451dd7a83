"""Keeps a server's connections within what the process can hold, so that the game can always open its journal."""

from __future__ import annotations

import socket
import sys
from collections import Counter
from typing import Any, ClassVar
from weakref import WeakSet

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

MOST_CONNECTIONS = 3000  # of all the servers in a process
MOST_STRANGERS = 500  # of one server
_KEPT_FILES = 256  # for the kernel and the game
_TURN_BYTES = 2048


def _most_connections() -> int:
    if sys.platform == "win32":  # its sockets don't count as open files
        return MOST_CONNECTIONS
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return MOST_CONNECTIONS if files < 0 else min(MOST_CONNECTIONS, max(files - _KEPT_FILES, files // 4))


class CappedServer(HTTPServer):
    """A connection is a stranger until it shows a key. Strangers make way, so there is always room for a new one."""

    _all: ClassVar[WeakSet[CappedServer]] = WeakSet()

    def initialize(self, *args: Any, **kwargs: Any) -> None:
        super().initialize(*args, **kwargs)
        self.streams: set[IOStream] = set()
        self.strangers: dict[IOStream, str] = {}  # with their addresses, in order of arrival
        CappedServer._all = WeakSet([*self._all, self])  # a new one, since other threads read it

    @property
    def is_crowded(self) -> bool:
        """Whether trusted connections leave too little room for the next one to load its page."""
        return len(self.streams) - len(self.strangers) > self._room() * 3 // 4

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if self.strangers and (len(self.strangers) >= MOST_STRANGERS or len(self.streams) >= self._room()):
            # The oldest from the busiest address, so that one device can push out only itself.
            ((busiest, _),) = Counter(self.strangers.values()).most_common(1)
            next(each for each, own in self.strangers.items() if own == busiest).close()
        stream = _Stream(stream.socket, self)
        self.streams.add(stream)
        self.strangers[stream] = address[0]
        super().handle_stream(stream, address)

    def _room(self) -> int:
        most = _most_connections()
        return max(most - sum(len(each.streams) for each in self._all if each is not self), most // 4)


class _Stream(IOStream):
    _has_turn = False

    def __init__(self, connection: socket.socket, server: CappedServer) -> None:
        super().__init__(connection, read_chunk_size=_TURN_BYTES)
        self._server = server

    def read_from_fd(self, buf: bytearray | memoryview) -> int | None:
        # Older Tornados serve nobody else for as long as one connection has more to read.
        self._has_turn = not self._has_turn
        return super().read_from_fd(buf) if self._has_turn else None

    def close_fd(self) -> None:
        self._server.streams.discard(self)
        self._server.strangers.pop(self, None)
        super().close_fd()
