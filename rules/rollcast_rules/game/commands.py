"""One command applied to a game. A command is plain data, so that with its dice it can be stored and replayed."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from ..base import limits
from ..base.errors import PublicRefusal, Refused, at, shown
from ..base.fields import Document, Fields, fold, list_of, name, one_of, table_of, whole
from ..base.frozen import Frozen
from ..base.text import Phrase, listed, signed, text
from ..dice.faces import Dice
from ..kinds.registry import KINDS, answering_for, read_scene
from ..model.character import changed_character, member_of, pool_label, pool_of, read_character
from ..model.choice import OWN
from ..model.scene import Line, Step, Verb
from ..rolls import NUMBER, Roll, Shown, new_order, order_document, read_saved_roll
from . import edits, rolling
from .consequences import paid
from .identity import NewIds
from .state import Game, in_scene


class Done(NamedTuple):
    game: Game
    line: Line
    scene_id: str | None = None
    roll: Roll | None = None  # the roll outside a scene that it made or changed


class _Act(NamedTuple):
    game: Game
    scene_id: str
    given: Fields
    dice: Dice
    new_ids: NewIds
    hold: bool
    covered: bool  # the screen is, by a blank or a card


@dataclass(frozen=True)
class GameVerb:
    """A step of play, which can be undone, and what sort of step it is."""

    name: str
    run: Callable[[_Act], Done]
    result: bool = False  # it gives one, which Hold keeps back
    while_held: bool = False  # it may be given to a scene that holds a result
    in_play: bool = False  # it is one of a kind's own
    own_act: bool = False  # the GM names the very thing that changes, so it may make that more public
    edits_sheets: bool = False
    restarts: bool = False  # it ends this playing of its scene
    urgent: bool = False  # it is right whatever has happened since it was given
    idle: Phrase | None = None  # for the GM, if it changed nothing
    # The arguments as a new event stores them, with nothing left to guess.
    stored: Callable[[Game, Document], Document] = lambda _game, args: args
    in_the_open: Callable[[Game, Document], bool] = lambda _game, _args: False  # nothing about its dice is secret
    answers: Callable[[Game], bool] = lambda _game: False  # it is an option of its scene's open choice
    comes_from: Callable[[Document], int] = lambda _args: 0  # the roll that its change of a pool is taken from
    switch: str = ""  # the house rule without which it is refused


def is_kinds_verb(game: Game, verb: str, scene_id: object) -> bool:
    scene = game.scenes.get(scene_id) if isinstance(scene_id, str) else None
    return scene is not None and verb not in _FOR_ANY_SCENE and verb.removeprefix(OWN) in KINDS[scene.kind].verbs


def game_verb(game: Game, verb: object, scene_id: object) -> GameVerb:
    """Returns a verb's declaration. Refuses one that this game, or this scene, does not have."""
    if scene_id is None:
        return _TABLE_VERBS[one_of(_TABLE_VERBS, "command")(verb)]
    if not isinstance(scene_id, str) or scene_id not in game.scenes:
        raise PublicRefusal("error.scene-gone")
    scene = game.scenes[scene_id]
    if not (isinstance(verb, str) and is_kinds_verb(game, verb, scene_id)):
        with in_scene(scene), answering_for(scene.kind):
            verb = one_of((*KINDS[scene.kind].verbs, *_SCENE_VERBS), "command")(verb)
        if verb in _SCENE_VERBS:
            return _SCENE_VERBS[verb]
    key = verb.removeprefix(OWN)
    own = KINDS[scene.kind].verb(key)
    return GameVerb(
        OWN + key if key in _FOR_ANY_SCENE else key,
        partial(_play, own),
        own.result,
        own.while_held,
        in_play=True,
        switch=own.switch,
        in_the_open=lambda _game, _args: not scene.secret,
        answers=lambda _game: any(each.verb == key for each in (scene.choice.options if scene.choice else ())),
    )


