"""The edits that lead from one plan to the next. Each gives the new plan, and what to call that step."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, TypeAlias
from uuid import uuid4

from rollcast_rules.base import limits
from rollcast_rules.base.errors import at, shown
from rollcast_rules.base.fields import Document, Fields, fold, list_of, name, prose, whole
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.dice.faces import Dice
from rollcast_rules.game.carrying import with_rollers_renamed
from rollcast_rules.game.commands import perform
from rollcast_rules.game.edits import free_name
from rollcast_rules.game.encounter import read_cards, read_encounter
from rollcast_rules.game.identity import SORTS, NewIds, Sort
from rollcast_rules.game.state import in_scene
from rollcast_rules.kinds.registry import read_scene
from rollcast_rules.model.brand import read_brand
from rollcast_rules.model.character import BONUS, character_document
from rollcast_rules.rolls.sheet_order import usual_difficulty
from rollcast_rules.systems import read_house_rules, table_system
from rollcast_rules.systems.documents import under_system
from rollcast_rules.systems.registry import read_system

from .plan import Plan, row_ids

Edited: TypeAlias = tuple[Plan, Phrase]
_DOCUMENTS = list_of(lambda raw: Fields(raw).values, limits.SCENES)


def performed(verb: str, plan: Plan, target: str | None, args: Document) -> Edited:
    """Returns the plan after one of a game's own verbs. `target` is the id of a scene or a character."""
    scene_id = target
    if verb in ("change_character", "remove_character"):
        args, scene_id = {**args, "who": plan.entry("cast", target).name}, None
    new_ids = NewIds({*product(SORTS, plan.retired)})
    game, line, *_ = perform(plan.game, verb, scene_id, args, Dice(None), new_ids=new_ids)
    retired = plan.retired | {target} if target and verb.startswith("remove_") else plan.retired
    after = replace(plan, game=replace(game, imported_rolls=Frozen()), retired=retired)
    rolls = game.saved_rolls
    if renamed := plan.renamed_in(after, "cast"):
        unowned = {key for key, each in rolls.items() if fold(each.who) not in plan.game.cast}
        after = replace(after, unowned=plan.unowned | unowned)
        rolls |= with_rollers_renamed(rolls.without(*after.unowned), renamed)
    after = after.with_source(rolls=rolls)
    return after if game.cast is plan.game.cast else _under(plan.document["rules"], after), line.title


def _with_rolls(plan: Plan, documents: Iterable[Document]) -> Plan:
    return plan.with_source(rolls=read_encounter({"roll": [*documents]}).rolls)


def _under(rules: Document, plan: Plan) -> Plan:
    """Returns the plan with every scene read again, as a file's are: a rule may need a skill, and a scene a rule."""
    house, scenes = read_house_rules(rules, plan.game.cast), {}
    for key, scene in plan.game.scenes.items():
        with in_scene(scene):
            scenes[key] = read_scene(scene.document(), plan.game.cast, house)
    return plan.with_entries("scenes", scenes).with_source(rules=house)


def _change_title(plan: Plan, _target: str | None, args: Document) -> Edited:
    title = Fields({"title": plan.game.source.title} | args, ("title",)).get("title", prose(limits.DESCRIPTION), "")
    return plan.with_source(title=title), text("prep.step.title")


def _change_brand(plan: Plan, _target: str | None, args: Document) -> Edited:
    return plan.with_source(brand=read_brand(plan.document["brand"] | args)), text("prep.step.brand")


def _change_rules(plan: Plan, _target: str | None, args: Document) -> Edited:
    rules, rows = plan.document["rules"], args.get("obstacle")
    system = Fields(args).get("system", lambda raw: read_system(raw).name, None)
    rules = (under_system(rules, system) if "system" in args and system != plan.game.rules.system else rules) | args
    if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        rows = []
    elif rows:
        rules["obstacle"] = [{key: value for key, value in row.items() if key != "id"} for row in rows]
    after = _under(rules, replace(plan, declared=rules.get("attributes", plan.declared)))
    given = [row.get("id") and str(row["id"]) for row in sorted(rows, key=lambda row: Fields(row).need("from", BONUS))]
    ids = row_ids(after.document["rules"]["obstacle"], plan.rules_form["obstacle"], given)
    return replace(after, rows=ids), text("prep.step.rules")


def _change_cards(plan: Plan, _target: str | None, args: Document) -> Edited:
    entries = Fields({"card": plan.cards_form} | args, ("card",)).get("card", _DOCUMENTS, ())
    ids = tuple(str(entry.pop("id", None) or uuid4().hex) for entry in entries)
    cards = read_cards(Fields({"card": entries}))
    now = {key: card.label for key, card in zip(ids, cards, strict=True)}
    before, kept = zip(plan.card_ids, plan.game.source.cards, strict=True), {*map(fold, now.values())}
    changed = {fold(card.label): now.get(key) for key, card in before if fold(card.label) not in kept}
    return _renaming(replace(plan.with_source(cards=cards), card_ids=ids), "card", changed), text("prep.step.cards")


