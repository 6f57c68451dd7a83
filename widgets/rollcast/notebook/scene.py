"""What every scene can do, and what makes a scene a widget."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cache, partial
from typing import Any, ClassVar, Self

from rollcast_rules.base.errors import Refused, at, shown, suggestion
from rollcast_rules.base.fields import Document, Fields, fold
from rollcast_rules.base.fields import name as read_name
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.game.edits import change_scene
from rollcast_rules.game.encounter import read_encounter
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.odds import first_outlook, odds_of
from rollcast_rules.kinds.registry import BUILT_IN
from rollcast_rules.model.character import Character, character_document
from rollcast_rules.model.choice import OWN
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.scene import COMMON_FIELDS, Scene
from rollcast_rules.systems import DiceSystem, read_house_rules, table_system
from rollcast_rules.systems.registry import read_system

from ..engine.core import Engine, exclusive
from ..engine.event import plain
from ..views.gm import SceneComponentView, component_view
from ..views.scene_kind import kind_of
from ..views.summary import scene_summary
from ..views.tray import switches_view
from .choice import OpenChoice, choice_of, option_of
from .component import Component, default_name, table_of
from .joining import join, scene_named, unnamed
from .keywords import ComponentOptions
from .traits import GameTrait, GameTraits
from .tuning import Odds, Tuning, odds_now, tuned
from .veil import discreetly
from .why import Why, why_of
from .widget import GameWidget


def setting(key: str, read: Callable[[Any], Any] | None = None, verb: str = "change_scene") -> GameTrait[Any]:
    """Returns a trait for one field of the scene, which this verb sets."""
    return GameTrait(
        lambda handle: read(handle._scene) if read else getattr(handle._scene, key),
        lambda handle, value: handle._do(verb, {key: value}),
    )


class SceneHandle(GameTraits):
    """One scene of a table. As a cell's value it shows its component.

    You can set its `name`, the GM's `notes`, whether it is `secret` or `on_air`, and whether to `show_odds`. You can
    read its `chance`, its open `choice`, its `outcome`, whether it is `over`, and whether a result is `held`.
    """

    _id: str
    _alone = False
    _component: SceneComponent | None = None
    _SUPPOSABLE: ClassVar[tuple[str, ...]] = ()  # what `odds` takes beside the set-up's fields

    name: GameTrait[str] = setting("name")
    secret: GameTrait[bool] = setting("secret")
    notes: GameTrait[str] = setting("notes")
    show_odds: GameTrait[bool] = setting("show_odds")
    outcome: GameTrait[str | None] = GameTrait(lambda self: self._scene.outcome)
    over: GameTrait[bool] = GameTrait(lambda self: self._scene.over)
    chance: GameTrait[float | None] = GameTrait(lambda self: self._chance())
    held: GameTrait[bool] = GameTrait(lambda self: self._id in self._engine.game.held)
    choice: GameTrait[OpenChoice | None] = GameTrait(lambda self: choice_of(self._engine, self._id))
    on_air: GameTrait[bool] = GameTrait(
        lambda self: not self._alone and self._engine.history.air.shows(self._engine.game, self._id),
        lambda self, on: self.put_on_air() if on else self.take_off_air(),
    )

    @classmethod
    def _of(cls, engine: Engine, scene_id: str, *, alone: bool = False) -> Self:
        handle = cls()
        handle._engine, handle._id, handle._alone = engine, scene_id, alone
        return handle

    @property
    def _scene(self) -> Any:
        scene: Scene | None = self._engine.game.scenes.get(self._id)
        if scene is None:
            raise Refused("error.scene-gone")
        return scene

    @property
    def state(self) -> Any:
        """The scene as its kind's rules hold it just now: a frozen value."""
        return self._scene

    @property
    def why(self) -> Why:
        """Why the latest result came out so: its reasons, each with a `text` and a `source`."""
        with self._engine.lock:
            _ = self._scene  # refuses if the scene is gone
            return why_of(self._engine, self._id)

    def _chance(self) -> float | None:
        """Returns the odds, an estimate while a long solve is under way, or None if the scene has none."""
        scene = self._scene
        if found := self._engine.odds.get(scene) or first_outlook(scene):
            return found.odds.chance
        try:
            return odds_of(scene).chance
        except Refused:
            return None

    def _would_wait(self, name: str) -> bool:
        # An added kind's odds may take any time, and it has no estimate.
        scene = self._scene
        return name == "chance" and scene.kind not in BUILT_IN and self._engine.odds.get(scene) is None

    def _do(self, verb: str, args: Mapping[str, object] | None = None, hold: bool = False, **faces: object) -> None:
        with discreetly(self._engine, self._id):
            self._engine.command(verb, self._id, args, faces=faces, hold=hold)

    @exclusive  # or a button could answer this choice first
    def choose(self, key: str | int, *, faces: Sequence[int | None] | None = None, hold: bool = False) -> None:
        """Take one of `choice.options`, with real dice in `faces` or else rolled ones."""
        option = option_of(self._engine, self._id, key)
        self._do(option.command, option.args, hold, faces=faces)

    def put_on_air(self, *, beside: bool = False) -> None:
        """Show this scene to the audience, in place of what was on air or, with `beside`, as well."""
        if self._alone:
            raise Refused("error.alone")
        self._do("put_on_air", {"beside": beside})

    def take_off_air(self) -> None:
        """Stop showing this scene to the audience."""
        self._do("take_off_air")

    def reveal(self) -> None:
        """Show the audience the result that is being held."""
        self._do("reveal")

    def play_again(self) -> None:
        """Start the scene afresh. Hit points that were spent stay spent."""
        self._do("play_again")

    def change(self, **fields: Any) -> None:
        """Edit the scene's set-up, with the encounter file's fields. None removes one.

        Only what you name changes, also inside a table: `pursuers={"Bruno": 3, "Inès": None}` leaves any others.
        """
        for field, old in self._tables().items():
            if isinstance(old, Mapping) and isinstance(new := fields.get(field), Mapping):
                spelt = {fold(str(key)): key for key in old}
                named = {spelt.get(fold(str(getattr(key, "name", key))), key): value for key, value in new.items()}
                fields[field] = {key: v for key, v in {**old, **named}.items() if v is not None or key not in old}
        self._do("change_scene", fields)

    def _tables(self) -> Document:
        """Returns the set-up, with each field that can be a table written as one."""
        return dict(self._scene.setup())

    def odds(self, **what_if: Any) -> Odds:
        """Returns the odds from where the scene stands now, or as they would be with other fields. Nothing changes."""
        game, scene = self._engine.game, self._scene
        given = Fields(what_if, (*scene.SETUP, *self._SUPPOSABLE, *COMMON_FIELDS)).values
        with discreetly(self._engine, self._id):
            supposed = self._supposing_unless_it_tells(game, given) if given else scene
        return odds_now(self._engine, self._id, supposed, secret=scene.secret)

    def _supposing(self, game: Game, what_if: Document) -> Any:
        """The scene with these changes. A kind adds those of `_SUPPOSABLE`."""
        return change_scene(game, self._id, what_if).scenes[self._id]

    def _supposing_unless_it_tells(self, game: Game, what_if: Document) -> Any:
        if self._id not in game.held:
            return self._supposing(game, dict(what_if))
        # Only a refusal that the scene would have given before the held result may say why.
        self._supposing(game.with_scene(self._id, game.public(self._id)), dict(what_if))
        try:
            return self._supposing(game, dict(what_if))
        except Refused:
            raise Refused("error.held") from None

    def tune(self, target: float | str, may_change: Sequence[str] | None = None) -> Tuning:
        """Returns nearby settings that bring the odds to `target`, such as 0.6 or "60%".

        Nothing changes until you `apply()` one. `may_change` limits the search, as in `["head_start", "terrain"]`.
        """
        return tuned(self._engine, self._id, self._scene, target, may_change)

    def component(self) -> SceneComponent:
        """Returns this scene's widget, for an `HBox` or the like."""
        if self._component is None or not self._component._alive:
            kind = next(each for each in type(self).__subclasses__() if issubclass(each, SceneComponent))
            self._component = kind._of(self._engine, self._id, alone=self._alone)
        return self._component

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.component()._repr_mimebundle_(**kwargs)

    def _ipython_display_(self) -> None:
        self.component()._ipython_display_()

    def __repr__(self) -> str:
        return scene_summary(self._engine, self._id, alone=self._alone)


