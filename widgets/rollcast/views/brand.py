"""A brand as pages draw it."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import TypedDict

from rollcast_rules.model.brand import THEMES, Brand

from ..engine.assets import Asset, Assets
from ..files.kept_files import FORMS
from .palette import palette_of


class BrandView(TypedDict):
    theme: str  # the one that it starts from
    colours: dict[str, str]  # by CSS variable; none if the theme's own stand
    logo: str | None  # an asset's id
    font: str | None


def brand_view(brand: Brand, assets: Assets, *, blank: bool = False) -> BrandView:
    return {
        "theme": brand.theme or THEMES[0],
        "colours": palette_of(brand) if brand.colours else {},
        "logo": None if blank else assets.get(brand.logo, FORMS["logo"]),
        "font": assets.get(brand.font, FORMS["font"]),
    }


@cache
def shipped_font(family: str, subset: str) -> Asset:
    file = files("rollcast") / "static" / "overlay" / f"{family}-{subset}-700-normal.woff2"
    return Asset.of("font/woff2", file.read_bytes())
