"""What a widget says of itself where it can't be drawn. A notebook saves this text, so it holds only what is public."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from rollcast_rules.notation import distribution
from rollcast_rules.odds import percent
from rollcast_rules.text import Phrase, figure, label, notation, signed, speaking, text
from rollcast_rules.tray import expression

from .air import Air
from .live import LiveGame
from .views.audience import audience_view
from .views.chase import ChaseGraphic
from .views.check import CheckGraphic
from .views.common import Graphic, Label
from .views.kinds import VIEWS
from .views.tally import TallyGraphic
from .views.tray import tray_graphic


def widget_summary(live: LiveGame, shows: str) -> str:
    """The widget's name and, for those that show the whole table, what is on air."""
    with live.lock, speaking(live.language):
        on_air = _on_air(live).values() if shows in ("dashboard", "audience") else ()
        return _lines([text(f"summary.{shows}"), *map(_aired, on_air)])


def scene_summary(live: LiveGame, scene_id: str, *, alone: bool) -> str:
    """A table's scene is told as the audience sees it now. One that stands alone is public unless it is secret."""
    with live.lock, speaking(live.language):
        scene = live.game.scenes.get(scene_id)
        if scene is None:
            return str(text("error.scene-gone"))
        kind, parts = text(f"kind.{scene.kind}"), Air((scene_id,)).showing(live.game)
        if not alone:
            aired = [_aired(graphic) for each, graphic in _on_air(live).items() if each in parts]
            # Not even the name: the scene may be a surprise.
            return _lines(aired or [text("summary.off-air", kind=kind)])
        public = [live.game.public(each) for each in parts]
        if scene.secret or any(each.secret for each in public):
            return str(text("summary.secret", kind=kind))
        graphics = (VIEWS[each.kind].graphic(each, secret=False, odds=each.show_odds, outlook=None) for each in public)
        return _lines(map(_told, graphics))


def tray_summary(live: LiveGame, draft: tuple[str, int | None] | None) -> str:
    """`draft` is what a tray that stands alone is set to roll. On a table, that is the GM's business."""
    with live.lock, speaking(live.language):
        sentences = [_draft(*draft) if draft else text("summary.tray")]
        roll = None if live.session.air.blank else tray_graphic(live.game.tray.showing, 0, secret=True)["roll"]
        if roll:
            made = roll_phrase(roll["notation"], roll["total"], roll["target"], roll["passed"])
            sentences.append(text("summary.last-roll", roll=made))
        return " ".join(map(str, sentences))


def roll_phrase(dice: str, total: int, target: int | None, passed: bool | None) -> Phrase:
    made = text("tray.total", dice=notation(dice), total=figure(total, "d"))
    if target is None:
        return made
    return text("summary.roll-against", roll=made, target=target, outcome=_outcome("pass" if passed else "fail"))


def _draft(dice: str, target: int | None) -> Phrase:
    if target is None:
        return text("summary.tray-dice", dice=notation(dice))
    odds = distribution(expression(dice))
    against = text("summary.against", dice=notation(dice), target=target)
    return text("summary.tray-dice", dice=_with_chance(against, odds.at_least(target) if odds else None))


def _on_air(live: LiveGame) -> dict[str, Graphic]:
    if live.testing or live.session.air.blank or not live.on_air:
        return {}
    return dict(zip(live.on_air, audience_view(live)["scenes"], strict=True))


def _aired(graphic: Graphic) -> Phrase:
    return text("summary.on-air", name=graphic["name"], told=_told(graphic))


def _told(graphic: Graphic) -> str:
    teller = _TELLERS.get(graphic["kind"])
    return " ".join(map(str, teller(graphic))) if teller else str(text(f"kind.{graphic['kind']}"))


def _check(check: CheckGraphic) -> Iterator[Phrase]:
    adds, dial, roll = check["adds"], check["dial"], check["roll"]
    added = [adds["bonus"], adds["modifier"]] if adds else []
    dice = " ".join([str(notation("2d6")), *(f"{signed(each)[0]} {abs(each)}" for each in added if each)])
    if check["blocked"]:
        attempt: Phrase = text(f"air.{check['blocked']}")
    elif dial is None:
        attempt = text("summary.against-secret", dice=dice)
    else:
        rung = next((key for key, number in dial["rungs"].items() if number == dial["target"]), None)
        target: Phrase = figure(dial["target"] or 0)
        if dial["unrolled"]:
            target = notation(dial["unrolled"])
        elif rung:
            target = f"{label('rung', rung)} ({target})"
        attempt = text("summary.against", dice=dice, target=target)
    chance = dial["chance"] if dial and not check["blocked"] else None
    retrying = not check["over"] and (check["nextTry"] or 1) > 1
    yield text("summary.check", attempt=_with_chance(attempt, None if roll or retrying else chance))
    if roll:
        # Without the total, the dice are all that the audience has seen.
        rolled = (
            text("air.rolled", total=roll["total"])
            if roll["total"] is not None
            else text("summary.dice-show", total=sum(roll["pairs"][roll["kept"]]))
        )
        verdict = _outcome(roll["verdict"]) if roll["verdict"] else text("air.waiting")
        yield text("summary.result", what=rolled, outcome=verdict)
    if retrying:
        yield text("summary.next-try", attempt=_with_chance(text("air.try", n=check["nextTry"] or 1), chance))


def _chase(chase: ChaseGraphic) -> Iterator[Phrase]:
    pursuers = tuple(
        f"{each['name']} ({text('air.out') if each['out'] else text('unit.metres', value=each['gap'])})"
        for each in chase["pursuers"]
    )
    yield text("summary.chase", terrain=_label(chase["terrain"]["name"]), fugitive=chase["fugitive"], pursuers=pursuers)
    if chase["last"]:
        yield text("spoken.obstacle", n=chase["turn"], obstacle=_label(chase["last"]["obstacle"]))
    if chase["outcome"]:
        yield text("summary.ending", outcome=_outcome(chase["outcome"]))


def _tally(tally: TallyGraphic) -> Iterator[Phrase]:
    hunters, quarry = tally["hunters"], tally["quarry"]
    yield text("summary.tally", hunters=tuple(hunters["members"]), quarry=tuple(quarry["members"]))
    yield text("spoken.score", hunters=hunters["wins"], quarry=quarry["wins"])
    if tally["tie"]:
        yield text("spoken.slot-tie", n=tally["round"])
    if tally["outcome"]:
        yield text("summary.ending", outcome=_outcome(tally["outcome"]))


_TELLERS: Mapping[str, Callable[[Any], Iterator[Phrase]]] = {"check": _check, "chase": _chase, "tally": _tally}


def _with_chance(attempt: Phrase, chance: float | None) -> Phrase:
    return attempt if chance is None else text("summary.with-chance", attempt=attempt, chance=percent(chance, 1))


def _outcome(outcome: str) -> Phrase:
    return text(f"outcome.{outcome}")


def _label(written: Label) -> Phrase:
    return written if isinstance(written, str) else text(written["key"])


def _lines(phrases: Iterable[Phrase]) -> str:
    return "\n".join(map(str, phrases))
