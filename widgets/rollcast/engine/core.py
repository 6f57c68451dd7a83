"""The game in progress. Every change comes in through `submit`, or from the encounter file, one at a time."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

from rollcast_rules.base.errors import Refused, Stale, at
from rollcast_rules.base.fields import flag
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.dice.faces import Dice, FaceSource
from rollcast_rules.game.commands import game_verb
from rollcast_rules.game.edits import with_todays_kinds
from rollcast_rules.game.encounter import Encounter
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.registry import KINDS

from ..files.pictures import PORTRAIT
from .actors import GM, Actor, Answer, Command, permitted
from .aired import Aired, Telling
from .assets import Assets, Named, files_of
from .ballot import Ballot
from .dispatch import next_game, prepare
from .event import CLEAR, Event, plain
from .file_events import read_version
from .history import History
from .journal import Journal
from .language import LanguageSetting
from .listeners import OBSERVERS, Listeners
from .locking import exclusively
from .log import LogEntry
from .recorder import Recorder
from .results import ResultCallbacks
from .scene_odds import SceneOdds
from .stage_verbs import clear_stage, stage_verb

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., object])
_OUTLAST_A_GAME = ("file", "encoding", "config", "pictures")


def random_face(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def exclusive(method: Method) -> Method:
    """Run a method by `exclusively`: the engine's own, or that of its object's `_engine`."""

    @wraps(method)
    def run(self: Any, *args: Any, **options: Any) -> object:
        return getattr(self, "_engine", self).exclusively(lambda: method(self, *args, **options))

    return cast(Method, run)


class Engine:
    """Read under `lock`. To read and then give a command, with nothing in between, use `exclusively`."""

    def __init__(self, encounter: Encounter, face: FaceSource | None = None) -> None:
        self.lock = threading.RLock()
        self.revision = 0
        self.closed = False
        self.testing = False  # sample graphics are on air
        self.ballot: Ballot | None = None  # the vote that is on air
        self.seated: Callable[[], Container[str]] = tuple  # the ids of the characters who have a seat's link
        self.cue: tuple[int, str] | None = None  # the revision at which "next scene" last moved on, and where to
        self.notices: dict[str, Phrase] = {}  # for the GM, the latest on each subject
        self.listeners = Listeners()
        self.results = ResultCallbacks(self.notify)
        self.odds = SceneOdds(self._tell_all)
        self.language_setting = LanguageSetting(self._tell_all)
        self.history = History(Game.of(encounter))
        self._recorder = Recorder(self.notices, lambda time: setattr(self.history, "time", time), self._count_revision)
        self._face = face or random_face
        self.assets = Assets(self._named_files, self._assets_changed)
        self._assets_notice: Phrase | None = None
        self.listeners.add(self.assets.look_soon, OBSERVERS)
        KINDS.watchers.add(self)

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def aired(self) -> Aired:
        return self.history.airing.now

    @property
    def journal(self) -> Journal | None:
        return self._recorder.journal

    @property
    def on_air(self) -> tuple[str, ...]:
        return self.history.air.showing(self.game)

    @property
    def language(self) -> str:
        return self.language_setting.code

    @property
    def overlay_language(self) -> str:
        return self.history.air.language or self.language

    def exclusively(self, work: Callable[[], T]) -> T:
        return exclusively(self.lock, work)

    def submit(self, actor: Actor, request: Command | Answer) -> LogEntry | None:
        """Carry out what this actor may ask. Returns the step of play that it made, if it made one."""
        return self._change(
            lambda: self._play(actor, permitted(lambda: self.aired, actor, request, self.overlay_language))
        )

    def command(
        self,
        verb: str,
        scene_id: str | None = None,
        args: Mapping[str, object] | None = None,
        *,
        faces: Mapping[str, object] | None = None,
        hold: object = False,
        merge: bool = False,
    ) -> LogEntry | None:
        """Submit a command of the GM's."""
        return self.submit(GM, Command(verb, scene_id, args, faces, hold, merge))

    @exclusive
    def _change(self, work: Callable[[], T]) -> T:
        self.refuse_if_closed()
        revision, history = self.revision, self.history
        logged, told = len(history.log), len(history.airing.tellings)
        try:
            self._recorder.finish()
            return work()
        finally:  # also after an interrupt, since the step may stand
            for step in history.log[logged:] if self.results.awaited else ():
                self.results.tell(step.with_spoilers, self.language, spoilers=True)
            for telling in history.airing.told_since(told):
                self.results.tell(telling, self.overlay_language, spoilers=False)
            if self.revision != revision:
                self.listeners.tell_all()

    def _play(self, actor: Actor, command: Command) -> LogEntry | None:
        history, verb, scene_id, args = self.history, command.verb, command.scene_id, plain(command.args or {})
        with at("hold"):
            event = Event(verb, scene_id, args, hold=flag(command.hold), merge=command.merge, actor=str(actor))
        staged, logged, told = stage_verb(self.game, verb, scene_id), len(history.log), len(history.airing.tellings)
        testing = staged.testing(args, self.testing) if staged else self.testing
        change = prepare(history, event, Dice(self._face, **(command.faces or {})))
        if change:
            self._recorder.carry_out(change, regardless=bool(staged and staged.despite_the_disk(args)))
            self.notices.pop("idle", None)
        elif not staged and (idle := game_verb(self.game, verb, scene_id).idle):
            self.notify("idle", idle)
        step = history.log[-1] if len(history.log) > logged else None
        # The sample graphics make way for whatever the audience should see.
        veiled = step and step.held and not step.event.hold and step.scene_id in self.on_air
        testing = testing and not (veiled or any(each.results or each.roll for each in history.airing.told_since(told)))
        was_testing, self.testing = self.testing, testing
        if testing != was_testing and not change:
            self.redraw()
        return step

    def is_urgent(self, verb: str, scene_id: str | None) -> bool:
        """Returns whether a command says where to end up, and so is right whatever has happened since it was given."""
        with suppress(Refused):
            return (stage_verb(self.game, verb, scene_id) or game_verb(self.game, verb, scene_id)).urgent
        return False

    def tellings(self, *, spoilers: bool) -> Iterable[Telling]:
        history = self.history
        return (each.with_spoilers for each in history.log) if spoilers else history.airing.tellings.values()

    @exclusive
    def kinds_changed(self) -> None:
        if not self.closed:
            self.history.change(Event("register"), game=with_todays_kinds(self.game)).commit()
            self.listeners.redraw()

    def next_scene(self) -> None:
        def move_on() -> None:
            scene_id = self.history.air.next_scene(self.game)
            self._play(GM, Command("put_on_air", scene_id))
            self.cue = self.revision, scene_id

        self._change(move_on)

    def resume(self, journal: Journal) -> None:
        """Take the game up where its journal ends, and write to that from now on."""
        self.history, self._recorder.journal = journal.load(), journal
        self.save_journal()
        if disputed := self.history.disputed:
            self.notify("disputed", text("notice.disputed", count=len(disputed), first=disputed[0]))
        if journal.damaged:  # the lost steps may have hidden anything that is on screen
            self._recorder.carry_out(clear_stage(self.history, Event(CLEAR)), regardless=True)

    def save_journal(self) -> None:
        with self.lock:
            if not self.closed:
                self._recorder.save()
                self.redraw()

    def follow(self, name: str, source: str, *, edit_of: Encounter | None = None) -> bool:
        """Take up the encounter file's text. Returns False if the game already has.

        A game that had no file takes what differs from `edit_of` as the edit.
        """
        history = self.history
        if history.follows(source):
            return False
        version = read_version(name, source, history.usual)

        def take_up() -> None:
            if self.history is not history:  # a new game has begun meanwhile
                self.follow(name, source)
            elif not history.follows(source):
                change = history.prepare_follow(version, edit_of, self.seated() if history.followed else ())
                self._drop_notices(lambda subject: subject.startswith("clash:"))
                self._recorder.carry_out(change, regardless=history.followed is None)

        self._change(take_up)
        return True

    def new_game(self) -> Path | None:
        """Start from the encounter again, on the same stage. Returns where the old journal now is."""

        def start_over() -> Path | None:
            history, events = next_game(self.history)

            def commit() -> None:
                self.history, self.cue = history, None
                self._drop_notices(lambda subject: subject not in _OUTLAST_A_GAME)

            archive = self._recorder.start_over(events, commit)
            if archive:
                self.notices["archived"] = text("notice.archived", name=archive.name)
            return archive

        return self._change(start_over)

    @exclusive
    def notify(self, subject: str, notice: Phrase | None) -> None:
        """Tell the GM something or, with None, take it back."""
        if notice != self.notices.get(subject):
            self.notices.pop(subject, None)
            if notice is not None:
                self.notices[subject] = notice
            self.listeners.tell_all()

    def _named_files(self) -> list[Named]:
        """Returns every picture or font that a view of this game may ask `assets` for."""
        source, roll = self.game.source, self.aired.latest_roll  # it keeps the faces that it was shown with
        faces = (Named(each.portrait, PORTRAIT, "") for each in (roll.looks.values() if roll else ()) if each.portrait)
        return [*files_of(self.game.cast.values(), source.brand, (self.history.air.card, *source.cards)), *faces]

    def _assets_changed(self, notice: Phrase | None) -> None:
        if notice != self._assets_notice:  # one that was dismissed stays so
            self._assets_notice = notice
            self.notify("pictures", notice)
        self.redraw()

    def _drop_notices(self, outdated: Callable[[str], bool]) -> None:
        for subject in [*filter(outdated, self.notices)]:
            del self.notices[subject]

    def refuse_if_closed(self) -> None:
        if self.closed:
            raise Stale("error.closed")

    def redraw(self) -> None:
        """Bring every view up to date."""
        self.exclusively(self.listeners.redraw)

    @exclusive
    def close(self) -> None:
        self._recorder.finish()
        self.closed = True
        KINDS.watchers.discard(self)
        self.odds.close()
        self.assets.close()
        if self.journal:
            self.journal.close()
        self.listeners.tell_all()

    def _count_revision(self) -> None:
        self.revision += 1

    def _tell_all(self) -> None:
        self.exclusively(self.listeners.tell_all)
