"""Reading users' values. Files, forms and Python calls all come through here, so they refuse alike."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from numbers import Integral, Real
from typing import Any, TypeAlias, TypeVar

from . import limits
from .errors import PublicRefusal, Refused, at, shown, suggestion
from .field_names import FieldName
from .frozen import Frozen
from .text import CATALOGUE, text

T = TypeVar("T")
D = TypeVar("D")
Reader: TypeAlias = Callable[[object], T]
# Plain data in the encounter file's own fields.
Document: TypeAlias = dict[str, Any]

_NUMBER = re.compile(r"[+-]?\d{1,15}([.,]\d{1,15})?", re.ASCII)
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


@lru_cache(maxsize=4096)  # every look-up of a character starts here
def fold(name: str) -> str:
    """The form in which names are compared: letter case, accent encoding and spacing don't count."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


@lru_cache(maxsize=1024)  # a roll asks for the same few dozen a hundred times
def slug(name: str) -> str:
    """As `fold`, for keys: "Shopping Street" and "shopping_street" are both "shopping-street"."""
    return fold(name).replace(" ", "-").replace("_", "-")


def field_key(written: str) -> str:
    """As `slug`, for the names of fields: "Trained only" is "trained_only"."""
    return slug(written).replace("-", "_")


class Fields:
    """A table of named values that refuses names it does not know. A value of None counts as absent."""

    def __init__(self, raw: object, known: Iterable[str] | None = None) -> None:
        if not isinstance(raw, Mapping):
            raise PublicRefusal("error.not-table", value=shown(raw))
        self.values: Document = {}
        for written, value in raw.items():
            key = field_key(written if isinstance(written, str) else str(shown(written)))
            if key in self.values:
                raise PublicRefusal("error.twice", value=shown(written))
            self.values[key] = value
        if known is not None:
            self.allow(known)

    def allow(self, known: Iterable[str]) -> None:
        """Refuse any name that is not one of these, and suggest the nearest that is."""
        known = tuple(known)
        for key in self.values:
            if key not in known:
                raise PublicRefusal("error.unknown-key", value=shown(key), fix=suggestion(key, known))

    def get(self, key: str, read: Reader[T], default: D) -> T | D:
        """Returns the value under `key` as `read` reads it, or `default` if there is none."""
        return default if self.values.get(key) is None else self.need(key, read)

    def need(self, key: str, read: Reader[T]) -> T:
        """Returns the value under `key` as `read` reads it, and refuses if there is none."""
        if self.values.get(key) is None:
            raise PublicRefusal("error.missing", key=FieldName(key))
        with at(key):
            return read(self.values[key])


def without_defaults(document: Document, defaults: Mapping[str, object]) -> Document:
    """A document as a person would write it, with nothing that goes without saying."""
    return {key: value for key, value in document.items() if value is not None and value != defaults.get(key)}


def as_number(value: object) -> float | None:
    """A finite number, also when typed as "8", "−2" or "7,5"; otherwise None."""
    if type(value) is int:  # nearly all are, and the tests below are slow
        return value
    if isinstance(value, str):
        typed = value.strip().replace("−", "-")
        value = float(typed.replace(",", ".")) if _NUMBER.fullmatch(typed) else None
    if isinstance(value, bool) or not isinstance(value, Real):
        return None
    if isinstance(value, Integral):
        return int(value)
    try:
        return float(value) if math.isfinite(value) else None
    except OverflowError:
        return None


def whole(low: int, high: int) -> Reader[int]:
    """Returns a reader of a whole number from `low` to `high`, which may also be typed as text."""

    def read(value: object) -> int:
        if isinstance(value, str) and not value:
            raise PublicRefusal("error.empty-number", low=low, high=high)
        number = as_number(value)
        if number is None or number != int(number) or not low <= number <= high:
            raise PublicRefusal("error.not-whole", value=shown(value), low=low, high=high)
        return int(number)

    return read


def tidy(number: float) -> float:
    """Drop floating-point dust, so that 7.3 − 6 is 1.3 and 24.0 is 24."""
    rounded = round(number, 9)
    return int(rounded) if rounded == int(rounded) else rounded