class SceneComponent(Component, SceneHandle):
    """A scene that is also a widget: on a table's game, or alone on a small one of its own."""

    _SHOWS = "scene"
    _KEYWORDS: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # those that set a field, where it is not its own name

    def __repr__(self) -> str:
        return SceneHandle.__repr__(self)

    @classmethod
    def _of(cls, engine: Engine, scene_id: str, *, alone: bool = False) -> Self:
        component = cls.__new__(cls)
        component._id, component._alone = scene_id, alone
        GameWidget.__init__(component, engine)
        return component

    def setup_instance(self, /, *args: Any, **keywords: Any) -> None:
        # A default must not overrule a table's scene, so it matters which keywords were typed.
        self._typed = {key: value for key, value in keywords.items() if value is not None}
        super().setup_instance(*args, **keywords)

    @property
    def _table_engine(self) -> Engine | None:
        return table._engine if (table := table_of(self._typed)) is not None else None

    def _rules_document(self) -> Document:
        with at("rules"):
            rules = Fields(self._typed.get("rules", {})).values
        with at("system"):
            return rules | {"system": read_system(self._typed["system"]).name} if "system" in self._typed else rules

    def _house_rules(self, usual: str = "2d6") -> HouseRules:
        """Returns the table's rules, or else those that the keywords give. `usual` is the kind's own system."""
        given = self._rules_document()
        if engine := self._table_engine:
            rules = engine.game.rules
            if given not in ({}, {"system": rules.system or usual}):
                raise Refused("component.tables-rules")
            return rules
        with at("rules"):  # a way through an obstacle may rest on the cast's skills, and is read with them
            return read_house_rules({key: each for key, each in given.items() if key != "obstacle"}, Frozen())

    def _dice(self, usual: str) -> DiceSystem:
        return table_system(self._house_rules(usual), read_system(usual))

    def _existing(self) -> Scene | None:
        """Returns the table's scene of the name that was typed, if it has one."""
        engine, name = self._table_engine, self._typed.get("name")
        return engine.game.scenes.get(scene_named(engine.history, str(name)) or "") if engine and name else None

    def _set_up(
        self,
        cast: Sequence[Character],
        scene: Document,
        options: ComponentOptions,
        rules: Document | None = None,
        values: Mapping[str, Document] | None = None,
    ) -> None:
        """Make the scene, on the table or alone. `values` are what keywords say of characters, by folded name."""
        for key in options:
            if key not in ComponentOptions.__annotations__:
                own = (name for name, t in self.traits().items() if isinstance(t, GameTrait) and not t.read_only)
                known = (*own, *ComponentOptions.__annotations__)
                raise Refused("error.unknown-key", value=shown(key), fix=suggestion(key, known))
        shown_with = self._take_look(
            {key: each for key, each in options.items() if key not in ("table", "name", "rules")}
        )
        usual = default_name(f"kind.{scene['kind']}", options)
        with at("name"):
            scene = {"name": read_name(self._typed.get("name", usual)), **scene}
        if engine := self._table_engine:
            keys = [key for key in scene if key == "kind" or self._typed.keys() & self._KEYWORDS.get(key, (key,))]
            if "name" not in self._typed:
                scene["name"] = unnamed(engine.history, usual, plain({key: scene[key] for key in keys}))
            whole = {fold(each.name): character_document(each) for each in _characters_in(self._typed)}
            stated = {**whole, **(values or {})}
            self._id = engine.exclusively(partial(join, engine, scene, keys, cast, stated))
        else:
            characters = [character_document(character) for character in cast]
            document = {"rules": self._rules_document() | (rules or {}), "character": characters, "scene": [scene]}
            engine, self._id, self._alone = Engine(read_encounter(document)), fold(scene["name"]), True
        GameWidget.__init__(self, engine, **shown_with)

    def undo(self) -> None:
        """Take back the last change to this component's game."""
        self._engine.command("undo")

    def redo(self) -> None:
        """Bring back what was last undone."""
        self._engine.command("redo")

    def component(self) -> Self:
        return self

    def _view(self) -> SceneComponentView:
        scene = component_view(self._engine, self._id, alone=self._alone)
        return {**scene, "look": self._look_view(), "switches": switches_view(self._engine.history.air)}


