"""From bytes to text. A spreadsheet's plain "CSV" is in a code page that the file doesn't name."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from rollcast_rules.errors import Refused, shown
from rollcast_rules.text import Text, text

from ..encounter_file import plain_line_ends, unicode_form
from .limits import HEADER_ROW
from .vocabulary import known_header


class CodePage(NamedTuple):
    codec: str
    name: str
    language: str


# Likeliest first: Excel's "CSV", then its "CSV (MS-DOS)" and "CSV (Macintosh)".
_CODE_PAGES = (
    CodePage("cp1252", "Windows-1252", "fr"),
    CodePage("cp1250", "Windows-1250", "cs"),
    CodePage("cp850", "DOS 850", "fr"),
    CodePage("cp852", "DOS 852", "cs"),
    CodePage("mac_roman", "Mac Roman", "fr"),
    CodePage("mac_latin2", "Mac Central European", "cs"),
)
# The accents of a language's own words, then those that its neighbours' names bring.
_ACCENTS = {"fr": ("àâçéèêëîïôùûœ", "áäåæãíìñóòöõøúüÿßšž"), "cs": ("áčďéěíňóřšťúůýž", "äôöüľĺŕąćęłńśźżőűëç")}
# The code pages share bytes, as in Inès and Inčs or Koèka and Kočka. These spellings give the wrong one away.
_UNLIKELY = {
    "fr": re.compile(r"è(?:[aeiouyáéíýk]|$)|[aeiouáéí]è|^è(?!v)|[àù].|(?<![aeou])ï"),
    "cs": re.compile(r"(?<![aeiouyáéěíóúůý])č(?:[^aeiouyáéěíóúůý]e|s)s?$"),
}
_PUNCTUATION = "\u00a0’‘“”„«»–—…°·€×"
_SAMPLE_BYTES = 100_000


def decoded(data: bytes) -> tuple[str, list[Text]]:
    """The file's text with plain line ends, and a note if its encoding had to be guessed."""
    mark, codec = unicode_form(data)
    body = data[len(mark) :]
    notes: list[Text] = []
    try:
        source = body.decode(codec)
    except UnicodeDecodeError as error:
        if mark or codec != "utf-8" or _mostly_utf8(body):
            sound = plain_line_ends(body[: error.start].decode(codec, "replace"))
            raise Refused("roster.damaged-text", line=sound.count("\n") + 1) from None
        source, notes = _guessed(body)
    # DOS ends a file with Ctrl+Z, and files joined together keep their marks.
    source = source.rstrip("\x1a\0").replace("\ufeff", "")
    if source.count("\0") > 2:  # a stray one is named by its cell
        raise Refused("roster.not-a-roster")
    return plain_line_ends(source), notes


def _mostly_utf8(body: bytes) -> bool:
    letters = body[:_SAMPLE_BYTES].decode("utf-8", "replace")
    return len(re.findall("[^\0-\x7f\ufffd]", letters)) >= max(2, letters.count("\ufffd"))


def _guessed(body: bytes) -> tuple[str, list[Text]]:
    if b"\0" in body:
        raise Refused("roster.not-a-roster")
    samples = {page: body[:_SAMPLE_BYTES].decode(page.codec, "replace") for page in _CODE_PAGES}
    spelling = {page: _spelling_score(sample, page.language) for page, sample in samples.items()}
    scores = {
        page: spelling[page] + _header_score(sample, page.language) - (0 if page.name.startswith("Windows") else 1.5)
        for page, sample in samples.items()
    }
    best, *others = sorted(_CODE_PAGES, key=lambda page: -scores[page])
    source = body.decode(best.codec, "replace")
    if spelling[best] < 0 or "\ufffd" in source:
        raise Refused("roster.unknown-encoding")
    notes = [text("roster.encoding", encoding=best.name)]
    if scores[others[0]] > scores[best] - 1:
        pairs = zip(_accented(samples[best]), _accented(samples[others[0]]), strict=False)
        if doubt := next((pair for pair in pairs if pair[0] != pair[1]), None):
            notes.append(text("roster.encoding-doubt", read=shown(doubt[0]), other=shown(doubt[1])))
    return source, notes


def _accented(sample: str) -> list[str]:
    return [word for word in re.findall(r"[A-Za-z\x80-\U0010ffff]+", sample) if not word.isascii()]


def _header_score(sample: str, language: str) -> int:
    """Headers that only this language has say which Excel saved the file."""
    lines = [line for line in sample.splitlines() if line.strip(",;\t ")][:HEADER_ROW]
    rows = ([found for cell in re.split("[,;\t|]", line)[:100] if (found := known_header(cell))] for line in lines)
    headers = max(rows, key=len, default=[])
    return 3 * sum(header.languages == {language} for header in headers)


def _spelling_score(sample: str, language: str) -> float:
    own, borrowed = _ACCENTS[language]
    score = 0.0
    for word in set(_accented(sample)):
        accents = {letter for letter in word.lower() if not letter.isascii() and letter not in _PUNCTUATION}
        # Another alphabet comes out as a run of accents; another code page, as capitals and signs in mid-word.
        other_alphabet = len(word) > 3 and not re.search("[A-Za-z]", word)
        odd_capital = any(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(word))
        if other_alphabet or odd_capital or accents - {*own, *borrowed}:
            score -= 2
        elif accents and not _UNLIKELY[language].search(word.lower()):
            score += 1 if accents <= set(own) else 0.4
    return score
