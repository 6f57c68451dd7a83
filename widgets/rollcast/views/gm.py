"""What the GM sees, secrets included. It travels only as widget messages, never in a synced trait."""

from __future__ import annotations

import typing
from collections.abc import Iterable
from functools import lru_cache
from typing import NotRequired, TypedDict

from rollcast_rules.base.fields import Document, fold
from rollcast_rules.base.text import current_language, label, text
from rollcast_rules.game.identity import SORTS
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.check import Check
from rollcast_rules.kinds.registry import KINDS, named_in
from rollcast_rules.kinds.tally.state import ROLLS_ON
from rollcast_rules.model.character import Cast, character_document
from rollcast_rules.model.house import IMPOSSIBLE, HouseRules
from rollcast_rules.model.obstacles import RISKS
from rollcast_rules.model.scene import Line, Reason
from rollcast_rules.systems import table_system
from rollcast_rules.systems.registry import keys_by_system

from ..engine.core import Engine
from ..engine.history import History
from ..engine.log import LogEntry
from .brand import BrandView
from .choice import TryOffer, second_chances
from .common import Label, OutlookView, Switches, label_view, outlook_view
from .prepared import PreparedView, prepared_view
from .scene_kind import Panel, SceneKind, kind_of


class Tab(TypedDict):
    id: str
    name: str
    kind: str
    secret: bool
    over: bool
    held: bool
    onAir: bool


class SceneView(Tab, Panel):
    notes: str
    verdictHeld: bool
    showOdds: bool
    started: bool
    document: Document
    cast: list[str]
    down: list[str]  # before its first roll, those whom it names who are at 0 hit points
    outlook: OutlookView | None
    parts: list[SceneView]
    secondChances: list[TryOffer]
    prepared: PreparedView | None
    sequels: list[str]  # the kinds of scene that can follow its catch


class ReasonView(TypedDict):
    text: str
    source: str


class HistoryView(TypedDict):
    undo: str | None
    redo: str | None


class CharacterFields(TypedDict):
    name: str
    player: NotRequired[bool]
    portrait: NotRequired[str]
    short: NotRequired[str]
    colour: NotRequired[str]
    move: NotRequired[int]
    hp: NotRequired[int]
    max_hp: NotRequired[int]
    pace: NotRequired[int]
    fatigue: NotRequired[int]
    attributes: NotRequired[dict[str, int]]
    skills: NotRequired[dict[str, int]]
    percent: NotRequired[dict[str, int]]
    pools: NotRequired[dict[str, int]]
    max_pools: NotRequired[dict[str, int]]
    armour: NotRequired[int]
    defence: NotRequired[int]
    attacks: NotRequired[list[dict[str, int | str]]]


class TerrainChoice(TypedDict):
    name: Label
    sight: int


class Defaults(TypedDict):
    system: str | None
    skill: int  # what a new one starts at
    pace: int
    fatigue: int
    hp_cost: int
    tiebreak: str
    spending: bool
    stunt: int
    percent: dict[str, int]


class Vocabulary(TypedDict):
    cast: list[CharacterFields]
    skills: dict[str, Label]
    levels: dict[str, Label]  # the difficulties of a check on one of the `percentKeys`
    percentKeys: dict[str, Label]
    checkKeys: dict[str, Label]  # what else a check can be on
    attributes: list[str]
    signed: bool  # skills and attributes are bonuses
    failuresCount: bool  # against the next try at a check on one of the `checkKeys`
    rungs: dict[str, int | None]
    terrains: dict[str, TerrainChoice]
    defaults: Defaults
    risks: list[int]
    presets: dict[str, Document]  # by kind: what the form for a new scene starts with
    percents: list[str]  # the percent values that the rules themselves roll on
    prepared: NotRequired[dict[str, list[str]]]  # the name of each "roll" and "card"


class ComponentLook(TypedDict):
    theme: str
    brand: BrandView
    controls: bool
    disabled: bool


