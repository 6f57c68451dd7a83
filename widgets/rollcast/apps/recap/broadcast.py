"""What was on screen, and when. This is the one place that decides what a recap may know."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.game.state import Game
from rollcast_rules.kinds.odds import outlook
from rollcast_rules.model.scene import Provenance, Scene
from rollcast_rules.model.screen_card import ScreenCard
from rollcast_rules.rolls import Card
from rollcast_rules.tray import Tray, TrayRoll

from ...engine.event import FOLLOW, Event
from ...engine.history import History
from ...engine.journal import read_journal
from ...engine.log import LogEntry
from ...views.common import Graphic
from ...views.scene_kind import kind_of
from ...views.tray import TrayGraphic, tray_graphic
from ...views.verifiable import mark_view
from .look import Look


class SceneShown(NamedTuple):
    """A scene as it came on screen, or as it changed from `before` while it was there."""

    time: datetime
    scene_id: str
    before: Scene | None
    scene: Scene
    aired: bool  # always so without spoilers
    rests_on: LogEntry | None
    parts: tuple[Scene, ...] = ()  # it was split, and these took its place on screen


class AirChange(NamedTuple):
    """Other scenes came on air."""

    time: datetime
    names: Mapping[str, str]  # by id
    rests_on: LogEntry | None


class RollShown(NamedTuple):
    """A roll of the dice tray, as it came on screen. With spoilers, also as it fell unseen."""

    time: datetime
    graphic: TrayGraphic
    aired: bool  # in full; always so without spoilers
    noticed: bool  # the audience saw at least that the GM rolls
    rests_on: LogEntry


class CardChange(NamedTuple):
    """A card came on screen, or the last one was taken down."""

    time: datetime
    card: ScreenCard | None


@dataclass
class Broadcast:
    spoilers: bool
    shots: list[SceneShown] = field(default_factory=list)
    cuts: list[AirChange] = field(default_factory=list)
    throws: list[RollShown] = field(default_factory=list)
    cards: list[CardChange] = field(default_factory=list)
    look: Look = field(default_factory=Look)
    title: str = ""  # never on air, so only with spoilers
    encounters: set[str] = field(default_factory=set)  # the names of the files that the game followed

    def differ(self, one: Scene, other: Scene) -> bool:
        """Whether the two look different, their odds aside."""
        return one is not other and self.graphic(one, odds=False) != self.graphic(other, odds=False)

    def graphic(self, scene: Scene, *, odds: bool = True) -> Graphic:
        secret = scene.secret and not self.spoilers
        odds = odds and (self.spoilers or (scene.show_odds and not secret))
        return kind_of(scene.kind).draw(scene, secret=secret, odds=odds, outlook=outlook(scene) if odds else None)


class _TrayFollower:
    """Follows the overlay, which draws the tray's latest roll only when it is news."""

    def __init__(self, broadcast: Broadcast) -> None:
        self._broadcast = broadcast
        self._shown_steps: set[int] = set()  # log entries
        self._tray = Tray()

    def watch(self, time: datetime, event: Event, history: History, entry: LogEntry | None) -> None:
        tray = history.game.tray
        before, self._tray = self._tray, tray
        news = tray.showings > before.showings and not history.air.covered
        made = tray.touched_since(before) if entry and entry.line.results and event.verb == entry.event.verb else None
        if entry and made and self._broadcast.spoilers and not made.revealed:
            self._broadcast.throws.append(RollShown(time, tray_graphic(made, 0, secret=False), False, news, entry))
        if entry and news and tray.showing and entry.number not in self._shown_steps:
            self._shown_steps.add(entry.number)
            # With spoilers, a hidden roll has already been told in full.
            if tray.showing.revealed or not self._broadcast.spoilers:
                self._broadcast.throws.append(RollShown(time, _on_screen(tray.showing, history), True, True, entry))


