"""Dice notation: one parse feeds the roll and the odds. See docs/reference/notation.md for the grammar and limits."""

from .distribution import Distribution, distribution
from .errors import Fix, NotationError
from .expression import Expression
from .mean import mean
from .parser import parse, with_d_for_k
from .rolling import Group, Rolled, RolledDie, dice_of, roll, total_of

__all__ = [
    "Distribution",
    "Expression",
    "Fix",
    "Group",
    "NotationError",
    "Rolled",
    "RolledDie",
    "dice_of",
    "distribution",
    "mean",
    "parse",
    "roll",
    "total_of",
    "with_d_for_k",
]
