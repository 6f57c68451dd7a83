"""Wording that the formats share."""

from __future__ import annotations

from collections.abc import Sequence

from rollcast_rules.base.text import signed, text

from ...engine.stats import Stats
from ...views.recap_wording import sentences
from ...views.stats import stats_view
from .clock import dated
from .story import Moment, Recap, Story

FEWEST_CHAPTERS = 3  # YouTube ignores a shorter list


def words(key: str) -> str:
    return str(text(f"recap.{key}"))


def subtitle(recap: Recap) -> str:
    began = [str(text("recap.began", time=dated(recap.began)))] if recap.began else []
    evenings = [str(text("recap.evenings", count=len(recap.evenings)))] if recap.evenings else []
    return " ".join([*evenings, *began, words("spoilers" if recap.spoilers else "spoiler-free")])


def chapters_warning(recap: Recap) -> str | None:
    return words("few-chapters") if 0 < len(recap.chapters) < FEWEST_CHAPTERS else None


def is_empty(recap: Recap) -> bool:
    return not (recap.began or recap.evenings)


def lists(recap: Recap) -> list[tuple[str, Sequence[Moment]]]:
    """Returns the headings and the moments of the lists that go before the scenes."""
    return [(words(key), each) for key, each in (("marks", recap.marks), ("wounds", recap.wounds)) if each]


def tell_stats(stats: Stats) -> str:
    view = stats_view(stats)
    moments = (
        text("rolls.one-of", who=e["heading"], details=f"{e['what']} {e['odds']}".strip()) for e in view["moments"]
    )
    return f"{stats.summary} {sentences(filter(None, (*moments, view['losses'])))}".strip()


def told(moment: Moment) -> str:
    return moment.told if moment.aired else str(text("recap.not-shown", told=moment.told))


def shift(moment: Moment) -> str:
    return " → ".join(dict.fromkeys(str(chance) for chance in (moment.before, moment.after) if chance))


def points(moment: Moment) -> str:
    # The difference of the two figures as they are printed.
    before, after = (round(100 * chance.share) if chance else 0 for chance in (moment.before, moment.after))
    return signed(after - before if moment.swing else 0)


def measured(story: Story, odds: str) -> str:
    return str(text("recap.measured", measure=story.measure, odds=odds))


def has_odds(story: Story) -> bool:
    return any(moment.after for moment in story.moments)
