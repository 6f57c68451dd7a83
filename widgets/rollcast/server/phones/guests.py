"""A phone that has been let in, and the part of the game that let it in."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from time import monotonic
from typing import Protocol

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document

from ..snapshot import Snapshot


class MayReopen(Refused):
    """A phone that is told this keeps trying. A link is unknown, too, while only another group is open."""


class Guest:
    """It may be used from any thread."""

    def __init__(
        self, language: str, send: Callable[[Snapshot], None], turn_away: Callable[[Refused | None], None]
    ) -> None:
        self.language, self._send = language, send
        self.turn_away = turn_away  # given no reason, the phone comes back by itself
        self.device = ""  # the address that it comes from
        self.who = ""  # its group's name for it
        self.keeps_place = False  # when others make way
        self.has_tapped, self.active_at = False, monotonic()
        self._shown = ""

    def show(self, view: Mapping[str, object]) -> None:
        # An unchanged view sends nothing, so not even the timing of messages tells of secret play.
        snapshot = Snapshot.of({"view": view})
        if snapshot != self._shown:
            self._shown = snapshot
            self._send(snapshot)


def idlest(guests: Collection[Guest]) -> Guest:
    """Returns who should make way. Those who never tapped go first, unless they are few: they may just have come."""
    silent = [each for each in guests if not each.has_tapped]
    return min(silent if 5 * len(silent) > len(guests) else guests, key=lambda each: each.active_at)


class PhoneGroup(Protocol):
    """Seats, a room of learners, or a vote. These run one at a time, off the serving thread, in the guest's language.

    A guest is shown any `Refused` that they raise, so it must hold nothing secret.
    """

    def admit(self, guest: Guest, key: str, hello: Document) -> bool:
        """Returns whether the key is one of this group's. If so, it keeps the guest and shows them a view."""

    def hear(self, guest: Guest, message: Document) -> None: ...

    def leave(self, guest: Guest) -> None: ...
