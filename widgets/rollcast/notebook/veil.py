"""A saved notebook keeps each cell's value and refusal, so those tell nothing of a secret scene or a held result."""

from __future__ import annotations

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from rollcast_rules.base.errors import PublicRefusal, Refused
from rollcast_rules.base.text import in_language, text

from ..engine.core import Engine


def is_veiled(engine: Engine, scene_id: str) -> bool:
    game = engine.game
    scene = game.scenes.get(scene_id)
    return scene_id in game.held or (scene is not None and scene.secret)


class Veil:
    """Covers an answer if its scene was secret or held when it was asked, or is so by the time that it is shown."""

    def __init__(self, engine: Engine, scene_id: str, notice: str, *, drawn: bool = False) -> None:
        self._engine: weakref.ref[Engine] | None = weakref.ref(engine)
        self._id = scene_id
        self._drawn = drawn or is_veiled(engine, scene_id)
        with in_language(engine.language):
            self._notice = str(text(notice))

    def __getstate__(self) -> dict[str, object]:
        # A pickle has no game to follow.
        return {**vars(self), "_engine": None, "_drawn": self._covers()}

    def _covers(self) -> bool:
        engine = self._engine() if self._engine else None
        return self._drawn or (engine is not None and is_veiled(engine, self._id))

    def over(self, shown: str) -> str:
        return self._notice if self._covers() else shown


class Veiled:
    """A value that `print` shows, and a cell's value may not."""

    _veil: Veil
    _printed: str

    def _behind(self, veil: Veil, printed: object) -> Self:
        vars(self).update(_veil=veil, _printed=str(printed))  # it may be frozen
        return self

    def __str__(self) -> str:
        return self._printed

    def __repr__(self) -> str:
        return self._veil.over(self._printed)


class VeiledText(Veiled, str):
    @classmethod
    def of(cls, words: object, veil: Veil) -> VeiledText:
        return cls(words)._behind(veil, words)

    def __repr__(self) -> str:
        return self._veil.over(repr(self._printed))


@contextmanager
def discreetly(engine: Engine, scene_id: str) -> Iterator[None]:
    """Keep a secret scene's values out of any refusal raised inside, unless it is declared public."""
    try:
        yield
    except Refused as refusal:
        if isinstance(refusal, PublicRefusal) or not is_veiled(engine, scene_id):
            raise
        if refusal.in_secret is None:
            engine.notify("refusal", refusal.message)
        raise PublicRefusal(refusal.in_secret.key if refusal.in_secret else "error.in-secret") from None
