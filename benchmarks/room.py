"""200 learners who all answer at once, against a bare WebSocket server that only replies to the same messages.

Run `python benchmarks/room.py`. The phones are sockets on loopback, in a process of their own.
"""

from __future__ import annotations

import asyncio
import json
import multiprocessing
import os
import statistics
import sys
import tempfile
import threading
import time
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil
from harness import judge, report
from tornado.websocket import WebSocketClientConnection, WebSocketHandler, websocket_connect

from rollcast import Lesson
from rollcast.server.serving import WebServer

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.front_end import view_after

LEARNERS = 200
QUESTIONS = (2, 3, 4, 5, 6)  # steps of the check lesson that ask for a chance
MOVES = 4
PATIENCE = 60


class BareServer(WebServer[Any]):
    MOST_BYTES = 2048


class Echo(WebSocketHandler):
    def on_message(self, message: str | bytes) -> None:
        self.write_message({"done": json.loads(message).get("id"), "error": None})


class Phone:
    def __init__(self, socket: WebSocketClientConnection) -> None:
        self.socket = socket
        self.view: dict[str, Any] = {"token": ""}

    async def ask(self, **message: object) -> str | None:
        await self.socket.write_message(json.dumps({**message, "id": 1}))
        while True:
            said = json.loads(await self.socket.read_message() or "")
            self.view = said.get("view", self.view)
            if "done" in said:
                return said.get("error")

    async def move(self, number: int) -> str | None:
        choice = self.view["trying"]["choice"]
        if choice is None:
            return await self.ask(**{"try": True})
        return await self.ask(token=choice["token"], key=choice["options"][number % len(choice["options"])]["key"])


async def be_phones(pipe: Connection, url: str, bare_port: int) -> None:
    async def connect(port: int | None) -> list[Phone]:
        return [Phone(await websocket_connect(f"ws://127.0.0.1:{port}/socket")) for _ in range(LEARNERS)]

    bare = await connect(bare_port)
    pipe.send(None)
    pipe.recv()
    phones = await connect(urlsplit(url).port)
    for number, phone in enumerate(phones):
        await phone.socket.write_message(json.dumps({"key": urlsplit(url).fragment, "me": f"{number:020}"}))
        await phone.ask(join=True)
    pipe.send(None)
    while order := pipe.recv():
        group = bare if order == "bare" else phones
        await asyncio.gather(*(each.ask() for each in group))  # each has the latest step
        started = time.time()
        if order == "try":
            taps = [each.ask(**{"try": True}) for each in group]
        elif order == "move":
            taps = [each.move(number) for number, each in enumerate(group)]
        else:
            taps = [each.ask(token=each.view["token"], guess=number % 101) for number, each in enumerate(group)]
        errors = await asyncio.wait_for(asyncio.gather(*taps), PATIENCE)
        pipe.send((started, time.time() - started, sum(map(bool, errors))))


def phones_process(pipe: Connection, url: str, bare_port: int) -> None:
    asyncio.run(be_phones(pipe, url, bare_port))


class Projector:
    """Stands in for the lesson's page."""

    def __init__(self, lesson: Lesson) -> None:
        self.all_in, self.all_in_at = threading.Event(), 0.0
        self.view: Any = {}
        lesson.send = self._hear  # type: ignore[method-assign, assignment]
        lesson._receive({"do": "hello"}, [])

    def _hear(self, message: dict[str, Any]) -> None:
        self.view = view_after(self.view, message)
        if (room := self.view.get("room")) and room["answered"] == LEARNERS and not self.all_in.is_set():
            self.all_in_at = time.time()
            self.all_in.set()


def main() -> bool:
    def hear() -> Any:
        if not pipe.poll(PATIENCE):
            sys.exit("The phones did not report back.")
        return pipe.recv()

    def order(what: str) -> Any:
        pipe.send(what)
        return hear()

    lesson, chase = Lesson("check"), Lesson("chase")
    projector, room = Projector(lesson), lesson.room(port=0, share=False)
    chase.step = 9
    chase._receive({"do": "answer", "args": {"step": 9}}, [])  # the teacher's own solving is no learner's cost
    bare = BareServer([("/socket", Echo)], 0, share=False)
    pipe, theirs = multiprocessing.Pipe()
    arguments = (theirs, str(room.url), bare.port)
    multiprocessing.get_context("spawn").Process(target=phones_process, args=arguments, daemon=True).start()
    hear()
    alone = psutil.Process().memory_info().rss
    order("join")

    times: dict[str, list[float]] = {"bare": [], "replied": [], "shown": []}
    lost = 0
    for step in QUESTIONS:
        times["bare"].append(order("bare")[1])
        lesson.step = step
        projector.all_in.clear()
        started, seconds, refused = order("answer")
        shown = projector.all_in_at - started if projector.all_in.wait(5) else float("inf")
        times["replied"].append(seconds)
        times["shown"].append(shown)
        lesson._receive({"do": "answer", "args": {"step": step}}, [])
        counts = projector.view["room"]["spread"]["counts"]
        lost += refused + sum(counts.get(str(n), 0) != len(range(n, LEARNERS, 101)) for n in range(101))

    chase.step = 9
    order("try")
    moves = [order("move") for _ in range(MOVES)]
    each = (psutil.Process().memory_info().rss - alone) / LEARNERS / 1e6
    pipe.send(None)
    room.close()

    yardstick = statistics.median(times["bare"])
    report(f"T: a bare server replies to {LEARNERS}", yardstick, yardstick)
    report("every phone has its reply", statistics.median(times["replied"]), yardstick)
    report("the projector is sent the full count", statistics.median(times["shown"]), yardstick)
    report("all move in a chase of their own, with odds", statistics.median(move[1] for move in moves), yardstick)
    slowest, lost = max(times["shown"]), lost + sum(move[2] for move in moves)
    return all(
        [
            judge(f"the slowest of {len(QUESTIONS)} questions took {slowest:.2f} s (target 1 s)", slowest <= 1),
            judge(f"lost, refused or miscounted: {lost} (target 0)", lost == 0),
            judge(f"{each:.2f} MB a learner, beside {alone / 1e6:.0f} MB for the lessons (target 2 MB)", each < 2),
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROLLCAST_CONFIG_DIR"] = folder
        sys.exit(not main())
