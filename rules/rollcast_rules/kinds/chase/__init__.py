"""The chase (H1 to H13)."""

from ...model.kind import KindRules, lazy_function
from .knobs import knobs
from .state import Chase, Pursuer, Turn
from .verbs import VERBS

_ODDS = f"{__name__}.odds.outlook"  # it needs numpy, which is slow to import
RULES = KindRules(
    scene=Chase,
    verbs=VERBS,
    odds=lazy_function(_ODDS, "outlook"),
    ready_odds=lazy_function(_ODDS, "ready_outlook"),
    knobs=knobs,
    sketch=lazy_function(_ODDS, "sketch"),
    first_odds=lazy_function(_ODDS, "first_outlook"),
    odds_alone=lazy_function(_ODDS, "odds_alone"),
    free_knob="head_start",
)

__all__ = ["RULES", "VERBS", "Chase", "Pursuer", "Turn"]
