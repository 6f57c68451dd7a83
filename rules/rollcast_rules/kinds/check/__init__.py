"""The check: one character against a difficulty (C1 to C9, S3)."""

from ...model.kind import KindRules
from .odds import knobs, outlook
from .state import Check
from .verbs import VERBS

RULES = KindRules(scene=Check, verbs=VERBS, odds=outlook, ready_odds=outlook, knobs=knobs)

__all__ = ["RULES", "VERBS", "Check"]
