"""What the bench tells of a check, besides its odds."""

from dataclasses import replace

from rollcast_rules.base import limits
from rollcast_rules.base.text import text
from rollcast_rules.kinds.check import Check
from rollcast_rules.kinds.odds import odds_of

from ...views.common import odds_view
from ...views.facts import Facts


def facts(check: Check) -> Facts:
    count = 3 if "failures" in check.system.OPTIONS else 1  # otherwise a retry is just a new roll
    failures = range(check.failures, min(check.failures + count, limits.FAILURES + 1))
    tries = {n: odds_view(odds_of(replace(check, failures=n))) for n in failures}
    return {"figures": [(str(text("prep.try", n=n + 1)), odds, n == check.failures, "") for n, odds in tries.items()]}
