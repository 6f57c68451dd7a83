"""What each column of a sheet holds."""

from __future__ import annotations

import difflib
import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import colour, file_name, keyword, optional_name
from rollcast_rules.base.text import Text, listed, text
from rollcast_rules.model.house import ATTRIBUTES, SKILLS

from ..pictures import ENDINGS
from .amounts import out_of
from .cells import first_amount, flag_in, is_nothing, is_percentage, number_in
from .grid import Row, column_letter
from .layout import Layout
from .sanity_loss import loss_in
from .scores import ABILITIES
from .vocabulary import CHARACTERISTIC_OF, MAYBE_NAME, TOTALS, YES, bare, characteristic_of, is_non_player, known_header

PLAYERS_NAME = "players-name"
NOT_PLAYER = "not-player"  # yes and no under a header such as NPC
HIGHEST_LIKELY_BONUS = 30
_MASTER = 16  # the bonus that a master has
_HIGHEST_PERCENT = 100
_SLIP = re.compile(r"[\dlIoO]{1,3}")  # a letter typed for a digit
_EXPLICIT = re.compile(r"(skill|attribute|percent|pool|max_pool)s? ?[.:] ?(.+)", re.IGNORECASE)
_TABLES = {"skill": "skills", "attribute": "attributes", "percent": "percent", "pool": "pools", "max_pool": "max_pools"}
_PERCENT_SIGN = re.compile(r" ?[(\[]?%[)\]]?$")
_BUILT_IN = (*SKILLS, *ATTRIBUTES, "move", "pace", "fatigue", "drive", "pilot", "constitution")
# Columns of text, each with its reader. Any of these words may head something else, so the cells must fit as well.
TEXTS = {"portrait": file_name, "short": optional_name, "colour": colour}
_TEXT_HEADERS = {  # with nothing but their plain letters
    **dict.fromkeys(("portrait", "picture", "image", "photo", "portret", "obrazek"), "portrait"),
    **dict.fromkeys(("short", "shortname", "nickname", "nomcourt", "surnom", "kratkejmeno", "prezdivka"), "short"),
    **dict.fromkeys(("colour", "color", "couleur", "barva"), "colour"),
}
_TEXT_CELLS = {
    "portrait": re.compile(rf"[^:]{{1,250}}\.({'|'.join(ENDINGS)})", re.IGNORECASE),
    "short": re.compile(r"(?=.*[^\W\d]).{1,60}"),
    "colour": re.compile(r"#([0-9a-f]{3}){1,2}", re.IGNORECASE),
}


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    field: str  # as in the encounter file: "hp", or "skills.running"
    may_be_scores: bool = False

    def place(self, row: Row) -> Text:
        return text("roster.place-cell", place=row.place(self.index), header=shown(self.header))


def read_columns(layout: Layout, system: str | None, taken: Container[int], notes: list[Text]) -> list[Column]:
    header, ignored = layout.header, []
    columns = {"name": Column(layout.names, header.cell(layout.names), "name")}
    has_player = any(known_header(written) == "player" for written in header.cells)
    filled = {
        index: [row.cell(index) for row in layout.body if not is_nothing(row.cell(index))]
        for index in range(len(header.cells))
        if index != layout.names and index not in taken
    }
    unmarked = {header.cell(index): cells for index, cells in filled.items() if _is_unmarked(header.cell(index), cells)}
    d100, guessed = d100_headers(unmarked, everything=system == "d100"), []
    traits = _characteristics(unmarked, system) if system == "d100" or (system == "d20" and not d100) else {}
    for index, cells in filled.items():
        written = header.cell(index)
        with at(Column(index, written, "").place(header)):
            field = traits.get(written) or (None if has_player else _role(written, cells))
            if field is None and written in d100 and (known_header(written) or _new_field(written, cells, [])):
                field = f"percent.{CHARACTERISTIC_OF.get(bare(written)) or keyword(written)}"
                guessed.append(shown(written))
            field = field or _field(written, cells, notes)
            if field in columns and field in TEXTS:
                field = None
            if field in columns:
                first = columns[field]
                raise Refused("roster.column-twice", column=column_letter(first.index), header=shown(first.header))
        if field:
            columns[field] = Column(index, written, field, written in traits and all(c[0] != "+" for c in cells))
            has_player = has_player or field in ("player", NOT_PLAYER)
        elif cells and not all(loss_in(f"{written}: {cell}") for cell in cells):
            ignored.append(shown(written) if written else column_letter(index))
    if guessed and system != "d100":
        notes.append(text("roster.d100-columns", columns=listed(guessed)))
    if ignored:
        notes.append(text("roster.ignored", count=len(ignored), columns=listed(ignored)))
    return list(columns.values())


def _characteristics(columns: Mapping[str, Sequence[str]], system: str) -> dict[str, str]:
    """Returns the field of each column of numbers that is one of the system's characteristics."""
    fields: dict[str, str] = {}
    for header, cells in columns.items():
        key = characteristic_of(header)
        field = f"percent.{key}" if system == "d100" else f"attributes.{ABILITIES.get(key or '')}"
        numbers = [number for cell in cells if (number := number_in(first_amount(cell) or cell)) is not None]
        fits = key in ABILITIES if system == "d20" else key and not any(cell[0] in "+-−" for cell in cells)
        if fits and numbers and field not in fields.values():
            fields[header] = field
    return fields


