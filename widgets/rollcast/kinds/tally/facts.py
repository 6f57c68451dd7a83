"""What the bench tells of a tally, besides its odds."""

from dataclasses import replace

from rollcast_rules.base.text import text
from rollcast_rules.kinds.tally import Tally
from rollcast_rules.kinds.tally.odds import expected_hp_cost, tie_policy_odds

from ...views.common import odds_view
from ...views.facts import Facts


def facts(tally: Tally) -> Facts:
    policies = tie_policy_odds(tally)
    costs = {key: round(expected_hp_cost(replace(tally, ties=key)), 2) for key in policies}
    figures = [
        (str(text(f"prep.ties.{key}")), odds_view(odds), key == tally.ties, str(text("prep.hp", value=costs[key])))
        for key, odds in policies.items()
    ]
    expected = text("prep.hp-cost", who=tally.assumed_payers, value=costs[tally.ties])
    return {"figures": figures, "sentences": [str(expected)]}
