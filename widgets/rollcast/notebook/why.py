"""A result's reasons, as users hold them."""

from __future__ import annotations

from dataclasses import dataclass

from rollcast_rules.base.text import in_language, text

from ..engine.core import Engine
from .veil import Veil, Veiled, VeiledText


@dataclass(frozen=True, repr=False)
class Reason(Veiled):
    """One line on why a result came out so. `source` is "game", "house" or "table"."""

    text: str
    source: str


class Why(Veiled, tuple[Reason, ...]):
    """A result's reasons, the deciding one first. As a cell's value it shows no secret; `print` shows all."""


def why_of(engine: Engine, scene_id: str) -> Why:
    with engine.lock, in_language(engine.language):
        entry = engine.history.log.latest_result(scene_id)
        veil = Veil(engine, scene_id, "why.withheld", drawn=bool(entry and (entry.secret or entry.unseen)))
        reasons = []
        for each in entry.line.why if entry else ():
            printed = str(text("why.line", text=each.text, source=text(f"why.source-{each.source}")))
            reasons.append(Reason(VeiledText.of(each.text, veil), each.source)._behind(veil, printed))
        if_none = veil.over("") if entry else text("why.none")
        return Why(reasons)._behind(veil, "\n".join(map(str, reasons)) or if_none)
