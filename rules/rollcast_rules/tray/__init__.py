"""The dice tray: any roll that belongs to no scene."""

from .state import TARGET, Order, Tray, TrayRoll, expression, read_order, read_saved_roll
from .verbs import VERBS

__all__ = ["TARGET", "VERBS", "Order", "Tray", "TrayRoll", "expression", "read_order", "read_saved_roll"]
