"""How a chase moves on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...base import limits
from ...base.errors import PublicRefusal, Refused, at
from ...base.fields import Fields, flag, keyword, metres, one_of, slug, table_of, tidy, whole
from ...base.frozen import Frozen
from ...base.text import Phrase, listed, signed_or_zero, text
from ...dice.faces import Dice, plain_die
from ...model.character import BONUS, member_of, only
from ...model.obstacles import Obstacle, Way, read_way
from ...model.scene import Line, Result, Step, Verb
from ...systems import RULING, Try
from . import why
from .route import OUTCOME
from .state import CATCH_GAP, RISK, TURN_SECONDS, TURNS_PER_FATIGUE, Chase, Turn


def roll(chase: Chase, given: Fields, dice: Dice) -> Step:
    """The d20 and the fugitive's risk pick the obstacle (H4, H5)."""
    given.allow(("risk",))
    _refuse_unless_on_the_way(chase)
    risk, hazard = given.get("risk", RISK, 0), chase.leg.hazard if chase.leg else 0
    (face,) = dice.take([plain_die(20, chase.fugitive)])
    key, total = "log.d20-hazard" if hazard else "log.d20", face + risk + hazard
    said = text(key, face=face, risk=signed_or_zero(risk), hazard=signed_or_zero(hazard), total=total)
    return _meet(chase, chase.rules.obstacle_at(total), said, risk, face, hazard)


def name_obstacle(chase: Chase, given: Fields, dice: Dice) -> Step:
    """The GM picks the obstacle in place of the d20, by its name or by a total (H11)."""
    given.allow(("obstacle",))
    _refuse_unless_on_the_way(chase)
    dice.take_none()
    rows = {row.name: row for row in reversed(chase.rules.obstacles)}

    def read(written: object) -> Obstacle:
        if isinstance(written, int):
            return chase.rules.obstacle_at(BONUS(written))
        return rows[one_of(reversed(rows), "obstacle")(written)]

    return _meet(chase, given.need("obstacle", read), text("log.named"))


def _meet(
    chase: Chase, obstacle: Obstacle, how: Phrase, risk: int = 0, face: int | None = None, hazard: int = 0
) -> Step:
    turn = Turn(risk, face, obstacle, obstacle.description(chase.met.count(obstacle.low)), hazard=hazard)
    after = replace(chase, last=turn, waiting=True, met=(*chase.met, obstacle.low))
    details = [how]
    if not obstacle.ways:
        after = _run_on(after, failed=set(), setback=0)
        details += _consequences(chase, after)
    results, reasons = _result(chase, obstacle.label, turn.total, after.outcome, face), why.of_roll(chase, after, turn)
    return _round_corner(after, Line(obstacle.label, tuple(details), after.outcome, _tag(chase), reasons, results))


def add_way(chase: Chase, given: Fields, dice: Dice) -> Step:
    """The GM accepts a way that the fugitive makes up. It lasts for this obstacle alone (H11)."""
    given.allow(("name", "skill", "difficulty", "decisive", "modifier"))
    turn, systems = _waiting_turn(chase), {chase.system(each) for each in chase.group}
    known = (key for each in systems for key in (*each.keys(chase.cast, each.for_chases(chase.rules)), *each.tasks))
    called = given.need("name", keyword)
    ways = tuple(way for way in turn.obstacle.ways if way.key != slug(called))
    if len(ways) >= limits.WAYS + 2:
        raise PublicRefusal("error.too-many", count=len(ways) + 1, most=len(ways))
    decisive = given.get("decisive", flag, all(way.decisive for way in turn.obstacle.ways))
    skill = given.need("skill", one_of(sorted(known), "value"))
    way = read_way(given.values | {"key": called, "skill": skill, "decisive": decisive})
    with at("difficulty"):
        unable = [each for each in chase.running if chase.usual_try(way, each).value is None and each in chase.group]
    if unable:
        raise Refused("error.untrained", who=unable[0], skill=way.skill)
    after = replace(chase, last=replace(turn, obstacle=replace(turn.obstacle, ways=(*ways, way))))
    return Step(after, Line(text("log.way-added", way=way.label), (after.option(way.key).note,), tag=_tag(chase)))


