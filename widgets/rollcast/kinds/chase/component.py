"""A chase as users hold it: as a table's scene, and as the chase track."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack, cast

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import Document, Fields, fold, list_of, one_of
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.dice.faces import Dice
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.chase import Chase
from rollcast_rules.kinds.chase.verbs import set_fatigue, set_gaps, set_modifiers
from rollcast_rules.model.character import Character

from ...notebook.component import default_name
from ...notebook.keywords import (
    ChaseFields,
    ChaseWhatIf,
    ComponentOptions,
    Difficulty,
    Ending,
    Faces,
    LegFields,
    Verdict,
)
from ...notebook.scene import SceneComponent, SceneHandle, setting
from ...notebook.traits import GameTrait
from ...notebook.tuning import Odds

_SUPPOSED = {"fatigue": set_fatigue, "gaps": set_gaps, "modifiers": set_modifiers}
_SKILLS = ("running", "climbing", "contortion", "lockpicking")


class ChaseScene(SceneHandle):
    """A chase of a table.

    You can set its `terrain`, the `leg` of its route, the pursuers' `gaps` in metres, each runner's `fatigue`, and
    their `modifiers` for the attempt to come. You can read the `turns` and `seconds` that have passed, the `obstacle`
    that waits, and the open `ways` through it.
    """

    _scene: Chase
    _SUPPOSABLE = tuple(_SUPPOSED)

    outcome: GameTrait[Ending | None]
    chance: GameTrait[float]
    terrain: GameTrait[str] = setting("terrain", verb="change_terrain")
    gaps: GameTrait[dict[str, float]] = setting("gaps", verb="set_gaps")
    leg: GameTrait[str | None] = setting("leg", lambda chase: chase.leg and chase.leg.name, "go_to_leg")
    fatigue: GameTrait[dict[str, int]] = setting(
        "fatigue", lambda chase: {name: chase.fatigue_left(name) for name in chase.running}, "set_fatigue"
    )
    modifiers: GameTrait[dict[str, int]] = GameTrait(
        lambda self: self._scene.modifiers, lambda self, modifiers: self._set_modifiers(modifiers)
    )
    turns: GameTrait[int] = GameTrait(lambda self: self._scene.turns)
    seconds: GameTrait[int] = GameTrait(lambda self: self._scene.seconds)
    obstacle: GameTrait[str | None] = GameTrait(lambda self: self._scene.obstacle and self._scene.obstacle.name)
    ways: GameTrait[tuple[str, ...]] = GameTrait(lambda self: self._scene.option_keys if self._scene.obstacle else ())

    def roll(self, risk: int = 0, *, faces: Faces | None = None, hold: bool = False) -> None:
        """Roll the d20 for this turn's obstacle. On open ground that ends the turn."""
        self._do("roll", {"risk": risk}, hold, faces=faces)

    def name_obstacle(self, obstacle: str, *, hold: bool = False) -> None:
        """Pick this turn's obstacle from the table, in place of the d20: `name_obstacle("Fence")`."""
        self._do("name_obstacle", {"obstacle": obstacle}, hold)

    def add_way(self, name: str, skill: str, difficulty: Difficulty, *, decisive: bool | None = None) -> None:
        """Accept a way through this obstacle that the fugitive makes up. It joins `ways`, with its odds."""
        self._do("add_way", {"name": name, "skill": skill, "difficulty": difficulty, "decisive": decisive})

    def attempt(
        self,
        way: str | None = None,
        *,
        faces: Faces | None = None,
        rulings: Mapping[str, Verdict] | None = None,
        modifiers: Mapping[str, int] | None = None,
        hold: bool = False,
    ) -> None:
        """Take a way through the obstacle. `faces` holds the fugitive's dice, then each rolling pursuer's.

        `rulings={"Bruno": "fail"}` settles a runner's roll without dice, and `modifiers={"Bruno": -2}` adds to it.
        """
        self._do("attempt", {"way": way, "rulings": rulings, "modifiers": modifiers}, hold, faces=faces)

    def end(self, outcome: Ending) -> None:
        """Rule the chase "escaped" or "caught"."""
        self._do("end", {"outcome": outcome})

    def change(self, **fields: Unpack[ChaseFields]) -> None:  # type: ignore[override]
        """Edit the set-up: fugitive, companions, pursuers, terrain or route, risk, name, secret, notes, show_odds."""
        super().change(**_with_one_course({**fields}))

    def odds(self, **what_if: Unpack[ChaseWhatIf]) -> Odds:  # type: ignore[override]
        """Returns the chance to escape from here, or as it would be with other fields: `odds(gaps={"Guard": 8})`."""
        return super().odds(**what_if)

    def _supposing(self, game: Game, what_if: Document) -> Any:
        # The terrain and the others are this turn's, even at an obstacle. Only new pursuers start out on that terrain.
        now = Fields({key: what_if.pop(key, None) for key in ("terrain", *_SUPPOSED)})
        terrain = now.get("terrain", one_of(self._scene.rules.terrains, "terrain"), None)
        if terrain and "pursuers" in what_if and not what_if.get("route", self._scene.route):
            what_if["terrain"] = terrain
        chase = super()._supposing(game, _with_one_course(what_if))
        chase = replace(chase, terrain=terrain or chase.terrain)
        for key, verb in _SUPPOSED.items():
            if now.values[key] is not None and not chase.over:
                chase = verb(chase, Fields({key: now.values[key]}), Dice()).scene
        return chase

    def _set_modifiers(self, modifiers: object) -> None:
        """Whoever is left out has none."""
        if isinstance(modifiers, Mapping):
            named = {fold(str(getattr(who, "name", who))) for who in modifiers}
            modifiers = {**{name: 0 for name in self.modifiers if fold(name) not in named}, **modifiers}
        self._do("set_modifiers", {"modifiers": modifiers})


