"""The d100 under a percent value, with its levels of success (T4)."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import Literal, TypeAlias

from ..base.errors import Refused, at
from ..base.fields import one_of, slug, whole
from ..base.frozen import Frozen
from ..base.limits import BONUS
from ..base.text import Phrase, label, text
from ..dice.faces import Dice, percentile_dice
from ..model.character import AMOUNT, Cast, Character
from ..model.house import IMPOSSIBLE, Bonus, HouseRules
from ..model.scene import Reason, openly
from .attempt import Bar, Grade, Scale
from .difficulty import Difficulty
from .printed import key_on
from .system import DiceSystem, Try

Level: TypeAlias = Literal["critical", "extreme", "hard", "regular", "failure", "fumble"]
LEVELS: tuple[Level, ...] = ("critical", "extreme", "hard", "regular", "failure", "fumble")  # best first
CHARACTERISTICS = ("str", "siz", "dex", "app", "int", "pow", "edu")  # and Constitution, which the rules use
# The levels that can be asked for, and what each divides the value by.
_DIVISORS = {"regular": 1, "hard": 2, "extreme": 5}
_RUNGS = {
    "routine": "regular+2",
    "easy": "regular+1",
    "basic": "regular",
    "medium": "hard",
    "high": "extreme",
    "nearly-impossible": "extreme-1",
}
_BASE_VALUES = {  # S5
    30: ("first aid",),
    25: ("brawl", "rifle", "spot hidden"),
    20: ("climb", "drive", "handgun", "jump", "library use", "listen", "stealth", "swim", "throw"),
    15: ("charm", "intimidate"),
    10: (
        "electrical repair",
        "mechanical repair",
        "natural world",
        "navigate",
        "persuade",
        "psychology",
        "sleight of hand",
        "survival",
        "track",
    ),
    5: ("accounting", "appraise", "disguise", "fast talk", "history", "law", "occult", "ride"),
    1: ("anthropology", "archaeology", "locksmith", "medicine", "pilot", "psychoanalysis"),
}
BASE_VALUES = Frozen((key, value) for value, keys in _BASE_VALUES.items() for key in keys)
_BAND = 5  # the places on a dial from one level to the next
REGULAR = Difficulty(LEVELS.index("regular"), rung="regular")


def percentile(tens: Sequence[int], units: int, bonus: int = 0) -> int:
    """Returns the d100's result, 1 to 100. `bonus` counts the extra tens dice, and is negative for penalty dice."""
    with at("bonus"):
        bonus = whole(-BONUS + 1, BONUS - 1)(bonus)
    if not isinstance(tens, Sequence) or len(tens) != 1 + abs(bonus):
        raise Refused("error.tens-count", bonus=bonus, count=1 + abs(bonus))
    return (min if bonus > 0 else max)(readings(Dice(faces=[*tens, units]).take(percentile_dice(bonus))))


def success_level(roll: int, value: int) -> Level:
    """Returns how well a d100 `roll` does against a percent `value`, where a regular success is needed."""
    with at("roll"):
        roll = whole(1, 100)(roll)
    with at("value"):
        value = whole(0, BONUS)(value)
    return _level(roll, value, value)


def readings(faces: Sequence[int]) -> tuple[int, ...]:
    """The result that each tens die would give. 00 is the lowest tens face, yet 00 with 0 is the highest result."""
    return tuple(tens + faces[-1] or 100 for tens in faces[:-1])