def metres(value: object) -> float:
    number = as_number(value)
    if number is None or not 0 <= number <= limits.METRES:
        raise PublicRefusal("error.not-metres", value=shown(value), high=limits.METRES)
    return tidy(number)


def flag(value: object) -> bool:
    """Returns a value as True or False. It also takes "yes", "no", "true" and "false", and refuses anything else."""
    answer = _FLAGS.get(fold(value)) if isinstance(value, str) else value
    if not isinstance(answer, bool):
        raise PublicRefusal("error.not-flag", value=shown(value))
    return answer


def prose(most: int) -> Reader[str]:
    """Returns a reader of printable text of at most `most` characters."""

    def read(value: object) -> str:
        if not isinstance(value, str):
            raise PublicRefusal("error.not-text", value=shown(value))
        if len(value) > most:
            raise PublicRefusal("error.too-long", length=len(value), most=most)
        if any(unicodedata.category(letter) in ("Cc", "Cs") and not letter.isspace() for letter in set(value)):
            raise PublicRefusal("error.unprintable", value=shown(value))
        return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", value))

    return read


def name(value: object) -> str:
    # Measured after composing accents, so that a decomposed name has the same limit.
    cleaned = prose(limits.NAME)(" ".join(prose(4 * limits.NAME)(value).split()))
    if not cleaned:
        raise PublicRefusal("error.empty-name")
    return cleaned


def optional_name(value: object) -> str | None:
    return name(value) if prose(4 * limits.NAME)(value).strip() else None


def file_name(value: object) -> str | None:
    """A file beside the encounter, as written. Whether it may be read, and can be, is found out later."""
    written = value.as_posix() if hasattr(value, "as_posix") else value  # a Path
    return prose(limits.FILE_NAME)(written).strip() or None


def colour(value: object) -> str | None:
    written = value.strip().lower() if isinstance(value, str) else "?"
    if written and not re.fullmatch("#?([0-9a-f]{3}){1,2}", written):
        raise PublicRefusal("picture.not-colour", value=shown(value))
    return f"#{written.lstrip('#')}" if written else None


def keyword(value: object) -> str:
    return _keyword(value if isinstance(value, str) else name(value))


@lru_cache(maxsize=1024)  # every character of a cast has much the same skills
def _keyword(value: str) -> str:
    # Twice, since a small letter can compose with an accent that its capital could not.
    return name(name(value).lower())


def one_of(choices: Iterable[T], what: str) -> Reader[T]:
    """Returns a reader of one of `choices`, however it is capitalised. `what` is their noun, or a text `what.NOUN`."""
    by_slug = {slug(str(choice)): choice for choice in choices}

    def read(value: object) -> T:
        if isinstance(value, str) and slug(value) in by_slug:
            return by_slug[slug(value)]
        raise unknown(what, value, map(str, by_slug.values()))

    return read


def unknown(what: str, value: object, choices: Iterable[str]) -> Refused:
    named = text(f"what.{what}") if f"what.{what}" in CATALOGUE else what
    return PublicRefusal("error.unknown", what=named, value=shown(value), fix=suggestion(value, choices))


def list_of(read: Reader[T], most: int) -> Reader[tuple[T, ...]]:
    """Returns a reader of a list of at most `most` items. A lone string counts as a list of one."""

    def read_all(value: object) -> tuple[T, ...]:
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list | tuple):
            raise PublicRefusal("error.not-list", value=shown(value))
        if len(items) > most:
            raise PublicRefusal("error.too-many", count=len(items), most=most)
        return tuple(read(item) for item in items)

    return read_all


def table_of(read_key: Reader[str], read_value: Reader[T], most: int) -> Reader[Frozen[T]]:
    def read_all(value: object) -> Frozen[T]:
        if not isinstance(value, Mapping):
            raise PublicRefusal("error.not-table", value=shown(value))
        if len(value) > most:
            raise PublicRefusal("error.too-many", count=len(value), most=most)
        table: dict[str, T] = {}
        for written, item in value.items():
            key = read_key(written)
            if key in table:
                raise PublicRefusal("error.twice", value=shown(written))
            try:
                table[key] = read_value(item)
            except Refused:  # entering `at` for every skill of a large cast would take longer than reading them
                with at(key):
                    raise
        return Frozen(table)

    return read_all
