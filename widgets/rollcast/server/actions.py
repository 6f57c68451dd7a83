"""What a hardware button can do. Each action is a path, and acts on the first scene on air that it fits."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable
from functools import cache, partial
from typing import TypeAlias
from urllib.parse import quote

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused, problem_of
from rollcast_rules.base.fields import fold
from rollcast_rules.base.text import Text, signed_or_zero, text
from rollcast_rules.kinds.registry import KINDS
from rollcast_rules.kinds.tally.state import PICKS
from rollcast_rules.model.choice import ROLL, Choice, Option
from rollcast_rules.model.obstacles import RISKS

from ..engine.core import Engine

Action: TypeAlias = Callable[[Engine], object]
_WITH_OWN_PATHS = ("risk", "way", "tie")
_BREAKS = (5, 10, 15)  # minutes: those that the dashboard lists
REPEATABLE = ("blank/on", "blank/off")  # a second press changes nothing, and the first must never be ignored


def action_at(path: str) -> Action | None:
    if listed := _listed().get(path):
        return listed[1]
    if way := re.fullmatch(rf"way/(\D[^/]{{0,{limits.NAME}}})", path):
        return partial(_take, _is_way, way[1])
    if key := re.fullmatch(rf"choose/(.{{1,{limits.NAME}}})", path):
        return partial(_take, lambda choice: choice.named(key[1]), key[1])
    if card := re.fullmatch(rf"card/(.{{1,{limits.FILE_NAME}}})", path):
        return _command("show_card", name=card[1])
    if minutes := re.fullmatch(r"break/([1-9]\d{0,2})", path, re.ASCII):
        return _command("show_card", countdown=60 * int(minutes[1]))
    return None


def carry_out(action: Action, path: str, engine: Engine, is_wanted: Callable[[], bool] = lambda: True) -> int:
    """Carry out a button's press, and return an HTTP status. Only the GM is told why one failed: it may be secret."""

    def press() -> int:
        if not is_wanted():
            return 404
        action(engine)
        return 200

    try:
        status = engine.exclusively(press)
    except Refused as refusal:
        engine.notify("action", text("notice.action", action=path, problem=refusal.message))
        return 409
    except Exception as error:  # it may come from a user's own observer
        logging.getLogger("rollcast").exception("An HTTP action failed")
        engine.notify("action", text("error.unexpected", problem=problem_of(error)))
        return 500
    engine.notify("action", None)
    return status


def action_list(engine: Engine) -> dict[str, object]:
    """Returns the actions' names by path: the fixed ones, and one for each card and option of the game's own."""
    names: dict[str, object] = {path: name for path, (name, _) in _listed().items()}
    for scene_id in engine.game.scenes:
        choice = engine.game.public(scene_id).choice
        if choice and choice.what not in _WITH_OWN_PATHS and choice.listed != (ROLL,):
            names |= {f"choose/{quote(option.key, safe='')}": option.label for option in choice.listed}
    for number, card in enumerate(engine.game.source.cards, 1):
        # By name where that is safe in an address, so that a button outlasts a change of order.
        alone = sum(fold(each.label) == fold(card.label) for each in engine.game.source.cards) == 1
        key = card.label if alone and re.fullmatch(r"\w[\w .'’-]*", card.label) and card.label != "off" else number
        names[f"card/{quote(str(key), safe='')}"] = text("action.card", name=card.label)
    return names


@cache
def _listed() -> dict[str, tuple[Text, Action]]:
    return {
        "roll": (text("action.roll"), _roll),
        "reveal": (text("action.reveal"), _reveal),
        **{f"risk/{n}": (text("action.risk", risk=signed_or_zero(n)), partial(_take, _is_risk, str(n))) for n in RISKS},
        **{f"way/{n}": (text("action.way", number=n), partial(_take, _is_way, n)) for n in range(1, limits.WAYS + 1)},
        **{f"tie/{pick}": (text(f"action.tie-{pick}"), partial(_take, _is_tie, pick)) for pick in PICKS},
        "next-scene": (text("action.next-scene"), Engine.next_scene),
        "undo": (text("action.undo"), _command("undo")),
        **{f"break/{n}": (text("action.break", minutes=n), _command("show_card", countdown=60 * n)) for n in _BREAKS},
        "stats": (text("action.stats"), _command("show_stats")),
        "mark": (text("action.mark"), _command("mark")),
        "card/off": (text("action.card-off"), _command("hide_card")),
        "party-bar": (text("action.party-bar"), partial(_toggle, "party_bar")),
        "party-bar/update": (text("action.party-update"), _command("update_party")),
        "blank": (text("action.blank"), partial(_toggle, "blank")),
        "blank/on": (text("action.blank-on"), _command("set_stage", blank=True)),
        "blank/off": (text("action.blank-off"), _command("set_stage", blank=False)),
    }


def _take(fits: Callable[[Choice], object], key: int | str, engine: Engine) -> None:
    """Take an option, by its name or by its place from 1, in the first scene on air whose open choice fits."""
    game, held_kinds = engine.game, set()
    for scene_id in engine.on_air:
        scene = game.scenes[scene_id]
        if scene_id in game.held:
            held_kinds.add(scene.kind)
        # A held scene keeps its place among its kind, whatever it asks next: passing it by would give its result away.
        elif scene.kind not in held_kinds and (choice := scene.choice) and fits(choice):
            numbered: dict[int | str, Option] = dict(enumerate(choice.listed, 1))
            option = numbered.get(key) or choice.named(key) or choice.option(key)
            engine.command(option.command, scene_id, option.args)
            return
    raise Refused("error.held" if held_kinds else "action.no-scene")


def _is_way(choice: Choice) -> bool:
    return choice.what in ("way", "exit")


def _is_tie(choice: Choice) -> bool:
    return choice.what == "tie"


def _is_risk(choice: Choice) -> bool:
    if _is_way(choice):  # a press too many must not roll for the chase beside it
        raise choice.waiting()
    return choice.what == "risk"


def _roll(engine: Engine) -> None:
    game = engine.game
    playable = (each for each in engine.on_air if KINDS[game.scenes[each].kind].verbs)  # which a story is not
    scene_id = next((each for each in playable if each in game.held or not game.scenes[each].over), None)
    if scene_id is None:
        raise Refused("action.no-scene")
    if scene_id in game.held:
        raise Refused("error.held")
    choice = game.scenes[scene_id].choice
    option = choice.unasked() if choice else ROLL  # with no choice, the roll's refusal says why
    engine.command(option.command, scene_id, option.args)


def _reveal(engine: Engine) -> None:
    held = [scene_id for scene_id in engine.on_air if scene_id in engine.game.held]
    if not held:
        raise Refused("error.nothing-held")
    engine.command("reveal", held[0])


def _command(verb: str, **args: object) -> Action:
    return lambda engine: engine.command(verb, args=args)


def _toggle(key: str, engine: Engine) -> None:
    engine.command("set_stage", args={key: not getattr(engine.history.air, key)})
