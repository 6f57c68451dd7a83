"""Whole entries of an encounter on the bench: moving them, duplicating them, and taking them from another file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import Document, Fields, fold, list_of, name, prose, whole
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.game.carrying import roll_document
from rollcast_rules.game.edits import free_name
from rollcast_rules.game.encounter import Encounter
from rollcast_rules.model.character import character_document
from rollcast_rules.systems.documents import house_document

from ...files.encounter import MOST_BYTES, parse_encounter
from ...files.taking_along import TakenAlong, folder_of_upload
from ...files.upload import uploaded
from .plan import Plan
from .view import OfferedEntry

T = TypeVar("T")
Edit = Callable[[Plan, str | None, Fields], tuple[Plan, Phrase]]


class EncounterUpload:
    """Reads another encounter, whose pictures are copied only once an entry that names them is imported."""

    _along: TakenAlong | None = None

    def read(self, plan: Plan, folder: Path, given: Fields, buffers: list[memoryview]) -> list[OfferedEntry] | None:
        """Returns what it has to offer, or None while there are parts to come."""
        if (data := uploaded(given, buffers, MOST_BYTES)) is None:
            return None
        file = given.need("name", prose(1000))
        entries = list(_offered(plan.encounter, parse_encounter(data, file)))
        self._along = along = TakenAlong(folder_of_upload(file, data, folder), folder)
        for document, known in ((each["document"], each["known"]) for each in entries):
            document |= {key: along.name_there(document[key]) for key in ("portrait", "image") if document.get(key)}
            if known and "portrait" in document and not along.will_be_there(document["portrait"]):
                del document["portrait"]  # the namesake keeps their own
        return entries

    def copy_pictures(self, names: Iterable[str]) -> None:
        if self._along:
            self._along.copy(self._along.needed(names))


def _offered(ours: Encounter, theirs: Encounter) -> Iterator[OfferedEntry]:
    def entry(table: str, title: str, document: Document, known: object, *needs: str) -> OfferedEntry:
        return {"table": table, "name": title, "document": document, "known": bool(known), "needs": list(needs)}

    if (rules := house_document(theirs.rules)) | {"attributes": ()} != house_document(ours.rules) | {"attributes": ()}:
        yield entry("rules", str(text("carry.rules")), {"system": None} | rules, ours.cast or ours.scenes)
    for key, character in theirs.cast.items():
        yield entry("character", character.name, character_document(character), key in ours.cast)
    for key, scene in theirs.scenes.items():
        missing = (each.name for each in scene.cast.values() if fold(each.name) not in ours.cast)
        yield entry("scene", scene.name, scene.document(), key in ours.scenes, *missing)
    for key, roll in theirs.rolls.items():
        yield entry("roll", roll.name, roll_document(roll), key in ours.rolls)
    for number, card in enumerate(theirs.cards, 1):
        yield entry("card", card.title or str(text("place.card", number=number)), card.document(), card in ours.cards)


def _import(plan: Plan, _target: str | None, given: Fields) -> tuple[Plan, Phrase]:
    """A character or a roll updates its namesake, and a scene is added beside its own."""
    documents = list_of(lambda raw: Fields(raw).values, limits.SCENES)
    cast, rules, scenes, rolls, cards = (
        given.get(table, documents, ()) for table in ("character", "rules", "scene", "roll", "card")
    )
    plan, _ = plan.edited("import_roster", None, {"characters": cast})
    by_name = {fold(Fields(each).need("name", name)): each for each in (*plan.document["roll"], *rolls)}
    plan = plan.with_rolls(by_name.values())
    for document in rules:
        plan, _ = plan.edited("change_rules", None, document)
    for document in scenes:
        with at(text("place.scene", name=shown(document.get("name")))):
            plan = _with_scene(plan, document)
    return plan.edited("change_cards", None, {"card": [*plan.cards_form, *cards]})[0], text("prep.step.imported")


def _with_scene(plan: Plan, document: Document) -> Plan:
    free = free_name(Fields(document).need("name", name), plan.encounter.scenes)
    return plan.edited("add_scene", None, document | {"name": free})[0]


def _place(entries: Mapping[str, object], key: str | None, gone: str) -> int:
    if key is None or key not in entries:
        raise Refused(gone)
    return list(entries).index(key)


def _moved(entries: Mapping[str, T], start: int, end: int) -> Frozen[T]:
    items = list(entries.items())
    items.insert(end, items.pop(start))
    return Frozen(items)


def _move_scene(plan: Plan, target: str | None, given: Fields) -> tuple[Plan, Phrase]:
    start = _place(plan.game.scenes, target, "error.scene-gone")
    scenes = _moved(plan.game.scenes, start, max(0, start + given.need("by", whole(-1, 1))))
    title = text("prep.step.moved", name=plan.scene_names[target or ""])
    return replace(plan, game=replace(plan.game, scenes=scenes)), title


def _move_character(plan: Plan, target: str | None, given: Fields) -> tuple[Plan, Phrase]:
    start = _place(plan.names, target, "prep.error.character-gone")
    title = text("prep.step.moved", name=plan.names[target or ""])
    return _with_cast_moved(plan, start, max(0, start + given.need("by", whole(-1, 1)))), title


def _with_cast_moved(plan: Plan, start: int, end: int) -> Plan:
    game = plan.game.with_people(_moved(plan.game.people, start, end))
    return replace(plan, game=game, names=_moved(plan.names, start, end))


def _duplicate_scene(plan: Plan, target: str | None, _given: Fields) -> tuple[Plan, Phrase]:
    place, scene = _place(plan.game.scenes, target, "error.scene-gone"), plan.game.scenes[target or ""]
    plan = _with_scene(plan, scene.document())
    game = replace(plan.game, scenes=_moved(plan.game.scenes, -1, place + 1))
    return replace(plan, game=game), text("prep.step.duplicated", name=scene.name)


def _duplicate_character(plan: Plan, target: str | None, _given: Fields) -> tuple[Plan, Phrase]:
    place = _place(plan.names, target, "prep.error.character-gone")
    original = plan.game.cast[fold(plan.names[target or ""])]
    copy = character_document(original) | {"name": free_name(original.name, plan.game.cast), "short": None}
    plan, _ = plan.edited("add_character", None, copy)
    return _with_cast_moved(plan, -1, place + 1), text("prep.step.duplicated", name=original.name)


ENTRY_EDITS: Mapping[str, Edit] = {
    "import_entries": _import,
    "move_scene": _move_scene,
    "move_character": _move_character,
    "duplicate_scene": _duplicate_scene,
    "duplicate_character": _duplicate_character,
}
