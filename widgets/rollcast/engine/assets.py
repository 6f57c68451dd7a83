"""The pictures and fonts that a game names, made ready ahead of time and kept up with their files."""

from __future__ import annotations

import hashlib
import threading
from base64 import b64encode
from collections.abc import Callable, Iterable
from math import inf
from pathlib import Path
from time import monotonic
from typing import NamedTuple, Self

from rollcast_rules.base.errors import Refused, shown
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.model.brand import Brand
from rollcast_rules.model.cache import Cache
from rollcast_rules.model.character import Character
from rollcast_rules.model.screen_card import ScreenCard

from ..files.beside import file_beside, read_file
from ..files.kept_files import FORMS, Form
from ..files.pictures import HANDOUT, PORTRAIT
from ..files.watcher import Poller, stamp_of

PERIOD = 1.0
_shared = Cache(16_000_000)


class Asset(str):
    """A picture, a font or a kind's code. In a view it is an id, which tells nothing of the file.

    A page is sent `data` with the first view that has it, and in no other way, so it is as secret as the view.
    """

    data: str  # a data: address

    @classmethod
    def of(cls, media_type: str, content: bytes) -> Self:
        """Returns the asset for these bytes, whose id is a digest of them."""
        asset = cls(hashlib.sha256(content).hexdigest()[:24])
        asset.data = f"data:{media_type};base64,{b64encode(content).decode()}"
        return asset

    def __deepcopy__(self, memo: object) -> str:
        return str.__str__(self)


class Named(NamedTuple):
    name: str
    form: Form
    what: Phrase  # what a notice calls it; with "", there is none


class _Loaded(NamedTuple):
    stamp: object
    asset: Asset | None
    problem: Phrase | None


def files_of(cast: Iterable[Character], brand: Brand, cards: Iterable[ScreenCard | None]) -> list[Named]:
    """Returns the portraits, the brand's files and the cards' pictures, in that order."""
    portraits = (Named(e.portrait, PORTRAIT, text("picture.portrait-of", who=e.name)) for e in cast if e.portrait)
    own = (Named(name, form, text(f"brand.the-{key}")) for key, form in FORMS.items() if (name := getattr(brand, key)))
    handouts = (Named(each.image, HANDOUT, text("screen-card.picture")) for each in cards if each and each.image)
    return [*portraits, *own, *handouts]


class Assets:
    """Keeps the files that `named` lists loaded. After each change, `tell` gets a notice for the GM or None."""

    def __init__(self, named: Callable[[], Iterable[Named]], tell: Callable[[Phrase | None], None]) -> None:
        self.named, self._tell = named, tell
        self.folder = Path()
        self._loaded: dict[tuple[str, Form], _Loaded] = {}
        self._notice: Phrase | None = None
        self._done: list[Named] = []  # what was named when it was last all loaded
        self._loading = threading.Lock()
        self._poller = Poller(lambda: self.catch_up(PERIOD / 4), PERIOD)  # in rounds, so the first of many show early

    def get(self, name: str | None, form: Form) -> Asset | None:
        """Returns what is ready now. It touches no file, so a view may ask."""
        loaded = self._loaded.get((name or "", form))
        return loaded.asset if loaded else None

    def problem(self, name: str | None, form: Form) -> str | None:
        loaded = self._loaded.get((name or "", form))
        return str(loaded.problem) if loaded and loaded.problem else None

    def look_soon(self) -> None:
        """The game may name other files now. Where there are no threads they are loaded here, so hold no lock."""
        is_news = list(self.named()) != self._done
        if self._poller.stopped or not (is_news or self._notice):
            return
        if not self._poller.start():
            self.catch_up()
        elif is_news:  # a missing picture alone must not wake a thread at every click
            self._poller.wake()

    def catch_up(self, seconds: float = inf) -> None:
        """Load what is new or has changed. Whatever there is no time for is left to the background."""
        deadline = monotonic() + seconds
        if not self._loading.acquire(timeout=-1 if seconds == inf else seconds):
            return
        try:
            named, before = list(self.named()), self._loaded
            wanted = dict.fromkeys(each[:2] for each in named)
            self._loaded = {key: loaded for key, loaded in before.items() if key in wanted}
            for key in wanted:
                if monotonic() > deadline or self._poller.stopped:
                    self._poller.wake()
                    break
                self._loaded = self._loaded | {key: self._load(*key)}  # a new one, since other threads read it
            notice, self._notice = self._notice, self._trouble(named)
            self._done = named if self._loaded.keys() == wanted.keys() else []
            changed = self._loaded != before or notice != self._notice
        finally:
            self._loading.release()
        if named:
            self._poller.start()
        if changed:
            self._tell(self._notice)

    def close(self) -> None:
        self._poller.stop()

    def _load(self, name: str, form: Form) -> _Loaded:
        try:
            path = file_beside(self.folder, name)
            stamp = path, stamp_of(path)
            if (known := self._loaded.get((name, form))) and known.stamp == stamp:
                return known
            data = read_file(path)
        except Refused as refusal:  # tried again each time: another program may have locked it for a moment
            return _Loaded(None, None, refusal.message)
        try:
            return _Loaded(stamp, _converted(data, form), None)
        except Refused as refusal:
            return _Loaded(stamp, None, refusal.message)

    def _trouble(self, named: list[Named]) -> Phrase | None:
        troubled = [(e, own.problem) for e in named if e.what and (own := self._loaded.get(e[:2])) and own.problem]
        if not troubled:
            return None
        (first, problem), *others = troubled
        notice = text("picture.notice", what=first.what, name=shown(first.name), problem=problem)
        return text("picture.notice-more", first=notice, count=len(others)) if others else notice


def _converted(data: bytes, form: Form) -> Asset:
    """Returns a file as pages get it, converted once. A table, its bench and a replay all name the same files."""
    key = hashlib.sha256(data).digest(), form
    asset: Asset | None = _shared.get(key)
    if asset is None:
        asset = Asset.of(*form(data))
        _shared.put(key, asset, len(asset.data))
    return asset


def assets_in(view: object) -> list[Asset]:
    parts = [view]
    for each in parts:  # it grows, which is several times quicker than recursion
        if isinstance(each, dict):
            parts += each.values()
        elif isinstance(each, list):
            parts += each
    return [each for each in parts if type(each) is Asset]


def undelivered(assets: Iterable[Asset], delivered: set[str]) -> dict[str, str]:
    """Returns those of these that a page is still to be sent, and adds their ids to those that it has."""
    new = {str.__str__(each): each.data for each in assets if each not in delivered}
    delivered.update(new)
    return new