def handle_class(scene: Scene) -> type[SceneHandle]:
    """Returns the class of `table["name"]`: the kind's own, or else one with its fields as traits and its verbs."""
    own = (each.name for each in fields(scene) if each.name not in Scene.__dataclass_fields__)
    kind = kind_of(scene.kind)
    verbs = tuple((name, kind.verb(name).run.__doc__) for name in kind.verbs)
    return kind.handle or _with_traits(tuple(scene.SETUP), tuple(own), verbs)


@cache
def _with_traits(
    setup: tuple[str, ...], own: tuple[str, ...], verbs: tuple[tuple[str, str | None], ...]
) -> type[SceneHandle]:
    def reader(key: str) -> Callable[[Any], Any]:
        return lambda scene: getattr(scene, key) if hasattr(scene, key) else scene.setup().get(key)

    def trait(key: str) -> GameTrait[Any]:
        return setting(key, reader(key)) if key in setup else GameTrait(lambda self: reader(key)(self._scene))

    def method(verb: str, about: str | None) -> Callable[..., None]:
        def play(self: SceneHandle, *, faces: object = None, hold: bool = False, **args: object) -> None:
            self._do(OWN + verb, args, hold, faces=faces)

        play.__name__, play.__qualname__, play.__doc__ = verb, verb, about
        return play

    members = {**{verb: method(verb, about) for verb, about in verbs}, **{key: trait(key) for key in (*setup, *own)}}
    # A field that is named as something of a widget's, such as `layout` or `value`, stays on `.state`.
    free = {key: each for key, each in members.items() if not key.startswith("_") and not hasattr(SceneComponent, key)}
    handle = type("AddedScene", (SceneHandle,), free)
    # A class knows its subclasses only weakly.
    handle._WIDGET = type("AddedComponent", (SceneComponent, handle), {})  # type: ignore[attr-defined]
    return handle


def _characters_in(given: object) -> Iterator[Character]:
    if isinstance(given, Character):
        yield given
    elif isinstance(given, Mapping | list | tuple):
        for each in given.items() if isinstance(given, Mapping) else given:
            yield from _characters_in(each)


def as_character(who: object, **usual: Any) -> Character:
    """A character as given, or a typical one when only a name is."""
    return who if isinstance(who, Character) else Character(who, **usual)  # type: ignore[arg-type]
