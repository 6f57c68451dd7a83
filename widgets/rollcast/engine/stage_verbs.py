"""The verbs that are no step of play. They change the stage, or the history itself, and undo passes them by."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.fields import (
    Document,
    Fields,
    flag,
    keyword,
    list_of,
    one_of,
    prose,
    slug,
    whole,
    without_defaults,
)
from rollcast_rules.base.limits import DESCRIPTION, VALUES
from rollcast_rules.dice.verifiable import VERBS as STREAM_VERBS
from rollcast_rules.dice.verifiable import proof_document
from rollcast_rules.game.commands import is_kinds_verb
from rollcast_rules.game.identity import SORTS
from rollcast_rules.game.matching import answered
from rollcast_rules.game.state import Game
from rollcast_rules.model.character import HP_NAMES
from rollcast_rules.model.screen_card import SHOWN, ScreenCard, prepared_card, read_screen_card

from .air import STAGE, Air, pools_on_offer
from .airing import PickedReason
from .event import CLEAR, FOLLOW, KEEP_PROOFS, Change, Event
from .file_events import FileVersion, recorded_version, with_matches
from .history import History
from .untold import UntoldPools

_PLACE = whole(0, 10**9)


@dataclass(frozen=True)
class StageVerb:
    prepare: Callable[[History, Event, bool], Change | None]  # the last argument says that the event is a stored one
    # The arguments as the event stores them, so that replay needs no clock or prepared card, and guesses nothing.
    stored: Callable[[History, Document], Document] = lambda _history, args: args
    testing: Callable[[Document, bool], bool] = lambda _args, was: was  # whether the sample graphics are then up
    in_scene: bool = False
    urgent: bool = False  # it says where to end up, so it is right whatever has happened since
    despite_the_disk: Callable[[Document], bool] = lambda _args: False
    given: bool = True  # by a command; otherwise only the engine writes it


def stage_verb(game: Game, verb: object, scene_id: object, *, stored: bool = False) -> StageVerb | None:
    """Returns the verb's declaration, unless it is a step of play."""
    found = VERBS.get(verb) if isinstance(verb, str) and not is_kinds_verb(game, verb, scene_id) else None
    return found if found and (found.given or stored) else None


def _on_air(after: Callable[[Air, Game, Event], Air]) -> Callable[[History, Event, bool], Change | None]:
    def prepare(history: History, event: Event, replaying: bool) -> Change | None:
        air = after(history.air, history.game, event).with_title_cued(history.game)
        return None if air == history.air else history.change(event, air=air)

    return prepare


def _stored_card(history: History, args: Document) -> Document:
    """What is given goes over a prepared card's own. Its name is the GM's, and stays behind."""
    given = Fields(args, ("name", *SHOWN)).values
    prepared = {} if given.get("name") is None else prepared_card(history.game.source.cards, given["name"]).document()
    card = read_screen_card({**prepared, **without_defaults(given, {}), "name": None})
    return card.document() | ({"until": round(time.time() + card.countdown, 3)} if card.countdown else {})


def _stored_stage(history: History, args: Document) -> Document:
    stage = {key: value for key, value in Fields(args, (*STAGE, "test")).values.items() if key != "test"}
    if stage.get("party_pools") is None:
        return stage
    read = one_of(pools_on_offer(history.game, history.air), "pool")
    with at("party_pools"):
        wanted = list_of(keyword, VALUES)(stage["party_pools"])
        pools = [read(each) for each in wanted if slug(each) not in HP_NAMES]  # those are always shown
    return {**stage, "party_pools": list(dict.fromkeys(pools))}


def _tell_pools(history: History, event: Event, replaying: bool) -> Change | None:
    airing = history.airing
    return (
        history.change(event, also=lambda: setattr(airing, "untold", UntoldPools())) if airing.untold.waiting else None
    )


def _caption(history: History, event: Event, replaying: bool) -> Change | None:
    """Pick the caption. Without arguments, the caption is taken down."""
    given, airing = Fields(event.args, ("entry", "reason")), history.airing
    picked = PickedReason(cue=airing.picked.cue)
    if given.values:
        number, index = given.need("entry", _PLACE), given.get("reason", _PLACE, 0)
        entry = history.log[number - 1] if 0 < number <= len(history.log) else None
        # A later release may give a result other reasons, and the journal must still open. The record still judges.
        if entry is None or not (replaying or index < len(entry.line.why)):
            raise Refused("why.no-such-reason")
        if not replaying and (bar := airing.bar(entry) or (None if airing.wording(entry, index) else "why.bar-secret")):
            raise Refused(bar)
        picked = PickedReason(number, index, True, picked.cue + 1)
    if picked[:-1] == airing.picked[:-1]:
        return None
    return history.change(event, also=lambda: setattr(airing, "picked", picked))


