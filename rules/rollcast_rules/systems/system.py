"""What a dice system is: how it makes, grades and words a try."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import lru_cache
from itertools import combinations_with_replacement, groupby, islice, product
from math import comb, factorial, prod
from typing import Any, ClassVar, TypedDict, Unpack

from ..base.errors import PublicRefusal, Refused
from ..base.frozen import Frozen
from ..base.text import Entry, Phrase, figure, label, listed, notation, signed, text
from ..dice.faces import Dice, Die
from ..model.character import BONUS, Cast, Character
from ..model.house import Bonus, HouseRules
from ..model.scene import Reason, Source
from .attempt import Bar, Grade, Scale, TryIn
from .difficulty import Difficulty

MOST_FALLS = 60_000  # that are tried one by one for a chance: a pool of twenty d6 has 53,130


class Terms(TypedDict, total=False):
    """What the GM may set for a try."""

    modifier: int
    bonus: int
    failures: int
    stand_in: str | None
    trained_only: bool


class Try(TryIn["DiceSystem"]):
    """Who rolls what against what and, once they have, what came of it. `DiceSystem.try_of` makes one."""


@dataclass(frozen=True, eq=False)
class DiceSystem:
    """A way to roll: which dice a try takes, how they are graded, and its ladder. See docs/reference/systems.md.

    Its odds come from trying every way that the dice can fall. A subclass may bring a quicker way, and its own wording.
    """

    name: str
    dice: Callable[[Try], Sequence[Die]] = field(repr=False)
    grade: Callable[[Sequence[int], Try], Grade] = field(repr=False)
    _: KW_ONLY
    ladder: Mapping[str, int] = field(default_factory=dict, repr=False)  # the `target` of each rung
    levels: Sequence[str] = ()  # best first. With none, the higher total wins an opposed roll.
    usual_value: int = 0  # of a runner who is only a name
    stunt: int = 0  # a stunt's usual value, against Basic
    tasks: Mapping[str, str] = field(default_factory=dict, repr=False)  # its own keys for a chase's four skills
    on_foot: str = "running"  # what a tally rolls on
    in_vehicles: str = "agility"  # likewise, for one who has no `drive` or `pilot`
    quickness: str = "agility"  # what orders a fight, and what dodges for one who has no `dodge`
    brawn: str = "strength"  # what a blow with bare hands rolls on
    mapped: range = range(1, 9)  # the values that the bench's maps are drawn for
    order_matters: bool = False  # among dice that are alike, which makes the odds far dearer
    text: Mapping[str, Mapping[str, Entry]] = field(default_factory=dict, repr=False)  # by language, then by key
    met: set[Try] = field(default_factory=set, init=False, repr=False)  # the tries whose odds were enumerated

    OPTIONS: ClassVar[tuple[str, ...]] = ("modifier", "bonus", "stand_in")  # and "failures", if they count (C7)
    VALUE_WORDS: ClassVar[str] = "skill"  # the catalogue's groups for its values' and its rungs' names
    RUNG_WORDS: ClassVar[str] = "rung"
    SHEET: ClassVar[str] = "skills"  # the field of a character that holds its values
    TOTAL_IS_DICE: ClassVar[bool] = False  # so that it tells nothing of the value
    SECOND_CHANCES: ClassVar[bool] = False  # a failure may be pushed, or `lowered` with Luck (R3, R4)
    SOURCE: ClassVar[Source] = "house"
    TERM_WORDS: ClassVar[tuple[str, str]] = ("ui.other-difficulty", "ui.extra-dice")  # for a number, and for `bonus`

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DiceSystem) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def added(self) -> int:
        """How many dice are added to the value, or 0 if it is used in another way."""
        return 0

    @property
    def takes_totals(self) -> bool:
        """Whether a player may tell their total in place of their dice."""
        return type(self).with_total is not DiceSystem.with_total

    @property
    def tuned(self) -> range:
        """The values that tuning may suggest."""
        return self.mapped

    def house(self, usual: HouseRules) -> HouseRules:
        """Returns the house values of a table that plays this system."""
        return replace(usual, ladder=Frozen(self.ladder), stunt=self.stunt)

    def try_of(
        self, who: Character, on: str | int, difficulty: Difficulty | None, rules: HouseRules, **terms: Unpack[Terms]
    ) -> Try:
        """Returns a character's try on a key of their sheet, or on a bare number."""
        stand_in, skill = terms.get("stand_in"), on if isinstance(on, str) else ""
        found = Bonus(on, "") if isinstance(on, int) else self.value(who, on, rules)
        if stand_in:
            found = Bonus(who.attributes.get(stand_in, 0), stand_in)
        elif found and terms.get("trained_only") and not self.is_trained(who, skill, rules):
            found = None
        bonus = terms.get("bonus", 0) + (difficulty.bonus if difficulty else 0)
        attempt = Try(
            self,
            who.name,
            found.value if found else None,
            difficulty,
            skill,
            found.source if found else skill,
            stand_in=bool(stand_in),
            modifier=terms.get("modifier", 0),
            bonus=max(-rules.dice_cap, min(rules.dice_cap, bonus)),
            failures=terms.get("failures", 0) if "failures" in self.OPTIONS else 0,
            player=who.player,
        )
        return self.proved(attempt)

    def proved(self, attempt: Try) -> Try:
        """Returns the try once its odds are known, so that too many dice or failing code are never met on air."""
        if type(self).grades is DiceSystem.grades and attempt.value is not None and attempt.target is not None:
            self.grades(attempt)
        return attempt

    def throw(self, tries: Sequence[Try], dice: Dice) -> list[Try]:
        """Roll these tries, each in its own system, and return them. Their dice are one handful, in this order."""
        faces = iter(dice.take([die for each in tries for die in each.dice]))
        return [each.rolled(tuple(islice(faces, len(each.dice)))) for each in tries]

    def grades(self, attempt: Try) -> Mapping[Grade, float]:
        """Returns the chance of each grade that a try can get."""
        terms = Try(self, "", attempt.value, attempt.difficulty, modifier=attempt.modifier, bonus=attempt.bonus)
        terms = replace(terms, failures=attempt.failures)
        found = _enumerated(self.dice, self.grade, terms)
        self.met.add(terms)
        return found

    def chance(self, attempt: Try) -> float:
        """Returns a try's chance to pass."""
        grades = self.grades(attempt)
        return 1.0 if all(each.passed for each in grades) else sum(p for each, p in grades.items() if each.passed)

    def needed(self, attempt: Try) -> int | None:
        """Returns the number that a try's total has to reach, or to stay within."""
        return attempt.target

    def rank(self, grade: Grade) -> int:
        """Returns how good a grade is in an opposed roll: the higher, the better (R1)."""
        return -self.levels.index(grade.level) if grade.level and self.levels else grade.total or 0

    def ranks(self, attempt: Try) -> Mapping[int, float]:
        """Returns the chance of each rank that a try can get."""
        ranks: dict[int, float] = defaultdict(float)
        for grade, chance in self.grades(attempt).items():
            ranks[self.rank(grade)] += chance
        return ranks

    def scale(self, attempt: Try, rules: HouseRules) -> Scale:
        """Returns a try laid out along a dial."""
        ladder = self.rungs_of(rules)
        way = -1 if list(ladder.values()) != sorted(ladder.values()) else 1  # it rolls under
        shares: dict[int, list[float]] = defaultdict(lambda: [0.0, 0.0])
        if attempt.value is not None and attempt.target is not None:
            for grade, chance in self.grades(attempt).items():
                shares[grade.total or 0][bool(grade.passed)] += chance
        bars = [Bar(way * total, total, sum(own), own[1] / sum(own)) for total, own in sorted(shares.items())]
        places = [*(way * each for each in ladder.values()), *(bar.place + side for bar in bars for side in (0, 1))]
        low = min(places, default=0)
        return Scale(
            {rung: (way * number, number) for rung, number in ladder.items()},
            (low, max([*places, low + 5])),
            None if attempt.target is None else (way * attempt.target, attempt.target),
            bars,
            None if attempt.total is None else way * attempt.total,
        )

    def dropped(self, attempt: Try) -> Container[int]:
        """Returns the places in a try's handful of the dice that don't count."""
        return ()

    def basic(self, rules: HouseRules) -> Difficulty:
        """Returns the Basic rung, or the middle one of a ladder that lacks it."""
        rungs = list(self.rungs_of(rules))
        return self.difficulty("basic" if "basic" in rungs else rungs[(len(rungs) - 1) // 2] if rungs else 0, rules)

    def defence(self, character: Character) -> int | None:
        """Returns the number that a blow has to reach, in a system where its target does not roll (R5)."""
        return None

    def lands(self, attempt: Try, grade: Grade) -> bool:
        """Returns whether an attack with this grade is good enough, if nobody opposes it."""
        return bool(grade.passed)

    def stunt_of(self, who: str, value: object, rules: HouseRules) -> Try:
        """Returns a tally's stunt, which must be able to fail (T6, S3)."""
        stunt = Try(self, who, self.read_value(value), self.basic(rules))
        if stunt.chance == 1:
            raise Refused("systems.sure-stunt", value=stunt.value or 0, dice=notation(self.name), usual=self.stunt)
        return stunt

    def read_value(self, written: object) -> int:
        """Returns a number that stands in for a sheet, and refuses one that is out of range."""
        return BONUS(written)

    def with_total(self, attempt: Try, total: object) -> Try:
        """Returns a try graded by a total that the player told. Only a system that `takes_totals` can."""
        raise PublicRefusal("rolls.not-told")

    def lowered(self, attempt: Try) -> Grade:
        """Returns the grade that Luck would buy for a failed try."""
        raise Refused("second.system")

    def as_notation(self, value: int) -> str | None:
        """Returns a roll on this value as dice notation, where it has a total that needs no difficulty."""
        return None

    def rungs_of(self, rules: HouseRules) -> Mapping[str, int]:
        """Returns the number of each rung: the table's own ladder if it plays this system, or else the usual one."""
        return rules.ladder if (rules.system or "2d6") == self.name else self.ladder

    def rungs(self, rules: HouseRules) -> Mapping[str, int | None]:
        """Returns the difficulties that a dial shows, easiest first, each with the number that stands beside it."""
        return self.rungs_of(rules)

    def difficulty(self, written: object, rules: HouseRules) -> Difficulty:
        """Returns the difficulty that a user wrote, and refuses one that this system does not have."""
        found = Difficulty.on(self.rungs_of(rules), written)
        if found.rolled:
            raise PublicRefusal("systems.no-rolled-difficulty", system=self.name)
        return found

    def keys(self, cast: Cast, rules: HouseRules) -> list[str]:
        """Returns all that these characters could be asked to roll on."""
        return rules.known_skills(cast)

    def sheet(self, character: Character) -> Mapping[str, int]:
        """Returns the values that are written on a character's sheet."""
        return {**character.skills, **character.attributes}

    def key_on(self, character: Character, task: str) -> str:
        """Returns the key that stands for a task on this sheet (S3)."""
        return task if task in self.sheet(character) else self.tasks.get(task, task)

    def table_of(self, character: Character, key: str, rules: HouseRules) -> str:
        """Returns the character's field that holds this key, or would."""
        is_attribute = key in rules.attributes or (key in character.attributes and key not in rules.skills)
        return "attributes" if is_attribute and key not in character.skills else "skills"

    def value(self, character: Character, key: str, rules: HouseRules) -> Bonus | None:
        """Returns what a character rolls on for this key, or None if they can't."""
        return rules.bonus(character, self.key_on(character, key))

    def is_trained(self, character: Character, key: str, rules: HouseRules) -> bool:
        """Returns whether they may try a task that the GM has marked `trained_only`."""
        return rules.bonus(character, self.key_on(character, key), trained_only=True) is not None

    def written(self, value: int) -> str:
        """Returns a value as a sheet has it."""
        return signed(value) if self.added else figure(value)

    def for_chases(self, rules: HouseRules) -> HouseRules:
        """Returns the house values that a runner in this system goes by, at any table."""
        return rules

    def pace(self, character: Character, rules: HouseRules) -> int:
        """Returns the metres that a character runs in a turn, in this system."""
        return rules.pace_of(character)

    def runner(self, name: str, skills: Iterable[str], *, player: bool = False) -> Character:
        """Returns a character who is only a name, with the usual value for each of these skills."""
        values: Any = {self.SHEET: {self.tasks.get(key, key): self.usual_value for key in skills}}
        return Character(name, player=player, **values)

    def extra_dice(self, bonus: int) -> Phrase:
        """Returns the name of this many bonus dice, or of penalty dice below 0."""
        return text("air.bonus-dice" if bonus > 0 else "air.penalty-dice", count=abs(bonus))

    def unable(self, attempt: Try) -> Refused:
        """Returns the refusal for a try whose roller has nothing to roll on."""
        return Refused("error.untrained", who=attempt.who, skill=attempt.skill)

    def title(self, key: object) -> Phrase:
        """Returns the name of a roll on this key, or on a bare number."""
        return label(self.VALUE_WORDS, key) if isinstance(key, str) else notation(self.name)

    def headline(self, tries: Sequence[Try], title: Phrase) -> Phrase:
        """Returns the log's heading for these tries."""
        return text("rolls.title", who=listed(each.who for each in tries), value=title)

    def against(self, difficulty: Difficulty) -> Phrase:
        """Returns a difficulty in words."""
        if difficulty.dice or difficulty.target is None:
            return difficulty.label
        if difficulty.rung:
            return text("odds.rung", rung=difficulty.label, number=difficulty.target)
        return notation(str(difficulty.target))

    def remark(self, attempt: Try) -> Phrase:
        """Returns a few words to stand beside a total."""
        return label("level", attempt.level) if attempt.level else ""

    def accent(self, attempt: Try) -> Phrase:
        """Returns what is notable in a try's dice, such as their level."""
        return label("level", attempt.level) if attempt.level else ""

    def level_in_log(self, attempt: Try) -> str | None:
        """Returns the level that `log()` and the stats give a try."""
        return attempt.level

    def account(self, attempt: Try) -> Phrase:
        """Returns the log's line for a try that is set against another."""
        return text("rolls.one-of", who=attempt.who, details=tuple(self.details(attempt)))

    def why_grade(self, attempt: Try) -> Reason:
        """Returns why a try got its grade."""
        return Reason(text("why.rolled", roll=self.account(attempt)), "house")

    def why_kept(self, attempt: Try) -> Iterator[Reason]:
        """Yields which of a try's extra dice counted."""
        yield from ()

    def details(self, attempt: Try) -> Iterator[Phrase]:
        """Yields the log's account of the dice."""
        yield text("tray.faces", faces=listed(attempt.faces, 20))
        if attempt.level:
            yield label("level", attempt.level)

    def reasons(self, attempt: Try) -> Iterator[Reason]:
        """Yields why a try came out so, the deciding reason first."""
        who, verdict = attempt.who, "passes" if attempt.passed else "fails"
        public = Reason(text(f"why.public-verdict-{verdict}", who=who), "game")
        if attempt.ruling:
            yield Reason(text(f"why.check-ruled-{verdict}", who=who), "table", public)
        elif attempt.outcome and attempt.difficulty:
            faces, against = listed(attempt.faces), self.against(attempt.difficulty)
            yield Reason(text(f"why.dice-{verdict}", who=who, faces=faces, against=against), "table", public)


@lru_cache(maxsize=4096)
def _enumerated(
    dice_of: Callable[[Try], Sequence[Die]], grade: Callable[[Sequence[int], Try], Grade], attempt: Try
) -> Mapping[Grade, float]:
    runs = _alike_dice(attempt)
    ways: Counter[Grade] = Counter()
    for fall in product(*(_falls(die.faces, count) for die, count in runs)):
        faces = [face for own, _ in fall for face in own]
        ways[grade(faces, attempt)._replace(kept=0)] += prod(orders for _, orders in fall)
    return {each: count / ways.total() for each, count in ways.items()}


def _alike_dice(attempt: Try) -> list[tuple[Die, int]]:
    """Returns a try's dice, with those that are alike counted together. Too many to enumerate are refused."""
    dice = attempt.system.dice(attempt)
    runs = [(die, 1) for die in dice] if attempt.system.order_matters else [(d, len([*r])) for d, r in groupby(dice)]
    if prod(comb(len(die.faces) + count - 1, count) for die, count in runs) > MOST_FALLS:
        refusal = Refused("systems.too-large", system=attempt.system.name, count=len(dice), most=MOST_FALLS)
        refusal.added_kind, refusal.added_to = attempt.system.name, "systems"
        raise refusal
    return runs


def _falls(faces: Sequence[int], count: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yields each way that some alike dice can fall, with the number of orders that it can come in."""
    for fall in combinations_with_replacement(faces, count):
        yield fall, factorial(count) // prod(map(factorial, Counter(fall).values()))
