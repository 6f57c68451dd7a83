"""A scene's open choice, as the GM's buttons need it."""

from __future__ import annotations

from contextlib import suppress
from typing import TypedDict

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, Fields
from rollcast_rules.dice.faces import Dice
from rollcast_rules.kinds.registry import KINDS
from rollcast_rules.model.character import Character
from rollcast_rules.model.choice import Option
from rollcast_rules.model.scene import Scene
from rollcast_rules.rolls import telling
from rollcast_rules.rolls.second_chances import open_to
from rollcast_rules.systems import Try

from .common import DieView, dice_view


class TryOffer(TypedDict):
    """What the GM can still do with a try: roll it, push it or spend Luck on it."""

    verb: str
    label: str
    handfuls: dict[str, list[DieView]]


class OptionView(TypedDict):
    key: str
    label: str
    verb: str
    args: Document
    chance: float | None
    handfuls: dict[str, list[DieView]]  # the dice that real ones would stand in for


class ChoiceView(TypedDict):
    what: str
    who: str
    options: list[OptionView]


def choice_view(scene: Scene, *, with_dice: bool) -> ChoiceView | None:
    """Returns the open choice. `with_dice` tries each option's verb out to learn its dice."""
    choice = scene.choice
    if choice is None:
        return None
    options: list[OptionView] = [
        {
            "key": each.key,
            "label": str(each.label),
            "verb": each.command,
            "args": each.args,
            "chance": each.chance,
            "handfuls": _handfuls(scene, each) if with_dice else {},
        }
        for each in choice.options
    ]
    return {"what": choice.what, "who": choice.who, "options": options}


def _handfuls(scene: Scene, option: Option) -> dict[str, list[DieView]]:
    if option.dice is not None:
        return {"faces": dice_view(option.dice)}
    dice = Dice.middling()
    with suppress(Refused):
        KINDS[scene.kind].verb(option.verb)(scene, Fields(option.args), dice)
    return {name: dice_view(each) for name, each in dice.handfuls.items()}


def second_chances(failed: Try, roller: Character | None, allowed: list[str]) -> list[TryOffer]:
    return [
        {"verb": verb, "label": str(telling.offer(second)), "handfuls": {"faces": dice_view(second.dice)}}
        for verb, second in open_to(failed, roller, allowed)
    ]
