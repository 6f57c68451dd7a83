"""A vote as the audience sees it: counts, and never a viewer's name or words."""

from __future__ import annotations

from typing import Literal, TypedDict

from rollcast_rules.base.text import current_language

from ..engine.ballot import Ballot
from ..engine.scene_odds import SceneOdds
from .brand import BrandView
from .common import OddsView, PricedOption, odds_view, priced_option


class VoteOption(PricedOption):
    word: str  # what to type
    count: int


class VotePrice(TypedDict):
    winner: OddsView
    best: OddsView
    bestKey: str


class VoteView(TypedDict):
    what: str
    about: str
    options: list[VoteOption]
    open: bool
    left: int  # seconds; 0 in the grace period
    seconds: int
    leaders: list[str]
    winner: str | None
    price: VotePrice | None
    chat: bool  # False if only phones can vote
    code: str | None  # the phones' QR code


class VoterView(TypedDict):
    """All that a voter's phone is told."""

    page: Literal["voter"]
    theme: str
    brand: BrandView  # its colours only: a voter's key fetches no file
    vote: VoteView | None
    token: str  # of this vote, so that a late tap can't count in the next
    mine: str | None


def vote_view(ballot: Ballot, odds: SceneOdds) -> VoteView:
    choice, words = ballot.scene.choice, ballot.words.shown
    priced = choice and choice.what in ("risk", "exit") and ballot.now.shows_odds
    outlook = ballot.scene.outlook(odds.get) if priced else None
    chat, code = ballot.invitation()
    return {
        "what": choice.what if choice else "",
        "about": str(ballot.now.name),
        "options": [
            {
                **priced_option(option, outlook.choices if outlook else {}, outlook),
                "word": words[option.key][current_language()],
                "count": ballot.told_counts[option.key],
            }
            for option in ballot.options
        ],
        "open": ballot.stage == "open",
        "left": ballot.seconds_left,
        "seconds": ballot.seconds,
        "leaders": list(ballot.leaders),
        "winner": ballot.winner,
        "price": _price(ballot, odds),
        "chat": chat,
        "code": code if ballot.stage == "open" else None,
    }


def _price(ballot: Ballot, odds: SceneOdds) -> VotePrice | None:
    if ballot.winner is None or not ballot.now.shows_odds:
        return None
    outlook = ballot.scene.outlook(odds.get)
    if outlook is None or outlook.best is None or not {ballot.winner, outlook.best} <= outlook.choices.keys():
        return None
    winner, best = outlook.choices[ballot.winner], outlook.choices[outlook.best]
    best_key = ballot.winner if winner.chance >= best.chance else outlook.best
    return {"winner": odds_view(winner), "best": odds_view(best), "bestKey": best_key}
