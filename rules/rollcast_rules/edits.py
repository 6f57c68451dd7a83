"""Changes to the cast and the scenes in mid-game."""

from __future__ import annotations

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace

from . import limits
from .character import Cast, Character, character_document, read_character
from .encounter import Encounter
from .errors import Refused
from .fields import Document, Fields, fold, one_of
from .frozen import Frozen
from .game import Game, in_scene
from .kinds import KINDS, read_scene
from .scene import Scene

_SHOWING = ("secret", "show_odds", "notes")


def save_character(game: Game, character: Character, replacing: str | None = None) -> Game:
    """Add a character, or edit the one named `replacing`. Every scene that they are in takes the change."""
    key, old_key = fold(character.name), fold(replacing) if replacing else None
    if key in game.cast and key != old_key:
        raise Refused("error.name-taken", name=character.name)
    if old_key is None:
        if len(game.cast) >= limits.CAST:
            raise Refused("error.too-many", count=len(game.cast) + 1, most=limits.CAST)
        return replace(game, cast=game.cast | {key: character})

    def swapped(cast: Cast) -> Cast:
        return Frozen((key, character) if each == old_key else (each, cast[each]) for each in cast)

    before = game.cast[old_key]
    game = replace(game, cast=swapped(game.cast))
    scenes = {}
    for scene_id, scene in game.scenes.items():
        if old_key in scene.cast:
            with in_scene(scene):
                renamed = scene.renamed(scene.cast[old_key].name, character.name)
                scenes[scene_id] = _revised(game, replace(renamed, cast=swapped(scene.cast)), {})
    waiting = {each: _with_name(edit, before.name, character.name) for each, edit in game.waiting_edits.items()}
    return replace(game, scenes=game.scenes | scenes, waiting_edits=Frozen(waiting))


def merged_character(existing: Character | None, document: object) -> Character:
    """`existing` with the values that `document` gives. Tables are merged by key, and the name keeps its spelling."""
    given, incoming = Fields(document), read_character(document)
    if existing is None:
        return incoming
    changes = {key: getattr(incoming, key) for key, value in given.values.items() if value is not None}
    tables = {key: {**getattr(existing, key), **getattr(incoming, key)} for key in ("attributes", "skills", "percent")}
    return read_character({**character_document(existing), **changes, **tables, "name": existing.name})


def remove_character(game: Game, name: str) -> Game:
    for scene in game.scenes.values():
        if fold(name) in scene.cast:
            raise Refused("error.in-use", who=name, scene=scene.name)
    return replace(game, cast=game.cast.without(fold(name)))


def spend_hp(game: Game, spent: Mapping[str, int]) -> Game:
    def paid(cast: Cast) -> Cast:
        payers = [(cast[fold(name)], cost) for name, cost in spent.items() if fold(name) in cast]
        return cast | {fold(c.name): replace(c, hp=max(0, c.hp - cost)) for c, cost in payers if c.hp is not None}

    involved = {key: scene for key, scene in game.scenes.items() if any(fold(name) in scene.cast for name in spent)}
    scenes = {key: scene.with_cast(paid(scene.cast)) for key, scene in involved.items()}
    return replace(game, cast=paid(game.cast), scenes=game.scenes | scenes)


def add_scene(game: Game, scene: Scene, after: str | None = None) -> tuple[Game, str]:
    if len(game.scenes) >= limits.SCENES:
        raise Refused("error.too-many", count=len(game.scenes) + 1, most=limits.SCENES)
    _refuse_if_taken(game, scene.name)
    scene_id = _free_id(scene.name, game.scenes)
    scenes = list(game.scenes.items())
    scenes.insert(list(game.scenes).index(after) + 1 if after else len(scenes), (scene_id, scene))
    return replace(game, scenes=Frozen(scenes)), scene_id


