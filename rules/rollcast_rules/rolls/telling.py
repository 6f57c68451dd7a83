"""Tries as the log tells them, with their results and the reasons for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..base.text import Phrase, label, listed, notation, signed_or_zero, text
from ..model.character import pool_label
from ..model.odds import percent
from ..model.scene import Line, Reason, Result, openly
from ..systems import Try
from ..systems.notation import Notation
from . import opposed
from .loss import HEAVY, costs_the_most
from .roll import Roll, chances

# What is said of a try in each state but "done".
NOT_DONE = {"waiting": text("air.yet-to-roll"), "held": text("air.waiting"), "unable": text("air.cannot-roll")}


def line(roll: Roll, tries: Sequence[Try]) -> Line:
    """Returns the log's line for a step that is about these tries of a roll."""
    if roll.opposed:  # it stands or falls as a whole, and against no difficulty
        tries = [replace(each, difficulty=None) for each in roll.tries]
    alone = len(tries) == 1
    told = [*details(tries[0])] if alone else [text("rolls.one-of", who=e.who, details=_summary(e)) for e in tries]
    results = (Result(each.who, roll.title, each.total, each.outcome) for each in tries if each.state == "done")
    mark = tries[0].outcome if alone else None
    return Line(
        roll.system.headline(tries, roll.title),
        (*told, *filter(None, [winner(tries)])),
        mark,
        why=roll_reasons(roll, tries),
        results=tuple(results),
    )


def results_in_full(tries: Sequence[Try], title: Phrase, *, versus: bool) -> Iterator[Result]:
    """Yields the result of each of a roll's tries, with its dice and its odds. A line does without those."""
    ruled = versus and any(each.ruling for each in tries)
    as_rolled = opposed.decided([replace(each, ruling=None) for each in tries]) if ruled else tries
    for each, chance, own in zip(tries, chances(tries, opposed=versus), as_rolled, strict=True):
        result = each.result(title, chance if versus else None)
        if isinstance(each.system, Notation):  # it has no value, and its odds may be too dear to work out
            result = replace(result, value=None, chance=result.chance or None)
        yield replace(result, by_dice=own.standing) if ruled else result


def details(attempt: Try) -> Iterator[Phrase]:
    if attempt.state != "done":
        yield NOT_DONE[attempt.state]
    if attempt.grade:
        yield from attempt.system.details(attempt)
    if attempt.bonus and not attempt.told:
        yield attempt.system.extra_dice(attempt.bonus)
    if attempt.told:
        yield text("log.told")
    if attempt.ruling:
        yield text("log.ruled")
    yield from filter(None, (second_chance(attempt), loss(attempt)))
    if is_heavy(attempt):
        yield text("loss.heavy", count=HEAVY)


def verdict(attempt: Try) -> Phrase:
    """Returns a try's outcome, unless its level has said as much."""
    said = (attempt.level, attempt.outcome) == ("failure", "fail")
    return label("outcome", attempt.outcome) if attempt.outcome and not said else ""


def is_heavy(attempt: Try) -> bool:
    return attempt.lost is not None and attempt.lost.amount >= HEAVY


def winner(tries: Sequence[Try]) -> Phrase:
    who = opposed.winner_of(tries)
    return text("opposed.wins", who=who) if who else text("opposed.tie") if tries[0].standing else ""


def second_chance(attempt: Try, *, briefly: bool = False) -> Phrase:
    if attempt.second_chance == "push":
        return text("second.pushed", first=attempt.first_total)
    key = "second.some-luck-spent" if not attempt.luck_spent else f"second.luck-{'count' if briefly else 'spent'}"
    return text(key, count=attempt.luck_spent, first=attempt.first_total) if attempt.second_chance else ""


def offer(second: Try) -> Phrase:
    """Returns the name of a second chance with its odds or its price, given the try as it would then be."""
    if second.luck_spent:
        return text("second.spend", count=second.luck_spent)
    return text("second.push-at", chance=percent(second.chance))


def loss(attempt: Try, *, dice: bool = True) -> Phrase:
    """Returns such as "Sanity −4 (1d6: 4)"."""
    if (lost := attempt.lost) is None or not (lost.amount or lost.faces):
        return ""
    key = "loss.rolled" if dice and lost.faces else "loss.amount"
    by = signed_or_zero(-lost.amount)
    return text(key, pool=pool_label(lost.pool), by=by, dice=notation(lost.dice), faces=listed(lost.faces))


def roll_reasons(roll: Roll, tries: Sequence[Try]) -> tuple[Reason, ...]:
    """Returns why these tries came out so, and then why they cost what they did."""
    deciding = reasons(tries) if not roll.opposed else (opposed.reason(roll.tries),) if tries[0].standing else ()
    return (*deciding, *(_loss_reason(each) for each in tries if roll.loss and loss(each)))


def _loss_reason(attempt: Try) -> Reason:
    key = "why.loss-fumble" if costs_the_most(attempt) else "why.loss"
    dice = notation(attempt.lost.dice if attempt.lost else "")
    outcome = label("outcome", attempt.outcome or "")
    said = text(key, who=attempt.who, outcome=outcome, dice=dice, loss=loss(attempt, dice=False))
    return openly(said, "house") if attempt.player else Reason(said, "house")


def _own_reasons(attempt: Try) -> Iterator[Reason]:
    who, first = attempt.who, attempt.first_total
    if attempt.second_chance == "luck":
        said = text("why.luck", who=who, count=attempt.luck_spent, first=first, result=attempt.total or 0)
        bought = Reason(said, "house", Reason(text("why.public-luck", who=who), "house"))
        yield from (*[*attempt.system.reasons(attempt)][: bool(attempt.ruling)], bought)
        return
    if attempt.second_chance:
        yield openly(text("why.push", who=who, first=first, result=attempt.total or 0), "house")
    yield from attempt.system.reasons(attempt)


def reasons(tries: Sequence[Try]) -> tuple[Reason, ...]:
    own = [tuple(_own_reasons(each)) for each in tries if each.state == "done"]
    if len(own) < 2:
        return own[0] if own else ()
    passed, failed = (listed(each.who for each in tries if each.outcome == outcome) for outcome in ("pass", "fail"))
    key = "why.group-split" if passed and failed else "why.group-passes" if passed else "why.group-fails"
    summary = [openly(text(key, passed=passed, failed=failed), "house")] if passed or failed else []
    return tuple(dict.fromkeys((*summary, *(e[0] for e in own), *(one for each in own for one in each[1:]))))


def _summary(attempt: Try) -> tuple[Phrase, ...]:
    return (*details(attempt), *filter(None, [verdict(attempt)]))
