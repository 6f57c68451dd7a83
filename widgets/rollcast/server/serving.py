"""A web server on a thread of its own, so that it answers while a cell is busy. It never waits for a game."""

from __future__ import annotations

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, ClassVar, Generic, TypeVar
from urllib.parse import urlsplit

from tornado.web import Application

from rollcast_rules.base.errors import Refused

from .connections import CappedServer
from .many_sockets import ManySockets
from .network import LOOPBACK, listen, own_addresses, own_names
from .sockets import SnapshotSocket

IDLE_SECONDS = 10  # to send a request, or a key
Socket = TypeVar("Socket", bound=SnapshotSocket)


class WebServer(Generic[Socket]):
    MOST_BYTES: ClassVar[int]  # in a request's body or a message
    PORT_TAKEN, NO_SOCKET = "error.port-taken", "error.no-socket"
    port: int
    share: bool
    public_url: str | None = None  # of a tunnel or a proxy that leads here
    http: CappedServer | None = None  # a new one after each move

    def __init__(self, routes: Sequence[Any], port: int, *, share: bool) -> None:
        self.sockets: dict[Socket, None] = {}  # in order of arrival
        self.worker = ThreadPoolExecutor(1, "rollcast-requests")  # for all that takes a game's lock
        self._routes, self._stopping = routes, asyncio.Event()
        with self._refusing(port), ExitStack() as undo:
            # Bound in the caller's thread, so that a taken port is reported in the cell.
            listener = undo.enter_context(listen(port, share=share))
            # Tornado needs a selector loop, which is not the default on Windows.
            self.loop = asyncio.SelectorEventLoop(ManySockets() if os.name == "nt" else None)
            undo.callback(self.loop.close)
            self._thread = threading.Thread(target=self._run, name="rollcast-server", daemon=True)
            self._thread.start()
            undo.pop_all()
        self._serve_on(listener, share)

    def move(self, port: int, *, share: bool) -> None:
        """Hang up on everyone and serve there, unless it does already. If that is refused, it goes on where it was."""
        with self._refusing(port):
            if port != self.port:
                listener = listen(port, share=share)
                self._hang_up()
                self._serve_on(listener, share)
            elif share != self.share or self.http is None:
                self._hang_up()  # the port must be free before it is bound anew
                try:
                    self._serve_on(listen(port, share=share), share)
                except OSError:
                    self._serve_on(listen(port, share=self.share), self.share)
                    raise
        self.addresses = own_addresses() if share else {}  # the laptop may have joined another network

    def stop(self) -> None:
        self._hang_up()
        self.soon(self._stopping.set)
        self._thread.join(timeout=5)
        self.worker.shutdown(wait=False)

    def soon(self, work: Callable[[], object]) -> None:
        """Run `work` on the serving thread."""
        with suppress(RuntimeError):  # it has stopped
            self.loop.call_soon_threadsafe(work)

    def hosts(self, own_address: str | None) -> list[str]:
        """Returns the Host headers that mean this server. Without the address that was called, only loopback does."""
        shared = (*self.names, *self.addresses, own_address) if self.share and own_address else ()
        names = [LOOPBACK, "localhost", *shared]
        return [*(f"{name}:{self.port}" for name in names), *(names if self.port == 80 else ()), *self._public_hosts]

    def origins(self, host: str) -> list[str]:
        own, public = [] if host in self._public_hosts else [f"http://{host}"], urlsplit(self.public_url or "")
        return [*own, f"{public.scheme}://{public.netloc}"] if public.netloc else own

    @property
    def _public_hosts(self) -> tuple[str, ...]:
        """A proxy may pass its own Host on, with its port or without."""
        public = urlsplit(self.public_url or "")
        return (public.netloc, str(public.hostname)) if public.netloc else ()

    @contextmanager
    def _refusing(self, port: int) -> Iterator[None]:
        try:
            yield
        except (OSError, RuntimeError) as error:
            # Windows says "access denied" of a port that it has reserved.
            taken = port and isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES)
            raise Refused(self.PORT_TAKEN if taken else self.NO_SOCKET, port=port, reason=str(error)) from None

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._stopping.wait())

    def _serve_on(self, listener: socket.socket, share: bool) -> None:
        listener.setblocking(False)
        self.port, self.share = listener.getsockname()[1], share
        self.addresses, self.names = (own_addresses(), own_names()) if share else ({}, ())
        application = Application(
            list(self._routes),
            server=self,
            websocket_max_message_size=self.MOST_BYTES,
            compress_response=True,
            log_function=lambda _handler: None,  # a logged address would put the key in the notebook
        )
        self.http = http = application.settings["http"] = CappedServer(
            application, max_body_size=self.MOST_BYTES, idle_connection_timeout=IDLE_SECONDS, body_timeout=IDLE_SECONDS
        )
        self.soon(lambda: http.add_sockets([listener]))

    def _hang_up(self) -> None:
        async def close(http: CappedServer) -> None:
            http.stop()
            for each in tuple(self.sockets):
                each.drop()
            await http.close_all_connections()

        http, self.http = self.http, None
        if http:
            wait([asyncio.run_coroutine_threadsafe(close(http), self.loop)], timeout=5)
