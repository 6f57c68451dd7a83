"""Taking an edited encounter file into a game. Only what the edit changed is taken, and nothing is destroyed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ..base.errors import Refused
from ..base.fields import Document, fold
from ..base.frozen import Frozen, differing
from ..base.text import Text
from ..kinds.registry import named_in, read_scene, with_names
from ..model.character import HP, TABLES, Cast, Character, character_document, read_character
from ..model.scene import Scene
from .edits import attacks_by_name, free_name, merged_character, revised_scene, with_changes
from .encounter import Encounter
from .field_edits import with_earlier_fields
from .identity import Listing, Listings
from .pool_edits import EarlierPools, with_earlier, with_spent_aside
from .state import Game, Remembered, Shelved

T = TypeVar("T")
# These can't wait for a started scene to be played again.
_AT_ONCE = ("name", "secret", "show_odds", "notes")


class Followed(NamedTuple):
    game: Game
    clashes: Mapping[str, Text] = Frozen()  # by scene id, why the edit does not fit what was changed in play


def follow(game: Game, source: Encounter, listings: Listings) -> Followed:
    """The game under another version of its file."""
    cast, scenes = _edited(game.listings.cast, listings.cast), _edited(game.listings.scenes, listings.scenes)
    return _Merge(game, game, source, listings).take(cast, scenes, reorder=True)


def undo_or_redo(far: Game, near: Game, now: Game) -> Game:
    """Undo or redo the step from `near` to `far`, when `now` is `near` under later edits of the file.

    Those edits stay, and only what the step touched is worked out again.
    """
    if far.listings is now.listings:
        return far
    cast = [] if far.cast is near.cast else differing(far.people, near.people)
    tables = ("scenes", "held", "waiting_edits")
    scenes = [each for table in tables for each in differing(getattr(far, table), getattr(near, table))]
    return _Merge(now, far, now.source, now.listings, near).take(cast, scenes, reorder=False).game


def _edited(old: Listing, new: Listing) -> list[str]:
    moved = (old.present ^ new.present) | (old.kept ^ new.kept)
    return [each for each, entry in new.entries.items() if each in moved or entry != old.entries.get(each)]


def _stays(each: str, was_in: bool, old: Listing, new: Listing) -> bool:
    if each in new.present:  # one that was removed in play comes back only when its entry is edited
        return was_in or each not in old.present or old.entries[each] != new.entries[each]
    return was_in and (each not in old.kept or each in new.kept)


class _Merge:
    """`game`, with some characters and scenes taken from `origin` and brought up to date with `source`.

    For an undo or a redo, `near` is the other end of the step that leads to `origin`.
    """

    def __init__(
        self, game: Game, origin: Game, source: Encounter, listings: Listings, near: Game | None = None
    ) -> None:
        self.game, self.origin, self.source, self.listings, self.near = game, origin, source, listings, near
        self.people, self.aside_cast = dict(game.people), dict(game.aside_cast.items())
        self.leaving: dict[str, Character] = {}  # put aside in the end, unless a scene still needs them
        self.scenes, self.held = dict(game.scenes.items()), dict(game.held.items())
        self.waiting, self.aside_scenes = dict(game.waiting_edits.items()), dict(game.aside_scenes.items())
        self.remembered = dict(game.remembered.items())
        self.clashes: dict[str, Text] = {}

    def take(self, cast_ids: Iterable[str], scene_ids: Iterable[str], *, reorder: bool) -> Followed:
        game, listings = self.game, self.listings
        self._take_characters(list(cast_ids))
        origins = dict.fromkeys(scene_ids, self.origin)
        for scene_id in origins:
            if shelved := self.origin.shelved(scene_id):
                self._call_back(shelved.cast_ids.values())
        cast = game.cast if self.people == game.people else self._named_cast()
        everything = game.rules != self.source.rules
        if everything or cast is not game.cast:
            changed = {
                fold(game.people[each].name) for each in differing(self.people, game.people) if each in game.people
            }
            everything = everything or not changed <= cast.keys() or bool(listings.cast.merged)
            for scene_id, scene in game.scenes.items():
                if everything or not changed.isdisjoint(scene.cast):
                    origins.setdefault(scene_id, game)
        renames = {id(each): self._renames(each.people) for each in (game, self.origin) if cast is not each.cast}
        renamed = [each for each, one in origins.items() if self._take_scene(each, one, cast, renames.get(id(one), {}))]
        self._name_scenes(renamed)
        self._put_characters_aside()
        if reorder or self.people.keys() != game.people.keys():
            self.people = _in_order(self.people, self.origin.people, listings.cast)
        if reorder or renamed:
            self.scenes = _in_order(self.scenes, self.origin.scenes, listings.scenes)
        parts = self.origin.parts.items()
        after = replace(
            game,
            source=self.source,
            listings=listings,
            scenes=Frozen(self.scenes),
            held=Frozen(self.held),
            parts=Frozen((parent, tuple(each for each in own if each in self.scenes)) for parent, own in parts),
            waiting_edits=Frozen(self.waiting),
            aside_cast=Frozen(self.aside_cast),
            aside_scenes=Frozen(self.aside_scenes),
            remembered=Frozen(each for each in self.remembered.items() if any(each[1])),
            tray=self.origin.tray,
            imported_rolls=self.origin.imported_rolls,
        )
        return Followed(after if cast is game.cast and not reorder else after.with_people(self.people), self.clashes)

    def _take_characters(self, ids: list[str]) -> None:
        origin, old, new = self.origin, self.origin.listings.cast, self.listings.cast
        merges = [pair for pair in new.merged.items() if pair[0] not in old.merged and not set(pair).isdisjoint(ids)]
        for each in dict.fromkeys((*ids, *(each for pair in merges for each in pair))):
            playing = origin.people.get(each) or origin.aside_cast.get(each)
            before, after = old.entries.get(each), new.entries.get(each)
            character = _merged(before, after, playing)
            self.aside_cast.pop(each, None)
            spent, pools, fields = origin.remembered.get(f"cast {each}", Remembered()) if playing else Remembered()
            if character and playing:
                character, spent = with_spent_aside(before, playing, character, spent)
                if new.method and before and after and before != after:
                    character, pools = with_earlier(before, after, playing, character, pools)
                    edit = [*map(_values, (before, after, character_document(playing), character_document(character)))]
                    back, fields = with_earlier_fields(edit, fields)
                    back = dict.fromkeys(edit[-1]) | back | {"attacks": list(back["attacks"].values())}
                    character = replace(character, **back)
                if new.method and before and not merges:
                    character, pools = self._with_untouched_pools(each, playing, character, pools)
            self.remembered[f"cast {each}"] = Remembered(spent, pools, fields)
            if character is None:
                self.people.pop(each, None)
                continue
            self.people[each] = character
            if not _stays(each, each in origin.people, old, new):
                self.leaving[each] = character
        for came, left in merges:
            self.leaving.pop(came, None)
            if (double := self.people.pop(came, None)) and left in self.people:
                self.people[left] = _with_play_of(double, new.entries[came], self.people[left])

    def _with_untouched_pools(
        self, each: str, far: Character, character: Character, earlier: EarlierPools
    ) -> tuple[Character, EarlierPools]:
        """Leave the pools that an undone step did not change as they are. Merged in one go, they might differ."""
        near, now = self.near and self.near.people.get(each), self.game.people.get(each)
        kept = self.game.remembered.get(f"cast {each}", Remembered()).pools
        if near and now:
            for pool in set(character.all_pools).intersection(far.all_pools, near.all_pools, now.all_pools):
                if far.written(pool) == near.written(pool):
                    character = character.with_pool(pool, now.all_pools[pool], now.maximum(pool))
                    earlier = earlier.without(pool) | ({pool: kept[pool]} if pool in kept else {})
        return character, earlier

    def _call_back(self, ids: Iterable[str]) -> None:
        for each in ids:
            if each in self.aside_cast:
                self.people[each] = self.leaving[each] = self.aside_cast.pop(each)

    def _named_cast(self) -> Cast:
        """Whoever has a name keeps it from a newcomer, unless they are leaving."""

        def claim(each: str) -> tuple[bool, bool]:
            before = self.game.people.get(each)
            return each in self.leaving, before is None or before.name != self.people[each].name

        cast: dict[str, Character] = {}
        for each in sorted(self.people, key=claim):
            name = free_name(self.people[each].name, cast)
            if name != self.people[each].name:
                self.people[each] = replace(self.people[each], name=name)
            cast[fold(name)] = self.people[each]
        return Frozen(cast)

    def _put_characters_aside(self) -> None:
        needed = {key for scene in self.scenes.values() for key in scene.cast} if self.leaving else set()
        for each, character in self.leaving.items():
            if fold(self.people[each].name) not in needed:
                del self.people[each]
                self.aside_cast[each] = character

    def _name_of(self, each: str) -> str:
        each = self.listings.cast.merged.get(each, each)
        character = self.people.get(each) or self.aside_cast.get(each)
        return character.name if character else str(self.listings.cast.entries.get(each, {}).get("name", each))

    def _renames(self, people: Mapping[str, Character]) -> dict[str, str]:
        return {one.name: now for each, one in people.items() if (now := self._name_of(each)) != one.name}

    def _names_in(self, entry: Document) -> dict[str, str]:
        return {each: self._name_of(each) for each in named_in(entry)}

    def _take_scene(self, scene_id: str, origin: Game, cast: Cast, renamed: Mapping[str, str]) -> bool:
        """Returns whether the scene is new to the game, or has another name. `renamed` is from `origin`'s names."""
        old, new = origin.listings.scenes, self.listings.scenes
        shelved, held = origin.shelved(scene_id), origin.held.get(scene_id)
        entries = [old.entries.get(scene_id), new.entries.get(scene_id)]
        for table in (self.held, self.waiting, self.aside_scenes):
            table.pop(scene_id, None)
        if shelved is None and scene_id in new.present:
            scene = self.source.scenes[fold(new.entries[scene_id]["name"])]
            shelved = Shelved(scene, None, Frozen((key, self.listings.cast.ids[key]) for key in scene.cast))
            entries[0] = entries[1]
        playing = scene_id in origin.scenes
        played = playing and (held is not None or origin.scenes[scene_id].started)
        if shelved is None or not (played or _stays(scene_id, playing, old, new)):
            self.scenes.pop(scene_id, None)
            if shelved:
                self.aside_scenes[scene_id] = shelved
            return False

        own = {shelved.cast_ids[key]: each for key, each in shelved.scene.cast.items()}
        renames = self._renames(own) | dict(renamed if playing else {})
        scene, wanted = shelved.scene.with_names(renames), shelved.edit and with_names(shelved.edit, renames)
        at_once: Document = {}
        kept = self.remembered[f"scenes {scene_id}"] = origin.remembered.get(f"scenes {scene_id}", Remembered())
        if entries[1] and entries[0] != entries[1]:
            before, now = (each and with_names(each, self._names_in(each)) for each in entries)
            assert now
            # A scene that was made in play takes the whole entry.
            before = before or {key: value for key, value in scene.document().items() if key != "notes"}
            own_fields = wanted or scene.document()
            wanted = with_changes(own_fields, before, now, by_key=new.method > 0)
            if new.method and entries[0] and before["kind"] == now["kind"]:
                ids = {character.name: each for each, character in self.people.items()}  # these outlast a rename
                mine, merged = with_names(own_fields, ids), with_names(wanted, ids)
                back, fields = with_earlier_fields([entries[0], entries[1], mine, merged], kept.fields)
                self.remembered[f"scenes {scene_id}"] = Remembered(fields=fields)
                wanted = wanted if back == merged else with_names(back, self._names_in(back))
            usual = {"secret": False, "show_odds": True, "notes": ""} | wanted
            at_once = {key: usual[key] for key in _AT_ONCE if before.get(key) != now.get(key)}
            scene = replace(scene, **at_once)
            ahead = {key: wanted[key] for key in {*scene.AHEAD} & {*before} & {*wanted} if now.get(key) != before[key]}
            if ahead and played and not scene.over and new.method:
                try:
                    scene = revised_scene(self.game, scene, ahead)
                except Refused as refusal:
                    self.clashes[scene_id] = refusal.message
        if held:
            self.held[scene_id] = replace(held.with_names(renames), **at_once)
        self.scenes[scene_id] = self._reread(scene_id, scene, wanted, cast, played=played)
        was = self.game.scenes.get(scene_id)
        return was is None or was.name != self.scenes[scene_id].name

    def _reread(self, scene_id: str, scene: Scene, wanted: Document | None, cast: Cast, *, played: bool) -> Scene:
        current = scene.rules == self.source.rules and all(cast.get(key) == each for key, each in scene.cast.items())
        if wanted == scene.document():
            wanted = None
        waits = played and not (scene.FOLLOWS_FILE and scene_id not in self.held and not scene.over)
        if wanted is None and (waits or current):
            return scene
        try:
            fresh = read_scene(wanted or scene.document(), self.source.cast | scene.cast | cast, self.source.rules)
        except Refused as refusal:
            self.clashes[scene_id] = refusal.message
        else:
            if not played:
                return fresh
            if not waits and fresh.kind == scene.kind:
                return replace(scene.carried_into(fresh), provenance=scene.provenance)
        if wanted:
            self.waiting[scene_id] = wanted
        return scene

    def _name_scenes(self, renamed: list[str]) -> None:
        newcomers = set(renamed)
        taken = {fold(scene.name) for each, scene in self.scenes.items() if each not in newcomers} if renamed else set()
        for each in renamed:
            name = free_name(self.scenes[each].name, taken)
            taken.add(fold(name))
            for table in (self.scenes, self.held):
                if each in table and table[each].name != name:
                    table[each] = replace(table[each], name=name)
            if each in self.waiting:
                self.waiting[each] = self.waiting[each] | {"name": name}