def perform(
    game: Game,
    verb: str,
    scene_id: str | None,
    args: object,
    dice: Dice,
    *,
    hold: bool = False,
    covered: bool = False,
    new_ids: NewIds | None = None,
) -> Done:
    declared = game_verb(game, verb, scene_id)
    act = _Act(game, scene_id or "", Fields(args), dice, new_ids or NewIds(), hold, covered)
    with ExitStack() as places:
        if scene_id:
            places.enter_context(in_scene(game.scenes[scene_id]))
            places.enter_context(answering_for(game.scenes[scene_id].kind))
        if scene_id in game.held and not declared.while_held:
            raise PublicRefusal("error.held")
        done = declared.run(act)
        dice.finish()
    return done


def _play(verb: Verb, act: _Act) -> Done:
    game, scene_id, dice, scene = act.game, act.scene_id, act.dice, act.game.scenes[act.scene_id]
    step = verb(scene, act.given, dice)
    step.scene.proved()
    if act.hold and not verb.may_hold(act.given.values):
        raise PublicRefusal("error.hold-spend")
    if dice.taken:
        step = replace(step, scene=step.scene.rolled_from(dice.draw if dice.thrown else 0))
    after = _after_step(game, scene_id, step, act.new_ids)
    if scene_id in game.held:
        public = step.scene.veiled() if game.held[scene_id].shows_dice_alone else None
    else:
        public = scene if act.hold else step.scene.veiled() if step.line.results and not step.line.amends else None
    if public and step.scene is not scene:
        after = replace(after, held=after.held | {scene_id: public})
    return Done(after, step.line, scene_id)


def _in_tray(
    verb: Callable[[Game, Fields, Dice, bool], tuple[Roll, Line]],
    held: Callable[[_Act], bool] = lambda act: act.hold or act.covered,
) -> Callable[[_Act], Done]:
    def run(act: _Act) -> Done:
        roll, line = verb(act.game, act.given, act.dice, held(act))
        game, roll = paid(act.game, roll)
        return Done(game, line, roll=roll)

    return run


def _unless_seen(game: Game, args: Document) -> Document:
    if Fields(args).need("number", partial(rolling.find_roll, game)).shown == Shown.ALL:
        raise Refused("tray.seen")
    return args


def _asked_in_the_open(game: Game, args: Document) -> bool:
    roll = Fields(args).need("number", partial(rolling.find_roll, game))
    return roll.shown == Shown.ALL and not roll.secret


def _after_step(game: Game, scene_id: str, step: Step, new_ids: NewIds) -> Game:
    game = game.with_scene(scene_id, step.scene)
    game = edits.change_pools(game, step.pools, step.scene.cast)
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
        raise PublicRefusal("error.nothing-held")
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
    read, changed = table_of(member_of(game.cast), Fields, limits.CAST), {}
    for who, changes in given.get("characters", read, Frozen[Fields]()).items():
        with at(text("place.character", name=shown(who))):
            changed[who] = changed_character(game.cast[fold(who)], changes.values)
    titles = (text("log.edited", name=each.name) for each in changed.values())
    done = _change_scene(edits.change_characters(game, changed), scene_id, given.get("scene", Fields, Fields({})))
    return done._replace(line=replace(done.line, details=(*done.line.details, *titles)))


def _remove_scene(game: Game, scene_id: str, given: Fields) -> Done:
    given.allow(())
    return Done(edits.remove_scene(game, scene_id), Line(text("log.removed", name=game.scenes[scene_id].name)))


def _add_scene(game: Game, given: Fields, new_ids: NewIds) -> Done:
    game, scene_id = edits.add_scene(game, read_scene(given.values, game.cast, game.rules), new_ids)
    return Done(game, Line(text("log.added", name=game.scenes[scene_id].name)), scene_id)


