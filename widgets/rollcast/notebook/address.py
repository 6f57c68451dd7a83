"""The overlay's address as a widget."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from rollcast_rules.base.fields import Document

from ..engine.actors import AUDIENCE
from ..engine.core import Engine
from .requests import Request, Requests
from .widget import GameWidget


class AddressBox(GameWidget):
    """The overlay gives it all that it shows and does, so that serving one needs no widget."""

    _SHOWS = "address"
    _ACTOR = AUDIENCE

    def __init__(
        self, engine: Engine, overlay: object, address: Callable[[], object], requests: Callable[[Document], Requests]
    ) -> None:
        self._overlay, self._address, self._own_requests = overlay, address, requests
        super().__init__(engine)

    def _view(self) -> Mapping[str, object]:
        return {"address": self._address()}

    def _requests(self, request: Request) -> Requests:
        return self._own_requests(request.args)

    def __repr__(self) -> str:
        return repr(self._overlay)
