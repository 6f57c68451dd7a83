"""Changes to the cast and the scenes in mid-game."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from ..base import limits
from ..base.errors import PublicRefusal, Refused, at, shown
from ..base.fields import Document, Fields, fold, whole
from ..base.frozen import Frozen, differing
from ..base.text import text
from ..kinds.registry import KINDS, kind_named, read_scene, with_names
from ..model.character import TABLES, Cast, Character, changed_character, member_of, pool_of, read_character
from ..model.scene import PoolChange, Scene
from ..systems.registry import with_latest_system
from .identity import NewIds
from .state import Game, in_scene


def add_character(game: Game, character: Character, new_ids: NewIds) -> Game:
    if fold(character.name) in game.cast:
        raise PublicRefusal("error.name-taken", name=character.name)
    if len(game.cast) >= limits.CAST:
        raise Refused("error.too-many", count=len(game.cast) + 1, most=limits.CAST)
    key, new_id = fold(character.name), new_ids.take("cast", character.name, game.people)
    ids = game.cast_ids if new_id == key else game.cast_ids | {key: new_id}
    return replace(game, cast=game.cast | {key: character}, cast_ids=ids)


def change_character(game: Game, name: str, character: Character) -> Game:
    """Put `character` in the place of the one named `name`. Every scene that they are in takes the change."""
    key, old_key = fold(character.name), fold(name)
    if key in game.cast and key != old_key:
        raise PublicRefusal("error.name-taken", name=character.name)
    before = game.cast[old_key].name
    names = {} if before == character.name else {before: character.name}
    if names:
        game = game.with_people({**game.people, game.character_id(old_key): character})
    else:
        game = replace(game, cast=game.cast | {key: character})
    scenes = {}
    for scene_id, scene in game.scenes.items():
        if old_key in scene.cast:
            with in_scene(scene):
                renamed = scene.with_names({scene.cast[old_key].name: character.name})
                scenes[scene_id] = revised_scene(game, renamed.with_cast({key: character}), {})
        elif names:  # it may remember them, as a check does those who failed it
            scenes[scene_id] = scene.with_names(names)
    return replace(
        game,
        scenes=game.scenes | scenes,
        held=Frozen((each, scene.with_names(names)) for each, scene in game.held.items()),
        waiting_edits=Frozen(
            (each, with_names(edit, names) if names else edit) for each, edit in game.waiting_edits.items()
        ),
    )


def change_characters(game: Game, changed: Mapping[str, Character]) -> Game:
    """Change several characters, by name, even where a scene makes sense only once all of them have changed."""

    def in_turn(game: Game) -> Game:
        for name, character in changed.items():
            with at(text("place.character", name=shown(name))):
                game = change_character(game, name, character)
        return game

    with suppress(Refused):  # this comes first because stored games were played so
        return in_turn(game)
    cast = {fold(name): each for name, each in changed.items() if each.name == name}
    scenes = {key: s.with_cast({k: cast[k] for k in s.cast if k in cast}) for key, s in game.scenes.items()}
    return in_turn(replace(game, scenes=Frozen(scenes)))


def merged_character(existing: Character | None, document: object) -> Character:
    """`existing` with the values that `document` gives. Tables are merged by key, and the name keeps its spelling."""
    given, incoming = Fields(document), read_character(document)
    if existing is None:
        return incoming
    changes = {key: getattr(incoming, key) for key, value in given.values.items() if value is not None}
    tables = {key: {**getattr(existing, key), **getattr(incoming, key)} for key in TABLES}
    tables["max_pools"] = {key: max(most, tables["pools"][key]) for key, most in tables["max_pools"].items()}
    changes["attacks"] = list({fold(each.name): each for each in (*existing.attacks, *incoming.attacks)}.values())
    return changed_character(existing, {**changes, **tables, "name": existing.name})


def attacks_by_name(character: Document) -> Document:
    # The space keeps an attack that is called "kind" from being taken for a scene's kind.
    return {f" {fold(each['name'])}": each for each in character.get("attacks", ())}


def remove_character(game: Game, name: str) -> Game:
    for scene in game.scenes.values():
        if fold(name) in scene.cast:
            raise Refused("error.in-use", who=name, scene=scene.name)
    key = fold(name)
    aside = game.aside_cast | {game.character_id(key): game.cast[key]}
    return replace(game, cast=game.cast.without(key), cast_ids=game.cast_ids.without(key), aside_cast=aside)


def change_pools(game: Game, changes: Sequence[PoolChange], own: Cast) -> Game:
    """Make a step's changes to pools, in the cast and in every scene. `own` is the cast of the step's scene."""
    for who, written, amount in changes:
        key = fold(member_of(game.cast | own)(who))
        pool, by = pool_of((game.cast | own)[key])(written), whole(-limits.POOL, limits.POOL)(amount)

        def changed(cast: Cast, key: str = key, pool: str = pool, by: int = by) -> Cast:
            return cast | {key: cast[key].adjusted(pool, by)} if key in cast and pool in cast[key].all_pools else cast

        scenes = {
            each: scene.with_cast(changed(scene.cast)) for each, scene in game.scenes.items() if key in scene.cast
        }
        game = replace(game, cast=changed(game.cast), scenes=game.scenes | scenes)
    return game


def with_todays_kinds(game: Game) -> Game:
    """A cell that is run again makes a new class of scene. Returns the game with its scenes moved to that."""
    game = _with_latest_system(game)

    def moved(scenes: Frozen[Scene]) -> Frozen[Scene]:
        outdated = {each: s for each, s in scenes.items() if type(s) is not KINDS[s.kind].scene}
        return scenes | {each: KINDS[s.kind].scene.made_from(s) for each, s in outdated.items()} if outdated else scenes

    scenes, held = moved(game.scenes), moved(game.held)
    return game if scenes is game.scenes and held is game.held else replace(game, scenes=scenes, held=held)


def _with_latest_system(game: Game) -> Game:
    """What was rolled keeps its grade. A scene that has not begun is read again, for the numbers of its rungs."""

    def renewed(scene: Scene) -> Scene:
        if (rules := with_latest_system(scene.rules)) is scene.rules:
            return scene
        if not scene.started:
            with suppress(Refused):
                return read_scene(scene.document(), game.cast | scene.cast, rules)
        return replace(scene, rules=rules)

    if not (game.rules.edition or any(each.rules.edition for each in game.scenes.values())):
        return game
    scenes, held = (Frozen((key, renewed(s)) for key, s in each.items()) for each in (game.scenes, game.held))
    return replace(game, source=replace(game.source, rules=with_latest_system(game.rules)), scenes=scenes, held=held)


def with_one_value_a_pool(game: Game, before: Game) -> Game:
    """Give every scene the pools that the cast has, as they had `before`. One under way may keep other older values."""
    if game.rules.revision == 1:
        return game
    doubtful = game.scenes.keys() & differing(game.scenes, before.scenes) if game.cast is before.cast else game.scenes
    scenes = {each: game.scenes[each].with_pools_of(game.cast) for each in doubtful if game.scenes[each].started}
    scenes = {each: scene for each, scene in scenes.items() if scene is not game.scenes[each]}
    return replace(game, scenes=game.scenes | scenes) if scenes else game


def adjust(game: Game, name: str, pool: str, by: int) -> Game:
    """A scene under way may have older values of theirs, but it takes this one as the cast now has it."""
    key = fold(name)
    after = game.cast[key].adjusted(pool, by)
    if after == game.cast[key]:
        return game
    now, most = after.all_pools[pool], after.maximum(pool)

    def taken(own: Character) -> Character:
        return after if own == game.cast[key] else own.with_pool(pool, now, most)

    scenes = {each: s.with_cast({key: taken(s.cast[key])}) for each, s in game.scenes.items() if key in s.cast}
    return replace(game, cast=game.cast | {key: after}, scenes=game.scenes | scenes)


def add_scene(game: Game, scene: Scene, new_ids: NewIds, after: str | None = None) -> tuple[Game, str]:
    if len(game.scenes) >= limits.SCENES:
        raise Refused("error.too-many", count=len(game.scenes) + 1, most=limits.SCENES)
    _refuse_if_taken(game, scene.name)
    scene_id = new_ids.take("scenes", scene.name, game.scenes)
    scenes = list(game.scenes.items())
    scenes.insert(list(game.scenes).index(after) + 1 if after else len(scenes), (scene_id, scene))
    return replace(game, scenes=Frozen(scenes)), scene_id


def change_scene(game: Game, scene_id: str, changes: object) -> Game:
    scene = game.scenes[scene_id]
    revised = revised_scene(game, scene, Fields(changes).values)
    if fold(revised.name) != fold(scene.name):
        _refuse_if_taken(game, revised.name)
    if edit := game.waiting_edits.get(scene_id):  # the later change wins, also when the scene restarts
        edit = with_changes(edit, scene.document(), revised.document())
        game = replace(game, waiting_edits=game.waiting_edits | {scene_id: edit})
    return game.with_scene(scene_id, revised)


def remove_scene(game: Game, scene_id: str) -> Game:
    if scene_id in game.listings.scenes.entries and (shelved := restart_scene(game, scene_id).shelved(scene_id)):
        # An edit of its entry brings it back, no more public than it was.
        game = replace(game, aside_scenes=game.aside_scenes | {scene_id: shelved})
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
    edit, cast = game.waiting_edits.get(scene_id), game.source.cast | scene.cast | game.cast
    game = replace(game, held=game.held.without(scene_id))
    if edit:
        with suppress(Refused):  # it does not fit what was changed in play, and goes on waiting
            fresh = read_scene(edit, cast, game.rules)
            return replace(game.with_scene(scene_id, fresh), waiting_edits=game.waiting_edits.without(scene_id))
    with suppress(Refused):  # it rests on a house rule or a value that the file has since dropped
        return game.with_scene(scene_id, read_scene(scene.document(), cast, game.rules))
    with suppress(Refused):
        return game.with_scene(scene_id, read_scene(scene.document(), scene.cast | game.cast, scene.rules))
    return game.with_scene(scene_id, read_scene(scene.document(), game.cast | scene.cast, scene.rules))


def free_name(name: str, taken: Container[str]) -> str:
    """`name`, with a number if its folded form is taken."""
    names = (name if n == 1 else f"{name[: limits.NAME - 5]} {n}" for n in count(1))
    return next(each for each in names if fold(each) not in taken)


def _without_parts(game: Game, scene_id: str) -> Game:
    for part in game.parts.get(scene_id, ()):
        game = remove_scene(_without_parts(game, part), part)
    return replace(game, parts=game.parts.without(scene_id))


def with_changes(document: Document, old: Document, new: Document, *, by_key: bool = False) -> Document:
    """Returns `document`, with whatever changed from `old` to `new` changed in it too: `by_key`, also in its tables."""
    if old.get("kind") != new.get("kind"):
        return new
    changed = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
    for key in changed if by_key else ():
        own, before, after = (each.get(key) for each in (document, old, new))
        if isinstance(own, dict) and isinstance(before, dict) and isinstance(after, dict) and own != before:
            changed[key] = with_changes(own, before, after)
    return {key: value for key, value in (document | changed).items() if value is not None}


def revised_scene(game: Game, scene: Scene, changes: Document) -> Scene:
    if Fields(changes).get("kind", lambda raw: kind_named(raw).name, scene.kind) != scene.kind:
        raise PublicRefusal("error.kind-fixed")
    fresh = read_scene({**scene.document(), **changes}, game.cast | scene.cast, scene.rules)
    revised = scene.carried_into(fresh) if scene.started else fresh
    return replace(revised, provenance=scene.provenance) if revised.started else revised


def _refuse_if_taken(game: Game, name: str) -> None:
    if any(fold(scene.name) == fold(name) for scene in game.scenes.values()):
        raise PublicRefusal("error.name-taken", name=name)
