"""Jupyter widgets for live tabletop play: one notebook is the GM's dashboard and the stream overlay.

Only the names exported here are public. The modules behind them may change.
"""

from rollcast_rules import Character, Refused

from .lesson import Lesson, RuleCard, TeachingPlan
from .replay import Replay
from .scenes import ChaseTrack, DifficultyDial, OpposedTally
from .table import Table
from .tray import DiceTray

__all__ = [
    "Character",
    "ChaseTrack",
    "DiceTray",
    "DifficultyDial",
    "Lesson",
    "OpposedTally",
    "Refused",
    "Replay",
    "RuleCard",
    "Table",
    "TeachingPlan",
]
