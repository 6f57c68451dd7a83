"""A kind of scene as one registration: its rules, and all that shows it."""

from __future__ import annotations

import gc
import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from string import Formatter
from typing import Any, TypedDict, cast

from rollcast_rules.base.errors import problem_of
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import LANGUAGES, Entry, Phrase, Text, catalogue, in_every_language, text
from rollcast_rules.kinds.registry import BUILT_IN, KINDS
from rollcast_rules.model.character import Cast
from rollcast_rules.model.kind import KindRules
from rollcast_rules.model.odds import Outlook
from rollcast_rules.model.scene import Scene

from ..engine.core import Engine
from .choice import ChoiceView, choice_view
from .common import Graphic, graphic
from .recap_wording import RecapWording

# The last two are parts of the overlay, which `?only=` names as it does a kind.
_TAKEN = (*BUILT_IN, "tray", "caption")


class KindCode(TypedDict):
    """All that a page needs to draw an added kind. It holds nothing of any game."""

    name: str
    code: str  # changes whenever the rest does
    script: str
    styles: str
    text: dict[str, dict[str, Entry]]
    fields: dict[str, str | float | bool | None]  # those of the set-up that fit in a box, with their defaults


class AddedControls(TypedDict):
    own: Document
    problem: str | None


@dataclass(frozen=True, kw_only=True, eq=False)
class SceneKind(KindRules):
    """All that makes a kind of scene. Only `scene`, `verbs` and `graphic` are needed: see docs/reference/kinds.md."""

    # Called with the scene and the keywords `secret`, `odds` and `outlook`. The audience gets all that it returns.
    graphic: Callable[..., Mapping[str, Any]]
    controls: Callable[[Any], Mapping[str, Any]] = lambda _scene: {}  # for the GM's panel alone
    pictured: Callable[[Any], Iterable[str]] = lambda _graphic: ()  # from the graphic: whose portraits viewers get
    script: str | Path = ""  # a JavaScript module: its source, or its file
    styles: str | Path = ""
    summary: Callable[[Any], Iterable[Phrase] | Phrase] | None = None  # from the graphic alone
    recap: RecapWording[Any] = field(default_factory=RecapWording)
    facts: Callable[[Any], Mapping[str, Any] | Iterable[Phrase]] = lambda _scene: {}  # sentences for the bench
    quick_facts: bool = False  # they take less time than a message does
    offers: Mapping[str, object] = field(default_factory=dict)  # what a built-in kind's form lets the GM pick from
    preset: Callable[[Cast], Document] = lambda _cast: {}  # what that form starts with
    percents: tuple[str, ...] = ()  # the percent values that a built-in kind rolls on
    handle: Any = None  # the class of `table["name"]`

    def __post_init__(self) -> None:
        if not self._built_in:
            self._check()
            object.__setattr__(self, "text", self._with_stand_ins())
            _ = self.code  # a file that is missing is reported now, and not on air

    @property
    def _built_in(self) -> bool:
        return getattr(self.scene, "__module__", "").startswith("rollcast_rules.kinds.")

    def _check(self) -> None:
        if not (isinstance(self.scene, type) and issubclass(self.scene, Scene)):
            raise TypeError("scene must be a subclass of rollcast.kit.Scene")
        if "__dataclass_fields__" not in vars(self.scene):
            raise TypeError(f"Put @dataclass(frozen=True, kw_only=True) above class {self.scene.__name__}")
        if missing := [*self.scene.__abstractmethods__, *(k for k in ("kind", "SETUP") if not hasattr(self.scene, k))]:
            raise TypeError(f"{self.scene.__name__} must define {', '.join(sorted(missing))}")
        if not re.fullmatch("[a-z][a-z0-9-]{0,39}", self.name) or self.name in _TAKEN:
            raise ValueError(f"Name the kind in a-z, digits and hyphens, and not {', '.join(_TAKEN)}: {self.name!r}")
        for language, entries in self.text.items():
            if language not in LANGUAGES:
                raise ValueError(f"text is by language, one of {', '.join(LANGUAGES)}: not {language!r}")
            for key, entry in entries.items():
                if not _is_entry(entry):
                    raise ValueError(f'text {key!r} must be a string with plain {{blanks}}, or forms with an "other"')

    def _with_stand_ins(self) -> dict[str, dict[str, Entry]]:
        """The kind's text, and something to show for the keys that rollcast asks of every kind."""
        names = {f"kind.{self.name}": self.name, **{f"field.{key}": key for key in self.scene.SETUP}}
        plain = {key: re.sub("[-_]", " ", name).capitalize() for key, name in names.items()}
        own, goal = in_every_language(self.text), f"prep.{self.name}.goal"
        return in_every_language({each: {**plain, goal: catalogue(each)["kinds.goal"], **own[each]} for each in own})

    @cached_property
    def code(self) -> KindCode:
        script, styles = (
            each.read_text("utf-8-sig") if isinstance(each, Path) else each for each in (self.script, self.styles)
        )
        own = {language: dict(entries) for language, entries in self.text.items()}
        fields = {key: usual for key, usual in self.scene.SETUP.items() if isinstance(usual, str | float | int | None)}
        code = hashlib.sha256(json.dumps([self.name, script, styles, own, fields]).encode()).hexdigest()[:24]
        return {"name": self.name, "code": code, "script": script, "styles": styles, "text": own, "fields": fields}

    def draw(self, scene: Scene, *, secret: bool, odds: bool, outlook: Outlook | None) -> Graphic:
        """If an added kind's code fails, the audience gets the scene's name alone, and `panel` tells the GM."""
        if self._built_in:
            return cast(Graphic, self.graphic(scene, secret=secret, odds=odds, outlook=outlook))
        try:
            return self._added_graphic(scene, secret, odds, outlook)
        except Exception:
            return graphic(scene, secret=secret, step=0, over=False)

    def _added_graphic(self, scene: Scene, secret: bool, odds: bool, outlook: Outlook | None) -> Graphic:
        own = _plain(self.graphic(scene, secret=secret, odds=odds, outlook=outlook))
        common = graphic(scene, secret=secret, step=int(own.get("step", 0)), over=bool(own.get("over", scene.over)))
        drawn = cast(Graphic, {**own, **common, "code": self.code["code"]})
        return {**drawn, "told": self._sentences(drawn)}

    def names_pictured(self, drawn: Graphic) -> list[str]:
        try:
            return [name for name in self.pictured(drawn) if isinstance(name, str)]
        except Exception:  # `panel` tells the GM
            return []

    def panel(self, scene: Scene, outlook: Outlook | None) -> tuple[ChoiceView | None, Mapping[str, Any]]:
        """The open choice, and the kind's own controls."""
        if self._built_in:
            return choice_view(scene), self.controls(scene)
        choice = None
        controls: AddedControls = {"own": {}, "problem": None}
        try:
            choice = choice_view(scene, self.verbs)
            controls["own"] = _plain(self.controls(scene))
            self._added_graphic(scene, False, True, outlook)
            list(self.pictured(self._added_graphic(scene, scene.secret, False, None)))
        except Exception as error:
            controls["problem"] = str(text("kinds.failed", value=self.name, problem=problem_of(error)))
        return choice, controls

    def told(self, drawn: Graphic) -> str:
        return (self._sentences(drawn) if self._built_in else drawn.get("told")) or str(text(f"kind.{self.name}"))

    def _sentences(self, drawn: Graphic) -> str:
        said = self.summary(drawn) if self.summary else ""
        return str(said) if isinstance(said, str | Text) else " ".join(map(str, said))

    def bench_facts(self, scene: Scene) -> Mapping[str, Any]:
        found = self.facts(scene)
        return found if isinstance(found, Mapping) else {"sentences": [str(each) for each in found]}


