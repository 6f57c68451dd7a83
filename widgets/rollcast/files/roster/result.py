"""What an import comes to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rollcast_rules import Character
from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import Document, fold
from rollcast_rules.base.text import Phrase, Text, in_language, notation, text
from rollcast_rules.model.character import read_character
from rollcast_rules.systems import SYSTEMS
from rollcast_rules.systems.printed import usual_key

from ..language import preferred_language
from ..turns import with_pauses


@dataclass(frozen=True)
class Roster:
    """What a roster file holds: its `characters`, and `notes` on anything that was guessed or left out."""

    characters: tuple[Character, ...]
    # The same characters in the encounter file's fields, each holding only what the file gave.
    documents: tuple[Document, ...]
    # What the GM should know before applying it.
    notes: tuple[Text, ...] = ()
    # For a file in a code page: the note that it was guessed, and some names in that one and then in the others.
    guess: Text | None = None
    readings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The pictures that an export carried, scaled, by folded name. Importing writes them beside the encounter.
    portraits: Mapping[str, bytes] = field(default_factory=dict)
    # Each creature's Sanity loss, as a saved roll in the encounter file's fields.
    rolls: tuple[Document, ...] = ()

    def __repr__(self) -> str:
        with in_language(preferred_language()):
            title = text("summary.roster", count=len(self.characters))
            return "\n".join(map(str, [title, *(f"  {each}" for each in self.characters), *self.notes]))


class Entry(NamedTuple):
    place: Phrase
    document: Document
    sanity_loss: str | None = None
    portrait: bytes | None = None


def roster_of(entries: Sequence[Entry], notes: Sequence[Text], system: str | None) -> Roster:
    if not entries:
        raise Refused("roster.nobody")
    if len(entries) > limits.CAST:
        raise Refused("roster.too-many", count=len(entries), most=limits.CAST)
    places: dict[str, Phrase] = {}
    characters, documents, losses, portraits = [], [], dict[str, str](), dict[str, bytes]()
    for place, document, loss, portrait in with_pauses(entries):
        documents.append(_with_usual_keys(document, system) if system in ("d20", "d100") else document)
        with at(place):
            characters.append(read_character(documents[-1]))
            if fold(who := characters[-1].name) in places:
                raise Refused("roster.name-twice", name=shown(who), first=places[fold(who)])
        places[fold(who)] = place
        losses |= {who: loss} if loss else {}
        portraits |= {fold(who): portrait} if portrait else {}
    kept = (text("roster.sanity-loss", who=who, loss=notation(loss)) for who, loss in losses.items())
    rolls = tuple({"name": who, "value": "sanity", "loss": loss} for who, loss in losses.items())
    return Roster(tuple(characters), tuple(documents), (*notes, *kept), portraits=portraits, rolls=rolls)


def _with_usual_keys(document: Document, system: str) -> Document:
    """Returns a character with the keys that this system's rules have for its skills, in place of printed names."""
    table, group = "percent" if system == "d100" else "skills", SYSTEMS[system].VALUE_WORDS
    values: dict[str, int] = {}
    for printed, value in document.get(table, {}).items():
        key = usual_key(group, printed)
        is_taken = key in (*values, *document[table], *document.get("pools", ()))
        values[printed if is_taken else key] = value
    for attack in document.get("attacks", ()):  # it may be rolled on one of them
        if isinstance(attack["value"], str) and attack["value"] not in values:
            attack["value"] = usual_key(group, attack["value"])
    return document | {table: values} if values else document
