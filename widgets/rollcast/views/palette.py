"""From a brand's few colours to all that the graphics are drawn in, and which of them are hard to tell apart."""

from __future__ import annotations

import math
from collections.abc import Iterator

from rollcast_rules.base.text import Text, text
from rollcast_rules.model.brand import THEMES, Brand

Palette = dict[str, str]  # by CSS variable, without its "--rc-"

# The same as in the front end's themes.css.
_COLOURS = {
    "ink": ("#0a0f1c", "#fffdf6", "#0b0216", "#f7efd9"),
    "panel": ("#141c30", "#f3edde", "#1c0a33", "#f0e5c8"),
    "raised": ("#222d48", "#e2d8c0", "#35145c", "#e4d5ae"),
    "line": ("#3c4a6b", "#9c8e70", "#8a3fe0", "#85765a"),
    "text": ("#f6f3ea", "#211b12", "#fbf3ff", "#1d1813"),
    "muted": ("#a9b5cf", "#5c513c", "#cdb0f2", "#4d4233"),
    "paper": ("#f6f3ea", "#2b2317", "#fbf3ff", "#1d1813"),
    "quarry": ("#ffc23c", "#995500", "#ff7ad9", "#874a0b"),
    "hunter": ("#3fa9ff", "#135fae", "#2ee6ff", "#1f466b"),
    "pass": ("#4bebb4", "#0b7350", "#a6ff4d", "#28593a"),
    "fail": ("#ff6b5e", "#b92a1e", "#ff7a52", "#a3231a"),
    "die": ("#f6f3ea", "#3a3022", "#fbf3ff", "#fffaeb"),
    "pip": ("#0a0f1c", "#fffdf6", "#1c0a33", "#1d1813"),
    "scenery": ("#2c3a62", "#cdbf9f", "#431c78", "#d9c89c"),
}
PALETTES = {theme: {name: row[index] for name, row in _COLOURS.items()} for index, theme in enumerate(THEMES)}
VARIABLES = {"background": "panel", "accent": "paper", "hunters": "hunter", "dice": "die"}  # the rest go by their key
_BLACK, _WHITE = "#000000", "#ffffff"
# WCAG's ratios for text, and for large text and shapes.
_LEAST_CONTRAST = {"text": 4.5, **dict.fromkeys(("accent", "hunters", "quarry", "pass", "fail"), 3.0)}
_LEAST_DISTANCE = 60


def palette_of(brand: Brand) -> Palette:
    """Returns all of a brand's colours. What it leaves out is the theme's, or is made to go with its own."""
    given = {VARIABLES.get(key, key): value for key, value in brand.colours.items()}
    palette = PALETTES[brand.theme or THEMES[0]]
    ground = given.get("panel", palette["panel"])
    dark = is_dark(ground)
    if dark != is_dark(palette["panel"]):  # the theme's own colours would be lost on it
        palette = PALETTES["ink" if dark else "paper"]
    made: Palette = {}
    if given.keys() & {"panel", "text"}:
        letters = given.get("text", palette["text"])
        shares = {"raised": 0.09, "scenery": 0.16, "line": 0.25 if dark else 0.42, "muted": 0.76}
        made = {name: _mixed(ground, letters, share) for name, share in shares.items()}
        made |= {"ink": _mixed(ground, _BLACK if dark else _WHITE, 0.45), "paper": letters}
    if "die" in given:
        made["pip"] = _WHITE if is_dark(given["die"]) else _BLACK
    return palette | made | given


def warnings_for(palette: Palette) -> Iterator[tuple[str, Text]]:
    """Yields each warning with the colour at fault. Each is drawn on all three grounds, and the deepest on it."""
    for key, least in _LEAST_CONTRAST.items():
        own = palette[VARIABLES.get(key, key)]
        ratio = min(contrast(own, palette[ground]) for ground in ("ink", "panel", "raised"))
        if ratio < least:
            fix = "brand.faint-on-dark" if is_dark(palette["panel"]) else "brand.faint-on-light"
            yield key, text(fix, what=text(f"brand.{key}"), ratio=math.floor(ratio * 10) / 10, least=least)
    if contrast(palette["text"], palette["scenery"]) < _LEAST_CONTRAST["accent"]:
        yield "scenery", text("brand.busy-scenery")
    for one, other in (("hunters", "quarry"), ("pass", "fail")):
        if math.dist(_channels(palette[VARIABLES.get(one, one)]), _channels(palette[other])) < _LEAST_DISTANCE:
            yield other, text("brand.alike", one=text(f"brand.{one}"), other=text(f"brand.{other}"))


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(colour: str) -> bool:
    return contrast(colour, _WHITE) > contrast(colour, _BLACK)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _luminance(colour: str) -> float:
    shares = (each / 255 for each in _channels(colour))
    red, green, blue = (each / 12.92 if each <= 0.04045 else math.pow((each + 0.055) / 1.055, 2.4) for each in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _mixed(one: str, other: str, share: float) -> str:
    pairs = zip(_channels(one), _channels(other), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in pairs).hex()
