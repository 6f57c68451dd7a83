"""What every request must pass, and the files that pages are made of."""

from __future__ import annotations

import hmac
from functools import cache
from typing import Any

from tornado.web import HTTPError, RequestHandler

from ..notebook.bundle import STATIC
from .serving import WebServer

_TYPES = {"html": "text/html; charset=utf-8", "js": "text/javascript", "css": "text/css", "woff2": "font/woff2"}
# An added kind's script comes over the socket, and is run as a blob.
_SCRIPTS = "default-src 'none'; script-src 'self' blob:"
_POLICY = f"{_SCRIPTS}; style-src 'self' 'unsafe-inline'; font-src 'self' data:; img-src data:"


@cache
def _static(name: str) -> bytes:
    return (STATIC / "overlay" / name).read_bytes()


def check_key(given: str, key: str | None) -> None:
    if key is None or not hmac.compare_digest(given.encode(), key.encode()):
        raise HTTPError(404)


class GuardedHandler(RequestHandler):
    ANY_ORIGIN = False
    server: WebServer[Any]

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        self.server = self.settings["server"]
        # A foreign Host is a web page that has pointed its own name at this machine.
        host = self.request.headers.get("Host", "").lower()
        called = self.request.connection.stream.socket.getsockname()[0]  # type: ignore[union-attr]
        if host not in self.server.hosts(called):
            raise HTTPError(403)
        if not self.ANY_ORIGIN and self.request.headers.get("Origin") not in (None, *self.server.origins(host)):
            raise HTTPError(403)

    def check_origin(self, origin: str) -> bool:
        return True  # a WebSocket asks this, but `prepare` has seen to it

    def send_page(self, name: str, *more: str) -> None:
        # Older phones don't count a WebSocket as 'self'.
        sockets = " ".join(f"ws{origin[4:]}" for origin in self.server.origins(self.request.host.lower()))
        self.set_header("Content-Security-Policy", "; ".join([_POLICY, f"connect-src 'self' {sockets}", *more]))
        self.send_static(name)

    def send_static(self, name: str) -> None:
        try:
            self.write(_static(name))
        except FileNotFoundError:
            raise HTTPError(404) from None
        self.set_header("Content-Type", _TYPES[name.rpartition(".")[2]])
        self.set_header("Cache-Control", "no-cache")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        # OBS would put an error page on air, so it is an empty one.
        self.finish()

    def log_exception(self, *details: Any) -> None:
        pass


class Nothing(GuardedHandler):
    def prepare(self) -> None:
        super().prepare()
        raise HTTPError(404)


class StaticFile(GuardedHandler):
    def get(self, name: str) -> None:
        self.send_static(name)
