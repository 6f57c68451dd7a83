"""Portraits and handouts that were uploaded or came with an export, kept in folders beside the encounter."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from rollcast_rules.base.errors import at
from rollcast_rules.base.fields import Document, Fields, fold, prose

from .beside import MOST_BYTES, write_beside
from .pictures import HANDOUT, Picture
from .upload import PART_FIELDS, uploaded

KEPT = Picture(512, 512, square=True, lossless=True)
_KEPT_HANDOUT = replace(HANDOUT, lossless=True)


def keep_portrait(folder: Path, who: str, scaled: bytes) -> str:
    """The name for the encounter file. Each picture has its own, so that undo finds the earlier one."""
    plain = unicodedata.normalize("NFKD", who).encode("ascii", "ignore").decode().lower()
    stem = "-".join([*re.findall("[a-z0-9]+", plain[:40]), hashlib.sha256(scaled).hexdigest()[:6]])
    return write_beside(folder, f"portraits/{stem}.webp", scaled)


def keep_upload(folder: Path, args: object, buffers: list[memoryview]) -> str | None:
    given = Fields(args, (*PART_FIELDS, "who"))
    data = uploaded(given, buffers, MOST_BYTES)
    if data is None:
        return None
    with at(given.need("name", prose(1000))):
        return keep_portrait(folder, given.get("who", prose(1000), ""), KEPT(data)[1])


def keep_handout(folder: Path, args: object, buffers: list[memoryview]) -> str | None:
    """The name for the encounter file, or None while there are parts to come."""
    given = Fields(args, PART_FIELDS)
    data = uploaded(given, buffers, MOST_BYTES)
    if data is None:
        return None
    chosen = given.need("name", prose(1000))
    stem = "-".join(re.findall(r"\w+", chosen.rpartition(".")[0][:60]))
    with at(chosen):
        # The prefix keeps it from being a name that Windows reserves.
        return write_beside(folder, f"handouts/card-{stem}.webp", _KEPT_HANDOUT(data)[1])


def with_portraits(folder: Path, documents: Iterable[Document], portraits: Mapping[str, bytes]) -> list[Document]:
    """Imported characters, naming the pictures that they came with, which are by folded name."""

    def pictured(document: Document) -> Document:
        who = str(document.get("name"))
        scaled = portraits.get(fold(who))
        return {**document, "portrait": keep_portrait(folder, who, scaled)} if scaled else document

    return [pictured(each) for each in documents]
