"""Where a chase stands."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Literal, Self, TypeAlias

from ...base import limits
from ...base.errors import Refused, at, shown
from ...base.field_names import FieldName
from ...base.fields import Document, Fields, fold, metres, one_of, table_of, whole
from ...base.frozen import Frozen
from ...base.text import Phrase, label, signed_or_zero, text
from ...dice.faces import Die
from ...model.character import Cast, Character, member_of, members_of, only
from ...model.choice import Choice, Option
from ...model.house import HouseRules
from ...model.naming import HoldsNames
from ...model.obstacles import RISKS, Obstacle, Way
from ...model.scene import Confrontation, Scene, read_common
from ...systems import DiceSystem, Try, system_of
from ...systems.ways import difficulty_of
from .route import Leg, Outcome, exits_of, read_route

CATCH_GAP = 1
TURN_SECONDS = 5
TURNS_PER_FATIGUE = 10
RISK = whole(RISKS[0], RISKS[-1])

# Why a chase ended: a gap under 1 m, nobody left in sight, fatigue, a decisive way, the route's end, or a ruling.
Cause: TypeAlias = Literal["gap", "sight", "fatigue", "decisive", "route", "ruled"]


@dataclass(frozen=True)
class Pursuer(HoldsNames):
    NAMING = ("name",)
    name: str
    gap: float
    fatigue_spent: int = 0
    out: Literal["sight", "fatigue"] | None = None


@dataclass(frozen=True)
class Turn(HoldsNames):
    NAMING = ("attempts", "modifiers", "rulings")
    risk: int
    face: int | None  # None where the GM named the obstacle (H11)
    obstacle: Obstacle
    description: Phrase
    way: Way | None = None
    attempts: tuple[Try, ...] = ()
    modifiers: Frozen[int] = field(default_factory=Frozen)  # by runner, for this obstacle alone (H11)
    rulings: Frozen[str] = field(default_factory=Frozen)  # likewise (H10)
    hazard: int = 0
    escorted: bool = False  # a non-player companion was there for the attempt

    @property
    def total(self) -> int | None:
        return None if self.face is None else self.face + self.risk + self.hazard


@dataclass(frozen=True, kw_only=True)
class Chase(Scene):
    kind: ClassVar[str] = "chase"
    NAMING = ("fugitive", "companions", "pursuers", "starting_gaps", "fatigue_given", "last")
    AHEAD: ClassVar[tuple[str, ...]] = ("route",)
    SETUP: ClassVar[Mapping[str, object]] = {
        "fugitive": None,
        "companions": [],
        "pursuers": None,
        "terrain": None,
        "route": [],
        "risk": "best",
    }

    fugitive: str
    starting_gaps: Frozen[float]
    starting_terrain: str
    risk: int | None = None  # what the odds assume each turn; None is best play
    companions: tuple[str, ...] = ()
    route: tuple[Leg, ...] = ()

    terrain: str
    pursuers: tuple[Pursuer, ...]
    fatigue_given: Frozen[int] = field(default_factory=Frozen)  # by runner: what the GM has added or taken (H11)
    turns: int = 0  # finished ones
    seconds: int = 0
    last: Turn | None = None
    waiting: bool = False  # the d20 is rolled, and the way is still to be picked
    met: tuple[int, ...] = ()  # each obstacle so far, by the lowest total of its row
    ending: tuple[Outcome, Cause] | None = None
    path: tuple[str, ...] = ()  # the legs so far, by name. They are on the last.
    leg_turns: int = 0  # finished on this leg
    forking: bool = False  # this leg is run, and its exit is still to be picked

    @classmethod
    def read(cls, given: Fields, cast: Cast, rules: HouseRules) -> Self:
        fugitive = given.need("fugitive", member_of(cast))
        companions = given.get("companions", members_of(cast, limits.COMPANIONS), ())
        if fugitive in companions:
            with at("companions"):
                raise Refused("error.twice", value=shown(fugitive))
        route = given.get("route", lambda raw: read_route(raw, rules), ())
        if route and given.values.get("terrain") is not None:
            raise Refused("route.and-terrain")
        terrain = route[0].terrain if route else given.need("terrain", one_of(rules.terrains, "terrain"))
        gaps = given.need("pursuers", table_of(member_of(cast), metres, limits.PURSUERS))
        sight = rules.terrains[terrain].sight
        with at("pursuers"):
            if not gaps:
                raise Refused("error.nobody")
            for name, gap in gaps.items():
                if name in (fugitive, *companions):
                    raise Refused("error.both-sides", who=name)
                if not CATCH_GAP < gap <= sight:
                    refusal = Refused("error.starting-gap", who=name, gap=gap, sight=sight, terrain=terrain)
                    raise refusal.or_in_secret("error.starting-gap-secret")
        return cls(
            **read_common(given),
            cast=only(cast, fugitive, *companions, *gaps),
            rules=rules,
            fugitive=fugitive,
            starting_gaps=gaps,
            starting_terrain=terrain,
            risk=given.get("risk", _assumed_risk, None),
            companions=companions,
            route=route,
            path=tuple(leg.name for leg in route[:1]),
            terrain=terrain,
            pursuers=tuple(Pursuer(name, gap) for name, gap in gaps.items()),
        )

    def setup(self) -> Document:
        return {
            "fugitive": self.fugitive,
            "companions": list(self.companions),
            "pursuers": dict(self.starting_gaps),
            "terrain": None if self.route else self.starting_terrain,
            "route": [leg.document() for leg in self.route],
            "risk": self.risk,
        }

    def carried_into(self, fresh: Self) -> Self:
        if fresh.fugitive != self.fugitive:
            if self.last:
                raise Refused("error.under-way", key=FieldName("fugitive"))
            return fresh
        running = {pursuer.name: pursuer for pursuer in self.pursuers}
        pursuers = []
        for entering in fresh.pursuers:
            pursuer = running.get(entering.name, entering)
            moved = self.starting_gaps.get(entering.name) != entering.gap
            pursuers.append(replace(pursuer, gap=entering.gap) if moved else pursuer)
        if not self.over and all(pursuer.out for pursuer in pursuers):
            raise Refused("error.nobody-left")
        fresh = self._placed_on(fresh)
        return replace(
            fresh,
            terrain=self.terrain if fresh.planned_terrain == self.planned_terrain else fresh.planned_terrain,
            pursuers=tuple(pursuers),
            fatigue_given=Frozen(each for each in self.fatigue_given.items() if fold(each[0]) in fresh.cast),
            **{key: getattr(self, key) for key in ("turns", "seconds", "last", "waiting", "met", "ending")},
        )

    def _placed_on(self, fresh: Self) -> Self:
        """Returns an edited chase at this one's place on the route. A new name in an old one's place is a renaming."""
        if not (self.route and fresh.route and self.started):
            return fresh
        old, new = ([leg.name for leg in each.route] for each in (self, fresh))
        places = zip(old, new, strict=True) if len(old) == len(new) else ()
        names = {was: now for was, now in places if was not in new and now not in old}
        path = tuple(names.get(each, each) for each in self.path)
        if path[-1] not in new:
            if self.over:
                return replace(fresh, path=path)
            raise Refused("route.leg-in-use", leg=shown(path[-1]))
        placed = replace(fresh, path=path, leg_turns=self.leg_turns)
        return replace(placed, forking=self.forking and bool(placed.exits) and placed.turns_left == 0)

    @property
    def leg(self) -> Leg | None:
        return next((leg for leg in self.route if leg.name == self.path[-1]), None)

    @property
    def planned_terrain(self) -> str:
        return leg.terrain if (leg := self.leg) else self.starting_terrain

    @property
    def turns_left(self) -> int | None:
        """How many turns of this leg are still to run, if it has a length."""
        return max(0, leg.turns - self.leg_turns) if (leg := self.leg) and leg.turns else None

    @property
    def exits(self) -> tuple[Leg, ...]:
        leg = self.leg
        return tuple(self.route[each] for each in exits_of(self.route, self.route.index(leg))) if leg else ()

    def entering(self, leg: Leg) -> Self:
        """Returns this chase at the start of a leg. Going back to one shortens the way that they came."""
        path = self.path[: self.path.index(leg.name)] if leg.name in self.path else self.path
        return replace(self, path=(*path, leg.name), terrain=leg.terrain, leg_turns=0, forking=False)

    @cached_property
    def group(self) -> tuple[str, ...]:
        """The fugitive and their companions, but for those who are down (H13)."""
        everyone = (self.fugitive, *self.companions)
        return tuple(name for name in everyone if not self.rules.is_down(self.character(name))) or everyone[:1]

    @property
    def group_pace(self) -> int:
        return min(map(self.pace, self.group))

    @property
    def group_fatigue(self) -> int:
        return min(map(self.fatigue_left, self.group))

    @property
    def all_players(self) -> bool:
        return all(self.character(name).player for name in (self.fugitive, *self.companions))

    @property
    def group_is_secret(self) -> bool:
        return self.secret and not self.all_players

    @property
    def started(self) -> bool:
        moved = self.terrain != self.starting_terrain or self.gaps != dict(self.starting_gaps) or len(self.path) > 1
        return moved or bool(self.last or self.ending or self.fatigue_given)

    @property
    def outcome(self) -> str | None:
        return self.ending[0] if self.ending else None

    def confrontation(self) -> Confrontation | None:
        if self.outcome != "caught":
            return None
        gaps = self.gaps or {each.name: each.gap for each in self.pursuers}
        near = [name for name, gap in gaps.items() if gap < CATCH_GAP or gap == min(gaps.values())]
        return Confrontation((self.fugitive, *self.companions, *near), tuple(n for n in gaps if n not in near))

    @property
    def sight(self) -> int:
        return self.rules.terrains[self.terrain].sight

    @property
    def gaps(self) -> dict[str, float]:
        """The gap of each pursuer who is still in."""
        return {pursuer.name: pursuer.gap for pursuer in self.pursuers if not pursuer.out}

    @property
    def obstacle(self) -> Obstacle | None:
        """The obstacle that waits for a way."""
        return self.last.obstacle if self.last and self.waiting else None

    @cached_property
    def choice(self) -> Choice | None:
        if self.over:
            return None
        to_escape = text("choice.to-escape")
        if self.forking:
            exits = (Option(leg.name, leg.name, "take_exit", {"leg": leg.name}, self.about(leg)) for leg in self.exits)
            return Choice("exit", self.fugitive, tuple(exits), usual="", chance_of=to_escape)
        if self.obstacle is None:
            risks = (Option(str(risk), signed_or_zero(risk), "roll", {"risk": risk}) for risk in RISKS)
            return Choice("risk", self.fugitive, tuple(risks), usual="0", chance_of=to_escape)
        ways = {way.key: self._option(way) for way in self.obstacle.ways}
        open_ways = tuple(ways[way.key] for way in self.open_ways(self.obstacle))
        return Choice("way", self.fugitive, open_ways, with_closed=tuple(ways.values()), chance_of=to_escape)

    def about(self, leg: Leg) -> Phrase:
        """Returns what can be seen of a leg from its start."""
        terrain = self.rules.terrain_label(leg.terrain)
        seen = text("log.terrain", terrain=terrain, sight=self.rules.terrains[leg.terrain].sight)
        return text("odds.set.both", first=seen, second=text("air.leg-turns", count=leg.turns)) if leg.turns else seen

    def _option(self, way: Way) -> Option:
        attempt = self.usual_try(way, self.roller(way))
        skill = label("skill", way.skill) if self.secret else skill_of(attempt)
        needs = skill if self.secret else text("choice.way", skill=skill, difficulty=asked_of(attempt))
        if attempt.bonus and not self.secret:
            needs = text("odds.set.both", first=needs, second=attempt.system.extra_dice(attempt.bonus))
        note = text("choice.way-decisive", way=needs) if way.decisive else needs
        if (ruling := self.ruling_of(self.fugitive)) and not self.secret:
            note = text(f"choice.ruled-{ruling}", way=note)
        return Option(way.key, way.label, "attempt", {"way": way.key}, note)

    @property
    def public_choice(self) -> Choice | None:
        """In secret, a way that only a non-player can't try is offered too. A refusal would tell, so they fail it."""
        choice, obstacle = self.choice, self.obstacle
        if not (choice and obstacle and self.group_is_secret):
            return choice
        players = [name for name in self.group if (each := self.character(name)).player and each.hp != 0]
        keys = [way.key for way in obstacle.ways if self.may_try(way, players)] or [obstacle.ways[0].key]
        ways = tuple(replace(each, args={**each.args, "blindly": True}) for each in choice.listed)
        return replace(choice, options=tuple(each for each in ways if each.key in keys), with_closed=ways)

    def throws(self, who: str, die: Die) -> bool:
        """The fugitive throws for the group, unless the dice would tell who is worst at a way, or that it is closed."""
        return die.owner in (who, *self.companions) and not (self.waiting and self.group_is_secret)

    def pace(self, name: str) -> int:
        return self.system(name).pace(self.character(name), self.rules)

    def covers(self, name: str, failed: set[str], setback: int) -> int:
        """Returns the metres that a runner makes in a turn. The fugitive's group moves as one (H6, H13)."""
        together = self.group if name in (self.fugitive, *self.companions) else (name,)
        return min(map(self.pace, together)) - setback * (not failed.isdisjoint(together))

    def fatigue_left(self, name: str) -> int:
        return max(0, self.usual_fatigue_left(name) + self.fatigue_given.get(name, 0))

    def usual_fatigue_left(self, name: str) -> int:
        """Had the GM never set it. This may be below 0."""
        spent = {pursuer.name: pursuer.fatigue_spent for pursuer in self.pursuers}
        # A turn that ends the chase by a gap or a decisive way never reaches its fatigue (H9).
        tiring = self.turns - (self.ending is not None and self.ending[1] in ("gap", "sight", "decisive"))
        return self.rules.fatigue_of(self.character(name)) - spent.get(name, tiring // TURNS_PER_FATIGUE)

    @property
    def modifiers(self) -> dict[str, int]:
        """Those of the attempt to come."""
        given = self.last.modifiers if self.last and self.waiting else Frozen[int]()
        return {name: given[name] for name in self.running if name in given}

    @property
    def rulings(self) -> dict[str, str]:
        """Those of the attempt to come."""
        given = self.last.rulings if self.last and self.waiting else Frozen[str]()
        return {name: given[name] for name in self.running if name in given}

    def ruling_of(self, name: str) -> str | None:
        """Returns the GM's ruling on a runner. One on any of the group stands for the group."""
        rulings, group = self.rulings, (self.fugitive, *self.companions)
        return next((rulings[each] for each in (group if name in group else (name,)) if each in rulings), None)

    @property
    def running(self) -> tuple[str, ...]:
        return (self.fugitive, *self.companions, *self.gaps)

    def system(self, name: str) -> DiceSystem:
        """Returns the system that this runner rolls in (S2)."""
        return system_of(self.character(name), self.rules)

    @cached_property
    def _sheets(self) -> dict[str, tuple[Character, DiceSystem, HouseRules]]:
        systems = ((each, system_of(each, self.rules)) for each in self.cast.values())
        return {each.name: (each, system, system.for_chases(self.rules)) for each, system in systems}

    def usual_try(self, way: Way, name: str, modifier: int = 0) -> Try:
        """Returns a runner's try at a way, without what the GM has set for this attempt."""
        character, system, rules = self._sheets[name]
        difficulty = difficulty_of(way, system, self.rules)
        return system.try_of(character, way.skill, difficulty, rules, modifier=modifier + (way.modifier or 0))

    def try_at(self, way: Way, name: str) -> Try:
        """Returns a runner's try at a way, with what the GM has set for it."""
        attempt, ruling = self.usual_try(way, name, self.modifiers.get(name, 0)), self.ruling_of(name)
        return attempt.ruled(ruling) if ruling else attempt

    def tries_ahead(self) -> Iterable[Try]:
        return (self.try_at(way, name) for row in self.rules.obstacles for way in row.ways for name in self._sheets)

    def may_try(self, way: Way, names: Iterable[str] | None = None) -> bool:
        sheets = map(self._sheets.__getitem__, self.group if names is None else names)
        return all(system.value(character, way.skill, rules) for character, system, rules in sheets)

    def roller(self, way: Way) -> str:
        """Returns who rolls for the group: whoever has the worst chance on this way (H13)."""
        if len(self.group) == 1:
            return self.group[0]
        tries = (self.usual_try(way, name, self.modifiers.get(name, 0)) for name in self.group)
        return min(tries, key=lambda each: (each.value is not None, each.chance)).who

    def open_ways(self, obstacle: Obstacle) -> tuple[Way, ...]:
        """The ways that the fugitive may pick. With none left, they must take the first, and fail it (H6)."""
        return tuple(way for way in obstacle.ways if self.may_try(way)) or obstacle.ways[:1]

    def runners(self, way: Way) -> list[str]:
        """Who attempts a way, in the order of their dice (H6, H7)."""
        return [self.roller(way), *(() if way.decisive else self.gaps)]


def skill_of(attempt: Try) -> Phrase:
    """Returns the name of a way's skill, as the runner's system has it."""
    key = attempt.skill if attempt.source == attempt.skill else attempt.system.tasks.get(attempt.skill, attempt.skill)
    return attempt.system.title(key)


def asked_of(attempt: Try) -> Phrase:
    """Returns a try's difficulty in a word: its number, or the level that it needs."""
    by_level = attempt.system.RUNG_WORDS == "level" and attempt.difficulty
    return attempt.system.against(by_level) if by_level else str(attempt.target).replace("-", "−")


def _assumed_risk(value: object) -> int | None:
    return None if isinstance(value, str) and fold(value) == "best" else RISK(value)
