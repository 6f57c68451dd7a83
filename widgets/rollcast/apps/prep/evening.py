"""The evening on one page: each player's chance on each prepared roll, and what they can expect to lose."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from rollcast_rules.base.fields import fold
from rollcast_rules.base.text import figure, label, text
from rollcast_rules.game.encounter import roll_document
from rollcast_rules.game.prepared import named_by
from rollcast_rules.game.state import Game
from rollcast_rules.model.character import Character, pool_label
from rollcast_rules.rolls import SavedCheck

from ...views.prepared import offers_of, players_in, roll_buttons
from ...views.roll_preview import played_systems, sheet_choices
from .view import Evening, EveningRow

_NUMBERS = range(2, 31)  # the difficulties on offer between the rungs


def evening_view(game: Game) -> Evening:
    """A roll that several scenes name is listed under each, and counts once in a player's totals."""
    checks = {key: each for key, each in game.source.rolls.items() if isinstance(each, SavedCheck)}
    everyone = players_in(game, None)
    costs: dict[str, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))  # by roller, pool and roll

    @cache  # most scenes have the same players
    def row(key: str, players: tuple[str, ...]) -> EveningRow:
        told = {}
        for who, attempt, loss, _ in offers_of(game, checks[key], players):
            if attempt and loss:
                costs[who.name][loss.pool][key] = cost = loss.expected(attempt)
                told[who.name] = _lost(loss.pool, cost)
        return {**roll_buttons(game, key, players), "losses": told}

    def totals(who: str) -> list[tuple[str, int]]:
        pools = game.cast[fold(who)].all_pools.items()
        return [(_lost(pool, sum(costs[who][pool].values())), has) for pool, has in pools if pool in costs[who]]

    groups, others = [], dict(checks)
    for scene in game.scenes.values():
        keys = [key for key in dict.fromkeys(map(fold, named_by(scene, "roll"))) if key in checks]
        groups.append((scene.name, [row(key, players_in(game, scene)) for key in keys]))
        others = {key: each for key, each in others.items() if key not in keys}
    groups.append((str(text("prep.evening.others")), [row(key, everyone) for key in others]))
    sheets = [*game.cast.values()] or [Character("?")]
    return {
        "groups": [(name, rows) for name, rows in groups if rows],
        "totals": [(who, totals(who)) for who in everyone],
        "rolls": [roll_document(each) for each in game.source.rolls.values()],
        "values": [(each["key"], each["label"]) for each in sheet_choices(game.rules, sheets)],
        "difficulties": _difficulties(game),
    }


def _lost(pool: str, cost: float) -> str:
    return str(text("loss.amount", pool=pool_label(pool), by=f"−{figure(cost, '.1f')}"))


def _difficulties(game: Game) -> list[tuple[str, str]]:
    rungs = [(system, *rung) for system in played_systems(game.rules) for rung in system.rungs(game.rules).items()]
    named = [(key, f"{label(system.RUNG_WORDS, key)} {number or ''}".strip()) for system, key, number in rungs]
    return named + [(str(each), str(each)) for each in _NUMBERS if any(number for *_, number in rungs)]
