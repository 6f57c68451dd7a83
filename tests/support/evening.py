"""Clients and stand-ins. Every connection goes to loopback, to a server that the test itself started."""

import errno
import http.client
import json
import linecache
import multiprocessing
import os
import random
import re
import socket
import sys
import time
from contextlib import contextmanager, suppress
from unittest.mock import patch
from urllib.parse import urlsplit

import websocket

from rollcast import Table
from rollcast.files.disk import retry_while_locked
from support.front_end import FrontEnd

PATIENCE = 20  # only a failing test waits this long
# What every child process would otherwise import for itself.
PRELOADED = [
    "rollcast.table",
    "rollcast.kinds.check.component",
    "rollcast.kinds.check.kind",
    "chardet",
    "filelock",
    "pytest",
    "websocket",
]


def seeded(seed):
    chance = random.Random(seed)
    return lambda sides: chance.randint(1, sides)


def timeless(rows):
    return [row and {**row, "time": None} for row in rows]


def state(table):
    """All that a reopened table must have back."""
    history = table._engine.history
    party = table._engine.aired.players, timeless(table.log())
    return history.game, list(history.game.scenes), history.air, history.log, history.past, history.future, party


def journal_of(encounter):
    return encounter.with_name("docks.journal.jsonl")


def edit(file, old, new):
    source = file.read_text(encoding="utf-8")
    assert old in source
    file.write_text(source.replace(old, new), encoding="utf-8")


def play_tied_round(hunt):
    hunt.roll(faces=[40, 40, 0, 40, 0])
    assert hunt.tied


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return result


@contextmanager
def full_disk(room=10):
    """Writes take `room` more bytes, and then fail."""
    write = os.write

    def limited(handle, data):
        nonlocal room
        if room == 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        written = write(handle, data[:room])
        room -= written
        return written

    with patch("os.write", limited):
        yield


@contextmanager
def child(target, *args):
    """Another process, running `target(pipe, *args)`. It is killed at the end."""
    forking = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if forking else "spawn")
    context.set_forkserver_preload(PRELOADED)
    ours, theirs = context.Pipe()
    process = context.Process(target=target, args=(theirs, *args), daemon=True)
    process.start()
    theirs.close()
    try:
        yield process, ours
    finally:
        process.kill()
        process.join()
        ours.close()


def answer(pipe):
    assert pipe.poll(PATIENCE)
    return pipe.recv()


def request(url, method="GET", body=None, **headers):
    address = urlsplit(url)
    assert address.hostname.startswith("127.")
    connection = http.client.HTTPConnection(address.hostname, address.port, timeout=PATIENCE)
    try:
        connection.request(method, address.path, body, {key.replace("_", "-"): each for key, each in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


class Viewer:
    """An overlay page, as far as the server can tell."""

    def __init__(self, url, *, buffer=None, **options):
        address = urlsplit(url)
        plain = socket.socket()
        plain.settimeout(PATIENCE)
        if buffer:
            plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
        plain.connect(("127.0.0.1", address.port))
        self.socket = websocket.create_connection(f"ws{url[4:]}/feed", socket=plain, timeout=PATIENCE, **options)
        self.received = 0

    def next(self):
        self.received += 1
        return json.loads(self.socket.recv())

    def reach(self, view):
        while self.next() != view:
            pass

    def say(self, **message):
        self.socket.send(json.dumps(message))

    def rest(self):
        """The snapshots that arrive before the server hangs up."""
        snapshots = []
        try:
            while message := self.socket.recv():
                snapshots.append(json.loads(message))
        except (websocket.WebSocketConnectionClosedException, ConnectionError):
            pass
        return snapshots


class Page(FrontEnd):
    """A dashboard's front end."""

    def __init__(self, table):
        super().__init__(table.dashboard())

    def do(self, verb, args=None, buffers=(), **more):
        reply = self.ask(verb, args, buffers, **more)
        assert "error" not in reply, reply
        return reply["answer"]

    @property
    def notices(self):
        return self.view["notices"]

    @property
    def viewers(self):
        return self.view["address"]["viewers"]


def saved(file, *edits):
    """Save these edits, and have the game take them up now."""
    source = file.read_text(encoding="utf-8")
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    write_whole(file, source)
    return Table.open(file)


def write_whole(file, source):
    """In one step, so that the game's watcher can't meet half of it."""
    file.with_suffix(".saving").write_text(source, encoding="utf-8")
    retry_while_locked(lambda: file.with_suffix(".saving").replace(file))  # Windows refuses while the watcher reads


def block(file, name):
    """The whole entry with this name."""
    entries = re.split(r"(?m)^(?=\[\[)", file.read_text(encoding="utf-8"))
    return next(each for each in entries if f'\nname = "{name}"' in each)


def spend_a_hit_point(table):
    hunt = table["Hunt on the docks"]
    play_tied_round(hunt)
    hunt.settle_tie("spend")
    return hunt


@contextmanager
def interrupt_at(count):
    """Raise KeyboardInterrupt at the `count`th line of rollcast's that runs. The list holds True if it came to that."""
    fired = []

    def trace(frame, event, _):
        nonlocal count
        if frame.f_globals.get("__name__", "").partition(".")[0] not in ("rollcast", "rollcast_rules"):
            return None
        # A real interrupt can't land between the end of a `with` block and the release of its lock.
        if event == "line" and not linecache.getline(frame.f_code.co_filename, frame.f_lineno).lstrip().startswith(
            "with "
        ):
            count -= 1
            if count == 0:
                fired.append(True)
                raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(KeyboardInterrupt):
            yield fired
    finally:
        sys.settrace(before)
