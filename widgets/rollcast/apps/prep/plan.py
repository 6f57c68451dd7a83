"""An encounter as it stands on the bench, and the edits that lead from one to the next."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from uuid import uuid4

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, Fields, fold, list_of, prose, whole
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.dice.faces import Dice
from rollcast_rules.game.carrying import roll_document, with_rollers_renamed
from rollcast_rules.game.commands import perform
from rollcast_rules.game.edits import free_name
from rollcast_rules.game.encounter import Encounter, read_cards, read_encounter
from rollcast_rules.game.state import Game, in_scene
from rollcast_rules.kinds.registry import read_scene
from rollcast_rules.model.brand import read_brand
from rollcast_rules.model.character import BONUS, character_document
from rollcast_rules.model.obstacles import Obstacle
from rollcast_rules.model.screen_card import ScreenCard
from rollcast_rules.rolls.sheet_order import usual_difficulty
from rollcast_rules.systems import read_house_rules, table_system
from rollcast_rules.systems.documents import house_document, under_system
from rollcast_rules.systems.registry import read_system

from ...files.saving.rows import likely_origins

EDITS = (
    "change_brand",
    "add_scene",
    "change_scene",
    "remove_scene",
    "add_character",
    "change_character",
    "remove_character",
    "import_roster",
    "change_rules",
    "change_cards",
    "change_title",
    "add_roll",
    "change_roll",
    "remove_roll",
)


@dataclass(frozen=True, eq=False)
class Plan:
    """Scenes, characters, obstacles and cards have ids that outlive any edit, so forms and comments keep to theirs."""

    game: Game  # never played
    names: Frozen[str]  # of the characters, by id
    rows: tuple[str, ...]  # the obstacles' ids, in the table's order. A way's key is its id.
    declared: object = ()  # the attributes that the file lists itself, as against those that the cast brings
    retired: frozenset[str] = frozenset()  # the ids of what was removed, which no newcomer may take
    card_ids: tuple[str, ...] = ()
    unowned: frozenset[str] = frozenset()  # the rolls of strangers, which a passing namesake must not take along

    @classmethod
    def read(cls, raw: Document, like: Plan | None = None) -> Plan:
        """Whatever has the same name in `like` keeps its id."""
        encounter = read_encounter(raw)
        scene_ids = _with_ids((each.name for each in encounter.scenes.values()), like.scene_names if like else {})
        scenes = Frozen((key, encounter.scenes[fold(name)]) for key, name in scene_ids.items())
        names = _with_ids((each.name for each in encounter.cast.values()), like.names if like else {})
        declared = Fields(Fields(raw).values.get("rules", {})).values.get("attributes", ())
        game, rows = Game(encounter, encounter.cast, scenes), _row_ids(encounter.rules.obstacles, like, {})
        return cls(game, names, rows, declared, card_ids=_card_ids(encounter.cards, like))

    @classmethod
    def of(cls, game: Game, like: Plan | None = None) -> Plan:
        """The set-up of a game in play."""
        return cls.read(_document(game, house_document(game.rules)), like)

    @cached_property
    def document(self) -> Document:
        return _document(self.game, self.rules)

    @property
    def rules(self) -> Document:
        return {**house_document(self.game.rules), "attributes": self.declared}

    @property
    def rules_form(self) -> Document:
        """The rules as `change_rules` takes them, where each obstacle has its id."""
        rules = self.rules
        return rules | {"obstacle": [row | {"id": key} for row, key in zip(rules["obstacle"], self.rows, strict=True)]}

    @property
    def cards_form(self) -> list[Document]:
        return [card.document() | {"id": key} for card, key in zip(self.game.source.cards, self.card_ids, strict=True)]

    @property
    def scene_names(self) -> Frozen[str]:
        return Frozen((key, scene.name) for key, scene in self.game.scenes.items())

    @property
    def encounter(self) -> Encounter:
        scenes = Frozen((fold(scene.name), scene) for scene in self.game.scenes.values())
        return replace(self.game.source, cast=self.game.cast, scenes=scenes)

    def edited(self, verb: str, target: str | None, args: Document) -> tuple[Plan, Phrase]:
        """The plan after an edit, and what to call that step. `target` is the id of a scene or a character."""
        if verb == "change_brand":
            branded = replace(self.game.source, brand=read_brand(self.game.source.brand.document() | args))
            return self._with_source(branded), text("prep.step.brand")
        if verb == "change_rules":
            return self._with_rules(args), text("prep.step.rules")
        if verb == "change_cards":
            return self._with_cards(Fields(args, ("card",))), text("prep.step.cards")
        if verb.endswith("_roll"):
            return self._with_roll(verb, target, args), text("prep.step.rolls")
        if verb == "change_title":
            title = Fields({"title": self.game.source.title} | args, ("title",)).get(
                "title", prose(limits.DESCRIPTION), ""
            )
            return self._with_source(replace(self.game.source, title=title)), text("prep.step.title")
        names = self.names
        of_character = verb in ("change_character", "remove_character")
        if of_character:
            if target is None or target not in names:
                raise Refused("prep.error.character-gone")
            args = {**args, "who": names[target]}
        game, line, *_ = perform(self.game, verb, None if of_character else target, args, Dice(None))
        plan = replace(self, retired=self.retired | {target}) if target and verb.startswith("remove_") else self
        if verb == "add_scene":
            ids = _with_ids((each.name for each in game.scenes.values()), self.scene_names, self.retired)
            game = replace(game, scenes=Frozen(zip(ids, game.scenes.values(), strict=True)))
        if target and verb == "change_character":  # an edit keeps a character's place in the cast
            names |= {target: list(game.cast.values())[list(names).index(target)].name}
        rolls, renamed = game.saved_rolls, renames(self.names, names)
        if renamed:
            unowned = {key for key, each in rolls.items() if fold(each.who) not in self.game.cast}
            plan = replace(plan, unowned=self.unowned | unowned)
            rolls |= with_rollers_renamed(rolls.without(*plan.unowned), renamed)
        game = replace(game, source=replace(game.source, rolls=rolls), imported_rolls=Frozen())
        if game.cast is self.game.cast:
            return replace(plan, game=game), line.title
        return plan._settled(game, self.rules, names), line.title

    def over(self, file: Plan) -> Plan:
        """Returns this plan with what the bench has no form for, such as the overlay's settings, as `file` has it."""
        own = {key: getattr(self.game.source, key) for key in ("title", "rules", "brand", "cards", "rolls")}
        return self._with_source(replace(file.game.source, **own))

    def _with_source(self, source: Encounter) -> Plan:
        return replace(self, game=replace(self.game, source=source))

    def _with_cards(self, given: Fields) -> Plan:
        if not given.values:
            return self
        entries = given.get("card", list_of(lambda raw: Fields(raw).values, limits.CARDS), ())
        ids = tuple(str(entry.pop("id", None) or uuid4().hex) for entry in entries)
        cards = read_cards(Fields({"card": entries}))
        plan = replace(self._with_source(replace(self.game.source, cards=cards)), card_ids=ids)
        now = {key: card.label for key, card in zip(ids, cards, strict=True)}
        before = zip(self.card_ids, self.game.source.cards, strict=True)
        kept = {*map(fold, now.values())}
        changed = {fold(card.label): now.get(key) for key, card in before if fold(card.label) not in kept}
        return plan._renaming("card", changed)

    def with_rolls(self, documents: Iterable[Document]) -> Plan:
        return self._with_source(replace(self.game.source, rolls=read_encounter({"roll": [*documents]}).rolls))

    def _with_roll(self, verb: str, target: str | None, args: Document) -> Plan:
        """`target` is the roll's place in the list, since its name may be what is being typed."""
        rolls = [*self.document["roll"]]
        if verb == "add_roll":
            game, system = self.game, table_system(self.game.rules)
            name = free_name(str(text("prep.evening.new")), game.source.rolls)
            value, difficulty = system.keys(game.cast, game.rules)[0], usual_difficulty(system, game.rules)
            return self.with_rolls([*rolls, {"name": name, "value": value, "difficulty": difficulty}])
        place = whole(0, len(rolls) - 1)(target)
        was, after = rolls[place]["name"], [rolls[place] | args] if verb == "change_roll" else []
        plan = replace(self, unowned=self.unowned - {fold(was)}).with_rolls(
            [*rolls[:place], *after, *rolls[place + 1 :]]
        )
        return plan._renaming("roll", {fold(was): plan.document["roll"][place]["name"] if after else None})

    def _renaming(self, sort: str, now: Mapping[str, str | None]) -> Plan:
        """Returns the plan in which scenes call their rolls or cards by these new names. None takes one away."""
        scenes = dict(self.game.scenes)
        for key, scene in scenes.items():
            for field in (field for field, own in scene.PREPARED.items() if own == sort):
                names: Any = tuple(filter(None, (now.get(fold(each), each) for each in getattr(scene, field))))
                scenes[key] = replace(scenes[key], **{field: names})
        return replace(self, game=replace(self.game, scenes=Frozen(scenes)))

    def _with_rules(self, changes: Document) -> Plan:
        rules, given = self.rules, {}
        system = Fields(changes).get("system", lambda raw: read_system(raw).name, None)
        if "system" in changes and system != self.game.rules.system:
            rules = under_system(rules, system)
        rules |= changes
        rows = changes.get("obstacle")
        if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
            rules["obstacle"] = [{key: value for key, value in row.items() if key != "id"} for row in rows]
        plan = self._settled(self.game, rules, self.names)
        if isinstance(rows, list):
            given = {Fields(row).need("from", BONUS): str(row["id"]) for row in rows if row.get("id")}
        rows = _row_ids(plan.game.rules.obstacles, self, given)
        return replace(plan, rows=rows, declared=rules.get("attributes", self.declared))

    def _settled(self, game: Game, rules: Document, names: Mapping[str, str]) -> Plan:
        """Every scene read again, as the file would be: a rule may need a skill, and a scene a rule."""
        house = read_house_rules(rules, game.cast)
        scenes = {}
        for key, scene in game.scenes.items():
            with in_scene(scene):
                scenes[key] = read_scene(scene.document(), game.cast, house)
        settled = Game(replace(game.source, rules=house), game.cast, Frozen(scenes))
        return replace(
            self, game=settled, names=_with_ids((each.name for each in game.cast.values()), names, self.retired)
        )


