"""What is known of a roll while the GM sets it up, in the panel or on the typed line. No die is drawn."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypedDict

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, Fields, fold, list_of, name, without_defaults
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.base.text import Phrase, figure, label, listed, notation, signed, signed_or_zero, text
from rollcast_rules.dice.faces import Dice
from rollcast_rules.dice.notation import Fix, NotationError, dice_of, distribution, mean
from rollcast_rules.game import rolling
from rollcast_rules.game.commands import Done, perform
from rollcast_rules.game.consequences import loss_handful
from rollcast_rules.game.state import Game
from rollcast_rules.game.typed_line import read_line
from rollcast_rules.model.character import Character, pool_label
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.odds import percent
from rollcast_rules.rolls import Roll, chances, new_order, telling
from rollcast_rules.rolls.loss import Loss
from rollcast_rules.rolls.sheet_order import system_for
from rollcast_rules.systems import DiceSystem, Try, systems_at, table_system
from rollcast_rules.systems.target import Target, read_target

from .common import DieView, dice_view, dotted
from .prepared import NamedOrder

MOST_TYPED = 60
_BARS = 48
_SWITCHES = {"check": ("secret", "visibility"), "roll_dice": ("visibility",), "roll_change": ("visibility",)}


class Pickable(TypedDict):
    key: str
    label: str
    figure: str  # what stands beside it, such as a value or a chance


class Ladder(TypedDict):
    system: str
    rungs: list[Pickable]
    numbered: str  # what any other number is called, if one will do


class RollOption(TypedDict):
    key: str
    label: str
    choices: list[tuple[str, str]]  # each is a value and its label; without any, it is typed


class SpreadBar(TypedDict):
    low: int
    high: int
    share: float
    lit: str | None  # how much of it meets the target: "all", "part" or "none"


class RollPreview(TypedDict, total=False):
    """It has as much as can be told of what is filled in."""

    values: list[Pickable]
    ladders: list[Ladder]  # one for each dice system that could make this roll
    system: str
    rung: str | None
    options: list[RollOption]
    chance: str
    tries: int
    notation: str
    facts: str  # its range and its mean
    bars: list[SpreadBar]
    fault: tuple[int, int]  # where in the notation
    fixes: list[NamedOrder]
    handfuls: dict[str, list[DieView]]
    untypable: str  # why real dice can't be typed
    versusValues: list[Pickable]  # the opponent's, in an opposed roll
    secondChances: bool  # its system has pushing and Luck
    told: bool  # its system can grade a total that a player tells
    problem: str
    box: str  # the field that the problem is in


class LineReading(TypedDict):
    verb: str
    args: Document
    meaning: str
    problem: str
    completions: list[Pickable]  # each key is the whole line
    dice: list[DieView]


def preview_roll(game: Game, args: Document) -> RollPreview:
    preview: RollPreview = {}
    try:
        if "dice" in args:
            return _of_notation(args)
        names = Fields(args).get("who", list_of(name, limits.CAST), ())
        rollers = [game.cast[fold(each)] for each in names if fold(each) in game.cast]
        preview = {"values": sheet_choices(game.rules, rollers), **_ladders(game, args, rollers)}
        if versus := args.get("versus"):
            opponents = (game.cast.get(fold(each)) for each in Fields(versus).get("who", list_of(name, 1), ()))
            preview |= {"versusValues": sheet_choices(game.rules, [*filter(None, opponents)]), "ladders": []}
        roll = rolling.roll_for(game, args)
        given = rolling.without_dice(roll, args)
        perform(game, "check", None, args, Dice(lambda _sides: 1))  # it raises whatever the roll itself would
    except NotationError as error:
        box = "dice" if "dice" in args else "loss" if "loss" in error.place else "difficulty"
        preview |= {"fault": (error.start, error.end), "fixes": [_fixed(args, each) for each in error.fixes]}
        return {**preview, "problem": str(error.reason), "box": box}
    except Refused as refusal:
        box = next((each for each in refusal.place if isinstance(each, str)), "")
        return {**preview, "problem": str(refusal.reason), "box": box}
    dice = [die for place in range(len(roll.tries)) for die in given.dice_of(roll, place)]
    difficulty = roll.tries[0].difficulty
    first = dice_view(difficulty.dice if difficulty and (dice or given.totals) else [])
    return {
        **preview,
        "chance": _odds(roll),
        "told": roll.system.takes_totals,
        "secondChances": roll.system.SECOND_CHANCES,
        "tries": 1 + max(each.failures for each in roll.tries),
        "handfuls": {"difficulty_faces": first, "faces": dice_view(dice), **loss_dice(roll, roll.waiting)},
    }


def _fixed(args: Document, fix: Fix) -> NamedOrder:
    target = read_target(fix.target)
    order = {**args, "dice": fix.notation} | without_defaults({"target": fix.target, "label": fix.label}, {})
    written = dotted(notation(fix.notation), target.worded if isinstance(target, Target) else "")
    return {"name": written, "terms": str(fix.meaning), "order": order}


def loss_dice(roll: Roll, tries: Sequence[Try]) -> dict[str, list[DieView]]:
    return {
        loss_handful(roll, place): dice_view([*roll.loss.dice(0, each.who), *roll.loss.dice(1, each.who)])
        for place, each in enumerate(roll.tries)
        if roll.loss and each in tries[: 1 if roll.loss.halved else None]
    }


def line_reading(game: Game, args: Document) -> LineReading:
    """Returns what a typed line means under the dashboard's switches. Its words overrule `secret` and `visibility`."""
    given = Fields(args, ("line", "secret", "visibility", "hold")).values
    line = read_line(game, given.get("line"))
    command = {**{key: given[key] for key in _SWITCHES.get(line.verb, ()) if key in given}, **line.args}
    completions = [Pickable(key=e.line, label=e.word, figure=e.detail) for e in line.completions]
    unread = LineReading(verb="", args={}, meaning="", problem="", completions=completions, dice=[])
    try:
        if line.problem:
            raise line.problem
        tried = Dice.middling()
        done = perform(game, line.verb, None, command, tried) if line.verb != "roll_dice" else None
        meaning = _meaning(game, line.verb, command, done, hold=bool(given.get("hold")))
    except Refused as refusal:
        return {**unread, "problem": str(refusal.reason)}
    dice = dice_view(tried.handfuls.get("faces", ()))
    return {**unread, "verb": line.verb, "args": command, "meaning": meaning, "dice": dice}