def register(kind: SceneKind) -> None:
    """Make a kind of scene known to every table. Registering it again replaces it, in open games too."""
    if not isinstance(kind, SceneKind):
        raise TypeError("register takes a SceneKind")
    earlier = KINDS.loaded.get(kind.name)
    KINDS.add(kind)
    if kind.name in BUILT_IN:
        return
    if earlier:
        _move_scenes(earlier.scene, kind.scene)
    for engine in list(Engine.all_open):
        engine.redraw()


def _move_scenes(old: type[Scene], new: type[Scene]) -> None:
    """A cell that is run again makes a new class. Its scenes move to that, as they would on IPython's autoreload.

    They are frozen values, held by games, undo histories, drafts, replays and users, so only `gc` can list them.
    """
    for scene in gc.get_referrers(old):
        if type(scene) is old:
            with suppress(TypeError):  # a class with slots
                object.__setattr__(scene, "__class__", new)


def kind_of(name: str) -> SceneKind:
    if not isinstance(KINDS[name], SceneKind):  # the rules load only their own part of a built-in kind
        register(import_module(f"rollcast.kinds.{name}.kind").KIND)
    return cast(SceneKind, KINDS[name])


def added_kinds(drawn: Iterable[Graphic] | None = None) -> list[KindCode]:
    """The code of all the added kinds or, for an audience, of those alone that draw these graphics."""
    names = KINDS if drawn is None else dict.fromkeys(each["kind"] for each in drawn)
    return [kind_of(name).code for name in names if name not in BUILT_IN]


def _is_entry(entry: Entry) -> bool:
    if isinstance(entry, dict):
        return "other" in entry and all(isinstance(form, str) and _is_entry(form) for form in entry.values())
    with suppress(TypeError, ValueError):
        blanks = Formatter().parse(entry)
        return all(name is None or (name.isidentifier() and not form) for _, name, form, _ in blanks)
    return False


def _plain(view: Mapping[str, Any]) -> Document:
    """As the page gets it, with its text in the reader's language."""

    def written(value: object) -> object:
        if isinstance(value, Text | Mapping):
            return str(value) if isinstance(value, Text) else dict(value)
        raise TypeError(f"a view holds plain data and text, not a {type(value).__name__}")

    return dict(json.loads(json.dumps(view, default=written, allow_nan=False)))
