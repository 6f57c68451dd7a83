"""The five-round opposed tally (T1 to T9)."""

from ...model.kind import KindRules, later
from .state import ROUNDS, SIDES, TO_WIN, Side, Tally, other
from .verbs import VERBS

_ODDS = f"{__name__}.odds"
RULES = KindRules(
    scene=Tally,
    verbs=VERBS,
    odds=later(_ODDS, "outlook"),
    ready_odds=later(_ODDS, "outlook"),
    knobs=later(_ODDS, "knobs"),
)

__all__ = ["ROUNDS", "RULES", "SIDES", "TO_WIN", "Side", "Tally", "other"]