def _add_roll(plan: Plan, _target: str | None, _args: Document) -> Edited:
    game, system = plan.game, table_system(plan.game.rules)
    roll: Document = {"name": free_name(str(text("prep.evening.new")), game.source.rolls)}
    roll |= {"value": system.keys(game.cast, game.rules)[0], "difficulty": usual_difficulty(system, game.rules)}
    return _with_rolls(plan, [*plan.document["roll"], roll]), text("prep.step.rolls")


def _change_roll(plan: Plan, target: str | None, args: Document | None) -> Edited:
    """`target` is the roll's place in the list, since its name may be what is being typed. No `args` remove it."""
    rolls = [*plan.document["roll"]]
    place = whole(0, len(rolls) - 1)(target)
    was = fold(rolls[place]["name"])
    rolls[place : place + 1] = [] if args is None else [rolls[place] | args]
    plan = _with_rolls(replace(plan, unowned=plan.unowned - {was}), rolls)
    now = None if args is None else plan.document["roll"][place]["name"]
    return _renaming(plan, "roll", {was: now}), text("prep.step.rolls")


def _renaming(plan: Plan, sort: str, now: Mapping[str, str | None]) -> Plan:
    """Returns the plan in which scenes call their rolls or cards by these new names. None takes one away."""
    scenes = dict(plan.game.scenes)
    for key, scene in scenes.items():
        for field in (field for field, own in scene.PREPARED.items() if own == sort):
            names: Any = tuple(filter(None, (now.get(fold(each), each) for each in getattr(scene, field))))
            scenes[key] = replace(scenes[key], **{field: names})
    return plan.with_entries("scenes", scenes)


def _import_entries(plan: Plan, _target: str | None, args: Document) -> Edited:
    """A character or a roll updates its namesake, and a scene is added beside its own."""
    cast, rules, scenes, rolls, cards = (
        Fields(args).get(table, _DOCUMENTS, ()) for table in ("character", "rules", "scene", "roll", "card")
    )
    plan, _ = performed("import_roster", plan, None, {"characters": cast})
    by_name = {fold(Fields(each).need("name", name)): each for each in (*plan.document["roll"], *rolls)}
    plan = _with_rolls(plan, by_name.values())
    for document in rules:
        plan, _ = _change_rules(plan, None, document)
    for document in scenes:
        with at(text("place.scene", name=shown(document.get("name")))):
            plan = _with_scene(plan, document)
    return _change_cards(plan, None, {"card": [*plan.cards_form, *cards]})[0], text("prep.step.imported")


def _with_scene(plan: Plan, document: Document) -> Plan:
    free = free_name(Fields(document).need("name", name), plan.encounter.scenes)
    return performed("add_scene", plan, None, document | {"name": free})[0]


def _placed(plan: Plan, sort: Sort, key: str | None, beside: str | None, by: int) -> Plan:
    """Returns the plan with one entry moved to `by` places from where another stands."""
    keys, items = [*plan.game.entries(sort)], [*plan.game.entries(sort).items()]
    items.insert(max(0, keys.index(beside or "") + by), items.pop(keys.index(key or "")))
    return plan.with_entries(sort, dict(items))


def _move(sort: Sort, plan: Plan, target: str | None, args: Document) -> Edited:
    title = text("prep.step.moved", name=plan.entry(sort, target).name)
    return _placed(plan, sort, target, target, Fields(args).need("by", whole(-1, 1))), title


def _duplicate(sort: Sort, plan: Plan, target: str | None, _args: Document) -> Edited:
    original = plan.entry(sort, target)
    if sort == "cast":
        copy = character_document(original) | {"name": free_name(original.name, plan.game.cast), "short": None}
        plan, _ = performed("add_character", plan, None, copy)
    else:
        plan = _with_scene(plan, original.document())
    *_, last = plan.game.entries(sort)
    return _placed(plan, sort, last, target, 1), text("prep.step.duplicated", name=original.name)


_OF_A_GAME = [f"{verb}_{what}" for verb in ("add", "change", "remove") for what in ("scene", "character")]
EDITS: Mapping[str, Callable[[Plan, str | None, Document], Edited]] = {
    **{verb: partial(performed, verb) for verb in (*_OF_A_GAME, "import_roster")},
    "change_title": _change_title,
    "change_brand": _change_brand,
    "change_rules": _change_rules,
    "change_cards": _change_cards,
    "add_roll": _add_roll,
    "change_roll": _change_roll,
    "remove_roll": lambda plan, target, _args: _change_roll(plan, target, None),
    "import_entries": _import_entries,
    "move_scene": partial(_move, "scenes"),
    "move_character": partial(_move, "cast"),
    "duplicate_scene": partial(_duplicate, "scenes"),
    "duplicate_character": partial(_duplicate, "cast"),
}
