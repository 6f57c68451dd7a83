"""What the bench tells of a scene, besides its odds."""

from typing import TypeAlias, TypedDict

from rollcast_rules.base.fields import Document

from .common import OddsView

# A label, its odds, whether they are those in force, and a note.
Figure: TypeAlias = tuple[str, OddsView, bool, str]


class LengthView(TypedDict):
    bars: list[tuple[int, int, float]]  # the chance that a chase ends from one turn to another
    median: int
    seconds: int
    spread: str


class Facts(TypedDict, total=False):
    sentences: list[str]
    figures: list[Figure]
    length: LengthView
    legs: dict[str, OddsView]  # by name: the chance to escape on a route that takes this leg
    refuge: Document | None  # the changes that would shorten a long chase
