"""How characters are pictured and named in graphics."""

from __future__ import annotations

from collections.abc import Mapping

from rollcast_rules.model.character import Cast

from ..engine.aired import Look
from ..engine.assets import Assets
from ..files.pictures import PORTRAIT
from .common import PortraitView


def portrait_view(assets: Assets, look: Look) -> PortraitView:
    return {"picture": assets.get(look.portrait, PORTRAIT), "short": look.short, "colour": look.colour}


def portraits_view(assets: Assets, looks: Mapping[str, Look]) -> dict[str, PortraitView]:
    """Returns the portraits by name. Those who have only initials are left out."""
    found = {name: portrait_view(assets, look) for name, look in looks.items()}
    return {name: view for name, view in found.items() if any(view.values())}


def cast_portraits(assets: Assets, cast: Cast) -> dict[str, PortraitView]:
    """Returns everyone's portrait, for the GM alone, with what is wrong with each picture."""
    views = {}
    for each in cast.values():
        if each.portrait or each.short or each.colour:
            views[each.name] = portrait_view(assets, Look.of(each))
            if problem := assets.problem(each.portrait, PORTRAIT):
                views[each.name]["problem"] = problem
    return views
