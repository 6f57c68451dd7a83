"""A tally as users hold it: as a table's scene, and as a component."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, Unpack

from rollcast_rules.base.errors import at
from rollcast_rules.base.fields import Document, list_of, without_defaults
from rollcast_rules.base.limits import SIDE
from rollcast_rules.kinds.tally import Tally
from rollcast_rules.model.character import Character
from rollcast_rules.systems import DiceSystem

from ...notebook.component import default_name
from ...notebook.keywords import ComponentOptions, Drivers, Ending, Faces, Modes, Side, TallyFields, Tiebreak
from ...notebook.scene import SceneComponent, SceneHandle, as_character, setting
from ...notebook.traits import GameTrait
from ...notebook.tuning import Odds


class TallyScene(SceneHandle):
    """A tally of a table.

    You can set who `stays` with the slower quarry, the `mode` of travel and its `driver`, the `tiebreak`, whether
    `spending` can buy a tie, and its `hp_cost`. You can read the `score` (hunters first), whether the round is `tied`,
    and who arrives `late` after a catch.
    """

    _scene: Tally

    outcome: GameTrait[Ending | None]
    stays: GameTrait[tuple[str, ...]] = setting("stays")
    mode: GameTrait[Modes] = setting("mode", lambda tally: tally.setup()["mode"])
    tiebreak: GameTrait[Tiebreak] = setting("tiebreak", lambda tally: tally.house.tiebreak)
    hp_cost: GameTrait[int] = setting("hp_cost", lambda tally: tally.house.hp_cost)
    spending: GameTrait[bool] = setting("spending", lambda tally: tally.house.spending)
    driver: GameTrait[Drivers | None] = setting("driver", lambda tally: tally.setup()["driver"])
    score: GameTrait[tuple[int, int]] = GameTrait(lambda self: self._scene.score)
    tied: GameTrait[bool] = GameTrait(lambda self: self._scene.tied)
    late: GameTrait[tuple[str, ...]] = GameTrait(lambda self: self._scene.late)

    def roll(self, *, faces: Faces | None = None, hold: bool = False) -> None:
        """Roll one round. `faces` holds the hunters' dice, then the quarry's. A d100's units die comes last."""
        self._do("roll", hold=hold, faces=faces)

    def settle_tie(
        self,
        pick: Literal["stunt", "spend", "concede"],
        *,
        value: int | str | None = None,
        who: Character | str | None = None,
        words: str | None = None,
        payer: Character | str | None = None,
        faces: Faces | None = None,
        hold: bool = False,
    ) -> None:
        """Settle a tie by "spend", "concede" or "stunt". A stunt is at a `value`: a number, or a key of `who`'s sheet.

        A stunt's `words` go on air: `settle_tie("stunt", who="Bob", value="jump", words="Over the rail")`. Any player's
        character still in may be the `payer`. By default the roller pays, if they can.
        """
        args = without_defaults({"value": value, "who": who, "words": words, "payer": payer}, {})
        self._do("settle_tie", {"pick": pick, **args}, hold, faces=faces)

    def change(self, **fields: Unpack[TallyFields]) -> None:  # type: ignore[override]
        """Edit the set-up: the traits that can be set, and hunters, quarry, move, players, stunt, ties and the like."""
        super().change(**fields)

    def _tables(self) -> Document:
        tally = self._scene
        drivers = {"quarry" if name in tally.quarry else "hunters": name for name in tally.drivers}
        return {"mode": tally.mode, "move": tally.move, "driver": drivers}

    def odds(self, **what_if: Unpack[TallyFields]) -> Odds:  # type: ignore[override]
        """Returns the players' chance to win from here, or as it would be with other fields: `odds(ties="stunt")`."""
        return super().odds(**what_if)

    def stop(self) -> None:
        """End a clinched tally without its last rounds."""
        self._do("stop")

    def turn_back(self, who: str) -> None:
        """Have one of the quarry who got away come back, so that they arrive late."""
        self._do("turn_back", {"who": who})

    def split(self, follow: Mapping[str, str | Sequence[str]]) -> list[TallyScene]:
        """Split the quarry up, and return the new tallies. `follow` says whom each hunter follows."""
        self._do("split", {"follow": follow})
        return [TallyScene._of(self._engine, part, alone=self._alone) for part in self._engine.game.parts[self._id]]


class OpposedTally(SceneComponent, TallyScene):
    """A tally on its own: `OpposedTally(hunters=["Alice"], quarry=["Thief"])`. Its `value` is the score.

    Each runner is a `Character`, or a name, which stands for Movement 8, 10 hit points and the system's usual value. It
    rolls the d100 on Constitution 50, unless `system` names other dice. Named hunters are the players, unless `players`
    or a `Character` says otherwise.
    """

    value: GameTrait[tuple[int, int]] = GameTrait(lambda self: self._scene.score)

    def __init__(
        self,
        *,
        hunters: Sequence[Character | str] | None = None,
        quarry: Sequence[Character | str] | None = None,
        stays: Sequence[str] = (),
        mode: Modes = "foot",
        driver: Drivers | None = None,
        players: Side | None = None,
        tiebreak: Tiebreak | None = None,
        hp_cost: int | None = None,
        spending: bool | None = None,
        secret: bool = False,
        system: str | None = None,
        **options: Unpack[ComponentOptions],
    ) -> None:
        hunters = default_name("default-name.hunter", options) if hunters is None else hunters
        quarry = default_name("default-name.quarry", options) if quarry is None else quarry
        dice = self._dice("d100")
        with at("quarry"):
            hunted = _side(quarry, dice, player=players == "quarry")
        with at("hunters"):
            playing = players == "hunters" or (players is None and not any(each.player for each in hunted))
            hunting = _side(hunters, dice, player=playing)
        scene = {
            "kind": "tally",
            "hunters": [each.name for each in hunting],
            "quarry": [each.name for each in hunted],
            "stays": stays,
            "mode": mode,
            "driver": driver,
            "players": players,
            "tiebreak": tiebreak,
            "hp_cost": hp_cost,
            "spending": spending,
            "secret": secret,
        }
        self._set_up([*hunting, *hunted], scene, options)


def _side(given: object, system: DiceSystem, *, player: bool) -> tuple[Character, ...]:
    values = {system.SHEET: {system.tasks.get(system.on_foot, system.on_foot): system.usual_value}}
    members = [given] if isinstance(given, Character) else given
    return list_of(lambda who: as_character(who, player=player, move=8, hp=10, **values), SIDE)(members)
