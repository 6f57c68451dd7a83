"""Rolling an expression, in the order of someone with real dice: all of them, then each wave of further ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ...base.text import Phrase, text
from ..faces import Dice, Die
from . import limits
from .expression import Expression
from .pool import Pool
from .tree import evaluate
from .writing import notation_of


class RolledDie(NamedTuple):
    face: int
    dropped: bool = False
    rerolled: bool = False  # thrown away: the next die takes its place
    exploded: bool = False
    added: bool = False  # by an explosion
    success: bool = False  # with !!, the first die of a chain carries the verdict on the chain's sum
    failure: bool = False


@dataclass(frozen=True)
class Group:
    """One dice term. Each die is followed by those that it brought about."""

    pool: Pool
    dice: tuple[RolledDie, ...]
    total: int  # before any sign or factor

    @property
    def notation(self) -> str:
        return notation_of(self.pool)


@dataclass(frozen=True)
class Rolled:
    total: int
    faces: tuple[int, ...]
    groups: tuple[Group, ...]


def roll(expression: Expression, dice: Dice, handful: str = "faces") -> Rolled:
    pools = expression.pools
    # For each die of each term, the places in `faces` of its first face and of those that followed.
    chains: list[list[list[int]]] = [[[] for _ in range(pool.size)] for pool in pools]
    waiting = [(pool, chain) for pool, own in zip(pools, chains, strict=True) for chain in own]
    faces: list[int] = []
    with dice.in_waves(handful) as draw:
        while waiting:
            wave = [(_die(pool, len(chain)), chain[-1] if chain else None) for pool, chain in waiting]
            for (_, chain), face in zip(waiting, draw(wave), strict=True):
                chain.append(len(faces))
                faces.append(face)
            waiting = [(pool, chain) for pool, chain in waiting if _goes_on(pool, faces[chain[-1]], len(chain))]
    groups = tuple(
        _group(pool, [[faces[at] for at in chain] for chain in own]) for pool, own in zip(pools, chains, strict=True)
    )
    totals = iter(groups)
    return Rolled(evaluate(expression.root, lambda _: next(totals).total), tuple(faces), groups)


def total_of(expression: Expression, faces: Sequence[int]) -> int:
    return roll(expression, Dice(faces=faces)).total


def dice_of(expression: Expression | None, owner: Phrase = "") -> list[Die]:
    """Returns the dice that are thrown first. They are all, unless some reroll or explode."""
    return [die for pool in expression.pools for die in [_die(pool, 0, owner)] * pool.size] if expression else []


@lru_cache(maxsize=256)
def _die(pool: Pool, wave: int = 0, owner: Phrase = "") -> Die:
    name = text("die.fate") if pool.fate else text("die.plain", sides=pool.sides)
    zero = pool.sides if pool.sides in (10, 100) else 0
    if pool.reroll and wave == limits.REPEATS:
        # The last reroll picks among the faces that stand. The odds are those of rerolling for ever.
        standing = tuple(face for face in pool.faces if not pool.reroll.matches(face))
        return Die(standing, text("die.standing", die=name), owner, zero)
    return Die(pool.faces, name, owner, zero)


def _goes_on(pool: Pool, face: int, thrown: int) -> bool:
    again = pool.reroll or pool.explode
    return again is not None and again.matches(face) and thrown <= (1 if pool.once else limits.REPEATS)


def _group(pool: Pool, chains: list[list[int]]) -> Group:
    values = [chain[-1] if pool.reroll else sum(chain) for chain in chains]
    # The sort is stable, so of equal dice the later is dropped.
    kept = set(sorted(range(pool.size), key=values.__getitem__, reverse=pool.keeps_highest)[: pool.kept])
    dice = tuple(die for n, chain in enumerate(chains) for die in _chain(pool, chain, values[n], n in kept))
    total = sum(die.success - die.failure for die in dice) if pool.success else sum(values[n] for n in kept)
    return Group(pool, dice, total)


def _chain(pool: Pool, chain: list[int], value: int, kept: bool) -> Iterator[RolledDie]:
    explodes = pool.explode is not None
    for wave, face in enumerate(chain):
        followed = wave < len(chain) - 1
        rerolled = followed and not explodes
        counted = kept and not rerolled and not (pool.compound and wave)
        judged = value if pool.compound else face
        yield RolledDie(
            face,
            dropped=not kept and not rerolled,
            rerolled=rerolled,
            exploded=followed and explodes,
            added=wave > 0 and explodes,
            success=counted and pool.success is not None and pool.success.matches(judged),
            failure=counted and pool.failure is not None and pool.failure.matches(judged),
        )
