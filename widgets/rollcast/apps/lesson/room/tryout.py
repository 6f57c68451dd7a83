"""A learner's own game, with random dice, from where the teacher's step found it."""

from __future__ import annotations

from typing import TypedDict

from rollcast_rules.base.errors import Refused
from rollcast_rules.dice.faces import Dice
from rollcast_rules.model.odds import Outlook

from ....engine.core import random_face
from ....engine.scene_odds import SceneOdds
from ....views.scene_kind import kind_of
from ....views.seat import SeatChoice, seat_choice
from ..actions import play_openly
from ..page import ShownScene
from .board import Board


class TryoutView(TypedDict):
    graphics: list[ShownScene]
    choice: SeatChoice | None


class Tryout:
    def __init__(self, board: Board, moves: int = 0) -> None:
        self._board, self._game, self.moves = board, board.step.before.game, moves
        self._outlooks: dict[str, Outlook | None] = {}
        scene_id = board.step.scene_id or ""
        self._scenes = self._game.parts.get(scene_id) or (scene_id,)
        if self._choosing() is None:  # the step shows how a scene ended
            self._game = play_openly(self._game, "play_again", scene_id, {}, Dice())[0]
            self._scenes = (scene_id,)

    def _choosing(self) -> str | None:
        return next((each for each in self._scenes if self._game.scenes[each].choice), None)

    def choose(self, token: object, key: object) -> None:
        scene_id = self._choosing()
        choice = self._game.scenes[scene_id].choice if scene_id else None
        if choice is None or token != str(self.moves):
            raise Refused("seats.moved-on")
        option = choice.option(key)
        self._game = play_openly(self._game, option.command, scene_id, option.args, Dice(random_face))[0]
        self.moves += 1
        self._outlooks = {}

    @property
    def waits_for_odds(self) -> bool:
        return None in self._outlooks.values()

    def view(self, odds: SceneOdds) -> TryoutView:
        priced, scenes = self._board.priced, self._board.script.translated(self._game).scenes
        view: TryoutView = {"graphics": [], "choice": None}
        for each in self._scenes:
            if priced and not self._outlooks.get(each):
                self._outlooks[each] = odds.get(self._game.scenes[each])
            scene, outlook = scenes[each], self._outlooks.get(each)
            drawn = kind_of(scene.kind).draw(scene, secret=False, odds=priced, outlook=outlook)
            view["graphics"].append({"id": each, "graphic": drawn})
            if (choice := scene.choice) and each == self._choosing():
                prices = outlook.choices if outlook else {}
                view["choice"] = seat_choice(choice, str(self.moves), choice.who, prices, outlook)
        return view
