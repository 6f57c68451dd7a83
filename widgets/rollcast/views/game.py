"""The whole game as the GM sees it, whichever scene they have open."""

from __future__ import annotations

from typing import TypedDict

from rollcast_rules.systems.d100 import CHARACTERISTICS

from ..engine.core import Engine
from ..engine.verifiable import StreamView, stream_view
from .audience import AudienceView
from .broadcast import audience_view
from .common import Switches
from .gm import (
    FileQuestion,
    HistoryView,
    Tab,
    Vocabulary,
    history_view,
    questions_view,
    tab_view,
    vocabulary_view,
)
from .stage import CardControls, PartyControls, PickedCaption, card_controls, party_controls, picked_view
from .tray import TrayControls, switches_view, tray_controls

_SETTINGS = ("captions", "party_bar", "scene_titles", "seat_dice", "seat_rolls")


class GameView(TypedDict):
    title: str
    tabs: list[Tab]
    audience: AudienceView
    firstOnAir: str | None  # by id, since viewers may not know its name
    overlayLanguage: str | None
    settings: dict[str, bool]  # the stage's own switches, as `set_stage` names them
    captioned: PickedCaption | None
    vocabulary: Vocabulary
    history: HistoryView
    tray: TrayControls
    characteristics: list[str]
    standing: list[str]  # the players who are not down
    screenCards: CardControls
    partyBar: PartyControls
    switches: Switches
    verifiable: StreamView | None
    proofs: list[str]  # the phrase of each run of verifiable dice that has ended
    notices: dict[str, str]  # by subject
    questions: list[FileQuestion]
    journal: str | None


def game_view(engine: Engine) -> GameView:
    game, on_air, airing = engine.game, engine.on_air, engine.history.airing
    return {
        "title": game.source.title,
        "tabs": [tab_view(engine, scene_id, on_air) for scene_id in game.scenes],
        "audience": audience_view(engine),
        "firstOnAir": next((each.id for each in engine.aired.scenes if not engine.testing), None),
        "overlayLanguage": engine.history.air.language,
        "settings": {name: bool(getattr(engine.history.air, name)) for name in _SETTINGS},
        "captioned": picked_view(airing),
        "vocabulary": vocabulary_view(game),
        "history": history_view(engine.history),
        "tray": tray_controls(engine),
        "characteristics": ["con", *CHARACTERISTICS],
        "standing": [each.name for each in game.cast.values() if each.player and not game.rules.is_down(each)],
        "screenCards": card_controls(engine),
        "partyBar": party_controls(engine),
        "switches": switches_view(engine.history.air),
        "verifiable": stream_view(engine.history.stream),
        "proofs": [proof["phrase"] or "" for proof in engine.history.proofs],
        "notices": {subject: str(notice) for subject, notice in engine.notices.items()},
        "questions": questions_view(game),
        "journal": engine.journal.path.name if engine.journal else None,
    }
