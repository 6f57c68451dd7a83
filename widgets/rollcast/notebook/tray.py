"""The dice tray as a component."""

from __future__ import annotations

from typing import TypedDict, Unpack

from traitlets import Any as AnyTrait
from traitlets import Bunch, observe, validate

from rollcast_rules.base.errors import at
from rollcast_rules.base.fields import Document, Fields
from rollcast_rules.dice.notation import parse
from rollcast_rules.game.encounter import Encounter
from rollcast_rules.rolls import NUMBER
from rollcast_rules.systems.target import Target, read_target

from ..engine.core import Engine
from ..engine.game_file import GameFile
from ..engine.locking import afterwards
from ..views.common import Switches
from ..views.gm import CharacterFields, ComponentLook, HistoryView, history_view, vocabulary_view
from ..views.roll import TrayGraphic
from ..views.roll_preview import preview_roll
from ..views.summary import tray_summary
from ..views.tray import TrayControls, latest_graphic, rolls_page, switches_view, tray_controls
from .component import Component, table_of
from .keywords import Faces, TrayOptions
from .requests import Request, Requests, Unlocked
from .roll import DiceRoll, roll_dice
from .traits import GameTrait, GameTraits


class TrayView(TypedDict):
    look: ComponentLook
    alone: bool
    canSave: bool
    tray: TrayControls
    graphic: TrayGraphic
    cast: list[CharacterFields]  # who could take a roll as damage
    history: HistoryView
    draft: Document
    dictated: int
    switches: Switches


def roll_requests(engine: Engine, args: Document) -> Requests:
    """Returns what the roll panel asks of any widget that has it."""
    return {
        "preview_roll": Unlocked(lambda: preview_roll(engine.game, args)),
        "earlier_rolls": lambda: rolls_page(engine, Fields(args).need("before", NUMBER)),
    }


class DiceTray(Component, GameTraits):
    """Any roll, with its exact odds: `DiceTray(dice="4d6kh3", target=">=15")`.

    `total` and `value` are both the last roll's total. With `table=`, it rolls in that table's game.
    """

    _SHOWS = "tray"
    dice = AnyTrait("2d6")
    target = AnyTrait(None, allow_none=True)
    total: GameTrait[int | None] = GameTrait(
        lambda self: next((r.tries[0].total for r in reversed(self._engine.game.tray) if "dice" in r.order), None)
    )
    value: GameTrait[int | None] = GameTrait(lambda self: self.total)

    _typing = False
    _dictated = 0  # how often Python has set what is in the boxes

    def __init__(self, *, dice: str = "2d6", target: int | str | None = None, **options: Unpack[TrayOptions]) -> None:
        Fields(options, (*TrayOptions.__annotations__, "dice", "target"))
        self.dice, self.target = self._first = dice, target
        table, shown_with = table_of(options), self._take_look(options)
        self._alone, self._file = table is None, GameFile(Engine(Encounter())) if table is None else table._file
        shown_with.pop("table", None)
        super().__init__(self._file.engine, **shown_with)

    def roll(self, *, faces: Faces | None = None) -> DiceRoll:
        """Roll what `dice` holds, as publicly as the tray is set to, and return the roll."""
        visibility = self._engine.history.air.tray_visibility
        return roll_dice(self._engine, {"dice": self.dice, "target": self.target, "visibility": visibility}, faces)

    @validate("dice", "target")
    def _read(self, proposal: Bunch) -> object:
        with at(proposal["trait"].name):
            if proposal["trait"].name == "dice":
                return parse(proposal["value"]).notation
            target = read_target(proposal["value"])
            return str(target) if isinstance(target, Target) else target

    @observe("dice", "target")
    def _dictate(self, _change: Bunch | None = None) -> None:
        if not hasattr(self, "_engine"):
            return
        with self._engine.lock:
            # Sending the GM's own typing back would overwrite what they have typed since.
            if not self._typing:
                self._dictated += 1
                self._push()
            self._sum_up()

    def __repr__(self) -> str:
        return tray_summary(self._engine, (self.dice, self.target) if self._alone else None)

    def _view(self) -> TrayView:
        return {
            "look": self._look_view(),
            "alone": self._alone,
            "canSave": self._file.path is not None,
            "tray": tray_controls(self._engine),
            "graphic": latest_graphic(self._engine.game.tray),
            "cast": vocabulary_view(self._engine.game)["cast"],
            "history": history_view(self._engine.history),
            "draft": {"dice": self.dice, "target": self.target},
            "dictated": self._dictated,
            "switches": switches_view(self._engine.history.air),
        }

    def _requests(self, request: Request) -> Requests:
        return {
            **roll_requests(self._engine, request.args),
            "save_roll": Unlocked(lambda: self._file.save_roll(request.args)),
            "preview_roll": Unlocked(lambda: self._preview(request.args)),
        }

    def _reset(self, request: Request) -> None:
        super()._reset(request)
        afterwards(self._empty_boxes)

    def _empty_boxes(self) -> None:
        self.dice, self.target = self._first
        self._dictate()  # the other boxes too, which have no traits

    def _preview(self, args: Document) -> object:
        answer = preview_roll(self._engine.game, args)
        if "notation" in answer and not self.disabled:
            self._typing = True
            try:
                self.dice, self.target = args["dice"], args.get("target")
            finally:
                self._typing = False
        return answer
