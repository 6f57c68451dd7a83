"""What the bench tells of a chase, besides its odds."""

from __future__ import annotations

from dataclasses import replace

from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import text
from rollcast_rules.kinds.chase import Chase
from rollcast_rules.kinds.chase.odds.length import chase_length
from rollcast_rules.kinds.chase.odds.outlook import sketch
from rollcast_rules.kinds.chase.route import Leg, by_way_of, exits_of
from rollcast_rules.kinds.chase.state import TURN_SECONDS
from rollcast_rules.model.cache import SHARED

from ...views.common import odds_view
from ...views.facts import Facts

_SHOWN_SHARE = 0.99  # of chases: the rest make a long, flat tail
_MOST_BARS = 40
_LONG = 15  # turns
_REFUGE_TURN = 8


def facts(chase: Chase) -> Facts:
    length = chase_length(chase)
    last = length.quantile(_SHOWN_SHARE)
    step = max(1, -(-last // _MOST_BARS))
    bars = [(n, n + step - 1, sum(length.chances[n : n + step])) for n in range(1, last + 1, step)]
    spread = text("prep.length-spread", low=length.quantile(0.1), high=length.quantile(0.9), mean=round(length.mean, 1))
    said = f"{spread} {text('prep.length-simulated')}" if length.policy else str(spread)
    by_leg = (replace(chase, route=by_way_of(chase.route, index)) for index in range(len(chase.route)))
    return {
        "legs": {leg.name: odds_view(sketch(each, SHARED)[0]) for leg, each in zip(chase.route, by_leg, strict=True)},
        "refuge": _with_refuge(chase) if length.median > _LONG else None,
        "length": {"bars": bars, "median": length.median, "seconds": length.median * TURN_SECONDS, "spread": said},
    }


def _with_refuge(chase: Chase) -> Document:
    """Returns a route in which every way ends soon: a leg that would run on ends in a refuge, and later ones go."""
    route = chase.route or (Leg(str(chase.rules.terrain_label(chase.terrain)), chase.terrain),)
    starts, legs = {0: 0}, []
    for index, leg in enumerate(route):
        if index not in starts:
            continue
        start = starts[index]
        if leg.turns is None or start + leg.turns >= _LONG:
            leg = replace(leg, turns=max(1, _REFUGE_TURN - start), exits=(), end="escaped")
        else:
            starts |= {each: max(starts.get(each, 0), start + leg.turns) for each in exits_of(route, index)}
        legs.append(leg.document())
    return {"terrain": None, "route": legs}
