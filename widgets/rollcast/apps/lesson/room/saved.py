"""Keeps each open room, and the results of each class that has ended, in the config folder."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ....files import config
from ..identity import digest, lesson_id
from .register import Predictions, Register


class SavedRoom(NamedTuple):
    register: Register
    port: int | None  # None once it is closed
    saved_at: datetime


def room_file(port: int) -> Path:
    return config.folder() / f"room-{port}.json"  # only one room at a time can have a port


def results_file(register: Register) -> str:
    """Classes without scores share one file, which only tells that the last room was closed."""
    return f"results-{digest(register.key) if register.marked else 'none'}.json"


def load(file: Path) -> SavedRoom | None:
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
        state = json.loads(file.read_bytes())
        state |= state.pop("register", {})  # older files have all but the key and the code in there
        for question, poll in state["polls"].items():
            state["polls"][question] = Predictions(**{**poll, "lesson": lesson_id(Path(poll["lesson"]))})
        port = int(file.stem.removeprefix("room-")) if file.stem.startswith("room-") else None
        return SavedRoom(Register(**state), port, datetime.fromtimestamp(file.stat().st_mtime))
    return None


def all_classes() -> list[SavedRoom]:
    """Returns every saved class, the latest first."""
    files = (file for kind in ("room", "results") for file in config.folder().glob(f"{kind}-*.json"))
    return sorted(filter(None, map(load, files)), key=lambda room: room.saved_at, reverse=True)


def last(code: str) -> SavedRoom | None:
    """Returns the room that was left open with this code, or else whichever class was saved last."""
    return max(all_classes(), key=lambda room: bool(room.port) and room.register.code == code, default=None)
