"""The rule card: the three procedures on one page, with the values in force."""

from __future__ import annotations

from collections.abc import Iterable

from rollcast_rules.chase.state import CATCH_GAP, TURN_SECONDS, TURNS_PER_FATIGUE
from rollcast_rules.d100 import LEVELS
from rollcast_rules.house import IMPOSSIBLE, NEEDS_TRAINING, HouseRules
from rollcast_rules.obstacles import RISKS, Obstacle, Way
from rollcast_rules.tally import ROUNDS
from rollcast_rules.text import Phrase, Text, figure, label, signed, text

from .sheet import page, table, tag


def rule_card(rules: HouseRules, title: str) -> str:
    heading = text("card.title-of", title=title) if title else text("card.title")
    return page(heading, text("card.house"), (_check(rules), _chase(rules), _tally(rules)))


def _section(kind: str, points: Iterable[Phrase], beside: str, below: str = "") -> str:
    listed = "".join(tag("li", point) for point in points)
    heading = tag("h2", text(f"kind.{kind}"))
    return f'<section>{heading}<div class="beside"><ol>{listed}</ol>{beside}</div>{below}</section>'


def _check(rules: HouseRules) -> str:
    stand_ins = tuple(
        text("card.stand-in", skill=label("skill", skill), attribute=label("skill", attribute))
        for skill, attribute in rules.skills.items()
        if attribute != NEEDS_TRAINING
    )
    trained = tuple(label("skill", skill) for skill, attribute in rules.skills.items() if attribute == NEEDS_TRAINING)
    points = (
        text("card.check.roll"),
        text("card.check.difficulty"),
        text("card.check.stand-in", pairs=stand_ins),
        *([text("card.check.training", skills=trained)] if trained else []),
        text("card.check.retry"),
    )
    ladder = [(label("rung", rung), figure(number)) for rung, number in rules.ladder.items()]
    rows = (*ladder, (label("rung", IMPOSSIBLE), text("card.no-roll")))
    return _section("check", points, table((text("field.difficulty"), text("card.number")), rows))


def _chase(rules: HouseRules) -> str:
    points = (
        text("card.chase.start", gap=CATCH_GAP, seconds=TURN_SECONDS),
        text("card.chase.risk", low=signed(RISKS[0]), high=signed(RISKS[-1])),
        text("card.chase.way", pace=rules.pace),
        text("card.chase.end", gap=CATCH_GAP),
        text("card.chase.fatigue", turns=TURNS_PER_FATIGUE, fatigue=rules.fatigue),
    )
    sights = ((rules.terrain_label(key), _metres(terrain.sight)) for key, terrain in rules.terrains.items())
    head = (text("card.total"), text("card.obstacle"), text("card.setback"), text("card.ways"))
    beside = table((text("field.terrain"), text("card.sight")), sights)
    return _section("chase", points, beside, table(head, map(_obstacle, rules.obstacles)))


def _metres(value: int) -> Text:
    return text("unit.metres", value=value)


def _obstacle(row: Obstacle) -> tuple[Phrase, ...]:
    span = figure(row.low) if row.low == row.high else text("card.span", low=row.low, high=row.high)
    ways = " · ".join(str(_way(way)) for way in row.ways) or text("card.no-roll")
    return span, row.label, _metres(row.setback) if row.setback else "", ways


def _way(way: Way) -> Text:
    key = "card.way-decisive" if way.decisive else "card.way"
    return text(key, way=way.label, skill=label("skill", way.skill), difficulty=way.difficulty)


def _tally(rules: HouseRules) -> str:
    extra = rules.dice_per_point and rules.dice_cap
    points = (
        text("card.tally.who"),
        text("card.tally.dice", each=rules.dice_per_point, most=rules.dice_cap)
        if extra
        else text("card.tally.no-dice"),
        text("card.tally.roll", rounds=ROUNDS),
        text(f"card.tally.tiebreak-{rules.tiebreak}"),
        text("card.tally.tie", count=rules.hp_cost) if rules.spending else text("card.tally.tie-no-spending"),
        text("card.tally.end"),
    )
    levels = ((text(f"level.{level}"), text(f"card.level.{level}")) for level in LEVELS)
    return _section("tally", points, table((text("card.level"), text("die.plain", sides=100)), levels))
