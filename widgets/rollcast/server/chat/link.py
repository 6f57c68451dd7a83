"""A link to one chat, on a thread of its own. Whatever happens to it, the game goes on."""

from __future__ import annotations

import asyncio
import os
import random
import re
import threading
from contextlib import suppress
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING, ClassVar, Literal, TypedDict

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.text import Text, text

from ...engine.core import Engine
from ...files.turns import pause, pause_for

if TYPE_CHECKING:
    import ssl  # not before a chat is read, since Python in a browser may have none

FIRST_WAIT, LONGEST_WAIT = 1.0, 60.0  # seconds, before another try
_STEADY = 30  # seconds after which a link counts as having worked
State = Literal["connecting", "connected", "retrying", "stopped"]


class ChatView(TypedDict):
    source: str
    state: State
    problem: str | None


class Dropped(Exception):
    """Worth another try, unlike a `Refused`."""

    def __init__(self, problem: Text | None = None, *, at_once: bool = False) -> None:
        self.problem, self.at_once = problem, at_once


class ChatLink:
    SERVICE: ClassVar[str]
    REAL_ADDRESS: ClassVar[str]

    def __init__(self, engine: Engine, source: str, address: str | None) -> None:
        self._engine, self.source, self.address = engine, source, self.address_from(address)
        self.state: State = "connecting"
        self._problem: Text | None = None
        self._stopped = False
        self._connected_at: float | None = None

    @classmethod
    def address_from(cls, given: str | None) -> str:
        variable = f"ROLLCAST_{cls.SERVICE.upper()}_ADDRESS"
        address = os.environ.get(variable, cls.REAL_ADDRESS) if given is None else given
        plain = cls.REAL_ADDRESS.partition("s://")[0]
        # Without TLS, only this computer: a key may travel with each request.
        pattern = rf"({plain}s://[\w.-]+|{plain}://(127\.0\.0\.1|localhost))(:\d{{1,5}})?(/[\w./-]*)?"
        if not isinstance(address, str) or not re.fullmatch(pattern, address, re.ASCII):
            raise Refused("vote.not-address", variable=variable, scheme=f"{plain}s://")
        return address

    def start(self) -> None:
        try:
            self._loop = asyncio.SelectorEventLoop()  # Tornado needs one, and it is not the default on Windows
            self._task = self._loop.create_task(self._keep_up())
            threading.Thread(target=self._run, name=f"rollcast-{self.SERVICE}", daemon=True).start()
        except (OSError, RuntimeError):
            raise Refused("vote.no-socket") from None

    def stop(self) -> None:
        self._stopped = True
        with suppress(RuntimeError):  # it has stopped by itself
            self._loop.call_soon_threadsafe(self._task.cancel)

    def view(self) -> ChatView:
        return {"source": self.source, "state": self.state, "problem": str(self._problem) if self._problem else None}

    def owes_votes(self, until: float) -> bool:
        """Returns whether messages that were sent before that time are still to be read, and are worth waiting for."""
        return False

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        """Trusts the system's roots, where a virus scanner puts its own, and certifi's, since Python may have none."""
        import ssl

        import certifi

        context = ssl.create_default_context()
        context.load_verify_locations(certifi.where())
        return context

    async def _listen(self) -> None:
        """Read the chat, until that fails."""
        raise NotImplementedError

    def _hear(self, voter: str, message: str, said_at: float | None = None) -> None:
        if (ballot := self._engine.ballot) and not self._stopped:
            pause()
            ballot.cast(f"{self.SERVICE}:{voter}", message, said_at)

    def _connected(self, problem: Text | None = None) -> None:
        self._connected_at = self._connected_at or monotonic()
        self._report("connected", problem)

    def _report(self, state: State, problem: Text | None = None) -> None:
        if (state, problem) != (self.state, self._problem) and not self._stopped:
            self.state, self._problem = state, problem
            self._engine.redraw()

    def _run(self) -> None:
        pause_for(self._engine.lock)
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner, suppress(asyncio.CancelledError):
            runner.get_loop().run_until_complete(self._task)

    async def _keep_up(self) -> None:
        import ssl

        failures = 0
        while True:
            dropped, self._connected_at = Dropped(), None
            try:
                await self._listen()
            except Refused as refusal:
                self._report("stopped", refusal.reason)
                if not self._stopped:
                    self._engine.notify(self.SERVICE, refusal.reason)
                return
            except Dropped as reason:
                dropped = reason
            except ssl.SSLCertVerificationError as error:
                dropped = Dropped(text("vote.certificate", reason=error.verify_message))
            except Exception:  # its text is never shown or logged: it may quote the key or a viewer
                pass
            if self._connected_at is not None and monotonic() - self._connected_at > _STEADY:
                failures = 0
            if failures or not dropped.at_once:
                self._report("retrying", dropped.problem or text("vote.chat-dropped"))
                await asyncio.sleep(wait_after(failures))
            failures += 1


def wait_after(failures: int) -> float:
    return min(LONGEST_WAIT, FIRST_WAIT * 2.0 ** min(failures, 16)) * random.uniform(0.8, 1)
