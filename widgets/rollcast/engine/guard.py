"""Every change to the game passes here, so that nothing but the GM's own act makes anything more public."""

from __future__ import annotations

from collections.abc import Collection, Set
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from rollcast_rules.base.errors import PublicRefusal, Refused
from rollcast_rules.base.fields import Document, Fields, flag, fold, list_of, one_of, prose, table_of
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.dice.faces import Dice
from rollcast_rules.game.commands import Done, perform
from rollcast_rules.game.secrecy import HIDING, flipped, impose, judge, passed_down, shows_more
from rollcast_rules.game.state import Game
from rollcast_rules.model.character import pool_label

from .air import Air
from .airing import Airing, words_in, words_on_bar
from .event import Event

_MOST = 100_000


class Guarded(NamedTuple):
    event: Event  # with what was decided
    game: Game
    air: Air
    notices: dict[str, Phrase]


def guard(
    event: Event,
    air: Air,
    before: Game,
    after: Game,
    cause: Literal["own", "play", "file", "rewind"],
    rewound: Collection[tuple[str, str]] = (),
) -> Guarded:
    """Keep secret what was, unless the `cause` is the GM's own act. `rewound` are the switches of an undone step."""
    if after.scenes is before.scenes:
        return Guarded(event, after, air, {})
    own = cause == "own"
    verdict = judge(before, after, flipped(before, after) if own else rewound)
    if cause != "rewind":
        verdict = passed_down(before, after, verdict)
    game = impose(after, verdict.switches)
    notices: dict[str, Phrase] = {
        f"{key}:{each}": text(f"notice.kept-{key}", scene=game.scenes[each].name)
        for each, key in verdict.kept
        if each in game.scenes
    }
    was, staying = air.showing(before), air.after_change(before, game)
    exposed = [each for each in staying.showing(game) if not own and each in was and shows_more(before, game, each)]
    if exposed and cause == "rewind":
        raise PublicRefusal("error.would-expose", scene=before.scenes[exposed[0]].name)
    if exposed:
        staying = replace(staying, scene_ids=tuple(each for each in staying.showing(game) if each not in exposed))
    for each in was:
        if each in exposed or (cause == "file" and each not in staying.showing(game)):
            notices[f"air:{each}"] = text("notice.off-air", scene=before.scenes[each].name)
    decided: Document = {"switches": verdict.switches} if verdict.switches else {}
    if staying != air:
        decided["on_air"] = list(staying.scene_ids)
    return Guarded(replace(event, secrecy=decided) if decided else event, game, staying, notices)


def refuse_new_names(air: Air, before: Game, after: Game, aired: Set[str | None]) -> None:
    """Refuse an undo or a redo that would put a name or a face on air which the audience has never had."""
    for each in air.showing(after):
        if each in air.showing(before) and words_in(after, each) - words_in(before, each) - aired:
            raise PublicRefusal("error.would-name", scene=before.scenes[each].name)
    if air.party_bar and (news := words_on_bar(after) - words_on_bar(before) - aired):
        who = next(who for who, each in after.people.items() if news & {each.name, each.portrait, each.short})
        raise PublicRefusal("error.would-name-on-bar", who=before.people.get(who, after.people[who]).name)


def refuse_untold(airing: Airing, air: Air, before: Game, event: Event, done: Done, dice: Dice) -> None:
    """Refuse a step that would give away a change of a pool which the audience was not told, now or once it airs."""
    scene_id, pools = done.scene_id, airing.untold.waiting
    if not pools or (air.covered and done.roll):
        return
    if done.roll:
        pools = [*airing.untold_in(done.roll)]
    elif scene_id and done.line.results:
        scene = before.scenes[scene_id]
        if (told := airing.as_told(scene)) is scene:
            return
        with suppress(Refused):
            again = Dice(None, **dice.taken)
            as_told = perform(before.with_scene(scene_id, told), event.verb, scene_id, event.args, again)
            in_sight = not air.covered and scene_id in air.showing(before)
            if _public_part(as_told, before, in_sight=in_sight) == _public_part(done, before, in_sight=in_sight):
                return
        people = {who: fold(each.name) for who, each in before.people.items()}
        pools = [each for each in pools if told.cast.get(key := people.get(each[0], "")) != scene.cast.get(key)]
    else:
        return
    for who, pool in pools:
        raise Refused("party.tell-first", who=before.people[who].name, pool=pool_label(pool))


def _public_part(done: Done, before: Game, *, in_sight: bool) -> object:
    """Returns all that a step in a scene may show, its pools aside. Out of sight, its line never airs."""
    scene, line = done.game.scenes[done.scene_id or ""].with_pools_of(before.cast), done.line
    said = [*(each.public for each in line.results), *(e.public for e in line.why)] if scene.secret else line
    return scene, in_sight and said


def as_recorded(event: Event, air: Air, after: Game) -> Guarded:
    """Returns what a stored event decided. What was decided then stands, whatever a later release would decide."""
    if not event.secrecy:
        return Guarded(event, after, air, {})
    given, scene_id = Fields(event.secrecy, ("switches", "on_air")), prose(_MOST)
    values = table_of(one_of(HIDING, "command"), flag, len(HIDING))
    switches = given.get("switches", table_of(scene_id, lambda raw: dict(values(raw)), _MOST), Frozen[Document]())
    air = replace(air, scene_ids=given.get("on_air", list_of(scene_id, _MOST), air.scene_ids))
    return Guarded(event, impose(after, switches), air, {})
