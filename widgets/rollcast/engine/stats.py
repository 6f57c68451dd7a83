"""Were my dice cursed? Each character's rolls and losses, from a record of the evening.

Every throw that could pass or win counts once, as the dice fell. So a push or a retry is another roll, and neither Luck
nor a ruling makes a pass of a failure. Only then do the odds of each throw add up to what could be expected.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any, NamedTuple

from rollcast_rules.base.fields import fold
from rollcast_rules.base.text import Text, figure, grouped, text
from rollcast_rules.model.character import HP
from rollcast_rules.model.scene import Result

from .aired import Person, Record, Telling, Wound
from .results import ResultRow

_RARE, _NOTABLE = 0.05, 0.2  # how seldom dice must do this well or this badly to be called so
_LONGEST_ODDS = 1_000_000


class Throw(NamedTuple):
    telling: Telling
    result: Result


class Stats:
    """One character's. `passed` counts all their throws, and the comparison only those whose odds are known."""

    def __init__(self, who: Person, throws: Sequence[Throw], wounds: Sequence[Wound]) -> None:
        self.who, self.throws, self.wounds = who, throws, wounds
        passes, failures = [e for e in throws if e.result.passed], [e for e in throws if not e.result.passed]
        self.passed = len(passes)
        self.fumbles = [each for each in throws if each.result.level == "fumble"]
        # The pass against the longest odds, and the failure that was least to be feared.
        self.best = min(passes, key=lambda e: (e.result.chance or 2, e.result.level != "critical"), default=None)
        self.worst = max(failures, key=lambda e: (e.result.chance or 0, e.result.level == "fumble"), default=None)

        self.chances = tuple(each.chance for _, each in throws if each.chance is not None)
        self.passed_with_odds = passed = sum(each.chance is not None for _, each in passes)
        self.expected = sum(self.chances, 0.0)
        # The chance of so few passes or fewer or, with more than were expected, of so many or more.
        shares, few = _passes(self.chances), passed < self.expected
        tail = min(1.0, sum(shares[: passed + 1] if few else shares[passed:]))
        rare, notable = ("cursed", "unlucky") if few else ("blessed", "lucky")
        verdict = rare if tail <= _RARE + 1e-9 else notable if tail <= _NOTABLE + 1e-9 else "ordinary"
        self.unusual, self.verdict = tail if self.chances else None, verdict if self.chances else None

        lost: Counter[str] = Counter()
        for each in sorted(wounds, key=lambda each: (each.pool != HP, each.pool)):
            lost[each.pool] += max(0, -each.by)
        self.losses = dict(+lost)  # by pool, with hit points first; what was regained is not taken off
        self.down = any(each.pool == HP and each.left == 0 for each in wounds)

    def rarity(self, key: str) -> Text:
        """Returns how unusual the dice were, in the words under this key."""
        if self.verdict in (None, "ordinary"):
            return text(f"{key}-{self.verdict or 'unknown'}")
        times = min(_LONGEST_ODDS, round(1 / max(self.unusual or 0, 1e-9)))
        return text(f"{key}-{'bad' if self.passed_with_odds < self.expected else 'good'}", times=grouped(times))

    @property
    def summary(self) -> str:
        rolls, known, expected = len(self.throws), len(self.chances), figure(self.expected, ".1f")
        if not rolls:
            return str(text("stats.no-rolls", who=self.who.name))
        said = [text("stats.passed", who=self.who.name, passed=self.passed, count=rolls)]
        if known:
            key = "stats.expected" if known == rolls else "stats.expected-of-some"
            said.append(text(key, expected=expected, passed=self.passed_with_odds, count=known))
        return " ".join(map(str, (*said, self.rarity("stats.rarity"))))

    def row(self) -> dict[str, Any]:
        """Returns what `table.stats()` gives for this character."""
        plain = ("passed_with_odds", "expected", "unusual", "verdict", "summary", "losses", "down")
        return {
            "who": self.who.name,
            "player": self.who.player,
            "rolls": len(self.throws),
            "passed": self.passed,
            "rolls_with_odds": len(self.chances),
            **{key: getattr(self, key) for key in plain},
            "fumbles": len(self.fumbles),
            "best": self.best and asdict(ResultRow.of(*self.best)),
            "worst": self.worst and asdict(ResultRow.of(*self.worst)),
        }


def stats_of(record: Record) -> list[Stats]:
    """Returns the stats of everyone who rolled or lost anything, with the players' characters first."""
    people = {each.who.id: each.who for each in reversed(record.wounds)}
    throws: dict[str, list[Throw]] = defaultdict(list)
    wounds: dict[str, list[Wound]] = defaultdict(list)
    counted: set[Hashable] = set()
    for telling in record.tellings:
        for key, whole in telling.in_full.items():
            for place, each in enumerate(whole.tries or (whole,)):
                # A ruling or Luck tells of the same throw again.
                if each.who and each.passed is not None and (key, place, each.pushed) not in counted:
                    counted.add((key, place, each.pushed))
                    who = telling.people.get(each.who) or Person(f"\n{fold(each.who)}", each.who)  # no character's id
                    people[who.id] = who
                    throws[who.id].append(Throw(telling, each))
    for wound in record.wounds:
        wounds[wound.who.id].append(wound)
    found = (Stats(record.people.get(key, who), throws[key], wounds[key]) for key, who in people.items())
    return in_order(each for each in found if each.throws or each.losses)


def in_order(stats: Iterable[Stats]) -> list[Stats]:
    return sorted(stats, key=lambda each: (not each.who.player, fold(each.who.name)))


@lru_cache(maxsize=64)
def _passes(chances: tuple[float, ...]) -> list[float]:
    """Returns the exact chance of each number of passes, from 0 up, where each roll has a chance of its own."""
    shares = [1.0]
    for chance in chances:
        shares = [same * (1 - chance) + fewer * chance for same, fewer in zip([*shares, 0], [0, *shares], strict=True)]
    return shares
