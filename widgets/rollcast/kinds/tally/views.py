"""A tally, as the audience and the GM see it."""

from __future__ import annotations

from dataclasses import replace
from typing import TypedDict

from rollcast_rules.base.text import CATALOGUE, Phrase, text
from rollcast_rules.kinds.tally import ROUNDS, SIDES, TO_WIN, Side, Tally
from rollcast_rules.kinds.tally.state import PICKS
from rollcast_rules.model.odds import Outlook
from rollcast_rules.systems import DiceSystem, Try

from ...views.common import (
    DieView,
    DrawnDie,
    Graphic,
    OutlookView,
    ThrowView,
    dice_view,
    dotted,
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
    picks: dict[str, str]  # those on offer, each in words
    clinches: bool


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
    side: Side
    about: str
    mayStay: bool


class TallyControls(TypedDict):
    dice: list[DieView]  # of the round to come, or of a tie's stunt
    picks: list[tuple[str, str, str]]  # each a key, label and caption; closed ones too, so that tiles keep their places
    stunt: int
    stuntKey: str
    stuntWords: str
    doer: str
    doerValues: dict[str, int]
    payer: str  # unless the GM names another
    payers: list[tuple[str, int]]  # all who can, each with their hit points
    turnedBack: list[str]
    unfollowed: list[str]
    lineUp: list[TallyRunner]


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
            "extra": None if secret else tally.extra_dice(side),
            "extraText": str(system.extra_dice(coming.bonus)) if coming.bonus else "",
            "wins": tally.score[SIDES.index(side)],
        }

    def stunt_text(stunt: Try | None, words: str) -> str:
        """The GM's words, and whose value it is, where the GM named one and the audience may know it."""
        if not (stunt and known(stunt.who) and (stunt.skill or stunt.who != tally.picker)):
            return words
        return dotted(words, stunt.who, stunt.skill and stunt.system.title(stunt.skill))

    last = tally.rounds[-1] if tally.rounds else None
    can_spend = tally.why_not_spend() is None if known(tally.picker) else tally.house.spending
    picks = {
        pick: str(text(f"air.{pick}", count=tally.house.hp_cost)) for pick in PICKS if can_spend or pick != "spend"
    }
    picks["stunt"] = stunt_text(tally.stunt, tally.tie.words) or picks["stunt"]
    clinches = not tally.outcome and tally.score[SIDES.index(tally.players)] == TO_WIN - 1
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
        "tie": {"picks": picks, "clinches": clinches} if tally.tied else None,
        "outcome": tally.outcome,
        "late": list(tally.late),
        "showOdds": odds,
        "outlook": outlook_view(outlook),
    }


def tally_controls(tally: Tally) -> TallyControls:
    stunt, cost, hp = tally.stunt, tally.house.hp_cost, {name: tally.character(name).hp or 0 for name in tally.payers}
    spend = text("ui.spend-caption", who=tally.payer, before=hp[tally.payer], after=hp[tally.payer] - cost)
    captions = {
        "stunt": text("ui.stunt-caption", value=tally.system.written(stunt.value or 0)),
        "spend": tally.why_not_spend() or spend,
        "concede": text("ui.concede-caption"),
    }
    return {
        "dice": dice_view(stunt.dice if tally.tied else (die for each in tally.tries.values() for die in each.dice)),
        "picks": [(pick, str(text(f"air.{pick}", count=cost)), str(captions[pick])) for pick in PICKS],
        "stunt": stunt.value or 0,
        "stuntKey": stunt.skill,
        "stuntWords": tally.tie.words,
        "doer": tally.doer,
        "doerValues": dict(tally.system.sheet(replace(tally.character(tally.doer), pools={}, max_pools={}))),
        "payer": tally.payer,
        "payers": [each for each in hp.items() if tally.tied and tally.why_not_spend(each[0]) is None],
        "turnedBack": list(tally.turned_back),
        "unfollowed": list(tally.unfollowed),
        "lineUp": [_runner(tally, side, name) for side in SIDES for name in tally.names(side)],
    }


def _value_text(system: DiceSystem, key: str, value: int | None) -> str:
    name: Phrase = text(f"short.{key}") if f"short.{key}" in CATALOGUE else system.title(key)
    return f"{name} {'?' if value is None else system.written(value)}"


def _runner(tally: Tally, side: Side, name: str) -> TallyRunner:
    team, character = tally.teams[side], tally.character(name)
    move, found = tally.move.get(side, character.move), tally.value_of(name, team.rolls_on)
    value: Phrase = _value_text(tally.system, found.source, found.value) if found else ""
    if found and found.source not in tally.system.sheet(character):
        value = text("ui.default", value=value)
    role = "ui.still-in" if name in team.members else f"ui.{side}-out"
    if name == team.roller:
        role = "field.driver" if name in tally.drivers else f"ui.rolls-{'lowest' if team.members[1:] else 'alone'}"
    about = dotted(text("air.move", value="" if move is None else move), value, text(role))
    return {"name": name, "side": side, "about": about, "mayStay": side == "quarry" and move != team.move}
