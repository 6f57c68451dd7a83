"""The game in progress: every command passes through here, one at a time."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any

from rollcast_rules.character import Character
from rollcast_rules.dice import Dice, FaceSource
from rollcast_rules.encounter import Encounter
from rollcast_rules.errors import Refused, at
from rollcast_rules.fields import flag
from rollcast_rules.game import Game

from .odds_desk import OddsDesk
from .session import Event, Session

Listener = Callable[[], None]
# Listeners run in this order: the audience never waits for a notebook, nor a notebook for a user's observer.
AUDIENCE, WIDGETS, OBSERVERS = range(3)


def random_face(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class LiveGame:
    def __init__(self, encounter: Encounter, face: FaceSource | None = None) -> None:
        # Widget handlers run beside cells, and an observer may itself give a command.
        self.lock = threading.RLock()
        self.session = Session(encounter)
        self.odds = OddsDesk(self.redraw)
        self.revision = 0
        self.closed = False
        self._face = face or random_face
        self._listeners: tuple[list[Listener], ...] = ([], [], [])

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def on_air(self) -> tuple[str, ...]:
        return self.session.air.showing(self.game)

    def command(
        self,
        verb: str,
        scene_id: str | None = None,
        args: Mapping[str, object] | None = None,
        *,
        faces: Mapping[str, object] | None = None,
        hold: object = False,
        merge: bool = False,
    ) -> None:
        with at("hold"):
            command = Event(verb, scene_id, _plain(args or {}), hold=flag(hold), merge=merge)
        with self.lock:
            if self.closed:
                raise Refused("error.closed")
            change = self.session.prepare(command, Dice(self._face, **(faces or {})))
            if change:
                change.commit()
                self._changed()

    def follow(self, encounter: Encounter) -> None:
        with self.lock:
            self.session.follow(encounter)
            self._changed()

    def listen(self, listener: Listener, order: int) -> None:
        with self.lock:
            self._listeners[order].append(listener)

    def unlisten(self, listener: Listener) -> None:
        with self.lock:
            for listeners in self._listeners:
                if listener in listeners:
                    listeners.remove(listener)

    def redraw(self) -> None:
        """Bring every view up to date."""
        with self.lock:
            for listener in (*self._listeners[AUDIENCE], *self._listeners[WIDGETS]):
                listener()

    def close(self) -> None:
        with self.lock:
            self.closed = True
            self.odds.close()
            self.redraw()

    def _changed(self) -> None:
        self.revision += 1
        self.redraw()
        for listener in tuple(self._listeners[OBSERVERS]):
            listener()


def _plain(value: object, depth: int = 0) -> Any:
    """A caller's arguments as plain data of our own, which later changes to theirs can't reach."""
    if isinstance(value, Character):
        return value.name
    if depth > 8 or isinstance(value, bool):
        return value
    if isinstance(value, Mapping):
        return {_plain(key, depth + 1): _plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    return int(value) if isinstance(value, Integral) else value
