"""A recap as one CSV table, in the order of time. A scene's `chance_after` column is its odds curve."""

from __future__ import annotations

from collections.abc import Sequence

from rollcast_rules.text import figure, text

from ..spreadsheet import to_csv
from .clock import stamp
from .kinds.teller import Chance
from .story import Recap

COLUMNS = ("time", "seconds", "row", "scene", "text", "chance_before", "chance_after", "exact", "swing", "swing_rank")


def to_sheet(recap: Recap) -> str:
    ranks = {id(moment): rank for rank, moment in enumerate(recap.swings, 1)}
    rows: list[tuple[int, dict[str, object]]] = [(at, {"row": "chapter", "text": name}) for at, name in recap.chapters]
    for story in recap.stories:
        if story.notes:
            rows.append((story.moments[0].seconds, {"row": "notes", "scene": story.name, "text": story.notes}))
        for moment in story.moments:
            chances = [chance for chance in (moment.before, moment.after) if chance]
            cells: dict[str, object] = {
                "row": ("roll" if story.tray else "moment") if moment.aired else "hidden",
                "scene": story.name,
                "text": moment.told,
                "chance_before": _share(moment.before),
                "chance_after": _share(moment.after),
                "exact": all(chance.exact for chance in chances) if chances else None,
                "swing": None if moment.swing is None else round(moment.swing, 4) + 0.0,
                "swing_rank": ranks.get(id(moment)),
            }
            rows.append((moment.seconds, cells))
        if story.outcome:
            rows.append(
                (story.moments[-1].seconds, {"row": "outcome", "scene": story.name, "text": story.outcome.name})
            )
    rows.sort(key=lambda row: row[0])
    for _, cells in rows:
        cells["row"] = text(f"recap.row.{cells['row']}")
    head = [text(f"recap.column.{column}") for column in COLUMNS]
    return _in_local_form([head, *([stamp(at), at, *map(cells.get, COLUMNS[2:])] for at, cells in rows)])


def _in_local_form(rows: Sequence[Sequence[object]]) -> str:
    """Where numbers have a decimal comma, a spreadsheet expects semicolons between cells."""
    if "," not in figure(0.5):
        return to_csv(rows)
    return "".join(";".join(map(_local_cell, row)) + "\r\n" for row in rows)


def _local_cell(value: object) -> str:
    if isinstance(value, bool):
        return str(text("recap.true" if value else "recap.false"))
    written = to_csv([[value]]).removesuffix("\r\n")
    return written.replace(".", ",") if isinstance(value, float) else written


def _share(chance: Chance | None) -> float | None:
    if chance is None:
        return None
    # Rounding must not turn a near thing into a certainty.
    return min(max(round(chance.share, 4), 0.0001), 0.9999) if 0 < chance.share < 1 else chance.share
