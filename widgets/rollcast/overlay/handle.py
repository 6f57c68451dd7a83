"""The process's one overlay server, and the game that it shows."""

from __future__ import annotations

import json
import secrets
import threading
from typing import TYPE_CHECKING, Any

from rollcast_rules.errors import Refused, at
from rollcast_rules.fields import Document, whole
from rollcast_rules.text import text

from ..live import AUDIENCE, LiveGame
from ..views.audience import audience_view
from ..widget import LiveWidget

if TYPE_CHECKING:
    from .server import Server

USUAL_PORT = 7655
MASKED = "http://••••••••••••••/overlay/••••••••••••"


class Overlay:
    """A running overlay. As a cell's value it shows its address, masked, with a Copy button."""

    def __init__(self, server: Server, live: LiveGame) -> None:
        self._server, self._live = server, live
        self._widget: _Address | None = None
        with live.lock:
            live.listen(self._publish, AUDIENCE)
            self._publish()

    @property
    def url(self) -> str:
        """The full address. Whoever has it can watch, so keep it off the stream."""
        return self._server.url

    def close(self) -> None:
        """Stop serving. Open overlays keep their last frame, and reconnect when it starts again."""
        if _current is self:
            stop_overlay(self._live)

    def _publish(self) -> None:
        self._server.publish(json.dumps(audience_view(self._live), separators=(",", ":")))

    def __repr__(self) -> str:
        return str(text("summary.overlay", address=MASKED))

    def _repr_mimebundle_(self, **kwargs: Any) -> object:
        if self._widget is None or not self._widget._alive:
            self._widget = _Address(self._live)
        return self._widget._repr_mimebundle_(**kwargs)


class _Address(LiveWidget):
    SHOWS = "address"

    def _view(self) -> Document:
        return {"address": address_view(self._live)}

    def _handle(self, verb: str, message: Document, buffers: list[memoryview]) -> object:
        if verb != "start_overlay":
            raise Refused("error.audience-only")
        start_overlay(self._live, (message.get("args") or {}).get("port"))
        return None

    def __repr__(self) -> str:
        return str(text("summary.overlay", address=MASKED))


_switching = threading.RLock()
_current: Overlay | None = None


def start_overlay(live: LiveGame, port: int | None = None) -> Overlay:
    """Show this game on the overlay. A server that is already running is kept, unless another port is asked for."""
    from .server import Server

    global _current
    with at("port"):
        port = None if port is None else whole(0, 65535)(port)
    # The game's lock first, as in a click, so that the two can never wait for each other.
    with live.lock, _switching:
        if live.closed:
            raise Refused("error.closed")
        old = _current
        keep = old is not None and port in (None, 0, old._server.port)
        if old and keep and old._live is live:
            return old
        key = old._server.key if old else secrets.token_urlsafe(24)
        server = old._server if old and keep else Server(USUAL_PORT if port is None else port, key, _viewers_changed)
        if old:
            old._live.unlisten(old._publish)
        _current = overlay = Overlay(server, live)
    if old:
        if not keep:
            old._server.stop()
        old._live.redraw()
    live.redraw()
    return overlay


def stop_overlay(live: LiveGame) -> None:
    global _current
    with live.lock, _switching:
        old = _current
        if old is None or old._live is not live:
            return
        _current = None
        live.unlisten(old._publish)
        old._server.stop()
    live.redraw()


def address_view(live: LiveGame) -> Document | None:
    overlay = _current
    if overlay is None or overlay._live is not live:
        return None
    return {"url": overlay.url, "masked": MASKED, "viewers": overlay._server.viewers}


def _viewers_changed() -> None:
    if overlay := _current:
        overlay._live.redraw()
