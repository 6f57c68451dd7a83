"""What a widget says of itself where it can't be drawn. A notebook saves this text, so it holds only what is public."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.text import Phrase, figure, in_language, label, notation, text
from rollcast_rules.model.odds import percent
from rollcast_rules.rolls import new_order
from rollcast_rules.systems import Try
from rollcast_rules.systems.notation import Notation

from ..engine.air import Air
from ..engine.core import Engine
from .broadcast import audience_view
from .common import Graphic
from .scene_kind import kind_of


def widget_summary(engine: Engine, shows: str) -> str:
    """Returns the widget's name and, for those that show the whole table, what is on air."""
    with engine.lock, in_language(engine.language):
        on_air = _on_air(engine).values() if shows in ("dashboard", "audience") else ()
        return _lines([text(f"summary.{shows}"), *map(_aired, on_air)])


def scene_summary(engine: Engine, scene_id: str, *, alone: bool) -> str:
    """Returns a scene in words, as the audience sees it now. One that stands `alone` is public unless secret."""
    with engine.lock, in_language(engine.language):
        scene = engine.game.scenes.get(scene_id)
        if scene is None:
            return str(text("error.scene-gone"))
        kind, parts = text(f"kind.{scene.kind}"), Air((scene_id,)).showing(engine.game)
        if not alone:
            aired = [_aired(graphic) for each, graphic in _on_air(engine).items() if each in parts]
            # Not even the name: the scene may be a surprise.
            return _lines(aired or [text("summary.off-air", kind=kind)])
        public = [engine.game.public(each) for each in parts]
        if scene.secret or any(each.secret for each in public):
            return str(text("summary.secret", kind=kind))
        graphics = (kind_of(each.kind).draw(each, secret=False, odds=each.show_odds, outlook=None) for each in public)
        return _lines(map(_told, graphics))


def tray_summary(engine: Engine, draft: tuple[str, int | str | None] | None) -> str:
    """Returns the tray in words. `draft` is what one that stands alone is set to roll: a table's is not told."""
    with engine.lock, in_language(engine.language):
        sentences = [_draft(*draft) if draft else text("summary.tray")]
        if (roll := engine.aired.latest_roll) and roll.tries and isinstance(roll.tries[0].system, Notation):
            sentences.append(text("summary.last-roll", roll=roll_phrase(roll.tries[0])))
        return " ".join(map(str, sentences))


def roll_phrase(made: Try) -> Phrase:
    """Returns a roll of dice notation in words."""
    roll = text("tray.total", dice=notation(made.system.name), total=figure(made.total or 0, "d"))
    if not (made.difficulty and made.outcome):
        return roll
    target, outcome = made.system.against(made.difficulty), label("outcome", made.outcome)
    return text("summary.roll-against", roll=roll, target=target, outcome=outcome)


def _draft(dice: str, target: int | str | None) -> Phrase:
    with suppress(Refused):  # the two disagree, which the tray points out
        if (order := new_order({"dice": dice, "target": target})).target:
            against = text("summary.tray-against", dice=notation(order.dice.notation), target=order.target.worded)
            return text("summary.tray-dice", dice=with_chance(against, order.chance))
    return text("summary.tray-dice", dice=notation(dice))


def _on_air(engine: Engine) -> dict[str, Graphic]:
    ids = [] if engine.testing else [each.id for each in engine.aired.scenes]
    return dict(zip(ids, audience_view(engine)["scenes"], strict=True)) if ids else {}


def _aired(graphic: Graphic) -> Phrase:
    return text(
        "summary.on-air-secret" if graphic["secret"] else "summary.on-air", name=graphic["name"], told=_told(graphic)
    )


def _told(graphic: Graphic) -> str:
    return graphic.get("told") or str(text(f"kind.{graphic['kind']}"))


def with_chance(attempt: Phrase, chance: float | None) -> Phrase:
    return attempt if chance is None else text("summary.with-chance", attempt=attempt, chance=percent(chance, 1))


def _lines(phrases: Iterable[Phrase]) -> str:
    return "\n".join(map(str, phrases))
