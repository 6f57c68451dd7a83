"""One step of a lesson, already played."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rollcast_rules.base.text import Phrase
from rollcast_rules.kinds.odds import outlook
from rollcast_rules.model.odds import Outlook

from .actions import Beat
from .wording import Wording


@dataclass(frozen=True)
class LessonStep:
    title: Wording
    text: Wording
    question: Wording
    answer: Wording
    scene_id: str | None
    ask: str | None
    within: int  # how many points off a prediction may be
    chart: str | None
    before: Beat
    after: Beat

    @property
    def scene(self) -> Any:
        """The scene as the question finds it."""
        return self.before.game.scenes[self.scene_id] if self.scene_id else None

    @property
    def ending(self) -> Any:
        return self.after.game.scenes[self.scene_id] if self.scene_id else None

    @property
    def rolls_on_reveal(self) -> bool:
        return self.after is not self.before

    @property
    def has_reveal(self) -> bool:
        return self.ask is not None or self.rolls_on_reveal

    @property
    def choices(self) -> dict[str, Phrase]:
        return {option.key: option.label for option in self.scene.choice.options}

    @cached_property
    def outlook(self) -> Outlook | None:
        return outlook(self.scene) if self.scene else None

    def blank(self, key: str) -> str | None:
        """Returns what {chance} or {best} stands for."""
        if (priced := self.outlook) and key == "chance":
            return str(priced.odds)
        return str(self.choices[priced.best]) if priced and priced.best else None
