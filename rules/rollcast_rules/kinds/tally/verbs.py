"""How a tally moves on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ...base import limits
from ...base.errors import Refused
from ...base.fields import Document, Fields, flag, one_of, table_of
from ...base.frozen import Frozen
from ...base.text import Phrase, listed, text
from ...dice.d100 import LEVELS, PASSING, Level, Percentile
from ...dice.faces import Dice, percentile_dice
from ...model.character import AMOUNT, member_of, members_of, only
from ...model.scene import Line, Reason, Result, Step, Verb
from . import why
from .state import PICKS, SIDES, Round, Side, Tally, other


def round_winner(tally: Tally, hunters: Level, quarry: Level) -> Side | None:
    """Who takes a round with these levels, or None for a tie (T5)."""
    lead = LEVELS.index(quarry) - LEVELS.index(hunters)
    if lead == 0 and tally.house.tiebreak == "value":
        lead = tally.teams["hunters"].value - tally.teams["quarry"].value
    if lead == 0:
        return None
    return "hunters" if lead > 0 else "quarry"


def roll(tally: Tally, given: Fields, dice: Dice) -> Step:
    given.allow(())
    _refuse_unless_between_rounds(tally)
    hunters_dice = tally.dice("hunters")
    faces = dice.take(hunters_dice + tally.dice("quarry"))
    hunters, quarry = (
        Percentile.of(tally.teams[side].roller, tally.teams[side].value, own, tally.extra_dice(side))
        for side, own in zip(SIDES, (faces[: len(hunters_dice)], faces[len(hunters_dice) :]), strict=True)
    )
    winner = round_winner(tally, hunters.level, quarry.level)
    after = replace(tally, rounds=(*tally.rounds, Round(hunters, quarry, winner)))
    title = text(f"log.round-{winner or 'tie'}")
    line = _line(after, title, why.of_round(tally, after), _roll_line(hunters), _roll_line(quarry))
    rolled = hunters if tally.players == "hunters" else quarry
    return Step(after, _with_result(line, tally, text("log.round", n=len(after.rounds)), rolled))


def settle_tie(tally: Tally, given: Fields, dice: Dice) -> Step:
    """The players' one pick on a tie (T6, T10)."""
    given.allow(("pick", "value", "payer"))
    tally.refuse_if_over()
    if not tally.tied:
        raise Refused("error.no-tie")
    pick = given.need("pick", one_of(PICKS, "pick"))
    given.allow({"stunt": ("pick", "value"), "spend": ("pick", "payer")}.get(pick, ("pick",)))
    who, stunt, cost, won = tally.picker, None, 0, False
    if pick == "stunt":
        value = given.get("value", AMOUNT, tally.house.stunt)
        stunt = Percentile.of(who, value, dice.take(percentile_dice(0, who)))
        won = stunt.level in PASSING
    elif pick == "spend":
        who = given.get("payer", member_of(tally.cast), tally.payer)
        if refusal := tally.why_not_spend(who):
            raise refusal
        cost, won = tally.house.hp_cost, True
    winner = tally.players if won else other(tally.players)
    settled = replace(tally.rounds[-1], winner=winner, pick=pick, stunt=stunt, payer=who if cost else None)
    after = replace(tally, rounds=(*tally.rounds[:-1], settled), hp_spent=tally.hp_spent + cost)
    title = text(f"log.{pick}", who=who, count=cost)
    line = _line(after, title, why.of_pick(tally, after), *([_roll_line(stunt)] if stunt else []))
    line = _with_result(line, tally, text(f"air.{pick}", count=cost), stunt, who)
    return Step(after, line, hp_spent=Frozen({who: cost} if cost else {}))


def stop(tally: Tally, given: Fields, dice: Dice) -> Step:
    given.allow(())
    _refuse_unless_between_rounds(tally)
    if tally.outcome is None:
        raise Refused("error.not-clinched")
    line = Line(text("log.stopped"), mark=tally.outcome, why=why.of_stop(tally))
    return Step(replace(tally, stopped=True), _with_result(line, tally, line.title, None))


