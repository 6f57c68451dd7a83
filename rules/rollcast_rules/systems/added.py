"""Checking a dice system that a user brings: as it is registered, and whenever its code runs."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..base.errors import Refused, problem_of, shown
from ..base.text import check_text
from ..dice.faces import Die
from .attempt import Grade
from .difficulty import Difficulty
from .system import DiceSystem, Try

_KEY = re.compile("[a-z0-9]+(-[a-z0-9]+)*")
_MOST_DICE = 100


def checked(system: object) -> DiceSystem:
    """Returns the system with its code guarded, once that has given the odds of a usual try on every rung."""
    if not isinstance(system, DiceSystem):
        raise TypeError(f"{shown(system)} is not a DiceSystem")
    if not isinstance(system.ladder, dict) or not system.ladder or "impossible" in system.ladder:
        raise ValueError('ladder needs a number for each rung but "impossible", as in {"easy": 1, "basic": 2}')
    if isinstance(system.levels, str) or len(set(system.levels)) < len(system.levels):
        raise ValueError('levels is a list of different names, best first, as in ["clean", "costly", "miss"]')
    for key in (system.name, *system.ladder, *system.levels):
        if not (isinstance(key, str) and len(key) <= 40 and _KEY.fullmatch(key)):
            raise ValueError(f"Name a system, its rungs and its levels in a-z, digits and hyphens: {key!r}")
    if any(type(each) is not int for each in (*system.ladder.values(), system.usual_value, system.stunt)):
        raise TypeError("usual_value, stunt and the ladder's numbers must be whole numbers")
    check_text(system.text)

    def dice(attempt: Try) -> Sequence[Die]:
        found = system.dice(attempt)
        if not (isinstance(found, list | tuple) and all(isinstance(each, Die) for each in found)):
            raise TypeError(f"dice must return a list of dice, such as [plain_die(6)] * 2, and not {shown(found)}")
        if not 0 < len(found) <= _MOST_DICE:
            raise ValueError(f"dice must return 1 to {_MOST_DICE} dice, and not {len(found)}")
        return [each if each.owner else replace(each, owner=attempt.who) for each in found]

    def grade(faces: Sequence[int], attempt: Try) -> Grade:
        found = system.grade(faces, attempt)
        if not (isinstance(found, Grade) and type(found.total) is int and isinstance(found.passed, bool)):
            raise TypeError(f"grade must return Grade(a whole number, True or False, a level), and not {found!r}")
        if found.level not in (system.levels or (None,)):
            raise ValueError(f"grade gave the level {found.level!r}, and levels is {list(system.levels)}")
        return found

    safe = replace(system, dice=_guarded(system.name, dice), grade=_guarded(system.name, grade))
    for rung, number in system.ladder.items():
        safe.chance(Try(safe, "", system.usual_value, Difficulty(number, rung=rung)))
    return safe


def _guarded(name: str, code: Callable[..., Any]) -> Callable[..., Any]:
    def run(*args: object) -> Any:
        try:
            return code(*args)
        except Exception as error:
            raise needing(name, Refused("systems.failed", value=shown(name), problem=problem_of(error))) from error

    return run


def needing(name: str, refusal: Refused) -> Refused:
    """Returns the refusal, put down to an added system and never to the journal that is being replayed."""
    refusal.added_kind, refusal.added_to = name, "systems"
    return refusal
