"""The phones' listener: one page, its files, and one socket. A GET never acts, and tells nothing of the game."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from tornado.websocket import WebSocketClosedError

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import LANGUAGES, in_language

from ...engine.assets import Asset
from ..network import LOOPBACK
from ..pages import GuardedHandler, Nothing, StaticFile
from ..serving import IDLE_SECONDS, WebServer
from ..snapshot import Snapshot
from ..sockets import SnapshotSocket, ignore_failure, said_in
from .guests import Guest, MayReopen, PhoneGroup, idlest

_PART_BYTES = 16_384  # a tap waits for one at most: a quarter of a second at 0.5 Mb/s
_BURST, _A_SECOND = 40, 5  # messages
_BROKE_A_RULE = 1008


class PhoneListener(WebServer["PhoneSocket"]):
    MOST_BYTES = 2048
    PORT_TAKEN, NO_SOCKET = "seats.port-taken", "seats.no-socket"

    def __init__(self, port: int, *, share: bool, groups: list[PhoneGroup]) -> None:
        self.groups, files = groups, r"/(phone\.(?:js|css)|[\w-]+\.woff2)"
        routes = [("/", PhonePage), ("/socket", PhoneSocket), (files, StaticFile), (".*", Nothing)]
        super().__init__(routes, port, share=share)


class PhonePage(GuardedHandler):
    def get(self) -> None:
        self.send_page("phone.html", "frame-ancestors 'none'")


class PhoneSocket(GuardedHandler, SnapshotSocket):
    """The key comes in the first message: it is in the link's fragment, which no request carries."""

    server: PhoneListener
    _group: PhoneGroup | None = None
    _guest: Guest | None = None
    _trusted = False
    _assets: tuple[Asset, ...] = ()

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.server.sockets[self] = None
        self._allowance, self._heard_at = float(_BURST), monotonic()
        self._deadline = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.drop)

    def message_for(self, snapshot: Snapshot) -> str:
        # A message arrives whole or not at all, so a picture in it would hold up the view.
        self._assets = snapshot.assets
        return snapshot.beside("sizes", {asset: len(asset.data) for asset in snapshot.assets})

    async def on_message(self, message: str | bytes) -> None:
        # Nothing more is read from this phone until this is done, so one phone can't crowd out the others.
        if self not in self.server.sockets:  # it was dropped, but this had already arrived
            return
        said = said_in(message)
        if said and (part := self._part(said.get("asset"), said.get("start"))):
            await self.reply({"part": part})
        elif said is None or not self._within_allowance():
            self.drop(_BROKE_A_RULE)
        elif "ping" in said:
            await self.tell_time(said["ping"])
        elif self._guest is None:
            await self._greet(said)
        elif "asset" in said:  # it has left the view
            await self.reply({"part": None})
        else:
            self._guest.has_tapped, self._guest.active_at = True, monotonic()
            refusal = await self._in_worker(self._hear, said)
            number = said["id"] if isinstance(said.get("id"), int) else None
            await self.reply({"done": number, "error": refusal and self._worded(refusal)})

    def on_close(self) -> None:
        if self in self.server.sockets:
            del self.server.sockets[self]
            self._deadline.cancel()
            with suppress(RuntimeError):  # it has stopped
                self.server.worker.submit(self._leave)

    def _within_allowance(self) -> bool:
        now = monotonic()
        self._allowance = min(_BURST, self._allowance + (now - self._heard_at) * _A_SECOND) - 1
        self._heard_at = now
        return self._allowance >= 0

    def _part(self, asset_id: object, start: object) -> Document | None:
        """Returns a part of a picture or font, only if this phone's latest view names it."""
        asset = next((each for each in self._assets if each == asset_id), None)
        if asset is None or not isinstance(start, int) or not 0 <= start < len(asset.data):
            return None
        return {"asset": asset, "data": asset.data[start : start + _PART_BYTES]}

    async def _greet(self, hello: Document) -> None:
        self._deadline.cancel()
        language = hello.get("language")
        self._guest = Guest(language if language in LANGUAGES else "en", self._send, self._turn_away)
        self._guest.device = self._device()
        if refusal := await self._in_worker(self._admit, hello):
            self._refuse(refusal)
        elif hello["key"]:  # a room lets phones in without one, to type its code
            self._trusted = True
            self.trust()
            if self.settings["http"].is_crowded:
                self._make_way()

    def _device(self) -> str:
        """Returns the phone's address or, with IPv6, its network, in which it could take any address."""
        address = str(self.request.remote_ip)
        if self.server.public_url and address == LOOPBACK:  # a tunnel or a proxy adds its client last
            address = self.request.headers.get("X-Forwarded-For", address).rpartition(",")[2].strip()
        return ":".join(address[:40].split(":")[:3])

    def _make_way(self) -> None:
        sockets = {each._guest: each for each in self.server.sockets if each._trusted and each._guest}
        if guests := [each for each in sockets if not each.keeps_place]:
            sockets[idlest(guests)]._refuse(Refused("phone.made-way"))

    async def _in_worker(self, work: Callable[[Guest, Document], None], said: Document) -> Refused | None:
        """Returns what the guest should be told of a failure."""

        def run() -> Refused | None:
            assert self._guest
            with in_language(self._guest.language):
                try:
                    work(self._guest, said)
                except Refused as refusal:
                    return refusal
                except Exception:  # it may come from a user's own observer, and may name a secret
                    logging.getLogger("rollcast").exception("A phone's request failed")
                    return Refused("phone.failed")
            return None

        return await asyncio.wrap_future(self.server.worker.submit(run))

    def _admit(self, guest: Guest, hello: Document) -> None:
        key = hello.get("key")
        for group in tuple(self.server.groups) if isinstance(key, str) and key.isascii() else ():
            if group.admit(guest, str(key), hello):
                self._group = group
                return
        raise MayReopen("phone.unknown-link")

    def _hear(self, guest: Guest, message: Document) -> None:
        if self._group is None or self._group not in self.server.groups:
            raise MayReopen("phone.unknown-link")
        self._group.hear(guest, message)

    def _leave(self) -> None:
        if self._group and self._guest:
            self._group.leave(self._guest)

    def _send(self, snapshot: Snapshot) -> None:
        self.server.soon(lambda: self.offer(snapshot))

    def _turn_away(self, reason: Refused | None) -> None:
        self.server.soon(lambda: self._refuse(reason) if reason else self.drop())

    def _refuse(self, refusal: Refused) -> None:
        message = {"refused": self._worded(refusal), "retry": isinstance(refusal, MayReopen)}
        with suppress(WebSocketClosedError):
            self.write_message(message).add_done_callback(ignore_failure)
        self.drop()

    def _worded(self, refusal: Refused) -> str:
        with in_language(self._guest.language if self._guest else "en"):
            return str(refusal)
