"""What all components share: a theme, controls that can be hidden or disabled, and perhaps a table."""

from __future__ import annotations

from collections.abc import Mapping

from ipywidgets import ValueWidget
from traitlets import Any as AnyTrait
from traitlets import Bunch, Unicode, observe, validate

from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import Document, Reader, flag, one_of
from rollcast_rules.base.text import in_language, text
from rollcast_rules.model.brand import THEMES

from ..files.language import given_or_preferred
from ..views.brand import brand_view
from ..views.gm import ComponentLook
from ..views.roll_preview import preview_roll
from .keywords import WidgetOptions
from .requests import Request, Requests, Unlocked
from .stage import StageControls
from .widget import GameWidget

LOOKS: dict[str, Reader[object]] = {
    "controls": flag,
    "disabled": flag,
    "theme": lambda theme: None if theme is None else one_of((*THEMES, "brand"), "theme")(theme),
}


class Component(GameWidget, ValueWidget):  # type: ignore[misc]
    description = Unicode()  # `interact` names its controls
    controls = AnyTrait(True, help="False leaves the graphic alone.")
    disabled = AnyTrait(False, help="Its page can change nothing. Python still can.")
    theme = AnyTrait(None, help="One of the overlay's themes. None follows the table's.")

    def _take_look(self, options: Mapping[str, object]) -> Document:
        """Set the traits of the look that are among these keywords, and return the other keywords."""
        for key in LOOKS.keys() & options.keys():
            setattr(self, key, options[key])
        return {key: each for key, each in options.items() if key not in LOOKS}

    @validate("controls", "disabled", "theme")
    def _read_look(self, proposal: Bunch) -> object:
        with at(name := proposal.trait.name):
            return LOOKS[name](proposal.value)

    @observe("controls", "disabled", "theme")
    def _redraw(self, _change: Bunch) -> None:
        if hasattr(self, "_delivered"):
            self._engine.exclusively(self._push)

    def _handle(self, request: Request) -> object:
        if self.disabled and request.verb != "preview_roll":
            raise Refused("component.disabled")
        return super()._handle(request)

    def _requests(self, request: Request) -> Requests:
        return {"preview_roll": Unlocked(lambda: preview_roll(self._engine.game, request.args))}

    def _look_view(self) -> ComponentLook:
        engine = self._engine
        theme, brand = self.theme or engine.history.air.theme, brand_view(engine.game.source.brand, engine.assets)
        return {"theme": theme, "brand": brand, "controls": self.controls, "disabled": self.disabled}


def table_of(keywords: Mapping[str, object]) -> StageControls | None:
    table = keywords.get("table")
    if table is not None and not isinstance(table, StageControls):
        raise Refused("component.not-table", value=shown(table))
    return table


def default_name(key: str, options: WidgetOptions) -> str:
    """Returns a name that a component makes up, in the language that it starts in. It does not change with that."""
    with in_language(given_or_preferred(options.get("language"))):
        return str(text(key))
