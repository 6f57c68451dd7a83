"""Keeping what was spent of a pool through mistyped edits of the file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from ..base.fields import Document
from ..base.frozen import Frozen
from ..model.character import Character, read_character


class Earlier(NamedTuple):
    """A pool under one version of the file."""

    amount: int  # below 0 where more was spent than that version gives
    most: int | None


# By pool, and then by what the file said of it, such as "8/11".
EarlierPools: TypeAlias = Frozen[Frozen[Earlier]]


def with_earlier(
    old: Document, new: Document, playing: Character, merged: Character, earlier: EarlierPools
) -> tuple[Character, EarlierPools]:
    """Returns `merged` with what earlier edits took from its pools, and what to remember for the next edit.

    A pool that the file puts back as it was is as it was, but for what has been played since.
    """
    before, after = read_character(old), read_character(new)
    left, came = (
        [pool for pool in one.all_pools if pool not in other.all_pools]
        for one, other in ((before, after), (after, before))
    )
    renamed = []
    if _is_rename(left, came, before.all_pools, after.all_pools) and came[0] not in earlier:
        renamed = left + came
        earlier = earlier.without(*left) | ({came[0]: earlier[left[0]]} if left[0] in earlier else {})
    for pool in {**before.all_pools, **after.all_pools}:
        was, said = (each.written(pool) if pool in each.all_pools else "" for each in (before, after))
        if was == said or pool in renamed:
            continue
        now = playing.all_pools.get(pool, 0)
        versions = _after_play(earlier.get(pool, Frozen()), was, now)
        if was and pool in playing.all_pools:
            versions[was] = Earlier(
                min(0, versions[was].amount) if was in versions and not now else now, playing.maximum(pool)
            )
        if said and pool in merged.all_pools:
            amount = merged.all_pools[pool]
            if was in versions and (amount == 0 or versions[was].amount < 0):
                amount = min(amount, versions[was].amount + after.all_pools[pool] - before.all_pools[pool])
            amount, most = versions.get(said, (amount, merged.maximum(pool)))
            merged = merged.with_pool(pool, amount, most)
            versions[said] = Earlier(min(amount, merged.all_pools[pool]), most)
        earlier |= {pool: Frozen(versions)}
    return merged, earlier


def _after_play(versions: Frozen[Earlier], latest: str, now: int) -> dict[str, Earlier]:
    """Returns the versions, each moved by what was played since the last edit, unless the GM put it back by hand."""
    played = now - max(0, versions[latest].amount) if latest in versions else 0
    return {
        said: each if played > 0 and each.amount == now else each._replace(amount=each.amount + played)
        for said, each in versions.items()
    }


def with_spent_aside(
    old: Document | None, playing: Character, merged: Character, aside: Frozen[int]
) -> tuple[Character, Frozen[int]]:
    """What was spent of a pool waits while the file lacks it, and follows it to another name."""
    listed = read_character(old).all_pools if old and merged.all_pools.keys() != playing.all_pools.keys() else {}
    left = [pool for pool in playing.all_pools if pool not in merged.all_pools and pool in listed]
    came = [pool for pool in merged.all_pools if pool not in playing.all_pools]
    spent = aside | {pool: listed[pool] - playing.all_pools[pool] for pool in left}
    for pool in came:
        was = left[0] if _is_rename(left, came, listed, merged.all_pools) and pool not in spent else pool
        merged, spent = merged.adjusted(pool, -spent.get(was, 0)), spent.without(was)
    return merged, Frozen((pool, amount) for pool, amount in spent.items() if amount)


def _is_rename(left: list[str], came: list[str], before: Mapping[str, int], after: Mapping[str, int]) -> bool:
    return len(left) == len(came) == 1 and before[left[0]] == after[came[0]]
