"""Where a tally stands."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Literal, Self, TypeAlias, TypeVar

from ...base import limits
from ...base.errors import PublicRefusal, Refused, at
from ...base.fields import Document, Fields, Reader, flag, one_of, table_of
from ...base.frozen import Frozen
from ...base.text import Phrase, notation, text
from ...model.character import AMOUNT, BONUS, Cast, Character, member_of, members_of, only
from ...model.choice import ROLL, Choice, Option
from ...model.house import HP_COST, TIEBREAK, USUAL, Bonus, HouseRules
from ...model.naming import HoldsNames
from ...model.scene import Confrontation, Scene, read_common
from ...systems import DiceSystem, Try, system_of, systems_at, table_system

T = TypeVar("T")
Side: TypeAlias = Literal["hunters", "quarry"]
SIDES: tuple[Side, Side] = ("hunters", "quarry")
ROUNDS = 5
TO_WIN = 3
ROLLS_ON = {"foot": "con", "car": "drive", "other": "pilot"}
PICKS = ("stunt", "spend", "concede")
TIE_POLICIES = ("best", "concede", "stunt", "spend")
PAYING = ("roller", "anyone")
_SIDE = one_of(SIDES, "side")


def other(side: Side) -> Side:
    return "quarry" if side == "hunters" else "hunters"


@dataclass(frozen=True)
class Team:
    """One side after T1 and T3."""

    members: tuple[str, ...]  # still in
    out: tuple[str, ...]  # hunters who fell behind, or quarry who got away
    move: int
    rolls_on: str
    roller: str
    value: int
    source: str  # the key on the roller's sheet that stands for `rolls_on`


@dataclass(frozen=True)
class Round(HoldsNames):
    NAMING = ("hunters", "quarry", "stunt", "payer")
    hunters: Try
    quarry: Try
    winner: Side | None  # None while a tie waits for its pick
    pick: str | None = None
    stunt: Try | None = None
    payer: str | None = None
    words: str = ""  # for the stunt


@dataclass(frozen=True)
class TieTerms(HoldsNames):
    """What the GM has named for the tie that waits, whoever picks."""

    NAMING = ("doer", "payer")
    stunt: int | str | None = None  # a number, or a key of its doer's sheet
    doer: str | None = None
    words: str = ""
    payer: str | None = None


@dataclass(frozen=True, kw_only=True)
class Tally(Scene):
    kind: ClassVar[str] = "tally"
    NAMING = ("hunters", "quarry", "stays", "driver", "drivers", "rounds", "tie", "turned_back", "split_into")
    SETUP: ClassVar[Mapping[str, object]] = {
        "hunters": None,
        "quarry": None,
        "stays": [],
        "mode": "foot",
        "move": {},
        "driver": None,
        "players": None,
        "tiebreak": None,
        "hp_cost": None,
        "spending": None,
        "stunt": None,
        "ties": "best",
        "hp_budget": None,
        "paying": "roller",
    }

    hunters: tuple[str, ...]
    quarry: tuple[str, ...]
    stays: tuple[str, ...] = ()
    mode: Frozen[str]  # by side
    move: Frozen[int] = field(default_factory=Frozen)  # a vehicle's Movement, by side
    drivers: tuple[str, ...] = ()  # at most one a side
    named_players: Side | None = None
    own_rules: Frozen[object] = field(default_factory=Frozen)  # house values that this scene sets for itself
    ties: str = "best"  # what the odds assume
    hp_budget: int | None = None  # likewise
    paying: str = "roller"  # likewise: whose hit points buy the ties to come

    rounds: tuple[Round, ...] = ()
    tie: TieTerms = field(default_factory=TieTerms)
    hp_spent: int = 0
    stopped: bool = False
    turned_back: tuple[str, ...] = ()
    split_into: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...] = ()  # each part's hunters and quarry

    @classmethod
    def read(cls, given: Fields, cast: Cast, rules: HouseRules) -> Self:
        hunters, quarry = (given.need(side, members_of(cast, limits.SIDE)) for side in SIDES)
        for side, names in zip(SIDES, (hunters, quarry), strict=True):
            with at(side):
                if not names:
                    raise Refused("error.nobody")
        if both := [name for name in hunters if name in quarry]:
            raise Refused("error.both-sides", who=both[0])
        own: dict[str, Reader[object]] = {"tiebreak": TIEBREAK, "hp_cost": HP_COST, "spending": flag, "stunt": BONUS}
        on_foot = Frozen((side, "foot") for side in SIDES)
        tally = cls(
            **read_common(given),
            cast=only(cast, *hunters, *quarry),
            rules=rules,
            hunters=hunters,
            quarry=quarry,
            stays=given.get("stays", members_of(cast, limits.SIDE), ()),
            mode=on_foot | given.get("mode", _by_side(one_of(ROLLS_ON, "mode")), on_foot),
            move=given.get("move", _by_side(AMOUNT), Frozen[int]()),
            drivers=given.get("driver", _drivers(cast, {"hunters": hunters, "quarry": quarry}), ()),
            named_players=given.get("players", _SIDE, None),
            own_rules=Frozen((k, v) for k, read in own.items() if (v := given.get(k, read, None)) is not None),
            ties=given.get("ties", one_of(TIE_POLICIES, "pick"), "best"),
            hp_budget=given.get("hp_budget", AMOUNT, None),
            paying=given.get("paying", one_of(PAYING, "pick"), "roller"),
        )
        if strangers := [name for name in tally.stays if name not in quarry]:
            raise Refused("error.stays", who=strangers[0])
        # These refuse when something that the tally needs is missing.
        _ = tally.teams, tally.players, tally.tries
        with at("stunt"):
            _ = tally.stunt
        return tally

    def setup(self) -> Document:
        return {
            "hunters": list(self.hunters),
            "quarry": list(self.quarry),
            "stays": list(self.stays),
            "mode": self.mode["hunters"] if self.mode["hunters"] == self.mode["quarry"] else dict(self.mode),
            "move": dict(self.move),
            "driver": self.drivers[0] if len(self.drivers) == 1 else list(self.drivers) or None,
            "players": self.named_players,
            **self.own_rules,
            "ties": self.ties,
            "hp_budget": self.hp_budget,
            "paying": self.paying,
        }

    def carried_into(self, fresh: Self) -> Self:
        progress = {key: getattr(self, key) for key in ("rounds", "hp_spent", "stopped", "split_into")}
        tie = self.tie if fresh.system == self.system else replace(self.tie, stunt=None)
        turned_back = tuple(name for name in self.turned_back if name in fresh.teams["quarry"].out)
        return replace(fresh, tie=tie, turned_back=turned_back, **progress)

    @property
    def started(self) -> bool:
        return bool(self.rounds or self.split_into)

    @property
    def over(self) -> bool:
        return self.stopped or bool(self.split_into) or sum(self.score) == ROUNDS

    @property
    def outcome(self) -> str | None:
        """Set once one side has clinched it (T7)."""
        hunters, quarry = self.score
        if max(hunters, quarry) < TO_WIN:
            return None
        return "caught" if hunters > quarry else "escaped"

    @property
    def score(self) -> tuple[int, int]:
        winners = [each.winner for each in self.rounds]
        return winners.count("hunters"), winners.count("quarry")

    @property
    def tied(self) -> bool:
        return bool(self.rounds) and self.rounds[-1].winner is None

    @cached_property
    def house(self) -> HouseRules:
        """The house rules, with this scene's own values for a tie."""
        own: Document = dict(self.own_rules)
        if self.rules.system not in (None, self.system.name):  # the table's stunt is in other units
            own.setdefault("stunt", self.system.stunt)
        return replace(self.rules, **own) if own else self.rules

    @cached_property
    def teams(self) -> Mapping[Side, Team]:
        return {side: self._team(side) for side in SIDES}

    def names(self, side: Side) -> tuple[str, ...]:
        return self.hunters if side == "hunters" else self.quarry

    def driver_of(self, side: Side) -> str | None:
        """Who rolls for a side in a vehicle, in place of its lowest value (T10)."""
        return next((name for name in self.drivers if name in self.names(side)), None)

    @cached_property
    def players(self) -> Side:
        """The side that gets the extra dice and picks on a tie (T2, T6)."""
        sides = [side for side in SIDES if any(self.character(name).player for name in self.names(side))]
        if self.named_players is None and len(sides) != 1:
            raise Refused("error.players-both" if sides else "error.players-neither")
        return self.named_players or sides[0]

    def all_players(self, side: Side) -> bool:
        return all(self.character(name).player for name in self.teams[side].members)

    def extra_dice(self, side: Side) -> int:
        lead = self.teams[side].move - self.teams[other(side)].move
        return self.rules.extra_dice(lead) if side == self.players else 0

    @cached_property
    def system(self) -> DiceSystem:
        """The table's dice, or the d100 where it names none or the sheets have nothing else (S1, S2)."""
        percent = systems_at(self.rules)[0]
        if table_system(self.rules, percent) == percent:
            return percent
        runners = {system_of(self.character(name), self.rules): name for name in (*self.quarry, *self.hunters)}
        if len(runners) > 1:
            own = table_system(self.rules)
            raise Refused("error.tally-unlike", who=runners[percent], other=runners[own], dice=notation(own.name))
        return next(iter(runners))

    def value_of(self, name: str, key: str) -> Bonus | None:
        """Returns what a runner would roll on, where their side rolls on `key` (T3, S3)."""
        system, character = self.system, self.character(name)
        has_own = key == system.on_foot or key in system.sheet(character)
        return system.value(character, key if has_own else system.in_vehicles or key, self.rules)

    def tries_ahead(self) -> Iterable[Try]:
        return () if self.over else self.tries.values()

    def try_at(self, value: int, bonus: int = 0) -> Try:
        """Returns a round's try on this value."""
        return Try(self.system, "", value, self.system.basic(USUAL), bonus=bonus)

    @cached_property
    def tries(self) -> Mapping[Side, Try]:
        """The two tries of the round to come."""
        system, basic = self.system, self.system.basic(USUAL)
        return {
            side: replace(
                system.try_of(self.character(team.roller), team.value, basic, self.rules, bonus=self.extra_dice(side)),
                skill=team.rolls_on,
                source=team.source,
            )
            for side, team in self.teams.items()
        }

    def stunt_at(self, value: object) -> Try:
        return self.system.stunt_of(self.doer, value, self.rules)

    @cached_property
    def stunt(self) -> Try:
        """The stunt that the waiting tie offers."""
        named, system = self.tie.stunt, self.system
        if isinstance(named, str):
            own = system.try_of(self.character(self.doer), named, system.basic(self.rules), self.rules)
            if own.value is not None:
                return replace(own, bonus=0)
        return self.stunt_at(named if isinstance(named, int) else self.house.stunt)

    @property
    def doer(self) -> str:
        """Who tries the stunt: one of the players' side whom the GM named, or else its roller."""
        return self.tie.doer if self.tie.doer in self.teams[self.players].members else self.picker

    def stunt_terms(self, stunt: Try) -> Phrase:
        value: Phrase = self.system.written(stunt.value or 0)
        if stunt.skill:
            value = text("ui.value", name=self.system.title(stunt.skill), value=value)
        if self.system.TOTAL_IS_DICE:
            return text("choice.stunt-at", value=value)
        return text("summary.against", dice=value, target=stunt.target or 0)

    @property
    def picker(self) -> str:
        """The players' roller, who picks on a tie."""
        return self.teams[self.players].roller

    @property
    def payers(self) -> tuple[str, ...]:
        """Who may pay for a tie: the roller, then the other players' characters still in (T10)."""
        others = (name for name in self.teams[self.players].members if name != self.picker)
        return (self.picker, *(name for name in others if self.character(name).player))

    @property
    def assumed_payers(self) -> tuple[str, ...]:
        """Those whom the odds count on."""
        return self.payers if self.paying == "anyone" else (self.picker,)

    def ties_paid_by(self, name: str) -> int:
        """How many ties their hit points can buy, never down to 0 (T6)."""
        return max(0, (self.character(name).hp or 0) - 1) // self.house.hp_cost

    @property
    def payer(self) -> str:
        """Who pays for a tie: whoever the GM named, the roller or, if they can't, whoever can best afford it."""
        if self.tie.payer in self.payers and self.ties_paid_by(self.tie.payer):
            return self.tie.payer
        return self.picker if self.ties_paid_by(self.picker) else max(self.payers, key=self.ties_paid_by)

    def why_not_spend(self, payer: str | None = None) -> Refused | None:
        who = payer or self.payer
        hp = self.character(who).hp
        if not self.house.spending:
            return PublicRefusal("error.no-spending")
        if who not in self.payers:
            return Refused("error.not-a-payer", who=who)
        if hp is None:
            return Refused("error.no-hp", who=who)
        if not self.ties_paid_by(who):
            refusal = Refused("error.cannot-pay", who=who, hp=hp, cost=self.house.hp_cost)
            return refusal.or_in_secret("error.cannot-pay-secret")
        return None

    @cached_property
    def choice(self) -> Choice | None:
        if self.over:
            return None
        if not self.tied:
            return Choice("roll", self.picker, (ROLL,), chance_of=text("choice.to-win"))
        # The GM names a stunt's value like a difficulty.
        notes: dict[str, Phrase] = {"stunt": self.stunt_terms(self.stunt)}
        notes = {} if self.secret else notes | ({} if self.payer == self.picker else {"spend": self.payer})
        picks = tuple(
            Option(
                pick, text(f"air.{pick}", count=self.house.hp_cost), "settle_tie", {"pick": pick}, notes.get(pick, "")
            )
            for pick in PICKS
        )
        open_picks = tuple(pick for pick in picks if pick.key != "spend" or self.why_not_spend() is None)
        return Choice("tie", self.picker, open_picks, with_closed=picks, chance_of=text("choice.to-win"))

    @property
    def public_choice(self) -> Choice | None:
        """Where a non-player runs with the players in secret, whose phone was asked would tell whose value is lower."""
        choice = self.choice
        return replace(choice, who="") if choice and self.secret and not self.all_players(self.players) else choice

    @property
    def late(self) -> tuple[str, ...]:
        """Who arrives when the confrontation ends (T8)."""
        return (*self.teams["hunters"].out, *self.turned_back) if self.outcome == "caught" else ()

    def confrontation(self) -> Confrontation | None:
        present = (*self.teams["hunters"].members, *self.teams["quarry"].members)
        return Confrontation(present, self.late) if self.over and self.outcome == "caught" else None

    @property
    def unfollowed(self) -> tuple[str, ...]:
        """After a split, the quarry who escape because nobody follows them (T9)."""
        followed = {name for _, quarry in self.split_into for name in quarry}
        return tuple(name for name in self.quarry if name not in followed) if self.split_into else ()

    def _team(self, side: Side) -> Team:
        names, driver = self.names(side), self.driver_of(side)
        # The GM can still have someone who is down roll: as the driver, or as all that is left of a side.
        names = tuple(each for each in names if each == driver or not self.rules.is_down(self.character(each))) or names
        moves = {
            name: _needed(self.move.get(side, self.character(name).move), name, "move", self.system) for name in names
        }
        move = max(moves.values()) if side == "hunters" else min(moves.values())
        members = tuple(name for name in names if moves[name] == move or name in self.stays)
        key = self.system.on_foot if self.mode[side] == "foot" else ROLLS_ON[self.mode[side]]
        if driver and self.mode[side] == "foot":
            raise Refused("error.driver-on-foot", who=driver)
        if driver and driver not in members:
            refusal = Refused("error.driver-out", who=driver, example=f"move = {{ {side} = {move} }}")
            raise refusal.or_in_secret("error.driver-out-secret")
        rolling = (driver,) if driver else members
        values = {name: _needed(self.value_of(name, key), name, key, self.system) for name in rolling}
        roller = min(rolling, key=lambda name: values[name].value)
        out = tuple(name for name in names if name not in members)
        return Team(members, out, move, key, roller, values[roller].value, values[roller].source)


