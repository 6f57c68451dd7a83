"""The card on air and a scene's title, as the audience sees them."""

from __future__ import annotations

from typing import NotRequired, TypedDict

from rollcast_rules.base.text import text
from rollcast_rules.model.screen_card import ScreenCard

from ..engine.aired import Record
from ..engine.assets import Assets
from ..engine.stats import stats_of
from ..files.pictures import HANDOUT
from .common import PortraitView
from .party import MOST_MEMBERS
from .portraits import portraits_view
from .stats import StatsView, stats_view


class Countdown(TypedDict):
    seconds: int
    until: float | None  # in Unix time, once it runs. A page counts down by its own clock, so the view stands still.


class ScreenCardView(TypedDict):
    title: str | None
    text: str | None
    picture: str | None  # an asset's id
    countdown: Countdown | None
    covers: bool  # it fills the screen, and is not in a corner
    closing: NotRequired[list[StatsView]]  # on the closing card, as are the portraits
    portraits: NotRequired[dict[str, PortraitView]]


class SceneTitle(TypedDict):
    step: int  # rises with each title that the audience gets
    name: str


def screen_card_view(assets: Assets, card: ScreenCard, until: float | None = None) -> ScreenCardView:
    bare = card.covers and not (card.title or card.text or card.image)
    return {
        "title": str(text("screen-card.back-soon")) if bare else card.title,
        "text": card.text,
        "picture": assets.get(card.image, HANDOUT),
        "countdown": {"seconds": card.countdown, "until": until} if card.countdown else None,
        "covers": card.covers,
    }


def closing_card_view(assets: Assets, record: Record) -> ScreenCardView:
    """Returns the stats of the players' characters or, if there are none, of whoever rolled."""
    everyone = stats_of(record)
    shown = ([each for each in everyone if each.who.player] or everyone)[:MOST_MEMBERS]
    card = screen_card_view(assets, ScreenCard(str(text("stats.title")), str(text("stats.empty"))))
    portraits = portraits_view(assets, {each.who.name: each.who.look for each in shown})
    return {**card, "text": None, "closing": [*map(stats_view, shown)], "portraits": portraits} if shown else card
