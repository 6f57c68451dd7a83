"""Keys and settings in the config folder, which may well be read-only."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rollcast_rules.base.errors import Refused, reason_of
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import text

from ..engine.core import Engine
from ..files import config


class Remembered:
    """What one game keeps on a subject, never in its own folder. With no journal, it lasts as long as the table."""

    def __init__(self, engine: Engine, subject: str) -> None:
        self._file = config.name_for(subject, engine.journal.path) if engine.journal else None
        self.values: Document = {}
        with suppress(ValueError, TypeError):
            self.values = dict(json.loads(config.read(self._file) if self._file else ""))

    def change(self, **changes: object) -> None:
        """None forgets a value. The changes hold even if the disk refuses them, which raises OSError."""
        before = self.values
        self.values = {key: value for key, value in (before | changes).items() if value is not None}
        if self._file and self.values != before:
            config.save(self._file, json.dumps(self.values))


def lasting_key(engine: Engine, name: str) -> str:
    key = config.saved_key(name)
    if key is None:
        key = config.new_key()
        with remembering(engine):
            config.save(name, key)
    return key


def rotated_key(name: str) -> str:
    """Returns a new key, and refuses unless it is saved: the old one would be back after a restart."""
    key = config.new_key()
    try:
        config.save(name, key)
    except OSError as error:
        raise Refused("error.config", folder=_folder(), reason=reason_of(error)) from None
    return key


@contextmanager
def remembering(engine: Engine) -> Iterator[None]:
    """Turn a failed write into a notice. A config folder that can't be written must not keep the stream off air."""
    try:
        yield
    except OSError as error:
        engine.notify("config", text("notice.config", folder=_folder(), reason=reason_of(error)))


def _folder() -> str:
    return str(config.real_path(config.folder()))
