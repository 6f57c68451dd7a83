"""The odds of a check, its sweep and its knobs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from ...base import limits
from ...base.errors import Refused
from ...base.text import Phrase, label, signed_or_zero, text
from ...model.house import IMPOSSIBLE, HouseRules
from ...model.knob import Knob, Setting
from ...model.odds import Odds, Outlook
from ...systems import Try, table_system
from ...systems.adding import Adding
from ...systems.difficulty import Difficulty
from .state import Check


def outlook(check: Check) -> Outlook:
    return Outlook(Odds(1.0 if check.over else check.next_try.chance))


def check_grid(rules: HouseRules, try_number: int = 1, bonus: int = 0) -> dict[str, dict[int, Odds]]:
    """Returns the odds by rung, then by value. A rung has none if it is impossible, or would take too many dice."""
    system = table_system(rules)
    grid: dict[str, dict[int, Odds]] = {rung: {} for rung in (*system.rungs(rules), IMPOSSIBLE)}
    for rung, value in product(system.rungs(rules), system.mapped):
        attempt = Try(system, "", value, system.difficulty(rung, rules), bonus=bonus, failures=try_number - 1)
        with suppress(Refused):
            grid[rung][value] = Odds(attempt.chance)
    return grid


def knobs(check: Check) -> Mapping[str, Knob]:
    offered: dict[str, Knob] = {"difficulty": _numbers if check.system.added else _rungs, "modifier": _modifiers}
    return offered if check.skill in check.character(check.who).pools else offered | {"skill": _skills}


def _around(check: Check, now: int, sign: int) -> Sequence[int]:
    """From `now` to past both ends of the span in which the odds move. `sign` is 1 for a bonus, −1 for a target."""
    system, own = check.system, (check.next_try.value or 0) + check.modifier
    if not isinstance(system, Adding):
        return sorted({now, *(now + value - own for value in system.tuned)})
    short, dice = (check.difficulty.target or 0) - own, check.difficulty.rolled if check.difficulty.dice else None
    low, high = (dice.min, dice.max) if dice else (0, 0)
    ends = (now, now + sign * (short + low - system.sums[-1] - 1), now + sign * (short + high + 1))
    return range(max(min(ends), -limits.BONUS), min(max(ends), limits.BONUS) + 1)


def _difficulty(check: Check, difficulty: Difficulty, size: float) -> Setting:
    def shown(each: Difficulty) -> Phrase:
        return check.system.against(each) if each.rung and each.number is not None and not each.bonus else each.label

    description = text("odds.set.difficulty", before=shown(check.difficulty), value=shown(difficulty))
    return Setting(size, description, {"difficulty": difficulty.written})


def _numbers(check: Check) -> list[Setting]:
    now, ladder = check.difficulty.number, check.system.rungs_of(check.rules)
    rungs = {} if check.difficulty.rolled else {number: rung for rung, number in ladder.items()}
    # Impossible has no number: count the change from just above the top rung.
    origin = max(ladder.values()) + 1 if now is None else now
    return [
        _difficulty(check, replace(check.difficulty, number=to, rung=rungs.get(to)), abs(to - origin) + (now is None))
        for to in _around(check, now or 0, -1)
    ]


def _rungs(check: Check) -> list[Setting]:
    rungs = {
        check.difficulty,
        *(check.system.difficulty(each, check.rules) for each in check.system.rungs(check.rules)),
    }
    ordered = sorted(rungs, key=lambda each: (replace(check, difficulty=each).next_try.chance, str(each.written)))
    now = ordered.index(check.difficulty)
    return [_difficulty(check, each, 2 * abs(place - now)) for place, each in enumerate(ordered)]


def _modifiers(check: Check) -> list[Setting]:
    return [
        Setting(
            abs(value - check.modifier) / check.system.mapped.step,
            text("odds.set.modifier", before=signed_or_zero(check.modifier), value=signed_or_zero(value)),
            {"modifier": value},
        )
        for value in _around(check, check.modifier, 1)
    ]


def _skills(check: Check) -> list[Setting]:
    system, known = check.system, check.next_try.value is not None
    key, now = check.stand_in or check.sheet_key, check.next_try.value or 0
    table = "attributes" if check.stand_in else system.table_of(check.character(check.who), key, check.rules)
    return [
        Setting(
            # A character's sheet outlasts the scene, so changing it counts for more.
            1.5 * (abs(value - now) / system.mapped.step + (not known)),
            text(
                "odds.set.skill" if known else "odds.set.new-skill",
                who=check.who,
                skill=label(system.VALUE_WORDS, key),
                before=system.written(now),
                value=system.written(value),
            ),
            character_changes={check.who: {table: {key: value}}},
        )
        for value in (_around(check, now, 1) if system.added else sorted({now, *system.tuned}))
    ]
