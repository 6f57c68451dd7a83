"""The bench's tables as rows for a spreadsheet. A chance is a number from 0 to 1, unrounded."""

from __future__ import annotations

from collections.abc import Iterable

from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import text
from rollcast_rules.model.odds import Odds
from rollcast_rules.model.scene import Scene

Rows = list[list[object]]


def sweep_rows(kind: str, sweep: Document) -> Rows:
    """The map as it is drawn, once for each try, risk or treatment of ties."""
    cells = [cell for layer in sweep["layers"].values() for row in layer for cell in row]
    estimated = any(cell["margin"] is not None for cell in cells)
    header: list[object] = [text(f"prep.{kind}.layer"), sweep["rowTitle"], text(f"prep.{kind}.number")]
    header += [text(f"prep.{kind}.column", value=label) for _, label in sweep["columns"]]
    rows = [header + ([text("prep.margin"), text("prep.policy")] if estimated else [])]
    for key, layer in sweep["layers"].items():
        worded = sweep["layerNames"][key] if kind == "check" else text(f"odds.ties.{key}")
        name = int(key) if key.lstrip("-").isdigit() else worded
        for row, line in zip(sweep["rows"], layer, strict=True):
            label = row["key"] if isinstance(row["key"], int) else row["label"]
            chances = [cell["chance"] for cell in line] + [None] * (len(sweep["columns"]) - len(line))
            rows.append([name, label, row["number"], *chances])
            if estimated:
                estimates = [(cell["margin"], cell["policy"]) for cell in line if cell["margin"] is not None]
                rows[-1] += max(estimates, default=(None, None))
    return rows


def scene_rows(scenes: Iterable[tuple[Scene, Odds]]) -> Rows:
    header: list[object] = [text("prep.scene"), text("field.kind")]
    header += [text("prep.chance"), text("prep.margin"), text("prep.policy")]
    return [header] + [
        [scene.name, text(f"kind.{scene.kind}"), odds.chance, odds.margin, odds.policy] for scene, odds in scenes
    ]
