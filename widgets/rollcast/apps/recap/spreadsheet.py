"""A recap as one CSV table, in the order of time. A scene's `chance_after` column is its odds curve."""

from __future__ import annotations

import math
from collections.abc import Iterator

from rollcast_rules.base.text import text

from ...files.spreadsheet import to_csv
from ...views.recap_wording import Chance
from ...views.stats import stats_in_words
from .clock import stamp
from .parts import Moment, Recap

COLUMNS = ("time", "seconds", "row", "scene", "text", "chance_before", "chance_after", "exact", "swing", "swing_rank")


def to_spreadsheet(recap: Recap) -> str:
    """A season's has a first column for the evening."""
    head = [text(f"recap.column.{column}") for column in COLUMNS]
    if not recap.evenings:
        return to_csv([head, *_rows(recap)])
    evenings = [("", recap), *((each.title, each) for each in recap.evenings)]
    return to_csv([[text("recap.column.evening"), *head], *([name, *row] for name, e in evenings for row in _rows(e))])


def _rows(recap: Recap) -> Iterator[list[object]]:
    ranks = {moment: rank for rank, moment in enumerate(recap.swings, 1)}
    rows: list[tuple[float, str, list[object]]] = [(0, "stats", ["", stats_in_words(each)]) for each in recap.stats]
    rows += [(at, "chapter", ["", name]) for at, name in recap.chapters]
    if recap.warning:
        rows.append((recap.chapters[-1][0], "warning", ["", recap.warning]))
    for passage in (*recap.passages, *recap.lists):
        if passage.notes:
            rows.append((passage.moments[0].seconds, "notes", [passage.name, passage.notes]))
        rows += [_row(each, ranks.get(each)) for each in passage.moments if not (passage.kind and each.row == "wound")]
        if passage.outcome:
            last = next((each for each in reversed(passage.moments) if each.row == "moment"), passage.moments[0])
            rows.append((last.seconds, "outcome", [passage.name, passage.outcome.name]))
    for at, row, cells in sorted(rows, key=lambda row: math.floor(row[0])):
        yield [stamp(at), math.floor(at), text(f"recap.row.{row}"), *cells, *[None] * 5][: len(COLUMNS)]


def _row(moment: Moment, rank: int | None) -> tuple[float, str, list[object]]:
    chances = [chance for chance in (moment.before, moment.after) if chance]
    exact = all(chance.margin is None for chance in chances) if chances else None
    swing = None if moment.swing is None else round(moment.swing, 4) + 0.0
    cells: list[object] = [moment.scene, moment.told, _share(moment.before), _share(moment.after), exact, swing, rank]
    return moment.seconds, moment.row if moment.aired else "hidden", cells


def _share(chance: Chance | None) -> float | None:
    if chance is None:
        return None
    # Rounding must not turn a near thing into a certainty.
    return min(max(round(chance.share, 4), 0.0001), 0.9999) if 0 < chance.share < 1 else chance.share
