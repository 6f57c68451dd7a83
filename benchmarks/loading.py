"""Times a page's load, and starts the Voila that it is held against."""

from __future__ import annotations

import base64
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from in_browser import NOTEBOOK, fresh_page
from playwright.sync_api import Browser

from support.jupyter_lab import Lab, write_notebook

LOADS = 5
LOADED = """
window.loaded = new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error("No graphic was drawn")), 120000);
  new MutationObserver((_, observer) => {
    if (!document.querySelector(".rc-graphic[data-kind=check]")) return;
    observer.disconnect();
    requestAnimationFrame(() => document.fonts.ready.then(() => resolve(performance.now())));
  }).observe(document, { subtree: true, childList: true });
});"""


@contextmanager
def running_voila(folder: Path) -> Iterator[str]:
    write_notebook(folder / "game.ipynb", *NOTEBOOK)
    server = Lab(folder, folder)
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = {**os.environ, **{name: str(folder / name.lower()) for name in homes}}
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={server.port}", f"--token={server.token}"]
    log = folder / "voila.log"
    with log.open("w") as output:
        command = [sys.executable, "-m", "voila", "game.ipynb", *options]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 120
        while not listens(server.port):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{server.port}/?token={server.token}"
    finally:
        process.terminate()  # it shuts its kernels down
        process.wait(60)


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Load(NamedTuple):
    seconds: float
    transferred: int
    unpacked: int


def timed_load(browser: Browser, address: str) -> Load:
    """From navigation until the check's graphic is there with its fonts. WebSocket messages count as bytes."""
    http: list[int] = []
    unpacked: list[int] = []
    frames: list[int] = []

    def count_frame(event: dict[str, Any]) -> None:
        payload, binary = event["response"]["payloadData"], event["response"]["opcode"] == 2
        frames.append(len(base64.b64decode(payload) if binary else payload.encode()))

    with fresh_page(browser) as page:
        fetched: set[str] = set()  # not data: and blob: addresses, whose bytes came another way
        network = page.context.new_cdp_session(page)

        def count(into: list[int], field: str, event: dict[str, Any]) -> None:
            if event["requestId"] in fetched:
                into.append(event[field])

        def note(event: dict[str, Any]) -> None:
            if event["request"]["url"].startswith("http"):
                fetched.add(event["requestId"])

        network.on("Network.requestWillBeSent", note)
        network.on("Network.loadingFinished", lambda event: count(http, "encodedDataLength", event))
        network.on("Network.dataReceived", lambda event: count(unpacked, "dataLength", event))
        network.on("Network.webSocketFrameReceived", count_frame)
        network.send("Network.enable")
        page.add_init_script(LOADED)
        time.sleep(0.5)  # the new page's process is still starting
        page.goto(address, wait_until="commit", timeout=120_000)
        milliseconds = page.evaluate("loaded")
        page.wait_for_timeout(300)
    return Load(milliseconds / 1000, sum(http) + sum(frames), sum(unpacked) + sum(frames))
