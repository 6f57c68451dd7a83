"""What was on screen, and when."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.model.scene import Result

from ...engine.aired import Aired, AiredScene, Record, StepStatus
from ...engine.verifiable import ProofMark
from .look import PageLook


class Shot(NamedTuple):
    """A scene as it came on screen, or as it changed from `before`."""

    time: datetime
    rests_on: StepStatus
    scene: AiredScene
    before: AiredScene | None = None
    aired: bool = True  # always so without spoilers
    results: Sequence[Result] | None = None  # None unless it changed by play
    parts: Sequence[AiredScene] = ()  # it was split, and these took its place


class Cut(NamedTuple):
    """Other scenes came on air, or a card that begins a chapter did."""

    time: datetime
    names: Mapping[str, str]  # by id
    rests_on: StepStatus | None = None


@dataclass
class Footage:
    files: set[Path]  # the journal, and the encounters that the game followed
    shots: list[Shot] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)
    screens: dict[datetime, Aired] = field(default_factory=dict)  # by each event's time
    bookmarks: list[tuple[datetime, str]] = field(default_factory=list)
    proofs: dict[int, ProofMark | None] = field(default_factory=dict)  # by step, whether its roll was verifiable
    aired: Record = field(default_factory=lambda: Record((), (), {}))
    whole: Record | None = None  # with spoilers, as are the notes
    notes: dict[str, str] = field(default_factory=dict)
    title: str = ""
    look: PageLook = field(default_factory=PageLook)
