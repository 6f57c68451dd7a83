"""All that the audience is sent. Every overlay, preview and shared screen is drawn from what aired alone."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from rollcast_rules.base.text import current_language, text
from rollcast_rules.model.odds import Outlook

from ..engine.aired import Aired, AiredScene, Caption, Look
from ..engine.assets import Assets
from ..engine.ballot import Ballot
from ..engine.scene_odds import SceneOdds
from ..engine.verifiable import StreamView
from .brand import BrandView, brand_view
from .common import Graphic
from .party import PartyView, party_view
from .portraits import portraits_view
from .roll import tray_graphic
from .scene_kind import kind_of
from .screen_card import SceneTitle, ScreenCardView, closing_card_view, screen_card_view
from .vote import VoteView, vote_view

# The overlay, the preview and a shared screen all ask for the same graphics after each command.
_recent: deque[tuple[AiredScene, Outlook | None, object, Graphic]] = deque(maxlen=12)


class Broadcast(NamedTuple):
    """What aired, and all that drawing it takes."""

    aired: Aired
    assets: Assets
    odds: SceneOdds
    ballot: Ballot | None
    test: bool  # it is the sample, and no play


class CaptionView(TypedDict):
    step: int  # rises with each caption
    lasting: bool
    heading: str
    text: str
    source: str
    sourceName: str


class AudienceView(TypedDict):
    blank: bool
    layout: str
    theme: str
    brand: BrandView
    sounds: bool
    language: str
    test: bool
    scenes: list[Graphic]
    tray: Graphic | None
    verifiable: StreamView | None
    caption: CaptionView | None
    vote: VoteView | None
    party: PartyView | None
    card: ScreenCardView | None  # while one covers the screen, nothing of play is sent
    sceneTitle: SceneTitle | None


def broadcast_view(broadcast: Broadcast) -> AudienceView:
    aired, assets, odds, ballot, test = broadcast
    card = screen_card_view(assets, aired.card, aired.card_until) if aired.card else None
    return {
        "blank": aired.blank,
        "layout": aired.layout,
        "theme": aired.theme,
        "brand": brand_view(aired.brand, assets, blank=aired.blank),
        "sounds": aired.sounds,
        "language": current_language(),
        "test": test,
        "scenes": [_scene(broadcast, scene) for scene in aired.scenes],
        "tray": None if aired.covered else _tray(broadcast),
        "verifiable": aired.stream,
        "caption": _caption(aired.caption) if aired.caption else None,
        "party": party_view(aired, assets),
        "card": closing_card_view(assets, aired.record) if aired.card and aired.record else card,
        "sceneTitle": {"step": aired.title[0], "name": str(aired.title[1])} if aired.title else None,
        "vote": vote_view(ballot, odds) if ballot and not aired.covered else None,
    }


def _caption(caption: Caption) -> CaptionView:
    return {
        "step": caption.cue,
        "lasting": caption.lasting,
        "heading": str(text("why.heading")),
        "text": str(caption.reason.text),
        "source": caption.reason.source,
        "sourceName": str(text(f"why.source-{caption.reason.source}")),
    }


def _scene(broadcast: Broadcast, scene: AiredScene) -> Graphic:
    graphic: Graphic = {**_drawn(broadcast, scene), "mark": broadcast.aired.marks.get(scene.id)}
    return _with_portraits(broadcast, graphic, broadcast.aired.looks(kind_of(scene.kind).names_pictured(graphic)))


def _tray(broadcast: Broadcast) -> Graphic:
    told = broadcast.aired.roll
    # The sample is half a step on, so that the next real roll is news to an overlay, and the last one is not.
    graphic = tray_graphic(told.roll if told else None, (told.cue if told else 0) + (0.5 if broadcast.test else 0))
    graphic["mark"] = broadcast.aired.marks.get(None)
    return _with_portraits(broadcast, graphic, told.roll.looks if told and told.roll else {})


def _with_portraits(broadcast: Broadcast, graphic: Graphic, looks: Mapping[str, Look]) -> Graphic:
    portraits = portraits_view(broadcast.assets, looks)
    return {**graphic, "portraits": portraits} if portraits else graphic


def _drawn(broadcast: Broadcast, scene: AiredScene) -> Graphic:
    outlook, how = scene.outlook(broadcast.odds.get), (current_language(), kind_of(scene.kind))
    for drawn, its_outlook, its_how, graphic in tuple(_recent):  # a copy, since other games' threads add to it
        if drawn.same_as(scene) and its_outlook is outlook and its_how == how:
            return graphic
    graphic = scene.drawn(kind_of(scene.kind).draw, outlook)
    _recent.append((scene, outlook, how, graphic))
    return graphic
