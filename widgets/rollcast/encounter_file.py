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
            fix = suggestion(path.name, near) if near else ""
            raise Refused("error.no-file", folder=str(path.absolute().parent), fix=fix) from None
        except OSError as error:
            raise Refused("error.unreadable", reason=error.strerror or str(error)) from None
        if len(data) > most:
            raise Refused("error.file-size", most=most / 1_000_000)
    return data


def decode(data: bytes) -> str:
    """The text of a file in any of Notepad's Unicode forms, with plain line ends."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        decoded = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        # The same bytes are other letters in each Windows code page, and a wrong guess would go on air.
        raise Refused("error.encoding", line=data[: error.start].count(b"\n") + 1) from None
    return re.sub(r"\r\n?", "\n", decoded)


def parse_toml(source: str) -> Document:
    try:
        return tomllib.loads(source)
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
    return "" if unquoted.isascii() else "-accent"
