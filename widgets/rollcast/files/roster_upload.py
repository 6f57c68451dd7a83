"""A party file, or pasted text, that a widget's page sends to be read."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import TypedDict

from rollcast_rules.base.fields import Document, Fields, fold, list_of, prose
from rollcast_rules.base.limits import CAST

from .kept_files import with_portraits
from .pictures import Picture
from .upload import PART_FIELDS, uploaded

_THUMBNAIL = Picture(64, 64, square=True)


class Upload(TypedDict):
    characters: list[Document]
    rolls: list[Document]
    values: list[list[str]]  # each character's, in words
    pictures: dict[str, str]  # by name, as data: addresses
    notes: list[str]
    readings: list[tuple[str, str]]  # the code page that was guessed and then the others, each with some names in it


class RosterUpload:
    """The portraits of the latest file wait here, and are written only if it is imported."""

    def __init__(self) -> None:
        self._portraits: Mapping[str, bytes] = {}

    def read(self, args: object, buffers: list[memoryview], system: str | None = None) -> Upload | None:
        """What was read, or None while there are parts to come."""
        from .roster import limits, read_roster

        given = Fields(args, (*PART_FIELDS, "encoding"))
        data = uploaded(given, buffers, limits.FILE_BYTES)
        if data is None:
            return None
        roster = read_roster(data, given.need("name", prose(1000)), given.get("encoding", prose(100), None), system)
        self._portraits = portraits = roster.portraits
        return {
            "characters": list(roster.documents),
            "rolls": list(roster.rolls),
            "values": [[*map(str, each.in_words())] for each in roster.characters],
            "pictures": {
                each["name"]: f"data:image/webp;base64,{b64encode(_THUMBNAIL(scaled)[1]).decode()}"
                for each in roster.documents
                if (scaled := portraits.get(fold(each["name"])))
            },
            # The dialog has its own way to offer another encoding.
            "notes": [str(note) for note in roster.notes if note is not roster.guess],
            "readings": [(each, f"{', '.join(words[:3])} · {each}") for each, words in roster.readings.items()],
        }

    def imported(self, folder: Path, args: Document) -> Document:
        """The arguments of `import_roster`, with the portraits, which are now in `folder`."""
        documents = Fields(args).need("characters", list_of(lambda raw: Fields(raw).values, CAST))
        return {**args, "characters": with_portraits(folder, documents, self._portraits)}
