"""A card's line in the log, with its results and the reasons for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..base.text import Phrase, label, listed, text
from ..kinds.check import Check
from ..kinds.check import why as check_why
from ..kinds.tally.why import level_reason
from ..model.scene import Line, Reason, Result, openly
from .card import Card, PercentTry, Roller


def title(card: Card, rollers: Sequence[Roller]) -> Phrase:
    return text("rolls.title", who=listed(each.name for each in rollers), value=card.order.title)


def line(card: Card, rollers: Sequence[Roller]) -> Line:
    """`rollers` are those whom this step is about."""
    done = [each for each in rollers if each.outcome]
    alone = len(rollers) == 1
    details = [
        part
        for each in rollers
        for part in (_details(each) if alone else [text("rolls.one-of", who=each.name, details=_summary(each))])
    ]
    if not card.revealed:
        hidden = "tray.silent" if card.order.visibility == "silent" else "tray.hidden"
        details.append(text("rolls.verdict-held" if card.dice_shown else hidden))
    results = (Result(each.name, card.order.title, each.total, each.outcome, _shows_total(each)) for each in done)
    mark = rollers[0].outcome if alone else None
    return Line(title(card, rollers), tuple(details), mark, why=reasons(rollers), results=tuple(results))


def reasons(rollers: Sequence[Roller]) -> tuple[Reason, ...]:
    own = [tuple(_reasons(each)) for each in rollers if each.outcome]
    if len(own) < 2:
        return own[0] if own else ()
    passed = listed(each.name for each in rollers if each.outcome == "pass")
    failed = listed(each.name for each in rollers if each.outcome == "fail")
    key = "why.group-split" if passed and failed else "why.group-passes" if passed else "why.group-fails"
    summary = openly(text(key, passed=passed, failed=failed), "house")
    return tuple(dict.fromkeys((summary, *(each[0] for each in own), *(one for each in own for one in each[1:]))))


def _shows_total(roller: Roller) -> bool:
    # A d100's total is its dice, and tells nothing of the value.
    return roller.player or isinstance(roller.attempt, PercentTry)


def _summary(roller: Roller) -> tuple[Phrase, ...]:
    attempt = roller.attempt
    level = attempt.last.level if isinstance(attempt, PercentTry) and attempt.last else None
    said = (level, roller.outcome) == ("failure", "fail")
    return (*_details(roller), *([label("outcome", roller.outcome)] if roller.outcome and not said else []))


def _details(roller: Roller) -> Iterator[Phrase]:
    attempt = roller.attempt
    if roller.outcome is None:
        yield text("air.yet-to-roll" if roller.able else "air.cannot-roll")
    elif isinstance(attempt, Check) and attempt.last:
        yield attempt.last.sum_line
        if attempt.last.tries > 1:
            yield text("log.worst-of", count=attempt.last.tries)
        if attempt.last.told:
            yield text("log.told")
    elif isinstance(attempt, PercentTry) and (last := attempt.last):
        yield text("rolls.percent", result=last.result, value=last.value, level=label("level", last.level))
        if attempt.asked != "regular":
            yield text("rolls.asked", level=label("level", attempt.asked))
        if attempt.told:
            yield text("log.told")
    if attempt.ruling:
        yield text("log.ruled")


def _reasons(roller: Roller) -> Iterator[Reason]:
    attempt = roller.attempt
    if isinstance(attempt, PercentTry):
        yield from _percent_reasons(attempt, player=roller.player)
    elif attempt.ruling or attempt.last is None:
        yield from check_why.of_ruling(attempt)
    else:
        yield from check_why.of_roll(replace(attempt, failures=attempt.last.tries - 1), attempt.last)


def _percent_reasons(attempt: PercentTry, *, player: bool) -> Iterator[Reason]:
    who, last, verdict = attempt.who, attempt.last, "passes" if attempt.outcome == "pass" else "fails"
    if last is None:
        public = Reason(text(f"why.public-verdict-{verdict}", who=who), "game")
        yield Reason(text(f"why.check-ruled-{verdict}", who=who), "table", public)
        return
    public = Reason(text(f"why.public-d100-{verdict}", who=who, result=last.result), "house")
    said = text(
        f"why.d100-ruled-{verdict}" if attempt.ruling else f"why.d100-{verdict}",
        who=who,
        result=last.result,
        value=last.value,
        level=label("level", last.level),
        asked=label("level", attempt.asked),
    )
    yield Reason(said, "table" if attempt.ruling else "house", public)
    level = level_reason(last)
    yield openly(level.text, level.source) if player else level
    if attempt.told:
        yield openly(text("why.told", who=who), "game")
    elif attempt.bonus:
        key = "why.kept-bonus" if attempt.bonus > 0 else "why.kept-penalty"
        yield openly(text(key, who=who, values=last.readings, result=last.result), "house")
