"""Jupyter widgets for live tabletop play: one notebook is the GM's dashboard and the stream overlay.

Only the names exported here are public. The modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Attack",
    "Character",
    "ChaseScene",
    "ChaseTrack",
    "CheckScene",
    "DiceSystem",
    "DiceTray",
    "DifficultyDial",
    "Lesson",
    "OpposedTally",
    "Refused",
    "Replay",
    "RuleCard",
    "SceneKind",
    "Table",
    "TallyScene",
    "TeachingPlan",
    "dice_odds",
    "recap",
    "register",
]

# Each name is imported when it is first used, so that a command or a small notebook loads only what it needs.
_MODULES = {
    "Attack": "rollcast_rules",
    "Character": "rollcast_rules",
    "ChaseScene": ".kinds.chase.component",
    "ChaseTrack": ".kinds.chase.component",
    "CheckScene": ".kinds.check.component",
    "DiceSystem": "rollcast_rules.systems",
    "DiceTray": ".notebook.tray",
    "DifficultyDial": ".kinds.check.component",
    "Lesson": ".apps.lesson",
    "OpposedTally": ".kinds.tally.component",
    "Refused": "rollcast_rules",
    "Replay": ".apps.replay",
    "RuleCard": ".apps.lesson",
    "SceneKind": ".views.scene_kind",
    "Table": ".table",
    "TallyScene": ".kinds.tally.component",
    "TeachingPlan": ".apps.lesson",
    "dice_odds": ".notebook.dice_odds",
    "recap": ".apps.recap",
    "register": ".views.scene_kind",
}

if TYPE_CHECKING:
    from rollcast_rules import Attack, Character, Refused
    from rollcast_rules.systems import DiceSystem

    from .apps.lesson import Lesson, RuleCard, TeachingPlan
    from .apps.recap import recap
    from .apps.replay import Replay
    from .kinds.chase.component import ChaseScene, ChaseTrack
    from .kinds.check.component import CheckScene, DifficultyDial
    from .kinds.tally.component import OpposedTally, TallyScene
    from .notebook.dice_odds import dice_odds
    from .notebook.tray import DiceTray
    from .table import Table
    from .views.scene_kind import SceneKind, register

    __version__: str
else:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
