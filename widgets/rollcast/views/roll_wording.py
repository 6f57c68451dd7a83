"""A roll outside a scene in words, for screen readers and the recap. It tells all that it is given."""

from __future__ import annotations

from collections.abc import Iterator

from rollcast_rules.base.text import Phrase, figure, label, listed, text
from rollcast_rules.dice.notation import RolledDie
from rollcast_rules.rolls import telling
from rollcast_rules.systems import Try
from rollcast_rules.systems.notation import Notation

from ..engine.aired import AiredRoll
from .common import drawn_dice
from .recap_wording import sentences, tell_dice

MARKS = ("dropped", "rerolled", "exploded", "added", "success", "failure")
_MOST_TOLD = 30


def tell_roll(roll: AiredRoll, luck: Phrase) -> str:
    """Returns a roll in sentences. `luck` says how unusual the total of some dice notation is."""
    if not roll.tries:
        return str(text("air.gm-rolls"))
    first = roll.tries[0]
    if isinstance(first.system, Notation):
        return sentences(filter(None, (first.system.headline(roll.tries, roll.title), *_thrown(first), luck)))
    against = first.system.against(first.difficulty) if first.difficulty else text("air.secret") if roll.secret else ""
    title = text("recap.with", result=roll.title, detail=against) if against and not roll.opposed else roll.title
    return sentences([title, *(text("rolls.one-of", who=each.who, details=_roller(each)) for each in roll.tries)])


def _roller(attempt: Try) -> tuple[Phrase, ...]:
    if attempt.state != "done":
        return (telling.NOT_DONE[attempt.state],)
    if attempt.system.TOTAL_IS_DICE and attempt.level:
        value, level = (attempt.value or 0) + attempt.modifier, attempt.system.accent(attempt)
        parts: list[Phrase] = [text("rolls.percent", result=attempt.total or 0, value=value, level=level)]
    else:
        parts = tell_dice(drawn_dice(attempt), str(attempt.system.accent(attempt)))
        parts += [text("recap.check.worst-of", count=attempt.failures + 1)] if attempt.failures else []
        parts += [] if attempt.total is None else [text("recap.check.total", total=attempt.total)]
    parts += [text(key) for key, so in (("recap.check.told", attempt.told), ("log.ruled", attempt.ruling)) if so]
    return (*parts, *filter(None, (telling.verdict(attempt), telling.second_chance(attempt), telling.loss(attempt))))


def _thrown(made: Try) -> Iterator[Phrase]:
    if dice := [die for group in (made.grade.groups if made.grade else ()) for die in group.dice]:
        yield text("recap.tray.dice", dice=listed(map(_die, dice[: _MOST_TOLD + 1]), _MOST_TOLD))
    if made.outcome and isinstance(made.system, Notation) and made.system.target:
        yield text("recap.tray.against", verdict=label("outcome", made.outcome), target=made.system.target.worded)
    yield telling.loss(made)


def _die(die: RolledDie) -> Phrase:
    marks = tuple(text(f"recap.tray.{mark}") for mark in MARKS if getattr(die, mark))
    return text("recap.with", result=die.face, detail=marks) if marks else figure(die.face)
