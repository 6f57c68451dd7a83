"""A scene's open choice, as users hold it."""

from __future__ import annotations

from dataclasses import dataclass

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.text import in_language, text
from rollcast_rules.model.choice import Option
from rollcast_rules.model.scene import Scene

from ..engine.core import Engine
from .veil import Veil, Veiled, VeiledText


class _Keys(Veiled, tuple[str, ...]):
    """Even their number can tell of a secret."""


@dataclass(frozen=True, repr=False)
class OpenChoice(Veiled):
    """`who` picks one of `options`, which are keys for `choose`. As a cell's value it shows no secret."""

    who: str
    options: tuple[str, ...]


def choice_of(engine: Engine, scene_id: str) -> OpenChoice | None:
    scene = _unless_held(engine, scene_id)
    choice = scene.choice if scene else None
    if scene is None or choice is None:
        return None
    veil = Veil(engine, scene_id, "choice.withheld", drawn=scene.secret)
    keys = tuple(option.key for option in choice.options)
    options = _Keys(VeiledText.of(key, veil) for key in keys)._behind(veil, keys)
    with in_language(engine.language):
        printed = text("choice.open" if choice.who else "choice.anyone", who=choice.who, options=keys)
        return OpenChoice(VeiledText.of(choice.who, veil), options)._behind(veil, printed)


def option_of(engine: Engine, scene_id: str, key: object) -> Option:
    scene = _unless_held(engine, scene_id)
    if scene is None:
        raise Refused("error.held")
    if not scene.secret:
        return scene.option(key)
    choice = scene.choice
    option = choice.named(key) if choice else None
    if option is None or option.key not in scene.option_keys:  # the usual refusals say what is on offer, and why
        raise Refused("error.option-secret")
    return option


def _unless_held(engine: Engine, scene_id: str) -> Scene | None:
    """What a held scene asks next would give its result away."""
    game = engine.game
    if scene_id not in game.scenes:
        raise Refused("error.scene-gone")
    return None if scene_id in game.held else game.scenes[scene_id]
