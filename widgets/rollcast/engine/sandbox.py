"""A game for trying things out: a rehearsal, a lesson's free play, or a replay's what-if."""

from __future__ import annotations

from rollcast_rules.game.encounter import Encounter
from rollcast_rules.game.state import Game

from .core import Engine
from .history import History


class Sandbox(Engine):
    """An engine with no journal and no overlay, which may therefore start from any game."""

    def __init__(self) -> None:
        super().__init__(Encounter())

    def start_from(self, game: Game) -> None:
        def start() -> None:
            self.history = History(game)
            self.announce_change()

        self.exclusively(start)

    def announce_change(self) -> None:
        """Tell every view and observer that what is shown beside the game has moved on."""
        self._count_revision()
        self._tell_all()
