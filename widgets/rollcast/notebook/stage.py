"""What a table shows its audience besides play: the blank, the look, cards and the party bar."""

from __future__ import annotations

import os
from typing import Any

from ..engine.game_file import GameFile
from ..files.beside import name_beside
from .traits import GameTrait, GameTraits


def _setting(key: str, unset: object = None) -> GameTrait[Any]:
    return GameTrait(
        lambda self: getattr(self._engine.history.air, key),
        lambda self, value: self._engine.command("set_stage", args={key: unset if value is None else value}),
    )


class StageControls(GameTraits):
    """A table's control of what its audience sees.

    You can set whether the overlay is `blank`, its `layout`, `theme` and `overlay_language`, whether it has `sounds`,
    `captions`, `scene_titles` and the `party_bar`, and that bar's `party_pools`. You can read the names of the prepared
    `cards`, and of the scenes that are `on_air`.
    """

    _file: GameFile

    blank: GameTrait[bool] = _setting("blank")
    layout: GameTrait[str] = _setting("layout")
    theme: GameTrait[str] = _setting("theme")
    sounds: GameTrait[bool] = _setting("sounds")
    captions: GameTrait[bool] = _setting("captions")
    party_bar: GameTrait[bool] = _setting("party_bar")
    party_pools: GameTrait[tuple[str, ...]] = _setting("party_pools", unset=())
    overlay_language: GameTrait[str | None] = _setting("language")
    scene_titles: GameTrait[bool] = GameTrait(
        lambda self: bool(self._engine.history.air.scene_titles),
        lambda self, on: self._engine.command("set_stage", args={"scene_titles": on}),
    )
    cards: GameTrait[tuple[str, ...]] = GameTrait(
        lambda self: tuple(each.label for each in self._engine.game.source.cards)
    )
    on_air: GameTrait[tuple[str, ...]] = GameTrait(
        lambda self: tuple(self._engine.game.scenes[each].name for each in self._engine.on_air)
    )

    def update_party_bar(self) -> None:
        """Tell viewers and players every change of a pool that was waiting for a reveal or for its scene."""
        self._engine.command("update_party")

    def show_card(
        self,
        title: str | None = None,
        text: str | None = None,
        image: str | os.PathLike[str] | None = None,
        countdown: float | str | None = None,
        *,
        name: str | int | None = None,
        place: str | None = None,
    ) -> None:
        """Fill the screen with a card until `hide_card()`. Viewers see nothing of what is played under it.

        `image` is a picture in the encounter's folder, and `countdown` is in seconds, or as "5:00". `name` picks one of
        the encounter file's `cards`, whose own values stand for those that are left out. With `place="corner"`
        it is shown in a corner, and play goes on beside it. `place="full"` is the whole screen.
        """
        engine = self._engine
        if isinstance(image, str | os.PathLike):
            image = name_beside(engine.assets.folder, image)
        content = {"title": title, "text": text, "image": image, "countdown": countdown, "place": place}
        engine.command("show_card", args={**content, "name": name})
        engine.assets.catch_up()

    def show_stats(self) -> None:
        """Fill the screen with the closing card, which has the players' `stats()`, until `hide_card()`."""
        self._engine.command("show_stats")

    def mark(self, note: str | None = None) -> None:
        """Flag this moment for the recap, which lists it with its `note`. Viewers see nothing of it."""
        self._engine.command("mark", args={} if note is None else {"note": note})

    def hide_card(self) -> None:
        """Take the card off the screen, so that viewers see the game again."""
        self._engine.command("hide_card")
