"""A tally in a sentence or two, from its graphic alone."""

from __future__ import annotations

from collections.abc import Iterator

from rollcast_rules.base.text import Phrase, label, text

from .views import TallyGraphic


def tally_summary(tally: TallyGraphic) -> Iterator[Phrase]:
    hunters, quarry = tally["hunters"], tally["quarry"]
    yield text("summary.tally", hunters=tuple(hunters["members"]), quarry=tuple(quarry["members"]))
    yield text("spoken.score", hunters=hunters["wins"], quarry=quarry["wins"])
    if tally["tie"]:
        yield text("spoken.slot-tie", n=tally["round"])
    if tally["outcome"]:
        yield text("summary.ending", outcome=label("outcome", tally["outcome"]))
