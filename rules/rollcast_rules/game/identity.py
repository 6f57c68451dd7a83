"""Identities: an id says which character or scene is meant, whatever it is called now."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from ..base.fields import Document, fold
from ..base.frozen import Frozen
from ..kinds.registry import with_names
from ..model.character import character_document
from .encounter import Encounter

Sort: TypeAlias = Literal["cast", "scenes"]
SORTS: tuple[Sort, Sort] = ("cast", "scenes")
# How an edit of the file is merged. A stored edit that names no method, as in journal format 2, has method 0. That
# forgets what play had made of a mistyped value, takes a scene's table, such as its pursuers, as a whole, and leaves
# a route waiting until its chase is played again.
METHOD = 2


class NewIds:
    """The ids that one event hands out. Each is a folded first name, with "+" added until it is a new one."""

    def __init__(self, used: Container[tuple[Sort, str]] = (), recorded: Iterable[str] = ()) -> None:
        self._used, self._recorded = used, iter(recorded)
        self.made: list[tuple[Sort, str]] = []

    def take(self, sort: Sort, name: str, in_game: Container[str] = ()) -> str:
        new = next(self._recorded, None) or fold(name)
        while new in in_game or (sort, new) in self._used or (sort, new) in self.made:
            new += "+"
        self.made.append((sort, new))
        return new


class Match(NamedTuple):
    """Which of the game's characters, or scenes, the entries of one version of the file are."""

    ids: Mapping[str, str]  # by folded name; an entry that is left out has that as its id
    doubts: tuple[tuple[str, str], ...] = ()  # one that left and one that came: only the GM knows if it is a rename
    merged: Mapping[str, str] = Frozen()  # the GM said that it is: from the id that came, to the one that had left
    method: int = 0


@dataclass(frozen=True)
class Listing:
    """All that the file has said of its characters, or of its scenes, since the game began."""

    ids: Frozen[str] = field(default_factory=Frozen)  # of the entries that it has now, by folded name
    entries: Frozen[Document] = field(default_factory=Frozen)  # by id, each as it was last listed
    known: Frozen[str] = field(default_factory=Frozen)  # by every folded name that it has used
    doubts: tuple[tuple[str, str], ...] = ()
    merged: Frozen[str] = field(default_factory=Frozen)
    method: int = 0

    @cached_property
    def present(self) -> frozenset[str]:
        return frozenset(self.ids.values())

    @cached_property
    def kept(self) -> frozenset[str]:
        """What the file keeps in the game: its entries, and those that may only have been renamed."""
        return self.present | {left for left, _ in self.doubts}

    def after(self, entries: Mapping[str, Document], match: Match) -> Listing:
        ids = Frozen((key, match.ids.get(key, key)) for key in entries)
        listed = {ids[key]: entry for key, entry in entries.items()}
        merged = self.merged | match.merged
        return Listing(ids, self.entries | listed, self.known | ids, match.doubts, merged, match.method)


@dataclass(frozen=True)
class Listings:
    """How the file and the game refer to each other. A listed scene has ids in place of its characters' names."""

    cast: Listing = field(default_factory=Listing)
    scenes: Listing = field(default_factory=Listing)

    def after(self, encounter: Encounter, cast: Match, scenes: Match) -> Listings:
        listing = self.cast.after(cast_entries(encounter), cast)
        return Listings(listing, self.scenes.after(scene_entries(encounter, listing.ids), scenes))

    def of(self, sort: Sort) -> Listing:
        return self.cast if sort == "cast" else self.scenes


def cast_entries(encounter: Encounter) -> dict[str, Document]:
    return {key: character_document(character) for key, character in encounter.cast.items()}


def scene_entries(encounter: Encounter, cast_ids: Mapping[str, str]) -> dict[str, Document]:
    ids = {character.name: cast_ids.get(key, key) for key, character in encounter.cast.items()}
    return {key: with_names(scene.document(), ids) for key, scene in encounter.scenes.items()}
