"""An order for a roll from characters' sheets: who rolls, on what, against what, and how publicly."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..base import limits
from ..base.errors import Refused, at, shown
from ..base.fields import (
    Document,
    Fields,
    as_number,
    flag,
    fold,
    list_of,
    name,
    one_of,
    optional_name,
    slug,
    unknown,
    whole,
)
from ..base.frozen import Frozen
from ..base.text import label, notation
from ..dice.notation import with_d_for_k
from ..model.character import BONUS, HP, Cast, Character, member_of, only, pool_of
from ..model.house import HouseRules
from ..systems import DiceSystem, Try, system_of, systems_at, table_system
from ..systems.difficulty import Difficulty
from ..systems.system import Terms
from .loss import Loss, read_loss
from .roll import VISIBILITY

_SIDE_FIELDS = ("who", "value", "modifier", "bonus", "stand_in")
_PLAIN_FIELDS = (*_SIDE_FIELDS, "difficulty", "label", "secret", "visibility")
ORDER_FIELDS = (*_PLAIN_FIELDS, "loss", "versus")
_WITH_DICE = re.compile(r"(?=.*d)(?:(?:^|[-+])(?:\d*d)?\d+)+")  # a modifier such as +1d4 or 2-1d4


@dataclass(frozen=True)
class SheetOrder:
    system: DiceSystem
    who: tuple[str, ...]
    value: str | int  # a key on the rollers' sheets or, as for a stranger, the number itself
    difficulty: Difficulty | None  # without one, the roll gives only a total
    modifier: int | str  # text if it has dice
    bonus: int
    stand_in: str
    label: str
    secret: bool
    visibility: str
    loss: Loss | None = None
    versus: SheetOrder | None = None  # the other side of an opposed roll

    def document(self) -> Document:
        fields = {key: getattr(self, key) for key in _PLAIN_FIELDS}
        fields |= {"who": list(self.who), "difficulty": self.difficulty.written if self.difficulty else None}
        if self.versus or not self.difficulty:
            fields |= {**self._side_document(), "difficulty": None}
        fields |= {"versus": self.versus._side_document()} if self.versus else {}
        return fields | ({"loss": str(self.loss)} if self.loss else {})

    def _side_document(self) -> Document:
        """A bonus is written with its sign, since there is no difficulty to say which dice are meant."""
        value = self.value if isinstance(self.value, str) or self.system.TOTAL_IS_DICE else f"{self.value:+d}"
        return {**{key: getattr(self, key) for key in _SIDE_FIELDS}, "who": list(self.who), "value": value}

    @property
    def rollers(self) -> list[tuple[SheetOrder, str]]:
        """Each roller's name, after the order that they roll by."""
        return [(side, who) for side in (self, self.versus) if side for who in side.who]

    def try_of(self, character: Character, rules: HouseRules) -> Try:
        added = Difficulty.on({}, self.modifier)
        terms: Terms = {"modifier": added.number or 0, "bonus": self.bonus, "stand_in": self.stand_in}
        attempt = self.system.try_of(character, self.value, self.difficulty, rules, **terms)
        return replace(attempt, aid=replace(added, number=0)) if added.rolled else attempt


def system_for(value: object, difficulty: object, cast: Cast, rules: HouseRules) -> DiceSystem:
    """A key may be both a skill and a percent value, so the difficulty says which dice are meant (S2)."""
    percent, other = systems_at(rules)
    if difficulty in (None, ""):
        is_bonus = slug(str(value)) not in map(slug, percent.keys(cast, rules))
        return other if is_bonus and other.added and rules.system == other.name else percent
    if isinstance(difficulty, str) and slug(difficulty) in ("", *percent.rungs(rules)):
        return percent
    if as_number(value) is not None:
        return table_system(rules) if isinstance(difficulty, str) and slug(difficulty) in rules.levels else other
    keys = (*percent.keys(cast, rules), *percent.tasks)
    on_sheets = any(slug(str(value)) in map(slug, other.sheet(each)) for each in cast.values())
    return percent if rules.levels and slug(str(value)) in map(slug, keys) and not on_sheets else other


def usual_difficulty(system: DiceSystem, rules: HouseRules) -> str:
    """Returns the difficulty of a roll for which the GM sets none."""
    return "basic" if "basic" in (rungs := system.rungs(rules)) else next(iter(rungs), "0")


def sheet_values(character: Character, rules: HouseRules) -> Iterator[tuple[DiceSystem, str, int]]:
    """Yields what is on a character's sheet, and then what the table's system lets anyone try."""
    for system in reversed(systems_at(rules)):
        yield from ((system, key, value) for key, value in system.sheet(character).items())
    system = table_system(rules)
    if rules.system and system == system_of(character, rules):
        for key in dict.fromkeys(system.keys(Frozen(), rules)):
            if key not in system.sheet(character) and (found := system.value(character, key, rules)):
                yield system, key, found.value


def read_order(raw: object, cast: Cast, rules: HouseRules) -> SheetOrder:
    given = Fields(raw, ORDER_FIELDS)
    order = _opposed(given, cast, rules) if given.values.get("versus") else _side(given.values, cast, rules)
    if given.values.get("loss") in (None, ""):
        return order
    with at("loss"):
        if order.difficulty is None:
            raise Refused("loss.needs-difficulty")
        loss = read_loss(given.values["loss"])
        known = ((side, cast[fold(who)]) for side, who in order.rollers if fold(who) in cast)
        payers = [each for side, each in known if side.try_of(each, rules).value is not None]
        pool = loss.pool or next((str(order.value) for each in payers if order.value in each.pools), HP)
        pools = [pool_of(each)(pool) for each in payers]
    return replace(order, loss=replace(loss, pool=pools[0] if pools else pool))


