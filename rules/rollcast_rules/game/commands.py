"""One command applied to a game. A command is plain data, so that with its dice it can be stored and replayed."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from .. import tray
from ..base import limits
from ..base.errors import Refused, at, shown
from ..base.fields import Fields, fold, list_of, name, one_of, table_of, whole
from ..base.frozen import Frozen
from ..base.text import listed, signed, text
from ..dice.faces import Dice
from ..kinds.registry import KINDS, answering_for, read_scene
from ..model.character import changed_character, member_of, pool_label, pool_of, read_character
from ..model.scene import Line, Step
from ..tray.state import NUMBER
from . import checks, edits
from .identity import NewIds
from .state import Game, in_scene


class Done(NamedTuple):
    game: Game
    line: Line
    scene_id: str | None = None


def perform(
    game: Game,
    verb: str,
    scene_id: str | None,
    args: object,
    dice: Dice,
    *,
    hold: bool = False,
    new_ids: NewIds | None = None,
) -> Done:
    given, new_ids = Fields(args), new_ids or NewIds()
    if scene_id is None:
        verb = one_of((*_GAME_VERBS, *tray.VERBS, *checks.VERBS), "command")(verb)
        if verb in tray.VERBS:
            done = _in_tray(
                game, *tray.VERBS[verb](checks.with_current_names(game, given.values.get("number")), given, dice)
            )
        elif verb in checks.VERBS:
            done = _in_tray(game, *checks.VERBS[verb](game, given, dice, hold))
        else:
            done = _GAME_VERBS[verb](game, given, new_ids)
        dice.finish()
        return done
    if not isinstance(scene_id, str) or scene_id not in game.scenes:
        raise Refused("error.scene-gone")
    scene = game.scenes[scene_id]
    with in_scene(scene), answering_for(scene.kind):
        verbs = KINDS[scene.kind].verbs
        verb = one_of((*verbs, *_SCENE_VERBS), "command")(verb)
        if scene_id in game.held and verb not in ("reveal", "play_again", "remove_scene", *scene.WHILE_HELD):
            raise Refused("error.held")
        if verb in _SCENE_VERBS:
            done = _SCENE_VERBS[verb](game, scene_id, given)
        else:
            step = verbs[verb](scene, given, dice)
            if hold and step.hp_spent:  # other scenes would show the hit points gone
                raise Refused("error.hold-spend")
            if dice.taken:
                step = replace(step, scene=step.scene.rolled_from(dice.draw if dice.thrown else 0))
            done = Done(_after_step(game, scene_id, step, new_ids), step.line, scene_id)
            if scene_id in game.held:
                public = step.scene.veiled() if game.held[scene_id] == scene.veiled() else None
            else:
                public = scene if hold else step.scene.veiled() if verb == "roll" else None
            if public and step.scene is not scene:
                done = done._replace(game=replace(done.game, held=game.held | {scene_id: public}))
        dice.finish()
    return done


def _in_tray(game: Game, after: tray.Tray, line: Line) -> Done:
    after = replace(after, cast=game.cast) if after.showings > game.tray.showings else after
    return Done(replace(game, tray=after), line)


def _after_step(game: Game, scene_id: str, step: Step, new_ids: NewIds) -> Game:
    game = game.with_scene(scene_id, step.scene)
    if step.hp_spent:
        game = edits.spend_hp(game, step.hp_spent)
    parts: list[str] = []
    for document in step.offshoots:
        taken = {fold(scene.name) for scene in game.scenes.values()}
        named = {**document, "name": edits.free_name(document["name"], taken)}
        part = read_scene(named, step.scene.cast, step.scene.rules)
        game, part_id = edits.add_scene(game, part, new_ids, after=parts[-1] if parts else scene_id)
        parts.append(part_id)
    return replace(game, parts=game.parts | {scene_id: tuple(parts)}) if parts else game


def _reveal(game: Game, scene_id: str, given: Fields) -> Done:
    given.allow(())
    if scene_id not in game.held:
        raise Refused("error.nothing-held")
    return Done(replace(game, held=game.held.without(scene_id)), Line(text("log.revealed")), scene_id)


def _play_again(game: Game, scene_id: str, given: Fields) -> Done:
    given.allow(())
    return Done(edits.restart_scene(game, scene_id), Line(text("log.again")), scene_id)


def _change_scene(game: Game, scene_id: str, given: Fields) -> Done:
    after = edits.change_scene(game, scene_id, given.values)
    old, new = game.scenes[scene_id].document(), after.scenes[scene_id].document()
    keys = (key for key in {**old, **new} if old.get(key) != new.get(key))
    changed = tuple(text("field.title" if key == "name" else f"field.{key}") for key in keys)
    details = (text("log.changed", fields=changed),) if changed else ()
    return Done(after, Line(text("log.scene-edited"), details), scene_id)


def _adjust_scene(game: Game, scene_id: str, given: Fields) -> Done:
    """Edit a scene and some characters as one step."""
    given.allow(("scene", "characters"))
    titles = []
    for who, changes in given.get("characters", table_of(name, Fields, limits.CAST), Frozen[Fields]()).items():
        game, line, _ = _change_character(game, Fields({**changes.values, "who": who}), NewIds())
        titles.append(line.title)
    done = _change_scene(game, scene_id, given.get("scene", Fields, Fields({})))
    return done._replace(line=replace(done.line, details=(*done.line.details, *titles)))


def _remove_scene(game: Game, scene_id: str, given: Fields) -> Done:
    given.allow(())
    return Done(edits.remove_scene(game, scene_id), Line(text("log.removed", name=game.scenes[scene_id].name)))


def _add_scene(game: Game, given: Fields, new_ids: NewIds) -> Done:
    game, scene_id = edits.add_scene(game, read_scene(given.values, game.cast, game.rules), new_ids)
    return Done(game, Line(text("log.added", name=game.scenes[scene_id].name)), scene_id)


def _add_character(game: Game, given: Fields, new_ids: NewIds) -> Done:
    character = read_character(given.values)
    return Done(edits.add_character(game, character, new_ids), Line(text("log.added", name=character.name)))


def _change_character(game: Game, given: Fields, new_ids: NewIds) -> Done:
    who = given.need("who", member_of(game.cast))
    changes = {key: value for key, value in given.values.items() if key != "who"}
    with at(text("place.character", name=shown(who))):
        character = changed_character(game.cast[fold(who)], changes)
        return Done(edits.change_character(game, who, character), Line(text("log.edited", name=character.name)))


def _adjust(game: Game, given: Fields, new_ids: NewIds) -> Done:
    given.allow(("who", "pool", "by", "roll"))
    given.get("roll", NUMBER, None)  # the tray's roll that it comes from, which the party bar waits for
    who = given.need("who", member_of(game.cast))
    pool, by = given.need("pool", pool_of(game.cast[fold(who)])), given.need("by", whole(-limits.POOL, limits.POOL))
    adjusted = edits.adjust(game, who, pool, by)
    before, after = (each.cast[fold(who)].all_pools[pool] for each in (game, adjusted))
    title = text("pool.adjusted", who=who, pool=pool_label(pool), before=before, after=after)
    details = () if after == before + by else (text("pool.stopped", by=signed(by), after=after),)
    return Done(adjusted, Line(title, details))


def _remove_character(game: Game, given: Fields, new_ids: NewIds) -> Done:
    given.allow(("who",))
    who = given.need("who", member_of(game.cast))
    return Done(edits.remove_character(game, who), Line(text("log.removed", name=who)))


def _import_roster(game: Game, given: Fields, new_ids: NewIds) -> Done:
    given.allow(("characters",))
    names: dict[str, str] = {}
    for document in given.need("characters", list_of(Fields, limits.CAST)):
        who = document.need("name", name)
        if fold(who) in names:
            raise Refused("error.twice", value=shown(who))
        existing = game.cast.get(fold(who))
        with at(text("place.character", name=shown(who))):
            character = edits.merged_character(existing, document.values)
            if existing is None:
                game = edits.add_character(game, character, new_ids)
            elif character != existing:
                game = edits.change_character(game, existing.name, character)
        names[fold(who)] = character.name
    details = (text("log.changed", fields=listed(names.values())),)
    return Done(game, Line(text("log.roster-imported", count=len(names)), details))


_GAME_VERBS: Mapping[str, Callable[[Game, Fields, NewIds], Done]] = {
    "add_scene": _add_scene,
    "add_character": _add_character,
    "change_character": _change_character,
    "adjust": _adjust,
    "remove_character": _remove_character,
    "import_roster": _import_roster,
}
_SCENE_VERBS: Mapping[str, Callable[[Game, str, Fields], Done]] = {
    "reveal": _reveal,
    "play_again": _play_again,
    "change_scene": _change_scene,
    "adjust_scene": _adjust_scene,
    "remove_scene": _remove_scene,
}
