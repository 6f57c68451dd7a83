"""A chase in words, from its graphic alone: for screen readers, saved notebooks and the recap."""

from __future__ import annotations

from collections.abc import Iterator

from rollcast_rules.base.text import Phrase, signed_or_zero, text

from ...views.common import label_phrase
from ...views.recap_wording import Chance, Outcome, RecapWording, chance_of
from .views import AttemptView, ChaseGraphic


def chase_summary(chase: ChaseGraphic) -> Iterator[Phrase]:
    gaps = (f"{e['name']} ({text('unit.metres', value=e['gap'])})" for e in chase["pursuers"] if not e["out"])
    pursuers = tuple(gaps) or tuple(each["name"] for each in chase["pursuers"])
    yield text("summary.chase", fugitive=(chase["fugitive"], *chase["companions"]), pursuers=pursuers)
    yield from _play(chase)
    if chase["outcome"]:
        nearest = min(chase["pursuers"], key=lambda each: (bool(each["out"]), each["gap"]))["name"]
        yield text("recap.sentence", words=text(f"air.{chase['outcome']}-{chase['cause']}", who=nearest))


def _play(chase: ChaseGraphic) -> Iterator[Phrase]:
    who, turn, route, fatigue = chase["fugitive"], chase["last"], chase["route"], chase["fatigue"]
    terrain, legs = label_phrase(chase["terrain"]["name"]), route["path"][1:] if route else []
    if not legs:
        yield text("summary.terrain", terrain=terrain)
    if turn:
        key = "spoken.obstacle" if turn["named"] else "recap.chase.turn"
        yield text(key, n=chase["turn"], risk=signed_or_zero(turn["risk"]), obstacle=label_phrase(turn["obstacle"]))
        for way in (each["name"] for each in turn["ways"] if each["key"] == turn["way"] and turn["attempts"]):
            yield text("recap.chase.way", way=label_phrase(way), attempts=tuple(map(_attempt, turn["attempts"])))
    if legs:
        yield text("recap.chase.leg", leg=legs[-1], terrain=terrain)
    if route and route["exits"]:
        yield text("summary.fork", legs=tuple(each["name"] for each in route["exits"]))
    if fatigue and fatigue["left"] < fatigue["most"]:
        yield text("recap.chase.fatigue", who=who, left=fatigue["left"])
    yield from (text("recap.chase.out", who=each["name"]) for each in chase["pursuers"] if each["out"])
    if chase["outcome"]:
        yield text("recap.chase.escapes" if chase["outcome"] == "escaped" else "recap.chase.is-caught", who=who)


def _attempt(attempt: AttemptView) -> Phrase:
    result = text("recap.chase.passes" if attempt["passed"] else "recap.chase.fails", who=attempt["name"])
    total, modifier = attempt["total"], attempt["modifier"]
    if total is None:
        return result
    detail = text("recap.chase.modified", total=total, modifier=signed_or_zero(modifier)) if modifier else total
    return text("recap.with", result=result, detail=detail)


class ChaseWording(RecapWording[ChaseGraphic]):
    def progress(self, graphic: ChaseGraphic) -> list[Phrase]:
        gaps = [each["gap"] for each in graphic["pursuers"] if not (each["out"] or graphic["outcome"])]
        return [*_play(graphic), *([text("spoken.gap", who=graphic["fugitive"], gap=min(gaps))] if gaps else [])]

    def chance(self, graphic: ChaseGraphic) -> Chance | None:
        return chance_of(graphic["odds"])

    def measure(self, graphic: ChaseGraphic) -> Phrase:
        return text("recap.chase.measure", who=graphic["fugitive"])

    def outcome(self, graphic: ChaseGraphic) -> Outcome | None:
        ending = graphic["outcome"]
        return Outcome(text(f"outcome.{ending}"), "quarry" if ending == "escaped" else "hunter") if ending else None
