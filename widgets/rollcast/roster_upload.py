"""A party file that a widget's page has uploaded."""

from __future__ import annotations

from rollcast_rules.errors import Refused
from rollcast_rules.fields import Document, Fields, prose


def read_upload(args: object, buffers: list[memoryview]) -> Document:
    from .roster import read_roster  # its spreadsheet library is slow to import

    name = Fields(args, ("name",)).need("name", prose(1000))
    if not buffers:
        raise Refused("error.no-upload")
    roster = read_roster(bytes(buffers[0]), name)
    return {"characters": list(roster.documents), "notes": [str(note) for note in roster.notes]}
