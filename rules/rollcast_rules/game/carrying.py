"""From one evening to the next: what a game would change in next week's encounter, and what a new game would drop."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any, NamedTuple

from ..base.field_names import FieldName
from ..base.fields import Document, fold, without_defaults
from ..base.frozen import Frozen
from ..base.text import Phrase, Text, label, listed, notation, signed, text
from ..model.brand import THEMES
from ..model.character import HP, Character, character_document, pool_label, read_character
from ..model.overlay_settings import LAYOUTS
from ..rolls import DiceOrder, SavedCheck, order_document
from ..systems.documents import IN_OWN_UNITS, house_document, usual_document
from .edits import free_name
from .state import Game

Path = tuple[str, ...]
Writes = Mapping[Path, object]
RULE_TABLES = {"skills": "skill", "percent": "value", "terrains": "terrain"}  # carried key by key; with their labels
_NONE = "–"
_OVERLAY_LABELS = {
    "party_bar": "ui.party-bar",
    "party_pools": "carry.party-pools",
    "layout": "ui.layout",
    "theme": "ui.theme",
    "language": "language.overlay",
    "sounds": "ui.sounds",
    "captions": "ui.captions",
    "scene_titles": "ui.scene-titles",
}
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
    changes = [change for table, find in _CARRIED.items() for change in find(game, prepared.get(table, {}))]
    return [*changes, *_overlay(game, overlay, prepared.get("overlay", {}))]


def with_taken(prepared: Document, changes: Iterable[Carried]) -> Document:
    result = deepcopy(prepared)
    for change in changes:
        for (*tables, key), value in change.writes.items():
            place = result
            for table in tables:
                place = place.setdefault(table, {})
            place[key] = value
    return result


def former_names(game: Game) -> dict[str, Character]:
    """The cast, by the folded names that the game's file has had for them and that nobody has now."""
    known = game.listings.cast.known.items()
    return {key: game.people[each] for key, each in known if each in game.people and key not in game.cast}


def roll_document(order: DiceOrder | SavedCheck) -> Document:
    if isinstance(order, SavedCheck):
        return order.document()
    written = {"name": order.name, **order_document(order), "label": None}
    return without_defaults(written, {"who": "", "visibility": "public"})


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
            yield Carried(text("carry.newcomers"), character.name, None, _in_short(character), entry)
            continue
        theirs = read_character({field: value for field, value in prepared[found].items() if field != "was"})
        if found != key and fold(prepared[found].get("was", "")) != key:
            name: Writes = {("character", found, "name"): character.name}
            yield Carried(character.name, text("field.name"), theirs.name, character.name, name)
        tonight = read_character(listed_as) if listed_as else Character(character.name)
        yield from _pools(character, theirs, tonight, ("character", found))
        if character.attacks != theirs.attacks and (character.attacks or tonight.attacks):
            had, has = (_attacks_text(one) for one in (theirs, character))
            attacks: Writes = {("character", found, "attacks"): character_document(character).get("attacks")}
            clash = theirs.attacks not in ((), tonight.attacks)
            yield Carried(character.name, text("field.attacks"), had, has or _NONE, attacks, clash)
        mine, old, began = character.values_by_path, theirs.values_by_path, tonight.values_by_path
        for path, value in old.items():
            if path in began and path not in mine:  # removed in play
                removal: Writes = {("character", found, *path): None}
                yield Carried(
                    character.name, _value_label(path), _value_text(path, value), _NONE, removal, value != began[path]
                )
        for path, value in mine.items():
            if value != old.get(path):
                before = _value_text(path, old[path]) if old.get(path, False) is not False else None
                clash = before is not None and old[path] != began.get(path)
                write = {("character", found, *path): value}
                yield Carried(character.name, _value_label(path), before, _value_text(path, value), write, clash)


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


def _brand(game: Game, prepared: Document) -> Iterator[Carried]:
    def said(key: str, value: str) -> Phrase:
        return text(f"ui.theme-{value}") if key == "theme" else value

    for key, mine in game.source.brand.document().items():
        if mine != (theirs := prepared.get(key)):
            before, writes = theirs and said(key, theirs), dict[Path, object]({("brand", key): mine})
            yield Carried(text("prep.page.brand"), text(f"brand.{key}"), before, said(key, mine), writes, bool(theirs))


