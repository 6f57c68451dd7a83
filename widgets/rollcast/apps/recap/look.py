"""The look that the game was last shown in, for the recap's page."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.base.errors import Refused
from rollcast_rules.model.brand import THEMES, Brand

from ...engine.assets import Asset
from ...files.beside import file_beside, read_file
from ...files.kept_files import FORMS, Form
from ...files.pictures import PORTRAIT
from ...views.brand import shipped_font
from ...views.palette import PALETTES, is_dark, palette_of

_SUBSETS = {
    "latin": "U+0-FF,U+131,U+152-153,U+2000-206F,U+2212",
    "latin-ext": "U+100-130,U+132-151,U+154-2BA,U+1E00-1EFF",
}


class PageLook(NamedTuple):
    picked: str = THEMES[0]
    brand: Brand = Brand()
    folder: Path = Path()

    @property
    def theme(self) -> str:
        return (self.brand.theme or THEMES[0]) if self.picked == "brand" else self.picked

    @property
    def logo(self) -> str | None:
        return self._embedded(FORMS["logo"], self.brand.logo)

    @property
    def style(self) -> str:
        palette = palette_of(self.brand) if self.picked == "brand" else PALETTES[self.picked]
        colours = "".join(f"--{name}:{value};" for name, value in palette.items())
        family = "old-standard-tt" if self.theme == "print" else "barlow-condensed"
        faces = [
            _face("Shipped", shipped_font(family, subset).data, f"unicode-range:{letters}")
            for subset, letters in _SUBSETS.items()
        ]
        if own := self._embedded(FORMS["font"], self.brand.font):
            faces.append(_face("Brand", own))
        return "\n".join([f":root{{{colours}color-scheme:{'dark' if is_dark(palette['panel']) else 'light'}}}", *faces])

    def portrait(self, name: str | None) -> str | None:
        return self._embedded(PORTRAIT, name)

    def _embedded(self, form: Form, name: str | None) -> str | None:
        """A journal may be read far from its encounter's files, and then does without."""
        with suppress(Refused):
            return name and Asset.of(*form(read_file(file_beside(self.folder, name)))).data
        return None


def _face(family: str, address: str, more: str = "") -> str:
    return f'@font-face{{font-family:"{family}";font-weight:700;src:url({address});{more}}}'
