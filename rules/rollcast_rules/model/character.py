"""Characters, and the cast that holds them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import partial
from typing import TypeAlias

from ..base import limits
from ..base.errors import Refused, at, shown
from ..base.fields import (
    Document,
    Fields,
    Reader,
    colour,
    file_name,
    flag,
    fold,
    keyword,
    list_of,
    name,
    one_of,
    optional_name,
    slug,
    table_of,
    unknown,
    whole,
    without_defaults,
)
from ..base.frozen import Frozen
from ..base.text import Phrase, label, signed, text
from .attack import Attack, read_attacks

BONUS = whole(-limits.BONUS, limits.BONUS)
AMOUNT = whole(0, limits.BONUS)
FATIGUE = whole(0, limits.FATIGUE)
POOL = whole(0, limits.POOL)
HP = "hp"  # hit points, among the pools
TABLES = ("attributes", "skills", "percent", "pools", "max_pools")


def _pool_name(value: object) -> str:
    key = keyword(value)
    if slug(key) in HP_NAMES:
        raise Refused("pool.reserved", value=shown(value))
    return key


HP_NAMES = (HP, "hit-points")
_READERS: dict[str, Reader[object]] = {
    "player": flag,
    "portrait": file_name,
    "short": optional_name,
    "colour": colour,
    "move": AMOUNT,
    "hp": AMOUNT,
    "max_hp": AMOUNT,
    "pace": AMOUNT,
    "fatigue": FATIGUE,
    "attributes": table_of(keyword, BONUS, limits.VALUES),
    "skills": table_of(keyword, BONUS, limits.VALUES),
    "percent": table_of(keyword, AMOUNT, limits.VALUES),
    "pools": table_of(_pool_name, POOL, limits.VALUES),
    "max_pools": table_of(_pool_name, POOL, limits.VALUES),
    "armour": AMOUNT,
    "defence": AMOUNT,
    "attacks": read_attacks,
}
_ABSENT: dict[str, object] = {"player": False, "attacks": (), **dict.fromkeys(TABLES, Frozen())}


@dataclass(frozen=True)
class Character:
    """Someone in the game. Where `pace` or `fatigue` is None, the house default stands in.

    `hp` and `pools` are what they have now. With no `max_hp` they are unhurt, and a pool that is not in `max_pools`
    has no maximum. `portrait` names a picture in the encounter's folder, and `short` is shown where `name` won't fit.
    `armour` comes off the damage of each blow, and on the d20 an attack is rolled against `defence`.
    """

    name: str
    _: KW_ONLY
    player: bool = False
    portrait: str | None = None
    short: str | None = None
    colour: str | None = None
    move: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    pace: int | None = None
    fatigue: int | None = None
    attributes: Mapping[str, int] = field(default_factory=Frozen)
    skills: Mapping[str, int] = field(default_factory=Frozen)
    percent: Mapping[str, int] = field(default_factory=Frozen)
    pools: Mapping[str, int] = field(default_factory=Frozen)
    max_pools: Mapping[str, int] = field(default_factory=Frozen)
    armour: int | None = None
    defence: int | None = None
    attacks: tuple[Attack, ...] = ()

    def __post_init__(self) -> None:
        given = Fields(vars(self))
        object.__setattr__(self, "name", given.need("name", name))
        for key, read in _READERS.items():
            object.__setattr__(self, key, given.get(key, read, _ABSENT.get(key)))
        if self.hp is None:
            object.__setattr__(self, "hp", self.max_hp)
        with at("max_pools"):
            for key in self.max_pools:
                if key not in self.pools:
                    raise unknown("pool", key, self.pools)
        for key, now in self.all_pools.items():
            if (most := self.maximum(key)) is not None and now > most:
                with at(HP if key == HP else "pools"):
                    raise Refused("pool.over", pool=pool_label(key), value=now, most=most)

    @property
    def all_pools(self) -> Mapping[str, int]:
        """The pools, with hit points first, as "hp"."""
        return self.pools if self.hp is None else {HP: self.hp, **self.pools}

    def maximum(self, pool: str) -> int | None:
        """Returns the most that a pool can hold, or None if it has no limit."""
        if pool == HP:
            return self.hp if self.max_hp is None else self.max_hp
        return self.max_pools.get(pool)

    def with_pool(self, pool: str, value: int, most: int | None) -> Character:
        """Returns this character with this much in a pool, as far as 0 and `most` allow."""
        value = max(0, min(value, limits.POOL if most is None else most))
        if pool == HP:
            return replace(self, hp=value, max_hp=None if self.max_hp is None and value == most else most)
        maxima = Frozen(self.max_pools).without(pool) if most is None else {**self.max_pools, pool: most}
        return replace(self, pools={**self.pools, pool: value}, max_pools=maxima)

    def with_pool_of(self, other: Character, pool: str) -> Character:
        """Returns this character with a pool just as `other` has it."""
        if pool == HP:
            return replace(self, hp=other.hp, max_hp=other.max_hp)
        return self.with_pool(pool, other.pools[pool], other.maximum(pool))

    def adjusted(self, pool: str, by: int) -> Character:
        """Returns this character with `by` added to a pool, as far as 0 and its maximum allow."""
        return self.with_pool(pool, self.all_pools[pool] + by, self.maximum(pool))

    def written(self, pool: str) -> str:
        """Returns a pool as a sheet has it: "8/11", or "55" with no maximum stated."""
        most = self.max_hp if pool == HP else self.maximum(pool)
        return str(self.all_pools[pool]) + ("" if most is None else f"/{most}")

    def in_words(self, best: int | None = None) -> list[Phrase]:
        """Returns each value with its name. Given `best`, only that many of the highest percentages, and no attacks."""
        numbers = {key: getattr(self, key) for key in ("move", "pace", "fatigue", "armour", "defence")}
        percents = sorted(self.percent.items(), key=lambda each: -each[1]) if best else self.percent.items()
        bonuses = *self.attributes.items(), *self.skills.items()

        def named(what: Phrase, value: Phrase) -> Phrase:
            return text("ui.value", name=what, value=value)

        chances = [named(label("value", key), text("unit.percent", value=value)) for key, value in percents]
        return [
            *(named(pool_label(key), self.written(key)) for key in self.all_pools),
            *(named(text(f"field.{key}"), str(value)) for key, value in numbers.items() if value is not None),
            *chances[:best],
            *(["…"] if best and chances[best:] else []),
            *(named(label("skill", key), signed(bonus)) for key, bonus in bonuses),
            *(attack.summary for attack in self.attacks if not best),
        ]

    def __repr__(self) -> str:
        values = [*map(str, self.in_words())]
        who = text("summary.player", name=self.name) if self.player else self.name
        # Not commas, which part one character from the next in a list.
        return str(text("summary.character", who=who, values=" · ".join(values)) if values else who)


# Characters by their folded name.
Cast: TypeAlias = Frozen[Character]


def read_character(raw: object) -> Character:
    given = Fields(raw, ("name", *_READERS))
    return Character(**{**given.values, "name": given.need("name", name)})


def character_document(character: Character) -> Document:
    values = {each.name: getattr(character, each.name) for each in fields(character)}
    values["attacks"] = [dict(vars(each)) for each in character.attacks] or ()
    return {
        key: dict(value) if isinstance(value, Mapping) else value
        for key, value in values.items()
        if value != _ABSENT.get(key)
    }


def changed_character(character: Character, changes: Document) -> Character:
    """Returns `character` with some fields replaced. Of a pool and its maximum, the one that is not given makes way.

    With `by_key` among the changes, a table such as `skills` changes only in the keys that it names, and fewer hit
    points leave the maximum of someone who was unhurt.
    """
    before = character_document(character)
    given = Fields(changes)
    if given.values.pop("by_key", False):
        given.values |= _changed_tables(character, given)
        if character.hp and given.get(HP, AMOUNT, character.hp) < character.hp:
            before["max_hp"] = character.maximum(HP)
    after = {**before, **given.values}
    if HP in given.values and "max_hp" not in given.values and "max_hp" in before:
        hp = given.get(HP, AMOUNT, None)
        after["max_hp"] = None if hp is None else max(hp, before["max_hp"])
    elif HP not in given.values and HP in before:
        after[HP] = min(before[HP], given.get("max_hp", AMOUNT, before[HP]))
    amounts = table_of(keyword, POOL, limits.VALUES)
    if "max_pools" not in given.values:
        pools = Fields(after).get("pools", amounts, Frozen[int]())
        after["max_pools"] = {key: max(most, pools[key]) for key, most in character.max_pools.items() if key in pools}
    elif "pools" not in given.values:
        maxima = given.get("max_pools", amounts, Frozen[int]())
        after["pools"] = {key: min(now, maxima.get(key, now)) for key, now in character.pools.items()}
    return read_character(after)


def _changed_tables(character: Character, given: Fields) -> Document:
    """Returns the whole of each table that `given` changes. A value of None removes its key."""
    named = {table: given.get(table, partial(_named_in, character, table), None) for table in TABLES}
    tables = {table: {**getattr(character, table), **new} for table, new in named.items() if new is not None}
    pools, maxima = named["pools"], named["max_pools"]
    if pools is not None and maxima is not None:  # as when only one is given, but pool by pool
        for key in pools.keys() - maxima.keys():
            now, most = pools[key], character.maximum(key)
            tables["max_pools"][key] = None if now is None or most is None else max(now, most)
        for key in maxima.keys() & character.pools.keys() - pools.keys():
            if (most := maxima[key]) is not None:
                tables["pools"][key] = min(character.pools[key], most)
    return {table: without_defaults(values, {}) for table, values in tables.items()}


def _named_in(character: Character, table: str, raw: object) -> Frozen[int | None]:
    """Reads changes to one table, with each key spelt as the character has it."""
    spelt: dict[str, str] = {slug(key): key for key in getattr(character, "pools" if table == "max_pools" else table)}
    number = {"skills": BONUS, "attributes": BONUS, "percent": AMOUNT}.get(table, POOL)

    def read_key(written: object) -> str:
        return spelt.get(slug(key := keyword(written)), key)

    if not isinstance(raw, Mapping):
        raise Refused("error.not-table", value=shown(raw))
    removed = {read_key(key): None for key, value in raw.items() if value is None}
    return Frozen({**removed, **table_of(read_key, number, limits.VALUES)(without_defaults(dict(raw), {}))})


def pool_label(pool: str) -> Phrase:
    return text("field.hp") if pool == HP else label("value", pool)


def pool_of(character: Character) -> Reader[str]:
    """Reads the name of one of a character's pools, or "hp"."""

    def read(value: object) -> str:
        if isinstance(value, str) and slug(value) in HP_NAMES:
            if character.hp is None:
                raise Refused("pool.no-hp", who=character.name)
            return HP
        if isinstance(value, str) and value in character.pools:
            return value
        return one_of(character.all_pools, "pool")(value)

    return read


def member_of(cast: Cast) -> Reader[str]:
    """Returns a reader of a character's name, which gives the cast's own spelling."""

    def read(value: object) -> str:
        written = value.name if isinstance(value, Character) else value
        if isinstance(written, str) and fold(written) in cast:
            return cast[fold(written)].name
        raise unknown("character", written, (character.name for character in cast.values()))

    return read


def members_of(cast: Cast, most: int) -> Reader[tuple[str, ...]]:
    """Returns a reader of a list of at most `most` different characters' names."""

    def read(value: object) -> tuple[str, ...]:
        names = list_of(member_of(cast), most)(value)
        for index, member in enumerate(names):
            if member in names[:index]:
                raise Refused("error.twice", value=shown(member))
        return names

    return read


def only(cast: Cast, *names: str) -> Cast:
    """Returns the part of a cast that has these names."""
    return Frozen((fold(member), cast[fold(member)]) for member in names)
