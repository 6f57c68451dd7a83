"""A tally, as the audience and the GM see it."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal, TypedDict

from rollcast_rules.base.text import CATALOGUE, Phrase, text
from rollcast_rules.kinds.tally import ROUNDS, SIDES, TO_WIN, Side, Tally
from rollcast_rules.kinds.tally.state import PICKS, ROLLS_ON, TIE_POLICIES
from rollcast_rules.model.house import TIEBREAKS
from rollcast_rules.model.odds import Outlook
from rollcast_rules.systems import DiceSystem, Try

from ...views.common import (
    DieView,
    DrawnDie,
    Graphic,
    OutlookView,
    ThrowView,
    dice_view,
    drawn_dice,
    graphic,
    outlook_view,
    throw_view,
)

MOST_PICTURED = 5


class TeamView(TypedDict):
    members: list[str]
    out: list[str]
    pictured: list[str]  # the roller first, if viewers may know who that is
    move: int | None
    rollsOn: str
    valueText: str  # such as "Con 45" or "Athletics +3"
    dice: list[DrawnDie]  # of the round to come
    roller: str | None
    drives: bool  # the roller is the driver
    value: int | None
    extra: int | None
    extraText: str
    wins: int


class RoundView(TypedDict):
    hunters: ThrowView | None
    quarry: ThrowView | None
    winner: Side | None
    pick: str | None
    payer: str | None
    stunt: ThrowView | None
    stuntTarget: int | None
    stuntText: str


class Tie(TypedDict):
    cost: int | None  # None when spending is not on offer
    clinches: bool
    picks: list[str]
    stuntText: str


class TallyGraphic(Graphic):
    players: Side
    stuntDice: list[DrawnDie]
    hunters: TeamView
    quarry: TeamView
    slots: list[str]
    round: int
    last: RoundView | None
    tie: Tie | None
    outcome: str | None
    late: list[str]
    showOdds: bool
    outlook: OutlookView | None


class TallyRunner(TypedDict):
    name: str
    move: int | None
    value: int | None
    valueText: str
    isDefault: bool
    role: Literal["drives", "rolls", "in", "out"]
    mayStay: bool


class TiePick(TypedDict):
    key: str
    rolls: bool
    holdable: bool


class Payer(TypedDict):
    name: str
    hp: int


class TallyControls(TypedDict):
    picks: list[TiePick]  # also those that the open choice lacks, so that the tiles keep their places
    dice: list[DieView]
    stuntDice: list[DieView]
    stunt: int
    stuntKey: str
    stuntWords: str
    doer: str
    stuntText: str
    nextRound: int
    picker: str
    payer: str  # unless the GM names another
    payers: list[Payer]  # on a tie, all who can
    doerValues: dict[str, int]
    cost: int
    whyNotSpend: str | None
    stays: list[str]
    turnedBack: list[str]
    split: bool
    unfollowed: list[str]
    lineUp: dict[Side, list[TallyRunner]]


class TallyOffers(TypedDict):
    modes: list[str]  # the first is the default
    tiebreaks: list[str]
    bestTie: str  # the default: whichever pick is best at each tie
    ties: list[str]  # the other policies


OFFERS: TallyOffers = {
    "modes": list(ROLLS_ON),
    "tiebreaks": list(TIEBREAKS),
    "bestTie": TIE_POLICIES[0],
    "ties": list(TIE_POLICIES[1:]),
}


def tally_graphic(tally: Tally, *, secret: bool, odds: bool, outlook: Outlook | None) -> TallyGraphic:
    # Who rolls tells whose value is the lowest, so a side with a non-player in it keeps all its rolls to itself.
    players = {name for side in SIDES if tally.all_players(side) for name in tally.teams[side].members}

    def known(name: str) -> bool:
        return not secret or name in players

    def throw(roll: Try | None, value_known: bool = True) -> ThrowView | None:
        return throw_view(roll if value_known else roll.in_secret()) if roll and known(roll.who) else None

    def team(side: Side) -> TeamView:
        own, system = tally.teams[side], tally.system
        shown = known(own.roller)
        coming = tally.try_at(own.value if shown else system.usual_value) if secret else tally.tries[side]
        key, value = (own.source, own.value) if shown else (system.tasks.get(own.rolls_on, own.rolls_on), None)
        # Extra dice would tell how fast the other side is.
        return {
            "members": list(own.members),
            "out": list(own.out),
            "pictured": sorted(own.members, key=lambda each: each != own.roller or not known(each))[:MOST_PICTURED],
            "move": own.move if all(map(known, own.members)) else None,
            "rollsOn": own.rolls_on,
            "valueText": _value_text(system, key, value),
            "dice": drawn_dice(coming),
            "roller": own.roller if shown else None,
            "drives": shown and own.roller in tally.drivers,
            "value": value,
            "extra": None if secret else tally.extra_dice(side),
            "extraText": str(system.extra_dice(coming.bonus)) if coming.bonus else "",
            "wins": tally.score[SIDES.index(side)],
        }

    def stunt_text(stunt: Try | None, words: str) -> str:
        """The GM's words, and whose value it is, where the GM named one and the audience may know it."""
        if not (stunt and known(stunt.who) and (stunt.skill or stunt.who != tally.picker)):
            return words
        return " · ".join(map(str, filter(None, (words, stunt.who, stunt.skill and stunt.system.title(stunt.skill)))))

    last = tally.rounds[-1] if tally.rounds else None
    can_spend = tally.why_not_spend() is None if known(tally.picker) else tally.house.spending
    tie: Tie = {
        "cost": tally.house.hp_cost if can_spend else None,
        "picks": [pick for pick in PICKS if can_spend or pick != "spend"],
        "stuntText": stunt_text(tally.stunt, tally.tie.words),
        "clinches": not tally.outcome and tally.score[SIDES.index(tally.players)] == TO_WIN - 1,
    }
    played: list[str] = [each.winner or "tie" for each in tally.rounds]
    step = sum(1 + (each.stunt is not None) for each in tally.rounds)
    return {
        **graphic(tally, secret=secret, step=step, over=tally.over),
        "players": tally.players,
        "stuntDice": drawn_dice(tally.try_at(tally.system.stunt)),
        "hunters": team("hunters"),
        "quarry": team("quarry"),
        "slots": played + ["unneeded" if tally.outcome else "pending"] * (ROUNDS - len(played)),
        "round": max(1, len(played)),
        "last": None
        if last is None
        else {
            "hunters": throw(last.hunters),
            "quarry": throw(last.quarry),
            "winner": last.winner,
            "pick": last.pick,
            "payer": last.payer if last.payer and known(last.payer) else None,
            "stunt": throw(last.stunt, value_known=not secret),  # the GM names it, like a difficulty
            "stuntText": stunt_text(last.stunt, last.words),
            "stuntTarget": last.stunt.needed if last.stunt and not secret else None,
        },
        "tie": tie if tally.tied else None,
        "outcome": tally.outcome,
        "late": list(tally.late),
        "showOdds": odds,
        "outlook": outlook_view(outlook),
    }


