"""The file's data as it should become. Whatever still means the same stays as the GM wrote it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from rollcast_rules.base.fields import Document, Fields, field_key, fold, keyword, slug, without_defaults
from rollcast_rules.game.carrying import roll_document
from rollcast_rules.game.encounter import Encounter
from rollcast_rules.model.character import BONUS, character_document
from rollcast_rules.model.house import TERRAINS, HouseRules, usual_scenery
from rollcast_rules.model.obstacles import obstacle_document
from rollcast_rules.rolls import read_saved_roll
from rollcast_rules.systems.documents import house_document, usual_document

from .revised import RevisedList, RevisedTable

# From a value as written, what it meant and what it should mean, to what to write. None removes it.
Revise = Callable[[Any, Any, Any], Any]


class Lineage(NamedTuple):
    """Which entry of the file each entry of the encounter is."""

    characters: Mapping[str, str]  # from the name in the file to the new one
    scenes: Mapping[str, str]
    rows: Sequence[int | None]  # each obstacle's index among the file's, in the order of their totals


def revised_data(written: Document, old: Encounter, new: Encounter, lineage: Lineage, *, annotated: bool) -> Document:
    """If the house rules are `annotated`, a value that goes back to the usual one stays written, with its comment."""
    now = _renamer(lineage.characters)

    def scene(raw: Any, before: Document, after: Document) -> Any:
        sides = dict.fromkeys(("hunters", "quarry", "stays", "companions"), partial(_names, now=now))
        return _table(raw, before, after, {"pursuers": partial(_pursuers, now=now), "route": _named_list, **sides})

    def rules(raw: Any, before: Document, after: Document) -> Any:
        parts: dict[str, Revise] = {
            "terrains": _terrains,
            "obstacle": lambda rows, _, wanted: _obstacles(rows, old.rules, wanted, lineage.rows),
        }
        return _table(raw, before, after, parts) or None

    def entries(revise: Revise, renamed: Callable[[str], str]) -> Revise:
        return lambda raw, before, after: _entries(raw, before, after, revise, renamed)

    house = Fields(Fields(written).values.get("rules", {})).values
    declared = house.get("attributes", [])
    declared = [keyword(each) for each in ([declared] if isinstance(declared, str) else declared)]
    # What went without saying in one system may be untrue in the next.
    before = _document(old, declared, house if annotated or old.rules.system != new.rules.system else {})
    after = _document(new, declared, house if annotated else {})
    parts = {"rules": rules, "scene": entries(scene, _renamer(lineage.scenes)), "card": _cards}
    parts["character"] = entries(partial(_table, parts={"attacks": _named_list}), now)
    revised: Document = _table(written, before, after, parts)
    added = [roll_document(each) for key, each in new.rolls.items() if key not in old.rolls]
    if old.rolls or added:
        key = _spelling("roll", written, {})
        revised[key] = _rolls(written.get(key, []), added, lineage.characters)
    return revised


def new_orders(old: Encounter, new: Encounter, lineage: Lineage) -> dict[str, list[int]]:
    """Returns, for each list whose entries have moved, the file's indices of those that stay, in their new order."""
    orders = {}
    for table, before, after, renames in (
        ("character", old.cast, new.cast, lineage.characters),
        ("scene", old.scenes, new.scenes, lineage.scenes),
    ):
        order = [each for each in _origins(list(before), list(after), _renamer(renames)) if each is not None]
        if order != sorted(order):
            orders[table] = order
    return orders


def _document(encounter: Encounter, declared: list[str], spelt_out: Document) -> Document:
    rules, usual_values = house_document(encounter.rules), usual_document(encounter.rules.system)
    # The cast's own attributes need no declaring, and the order of the others says nothing.
    implied = {key for character in encounter.cast.values() for key in character.attributes}
    kept = [key for key in declared if key in (*encounter.rules.attributes, *encounter.rules.skills)]
    rules["attributes"] = kept + [key for key in rules["attributes"] if key not in implied and key not in kept]
    unsaid = {key: value for key, value in usual_values.items() if key not in spelt_out}
    for key in ("ladder", "skills", "percent", "terrains"):
        said = {field_key(each) for each in spelt_out.get(key, ())}
        usual = {each: value for each, value in usual_values[key].items() if field_key(each) not in said}
        rules[key], unsaid[key] = without_defaults(rules[key], usual), {}
    return {
        "title": encounter.title or None,
        "brand": encounter.brand.document() or None,
        "overlay": {key: list(each) if key == "party_pools" else each for key, each in encounter.overlay.items()}
        or None,
        "rules": without_defaults(rules, unsaid),
        "character": [_with_was(character_document(each), encounter.former_cast) for each in encounter.cast.values()],
        "scene": [_with_was(scene.document(), encounter.former_scenes) for scene in encounter.scenes.values()],
        "card": [card.document() for card in encounter.cards],
    }


