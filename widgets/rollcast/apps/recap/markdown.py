"""A recap as Markdown."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence

from rollcast_rules.base.text import text

from ...views.stats import stats_in_words
from .clock import stamp
from .parts import Passage, Recap

_BLOCKS = "▁▂▃▄▅▆▇█"
_SPACES = re.compile(r"[^\S\xa0]+")  # French and Czech need their no-break spaces
_MARKUP = re.compile(r"[\\`*_\[\]#]|^[-+](?!\d)")
# These have no backslash form in every dialect, or would turn into a link, a mention or an emoji.
_BY_NUMBER = re.compile(r"[|~$@]|:(?=//|\w+:)|(?<=www)\.|^=", re.IGNORECASE)


def to_markdown(recap: Recap) -> str:
    return "\n\n".join(filter(None, _blocks(recap))) + "\n"


def _plain(written: object) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", html.escape(_SPACES.sub(" ", str(written)).strip(), quote=False))
    return _BY_NUMBER.sub(lambda found: f"&#{ord(found[0])};", re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped))


def _blocks(recap: Recap, top: str = "#") -> Iterator[str]:
    yield f"{top} {_plain(recap.title)}"
    yield recap.subtitle
    if recap.stats:
        yield f"{top}# {text('stats.title')}"
        yield "\n".join(f"- {_plain(stats_in_words(each))}" for each in recap.stats)
    if recap.chapters:
        yield f"{top}# {text('recap.chapters')}"
        # Fenced, so that it can be pasted as it is. No title can end the fence, as each follows a time.
        yield "\n".join(["```text", *(f"{stamp(at)} {title}" for at, title in recap.chapters), "```"])
        yield _plain(recap.warning)
    if swings := recap.swings:
        yield f"{top}# {text('recap.swings')}"
        head = [text(f"recap.{key}") for key in ("time", "scene", "what", "odds", "points")]
        yield _table([head, *((stamp(each.seconds), each.scene, each, each.shift, each.points) for each in swings)])
    for passage in (*recap.lists, *recap.passages):
        yield f"{top}# {_plain(passage.name)}"
        yield from _passage(passage)
    for evening in recap.evenings:
        yield from _blocks(evening, "##")


def _passage(passage: Passage) -> Iterator[str]:
    yield _plain(passage.kind) + (f" · **{_plain(passage.outcome.name)}**" if passage.outcome else "")
    yield "\n>\n".join(f"> {_plain(line)}" for line in passage.notes.splitlines() if line.strip())
    if len(curve := passage.curve) > 1:
        line = "".join(_BLOCKS[round(chance.share * (len(_BLOCKS) - 1))] for _, chance in curve)
        yield _plain(text("recap.measured", measure=passage.measure, odds=f"{curve[0][1]} {line} {curve[-1][1]}"))
    yield _table(passage.table)


def _table(rows: Sequence[Sequence[object]]) -> str:
    head, *rest = ("| " + " | ".join(map(_plain, row)) + " |" for row in rows)
    return "\n".join([head, "|" + "---|" * len(rows[0]), *rest])
