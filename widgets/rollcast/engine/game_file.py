"""The encounter file that a game follows."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from pathlib import Path

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.text import text

from ..files.encounter import Unreadable, load_encounter, read_source
from ..files.watcher import Watcher
from .core import Engine
from .journal import Journal, NotWritten, journal_path

_PICTURE_SECONDS = 2  # as long as opening a game waits for its pictures


class GameFile:
    """Without a `path`, the game is in memory only."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.path: Path | None = None
        self._watcher: Watcher | None = None

    def open(self, path: Path, *, journal: bool) -> None:
        if not (journal and journal_path(path).exists()):
            load_encounter(path)  # a file that can't be played gets no journal
        self.path, self._watcher = path, Watcher(path, self.take_up_edit)
        self.engine.assets.folder = path.parent
        try:
            if journal:
                self.engine.resume(Journal(journal_path(path)))
            self.play_on()
        except BaseException:
            self.engine.close()
            raise
        self._watcher.start()

    def play_on(self) -> None:
        """Follow the file. With a mistake in it, a game that has begun goes on from the last good text."""
        try:
            self.reload()
        except Refused:
            if self.engine.history.followed is None:
                raise
        self.engine.assets.catch_up(_PICTURE_SECONDS)
        for subject in ("file", "journal"):
            if notice := self.engine.notices.get(subject):
                logging.getLogger("rollcast").warning("%s", notice)

    def reload(self) -> bool:
        """Follow the file now, and raise any mistake in it. Returns False if the disk refused."""
        engine, path = self.engine, self.path
        if path is None:
            return True
        settings = engine.game.source.overlay
        try:
            source, (latest, guess) = None, read_source(path)
            # The file is read outside the lock, so another thread may have got in with an older text, or a newer.
            while source != latest:
                source, followed = latest, engine.history.followed
                # An editor empties the file before it writes, and may die in between.
                if followed and followed.args["text"].strip() and not source.strip():
                    raise Refused("error.empty-file", name=path.name)
                if engine.follow(path.name, source):
                    latest, guess = read_source(path)
        except Refused as refusal:
            engine.notify("file", text("notice.file", problem=refusal.message))
            if isinstance(refusal, NotWritten):
                return False
            raise
        engine.notify("file", None)
        engine.notify("encoding", guess)
        self._set_up_overlay(path.name, settings)
        return True

    def _set_up_overlay(self, file: str, before: Mapping[str, object]) -> None:
        """Take what is new in the file's `[overlay]`. Once play has begun, only the GM changes what viewers see."""
        engine = self.engine
        if engine.game.source.overlay != before:
            engine.notify("overlay-settings", None)
        for key, value in engine.game.source.overlay.items():
            if value != before.get(key) and not engine.history.log:
                try:
                    with at(file), at("overlay"):
                        engine.command("set_stage", args={key: value})
                except Refused as refusal:
                    engine.notify("overlay-settings", refusal.message)

    def take_up_edit(self) -> bool:
        try:
            return self.engine.closed or self.reload()
        except Refused as refusal:
            # On Windows a sync client may hold a file that was just saved.
            return not isinstance(refusal, Unreadable)

    def new_game(self) -> Path | None:
        self.take_up_edit()
        return self.engine.new_game()

    def save_roll(self, order: object) -> None:
        from ..files.saving.encounter import append_roll

        if self.path is None:
            raise Refused("tray.no-file")
        append_roll(self.path, order)
        self.reload()

    def close(self) -> None:
        if self._watcher:
            self._watcher.stop()
