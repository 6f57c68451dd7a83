"""The party bar, as the audience and the GM see it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TypedDict

from rollcast_rules.base.text import text
from rollcast_rules.model.character import HP, Character, pool_label

from ..engine.core import Engine
from ..engine.party import Amount, pools_on_offer
from .common import PortraitView
from .portraits import portraits_view

MOST_MEMBERS = 12


class BarPool(TypedDict):
    key: str
    label: str
    now: int
    most: int | None


class PartyMember(TypedDict):
    name: str
    hp: BarPool | None
    pools: list[BarPool]


class PartyView(TypedDict):
    members: list[PartyMember]
    portraits: dict[str, PortraitView]


class PoolOffer(TypedDict):
    key: str
    label: str
    picked: bool


class PartyControls(TypedDict):
    on: bool
    pools: list[PoolOffer]
    behind: list[str]  # each value that viewers have yet to be told
    leftOut: int


def party_view(engine: Engine) -> PartyView:
    known, picked = engine.history.party.known, engine.history.air.party_pools
    members: list[PartyMember] = []
    for who, each in _members(engine):
        pools = {pool: _pool(pool, known(who, each, pool)) for pool in (HP, *picked) if pool in each.all_pools}
        members.append({"name": each.name, "hp": pools.pop(HP, None), "pools": list(pools.values())})
    names = (each["name"] for each in members)
    return {"members": members, "portraits": portraits_view(engine.assets, engine.game.cast, names)}


def sample_party(engine: Engine) -> PartyView:
    """As large as the real one, for placing the source."""
    pools = [_pool(pool, Amount(50, None)) for pool in engine.history.air.party_pools]
    members: list[PartyMember] = [
        {"name": str(text("party.sample", number=place + 1)), "hp": _pool(HP, Amount(12 - place, 12)), "pools": pools}
        for place in range(len(list(_members(engine))) or 4)
    ]
    return {"members": members, "portraits": {}}


def party_controls(engine: Engine) -> PartyControls:
    air, known = engine.history.air, engine.history.party.known
    behind = [
        text("party.behind", who=each.name, pool=pool_label(pool), now=each.all_pools[pool], shown=shown.now)
        for who, each in (_members(engine) if air.party_bar else ())
        for pool in (HP, *air.party_pools)
        if pool in each.all_pools and (shown := known(who, each, pool)) != Amount.of(each, pool)
    ]
    offered = pools_on_offer(engine.game, air)
    return {
        "on": air.party_bar,
        "pools": [{"key": each, "label": str(pool_label(each)), "picked": each in air.party_pools} for each in offered],
        "behind": [str(each) for each in behind],
        "leftOut": max(0, sum(each.player for each in engine.game.cast.values()) - MOST_MEMBERS),
    }


def _members(engine: Engine) -> Iterator[tuple[str, Character]]:
    return islice(((who, each) for who, each in engine.game.people.items() if each.player), MOST_MEMBERS)


def _pool(pool: str, amount: Amount) -> BarPool:
    return {"key": pool, "label": str(pool_label(pool)), "now": amount.now, "most": amount.most}
