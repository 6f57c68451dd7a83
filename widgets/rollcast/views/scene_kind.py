"""A kind of scene as one registration: its rules, and all that shows it."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, TypedDict, cast

from rollcast_rules.base.errors import Refused, problem_of
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import Entry, Phrase, Text, catalogue, check_text, in_every_language, text
from rollcast_rules.kinds.registry import BUILT_IN, KINDS
from rollcast_rules.model.character import Cast
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.kind import KindRules
from rollcast_rules.model.odds import Outlook
from rollcast_rules.model.scene import Confrontation, Scene
from rollcast_rules.systems import DiceSystem
from rollcast_rules.systems.registry import add_system

from ..engine.assets import Asset
from .choice import ChoiceView, choice_view
from .common import Graphic, graphic
from .recap_wording import RecapWording

# Parts of the overlay, which `?only=` names as it does a kind.
_PARTS = ("tray", "caption")


class KindCode(TypedDict):
    """All that a page needs to draw an added kind. It holds nothing of any game."""

    name: str
    script: str
    styles: str
    text: dict[str, dict[str, Entry]]
    fields: dict[str, str | float | bool | None]  # those of the set-up that fit in a box, with their defaults
    lists: dict[str, str]  # those that list names, each with what they name: "character", "roll" or "card"


class Panel(TypedDict):
    choice: ChoiceView | None
    graphic: Graphic
    controls: object  # each kind has its own
    problem: str | None  # with the kind's code


@dataclass(frozen=True, kw_only=True, eq=False)
class SceneKind(KindRules):
    """All that makes a kind of scene. Only `scene`, `verbs` and `graphic` are needed: see docs/reference/kinds.md."""

    # Called with the scene and the keywords `secret`, `odds` and `outlook`. The audience gets all that it returns.
    graphic: Callable[..., Mapping[str, Any]]
    controls: Callable[[Any], Mapping[str, Any]] = lambda _scene: {}  # for the GM's panel alone
    pictured: Callable[[Any], Iterable[str]] = lambda _graphic: ()  # from the graphic: whose portraits viewers get
    script: str | Path | None = ""  # a JavaScript module: its source, or its file; None if every page has it already
    styles: str | Path = ""
    summary: Callable[[Any], Iterable[Phrase] | Phrase] | None = None  # from the graphic alone
    recap: RecapWording[Any] = field(default_factory=RecapWording)
    facts: Callable[[Any], Mapping[str, Any] | Iterable[Phrase]] = lambda _scene: {}  # sentences for the bench
    quick_facts: bool = False  # they take less time than a message does
    preset: Callable[[Cast, HouseRules], Document] = lambda *_: {}  # what its form starts with
    after_catch: Callable[[Confrontation], Document] | None = None  # its set-up, when it follows a chase or a tally
    handle: Any = None  # the class of `table["name"]`

    def __post_init__(self) -> None:
        self._check()
        object.__setattr__(self, "text", self._with_stand_ins())
        _ = self.code  # a file that is missing is reported now, and not on air

    def _check(self) -> None:
        if not (isinstance(self.scene, type) and issubclass(self.scene, Scene)):
            raise TypeError("scene must be a subclass of rollcast.kit.Scene")
        if "__dataclass_fields__" not in vars(self.scene):
            raise TypeError(f"Put @dataclass(frozen=True, kw_only=True) above class {self.scene.__name__}")
        if missing := [*self.scene.__abstractmethods__, *(k for k in ("kind", "SETUP") if not hasattr(self.scene, k))]:
            raise TypeError(f"{self.scene.__name__} must define {', '.join(sorted(missing))}")
        if not re.fullmatch("[a-z][a-z0-9-]{0,39}", self.name) or self.name in _PARTS:
            raise ValueError(f"Name the kind in a-z, digits and hyphens, and not {', '.join(_PARTS)}: {self.name!r}")
        check_text(self.text)

    def _with_stand_ins(self) -> dict[str, dict[str, Entry]]:
        """Returns the kind's text, and something to show for the keys that rollcast asks of every kind."""
        names = {f"kind.{self.name}": self.name, **{f"field.{key}": key for key in self.scene.SETUP}}
        plain = {key: re.sub("[-_]", " ", name).capitalize() for key, name in names.items()}
        own, goal = in_every_language(self.text), f"prep.{self.name}.goal"
        return in_every_language({each: {**plain, goal: catalogue(each)["kinds.goal"], **own[each]} for each in own})

    @cached_property
    def code(self) -> Asset:
        """The script, styles and text that a page needs to draw this kind: its `KindCode`, as JSON."""
        script, styles = (
            each.read_text("utf-8-sig") if isinstance(each, Path) else each or "" for each in (self.script, self.styles)
        )
        own = {language: dict(entries) for language, entries in self.text.items()}
        fields = {key: usual for key, usual in self.scene.SETUP.items() if isinstance(usual, str | float | int | None)}
        lists = {k: "character" for k in self.scene.NAMING if isinstance(self.scene.SETUP.get(k), list | tuple)}
        parts: KindCode = {
            "name": self.name,
            "script": script,
            "styles": styles,
            "text": own,
            "fields": fields,
            "lists": {**lists, **self.scene.PREPARED},
        }
        return Asset.of("application/json", json.dumps(parts).encode())

    def draw(self, scene: Scene, *, secret: bool, odds: bool, outlook: Outlook | None) -> Graphic:
        """Returns the audience's graphic. If the kind's code fails, that is the name alone, and `panel` says why."""
        with suppress(Exception):
            return self._graphic(scene, secret, odds, outlook)
        with suppress(Exception):  # it may count on odds that are still being worked out
            return self._graphic(scene, secret, False, None)
        return {**graphic(scene, secret=secret, step=0, over=False), "code": ""}

    def _graphic(self, scene: Scene, secret: bool, odds: bool, outlook: Outlook | None) -> Graphic:
        own = _plain(self.graphic(scene, secret=secret, odds=odds, outlook=outlook))
        common = graphic(scene, secret=secret, step=int(own.get("step", 0)), over=bool(own.get("over", scene.over)))
        drawn = cast(Graphic, {**own, **common, **({} if self.script is None else {"code": self.code})})
        said = self.summary(drawn) if self.summary else ""
        return {**drawn, "told": str(said) if isinstance(said, str | Text) else " ".join(map(str, said))}

    def names_pictured(self, drawn: Graphic) -> list[str]:
        """Returns the names of those whose portraits go with this graphic."""
        try:
            return [name for name in self.pictured(drawn) if isinstance(name, str)]
        except Exception:  # `panel` tells the GM
            return []

    def panel(self, scene: Scene, outlook: Outlook | None) -> Panel:
        """Returns the scene as the GM has it, with whatever is wrong in the kind's code."""
        panel: Panel = {
            "choice": None,
            "graphic": graphic(scene, secret=False, step=0, over=False),
            "controls": {},
            "problem": None,
        }
        try:
            panel["choice"] = choice_view(scene, with_dice=self.script is not None)
            panel["controls"] = _plain(self.controls(scene))
            panel["graphic"] = drawn = self._graphic(scene, False, True, outlook)
            if scene.secret or not scene.show_odds:
                drawn = self._graphic(scene, scene.secret, False, None)
            list(self.pictured(drawn))
        except Exception as error:
            panel["graphic"] = self.draw(scene, secret=False, odds=True, outlook=outlook)
            failed = text("kinds.failed", value=self.name, problem=problem_of(error))
            panel["problem"] = str(error if isinstance(error, Refused) and error.added_to == "systems" else failed)
        return panel

    def bench_facts(self, scene: Scene) -> Mapping[str, Any]:
        """Returns the kind's `facts` about a scene, as the bench shows them."""
        found = self.facts(scene)
        return found if isinstance(found, Mapping) else {"sentences": [str(each) for each in found]}


