"""A game's broadcast: what aired or, under the Test button, a made-up game that gives nothing of the real one away."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from rollcast_rules.base.frozen import Frozen
from rollcast_rules.base.text import current_language, in_language, text
from rollcast_rules.game.encounter import read_encounter
from rollcast_rules.game.state import Game
from rollcast_rules.model.character import Character
from rollcast_rules.model.scene import Reason

from ..engine.actors import Actor, open_choices
from ..engine.aired import Aired, Caption
from ..engine.core import Engine
from ..engine.dispatch import replay
from ..engine.event import Event
from ..engine.history import History
from .audience import AudienceView, Broadcast, broadcast_view
from .common import Graphic
from .party import MOST_MEMBERS
from .roll import tray_graphic
from .scene_kind import kind_of
from .seat import SeatView, seat_view


def broadcast_of(engine: Engine) -> Broadcast:
    aired = _with_sample(engine) if engine.testing and not engine.aired.blank else engine.aired
    return Broadcast(aired, engine.assets, engine.odds, engine.ballot, engine.testing)


def audience_view(engine: Engine, language: str | None = None) -> AudienceView:
    with engine.lock, in_language(language or engine.overlay_language):
        return broadcast_view(broadcast_of(engine))


def phone_view(engine: Engine, seat: Actor, language: str | None = None) -> SeatView:
    with engine.lock, in_language(language or engine.overlay_language):
        offers = [] if engine.testing else open_choices(engine.aired, seat, engine.overlay_language)
        return seat_view(broadcast_of(engine), engine.aired.players[seat.character], offers)


def sample_graphics() -> list[Graphic]:
    """Returns graphics for trying a look on. The tray's is last."""
    sample = _sample_in(current_language())
    scenes = [each.drawn(kind_of(each.kind).draw, None, odds=each.kind != "chase") for each in sample.scenes]
    return [*scenes, tray_graphic(sample.latest_roll, 1)]


def _with_sample(engine: Engine) -> Aired:
    real, air, sample = engine.aired, engine.history.air, _sample_in(current_language())
    # The party bar is as large as the real one, for placing the source.
    pools = dict.fromkeys(air.party_pools, 50)
    party = (
        Character(str(text("party.sample", number=place + 1)), hp=12 - place, max_hp=12, pools=pools)
        for place in range(min(len(real.players), MOST_MEMBERS) or 4)
    )
    return replace(
        real,
        card=None,
        scenes=sample.scenes,
        marks={},
        roll=sample.roll and replace(sample.roll, cue=engine.history.airing.roll_cue),
        caption=Caption(Reason(text("why.sample"), "game"), -1, lasting=True) if air.captions else None,
        title=None,
        party_pools=air.party_pools if air.party_bar else None,
        players={each.name: each for each in party},
        _cast=Frozen(),
    )


@cache
def _sample_in(_language: str) -> Aired:
    """Returns a chase for the lower third and a check for the corner, each with one roll made, and a tray roll."""
    hero, guard = str(text("default-name.fugitive")), str(text("default-name.pursuer"))
    skills = dict.fromkeys(("running", "climbing", "contortion", "lockpicking"), 6)
    chase = {"kind": "chase", "fugitive": hero, "pursuers": {guard: 10}, "terrain": "alley", "risk": 0}
    check = {"kind": "check", "who": hero, "skill": "lockpicking", "difficulty": "medium"}
    document = {
        "character": [{"name": hero, "player": True, "skills": skills}, {"name": guard, "skills": skills}],
        "scene": [{"name": str(text("sample.chase")), **chase}, {"name": str(text("sample.check")), **check}],
    }
    history = History(Game.of(read_encounter(document)))
    for scene_id, faces in zip(history.game.scenes, ([12], [4, 5]), strict=True):
        replay(history, Event("put_on_air", scene_id, {"beside": True}))
        replay(history, Event("roll", scene_id, faces={"faces": faces}))
    order = {"dice": "2d6+3", "label": str(text("sample.roll")), "target": ">=10"}
    replay(history, Event("roll_dice", args=order, faces={"faces": [3, 5]}))
    return history.airing.now
