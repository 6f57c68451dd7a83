"""The five-round opposed tally (T1 to T10)."""

from ...model.kind import KindRules
from .knobs import knobs
from .odds import outlook
from .state import ROUNDS, SIDES, TO_WIN, Side, Tally, other
from .verbs import VERBS

RULES = KindRules(scene=Tally, verbs=VERBS, odds=outlook, ready_odds=outlook, knobs=knobs)

__all__ = ["ROUNDS", "RULES", "SIDES", "TO_WIN", "Side", "Tally", "other"]
