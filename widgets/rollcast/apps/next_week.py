"""Carrying a game over into the next evening's encounter file."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Container, Sequence
from dataclasses import replace as replaced
from pathlib import Path
from typing import TypedDict

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import Document, Fields, list_of, one_of, prose, whole
from rollcast_rules.base.text import Text, in_language, listed, text
from rollcast_rules.game.carrying import Carried, changes_for, dropped, former_names, with_taken
from rollcast_rules.game.state import Game
from rollcast_rules.model.overlay_settings import OVERLAY_SETTINGS

from ..engine.game_file import GameFile
from ..engine.history import History
from ..engine.journal import journal_path
from ..files.disk import ChangedOutside, check_new_name, free_name, replace_file
from ..files.encounter import read_bytes
from ..files.language import preferred_language
from ..files.notebooks import encounters_in
from ..files.taking_along import TakenAlong


class CarriedChange(TypedDict):
    group: str
    what: str
    before: str | None
    after: str
    clash: bool
    optional: bool


class CarryPreview(TypedDict):
    title: str
    changes: list[CarriedChange]
    notes: list[str]
    copies: bool
    token: str
    written: bool


class CarryOver:
    """What goes into next week's file. As a cell's value it lists every change."""

    def __init__(self, file: GameFile, path: Path, *, replace: bool = False, scenes: Sequence[str] = ()) -> None:
        from ..files.saving.next_encounter import NextEncounter  # slow to import

        history, tonight, here = file.engine.history, file.path, file.engine.assets.folder.absolute()
        self.path = path
        self.written = False
        self.backup: Path | None = None  # the file as it was, if a value in it was replaced
        self._game = game = history.game
        self._name = path.relative_to(here).as_posix() if path.is_relative_to(here) else str(path)
        with at(path.name):
            if path.suffix.lower() != ".toml":
                raise Refused("carry.not-toml")
            check_new_name(path)
            if tonight and _exists(path) and _exists(tonight) and path.samefile(tonight):
                raise Refused("carry.same-file")
            if not _exists(path.parent):
                raise Refused("carry.no-folder", folder=str(path.parent))
        self._before = read_bytes(path) if _exists(path) else None
        self._played = _exists(journal_path(path))
        with at(path.name):
            self._file = NextEncounter(self._before, game.cast)
        self._along = TakenAlong(here, path.parent)
        overlay = {key: getattr(history.air, key) for key in OVERLAY_SETTINGS}
        overlay["scene_titles"] = history.air.scene_titles is not False
        self._changes = changes_for(_with_files_there(game, self._along), overlay, self._file.said)
        for index, change in enumerate(self._changes):  # of two versions of a picture, the later one is meant
            if (newer := self._along.is_newer_there(change.before, change.after)) is not None:
                self._changes[index] = change._replace(clash=newer)
        with at("scenes"):
            names = list_of(
                one_of((str(each.what) for each in self._changes if each.optional), "scene"), limits.SCENES
            )(scenes)
        wanted = [each.what in names if each.optional else replace or not each.clash for each in self._changes]
        self._take({index for index, is_wanted in enumerate(wanted) if is_wanted})

    @property
    def changes(self) -> tuple[str, ...]:
        """What goes into the file."""
        return tuple(str(_line(change)) for index, change in enumerate(self._changes) if index in self._taken)

    @property
    def kept(self) -> tuple[str, ...]:
        """Where the file keeps a value of its own."""
        left = (each for index, each in enumerate(self._changes) if index not in self._taken and not each.optional)
        return tuple(str(_line(each, kept=True)) for each in left)

    @property
    def unplayed(self) -> tuple[str, ...]:
        """The scenes that were not played and stay behind. Name them in `scenes` to take them along."""
        return tuple(str(each.what) for n, each in enumerate(self._changes) if each.optional and n not in self._taken)

    def write(self) -> CarryOver:
        """Write just what is listed, and return this list. It is refused if the file has changed since it was read."""
        if self.written:
            return self
        replaces = any(self._changes[index].before is not None for index in self._taken)
        copy = free_name(self.path.parent, self.path.name, ".bak") if replaces else None
        with at(self.path.name):
            self._along.copy(self._copies)
            if copy and self._before is not None:
                replace_file(copy, self._before, None)
            try:
                replace_file(self.path, self._after, self._before)
            except Refused as refusal:
                if copy:
                    copy.unlink()
                if isinstance(refusal, ChangedOutside):
                    raise Refused("carry.changed") from None
                raise
        self.written, self.backup = True, copy
        return self

    def __repr__(self) -> str:
        with in_language(preferred_language()):
            lines = [str(self._title()), *(f"  {each}" for each in self.changes)]
            if self.kept:
                lines += [str(text("carry.kept")), *(f"  {each}" for each in self.kept)]
            if self.unplayed and not self.written:
                lines.append(str(text("carry.offered", names=listed(map(shown, self.unplayed)))))
            return "\n".join([*lines, *map(str, self._notes())])

    def _take(self, taken: Container[int]) -> None:
        self._taken = [index for index in range(len(self._changes)) if index in taken]
        said = with_taken(self._file.said, (self._changes[index] for index in self._taken))
        self._copies = self._along.needed(_files_in(said))
        with at(self.path.name):
            self._after = self._file.revised(said, former_names(self._game), played=self._played)

    def _title(self) -> Text:
        if self._after == self._before and not (self.changes or self.kept or self._copies):
            return text("carry.nothing", name=self._name)
        key = "carry.done" if self.written else "carry.into-new" if self._before is None else "carry.into-prepared"
        return text(key, name=self._name)

    def _notes(self) -> list[Text]:
        notes = [text("carry.backup", name=self.backup.name)] if self.backup else []
        if self._copies:
            notes.append(text("picture.copies", count=len(self._copies), names=listed(self._copies, 4)))
        return [*notes, text("carry.played", name=self.path.name)] if self._played else notes

    def _token(self) -> str:
        """Stands for all that a preview showed: the file, and each change to it."""
        changes = [(change.writes, change.clash) for change in self._changes]
        return hashlib.sha256(repr((str(self.path), self._before, changes)).encode()).hexdigest()

    def _view(self, *notes: Text) -> CarryPreview:
        return {
            "title": str(self._title()),
            "changes": [
                {
                    "group": str(change.group),
                    "what": str(change.what),
                    "before": None if change.before is None else str(change.before),
                    "after": str(change.after),
                    "clash": change.clash,
                    "optional": change.optional,
                }
                for change in self._changes
            ],
            "notes": [str(note) for note in (*notes, *self._notes())],
            "copies": bool(self._copies),
            "token": self._token(),
            "written": self.written,
        }


def _files_in(said: Document) -> list[str | None]:
    return [*(entry.get("portrait") for entry in said["character"].values()), *map(said["brand"].get, ("logo", "font"))]


def _with_files_there(game: Game, along: TakenAlong) -> Game:
    """The game, naming its files as the next encounter's folder will have them."""
    there = along.name_there
    brand = replaced(game.source.brand, logo=there(game.source.brand.logo), font=there(game.source.brand.font))
    people = {key: replaced(each, portrait=there(each.portrait)) for key, each in game.people.items()}
    return replaced(game, source=replaced(game.source, brand=brand)).with_people(people)


