"""From one evening to the next: what a game would change in next week's encounter, and what a new game would drop."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any, NamedTuple

from ..base.field_names import FieldName
from ..base.fields import Document, fold, slug
from ..base.frozen import Frozen
from ..base.text import Phrase, Text, label, listed, notation, signed, text
from ..model.attack import Attack
from ..model.brand import THEMES
from ..model.character import HP, Character, character_document, pool_label, read_character
from ..model.overlay_settings import LAYOUTS
from ..rolls import DiceOrder, SavedCheck
from ..systems.documents import IN_OWN_UNITS, house_document, usual_document
from .edits import free_name
from .encounter import roll_document
from .state import Game

Path = tuple[str, ...]
Writes = Mapping[Path, object]
RULE_TABLES = {"skills": "skill", "percent": "value", "terrains": "terrain"}  # carried key by key; with their labels
_NONE = "–"
_OVERLAY_LABELS = {"party_pools": "carry.party-pools", "language": "language.overlay"}
_VALUE_TABLES = {"percent": "value", "attributes": "skill", "skills": "skill"}


class Carried(NamedTuple):
    """One thing that goes into the next encounter."""

    group: Phrase
    what: Phrase
    before: Phrase | None  # what the encounter has, if anything
    after: Phrase
    writes: Writes
    # The encounter has a value that this game never had, so the GM may have prepared it on purpose.
    clash: bool = False
    optional: bool = False  # it goes only if the GM ticks it


def changes_for(game: Game, overlay: Document, prepared: Document) -> list[Carried]:
    """Returns what the game and its `overlay` settings would change in an encounter.

    `prepared` is what that encounter says, by its top-level tables, with characters and rolls by folded name.
    """
    unsaid = dict.fromkeys(("party_bar", "sounds", "captions"), False) | {"scene_titles": True, "party_pools": ()}
    unsaid |= {"layout": LAYOUTS[0], "theme": "brand" if game.source.brand.look else THEMES[0]}
    return [
        *_cast(game, prepared["character"]),
        *_rules(game, prepared["rules"]),
        *_rolls(game, prepared["roll"]),
        *_settings("brand", game.source.brand.document(), prepared["brand"], {}, {}),
        *_scenes(game, prepared["scene"]),
        *_settings("overlay", overlay, prepared["overlay"], unsaid, game.source.overlay),
    ]


def with_taken(prepared: Document, changes: Iterable[Carried]) -> Document:
    result = deepcopy(prepared)
    for change in changes:
        for (*tables, key), value in change.writes.items():
            place = result
            for table in tables:
                place = place.setdefault(table, {})
            if value is None:
                place.pop(key, None)
            else:
                place[key] = value
    return result


def former_names(game: Game) -> dict[str, Character]:
    """The cast, by the folded names that the game's file has had for them and that nobody has now."""
    known = game.listings.cast.known.items()
    return {key: game.people[each] for key, each in known if each in game.people and key not in game.cast}


def with_rollers_renamed(
    rolls: Frozen[DiceOrder | SavedCheck], renames: Mapping[str, str]
) -> Frozen[DiceOrder | SavedCheck]:
    """Returns saved rolls that have stayed with their characters."""
    now = {fold(was): name for was, name in renames.items()}
    return Frozen((key, replace(each, who=now.get(fold(each.who), each.who))) for key, each in rolls.items())


def _cast(game: Game, prepared: Document) -> Iterator[Carried]:
    former = {fold(each.name): key for key, each in former_names(game).items() if key in prepared}
    former |= {fold(entry["was"]): key for key, entry in prepared.items() if "was" in entry and key not in game.cast}
    # In a file from before a rename, a name that has changed hands is still that of whoever had it.
    in_file = {each: key for key, each in game.listings.cast.ids.items() if key in prepared and each in game.people}
    if all(fold(game.people[each].name) in prepared for each in in_file):
        in_file = {}
    for each, character in game.people.items():
        key, listed_as = fold(character.name), game.listings.cast.entries.get(each)
        found = key if key in prepared else former.get(key)
        if found is None or (found in in_file.values() and in_file.get(each) != found):
            found = in_file.get(each)
        if found is None:
            entry: Writes = {("character", free_name(key, prepared)): character_document(character)}
            in_short = text("log.changed", fields=listed(character.in_words(), 3))
            yield Carried(text("carry.newcomers"), character.name, None, in_short, entry)
            continue
        theirs = read_character({field: value for field, value in prepared[found].items() if field != "was"})
        if found != key and fold(prepared[found].get("was", "")) != key:
            name: Writes = {("character", found, "name"): character.name}
            yield Carried(character.name, text("field.name"), theirs.name, character.name, name)
        tonight = read_character(listed_as) if listed_as else Character(character.name)
        yield from _pools(character, theirs, tonight, ("character", found))
        mine, old, began = map(_values, (character, theirs, tonight))
        for path in old | mine:
            now, was = mine.get(path), old.get(path)
            if now != was and (path in mine or path in began):  # or else the GM added it there
                before = None if was is None or was is False else _value_text(path, was)
                write, clash = {("character", found, *path): now}, before is not None and was != began.get(path)
                yield Carried(character.name, _value_label(path), before, _value_text(path, now), write, clash)


