"""The prepared rolls and cards that scenes name."""

from __future__ import annotations

from collections.abc import Iterator

from ..base.errors import Refused
from ..base.fields import fold, unknown
from ..base.text import Text, text
from ..model.scene import Scene
from ..model.screen_card import prepared_card
from ..rolls import DiceOrder, SavedCheck
from .state import Game


def named_by(scene: Scene, sort: str) -> list[str]:
    """Returns the names of a scene's prepared rolls or cards."""
    return [name for key, own in scene.PREPARED.items() if own == sort for name in getattr(scene, key)]


def saved_roll(game: Game, name: str) -> DiceOrder | SavedCheck:
    saved = game.saved_rolls
    if not isinstance(name, str) or fold(name) not in saved:
        raise unknown("saved-roll", name, (each.name for each in saved.values()))
    return saved[fold(name)]


def unprepared(game: Game) -> Iterator[tuple[str, Text]]:
    """Yields each scene that names a roll or a card which the game lacks, by id, with the fix.

    That keeps no file from opening, since a roll may come from an import, and a card is known by its words.
    """
    known = {*game.source.rolls, *game.imported_rolls}
    for scene_id, scene in game.scenes.items():
        try:
            for name in named_by(scene, "roll"):
                if fold(name) not in known:
                    saved_roll(game, name)
            for name in named_by(scene, "card"):
                prepared_card(game.source.cards, name)
        except Refused as refusal:
            yield scene_id, text("kinds.not-prepared", scene=scene.name, problem=refusal.message)