class SceneComponentView(TypedDict):
    alone: bool
    scene: SceneView | None
    why: list[ReasonView]
    history: HistoryView
    vocabulary: Vocabulary
    switches: NotRequired[Switches]
    look: NotRequired[ComponentLook]


class FileAnswer(TypedDict):
    label: str
    args: Document


class FileQuestion(TypedDict):
    text: str
    answers: list[FileAnswer]


class LogLine(TypedDict):
    number: int
    scene: str
    tag: str
    title: str
    details: list[str]
    mark: str | None
    typed: bool
    undone: bool
    why: list[ReasonView]


def scene_view(engine: Engine, scene_id: str | None) -> SceneView | None:
    game = engine.game
    if scene_id is None or scene_id not in game.scenes:
        return None
    scene = game.scenes[scene_id]
    kind, outlook = kind_of(scene.kind), engine.odds.get(scene)
    document, aired = scene.document(), engine.aired.scene(scene_id)
    named = () if scene.started else (game.cast.get(fold(each)) for each in named_in(document))
    last, allowed = scene.last if isinstance(scene, Check) else None, engine.history.air.allowed(game.rules)
    return {
        **tab_view(engine, scene_id, engine.on_air),
        "notes": scene.notes,
        "verdictHeld": bool(aired and aired.held and game.held[scene_id].shows_dice_alone),
        "showOdds": scene.show_odds,
        "started": scene.started,
        "document": document,
        "cast": [each.name for each in scene.cast.values()],
        "down": [each.name for each in named if each and game.rules.is_down(each)],
        **kind.panel(scene, outlook),
        "secondChances": second_chances(last, scene.character(last.who), allowed) if last else [],
        "prepared": prepared_view(game, scene, engine.history.air.card) if scene.PREPARED else None,
        "sequels": [name for name in KINDS if kind_of(name).after_catch]
        if scene.over and scene.confrontation()
        else [],
        "outlook": outlook_view(outlook),
        "parts": [view for part in game.parts.get(scene_id, ()) if (view := scene_view(engine, part))],
    }


def component_view(engine: Engine, scene_id: str | None, *, alone: bool) -> SceneComponentView:
    """Returns one scene with its own controls. `alone` means that there is no audience."""
    result = engine.history.log.latest_result(scene_id) if scene_id else None
    scene = scene_view(engine, scene_id)
    if scene and scene["prepared"]:
        rolled = next((each.line for each in reversed(engine.history.log) if each.roll and not each.undone), None)
        scene["prepared"]["latest"] = " · ".join(map(str, (rolled.title, *rolled.details))) if rolled else ""
    return {
        "alone": alone,
        "scene": scene,
        "why": why_view(result.line.why if result else ()),
        "history": history_view(engine.history),
        "vocabulary": vocabulary_view(engine.game),
    }


def tab_view(engine: Engine, scene_id: str, on_air: tuple[str, ...]) -> Tab:
    scene = engine.game.scenes[scene_id]
    return {
        "id": scene_id,
        "name": scene.name,
        "kind": scene.kind,
        "secret": scene.secret,
        "over": scene.over,
        "held": scene_id in engine.game.held,
        "onAir": any(each in on_air for each in engine.game.with_parts(scene_id)),
    }


def questions_view(game: Game) -> list[FileQuestion]:
    """Returns where an edit of the file may have been a rename. Each answer has the arguments of its command."""
    questions: dict[tuple[str, str], FileQuestion] = {}
    for sort in SORTS:
        listing = game.listings.of(sort)
        for left, came in listing.doubts:
            known = (game.people if sort == "cast" else game.scenes).get(left)
            asked = text(f"follow.ask-{sort}", name=known.name if known else listing.entries[left]["name"])
            gone: FileAnswer = {"label": str(text("follow.gone")), "args": {"sort": sort, "left": left}}
            answers = questions.setdefault((sort, left), {"text": str(asked), "answers": [gone]})["answers"]
            same = text("follow.same", name=listing.entries[came]["name"])
            answers.insert(-1, {"label": str(same), "args": {"sort": sort, "left": left, "came": came}})
    return list(questions.values())