def _needed(value: T | None, who: str, key: str, system: DiceSystem) -> T:
    if value is None:
        example = "move = 8" if key == "move" else f"{system.SHEET} = {{ {key} = {system.usual_value} }}"
        what = text("value.move") if key == "move" else system.title(key)
        raise Refused("error.tally-needs", who=who, what=what, example=example)
    return value


def _drivers(cast: Cast, sides: Mapping[str, tuple[str, ...]]) -> Reader[tuple[str, ...]]:
    """A name, a list of names, or a name by side."""

    def read(value: object) -> tuple[str, ...]:
        if isinstance(value, Mapping):
            named = list(table_of(_SIDE, member_of(cast), len(SIDES))(value).items())
        else:
            names = members_of(cast, limits.SIDE)([value] if isinstance(value, Character) else value)
            named = [("quarry" if name in sides["quarry"] else "hunters", name) for name in names]
        for side, name in named:
            if name not in sides[side]:
                raise Refused("error.driver-side", who=name)
            if dict(named)[side] != name:
                raise Refused("error.two-drivers", who=name, other=dict(named)[side])
        return tuple(name for _, name in sorted(named))

    return read


def _by_side(read: Reader[T]) -> Reader[Frozen[T]]:
    def read_sides(value: object) -> Frozen[T]:
        if isinstance(value, Mapping):
            return table_of(_SIDE, read, len(SIDES))(value)
        return Frozen((side, read(value)) for side in SIDES)

    return read_sides
