"""The characteristics, hit points and other labelled values of stat blocks, wherever their lines are broken."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .scores import modifier_of
from .stat_text import StatText
from .stat_words import is_prose, last_sentence, leads_on

_LABELS = {
    # Known so that they neither part the others nor lend them a number.
    "other": r"(?:Saving Throws?|Saves|Jets de sauvegarde)(?::? \w+ [+-]\d+,?)+|(?:Sanity|SAN) Loss"
    r"|Pertes? de (?:SAN|SM|Sant[ée] mentale)|(?:Starting|Initial) \w+|Build|Carrure"
    r"|Speed|Vitesse|Initiative|WP|Breaking Point",
    "bonus": "DB|Damage Bonus|Impact",
    "defence": r"Armou?r Class|Classe d['’]armure|AC|CA",
    "str": "STR|(?-i:FOR|For)|Strength|Force",
    "con": "CON|Constitution",
    "siz": "SIZ|TAI|Size|Taille",
    "dex": "DEX|Dexterity|Dext[ée]rit[ée]",
    "int": "INT|Intelligence",
    "app": "APP|Appearance|Apparence",
    "pow": "POW|POU|Power|Pouvoir",
    "edu": "[EÉ]DU|[EÉ]ducation",
    "wis": "WIS|SAG|Wisdom|Sagesse",
    "cha": "CHA|Charisma|Charisme",
    "hp": r"HP|H\.P|Hit P(?:oin)?ts|Hitpoints|PV|PdV|Points? de vie",
    "move": "(?:MOV|Move|Movement)(?: Rate)?|MVT|Mouv|Mouvement|D[ée]placement",
    "sanity": "SAN|SM|Sanity(?: P(?:oin)?ts)?|Sant[ée] mentale",
    "luck": "Luck|Chance",
    "magic": "MP|PM|Magic P(?:oin)?ts|Points de magie",
}
POOLS = ("hp", "sanity", "luck", "magic")
_ANY_LABEL = "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
_LABEL = re.compile(
    r"(?<![^\W\d])(?:(?P<max>Max(?:imum|\.)? )|(?:Average|Avg?\.?|Current|Total) )?"
    rf"(?:{_ANY_LABEL})(?: (?:moyen(?:ne|s)?|actuel(?:le|s)?)|(?P<max_after> \(?max(?:imum)?\)?))?"
    r"(?![^\W\d])(?: \((?-i:[A-Z]{2,3})\))?".replace(" ", r"\s"),
    re.IGNORECASE,
)
_DICE = r"[+-]?\d*+d\d++(?:\s?[+-]\s?\d++(?:d\d++)?)*+\)?(?:\s?[x×]\s?\d++)?"
_CELL = (
    rf"(?:(?P<dice>{_DICE})|(?P<number>[+-]?\d++(?:[.,]\d(?!\d)|,\d{{3}}(?!\d)|-\d++)?+)(?!\s?mm\b|\.\d|[-\s]gauge|-\w)"
    r"(?P<percent>\s?%)?|[-–—]++(?!\w)|n/a\b|none\b|\?)"
)
_FIRST_CELL = re.compile(rf"(?: [-–](?= \d)|[\s:=(]|\.(?!\d)|(?<=[.\w])\.)*+{_CELL}\)?", re.IGNORECASE)
_NEXT_CELL = re.compile(rf"(?P<gap>\s*+(?:[(/=]|of\b|sur\b)?\s*+){_CELL}\)?", re.IGNORECASE)
_BETWEEN_LABELS = re.compile(r"[\s:]*+((?:[A-Z]{2,4}[\s:]++)*+)")
_BETWEEN_VALUES = re.compile(rf"(?:\([^()]*\)|{_DICE}|[x×]\s?5|ft\.|MOD|SAVE|(?!\.\s)[\W\d])*+", re.IGNORECASE)
_MOST_CELLS = 80


class Stat(NamedTuple):
    key: str  # of `_LABELS`, or that with "max_" before it
    label: tuple[int, int]
    cells: Sequence[re.Match[str]]  # those that belong to it
    value: int | None = None  # None for a dash, dice or a range
    most: int | None = None
    modifier: int | None = None
    several: bool = False  # more numbers follow, as in a table of several characters
    has_own_save: bool = False  # the last cell is a saving throw that differs from the modifier

    @property
    def spans(self) -> list[tuple[int, int]]:
        return [self.label, *(cell.span() for cell in self.cells)]


class Run(NamedTuple):
    """Values with nothing but punctuation between them."""

    start: int
    end: int
    stats: Sequence[Stat]


def is_label(written: str) -> bool:
    return bool(_LABEL.fullmatch(written))


def find_runs(page: StatText) -> list[Run]:
    """Returns the runs of values that are not part of a sentence."""
    runs: list[Run] = []
    stats: list[Stat] = []
    for start, end, found in _labelled(page.text):
        if runs and _BETWEEN_VALUES.fullmatch(page.text, runs[-1].end, start):
            runs[-1] = runs[-1]._replace(end=end)
            stats += found
        else:
            stats = found
            runs.append(Run(start, end, stats))
    ends = [0, *(run.end for run in runs)]
    return [run for run, end in zip(runs, ends, strict=False) if not _is_in_sentence(page, run, end)]


def _labelled(source: str) -> Iterator[tuple[int, int, list[Stat]]]:
    """Yields each label with its value, and each row of labels with the values that follow it."""
    row: list[tuple[str, tuple[int, int]]] = []
    for label in _LABEL.finditer(source):
        between = _BETWEEN_LABELS.fullmatch(source, row[-1][1][1], label.start()) if row else None
        key = "max_" * bool(label["max"] or label["max_after"]) + next(key for key in _LABELS if label[key])
        row = [*row[-_MOST_CELLS:], *(("other", label.span()) for _ in between[1].split())] if between else []
        row.append((key, label.span()))
        if not (cell := _FIRST_CELL.match(source, label.end())):
            continue
        cells = [cell]
        while len(cells) < _MOST_CELLS and (cell := _NEXT_CELL.match(source, cell.end())):
            cells.append(cell)
        if len(row) > 1 and (table := _table(row, cells)):
            yield row[0][1][0], cells[-1].end(), table
        elif len(row) == 1 or (len(cells) == 1 and "\n" not in cells[0][0]) or row[-2][0] == key:
            # A creature's dice may stand before its average.
            has_average = cells[0]["dice"] and cells[1:] and cells[1]["number"] and key not in ("other", "bonus")
            cells = cells[1:] if has_average else cells
            stat = _stat(*row[-1], cells)
            rest = cells[len(stat.cells) :]
            several = rest and rest[0]["gap"] == " " and (rest[0]["number"] or "").isdigit() and stat.value is not None
            is_count = several and re.match(r"\s[a-z]", source[rest[0].end() : rest[0].end() + 2])  # "2 claws"
            yield label.start(), stat.cells[-1].end(), [stat._replace(several=bool(several and not is_count))]
        row = []


def _table(row: Sequence[tuple[str, tuple[int, int]]], cells: Sequence[re.Match[str]]) -> list[Stat] | None:
    """Returns the values under a row of labels, if every number has its place."""
    by_column = [_stat(*label, cells[index :: len(row)]) for index, label in enumerate(row[: len(cells)])]
    in_turn, rest = [], cells
    for label in row:
        if rest:
            in_turn.append(_stat(*label, rest))
            rest = rest[len(in_turn[-1].cells) :]
    is_plain = not any(cell["gap"].strip() for cell in cells[1 : len(row)])
    for stats in (by_column * is_plain, in_turn):
        if len(stats) == len(row) and sum(len(stat.cells) for stat in stats) == len(cells):
            return stats
    return None


def _stat(key: str, label: tuple[int, int], cells: Sequence[re.Match[str]]) -> Stat:
    """Reads the first cell, and those after it that only say more of the same value."""
    first, *others = (
        int(each["number"]) if re.fullmatch(r"[+-]?\d{1,3}", each["number"] or "") else None for each in cells[:3]
    )
    stat, second = Stat(key, label, cells[:1]), cells[1] if others else None
    if first is None or key in ("other", "bonus"):
        return stat
    if cells[0]["number"][0] in "+-":
        has_score = second and others[0] is not None and second["number"].isdigit() and modifier_of(others[0]) == first
        return stat._replace(modifier=first, cells=cells[: 1 + bool(has_score)])
    gap = second["gap"].strip() if second else ""
    if key == "sanity" and second and gap == "/" and second["dice"]:  # what it costs to see a monster
        return stat._replace(key="other")
    if second is None or others[0] is None:
        return stat._replace(value=first)
    if others == [first // 2, first // 5] or (gap == "/" and key != "move" and others[0] == first // 2):  # "50/25"
        return stat._replace(value=first, cells=cells[: 2 + (others[1:] == [first // 5])])
    if key in POOLS or key == "move":
        has_most = key in POOLS and gap not in ("", "(", "=") and others[0] >= first
        return stat._replace(value=first, most=others[0] if has_most else None, cells=cells[: 1 + has_most])
    is_times_five = others[0] == 5 * first and (gap or second["percent"])
    if not cells[0]["percent"] and (is_times_five or (second["percent"] and gap == "(")):  # "CON 12 (60%)"
        return stat._replace(value=others[0], cells=cells[:2])
    if second["number"][0] in "+-" and (gap == "(" or others[0] == modifier_of(first)):
        stat = stat._replace(value=first, modifier=others[0], cells=cells[:2])
        has_save = others[1:] and others[1] is not None and cells[2]["number"][0] in "+-"
        return stat._replace(cells=cells[:3], has_own_save=others[1] != others[0]) if has_save else stat
    return stat._replace(value=first)


def _is_in_sentence(page: StatText, run: Run, previous_end: int) -> bool:
    before = last_sentence(page.text[max(previous_end, run.start - 300) : run.start])
    label, after = page.text[slice(*run.stats[0].label)], page.text[run.end : run.end + 60]
    starts_line = run.start == 0 or page.text[run.start - 1] == "\n"
    if len(run.stats) > 2:
        is_aside = before.endswith("(") and is_prose(before)
        return is_aside or (leads_on(before) and bool(re.match(r"\.|,?\s[a-z]", after)))
    if leads_on(before) or before.count("(") > before.count(")"):
        return True
    if page.text.startswith((":", " :", "\n:"), run.stats[0].label[1]) and label[0].isupper():
        return False
    if (len(run.stats) == 1 and label == "For") or re.match(r",?(?:\s[a-zà-ÿ]+\b){3}", after):
        return True
    if starts_line and not (page.is_wrapped(run.start - 1) and re.match(r"[.,]|\s[a-z]", after)):
        return False
    follows_word = re.search(r"[^\W\d]\s$", before)
    is_skill = run.stats[0].cells[0]["percent"] and not label.isupper()  # such as "Estimate Size 40%"
    ends_sentence = len(run.stats) == 1 and after.startswith(".")
    return is_prose(before) or bool(follows_word and (label[0].islower() or is_skill or ends_sentence))
