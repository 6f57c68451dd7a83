"""The chance that the players' side wins a tally, by induction over the score and the ties it can still buy."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...base.errors import Refused
from ...base.frozen import Frozen
from ...model.odds import SAME, Odds, Outlook, best_of, uncertain
from ...rolls.opposed import chances_of
from ...systems import Try
from .state import ROUNDS, TIE_POLICIES, TO_WIN, Tally, other


class Prospect(NamedTuple):
    chance: float
    spends: float  # how many more ties are bought, on average, until the tally is clinched


def round_chances(own: Try, against: Try, tiebreak: str) -> tuple[float, float, float]:
    """Returns the first one's chances to win, to tie and to lose a round (T5, S6)."""
    return chances_of(own, against, (own.value or 0) - (against.value or 0) if tiebreak == "value" else 0)


class Contest:
    """The rounds to come, with ties treated as the scene says. `own` stands in for the players' try."""

    def __init__(self, tally: Tally, own: Try | None = None) -> None:
        own, against = own or tally.tries[tally.players], tally.tries[other(tally.players)]
        self._chances, self._ties = round_chances(own, against, tally.house.tiebreak), tally.ties
        self._stunt = tally.stunt_at(tally.house.stunt).chance
        self._known = known_on(self._chances, self._ties, self._stunt)

    def before_roll(self, wins: int, losses: int, spends: int) -> Prospect:
        if max(wins, losses) >= TO_WIN:
            return Prospect(float(wins > losses), 0.0)
        spends = max(0, min(spends, TO_WIN - wins))
        if (wins, losses, spends) not in self._known:
            win, tie, loss = self._chances
            won, lost = self.before_roll(wins + 1, losses, spends), self.before_roll(wins, losses + 1, spends)
            tied = self.on_tie(wins, losses, spends)
            self._known[wins, losses, spends] = _mixed((win, won), (tie, tied), (loss, lost))
        return self._known[wins, losses, spends]

    def on_tie(self, wins: int, losses: int, spends: int, passing: float | None = None) -> Prospect:
        if max(wins, losses) >= TO_WIN or self._ties == "concede" or (self._ties == "spend" and spends <= 0):
            return self.before_roll(wins, losses + 1, spends)
        if self._ties == "spend":
            return self.spend(wins, losses, spends)
        stunt = self.stunt(wins, losses, spends, self._stunt if passing is None else passing)
        if self._ties == "stunt" or spends <= 0:  # a failed stunt costs no more than conceding
            return stunt
        spend = self.spend(wins, losses, spends)
        return spend if spend.chance == 1 or spend.chance * (1 - SAME) > stunt.chance else stunt

    def spend(self, wins: int, losses: int, spends: int) -> Prospect:
        won = self.before_roll(wins + 1, losses, spends - 1)
        return Prospect(won.chance, won.spends + 1)

    def stunt(self, wins: int, losses: int, spends: int, passing: float) -> Prospect:
        won, lost = self.before_roll(wins + 1, losses, spends), self.before_roll(wins, losses + 1, spends)
        return won if won == lost else _mixed((passing, won), (1 - passing, lost))


@lru_cache(maxsize=64)
def known_on(*_terms: object) -> dict[tuple[int, int, int], Prospect]:
    """Returns the prospects found so far on these terms, which seldom change from one round to the next."""
    return {}


def _mixed(*ways: tuple[float, Prospect]) -> Prospect:
    """Returns the average of these prospects, which is certain only if all that can happen are."""
    chance = spends = 0.0
    possible = set()
    for share, each in ways:
        if share:
            chance, spends = chance + share * each.chance, spends + share * each.spends
            possible.add(each.chance)
    return Prospect(possible.pop() if len(possible) == 1 else uncertain(chance), spends)


def outlook(tally: Tally) -> Outlook | None:
    if tally.split_into:
        return None
    contest, standing = Contest(tally), _standing(tally)
    if not tally.tied:
        return Outlook(Odds(contest.before_roll(*standing).chance))
    wins, losses, spends = standing
    after = {
        "stunt": contest.stunt(*standing, tally.stunt.chance),
        "spend": contest.before_roll(wins + 1, losses, spends_left(tally, having_paid=True)),
        "concede": contest.before_roll(wins, losses + 1, spends),
    }
    choices = {key: Odds(after[key].chance) for key in tally.option_keys}
    return Outlook(Odds(_on_waiting_tie(tally, contest).chance), Frozen(choices), best_of(choices))


def expected_hp_cost(tally: Tally) -> float:
    """The hit points that the players' side will still spend, on average, until the tally is clinched."""
    return prospect(tally).spends * tally.house.hp_cost


def prospect(tally: Tally) -> Prospect:
    if tally.split_into:
        raise Refused("odds.error.split", scene=tally.name)
    contest = Contest(tally)
    return _on_waiting_tie(tally, contest) if tally.tied else contest.before_roll(*_standing(tally))


def _on_waiting_tie(tally: Tally, contest: Contest) -> Prospect:
    """Another player who can pay for this tie counts, even where only the roller is to pay for those to come (T10)."""
    wins, losses, spends = _standing(tally)
    alone = contest.on_tie(wins, losses, spends, tally.stunt.chance)
    if spends or tally.outcome or not spends_left(replace(tally, paying="anyone")):
        return alone
    bought = contest.spend(wins, losses, 1)
    return bought if tally.ties == "spend" or (tally.ties == "best" and bought.chance > alone.chance) else alone


def spends_left(tally: Tally, *, having_paid: bool = False) -> int:
    """How many more ties the players' side can pay for, within the budget, now or after the waiting one (T6, T10)."""
    budget = ROUNDS if tally.hp_budget is None else (tally.hp_budget - tally.hp_spent) // tally.house.hp_cost
    affordable = sum(map(tally.ties_paid_by, tally.assumed_payers)) if tally.house.spending else 0
    if having_paid:
        budget -= tally.hp_budget is not None
        affordable -= tally.payer in tally.assumed_payers
    return max(0, min(ROUNDS, budget, affordable))


def _standing(tally: Tally) -> tuple[int, int, int]:
    wins, losses = tally.score if tally.players == "hunters" else tally.score[::-1]
    return wins, losses, spends_left(tally)


def tally_grid(tally: Tally, ties: str) -> dict[int, dict[int, Odds]]:
    """Returns the odds from the start, by the players' lead in Movement, then by the value that they roll on.

    The opponents, the tie rule and the hit points are the scene's.
    """
    tally = replace(tally, ties=ties, hp_spent=0)
    house, spends = tally.house, spends_left(tally)
    widest = max(1, -(-house.dice_cap // house.dice_per_point)) if house.dice_per_point else 1
    grid: dict[int, dict[int, Odds]] = {lead: {} for lead in range(widest, -widest - 1, -1)}
    for lead, value in product(grid, tally.system.mapped):
        with suppress(Refused):  # too many dice
            contest = Contest(tally, tally.try_at(value, house.extra_dice(lead)))
            grid[lead][value] = Odds(contest.before_roll(0, 0, spends).chance)
    return grid


def tie_policy_odds(tally: Tally) -> Frozen[Odds]:
    """The scene's odds as it stands, under each treatment of ties."""
    return Frozen((ties, Odds(prospect(replace(tally, ties=ties)).chance)) for ties in TIE_POLICIES)
