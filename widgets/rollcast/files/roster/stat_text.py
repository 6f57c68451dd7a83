"""The text of stat blocks, mended from how a PDF or Markdown gives it up, with a record of what was read."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator

_MENDS = [
    (re.compile(pattern), mended)
    for pattern, mended in (
        (r"[\u00ad\u2010\u2011\ufffe\x02]$|[\u2010\u2011−]|(?<!\w)–(?=\d)|(?<=\d)–(?=\d)", "-"),
        (r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufffe\x00-\x08\x0e-\x1b]", ""),
        (r"(?<=[ﬁﬂﬃﬄ]) (?=[a-zà-ÿ])", ""),
        (r"(?<=[\d)]) ?\* ?(?=5\b)", "×"),
        (r"^[-=:|>\s]{3,}$|^[\s>]++#*+|^#++|[*_|†‡¶¹²³⁰⁴-⁹]|\\$|<br ?/?>", " "),
        (r"^\s*[-+] (?=\D)|[·▪■●◆\uf0b7]", "• "),
        (r"(?<=\b[SDCIW]) (?=(?:tr|ex|on|nt|is|IS|ha) \d)", ""),  # small capitals, as in "S tr 15"
        (r"(?<=: [-+]) (?=\d)", ""),
        (r"(?i)^\s*weapons?(?:\s+(?:skill|regular|hard|extreme|damage|range|attacks|ammo|malf\.?|%)){2,}$", "Weapons:"),
    )
]
_HALF_WORD = re.compile(r"([\w-]{1,40})-\s([\w-]+)")
# Words that keep their hyphen at the end of a line.
_COMPOUND = re.compile(
    r".*-.*|.*\d|sawn|sawed|one|two|double|semi|half|self|non|pump|bolt|lever|snub|demi", re.IGNORECASE
)
_NEARBY = 4  # lines either way, which show how wide the column is
_FULL = 0.8  # of that width, since letters are not all as wide
_QUOTED = 100  # characters around an unread number


class StatText:
    """`text` has the source's line breaks, but for those inside a word."""

    def __init__(self, source: str) -> None:
        self._lines = [_mended(line) for line in source.split("\n")]
        self._starts: list[int] = []
        pieces, length = [], 0
        for line, following in zip(self._lines, [*self._lines[1:], ""], strict=True):
            self._starts.append(length)
            pieces.append(_with_ending(line, following))
            length += len(pieces[-1])
        self.text = "".join(pieces)
        self._unread = list(self.text)

    def line_number(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def is_wrapped(self, offset: int) -> bool:
        """Whether the line at `offset` may have been ended only because the next word did not fit."""
        number = self.line_number(offset)
        line, end = self._lines[number - 1], self.text.find("\n", offset) + 1
        word = re.split(r"\s", self.text[end : end + 40])[0]
        width = max(map(len, self._lines[max(0, number - 1 - _NEARBY) : number + _NEARBY]))
        return bool(line and word) and len(line) + 1 + len(word) > _FULL * width

    def mark_read(self, start: int, end: int) -> None:
        self._unread[start:end] = "\0" * (end - start)

    def unread(self, start: int, end: int) -> Iterator[tuple[int, str]]:
        """Yields each line that has a number which was not read: its own number, and the words around those."""
        for number in range(self.line_number(start), self.line_number(end - 1) + 1):
            first, last = (*self._starts[number - 1 : number + 1], end)[:2]
            pieces = "".join(self._unread[max(start, first) : min(end, last)]).split("\0")
            parts = (part for piece in filter(None, pieces) for part in textwrap.wrap(piece, _QUOTED))
            if quoted := [
                part.removeprefix(". ").rstrip(".").strip(" ,;:•") for part in parts if re.search(r"\d", part)
            ]:
                yield number, " … ".join(quoted)


def _mended(line: str) -> str:
    line = line.rstrip()
    for pattern, mended in _MENDS:
        line = pattern.sub(mended, line)
    line = " ".join(unicodedata.normalize("NFKC", line.replace("½", " ½")).split())
    return re.sub(r"(?<![\w-])" + _HALF_WORD.pattern, lambda halves: _joined(*halves.groups()) or halves[0], line)


def _joined(first: str, second: str) -> str | None:
    """Returns the word that was split at a hyphen, or None if these are two words."""
    if second in ("and", "or", "et", "ou") or (first[-1].isdigit() and second[0].isupper()):
        return None
    is_syllable = second[0].islower() or (first + second).isupper()
    is_compound = not is_syllable or second[0].isdigit() or _COMPOUND.fullmatch(first) or "-" in second.strip("-")
    return first + "-" * bool(is_compound) + second


def _with_ending(line: str, following: str) -> str:
    halves = _HALF_WORD.fullmatch(" ".join([*re.findall(r"[\w-]+$", line[-40:]), *re.findall(r"^[\w-]+", following)]))
    if halves and (word := _joined(*halves.groups())):
        return line if len(word) > len(halves[1] + halves[2]) else line[:-1]
    return line if re.search(r"\w/$", line[-2:]) and following[:1].isalnum() else line + "\n"