def register(kind: SceneKind | DiceSystem) -> None:
    """Make a kind of scene or a dice system known to every table. Registering it again replaces it."""
    if isinstance(kind, DiceSystem):
        add_system(kind)
    elif not isinstance(kind, SceneKind):
        raise TypeError("register takes a SceneKind or a DiceSystem")
    elif kind.name in BUILT_IN:
        raise ValueError(f"Give the kind a name of its own, and not {', '.join(BUILT_IN)}: {kind.name!r}")
    else:
        KINDS.add(kind)
    for watcher in list(KINDS.watchers):
        watcher.kinds_changed()


def kind_of(name: str) -> SceneKind:
    if not isinstance(KINDS[name], SceneKind):  # the rules load only their own part of a built-in kind
        KINDS.add(import_module(f"rollcast.kinds.{name}.kind").KIND)
    return cast(SceneKind, KINDS[name])


def added_kinds() -> list[Asset]:
    """Returns the code of all the added kinds, for the GM's pages."""
    return [kind_of(name).code for name in KINDS if getattr(KINDS.loaded.get(name), "script", None) is not None]


def _plain(view: Mapping[str, Any]) -> Document:
    """Returns a view as the page gets it, with its text in the reader's language."""

    def written(value: object) -> object:
        if isinstance(value, Text | Mapping):
            return str(value) if isinstance(value, Text) else dict(value)
        raise TypeError(f"a view holds plain data and text, not a {type(value).__name__}")

    return dict(json.loads(json.dumps(view, default=written, allow_nan=False)))