def encounter_path(written: str | os.PathLike[str], folder: Path, tonight: Path | None) -> Path:
    """Returns the file that is meant. For a folder, that is one inside it, with the name that follows tonight's."""
    if not isinstance(written, str | os.PathLike) or not prose(1000)(os.fspath(written)).strip():
        raise Refused("carry.no-name")
    path = folder / Path(written).expanduser()
    if os.path.isdir(path) or os.fspath(written).endswith(("/", os.sep)):  # noqa: PTH112  as in _exists
        return path / _next_name(tonight)
    return path if path.suffix[1:].isalpha() else path.with_name(f"{path.name}.toml")


def next_week_request(file: GameFile, args: object) -> CarryPreview:
    """The dashboard's preview, or with that preview's `token`, the writing of the changes that the GM `took`."""
    given = Fields(args, ("name", "token", "took"))
    written = given.get("name", prose(1000), "").strip()
    plan = CarryOver(file, encounter_path(written, file.engine.assets.folder.absolute(), file.path))
    if token := given.get("token", prose(100), None):
        if token != plan._token():
            return plan._view(text("carry.look-again"))
        plan._take(set(given.need("took", list_of(whole(0, len(plan._changes)), len(plan._changes)))))
        plan.write()
    return plan._view()


def next_week_files(file: GameFile) -> tuple[str, list[str]]:
    """Returns a name for next week's file, and the other encounters that it could be."""
    folder = file.engine.assets.folder.absolute()
    return _next_name(file.path), [each for each in encounters_in(folder) if folder / each != file.path]


def dropped_view(history: History) -> list[str]:
    steps = [text("drop.log", count=len(history.past))] if history.past else []
    return [str(line) for line in (*dropped(history.game), *steps)]


def _next_name(tonight: Path | None) -> str:
    """week09.toml after week08.toml, and docks-2.toml after docks.toml."""
    stem = tonight.stem if tonight else "week"
    counted, found = re.subn(r"\d+(?=\D*$)", lambda number: str(int(number[0]) + 1).zfill(len(number[0])), stem)
    return f"{counted if found else f'{stem}-2'}.toml"


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110  Path.exists raises on a name that the disk can't hold


def _line(change: Carried, *, kept: bool = False) -> Text:
    if change.before is None:
        return text("carry.added", group=change.group, what=change.what, after=change.after)
    key = "carry.not-replaced" if kept else "carry.replaced"
    return text(key, group=change.group, what=change.what, before=change.before, after=change.after)
