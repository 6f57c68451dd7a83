"""The language that the GM picked, which is kept from one evening to the next."""

from __future__ import annotations

from contextlib import suppress

from rollcast_rules.base.errors import at
from rollcast_rules.base.fields import one_of
from rollcast_rules.base.text import LANGUAGES

from . import config
from .browser import browser_language

_FILE = "language"


def read_language(value: object) -> str:
    with at("language"):
        return one_of(LANGUAGES, "language")(value)


def preferred_language() -> str:
    saved = config.read(_FILE) or browser_language()
    return saved if saved in LANGUAGES else LANGUAGES[0]


def given_or_preferred(language: object) -> str:
    return preferred_language() if language is None else read_language(language)


def save_language(language: str) -> None:
    with suppress(OSError):  # the choice still holds for this kernel
        config.save(_FILE, language)
