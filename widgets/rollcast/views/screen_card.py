"""The card on air and a scene's title, as the audience sees them."""

from __future__ import annotations

from typing import TypedDict

from rollcast_rules.base.text import text
from rollcast_rules.model.screen_card import ScreenCard

from ..engine.assets import Assets
from ..files.pictures import HANDOUT


class Countdown(TypedDict):
    seconds: int
    until: float | None  # in Unix time, once it runs. A page counts down by its own clock, so the view stands still.


class ScreenCardView(TypedDict):
    title: str | None
    text: str | None
    picture: str | None  # an asset's id
    countdown: Countdown | None
    covers: bool  # it fills the screen, and is not in a corner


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


def picture_problem(assets: Assets, card: ScreenCard) -> str | None:
    problem = assets.problem(card.image, HANDOUT)
    return str(problem) if problem else None
