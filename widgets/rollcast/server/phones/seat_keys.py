"""The keys of one game's seats, and how they were served. They are kept in the config folder, never with the game."""

from __future__ import annotations

import hmac
import json
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from rollcast_rules.base.fields import Document

from ...files import config


class SeatKeys:
    """Without a `journal`, they last as long as the table."""

    def __init__(self, journal: Path | None) -> None:
        self._file = journal and config.name_for("seats", journal)
        self.keys: dict[str, str] = {}  # by character id
        self.settings: Document = {}
        with suppress(ValueError, TypeError, KeyError, AttributeError):
            saved = json.loads(config.read(self._file) if self._file else "")
            self.keys = {who: key for who, key in saved["keys"].items() if key.isascii() and len(key) >= 22}
            self.settings = dict(saved["settings"])

    def owner(self, key: str) -> str | None:
        return next((who for who, own in list(self.keys.items()) if hmac.compare_digest(own, key)), None)

    def make(self, ids: Iterable[str]) -> None:
        self.save({**self.keys, **{who: secrets.token_urlsafe(16) for who in ids}})

    def save(self, keys: Mapping[str, str] | None = None) -> None:
        """The new keys hold even if the disk refuses them."""
        self.keys = dict(self.keys if keys is None else keys)
        if self._file:
            config.save(self._file, json.dumps({"keys": self.keys, "settings": self.settings}))