def _in_order(items: Mapping[str, T], before: Mapping[str, T], listing: Listing) -> dict[str, T]:
    """The file's order, with each other one still after the one that it followed."""
    positions = {each: index for index, each in enumerate(listing.ids.values())}
    ranks, rank = {}, -1
    for place, each in enumerate(dict.fromkeys((*before, *items))):
        rank = positions.get(each, rank)
        ranks[each] = rank, place
    return dict(sorted(items.items(), key=lambda item: ranks[item[0]]))


def _values(character: Document) -> Document:
    """Returns all but the name and the pools, with every table there and the attacks as one of them."""
    document: Document = {key: {} for key in TABLES} | character | {"attacks": attacks_by_name(character)}
    return {key: value for key, value in document.items() if key not in ("name", HP, "max_hp", "pools", "max_pools")}


def _merged(old: Document | None, new: Document | None, playing: Character | None) -> Character | None:
    if new is None or (playing and old == new):
        return playing
    if playing is None:
        return read_character(new)
    merged = merged_values(old, new, playing) if old else replace(merged_character(playing, new), name=new["name"])
    listed = read_character(old).all_pools if old else {}
    for pool, value in read_character(new).all_pools.items():
        if pool not in listed and pool in playing.all_pools:  # added in play, and then to the file
            merged = merged.with_pool(pool, min(value, playing.all_pools[pool]), merged.maximum(pool))
    return merged


