"""Telling which entries of an edited file are the game's own characters and scenes, under old names or new."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace

from ..base.errors import Refused
from ..base.fields import Document, fold
from ..kinds.registry import with_names
from ..model.character import character_document
from .encounter import Encounter
from .identity import METHOD, Listing, Match, NewIds, Sort, cast_entries, scene_entries
from .state import Game

Entries = Mapping[str, Document]  # by folded name
ByName = Mapping[str, str]
_OFFERED = 3  # names offered for each one that left


def match(
    game: Game, encounter: Encounter, new_ids: NewIds, on_air: Container[str] = (), seated: Container[str] = ()
) -> tuple[Match, Match]:
    """Returns the cast's match, then the scenes'. `seated` holds the ids of the characters who have a seat's link."""
    source, listings, people = game.source, game.listings, game.people

    def character_at_stake(each: str) -> bool:
        character = people.get(each) or game.aside_cast.get(each)
        if character is None:
            return False
        if each in seated or character_document(character) != listings.cast.entries[each]:
            return True
        key = fold(character.name)
        return any(scene_at_stake(scene_id) for scene_id, scene in game.scenes.items() if key in scene.cast)

    def scene_at_stake(each: str) -> bool:
        shelved = game.shelved(each)
        if shelved is None:
            return False
        scene = shelved.scene
        ids = {member.name: shelved.cast_ids[key] for key, member in scene.cast.items()}
        return scene.started or each in on_air or with_names(scene.document(), ids) != listings.scenes.entries.get(each)

    def matched(sort: Sort, entries: Entries, at_stake: Callable[[str], bool]) -> Match:
        listing, in_game = listings.of(sort), {fold(one.name): each for each, one in game.entries(sort).items()}
        was, old_was = ({key: fold(name) for key, name in each.former(sort).items()} for each in (encounter, source))
        ids = _by_name(listing, entries, in_game, was, old_was)
        ids |= {key: each for key, each in _renamed_in_place(listing, entries, ids).items() if was.get(key) != key}
        taken = {*in_game.values(), *listing.entries}
        came = {key: new_ids.take(sort, key, taken) for key in entries if key not in ids}
        return Match(ids | came, _doubts(listing, entries, ids | came, came, at_stake), method=METHOD)

    cast = matched("cast", cast_entries(encounter), character_at_stake)
    return cast, matched("scenes", scene_entries(encounter, cast.ids), scene_at_stake)


def as_listed(game: Game, encounter: Encounter) -> Game:
    """A game without a file, as if it had been read from one that holds `encounter`."""
    cast, scenes = match(game, encounter, NewIds())
    return replace(game, source=encounter, listings=game.listings.after(encounter, cast, scenes))


def answered(game: Game, sort: Sort, left: object, came: object) -> tuple[Match, Match]:
    """Both matches, once the GM has said that `left` is now called `came` or, with None, that it has gone."""
    cast, scenes = (Match(each.ids, each.doubts, method=METHOD) for each in (game.listings.cast, game.listings.scenes))
    listing = game.listings.of(sort)
    asked = [pair for pair in listing.doubts if pair[0] == left and came in (None, pair[1])]
    if not asked:
        raise Refused("follow.answered")
    merged = {asked[0][1]: asked[0][0]} if came else {}
    if sort == "cast" and merged:
        for scene in game.scenes.values():
            if set(asked[0]) <= set(map(game.character_id, scene.cast)):
                raise Refused("follow.both-in-scene", scene=scene.name)
    ids = {key: merged.get(each, each) for key, each in listing.ids.items()}
    settled = Match(ids, tuple(pair for pair in listing.doubts if pair[0] != left and pair[1] != came), merged, METHOD)
    return (settled, scenes) if sort == "cast" else (cast, settled)


def _doubts(
    listing: Listing, entries: Entries, ids: ByName, came: ByName, at_stake: Callable[[str], bool]
) -> tuple[tuple[str, str], ...]:
    present = {*ids.values()}
    doubts = [(left, other) for left, other in listing.doubts if left not in present and other in present]
    for left in listing.ids.values() if came else ():
        if left not in present and at_stake(left):
            doubts += [(left, came[key]) for key in _most_alike(listing.entries[left], came, entries)]
    for left, entry in listing.entries.items() if came else ():  # one that left earlier may be back under a new name
        if left not in present and left not in listing.present and left not in listing.merged and at_stake(left):
            doubts += [(left, came[key]) for key in came if _content(entries[key]) == _content(entry)][:_OFFERED]
    return tuple(doubts)


def _by_name(listing: Listing, entries: Entries, in_game: ByName, was: ByName, old_was: ByName) -> dict[str, str]:
    before = listing.ids
    by_was = {name: before[key] for key, name in old_was.items() if key in before}

    def as_last_listed(key: str) -> bool:
        return key in listing.known and listing.entries[listing.known[key]] == entries[key]

    # The surest signs first. An id goes to one entry only.
    signs: tuple[Callable[[str], str | None], ...] = (
        lambda key: before.get(key) if was.get(key) == old_was.get(key) else None,
        lambda key: listing.known[key] if key not in before and key not in was and as_last_listed(key) else None,
        lambda key: None if key in before or key in was else in_game.get(key),  # the file has caught up with play
        lambda key: by_was.get(was.get(key, "")),
        lambda key: listing.known.get(was.get(key, "")),
        lambda key: in_game.get(was.get(key, "")),
        lambda key: None if key in was or (key in before and as_last_listed(key)) else by_was.get(key),  # renamed back
        lambda key: in_game.get(key) if key not in before else None,
        listing.known.get,
    )
    ids: dict[str, str] = {}
    claimed: set[str] = set()
    for sign in signs:
        for key in entries:
            if key not in ids and (found := sign(key)) and found not in claimed:
                ids[key] = found
                claimed.add(found)
    return ids


def _renamed_in_place(listing: Listing, entries: Entries, ids: ByName) -> dict[str, str]:
    """Returns the ids of the entries in which this save changed only the name, and which stand where they stood.

    Equal values alone prove nothing, since one guard is like another.
    """
    staying = listing.present.intersection(ids.values())
    alike: dict[tuple[str | None, str], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    above: str | None = None
    for each in listing.ids.values():
        if each in staying:
            above = each
        elif len(ids) < len(entries):
            alike[above, _content(listing.entries[each])][0].append(each)
    above = None
    for key, entry in entries.items():
        if key not in ids:
            alike[above, _content(entry)][1].append(key)
        elif ids[key] in staying:
            above = ids[key]
    return {came[0]: left[0] for left, came in alike.values() if len(left) == len(came) == 1}


def _content(entry: Document) -> str:
    fields = {key: sorted(value.items()) if isinstance(value, dict) else value for key, value in entry.items()}
    return repr(sorted((fields | {"name": ""}).items()))


def _most_alike(left: Document, came: Iterable[str], entries: Entries) -> list[str]:
    same_kind = (key for key in came if entries[key].get("kind") == left.get("kind"))
    return sorted(same_kind, key=lambda key: -sum(entries[key].get(field) == left[field] for field in left))[:_OFFERED]
