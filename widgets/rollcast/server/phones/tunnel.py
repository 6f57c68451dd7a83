"""Cloudflare's quick tunnel, which gives the phones' listener an HTTPS address on the internet."""

from __future__ import annotations

import atexit
import re
import shutil
import subprocess
import threading
from collections.abc import Callable

from rollcast_rules.base.errors import Refused, reason_of

from ..network import LOOPBACK

PATIENCE = 30  # seconds
# It logs the address inside a box of bars. An error names another, its own service's, outside any box.
_ADDRESS = re.compile(r"\|\s+(https://[a-z0-9.-]+)\s+\|")


def can_tunnel() -> bool:
    return shutil.which("cloudflared") is not None


class Tunnel:
    def __init__(self, port: int, on_end: Callable[[Tunnel], None]) -> None:
        program = shutil.which("cloudflared")
        if program is None:
            raise Refused("seats.no-cloudflared")
        self.url, self._last_line, self._on_end = "", "", on_end
        self._settled = threading.Event()
        try:
            self._process = subprocess.Popen(
                [program, "tunnel", "--no-autoupdate", "--url", f"http://{LOOPBACK}:{port}"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise Refused("seats.tunnel-failed", problem=reason_of(error)) from None
        atexit.register(self.stop)
        threading.Thread(target=self._read, name="rollcast-tunnel", daemon=True).start()
        self._settled.wait(PATIENCE)
        if not self.url:
            self.stop()
            raise Refused("seats.tunnel-failed", problem=self._last_line[:300] or "…")

    def stop(self) -> None:
        atexit.unregister(self.stop)
        self._process.kill()  # asked politely, it would wait for the phones to hang up
        self._process.wait()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:  # to the end, or a full pipe would stall it
                self._last_line = line.strip() or self._last_line
                if not self.url and (found := _ADDRESS.search(line)):
                    self.url = found[1]
                    self._settled.set()
        self._settled.set()
        self._on_end(self)
