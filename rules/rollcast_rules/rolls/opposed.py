"""Two tries against each other (R1)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..base.text import label, text
from ..model.scene import Reason
from ..systems import Try


def chances_of(one: Try, other: Try, lead: int) -> tuple[float, float, float]:
    """Returns the first one's chances to win, to tie and to lose. A `lead` other than 0 settles equal ranks."""
    mine, theirs = one.system.ranks(one), other.system.ranks(other)
    wins = losses = equal = mine_below = theirs_below = 0.0
    for rank in sorted({*mine, *theirs}):
        p, q = mine.get(rank, 0.0), theirs.get(rank, 0.0)
        wins, losses, equal = wins + p * theirs_below, losses + q * mine_below, equal + p * q
        mine_below, theirs_below = mine_below + p, theirs_below + q
    return min(1.0, wins + equal * (lead > 0)), equal * (lead == 0), min(1.0, losses + equal * (lead < 0))


def chances_to_win(one: Try, other: Try) -> tuple[float, float]:
    """Returns each one's chance to win. What is left over is the chance that nobody does."""
    return chances_of(one, other, _value(one) - _value(other))[::2]


def decided(tries: Sequence[Try]) -> tuple[Try, ...]:
    """Returns the two, each with how it stands once both are made or the GM has ruled. Neither passes or fails."""
    lead, (one, other) = _lead(tries), tries
    if one.ruling or other.ruling:
        lead = 1 if one.ruling == "pass" or other.ruling == "fail" else -1
    standings = (None, None) if lead is None else (("tie", "tie"), ("won", "lost"), ("lost", "won"))[lead]
    return tuple(
        replace(each, standing=standing, grade=each.grade and each.grade._replace(passed=None))
        for each, standing in zip(tries, standings, strict=True)
    )


def ruled_for(tries: Sequence[Try], winner: int) -> tuple[Try, ...]:
    """Returns the two with the GM's winner, which is no ruling if the dice agree."""
    overruled = _lead(tries) != (1, -1)[winner]
    return decided([replace(e, ruling="pass" if overruled and at == winner else None) for at, e in enumerate(tries)])


def winner_of(tries: Sequence[Try]) -> str | None:
    return next((each.who for each in tries if each.standing == "won"), None)


def reason(tries: Sequence[Try]) -> Reason:
    """Returns why an opposed roll that is decided came out so."""
    first, second = sorted(tries, key=lambda each: each.standing != "won")
    key = "opposed.wins" if first.standing == "won" else "opposed.tie"
    public = Reason(text(key, who=first.who), "house")
    if first.ruling or second.ruling:
        return Reason(text("why.opposed-ruled", who=first.who), "table", public)
    mine, theirs = (label("level", e.level) if e.level and e.system.levels else e.total or 0 for e in (first, second))
    key = "why.opposed-tie" if first.standing == "tie" else f"why.opposed-{'value' if mine == theirs else 'better'}"
    said = text(key, who=first.who, mine=mine, theirs=theirs, value=_value(first), other=_value(second))
    return Reason(said, "house", public)


def _value(attempt: Try) -> int:
    """A modifier is part of the value only where it is no part of the total (S3)."""
    return (attempt.value or 0) + attempt.modifier * attempt.system.TOTAL_IS_DICE


def _lead(tries: Sequence[Try]) -> int | None:
    """Returns 1 if the dice favour the first, −1 the second, and 0 neither. None until both are rolled."""
    ranks = [(each.system.rank(each.grade), _value(each)) for each in tries if each.grade]
    return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1]) if len(ranks) == 2 else None
