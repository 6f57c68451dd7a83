"""The GM's dashboard, and the audience's view for a notebook cell."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TypedDict

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, Fields, flag, prose, whole
from rollcast_rules.game.commands import is_kinds_verb

from ..engine.actors import AUDIENCE
from ..engine.background import in_background
from ..engine.core import Engine
from ..engine.game_file import GameFile
from ..files.kept_files import keep_upload
from ..files.roster_upload import RosterUpload
from ..notebook.after_catch import add_after_catch
from ..notebook.requests import Request, Requests, Slow, Unlocked
from ..notebook.tray import roll_requests
from ..notebook.verifiable import VerifiableDice
from ..notebook.widget import GameWidget
from ..server.overlay import AddressView, address_view, overlay_requests
from ..server.phones.phone_server import PhoneServerView
from ..server.phones.seats import SeatPhones, SeatRow
from ..views.broadcast import audience_view
from ..views.game import GameView, game_view
from ..views.gm import LogLine, LogPage, SceneView, scene_view
from ..views.roll_preview import line_reading
from ..views.stage import CaptionControls, caption_controls
from .next_week import dropped_view, next_week_files, next_week_request
from .vote.voting import Voting, VotingView

_LOG_PAGE = 20
PARTS = ("party", "preview", "scenes", "log", "rolls")


class LogEntryView(LogLine):
    captions: CaptionControls | None


class Log(TypedDict):
    entries: list[LogEntryView]
    page: int
    more: bool


class DashboardView(GameView):
    scene: SceneView | None
    log: Log
    address: AddressView | None
    phones: PhoneServerView | None  # which seats and voters share
    seats: list[SeatRow] | None
    voting: VotingView
    part: str | None  # the only one to draw


class Dashboard(GameWidget):
    """The GM's dashboard: the scenes, the party, the rolls, the log, and a preview of what is on air."""

    _SHOWS = "dashboard"

    def __init__(self, file: GameFile, seats: SeatPhones, voting: Voting) -> None:
        self._seats, self._voting = seats, voting
        engine, self._file = file.engine, file
        self._cue = engine.cue
        self._selected: str | None = None
        self._log_page = 0
        self._log = LogPage()
        self._roster = RosterUpload()
        super().__init__(engine)
        # numpy is not imported until odds are needed, and the first roll must not wait for it.
        in_background("import", lambda: import_module("numpy"))

    def _view(self) -> DashboardView:
        engine = self._engine
        log, airing = engine.history.log, engine.history.airing
        if self._log_page * _LOG_PAGE >= len(log):
            self._log_page = 0
        end = len(log) - self._log_page * _LOG_PAGE
        entries = log[max(0, end - _LOG_PAGE) : end][::-1]
        return {
            **game_view(engine),
            "scene": scene_view(engine, self._open_scene()),
            "log": {
                "entries": [
                    {**worded, "captions": caption_controls(airing, entry)}
                    for entry, worded in zip(entries, self._log.view(entries), strict=True)
                ],
                "page": self._log_page,
                "more": end > _LOG_PAGE,
            },
            "address": address_view(engine),
            "phones": self._seats.server.view(),
            "seats": self._seats.view(),
            "voting": self._voting.view(),
            "part": None,
        }

    def _open_scene(self) -> str | None:
        scenes, cue = self._engine.game.scenes, self._engine.cue
        if cue and cue != self._cue:
            self._cue, self._selected = cue, cue[1]
        if self._selected not in scenes:
            self._selected = next(iter((*self._engine.on_air, *scenes)), None)
        return self._selected

    def _requests(self, request: Request) -> Requests:
        engine, args = self._engine, request.args
        if request.verb != "select" and is_kinds_verb(engine.game, request.verb, request.scene):
            return {}  # a scene's own verb comes first, but its tab must always open
        return {
            **roll_requests(engine, args),
            **VerifiableDice(engine)._requests(args),
            **overlay_requests(engine, args),
            **self._seats.requests(args),
            **self._voting.requests(args),
            "save_roll": Unlocked(lambda: self._file.save_roll(args)),
            "preview_line": Unlocked(lambda: line_reading(engine.game, args)),
            "read_line": Unlocked(lambda: line_reading(engine.game, args)),
            "read_roster": Slow(lambda: self._roster.read(args, request.buffers, self._engine.game.rules.system)),
            "import_roster": Unlocked(lambda: self._import(request)),
            "keep_file": Slow(lambda: keep_upload(engine.assets.folder, args, request.buffers)),
            # Play may have gone on while the picture was on its way, so it is never stale.
            "give_portrait": lambda: self._edit("change_character", Fields(args, ("who", "portrait")).values),
            "recap": Slow(lambda: _recap(engine, args)),
            # It names its entry, so it is never stale, and the log stays on the page that it was picked from.
            "caption": lambda: self._edit("caption", args),
            "select": lambda: self._select(request.scene),
            "turn_log": lambda: self._turn_log(args.get("page")),
            "dismiss_notice": lambda: engine.notify(str(args.get("id")), None),
            "next_week_files": Slow(lambda: next_week_files(self._file)),
            "next_week": Slow(lambda: next_week_request(self._file, args)),
            "dropped": lambda: dropped_view(engine.history),
            "new_game": lambda: self._move_on(request, self._file.new_game),
            "next_scene": lambda: self._move_on(request, engine.next_scene),
            "after_catch": lambda: self._move_on(
                request, lambda: self._select(add_after_catch(engine, request.scene, args.get("kind")))
            ),
            "add_scene": lambda: self._add_scene(request),
        }

    def _play(self, request: Request) -> None:
        if self._log_page:
            self._log_page = 0
            self._push()
        super()._play(request)

    def _import(self, request: Request) -> None:
        args = self._roster.imported(self._engine.assets.folder, request.args)
        self._engine.exclusively(lambda: self._play(request._replace(message={**request.message, "args": args})))

    def _edit(self, verb: str, args: Document) -> None:
        self._engine.command(verb, args=args)

    def _select(self, scene_id: str | None) -> None:
        self._selected = scene_id
        self._engine.redraw()  # its panels too

    def _turn_log(self, page: object) -> None:
        self._log_page = whole(0, len(self._engine.history.log) // _LOG_PAGE)(page)

    def _move_on(self, request: Request, move: Callable[[], object]) -> None:
        self._refuse_if_stale(request)
        move()

    def _add_scene(self, request: Request) -> None:
        self._play(request)
        self._select(self._engine.history.log[-1].scene_id)


class Panel(GameWidget):
    """One part of a dashboard. They all have the same scene open."""

    _SHOWS = "dashboard"

    def __init__(self, dashboard: Dashboard, part: str) -> None:
        self._dashboard, self._part = dashboard, part
        super().__init__(dashboard._engine)

    def _view(self) -> DashboardView:
        return {**self._dashboard._view(), "part": self._part}

    def _requests(self, request: Request) -> Requests:
        return self._dashboard._requests(request)

    def _play(self, request: Request) -> None:
        self._dashboard._play(request)


def _recap(engine: Engine, args: object) -> object:
    given = Fields(args, ("format", "spoilers", "language"))
    if engine.journal is None:
        raise Refused("journal.none")
    from .recap import recap_download

    engine.save_journal()
    spoilers = given.get("spoilers", flag, False)
    language = given.get("language", prose(20), engine.overlay_language)
    return recap_download(engine.journal.path, given.need("format", prose(20)), spoilers=spoilers, language=language)


class AudienceScreen(GameWidget):
    """A widget that shows what the overlay shows, and nothing that is the GM's alone."""

    _SHOWS = "audience"
    _ACTOR = AUDIENCE

    def _view(self) -> Document:
        audience = audience_view(self._engine)
        return {"audience": audience, "language": audience["language"]}

    def _push(self) -> None:
        # Not even the revision: it moves with secret and off-air play.
        if self._sent is not None:
            self._send_view(self._view())

    def _reply(self, reply: Document) -> None:
        self.send(reply)
