"""HTTP actions, for programs on this computer that hold the second key. A web page is never one of them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from ipaddress import ip_address
from time import monotonic
from typing import Any

from tornado.web import HTTPError

from rollcast_rules.base.text import text

from ..engine.core import Engine
from .actions import REPEATABLE, Action, action_at, carry_out
from .pages import GuardedHandler, check_key
from .serving import WebServer

DEBOUNCE = 0.4
_MOST_WAITING = 8
# What became of a press, and its reply. Companion repeats a GET after 408, 413, 429 or 5xx, so none is ever sent.
# A refusal's own words may name a secret, so they go to the dashboard and the button gets these.
_REPLIES = {
    409: (409, "action.refused"),
    429: (423, "action.repeat"),
    500: (424, "action.failed"),
    503: (423, "action.busy"),
}


class Presses:
    """Carries presses out in order, off the serving loop, which must never wait for the game or the disk."""

    def __init__(self, on_show: Callable[[], Engine]) -> None:
        self._on_show = on_show
        self.key: str | None = None  # None while buttons are switched off
        self._waiting: list[str] = []
        self._recent: dict[str, float] = {}

    async def press(self, server: WebServer[Any], action: Action, path: str) -> int:
        """Returns what became of it, as an HTTP status."""
        now, engine, key, http = monotonic(), self._on_show(), self.key, server.http
        self._recent = {each: time for each, time in self._recent.items() if now - time < DEBOUNCE}
        if path not in REPEATABLE and (path in self._recent or path in self._waiting):
            return 429
        # A cut to blank is turned away only if the queue already ends in one.
        if len(self._waiting) >= _MOST_WAITING and (path != "blank/on" or self._waiting[-1] == path):
            return 503
        self._recent[path] = now
        self._waiting.append(path)

        def is_wanted() -> bool:
            # While it waits, the game or the key may change, or a move may cut its connection, so that it comes again.
            return (engine, key, http) == (self._on_show(), self.key, server.http)

        try:
            return await asyncio.wrap_future(server.worker.submit(carry_out, action, path, engine, is_wanted))
        finally:
            self._waiting.remove(path)


class Button(GuardedHandler):
    def initialize(self, presses: Presses) -> None:
        self._presses = presses

    def prepare(self) -> None:
        super().prepare()
        # Browsers say where a request comes from only when it goes to this computer, so no other is served.
        headers = self.request.headers
        local = ip_address(self.request.remote_ip or "0.0.0.0").is_loopback
        if not local or headers["Host"].lower() not in self.server.hosts(None):
            raise HTTPError(403)
        from_page = "Origin" in headers or "Referer" in headers or headers.get("Sec-Fetch-Site", "none") != "none"
        prefetched = "Sec-Purpose" in headers or "Purpose" in headers  # an address bar loads what is half typed
        if from_page or prefetched:
            raise HTTPError(403)

    async def get(self, key: str, path: str) -> None:
        check_key(key, self._presses.key)
        path = path.removesuffix("/").replace("risk/+", "risk/")
        if (action := action_at(path)) is None:
            raise HTTPError(404)
        self._reply(await self._presses.press(self.server, action, path))

    post = get

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        if status_code == 500:
            self._reply(status_code)
        self.finish()

    def _reply(self, outcome: int) -> None:
        status, words = _REPLIES.get(outcome, (outcome, None))
        self.set_status(status)
        self.write({"ok": False, "error": str(text(words))} if words else {"ok": status == 200})
