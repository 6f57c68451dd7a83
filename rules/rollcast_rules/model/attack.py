"""A character's attacks (R5)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..base import limits
from ..base.errors import Refused, at, shown
from ..base.fields import Fields, as_number, fold, keyword, list_of, name, whole
from ..base.text import Text, notation, text
from ..dice.faces import Die
from ..dice.notation import dice_of, parse, total_of, with_d_for_k


@dataclass(frozen=True)
class Attack:
    """A way to strike a blow, such as `Attack("Knife", 45, "1d4+2")`.

    `value` is a percent on the d100 and a bonus otherwise, or the name of one of the character's values, such as
    "brawl". `damage` is dice notation or a number.
    """

    name: str
    value: int | str
    damage: str

    def __post_init__(self) -> None:
        given = Fields(vars(self))
        for key, read in (("name", name), ("value", _value), ("damage", _damage)):
            object.__setattr__(self, key, given.need(key, read))

    def dice(self, who: str) -> list[Die]:
        """Returns the dice of its damage, as `who` throws them."""
        return dice_of(parse(self.damage), who)

    def total(self, faces: Sequence[int]) -> int:
        """Returns the damage that those dice give."""
        return total_of(parse(self.damage), faces)

    @property
    def summary(self) -> Text:
        """Its name, value and damage, in a few words."""
        value = str(self.value).replace("-", "−") if isinstance(self.value, int) else self.value
        return text("attack.summary", name=self.name, value=value, damage=notation(self.damage))


def read_attacks(raw: object) -> tuple[Attack, ...]:
    attacks: dict[str, Attack] = {}
    for number, each in enumerate(list_of(lambda each: each, limits.ATTACKS)(raw), 1):
        with at(text("attack.place", number=number)):
            if not isinstance(each, Attack):
                keys = ("name", "value", "damage")
                each = Attack(**dict.fromkeys(keys) | Fields(each, keys).values)  # type: ignore[arg-type]
            if attacks.setdefault(fold(each.name), each) is not each:
                raise Refused("error.twice", value=shown(each.name))
    return tuple(attacks.values())


def _value(value: object) -> int | str:
    if isinstance(value, str):
        value = value.strip().removesuffix("%")
        if value[:1].isalpha():
            return keyword(value)
    return whole(-limits.BONUS, limits.BONUS)(value)


def _damage(value: object) -> str:
    """Damage becomes a loss, so it has a loss's limits."""
    typed = value if as_number(value) is None else str(whole(0, limits.POOL)(value))
    dice = parse(with_d_for_k(typed) if isinstance(typed, str) else typed)
    pools = dice.pools
    if any(each.reroll or each.explode for each in pools) or sum(each.size for each in pools) > limits.LOSS_DICE:
        raise Refused("loss.plain-dice", most=limits.LOSS_DICE)
    if not 0 <= dice.max <= limits.POOL:
        raise Refused("loss.range", most=limits.POOL)
    return dice.notation
