"""The GM's dashboard, and the audience's view for a notebook cell."""

from __future__ import annotations

from rollcast_rules.errors import Refused
from rollcast_rules.fields import Document, whole

from .live import LiveGame
from .overlay import address_view, start_overlay
from .views.audience import audience_view
from .views.gm import history_view, log_view, scene_view, tab_view, vocabulary_view
from .widget import LiveWidget

_LOG_PAGE = 20


class Dashboard(LiveWidget):
    SHOWS = "dashboard"

    def __init__(self, live: LiveGame) -> None:
        self._selected: str | None = None
        self._log_page = 0
        super().__init__(live)

    def _view(self) -> Document:
        live, game, on_air = self._live, self._live.game, self._live.on_air
        log = live.session.log
        end = len(log) - self._log_page * _LOG_PAGE
        return {
            "title": game.source.title,
            "tabs": [tab_view(live, scene_id, on_air) for scene_id in game.scenes],
            "scene": scene_view(live, self._open_scene()),
            "audience": audience_view(live),
            "vocabulary": vocabulary_view(game.cast, game.rules),
            "history": history_view(live.session),
            "log": {
                "entries": [log_view(entry) for entry in reversed(log[max(0, end - _LOG_PAGE) : end])],
                "page": self._log_page,
                "more": end > _LOG_PAGE,
            },
            "address": address_view(live),
        }

    def _open_scene(self) -> str | None:
        scenes = self._live.game.scenes
        if self._selected not in scenes:
            self._selected = next(iter((*self._live.on_air, *scenes)), None)
        return self._selected

    def _handle(self, verb: str, message: Document, buffers: list[memoryview]) -> object:
        args = message.get("args") or {}
        if verb == "select":
            self._selected = str(message.get("scene"))
        elif verb == "turn_log":
            self._log_page = whole(0, len(self._live.session.log) // _LOG_PAGE)(args.get("page"))
        elif verb == "start_overlay":
            start_overlay(self._live, args.get("port"))
        else:
            self._log_page = 0
            super()._handle(verb, message, buffers)
            if verb == "add_scene":
                self._selected = self._live.session.log[-1].scene_id
        self._push()
        return None


class AudienceScreen(LiveWidget):
    SHOWS = "audience"

    def _view(self) -> Document:
        return {"audience": audience_view(self._live)}

    def _push(self) -> None:
        # Not even the revision: it moves with secret and off-air play.
        view = self._view() if self._sent is not None else None
        if view != self._sent:
            whole_view, self._sent = not self._sent, view
            self.send({"view": view, "whole": whole_view})

    def _handle(self, verb: str, message: Document, buffers: list[memoryview]) -> object:
        raise Refused("error.audience-only")