def _mark(history: History, event: Event, replaying: bool) -> Change:
    note = Fields(event.args, ("note",)).get("note", prose(DESCRIPTION), "")
    return history.change(event, bookmarks=(*history.bookmarks, " ".join(note.split())))


def clear_stage(history: History, event: Event, replaying: bool = False) -> Change:
    """Take all of play off the screen."""
    air = replace(history.air, scene_ids=(), card=None, card_until=0, party_bar=False)
    return history.change(event, also=history.airing.clear_rolls, air=air)


def _on_stream(history: History, event: Event, replaying: bool) -> Change | None:
    was, stream = history.stream, STREAM_VERBS[event.verb](history.stream, Fields(event.args))
    proofs = history.proofs
    if stream == was:
        return None
    if stream and (was is None or was.seed != stream.seed):
        stream = replace(stream, before=len(history.draws))
    elif stream and was and stream.revealed and not was.revealed:
        proofs = (*proofs, proof_document(stream, history.draws[stream.before :]))
    return history.change(event, stream=stream, proofs=proofs)


def _identify(history: History, event: Event, replaying: bool) -> Change | None:
    """Answer whether an edit of the file was a rename. It is stored as that file, followed anew."""
    given = Fields(event.args, ("sort", "left", "came")).values
    matches = answered(history.game, one_of(SORTS, "command")(given.get("sort")), given.get("left"), given.get("came"))
    if history.followed is None or history.usual is None:
        return None
    followed = Event(FOLLOW, args={key: history.followed.args[key] for key in ("name", "text")})
    version = with_matches(FileVersion(followed, history.game.source, history.usual, matches), matches)
    return history.prepare_file(version, history.game, replaying=False)


def _follow(history: History, event: Event, replaying: bool) -> Change:
    return history.prepare_file(recorded_version(event, history.usual), history.game, replaying=True)


def _keep_proofs(history: History, event: Event, replaying: bool) -> Change:
    if not isinstance(proofs := event.args.get("proofs"), list):
        raise Refused("journal.garbled")
    return history.change(event, proofs=tuple(proofs))


VERBS = {
    "undo": StageVerb(lambda history, event, stored: history.prepare_rewind(event, back=True, replaying=stored)),
    "redo": StageVerb(lambda history, event, stored: history.prepare_rewind(event, back=False, replaying=stored)),
    "put_on_air": StageVerb(
        _on_air(lambda air, game, event: air.with_scene(game, event.scene_id, event.args)),
        testing=lambda _args, _was: False,
        in_scene=True,
    ),
    "take_off_air": StageVerb(
        _on_air(lambda air, game, event: air.without_scene(game, event.scene_id)), in_scene=True, urgent=True
    ),
    "set_stage": StageVerb(
        _on_air(lambda air, _game, event: air.with_settings(event.args)),
        _stored_stage,
        testing=lambda args, was: Fields(args).get("test", flag, was),
        urgent=True,
        despite_the_disk=lambda args: set(args) == {"blank"},  # the GM must always be able to cut away
    ),
    "show_card": StageVerb(
        _on_air(lambda air, _game, event: air.with_card(event.args)), _stored_card, testing=lambda _args, _was: False
    ),
    "show_stats": StageVerb(
        _on_air(lambda air, _game, _event: replace(air, card=ScreenCard(closing=True), card_until=0)),
        testing=lambda _args, _was: False,
    ),
    "mark": StageVerb(_mark, urgent=True),
    "hide_card": StageVerb(_on_air(lambda air, _game, _event: replace(air, card=None, card_until=0))),
    "update_party": StageVerb(_tell_pools),
    "caption": StageVerb(_caption),
    "identify": StageVerb(_identify),
    **dict.fromkeys(STREAM_VERBS, StageVerb(_on_stream)),
    FOLLOW: StageVerb(_follow, given=False),
    CLEAR: StageVerb(clear_stage, given=False),
    KEEP_PROOFS: StageVerb(_keep_proofs, given=False),
}
