"""The journal's lines, to and from bytes. Journals must open for good: any change here needs a new VERSION."""

from __future__ import annotations

import json
import re
import zlib
from datetime import datetime
from typing import NamedTuple

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document

from ..event import Event

FORMAT = "rollcast-journal"
VERSION = 3
HEADER_START = b'{"format":"%s"' % FORMAT.encode()
SEAL = re.compile(rb',"crc":"([0-9a-f]{8})"\}')
_SEAL_BYTES = len(b',"crc":"00000000"}')
# Each optional key of a line: the event's field, and its type.
_OPTIONAL = {
    "actor": ("actor", str),
    "scene": ("scene_id", str),
    "args": ("args", dict),
    "faces": ("faces", dict),
    "typed": ("typed", bool),
    "drawn": ("drawn", list),
    "hold": ("hold", bool),
    "merge": ("merge", bool),
    "verifiable": ("verifiable", bool),
    "results": ("results", list),
    "made": ("made", list),
    "secrecy": ("secrecy", dict),
    "migrated": ("migrated", bool),
}


class Entry(NamedTuple):
    time: datetime
    event: Event


def now() -> datetime:
    return datetime.now().astimezone()


def header_line(time: datetime) -> bytes:
    return _encoded({"format": FORMAT, "version": VERSION, "time": _written(time)}) + b"\n"


def entry_line(number: int, entry: Entry) -> bytes:
    optional = {key: value for key, (field, _) in _OPTIONAL.items() if (value := getattr(entry.event, field))}
    body = _encoded({"n": number, "time": _written(entry.time), "verb": entry.event.verb, **optional})[:-1]
    return b'%s,"crc":"%08x"}\n' % (body, zlib.crc32(body))


def parsed(line: bytes) -> Document | None:
    try:
        value = json.loads(line.decode("utf-8"))
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def read_header(line: bytes) -> tuple[int, datetime]:
    """Returns the format, and when the journal was begun."""
    header = parsed(line) or {}
    version = header.get("version")
    if header.get("format") != FORMAT or type(version) is not int or version < 1:
        raise Refused("journal.foreign")
    if version > VERSION:
        raise Refused("journal.newer", version=min(version, 10**9), known=VERSION)
    try:
        return version, datetime.fromisoformat(header["time"])
    except (KeyError, TypeError, ValueError):
        return version, now()


def read_entry(line: bytes, number: int) -> Entry:
    """Returns the event on a line, which must be the `number`th."""
    record, body = parsed(line), line[:-_SEAL_BYTES]
    if record is None:
        raise Refused("journal.garbled")
    seal = SEAL.fullmatch(line, len(body))
    if seal is None or int(seal[1], 16) != zlib.crc32(body):
        raise Refused("journal.altered")
    if record.get("n") != number:
        raise Refused("journal.out-of-turn", number=number)
    given = {key: value for key, value in record.items() if key not in ("n", "time", "verb", "crc")}
    try:
        time = datetime.fromisoformat(record["time"])
        if time.tzinfo and isinstance(record["verb"], str) and all(type(given[k]) is _OPTIONAL[k][1] for k in given):
            event = Event(record["verb"], **{_OPTIONAL[key][0]: value for key, value in given.items()})
            if all(isinstance(each, str) for each in event.made):
                return Entry(time, event)
    except (KeyError, TypeError, ValueError):
        pass
    raise Refused("journal.garbled")


def _written(time: datetime) -> str:
    return time.isoformat(timespec="milliseconds")


def _encoded(record: Document) -> bytes:
    # ASCII only, so that no editor's choice of code page or accent form can change a line.
    try:
        return json.dumps(record, separators=(",", ":"), allow_nan=False).encode("ascii")
    except (TypeError, ValueError):
        raise Refused("journal.not-plain") from None
