"""Reading an encounter file."""

from __future__ import annotations

import codecs
import re
import tomllib
from pathlib import Path

from rollcast_rules.encounter import Encounter, read_encounter
from rollcast_rules.errors import Refused, at, shown, suggestion
from rollcast_rules.fields import Document

MOST_BYTES = 1_000_000

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark begins it
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# TOML's four kinds of string. The closing quotes are optional, so that a broken file is still scanned only once.
STRING = (
    r'"{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'{3}(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
_NOT_SYNTAX = re.compile(rf"{STRING}|#.*")
_HEADER = re.compile(
    rf"{STRING}|#.*|(?P<header>^[ \t]*+\[\[?[ \t]*+(?ai:character|scene|roll|step)(?=[ \t]*+[.\]]))", re.M
)
_DEEP_KEY = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){30}")


def load_encounter(path: Path) -> Encounter:
    return parse_encounter(read_bytes(path), path.name)


def parse_encounter(data: bytes, file_name: str) -> Encounter:
    with at(file_name):
        return read_encounter(parse_toml(decode(data)))


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    with at(path.name):
        try:
            with path.open("rb") as file:
                data = file.read(most + 1)
        except FileNotFoundError:
            # Notepad and Explorer hide a second ending, as in docks.toml.txt.
            near = [each.name for each in path.parent.glob("*") if path.suffix and path.suffix in each.suffixes]
            near = [name for name in near if name != "pyproject.toml"]
            fix = suggestion(path.name, near) if near else ""
            raise Refused("error.no-file", folder=str(path.absolute().parent), fix=fix) from None
        except OSError as error:
            raise Refused("error.unreadable", reason=error.strerror or str(error)) from None
        if len(data) > most:
            raise Refused("error.file-size", most=most / 1_000_000)
    return data


def unicode_form(data: bytes) -> tuple[bytes, str]:
    """A file's byte-order mark, and the codec of what follows it."""
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return mark, codec
    # UTF-16 without a mark shows in the zero byte beside each ASCII letter.
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 8:
        return b"", "utf-16-be" if even > odd else "utf-16-le"
    return b"", "utf-8"


def decode(data: bytes) -> str:
    """The text of a file in any of Notepad's Unicode forms, with plain line ends."""
    mark, codec = unicode_form(data)
    body = data[len(mark) :]
    try:
        return plain_line_ends(body.decode(codec))
    except UnicodeDecodeError as error:
        # The same bytes are other letters in each Windows code page, and a wrong guess would go on air.
        sound = plain_line_ends(body[: error.start].decode(codec, "replace"))
        raise Refused("error.encoding", line=sound.count("\n") + 1) from None


def plain_line_ends(source: str) -> str:
    return re.sub(r"\r\n?", "\n", source)


def with_plain_headers(source: str) -> str:
    """[[Scene]] as [[scene]]: TOML would keep the two in separate lists, and lose their order."""
    return _HEADER.sub(lambda found: found[0].lower() if found["header"] else found[0], source)


def parse_toml(source: str) -> Document:
    if _DEEP_KEY.search(_NOT_SYNTAX.sub("x", source)):  # tomllib takes quadratic time over these
        raise Refused("error.toml-deep")
    try:
        return tomllib.loads(with_plain_headers(source))
    except tomllib.TOMLDecodeError as error:
        problem = str(error)
    except (RecursionError, ValueError):
        raise Refused("error.toml-deep") from None
    lines = source.rstrip("\n").split("\n")
    position = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)$", problem)
    number = min(int(position[1]), len(lines)) if position and position[1] else len(lines)
    line = lines[number - 1]
    raise Refused(
        f"error.toml{_likely_slip(line, problem)}",
        line=number,
        problem=problem[: position.start()] if position else problem,
        source=shown(line.strip()),
    )


def _likely_slip(line: str, problem: str) -> str:
    unquoted = re.sub(r'"[^"]*"|\'[^\']*\'|#.*', "", line)
    if "overwrite" in problem or "Duplicate" in problem or "twice" in problem:
        return "-twice"
    if re.search("[“”„«»‘’]", unquoted):
        return "-curly"
    if re.search(r"=\s*\d+,\d", unquoted):
        return "-comma"
    if re.search(r"=\s*(true|false)\b", unquoted, re.IGNORECASE) and not re.search(r"true|false", unquoted):
        return "-flag"
    if any(letter.isspace() and not letter.isascii() for letter in unquoted):
        return "-space"
    return "" if unquoted.isascii() else "-accent"
