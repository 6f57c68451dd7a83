"""The one place where a kind of scene registers how it is told. A kind that doesn't is told plainly."""

from __future__ import annotations

from typing import Any

from .chase import ChaseTeller
from .check import CheckTeller
from .tally import TallyTeller
from .teller import Teller

TELLERS: dict[str, Teller[Any]] = {"check": CheckTeller(), "chase": ChaseTeller(), "tally": TallyTeller()}


def teller_of(kind: str) -> Teller[Any]:
    return TELLERS.get(kind, Teller())
