"""Pieces that every kind's view is made of."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain, repeat
from typing import Literal, NotRequired, TypeAlias, TypedDict

from rollcast_rules.base.text import OWN_KEYS, Phrase, text
from rollcast_rules.dice.faces import Die
from rollcast_rules.model.choice import Option
from rollcast_rules.model.odds import Odds, Outlook
from rollcast_rules.model.scene import Scene
from rollcast_rules.systems import Try

from ..engine.verifiable import ProofMark

_SHAPES: dict[object, int | Literal["tens", "units"]] = {range(0, 100, 10): "tens", range(10): "units", range(-1, 2): 0}


class Key(TypedDict):
    key: str


# A catalogue key, which each page looks up for itself, or a user's own text.
Label: TypeAlias = Key | str


class OddsView(TypedDict):
    chance: float
    margin: float | None  # set for an estimate
    policy: str | None


class OutlookView(TypedDict):
    odds: OddsView
    choices: dict[str, OddsView]
    best: str | None
    endings: dict[str, tuple[float, float]]  # the chances of an escape and of a capture on this turn


class PricedOption(TypedDict):
    """An option as others than the GM see it."""

    key: str
    label: str
    note: str
    odds: OddsView | None  # where they are on air
    endings: tuple[float, float] | None  # the chances of an escape and of a capture on this turn


class PortraitView(TypedDict):
    picture: str | None  # an asset's id
    short: str | None
    colour: str | None
    problem: NotRequired[str]  # for the GM


class Graphic(TypedDict):
    kind: str
    name: str
    secret: bool
    step: float  # rises with each public roll, which is the cue to tumble the dice
    over: bool
    mark: NotRequired[ProofMark | None]
    portraits: NotRequired[dict[str, PortraitView]]  # by name; the GM's pages have the whole cast's instead
    code: NotRequired[str]  # which script draws it, unless the page has its own; empty if its Python failed
    told: NotRequired[str]  # its state in words


class DieView(TypedDict):
    name: str
    owner: str
    faces: list[int]


class DrawnDie(TypedDict):
    sides: int | Literal["tens", "units"]  # 0 for a Fate die
    face: int | None  # until it is rolled
    dropped: bool


class ThrowView(TypedDict):
    """A try's dice and what came of them, as a page draws them."""

    dice: list[DrawnDie]
    result: int | None
    level: str | None
    accent: str  # the level, or a natural 20, in words
    value: int | None


class Switches(TypedDict):
    """How the GM's next roll is made. Never for the audience."""

    hold: bool
    real_dice: bool
    tray_visibility: str
    secret_rolls: bool


class Download(TypedDict):
    name: str
    content: str
    type: str


def graphic(scene: Scene, *, secret: bool, step: int, over: bool) -> Graphic:
    return {"kind": scene.kind, "name": scene.name, "secret": secret, "step": step, "over": over}


def label_view(phrase: Phrase) -> Label:
    """Returns a phrase's key. Pages have only rollcast's own text, so a registered system's is written out."""
    return str(phrase) if isinstance(phrase, str) or phrase.key not in OWN_KEYS else {"key": phrase.key}


def label_phrase(label: Label) -> Phrase:
    return label if isinstance(label, str) else text(label["key"])


def dotted(*details: object) -> str:
    """Returns details on one line, without those that are empty."""
    return " · ".join(words for each in details if each and (words := str(each)))


def dice_view(dice: Iterable[Die]) -> list[DieView]:
    return [{"name": str(die.name), "owner": str(die.owner), "faces": list(die.faces)} for die in dice]


def odds_view(odds: Odds) -> OddsView:
    return {"chance": odds.chance, "margin": odds.margin, "policy": str(odds.policy) if odds.policy else None}


def priced_option(option: Option, prices: Mapping[str, Odds], outlook: Outlook | None) -> PricedOption:
    return {
        "key": option.key,
        "label": str(option.label),
        "note": str(option.note),
        "odds": odds_view(prices[option.key]) if option.key in prices else None,
        "endings": outlook.endings.get(option.key) if outlook else None,
    }


def outlook_view(outlook: Outlook | None) -> OutlookView | None:
    if outlook is None:
        return None
    choices = {key: odds_view(odds) for key, odds in outlook.choices.items()}
    return {"odds": odds_view(outlook.odds), "choices": choices, "best": outlook.best, "endings": dict(outlook.endings)}


def drawn_dice(attempt: Try) -> list[DrawnDie]:
    """Returns a try's dice in any system, as `TryDice` draws them. They are blank until they are rolled."""
    dropped = attempt.system.dropped(attempt)
    return [
        {"sides": _SHAPES.get(die.faces, len(die.faces)), "face": face, "dropped": place in dropped}
        for place, (die, face) in enumerate(zip(attempt.handful, chain(attempt.faces, repeat(None)), strict=False))
    ]


def throw_view(roll: Try) -> ThrowView | None:
    """Returns a try as plain data for a graphic, or None if it has not been rolled."""
    if roll.grade is None:
        return None
    return {
        "dice": drawn_dice(roll),
        "result": roll.total,
        "level": roll.level,
        "accent": str(roll.system.accent(roll)),
        "value": roll.value,
    }