def _overlay(game: Game, settings: Document, prepared: Document) -> Iterator[Carried]:
    def said(key: str, value: Any) -> Phrase:
        if isinstance(value, bool):
            return _yes_or_no(value)
        if key == "party_pools":
            return text("log.changed", fields=tuple(map(pool_label, value))) if value else _NONE
        return text(f"ui.{key}-{value}") if key in ("layout", "theme") else value or text("language.same")

    unsaid = dict.fromkeys(("party_bar", "sounds", "captions"), False) | {
        "party_pools": (),
        "layout": LAYOUTS[0],
        "theme": "brand" if game.source.brand.look else THEMES[0],
        "scene_titles": True,
    }
    for key, mine in settings.items():
        theirs = prepared.get(key)
        if mine != (unsaid.get(key) if theirs is None else theirs):
            before = None if theirs is None else said(key, theirs)
            clash = theirs not in (None, game.source.overlay.get(key))
            write: Writes = {("overlay", key): mine}
            yield Carried(text("carry.overlay"), text(_OVERLAY_LABELS[key]), before, said(key, mine), write, clash)


# Each top-level table of the encounter file that outlasts an evening.
_CARRIED: Mapping[str, Callable[[Game, Document], Iterator[Carried]]] = {
    "character": _cast,
    "rules": _rules,
    "roll": _rolls,
    "brand": _brand,
    "scene": _scenes,
}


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
    def said(one: Character) -> dict[Path, tuple[Phrase, Phrase]]:
        pools: dict[Path, tuple[Phrase, Phrase]] = {
            ("pools", pool): (pool_label(pool), one.written(pool)) for pool in one.all_pools
        }
        if one.hp is not None and one.hp == one.max_hp:
            pools["pools", HP] = pool_label(HP), str(one.hp)
        values = {path: (_value_label(path), _value_text(path, value)) for path, value in one.values_by_path.items()}
        values["attacks",] = text("field.attacks"), _attacks_text(one) or _NONE
        return {("name",): (text("field.name"), one.name), **pools, **values}

    now, then = said(character), said(original)
    return [
        text("drop.value", what=what, now=now.get(path, ("", _NONE))[1], then=then.get(path, ("", _NONE))[1])
        for path, (what, _) in (now | then).items()
        if now.get(path) != then.get(path)
    ]


def _attacks_text(character: Character) -> Text | None:
    return text("log.changed", fields=tuple(each.summary for each in character.attacks)) if character.attacks else None


def _value_label(path: Path) -> Phrase:
    return label(_VALUE_TABLES[path[0]], path[1]) if len(path) > 1 else text(f"field.{path[0]}")


def _value_text(path: Path, value: int | str) -> Phrase:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return _yes_or_no(value)
    return text("unit.percent", value=value) if path[0] == "percent" else signed(value) if path[1:] else str(value)


def _yes_or_no(value: bool) -> Text:
    return text("prep.cli.yes" if value else "prep.cli.no")


def _in_short(character: Character) -> Text:
    pools = [text("carry.value", what=pool_label(pool), value=character.written(pool)) for pool in character.all_pools]
    values = [
        text("carry.value", what=_value_label(path), value=_value_text(path, value))
        for path, value in character.values_by_path.items()
        if path != ("player",) and not isinstance(value, str)
    ]
    return text("log.changed", fields=listed([*pools, *values], 3))


def _rule_text(key: str, value: object) -> Phrase:
    if isinstance(value, bool):
        return _yes_or_no(value)
    if isinstance(value, list):
        return text("carry.rows", count=len(value))
    if isinstance(value, dict):
        return text("carry.sight", value=value["sight"]) if key == "terrains" else ", ".join(map(str, value.values()))
    return label("skill", value) if isinstance(value, str) else str(value)


def _roll_text(roll: Document) -> Text:
    seen = [text(f"carry.{roll['visibility']}")] if "visibility" in roll else []
    what = notation(roll["dice"]) if "dice" in roll else roll["value"]
    terms = (roll[key] for key in ("target", "difficulty", "loss", "who") if key in roll)
    return text("log.changed", fields=(what, *terms, *seen))