def _with_one_course(fields: Document) -> Document:
    """A new route takes the place of the terrain."""
    return {"terrain": None, **fields} if fields.get("route") else fields


class ChaseTrack(SceneComponent, ChaseScene):
    """A chase on its own: `ChaseTrack(fugitive="Mira", pursuers={"Guard": 10}, terrain="alley")`.

    Each runner is a `Character`, or a name, which has the usual value of the `system` (+6, +3 or 50) at every way. Its
    `value` is the gap to the closest pursuer.
    """

    _KEYWORDS = Frozen(dict.fromkeys(("terrain", "route"), ("terrain", "route")))  # one takes the place of the other
    value: GameTrait[float | None] = GameTrait(
        lambda self: min(self.gaps.values(), default=None), lambda self, gap: self._move_closest(gap)
    )

    def __init__(
        self,
        *,
        fugitive: Character | str | None = None,
        pursuers: Mapping[Any, float] | None = None,
        terrain: str | None = None,
        route: Sequence[LegFields] | None = None,
        companions: Sequence[Character | str] = (),
        system: str | None = None,
        secret: bool = False,
        **options: Unpack[ComponentOptions],
    ) -> None:
        fugitive = fugitive or default_name("default-name.fugitive", options)
        pursuers = {default_name("default-name.pursuer", options): 10} if pursuers is None else pursuers
        dice = self._dice("2d6")

        def as_character(who: Character | str, *, player: bool = False) -> Character:
            return who if isinstance(who, Character) else dice.runner(who, _SKILLS, player=player)

        with at("fugitive"):
            runner = as_character(fugitive, player=True)
        with at("companions"):
            others = list_of(lambda who: as_character(cast(Any, who), player=True), limits.COMPANIONS)(companions)
        with at("pursuers"):
            if not isinstance(pursuers, Mapping):
                raise Refused("error.not-table", value=shown(pursuers))
            gaps = {as_character(who): gap for who, gap in pursuers.items()}
        scene = {
            "kind": "chase",
            "fugitive": runner.name,
            "pursuers": {who.name: gap for who, gap in gaps.items()},
            "companions": [each.name for each in others],
            "terrain": "street" if terrain is None and not route else terrain,
            "route": route,
            "secret": secret,
        }
        self._set_up([runner, *others, *gaps], scene, options)

    def _move_closest(self, gap: object) -> None:
        gaps = self.gaps
        self._do("set_gaps", {"gaps": {min(gaps, key=gaps.__getitem__): gap} if gaps else {}})
