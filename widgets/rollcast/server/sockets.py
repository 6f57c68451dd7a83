"""A WebSocket that sends whole snapshots."""

from __future__ import annotations

import asyncio
import json
import time
from contextlib import suppress
from typing import Any

from tornado.iostream import IOStream
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from .snapshot import Snapshot


class SnapshotSocket(WebSocketHandler):
    """One write in flight, and the latest snapshot wins: a client that never reads costs no memory."""

    _writing = False
    _waiting: Snapshot | None = None
    _sent = 0

    def trust(self) -> None:
        """It has shown a key, so it no longer makes way for newcomers."""
        self.settings["http"].strangers.pop(self._stream, None)

    def message_for(self, snapshot: Snapshot) -> str:
        raise NotImplementedError

    async def reply(self, message: dict[str, Any]) -> None:
        """Returns once it is written, and nothing is read meanwhile, so unread replies can't pile up."""
        with suppress(WebSocketClosedError):
            await self.write_message(message)

    async def tell_time(self, ping: object) -> None:
        """Answers a ping with this computer's time, by which the page counts down."""
        await self.reply({"now": time.time(), "ping": ping if isinstance(ping, int) else None})

    def on_ping(self, data: bytes) -> None:
        # Tornado queues a pong for each ping, read or not.
        if self._backed_up():
            self.drop()

    def drop(self, code: int = 1001) -> None:
        stream = self._stream
        self.close(code)
        if stream:
            stream.close()
        self.on_close()

    def offer(self, snapshot: Snapshot) -> None:
        if self._writing:
            self._waiting = snapshot
            return
        try:
            written = self.write_message(self.message_for(snapshot))
        except WebSocketClosedError:
            return
        self._sent += 1
        self._writing = self._backed_up()
        written.add_done_callback(self._written if self._writing else ignore_failure)

    @property
    def _stream(self) -> IOStream | None:
        return getattr(self.ws_connection, "stream", None)

    def _backed_up(self) -> bool:
        return bool(self._stream and self._stream.writing())

    def _written(self, written: asyncio.Future[None]) -> None:
        self._writing = False
        waiting, self._waiting = self._waiting, None
        if not written.cancelled() and written.exception() is None and waiting is not None:
            self.offer(waiting)


def said_in(message: str | bytes) -> dict[str, Any] | None:
    """Returns what a client said, if it is a JSON object."""
    try:
        said = json.loads(message) if isinstance(message, str) else None
    except (ValueError, RecursionError):
        return None
    return said if isinstance(said, dict) else None


def ignore_failure(written: asyncio.Future[None]) -> None:
    """Or else asyncio would log each write to a socket that has closed."""
    if not written.cancelled():
        written.exception()
