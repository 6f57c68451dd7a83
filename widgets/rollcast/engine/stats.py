"""Were my dice cursed? Each character's rolls and losses, from a record of the evening.

Every throw that could pass or win counts once, as the dice fell. So a push or a retry is another roll, and neither Luck
nor a ruling makes a pass of a failure. Only then do the odds of each throw add up to what could be expected.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import asdict, dataclass, field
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


@dataclass
class Stats:
    """One character's. `passed` counts all their throws, and the comparison only those whose odds are known."""

    who: Person
    throws: list[Throw] = field(default_factory=list)
    wounds: list[Wound] = field(default_factory=list)

    @property
    def chances(self) -> tuple[float, ...]:
        return tuple(each.chance for _, each in self.throws if each.chance is not None)

    @property
    def passed(self) -> int:
        return sum(bool(each.passed) for _, each in self.throws)

    @property
    def passed_with_odds(self) -> int:
        return sum(bool(each.passed) for _, each in self.throws if each.chance is not None)

    @property
    def expected(self) -> float:
        return sum(self.chances, 0.0)

    @property
    def unusual(self) -> float | None:
        """The chance of so few passes or fewer or, with more than were expected, of so many or more."""
        shares, passed = _passes(self.chances), self.passed_with_odds
        tail = shares[: passed + 1] if passed < self.expected else shares[passed:]
        return min(1.0, sum(tail)) if self.chances else None

    @property
    def verdict(self) -> str | None:
        if (unusual := self.unusual) is None:
            return None
        rare, notable = ("cursed", "unlucky") if self.passed_with_odds < self.expected else ("blessed", "lucky")
        return rare if unusual <= _RARE + 1e-9 else notable if unusual <= _NOTABLE + 1e-9 else "ordinary"

    @property
    def best(self) -> Throw | None:
        """The pass against the longest odds."""
        passes = (each for each in self.throws if each.result.passed)
        return min(passes, key=lambda each: (each.result.chance or 2, each.result.level != "critical"), default=None)

    @property
    def worst(self) -> Throw | None:
        """The failure that was least to be feared."""
        failures = (each for each in self.throws if not each.result.passed)
        return max(failures, key=lambda each: (each.result.chance or 0, each.result.level == "fumble"), default=None)

    @property
    def fumbles(self) -> list[Throw]:
        return [each for each in self.throws if each.result.level == "fumble"]

    @property
    def losses(self) -> dict[str, int]:
        """By pool, with hit points first. What was regained is not taken off."""
        lost: Counter[str] = Counter()
        for each in sorted(self.wounds, key=lambda each: (each.pool != HP, each.pool)):
            lost[each.pool] += max(0, -each.by)
        return dict(+lost)

    @property
    def down(self) -> bool:
        return any(each.pool == HP and each.left == 0 for each in self.wounds)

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
    found: dict[str, Stats] = {}
    counted: set[Hashable] = set()

    def of(person: Person) -> Stats:
        own = found.setdefault(person.id, Stats(person))
        own.who = record.people.get(person.id, person)
        return own

    for telling in record.tellings:
        for key, whole in telling.in_full.items():
            for place, each in enumerate(whole.tries or (whole,)):
                # A ruling or Luck tells of the same throw again.
                if each.who and each.passed is not None and (key, place, each.pushed) not in counted:
                    counted.add((key, place, each.pushed))
                    stranger = Person(f"\n{fold(each.who)}", each.who)  # no character has such an id
                    of(telling.people.get(each.who, stranger)).throws.append(Throw(telling, each))
    for wound in record.wounds:
        (found.get(wound.who.id) or of(wound.who)).wounds.append(wound)
    return in_order(each for each in found.values() if each.throws or each.losses)


def in_order(stats: Iterable[Stats]) -> list[Stats]:
    return sorted(stats, key=lambda each: (not each.who.player, fold(each.who.name)))


@lru_cache(maxsize=64)
def _passes(chances: tuple[float, ...]) -> list[float]:
    """Returns the exact chance of each number of passes, from 0 up, where each roll has a chance of its own."""
    shares = [1.0]
    for chance in chances:
        shares = [same * (1 - chance) + fewer * chance for same, fewer in zip([*shares, 0], [0, *shares], strict=True)]
    return shares
