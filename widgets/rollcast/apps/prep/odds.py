"""All the odds that the bench shows, asked for in the order that the GM is waiting for them."""

from __future__ import annotations

from collections.abc import Callable

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused, shown
from rollcast_rules.base.fields import Fields, as_number, list_of, prose
from rollcast_rules.kinds.odds import first_outlook, has_odds, odds_of, ready_outlook
from rollcast_rules.model.odds import Odds
from rollcast_rules.model.scene import Scene
from rollcast_rules.tuning.suggestions import Suggestion, Tuning, knobs, tune_in_steps

from ...engine.solver import Solution, Solver
from ...notebook.tuning import for_odds
from ...views.common import odds_view
from ...views.scene_kind import kind_of
from .maps import Maps
from .plan import Plan
from .view import BenchOddsView, ListedScene, OpenScene, Search, SuggestionView, answer_view


def ready_odds(scene: Scene) -> Odds | None:
    found = ready_outlook(scene)
    return found.odds if found else None


def first_odds(scene: Scene) -> Odds | None:
    found = first_outlook(scene)
    return found.odds if found else None


class BenchOdds:
    def __init__(self, on_solved: Callable[[], None]) -> None:
        # Apart, so that a scene's odds never queue behind a map, nor a map behind a search.
        self._odds = Solver(on_solved, kept=3 * limits.SCENES)
        self._estimates = Solver(on_solved, kept=limits.SCENES)
        self._extras = Solver(on_solved, kept=48)
        self._searches = Solver(on_solved, kept=16)
        self.maps = Maps(self._extras)
        self._search: tuple[Scene, float, tuple[str, ...]] | None = None
        self._search_number = 0

    def rest(self) -> None:
        for solver in (self._odds, self._estimates, self._extras, self._searches):
            solver.forget_questions()

    def odds(self, scene: Scene) -> Solution:
        if not has_odds(scene):
            return Solution()
        found = self._odds.ask(odds_of, for_odds(scene), quick=ready_odds)
        return self._estimates.ask(first_odds, for_odds(scene)) if found == Solution() else found

    def view(self, plan: Plan, saved: Plan, selected: str | None) -> BenchOddsView:
        self.rest()
        scenes = plan.game.scenes
        scene = scenes.get(selected or "")
        now = {key: self.odds(scenes[key]) for key in sorted(scenes, key=lambda key: key != selected)}
        listed: list[ListedScene] = []
        for key, each in scenes.items():
            old = saved.game.scenes.get(key)
            odds, before = now[key].value, self.odds(old).value if old and old is not each else None
            listed.append(
                {
                    "id": key,
                    "name": each.name,
                    "kind": each.kind,
                    "secret": each.secret,
                    "hasOdds": has_odds(each),
                    "odds": odds and odds_view(odds),
                    "problem": now[key].problem,
                    "was": before.chance if before and odds and before != odds else None,
                }
            )
        maps = self.maps.view(plan.game)
        return {"scenes": listed, "scene": self._scene_view(selected, scene) if selected and scene else None, **maps}

    def search(self, scene: Scene, given: Fields) -> None:
        typed = given.get("target", prose(100), "")
        points = as_number(typed.strip().removesuffix("%"))
        if points is None or not 0 <= points <= 100:
            raise Refused("prep.error.target", value=shown(typed))
        keys = given.get("may_change", list_of(prose(100), 100), tuple(knobs(scene)))
        if not keys:
            raise Refused("odds.error.no-knobs", knobs=tuple(knobs(scene).values()))
        self._search = for_odds(scene), points / 100, keys
        self._search_number += 1

    def suggestion(self, scene: Scene, search: object, index: object) -> Suggestion:
        answer = self._found(scene)
        offered: tuple[Suggestion, ...] = answer.value.suggestions if answer and answer.value else ()
        if search != self._search_number or not isinstance(index, int) or not 0 <= index < len(offered):
            raise Refused("prep.error.stale-suggestion")
        return offered[index]

    def _found(self, scene: Scene) -> Solution | None:
        if self._search and self._search[0] == for_odds(scene):
            return self._searches.ask(tune_in_steps, *self._search)
        return None

    def _scene_view(self, scene_id: str, scene: Scene) -> OpenScene:
        kind, answer = kind_of(scene.kind), self._found(scene)
        facts = self._extras.ask(
            kind.bench_facts, for_odds(scene), quick=kind.bench_facts if kind.quick_facts else None
        )
        return {
            "id": scene_id,
            "document": scene.document(),
            "facts": answer_view(facts),
            "knobs": {key: str(label) for key, label in knobs(scene).items()},
            "tuning": _search_view(self._search_number, *answer) if answer else None,
        }


def _search_view(number: int, found: Tuning | None, problem: str | None) -> Search:
    suggestions: list[SuggestionView] = [
        {"text": str(e.description), "odds": odds_view(e.odds), "cast": bool(e.character_changes), "near": e.near_miss}
        for e in (found.suggestions if found else ())
    ]
    return {
        "number": number,
        "problem": problem,
        "summary": str(found.summary) if found else "",
        "reached": found is not None and found.reached,
        "searching": found is None or found.searching,
        "suggestions": suggestions,
    }
