"""All that the audience is told. Every overlay, preview and shared screen is fed from here and nowhere else."""

from __future__ import annotations

from collections import deque
from typing import TypedDict

from rollcast_rules.odds import Outlook
from rollcast_rules.scene import Scene

from ..live import LiveGame
from .common import Graphic
from .kinds import VIEWS
from .sample import sample_game

# The overlay, the preview and a shared screen all ask for the same graphics after each command.
_recent: deque[tuple[Scene, Outlook | None, Graphic]] = deque(maxlen=4)


class AudienceView(TypedDict):
    blank: bool
    layout: str
    theme: str
    sounds: bool
    test: bool
    scenes: list[Graphic]


def audience_view(live: LiveGame) -> AudienceView:
    with live.lock:
        air = live.session.air
        scenes = sample_game().scenes.values() if live.testing else map(live.game.public, live.on_air)
        return {
            "blank": air.blank,
            "layout": air.layout,
            "theme": air.theme,
            "sounds": air.sounds,
            "test": live.testing,
            "scenes": [] if air.blank else [_public_graphic(live, scene) for scene in scenes],
        }


def _public_graphic(live: LiveGame, scene: Scene) -> Graphic:
    odds = scene.show_odds and not scene.secret
    outlook = live.odds.get(scene) if odds else None
    for drawn, its_outlook, graphic in _recent:
        if drawn is scene and its_outlook is outlook:
            return graphic
    graphic = VIEWS[scene.kind].graphic(scene, secret=scene.secret, odds=odds, outlook=outlook)
    _recent.append((scene, outlook, graphic))
    return graphic
