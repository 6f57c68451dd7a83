"""The pictures that a step can show beside its scene."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Literal, NotRequired, TypedDict

from rollcast_rules.base.text import CATALOGUE, Phrase, signed, text
from rollcast_rules.kinds.chase import Chase
from rollcast_rules.kinds.check import Check
from rollcast_rules.kinds.check.odds import check_grid
from rollcast_rules.kinds.odds import odds_of
from rollcast_rules.kinds.tally import Tally
from rollcast_rules.model.odds import Odds, percent
from rollcast_rules.systems import table_system
from rollcast_rules.systems.two_d6 import TWO_D6

from .questions import has_best
from .spoilers import Spoilers
from .step import LessonStep

LEARNERS = {"beginner": 4, "apprentice": 6, "journeyman": 10, "master": 16}
_TRIES = 5
_FACES = range(1, 7)


class Cell(TypedDict, total=False):
    text: str
    note: str
    shade: float  # from 0 to 1
    passes: bool


class Bar(TypedDict):
    name: str
    share: float
    figure: str
    marked: NotRequired[bool]


class ChartView(TypedDict):
    """A table or, if its kind is "bars", a list of them."""

    kind: Literal["cells", "ladder", "sides", "bars"]
    title: str
    parts: NotRequired[list[list[list[Cell]]]]  # each part's first row, and each row's first cell, are headings
    bars: NotRequired[list[Bar]]


def _can_be_rolled(step: LessonStep) -> bool:
    """Whether it is a check on 2d6 with a roll to make. The charts of a check draw no other dice."""
    check = step.scene
    return (
        isinstance(check, Check)
        and check.system == TWO_D6
        and not check.bonus
        and check.next_try.value is not None
        and check.difficulty.target is not None
        and not check.over
    )


def _cell(words: object, note: object = "") -> Cell:
    return {"text": "" if words is None else str(words), "note": str(note or "")}


def _cells(step: LessonStep, asked: Spoilers, revealed: bool) -> ChartView:
    told = revealed and not asked.kept_back(step.scene.next_try.chance)
    passing = {total for total, chance in TWO_D6.passing(step.scene.next_try).items() if told and chance == 1}
    rows = [[_cell(a), *(Cell(text=str(a + b), passes=a + b in passing) for b in _FACES)] for a in _FACES]
    count = sum(a + b in passing for a in _FACES for b in _FACES)
    title = text("lesson.chart.cells-passing", count=count) if told else text("lesson.chart.cells")
    return {"kind": "cells", "title": str(title), "parts": [[[_cell("+"), *map(_cell, _FACES)], *rows]]}


def _ladder(step: LessonStep, asked: Spoilers) -> ChartView:
    rules = step.before.game.rules
    rows = [[_cell(""), *(_cell(text(f"lesson.learner.{key}"), signed(bonus)) for key, bonus in LEARNERS.items())]]
    for rung, odds in check_grid(rules).items():
        name, target = table_system(rules).difficulty(rung, rules).label, rules.ladder.get(rung)
        chances = (None if asked.rung(target, each) else float(odds.get(each, 0)) for each in LEARNERS.values())
        cells = (_cell("?") if each is None else Cell(text=percent(each), shade=each) for each in chances)
        rows.append([_cell(name, target), *cells])
    return {"kind": "ladder", "title": str(text("lesson.chart.ladder")), "parts": [rows]}


def _bars(asked: Spoilers, title: Phrase, bars: Iterable[tuple[Phrase, Odds, bool]]) -> ChartView:
    drawn: list[Bar] = []
    for name, odds, marked in bars:
        share, figure = (0.0, "?") if asked.kept_back(odds.chance) else (odds.chance, str(odds))
        drawn.append({"name": str(name), "share": share, "figure": figure, "marked": marked})
    return {"kind": "bars", "title": str(title), "bars": drawn}


def _retries(step: LessonStep, asked: Spoilers) -> ChartView:
    check = step.scene
    bars = (
        (text("lesson.chart.try", n=n + 1), odds_of(replace(check, failures=n, last=None)), n == check.failures)
        for n in range(_TRIES)
    )
    return _bars(asked, text("lesson.chart.retries"), bars)


def _terrains(step: LessonStep, asked: Spoilers) -> ChartView:
    chase = step.scene
    bars = (
        (
            text("lesson.chart.terrain", terrain=chase.rules.terrain_label(key), sight=terrain.sight),
            odds_of(replace(chase, terrain=key)),
            key == chase.terrain,
        )
        for key, terrain in list(chase.rules.terrains.items())[:8]
    )
    return _bars(asked, text("lesson.chart.terrains"), bars)


def _choices(step: LessonStep, asked: Spoilers) -> ChartView | None:
    priced = step.outlook
    assert priced
    if step.ask != "best" and asked.best(priced):
        return None
    bars = ((name, priced.choices[key], key == priced.best) for key, name in step.choices.items())
    own_title = f"lesson.chart.choices-{step.scene.kind}"
    return _bars(asked, text(own_title if own_title in CATALOGUE else "lesson.chart.choices"), bars)


def _line_up(step: LessonStep, asked: Spoilers, revealed: bool) -> ChartView:
    """Returns the two sides of a tally and, once it may be told, what becomes of each runner."""
    tally, parts = step.scene, []
    for side, team in tally.teams.items():
        told = revealed and (step.ask == f"{side}-roller" or side not in asked.rollers(tally))
        rows = [[*(_cell(text(key)) for key in (f"side.{side}", "value.move", f"value.{team.rolls_on}")), _cell("")]]
        for name in getattr(tally, side):
            role = "rolls" if name == team.roller else f"out-{side}" if name in team.out else "in"
            move, found = tally.move.get(side, tally.character(name).move), tally.value_of(name, team.rolls_on)
            row = [_cell(name, text("lesson.chart.stays") if name in tally.stays else "")]
            row += map(_cell, (move, found and found.value, text(f"lesson.role.{role}") if told else ""))
            rows.append([{**cell, "shade": float(told and role == "rolls")} for cell in row])
        parts.append(rows if revealed else [row[:-1] for row in rows])
    return {"kind": "sides", "title": str(text("lesson.chart.sides")), "parts": parts}


def chart_view(chart: str | None, step: LessonStep, asked: Spoilers, *, revealed: bool) -> ChartView | None:
    """Returns the chart of this name. Only two are drawn before the answer is out. `sample.py` has "thousand"."""
    if chart in ("cells", "sides"):
        return (_cells if chart == "cells" else _line_up)(step, asked, revealed)
    draw = _ONCE_REVEALED.get(chart or "")
    return draw(step, asked) if draw and revealed else None


_ONCE_REVEALED = {"ladder": _ladder, "retries": _retries, "terrains": _terrains, "choices": _choices}
# Whether each chart fits a step.
CHARTS: Mapping[str, Callable[[LessonStep], bool]] = {
    "cells": lambda step: _can_be_rolled(step) and not (step.scene.failures or step.scene.difficulty.dice),
    "ladder": lambda step: table_system(step.before.game.rules) == TWO_D6,
    "retries": _can_be_rolled,
    "thousand": _can_be_rolled,
    "terrains": lambda step: isinstance(step.scene, Chase) and not step.scene.over,
    "choices": has_best,
    "sides": lambda step: isinstance(step.scene, Tally),
}
