"""How a tally moves on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...base import limits
from ...base.errors import PublicRefusal
from ...base.fields import Document, Fields, as_number, flag, one_of, prose, slug, table_of
from ...base.text import Phrase, listed, text
from ...dice.faces import Dice
from ...model.character import HP, member_of, members_of, only
from ...model.scene import Line, PoolChange, Reason, Result, Step, Verb
from ...systems import Try
from . import why
from .odds import round_chances
from .state import PICKS, SIDES, Round, Side, Tally, TieTerms, other

_STUNT = ("value", "who", "words")


def _winner(tally: Tally, hunters: Try, quarry: Try) -> Side | None:
    """Returns who takes a round with these rolls, or None for a tie (T5, S6)."""
    assert hunters.grade and quarry.grade
    lead = tally.system.rank(hunters.grade) - tally.system.rank(quarry.grade)
    if lead == 0 and tally.house.tiebreak == "value":
        lead = tally.teams["hunters"].value - tally.teams["quarry"].value
    return "hunters" if lead > 0 else "quarry" if lead < 0 else None


def roll(tally: Tally, given: Fields, dice: Dice) -> Step:
    given.allow(())
    _refuse_unless_between_rounds(tally)
    hunters, quarry = tally.system.throw([tally.tries[side] for side in SIDES], dice)
    winner = _winner(tally, hunters, quarry)
    after = replace(tally, rounds=(*tally.rounds, Round(hunters, quarry, winner)))
    title = text(f"log.round-{winner or 'tie'}")
    line = _line(after, title, why.of_round(tally, after), _roll_line(hunters), _roll_line(quarry))
    label, (win, _, loss) = text("log.round", n=len(after.rounds)), round_chances(hunters, quarry, tally.house.tiebreak)
    tries = {
        side: replace(each, standing="won" if side == winner else "lost" if winner else "tie").result(label, chance)
        for side, each, chance in zip(SIDES, (hunters, quarry), (win, loss), strict=True)
    }
    # A secret tally shows the rolls of a side that has only players, without their odds.
    shown = (replace(tries[side], chance=None) for side in _players_first(tally) if tally.all_players(side))
    return Step(after, _with_result(line, tally, label, [tries[side] for side in _players_first(tally)], [*shown]))


def settle_tie(tally: Tally, given: Fields, dice: Dice) -> Step:
    """The players' one pick on a tie (T6, T10)."""
    given.allow(("pick", "payer", *_STUNT))
    _refuse_unless_tied(tally)
    pick = given.need("pick", one_of(PICKS, "pick"))
    given.allow({"stunt": ("pick", *_STUNT), "spend": ("pick", "payer")}.get(pick, ("pick",)))
    who, stunt, cost, won = tally.picker, None, 0, False
    if pick == "stunt":
        tally = _with_stunt(tally, given)
        (stunt,) = tally.system.throw([tally.stunt], dice)
        who, won = stunt.who, stunt.passed
    elif pick == "spend":
        who = given.get("payer", member_of(tally.cast), tally.payer)
        if refusal := tally.why_not_spend(who):
            raise refusal
        cost, won = tally.house.hp_cost, True
    winner = tally.players if won else other(tally.players)
    settled = replace(tally.rounds[-1], winner=winner, pick=pick, stunt=stunt, payer=who if cost else None)
    settled = replace(settled, words=tally.tie.words if stunt else "")
    after = replace(tally, rounds=(*tally.rounds[:-1], settled), hp_spent=tally.hp_spent + cost, tie=TieTerms())
    title = text(f"log.{pick}", who=who, count=cost)
    line = _line(
        after, title, why.of_pick(tally, after), *filter(None, [settled.words, _roll_line(stunt) if stunt else ""])
    )
    label = text(f"air.{pick}", count=cost)
    tries = [stunt.result(label)] if stunt else []
    shown = [each.public for each in tries if each.public and tally.all_players(tally.players)]
    line = _with_result(line, tally, label, tries, shown, who)
    return Step(after, line, (PoolChange(who, HP, -cost),) if cost else ())


def set_tie(tally: Tally, given: Fields, dice: Dice) -> Step:
    """The waiting tie's stunt, and who would pay for the tie, whoever then picks."""
    given.allow(("payer", *_STUNT))
    _refuse_unless_tied(tally)
    payer = given.get("payer", member_of(tally.cast), None)
    if payer and (refusal := tally.why_not_spend(payer)):
        raise refusal
    after = _with_stunt(_with_terms(tally, payer=payer or tally.tie.payer), given)
    title = text("log.payer", who=payer) if payer else text("log.stunt-value", value=after.stunt.value or 0)
    return Step(after, Line(title, tag=text("log.round", n=len(tally.rounds))))


def _with_terms(tally: Tally, **terms: Any) -> Tally:
    return replace(tally, tie=replace(tally.tie, **terms))


