"""How the events of journal format 1 were meant. There a name was an identity, and the file always had its way.

Later steps of a stored game rest on this, so it may never change.
"""

from __future__ import annotations

import json
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, fold
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.dice.faces import Dice
from rollcast_rules.game.commands import Done, perform
from rollcast_rules.game.edits import with_changes
from rollcast_rules.game.encounter import Encounter
from rollcast_rules.game.following import merged_values
from rollcast_rules.game.identity import Match, NewIds
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.registry import read_scene
from rollcast_rules.model.character import character_document
from rollcast_rules.model.scene import Scene

from .event import FOLLOW, Event


def migrated(event: Event, *, first: bool) -> Event:
    """Returns the event in today's format. The first one gains the built-in values of its day."""
    if first and event.verb == FOLLOW:
        house = json.loads((files("rollcast.engine") / "format1.json").read_text(encoding="utf-8"))
        event = replace(event, args=event.args | {"house": house})
    return replace(event, migrated=True, actor="file" if event.verb == FOLLOW else "gm")


def perform_by_name(game: Game, event: Event, dice: Dice, new_ids: NewIds, *, covered: bool) -> Done:
    scene_id, before = event.scene_id, game
    if event.verb == "play_again" and scene_id and scene_id in game.scenes:
        fresh = _reread(game, game.scenes[scene_id], game.waiting_edits.get(scene_id))
        waiting = game.waiting_edits | {scene_id: fresh.document()} if fresh else game.waiting_edits.without(scene_id)
        game = replace(game, waiting_edits=waiting)
    done = perform(game, event.verb, scene_id, event.args, dice, hold=event.hold, covered=covered, new_ids=new_ids)
    if renamed := before.cast.keys() - done.game.cast.keys():  # only the scenes that they were in learnt of it
        others = {
            each: scene for each, scene in before.scenes.items() if each != scene_id and renamed.isdisjoint(scene.cast)
        }
        return done._replace(game=replace(done.game, scenes=done.game.scenes | others))
    return done


def follow_by_name(game: Game, encounter: Encounter) -> Game:
    before = game.source
    if encounter is before:
        return game
    old_ids = _ids_of(before, game, by_id=before.scenes)
    ids = _ids_of(encounter, game, by_id={key for key, scene_id in old_ids.items() if key == scene_id})
    game = _with_cast_of(game, encounter)
    scenes, waiting, held = dict(game.scenes), dict(game.waiting_edits), dict(game.held)
    edited: dict[str, Document] = {}
    for key, scene in encounter.scenes.items():
        old, new = before.scenes[key].document() if key in before.scenes else None, scene.document()
        if old != new:
            scene_id = ids.setdefault(key, NewIds().take("scenes", key, scenes))
            playing = waiting.get(scene_id) or scenes.setdefault(scene_id, scene).document()
            edited[scene_id] = with_changes(playing, old, new) if old else new
            at_once = (each for each in ("secret", "show_odds", "notes") if old and old.get(each) != new.get(each))
            shown = {each: getattr(scene, each) for each in at_once}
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
    places, ranks, rank = {ids[key]: place for place, key in enumerate(encounter.scenes) if key in ids}, {}, -1
    for scene_id in scenes:
        ranks[scene_id] = rank = places.get(scene_id, rank)
    for key in encounter.scenes.keys() - ids.keys():  # removed in play
        ids[key] = NewIds().take("scenes", key, {*scenes, *ids.values()})
    cast = {key: game.character_id(key) for key in encounter.cast if key in game.cast}
    for key in encounter.cast.keys() - cast.keys():  # renamed or removed in play
        cast[key] = NewIds().take("cast", game.listings.cast.ids.get(key, key), set(cast.values()))
    return replace(
        game,
        listings=game.listings.after(encounter, Match(cast), Match(ids)),
        held=Frozen(held),
        scenes=Frozen(sorted(scenes.items(), key=lambda item: ranks[item[0]])),
        parts=Frozen((parent, tuple(filter(scenes.__contains__, parts))) for parent, parts in game.parts.items()),
        waiting_edits=Frozen((scene_id, edit) for scene_id, edit in waiting.items() if scene_id in scenes),
        aside_cast=game.aside_cast.without(*game.people),
        aside_scenes=game.aside_scenes.without(*scenes),
    )


def _with_cast_of(game: Game, encounter: Encounter) -> Game:
    listed, people = game.source.cast, {}
    for each, character in game.people.items():
        if fold(character.name) in encounter.cast or fold(character.name) not in listed:
            people[each] = character
    for key, character in encounter.cast.items():
        if character != listed.get(key):
            if key in listed and key in game.cast:
                old, new = character_document(listed[key]), character_document(character)
                character = merged_values(old, new, game.cast[key])
            people[game.character_id(key) if key in game.cast else NewIds().take("cast", key, people)] = character
    return replace(game, source=encounter).with_people(people)


def _ids_of(encounter: Encounter, game: Game, by_id: Container[str]) -> dict[str, str]:
    """Returns each file scene's id in the game: found by its name or, when renamed in mid-game, by the id it kept."""
    named = {fold(scene.name): scene_id for scene_id, scene in game.scenes.items()}
    ids = {key: named[key] for key in encounter.scenes if key in named}
    unclaimed = game.scenes.keys() - ids.values()
    return ids | {key: key for key in encounter.scenes if key not in ids and key in unclaimed and key in by_id}


def _reread(game: Game, scene: Scene, edit: Document | None) -> Scene | None:
    in_file = game.source.scenes.get(fold(scene.name))
    for document in (edit or scene.document(), in_file and in_file.document(), edit and scene.document()):
        if document:
            with suppress(Refused):
                return read_scene(document, game.source.cast | scene.cast | game.cast, game.rules)
    return None