def _pools(character: Character, theirs: Character, tonight: Character, entry: Path) -> Iterator[Carried]:
    """Pools go as they stand. A higher maximum than tonight's file has is a clash: someone may have grown."""

    def writes(pool: str, value: int | None, most: int | None) -> Writes:
        paths = [(HP,), ("max_hp",)] if pool == HP else [("pools", pool), ("max_pools", pool)]
        return {(*entry, *path): amount for path, amount in zip(paths, (value, most), strict=True)}

    def written(pool: str, value: int, most: int | None) -> tuple[str, Writes]:
        after = replace(theirs, max_hp=theirs.max_hp or character.max_hp, hp=0) if pool == HP else theirs
        after = after.with_pool(pool, value, most)
        return after.written(pool), writes(pool, value, after.max_hp if pool == HP else most)

    for pool in theirs.all_pools:
        if pool in tonight.all_pools and pool not in character.all_pools:  # removed in play
            before, removal = theirs.written(pool), writes(pool, None, None)
            yield Carried(character.name, pool_label(pool), before, _NONE, removal, before != tonight.written(pool))
    for pool, value in character.all_pools.items():
        most, had = character.maximum(pool), pool in theirs.all_pools
        higher, carried = theirs.maximum(pool) if had else None, (value, most)
        if higher is not None and higher != tonight.maximum(pool) and higher > (value - 1 if most is None else most):
            carried = max(value, theirs.all_pools[pool]) if value == most else value, higher
        if not had or carried != (theirs.all_pools[pool], theirs.maximum(pool)):
            yield Carried(
                character.name, pool_label(pool), theirs.written(pool) if had else None, *written(pool, *carried)
            )
        if carried[1] != most:
            what = text("field.max_hp") if pool == HP else text("ui.maximum-of", what=pool_label(pool))
            mine = _NONE if most is None else str(most)
            yield Carried(character.name, what, str(higher), mine, written(pool, value, most)[1], clash=True)


def _rules(game: Game, prepared: Document) -> Iterator[Carried]:
    group, ours, usual = text("carry.rules"), house_document(game.rules), usual_document(game.rules.system)
    system, planned = ours.pop("system", None), prepared.get("system")
    if system != planned:  # the values in its units go with it, or stay behind with it
        own = {key: ours.pop(key) for key in IN_OWN_UNITS}
        writes: Writes = {("rules", key): None if each == usual[key] else each for key, each in own.items()}
        if system:
            clash = planned is not None or not prepared.keys().isdisjoint(own)
            named = {("rules", "system"): system, **writes}
            yield Carried(group, FieldName("system"), planned and notation(planned), notation(system), named, clash)
    implied = {key for character in game.cast.values() for key in character.attributes}
    declared = prepared.get("attributes", [])
    if new := [key for key in ours.pop("attributes") if key not in implied and key not in declared]:
        yield Carried(group, text("field.attributes"), None, ", ".join(new), {("rules", "attributes"): declared + new})
    for key, value in ours.items():
        what = text("prep.page.obstacles") if key == "obstacle" else FieldName(key)
        found: list[tuple[Path, Phrase, Any, Any, Any]] = [((key,), what, value, usual[key], prepared.get(key))]
        if key in RULE_TABLES:
            sort, listed_there = RULE_TABLES[key], prepared.get(key, {})
            found = [((key, k), label(sort, k), v, usual[key].get(k), listed_there.get(k)) for k, v in value.items()]
        for path, name, mine, unsaid, theirs in found:
            if mine not in (unsaid, theirs):
                before = None if theirs is None else _rule_text(key, theirs)
                yield Carried(group, name, before, _rule_text(key, mine), {("rules", *path): mine}, theirs is not None)


def _rolls(game: Game, prepared: Document) -> Iterator[Carried]:
    now = {key: character.name for key, character in former_names(game).items()}
    for key, order in game.saved_rolls.items():
        mine, theirs = roll_document(order), prepared.get(key)
        renamed = theirs and {**theirs, **({"who": now[who]} if (who := fold(theirs.get("who", ""))) in now else {})}
        if mine != renamed:
            before = theirs and _roll_text(theirs)
            writes: Writes = {("roll", key): mine}
            yield Carried(text("ui.saved-rolls"), order.name, before, _roll_text(mine), writes, bool(theirs))


def _scenes(game: Game, prepared: Document) -> Iterator[Carried]:
    parts = {part for own in game.parts.values() for part in own}
    for key, scene in game.scenes.items():
        if not (scene.started or key in parts or fold(scene.name) in prepared):
            writes: Writes = {("scene", fold(scene.name)): scene.document()}
            yield Carried(text("carry.unplayed"), scene.name, None, text(f"kind.{scene.kind}"), writes, optional=True)


