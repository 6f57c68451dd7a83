"""Changes to hit points and pools that the audience and the players have yet to be told of."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from rollcast_rules.game.state import Game
from rollcast_rules.model.character import Character

from .log import LogEntry

Pool: TypeAlias = tuple[str, str]  # a character's id, and the pool's key


class Cause(NamedTuple):
    """Something that the audience must have seen before they hear of a change."""

    subject: Hashable  # as `airing` files it
    since: int  # in a step with at least this number


class PoolMove(NamedTuple):
    pool: Pool
    before: Character
    entry: LogEntry | None  # None for an edit of the file
    causes: tuple[Cause, ...]


class UntoldPools:
    """A pool is told as it stood before its first change that still waits, so it is always a value that it has had."""

    def __init__(self) -> None:
        self._moves: dict[Pool, list[PoolMove]] = {}
        # For each of a pool's moves that need wait no longer, how long the log was by then.
        self._passed: dict[Pool, list[int]] = {}

    @property
    def waiting(self) -> list[Pool]:
        return [pool for pool, moves in self._moves.items() if len(self._passed[pool]) < len(moves)]

    def hides(self, pool: Pool, step: int) -> bool:
        """Returns whether what this step did to a pool is still to be told."""
        moves, passed = self._moves.get(pool, []), len(self._passed.get(pool, ()))
        return passed < len(moves) and ((first := moves[passed].entry) is None or first.number <= step)

    def add(self, move: PoolMove) -> None:
        self._passed.setdefault(move.pool, [])
        moves = self._moves.setdefault(move.pool, [])
        if not moves or moves[-1] is not move:  # a commit may run twice
            moves.append(move)

    def release(self, has_aired: Callable[[Cause], bool], steps: int) -> None:
        """Pass over the changes that need wait no longer, now that the log has this many `steps`."""
        for pool, moves in self._moves.items():
            passed = self._passed[pool]
            while len(passed) < len(moves):
                move = moves[len(passed)]
                if not ((move.entry and move.entry.undone) or all(map(has_aired, move.causes))):
                    break
                passed.append(steps)

    def rewind(self, step: int) -> None:
        """Have the changes wait again that were passed over since this step, which is being undone or redone."""
        for passed in self._passed.values():
            del passed[bisect_left(passed, step) :]

    def as_told(self, people: Mapping[str, Character]) -> dict[str, Character]:
        """Returns, by id, those who have a change that waits, with the pools that were last told."""
        told: dict[str, Character] = {}
        for who, pool in self.waiting:
            before, now = self._moves[who, pool][len(self._passed[who, pool])].before, told.get(who) or people.get(who)
            if now and pool in now.all_pools:
                told[who] = now.with_pool_of(before, pool)
        return told


def moved_pools(before: Game, after: Game) -> Iterator[tuple[Pool, Character]]:
    """Yields each pool that differs between two games, with its character as they were before."""
    for who, new in () if after.cast is before.cast else after.people.items():
        old = before.people.get(who, new)
        for pool in new.all_pools.keys() & old.all_pools.keys() if old is not new else ():
            if (old.all_pools[pool], old.maximum(pool)) != (new.all_pools[pool], new.maximum(pool)):
                yield (who, pool), old
