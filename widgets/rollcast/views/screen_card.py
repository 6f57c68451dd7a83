"""The card on air and a scene's title, as the audience sees them, and the GM's list of prepared cards."""

from __future__ import annotations

from dataclasses import replace
from typing import TypedDict

from rollcast_rules.base.text import text
from rollcast_rules.model.screen_card import ScreenCard

from ..engine.assets import Assets
from ..engine.core import Engine
from ..files.pictures import HANDOUT


class Countdown(TypedDict):
    seconds: int
    until: float | None  # in Unix time, once it runs. A page counts down by its own clock, so the view stands still.


class ScreenCardView(TypedDict):
    title: str | None
    text: str | None
    picture: str | None  # an asset's id
    countdown: Countdown | None


class SceneTitle(TypedDict):
    step: int  # rises with each title that the audience gets
    name: str


class PreparedCard(TypedDict):
    label: str
    picture: bool
    countdown: int | None
    onAir: bool
    problem: str | None  # with its picture


class CardControls(TypedDict):
    prepared: list[PreparedCard]
    showing: str | None  # what the GM calls the card that is up, also behind a blank
    sceneTitles: bool


def screen_card_view(assets: Assets, card: ScreenCard, until: float | None = None) -> ScreenCardView:
    bare = not (card.title or card.text or card.image)
    return {
        "title": str(text("screen-card.back-soon")) if bare else card.title,
        "text": card.text,
        "picture": assets.get(card.image, HANDOUT),
        "countdown": {"seconds": card.countdown, "until": until} if card.countdown else None,
    }


def picture_problem(assets: Assets, card: ScreenCard) -> str | None:
    problem = assets.problem(card.image, HANDOUT)
    return str(problem) if problem else None


def scene_title(engine: Engine) -> SceneTitle | None:
    air = engine.history.air
    if not air.scene_titles or air.titled not in engine.on_air or engine.game.scenes[air.titled].secret:
        return None
    return {"step": air.titles_shown, "name": engine.game.public(air.titled).name}


def card_controls(engine: Engine) -> CardControls:
    up = engine.history.air.card
    prepared: list[PreparedCard] = [
        {
            "label": each.label,
            "picture": each.image is not None,
            "countdown": each.countdown,
            "onAir": replace(each, name=None) == up,
            "problem": picture_problem(engine.assets, each),
        }
        for each in engine.game.source.cards
    ]
    showing = next((each["label"] for each in prepared if each["onAir"]), up.label if up else None)
    if up and up.label == showing and up.document().keys() == {"countdown"}:
        showing = str(text("ui.break"))  # its length would be misread as the time that is left
    return {"prepared": prepared, "showing": showing, "sceneTitles": bool(engine.history.air.scene_titles)}
