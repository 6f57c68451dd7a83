"""The rules that rollcast plays: frozen values and pure functions.

Only the names exported here are public. The modules behind them may change.
"""

from .base.errors import Refused
from .model.attack import Attack
from .model.character import Character
from .systems.d100 import percentile, success_level

__all__ = ["Attack", "Character", "Refused", "percentile", "success_level"]
