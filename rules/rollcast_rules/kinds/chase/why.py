"""Why a chase's turn came out as it did (H3 to H13)."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...base.text import label, listed, signed, signed_or_zero, text
from ...model.house import NEEDS_TRAINING, TERRAINS, USUAL
from ...model.obstacles import OBSTACLES, Obstacle, Way, on_rungs
from ...model.scene import Reason, Source, house_if, openly
from ...systems import Try
from ...systems.adding import Adding, comparison, skill_source, stand_in_reason
from .state import CATCH_GAP, Chase, Turn

_NAMED = 4  # a line names no more runners than this
_BUILT_IN = (*OBSTACLES, *map(on_rungs, OBSTACLES))


def of_roll(before: Chase, after: Chase, turn: Turn) -> tuple[Reason, ...]:
    obstacle, risk, row = turn.obstacle, signed_or_zero(turn.risk), _row_source(turn.obstacle)
    picked = openly(text("why.obstacle-named", obstacle=obstacle.label), "table")
    if turn.face is not None:
        key, hazard = "why.obstacle-hazard" if turn.hazard else "why.obstacle", signed_or_zero(turn.hazard)
        picked = Reason(
            text(key, face=turn.face, risk=risk, hazard=hazard, total=turn.total or 0, obstacle=obstacle.label),
            "game",
            Reason(text("why.public-obstacle", risk=risk, obstacle=obstacle.label), "game"),
        )
    if obstacle.ways:
        key = "why.row-decisive" if all(way.decisive for way in obstacle.ways) else "why.row"
    else:
        key = "why.row-open"
    table = text(key, low=obstacle.low, high=obstacle.high, obstacle=obstacle.label, setback=obstacle.setback)
    moves = () if obstacle.ways else _turns_end(before, after, set(), 0)
    return (*_ending(before, after), picked, Reason(table, row), *moves)


def of_attempt(
    before: Chase, after: Chase, obstacle: Obstacle, way: Way, attempts: tuple[Try, ...]
) -> tuple[Reason, ...]:
    row, passed = _row_source(obstacle), attempts[0].passed
    tries = [reason for each in attempts for reason in _attempt(before, each, way, row)]
    if len(before.group) > 1:
        tries.append(Reason(text("why.rolls-for-group", who=attempts[0].who, way=way.label), "house"))
    if not any(map(before.may_try, obstacle.ways)):
        tries.append(Reason(text("why.no-way", who=before.fugitive, way=way.label), "house"))
    if way.seconds and passed:
        tries.append(Reason(text("why.seconds", way=way.label, seconds=way.seconds), row))
    if way.decisive:
        return (_decisive(before, attempts[0], way, row), *tries)
    failed = [each.who for each in attempts if not each.passed]
    if failed and obstacle.setback:
        said = text("why.setback", obstacle=obstacle.label, setback=obstacle.setback, who=listed(failed, _NAMED))
        tries.append(Reason(said, row))
    return (*_ending(before, after), *tries, *_turns_end(before, after, set(failed), obstacle.setback))


def of_terrain(chase: Chase) -> tuple[Reason, ...]:
    terrain = chase.rules.terrain_label(chase.terrain)
    return (
        openly(text("why.sight", terrain=terrain, sight=chase.sight), _sight_source(chase)),
        openly(text("why.sight-next-turn", sight=chase.sight, turn=chase.turns + 1), "house"),
    )


def of_gaps(chase: Chase, gaps: Mapping[str, float]) -> tuple[Reason, ...]:
    ruled = (openly(text("why.gap-ruled", who=name, gap=gap), "table") for name, gap in gaps.items())
    return (*ruled, openly(text("why.gap-judged-later", turn=chase.turns + 1), "house"))


def of_fatigue(left: Mapping[str, int]) -> tuple[Reason, ...]:
    return tuple(Reason(text("why.fatigue-ruled", who=name, left=points), "table") for name, points in left.items())


def of_ruled_ending(chase: Chase) -> tuple[Reason, ...]:
    return (openly(text(f"why.ruled-{chase.outcome}", who=chase.fugitive), "table"),)


def _row_source(obstacle: Obstacle) -> Source:
    def rule(row: Obstacle) -> object:
        return row.low, row.high, row.setback, row.ways

    return house_if(obstacle in _BUILT_IN or rule(obstacle) in map(rule, _BUILT_IN))


def _sight_source(chase: Chase) -> Source:
    return "game" if chase.terrain in TERRAINS and TERRAINS[chase.terrain].sight == chase.sight else "table"


def _fatigue_source(chase: Chase, name: str) -> Source:
    if name in chase.fatigue_given:
        return "table"
    return house_if(chase.character(name).fatigue is not None or chase.rules.fatigue == USUAL.fatigue)


def _attempt(chase: Chase, attempt: Try, way: Way, row: Source) -> Iterator[Reason]:
    who, verdict = attempt.who, "passes" if attempt.passed else "fails"
    # Rolled, ruled or untrained, it reads the same: which of them it was is a non-player's secret.
    seen = chase.fugitive if chase.group_is_secret and who in chase.group else who
    public = Reason(text(f"why.public-runner-{verdict}", who=seen, way=way.label), "house")
    system = attempt.system
    if attempt.grade:
        if isinstance(system, Adding):
            key = f"why.runner-{comparison(attempt)}"
            said = text(key, who=who, sum=system.worked_sum(attempt), way=way.label, target=attempt.target or 0)
            yield Reason(said, row, public)
            if attempt.source not in (way.skill, system.tasks.get(way.skill)):
                yield stand_in_reason(attempt)
        else:
            first, *others = system.reasons(attempt)
            yield Reason(first.text, row, public)
            yield from (Reason(each.text, each.source) for each in others)
            if attempt.source not in system.sheet(chase.character(who)):
                said = text("why.base-value", who=who, skill=system.title(attempt.source), value=attempt.value or 0)
                yield Reason(said, "house")
        if way.modifier:
            yield Reason(text("why.way-modifier", way=way.label, modifier=signed(way.modifier)), "table")
        if own := attempt.modifier - (way.modifier or 0):
            yield Reason(text("why.runner-modifier", who=who, modifier=signed(own)), "game")
    elif attempt.ruling:
        yield Reason(text(f"why.ruled-{verdict}", who=who, way=way.label), "table", public)
    else:
        changed = way.skill in USUAL.skills and skill_source(way.skill, NEEDS_TRAINING) == "table"
        yield Reason(text("why.untrained", who=who, skill=label("skill", way.skill)), house_if(not changed), public)


def _decisive(chase: Chase, attempt: Try, way: Way, row: Source) -> Reason:
    outcome, total = "escaped" if attempt.passed else "caught", attempt.total
    plain = text(f"why.decisive-{outcome}", who=chase.fugitive, way=way.label)
    if total is None or not isinstance(attempt.system, Adding):
        return Reason(plain, "table" if attempt.ruling else row, Reason(plain, "house"))
    said = text(f"why.decisive-roll-{outcome}", who=attempt.who, way=way.label, total=total, target=attempt.target or 0)
    return Reason(said, row, Reason(plain, "house"))


def _ending(before: Chase, after: Chase) -> Iterator[Reason]:
    who = after.fugitive
    if after.ending == ("caught", "gap"):
        by, gap = min(after.gaps.items(), key=lambda each: each[1])
        yield openly(text("why.caught-gap", who=who, by=by, before=before.gaps[by], gap=max(0, gap)), "game")
    elif after.ending == ("escaped", "sight"):
        gap = min(each.gap for each in after.pursuers if each.name in before.gaps)
        terrain = after.rules.terrain_label(after.terrain)
        yield openly(
            text("why.escaped-sight", who=who, gap=gap, sight=after.sight, terrain=terrain), _sight_source(after)
        )
    elif after.ending == ("caught", "fatigue"):
        spent = min(after.group, key=after.fatigue_left)
        said, public = (text("why.caught-fatigue", who=each, turn=after.turns) for each in (spent, who))
        yield Reason(said, _fatigue_source(after, spent), Reason(public, "house"))
    elif after.ending and after.ending[1] == "route":
        yield openly(text(f"why.{after.outcome}-route", who=who, leg=after.path[-1]), "table")
    elif after.ending == ("escaped", "fatigue"):
        yield openly(text("why.escaped-fatigue", who=who, turn=after.turns), "house")


def _turns_end(before: Chase, after: Chase, failed: set[str], setback: int) -> Iterator[Reason]:
    fugitive, running = before.fugitive, before.gaps
    lead = before.covers(fugitive, failed, setback)
    for each in after.pursuers:
        if each.name not in running:
            continue
        who, old, gap = each.name, running[each.name], max(0, each.gap)
        key, own = "gap-same" if each.gap == old else "gap", before.covers(who, failed, setback)
        said = text(f"why.{key}", who=who, own=own, fugitive=fugitive, lead=lead, before=old, gap=gap)
        yield Reason(said, "house", Reason(text(f"why.public-{key}", who=who, before=old, gap=gap), "house"))
        if each.out == "sight" and len(after.pursuers) > 1:
            yield openly(text("why.out-sight", who=who, gap=gap, sight=after.sight), "house")
        elif each.out == "fatigue":
            said = text("why.out-fatigue", who=who, turn=after.turns)
            yield Reason(said, _fatigue_source(after, who), Reason(said, "house"))
        elif not after.over and gap == CATCH_GAP:
            yield openly(text("why.exactly-one", who=who), "game")
        elif not after.over and gap == after.sight:
            yield openly(text("why.exactly-sight", who=who, sight=after.sight), _sight_source(after))
    if before.group_pace < max(map(before.pace, before.group)):
        yield Reason(text("why.slowest", who=min(before.group, key=before.pace), pace=before.group_pace), "house")
    usual = [name for name in (*before.group, *running) if before.character(name).pace is None]
    for pace in dict.fromkeys(map(before.pace, usual)):
        said = text("why.usual-pace", pace=pace, who=listed((n for n in usual if before.pace(n) == pace), _NAMED))
        yield Reason(said, house_if(before.rules.pace == USUAL.pace))
    if (left := after.group_fatigue) < before.group_fatigue:
        public = Reason(text("why.public-fatigue", turn=after.turns), "game")
        yield Reason(text("why.fatigue", turn=after.turns, who=fugitive, left=left), "game", public)
        tired = [each.name for each in after.pursuers if each.name in running and each.out != "sight"]
        yield openly(text("why.fatigue-for-all", who=listed(tired, _NAMED)), "house")