def _is_unmarked(written: str, cells: Sequence[str]) -> bool:
    marked = _EXPLICIT.fullmatch(written) or _PERCENT_SIGN.search(written) or any(map(is_percentage, cells))
    return any(map(str.isalpha, written)) and not marked


def _field(written: str, cells: Sequence[str], notes: list[Text]) -> str | None:
    if explicit := _EXPLICIT.fullmatch(written):
        return f"{_TABLES[explicit[1].casefold()]}.{keyword(explicit[2])}" if explicit[1].isascii() else None
    if (words := _TEXT_HEADERS.get(bare(written))) and cells and all(map(_TEXT_CELLS[words].fullmatch, cells)):
        return words
    known = known_header(written)
    if known is None:
        return _new_field(written, cells, notes)
    if known in ("unused", MAYBE_NAME):
        return None
    if known == "player" and _holds_names(cells):
        notes.append(text("roster.players-names", header=shown(written)))
        return PLAYERS_NAME
    table, _, key = known.partition(".")
    if table in ("pools", "max_pools"):
        if key == "luck" and any(cell[0] in "+-−" for cell in cells):  # a bonus
            return _new_field(written, cells, notes)
        if 2 * sum(number_in(cell) is not None or out_of(cell) is not None for cell in cells) < len(cells):
            return None  # such as a monster's Sanity loss
    if table in ("skills", "attributes") and _PERCENT_SIGN.search(written):
        notes.append(text("roster.new-percent", header=shown(written), key=key))
        return f"percent.{key}"
    return known


def _role(written: str, cells: Sequence[str]) -> str | None:
    """Without a player column, one headed NPC may tell who is a player's, or one that holds PC and NPC."""
    if not cells or known_header(written) not in (None, MAYBE_NAME) or None in map(flag_in, cells):
        return None
    if any(map(is_non_player, cells)):
        return "player" if all(is_non_player(cell) or bare(cell) in YES for cell in cells) else None
    return NOT_PLAYER if bare(written) in ("npc", "pnj", "cp") else None


def _holds_names(cells: Sequence[str]) -> bool:
    """A "Player" column often says who plays the character, and not whether anyone does."""
    others = [cell for cell in cells if flag_in(cell) is not False]
    return bool(others) and all(flag_in(cell) is None and number_in(cell) is None for cell in others)


def _new_field(written: str, cells: Sequence[str], notes: list[Text]) -> str | None:
    """A column of numbers under an unknown header is a value of the GM's own, if all of them could be."""
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    bonuses = [number for number in numbers if abs(number) <= limits.BONUS and number == int(number)]
    if not bonuses or 2 * len(bonuses) < len(cells) or not any(map(str.isalpha, written)):
        return None
    if written.startswith("Unnamed:") or bare(written) in TOTALS:  # a data frame's row numbers, or a sum
        return None
    whole = set(bonuses)
    if odd := next((cell for cell in cells if number_in(cell) not in whole and not _SLIP.fullmatch(cell)), None):
        notes.append(text("roster.not-a-skill", header=shown(written), value=shown(odd)))
        return None
    key = keyword(_PERCENT_SIGN.sub("", written))
    if _PERCENT_SIGN.search(written) or any(map(is_percentage, cells)):
        notes.append(text("roster.new-percent", header=shown(written), key=key))
        return f"percent.{key}"
    close = difflib.get_close_matches(key, _BUILT_IN, n=1, cutoff=0.8)
    if close:
        notes.append(text("roster.new-skill-or-slip", header=shown(written), meant=close[0]))
    else:
        notes.append(text("roster.new-skill", header=shown(written)))
    return f"skills.{key}"


def d100_headers(columns: Mapping[str, Sequence[str]], *, everything: bool) -> set[str]:
    """Returns which of a sheet's columns are d100 values, where no % says so.

    Values too high for a bonus to 2d6 are percentages. So are the low ones beside them, on a sheet of no bonuses.
    """
    numbers = {header: found for header, cells in columns.items() if (found := _percentages(header, cells))}
    if everything:  # at a d100 table
        return set(numbers)
    built_in = {header for header in columns if (known_header(header) or "").startswith(("skills.", "attributes."))}
    high = {
        header
        for header, found in numbers.items()
        if max(found) > HIGHEST_LIKELY_BONUS and 2 * sum(each > _MASTER for each in found) >= len(found)
    }
    has_bonuses = any(columns[header] and max(numbers.get(header, [0])) <= _MASTER for header in built_in)
    own = {header for header in numbers if known_header(header) is None}
    if has_bonuses:
        return high & own
    return set(numbers) if len(high) > 1 else high & own


def _percentages(header: str, cells: Sequence[str]) -> list[float]:
    known = known_header(header) or "skills."
    if not (known.startswith(("skills.", "attributes.")) or bare(header) in CHARACTERISTIC_OF):
        return []
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    fits = all(0 <= each <= _HIGHEST_PERCENT for each in numbers) and not any(cell[0] == "+" for cell in cells)
    return numbers if fits else []
