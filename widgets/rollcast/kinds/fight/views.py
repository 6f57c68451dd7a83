"""A fight as viewers see it, and as the GM does. Nothing of a non-player's hit points is in the graphic."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypedDict

from rollcast import kit
from rollcast.kit import ThrowView, text

from .blow import Blow, Side, title_of
from .state import Fight
from .verbs import verdict


class FighterView(TypedDict):
    name: str
    player: bool
    tag: str
    state: Literal["turn", "waiting", "out", "late"]


class SideView(TypedDict):
    who: str
    title: str
    throw: ThrowView | None
    succeeded: bool


class BlowView(TypedDict):
    target: str
    sides: list[SideView]
    needed: int | None  # by an attack that nobody opposes
    hurt: bool
    verdict: str


class FightGraphic(TypedDict):
    step: int
    round: int
    fighters: list[FighterView]
    blow: BlowView | None


class FighterRow(TypedDict):
    name: str
    hp: str
    down: bool
    skipped: bool
    score: int | None
    guard: str  # their armour and defence, in words
    reply: str
    replies: list[tuple[str, str]]  # each one's key and label


class FightControls(TypedDict):
    rows: list[FighterRow]
    attacks: list[tuple[str, str]]  # likewise
    bonus: int
    damage: int | None
    verdict: str  # of the latest blow


def graphic(fight: Fight, *, secret: bool, **_: object) -> FightGraphic:
    def fighter(name: str) -> FighterView:
        who, playing = fight.character(name), not (fight.over or fight.unplaced)
        view: FighterView = {"name": name, "player": who.player, "tag": fight.tags.get(name, ""), "state": "waiting"}
        if name not in fight.order:
            view["state"] = "late"
        elif playing and name == fight.turn:
            view["state"] = "turn"
        elif name in fight.skipped or (who.player and fight.rules.is_down(who)):
            view["state"] = "out"
        return view

    fighters = [fighter(name) for name in dict.fromkeys((*fight.order, *fight.late))]
    blow = _blow(fight.last, secret) if fight.last and fight.struck else None
    return {"step": fight.blows, "round": fight.round, "fighters": fighters, "blow": blow}


def _blow(blow: Blow, secret: bool) -> BlowView:
    def side(own: Side) -> SideView:
        throw = kit.throw_view(own.attempt.in_secret() if secret else own.attempt)
        return {"who": own.attempt.who, "title": str(own.title), "throw": throw, "succeeded": own.succeeded}

    return {
        "target": blow.target,
        "sides": [*map(side, blow.sides)],
        "needed": None if secret or blow.sides[1:] else blow.sides[0].attempt.needed,
        "hurt": blow.hurt is not None,
        "verdict": str(verdict(blow)),
    }


def summary(view: Any) -> kit.Phrase:
    if blow := view["blow"]:
        who, attack = (blow["sides"][0][key] for key in ("who", "title"))
        return text("fight.told-blow", who=who, attack=attack, target=blow["target"], verdict=blow["verdict"])
    turn = [each["name"] for each in view["fighters"] if each["state"] == "turn"]
    if turn:
        return text("fight.told-turn", n=view["round"], who=turn[0])
    return text("fight.told-end", count=view["round"]) if view["over"] else text("fight.told-start")


class FightWording(kit.RecapWording[Any]):
    def tell_step(self, before: Any, after: Any, results: Sequence[kit.Result]) -> list[kit.Phrase]:
        """Changed damage is not a second blow."""
        if results and before["step"] == after["step"] and before["blow"] and after["blow"]:
            return [text("fight.told-changed", verdict=after["blow"]["verdict"])]
        return super().tell_step(before, after, results)


def controls(fight: Fight) -> FightControls:
    def row(name: str) -> FighterRow:
        who, own = fight.character(name), fight.fighter(name)
        alike = own.system == fight.fighter(fight.turn).system
        return {
            "name": name,
            "hp": "" if who.hp is None else who.written("hp"),
            "down": fight.rules.is_down(who),
            "skipped": name in fight.skipped,
            "score": fight.score(name),
            "guard": " · ".join(map(str, [*_guard(fight, who), *([] if alike else [text("fight.unopposed")])])),
            "reply": fight.reply_of(name),
            "replies": [(key, str(_reply(each))) for key, each in own.replies.items() if alike],
        }

    return {
        "rows": [*map(row, fight.order)],
        "attacks": [
            (key, str(_attack(fight, fight.turn, each))) for key, each in fight.fighter(fight.turn).attacks.items()
        ],
        "bonus": fight.bonus,
        "damage": fight.last.damage if fight.last and fight.last.hurt else None,
        "verdict": str(verdict(fight.last)) if fight.last else "",
    }


def facts(fight: Fight) -> Iterator[kit.Phrase]:
    for name in dict.fromkeys((*fight.order, *fight.late)):
        attacks = (_attack(fight, name, each) for each in fight.fighter(name).attacks.values())
        yield text("fight.tagged", who=name, words=(*attacks, *_guard(fight, fight.character(name))))


def _attack(fight: Fight, name: str, attack: kit.Attack) -> kit.Phrase:
    attempt = fight.fighter(name).try_on(attack.value)
    if attempt.value is None:
        return text("fight.unable", attack=title_of(attack), value=attack.value)
    key = "fight.attack" if fight.character(name).attacks else "fight.usual-attack"
    return text(
        key, attack=title_of(attack), value=attempt.system.written(attempt.value), dice=kit.notation(attack.damage)
    )


def _reply(side: Side | None) -> kit.Phrase:
    if side is None:
        return text("fight.no-reply")
    value = side.attempt.system.written(side.attempt.value or 0)
    return text("fight.hits-back" if side.attack else "fight.dodges", attack=side.title, value=value)


def _guard(fight: Fight, who: kit.Character) -> Iterator[kit.Phrase]:
    if (defence := fight.system.defence(who)) is not None:
        yield text("fight.usual-defence" if who.defence is None else "fight.defence", value=defence)
    if who.armour:
        yield text("fight.armour", value=who.armour)
