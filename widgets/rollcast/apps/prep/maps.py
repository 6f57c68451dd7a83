"""The three heatmaps: what each is drawn for, and its view."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rollcast_rules.base.fields import Fields, keyword, prose, whole
from rollcast_rules.base.text import notation, text
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.chase import Chase
from rollcast_rules.kinds.chase.odds.sweeps import chase_grid
from rollcast_rules.kinds.chase.state import CATCH_GAP, RISK
from rollcast_rules.kinds.check.odds import check_grid
from rollcast_rules.kinds.tally import Tally, other
from rollcast_rules.kinds.tally.odds import tally_grid, tie_policy_odds
from rollcast_rules.kinds.tally.state import TIE_POLICIES
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.odds import Grid
from rollcast_rules.model.scene import Scene
from rollcast_rules.systems import systems_at, table_system
from rollcast_rules.systems.two_d6 import TWO_D6

from ...engine.solver import Solution, Solver
from ...kinds.check.facts import map_layers
from ...notebook.tuning import for_odds
from ...views.common import odds_view
from .stand_ins import bonuses, chase_for_map, even_tally
from .view import ChaseSweep, CheckSweep, MapsView, Sweep, TallySweep, answer_view

NO_SCENE = ""  # the map is drawn for typical characters
MOST_PURSUERS = 4
_PAIR_SUMS = [one + two for one in range(1, 7) for two in range(1, 7)]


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

    def chase(self, game: Game) -> Scene:
        return chase_for_map(game, game.scenes.get(self._scene_id(game, "chase")), self._pursuers)

    def sweep(self, game: Game, kind: str) -> Solution:
        if kind == "check":
            return self._solver.ask(_check_sweep, game.rules, quick=_check_sweep)
        if kind == "chase":
            return self._solver.ask(_chase_sweep, self.chase(game), self.risk)
        scene = game.scenes.get(self._scene_id(game, "tally"))
        return self._solver.ask(_tally_sweep, for_odds(scene) if scene else even_tally(game.rules))

    def view(self, game: Game) -> MapsView:
        """The sweeps are sections of their own, since they are large and seldom change."""
        skill, chase = self.skill(game), self.chase(game).document()
        scene = game.scenes.get(self._scene_id(game, "chase"))
        able, system = bonuses(game, skill), table_system(game.rules)
        marked = [each for each in able if each[0].player] or able
        nearest = [(who.name, own, min(system.mapped, key=lambda each: abs(each - own))) for who, own in marked]
        return {
            "maps": {
                "skill": skill,
                "skills": {key: str(system.title(key)) for key in system.keys(game.cast, game.rules)},
                "marks": [(who if own == at else f"{who} {system.written(own)}", at) for who, own, at in nearest],
                "chase": self._scene_id(game, "chase"),
                "tally": self._scene_id(game, "tally"),
                "start": (scene.terrain, min(scene.gaps.values())) if isinstance(scene, Chase) else None,
                "fugitive": chase["fugitive"],
                "pursuers": list(chase["pursuers"]),
                "mostPursuers": MOST_PURSUERS,
                "risk": self.risk,
                "typicalSkill": system.written(system.usual_value),
                "typicalValue": table_system(game.rules, systems_at(game.rules)[0]).usual_value,
            },
            "checkSweep": answer_view(self.sweep(game, "check")),
            "tallySweep": answer_view(self.sweep(game, "tally")),
            "chaseSweep": answer_view(self.sweep(game, "chase")),
        }

    def _scene_id(self, game: Game, kind: str) -> str:
        of_kind = [key for key, scene in game.scenes.items() if scene.kind == kind]
        chosen = self._scene_ids[kind]
        return chosen if chosen is not None and chosen in (NO_SCENE, *of_kind) else next(iter(of_kind), NO_SCENE)


def _sweep(grids: dict[str, Grid], number: Callable[[Any], int | None]) -> Sweep:
    first = next(iter(grids.values()))
    return {
        "rowTitle": str(first.row_title),
        "columnTitle": str(first.column_title),
        "rows": [
            {"key": key, "label": str(row), "number": number(key)}
            for key, row in zip(first.row_keys, first.rows, strict=True)
        ],
        "columns": [
            {"key": key, "label": str(column)} for key, column in zip(first.column_keys, first.columns, strict=True)
        ],
        "layers": {
            key: [[odds_view(cell) if cell else None for cell in row] for row in grid.cells]
            for key, grid in grids.items()
        },
    }


def _needs(need: int) -> str:
    return str(text("prep.check.needs", need=need, ways=sum(each >= need for each in _PAIR_SUMS)))


def _check_sweep(rules: HouseRules) -> CheckSweep:
    system, layers = table_system(rules), map_layers(rules)
    grids = {key: check_grid(rules, each.failures + 1, each.bonus) for key, each in layers.items()}
    sweep = _sweep(grids, system.rungs(rules).get)
    targets = rules.ladder.values() if system == TWO_D6 else ()  # its 36 rolls are few enough to count
    needs = [[_needs(target - column["key"]) for column in sweep["columns"]] for target in targets]
    return {
        **sweep,
        "caption": str(text("prep.check.caption" if needs else "prep.check.caption-other", dice=notation(system.name))),
        "layerNames": {key: str(each.name) for key, each in layers.items()},
        "needs": needs,
    }


def _chase_sweep(chase: Chase, risk: str | int) -> ChaseSweep:
    grid = chase_grid(replace(chase, risk=risk if isinstance(risk, int) else None))
    sweep = _sweep({str(risk): grid}, lambda terrain: chase.rules.terrains[terrain].sight)
    return {**sweep, "curves": [[(gap, odds.chance) for gap, odds in row] for row in grid.curves], "catch": CATCH_GAP}


def _tally_sweep(tally: Tally) -> TallySweep:
    own, rival = tally.teams[tally.players], tally.teams[other(tally.players)]
    sweep = _sweep({ties: tally_grid(tally, ties) for ties in TIE_POLICIES}, tally.rules.extra_dice)
    level = tie_policy_odds(even_tally(tally.rules))
    return {
        **sweep,
        "lead": own.move - rival.move,
        "value": own.value,
        "ties": tally.ties,
        "against": rival.value,
        "even": {ties: level[ties].chance for ties in (*TIE_POLICIES[1:], TIE_POLICIES[0])},
    }
