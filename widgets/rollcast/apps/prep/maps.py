"""The three heatmaps: what each is drawn for, and its view."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Any, cast

from rollcast_rules.base.fields import Fields, keyword, prose, whole
from rollcast_rules.base.text import Phrase, figure, notation, signed_or_zero, text
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.chase import Chase
from rollcast_rules.kinds.chase.odds.sweeps import HEAD_STARTS, chase_grid
from rollcast_rules.kinds.chase.state import CATCH_GAP, RISK
from rollcast_rules.kinds.check.odds import check_grid
from rollcast_rules.kinds.tally import Tally, other
from rollcast_rules.kinds.tally.odds import tally_grid, tie_policy_odds
from rollcast_rules.kinds.tally.state import TIE_POLICIES
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.obstacles import RISKS
from rollcast_rules.model.odds import Odds, percent
from rollcast_rules.model.scene import Scene
from rollcast_rules.systems import table_system
from rollcast_rules.systems.two_d6 import TWO_D6

from ...engine.solver import Solution, Solver
from ...notebook.tuning import for_odds
from ...views.common import odds_view
from .stand_ins import bonuses, chase_for_map, even_tally, map_layers
from .view import MapsView, MapTool, Sweep, SweepRow, answer_view

NO_SCENE = ""  # the map is drawn for typical characters
MOST_PURSUERS = 4
_USUAL_START = ("shopping-street", 10)
_TIES = (*TIE_POLICIES[1:], TIE_POLICIES[0])  # the best pick comes last


class Maps:
    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._skill: str | None = None
        self._scene_ids: dict[str, str | None] = {"chase": None, "tally": NO_SCENE}
        self._pursuers: int | None = None
        self.risk: str | int = "best"

    def choose(self, given: Fields) -> None:
        given.allow(("skill", "chase", "tally", "pursuers", "risk"))
        self._skill = given.get("skill", keyword, self._skill)
        for kind, scene_id in self._scene_ids.items():
            self._scene_ids[kind] = given.get(kind, prose(1000), scene_id)
        kept = None if "chase" in given.values else self._pursuers
        self._pursuers = given.get("pursuers", whole(1, MOST_PURSUERS), kept)
        self.risk = given.get("risk", lambda risk: risk if risk == "best" else RISK(risk), self.risk)

    def turn_to(self, scene_id: str, scene: Scene) -> None:
        """Draw the map of this scene's kind for it."""
        document = scene.document()
        self._skill = document.get("skill", self._skill)
        if scene.kind in self._scene_ids:
            self._scene_ids[scene.kind] = scene_id
        if isinstance(scene, Chase):
            self._pursuers, self.risk = None, document.get("risk", "best")

    def skill(self, game: Game) -> str:
        known = table_system(game.rules).keys(game.cast, game.rules)
        return self._skill if self._skill and self._skill in known else known[0]

    def chase(self, game: Game) -> Chase:
        return chase_for_map(game, game.scenes.get(self._scene_id(game, "chase")), self._pursuers)

    def sweep(self, game: Game, kind: str) -> Solution:
        if kind == "check":
            return self._solver.ask(_check_sweep, game.rules, quick=_check_sweep)
        if kind == "chase":
            return self._solver.ask(_chase_sweep, self.chase(game), self.risk)
        return self._solver.ask(_tally_sweep, self._tally(game))

    def view(self, game: Game) -> MapsView:
        """The sweeps are sections of their own, since they are large and seldom change."""
        able, system = bonuses(game, self.skill(game)), table_system(game.rules)
        marked = [each for each in able if each[0].player] or able
        nearest = [(who.name, own, min(system.mapped, key=lambda each: abs(each - own))) for who, own in marked]
        rungs, chase = list(system.rungs(game.rules)), game.scenes.get(self._scene_id(game, "chase"))
        tally = self._tally(game)
        team, rivals = tally.teams[tally.players], tally.teams[other(tally.players)]
        return {
            "maps": {
                "tools": self._tools(game),
                "starts": {
                    "check": (rungs[len(rungs) // 2], nearest[0][2] if nearest else 7),
                    "chase": (chase.terrain, min(chase.gaps.values())) if isinstance(chase, Chase) else _USUAL_START,
                    "tally": (team.move - rivals.move, team.value),
                },
                "marks": [(who if own == at else f"{who} {system.written(own)}", at) for who, own, at in nearest],
            },
            "checkSweep": answer_view(self.sweep(game, "check")),
            "tallySweep": answer_view(self.sweep(game, "tally")),
            "chaseSweep": answer_view(self.sweep(game, "chase")),
        }

    def _tools(self, game: Game) -> dict[str, list[MapTool]]:
        def tool(name: str, label: str, value: object, choices: Mapping[Any, object]) -> MapTool:
            listed = [(str(key), str(each)) for key, each in choices.items()]
            return {"name": name, "label": str(text(label)), "value": str(value), "choices": listed}

        def drawn_for(kind: str) -> MapTool:
            own = {key: scene.name for key, scene in game.scenes.items() if scene.kind == kind}
            typical = text(f"prep.{kind}.typical", skill=system.written(system.usual_value))
            return tool(kind, "prep.drawn-for", self._scene_id(game, kind), {**own, NO_SCENE: typical})

        system, count = table_system(game.rules), len(self.chase(game).starting_gaps)
        skills = {key: system.title(key) for key in system.keys(game.cast, game.rules)}
        counts = {each: each for each in (*range(1, MOST_PURSUERS + 1), count)}
        risks = {risk: text("prep.chase.always", risk=signed_or_zero(risk)) for risk in RISKS}
        risk = tool("risk", "prep.chase.layer", self.risk, {"best": text("prep.chase.best"), **risks})
        return {
            "check": [tool("skill", "prep.check.marks", self.skill(game), skills)],
            "chase": [drawn_for("chase"), tool("pursuers", "field.pursuers", count, counts), risk],
            "tally": [drawn_for("tally")],
        }

    def _tally(self, game: Game) -> Tally:
        scene = game.scenes.get(self._scene_id(game, "tally"))
        return cast(Tally, for_odds(scene)) if scene else even_tally(game.rules)

    def _scene_id(self, game: Game, kind: str) -> str:
        of_kind = [key for key, scene in game.scenes.items() if scene.kind == kind]
        chosen = self._scene_ids[kind]
        return chosen if chosen is not None and chosen in (NO_SCENE, *of_kind) else next(iter(of_kind), NO_SCENE)


def _row(key: str | int, label: Phrase, number: int | None, written: Phrase) -> SweepRow:
    return {"key": key, "label": str(label), "number": number, "numberText": "" if number is None else str(written)}


def _sweep(
    caption: Phrase,
    axes: tuple[str, str],
    rows: list[SweepRow],
    columns: Mapping[int, str],
    layers: Mapping[str, tuple[Phrase, Mapping[Any, Mapping[int, Odds]]]],
    note: Callable[[Any, int], Phrase],
) -> Sweep:
    """Returns a map's view. Each of the `layers` has a name, and odds by row and column."""
    return {
        "caption": str(caption),
        "rowTitle": str(text(f"odds.axis.{axes[0]}")),
        "columnTitle": str(text(f"odds.axis.{axes[1]}")),
        "rows": rows,
        "columns": list(columns.items()),
        "layers": {
            key: [[odds_view(row[at]) for at in takewhile(row.__contains__, columns)] for row in grid.values()]
            for key, (_, grid) in layers.items()
        },
        "layerNames": {key: str(name) for key, (name, _) in layers.items()},
        "notes": [[str(note(row["key"], at)) for at in columns] for row in rows],
    }


def _check_sweep(rules: HouseRules) -> Sweep:
    system, numbers = table_system(rules), table_system(rules).rungs(rules)
    layers = {key: (e.name, check_grid(rules, e.failures + 1, e.bonus)) for key, e in map_layers(rules).items()}
    _, plain = next(iter(layers.values()))

    def note(rung: str, value: int) -> Phrase:
        if (odds := plain[rung].get(value)) and odds.chance in (0, 1):
            return text("prep.check.sure" if odds.chance else "prep.check.hopeless")
        if not odds or system != TWO_D6:  # only its 36 rolls are few enough to count
            return ""
        return text("prep.check.needs", need=rules.ladder[rung] - value, ways=round(36 * odds.chance))

    caption = text("prep.check.caption" if system == TWO_D6 else "prep.check.caption-other", dice=notation(system.name))
    rows = [_row(e, system.difficulty(e, rules).label, numbers.get(e), figure(numbers.get(e) or 0)) for e in plain]
    columns = {value: signed_or_zero(value) if system.added else str(value) for value in system.mapped}
    return _sweep(caption, ("difficulty", "skill"), rows, columns, layers, note)


def _chase_sweep(chase: Chase, risk: str | int) -> Sweep:
    grid = chase_grid(replace(chase, risk=risk if isinstance(risk, int) else None))
    sights = {terrain: chase.rules.terrains[terrain].sight for terrain in grid}
    exact = all(odds.exact for curve in grid.values() for odds in curve.values())
    caption = "prep.chase.caption" if exact else "prep.chase.caption-estimate"
    sweep = _sweep(
        text(caption, who=chase.fugitive, pursuers=tuple(chase.starting_gaps)),
        ("terrain", "head-start"),
        [_row(key, chase.rules.terrain_label(key), far, text("unit.metres", value=far)) for key, far in sights.items()],
        {gap: str(gap) for gap in HEAD_STARTS},
        {str(risk): ("", grid)},
        lambda terrain, _: text("prep.chase.detail", sight=sights[terrain], catch=CATCH_GAP),
    )
    return {**sweep, "curves": [[(gap, odds.chance) for gap, odds in curve.items()] for curve in grid.values()]}


def _tally_sweep(tally: Tally) -> Sweep:
    against = tally.system.written(tally.teams[other(tally.players)].value)
    layers = {ties: (text(f"prep.ties.{ties}"), tally_grid(tally, ties)) for ties in _TIES}
    dice = {lead: tally.rules.extra_dice(lead) for lead in layers[tally.ties][1]}
    sweep = _sweep(
        text("prep.tally.caption", value=against),
        ("movement", "value"),
        [_row(lead, signed_or_zero(lead), count, signed_or_zero(count)) for lead, count in dice.items()],
        {value: tally.system.written(value) for value in tally.system.mapped},
        layers,
        lambda *_: text("prep.tally.detail"),
    )
    match = even_tally(tally.rules)
    even = {ties: odds.chance for ties, odds in tie_policy_odds(match).items()}
    low, high = percent(min(even.values())), percent(max(even.values()))
    value = match.system.written(match.system.usual_value)
    said = text("prep.tally.even-flat" if low == high else "prep.tally.even", value=value, low=low, high=high)
    return {**sweep, "ties": tally.ties, "against": against, "even": even, "evenText": str(said)}
