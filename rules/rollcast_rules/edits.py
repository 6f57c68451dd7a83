"""Changes to the cast and the scenes in mid-game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from . import limits
from .character import Cast, Character, character_document, read_character
from .encounter import Encounter
from .errors import Refused
from .fields import Document, Fields, fold
from .frozen import Frozen
from .game import Game, in_scene
from .kinds import read_scene
from .scene import Scene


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

    game = replace(game, cast=swapped(game.cast))
    scenes = {}
    for scene_id, scene in game.scenes.items():
        if old_key in scene.cast:
            with in_scene(scene):
                renamed = scene.renamed(scene.cast[old_key].name, character.name)
                scenes[scene_id] = _revised(game, replace(renamed, cast=swapped(scene.cast)), {})
    return replace(game, scenes=game.scenes | scenes)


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
    scene_id = fold(scene.name)
    while scene_id in game.scenes:  # a renamed scene still holds this id
        scene_id += "+"
    scenes = list(game.scenes.items())
    scenes.insert(list(game.scenes).index(after) + 1 if after else len(scenes), (scene_id, scene))
    return replace(game, scenes=Frozen(scenes)), scene_id


def change_scene(game: Game, scene_id: str, changes: object) -> Game:
    scene = game.scenes[scene_id]
    revised = _revised(game, scene, Fields(changes).values)
    if fold(revised.name) != fold(scene.name):
        _refuse_if_taken(game, revised.name)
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
    for part in game.parts.get(scene_id, ()):
        game = remove_scene(restart_scene(game, part), part)
    fresh = read_scene(game.waiting_edits.get(scene_id, scene.document()), scene.cast | game.cast, game.rules)
    return replace(
        game.with_scene(scene_id, fresh),
        held=game.held.without(scene_id),
        parts=game.parts.without(scene_id),
        waiting_edits=game.waiting_edits.without(scene_id),
    )


def follow(game: Game, encounter: Encounter) -> Game:
    """Take up an edited encounter file. What the edit left alone keeps its mid-game changes; played scenes stay."""
    before = game.source
    if encounter is before:
        return game
    cast = {key: each for key, each in game.cast.items() if key in encounter.cast or key not in before.cast}
    for key, character in encounter.cast.items():
        if character != before.cast.get(key):
            cast[key] = _merged(before.cast.get(key), character, game.cast.get(key))
    game = replace(game, source=encounter, cast=Frozen(cast))

    scenes, waiting = dict(game.scenes), dict(game.waiting_edits)
    ids_by_name = {fold(scene.name): scene_id for scene_id, scene in scenes.items()}
    edited: dict[str, Document] = {}
    for key, scene in encounter.scenes.items():
        if key not in before.scenes or before.scenes[key].document() != scene.document():
            scene_id = ids_by_name.get(key, key)
            edited[scene_id] = scene.document()
            scenes.setdefault(scene_id, scene)
    for scene_id, scene in list(scenes.items()):
        if scene.started or scene_id in game.held:
            if scene_id in edited:
                waiting[scene_id] = edited[scene_id]
        elif scene_id in before.scenes and scene_id not in encounter.scenes and scene_id not in edited:
            del scenes[scene_id]
        else:
            scenes[scene_id] = _followed(game, scene, edited.get(scene_id))
    return replace(game, scenes=_in_file_order(scenes, encounter), waiting_edits=Frozen(waiting))


def _followed(game: Game, scene: Scene, edit: Document | None) -> Scene:
    try:
        return read_scene(edit or scene.document(), game.source.cast | scene.cast | game.cast, game.rules)
    except Refused:
        # A mid-game change no longer fits the file. The file's own scene is sound; one made in a form stays as it is.
        return game.source.scenes.get(fold(scene.name), scene)


def _in_file_order(scenes: Mapping[str, Scene], encounter: Encounter) -> Frozen[Scene]:
    """The file's order, with each other scene still after the one that it followed."""
    positions = {key: index for index, key in enumerate(encounter.scenes)}
    ranks, rank = {}, -1
    for scene_id in scenes:
        ranks[scene_id] = rank = positions.get(scene_id, rank)
    return Frozen(sorted(scenes.items(), key=lambda item: ranks[item[0]]))


def _merged(before: Character | None, now: Character, playing: Character | None) -> Character:
    if before is None or playing is None:
        return now
    old, new = character_document(before), character_document(now)
    changes = {key: new.get(key) for key in {*old, *new} if old.get(key) != new.get(key)}
    if "hp" in changes and now.hp is not None and before.hp is not None and playing.hp is not None:
        changes["hp"] = max(0, now.hp - max(0, before.hp - playing.hp))  # what was spent stays spent
    return read_character({**character_document(playing), **changes})


def _revised(game: Game, scene: Scene, changes: Document) -> Scene:
    fresh = read_scene({**scene.document(), **changes}, game.cast | scene.cast, scene.rules)
    if fresh.kind != scene.kind:
        raise Refused("error.kind-fixed")
    return scene.carried_into(fresh) if scene.started else fresh


def _refuse_if_taken(game: Game, name: str) -> None:
    if any(fold(scene.name) == fold(name) for scene in game.scenes.values()):
        raise Refused("error.name-taken", name=name)
