"""The bench's page for the brand: the draft's look on sample graphics, and what is wrong with it."""

from __future__ import annotations

from rollcast_rules.model.brand import COLOURS, Brand

from ...engine.assets import Assets
from ...files.kept_files import FORMS
from ...views.brand import brand_view
from ...views.palette import VARIABLES, palette_of, warnings_for
from .view import BrandPage


def brand_page(brand: Brand, assets: Assets) -> BrandPage:
    palette = palette_of(brand)
    problems = {key: str(warning) for key, warning in warnings_for(palette)}
    for key, name in (("logo", brand.logo), ("font", brand.font)):
        if problem := assets.problem(name, FORMS[key]):
            problems[key] = str(problem)
    return {
        "document": brand.document(),
        "look": brand_view(brand, assets),
        "colours": {key: palette[VARIABLES.get(key, key)] for key in COLOURS},
        "problems": problems,
    }