def attempt(chase: Chase, given: Fields, dice: Dice) -> Step:
    """The fugitive picks a way, and everyone tries it (H6, H7, H10, H11)."""
    given.allow(("way", "rulings", "modifiers", "blindly"))
    obstacle = _waiting_turn(chase).obstacle
    way = _picked_way(chase, obstacle, given)
    turn = _modified_turn(chase, given, (chase.fugitive, *chase.companions) if way.decisive else chase.running)
    turn = replace(turn, escorted=not all(chase.character(each).player for each in chase.companions))
    ready = replace(chase, last=turn)
    tries = {name: ready.try_at(way, name) for name in ready.runners(way)}
    rolled = chase.system(chase.fugitive).throw([each for each in tries.values() if each.state == "waiting"], dice)
    attempts = tuple((tries | {each.who: each for each in rolled}).values())
    passed = attempts[0].passed
    after = replace(chase, last=replace(turn, way=way, attempts=attempts), seconds=chase.seconds + way.seconds * passed)
    if way.decisive:
        after = replace(_tick(after), ending=("escaped" if passed else "caught", "decisive"))
    else:
        after = _run_on(after, {each.who for each in attempts if not each.passed}, obstacle.setback)
    title = text("log.attempt", who=chase.fugitive, way=way.label)
    held_up = [text("log.held-up", who=attempts[0].who)] if len(chase.group) > 1 and not passed else []
    details = (*map(_attempt_line, attempts), *held_up, *_consequences(chase, after))
    mark = after.outcome or ("pass" if passed else "fail")
    results = _attempt_result(chase, way.label, attempts, mark)
    reasons = why.of_attempt(chase, after, obstacle, way, attempts)
    return _round_corner(after, Line(title, details, mark, _tag(chase), reasons, results))


def take_exit(chase: Chase, given: Fields, dice: Dice) -> Step:
    """The fugitive picks a leg at a fork (H12)."""
    given.allow(("leg",))
    chase.refuse_if_over()
    if not chase.forking:
        raise PublicRefusal("route.no-fork")
    legs = {leg.name: leg for leg in chase.exits}
    after = chase.entering(legs[given.need("leg", one_of(legs, "leg"))])
    return _entered(after, text("log.attempt", who=chase.fugitive, way=after.path[-1]))


def go_to_leg(chase: Chase, given: Fields, dice: Dice) -> Step:
    """The GM moves the chase to the start of any leg."""
    given.allow(("leg",))
    _refuse_unless_between_turns(chase)
    legs = {leg.name: leg for leg in chase.route}
    leg = legs[given.need("leg", one_of(legs, "leg"))]
    return _entered(chase.entering(leg), text("log.leg-ruled", leg=leg.name))


def _entered(chase: Chase, title: Phrase) -> Step:
    seen = (chase.about(chase.leg),) if chase.leg else ()
    return Step(chase, Line(title, seen, tag=_tag(chase), why=why.of_terrain(chase)))


def _round_corner(chase: Chase, line: Line) -> Step:
    """Where a leg has just been run, take its only exit, or stop at its fork."""
    if chase.over or chase.waiting or chase.turns_left != 0:
        return Step(chase, line)
    if len(chase.exits) > 1:
        return Step(replace(chase, forking=True), line)
    (leg,) = chase.exits
    return Step(chase.entering(leg), replace(line, details=(*line.details, text("log.leg", leg=leg.name))))


def change_terrain(chase: Chase, given: Fields, dice: Dice) -> Step:
    given.allow(("terrain",))
    _refuse_unless_between_turns(chase)
    after = replace(chase, terrain=given.need("terrain", one_of(chase.rules.terrains, "terrain")))
    title = text("log.terrain", terrain=chase.rules.terrain_label(after.terrain), sight=after.sight)
    return Step(after, Line(title, tag=_tag(chase), why=why.of_terrain(after)))


def set_gaps(chase: Chase, given: Fields, dice: Dice) -> Step:
    """The GM's gaps (H10). Like any other, they are judged when the turn ends."""
    given.allow(("gaps",))
    chase.refuse_if_over()
    pursuer = member_of(only(chase.cast, *chase.starting_gaps))
    gaps = given.need("gaps", table_of(pursuer, metres, limits.PURSUERS))
    for each in chase.pursuers:
        if each.name in gaps and each.out == "fatigue":
            raise PublicRefusal("error.spent", who=each.name)
    pursuers = tuple(replace(p, gap=gaps[p.name], out=None) if p.name in gaps else p for p in chase.pursuers)
    details = tuple(text("log.gap-set", who=name, gap=gap) for name, gap in gaps.items())
    line = Line(text("log.gaps-ruled"), details, tag=_tag(chase), why=why.of_gaps(chase, gaps))
    return Step(replace(chase, pursuers=pursuers), line)


