"""The choices that are open to others than the GM. Each has a token, which nothing hidden changes."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import in_language, text
from rollcast_rules.dice.faces import Die
from rollcast_rules.model.choice import ROLL, Choice, Option
from rollcast_rules.rolls.second_chances import LUCK, open_to
from rollcast_rules.rolls.sheet_order import sheet_values, usual_difficulty
from rollcast_rules.systems import DiceSystem, Try

from .aired import Aired, AiredScene, Ask

_SALT = secrets.token_bytes(16)


class Offer(NamedTuple):
    token: str
    choice: Choice
    dice: Callable[[Option], Sequence[Die | None]]  # an option's, with None for each that is not the chooser's own
    scene: AiredScene | None = None
    ask: Ask | None = None


def in_scenes(aired: Aired) -> Iterator[Offer]:
    for scene in aired.scenes:
        if not scene.held and (choice := scene.choice):
            # Phones' steps are counted past an undo, so that a second tap can't play again what the GM took back.
            token = _token(scene.serial, choice.what, [each.key for each in choice.options], scene.moves)
            token = _token(token, aired.steps_by.get(f"scene:{scene.id}", 0))
            yield Offer(token, choice, lambda option, s=scene, who=choice.who: s.own_dice(option, who), scene)  # type: ignore[misc]


def asked_of(aired: Aired, character: str) -> Offer | None:
    """Returns the latest roll that the GM has openly asked of this character, if they have still to make it."""
    ask = next((each for each in reversed(aired.asks) if each.attempt.character == character), None)
    if ask is None:
        return None
    attempt, token = ask.attempt, _token("asked", ask.serial, character, aired.steps_by.get(f"seat:{character}", 0))
    option = Option(ROLL.key, ROLL.label, "answer_check", {"number": ask.number, "who": attempt.who})
    return Offer(token, Choice("roll", attempt.who, (option,)), lambda _option: attempt.dice, ask=ask)


def after_failure(aired: Aired, character: str) -> Offer | None:
    """Returns Push and Luck for this character's last roll outside a scene."""
    last, name = aired.last_tries.get(character), aired.players[character].name
    offer = last and _second_chances(aired, character, last.attempt, {"number": last.number, "who": name})
    return offer and offer._replace(ask=last)


def in_place_of_retry(aired: Aired, character: str, retry: Offer) -> Offer:
    """Returns Push and Luck for a check that this character has just failed, or else the scene's own offer."""
    failed = retry.scene and retry.scene.last_try
    offer = failed and _second_chances(aired, character, failed, {})
    return offer._replace(token=_token(retry.token, "second"), scene=retry.scene) if offer else retry


def _second_chances(aired: Aired, character: str, failed: Try, args: Document) -> Offer | None:
    own, options = aired.players[character], []
    for verb, second in () if failed.ruling else open_to(failed, own, aired.allowed):
        key, name, note = "push", text("second.push"), text("second.push-note")
        if price := second.luck_spent:
            key, name = "luck", text("second.spend", count=price)
            note = text("second.spend-note", left=own.pools[LUCK] - price)
        options.append(Option(key, name, verb, args, note))
    # Not the telling's serial: a friend's push of the same roll would make this offer stale.
    token = _token("second", failed.skill, failed.faces, character, aired.steps_by.get(f"seat:{character}", 0))
    choice, dice = Choice("second", own.name, tuple(options)), failed.system.dice(failed)
    return Offer(token, choice, lambda option: dice if option.key == "push" else ()) if options else None


def on_sheet(aired: Aired, character: str, language: str) -> Offer:
    """Returns the rolls of a player's sheet. Only the GM sets a difficulty, so each has none, or the usual one."""
    own, rules, options, dice = aired.players[character], aired.rules, [], {}
    for system, key, value in sheet_values(own, rules):
        title, usual = system.title(key), usual_difficulty(system, rules)
        verb, order = "check", {"who": [own.name], "value": key, "difficulty": usual}
        if written := system.as_notation(value):
            with in_language(language):
                verb, order = "roll_dice", {"dice": written, "who": own.name, "label": str(title)}
        options.append(Option(sheet_key(system, key), title, verb, order))
        dice[options[-1].key] = system, key, system.difficulty(usual, rules)

    def dice_of(option: Option) -> Sequence[Die]:
        system, key, difficulty = dice[option.key]
        return system.try_of(own, key, difficulty, rules).dice

    token = _token("sheet", character, aired.steps_by.get(f"seat:{character}", 0))
    return Offer(token, Choice("sheet", own.name, tuple(options)), dice_of)


def sheet_key(system: DiceSystem, key: str) -> str:
    return f"{system.name}-{key}"


def _token(*known: object) -> str:
    return hashlib.blake2s(repr(known).encode(), key=_SALT, digest_size=12).hexdigest()
