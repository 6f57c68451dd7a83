"""A chase, as the audience and the GM see it."""

from __future__ import annotations

from typing import TypedDict

from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import text
from rollcast_rules.dice.faces import plain_die
from rollcast_rules.kinds.chase import Chase, Turn
from rollcast_rules.kinds.chase.route import Leg
from rollcast_rules.kinds.chase.state import asked_of, skill_of
from rollcast_rules.model.character import Cast, Character, only
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.obstacles import RISKS, Way
from rollcast_rules.model.odds import Outlook, percent
from rollcast_rules.systems import Try

from ...views.common import (
    DieView,
    DrawnDie,
    Graphic,
    Label,
    OddsView,
    dice_view,
    dotted,
    drawn_dice,
    graphic,
    label_view,
    odds_view,
)


class TerrainView(TypedDict):
    name: Label
    scenery: str
    sight: int


class LegView(TypedDict):
    name: str
    terrain: Label
    odds: OddsView | None


class RouteView(TypedDict):
    """Only the legs that have been reached, and those that a fork offers now."""

    path: list[str]  # they are on the last
    turns: int | None  # of this leg
    run: int
    hazard: int
    end: str | None
    exits: list[LegView]


class Fatigue(TypedDict):
    left: int
    most: int


class PursuerView(TypedDict):
    name: str
    gap: float
    out: str | None


class WayView(TypedDict):
    key: str
    name: Label
    difficulty: str | None  # a number or a level
    decisive: bool
    open: bool


class AttemptView(TypedDict):
    name: str
    passed: bool
    dice: list[DrawnDie]  # those that count
    modifier: int
    total: int | None


class TurnView(TypedDict):
    risk: int
    face: int | None
    hazard: int
    named: bool  # by the GM, in place of the d20
    obstacle: Label
    description: Label
    ways: list[WayView]
    way: str | None
    attempts: list[AttemptView]


class ChaseGraphic(Graphic):
    terrain: TerrainView
    risks: list[int]
    turn: int
    seconds: int
    fugitive: str
    companions: list[str]
    route: RouteView | None
    fatigue: Fatigue | None
    pursuers: list[PursuerView]
    last: TurnView | None
    waiting: bool
    outcome: str | None
    cause: str | None
    showOdds: bool
    odds: OddsView | None


class TerrainOption(TypedDict):
    key: str
    name: str
    sight: int
    warning: str  # who would be out of sight there


class ChaseRunner(TypedDict):
    name: str
    about: str
    fatigue: int
    usualFatigue: bool


class WayRunner(TypedDict):
    name: str
    about: str  # what they roll on, and against what
    modifier: int | None  # None where they can't try it
    ruling: str


class WayControls(TypedDict):
    about: str
    dice: list[DieView]
    runners: list[WayRunner]


class ChaseControls(TypedDict):
    turn: int
    d20: list[DieView]
    terrain: str
    terrains: list[TerrainOption]
    runners: list[ChaseRunner]
    exits: list[str]  # a note on each
    obstacles: list[tuple[str, str]]  # each one's lowest total and its name
    setback: int
    ways: dict[str, WayControls]
    skills: list[tuple[str, str]]  # that a made-up way can be on, each with its name
    rungs: list[tuple[str, str]]


def chase_graphic(chase: Chase, *, secret: bool, odds: bool, outlook: Outlook | None) -> ChaseGraphic:
    veiled = secret and chase.group_is_secret
    left, rested = chase.group_fatigue, min(chase.rules.fatigue_of(chase.character(each)) for each in chase.group)
    fatigue: Fatigue = {"left": left, "most": max(left, rested)}
    name, scenery = label_view(chase.rules.terrain_label(chase.terrain)), chase.rules.terrains[chase.terrain].scenery
    return {
        **graphic(chase, secret=secret, step=len(chase.met) + chase.turns, over=chase.over),
        "terrain": {"name": name, "scenery": scenery, "sight": chase.sight},
        "risks": list(RISKS),
        "turn": max(1, len(chase.met)),
        "seconds": chase.seconds,
        "fugitive": chase.fugitive,
        "companions": list(chase.companions),
        "route": _route(chase, chase.leg, outlook) if chase.leg else None,
        "fatigue": None if veiled else fatigue,
        "pursuers": [{"name": each.name, "gap": max(0, each.gap), "out": each.out} for each in chase.pursuers],
        "last": _turn(chase, chase.last, secret, veiled) if chase.last else None,
        "waiting": chase.waiting,
        "outcome": chase.outcome,
        "cause": chase.ending[1] if chase.ending else None,
        "showOdds": odds,
        "odds": odds_view(outlook.odds) if outlook else None,
    }


def chase_controls(chase: Chase) -> ChaseControls:
    obstacle, system = chase.obstacle, chase.system(chase.fugitive)
    skills = set(system.keys(only(chase.cast, *chase.group), system.for_chases(chase.rules)) if obstacle else ())
    return {
        "turn": chase.turns + 1,
        "d20": dice_view([plain_die(20, chase.fugitive)]),
        "terrain": chase.terrain,
        "terrains": [_terrain_option(chase, key) for key in chase.rules.terrains],
        "runners": [_runner(chase, each) for each in chase.cast.values()],
        "exits": [str(chase.about(leg)) for leg in chase.exits],
        "obstacles": [(str(row.low), str(row.label)) for row in chase.rules.obstacles],
        "skills": sorted(((key, str(system.title(key))) for key in skills), key=lambda each: each[::-1]),
        "rungs": [
            (key, str(system.against(system.difficulty(key, chase.rules))))
            for key in (system.rungs(chase.rules) if obstacle else ())
        ],
        "setback": obstacle.setback if obstacle else 0,
        "ways": {way.key: _way_controls(chase, way) for way in obstacle.ways} if obstacle else {},
    }


