"""What tuning may change in a chase."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

from ...base import limits
from ...base.fields import Document, tidy
from ...base.text import Text, text
from ...model.knob import Knob, Setting
from ...model.obstacles import Way
from .state import CATCH_GAP, Chase

RUNNING = "running"
_RUN = Way("run", RUNNING, 0)
_MOST_FATIGUE = 20


def knobs(chase: Chase) -> Mapping[str, Knob]:
    return {
        "head_start": _head_starts,
        **({} if chase.route else {"terrain": _terrains}),
        "pursuers_running": _running,
        "pursuers_pace": _paces,
        "pursuers_fatigue": lambda each: _fatigues(each, list(each.gaps)),
        "fugitive_fatigue": lambda each: _fatigues(each, list(each.group)),
        **{f"leg_{index + 1}": _LegLength(index, leg.name) for index, leg in enumerate(chase.route) if leg.turns},
    }


class _LegLength:
    def __init__(self, index: int, name: str) -> None:
        self._index, self.label = index, text("odds.knob.leg", leg=name)

    def __call__(self, chase: Chase) -> list[Setting]:
        leg, settings = chase.route[self._index], []
        now = leg.turns or 0
        for turns in range(max(1, now - 8), min(now + 8, limits.LEG_TURNS) + 1):
            route = [(replace(leg, turns=turns) if each is leg else each).document() for each in chase.route]
            description = text("odds.set.leg", leg=leg.name, before=now, count=turns)
            settings.append(Setting(abs(turns - now), description, {"route": route}))
        return settings


def _head_starts(chase: Chase) -> list[Setting]:
    """Everyone who is still in moves by the same whole metres."""
    gaps = chase.gaps
    closest, sight = min(gaps.values()), chase.rules.terrains[chase.starting_terrain].sight
    settings = []
    for shift in range(math.floor(CATCH_GAP - closest) + 1, math.floor(sight - max(gaps.values())) + 1):
        moved = {name: tidy(gap + shift) for name, gap in gaps.items()}
        # In mid-chase, an edit that repeats a starting gap leaves that pursuer where they are.
        if not shift or all(gap != chase.starting_gaps[name] for name, gap in moved.items()):
            description = text("odds.set.head-start", before=tidy(closest), value=tidy(closest + shift))
            settings.append(Setting(abs(shift) / 3, description, {"pursuers": {**chase.starting_gaps, **moved}}))
    return settings


def _terrains(chase: Chase) -> list[Setting]:
    farthest, named, settings = max(chase.starting_gaps.values()), chase.rules.terrain_label, []
    for key, terrain in sorted(chase.rules.terrains.items(), key=lambda item: item[1].sight):
        if key == chase.terrain or (terrain.sight >= farthest and key != chase.starting_terrain):
            size = 0 if key == chase.terrain else 1 + 3 * abs(math.log(terrain.sight / chase.sight))
            description = text("odds.set.terrain", before=named(chase.terrain), terrain=named(key))
            settings.append(Setting(size, description, {"terrain": key}))
    return settings


def _shifted(
    now: Mapping[str, int],
    shifts: range,
    allowed: range,
    size: float,
    change: Callable[[str, int], tuple[Text, Document]],
) -> list[Setting]:
    """The same value of several runners, all raised or lowered alike."""
    settings = []
    for shift in shifts:
        if not shift or all(value + shift in allowed for value in now.values()):
            changes = {name: change(name, value + shift) for name, value in now.items()}
            description = text("odds.set.all", changes=tuple(part for part, _ in changes.values()))
            fields = {name: document for name, (_, document) in changes.items()}
            settings.append(Setting(size * abs(shift), description, character_changes=fields))
    return settings


def _running(chase: Chase) -> list[Setting]:
    tries = {name: chase.usual_try(_RUN, name) for name in chase.gaps}
    steps = {name: each.system.mapped.step for name, each in tries.items()}

    def change(name: str, points: int) -> tuple[Text, Document]:
        system, before = tries[name].system, tries[name].value or 0
        value, written = before + (points - now[name]) * steps[name], system.written
        key = system.key_on(chase.character(name), RUNNING)
        said = text("odds.set.skill", who=name, skill=system.title(key), before=written(before), value=written(value))
        return said, {system.SHEET: {key: value}}

    now = {name: each.value // steps[name] for name, each in tries.items() if each.value is not None}
    allowed = range(min([0, *now.values()]), limits.BONUS // max(steps.values()) + 1)
    return _shifted(now, range(-10, 11), allowed, 1.5, change) if now else []


def _paces(chase: Chase) -> list[Setting]:
    def change(name: str, value: int) -> tuple[Text, Document]:
        return text("odds.set.pace", who=name, before=chase.pace(name), value=value), {"pace": value}

    return _shifted({name: chase.pace(name) for name in chase.gaps}, range(-8, 9), range(limits.BONUS + 1), 2, change)


def _fatigues(chase: Chase, names: list[str]) -> list[Setting]:
    def change(name: str, value: int) -> tuple[Text, Document]:
        return text("odds.set.fatigue", who=name, before=now[name], value=value), {"fatigue": value}

    now = {name: chase.rules.fatigue_of(chase.character(name)) for name in names}
    return _shifted(now, range(-8, 9), range(1, max(_MOST_FATIGUE, *now.values()) + 1), 1.5, change)
