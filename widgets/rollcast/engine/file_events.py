"""The event that takes up an encounter file: its text, the built-in values in force, and which entry is who."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.fields import Document, Fields, list_of, prose, table_of, whole
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.game.encounter import Encounter, read_encounter
from rollcast_rules.game.identity import METHOD, SORTS, Match
from rollcast_rules.model.house import HouseRules, read_rules, usual_record

from ..files.encounter import parse_toml
from .event import FOLLOW, Event

_MOST = 100_000
_ID = prose(_MOST)


class FileVersion(NamedTuple):
    event: Event
    encounter: Encounter
    usual: HouseRules  # a game keeps the built-in values that it began with
    matches: tuple[Match, Match]


def read_version(file: str, text: str, usual: HouseRules | None) -> FileVersion:
    """Returns a new text, with no entry matched yet."""
    house = {} if usual else {"house": usual_record(), "revision": HouseRules.revision}
    return recorded_version(Event(FOLLOW, args={"name": file, "text": text, **house}, actor="file"), usual)


def with_matches(version: FileVersion, matches: tuple[Match, Match]) -> FileVersion:
    args = {key: value for key, value in version.event.args.items() if key not in SORTS}
    args |= {sort: record for sort, each in zip(SORTS, matches, strict=True) if (record := _record(each))}
    return version._replace(event=replace(version.event, args=args), matches=matches)


def recorded_version(event: Event, usual: HouseRules | None) -> FileVersion:
    file, text = event.args.get("name"), event.args.get("text")
    if not isinstance(file, str) or not isinstance(text, str):
        raise Refused("journal.garbled")
    if usual is None:
        revision = Fields(event.args).get("revision", whole(1, HouseRules.revision), 1)
        usual = replace(read_rules(event.args.get("house", {}), Frozen()), revision=revision)
    cast, scenes = (_read_match(event.args.get(sort, {})) for sort in SORTS)
    with at(file):
        return FileVersion(event, read_encounter(parse_toml(text), usual), usual, (cast, scenes))


def _record(found: Match) -> Document:
    ids = {key: each for key, each in found.ids.items() if key != each}
    record: Document = {"ids": ids, "doubts": [list(pair) for pair in found.doubts], "merged": dict(found.merged)}
    return {key: value for key, value in (record | {"method": found.method}).items() if value}


def _read_match(raw: object) -> Match:
    given, ids = Fields(raw, Match._fields), table_of(_ID, _ID, _MOST)
    doubts = given.get("doubts", list_of(list_of(_ID, 2), _MOST), ())
    pairs = tuple((pair[0], pair[-1]) for pair in doubts if pair)
    method = given.get("method", whole(0, METHOD), 0)
    return Match(given.get("ids", ids, Frozen[str]()), pairs, given.get("merged", ids, Frozen[str]()), method)
