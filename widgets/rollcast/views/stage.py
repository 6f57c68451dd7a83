"""The GM's controls for what is on screen besides play: captions, cards and the party bar."""

from __future__ import annotations

from typing import TypedDict

from rollcast_rules.base.text import text
from rollcast_rules.kinds.registry import KINDS
from rollcast_rules.model.character import HP, pool_label

from ..engine.air import pools_on_offer
from ..engine.airing import Airing
from ..engine.core import Engine
from ..engine.log import LogEntry
from ..files.pictures import HANDOUT
from .party import MOST_MEMBERS


class CaptionControls(TypedDict):
    bar: str | None  # why no reason can be a caption
    offers: list[bool | str]


class PickedCaption(TypedDict):
    entry: int
    reason: int
    text: str


class PartyControls(TypedDict):
    pools: dict[str, str]  # the labels of those on offer, by key
    picked: list[str]
    behind: list[str]  # each value that viewers have yet to be told
    leftOut: int


class PreparedCard(TypedDict):
    label: str
    picture: bool
    countdown: int | None
    covers: bool  # while it is up, as it is shown
    onAir: bool
    problem: str | None  # with its picture


class CardControls(TypedDict):
    prepared: list[PreparedCard]
    showing: str | None  # what the GM calls the card that is up, also behind a blank
    closing: bool  # the card that is up is the closing card
    marks: int


def caption_controls(airing: Airing, entry: LogEntry) -> CaptionControls | None:
    """Returns the offers for an entry's reasons: True captions one as it is, and a text is its public wording."""
    if not entry.line.why:
        return None
    if bar := airing.bar(entry):
        return {"bar": str(text(bar)), "offers": []}
    wordings = ((reason, airing.wording(entry, index)) for index, reason in enumerate(entry.line.why))
    offers = [wording is not None and (wording.text == own.text or str(wording.text)) for own, wording in wordings]
    return {"bar": None, "offers": offers}


def picked_view(airing: Airing) -> PickedCaption | None:
    """Returns which reason the caption is. Only the GM may know: the numbers move with secret play."""
    caption = airing.caption
    if not caption or not caption.lasting:
        return None
    return {"entry": airing.picked.step, "reason": airing.picked.place, "text": str(caption.reason.text)}


def party_controls(engine: Engine) -> PartyControls:
    game, air, untold = engine.game, engine.history.air, engine.history.airing.untold
    told, on_air = untold.as_told(game.people), (game.scenes[each] for each in engine.on_air)
    in_sight = [each.cast.values() for each in on_air if KINDS[each.kind].odds]
    behind = [
        text(
            "party.behind",
            who=true.name,
            pool=pool_label(pool),
            now=true.all_pools[pool],
            shown=told[who].all_pools[pool],
        )
        for who, pool in untold.waiting
        if (true := game.people.get(who))
        and pool in true.all_pools
        and true.written(pool) != told[who].written(pool)
        # Nobody is shown a non-player's hit points, unless a scene's odds count on them.
        and (true.player or pool != HP or any(true in cast for cast in in_sight))
    ]
    offered = pools_on_offer(game, air)
    return {
        "pools": {each: str(pool_label(each)) for each in offered},
        "picked": [each for each in offered if each in air.party_pools],
        "behind": [str(each) for each in behind],
        "leftOut": max(0, sum(each.player for each in game.cast.values()) - MOST_MEMBERS),
    }


def card_controls(engine: Engine) -> CardControls:
    up = engine.history.air.card
    prepared: list[PreparedCard] = [
        {
            "label": each.label,
            "picture": each.image is not None,
            "countdown": each.countdown,
            "covers": (up if up and each.is_shown_as(up) else each).covers,
            "onAir": each.is_shown_as(up),
            "problem": engine.assets.problem(each.image, HANDOUT),
        }
        for each in engine.game.source.cards
    ]
    showing = next((each["label"] for each in prepared if each["onAir"]), up.label if up else None)
    if up and up.label == showing and up.document().keys() == {"countdown"}:
        showing = str(text("ui.break"))  # its length would be misread as the time that is left
    return {
        "prepared": prepared,
        "showing": str(text("ui.stats")) if up and up.closing else showing,
        "closing": bool(up and up.closing),
        "marks": len(engine.history.bookmarks),
    }
