"""The streamer's YouTube key. It lives in the config folder, and no message quotes it."""

from __future__ import annotations

import re

from rollcast_rules.base.errors import Refused, reason_of

from ...files import config

_FILE = "youtube.key"


def saved() -> str | None:
    return config.saved_key(_FILE)


def save(key: object) -> None:
    if not isinstance(key, str) or not re.fullmatch(r"[\w-]{22,200}", key.strip(), re.ASCII):
        raise Refused("vote.not-key")
    try:
        config.save(_FILE, key.strip())
    except OSError as error:
        raise _unwritable(error) from None


def forget() -> None:
    try:
        (config.folder() / _FILE).unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(error) from None


def _unwritable(error: OSError) -> Refused:
    return Refused("vote.key-folder", folder=str(config.folder()), reason=reason_of(error))
