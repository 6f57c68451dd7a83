"""What play took from pools or gave back, and which of that the audience has been told."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from rollcast_rules.game.state import Game

from .aired import Person, Wound
from .log import LogEntry
from .untold import Pool, UntoldPools, moved_pools


class _Told(NamedTuple):
    """Changes of one pool that the audience got as one: at one moment, or from one roll."""

    pool: Pool
    time: datetime
    scene_id: str | None
    entries: dict[int, LogEntry]


def wounds_of(before: Game, after: Game, *, edited: bool) -> dict[Pool, Wound]:
    """Returns what one step did to pools. A new maximum is no wound, and nor is an `edited` pool that has none."""
    wounds = {}
    for (who, pool), old in moved_pools(before, after):
        new, most = after.people[who], old.maximum(pool)
        if most == new.maximum(pool) and not (edited and most is None):
            left = new.all_pools[pool]
            wounds[who, pool] = Wound(Person.of(who, new), pool, left - old.all_pools[pool], left)
    return wounds


class ToldWounds:
    """Each of its changes may run twice, as a commit may."""

    def __init__(self) -> None:
        self._due: dict[Pool, dict[int, LogEntry]] = {}  # by step, oldest first
        self._told: dict[Hashable, _Told] = {}
        self._by_origin: dict[tuple[Pool, int], _Told] = {}

    def add(self, entry: LogEntry, *, spoilers: bool = False) -> None:
        """Nobody is told a non-player's pools."""
        for pool in (pool for pool, each in entry.wounds.items() if spoilers or each.who.player):
            self._due.setdefault(pool, {})[entry.number] = entry

    def tell(self, untold: UntoldPools, steps: int, time: datetime, scene_id: str | None) -> None:
        """Record the changes that need wait no longer, now that the log has this many `steps`."""
        for pool, due in self._due.items():
            for entry in _no_longer_hidden(pool, due.values(), untold):
                now = self._told.setdefault((pool, steps, time), _Told(pool, time, scene_id, {}))
                self._by_origin.setdefault((pool, entry.origin), now).entries[entry.number] = entry
                del due[entry.number]

    def standing(self, untold: UntoldPools) -> list[Wound]:
        """Returns those that were told and not taken back, by an undo of their step or of its reveal."""
        wounds = []
        for pool, time, scene_id, entries in self._told.values():
            own = [e.wounds[pool] for e in entries.values() if not (e.undone or untold.hides(pool, e.number))]
            if by := sum(each.by for each in own):
                wounds.append(own[-1]._replace(by=by, time=time, scene_id=scene_id))
        return wounds


def _no_longer_hidden(pool: Pool, entries: Iterable[LogEntry], untold: UntoldPools) -> list[LogEntry]:
    """Whatever comes after a change that waits has to wait too, however many there are."""
    return [each for each in takewhile(lambda each: not untold.hides(pool, each.number), entries) if not each.undone]


def all_wounds(log: Iterable[LogEntry]) -> Sequence[Wound]:
    """Returns everyone's wounds as the GM knows them."""
    wounds, nothing_untold = ToldWounds(), UntoldPools()
    for entry in log:
        wounds.add(entry, spoilers=True)
        wounds.tell(nothing_untold, entry.number, entry.time, entry.scene_id)
    return wounds.standing(nothing_untold)
