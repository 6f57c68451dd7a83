"""An open room is kept in the config folder, so that a restarted kernel takes it up again."""

from __future__ import annotations

import json
import time
from contextlib import suppress

from ....files import config
from .entry import Entrance
from .register import Predictions, Register

KEPT_SECONDS = 2 * 3600  # after that, it is another class


def _file(port: int) -> str:
    return f"room-{port}.json"  # only one room at a time can have a port


def written(entry: Entrance, register: Register) -> str:
    return json.dumps({"key": entry.key, "code": entry.code, "register": register}, default=vars)


def save(port: int, state: str) -> None:
    config.save(_file(port), state)


def load(port: int) -> tuple[Entrance, Register] | None:
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
        if time.time() - (config.folder() / _file(port)).stat().st_mtime < KEPT_SECONDS:
            state, entry = json.loads(config.read(_file(port))), Entrance()
            entry.key, entry.code = state["key"], state["code"]
            polls = {question: Predictions(**poll) for question, poll in state["register"]["polls"].items()}
            return entry, Register(**{**state["register"], "polls": polls})
    return None


def forget(port: int) -> None:
    (config.folder() / _file(port)).unlink(missing_ok=True)
