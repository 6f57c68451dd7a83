"""The file's data as it should become. Whatever still means the same stays as the GM wrote it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from rollcast_rules.base.fields import Document, Fields, field_key, fold, keyword, without_defaults
from rollcast_rules.game.encounter import Encounter, encounter_document
from rollcast_rules.kinds.registry import KINDS
from rollcast_rules.model.character import BONUS
from rollcast_rules.model.house import TERRAINS, HouseRules, usual_scenery
from rollcast_rules.model.obstacles import obstacle_document
from rollcast_rules.systems.documents import usual_document

from .revised import RevisedList, RevisedTable
from .rows import likely_origins

# From a value as written, what it meant and what it should mean, to what to write. None removes it.
Revise = Callable[[Any, Any, Any], Any]


class Lineage(NamedTuple):
    """Which entry of the file each entry of the encounter is."""

    characters: Mapping[str, str]  # from the name in the file to the new one
    scenes: Mapping[str, str]
    rows: Sequence[int | None] = ()  # each obstacle's index among the file's by their totals, if that is known


def revised_data(written: Document, old: Encounter, new: Encounter, lineage: Lineage, *, annotated: bool) -> Document:
    """If the house rules are `annotated`, a value that goes back to the usual one stays written, with its comment."""
    now = _renamer(lineage.characters)

    def scene(raw: Any, before: Document, after: Document) -> Any:
        naming = dict.fromkeys(KINDS[after["kind"]].scene.NAMING, partial(_value, now=now))
        return _table(raw, before, after, naming | {"pursuers": partial(_pursuers, now=now)})

    def rules(raw: Any, before: Document, after: Document) -> Any:
        parts: dict[str, Revise] = {
            "terrains": _terrains,
            "obstacle": lambda rows, _, wanted: _obstacles(rows, old.rules, wanted, lineage.rows),
        }
        return _table(raw, before, after, parts) or None

    house = Fields(Fields(written).values.get("rules", {})).values
    declared = house.get("attributes", [])
    declared = [keyword(each) for each in ([declared] if isinstance(declared, str) else declared)]
    # What went without saying in one system may be untrue in the next.
    before = _document(old, declared, house if annotated or old.rules.system != new.rules.system else {})
    after = _document(new, declared, house if annotated else {})
    parts: dict[str, Revise] = {"rules": rules, "character": partial(_entries, now=now)}
    parts["card"] = lambda raw, before, after: _items(raw, before, after, likely_origins(before, after)) or None
    parts["roll"] = lambda *lists: _value(*lists) or None
    parts["scene"] = partial(_entries, now=_renamer(lineage.scenes), revise=scene)
    return _table(written, before, after, parts)  # type: ignore[no-any-return]


def _document(encounter: Encounter, declared: list[str], spelt_out: Document) -> Document:
    document = encounter_document(encounter)
    rules, usual_values = document["rules"], usual_document(encounter.rules.system)
    # The cast's own attributes need no declaring, and the order of the others says nothing.
    implied = {key for character in encounter.cast.values() for key in character.attributes}
    kept = [key for key in declared if key in (*encounter.rules.attributes, *encounter.rules.skills)]
    rules["attributes"] = kept + [key for key in rules["attributes"] if key not in implied and key not in kept]
    unsaid = {key: value for key, value in usual_values.items() if key not in spelt_out}
    for key in ("ladder", "skills", "percent", "terrains"):
        said = {field_key(each) for each in spelt_out.get(key, ())}
        usual = {each: value for each, value in usual_values[key].items() if field_key(each) not in said}
        rules[key], unsaid[key] = without_defaults(rules[key], usual), {}
    return without_defaults(document, {"title": "", "brand": {}}) | {"rules": without_defaults(rules, unsaid)}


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


def _value(raw: Any, old: Any, new: Any, now: Callable[[str], str] = fold) -> Any:
    if old == new:
        return raw
    if isinstance(raw, dict) and isinstance(old or {}, dict) and isinstance(new or {}, dict):
        return _table(raw, old, new) or None
    if not (all(isinstance(each, list) for each in (raw, old, new)) and len(raw) == len(old)):
        return new
    origins = _origins([*map(_identity, old)], [*map(_identity, new)], now)
    if old and isinstance(old[0], dict):  # a roll or a leg with a new name is the one that it is most like
        pairs = zip(origins, likely_origins(old, new), strict=True)
        origins = [like if own is None and like not in origins else own for own, like in pairs]
    return _items(raw, old, new, origins)


def _identity(item: object) -> str:
    return str(item.get("key") or item.get("name") if isinstance(item, dict) else item)


def _items(
    raw: Any, old: list[Any], new: list[Any], origins: Sequence[int | None], revise: Revise = _value
) -> RevisedList:
    pairs = zip(origins, new, strict=True)
    return RevisedList((i, item if i is None else revise(raw[i], old[i], item)) for i, item in pairs)


def _entries(raw: Any, old: list[Any], new: list[Any], now: Callable[[str], str], revise: Revise = _table) -> Any:
    origins = _origins([each["name"] for each in old], [each["name"] for each in new], now)
    return _items(raw, old, new, origins, revise) or None


def _origins(old: Sequence[str], new: Sequence[str], now: Callable[[str], str]) -> list[int | None]:
    """Each new name's index among the old. A rename wins over a namesake, and one that led nowhere is ignored."""
    wanted = {fold(name) for name in new}
    indices = {
        fold(name): index for index, name in enumerate(old) if now(name) == fold(name) or now(name) not in wanted
    }
    indices |= {now(name): index for index, name in enumerate(old) if now(name) != fold(name)}
    return [indices.pop(fold(name), None) for name in new]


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
    origins = origins or likely_origins([*map(obstacle_document, old_rules.obstacles)], new)
    # The file's rows can be in any order.
    old = [old_rules.obstacle_at(Fields(row).need("from", BONUS)) for row in raw]
    places = [None if origin is None else old.index(old_rules.obstacles[origin]) for origin in origins]
    rows = _items(raw, [obstacle_document(row) for row in old], new, places, _obstacle)
    # They stay in that order, and a new row goes after the one that it follows in the encounter.
    ranks = [-1]
    for place in places:
        ranks.append(ranks[-1] if place is None else place)
    return RevisedList((places[at], rows[at]) for at in sorted(range(len(rows)), key=lambda at: ranks[at + 1]))


def _obstacle(raw: Document, old: Document, new: Document) -> Any:
    if "to" not in Fields(raw).values:  # then it follows "from"
        old = old | {"to": new["from"]}
    return _table(raw, old, new)
