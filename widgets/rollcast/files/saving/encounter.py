"""One save: revise the file's text, check that it reads back the same, and replace the file."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.fields import fold
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.game.encounter import Encounter, read_encounter
from rollcast_rules.model.character import character_document
from rollcast_rules.rolls import new_order
from rollcast_rules.systems.documents import house_document

from ..decoding import Decoded, decoded
from ..encounter import NotRewritten, decode, parse_encounter, parse_toml, read_bytes, saved_bytes
from .atomic import replace_file
from .changes import Lineage, revised_data
from .rows import likely_origins
from .statements import has_comments, rewritten

_NO_RENAMES: Mapping[str, str] = Frozen()


def save_encounter(
    path: str | os.PathLike[str],
    encounter: Encounter,
    *,
    expected: bytes | None,
    original: bytes | None = None,
    renamed_characters: Mapping[str, str] = _NO_RENAMES,
    renamed_scenes: Mapping[str, str] = _NO_RENAMES,
    row_origins: Sequence[int | None] | None = None,
) -> bytes:
    """Write `encounter` to `path`, and return the bytes now in it.

    `expected` is what the file held when it was last read or saved, or None if it must not exist yet.
    The text to revise is `original`, or else that. The renames go from the names in it to the new ones, and
    `row_origins` gives each obstacle's index in its table, so that every entry keeps its comments.
    """
    path = Path(path)
    with at(path.name):
        file = decoded((expected or b"") if original is None else original)
        old = read_encounter(parse_toml(file.source))
        rows = row_origins or likely_origins(old.rules.obstacles, encounter.rules.obstacles)
        data = revised_bytes(file, old, encounter, Lineage(renamed_characters, renamed_scenes, rows))
        replace_file(path, data, expected)
    return data


def append_roll(path: Path, raw: object) -> None:
    """Add a saved roll to an encounter file."""
    order = new_order(raw)
    if not order.name:
        raise Refused("tray.needs-label")
    before = read_bytes(path)
    old = parse_encounter(before, path.name)
    if fold(order.name) in old.rolls:
        raise Refused("error.name-taken", name=order.name)
    save_encounter(path, replace(old, rolls=old.rolls | {fold(order.name): order}), expected=before)


def revised_bytes(file: Decoded, old: Encounter, encounter: Encounter, lineage: Lineage) -> bytes:
    """Returns `file`, which means `old`, changed to mean `encounter`."""
    written = parse_toml(file.source)
    wanted = revised_data(written, old, encounter, lineage, annotated=has_comments(file.source, "rules"))
    # An encounter that no file could hold, such as a scene without its cast, is refused in the reader's own words.
    read_encounter(wanted)
    data = saved_bytes(rewritten(file.written, written, wanted), file)
    if not _reads_as(data, encounter):
        raise NotRewritten("error.save-mismatch")
    return data


def _reads_as(data: bytes, encounter: Encounter) -> bool:
    try:
        return _meaning(read_encounter(parse_toml(decode(data)))) == _meaning(encounter)
    except Refused:
        return False


def _meaning(encounter: Encounter) -> object:
    """All that a file says: not a scene's progress, nor the order of anything but runners and ways."""
    rules = house_document(encounter.rules)
    of_cast = {key for character in encounter.cast.values() for key in character.attributes}
    rules["attributes"] = set(rules["attributes"]) - of_cast
    scenes = [scene.document() for scene in encounter.scenes.values()]
    return (
        encounter.brand.document(),
        encounter.title,
        rules,
        encounter.cards,
        (dict(encounter.former_cast), dict(encounter.former_scenes)),
        {character.name: character_document(character) for character in encounter.cast.values()},
        {scene["name"]: (scene, list(scene.get("pursuers", ()))) for scene in scenes},
    )