def _meaning(game: Game, verb: str, args: Document, done: Done | None, *, hold: bool) -> str:
    parts: list[Phrase]
    if done and not done.roll:
        return str(done.line.title)
    if verb == "roll_change":
        by = ("+" if args["gain"] else "−") + (args["dice"] if args["dice"].isalnum() else f"({args['dice']})")
        parts = [", ".join(args["who"]), text("loss.amount", pool=pool_label(args["pool"]), by=notation(by))]
    elif done and done.roll and "number" in args:
        second = done.roll.tries[rolling.place_on(done.roll)(args["who"])]
        parts = [text("rolls.title", who=second.who, value=done.roll.title), telling.offer(second)]
    elif verb == "roll_dice":
        order = new_order(args)
        chance = "" if order.chance is None else percent(order.chance)
        parts = [order.who, notation(order.dice.notation), order.target.worded if order.target else "", chance]
    else:
        roll = rolling.roll_for(game, args)
        who = listed(each.who if each.character else text("line.stranger", who=each.who) for each in roll.tries)
        first = roll.tries[0]
        parts = [
            text("rolls.title", who=who, value=roll.title),
            "" if first.skill or roll.opposed else roll.system.written(first.value or 0),
            roll.system.against(first.difficulty) if first.difficulty and not roll.opposed else "",
            notation(str(roll.order["modifier"])) if first.aid else signed(first.modifier) if first.modifier else "",
            *(roll.system.extra_dice(e.bonus) for e in roll.tries[: 1 + roll.opposed] if e.bonus),
            _odds(roll),
            _loss(roll.loss) if roll.loss else "",
            text("air.secret") if roll.secret else "",
        ]
    visibility = args.get("visibility", "public")
    unseen = text(f"ui.visibility-{visibility}") if visibility != "public" else text("line.held") if hold else ""
    return dotted(*parts, unseen)


def _odds(roll: Roll) -> str:
    if not roll.opposed:
        return _chance(roll.tries)
    both = zip(roll.tries, chances(roll.tries, opposed=True), strict=True)
    return " · ".join(f"{each.who} {percent(chance or 0)}" for each, chance in both)


def _loss(loss: Loss) -> Phrase:
    return text("loss.amount", pool=pool_label(loss.pool), by=notation("−" + str(replace(loss, pool=""))))


def _chance(tries: Sequence[Try]) -> str:
    """Returns the lowest and the highest chance among the rollers, in words."""
    chances = sorted(each.chance for each in tries if each.value is not None and each.difficulty)
    return " – ".join(dict.fromkeys(map(percent, chances[:1] + chances[-1:])))


def played_systems(rules: HouseRules) -> Sequence[DiceSystem]:
    return (table_system(rules),) if rules.system else systems_at(rules)


