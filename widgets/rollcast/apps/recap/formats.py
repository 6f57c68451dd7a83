"""Making a recap, in each of its formats."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import one_of
from rollcast_rules.base.text import current_language, in_language

from ...engine.journal import journal_path
from ...engine.journal.reader import without_collecting
from ...files.language import read_language
from ...views.common import Download
from .assembly import recap_of, season_of
from .cutting import footage_of
from .markdown import to_markdown
from .page import to_html
from .parts import Recap
from .spreadsheet import to_spreadsheet


class Format(NamedTuple):
    write: Callable[[Recap], str]
    endings: tuple[str, ...]
    type: str


FORMATS = {
    "markdown": Format(to_markdown, (".md", ".markdown", ".txt"), "text/markdown"),
    "csv": Format(to_spreadsheet, (".csv",), "text/csv"),
    "html": Format(to_html, (".html", ".htm"), "text/html"),
}


def recap(
    *journals: str | os.PathLike[str],
    format: str = "markdown",
    spoilers: bool = False,
    start: str | None = None,
    title: str | None = None,
    language: str | None = None,
) -> str:
    """Returns the recap of an evening or, given several journals, of a season, as "markdown", "html" or "csv".

    An encounter file stands for its journal. `start` is when the video began, such as "19:30" or "+2:30".
    """
    chosen = FORMATS[one_of(FORMATS, "recap-format")(format)]
    with in_language(current_language() if language is None else read_language(language)):
        return chosen.write(read_recap(journals, spoilers, start, title))


def read_recap(files: Sequence[str | os.PathLike[str]], spoilers: bool, start: str | None, title: str | None) -> Recap:
    paths = (Path(each).expanduser() for each in files)
    journals = {os.path.realpath(j): j for j in (journal_path(e) if e.suffix.lower() == ".toml" else e for e in paths)}
    if not journals or (len(journals) > 1 and start is not None):
        raise Refused("recap.error.season-start" if journals else "recap.error.no-journal")
    with without_collecting():
        evenings = [recap_of(footage_of(each, spoilers=spoilers), start) for each in journals.values()]
    whole = season_of(evenings) if evenings[1:] else evenings[0]
    return replace(whole, title=title or whole.title)


def recap_download(journal: Path, format: str, *, spoilers: bool = False, **options: str | None) -> Download:
    content = recap(journal, format=format, spoilers=spoilers, **options)
    chosen = FORMATS[one_of(FORMATS, "recap-format")(format)]
    stem = Path(journal).stem.removesuffix(".journal") + (".recap-spoilers" if spoilers else ".recap")
    return {"name": stem + chosen.endings[0], "content": content, "type": chosen.type}
