"""How characters are pictured and named in graphics."""

from __future__ import annotations

import re
from collections.abc import Mapping

from rollcast_rules.model.character import Cast

from ..engine.aired import Look
from ..engine.assets import Assets
from ..files.pictures import PORTRAIT
from .common import PortraitView

# What comes before a name without being one. The pages have the same list, in graphics/portraits.ts.
_TITLES = re.compile(
    r"^(?:(?:\S{2,5}\.|the|le|la|dr|mr|mrs|ms|miss|sir|lady|lord|dame|doctor|prof|professor|father|sister|reverend|"
    r"captain|capt|major|colonel|sergeant|sgt|lt|inspector|detective|agent|m\.|mme|mlle|monsieur|madame|docteur|"
    r"professeur|père|sœur|abbé|capitaine|inspecteur|pan|paní|slečna|doktor|doktorka|profesor|otec|kapitán|inspektor)"
    r"\s+)+",
    re.IGNORECASE,
)


def initials(name: str) -> str:
    """Returns the letters that stand in for a picture, as the overlay draws them: of the first name and the last."""
    untitled = _TITLES.sub("", name)
    words = re.findall(r"[^\W_][\w\u0300-\u036f'’]*", untitled if len(untitled.split()) > 1 else name) or [name]
    ends = [words[0], words[-1]][: len(words)]
    return "".join("".join(re.findall(r"^\d{1,2}|^.[\u0300-\u036f]*", word)) for word in ends).upper()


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
