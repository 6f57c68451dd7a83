"""What a kind of scene offers for tuning."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..base.fields import Document
from ..base.text import Text


@dataclass(frozen=True)
class Setting:
    """One position of a knob. A `size` of 1 is about the smallest change that a table would notice; 0 is none.

    `scene_changes` are the scene's new fields, and `character_changes` are those of each character, by name.
    """

    size: float
    description: Text
    scene_changes: Document = field(default_factory=dict)
    character_changes: dict[str, Document] = field(default_factory=dict)


# A knob's positions for a scene, its present one among them, in an order along which the odds only rise or only fall.
# Its name is the text `odds.knob.<key>`, unless it has a `label`.
Knob = Callable[[Any], Sequence[Setting]]
