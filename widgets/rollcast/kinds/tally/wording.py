"""A tally in words, from its graphic alone: for screen readers, saved notebooks and the recap."""

from __future__ import annotations

from collections.abc import Iterator

from rollcast_rules.base.text import Phrase, text

from ...views.common import ThrowView
from ...views.recap_wording import Chance, Outcome, RecapWording, chance_of, sentences
from .views import RoundView, TallyGraphic

_ENDINGS = {"escaped": Outcome(text("air.quarry-win"), "quarry"), "caught": Outcome(text("air.hunters-win"), "hunter")}


def tally_summary(tally: TallyGraphic) -> Iterator[Phrase]:
    yield text("summary.tally", hunters=tuple(tally["hunters"]["members"]), quarry=tuple(tally["quarry"]["members"]))
    yield from _progress(tally)


def _progress(tally: TallyGraphic) -> Iterator[Phrase]:
    if last := tally["last"]:
        winner = text(f"spoken.slot-{last['winner'] or 'tie'}", n=tally["round"])
        yield f"{_how(last)} {winner}".strip()
    if tally["hunters"]["wins"] or tally["quarry"]["wins"]:
        yield text("spoken.score", hunters=tally["hunters"]["wins"], quarry=tally["quarry"]["wins"])
    if tally["outcome"]:
        yield sentences([_ENDINGS[tally["outcome"]].name])
    if tally["over"] and tally["late"]:
        yield sentences([text("air.arrive-late", who=tuple(tally["late"]), count=len(tally["late"]))])


def _how(last: RoundView) -> Phrase:
    """Returns how a round was played: by the players' pick at a tie, or else by such rolls as were shown."""
    if last["pick"]:
        pick, notes = text(f"recap.tally.{last['pick']}"), tuple(filter(None, (last["payer"], last["stuntText"])))
        named = text("recap.with", result=pick, detail=notes) if notes else pick
        return text("recap.tally.pick", pick=_with_dice(named, last["stunt"]))
    sides = ((text("recap.tally.hunters"), last["hunters"]), (text("recap.tally.quarry"), last["quarry"]))
    rolls = tuple(_with_dice(side, dice) for side, dice in sides if dice)
    return text("recap.tally.rolls", rolls=rolls) if rolls else ""


def _with_dice(words: Phrase, dice: ThrowView | None) -> Phrase:
    if dice is None or dice["result"] is None:
        return words
    result = text("recap.tally.d100", words=words, result=dice["result"])
    return text("recap.with", result=result, detail=dice["accent"]) if dice["accent"] else result


class TallyWording(RecapWording[TallyGraphic]):
    def progress(self, graphic: TallyGraphic) -> list[Phrase]:
        return [*_progress(graphic)]

    def chance(self, graphic: TallyGraphic) -> Chance | None:
        return chance_of(graphic["outlook"]["odds"]) if graphic["outlook"] else None

    def measure(self, graphic: TallyGraphic) -> Phrase:
        return text(f"recap.tally.{graphic['players']}-measure")

    def outcome(self, graphic: TallyGraphic) -> Outcome | None:
        return _ENDINGS.get(graphic["outcome"] or "")
