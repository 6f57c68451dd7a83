"""What one character can do in a fight, on their own dice."""

from __future__ import annotations

from functools import cache, cached_property

from rollcast import kit

from .blow import BARE_HANDS, Blow, Side

NO_REPLY, DODGE = "none", "dodge"  # any other reply is the name of an attack


class Fighter:
    def __init__(self, who: kit.Character, system: kit.DiceSystem, rules: kit.HouseRules) -> None:
        self.who, self.system, self._basic = who, system, system.basic(rules)
        self._rules = system.for_chases(rules)  # so that a sheet has its base values at any table
        self.attacks = {each.name: each for each in who.attacks or [kit.Attack(BARE_HANDS, system.brawn, "1d3")]}
        self.try_on = cache(self._try_on)

    def _try_on(self, value: str | int, defence: int | None = None, bonus: int = 0) -> kit.Try:
        against = self._basic if defence is None else self.system.difficulty(defence, self._rules)
        return self.system.try_of(self.who, value, against, self._rules, bonus=bonus)

    @property
    def quickness(self) -> kit.Try:
        return self.try_on(self.system.quickness)

    @cached_property
    def replies(self) -> dict[str, Side | None]:
        """What they can do about a blow, the usual first. Where blows go against a defence, that is nothing."""
        if self.system.defence(self.who) is not None:
            return {NO_REPLY: None}
        dodge = self.try_on(DODGE)
        dodge = self.quickness if dodge.value is None and not self.system.TOTAL_IS_DICE else dodge
        sides = {DODGE: Side(dodge), **{key: Side(self.try_on(each.value), each) for key, each in self.attacks.items()}}
        able = {key: each for key, each in sides.items() if each.attempt.value is not None}
        return {**able, NO_REPLY: None} if DODGE in able else {NO_REPLY: None, **able}

    def blow(self, attack: kit.Attack, target: Fighter, reply: str, bonus: int) -> Blow:
        """Returns a blow that is still to be rolled. A reply on other dice than the attack's does not count."""
        own = Side(self.try_on(attack.value, self.system.defence(target.who), bonus), attack)
        theirs = target.replies[reply] if target.system == self.system else None
        return Blow(target.who.name, (own, theirs) if theirs else (own,))
