"""Other tools' JSON: one character, a list of them, or one on each line."""

from __future__ import annotations

import json
import re
from base64 import b64decode

from rollcast_rules.base import limits as rule_limits
from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.text import Text, text

from ..kept_files import KEPT
from . import limits
from .dholes_house import read_investigator
from .foundry import read_actor, sanity_loss
from .node import Node
from .result import Entry, Roster, roster_of

_VISIBLE = re.compile(r"\S")


def read_exports(source: str, system: str | None) -> Roster:
    exports = _parsed(source)
    if len(exports) > rule_limits.CAST:
        raise Refused("roster.too-many", count=len(exports), most=rule_limits.CAST)
    entries = []
    notes: list[Text] = []
    for number, raw in enumerate(exports, 1):
        export, place = Node(raw), text("place.character", name=number)
        with at(place):
            investigator = export["Investigator"]
            document = read_investigator(investigator, notes) if investigator.is_table else read_actor(export, notes)
        if document:
            entries.append(Entry(place, document, sanity_loss(export), _portrait(export, document["name"], notes)))
    return roster_of(entries, notes, system)


def _portrait(export: Node, who: str, notes: list[Text]) -> bytes | None:
    """The Dhole's House writes base64. Foundry names a file on its own server, unless it holds a data: address."""
    written, image = export["Investigator"]["PersonalDetails"]["Portrait"].value, export["img"].value
    if isinstance(image, str) and image.startswith("data:"):
        written = image
    if not isinstance(written, str) or not written.strip():
        return None
    try:
        return KEPT(b64decode(written.rpartition(",")[2] + "=="))[1]
    except (Refused, ValueError) as error:
        problem = error.message if isinstance(error, Refused) else text("picture.damaged")
        notes.append(text("picture.not-imported", who=shown(who), problem=problem))
        return None


def _parsed(source: str) -> list[object]:
    # A portrait is one long string and costs little; millions of small values would fill the memory.
    if source.count(",") + source.count("{") + source.count("[") > limits.JSON_VALUES:
        raise Refused("roster.json-size")
    decoder = json.JSONDecoder(strict=False)
    exports: list[object] = []
    end = 0
    try:
        while (first := _VISIBLE.search(source, end)) and len(exports) <= rule_limits.CAST:
            value, end = decoder.raw_decode(source, first.start())
            exports += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as error:
        raise Refused("roster.bad-json", line=error.lineno, column=error.colno, problem=error.msg) from None
    except (RecursionError, ValueError):
        raise Refused("roster.json-size") from None
    return exports
