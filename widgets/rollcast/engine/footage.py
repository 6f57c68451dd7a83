"""A journal played back for a recap: what aired after each event and, only if asked for, what did not."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.base.frozen import Frozen, differing
from rollcast_rules.model.scene import Scene

from .aired import Aired, AiredScene, Record, StepStatus, Telling
from .journal import read_journal


class Spoilers(NamedTuple):
    scenes: Mapping[str, AiredScene]  # all of them, in full
    notes: Mapping[str, str]
    withheld: frozenset[str]  # the scenes of which even the dice are held
    news: list[Telling]  # of the step that this event made
    record: Callable[[], Record]


class Frame(NamedTuple):
    time: datetime
    aired: Aired
    news: list[Telling]  # what the audience learned from this event
    step: StepStatus | None  # of the step that it made or redid
    rewound: bool  # it was an undo or a redo
    split: tuple[str, tuple[str, ...]] | None  # a scene that it split, and the parts
    encounter: str | None  # the name of the file that the game follows
    title: str
    bookmarks: Sequence[str]  # the note, if this event was a mark
    record: Callable[[], Record]  # as far as the journal has been read
    spoilers: Spoilers | None


def read_footage(journal: Path, *, spoilers: bool) -> Iterator[Frame]:
    told = rewinds = marked = 0
    scenes, parts, whole, notes = Frozen[Scene](), Frozen[tuple[str, ...]](), dict[str, AiredScene](), dict[str, str]()
    for time, _, history in read_journal(journal):
        game, entry, tellings = history.game, history.latest_step, history.airing.tellings
        news, rewound = history.airing.told_since(told), history.rewinds > rewinds
        split = entry.scene_id if entry and entry.scene_id in game.parts and entry.scene_id not in parts else None
        behind = None
        if spoilers:
            if changed := differing(game.scenes, scenes):
                opened = {each: game.scenes[each] for each in changed if each in game.scenes}
                whole = whole | {e: AiredScene(e, replace(s, secret=False, show_odds=True)) for e, s in opened.items()}
                whole, notes = (
                    {each: whole[each] for each in game.scenes},
                    notes | {e: s.notes for e, s in opened.items()},
                )
            made = [entry.with_spoilers] if entry and not rewound else []
            withheld = frozenset(each for each, public in game.held.items() if not public.shows_dice_alone)
            behind = Spoilers(whole, notes, withheld, made, partial(history.airing.record, spoilers=True))
        step, name = entry.status if entry else None, history.followed.args["name"] if history.followed else None
        what = time, history.airing.now, news, step, rewound, (split, game.parts[split]) if split else None
        yield Frame(*what, name, game.source.title, history.bookmarks[marked:], history.airing.record, behind)
        marked = len(history.bookmarks)
        told, rewinds, scenes, parts = len(tellings), history.rewinds, game.scenes, game.parts
