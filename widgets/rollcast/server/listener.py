"""The overlay's listener: its page, its viewers' sockets and the buttons. Its thread never touches the game."""

from __future__ import annotations

import asyncio
import threading
from typing import Any

from tornado.web import HTTPError
from tornado.websocket import WebSocketHandler

from ..engine.assets import undelivered
from ..engine.background import Batched
from ..engine.core import Engine
from .buttons import Button, Presses
from .network import LOOPBACK
from .pages import GuardedHandler, Nothing, StaticFile, check_key
from .serving import WebServer
from .snapshot import Snapshot
from .sockets import SnapshotSocket, said_in
from .viewer import Viewer

MOST_VIEWERS = 500
MOST_ERROR = 300
_MOST_PIXELS = 100_000
_SPARE_MESSAGES = 50  # beyond two for each snapshot
_HEAD_START = 0.015  # the longest that the dashboard waits for the overlays
_SETTLE = 0.2  # a page that paints within this never shows as behind, and costs the dashboard nothing


class OverlayListener(WebServer["Feed"]):
    MOST_BYTES = 16_384  # viewers have little to say

    def __init__(self, port: int, key: str, engine: Engine, *, share: bool) -> None:
        self.key, self.engine = key, engine
        self.presses = Presses(lambda: self.engine)
        self.viewers: list[Viewer] = []  # as of the last count
        self.snapshot = ""
        self.served = Snapshot()  # the snapshot, as far as the serving thread has got
        self._drawing: set[Feed] = set()  # those that the dashboard is waiting for
        self._drawn = threading.Event()
        self.viewers_changed = Batched(_SETTLE, self._count_viewers)
        routes = [
            (r"/overlay/([^/]+)/?", Page),
            (r"/overlay/([^/]+)/feed", Feed),
            (r"/overlay/([^/]+)/ready\.svg", Ready),
            (r"/overlay/([^/]+)/ready", ReadySocket),
            (r"/actions/([^/]+)/+(.+)", Button, {"presses": self.presses}),
            (r"/static/([\w-]+\.(?:js|css|woff2))", StaticFile),
            (r".*", Nothing),
        ]
        super().__init__(routes, port, share=share)

    @property
    def share_urls(self) -> list[str]:
        """By the likeliest address, then by name, which may still work when the router has given out another."""
        return [self.url_at(host) for host in (*list(self.addresses)[:1], *self.names[:1])]

    def url_at(self, host: str = LOOPBACK) -> str:
        return f"http://{host}:{self.port}/overlay/{self.key}"

    def publish(self, snapshot: Snapshot) -> None:
        # An unchanged view sends nothing, so not even the timing of messages tells of secret play.
        if snapshot != self.snapshot:
            self.snapshot, drawn = snapshot, threading.Event()
            self.soon(lambda: self._offer(snapshot, drawn))
            # Redrawing the dashboard would keep the interpreter from the serving thread, and a core from the page.
            if self.sockets:
                drawn.wait(_HEAD_START)

    def stop_waiting_for(self, feed: Feed) -> None:
        self._drawing.discard(feed)
        if not self._drawing:
            self._drawn.set()

    def change_key(self, key: str) -> None:
        self.key = key
        self.soon(self._cut_off)  # ahead of any later snapshot

    def _count_viewers(self) -> None:
        viewers = [feed.viewer for feed in tuple(self.sockets)]
        if viewers != self.viewers:
            self.viewers = viewers
            self.engine.redraw()

    def _offer(self, snapshot: Snapshot, drawn: threading.Event) -> None:
        self.served = snapshot
        self._drawing, self._drawn = {feed for feed in self.sockets if feed.keeps_up}, drawn
        for feed in tuple(self.sockets):
            feed.offer(snapshot)
        if not self._drawing:
            drawn.set()
        self.loop.call_later(_HEAD_START, self.viewers_changed)  # it starts a thread, which would hold the pages up

    def _cut_off(self) -> None:
        for feed in tuple(self.sockets):
            if feed.key != self.key:
                feed.drop()


class KeyedHandler(GuardedHandler):
    """Its path starts with the overlay's key."""

    server: OverlayListener

    def prepare(self) -> None:
        super().prepare()
        self.key = self.path_args[0]
        check_key(self.key, self.server.key)


class Page(KeyedHandler):
    def get(self, key: str) -> None:
        self.send_page("overlay.html")


class Ready(KeyedHandler):
    """The launcher's probe, from a file:// or http://absolute page. It says only that the key is right."""

    ANY_ORIGIN = True

    def get(self, key: str) -> None:
        self.set_header("Content-Type", "image/svg+xml")
        self.write('<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>')


class ReadySocket(KeyedHandler, WebSocketHandler):
    """The same probe for a newer OBS, which lets only a WebSocket reach this computer. It says as little."""

    ANY_ORIGIN = True

    def open(self, *args: str, **kwargs: str) -> None:
        self.close(1000, "rollcast")


class Feed(KeyedHandler, SnapshotSocket):
    """One viewer's WebSocket. Snapshots go out; what comes back only describes the viewer, and can never act."""

    _drawn = _painted = _heard = 0

    def prepare(self) -> None:
        super().prepare()
        if len(self.server.sockets) >= MOST_VIEWERS:
            raise HTTPError(503)

    def open(self, *args: str, **kwargs: str) -> None:
        if self.key != self.server.key:  # rotated during the handshake
            self.drop()
            return
        self.set_nodelay(True)
        self.trust()
        self._delivered: set[str] = set()
        self._viewer = Viewer(width=None, height=None, obs=False, painted=False, roll=False, error=None)
        self.server.sockets[self] = None
        if self.server.served:
            self.offer(self.server.served)
        self.server.viewers_changed()

    def message_for(self, snapshot: Snapshot) -> str:
        return snapshot.beside("assets", undelivered(snapshot.assets, self._delivered))

    @property
    def viewer(self) -> Viewer:
        return {**self._viewer, "painted": 0 < self._sent == self._painted and self._waiting is None}

    @property
    def keeps_up(self) -> bool:
        """Whether the page has drawn all that it was sent. Only such a page is waited for."""
        return 0 < self._sent == self._drawn

    async def on_message(self, message: str | bytes) -> None:
        said = said_in(message) or {}
        if "ping" in said:
            await self.tell_time(said["ping"])
        elif said:
            self._hear(said)
            self.server.viewers_changed()
        self._heard += 1
        # Nothing more is read during the wait, so a chatty page can't take the kernel's time.
        if self._heard > 2 * self._sent + _SPARE_MESSAGES:
            await asyncio.sleep(0.02)

    def _hear(self, said: dict[str, Any]) -> None:
        painted, error, hello = said.get("painted"), said.get("error"), said.get("hello")
        if said.get("drawn") == self._sent:
            self._drawn = self._sent
            self.server.stop_waiting_for(self)
        if type(painted) is int and self._painted < painted <= self._sent:
            self._painted = painted
        if isinstance(error, str) and error:
            self._viewer["error"] = "".join(each if each.isprintable() else " " for each in error[:MOST_ERROR])
        if "roll" in said:
            self._viewer["roll"] = said["roll"] is True
        if isinstance(hello, dict):
            self._viewer["width"], self._viewer["height"] = _pixels(hello.get("width")), _pixels(hello.get("height"))
            self._viewer["obs"] = hello.get("obs") is True

    def on_close(self) -> None:
        self.server.sockets.pop(self, None)
        self.server.stop_waiting_for(self)
        self.server.viewers_changed()


def _pixels(value: Any) -> int | None:
    return round(value) if type(value) in (int, float) and 0 <= value <= _MOST_PIXELS else None
