"""A result's reasons, as users hold them."""

from __future__ import annotations

from dataclasses import dataclass, field

from rollcast_rules.text import speaking, text

from ..live import LiveGame


@dataclass(frozen=True)
class Reason:
    """One line on why a result came out so. `source` is "game", "house" or "table"."""

    text: str
    source: str
    _printed: str = field(compare=False)
    _shown: str = field(compare=False)

    def __str__(self) -> str:
        return self._printed

    def __repr__(self) -> str:
        return self._shown


class Why(tuple[Reason, ...]):
    """A result's reasons, the deciding one first. As a cell's value it shows no secret; `print` shows all."""

    _instead: str | None = None

    def __str__(self) -> str:
        return "\n".join(map(str, self)) or self._instead or ""

    def __repr__(self) -> str:
        # This text is saved in the notebook.
        return self._instead or str(self)


def why_of(live: LiveGame, scene_id: str) -> Why:
    with live.lock, speaking(live.language):
        entry = live.session.latest_result(scene_id)
        secret = entry and (entry.secret or entry.unseen or live.game.scenes[scene_id].secret)
        instead = str(text("why.withheld")) if secret else None if entry else str(text("why.none"))
        reasons = []
        for each in entry.line.why if entry else ():
            printed = str(text("why.line", text=each.text, source=text(f"why.source-{each.source}")))
            reasons.append(Reason(str(each.text), each.source, printed, instead or printed))
        why = Why(reasons)
        why._instead = instead
        return why