def _with_was(entry: Document, former: Mapping[str, str]) -> Document:
    was = former.get(fold(entry["name"]))
    return {"name": entry["name"], "was": was} | entry if was else entry


def _rolls(raw: list[Document], added: list[Document], renames: Mapping[str, str]) -> RevisedList:
    """A saved roll stays with its character."""
    new_names = {fold(old): new for old, new in renames.items()}

    def revised(roll: Document) -> Any:
        who = read_saved_roll(roll).who
        return _table(roll, {"who": who}, {"who": new_names.get(fold(who), who)})

    return RevisedList([*enumerate(map(revised, raw)), *((None, each) for each in added)])


def _cards(raw: Any, old: list[Document], new: list[Document]) -> Any:
    """A card need have no name, so it keeps the comments of the one that it has most in common with."""
    shared = {(i, j): len(was.items() & now.items()) for i, was in enumerate(old) for j, now in enumerate(new)}
    origins: list[int | None] = [None] * len(new)
    for i, j in sorted(shared, key=lambda pair: (old[pair[0]] != new[pair[1]], -shared[pair], abs(pair[0] - pair[1]))):
        if origins[j] is None and i not in origins and (shared[i, j] or (i == j and len(old) == len(new))):
            origins[j] = i
    # Buttons may count them, so their order is the encounter's: one that has moved is written anew.
    kept = -1
    for j, origin in enumerate(origins):
        origins[j], kept = (origin, origin) if origin is not None and origin > kept else (None, kept)
    return _in_file_order(raw, old, new, origins, _table) or None


def _renamer(renames: Mapping[str, str]) -> Callable[[str], str]:
    by_folded = {fold(old): fold(new) for old, new in renames.items()}
    return lambda name: by_folded.get(fold(name), fold(name))


def _table(raw: Any, old: Document | None, new: Document | None, parts: Mapping[str, Revise] | None = None) -> Any:
    old, new = old or {}, new or {}
    table = dict(raw) if isinstance(raw, dict) else {}
    for key in new | old:
        before, after = old.get(key), new.get(key)
        # By their text, since the order of pursuers counts. Each revision finds for itself what is the same.
        if repr(before) == repr(after):
            continue
        spelt = _spelling(key, table, old | new)
        value = (parts or {}).get(key, _value)(table.get(spelt), before, after)
        if value is None:
            table.pop(spelt, None)
        else:
            table[spelt] = value
    return table


def _spelling(key: str, table: Document, meant: Document) -> str:
    """How the file writes a key. Two skills may differ by a hyphen alone, so a closer match comes first."""
    for written in table:
        if keyword(written) == key:
            return written
    return next((each for each in table if field_key(each) == field_key(key) and keyword(each) not in meant), key)


def _value(raw: Any, old: Any, new: Any) -> Any:
    if old == new:
        return raw
    if isinstance(raw, dict) and isinstance(old or {}, dict) and isinstance(new or {}, dict):
        return _table(raw, old, new) or None
    if isinstance(raw, list) and isinstance(old, list) and isinstance(new, list) and len(raw) == len(old):
        return _names(raw, old, new, fold)
    return new


def _origins(old: Sequence[str], new: Sequence[str], now: Callable[[str], str]) -> list[int | None]:
    """Each new name's index among the old. A rename wins over a namesake, and one that led nowhere is ignored."""
    wanted = {fold(name) for name in new}
    indices = {
        fold(name): index for index, name in enumerate(old) if now(name) == fold(name) or now(name) not in wanted
    }
    indices |= {now(name): index for index, name in enumerate(old) if now(name) != fold(name)}
    return [indices.pop(fold(name), None) for name in new]


