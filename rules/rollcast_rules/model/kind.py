"""The part of a kind's registration that the rules read. `rollcast.SceneKind` adds how the kind is shown."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from ..base.fields import Fields
from ..base.text import Entry
from ..dice.faces import Dice
from .cache import Cache
from .knob import Knob
from .odds import Odds, Outlook
from .scene import Scene, Step, Verb


@dataclass(frozen=True, kw_only=True, eq=False)
class KindRules:
    scene: type[Scene]
    verbs: Mapping[str, Callable[[Any, Fields, Dice], Step]]
    text: Mapping[str, Mapping[str, Entry]] = field(default_factory=dict)  # by language, then by key
    # However long they take. They are worked out in the background, unless `ready_odds` has them at hand.
    odds: Callable[[Any], Outlook | float | None] | None = None
    ready_odds: Callable[[Any], Outlook | float | None] | None = None
    knobs: Callable[[Any], Mapping[str, Knob]] = lambda _scene: {}
    # For a kind whose odds are dear: quicker ones to search by, and the work that they took.
    sketch: Callable[[Any, Cache], tuple[Odds, float]] | None = None
    # A short cut to the odds without the choices. It returns None where it does not apply.
    odds_alone: Callable[[Any], Odds | None] = lambda _scene: None
    # A bounded estimate to show until the odds are worked out. It returns None where they will not take long.
    first_odds: Callable[[Any], Outlook | None] | None = None
    free_knob: str | None = None  # a knob whose every setting is read from one solve

    @property
    def name(self) -> str:
        """The word that stands for this kind in an encounter file."""
        return self.scene.kind

    def verb(self, name: str) -> Verb:
        """Returns the verb of this name, as a `Verb` even if it was given as a plain function."""
        found = self.verbs[name]
        return found if isinstance(found, Verb) else Verb(found)


def lazy_function(module: str, function: str) -> Callable[..., Any]:
    """A function whose module is imported when it is first called."""
    return lambda *args: getattr(import_module(module), function)(*args)
