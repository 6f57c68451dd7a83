"""Why a tally's round came out as it did (T1 to T10)."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...base.text import Phrase, Text, figure, label, listed, text
from ...model.house import USUAL
from ...model.scene import Reason, Source, house_if, openly
from ...systems import Try
from .state import ROUNDS, SIDES, TO_WIN, Round, Side, Tally, other

_NAMED = 4  # a line names no more characters than this


def of_round(before: Tally, after: Tally) -> tuple[Reason, ...]:
    played = after.rounds[-1]
    reasons = [_winner(before, played)]
    if played.winner is None:
        reasons.append(openly(text("why.tie-pick"), "game"))
    reasons += map(before.system.why_grade, (played.hunters, played.quarry))
    reasons += _extra_dice(before, played.hunters if before.players == "hunters" else played.quarry)
    for side in SIDES:
        reasons += _line_up(before, side)
    return _with_score(before, after, reasons)


def of_pick(before: Tally, after: Tally) -> tuple[Reason, ...]:
    played = after.rounds[-1]
    who = played.payer or (played.stunt.who if played.stunt else before.picker)
    side = text(f"why.to-{played.winner}")
    if stunt := played.stunt:
        verdict = "passes" if stunt.passed else "fails"
        under = stunt.system.TOTAL_IS_DICE
        said = text(
            f"why.stunt-{verdict}",
            who=who,
            result=stunt.total or 0,
            value=(stunt.value if under else stunt.target) or 0,
            level=stunt.system.accent(stunt) or label("outcome", stunt.outcome or ""),
            side=side,
        )
        reasons = [
            Reason(said, "game", Reason(text(f"why.public-stunt-{verdict}", side=side), "game")),
            stunt.system.why_grade(stunt),
            Reason(text("why.stunt-value", value=stunt.system.written(stunt.value or 0)), "house"),
        ]
    elif played.pick == "spend":
        cost, hp = before.house.hp_cost, before.character(who).hp or 0
        source: Source = "game" if cost == USUAL.hp_cost else "table"
        public = Reason(text("why.public-spend", side=side), "game")
        reasons = [
            Reason(text("why.spend", who=who, cost=cost, side=side), source, public),
            Reason(
                text(
                    "why.roller-pays" if who == before.picker else "why.other-pays", who=who, before=hp, after=hp - cost
                ),
                "house",
            ),
        ]
    else:
        reasons = [openly(text("why.concede", round=len(after.rounds), side=side), "game")]
    return _with_score(before, after, reasons)


def of_stop(tally: Tally) -> tuple[Reason, ...]:
    said = text("why.stopped", most=max(tally.score), least=min(tally.score), side=_leader(tally))
    return (openly(said, "house"), *_aftermath(tally))


def of_turning(who: str, back: bool) -> tuple[Reason, ...]:
    return (openly(text("why.turns-back" if back else "why.keeps-going", who=who), "game"),)


def of_split(tally: Tally) -> tuple[Reason, ...]:
    reasons = [
        openly(text("why.split", count=len(tally.split_into)), "game"),
        openly(text("why.split-afresh"), "house"),
    ]
    if tally.unfollowed:
        reasons.append(openly(text("why.unfollowed", who=listed(tally.unfollowed, _NAMED)), "house"))
    return tuple(reasons)


def _name(roll: Try) -> Phrase:
    """Returns what a roll is ranked by: its level, or else its total."""
    return label("level", roll.level) if roll.level and roll.system.levels else figure(roll.total or 0)


def _leader(tally: Tally) -> Text:
    return text("why.to-hunters" if tally.outcome == "caught" else "why.to-quarry")


def _winner(tally: Tally, played: Round) -> Reason:
    best, worst = (played.quarry, played.hunters) if played.winner == "quarry" else (played.hunters, played.quarry)
    level, tiebreak = _name(best), house_if(tally.house.tiebreak == USUAL.tiebreak)
    if played.winner is None:
        public = Reason(text("why.public-tie"), "house")
        if tally.house.tiebreak == "value":
            return Reason(text("why.tie-on-value", level=level, value=best.value or 0), tiebreak, public)
        key = "why.tie" if tally.system.levels else "why.tie-on-total"
        return Reason(text(key, first=best.total or 0, second=worst.total or 0, level=level), tiebreak, public)
    # The audience must not learn that it went to the higher value.
    public = Reason(text(f"why.public-round-{played.winner}"), "house")
    if level == _name(worst):
        said = text("why.round-on-value", who=best.who, level=level, value=best.value or 0, other=worst.value or 0)
        return Reason(said, tiebreak, public)
    key = "why.round" if tally.system.levels else "why.round-on-total"
    said = text(key, who=best.who, level=level, result=best.total or 0, lower=_name(worst), other=worst.total or 0)
    return Reason(said, "house", public)


def _extra_dice(tally: Tally, roll: Try) -> Iterator[Reason]:
    rules, extra = tally.rules, tally.extra_dice(tally.players)
    own, theirs = tally.teams[tally.players].move, tally.teams[other(tally.players)].move
    if own == theirs:
        yield Reason(text("why.move-level", move=own), "game")
        return
    kind = "bonus" if own > theirs else "penalty"
    if extra:
        yield Reason(text(f"why.move-{kind}", own=own, other=theirs), "game")
    usual = (rules.dice_per_point, rules.dice_cap) == (USUAL.dice_per_point, USUAL.dice_cap)
    said = text(
        f"why.dice-{kind}", count=abs(extra), lead=abs(own - theirs), each=rules.dice_per_point, most=rules.dice_cap
    )
    yield Reason(said, house_if(usual))
    if extra:
        yield from (replace(each, public=None) for each in roll.system.why_kept(roll))


def _line_up(tally: Tally, side: Side) -> Iterator[Reason]:
    team, system = tally.teams[side], tally.system
    who, key, what, value = team.roller, team.rolls_on, system.title(team.source), system.written(team.value)
    driving = tally.driver_of(side) is not None
    rule = "why.drives" if driving else "why.rolls" if len(team.members) > 1 else "why.rolls-alone"
    yield Reason(text(rule, who=who, value=value, what=what), "house" if driving else "game")
    values = [found.value for name in team.members if (found := tally.value_of(name, key))]
    if not driving and values.count(team.value) > 1:
        yield Reason(text("why.first-listed", who=who, value=value), "house")
    if team.source not in system.sheet(tally.character(who)):
        said = text("why.usual-value", who=who, what=what, value=value)
        yield Reason(said, house_if(USUAL.percent.get(team.source, 0) == team.value))
    if team.out:
        out = listed(team.out, _NAMED)
        public = Reason(text(f"why.public-{side}-out", who=out), "game")
        yield Reason(text(f"why.{side}-out", who=out, move=team.move), "game", public)
    if side in tally.move:
        yield Reason(text("why.vehicle", side=text(f"side.{side}"), move=team.move), "house")
    elif slowed := [name for name in team.members if tally.character(name).move != team.move]:
        yield Reason(text("why.stays", who=listed(slowed, _NAMED), move=team.move), "game")


def _with_score(before: Tally, after: Tally, reasons: list[Reason]) -> tuple[Reason, ...]:
    most, least = max(after.score), min(after.score)
    if after.over:
        final = openly(text("why.final", most=most, least=least, side=_leader(after)), "game")
        return (final, *reasons, *_aftermath(after))
    if after.outcome and not before.outcome:
        said = text("why.clinched", wins=TO_WIN, rounds=ROUNDS, most=most, least=least, side=_leader(after))
        reasons.insert(1, openly(said, "house"))
    return tuple(reasons)


def _aftermath(tally: Tally) -> Iterator[Reason]:
    yield openly(text(f"why.after-{tally.outcome}"), "game")
    if tally.late:
        yield openly(text("why.late", who=listed(tally.late, _NAMED)), "game")
