"""A character's stats in a few words, for the closing card and the recap."""

from __future__ import annotations

from typing import TypedDict

from rollcast_rules.base.text import Phrase, figure, label, signed, text
from rollcast_rules.model.character import pool_label
from rollcast_rules.model.odds import percent

from ..engine.stats import Stats, Throw
from .recap_wording import sentences


class StatsMoment(TypedDict):
    passed: bool
    heading: str
    what: str
    odds: str


class StatsView(TypedDict):
    name: str
    verdict: str  # "cursed", "unlucky", "ordinary", "lucky", "blessed" or, without odds, "unknown"
    stamp: str  # the same in words
    passed: int  # of the rolls with known odds, if there are any
    rolls: int
    expected: float | None
    comparison: str
    rarity: str
    moments: list[StatsMoment]
    losses: str


def stats_view(stats: Stats) -> StatsView:
    known, verdict = len(stats.chances), stats.verdict or "unknown"
    rarity, others = stats.rarity("stats.brief"), len(stats.throws) - known
    losses = [f"{pool_label(pool)}\xa0{signed(-lost)}" for pool, lost in stats.losses.items()]
    return {
        "name": stats.who.name,
        "verdict": verdict,
        "stamp": str(text(f"stats.{verdict}")) if known else "",
        "passed": stats.passed_with_odds if known else stats.passed,
        "rolls": known or others,
        "expected": stats.expected if known else None,
        "comparison": str(text("stats.against" if known else "stats.passes", expected=figure(stats.expected, ".1f"))),
        "rarity": str(text("stats.more", rarity=rarity, count=others) if known and others else rarity)
        if stats.throws
        else "",
        "moments": [_moment(each) for each in (stats.best, stats.worst) if each],
        "losses": " · ".join([*([str(text("stats.down"))] if stats.down else []), *losses]),
    }


def stats_in_words(stats: Stats) -> str:
    view = stats_view(stats)
    moments = ((each["heading"], f"{each['what']} {each['odds']}".strip()) for each in view["moments"])
    told: list[Phrase] = [
        *(text("rolls.one-of", who=heading, details=what) for heading, what in moments),
        view["losses"],
    ]
    return f"{stats.summary} {sentences(filter(None, told))}".strip()


def _moment(throw: Throw) -> StatsMoment:
    result, scene = throw.result, throw.telling.scene_name
    notable = label("level", result.level) if result.level in ("critical", "fumble") else ""
    odds = "" if result.chance is None else text("stats.at", chance=percent(result.chance))
    return {
        "passed": bool(result.passed),
        "heading": str(text("stats.best" if result.passed else "stats.worst")),
        "what": " · ".join(map(str, filter(None, (result.label, scene)))),
        "odds": f"({', '.join(map(str, details))})" if (details := [*filter(None, (notable, odds))]) else "",
    }
