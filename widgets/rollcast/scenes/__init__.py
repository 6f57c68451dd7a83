"""Scenes as users hold them, and their components. This is the one place where a kind registers them."""

from .base import SceneComponent, SceneHandle
from .chase import ChaseScene, ChaseTrack
from .check import CheckScene, DifficultyDial
from .tally import OpposedTally, TallyScene

HANDLES: dict[str, type[SceneHandle]] = {"check": CheckScene, "chase": ChaseScene, "tally": TallyScene}

__all__ = ["HANDLES", "ChaseTrack", "DifficultyDial", "OpposedTally", "SceneComponent", "SceneHandle"]