def _on_screen(roll: TrayRoll | Card, history: History) -> TrayGraphic:
    graphic = tray_graphic(roll, 0, secret=True)
    graphic["mark"] = mark_view(history.stream, None if graphic["hidden"] else Provenance(roll.draw))
    return graphic


def broadcast_of(journal: Path, *, spoilers: bool) -> Broadcast:
    broadcast = Broadcast(spoilers)
    seen: Mapping[str, Scene] = {}
    on_air: tuple[str, ...] = ()
    card_up: Mapping[str, object] = {}
    shown_steps: set[int] = set()  # log entries: doing one again after an undo adds nothing
    logged, tray_follower = 0, _TrayFollower(broadcast)
    for time, event, history in read_journal(journal):
        game, entry = history.game, history.step_made(event, logged)
        logged, broadcast.look = len(history.log), Look(history.air.theme, game.source.brand, journal.parent)
        tray_follower.watch(time, event, history, entry)
        if not history.air.blank and (up := history.air.card_args) != card_up:
            card_up = up
            broadcast.cards.append(CardChange(time, history.air.card))
        was_on_air, on_air = on_air, () if history.air.covered else history.air.showing(game)
        if on_air and on_air != was_on_air:
            broadcast.cuts.append(AirChange(time, {each: game.public(each).name for each in on_air}, entry))
        earlier, seen = seen, game.scenes if spoilers else {each: game.public(each) for each in on_air}
        repeated = event.verb == "undo" or (event.verb == "redo" and entry is not None and entry.number in shown_steps)
        for scene_id in on_air if earlier is seen else seen:
            scene, before = seen[scene_id], earlier.get(scene_id)
            if before and before.kind != scene.kind:
                before = None
            if scene_id in on_air and scene_id not in was_on_air:
                before = None
            elif (
                (before is None and scene_id not in on_air)
                or repeated
                or (before and not broadcast.differ(before, scene))
            ):
                continue
            aired = scene_id in on_air and not (spoilers and _withheld(game, scene_id))
            broadcast.shots.append(
                SceneShown(time, scene_id, before, scene, aired, entry or _last_step(broadcast, history, scene_id))
            )
            if entry:
                shown_steps.add(entry.number)
        if entry and (split := entry.scene_id) and split in earlier and _splits(entry, history):
            parts = tuple(seen[each] for each in game.parts[split] if each in seen)
            broadcast.shots.append(
                SceneShown(time, split, earlier[split], earlier[split], split in was_on_air, entry, parts)
            )
        if event.verb == FOLLOW:
            broadcast.encounters.add(event.args["name"])
            broadcast.title = game.source.title if spoilers else ""
    # Only at the end is it known what stayed undone.
    broadcast.shots = [shot for shot in broadcast.shots if not (shot.rests_on and shot.rests_on.undone)]
    broadcast.cuts = [cut for cut in broadcast.cuts if not (cut.rests_on and cut.rests_on.undone)]
    broadcast.throws = [throw for throw in broadcast.throws if not throw.rests_on.undone]
    return broadcast


def _splits(entry: LogEntry, history: History) -> bool:
    return entry.scene_id in history.game.parts and entry.scene_id not in history.past[-1].game.parts


def _last_step(broadcast: Broadcast, history: History, scene_id: str) -> LogEntry | None:
    """The last step that the audience can see in this scene. Whether a hidden one is undone must not show."""
    after = history.game
    for game, entry, _ in reversed(history.past):
        if scene_id not in game.scenes:
            return entry if entry.scene_id == scene_id or game.parts != after.parts else None
        if entry.scene_id == scene_id and broadcast.differ(game.public(scene_id), after.public(scene_id)):
            return entry
        after = game
    return None


def _withheld(game: Game, scene_id: str) -> bool:
    # A secret check shows its dice at once, and holds only the verdict.
    return scene_id in game.held and game.held[scene_id] != game.scenes[scene_id].veiled()
