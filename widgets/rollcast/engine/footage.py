"""A journal played back for a recap: what aired after each event and, only if asked for, what did not."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.game.state import Game

from .aired import Aired, AiredScene, Record, StepStatus, Telling
from .journal import read_journal


class Spoilers(NamedTuple):
    game: Game
    news: list[Telling]  # of the step that this event made
    record: Callable[[], Record]

    def scene(self, scene_id: str) -> AiredScene | None:
        """Returns a scene in full, if the game has it."""
        scene = self.game.scenes.get(scene_id)
        if scene and (scene.secret or not scene.show_odds):
            scene = replace(scene, secret=False, show_odds=True)
        return AiredScene(scene_id, scene) if scene else None


class Frame(NamedTuple):
    time: datetime
    aired: Aired
    news: list[Telling]  # what the audience learned from this event
    step: StepStatus | None  # of the step that it made or redid
    scene_id: str | None  # that step's
    played: bool  # that step was one of its scene's own verbs, or revealed one
    rewound: bool  # it was an undo or a redo
    parts: Mapping[str, Sequence[str]]  # of each scene that has been split
    encounter: str | None  # the name of the file that the game follows
    title: str
    bookmarks: Sequence[str]  # the note, if this event was a mark
    record: Callable[[], Record]  # as far as the journal has been read
    spoilers: Spoilers | None


def read_footage(journal: Path, *, spoilers: bool) -> Iterator[Frame]:
    told = rewinds = marked = 0
    for time, _, history in read_journal(journal):
        game, entry, airing, rewound = history.game, history.latest_step, history.airing, history.rewinds > rewinds
        made = [entry.with_spoilers] if spoilers and entry and not rewound else []
        behind = Spoilers(game, made, partial(airing.record, spoilers=True)) if spoilers else None
        name = history.followed.args["name"] if history.followed else None
        step, scene_id = (entry.status, entry.scene_id) if entry else (None, None)
        what = airing.now, airing.told_since(told), step, scene_id, bool(entry and (entry.in_play or entry.reveals))
        about = name, game.source.title, history.bookmarks[marked:], airing.record, behind
        yield Frame(time, *what, rewound, game.parts, *about)
        told, rewinds, marked = len(airing.tellings), history.rewinds, len(history.bookmarks)
