"""A place in another tool's JSON, where anything may be missing, null, or a number in a string."""

from __future__ import annotations

from dataclasses import dataclass

from rollcast_rules.character import AMOUNT, BONUS
from rollcast_rules.errors import Refused, at, shown
from rollcast_rules.fields import Document, Reader, name
from rollcast_rules.text import Text, listed, text

from .cells import cleaned, is_nothing, whole_in


@dataclass(frozen=True)
class Node:
    value: object
    path: str = ""

    def __getitem__(self, key: str) -> Node:
        table = self.value if isinstance(self.value, dict) else {}
        written = key if key in table else next((each for each in table if each.strip().lower() == key.lower()), key)
        return Node(table.get(written), f"{self.path}.{written}".lstrip("."))

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, dict)

    def items(self) -> list[Node]:
        """A list's items. A list of one is sometimes exported as the item alone."""
        if isinstance(self.value, list):
            return [Node(item, f"{self.path}[{index}]") for index, item in enumerate(self.value)]
        return [self] if self.is_table else []

    def values(self) -> list[Node]:
        return [self[key] for key in self.value] if isinstance(self.value, dict) else []

    def text(self) -> str:
        return cleaned(str(self.value)) if isinstance(self.value, str | int | float) else ""

    def name(self) -> str:
        with at(self.path):
            if not self.text():
                raise Refused("roster.unnamed-export")
            return name(self.text())

    def amount(self) -> int | None:
        return self._whole(AMOUNT)

    def signed(self) -> int | None:
        return self._whole(BONUS)

    def _whole(self, read: Reader[int]) -> int | None:
        if self.value is None or (isinstance(self.value, str) and is_nothing(self.text())):
            return None
        with at(self.path):
            return whole_in(self.text(), read) if isinstance(self.value, str) else read(self.value)


def hit_points(who: str, now: Node, most: Node, notes: list[Text]) -> int | None:
    if (left := now.signed()) is not None:
        return max(0, left)  # the dying go below 0
    if (full := most.amount()) is not None:
        notes.append(text("roster.full-hp", who=who, hp=full))
    return full


def best_skill(who: str, key: str, skills: list[tuple[str, int]], notes: list[Text]) -> int | None:
    """The rules have one Drive and one Pilot; a sheet can have one for each vehicle."""
    if not skills:
        return None
    label, value = max(skills, key=lambda skill: skill[1])
    if len(skills) > 1:
        notes.append(text("roster.best-skill", who=who, what=text(f"value.{key}"), skill=shown(label), value=value))
    return value


def export_document(who: str, player: bool | None, values: dict[str, int | None], notes: list[Text]) -> Document:
    """The values that were found, with a note of those that were not."""
    if missing := [key for key, value in values.items() if value is None]:
        labels = listed(text("field.hp" if key == "hp" else f"value.{key}") for key in missing)
        notes.append(text("roster.missing", who=who, values=labels))
    percent = {key: values[key] for key in ("con", "drive", "pilot") if values[key] is not None}
    document = {"name": who, "player": player, "move": values["move"], "hp": values["hp"], "percent": percent or None}
    return {key: value for key, value in document.items() if value is not None}
