"""One save: revise the file's text, check that it reads back the same, and replace the file."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.fields import fold
from rollcast_rules.game.encounter import Encounter, encounter_document, read_encounter
from rollcast_rules.rolls import new_order

from ..decoding import Decoded, decoded, encoded
from ..disk import replace_file
from ..encounter import MOST_BYTES, decode, parse_encounter, parse_toml, read_bytes
from .changes import Lineage, revised_data
from .statements import has_comments, rewritten


class NotRewritten(Refused):
    """The file's own text can't be made to hold the edits."""


def save_encounter(
    path: Path,
    encounter: Encounter,
    *,
    expected: bytes | None,
    original: bytes | None = None,
    lineage: Lineage | None = None,
) -> bytes:
    """Write `encounter` to `path`, and return the bytes now in it.

    `expected` is what the file held when it was last read or saved, or None if it must not exist yet.
    The text to revise is `original`, or else that. By `lineage`, a renamed entry keeps its comments.
    """
    with at(path.name):
        file = decoded((expected or b"") if original is None else original)
        old = read_encounter(parse_toml(file.source))
        data = revised_bytes(file, old, encounter, lineage or Lineage({}, {}))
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
    data = encoded(rewritten(file.written, written, wanted), file)
    if len(data) > MOST_BYTES:  # it could not be opened again
        raise NotRewritten("error.save-size", most=MOST_BYTES / 1_000_000)
    with suppress(Refused):
        if _meaning(read_encounter(parse_toml(decode(data)))) == _meaning(encounter):
            return data
    raise NotRewritten("error.save-mismatch")


def _meaning(encounter: Encounter) -> object:
    """Returns all that a file says. The order of the pursuers counts, and that of the attributes does not."""
    document = encounter_document(encounter)
    of_cast = {key for character in encounter.cast.values() for key in character.attributes}
    document["rules"]["attributes"] = set(document["rules"]["attributes"]) - of_cast
    return document, [list(scene.get("pursuers", ())) for scene in document["scene"]]
