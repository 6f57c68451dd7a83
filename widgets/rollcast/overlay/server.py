"""Serves the overlay page and its WebSocket from a thread of its own. It never touches the game."""

from __future__ import annotations

import asyncio
import errno
import hmac
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from rollcast_rules.errors import Refused

from ..widget import STATIC

LOOPBACK = "127.0.0.1"
_MOST_BYTES = 4096  # viewers have nothing to say
_TYPES = {"html": "text/html; charset=utf-8", "js": "text/javascript", "css": "text/css", "woff2": "font/woff2"}
_POLICY = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; img-src data:"


class Server:
    def __init__(self, port: int, key: str, on_viewers: Callable[[], None]) -> None:
        # Bound in the caller's thread, so that a taken port is reported in the cell.
        try:
            sockets = bind_sockets(port, LOOPBACK, backlog=512)
        except OSError as error:
            taken = error.errno in (errno.EADDRINUSE, errno.EACCES)
            raise Refused("error.port-taken" if taken else "error.no-socket", port=port, reason=str(error)) from None
        self.port: int = sockets[0].getsockname()[1]
        self.key = key
        self.snapshot = ""
        self.served = ""  # the snapshot, as far as the serving thread has got
        self.feeds: set[_Feed] = set()
        self._on_viewers = on_viewers
        # The dashboard is told from another thread, since serving must never wait for the game's lock.
        self._messenger = ThreadPoolExecutor(1, "rollcast-viewers")
        # Tornado needs a selector loop, which is not the default on Windows.
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(sockets,), name="rollcast-overlay", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/overlay/{self.key}"

    @property
    def viewers(self) -> int:
        return len(self.feeds)

    def publish(self, snapshot: str) -> None:
        # An unchanged view sends nothing, so not even the timing of messages tells of secret play.
        if snapshot != self.snapshot:
            self.snapshot = snapshot
            self._loop.call_soon_threadsafe(self._offer, snapshot)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(timeout=5)
        self._messenger.shutdown(wait=False, cancel_futures=True)

    def viewers_changed(self) -> None:
        if not self._stopping.is_set():
            self._messenger.submit(self._on_viewers)

    def _offer(self, snapshot: str) -> None:
        self.served = snapshot
        for feed in tuple(self.feeds):
            feed.offer(snapshot)

    def _run(self, sockets: list[Any]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(sockets))

    async def _serve(self, sockets: list[Any]) -> None:
        own = {"server": self}
        application = Application(
            [
                (r"/overlay/([^/]+)/?", _Page, own),
                (r"/overlay/([^/]+)/feed", _Feed, own),
                (r"/static/([\w-]+\.(?:js|css|woff2))", _Asset, own),
            ],
            websocket_max_message_size=_MOST_BYTES,
            compress_response=True,
            log_function=lambda _handler: None,  # a logged address would put the key in the notebook
            default_handler_class=_Guarded,
            default_handler_args=own,
        )
        http = HTTPServer(application, max_body_size=_MOST_BYTES)
        http.add_sockets(sockets)
        await self._stopping.wait()
        http.stop()
        for feed in tuple(self.feeds):
            feed.drop()
        await http.close_all_connections()


@cache
def _asset(name: str) -> bytes:
    return (STATIC / "overlay" / name).read_bytes()


class _Guarded(RequestHandler):
    def initialize(self, server: Server) -> None:
        self.server = server

    def prepare(self) -> None:
        # A foreign Host is a web page that has pointed its own name at this machine.
        hosts = [f"{name}:{self.server.port}" for name in (LOOPBACK, "localhost")]
        origin = self.request.headers.get("Origin")
        if self.request.host.lower() not in hosts or origin not in (None, *(f"http://{host}" for host in hosts)):
            raise HTTPError(403)
        if type(self) is _Guarded:
            raise HTTPError(404)

    def check_key(self, key: str) -> None:
        if not hmac.compare_digest(key.encode(), self.server.key.encode()):
            raise HTTPError(404)

    def send_asset(self, name: str) -> None:
        try:
            self.write(_asset(name))
        except FileNotFoundError:
            raise HTTPError(404) from None
        self.set_header("Content-Type", _TYPES[name.rpartition(".")[2]])
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Referrer-Policy", "no-referrer")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        # OBS would put an error page on air, so it is an empty one.
        self.finish()

    def log_exception(self, *details: Any) -> None:
        pass


class _Page(_Guarded):
    def get(self, key: str) -> None:
        self.check_key(key)
        self.set_header("Content-Security-Policy", f"{_POLICY}; connect-src 'self' ws://{self.request.host}")
        self.send_asset("overlay.html")


class _Asset(_Guarded):
    def get(self, name: str) -> None:
        self.send_asset(name)


class _Feed(_Guarded, WebSocketHandler):
    """One write in flight, and the latest snapshot wins: a viewer that never reads costs no memory."""

    _writing = False
    _waiting: str | None = None

    async def get(self, key: str) -> None:
        self.check_key(key)
        await super().get(key)

    def check_origin(self, origin: str) -> bool:
        return True  # `prepare` has checked it

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.server.feeds.add(self)
        if self.server.served:
            self.offer(self.server.served)
        self.server.viewers_changed()

    def on_message(self, message: str | bytes) -> None:
        pass

    def on_close(self) -> None:
        self.server.feeds.discard(self)
        self.server.viewers_changed()

    def drop(self) -> None:
        stream = getattr(self.ws_connection, "stream", None)
        self.close(1001)
        if stream:
            stream.close()

    def offer(self, snapshot: str) -> None:
        if self._writing:
            self._waiting = snapshot
            return
        try:
            written = self.write_message(snapshot)
        except WebSocketClosedError:
            return
        stream = getattr(self.ws_connection, "stream", None)
        self._writing = bool(stream and stream.writing())
        written.add_done_callback(self._written if self._writing else _ignore)

    def _written(self, written: asyncio.Future[None]) -> None:
        self._writing = False
        waiting, self._waiting = self._waiting, None
        if not written.cancelled() and written.exception() is None and waiting is not None:
            self.offer(waiting)


def _ignore(written: asyncio.Future[None]) -> None:
    if not written.cancelled():
        written.exception()
