"""The story scene: talk and clues, with who is present and what the GM has prepared. It uses only `rollcast.kit`."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal, Self, TypedDict

from rollcast import kit

HERE = Path(__file__).parent
MOST_PRESENT, MOST_PREPARED = 24, 40


@dataclass(frozen=True, kw_only=True)
class Story(kit.Scene):
    kind: ClassVar[str] = "story"
    SETUP: ClassVar[Mapping[str, object]] = {"present": [], "rolls": [], "cards": []}
    NAMING: ClassVar[tuple[str, ...]] = ("present",)
    PREPARED: ClassVar[Mapping[str, Literal["roll", "card"]]] = {"rolls": "roll", "cards": "card"}

    present: tuple[str, ...]
    rolls: tuple[str, ...]
    cards: tuple[str, ...]

    @classmethod
    def read(cls, given: kit.Fields, cast: kit.Cast, rules: kit.HouseRules) -> Self:
        present = given.get("present", kit.members_of(cast, MOST_PRESENT), ())
        rolls, cards = (given.get(key, kit.list_of(kit.prose(260), MOST_PREPARED), ()) for key in cls.PREPARED)
        cast = kit.only(cast, *present)
        return cls(**kit.read_common(given), cast=cast, rules=rules, present=present, rolls=rolls, cards=cards)

    @property
    def outcome(self) -> None:
        return None  # it lasts until the GM moves on


class StoryGraphic(TypedDict):
    present: list[str]


def graphic(story: Story, *, secret: bool, **_: object) -> StoryGraphic:
    """In a secret story, viewers are not told who is there besides the players."""
    return {"present": [name for name in story.present if story.character(name).player or not secret]}


def summary(view: Any) -> kit.Phrase:
    return kit.text("story.present", who=tuple(view["present"])) if view["present"] else ""


STORY = kit.SceneKind(
    scene=Story,
    verbs={},
    graphic=graphic,
    pictured=lambda view: view["present"],
    summary=summary,
    preset=lambda cast, _rules: {"present": [each.name for each in cast.values() if each.player][:MOST_PRESENT]},
    text=json.loads((HERE / "text.json").read_text("utf-8")),
    script=HERE.parent.parent / "static" / "kinds" / "story.js",
    styles=HERE.parent.parent / "static" / "kinds" / "story.css",
)