def sheet_choices(rules: HouseRules, rollers: Sequence[Character]) -> list[Pickable]:
    """Returns what is on the rollers' own sheets, and then what the house rules let them try."""
    own = [(key, system) for system in systems_at(rules) for each in rollers for key in system.sheet(each)]
    house = [(key, system) for system in played_systems(rules) for key in system.keys(Frozen(), rules)]
    values: dict[str, Pickable] = {}
    for key, system in dict.fromkeys((*own, *house)):
        if figures := [system.written(found.value) for each in rollers if (found := system.value(each, key, rules))]:
            own_figure = figures[0] if len(rollers) == 1 else ""
            values.setdefault(key, {"key": key, "label": str(system.title(key)), "figure": own_figure})
    return [*values.values()]


def _ladders(game: Game, args: Document, rollers: Sequence[Character]) -> RollPreview:
    """Returns each system's rungs, and the options of the one that the difficulty belongs to."""
    args = {key: each for key, each in args.items() if key != "versus"}
    rules, ladders = game.rules, dict[DiceSystem, Ladder]()
    on_sheets = [e for e in systems_at(rules) if any(str(args.get("value")) in e.sheet(one) for one in rollers)]
    for system in on_sheets or played_systems(rules):
        rungs = system.rungs(rules)
        for tried in (args, {key: args.get(key) for key in ("who", "value")}):  # an option may not suit it
            with suppress(Refused):  # this value is rolled on other dice, or the order is not whole yet
                roll = rolling.roll_for(game, {**tried, "difficulty": next(iter(rungs), None)})
                choices = [*_rungs(roll.system, roll.tries, rules)]
                numbered = str(text(roll.system.TERM_WORDS[0])) if any(roll.system.rungs(rules).values()) else ""
                ladders[roll.system] = {"system": roll.system.name, "rungs": choices, "numbered": numbered}
                break
    if not ladders:
        return {}
    chosen, rung = system_for(args.get("value"), args.get("difficulty"), game.cast, rules), None
    chosen = chosen if chosen in ladders else [*ladders][-1]
    with suppress(Refused):
        rung = chosen.difficulty(args.get("difficulty"), rules).rung
    options = [*_options(chosen, rules, on_a_sheet=bool(rollers))]
    return {"ladders": [*ladders.values()], "system": chosen.name, "rung": rung, "options": options}


def _rungs(system: DiceSystem, tries: Sequence[Try], rules: HouseRules) -> Iterator[Pickable]:
    for key, number in system.rungs(rules).items():
        chance = _chance([replace(each, difficulty=system.difficulty(key, rules)) for each in tries])
        words = f"{label(system.RUNG_WORDS, key)} {'' if number is None else number}"
        yield {"key": key, "label": words.strip(), "figure": chance}


def _options(system: DiceSystem, rules: HouseRules, *, on_a_sheet: bool) -> Iterator[RollOption]:
    if "bonus" in system.OPTIONS:
        counts = [(str(each or ""), signed_or_zero(each)) for each in range(-rules.dice_cap, rules.dice_cap + 1)]
        yield {"key": "bonus", "label": str(text(system.TERM_WORDS[1])), "choices": counts}
    if "modifier" in system.OPTIONS:
        yield {"key": "modifier", "label": str(text("field.modifier")), "choices": []}
    if "stand_in" in system.OPTIONS and on_a_sheet:
        attributes = [(key, str(label("skill", key))) for key in rules.attributes]
        yield {"key": "stand_in", "label": str(text("ui.roll-attribute")), "choices": [("", "–"), *attributes]}


def _of_notation(args: Document) -> RollPreview:
    order = new_order(args)
    dice, target, odds, average = order.dice, order.target, distribution(order.dice), mean(order.dice)
    span = text("ui.range", low=dice.min, high=dice.max) if dice.min < dice.max else figure(dice.min, "d")
    facts = dotted(span, "" if average is None else text("ui.average", value=round(average, 2) + 0.0))
    preview: RollPreview = {"notation": str(notation(dice.notation)), "facts": facts}
    if odds:
        preview["bars"] = [_bar(*each, target) for each in odds.bins(_BARS)]
    if odds and target:
        preview["chance"] = str(text("ui.reaches", value=percent(target.chance(odds), 1), target=target.worded))
    if len(thrown := dice_of(dice)) > MOST_TYPED:
        return {**preview, "untypable": str(text("ui.too-many-to-type"))}
    return {**preview, "handfuls": {"faces": dice_view(thrown)}}


def _bar(low: int, high: int, share: float, target: Target | None) -> SpreadBar:
    totals = range(low, high + 1)
    lit = {totals: "all", range(0): "none"}.get(target.among(totals), "part") if target else None
    return {"low": low, "high": high, "share": share, "lit": lit}
