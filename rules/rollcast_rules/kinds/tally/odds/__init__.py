"""The odds of a tally."""

from .knobs import knobs
from .solve import expected_hp_cost, outlook, spend_chance, stunt_outlooks
from .sweeps import tally_grid, tie_policy_odds

__all__ = ["expected_hp_cost", "knobs", "outlook", "spend_chance", "stunt_outlooks", "tally_grid", "tie_policy_odds"]