def _settings(
    table: str, ours: Document, prepared: Document, unsaid: Mapping[str, object], tonight: Mapping[str, object]
) -> Iterator[Carried]:
    """Yields the changes to the brand or the overlay. `tonight` has what tonight's file set, which is no clash."""

    def said(key: str, value: Any) -> Phrase:
        if key == "party_pools":
            return text("log.changed", fields=tuple(map(pool_label, value))) if value else _NONE
        if key in ("layout", "theme"):
            return text(f"ui.{key}-{value}")
        return text("language.same") if value in (None, "") else _value_text((key,), value)

    group = text("prep.page.brand" if table == "brand" else "carry.overlay")
    for key, mine in ours.items():
        if mine != prepared.get(key, unsaid.get(key)):
            what = text(f"brand.{key}" if table == "brand" else _OVERLAY_LABELS.get(key, f"ui.{slug(key)}"))
            before = said(key, prepared[key]) if key in prepared else None
            clash = prepared.get(key) not in (None, tonight.get(key))
            yield Carried(group, what, before, said(key, mine), {(table, key): mine}, clash)


def dropped(game: Game) -> list[Text]:
    """What is in the game and not in its file, and so would not be in a new game."""
    lines, cast, scenes = [], game.listings.cast, game.listings.scenes
    if added := [one.name for each, one in game.people.items() if each not in cast.present]:
        lines.append(text("drop.characters", names=listed(added)))
    for each, character in game.people.items():
        if each in cast.present and (differences := _differences(character, read_character(cast.entries[each]))):
            lines.append(text("drop.values", who=character.name, values=listed(differences, 6)))
    gone = [
        listing.entries[each]["name"]
        for listing, kept in ((cast, game.people), (scenes, game.scenes))
        for each in listing.ids.values()
        if each not in kept
    ]
    parts = {part for own in game.parts.values() for part in own}
    names = {cast.entries[each]["name"]: one.name for each, one in game.people.items() if each in cast.present}
    new, edited, played = [], [], []
    for each, scene in game.scenes.items():
        if each in parts:
            continue
        if each not in scenes.present:
            new.append(scene.name)
            continue
        original = game.source.scenes[fold(scenes.entries[each]["name"])].with_names(names)
        if scene.started:
            played.append(scene.name)
        elif scene.document() != original.document():
            edited.append(scene.name)
    for key, found in (("scenes", new), ("played", played), ("edited", edited), ("removed", gone)):
        if found:
            lines.append(text(f"drop.{key}", names=listed(found, 6)))
    return lines


def _differences(character: Character, original: Character) -> list[Text]:
    def said(one: Character) -> dict[tuple[Path, Phrase], Phrase]:
        amounts = {pool: one.written(pool) for pool in one.all_pools}
        amounts |= {HP: str(one.hp)} if one.hp and one.hp == one.max_hp else {}
        values = {("name",): one.name, **_values(one)}
        return {
            **{(("pools", pool), pool_label(pool)): amount for pool, amount in amounts.items()},
            **{(path, _value_label(path)): _value_text(path, value) for path, value in values.items()},
        }

    now, then = said(character), said(original)
    changed = (key for key in now | then if now.get(key) != then.get(key))
    return [text("drop.value", what=key[1], now=now.get(key, _NONE), then=then.get(key, _NONE)) for key in changed]


def _values(character: Character) -> dict[Path, object]:
    """Returns every value but the name and the pools, by its field and, in a table, its key."""
    document: Document = {"player": False} | character_document(character)
    apart = ("name", HP, "max_hp", "pools", "max_pools", *_VALUE_TABLES)
    plain: dict[Path, object] = {(key,): value for key, value in document.items() if key not in apart}
    return plain | {(table, key): value for table in _VALUE_TABLES for key, value in document.get(table, {}).items()}


def _value_label(path: Path) -> Phrase:
    return label(_VALUE_TABLES[path[0]], path[1]) if len(path) > 1 else text(f"field.{path[0]}")


def _value_text(path: Path, value: Any) -> Phrase:
    if value is None:
        return _NONE
    if isinstance(value, bool):
        return text("prep.cli.yes" if value else "prep.cli.no")
    if path == ("attacks",):
        return text("log.changed", fields=tuple(Attack(**each).summary for each in value))
    return text("unit.percent", value=value) if "percent" in path[:1] else signed(value) if path[1:] else str(value)


def _rule_text(key: str, value: Any) -> Phrase:
    if isinstance(value, list):
        return text("carry.rows", count=len(value))
    if isinstance(value, dict):
        return text("carry.sight", value=value["sight"]) if key == "terrains" else ", ".join(map(str, value.values()))
    return label("skill", value) if isinstance(value, str) else _value_text((), value)


def _roll_text(roll: Document) -> Text:
    seen = [text(f"carry.{roll['visibility']}")] if "visibility" in roll else []
    what = notation(roll["dice"]) if "dice" in roll else roll["value"]
    terms = (roll[key] for key in ("target", "difficulty", "loss", "who") if key in roll)
    return text("log.changed", fields=(what, *terms, *seen))
