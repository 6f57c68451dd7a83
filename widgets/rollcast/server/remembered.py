"""Keys and settings in the config folder, which may well be read-only."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from rollcast_rules.base.errors import Refused, reason_of
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import text

from ..engine.core import Engine
from ..files import config


class Remembered:
    """What one game keeps on a subject, never in its own folder. With no journal, it lasts as long as the table."""

    def __init__(self, engine: Engine, subject: str) -> None:
        self._engine, self._subject = engine, subject

    @cached_property
    def _file(self) -> str | None:
        return config.name_for(self._subject, self._engine.journal.path) if self._engine.journal else None

    @cached_property
    def values(self) -> Document:
        with suppress(ValueError, TypeError):
            return dict(json.loads(config.read(self._file) if self._file else ""))
        return {}

    def section(self, name: str) -> Document:
        return found if isinstance(found := self.values.get(name), dict) else {}

    def replace(self, values: Document) -> None:
        """They hold even if the disk refuses them, which raises OSError. With none, the file is deleted."""
        before, self.values = self.values, values
        if self._file and values and values != before:
            config.save(self._file, json.dumps(values))
        elif self._file and before and not values:
            (config.folder() / self._file).unlink(missing_ok=True)

    def keep(self, **changes: object) -> None:
        """Change some values, as far as the disk allows. None forgets one."""
        with remembering(self._engine):
            self.replace({key: value for key, value in (self.values | changes).items() if value is not None})


def lasting_key(engine: Engine, name: str) -> str:
    key = config.saved_key(name)
    if key is None:
        key = config.new_key()
        with remembering(engine):
            config.save(name, key)
    return key


@contextmanager
def refusing_unsaved(problem: str) -> Iterator[None]:
    """Turn a failed write into a refusal. For keys, since the old one would be back after a restart."""
    try:
        yield
    except OSError as error:
        raise Refused(problem, folder=_folder(), reason=reason_of(error)) from None


@contextmanager
def remembering(engine: Engine) -> Iterator[None]:
    """Turn a failed write into a notice. A config folder that can't be written must not keep the stream off air."""
    try:
        yield
    except OSError as error:
        engine.notify("config", text("notice.config", folder=_folder(), reason=reason_of(error)))


def _folder() -> str:
    return str(config.real_path(config.folder()))