def _names(raw: Any, old: list[str] | None, new: list[str] | None, now: Callable[[str], str]) -> Any:
    if not (isinstance(raw, list) and old and new):
        return new
    pairs = zip(_origins(old, new, now), new, strict=True)
    return RevisedList((i, raw[i] if i is not None and old[i] == name else name) for i, name in pairs)


def _named_list(raw: Any, old: list[Document] | None, new: list[Document] | None) -> Any:
    """Revises legs or attacks, each of which keeps its comments."""
    if not (isinstance(raw, list) and old and new):
        return new
    origins = _origins([each["name"] for each in old], [each["name"] for each in new], fold)
    if len(old) == len(new):  # a new name in an old one's place is a renaming
        origins = [place if own is None and place not in origins else own for place, own in enumerate(origins)]
    kept = [each for each in origins if each is not None]
    return _in_file_order(raw, old, new, origins, _table) if kept == sorted(kept) else new


def _pursuers(raw: Any, old: Document | None, new: Document | None, now: Callable[[str], str]) -> Any:
    if not (old and new):
        return new
    table, names, spellings = RevisedTable(), list(old), list(raw)
    for origin, (name, gap) in zip(_origins(names, list(new), now), new.items(), strict=True):
        if origin is None:
            table[name] = gap
            continue
        key = spellings[origin] if names[origin] == name else name
        table[key] = raw[spellings[origin]] if old[names[origin]] == gap else gap
        table.old_keys[key] = spellings[origin]
    return table


def _entries(raw: Any, old: list[Document], new: list[Document], revise: Revise, now: Callable[[str], str]) -> Any:
    origins = _origins([each["name"] for each in old], [each["name"] for each in new], now)
    pairs = zip(origins, new, strict=True)
    return RevisedList((i, entry if i is None else revise(raw[i], old[i], entry)) for i, entry in pairs) or None


def _in_file_order(
    raw: Any, old: list[Document], new: list[Document], origins: list[int | None], revise: Revise
) -> RevisedList:
    """Each new entry goes after the one that it follows in the encounter."""
    ranked, rank = [], -1
    for origin, entry in zip(origins, new, strict=True):
        rank = rank if origin is None else origin
        ranked.append((rank, origin, entry if origin is None else revise(raw[origin], old[origin], entry)))
    return RevisedList((origin, entry) for _, origin, entry in sorted(ranked, key=lambda each: each[0]))


def _terrains(raw: Any, old: Document | None, new: Document | None) -> Any:
    return _table(raw, old, new, {key: partial(_terrain, key) for key in (old or {}) | (new or {})}) or None


def _terrain(key: str, raw: Any, old: Document | None, new: Document | None) -> Any:
    if new is None:
        return None
    implied = {"scenery": usual_scenery(key, new["sight"])}
    if not isinstance(raw, dict):
        shortest = without_defaults(new, implied)
        return shortest if len(shortest) > 1 else new["sight"]
    old = old or without_defaults(vars(TERRAINS[key]), {})
    # Scenery that the file leaves unsaid follows the sight.
    return _table(raw, old if "scenery" in Fields(raw).values else old | implied, new)


def _obstacles(raw: Any, old_rules: HouseRules, new: list[Document] | None, origins: Sequence[int | None]) -> Any:
    if not (raw and new):
        return new
    # The file's rows can be in any order.
    old = [old_rules.obstacle_at(Fields(row).need("from", BONUS)) for row in raw]
    places = [None if origin is None else old.index(old_rules.obstacles[origin]) for origin in origins]
    return _in_file_order(raw, [obstacle_document(row) for row in old], new, places, _obstacle)


def _obstacle(raw: Document, old: Document, new: Document) -> Any:
    if "to" not in Fields(raw).values:  # then it follows "from"
        old = old | {"to": new["from"]}
    return _table(raw, old, new, {"ways": _ways})


def _ways(raw: Any, old: list[Document] | None, new: list[Document] | None) -> Any:
    if not old:
        return new
    new = new or []
    origins = _origins([way["key"] for way in old], [way["key"] for way in new], slug)
    return RevisedList(
        (i, way if i is None else _table(raw[i], old[i], way)) for i, way in zip(origins, new, strict=True)
    )
