"""The link between a live game and its front end in a notebook."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from anywidget import AnyWidget
from traitlets import Unicode

from rollcast_rules.base.errors import Refused, Stale, problem_of
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import in_language, text
from rollcast_rules.dice.faces import MoreFaces

from ..engine.actors import GM, Actor, Command
from ..engine.assets import assets_in, undelivered
from ..engine.background import in_background
from ..engine.core import Engine
from ..engine.listeners import OBSERVERS, WIDGETS
from ..engine.locking import afterwards
from ..files.browser import IN_BROWSER, for_page, from_page
from ..views.common import dice_view
from ..views.portraits import cast_portraits
from ..views.scene_kind import added_kinds
from ..views.summary import widget_summary
from .bundle import built, serve_bundle
from .fallback_text import fallback_text
from .patch import patch
from .requests import Request, Requests, Slow, Unlocked

WIDGET_OPTIONS = ("layout", "tooltip", "tabbable", "description", "language")
_OURS = ("_esm", "_shows", "_summary")
# The widgets whose summary moves with play. Any other is summed up when it is shown.
_FOLLOWING = ("dashboard", "audience", "scene", "tray")


class GameWidget(AnyWidget):
    """Sends views and takes commands as custom messages, which a saved notebook does not keep.

    A page that says hello is sent the whole view, and from then on only what changed.
    """

    _SHOWS: ClassVar[str]
    _ACTOR: ClassVar[Actor] = GM
    _alone = False  # it has a small game of its own, with no table
    _shows = Unicode().tag(sync=True)
    _summary = Unicode().tag(sync=True)  # all that a page without a kernel has to show

    def __init__(self, engine: Engine, *, language: str | None = None, **widget_options: Any) -> None:
        if language is not None:
            engine.language_setting.fix(language)
        self._esm = built().loader
        super().__init__(_shows=self._SHOWS, **widget_options)
        self._engine = engine
        self._sent: Mapping[str, object] | None = None  # until a page asks, there is nobody to draw for
        self._views_sent = 0  # by this count a page can tell that it has missed one
        self.on_msg(self._on_message)
        self._delivered: set[str] = set()
        engine.listeners.add(self._push, WIDGETS)
        engine.listeners.add(self._close_with_the_game, OBSERVERS)
        if self._SHOWS in _FOLLOWING:
            engine.listeners.add(self._sum_up, WIDGETS)
            self._sum_up()

    def _view(self) -> Mapping[str, object]:
        raise NotImplementedError

    def _requests(self, request: Request) -> Requests:
        """What this widget does itself. Any other verb is a command to the game."""
        return {}

    def _play(self, request: Request) -> None:
        if self._ACTOR is GM and self._is_stale(request) and not self._engine.is_urgent(request.verb, request.scene):
            raise Stale("error.stale")
        get = request.message.get
        command = Command(request.verb, get("scene"), get("args"), get("faces"), get("hold", False), bool(get("merge")))
        self._engine.submit(self._ACTOR, command)

    def _is_stale(self, request: Request) -> bool:
        return request.message.get("revision") != self._engine.revision

    def _refuse_if_stale(self, request: Request) -> None:
        if self._is_stale(request):
            raise Stale("error.stale")

    def _reset(self, request: Request) -> None:
        self._refuse_if_stale(request)
        self._engine.new_game()

    def _pick_language(self, language: object) -> None:
        self._engine.language_setting.pick(language)

    def _greet(self) -> None:
        self._sent, self._delivered = {}, set()
        afterwards(self._engine.assets.look_soon)
        self._push()

    def _handle(self, request: Request) -> object:
        """Carry out one request from the page. Returns the reply, or a `Slow` that is still to be run."""
        common: dict[str, Callable[[], object]] = {"reset": lambda: self._reset(request)} if self._alone else {}
        if self._SHOWS != "audience":
            common["pick_language"] = lambda: self._pick_language(request.args.get("language"))
        work = {**common, **self._requests(request)}.get(request.verb)
        if work is None:
            return self._engine.exclusively(lambda: self._play(request))
        if isinstance(work, Slow):
            return work
        try:
            return work.work() if isinstance(work, Unlocked) else self._engine.exclusively(work)
        finally:
            self._engine.exclusively(self._push)

    def _receive(self, message: Document, buffers: list[memoryview]) -> None:
        if message.get("do") == "hello":
            if "ping" in message:  # countdowns go by the kernel's clock, which may be another computer's
                self.send({"now": time.time(), "ping": message["ping"]})
            self._engine.exclusively(self._greet)
        else:
            self._answer(message.get("id"), lambda: self._handle(Request(message, buffers)))

    def _answer(self, request_id: object, work: Callable[[], object]) -> None:
        reply: Document = {"done": request_id}
        with in_language(self._engine.language):
            try:
                reply["answer"] = work()
            except Refused as refusal:
                reply["error"] = str(refusal)
                if isinstance(refusal, Stale):
                    # Jupyter drops messages past its rate limit, so the page may never have got the latest view.
                    self._engine.exclusively(self._greet)
                if isinstance(refusal, MoreFaces):
                    reply["more"] = dice_view(refusal.dice)
            except Exception as error:
                # Jupyter would show nothing at all. It may come from a user's own observer.
                logging.getLogger("rollcast").exception("A widget command failed")
                reply["error"] = str(text("error.unexpected", problem=problem_of(error)))
        if isinstance(slow := reply.get("answer"), Slow):
            self.send({"later": request_id})
            if not in_background("request", lambda: self._answer(request_id, slow.work), behind=self._engine.lock):
                self._answer(request_id, slow.work)
        else:
            self._reply(reply)

    def _reply(self, reply: Document) -> None:
        self.send({**reply, "revision": self._engine.revision})

    def _push(self) -> None:
        if self._sent is None or not self._alive:
            return
        engine = self._engine
        with in_language(engine.language):
            view = {
                "portraits": cast_portraits(engine.assets, engine.game.cast),
                **self._view(),
                "kinds": added_kinds(),
                "revision": engine.revision,
                "closed": engine.closed,
                "language": engine.language,
                "inBrowser": IN_BROWSER,
            }
        self._send_view(view)

    def _send_view(self, view: Mapping[str, object]) -> None:
        if view != self._sent:
            message = {"patch": patch(self._sent, view)} if self._sent else {"view": view}
            self._sent, self._views_sent = view, self._views_sent + 1
            new = undelivered(assets_in(message), self._delivered)
            self.send({**message, "number": self._views_sent, **({"assets": new} if new else {})})

    def _on_message(self, _widget: object, message: Document, buffers: list[memoryview]) -> None:
        if not serve_bundle(message, self.send):
            self._receive(from_page(message), buffers)

    def send(self, content: object, buffers: object = None) -> None:
        super().send(for_page(content), buffers)

    def _sum_up(self) -> None:
        with self._engine.lock:
            self._summary = repr(self)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._sum_up()
        return super()._repr_mimebundle_(**kwargs)

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        publish_display_data(*self._repr_mimebundle_())  # type: ignore[no-untyped-call]
        publish_display_data(fallback_text(self._summary))  # type: ignore[no-untyped-call]

    def set_state(self, sync_data: Document) -> None:
        # The page may not replace what every other page runs.
        super().set_state({key: value for key, value in sync_data.items() if key not in _OURS})
        if overwritten := [key for key in _OURS if key in sync_data]:
            self.send_state(overwritten)

    def _close_with_the_game(self) -> None:
        # ipywidgets keeps an open widget for good, and with it the whole evening.
        if self._engine.closed:
            self.close()

    def close(self) -> None:
        if hasattr(self, "_engine"):
            self._engine.listeners.remove(self._push)
            self._engine.listeners.remove(self._sum_up)
            self._engine.listeners.remove(self._close_with_the_game)
        super().close()

    @property
    def _alive(self) -> bool:
        # When a cell is run again, marimo closes the comms that it opened, and does not tell their widgets.
        marimo = getattr(self.comm, "comm_manager", None)
        return self.comm is not None and (marimo is None or self.comm.comm_id in marimo.comms)

    def __repr__(self) -> str:
        return widget_summary(self._engine, self._SHOWS)