def change_scene(game: Game, scene_id: str, changes: object) -> Game:
    scene = game.scenes[scene_id]
    revised = _revised(game, scene, Fields(changes).values)
    if fold(revised.name) != fold(scene.name):
        _refuse_if_taken(game, revised.name)
    if edit := game.waiting_edits.get(scene_id):  # the later change wins, also when the scene restarts
        edit = _with_changes(edit, scene.document(), revised.document())
        game = replace(game, waiting_edits=game.waiting_edits | {scene_id: edit})
    return game.with_scene(scene_id, revised)


def remove_scene(game: Game, scene_id: str) -> Game:
    return replace(
        game,
        scenes=game.scenes.without(scene_id),
        held=game.held.without(scene_id),
        waiting_edits=game.waiting_edits.without(scene_id),
        parts=Frozen(
            (parent, tuple(part for part in parts if part != scene_id))
            for parent, parts in game.parts.without(scene_id).items()
        ),
    )


def restart_scene(game: Game, scene_id: str) -> Game:
    """Start afresh, with today's cast and rules. The parts of a split scene go; spent hit points stay spent."""
    scene = game.scenes[scene_id]
    game = _without_parts(game, scene_id)
    fresh = _reread(game, scene, game.waiting_edits.get(scene_id))
    if fresh is None:  # made in a form, on a house rule that the file has since dropped
        fresh = read_scene(scene.document(), scene.cast | game.cast, scene.rules)
    return replace(
        game.with_scene(scene_id, fresh),
        held=game.held.without(scene_id),
        waiting_edits=game.waiting_edits.without(scene_id),
    )


def follow(game: Game, encounter: Encounter) -> Game:
    """Take up an edited encounter file. What the edit left alone keeps its mid-game changes; played scenes stay."""
    before = game.source
    if encounter is before:
        return game
    old_ids = _ids_of(before, game, by_id=before.scenes)
    ids = _ids_of(encounter, game, by_id={key for key, scene_id in old_ids.items() if key == scene_id})
    cast = {key: each for key, each in game.cast.items() if key in encounter.cast or key not in before.cast}
    for key, character in encounter.cast.items():
        if character != before.cast.get(key):
            cast[key] = _merged(before.cast.get(key), character, game.cast.get(key))
    game = replace(game, source=encounter, cast=Frozen(cast))

    scenes, waiting, held = dict(game.scenes), dict(game.waiting_edits), dict(game.held)
    edited: dict[str, Document] = {}
    for key, scene in encounter.scenes.items():
        old, new = before.scenes[key].document() if key in before.scenes else None, scene.document()
        if old != new:
            scene_id = ids.setdefault(key, _free_id(scene.name, scenes))
            playing = waiting.get(scene_id) or scenes.setdefault(scene_id, scene).document()
            edited[scene_id] = _with_changes(playing, old, new) if old else new
            # What the audience may see can't wait for a started scene to be played again.
            shown = {each: getattr(scene, each) for each in _SHOWING if old and old.get(each) != new.get(each)}
            for own in (scenes, held):
                if shown and scene_id in own:
                    own[scene_id] = replace(own[scene_id], **shown)
    dropped = set(old_ids.values()) - set(ids.values())
    for scene_id, scene in list(scenes.items()):
        if scene.started or scene_id in game.held:
            if scene_id in edited:
                waiting[scene_id] = edited[scene_id]
        elif scene_id in dropped:
            del scenes[scene_id]
        else:
            scenes[scene_id] = _reread(game, scene, edited.get(scene_id, waiting.pop(scene_id, None))) or scene
    return replace(
        game,
        held=Frozen(held),
        scenes=_in_file_order(scenes, [ids[key] for key in encounter.scenes if key in ids]),
        parts=Frozen((parent, tuple(filter(scenes.__contains__, parts))) for parent, parts in game.parts.items()),
        waiting_edits=Frozen((scene_id, edit) for scene_id, edit in waiting.items() if scene_id in scenes),
    )


