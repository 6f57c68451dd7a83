"""Attacks as sheets, blocks and exports give them, with the damage bonus worked into their dice."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused, shown
from rollcast_rules.base.fields import Document, fold
from rollcast_rules.base.text import Text, notation, text
from rollcast_rules.game.edits import free_name
from rollcast_rules.model.attack import Attack
from rollcast_rules.systems.d100 import CHARACTERISTICS

from .scores import are_scores

_BONUS = r"(?P<half>(?:½|1[/⁄]2|half|demi)[\s-]?)?(?:DB|BD|damage\sbonus|imp(?:act)?)(?P<halved>\s?/\s?2)?"
_ANY_BONUS = re.sub(r"P<[a-z]+>", ":", _BONUS)
_TERM = rf"(?:{_ANY_BONUS}|\d*+[dk]\d++|\d++(?![-.,/⁄]?\d*\w|\s?[%×*]|\sx\s|\sd\d))(?!\w)"
# A dash that opens a line of words is a bullet.
_SIGN = rf"(?:(?!\n-\s\d+\s[a-z])\s?[-+−–]\s?|\splus\s(?={_ANY_BONUS})|\s?\(\+\s?(?={_ANY_BONUS}))"
DAMAGE = rf"(?i:{_TERM}(?:{_SIGN}{_TERM}){{0,20}}+)"
# Call of Cthulhu's damage bonus, by the STR + SIZ that it goes up to. Past these, each 80 adds a d6.
_BONUSES = {64: "-2", 84: "-1", 124: "0", 164: "1d4", 204: "1d6"}


def attack_fields(
    who: str, found: Iterable[tuple[str, object, str]], bonus: str, body: Mapping[str, int], notes: list[Text]
) -> Document:
    """Returns the `attacks` field from each one's name, value and damage, and notes those that can't be read.

    `bonus` is the damage bonus as it is stated. If it is empty, it comes from the characteristics in `body`.
    """
    attacks: dict[str, Document] = {}
    for name, value, written in found:
        # What follows the dice, as in "4D6/2D6/1D6" or "1D6 + burn", is for the GM to apply.
        dice = re.match(rf"(?:\d+\s\((?=\d*[dDk]))?({DAMAGE})\)?", written)
        try:
            damage = _with_bonus(who, dice[1] if dice else written, bonus, body, notes)
            attack = Attack(free_name(name, attacks), value, damage)  # type: ignore[arg-type]
            if len(attacks) == limits.ATTACKS:
                raise Refused("error.too-many", count=len(attacks) + 1, most=limits.ATTACKS)
        except Refused as refusal:
            notes.append(text("roster.unread-attack", who=who, name=shown(name), problem=refusal.message))
            continue
        attacks[fold(attack.name)] = dict(vars(attack))
        if dice and (dice.end() < len(written) or re.search(r"(?i)½|[/⁄] ?2|half|demi", written)):
            place = text("roster.place-cell", place=who, header=attack.name)
            notes.append(
                text("roster.first-number", place=place, written=shown(written), value=notation(attack.damage))
            )
    return {"attacks": list(attacks.values())} if attacks else {}


def _with_bonus(who: str, damage: str, bonus: str, body: Mapping[str, int], notes: list[Text]) -> str:
    if not (found := re.search(rf"(?:\(?\+\s?|plus\s|^){_BONUS}", damage, re.IGNORECASE)):
        return damage
    if not bonus:
        body = {key: body[key] for key in ("con", *CHARACTERISTICS) if key in body}
        if not (body.get("str") and body.get("siz")) or are_scores(body):
            raise Refused("roster.no-damage-bonus")
        bulk = body["str"] + body["siz"]
        bonus = next((each for most, each in _BONUSES.items() if bulk <= most), f"{(bulk - 45) // 80}d6")
        if (note := text("roster.derived-bonus", who=who, bonus=notation(bonus))) not in notes:
            notes.append(note)
    if found["half"] or found["halved"]:  # as Foundry does: half of a d4 is a d2
        bonus = re.sub(r"\d++(?![dDk])", lambda number: str(int(number[0][:9]) // 2), bonus)
    added = "" if re.fullmatch(r"(?i)[-+−–]?0?|none|aucun", bonus) else f"+{bonus.lstrip('+')}"
    return (damage[: found.start()] + added + damage[found.end() :]).strip("+ ") or "0"
