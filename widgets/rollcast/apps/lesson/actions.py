"""A lesson's scripted actions, played on the real rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.fields import Fields, field_key, name, one_of, whole
from rollcast_rules.base.text import text
from rollcast_rules.dice.faces import Dice, Die
from rollcast_rules.game.commands import perform
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.registry import KINDS
from rollcast_rules.model.scene import Line

MOST_ACTIONS = 2000
_HANDFULS = ("faces", "difficulty_faces")
Throw = tuple[tuple[Die, int], ...]


class Beat(NamedTuple):
    """The game after some actions, with the dice of each one, and what the last of them logged."""

    game: Game
    line: Line | None = None
    throws: tuple[Throw, ...] = ()  # empty for an action without dice; an undone action has none


def play_openly(game: Game, verb: str, scene_id: str | None, args: object, dice: Dice) -> tuple[Game, Line]:
    """Perform a command and reveal any result that it holds, since a class has no audience to keep it from."""
    game, line, *_ = perform(game, verb, scene_id, args, dice)
    return perform(game, "reveal", scene_id, {}, Dice()).game if scene_id in game.held else game, line


class ActionRunner:
    """Plays a lesson from start to end, once, so that a mistake is found before the class meets it."""

    def __init__(self, game: Game) -> None:
        self._games = [game]
        self._played = 0

    @property
    def game(self) -> Game:
        return self._games[-1]

    def play(self, actions: Sequence[object], scene_id: str | None) -> Beat:
        beat = Beat(self.game)
        for number, raw in enumerate(actions, 1):
            with at(text("lesson.place.action", number=number)):
                given = Fields(raw)
                for _ in range(given.get("times", whole(1, 100), 1)):
                    beat = self._act(given, scene_id, beat.throws)
        return beat

    def _act(self, given: Fields, scene_id: str | None, earlier: tuple[Throw, ...]) -> Beat:
        self._played += 1
        if self._played > MOST_ACTIONS:
            raise Refused("lesson.error.too-long", most=MOST_ACTIONS)
        if scene_id is None:
            raise Refused("lesson.error.no-scene")
        scene = self.game.scenes[scene_id]
        verbs = (*KINDS[scene.kind].verbs, "choose", "change", "change_character", "play_again", "undo")
        verb = given.need("do", lambda value: one_of(verbs, "command")(field_key(name(value))))
        if verb == "undo":
            given.allow(("do", "times"))
            if len(self._games) == 1:
                raise Refused("error.nothing-to-undo")
            self._games.pop()
            return Beat(self.game, None, earlier[:-1])
        args = {key: value for key, value in given.values.items() if key not in ("do", "times", *_HANDFULS)}
        if verb == "choose":
            option = Fields(args, ("option",)).need("option", scene.option)
            verb, args = option.command, option.args
        dice = Dice(None, **{handful: given.values.get(handful) for handful in _HANDFULS})
        target, args = (None, {**args, "by_key": True}) if verb == "change_character" else (scene_id, args)
        game, line = play_openly(self.game, "change_scene" if verb == "change" else verb, target, args, dice)
        self._games.append(game)
        return Beat(game, line, (*earlier, tuple(dice.thrown)))
