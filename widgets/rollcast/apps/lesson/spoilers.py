"""What a step must keep back, because a question that is still to come asks for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isclose

from rollcast_rules.kinds.check import Check
from rollcast_rules.kinds.tally import SIDES, Tally
from rollcast_rules.model.odds import Outlook
from rollcast_rules.model.scene import Scene

from ...kinds.check.views import check_graphic
from .step import LessonStep

_PRICED = ("chance", "best")


def _are_twins(one: Scene, other: Scene | None) -> bool:
    return other is not None and replace(one, name=other.name) == other


class Spoilers:
    """Answers are told by their values, so it makes no difference by which actions a lesson comes back to one."""

    def __init__(self, step: LessonStep, open_steps: Sequence[LessonStep], following: LessonStep | None) -> None:
        """`open_steps` are those with a question to come, in order. `following` is the step after this one."""
        self._step, self._following, self._open, self._next = step, following, open_steps, open_steps[:1]
        own = (step.scene_id, *step.after.game.parts.get(step.scene_id or "", ()))
        self._here = [each for each in open_steps if each.scene_id in own or _are_twins(each.scene, step.scene)]

    def _asking(self, ask: str) -> Iterator[LessonStep]:
        """The very next question, and each of this sort about the step's own scene or its twin."""
        kind = self._step.scene and self._step.scene.kind
        yield from (each for each in self._next if each.ask == ask and each.scene.kind == kind)
        yield from (each for each in self._here if each.ask == ask)

    def _answers(self, ask: str) -> Iterator[Outlook]:
        return (each.outlook for each in self._asking(ask) if each.outlook)

    def chance(self, chance: float) -> bool:
        return any(isclose(chance, each.odds.chance) for each in self._answers("chance"))

    def kept_back(self, chance: float) -> bool:
        """As `chance`, but a step always shows its own answer, even if a later one asks for the same."""
        own = self._step.outlook if self._step.ask == "chance" else None
        return not (own and isclose(chance, own.odds.chance)) and self.chance(chance)

    def best(self, priced: Outlook) -> bool:
        return any(priced.choices == each.choices for each in self._answers("best"))

    def odds(self, scene: Scene, priced: Outlook | None) -> bool:
        """Whether the scene's own odds or prices are asked for."""
        if isinstance(scene, Check):  # the dial also tells what the chance was for the roll that it shows
            drawn = check_graphic(scene, secret=False, odds=True, outlook=None)
            dials = (drawn["dial"], drawn["roll"] and drawn["roll"]["dial"])
            return any(self.chance(dial["chance"]) for dial in dials if dial and dial["chance"] is not None)
        return priced is not None and not scene.over and (self.chance(priced.odds.chance) or self.best(priced))

    def any_odds(self) -> bool:
        """Whether odds or prices that free play might come across are asked for, whatever their values."""
        return any(True for ask in _PRICED for _ in self._asking(ask))

    def hint(self, scene_id: str) -> bool:
        """Whether the next page asks about this scene, whose odds are a hint even if its actions move them."""
        asked = self._following
        if asked is None or asked.scene_id != scene_id or not any(each is asked for each in self._next):
            return False
        return asked.ask in _PRICED and self._step.ask not in _PRICED

    def rung(self, target: int | None, bonus: int) -> bool:
        """Whether a question to come is this cell of the ladder."""
        checks = (each.scene for each in self._open if each.ask == "chance" and isinstance(each.scene, Check))
        return any(
            each.next_try.value is not None
            and not each.failures
            and (each.difficulty.target, each.next_try.value + each.modifier) == (target, bonus)
            for each in checks
        )

    def rollers(self, scene: Scene) -> set[str]:
        """The sides whose roller is asked for. Once the dice have been rolled, everyone has seen who it is."""
        if not isinstance(scene, Tally) or scene.rounds:
            return set()
        return {
            side
            for side in SIDES
            for each in self._asking(f"{side}-roller")
            if each.scene.teams[side].roller == scene.teams[side].roller
        }
