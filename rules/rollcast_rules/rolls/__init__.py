"""Rolls that belong to no scene: what is ordered, the roll that it makes, and the tray that holds them."""

from .dice_order import DiceOrder, new_order, order_document, read_saved_roll
from .roll import VISIBILITY, Roll, Shown, chances
from .saved_check import SavedCheck
from .tray import NUMBER, Tray

__all__ = [
    "NUMBER",
    "VISIBILITY",
    "DiceOrder",
    "Roll",
    "SavedCheck",
    "Shown",
    "Tray",
    "chances",
    "new_order",
    "order_document",
    "read_saved_roll",
]