def _with_stunt(tally: Tally, given: Fields) -> Tally:
    doer = given.get("who", member_of(only(tally.cast, *tally.teams[tally.players].members)), tally.tie.doer)
    words = given.get("words", lambda each: " ".join(prose(limits.STUNT_WORDS)(each).split()), tally.tie.words)
    tally, system = _with_terms(tally, doer=doer, words=words), tally.system

    def read(value: object) -> int | str | None:
        if not isinstance(value, str) or not value.strip() or as_number(value) is not None:
            return tally.stunt_at(value).value
        key = one_of(dict.fromkeys(system.keys(only(tally.cast, tally.doer), tally.rules)), "value")(value)
        own = system.try_of(tally.character(tally.doer), key, None, tally.rules)
        own.refuse_unless_possible()
        tally.stunt_at(own.value)  # it must be able to fail
        return key

    return _with_terms(tally, stunt=given.get("value", read, tally.tie.stunt))


def stop(tally: Tally, given: Fields, dice: Dice) -> Step:
    given.allow(())
    _refuse_unless_between_rounds(tally)
    if tally.outcome is None:
        raise PublicRefusal("error.not-clinched")
    line = Line(text("log.stopped"), mark=tally.outcome, why=why.of_stop(tally))
    return Step(replace(tally, stopped=True), _with_result(line, tally, line.title, (), ()))


def turn_back(tally: Tally, given: Fields, dice: Dice) -> Step:
    """One of the quarry who got away comes back to help (T8)."""
    given.allow(("who", "back"))
    who = given.need("who", member_of(tally.cast))
    if tally.outcome != "caught" or who not in tally.teams["quarry"].out:
        raise PublicRefusal("error.turn-back", who=who)
    back = given.get("back", flag, True)
    turned = tuple(name for name in tally.quarry if (back if name == who else name in tally.turned_back))
    title = text("log.turns-back" if back else "log.keeps-going", who=who)
    return Step(replace(tally, turned_back=turned), Line(title, why=why.of_turning(who, back)))


def split(tally: Tally, given: Fields, dice: Dice) -> Step:
    """Each hunter picks whom to follow, and each part becomes a tally of its own (T9)."""
    given.allow(("follow",))
    tally.refuse_if_over()
    if tally.rounds:
        raise PublicRefusal("error.split-late")
    still_in = tally.teams["quarry"].members
    if len(still_in) < 2:
        raise PublicRefusal("error.split-alone", who=still_in[0])
    hunter, followed = member_of(only(tally.cast, *tally.hunters)), members_of(tally.cast, limits.SIDE)
    follow = given.need("follow", table_of(hunter, followed, limits.SIDE))
    parts: dict[tuple[str, ...], list[str]] = {}
    for name in tally.hunters:
        picked = set(follow.get(name, ()))
        if not picked or not picked < set(still_in):
            raise PublicRefusal("error.split-pick", who=name, quarry=listed(still_in))
        group = tuple(each for each in still_in if each in picked)
        if shared := [each for part in parts if part != group for each in part if each in picked]:
            raise PublicRefusal("error.split-groups", who=shared[0])
        parts.setdefault(group, []).append(name)
    after = replace(tally, split_into=tuple((tuple(hunters), quarry) for quarry, hunters in parts.items()))
    details = [text("log.follows", hunters=hunters, quarry=quarry) for hunters, quarry in after.split_into]
    if after.unfollowed:
        details.append(text("log.unfollowed", who=after.unfollowed))
    offshoots = tuple(_part(tally, hunters, quarry) for hunters, quarry in after.split_into)
    return Step(after, Line(text("log.split"), tuple(details), why=why.of_split(after)), offshoots=offshoots)


VERBS = {
    "roll": Verb(roll),
    "settle_tie": Verb(settle_tie, may_hold=lambda args: slug(str(args.get("pick"))) != "spend"),
    "stop": Verb(stop),
    **{each.__name__: Verb(each, result=False) for each in (set_tie, turn_back, split)},
}


def _refuse_unless_tied(tally: Tally) -> None:
    tally.refuse_if_over()
    if not tally.tied:
        raise PublicRefusal("error.no-tie")


def _refuse_unless_between_rounds(tally: Tally) -> None:
    tally.refuse_if_over()
    if tally.tied:
        raise PublicRefusal("error.tie-first")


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


def _roll_line(roll: Try) -> Phrase:
    line = roll.system.account(roll)
    return text("recap.with", result=line, detail=roll.system.extra_dice(roll.bonus)) if roll.bonus else line


def _with_result(
    line: Line, tally: Tally, label: Phrase, tries: Sequence[Result], shown: Sequence[Result], who: str = ""
) -> Line:
    """A tally's results are told from the players' side, whose try comes first. `shown` are a secret tally's."""
    bare, own = Result(who or tally.picker, label, None, line.mark), tally.all_players(tally.players)
    # Who rolls tells whose value is the lowest.
    public = shown[0] if own and shown else bare if own else replace(bare, who="")
    public = replace(public, outcome=line.mark, tries=tuple(shown), public=None)
    return replace(
        line, results=(replace(tries[0] if tries else bare, outcome=line.mark, tries=tuple(tries), public=public),)
    )


def _players_first(tally: Tally) -> tuple[Side, Side]:
    return tally.players, other(tally.players)


def _line(after: Tally, title: Phrase, reasons: tuple[Reason, ...], *details: Phrase) -> Line:
    score = text("log.score", hunters=after.score[0], quarry=after.score[1])
    mark = after.outcome if after.over else after.rounds[-1].winner or "tie"
    return Line(title, (*details, score), mark, text("log.round", n=len(after.rounds)), reasons)
