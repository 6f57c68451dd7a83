"""Pictures and fonts that were uploaded or came with an export, kept beside the encounter."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from rollcast_rules.base.errors import at
from rollcast_rules.base.fields import Document, Fields, fold, one_of, prose

from .beside import MOST_BYTES, write_beside
from .fonts import checked_font
from .pictures import HANDOUT, Picture
from .upload import PART_FIELDS, uploaded

KEPT = Picture(512, 512, square=True, lossless=True)
# Turns a file's bytes into a media type and the bytes that pages get, or refuses them.
Form = Callable[[bytes], tuple[str, bytes]]
FORMS: dict[str, Form] = {"logo": Picture(640, 320), "font": checked_font}  # of a brand's files
_UPLOADED = FORMS | {"portrait": KEPT, "handout": replace(HANDOUT, lossless=True)}


def keep_portrait(folder: Path, who: str, scaled: bytes) -> str:
    """The name for the encounter file. Each picture has its own, so that undo finds the earlier one."""
    plain = unicodedata.normalize("NFKD", who).encode("ascii", "ignore").decode().lower()
    stem = "-".join([*re.findall("[a-z0-9]+", plain[:40]), hashlib.sha256(scaled).hexdigest()[:6]])
    return write_beside(folder, f"portraits/{stem}.webp", scaled)


def keep_upload(folder: Path, args: object, buffers: list[memoryview]) -> str | None:
    """Keep a usable copy of a file. Returns its name for the encounter, or None while there are parts to come."""
    given = Fields(args, (*PART_FIELDS, "what", "who"))
    what = given.need("what", one_of(_UPLOADED, "kind"))
    if (data := uploaded(given, buffers, MOST_BYTES, "picture.too-large")) is None:
        return None
    with at(chosen := given.need("name", prose(1000))):
        media_type, usable = _UPLOADED[what](data)
        if what == "portrait":
            return keep_portrait(folder, given.get("who", prose(1000), ""), usable)
        stem = "-".join(re.findall(r"\w+", PureWindowsPath(chosen).stem))[:60] or what
        prefix = "handouts/card-" if what == "handout" else ""  # which keeps it from being a name that Windows reserves
        return write_beside(folder, f"{prefix}{stem}.{media_type.partition('/')[2]}", usable)


def with_portraits(folder: Path, documents: Iterable[Document], portraits: Mapping[str, bytes]) -> list[Document]:
    """Imported characters, naming the pictures that they came with, which are by folded name."""

    def pictured(document: Document) -> Document:
        who = str(document.get("name"))
        scaled = portraits.get(fold(who))
        return {**document, "portrait": keep_portrait(folder, who, scaled)} if scaled else document

    return [pictured(each) for each in documents]
