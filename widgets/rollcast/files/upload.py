"""A file that a widget's page sends. Jupyter drops the connection on a message of 10 MiB, so it comes in parts."""

from __future__ import annotations

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.fields import Fields, flag, prose, whole

PART_FIELDS = ("name", "upload", "start", "more")
_MOST_AT_ONCE = 4  # pictures may be dropped on one character after another
_arrived: dict[str, bytearray] = {}


def uploaded(given: Fields, buffers: list[memoryview], most: int, too_large: str = "error.file-size") -> bytes | None:
    """Returns the whole file, or None while there are parts to come. `too_large` is the key of that refusal."""
    upload = given.get("upload", prose(100), "")
    data = _arrived.pop(upload, bytearray())
    if not buffers or given.get("start", whole(0, most), 0) != len(data):
        raise Refused("error.no-upload")
    data += buffers[0]
    if len(data) > most:
        with at(given.need("name", prose(1000))):
            raise Refused(too_large, most=most / 1_000_000)
    if not given.get("more", flag, False):
        return bytes(data)
    _arrived[upload] = data
    for abandoned in list(_arrived)[:-_MOST_AT_ONCE]:
        _arrived.pop(abandoned, None)
    return None
