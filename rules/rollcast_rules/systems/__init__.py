"""Dice systems: which dice a try takes, and how they are graded. Every roll in rollcast is a `Try` in one of them."""

from .attempt import RULING, Grade
from .registry import SYSTEMS, read_house_rules, system_named, system_of, systems_at, table_system, usual_rules
from .system import DiceSystem, Try

__all__ = [
    "RULING",
    "SYSTEMS",
    "DiceSystem",
    "Grade",
    "Try",
    "read_house_rules",
    "system_named",
    "system_of",
    "systems_at",
    "table_system",
    "usual_rules",
]
