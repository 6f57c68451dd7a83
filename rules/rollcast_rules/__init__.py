"""The rules that rollcast plays: frozen values and pure functions.

Only the names exported here are public. The modules behind them may change.
"""

from .character import Character
from .d100 import percentile, success_level
from .errors import Refused

__all__ = ["Character", "Refused", "percentile", "success_level"]
