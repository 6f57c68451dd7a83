"""The hit points and pools that the audience knows of. A change waits for as long as its cause is kept from them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rollcast_rules.base.fields import Fields, whole
from rollcast_rules.base.limits import POOL
from rollcast_rules.game.state import Game
from rollcast_rules.model.character import Character
from rollcast_rules.rolls import Card
from rollcast_rules.tray.state import NUMBER

from .air import Air
from .event import Event
from .log import LogEntry, UndoStep

UPDATE_PARTY = "update_party"


class Amount(NamedTuple):
    now: int
    most: int | None

    @classmethod
    def of(cls, character: Character, pool: str) -> Amount:
        return cls(character.all_pools[pool], character.maximum(pool))

    def moved(self, by: int) -> Amount:
        return Amount(max(0, min(self.now + by, POOL if self.most is None else self.most)), self.most)


@dataclass(frozen=True)
class _Change:
    character: str  # by id
    pool: str
    before: Amount
    after: Amount
    by: int | None  # as asked for, since where it really stopped would tell of an earlier change. None sets it.
    entry: LogEntry | None  # None for an edit of the file
    held: tuple[str | int, ...]  # the scenes, by id, and the tray's rolls, by number, whose reveal it waits for
    spent_in: str | None  # a scene that the audience has yet to see
    reveals: tuple[tuple[str | int, LogEntry], ...] = ()

    @property
    def withheld(self) -> bool:
        revealed = {cause for cause, reveal in self.reveals if not reveal.undone}
        return self.spent_in is not None or not revealed.issuperset(self.held)


@dataclass(frozen=True)
class Party:
    """It keeps each change that had to wait, and those that came after it in the same pool."""

    changes: tuple[_Change, ...] = ()

    def known(self, character_id: str, character: Character, pool: str) -> Amount:
        own = [each for each in self.changes if (each.character, each.pool) == (character_id, pool)]
        own = [each for each in own if not (each.entry and each.entry.undone)]
        first = next((place for place, each in enumerate(own) if each.withheld), None)
        if first is None:
            return Amount.of(character, pool)
        amount = own[first].before
        for each in own[first:]:
            if not each.withheld:
                most = amount.most if each.before.most == each.after.most else each.after.most
                amount = each.after if each.by is None else Amount(amount.now, most).moved(each.by)
        return amount

    def after_step(
        self, before: Game, after: Game, air: Air, past: Sequence[UndoStep], event: Event, entry: LogEntry | None
    ) -> Party:
        """`past` ends just before this step."""
        changes = self.changes
        if entry and event.verb in ("reveal", "reveal_roll"):
            cause = event.scene_id or Fields(event.args).need("number", NUMBER)
            changes = tuple(
                replace(each, reveals=(*each.reveals, (cause, entry))) if cause in each.held else each
                for each in changes
            )
        if moved := [*_moved(before, after)]:
            spent = event.scene_id and event.verb != "adjust_scene"
            spent_in = event.scene_id if spent and not _in_sight(after, air, event.scene_id or "") else None
            held: tuple[str | int, ...]
            held = () if spent else (*_held_scenes(before, air), *_held_rolls(before, past, event))
            asked = Fields(event.args).need("by", whole(-POOL, POOL)) if event.verb == "adjust" else None
            for who, pool, old, new in moved:
                if held or spent_in or any((each.character, each.pool) == (who, pool) for each in changes):
                    typed_in = entry and not spent and old.now != new.now
                    by = asked or (None if typed_in else new.now - old.now)
                    changes += (_Change(who, pool, old, new, by, entry, held, spent_in),)
        return self if changes is self.changes else Party(changes)

    def after_air(self, game: Game, air: Air) -> Party:
        """What was spent in a scene is told once that playing of it is in plain sight."""

        def seen(change: _Change) -> bool:
            entry, scene_id = change.entry, change.spent_in
            return bool(scene_id and entry and not (entry.undone or entry.restarted) and _in_sight(game, air, scene_id))

        if not any(map(seen, self.changes)):
            return self
        return Party(tuple(replace(each, spent_in=None) if seen(each) else each for each in self.changes))


def pools_on_offer(game: Game, air: Air) -> list[str]:
    """Those that any player's character has, and those that the bar shows already."""
    own = (pool for each in game.cast.values() if each.player for pool in each.pools)
    return list(dict.fromkeys((*own, *air.party_pools)))


def _moved(before: Game, after: Game) -> Iterator[tuple[str, str, Amount, Amount]]:
    for who, new in () if after.cast is before.cast else after.people.items():
        old = before.people.get(who)
        for pool in new.all_pools if old and old is not new else ():
            if old and pool in old.all_pools and Amount.of(old, pool) != Amount.of(new, pool):
                yield who, pool, Amount.of(old, pool), Amount.of(new, pool)


def _in_sight(game: Game, air: Air, scene_id: str) -> bool:
    on_air = scene_id in air.showing(game) and not air.covered
    return on_air and scene_id not in game.held and not game.scenes[scene_id].secret


def _held_scenes(game: Game, air: Air) -> Iterator[str]:
    # Not those off air: a bar that stood still for them would tell that they are being played.
    return (each for each in air.showing(game) if each in game.held)


def _held_rolls(game: Game, past: Sequence[UndoStep], event: Event) -> Iterator[int]:
    """The roll that a change names or else the latest, and any held card, since the audience last got a result."""
    named = Fields(event.args).get("roll", NUMBER, None) if event.verb == "adjust" else None
    numbers = [] if named is None else [named]
    for step in reversed(past) if any(not each.revealed for each in game.tray.rolls) else ():
        if step.entry.showed:
            break
        roll = step.near.tray.touched_since(step.game.tray)
        visibility = roll.order.visibility if roll else "silent"
        if roll and visibility != "silent" and (not numbers or (isinstance(roll, Card) and visibility == "public")):
            numbers.append(roll.number)
    return (each for each in numbers if (roll := game.tray.find(each)) and not roll.revealed)
