"""A check as it stands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

from ...base import limits
from ...base.errors import PublicRefusal, Refused, at, shown, suggestion
from ...base.fields import Document, Fields, flag, fold, keyword, slug, whole
from ...base.frozen import Frozen
from ...base.text import label
from ...dice.faces import Die
from ...model.character import BONUS, Cast, Character, member_of, only
from ...model.choice import ROLL, Choice
from ...model.house import IMPOSSIBLE, LADDER, NEEDS_TRAINING, HouseRules
from ...model.scene import Scene, read_common
from ...systems import DiceSystem, Try, system_named
from ...systems.difficulty import Difficulty
from ...systems.registry import keys_by_system, systems_at


@dataclass(frozen=True, kw_only=True)
class Check(Scene):
    kind: ClassVar[str] = "check"
    NAMING: ClassVar[tuple[str, ...]] = ("who", "others_failures", "last")
    SETUP: ClassVar[Mapping[str, object]] = {
        "who": None,
        "skill": None,
        "difficulty": None,
        "modifier": 0,
        "bonus": 0,
        "failures": 0,
        "trained_only": False,
        "stand_in": None,
    }

    who: str
    skill: str
    difficulty: Difficulty
    system_name: str = "2d6"
    modifier: int = 0
    bonus: int = 0
    trained_only: bool = False
    stand_in: str | None = None  # the attribute that the GM names in place of the skill (C9)
    earlier_failures: int = 0

    failures: int = 0
    others_failures: Frozen[int] = field(default_factory=Frozen)  # of those who tried this task before `who`
    last: Try | None = None
    shows_dice_alone: bool = False

    @classmethod
    def read(cls, given: Fields, cast: Cast, rules: HouseRules) -> Self:
        who = given.need("who", member_of(cast))
        failures = given.get("failures", whole(0, limits.FAILURES), 0)
        skill = given.need("skill", keyword)
        with at("skill"):
            system, skill = _system_for(cast[fold(who)], skill, given.values.get("difficulty"), cast, rules)
        check = cls(
            **read_common(given),
            cast=only(cast, who),
            rules=rules,
            who=who,
            skill=skill,
            difficulty=given.need("difficulty", lambda written: system.difficulty(written, rules)),
            system_name=system.name,
            bonus=given.get("bonus", whole(-rules.dice_cap, rules.dice_cap), 0),
            modifier=given.get("modifier", BONUS, 0),
            trained_only=given.get("trained_only", flag, False),
            stand_in=given.get("stand_in", rules.attribute_in(cast), None),
            earlier_failures=failures,
            failures=failures,
        )
        _ = check.next_try  # it refuses what these dice can't do
        return check

    def setup(self) -> Document:
        fields = {key: getattr(self, key) for key in self.SETUP}
        return {**fields, "difficulty": self.difficulty.written, "failures": self.earlier_failures}

    def carried_into(self, fresh: Self) -> Self:
        if (fresh.skill, fresh.system_name) != (self.skill, self.system_name):
            return fresh
        faces = self.difficulty.faces if fresh.difficulty.rolled == self.difficulty.rolled else ()
        # The task keeps its dice whoever tries it, and each character keeps their own failures (C4, C7).
        by_name = self.others_failures | {self.who: self.failures}
        overruled = fresh.earlier_failures != self.earlier_failures and fresh.who == self.who
        return replace(
            fresh,
            failures=fresh.failures if overruled else by_name.get(fresh.who, fresh.failures),
            others_failures=by_name.without(fresh.who),
            difficulty=replace(fresh.difficulty, faces=faces),
            last=self.last if fresh.who == self.who else None,
        )

    @property
    def started(self) -> bool:
        rolled = self.last or self.difficulty.faces or self.others_failures
        return bool(rolled) or self.failures != self.earlier_failures

    @property
    def over(self) -> bool:
        return self.outcome == "pass"

    @property
    def outcome(self) -> str | None:
        return self.last.outcome if self.last else None

    @property
    def choice(self) -> Choice | None:
        can_roll = not self.over and self.next_try.value is not None and self.difficulty.number is not None
        return Choice("roll", self.who, (ROLL,)) if can_roll else None

    @property
    def public_choice(self) -> Choice | None:
        return Choice("roll", self.who, (ROLL,)) if self.secret and not self.over else self.choice

    @property
    def public_dice(self) -> list[Die]:
        return list(self.next_try.handful)

    def veiled(self) -> Self | None:
        return replace(self, shows_dice_alone=True) if self.secret and self.last and self.last.grade else None

    @property
    def shows_result(self) -> bool:
        return self.last is not None

    @property
    def system(self) -> DiceSystem:
        return system_named(self.system_name, self.rules)

    @property
    def sheet_key(self) -> str:
        """The skill, as the roller's sheet has it."""
        return self.system.key_on(self.character(self.who), self.skill)

    @property
    def attribute(self) -> str | None:
        """The attribute that stands in for the skill, if one can (C6, C9)."""
        usual = self.skill if self.skill in self.rules.attributes else self.rules.skills.get(self.sheet_key)
        return self.stand_in or (usual if usual != NEEDS_TRAINING and "stand_in" in self.system.OPTIONS else None)

    @cached_property
    def next_try(self) -> Try:
        if self.stand_in and "stand_in" not in self.system.OPTIONS:
            with at("stand_in"):
                raise Refused("rolls.no-stand-in")
        attempt = self.system.try_of(
            self.character(self.who),
            self.skill,
            self.difficulty,
            self.rules,
            modifier=self.modifier,
            bonus=self.bonus,
            stand_in=self.stand_in,
            trained_only=self.trained_only,
        )
        return replace(attempt, failures=self.failures)


def _system_for(who: Character, key: str, difficulty: object, cast: Cast, rules: HouseRules) -> tuple[DiceSystem, str]:
    """Returns the dice of a check on this key (S2), and the key as the sheets spell it."""
    (percent, other), written = systems_at(rules), slug(str(difficulty))
    on_level, on_rung = written in percent.rungs(rules), written in (*LADDER, IMPOSSIBLE)
    meant = percent if on_level and written not in other.rungs(rules) else other
    if key in meant.sheet(who):  # which saves reading every other sheet, for each scene of a file
        return meant, key
    known = keys_by_system(cast, rules)
    spelt = {
        system: key if key in keys else next((e for e in keys if slug(e) == slug(key)), None)
        for system, keys in known.items()
    }
    if not any(spelt.values()):
        fix = suggestion(key, [each for keys in known.values() for each in keys])
        raise PublicRefusal("error.unknown-skill", value=shown(key), fix=fix)
    # A key may be both a skill and a percent value. Then the difficulty says which is meant, or else the sheet does.
    is_theirs = spelt[percent] in percent.sheet(who) or rules.system == percent.name
    by_sheet = on_rung and is_theirs and spelt[other] not in other.sheet(who) and rules.revision > 1
    if spelt[other] and not (spelt[percent] and (meant is percent or by_sheet)):
        return other, spelt[other] or key
    if not (on_level or on_rung or difficulty is None):
        raise Refused(
            "error.needs-level", value=shown(key), choices=tuple(label("level", e) for e in percent.rungs(rules))
        )
    return percent, spelt[percent] or key
