"""What the GM can do in a check."""

from __future__ import annotations

from dataclasses import replace

from ...base import limits
from ...base.errors import PublicRefusal, Refused
from ...base.fields import Fields, whole
from ...base.text import text
from ...dice.faces import Dice
from ...model.character import BONUS
from ...model.scene import Line, PoolChange, Step, Verb, openly
from ...rolls import telling
from ...rolls.second_chances import LUCK, lowered, pushed
from ...systems import RULING, Try
from ...systems.difficulty import Difficulty
from .state import Check


def roll(check: Check, given: Fields, dice: Dice) -> Step:
    """One try. The player may tell its `total`, and the GM may name a `stand_in` for this try alone (C9)."""
    given.allow(("total", "stand_in"))
    check.refuse_if_over()
    stand_in, total = given.get("stand_in", check.rules.attribute_in(check.cast), None), given.values.get("total")
    attempt = (replace(check, stand_in=stand_in) if stand_in else check).next_try
    attempt.refuse_unless_possible()
    if total is not None:
        attempt.with_total(total)  # a wrong one is refused before any die is drawn
        dice.take_none()
    if check.difficulty.dice:
        check = replace(check, difficulty=check.difficulty.thrown(dice))
        attempt = replace(attempt, difficulty=check.difficulty)
    return _after(check, check.system.throw([attempt], dice)[0] if total is None else attempt.with_total(total))


def rule(check: Check, given: Fields, dice: Dice) -> Step:
    """The GM's verdict (C9): on the try that stands, or else in place of a roll."""
    given.allow(("outcome",))
    outcome = given.need("outcome", RULING)
    if outcome == check.outcome:
        return Step(check, Line(""))
    earlier = max(0, check.failures - (check.outcome == "fail"))
    rolled = check.last if check.last and check.last.grade else None
    if rolled is None:
        dice.take_none()
    step = _after(
        replace(check, failures=earlier), (rolled or replace(check.next_try, failures=earlier)).ruled(outcome)
    )
    return replace(step, line=replace(step.line, why=step.line.why[:1], amends=check.last is not None))


def push(check: Check, given: Fields, dice: Dice) -> Step:
    given.allow(())
    again = replace(pushed(check.last or check.next_try, check.character(check.who)), failures=check.failures)
    return _after(check, check.system.throw([again], dice)[0])


def spend_luck(check: Check, given: Fields, dice: Dice) -> Step:
    given.allow(())
    bought = lowered(check.last or check.next_try, check.character(check.who))
    step = _after(replace(check, failures=bought.failures), bought)
    return Step(step.scene, replace(step.line, amends=True), [PoolChange(check.who, LUCK, -bought.luck_spent)])


def roll_difficulty(check: Check, given: Fields, dice: Dice) -> Step:
    given.allow(())
    check.refuse_if_over()
    if not check.difficulty.dice:
        raise Refused("error.no-difficulty-dice")
    difficulty = check.difficulty.thrown(dice, "faces")
    detail = text("log.difficulty-faces", written=difficulty.label, faces=difficulty.faces)
    line = Line(
        text("log.difficulty", value=difficulty.target or 0), (detail,), why=difficulty.reasons(check.system.ladder)
    )
    return Step(replace(check, difficulty=difficulty), line)


def turn_dial(check: Check, given: Fields, dice: Dice) -> Step:
    """Point the dial at a number. A rolled difficulty keeps its dice, and what they showed."""
    given.allow(("to",))
    old, new = check.difficulty, given.need("to", lambda written: check.system.difficulty(written, check.rules))
    if new.number is None or new.rolled or not old.rolled:
        new = replace(new, faces=old.faces) if new.rolled == old.rolled else new
    else:
        new = Difficulty(BONUS(new.number - old.added), old.rolled, faces=old.faces)
    return Step(replace(check, difficulty=new), Line(text("log.difficulty", value=new.label)))


def fresh_roll(check: Check, given: Fields, dice: Dice) -> Step:
    given.allow(())
    check.refuse_if_over()
    if not check.failures:
        raise PublicRefusal("error.nothing-to-refresh")
    why = (
        openly(text("why.fresh-roll", who=check.who), "game"),
        openly(text("why.failures-forgotten", count=check.failures), "house"),
    )
    return Step(replace(check, failures=0, last=None), Line(text("log.fresh-roll", who=check.who), why=why))


def set_failures(check: Check, given: Fields, dice: Dice) -> Step:
    given.allow(("count",))
    count = given.need("count", whole(0, limits.FAILURES))
    after = check if count == check.failures else replace(check, failures=count, last=None)
    return Step(after, Line(text("log.failures", count=count)))


VERBS = {
    "roll": Verb(roll),
    "rule": Verb(rule, while_held=True),
    "push_check": Verb(push, switch="pushing"),
    "spend_luck": Verb(spend_luck, switch="luck"),
    "roll_difficulty": Verb(roll_difficulty),
    "turn_dial": Verb(turn_dial, result=False),
    "fresh_roll": Verb(fresh_roll, result=False),
    "set_failures": Verb(set_failures, result=False),
}


def _after(check: Check, made: Try) -> Step:
    skill = check.system.title(check.skill)
    title, tag = text("log.check", who=check.who, skill=skill), text("log.try", n=check.failures + 1)
    line = Line(title, tuple(telling.details(made)), made.outcome, tag, telling.reasons([made]), (made.result(skill),))
    return Step(replace(check, last=made, failures=check.failures + (not made.passed)), line)
