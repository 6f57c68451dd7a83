"""What the bench remembers of its file from one save to the next."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from rollcast_rules.base.errors import at
from rollcast_rules.base.fields import fold
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.game.identity import SORTS, Sort

from ...files.encounter import decode, parse_toml
from ...files.saving.changes import Lineage
from ...files.saving.encounter import save_encounter
from .plan import Plan


@dataclass(frozen=True)
class SavedPlan:
    """The file as last read or saved. Without `data`, there is no file yet."""

    plan: Plan
    data: bytes | None = None
    # The file as the GM last wrote it. Every save starts from that text, so what comes back has its comments again.
    original: SavedPlan | None = None
    # By id, each entry's name at its last save, and its `was`. An entry that is removed stays here.
    listed: Mapping[tuple[Sort, str], tuple[str, str]] = field(default_factory=dict)

    @classmethod
    def read(cls, data: bytes, name: str, like: Plan | None = None) -> SavedPlan:
        with at(name):
            return cls(Plan.read(parse_toml(decode(data)), like), data)

    def saved(self, plan: Plan, path: Path, expected: bytes | None, *, played: bool) -> SavedPlan:
        """Write `plan` to a file that holds `expected`. If a game may know its entries, a rename is noted in it."""
        original, source, listed = self.original or self, self.plan.game.source, dict(self.listed)
        former: dict[Sort, dict[str, str]] = {sort: {} for sort in SORTS}
        # `was` with its own name keeps a newcomer from being taken for the one whose place it has.
        lookalikes = _lookalikes(self.plan, plan) if played else []
        for sort in SORTS:
            for key, name in self.plan.names[sort].items():
                listed.setdefault((sort, key), (name, source.former(sort).get(fold(name), "")))
            for key, name in plan.names[sort].items():
                last, was = listed.get((sort, key), (name, name if (sort, key) in lookalikes else ""))
                if fold(name) != fold(last):
                    was = "" if fold(was) == fold(name) else was or (last if played else "")
                listed[sort, key] = name, was
                former[sort] |= {fold(name): was} if was else {}
        encounter = replace(plan.encounter, former_cast=Frozen(former["cast"]), former_scenes=Frozen(former["scenes"]))
        old = original.plan
        rows = [old.rows.index(row) if row in old.rows else None for row in plan.rows]
        lineage = Lineage(old.renamed_in(plan, "cast"), old.renamed_in(plan, "scenes"), rows)
        data = save_encounter(path, encounter, expected=expected, original=original.data or b"", lineage=lineage)
        return SavedPlan(plan, data, original, listed)


def _lookalikes(before: Plan, after: Plan) -> list[tuple[Sort, str]]:
    """Returns the ids of the characters who have the very values of one who was removed."""
    removed = [replace(each, name="?") for key, each in before.game.people.items() if key not in after.game.people]
    removed = [each for each in removed if each.all_pools or each.player]  # others have no wounds or seat to pass on
    return [("cast", key) for key, each in after.game.people.items() if removed and replace(each, name="?") in removed]
