"""All that a player's phone gets: what aired, their own character as last told, and their own choices."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from rollcast_rules.base.text import text
from rollcast_rules.model.character import Character, pool_label
from rollcast_rules.model.choice import ROLL, Choice
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.odds import Odds, Outlook
from rollcast_rules.rolls.sheet_order import sheet_values
from rollcast_rules.systems import systems_at

from ..engine.aired import Look
from ..engine.assets import Assets
from ..engine.offers import Offer, sheet_key
from .audience import AudienceView, Broadcast, broadcast_view
from .common import DieView, PortraitView, PricedOption, dice_view, priced_option
from .portraits import portrait_view


class SeatOption(PricedOption):
    dice: list[DieView]  # those that the player may type


class SeatChoice(TypedDict):
    token: str
    what: str
    about: str
    chanceOf: str
    options: list[SeatOption]


class SheetLine(TypedDict):
    key: str  # of the option that rolls it
    name: str
    value: str


class Sheet(TypedDict):
    name: str
    portrait: PortraitView
    pools: list[SheetLine]
    values: list[SheetLine]


class SeatView(TypedDict):
    page: Literal["seat"]
    audience: AudienceView
    sheet: Sheet
    choices: list[SeatChoice]


def seat_view(broadcast: Broadcast, own: Character, offers: Sequence[Offer]) -> SeatView:
    return {
        "page": "seat",
        "audience": broadcast_view(broadcast),
        "sheet": _sheet(broadcast.assets, own, broadcast.aired.rules),
        "choices": [_choice(broadcast, each) for each in offers],
    }


def _choice(broadcast: Broadcast, offered: Offer) -> SeatChoice:
    outlook = offered.scene.outlook(broadcast.odds.get) if offered.scene else None
    about, prices = _prices(offered, outlook)
    shown = seat_choice(offered.choice, offered.token, about, prices, outlook)
    if broadcast.aired.seat_dice:
        for option, own in zip(offered.choice.options, shown["options"], strict=True):
            own["dice"] = dice_view(filter(None, offered.dice(option)))
    return shown


def seat_choice(
    choice: Choice, token: str, about: str, prices: Mapping[str, Odds], outlook: Outlook | None
) -> SeatChoice:
    """Returns a choice as a phone shows it, with no dice to type."""
    options: list[SeatOption] = [{**priced_option(each, prices, outlook), "dice": []} for each in choice.options]
    return {"token": token, "what": choice.what, "about": about, "chanceOf": str(choice.chance_of), "options": options}


def _prices(offered: Offer, outlook: Outlook | None) -> tuple[str, Mapping[str, Odds]]:
    """Returns what a choice is about, and the odds of its options as far as they are on air."""
    if ask := offered.ask:
        return str(ask.title), dict.fromkeys((ROLL.key, "push"), Odds(ask.chance)) if ask.chance is not None else {}
    if offered.scene is None:
        return "", {}
    own = {e.key: Odds(e.chance) for e in offered.choice.options if e.chance is not None and offered.scene.shows_odds}
    solved = {ROLL.key: outlook.odds, "push": outlook.odds, **outlook.choices} if outlook else {}
    return str(offered.scene.name), own | solved


def _sheet(assets: Assets, character: Character, rules: HouseRules) -> Sheet:
    def line(key: str, name: object, value: object) -> SheetLine:
        return {"key": key, "name": str(name), "value": str(value)}

    percent, _ = systems_at(rules)
    values = (each for each in sheet_values(character, rules) if each[0] != percent or each[1] not in character.pools)
    numbers = {key: getattr(character, key) for key in ("move", "pace", "fatigue")}
    return {
        "name": character.name,
        "portrait": portrait_view(assets, Look.of(character)),
        "pools": [
            line(sheet_key(percent, pool), pool_label(pool), character.written(pool)) for pool in character.all_pools
        ],
        "values": [
            *(
                line(sheet_key(s, key), s.title(key), text("unit.percent", value=n) if s == percent else s.written(n))
                for s, key, n in values
            ),
            *(line("", text(f"field.{key}"), each) for key, each in numbers.items() if each is not None),
        ],
    }