def set_modifiers(chase: Chase, given: Fields, dice: Dice) -> Step:
    """Modifiers for the attempt to come, so that its odds can be read first (H11)."""
    given.allow(("modifiers",))
    turn = _modified_turn(chase, given, chase.running)
    changed = (name for name in chase.running if turn.modifiers.get(name) != chase.modifiers.get(name))
    details = (text("log.runner-value", who=who, value=signed_or_zero(turn.modifiers.get(who, 0))) for who in changed)
    return Step(replace(chase, last=turn), Line(text("log.modifiers"), tuple(details), tag=_tag(chase)))


def set_rulings(chase: Chase, given: Fields, dice: Dice) -> Step:
    """Verdicts for the attempt to come, whoever picks its way (H10). An empty one has that runner roll after all."""
    given.allow(("rulings",))
    after = replace(chase, last=_modified_turn(chase, given, chase.running))
    details = (_attempt_words(who, text("log.ruled"), passed=each == "pass") for who, each in after.rulings.items())
    return Step(after, Line(text("log.rulings"), tuple(details), tag=_tag(chase)))


def set_fatigue(chase: Chase, given: Fields, dice: Dice) -> Step:
    """The points left (H11). A 0 is judged when the turn ends, and more brings a spent pursuer back."""
    given.allow(("fatigue",))
    chase.refuse_if_over()
    wanted = given.need("fatigue", table_of(member_of(chase.cast), whole(0, limits.FATIGUE), limits.CAST))
    left = {name: points for name, points in wanted.items() if points != chase.fatigue_left(name)}
    added = chase.fatigue_given | {name: points - chase.usual_fatigue_left(name) for name, points in left.items()}
    pursuers = tuple(replace(p, out=None) if p.out == "fatigue" and left.get(p.name) else p for p in chase.pursuers)
    after = replace(chase, pursuers=pursuers, fatigue_given=Frozen(each for each in added.items() if each[1]))
    details = (text("log.fatigue-set", who=name, before=chase.fatigue_left(name), after=left[name]) for name in left)
    return Step(after, Line(text("log.fatigue-ruled"), tuple(details), tag=_tag(chase), why=why.of_fatigue(left)))


def end(chase: Chase, given: Fields, dice: Dice) -> Step:
    given.allow(("outcome",))
    chase.refuse_if_over()
    outcome = given.need("outcome", OUTCOME)
    after = replace(chase, ending=(outcome, "ruled"), waiting=False, forking=False)
    title = text("log.ending-ruled")
    results = _result(chase, title, None, outcome)
    return Step(after, Line(title, (), outcome, _tag(chase), why.of_ruled_ending(after), results))


VERBS = {
    **{each.__name__: Verb(each) for each in (roll, name_obstacle, attempt, end)},
    **{e.__name__: Verb(e, result=False) for e in (change_terrain, set_gaps, set_modifiers, set_rulings, set_fatigue)},
    **{each.__name__: Verb(each, result=False) for each in (take_exit, go_to_leg, add_way)},
}


def _refuse_unless_between_turns(chase: Chase) -> None:
    chase.refuse_if_over()
    if chase.obstacle:
        ways = tuple(way.key for way in chase.open_ways(chase.obstacle))
        raise Refused("error.way-first", ways=ways).or_in_secret("error.way-first-secret")


def _refuse_unless_on_the_way(chase: Chase) -> None:
    _refuse_unless_between_turns(chase)
    if chase.forking:
        raise PublicRefusal("route.exit-first", legs=listed(leg.name for leg in chase.exits))


def _waiting_turn(chase: Chase) -> Turn:
    chase.refuse_if_over()
    if chase.last is None or not chase.waiting:
        raise PublicRefusal("error.no-obstacle")
    return chase.last


def _modified_turn(chase: Chase, given: Fields, may_be_ruled: Sequence[str]) -> Turn:
    turn, runner = _waiting_turn(chase), member_of(only(chase.cast, *chase.running))
    modifiers = turn.modifiers | given.get("modifiers", table_of(runner, BONUS, limits.CAST), Frozen[int]())
    read = table_of(member_of(only(chase.cast, *may_be_ruled)), lambda each: RULING(each) if each else "", limits.CAST)
    ruled, group = given.get("rulings", read, Frozen[str]()), {chase.fugitive, *chase.companions}
    rulings = {**(turn.rulings if group.isdisjoint(ruled) else turn.rulings | dict.fromkeys(group, "")), **ruled}
    return replace(
        turn,
        modifiers=Frozen(each for each in modifiers.items() if each[1]),
        rulings=Frozen(each for each in rulings.items() if each[1]),
    )


