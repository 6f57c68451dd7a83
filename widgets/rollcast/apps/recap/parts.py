"""What a recap is made of before it takes any format, with the wording that the formats share."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from rollcast_rules.base.text import Phrase, signed, text

from ...engine.stats import Stats
from ...views.recap_wording import Chance, Outcome
from .clock import dated, stamp
from .look import PageLook

FEWEST_CHAPTERS = 3  # YouTube ignores a shorter list
MOST_SWINGS = 5
LEAST_SWING = 0.05


@dataclass(frozen=True, eq=False)
class Moment:
    time: datetime
    told: Phrase
    row: str = "moment"  # a scene's own, or else "roll", "card", "mark", "wound" or "fumble"
    aired: bool = True  # in full; always so without spoilers
    before: Chance | None = None  # set for a step that had odds
    after: Chance | None = None
    play: bool = True  # or else its scene only came on air
    # These two are filled in once the video's start and the scenes' last names are known.
    seconds: float = 0
    scene: str = ""

    def __str__(self) -> str:
        return str(self.told if self.aired else text("recap.not-shown", told=self.told))

    @property
    def swing(self) -> float | None:
        return self.after.share - self.before.share if self.before and self.after else None

    @property
    def shift(self) -> str:
        return " → ".join(dict.fromkeys(str(chance) for chance in (self.before, self.after) if chance))

    @property
    def points(self) -> str:
        """The difference of the two odds as they are printed."""
        before, after = (round(100 * chance.share) if chance else 0 for chance in (self.before, self.after))
        return signed(after - before)


@dataclass(frozen=True)
class Passage:
    """One scene with the rolls made meanwhile, the other rolls or the cards. Without a `kind`, a list across them."""

    name: str
    moments: list[Moment]
    kind: Phrase = ""
    measure: Phrase = ""  # what its odds are the odds of
    outcome: Outcome | None = None
    notes: str = ""

    @property
    def curve(self) -> list[tuple[Moment, Chance]]:
        points: list[tuple[Moment, Chance]] = []
        for moment in self.moments:
            # The odds can also move between steps: a retry, a turn of the dial, play off air.
            if moment.before and not (points and math.isclose(points[-1][1].share, moment.before.share)):
                points.append((moment, moment.before))
            if moment.after:
                points.append((moment, moment.after))
        return points

    @property
    def table(self) -> list[Sequence[object]]:
        """The headings, and a row for each moment. The last column is left out where it would be empty."""
        rows = [(stamp(each.seconds), each, each.shift if self.kind else each.scene) for each in self.moments]
        head = [text(f"recap.{key}") for key in ("time", "what", "odds" if self.kind else "scene")]
        columns = 2 + any(last for *_, last in rows)
        return [row[:columns] for row in (head, *rows)]


@dataclass(frozen=True)
class Recap:
    """An evening or, with `evenings`, a season."""

    spoilers: bool
    title: str
    look: PageLook
    files: frozenset[Path]  # the game's own, which it was made from
    began: datetime | None = None
    stats: Sequence[Stats] = ()
    chapters: Sequence[tuple[int, str]] = ()  # each one's second and title
    lists: Sequence[Passage] = ()  # of the marks, and of the wounds and fumbles
    passages: Sequence[Passage] = ()
    evenings: Sequence[Recap] = ()

    @property
    def subtitle(self) -> str:
        about = text("recap.began", time=dated(self.began)) if self.began else text("recap.empty")
        about = text("recap.evenings", count=len(self.evenings)) if self.evenings else about
        return f"{about} {text('recap.spoilers' if self.spoilers else 'recap.spoiler-free')}"

    @property
    def warning(self) -> Phrase:
        return text("recap.few-chapters") if 0 < len(self.chapters) < FEWEST_CHAPTERS else ""

    @property
    def swings(self) -> list[Moment]:
        moments = (each for passage in self.passages for each in passage.moments if abs(each.swing or 0) >= LEAST_SWING)
        return sorted(moments, key=lambda each: (-abs(each.swing or 0), each.seconds))[:MOST_SWINGS]
