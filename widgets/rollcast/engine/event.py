"""An event: a command that was carried out, with all that is needed to apply it again."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, NamedTuple

from rollcast_rules.base.fields import Document
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.base.text import Phrase
from rollcast_rules.model.attack import Attack
from rollcast_rules.model.character import Character

# No command can give these verbs. They take up the file's text, keep an earlier game's proofs and empty the screen.
FOLLOW, KEEP_PROOFS, CLEAR = "follow", "keep_proofs", "clear_stage"


@dataclass(frozen=True)
class Event:
    verb: str
    scene_id: str | None = None
    args: Document = field(default_factory=dict)
    faces: Document = field(default_factory=dict)  # by handful
    typed: bool = False
    drawn: list[int] = field(default_factory=list)  # where only some dice were typed, the places of the others
    hold: bool = False
    merge: bool = False  # a further step of one drag, which is undone as a whole
    verifiable: bool = False  # its faces came from the verifiable dice
    made: list[str] = field(default_factory=list)  # the ids of the scenes and characters that it added
    secrecy: Document = field(default_factory=dict)  # the switches that it set, and what stayed on air
    actor: str = "gm"
    results: list[list[object]] = field(default_factory=list)  # who, the total and the outcome of each
    migrated: bool = False  # from journal format 1, where a name was an identity


class Change(NamedTuple):
    """An event that has passed every check. Nothing changes until `commit`.

    That cannot fail, and running it twice does no more than once, so one that was interrupted is simply run again.
    """

    event: Event
    commit: Callable[[], None]
    notices: Mapping[str, Phrase] = Frozen()  # for the GM, by subject


def plain(value: object, depth: int = 0) -> Any:
    """Returns a caller's arguments as plain data of our own, which later changes to theirs can't reach."""
    if isinstance(value, Character):
        return value.name
    if isinstance(value, Attack):
        return dict(vars(value))
    if depth > 8 or isinstance(value, bool):
        return value
    if isinstance(value, Mapping):
        return {plain(key, depth + 1): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, Real):
        with suppress(OverflowError):
            return int(value) if isinstance(value, Integral) else float(value)
    return value
