"""A saved roll on characters' sheets, such as what seeing a creature costs."""

from __future__ import annotations

from dataclasses import dataclass

from ..base.fields import Document, Fields, as_number, name, optional_name, without_defaults
from ..model.character import BONUS
from .loss import read_loss
from .roll import VISIBILITY


@dataclass(frozen=True)
class SavedCheck:
    """Its value and difficulty are read against the cast only when it is rolled. With no `who`, the party rolls."""

    name: str
    value: str | int
    difficulty: str | int | None = None
    loss: str | None = None
    who: str = ""
    visibility: str = "public"

    def document(self) -> Document:
        """Returns it as the encounter file has it."""
        return without_defaults(vars(self), {"who": "", "visibility": "public"})

    def order(self) -> Document:
        """Returns what it fills in of an order, but for the rollers. Its name may be a spoiler, and stays behind."""
        return {key: each for key, each in self.document().items() if key not in ("name", "who")}


def read_saved_check(raw: object) -> SavedCheck:
    def word_or_number(value: object) -> str | int:
        return name(value) if as_number(value) is None else BONUS(value)

    given = Fields(raw, SavedCheck.__dataclass_fields__)
    return SavedCheck(
        given.need("name", name),
        given.need("value", word_or_number),
        given.get("difficulty", word_or_number, None),
        given.get("loss", lambda written: str(read_loss(written)), None),
        given.get("who", optional_name, None) or "",
        given.get("visibility", VISIBILITY, "public"),
    )
