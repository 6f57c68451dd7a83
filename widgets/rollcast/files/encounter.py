"""Reading an encounter file."""

from __future__ import annotations

import io
import logging
import os
import re
from collections.abc import Callable
from pathlib import Path

import tomli  # the standard library's tomllib reads TOML 1.1 only from Python 3.15

from rollcast_rules.base.errors import Refused, at, reason_of, shown, suggestion
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import Text, in_language, text
from rollcast_rules.game.encounter import Encounter, read_encounter

from .decoding import decoded
from .language import preferred_language

MOST_BYTES = 1_000_000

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
_NAME = re.compile(r"""^[ \t]*+(?:name|title)[ \t]*+=[ \t]*+["']++([^"\n]*)["']""", re.M | re.I)
_CHUNK_BYTES = 65_536


class Missing(Refused):
    """There is no such file."""


class Unreadable(Refused):
    """The system will not let the file be read, perhaps only for a moment."""


def load_encounter(path: Path, tell: Callable[[Text], object] | None = None) -> Encounter:
    """Returns the encounter in a file. `tell` is given the notice of a guessed code page."""
    source, notice = read_source(path)
    if notice and tell:
        tell(notice)
    with at(path.name):
        return read_encounter(parse_toml(source))


def parse_encounter(data: bytes, file_name: str) -> Encounter:
    with at(file_name):
        return read_encounter(parse_toml(decode(data)))


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    with at(path.name):
        try:
            with path.open("rb") as file:
                too_large, data = os.fstat(file.fileno()).st_size > most, io.BytesIO()
                # One read(most) would reserve all of that memory, and a pipe has no size to go by.
                while not too_large and data.write(file.read(_CHUNK_BYTES)):
                    too_large = data.tell() > most
        except FileNotFoundError:
            # Notepad and Explorer hide a second ending, as in docks.toml.txt.
            near = [each.name for each in path.parent.glob("*") if path.suffix and path.suffix in each.suffixes]
            near = [name for name in near if name != "pyproject.toml"]
            fix = suggestion(path.name, near) if near else ""
            raise Missing("error.no-file", folder=str(path.absolute().parent), fix=fix) from None
        except OSError as error:
            raise Unreadable("error.unreadable", reason=reason_of(error)) from None
        if too_large:
            raise Refused("error.file-size", most=most / 1_000_000)
    return data.getvalue()


def read_source(path: Path) -> tuple[str, Text | None]:
    """The text of an encounter or a lesson, and what to tell the user if its code page had to be guessed."""
    return source_of(read_bytes(path), path.name)


def source_of(data: bytes, file_name: str) -> tuple[str, Text | None]:
    with at(file_name):
        file = decoded(data)
    notice = file.notice(_NAME.findall(file.source), "encoding.fix-toml")
    return file.source, notice and text("error.at", place=(file_name,), reason=notice)


def tell_in_cell(notice: Text) -> None:
    """Show a notice under the cell, for a widget that has no line for notices."""
    with in_language(preferred_language()):
        logging.getLogger("rollcast").warning("%s", str(notice))


def decode(data: bytes) -> str:
    """The text alone, for a file whose notice is given elsewhere."""
    return decoded(data).source


def with_plain_headers(source: str) -> str:
    """[[Scene]] as [[scene]]: TOML would keep the two in separate lists, and lose their order."""
    return _HEADER.sub(lambda found: found[0].lower() if found["header"] else found[0], source)


def parse_toml(source: str) -> Document:
    if _DEEP_KEY.search(_NOT_SYNTAX.sub("x", source)):  # tomli takes quadratic time over these
        raise Refused("error.toml-deep")
    try:
        return tomli.loads(with_plain_headers(source))
    except tomli.TOMLDecodeError as error:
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