def _terrain_option(chase: Chase, key: str) -> TerrainOption:
    sight = chase.rules.terrains[key].sight
    lost = tuple(who for who, gap in chase.gaps.items() if gap > sight)
    warning = text("ui.terrain-ends" if len(lost) == len(chase.gaps) else "ui.terrain-drops", who=lost, sight=sight)
    name = str(chase.rules.terrain_label(key))
    return {"key": key, "name": name, "sight": sight, "warning": str(warning) if lost else ""}


def _runner(chase: Chase, who: Character) -> ChaseRunner:
    out = next((text(f"ui.out-{each.out}") for each in chase.pursuers if each.name == who.name and each.out), "")
    down = who.name not in (*chase.group, *chase.starting_gaps)
    pace = text(
        "ui.value-default" if who.pace is None else "ui.value", name=text("field.pace"), value=chase.pace(who.name)
    )
    return {
        "name": who.name,
        "about": dotted(out, down and text("ui.carried"), pace),
        "fatigue": chase.fatigue_left(who.name),
        "usualFatigue": who.fatigue is None and who.name not in chase.fatigue_given,
    }


def _route(chase: Chase, leg: Leg, outlook: Outlook | None) -> RouteView:
    def offered(each: Leg) -> LegView:
        odds = odds_view(outlook.choices[each.name]) if outlook and each.name in outlook.choices else None
        return {"name": each.name, "terrain": label_view(chase.rules.terrain_label(each.terrain)), "odds": odds}

    return {
        "path": list(chase.path),
        "turns": leg.turns,
        "run": chase.leg_turns,
        "hazard": leg.hazard,
        "end": leg.end,
        "exits": [offered(each) for each in chase.exits] if chase.forking else [],
    }


def _turn(chase: Chase, turn: Turn, secret: bool, veiled: bool) -> TurnView:
    # A closed way would tell what a secret fugitive has no training in.
    open_ways = turn.obstacle.ways if veiled else chase.open_ways(turn.obstacle)
    # Someone who has since left the scene is no longer known to be a player.
    players = {each.name for each in chase.cast.values() if each.player}
    attempts = [_attempt(each, secret and each.who not in players) for each in turn.attempts]
    if attempts and (veiled or (secret and turn.escorted)):  # who rolls for the group would tell who is worst at it
        attempts[0] = {**_attempt(turn.attempts[0], True), "name": chase.fugitive}
    return {
        "risk": turn.risk,
        "face": None if veiled else turn.face,
        "hazard": turn.hazard,
        "named": turn.face is None,
        "obstacle": label_view(turn.obstacle.label),
        "description": label_view(turn.description),
        "ways": [
            {
                "key": way.key,
                "name": label_view(way.label),
                "difficulty": None if secret else str(asked_of(chase.usual_try(way, chase.roller(way)))),
                "decisive": way.decisive,
                "open": way in open_ways,
            }
            for way in turn.obstacle.ways
        ],
        "way": turn.way.key if turn.way else None,
        "attempts": attempts,
    }


def _attempt(attempt: Try, hidden: bool) -> AttemptView:
    roll = attempt if attempt.grade and not hidden else None
    return {
        "name": attempt.who,
        "passed": attempt.passed,
        "dice": [die for die in drawn_dice(roll) if not die["dropped"]] if roll else [],
        "modifier": roll.modifier if roll else 0,
        "total": roll.total if roll else None,
    }


def _way_controls(chase: Chase, way: Way) -> WayControls:
    first, *_ = tries = [chase.try_at(way, name) for name in chase.runners(way)]
    needs = text("choice.way", skill=skill_of(first), difficulty=asked_of(first))
    chance = text("air.untrained") if first.value is None else text("ui.to-pass", value=percent(first.chance))
    return {
        "about": dotted(chase.companions and first.who, needs, way.decisive and text("ui.decisive"), chance),
        "dice": dice_view(die for each in tries for die in each.dice),
        "runners": [_way_runner(chase, each) for each in tries],
    }


def _way_runner(chase: Chase, attempt: Try) -> WayRunner:
    who, system, name = attempt.who, attempt.system, attempt.system.title(attempt.source)
    about, modifier = dotted(name, text("air.untrained")), None
    if attempt.value is not None:
        own = attempt.source in system.sheet(chase.character(who))
        value = text("ui.value" if own else "ui.value-default", name=name, value=system.written(attempt.value))
        against = system != chase.system(chase.group[0]) and asked_of(attempt)
        about = dotted(value, against, attempt.bonus and system.extra_dice(attempt.bonus))
        modifier = chase.modifiers.get(who, 0)
    return {"name": who, "about": about, "modifier": modifier, "ruling": attempt.ruling or ""}


def chase_preset(cast: Cast, _rules: HouseRules) -> Document:
    return {"fugitive": next((each.name for each in cast.values()), None), "terrain": "street"}