def renames(before: Mapping[str, str], after: Mapping[str, str]) -> dict[str, str]:
    """From old names to new, given both by id."""
    return {name: after[key] for key, name in before.items() if after.get(key, name) != name}


def _document(game: Game, rules: Document) -> Document:
    return {
        "title": game.source.title,
        "brand": game.source.brand.document(),
        "rules": rules,
        "character": [character_document(character) for character in game.cast.values()],
        "scene": [scene.document() for scene in game.scenes.values()],
        "card": [card.document() for card in game.source.cards],
        "roll": [roll_document(each) for each in game.saved_rolls.values()],
    }


def _row_ids(rows: Sequence[Obstacle], like: Plan | None, given: Mapping[int, str]) -> tuple[str, ...]:
    """The id `given` for a row's lowest total, else that of the row which it resembles in `like`, else a new one."""
    old, known = (like.game.rules.obstacles, like.rows) if like else ((), ())
    ids: list[str | None] = []
    for row in rows:
        ids.append(None if given.get(row.low) in ids else given.get(row.low))
    origins = likely_origins(
        old, rows, [None if key is None else known.index(key) if key in known else -1 for key in ids]
    )
    return tuple(
        key or (uuid4().hex if origin is None else known[origin]) for key, origin in zip(ids, origins, strict=True)
    )


def _card_ids(cards: Sequence[ScreenCard], like: Plan | None) -> tuple[str, ...]:
    """Returns, for each card, the id of an equal one in `like`, or else a new one."""
    free = dict(zip(like.card_ids, like.game.source.cards, strict=True)) if like else {}
    ids = []
    for card in cards:
        ids.append(next((key for key, each in free.items() if each == card), uuid4().hex))
        free.pop(ids[-1], None)
    return tuple(ids)


def _with_ids(names: Iterable[str], known: Mapping[str, str], retired: Container[str] = ()) -> Frozen[str]:
    ids = {fold(name): key for key, name in known.items()}
    found: dict[str, str] = {}
    for name in names:
        key = ids.get(fold(name))
        if key is None:
            key = fold(name)
            while key in known or key in found or key in retired:
                key += "+"
        found[key] = name
    return Frozen(found)
