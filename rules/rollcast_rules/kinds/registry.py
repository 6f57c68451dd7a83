"""The one registry of kinds of scene, and reading a scene of any kind."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from typing import Any, Protocol
from weakref import WeakSet

from ..base.errors import Refused, problem_of, shown, suggestion
from ..base.fields import Document, Fields, prose, slug
from ..base.text import add_text, text
from ..model.character import Cast
from ..model.house import HouseRules
from ..model.kind import KindRules
from ..model.scene import COMMON_FIELDS, Scene

BUILT_IN = ("check", "chase", "tally")
SUPPLIED = ("story", "fight")  # they come in as anyone's do, and make way for another of their name
ENTRY_POINTS = "rollcast.kinds"


class KindsWatcher(Protocol):
    def kinds_changed(self) -> None: ...


class Kinds(Mapping[str, KindRules]):
    """Nothing is loaded until it is looked up, and a game of built-in kinds needs no other package."""

    def __init__(self) -> None:
        self.loaded: dict[str, KindRules] = {}
        self.broken: dict[str, str] = {}  # by entry point, why it did not load
        self.watchers: WeakSet[KindsWatcher] = WeakSet()
        self._searched = False

    def add(self, kind: KindRules) -> None:
        add_text(kind.text)
        self.loaded[kind.name] = kind

    def __getitem__(self, name: str) -> KindRules:
        if name not in self.loaded:
            if name in BUILT_IN:
                self.loaded.setdefault(name, import_module(f"{__package__}.{name}").RULES)
            else:
                self._search()  # at every miss: the package may have just been installed
        return self.loaded[name]

    def __iter__(self) -> Iterator[str]:
        if not self._searched:
            self._search()
        return iter(dict.fromkeys([*BUILT_IN, *self.loaded]))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _search(self) -> None:
        """Load all the entry points, whichever name was asked for: a file has no say in what code runs."""
        from importlib.metadata import entry_points

        self._searched, self.broken, before = True, {}, dict(self.loaded)
        for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: not each.value.startswith("rollcast.")):
            try:
                kind = point.load()
                if not isinstance(kind, KindRules):
                    raise TypeError(f"{point.value} is not a SceneKind")
                self.add(kind)
            except (Exception, SystemExit) as error:
                self.broken[point.name] = problem_of(error)
                self.loaded.pop(point.name, None)  # ours must not stand in for it
        for kind in before.values():  # what a notebook has registered stands
            self.add(kind)


KINDS = Kinds()


def kind_named(written: object) -> KindRules:
    name = slug(prose(1000)(written))
    if kind := KINDS.get(name):
        return kind
    if name in KINDS.broken:
        refusal = Refused("kinds.broken", value=shown(written), problem=KINDS.broken[name])
    else:
        unknown = text("error.unknown", what=text("what.kind"), value=shown(written), fix=suggestion(written, KINDS))
        refusal = Refused("kinds.missing", unknown=unknown)
    refusal.added_kind = name
    raise refusal


@contextmanager
def answering_for(name: str) -> Iterator[None]:
    """What goes wrong in an added kind's code is put down to that kind, and never to the journal that it replays."""
    try:
        yield
    except Exception as error:
        if name in BUILT_IN or (isinstance(error, Refused) and error.added_to != "kinds"):
            raise
        problem = problem_of(error)
        refusal = error if isinstance(error, Refused) else Refused("kinds.failed", value=shown(name), problem=problem)
        refusal.added_kind = name
        raise refusal from (None if refusal is error else error)


def read_scene(raw: object, cast: Cast, rules: HouseRules) -> Scene:
    given = Fields(raw)
    if "kind" not in given.values:  # a misspelt "kind" should be named as such
        given.allow({*COMMON_FIELDS, *(key for kind in KINDS.values() for key in kind.scene.SETUP)})
    scene = given.need("kind", kind_named).scene
    with answering_for(scene.kind):
        given.allow((*COMMON_FIELDS, *scene.SETUP))
        return scene.read(given, cast, rules).proved()


def named_in(document: Document) -> list[str]:
    """The characters that a scene's document names."""
    values = (document[key] for key in KINDS[document["kind"]].scene.NAMING if key in document)
    return [name for value in values for name in ([value] if isinstance(value, str) else value)]


def with_names(document: Document, names: Mapping[str, str]) -> Document:
    """A scene's document, with characters renamed in it."""

    def now(value: Any) -> object:
        if isinstance(value, dict):
            return {now(name): gap for name, gap in value.items()}
        return [now(name) for name in value] if isinstance(value, list) else names.get(value, value)

    naming = KINDS[document["kind"]].scene.NAMING
    return {key: now(value) if key in naming else value for key, value in document.items()}