def tally_controls(tally: Tally) -> TallyControls:
    refusal = tally.why_not_spend()
    return {
        "picks": [{"key": pick, "rolls": pick == "stunt", "holdable": pick != "spend"} for pick in PICKS],
        "dice": dice_view(die for side in SIDES for die in tally.tries[side].dice),
        "stuntDice": dice_view(tally.stunt.dice),
        "stunt": tally.stunt.value or 0,
        "stuntText": tally.system.written(tally.stunt.value or 0),
        "stuntKey": tally.stunt.skill,
        "stuntWords": tally.tie.words,
        "doer": tally.doer,
        "nextRound": len(tally.rounds) + 1,
        "picker": tally.picker,
        "payer": tally.payer,
        "payers": [
            {"name": name, "hp": tally.character(name).hp or 0}
            for name in tally.payers
            if tally.tied and tally.why_not_spend(name) is None
        ],
        "doerValues": dict(tally.system.sheet(replace(tally.character(tally.doer), pools={}, max_pools={}))),
        "cost": tally.house.hp_cost,
        "whyNotSpend": str(refusal) if refusal else None,
        "stays": list(tally.stays),
        "turnedBack": list(tally.turned_back),
        "split": bool(tally.split_into),
        "unfollowed": list(tally.unfollowed),
        "lineUp": {side: [_runner(tally, side, name) for name in tally.names(side)] for side in SIDES},
    }


def _value_text(system: DiceSystem, key: str, value: int | None) -> str:
    name: Phrase = text(f"short.{key}") if f"short.{key}" in CATALOGUE else system.title(key)
    return f"{name} {'?' if value is None else system.written(value)}"


def _runner(tally: Tally, side: Side, name: str) -> TallyRunner:
    team, character = tally.teams[side], tally.character(name)
    move, found = tally.move.get(side, character.move), tally.value_of(name, team.rolls_on)
    still_in: Literal["in", "out"] = "in" if name in team.members else "out"
    key, value = (found.source, found.value) if found else (team.rolls_on, None)
    return {
        "name": name,
        "move": move,
        "value": value,
        "valueText": _value_text(tally.system, key, value),
        "isDefault": key not in tally.system.sheet(character),
        "role": "drives" if name in tally.drivers else "rolls" if name == team.roller else still_in,
        "mayStay": side == "quarry" and move != team.move,
    }
