"""A recap as one CSV table, in the order of time. A scene's `chance_after` column is its odds curve."""

from __future__ import annotations

from rollcast_rules.base.text import text

from ...files.spreadsheet import to_csv
from ...views.recap_wording import Chance
from .clock import stamp
from .story import Recap
from .wording import chapters_warning

COLUMNS = ("time", "seconds", "row", "scene", "text", "chance_before", "chance_after", "exact", "swing", "swing_rank")


def to_spreadsheet(recap: Recap) -> str:
    ranks = {id(moment): rank for rank, moment in enumerate(recap.swings, 1)}
    rows: list[tuple[int, dict[str, object]]] = [(at, {"row": "chapter", "text": name}) for at, name in recap.chapters]
    if warning := chapters_warning(recap):
        rows.append((recap.chapters[-1].seconds, {"row": "warning", "text": warning}))
    for story in recap.stories:
        if story.notes:
            rows.append((story.moments[0].seconds, {"row": "notes", "scene": story.name, "text": story.notes}))
        for moment in story.moments:
            chances = [chance for chance in (moment.before, moment.after) if chance]
            cells: dict[str, object] = {
                "row": story.row if moment.aired else "hidden",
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
    return to_csv([head, *([stamp(at), at, *map(cells.get, COLUMNS[2:])] for at, cells in rows)])


def _share(chance: Chance | None) -> float | None:
    if chance is None:
        return None
    # Rounding must not turn a near thing into a certainty.
    return min(max(round(chance.share, 4), 0.0001), 0.9999) if 0 < chance.share < 1 else chance.share
