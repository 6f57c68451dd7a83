"""The table: the one object that a GM's notebook holds."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, Self, cast

from rollcast_rules.character import Character, character_document, member_of
from rollcast_rules.dice import FaceSource
from rollcast_rules.encounter import Encounter
from rollcast_rules.errors import Refused, shown
from rollcast_rules.fields import fold
from rollcast_rules.text import text

from .dashboard import AudienceScreen, Dashboard
from .encounter_file import parse_encounter, read_bytes
from .live import LiveGame
from .overlay import Overlay, start_overlay, stop_overlay
from .scenes import HANDLES, SceneHandle
from .traits import Live, LiveTraits
from .views.audience import audience_view


class Table(LiveTraits):
    """A game: its cast, its scenes and what is on air. As a cell's value it shows the dashboard.

    `Table()` is an empty one in memory. `face(sides)`, if given, supplies every die in place of chance.
    """

    _open: ClassVar[dict[Path, Table]] = {}
    _opening: ClassVar[threading.RLock] = threading.RLock()

    blank: Live[bool] = Live(
        lambda self: self._live.session.air.blank,
        lambda self, blank: self._live.command("set_stage", args={"blank": blank}),
    )
    layout: Live[str] = Live(
        lambda self: self._live.session.air.layout,
        lambda self, layout: self._live.command("set_stage", args={"layout": layout}),
    )
    on_air: Live[tuple[str, ...]] = Live(lambda self: tuple(self._live.game.scenes[i].name for i in self._live.on_air))
    scenes: Live[tuple[str, ...]] = Live(lambda self: tuple(each.name for each in self._live.game.scenes.values()))
    characters: Live[tuple[Character, ...]] = Live(lambda self: tuple(self._live.game.cast.values()))

    def __init__(self, *, face: FaceSource | None = None) -> None:
        super().__init__()
        self._live = LiveGame(Encounter(), face)
        self._path: Path | None = None
        self._file_bytes: bytes | None = None
        self._handles: dict[tuple[str, str], SceneHandle] = {}
        self._dashboard: Dashboard | None = None
        self._screen: AudienceScreen | None = None

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, face: FaceSource | None = None) -> Table:
        """The table for an encounter file. Opening it again gives the same table, with any edits to the file."""
        file = Path(path).expanduser().resolve()
        with cls._opening:
            table = cls._open.get(file)
            table = cls(face=face) if table is None else table
            data = read_bytes(file)
            if data != table._file_bytes:
                table._live.follow(parse_encounter(data, file.name))
                table._path, table._file_bytes = file, data
            cls._open[file] = table
            return table

    def __getitem__(self, name: str) -> Any:
        """The scene with this name: a check, a chase or a tally."""
        with self._live.lock:
            scene_id = self._live.game.find(name)
            key = scene_id, self._live.game.scenes[scene_id].kind
            if key not in self._handles:
                self._handles[key] = HANDLES[key[1]]._of(self._live, scene_id)
            return self._handles[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.scenes)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and fold(name) in map(fold, self.scenes)

    def character(self, name: str) -> Character:
        """The character with this name, as they are now."""
        everyone = self._live.game.cast
        return everyone[fold(member_of(everyone)(name))]

    def add_character(self, character: Character) -> None:
        if not isinstance(character, Character):
            raise Refused("error.not-character", value=shown(character))
        self._live.command("add_character", args=character_document(character))

    def change_character(self, who: str, /, **fields: object) -> None:
        """Edit a character, with the encounter file's fields. Every scene that they are in takes the change."""
        self._live.command("change_character", args={**fields, "who": who})

    def add_scene(self, name: str, kind: str, **fields: object) -> Any:
        """Add a scene, with the encounter file's fields, and return it."""
        with self._live.lock:
            self._live.command("add_scene", args={"name": name, "kind": kind, **fields})
            return self[name]

    def undo(self) -> None:
        """Take back the last change to the game. What is on air stays on air."""
        self._live.command("undo")

    def redo(self) -> None:
        self._live.command("redo")

    def overlay(self, port: int | None = None) -> Overlay:
        """Start serving this table's overlay on this computer. `port=0` takes any free port."""
        return start_overlay(self._live, port)

    def audience(self) -> dict[str, Any]:
        """All that overlays are told of the game, ready for JSON."""
        return cast("dict[str, Any]", audience_view(self._live))

    def audience_view(self) -> AudienceScreen:
        """What the overlay shows, as a widget: for a shared screen, or when the kernel is on another computer."""
        if self._screen is None or not self._screen._alive:
            self._screen = AudienceScreen(self._live)
        return self._screen

    def dashboard(self) -> Dashboard:
        """The GM's dashboard, as a widget."""
        if self._dashboard is None or not self._dashboard._alive:
            self._dashboard = Dashboard(self._live)
        return self._dashboard

    def close(self) -> None:
        """Stop this table's overlay and take no more commands. Its file can then be opened anew."""
        with self._opening:
            stop_overlay(self._live)
            self._live.close()
            if self._path and self._open.get(self._path) is self:
                del self._open[self._path]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _repr_mimebundle_(self, **kwargs: Any) -> object:
        return self.dashboard()._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        return str(text("summary.dashboard"))
