"""The bench's page for the brand: the draft's look on sample graphics, what is wrong with it, and dropped files."""

from __future__ import annotations

import re
from pathlib import Path, PureWindowsPath

from rollcast_rules.base.errors import at
from rollcast_rules.base.fields import Document, Fields, one_of, prose
from rollcast_rules.model.brand import COLOURS, Brand

from ...engine.assets import FORMS, Assets
from ...files.beside import MOST_BYTES, write_beside
from ...files.upload import PART_FIELDS, uploaded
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


def keep_dropped(folder: Path, args: Document, buffers: list[memoryview]) -> str | None:
    """Copy a usable logo or font into the encounter's folder. Returns its name, once its last part is in."""
    given = Fields(args, (*PART_FIELDS, "what"))
    what, data = given.need("what", one_of(FORMS, "kind")), uploaded(given, buffers, MOST_BYTES)
    if data is None:
        return None
    with at(dropped := given.need("name", prose(1000))):
        media_type, usable = FORMS[what](data)
        stem = "-".join(re.findall(r"\w+", PureWindowsPath(dropped).stem))[:60] or what
        return write_beside(folder, f"{stem}.{media_type.partition('/')[2]}", usable)
