"""Where a fight stands: its order, whose turn it is, and the blows that are open to them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import ClassVar, Self

from rollcast import kit
from rollcast.kit import Frozen, text

from .blow import Blow, title_of
from .fighter import Fighter

MOST_FIGHTERS = 24
NEXT = kit.Option("next", text("fight.next"), "next_turn")
_fighter = lru_cache(maxsize=256)(Fighter)  # every step prices each attack against each target


@dataclass(frozen=True, kw_only=True)
class Fight(kit.Scene):
    kind: ClassVar[str] = "fight"
    SETUP: ClassVar[Mapping[str, object]] = {"fighters": [], "late": []}
    FOLLOWS_FILE: ClassVar[bool] = True
    NAMING: ClassVar[tuple[str, ...]] = (
        *SETUP,
        "joined",
        "moved",
        "skipped",
        "rolled",
        "tags",
        "replies",
        "at",
        "last",
    )

    fighters: tuple[str, ...]
    late: tuple[str, ...]

    joined: tuple[str, ...] = ()  # of those who are late
    moved: tuple[str, ...] = ()  # the order, as the GM last left it
    skipped: tuple[str, ...] = ()
    rolled: Frozen[int] = field(default_factory=Frozen)  # totals for the order
    tags: Frozen[str] = field(default_factory=Frozen)
    replies: Frozen[str] = field(default_factory=Frozen)
    bonus: int = 0  # for the next blow
    round: int = 1
    at: str = ""  # whose turn it is, once that is no longer simply the first
    blows: int = 0
    last: Blow | None = None
    struck: bool = False  # it was in this turn
    ended: bool = False

    @classmethod
    def read(cls, given: kit.Fields, cast: kit.Cast, rules: kit.HouseRules) -> Self:
        names = kit.members_of(cast, MOST_FIGHTERS)
        fighters = given.need("fighters", names)
        if not fighters:
            raise kit.PublicRefusal("fight.nobody")
        late = tuple(name for name in given.get("late", names, ()) if name not in fighters)
        cast = kit.only(cast, *fighters, *late)
        return cls(**kit.read_common(given), cast=cast, rules=rules, fighters=fighters, late=late)

    def carried_into(self, fresh: Self) -> Self:
        """If the fighter whose turn it is has left, it passes to the next."""
        now = super().carried_into(fresh)
        if self.at and self.at not in now.order:
            staying = {*now.order} - {*now.skipped}
            at = next((name for name in self.after(self.at) if name in staying), "")
            now = replace(now, at=at, round=now.round + bool(at and self.order.index(at) < self.order.index(self.at)))
        involved = {self.last.target, self.last.sides[0].attempt.who} if self.last else set()
        return now if involved <= {*now.order} else replace(now, last=None, struck=False)

    @property
    def outcome(self) -> str | None:
        return "over" if self.ended else None

    @property
    def shows_result(self) -> bool:
        return self.struck

    @cached_property
    def system(self) -> kit.DiceSystem:
        """The dice that all the sheets have in common, or else the table's (S2)."""
        own = {kit.system_of(each, self.rules) for each in self.cast.values() if _has_values(each)}
        return own.pop() if len(own) == 1 else kit.system_of(kit.Character("?"), self.rules)

    def fighter(self, name: str) -> Fighter:
        who = self.character(name)
        return _fighter(who, kit.system_of(who, self.rules) if _has_values(who) else self.system, self.rules)

    def for_order(self, name: str) -> kit.Try:
        return _fighter(self.character(name), self.system, self.rules).quickness

    def score(self, name: str) -> int | None:
        """Returns what places a fighter in the order: their value on the d100, and otherwise their roll, once made."""
        return (self.for_order(name).value or 0) if self.system.TOTAL_IS_DICE else self.rolled.get(name)

    @cached_property
    def order(self) -> tuple[str, ...]:
        """The highest score goes first, and the first listed of equals. What the GM has moved stays so."""
        members = (*self.fighters, *(name for name in self.late if name in self.joined))
        scores = {name: float("-inf") if (score := self.score(name)) is None else score for name in members}
        order = [name for name in self.moved if name in members]
        for name in (each for each in members if each not in self.moved):
            order.insert(next((at for at, each in enumerate(order) if scores[each] < scores[name]), len(order)), name)
        return tuple(order)

    @cached_property
    def unplaced(self) -> list[str]:
        return [name for name in self.order if name not in self.moved and self.score(name) is None]

    @property
    def turn(self) -> str:
        return self.at or next((name for name in self.order if name not in self.skipped), self.order[0])

    def after(self, name: str) -> tuple[str, ...]:
        """Returns the order as it goes on from a fighter, round to themselves."""
        place = self.order.index(name) + 1
        return self.order[place:] + self.order[:place]

    def reply_of(self, name: str) -> str:
        open_to_them = self.fighter(name).replies
        return self.replies[name] if self.replies.get(name) in open_to_them else next(iter(open_to_them))

    @cached_property
    def open_blows(self) -> list[Blow]:
        """Each attack of the fighter whose turn it is, against each of the others."""
        others = () if self.over or self.unplaced else (name for name in self.order if name != self.turn)
        own, targets = self.fighter(self.turn), [(self.fighter(name), self.reply_of(name)) for name in others]
        blows = (own.blow(attack, *each, self.bonus) for each in targets for attack in own.attacks.values())
        return [each for each in blows if each.sides[0].attempt.value is not None]

    def tries_ahead(self) -> Iterable[object]:
        return self.open_blows

    @cached_property
    def choice(self) -> kit.Choice | None:
        if self.unplaced and not self.over:
            return kit.Choice("order", "", (kit.Option("order", text("fight.roll-order"), "roll_order"),))
        return self._choice_of(self.open_blows)

    @cached_property
    def public_choice(self) -> kit.Choice | None:
        """One blow a turn, at the other side. What an opponent could do stays secret if the fight is."""
        if self.unplaced:
            return None
        who = self.character(self.turn)
        foes = [name for name in self.order if self.character(name).player != who.player]
        may_strike = not self.struck and not (self.rules.is_down(who) if who.player else self.secret)
        targets = {*foes} - {*self.skipped} if may_strike else set()
        return self._choice_of([each for each in self.open_blows if each.target in targets])

    def _choice_of(self, blows: list[Blow]) -> kit.Choice | None:
        options = (*map(_option, blows), NEXT)
        return None if self.over else kit.Choice("blow", self.turn, options, chance_of=text("fight.to-hit"))


def _has_values(character: kit.Character) -> bool:
    return bool(character.percent or character.skills or character.attributes)


def _option(blow: Blow) -> kit.Option:
    attack = blow.sides[0].attack
    assert attack
    label = text("fight.blow", attack=title_of(attack), target=blow.target)
    args = {"attack": attack.name, "target": blow.target}
    return kit.Option(f"{attack.name} > {blow.target}", label, "strike", args, chance=blow.chances[0], dice=blow.dice)