def turn_back(tally: Tally, given: Fields, dice: Dice) -> Step:
    """One of the quarry who got away comes back to help (T8)."""
    given.allow(("who", "back"))
    who = given.need("who", member_of(tally.cast))
    if tally.outcome != "caught" or who not in tally.teams["quarry"].out:
        raise Refused("error.turn-back", who=who)
    back = given.get("back", flag, True)
    turned = tuple(name for name in tally.quarry if (back if name == who else name in tally.turned_back))
    title = text("log.turns-back" if back else "log.keeps-going", who=who)
    return Step(replace(tally, turned_back=turned), Line(title, why=why.of_turning(who, back)))


def split(tally: Tally, given: Fields, dice: Dice) -> Step:
    """Each hunter picks whom to follow, and each part becomes a tally of its own (T9)."""
    given.allow(("follow",))
    tally.refuse_if_over()
    if tally.rounds:
        raise Refused("error.split-late")
    still_in = tally.teams["quarry"].members
    if len(still_in) < 2:
        raise Refused("error.split-alone", who=still_in[0])
    hunter, followed = member_of(only(tally.cast, *tally.hunters)), members_of(tally.cast, limits.SIDE)
    follow = given.need("follow", table_of(hunter, followed, limits.SIDE))
    parts: dict[tuple[str, ...], list[str]] = {}
    for name in tally.hunters:
        picked = set(follow.get(name, ()))
        if not picked or not picked < set(still_in):
            raise Refused("error.split-pick", who=name, quarry=listed(still_in))
        group = tuple(each for each in still_in if each in picked)
        if shared := [each for part in parts if part != group for each in part if each in picked]:
            raise Refused("error.split-groups", who=shared[0])
        parts.setdefault(group, []).append(name)
    after = replace(tally, split_into=tuple((tuple(hunters), quarry) for quarry, hunters in parts.items()))
    details = [text("log.follows", hunters=hunters, quarry=quarry) for hunters, quarry in after.split_into]
    if after.unfollowed:
        details.append(text("log.unfollowed", who=after.unfollowed))
    offshoots = tuple(_part(tally, hunters, quarry) for hunters, quarry in after.split_into)
    return Step(after, Line(text("log.split"), tuple(details), why=why.of_split(after)), offshoots=offshoots)


VERBS: Mapping[str, Verb] = {
    "roll": roll,
    "settle_tie": settle_tie,
    "stop": stop,
    "turn_back": turn_back,
    "split": split,
}


def _refuse_unless_between_rounds(tally: Tally) -> None:
    tally.refuse_if_over()
    if tally.tied:
        raise Refused("error.tie-first")


def _part(tally: Tally, hunters: tuple[str, ...], quarry: tuple[str, ...]) -> Document:
    has_players = {any(tally.character(name).player for name in names) for names in (hunters, quarry)}
    half = limits.NAME // 2 - 5
    return {
        **tally.document(),
        "name": f"{tally.name[:half]}: {', '.join(quarry)[:half]}",  # the same in any language: journals refer to it
        "hunters": list(hunters),
        "quarry": list(quarry),
        "stays": [name for name in tally.stays if name in quarry],
        "driver": [name for name in tally.drivers if name in (*hunters, *quarry)],
        "players": None if len(has_players) == 2 else tally.players,
    }


def _roll_line(roll: Percentile) -> Phrase:
    return text("log.d100", who=roll.who, result=roll.result, value=roll.value, level=text(f"level.{roll.level}"))


def _with_result(line: Line, tally: Tally, label: Phrase, rolled: Percentile | None, who: str | None = None) -> Line:
    """A tally's results are told from the players' side."""
    own = all(tally.character(name).player for name in tally.teams[tally.players].members)
    return replace(
        line, results=(Result(who or tally.picker, label, rolled.result if rolled else None, line.mark, own),)
    )


def _line(after: Tally, title: Phrase, reasons: tuple[Reason, ...], *details: Phrase) -> Line:
    score = text("log.score", hunters=after.score[0], quarry=after.score[1])
    mark = after.outcome if after.over else after.rounds[-1].winner or "tie"
    return Line(title, (*details, score), mark, text("log.round", n=len(after.rounds)), reasons)