def highest_rolls(value: int, needed: int) -> list[int]:
    """The highest result of each level, best first. Of a level that can't come up, it is that of the one before."""
    below_fumble = 95 if needed < 50 else 99
    return [*(min(max(roll, 1), below_fumble) for roll in (1, value // 5, value // 2, value, below_fumble)), 100]


def _level(roll: int, value: int, needed: int) -> Level:
    return next(level for level, high in zip(LEVELS, highest_rolls(value, needed), strict=True) if roll <= high)


@lru_cache(maxsize=1024)
def level_chances(value: int, extra_dice: int = 0, needed: int | None = None) -> tuple[float, ...]:
    """The chance of each level, best first."""
    highest = highest_rolls(value, value if needed is None else needed)
    at_most = [_ways_at_most(roll, extra_dice) for roll in (0, *highest)]
    return tuple((more - fewer) / at_most[-1] for fewer, more in pairwise(at_most))


@lru_cache(maxsize=1024)
def _ways_at_most(roll: int, extra_dice: int) -> int:
    # Given the units die, the tens dice are independent. A units 0 makes 10 to 100, so it counts as ten.
    count = 1 + abs(extra_dice)
    low_faces = [len(range(units, roll + 1, 10)) for units in range(1, 11)]
    return sum(10**count - (10 - low) ** count if extra_dice > 0 else low**count for low in low_faces)


def needed_by(attempt: Try) -> int:
    """The number that decides whether 96 to 99 are fumbles."""
    return aim_of(attempt) // _DIVISORS["regular" if attempt.system is FIRST_D100 else level_asked(attempt.difficulty)]


def aim_of(attempt: Try) -> int:
    """The value, with the modifier."""
    return max(0, (attempt.value or 0) + attempt.modifier)


def level_asked(difficulty: Difficulty | None) -> str:
    return LEVELS[difficulty.number] if difficulty and difficulty.number is not None else "regular"


@lru_cache(maxsize=256)
def _bands(highest: tuple[int, ...], extra_dice: int, asked: int) -> tuple[Bar, ...]:
    """The results from 100 down to 1, with an equal stretch of the dial for failures and for each level."""
    bars = []
    for band, (high, low) in enumerate(pairwise((100, *highest, 0))):
        edges = [high - -(-(high - low) * part // _BAND) for part in range(_BAND + 1)]
        for part, (top, under) in enumerate(pairwise(edges)):
            ways = _ways_at_most(top, extra_dice) - _ways_at_most(under, extra_dice)
            bars.append(Bar(band * _BAND + part, top, ways / _ways_at_most(100, extra_dice), float(band >= asked)))
    return tuple(bar for bar in bars if bar.share)


def _grade(faces: Sequence[int], attempt: Try) -> Grade:
    results = readings(faces)
    result = min(results) if attempt.bonus > 0 else max(results)
    return _graded(result, attempt)._replace(kept=results.index(result))


def _graded(result: int, attempt: Try) -> Grade:
    level = _level(result, aim_of(attempt), needed_by(attempt))
    return Grade(result, LEVELS.index(level) <= (attempt.target or 0), level)


@lru_cache(maxsize=16)  # each roll asks, and a large cast has thousands
def _on_sheets(values: Callable[[Character], Mapping[str, int]], cast: Cast) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for each in cast.values() for key in values(each)))


@dataclass(frozen=True, eq=False, kw_only=True)
class _D100(DiceSystem):
    # All of a character's values, in an order that says which stands where a pool and a percent value share a name.
    values: Callable[[Character], Mapping[str, int]] = field(repr=False)

    OPTIONS = ("modifier", "bonus")
    VALUE_WORDS, RUNG_WORDS = "value", "level"
    SHEET = "percent"
    TOTAL_IS_DICE = SECOND_CHANCES = True

    @property
    def tuned(self) -> range:
        return range(1, 100)

    def scale(self, attempt: Try, rules: HouseRules) -> Scale:
        highest = tuple(highest_rolls(aim_of(attempt), needed_by(attempt))[3:0:-1])
        stops = {level: ((1 + band) * _BAND, highest[band]) for band, level in enumerate(_DIVISORS)}
        needle = None if attempt.target is None else stops[level_asked(attempt.difficulty)]
        asked = needle[0] // _BAND if needle else len(LEVELS)
        bars = () if attempt.value is None else _bands(highest, attempt.bonus, asked)
        rolled = max((bar.place for bar in bars if bar.total >= (attempt.total or 101)), default=None)
        return Scale(stops, (0, (1 + len(stops)) * _BAND), needle, bars, rolled)

    def dropped(self, attempt: Try) -> Container[int]:
        return [place for place in range(len(attempt.faces) - 1) if attempt.grade and place != attempt.grade.kept]

    def basic(self, rules: HouseRules) -> Difficulty:
        return self.difficulty("basic", rules) if rules.levels else REGULAR

    def chance(self, attempt: Try) -> float:
        return sum(level_chances(aim_of(attempt), attempt.bonus, needed_by(attempt))[: (attempt.target or 0) + 1])

    def needed(self, attempt: Try) -> int:
        return highest_rolls(aim_of(attempt), needed_by(attempt))[attempt.target or 0]

    def read_value(self, written: object) -> int:
        return AMOUNT(written)

    def with_total(self, attempt: Try, total: object) -> Try:
        tens, units = divmod(whole(1, 100)(total) % 100, 10)
        return attempt.rolled((10 * tens, units))

    def lowered(self, attempt: Try) -> Grade:
        asked, kept = attempt.target or 0, attempt.grade.kept if attempt.grade else 0
        return Grade(self.needed(attempt), True, LEVELS[asked], kept)

    def rungs(self, rules: HouseRules) -> Mapping[str, int | None]:
        return dict.fromkeys(_DIVISORS)

    def difficulty(self, written: object, rules: HouseRules) -> Difficulty:
        """A level, or a rung, which stands for a level and some extra dice."""
        rungs = {**{each: each for each in _DIVISORS}, **_RUNGS, **rules.levels}
        rung = one_of((*rungs, IMPOSSIBLE), "level")(written or "regular")
        if rung == IMPOSSIBLE:
            return Difficulty(None, rung=rung)
        level, bonus = re.split(r"(?=[-+]\d$)|$", slug(rungs[rung]).replace("-+", "+"), maxsplit=1)
        return Difficulty(
            [*map(str, LEVELS)].index(one_of(_DIVISORS, "level")(level)), rung=rung, bonus=int(bonus or 0)
        )

    def house(self, usual: HouseRules) -> HouseRules:
        return replace(usual, percent=BASE_VALUES | usual.percent, levels=Frozen(_RUNGS), stunt=self.stunt)

    def grades(self, attempt: Try) -> Mapping[Grade, float]:
        ways = [_ways_at_most(roll, attempt.bonus) for roll in range(101)]
        return {_graded(roll, attempt): (ways[roll] - ways[roll - 1]) / ways[-1] for roll in range(1, 101)}

    def ranks(self, attempt: Try) -> Mapping[int, float]:
        return {
            -place: each for place, each in enumerate(level_chances(aim_of(attempt), attempt.bonus, needed_by(attempt)))
        }

    def is_trained(self, character: Character, key: str, rules: HouseRules) -> bool:
        return self._key(sheet := self.sheet(character), key) in sheet

    def _key(self, sheet: Mapping[str, int], key: str) -> str:
        key = key if key in sheet else self.tasks.get(key, key)
        return key if self is FIRST_D100 else key_on(sheet, self.VALUE_WORDS, key)

    def keys(self, cast: Cast, rules: HouseRules) -> list[str]:
        return [
            *_on_sheets(self.values, cast),
            *rules.percent,
            *(["dodge"] if rules.system == self.name else []),
        ]

    def sheet(self, character: Character) -> Mapping[str, int]:
        return self.values(character)

    def key_on(self, character: Character, task: str) -> str:
        return self._key(self.sheet(character), task)

    def table_of(self, character: Character, key: str, rules: HouseRules) -> str:
        return "pools" if key in character.pools else "percent"

    def value(self, character: Character, key: str, rules: HouseRules) -> Bonus | None:
        sheet = self.sheet(character)
        key = self._key(sheet, key)
        dodge = sheet["dex"] // 2 if (key, rules.system) == ("dodge", self.name) and "dex" in sheet else None
        value = sheet.get(key, rules.percent.get(key, dodge))
        return None if value is None else Bonus(value, key)

    def for_chases(self, rules: HouseRules) -> HouseRules:
        return replace(rules, system=self.name, percent=BASE_VALUES | {"con": 50, "dex": 50} | rules.percent)

    def pace(self, character: Character, rules: HouseRules) -> int:
        if character.pace is None and character.move is not None:
            return max(0, rules.pace + 2 * (character.move - 8))
        return rules.pace_of(character)

    def unable(self, attempt: Try) -> Refused:
        return Refused("rolls.no-value", who=attempt.who)

    def against(self, difficulty: Difficulty) -> Phrase:
        return difficulty.label if difficulty.number is None else label("level", level_asked(difficulty))

    def remark(self, attempt: Try) -> Phrase:
        return "" if attempt.level == "failure" else super().remark(attempt)  # the verdict says that

    def account(self, attempt: Try) -> Phrase:
        level = self.accent(attempt)
        return text("log.d100", who=attempt.who, result=attempt.total or 0, value=aim_of(attempt), level=level)

    def why_grade(self, attempt: Try) -> Reason:
        who, level, result, value = attempt.who, attempt.level or "", attempt.total or 0, aim_of(attempt)
        if level == "fumble" and result < 100:
            return Reason(text("why.level-low-fumble", who=who, result=result, value=needed_by(attempt)), "house")
        limit = value // _DIVISORS.get(level, 1)
        return Reason(text(f"why.level-{level}", who=who, result=result, value=value, limit=limit), "house")

    def why_kept(self, attempt: Try) -> Iterator[Reason]:
        key = "why.kept-bonus" if attempt.bonus > 0 else "why.kept-penalty"
        yield openly(text(key, who=attempt.who, values=readings(attempt.faces), result=attempt.total or 0), "house")

    def details(self, attempt: Try) -> Iterator[Phrase]:
        level = label("level", attempt.level or "")
        yield text("rolls.percent", result=attempt.total or 0, value=aim_of(attempt), level=level)
        if attempt.difficulty and attempt.difficulty.number != REGULAR.number:
            yield text("rolls.asked", level=self.against(attempt.difficulty))

    def reasons(self, attempt: Try) -> Iterator[Reason]:
        if attempt.grade is None:
            yield from super().reasons(attempt)
            return
        who, result, verdict = attempt.who, attempt.total or 0, "passes" if attempt.passed else "fails"
        said = text(
            f"why.d100-ruled-{verdict}" if attempt.ruling else f"why.d100-{verdict}",
            who=who,
            result=result,
            value=aim_of(attempt),
            level=label("level", attempt.level or ""),
            asked=self.against(attempt.difficulty or REGULAR),
        )
        public = Reason(text(f"why.public-d100-{verdict}", who=who, result=result), "house")
        yield Reason(said, "table" if attempt.ruling else "house", public)
        level = self.why_grade(attempt)
        tells_the_difficulty = attempt.level == "fumble" and result < 100
        yield replace(level, public=level) if attempt.player and not tells_the_difficulty else level
        if attempt.told:
            yield openly(text("why.told", who=who), "game")
        elif attempt.bonus:
            yield from self.why_kept(attempt)


D100 = _D100(
    "d100",
    lambda attempt: percentile_dice(attempt.bonus, attempt.who),
    _grade,
    levels=LEVELS,
    usual_value=50,
    stunt=50,
    on_foot="con",
    in_vehicles="",  # their base values
    quickness="dex",
    brawn="brawl",
    mapped=range(10, 100, 5),
    tasks={"running": "con", "climbing": "climb", "contortion": "dex", "lockpicking": "locksmith"},
    order_matters=True,
    values=lambda character: {**character.pools, **character.percent, **character.pools},
)
# In games of the rules' first revision a fumble went by the whole value, and a percent value hid a pool of its name.
FIRST_D100 = replace(D100, values=lambda character: {**character.pools, **character.percent})
