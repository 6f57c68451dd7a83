"""Another encounter file, whose entries the bench offers to import."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from rollcast_rules.base.fields import Document, Fields, fold, prose
from rollcast_rules.base.text import text
from rollcast_rules.game.encounter import Encounter, encounter_document

from ...files.encounter import MOST_BYTES
from ...files.taking_along import TakenAlong, folder_of_upload
from ...files.upload import uploaded
from .file_state import SavedPlan
from .plan import Plan
from .view import OfferedEntry


class EncounterUpload:
    """Reads another encounter, whose pictures are copied only once an entry that names them is imported."""

    _along: TakenAlong | None = None

    def read(self, plan: Plan, folder: Path, given: Fields, buffers: list[memoryview]) -> list[OfferedEntry] | None:
        """Returns what it has to offer, or None while there are parts to come."""
        if (data := uploaded(given, buffers, MOST_BYTES)) is None:
            return None
        file = given.need("name", prose(1000))
        entries = list(_offered(plan.encounter, SavedPlan.read(data, file).plan.encounter))
        self._along = along = TakenAlong(folder_of_upload(file, data, folder), folder)
        for document, known in ((each["document"], each["known"]) for each in entries):
            document |= {key: along.name_there(document[key]) for key in ("portrait", "image") if document.get(key)}
            if known and "portrait" in document and not along.will_be_there(document["portrait"]):
                del document["portrait"]  # the namesake keeps their own
        return entries

    def copy_pictures(self, names: Iterable[str]) -> None:
        if self._along:
            self._along.copy(self._along.needed(names))


def _offered(ours: Encounter, theirs: Encounter) -> Iterator[OfferedEntry]:
    def entry(table: str, title: str, document: Document, known: object) -> OfferedEntry:
        cast = theirs.scenes[fold(title)].cast if table == "scene" else {}
        needs = [each.name for key, each in cast.items() if key not in ours.cast]
        return {"table": table, "name": title, "document": document, "known": bool(known), "needs": needs}

    own, offered = encounter_document(ours), encounter_document(theirs)
    if offered["rules"] | {"attributes": ()} != own["rules"] | {"attributes": ()}:
        yield entry("rules", str(text("carry.rules")), {"system": None} | offered["rules"], ours.cast or ours.scenes)
    for table, known in (("character", ours.cast), ("scene", ours.scenes), ("roll", ours.rolls)):
        yield from (entry(table, each["name"], each, fold(each["name"]) in known) for each in offered[table])
    for number, card in enumerate(offered["card"], 1):
        yield entry("card", card.get("title") or str(text("place.card", number=number)), card, card in own["card"])