def merged_values(old: Document, new: Document, playing: Character) -> Character:
    """`playing`, with the values that changed in the file."""
    merged = character_document(playing)
    tables = {key: with_changes(merged.get(key, {}), old.get(key, {}), new.get(key, {})) for key in TABLES}
    attacks = with_changes(*map(attacks_by_name, (merged, old, new)), by_key=True)
    merged = with_changes(merged, old, new) | tables | {"attacks": list(attacks.values())}
    character = read_character(merged | {"max_hp": None, "max_pools": None})
    was, listed = read_character(old), read_character(new)
    for pool, value in character.all_pools.items():
        before, after, now = (each.all_pools.get(pool) for each in (was, listed, playing))
        # What was spent stays spent, unless the file has only caught up with it.
        if before is not None and after is not None and now is not None and after not in (before, now):
            value = after - max(0, before - now)
        most = merged.get("max_hp") if pool == HP else tables["max_pools"].get(pool)
        if pool == HP and after is not None and listed.max_hp is None and (was.max_hp or after not in (before, now)):
            most = after if was.max_hp is None else max(after, value)  # the file's hit points are the full ones
        elif most is not None and was.maximum(pool) == listed.maximum(pool):
            most = max(most, value)
        character = character.with_pool(pool, value, value if pool == HP and most is None else most)
    return replace(character, max_hp=character.maximum(HP)) if listed.max_hp is not None else character


def _with_play_of(double: Character, entry: Document, character: Character) -> Character:
    """`character`, with what was changed and spent while they were also in the game as `double`."""
    merged = merged_values(entry, character_document(double), character)
    for pool, listed in read_character(entry).all_pools.items():
        if pool in character.all_pools and pool in double.all_pools:
            value = character.all_pools[pool] - listed + double.all_pools[pool]
            most = merged.maximum(pool)
            merged = merged.with_pool(pool, value, None if most is None else max(most, value))
    return merged