def _opposed(given: Fields, cast: Cast, rules: HouseRules) -> SheetOrder:
    """Both sides roll in one system. Each one's own sheet says which they could (S2)."""
    if given.values.get("difficulty") not in (None, ""):
        with at("difficulty"):
            raise Refused("opposed.no-difficulty")
    sides = given.values, given.need("versus", lambda raw: Fields(raw, _SIDE_FIELDS).values)
    ours = _ways_to_oppose(sides[0], cast, rules)
    with at("versus"):
        theirs = _ways_to_oppose(sides[1], cast, rules)
        for one, other in ((one, other) for one in ours for other in theirs if one.system == other.system):
            if fold(one.who[0]) == fold(other.who[0]):
                raise Refused("error.twice", value=shown(one.who[0]))
            return replace(one, versus=other)
    one, other = ours[0], theirs[0]
    dice = {"dice": notation(one.system.name), "other_dice": notation(other.system.name)}
    raise Refused("opposed.unlike", who=one.who[0], other=other.who[0], **dice)


def _ways_to_oppose(side: Document, cast: Cast, rules: HouseRules) -> list[SheetOrder]:
    """Returns one side's order in each system that they could roll it in, the likeliest first."""
    orders, refusals, (percent, other) = [], [], systems_at(rules)
    for system in (other, percent) if rules.system == other.name else (percent, other):
        try:
            order = _side({**side, "difficulty": usual_difficulty(system, rules)}, cast, rules, system)
            if len(order.who) > 1:
                raise Refused("opposed.two")
            if (attempt := order.try_of(cast.get(fold(order.who[0])) or Character(order.who[0]), rules)).value is None:
                raise system.unable(attempt)
            orders.append(order)
        except Refused as refusal:
            refusals.append(refusal)
    if not orders:
        raise next((each for each in refusals if each.place[:1] != ("difficulty",)), Refused("opposed.no-value"))
    if isinstance(orders[0].value, int):  # a sign marks a bonus
        return [each for each in orders if each.system == other or str(side["value"])[0] != "+"]
    own = cast[fold(orders[0].who[0])]
    on_sheet = [each for each in orders if each.value in each.system.sheet(own)]
    return on_sheet or [each for each in orders if each.system == system_of(own, rules)] or orders


def _side(raw: Document, cast: Cast, rules: HouseRules, system: DiceSystem | None = None) -> SheetOrder:
    given = Fields(raw)
    numbered = as_number(given.values.get("value")) is not None
    who = given.need("who", lambda value: read_rollers(value, cast, strangers=numbered))
    system = system or system_for(given.values.get("value"), given.values.get("difficulty"), cast, rules)
    value: str | int
    value = given.need("value", system.read_value) if numbered else _key(given, system, only(cast, *who), cast, rules)
    given.values = {key: each for key, each in given.values.items() if each not in ("", "0")}  # a form's empty boxes
    if given.values.get("stand_in") and (numbered or "stand_in" not in system.OPTIONS):
        with at("stand_in"):
            raise Refused("rolls.no-sheet" if numbered else "rolls.no-stand-in")
    with at("difficulty"):
        written = Fields(raw).values.get("difficulty")
        difficulty = None if system.added and written in (None, "") else system.difficulty(written, rules)
    return SheetOrder(
        system,
        who,
        value,
        difficulty,
        given.get("modifier", _modifier if system.added else BONUS, 0),
        given.get("bonus", whole(-rules.dice_cap, rules.dice_cap), 0),
        given.get("stand_in", rules.attribute_in(cast), ""),
        Fields(raw).get("label", optional_name, None) or "",
        given.get("secret", flag, False),
        given.get("visibility", VISIBILITY, "public"),
    )


def _modifier(value: object) -> int | str:
    typed = with_d_for_k(str(value).replace(" ", "").replace("−", "-")).lower()
    return str(Difficulty.on({}, typed).written).removeprefix("0") if _WITH_DICE.fullmatch(typed) else BONUS(value)


def read_rollers(value: object, cast: Cast, *, strangers: bool) -> tuple[str, ...]:
    def read(one: object) -> str:
        return name(one) if strangers and fold(name(one)) not in cast else member_of(cast)(one)

    names = list_of(read, limits.ROLLERS)(value)
    if not names:
        raise Refused("rolls.nobody")
    for index, each in enumerate(names):
        if fold(each) in map(fold, names[:index]):
            raise Refused("error.twice", value=shown(each))
    return names


def _key(given: Fields, system: DiceSystem, rollers: Cast, cast: Cast, rules: HouseRules) -> str:
    typed = given.need("value", name)
    for among in (rollers, cast) if "stand_in" in system.OPTIONS else (rollers,):  # another's skill has a stand-in
        if slug(typed) in map(
            slug, keys := [*system.keys(among, rules), *(system.tasks if system.name == rules.system else ())]
        ):
            return one_of(keys, "value")(typed)
    for other in systems_at(rules):
        if other != system and slug(typed) in map(slug, other.keys(cast, rules)):
            choices = tuple(label(other.RUNG_WORDS, each) for each in other.rungs(rules))
            with at("difficulty"):
                raise Refused(
                    f"rolls.needs-{other.RUNG_WORDS}", value=shown(typed), choices=choices, dice=notation(other.name)
                )
    with at("value"):
        raise unknown("value", typed, (key for each in systems_at(rules) for key in each.keys(rollers, rules)))