def _add_scene_after(game: Game, given: Fields, new_ids: NewIds) -> Done:
    given.allow(("after", "scene"))
    scene = read_scene(given.values.get("scene"), game.cast, game.rules)
    game, scene_id = edits.add_scene(game, scene, new_ids, after=given.need("after", game.find))
    return Done(game, Line(text("log.added", name=scene.name)), scene_id)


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
    given.allow(("characters", "rolls"))
    if rolls := given.get("rolls", list_of(read_saved_roll, limits.CAST), ()):
        game = replace(game, imported_rolls=game.imported_rolls | {fold(each.name): each for each in rolls})
        if len(game.saved_rolls) > limits.SAVED_ROLLS:
            raise Refused("error.too-many", count=len(game.saved_rolls), most=limits.SAVED_ROLLS)
    names, changed = dict[str, str](), {}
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
                changed[existing.name] = character
        names[fold(who)] = character.name
    details = (text("log.changed", fields=listed(names.values())),)
    return Done(edits.change_characters(game, changed), Line(text("log.roster-imported", count=len(names)), details))


def _on_table(verb: Callable[[Game, Fields, NewIds], Done], **sort: Any) -> GameVerb:
    return GameVerb(verb.__name__[1:], lambda act: verb(act.game, act.given, act.new_ids), **sort)


def _on_scene(verb: Callable[[Game, str, Fields], Done], **sort: Any) -> GameVerb:
    return GameVerb(verb.__name__[1:], lambda act: verb(act.game, act.scene_id, act.given), **sort)


def _by_name(*verbs: GameVerb) -> Mapping[str, GameVerb]:
    return {each.name: each for each in verbs}


_TABLE_VERBS = _by_name(
    *map(_on_table, (_add_scene, _add_scene_after, _add_character, _remove_character)),
    _on_table(_import_roster, edits_sheets=True),
    _on_table(_change_character, own_act=True, edits_sheets=True),
    _on_table(_adjust, urgent=True, comes_from=lambda args: Fields(args).get("roll", NUMBER, 0)),
    GameVerb(
        "roll_dice",
        _in_tray(rolling.roll_dice),
        result=True,
        stored=lambda _game, args: order_document(new_order(args)),
        in_the_open=lambda _game, args: args["visibility"] == "public",
    ),
    GameVerb(
        "roll_change",
        _in_tray(rolling.roll_change),
        result=True,
        in_the_open=lambda _game, args: args.get("visibility", "public") == "public",
    ),
    GameVerb(
        "check",
        _in_tray(rolling.check),
        result=True,
        stored=rolling.stored_order,
        in_the_open=lambda _game, args: args["visibility"] == "public" and not args["secret"],
    ),
    GameVerb("ask_check", _in_tray(rolling.ask, lambda act: act.hold), stored=rolling.stored_order),
    GameVerb("answer_check", _in_tray(rolling.answer), result=True, in_the_open=_asked_in_the_open),
    GameVerb("withdraw_check", _in_tray(rolling.withdraw)),
    GameVerb("rule_check", _in_tray(rolling.rule), result=True, in_the_open=_asked_in_the_open),
    GameVerb("push_check", _in_tray(rolling.push), result=True, in_the_open=_asked_in_the_open, switch="pushing"),
    GameVerb("spend_luck", _in_tray(rolling.spend_luck), result=True, in_the_open=_asked_in_the_open, switch="luck"),
    GameVerb(
        "reveal_roll", _in_tray(rolling.reveal, lambda act: act.covered), stored=_unless_seen, idle=text("tray.covered")
    ),
)
_SCENE_VERBS = _by_name(
    _on_scene(_reveal, while_held=True),
    _on_scene(_play_again, while_held=True, restarts=True),
    _on_scene(_remove_scene, while_held=True, restarts=True),
    _on_scene(_change_scene, own_act=True),
    _on_scene(_adjust_scene, own_act=True, edits_sheets=True),
)
_FOR_ANY_SCENE = (*_SCENE_VERBS, "put_on_air", "take_off_air")
