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

    @property
    def exact(self) -> bool:
        """Whether it was worked out, and not estimated."""
        return self.margin is None

    def __str__(self) -> str:
        if self.exact:
            return percent(self.share)
        points = Odds(self.share, False, self.margin).points(0)
        return str(text("odds.estimate-short", chance=percent(self.share), points=points))


class Outcome(NamedTuple):
    """How a scene ended, as a recap names and colours it."""

    name: Phrase
    tone: str = "plain"  # or a colour of the graphics: "pass", "fail", "quarry" or "hunter"


class RecapWording(Generic[G]):
    """How a recap tells a kind of scene. This base works for any kind, since it reads only what every graphic has."""

    def tell(self, before: G, after: G) -> list[Phrase]:
        """Returns the sentences for one change on screen, or none if it was no step of play."""
        told = str(after.get("told", ""))
        if after["step"] > before["step"]:
            return [told or text("recap.roll", n=after["step"])]
        return [told] if told != before.get("told", "") and after["step"] == before["step"] else []

    def tell_step(self, before: G, after: G, results: Sequence[Result]) -> list[Phrase]:
        """Returns what `tell` does. Unless a kind has its own, the results that aired come first."""
        own = [] if type(self).tell is not RecapWording.tell else [one for e in results for one in e.tries or (e,)]
        return [*filter(None, [sentences(map(_result, own))]), *self.tell(before, after)]

    def tell_split(self, whole: G, parts: Sequence[G]) -> list[Phrase]:
        """Returns the sentences for a scene that gave way to its parts, of which these are on screen."""
        return [sentences([text("recap.split")])]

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
