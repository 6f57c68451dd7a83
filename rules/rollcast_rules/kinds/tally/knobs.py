"""What tuning may change in a tally."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from ...base import limits
from ...base.errors import Refused
from ...base.text import text
from ...model.knob import Knob, Setting
from .state import Tally, other


def knobs(tally: Tally) -> Mapping[str, Knob]:
    offered: dict[str, Knob] = {"opponents_value": _values, "movement": _movements}
    if any(tally.character(name).hp is not None for name in tally.assumed_payers):
        offered |= {"hp_cost": _hp_costs, "spending": _spending}
    return offered | {"stunt": _stunts, "tiebreak": _tiebreaks}


def _values(tally: Tally) -> list[Setting]:
    team = tally.teams[other(tally.players)]
    names = [team.roller] if team.roller in tally.drivers else team.members
    system, now = tally.system, {name: found for name in names if (found := tally.value_of(name, team.rolls_on))}
    settings = []
    for value in sorted({*system.tuned, team.value}):
        parts, changes = [], {}
        for name, before in now.items():
            # The lowest value rolls (T3), so raising it may mean raising others too.
            if name == team.roller or before.value < value:
                key = system.key_on(tally.character(name), team.rolls_on)
                old, new = map(system.written, (before.value, value))
                parts.append(text("odds.set.value", who=name, what=system.title(key), before=old, value=new))
                changes[name] = {system.table_of(tally.character(name), key, tally.rules): {key: value}}
        size = abs(value - team.value) / system.mapped.step
        settings.append(Setting(size, text("odds.set.all", changes=tuple(parts)), character_changes=changes))
    return settings


def _movements(tally: Tally) -> list[Setting]:
    side = other(tally.players)
    now, rival = tally.teams[side].move, tally.teams[tally.players].move
    reach = tally.rules.dice_cap
    settings = []
    for move in sorted({now, *range(max(0, rival - reach), min(limits.BONUS, rival + reach) + 1)}):
        size = 2 * abs(move - now)
        if side in tally.move:
            description = text("odds.set.side-move", side=text(f"side.{side}"), before=now, value=move)
            settings.append(Setting(size, description, {"move": {**tally.move, side: move}}))
            continue
        # The whole side shifts alike, so that the same characters stay in (T1).
        moves = {name: (tally.character(name).move or 0) + move - now for name in tally.names(side)}
        if all(0 <= each <= limits.BONUS for each in moves.values()):
            parts = tuple(
                text("odds.set.move", who=name, before=each - move + now, value=each) for name, each in moves.items()
            )
            changes = {name: {"move": each} for name, each in moves.items()}
            settings.append(Setting(size, text("odds.set.all", changes=parts), character_changes=changes))
    return settings


def _hp_costs(tally: Tally) -> list[Setting]:
    now = tally.house.hp_cost
    return [
        Setting(abs(cost - now), text("odds.set.hp_cost", before=now, value=cost), {"hp_cost": cost})
        for cost in range(1, max(now, *(tally.character(name).hp or 0 for name in tally.assumed_payers)) + 1)
    ]


def _spending(tally: Tally) -> list[Setting]:
    return [
        Setting(3 * (allowed != tally.house.spending), text(f"odds.set.{key}"), {"spending": allowed})
        for key, allowed in (("no-spending", False), ("spending", True))
    ]


def _stunts(tally: Tally) -> list[Setting]:
    system, now, settings = tally.system, tally.house.stunt, []
    for value in sorted({*system.tuned, now}):
        with suppress(Refused):
            tally.stunt_at(value)
            description = text("odds.set.stunt", before=system.written(now), value=system.written(value))
            settings.append(Setting(abs(value - now) / (2 * system.mapped.step), description, {"stunt": value}))
    return settings


def _tiebreaks(tally: Tally) -> list[Setting]:
    return [
        Setting(4 * (rule != tally.house.tiebreak), text(f"odds.set.tiebreak-{rule}"), {"tiebreak": rule})
        for rule in ("level", "value")
    ]
