"""The process's one overlay server, and the game that it shows."""

from __future__ import annotations

import threading
from functools import partial
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Any, TypedDict

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, Fields, flag, whole
from rollcast_rules.base.text import in_language, text

from ..engine.core import Engine
from ..engine.listeners import OVERLAY
from ..files import config
from ..files.browser import need_sockets
from ..notebook.requests import Requests, Unlocked
from ..views.broadcast import audience_view
from .actions import action_list
from .launcher import LAUNCHER, SHARED_LAUNCHER, launcher_page
from .network import LOOPBACK
from .remembered import lasting_key, refusing_unsaved, remembering
from .snapshot import Snapshot
from .viewer import Viewer

if TYPE_CHECKING:
    from ..notebook.address import AddressBox
    from .listener import OverlayListener

MASKED = "http://••••••••••••••/overlay/••••••••••••"
_ADAPTER_LETTERS = 28  # as many as fit a button

_current: Overlay | None = None
_switching = threading.RLock()  # taken before a game's lock, never after


class NamedUrl(TypedDict):
    name: str
    url: str


class AddressView(TypedDict):
    url: str
    launcher: str | None
    shareUrl: str | None
    otherShares: list[NamedUrl]  # by network adapter
    actions: list[NamedUrl]  # none while buttons are off
    viewers: list[Viewer]


class KeyedAddress(str):
    """An address that holds a key. As a cell's value it is masked, since a notebook is saved and may be on screen."""

    def __repr__(self) -> str:
        if "#" in self:
            return repr(MASKED.replace("overlay/", "#"))
        return repr(MASKED.replace("overlay", "actions") if "/actions/" in self else MASKED)


class Overlay:
    """A running overlay. As a cell's value it shows its address, masked, with a Copy button."""

    def __init__(self, server: OverlayListener, engine: Engine) -> None:
        self._server, self._engine = server, engine
        self._widget: AddressBox | None = None
        self._launcher: Path | None = None

    @property
    def url(self) -> str:
        """The full address. Whoever has it can watch, so keep it off the stream."""
        return KeyedAddress(self._server.url_at())

    @property
    def share_url(self) -> str | None:
        """The address for a second PC, after `table.overlay(share=True)`."""
        return next(map(KeyedAddress, self._server.share_urls), None)

    @property
    def actions_url(self) -> str | None:
        """What each button's address starts with, after `table.overlay(actions=True)`. Whoever has it can play."""
        key = self._server.presses.key
        return KeyedAddress(f"http://{LOOPBACK}:{self._server.port}/actions/{key}") if key else None

    @property
    def launcher(self) -> Path | None:
        """The file for OBS's "Local file" box, which waits for the overlay. None if it could not be written."""
        return self._launcher

    def rotate_key(self, *, actions: bool = False) -> None:
        """Replace the overlay's key and cut off everyone who is watching or, with `actions`, the buttons' key."""
        with _switching:
            server, key = _running(self._engine)._server, config.new_key()
            with refusing_unsaved("error.config"):
                config.save(config.ACTIONS_KEY if actions else config.OVERLAY_KEY, key)
            if not actions:
                server.change_key(key)
                self._write_launchers()
            elif server.presses.key:
                server.presses.key = key
            self._engine.redraw()

    def close(self) -> None:
        """Stop serving. Open overlays keep their last frame, and reconnect when it starts again."""
        stop_overlay(self._engine)

    def _publish(self) -> None:
        if _current is self:  # a game that has just lost the overlay may still be redrawing
            self._server.publish(Snapshot.of(audience_view(self._engine)))

    def _write_launchers(self) -> None:
        self._launcher = None
        with remembering(self._engine):
            self._launcher = config.real_path(config.save(LAUNCHER, launcher_page(self.url)))
            if self.share_url:
                config.save(SHARED_LAUNCHER, launcher_page(*self._server.share_urls))

    def __repr__(self) -> str:
        with in_language(self._engine.language):
            return str(text("summary.overlay", address=MASKED))

    def _repr_mimebundle_(self, **kwargs: Any) -> object:
        return self._box()._repr_mimebundle_(**kwargs)

    def _ipython_display_(self) -> None:
        self._box()._ipython_display_()

    def _box(self) -> AddressBox:
        from ..notebook.address import AddressBox

        if self._widget is None or not self._widget._alive:
            engine = self._engine
            self._widget = AddressBox(engine, self, partial(address_view, engine), partial(overlay_requests, engine))
        return self._widget


def start_overlay(engine: Engine, port: object = None, *, share: object = None, actions: object = None) -> Overlay:
    """Show this game on the overlay. None leaves a setting as it is, and a running server is kept if it fits."""
    global _current
    need_sockets("browser.no-overlay")
    from .listener import OverlayListener

    given = Fields({"port": port, "share": share, "actions": actions})
    with _switching:
        engine.refuse_if_closed()
        old = _current
        running = old._server if old else None
        wanted = given.get("port", whole(0, 65535), None)
        sharing = given.get("share", flag, running.share if running else config.switched_on("share"))
        acting = given.get("actions", flag, bool(running.presses.key) if running else config.switched_on("actions"))
        if old is None:
            first_port = config.saved_port() if wanted is None else wanted
            key = lasting_key(engine, config.OVERLAY_KEY)
            server = OverlayListener(first_port, key, engine, share=sharing)
        else:
            server = old._server
            server.move(wanted or server.port, share=sharing)
            server.engine = engine
            old._engine.listeners.remove(old._publish)
        server.presses.key = (server.presses.key or lasting_key(engine, config.ACTIONS_KEY)) if acting else None
        _current = overlay = old if old and old._engine is engine else Overlay(server, engine)
        engine.listeners.add(overlay._publish, OVERLAY)
        overlay._write_launchers()
        engine.redraw()
        if old and old is not overlay:
            old._engine.redraw()
        return overlay


def stop_overlay(engine: Engine) -> None:
    global _current
    with _switching:
        old = _current
        if old and old._engine is engine:
            _current = None
            engine.listeners.remove(old._publish)
            old._server.stop()
            engine.redraw()


def overlay_requests(engine: Engine, args: Document) -> Requests:
    def start() -> None:
        given = Fields(args, ("port", "share", "actions")).values
        server = start_overlay(engine, **given)._server
        with remembering(engine):  # a click leaves no cell behind to make the same choice in the next kernel
            if "port" in given:
                config.save_port(server.port)
            for name in given.keys() - {"port"}:
                config.save_switch(name, flag(given[name]))

    return {"rotate_key": Unlocked(lambda: _running(engine).rotate_key()), "start_overlay": Unlocked(start)}


def address_view(engine: Engine) -> AddressView | None:
    overlay = _current
    if overlay is None or overlay._engine is not engine:
        return None
    actions = action_list(engine) if overlay.actions_url else {}
    return {
        "url": overlay.url,
        "launcher": str(overlay.launcher) if overlay.launcher else None,
        "shareUrl": overlay.share_url,
        "otherShares": [
            {"name": shorten(adapter, _ADAPTER_LETTERS, placeholder="…"), "url": overlay._server.url_at(address)}
            for address, adapter in list(overlay._server.addresses.items())[1:]
        ],
        "actions": [{"name": str(name), "url": f"{overlay.actions_url}/{path}"} for path, name in actions.items()],
        "viewers": overlay._server.viewers,
    }


def _running(engine: Engine) -> Overlay:
    if _current is None or _current._engine is not engine:
        raise Refused("error.no-overlay")
    return _current