def _without_parts(game: Game, scene_id: str) -> Game:
    for part in game.parts.get(scene_id, ()):
        game = remove_scene(_without_parts(game, part), part)
    return replace(game, parts=game.parts.without(scene_id))


def _free_id(name: str, taken: Container[str]) -> str:
    scene_id = fold(name)
    while scene_id in taken:  # a renamed scene still holds this id
        scene_id += "+"
    return scene_id


def _ids_of(encounter: Encounter, game: Game, by_id: Container[str]) -> dict[str, str]:
    """Each file scene's id in the game: found by its name or, when renamed in mid-game, by the id it kept."""
    named = {fold(scene.name): scene_id for scene_id, scene in game.scenes.items()}
    ids = {key: named[key] for key in encounter.scenes if key in named}
    unclaimed = game.scenes.keys() - ids.values()
    return ids | {key: key for key in encounter.scenes if key not in ids and key in unclaimed and key in by_id}


def _reread(game: Game, scene: Scene, edit: Document | None) -> Scene | None:
    """The scene under today's cast and rules. If a mid-game change no longer fits, the file's own scene, if any."""
    in_file = game.source.scenes.get(fold(scene.name))
    for document in (edit or scene.document(), in_file and in_file.document(), edit and scene.document()):
        if document:
            with suppress(Refused):
                return read_scene(document, game.source.cast | scene.cast | game.cast, game.rules)
    return None


def _in_file_order(scenes: Mapping[str, Scene], ids_in_file: list[str]) -> Frozen[Scene]:
    """The file's order, with each other scene still after the one that it followed."""
    positions = {scene_id: index for index, scene_id in enumerate(ids_in_file)}
    ranks, rank = {}, -1
    for scene_id in scenes:
        ranks[scene_id] = rank = positions.get(scene_id, rank)
    return Frozen(sorted(scenes.items(), key=lambda item: ranks[item[0]]))


def _merged(before: Character | None, now: Character, playing: Character | None) -> Character:
    if before is None or playing is None:
        return now
    old, new, merged = character_document(before), character_document(now), character_document(playing)
    tables = ("attributes", "skills", "percent")
    values = {key: _with_changes(merged.get(key, {}), old.get(key, {}), new.get(key, {})) for key in tables}
    merged = _with_changes(merged, old, new) | values
    # What was spent stays spent, unless the file has only caught up with it.
    if now.hp is not None and before.hp is not None and playing.hp is not None:
        spent = 0 if now.hp == playing.hp else max(0, before.hp - playing.hp)
        merged["hp"] = playing.hp if now.hp == before.hp else max(0, now.hp - spent)
    return read_character(merged)


def _with_changes(document: Document, old: Document, new: Document) -> Document:
    """`document`, with whatever changed from `old` to `new` changed in it too."""
    if old.get("kind") != new.get("kind"):
        return new
    changed = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
    return {key: value for key, value in (document | changed).items() if value is not None}


def _with_name(document: Document, old: str, new: str) -> Document:
    """A scene's document, with a character renamed in it."""

    def now(value: object) -> object:
        if isinstance(value, dict):
            return {now(name): gap for name, gap in value.items()}
        if isinstance(value, list):
            return [now(name) for name in value]
        return new if value == old else value

    naming = KINDS[document["kind"]].scene.NAMING
    return {key: now(value) if key in naming else value for key, value in document.items()}


def _revised(game: Game, scene: Scene, changes: Document) -> Scene:
    if Fields(changes).get("kind", one_of(KINDS, "kind"), scene.kind) != scene.kind:
        raise Refused("error.kind-fixed")
    fresh = read_scene({**scene.document(), **changes}, game.cast | scene.cast, scene.rules)
    revised = scene.carried_into(fresh) if scene.started else fresh
    return replace(revised, provenance=scene.provenance) if revised.started else revised


def _refuse_if_taken(game: Game, name: str) -> None:
    if any(fold(scene.name) == fold(name) for scene in game.scenes.values()):
        raise Refused("error.name-taken", name=name)
