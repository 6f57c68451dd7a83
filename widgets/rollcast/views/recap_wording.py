"""Telling a scene from its graphics alone, so that nothing the audience was not shown can get in."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from rollcast_rules.base.text import Phrase, label, text
from rollcast_rules.model.odds import Odds, percent
from rollcast_rules.model.scene import Result

from .common import DrawnDie, Graphic, OddsView

G = TypeVar("G", bound=Graphic)


class Chance(NamedTuple):
    """A chance from 0 to 1 in a recap, with a `margin` if it is an estimate."""

    share: float
    margin: float | None = None

    def __str__(self) -> str:
        if self.margin is None:
            return percent(self.share)
        points = Odds(self.share, False, self.margin).points(0)
        return str(text("odds.estimate-short", chance=percent(self.share), points=points))


class Outcome(NamedTuple):
    """How a scene ended, as a recap names and colours it."""

    name: Phrase
    tone: str = "plain"  # or a colour of the graphics: "pass", "fail", "quarry" or "hunter"


class RecapWording(Generic[G]):
    """How a recap tells a kind of scene. This base works for any kind, since it reads only what every graphic has."""

    def progress(self, graphic: G) -> list[Phrase] | None:
        """Returns the sentences that tell the latest play, dice and all, or None if its results and summary do."""
        return None

    def tell(self, before: G, after: G) -> list[Phrase]:
        """Returns the sentences that one step on screen has made new, or none if it was no step of play."""
        own = ((each, self.progress(each)) for each in (before, after))
        was, now = ([*map(str, [each.get("told", "")] if told is None else told)] for each, told in own)
        new: list[Phrase] = [each for each in now if each and each not in was]
        if after["step"] > before["step"]:
            return new or [" ".join(now) or text("recap.roll", n=after["step"])]
        return new if after["step"] == before["step"] else []

    def tell_step(self, before: G, after: G, results: Sequence[Result]) -> list[Phrase]:
        """Returns what `tell` does, after the results that aired unless `progress` has them."""
        own = [one for each in results for one in each.tries or (each,)] if self.progress(after) is None else []
        return [*filter(None, [sentences(map(_result, own))]), *self.tell(before, after)]

    def chance(self, graphic: G) -> Chance | None:
        """Returns the odds that this graphic shows, if it shows any."""
        return None

    def chance_before(self, before: G, after: G) -> Chance | None:
        """Returns the odds that the step between these two graphics started from."""
        return self.chance(before)

    def measure(self, graphic: G) -> Phrase:
        """Returns what the odds are the chance of, as a title for their curve."""
        return text("recap.odds")

    def outcome(self, graphic: G) -> Outcome | None:
        """Returns how the scene ended, or None while it goes on."""
        return Outcome(text("recap.over")) if graphic["over"] else None


def sentences(parts: Iterable[Phrase]) -> str:
    return " ".join(str(text("recap.sentence", words=each)) for each in parts)


def _result(result: Result) -> Phrase:
    about = ", ".join(map(str, filter(None, (result.who, result.label))))
    words = (label(group, key) for group, key in (("level", result.level), ("outcome", result.outcome)) if key)
    details: tuple[int | str, ...] = (
        *([] if result.total is None else [result.total]),
        *dict.fromkeys(map(str, words)),
    )
    return text("rolls.one-of", who=about, details=details) if details else about


def chance_of(odds: OddsView | None) -> Chance | None:
    return Chance(odds["chance"], odds["margin"]) if odds else None


def tell_dice(dice: Sequence[DrawnDie], accent: str) -> list[Phrase]:
    """Returns the dice that counted, and what is notable in them."""
    faces = tuple(die["face"] for die in dice if die["face"] is not None and not die["dropped"])
    told: list[Phrase] = [text("recap.check.faces", faces=faces, count=len(faces))] if faces else []
    if len(faces) == 2:
        told = [text("recap.check.dice", first=faces[0], second=faces[1])]
    return [*told, accent] if accent else told
