"""Where phones come in: the listener's port, who can reach it, and the address to hand out."""

from __future__ import annotations

import re
import threading
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, TypedDict
from urllib.parse import urlsplit

from rollcast_rules.base.errors import Refused, shown
from rollcast_rules.base.fields import Document, Fields, flag, whole
from rollcast_rules.base.text import Text, text

from ...engine.core import Engine
from ...files.browser import need_sockets
from ..network import LOOPBACK
from .guests import PhoneGroup
from .tunnel import Tunnel, can_tunnel

if TYPE_CHECKING:
    from .listener import PhoneListener

SERVED_AS = ("port", "share", "public_url")
_WEB_ADDRESS = re.compile(r"https?://[a-z0-9.-]+(:\d{1,5})?(/[\w./~-]*)?", re.IGNORECASE | re.ASCII)


class PhoneServerView(TypedDict):
    port: int
    share: bool
    reach: Literal["internet", "network", "no-network", "computer"]
    publicUrl: str | None
    tunnel: bool | None  # None where cloudflared is not installed


class PhoneServer:
    """Open for as long as any group is behind it. Never call it under a game's lock."""

    def __init__(self, engine: Engine, usual_port: int) -> None:
        self._engine, self.usual_port = engine, usual_port
        self._lock = threading.RLock()
        self._groups: list[PhoneGroup] = []
        self._listener: PhoneListener | None = None
        self._tunnel: Tunnel | None = None
        self._can_tunnel = False
        self.public_url: str | None = None  # the GM's own, which a tunnel's stands in for while it runs

    def open(self, group: PhoneGroup, port: object = None, share: object = True, public_url: object = None) -> None:
        need_sockets("browser.no-phones")
        from .listener import PhoneListener

        given = Fields({"port": port, "share": share, "public_url": public_url or None})
        wanted, sharing = given.get("port", whole(0, 65535), None), given.need("share", flag)
        public = given.get("public_url", _web_address, None)
        with self._lock:
            self._engine.refuse_if_closed()
            if listener := self._listener:
                before = listener.port
                listener.move(wanted or before, share=sharing)
                if listener.port != before:
                    self._stop_tunnel()
            else:
                first_port = self.usual_port if wanted is None else wanted
                self._listener = PhoneListener(first_port, share=sharing, groups=self._groups)
            self.public_url, self._can_tunnel = public, can_tunnel()
            if group not in self._groups:
                self._groups.append(group)
            self._announce()

    def shut(self, group: PhoneGroup) -> None:
        with self._lock:
            if group in self._groups:
                self._groups.remove(group)
            if (listener := self._listener) and not self._groups:
                self._stop_tunnel()
                self._listener = None
                listener.stop()
            self._announce()

    def has(self, group: PhoneGroup) -> bool:
        return group in self._groups

    def has_other_than(self, group: PhoneGroup) -> bool:
        return any(each is not group for each in self._groups)

    @property
    def address(self) -> str | None:
        """What each link starts with. Its key follows a "#"."""
        listener = self._listener
        if listener is None:
            return None
        return f"{listener.public_url or f'http://{next(iter(listener.addresses), LOOPBACK)}:{listener.port}'}/"

    @property
    def served_as(self) -> Document:
        """The arguments of `open` that are in force. While it is shut, there are none."""
        listener = self._listener
        return {"port": listener.port, "share": listener.share, "public_url": self.public_url} if listener else {}

    def view(self) -> PhoneServerView | None:
        listener = self._listener
        if listener is None:
            return None
        shared: Literal["network", "no-network"] = "network" if listener.addresses else "no-network"
        return {
            "port": listener.port,
            "share": listener.share,
            "reach": "internet" if listener.public_url else shared if listener.share else "computer",
            "publicUrl": self.public_url,
            "tunnel": self._tunnel is not None if self._can_tunnel else None,
        }

    def set_tunnel(self, args: Document) -> None:
        listener = self._listener
        if not Fields(args).need("on", flag):
            self._stop_tunnel()
        elif listener is None:
            raise Refused("seats.closed")
        elif self._tunnel is None:
            tunnel = Tunnel(listener.port, self._tunnel_changed)  # it takes seconds, so without the lock
            with self._lock:
                if self._tunnel or listener is not self._listener:
                    tunnel.stop()
                else:
                    self._tunnel = tunnel
                    self._tunnel_changed(tunnel)
                    self._announce()

    def _stop_tunnel(self, notice: Text | None = None) -> None:
        with self._lock:
            self._tunnel, tunnel = None, self._tunnel
            if tunnel:
                tunnel.stop()
                self._announce()
                self._engine.notify("tunnel", notice)

    def _tunnel_changed(self, tunnel: Tunnel) -> None:
        with self._lock:
            if tunnel is self._tunnel and tunnel.ended:
                self._stop_tunnel(text("seats.tunnel-ended"))
            elif tunnel is self._tunnel:
                self._engine.notify("tunnel", None if tunnel.connected else text("seats.tunnel-lost"))

    def _announce(self) -> None:
        if self._listener:
            self._listener.public_url = self._tunnel.url if self._tunnel else self.public_url
        self._engine.redraw()


@lru_cache(maxsize=4)
def qr_code(url: str) -> str:
    """Returns the code as an SVG data address."""
    import segno

    return str(segno.make_qr(url, error="m").svg_data_uri(border=3, light="#fff", omitsize=True))


def _web_address(value: object) -> str:
    written = value.strip() if isinstance(value, str) else ""
    if not _WEB_ADDRESS.fullmatch(written):
        raise Refused("seats.not-address", value=shown(value))
    parts = urlsplit(written)
    usual = {"http": ":80", "https": ":443"}[parts.scheme]  # a browser leaves these out of its Origin
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}{parts.path.rstrip('/')}"