def history_view(history: History) -> HistoryView:
    """Returns what undo and redo would do next."""
    undo, redo = (str(stack[-1].entry.line.title) if stack else None for stack in (history.past, history.future))
    return {"undo": undo, "redo": redo}


def log_view(entry: LogEntry) -> LogLine:
    line = entry.line
    return {
        "number": entry.number,
        "scene": entry.scene_name,
        "tag": str(line.tag),
        "title": str(line.title),
        "details": [str(detail) for detail in line.details],
        "mark": line.mark,
        "typed": entry.event.typed,
        "undone": entry.undone,
        "why": why_view(line.why),
    }


class LogPage:
    """Words an entry once while it stays on the page: wording them all again would be half of each redraw."""

    def __init__(self) -> None:
        self._worded: dict[tuple[int, int, bool, str], tuple[Line, LogLine]] = {}

    def view(self, entries: Iterable[LogEntry]) -> list[LogLine]:
        before, self._worded = self._worded, {}
        for entry in entries:
            key = entry.number, id(entry.line), entry.undone, current_language()
            # Holding the line keeps its id from being reused.
            self._worded[key] = before.get(key) or (entry.line, log_view(entry))
        return [view for _, view in self._worded.values()]


def why_view(reasons: Iterable[Reason]) -> list[ReasonView]:
    return [{"text": str(reason.text), "source": reason.source} for reason in reasons]


def vocabulary_view(game: Game) -> Vocabulary:
    """Returns the cast, and all that the forms offer to choose from."""
    order, kinds = tuple(game.cast), tuple(map(kind_of, KINDS))  # casts in any order are equal
    rolls = [each.name for each in (game.source.rolls | game.unfiled_rolls).values()]
    prepared = {"roll": rolls, "card": [each.label for each in game.source.cards]}
    return {**_vocabulary(game.cast, order, game.rules, kinds), "prepared": prepared}


@lru_cache(maxsize=4)
def _vocabulary(cast: Cast, _order: tuple[str, ...], rules: HouseRules, kinds: tuple[SceneKind, ...]) -> Vocabulary:
    (percent, percents), (other, others) = keys_by_system(cast, rules).items()
    return {
        "cast": [typing.cast(CharacterFields, character_document(character)) for character in cast.values()],
        "skills": {key: label_view(label("skill", key)) for key in rules.known_skills(cast)},
        "levels": {key: label_view(label(percent.RUNG_WORDS, key)) for key in percent.rungs(rules)},
        "percentKeys": {key: label_view(percent.title(key)) for key in percents if key not in percent.tasks},
        "checkKeys": {key: label_view(other.title(key)) for key in others if key not in other.tasks},
        "attributes": list(rules.attributes),
        "signed": bool(other.added),
        "failuresCount": "failures" in other.OPTIONS,
        "rungs": {**other.rungs(rules), IMPOSSIBLE: None},
        "terrains": {
            key: {"name": label_view(rules.terrain_label(key)), "sight": terrain.sight}
            for key, terrain in rules.terrains.items()
        },
        "defaults": {
            "system": rules.system,
            "skill": table_system(rules).usual_value if rules.system not in (None, "2d6", "d100") else 4,
            "pace": rules.pace,
            "fatigue": rules.fatigue,
            "hp_cost": rules.hp_cost,
            "tiebreak": rules.tiebreak,
            "spending": rules.spending,
            "stunt": rules.stunt,
            "percent": dict(rules.percent),
        },
        "risks": list(RISKS),
        "presets": {kind.name: kind.preset(cast, rules) for kind in kinds},
        "percents": list(ROLLS_ON.values()),
    }
