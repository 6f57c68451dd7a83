"""A recap as Markdown."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from rollcast_rules.base.text import text

from .clock import stamp
from .story import Recap, Story
from .wording import (
    chapters_warning,
    has_odds,
    is_empty,
    lists,
    measured,
    points,
    shift,
    subtitle,
    tell_stats,
    told,
    words,
)

_BLOCKS = "▁▂▃▄▅▆▇█"
_SPACES = re.compile(r"[^\S\xa0]+")  # French and Czech need their no-break spaces
_MARKUP = re.compile(r"[\\`*_\[\]#]|^[-+](?!\d)")
# These have no backslash form in every dialect, or would turn into a link, a mention or an emoji.
_BY_NUMBER = re.compile(r"[|~$@]|:(?=//|\w+:)|(?<=www)\.|^=", re.IGNORECASE)


def to_markdown(recap: Recap) -> str:
    return "\n\n".join(_blocks(recap)) + "\n"


def _plain(written: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", html.escape(_SPACES.sub(" ", written).strip(), quote=False))
    return _BY_NUMBER.sub(lambda found: f"&#{ord(found[0])};", re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped))


def _blocks(recap: Recap, top: str = "#") -> Iterator[str]:
    yield f"{top} {_plain(recap.title)}"
    yield subtitle(recap)
    if is_empty(recap):
        yield words("empty")
    if recap.stats:
        yield f"{top}# {text('stats.title')}"
        yield "\n".join(f"- {_plain(tell_stats(each))}" for each in recap.stats)
    if recap.chapters:
        yield f"{top}# {words('chapters')}"
        # Fenced, so that it can be pasted as it is. No title can end the fence, as each follows a time.
        yield "\n".join(["```text", *(f"{stamp(at)} {title}" for at, title in recap.chapters), "```"])
    if warning := chapters_warning(recap):
        yield _plain(warning)
    if swings := recap.swings:
        yield f"{top}# {words('swings')}"
        rows = ((stamp(each.seconds), each.scene, told(each), shift(each), points(each)) for each in swings)
        yield _table([words(key) for key in ("time", "scene", "what", "odds", "points")], rows)
    for heading, moments in lists(recap):
        yield f"{top}# {heading}"
        head = [words(key) for key in ("time", "scene", "what")]
        yield _table(head, ((stamp(each.seconds), each.scene, told(each)) for each in moments))
    for story in recap.stories:
        yield f"{top}# {_plain(story.name)}"
        yield from _story(story)
    for evening in recap.evenings:
        yield from _blocks(evening, "##")


def _story(story: Story) -> Iterator[str]:
    yield _plain(story.kind) + (f" · **{_plain(str(story.outcome.name))}**" if story.outcome else "")
    if story.notes.strip():
        yield "\n>\n".join(f"> {_plain(line)}" for line in story.notes.splitlines() if line.strip())
    if len(curve := story.curve) > 1:
        line = "".join(_BLOCKS[round(chance.share * (len(_BLOCKS) - 1))] for _, chance in curve)
        yield _plain(measured(story, f"{curve[0][1]} {line} {curve[-1][1]}"))
    head = [words("time"), words("what"), *([story.measure] if has_odds(story) else [])]
    yield _table(head, ((stamp(each.seconds), told(each), shift(each))[: len(head)] for each in story.moments))


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    first, *rest = ("| " + " | ".join(map(_plain, row)) + " |" for row in (head, *rows))
    return "\n".join([first, "|" + "---|" * len(head), *rest])