def _picked_way(chase: Chase, obstacle: Obstacle, given: Fields) -> Way:
    ways = {way.key: way for way in obstacle.ways}
    open_ways = chase.open_ways(obstacle)
    open_keys = tuple(way.key for way in open_ways)
    key = given.get("way", one_of(ways, "way"), None)
    if key is None and len(open_ways) > 1:
        raise Refused("error.way-first", ways=open_keys).or_in_secret("error.way-first-secret")
    way = ways[key] if key else open_ways[0]
    if way not in open_ways and not given.get("blindly", flag, False):
        raise Refused("error.way-closed", who=chase.roller(way), skill=way.skill, ways=open_keys)
    return way


def _tick(chase: Chase) -> Chase:
    seconds, on_leg = chase.seconds + TURN_SECONDS, chase.leg_turns + bool(chase.route)
    return replace(chase, turns=chase.turns + 1, leg_turns=on_leg, seconds=seconds, waiting=False)


def _run_on(chase: Chase, failed: set[str], setback: int) -> Chase:
    """Everyone advances, and the turn ends in the order of H9."""
    lead = chase.covers(chase.fugitive, failed, setback)
    gaps = {name: tidy(gap + lead - chase.covers(name, failed, setback)) for name, gap in chase.gaps.items()}
    pursuers = tuple(replace(p, gap=gaps.get(p.name, p.gap)) for p in chase.pursuers)
    chase = replace(_tick(chase), pursuers=pursuers)
    if any(gap < CATCH_GAP for gap in chase.gaps.values()):
        return replace(chase, ending=("caught", "gap"))

    pursuers = tuple(replace(p, out="sight") if not p.out and p.gap > chase.sight else p for p in pursuers)
    chase = replace(chase, pursuers=pursuers)
    if not chase.gaps:
        return replace(chase, ending=("escaped", "sight"))

    if chase.turns % TURNS_PER_FATIGUE == 0:
        pursuers = tuple(p if p.out else replace(p, fatigue_spent=p.fatigue_spent + 1) for p in pursuers)
        chase = replace(chase, pursuers=pursuers)
    if not chase.group_fatigue:
        return replace(chase, ending=("caught", "fatigue"))
    pursuers = tuple(p if p.out or chase.fatigue_left(p.name) else replace(p, out="fatigue") for p in pursuers)
    chase = replace(chase, pursuers=pursuers)
    if not chase.gaps:
        return replace(chase, ending=("escaped", "fatigue"))
    end = chase.leg.end if chase.leg and chase.turns_left == 0 else None
    return replace(chase, ending=(end, "route")) if end else chase


def _result(
    chase: Chase, label: Phrase, total: int | None, outcome: str | None, face: int | None = None
) -> tuple[Result]:
    result = Result(chase.fugitive, label, total, outcome, faces=(face,) if face else None)
    return (result.in_secret(faces=result.faces) if chase.all_players else result.in_secret(total=None),)


def _attempt_result(chase: Chase, label: Phrase, attempts: Sequence[Try], outcome: str) -> tuple[Result]:
    """The result is the fugitive's, whoever rolls for the group. A secret chase shows only the players' dice."""
    tries, own = tuple(each.result(label) for each in attempts), chase.all_players
    shown = tuple(_as_drawn(each, label) for each in attempts[not own :] if each.player)
    result = replace(tries[0], who=chase.fugitive, outcome=outcome, tries=tries)
    return (result.in_secret(tries=shown, **({"faces": shown[0].faces} if own else {"total": None})),)


def _as_drawn(attempt: Try, label: Phrase) -> Result:
    dropped = attempt.system.dropped(attempt)
    kept = tuple(face for place, face in enumerate(attempt.faces) if place not in dropped)
    return Result(attempt.who, label, attempt.total, attempt.outcome, faces=kept or None)


def _tag(chase: Chase) -> Phrase:
    return text("log.turn", n=chase.turns + 1)


def _attempt_line(each: Try) -> Phrase:
    how = text("log.ruled" if each.ruling else "log.untrained")
    if each.grade:
        how = text("odds.set.all", changes=tuple(each.system.details(each)))
    return _attempt_words(each.who, how, passed=each.passed)


def _attempt_words(who: str, how: Phrase, *, passed: bool) -> Phrase:
    return text("log.runner-passes" if passed else "log.runner-fails", who=who, how=how)


def _consequences(before: Chase, after: Chase) -> list[Phrase]:
    lines: list[Phrase] = []
    for old, new in zip(before.pursuers, after.pursuers, strict=True):
        if new.gap != old.gap:
            lines.append(text("log.gap", who=new.name, before=old.gap, after=max(0, new.gap)))
        if new.out != old.out:
            lines.append(text(f"log.out-{new.out}", who=new.name))
    if after.group_fatigue < before.group_fatigue:
        lines.append(text("log.fatigue"))
    return lines
