"""Visible text as catalogue keys, so that each reader can get it in their own language."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import TypeAlias

LANGUAGES = ("en", "fr", "cs")
# None in a Python call, whose reader gets English and knows fields by their keys.
_language: ContextVar[str | None] = ContextVar("language", default=None)

# An entry is a template, or one template for each plural form of its `count`.
Entry: TypeAlias = str | dict[str, str]


@cache
def catalogue(language: str) -> dict[str, Entry]:
    return {
        key: entry
        for part in (files("rollcast_rules") / "catalogue" / language).iterdir()
        if part.name.endswith(".json")
        for key, entry in json.loads(part.read_text(encoding="utf-8")).items()
    }


CATALOGUE = catalogue("en")
OWN_KEYS = frozenset(CATALOGUE)


def in_every_language(given: Mapping[str, Mapping[str, Entry]]) -> dict[str, dict[str, Entry]]:
    """An added kind's text. What a language lacks is taken from English, or else from a language that has it."""
    spare = {key: entry for language in reversed(LANGUAGES) for key, entry in given.get(language, {}).items()}
    added = [key for key in spare if key not in OWN_KEYS]
    return {language: {key: given.get(language, {}).get(key, spare[key]) for key in added} for language in LANGUAGES}


def check_text(given: Mapping[str, Mapping[str, Entry]]) -> None:
    for language, entries in given.items():
        if language not in LANGUAGES:
            raise ValueError(f"text is by language, one of {', '.join(LANGUAGES)}: not {language!r}")
        for key, entry in entries.items():
            if not _is_entry(entry):
                raise ValueError(f'text {key!r} must be a string with plain {{blanks}}, or forms with an "other"')


def _is_entry(entry: Entry) -> bool:
    if isinstance(entry, dict):
        return "other" in entry and all(isinstance(form, str) and _is_entry(form) for form in entry.values())
    with suppress(TypeError, ValueError):
        blanks = Formatter().parse(entry)
        return all(name is None or (name.isidentifier() and not form) for _, name, form, _ in blanks)
    return False


def add_text(given: Mapping[str, Mapping[str, Entry]]) -> None:
    for language, entries in in_every_language(given).items() if given else ():
        catalogue(language).update(entries)


def current_language() -> str:
    return _language.get() or "en"


def has_reader() -> bool:
    """Whether this is inside `in_language`, as all that a widget shows is."""
    return _language.get() is not None


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """Text that is turned into a string inside is in this language. A new thread starts in English."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def plural_form(count: float, language: str) -> str:
    """The category that Unicode CLDR gives, as `Intl.PluralRules` does in the front end."""
    size = abs(count)
    if language == "fr":
        return "one" if size < 2 else "other"
    if language == "cs" and size != 1:
        return "many" if size % 1 else "few" if 2 <= size <= 4 else "other"
    return "one" if size == 1 else "other"


@dataclass(frozen=True)
class Text:
    """A catalogue key with the values for its blanks. `str()` writes it in the reader's language."""

    key: str
    params: tuple[tuple[str, Param], ...] = ()

    def __str__(self) -> str:
        language, params = current_language(), dict(self.params)
        # An added kind may lack a key or a blank, which must not stop a game.
        entry = catalogue(language).get(self.key) or CATALOGUE.get(self.key, self.key)
        if not isinstance(entry, str):
            count = params.get("count")
            entry = entry.get(plural_form(count if isinstance(count, int | float) else 0, language), entry["other"])
        return entry.format_map(defaultdict(str, {name: _written(value) for name, value in params.items()}))

    def __repr__(self) -> str:
        return repr(str(self))


class _Notation(Text):
    def __str__(self) -> str:
        return re.sub(r"(?<![a-z])d(?=[\d%F(])", str(text("unit.die")), str(dict(self.params)["value"]))


class _Grouped(Text):
    def __str__(self) -> str:
        return f"{dict(self.params)['value']:,}".replace(",", str(text("unit.thousands")))


# A plain string is the user's own text: it is never looked up or translated.
Phrase: TypeAlias = "Text | str"
Param: TypeAlias = "Phrase | float | tuple[Param, ...]"


def text(key: str, /, **params: Param) -> Text:
    """Returns the catalogue's text under this key, with `params` for its blanks."""
    return Text(key, tuple(params.items()))


def renamed(said: Text, names: Mapping[str, str]) -> Text:
    """Returns the same text with other names in its blanks."""

    def now(param: Param) -> Param:
        if isinstance(param, tuple):
            return tuple(map(now, param))
        if isinstance(param, str):
            return names.get(param, param)
        return renamed(param, names) if type(param) is Text else param

    return Text(said.key, tuple((key, now(param)) for key, param in said.params))


def notation(dice: str) -> Text:
    """Returns dice as each reader writes them: 2d6 is 2k6 in Czech."""
    return _Notation("unit.die", (("value", dice),))


def grouped(number: int) -> Text:
    """A long number, with its thousands set apart."""
    return _Grouped("unit.thousands", (("value", number),))


def label(group: str, key: str) -> Phrase:
    """The catalogue's name for a built-in key, or the key itself when the GM made it up."""
    return text(f"{group}.{key}") if f"{group}.{key}" in CATALOGUE else key[:1].upper() + key[1:]


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def signed_or_zero(number: int) -> str:
    """Returns "+2", "−2" or "0", for a setting such as a risk. A bonus of 0 would be "+0"."""
    return signed(number) if number else "0"


def figure(number: float, form: str = ".10g") -> str:
    """A number as the current language writes it."""
    written = format(number, form).replace("-", "−")
    return written if current_language() == "en" else written.replace(".", ",")


def listed(items: Iterable[Param], most: int = 12) -> tuple[Param, ...]:
    everything = tuple(items)
    return everything if len(everything) <= most else (*everything[:most], "…")


def _written(value: Param) -> str:
    if isinstance(value, tuple):
        return ", ".join(_written(item) for item in value)
    if isinstance(value, int | float):
        return figure(value, "d") if isinstance(value, int) else figure(value)
    return str(value)
