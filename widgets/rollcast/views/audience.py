"""All that the audience is told. Every overlay, preview and shared screen is fed from here and nowhere else."""

from __future__ import annotations

from typing import TypedDict

from ..live import LiveGame
from .common import Graphic
from .kinds import VIEWS


class AudienceView(TypedDict):
    blank: bool
    layout: str
    scenes: list[Graphic]


def audience_view(live: LiveGame) -> AudienceView:
    with live.lock:
        air = live.session.air
        scenes = [] if air.blank else [_public_graphic(live, scene_id) for scene_id in live.on_air]
        return {"blank": air.blank, "layout": air.layout, "scenes": scenes}


def _public_graphic(live: LiveGame, scene_id: str) -> Graphic:
    scene = live.game.public(scene_id)
    odds = scene.show_odds and not scene.secret
    outlook = live.odds.get(scene) if odds else None
    return VIEWS[scene.kind].graphic(scene, secret=scene.secret, odds=odds, outlook=outlook)
