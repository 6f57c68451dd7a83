"""The table: the one object that a GM's notebook holds."""

from __future__ import annotations

import atexit
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar, Unpack, cast, overload

from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import Fields, fold, one_of
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.base.text import in_language
from rollcast_rules.dice.faces import FaceSource
from rollcast_rules.game.encounter import Encounter
from rollcast_rules.game.prepared import saved_roll
from rollcast_rules.model.character import Character, character_document, member_of
from rollcast_rules.rolls import SavedCheck, order_document
from rollcast_rules.systems import read_house_rules

from .apps.vote import Vote, Voters, Voting
from .engine.core import Engine
from .engine.game_file import GameFile
from .engine.locking import exclusively
from .engine.results import ResultRow, standing_rows
from .engine.stats import stats_of
from .notebook.after_catch import add_after_catch
from .notebook.checks import AskedRoll, CheckResult, GroupResult, OpposedResult, ordered_roll, roll_opposed
from .notebook.keywords import AskOptions, CheckOptions, Difficulty, Faces, Group, OpposeOptions, Who
from .notebook.roll import DiceRoll, RollHandle, roll_dice
from .notebook.stage import StageControls
from .notebook.traits import GameTrait
from .notebook.verifiable import VerifiableDice
from .server.overlay import Overlay, start_overlay, stop_overlay
from .server.phones.phone_server import PhoneServer
from .server.phones.seats import USUAL_PORT, SeatPhones, Seats
from .views.broadcast import audience_view
from .views.summary import widget_summary

# Widgets are imported when one is asked for, so that a script or a bot does without Jupyter's.
if TYPE_CHECKING:
    from .apps.dashboard import AudienceScreen, Dashboard, Panel
    from .apps.next_week import CarryOver
    from .apps.prep import Bench
    from .files.roster import Roster
    from .kinds.chase.component import ChaseScene
    from .kinds.check.component import CheckScene
    from .kinds.tally.component import TallyScene
    from .notebook.keywords import CharacterFields, ChaseSetup, CheckSetup, TallySetup, Visibility
    from .notebook.scene import SceneHandle
    from .notebook.tray import DiceTray


W = TypeVar("W")


class Table(StageControls):
    """A game: its cast, its scenes and what is on air. As a cell's value it shows the dashboard.

    `Table()` is an empty one in memory, which plays in `system`: "2d6", "d20", "d100" or a registered one. `rules` are
    the file's `[rules]`. `face(sides)`, if given, supplies every die in place of chance. You can read the names of its
    `scenes`, and its `characters`.
    """

    _open: ClassVar[dict[tuple[Path, bool], Table]] = {}
    _opening: ClassVar[threading.RLock] = threading.RLock()

    scenes: GameTrait[tuple[str, ...]] = GameTrait(
        lambda self: tuple(each.name for each in self._engine.game.scenes.values())
    )
    characters: GameTrait[tuple[Character, ...]] = GameTrait(lambda self: tuple(self._engine.game.cast.values()))

    def __init__(
        self, *, system: str | None = None, rules: Mapping[str, Any] | None = None, face: FaceSource | None = None
    ) -> None:
        super().__init__()
        with at("rules"):
            given = Fields(rules or {}).values | ({} if system is None else {"system": system})
        self._engine = Engine(Encounter(rules=read_house_rules(given, Frozen())), face)
        self._file = GameFile(self._engine)
        self._phone_server = PhoneServer(self._engine, USUAL_PORT)
        self._seats = SeatPhones(self._engine, self._phone_server)
        self._voting = Voting(self._engine, self._phone_server)

        self._handles: dict[tuple[str, type], SceneHandle] = {}
        self._widgets: dict[str, Any] = {}

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, journal: bool = True, face: FaceSource | None = None) -> Table:
        """Returns the table for an encounter file. The game goes on from where the journal beside the file ends.

        Opening it again gives the same table, with any edits to the file. With `journal=False` play starts afresh and
        is not saved, so the table can be open beside the live game: for prep, or for practice.
        """
        file = Path(path).expanduser().resolve()

        def find() -> Table:
            table = cls._open.get((file, journal))
            if table is not None and table._engine.journal and table._engine.journal.lock.lost:
                table.close()  # another tab has played on
                table = None
            if table is None:
                table = cls(face=face)
                table._file.open(file, journal=journal)
                cls._open[file, journal] = table
                table._seats.resume()
                table._voting.resume()
            else:
                table._engine.save_journal()
                table._file.play_on()
            return table

        return exclusively(cls._opening, find)

    def __getitem__(self, name: str) -> Any:
        """Returns the scene with this name."""
        from .notebook.scene import handle_class

        with self._engine.lock:
            scene_id = self._engine.game.find(name)
            key = scene_id, handle_class(self._engine.game.scenes[scene_id])
            if key not in self._handles:
                self._handles[key] = key[1]._of(self._engine, scene_id)
            return self._handles[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.scenes)

    def _ipython_key_completions_(self) -> list[str]:
        return list(self.scenes)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and fold(name) in map(fold, self.scenes)

    def character(self, name: str) -> Character:
        """Returns the character with this name, as they are now."""
        everyone = self._engine.game.cast
        return everyone[fold(member_of(everyone)(name))]

    def add_character(self, character: Character) -> None:
        """Add a `Character` to the cast. It is refused if someone has that name already."""
        if not isinstance(character, Character):
            raise Refused("error.not-character", value=shown(character))
        self._engine.command("add_character", args=character_document(character))

    def change_character(self, who: str, /, **fields: Unpack[CharacterFields]) -> None:
        """Edit a character, with the encounter file's fields. Every scene that they are in takes the change.

        Only what you name changes, also inside a table: `skills={"running": 8, "climbing": None}` sets one skill
        and removes another.
        """
        self._engine.command("change_character", args={**fields, "who": who, "by_key": True})

    def adjust(self, who: Character | str, pool: str, by: int, *, roll: RollHandle | None = None) -> None:
        """Add to a character's "hp" or to one of their pools, or take from it. It stops at 0 and at the maximum.

        If it comes from a hidden or silent `roll`, viewers and the player are told only once that is revealed.
        """
        if roll is not None and not isinstance(roll, RollHandle):
            raise Refused("party.not-roll", value=shown(roll))
        cause = {"roll": roll._made.number} if roll is not None and roll._kept else {}
        self._engine.command("adjust", args={"who": who, "pool": pool, "by": by, **cause})

    def import_roster(self, path: str | os.PathLike[str], *, encoding: str | None = None) -> Roster:
        """Add a roster file's characters, or merge them into those of the same name. Returns the `Roster` as read."""
        from .files.kept_files import with_portraits
        from .files.roster import load_roster

        roster = load_roster(Path(path).expanduser(), encoding, self._engine.game.rules.system)
        characters = with_portraits(self._engine.assets.folder, roster.documents, roster.portraits)
        self._engine.command("import_roster", args={"characters": characters, "rolls": list(roster.rolls)})
        self._engine.notify("roster", roster.guess)
        return roster

    @overload
    def add_scene(self, name: str, kind: Literal["check"], **fields: Unpack[CheckSetup]) -> CheckScene: ...
    @overload
    def add_scene(self, name: str, kind: Literal["chase"], **fields: Unpack[ChaseSetup]) -> ChaseScene: ...
    @overload
    def add_scene(self, name: str, kind: Literal["tally"], **fields: Unpack[TallySetup]) -> TallyScene: ...
    @overload
    def add_scene(self, name: str, kind: str, **fields: object) -> Any: ...
    def add_scene(self, name: str, kind: str, **fields: object) -> Any:
        """Add a scene, with the encounter file's fields, and return it."""
        self._engine.command("add_scene", args={"name": name, "kind": kind, **fields})
        return self[name]

    def after_catch(self, scene: str, kind: str = "fight") -> Any:
        """Add a fight for those who were in this chase's or tally's catch, as the Fight button does. Returns it."""
        engine = self._engine
        added = engine.exclusively(lambda: add_after_catch(engine, engine.game.find(scene), kind))
        return self[engine.game.scenes[added].name]

    def prepared_roll(self, name: str) -> dict[str, Any]:
        """Returns a prepared roll as the keywords that `check`, `ask` or, for dice notation, `roll` takes."""
        saved = saved_roll(self._engine.game, name)
        return saved.order() if isinstance(saved, SavedCheck) else order_document(saved)

    def remove_scene(self, name: str) -> None:
        """Take a scene out of the game, and off air. It can be undone, and the encounter file is not changed."""
        self._engine.exclusively(lambda: self._engine.command("remove_scene", self._engine.game.find(name)))

    def roll(
        self,
        dice: str,
        *,
        who: Character | str | None = None,
        label: str | None = None,
        target: int | str | None = None,
        visibility: Visibility = "public",
        faces: Faces | None = None,
    ) -> DiceRoll:
        """Roll any dice, such as "4d6kh3", and return the roll.

        The audience sees a "public" roll, only that the GM rolls if it is "hidden", and nothing if it is "silent". A
        `target` is ">=15" or "<=11". A bare number means "or under" for a lone d100, and "or over" otherwise.
        """
        order = {"dice": dice, "who": who, "label": label, "target": target, "visibility": visibility}
        return roll_dice(self._engine, order, faces)

    @overload
    def check(
        self, who: Who, value: str | int, difficulty: Difficulty | None = None, **options: Unpack[CheckOptions]
    ) -> CheckResult: ...
    @overload
    def check(
        self, who: Group, value: str | int, difficulty: Difficulty | None = None, **options: Unpack[CheckOptions]
    ) -> GroupResult: ...
    def check(
        self, who: object, value: str | int, difficulty: Difficulty | None = None, **options: Unpack[CheckOptions]
    ) -> CheckResult | GroupResult:
        """Roll on a character's sheet, with no scene, and return the result. A list gives one for each, by name.

        A skill or an attribute is rolled with the table's dice against a rung, a number or dice. A percent value or a
        pool is a d100, which passes at "regular" unless "hard" or "extreme" is asked for. For someone who is not in the
        cast, give a number as the `value`. The `options`, such as `bonus`, `loss`, `secret` and real dice in `faces`,
        are listed in docs/reference/python.md.
        """
        roll = ordered_roll(self._engine, "check", {"who": who, "value": value, "difficulty": difficulty}, options)
        return (CheckResult if isinstance(who, str | Character) else GroupResult)(self._engine, roll)

    def oppose(
        self, one: tuple[Who, str | int], other: tuple[Who, str | int], **options: Unpack[OpposeOptions]
    ) -> OpposedResult:
        """Roll two characters against each other: `oppose(("Nora", "stealth"), ("Guard", "listen"))`.

        The better level or the higher total wins, and then the higher value. Dice, `bonus` and `modifier` go by name.
        Returns each one's result by name, with the `winner`.
        """
        return roll_opposed(self._engine, one, other, options)

    def ask(
        self,
        who: Who | Sequence[Who],
        value: str | int,
        difficulty: Difficulty | None = None,
        **options: Unpack[AskOptions],
    ) -> AskedRoll:
        """Ask players for a roll, which each makes on their own phone. Returns their results, by name, as they come in.

        The arguments are those of `check`. `cancel()` on what is returned withdraws it.
        """
        Fields(options, AskOptions.__annotations__)
        order = {"who": who, "value": value, "difficulty": difficulty}
        return AskedRoll(self._engine, ordered_roll(self._engine, "ask_check", order, options))

    def tray(self) -> DiceTray:
        """Returns this table's dice tray, as a widget."""
        from .notebook.tray import DiceTray

        return self._widget("tray", lambda: DiceTray(table=self))

    @property
    def verifiable(self) -> VerifiableDice:
        """Dice that the audience can verify afterwards. They are off until `table.verifiable.start()`."""
        return VerifiableDice(self._engine)

    def on_result(self, callback: Callable[[ResultRow], object], *, spoilers: bool = False) -> Callable[[], None]:
        """Call `callback` with each result as the audience gets it, until the function that is returned is called.

        With `spoilers=True` it gets every result at once and in full: secret, held and off air too.
        """
        if not callable(callback):
            raise Refused("error.not-callable", value=shown(callback))
        return self._engine.results.add(callback, spoilers=spoilers)

    def log(self, *, spoilers: bool = False) -> list[dict[str, Any]]:
        """Returns the results that aired and were not undone, as dicts for pandas. `spoilers=True` gives all.

        Each has `who`, `player`, `label`, `scene`, `time`, `value`, `faces`, `total`, `target`, `chance`, `outcome` and
        `level`. Anything that viewers did not see is None.
        """
        engine = self._engine
        with engine.lock:
            language = engine.language if spoilers else engine.overlay_language
            return [asdict(each) for each in standing_rows(engine.tellings(spoilers=spoilers), language)]

    def stats(self, *, spoilers: bool = False) -> list[dict[str, Any]]:
        """Returns a list with a dict for each character who rolled or lost anything, which sums up their luck.

        Each has `who`, `rolls`, `passed`, `expected`, how `unusual` that is, a `summary` in words, the `best` and
        `worst` rolls, and `losses` by pool. Only what aired counts, unless `spoilers=True`.
        See docs/streaming/recap.md for the rest.
        """
        engine = self._engine
        with engine.lock, in_language(engine.language if spoilers else engine.overlay_language):
            return [each.row() for each in stats_of(engine.history.airing.record(spoilers=spoilers))]

    def undo(self) -> None:
        """Take back the last change to the game. What is on air stays on air."""
        self._engine.command("undo")

    def redo(self) -> None:
        """Bring back what was last undone, with the same dice."""
        self._engine.command("redo")

    def new_game(self) -> Path | None:
        """Start again from the encounter file. The old journal is kept under a dated name, which is returned."""
        return self._file.new_game()

    def carry_over(
        self, path: str | os.PathLike[str], *, preview: bool = False, replace: bool = False, scenes: Sequence[str] = ()
    ) -> CarryOver:
        """Put the cast as it stands, the house rules, saved rolls and the overlay's look into next week's file.

        A file that exists keeps its scenes and comments, and any other value of its own unless `replace=True`. `scenes`
        names the unplayed scenes to take along. Returns the list of changes. With `preview=True` nothing is written
        until you call that list's `write()`.
        """
        from .apps.next_week import CarryOver, encounter_path

        plan = CarryOver(self._file, encounter_path(path, Path.cwd(), self._file.path), replace=replace, scenes=scenes)
        return plan if preview else plan.write()

    def prep(self) -> Bench:
        """Returns the prep bench for this table's encounter, as a widget."""
        from .apps.prep import Bench

        return self._widget("bench", lambda: Bench(self._file))

    def overlay(self, port: int | None = None, *, share: bool | None = None, actions: bool | None = None) -> Overlay:
        """Start serving this table's overlay on this computer, and return it. `port=0` takes any free port.

        `share=True` also serves it to the local network, and `actions=True` takes HTTP actions from buttons. Left out,
        each stays as it is: in a new kernel, as it was last switched in the dashboard, or else off.
        """
        return start_overlay(self._engine, port, share=share, actions=actions)

    def seats(self, port: int | None = None, share: bool = True, public_url: str | None = None) -> Seats:
        """Give each player's character a private link, to play from a phone, and return the seats.

        Links work on this computer's network, in plain HTTP, or with `share=False` on this computer only. `public_url`
        is the address of an HTTPS tunnel or proxy that leads to the port. `port=0` takes any free port.
        """
        self._seats.open(port, share, public_url)
        return Seats(self._seats)

    def vote(
        self,
        scene: str | None = None,
        *,
        seconds: int | None = None,
        grace: int | None = None,
        auto: bool | None = None,
    ) -> Vote:
        """Let the viewers vote on the open choice of the scene on air. With two on air, `scene` names one.

        It closes `grace` seconds after a countdown of `seconds`, and with `auto=True` its winner is then played.
        Left out, each is as set in the dashboard. While a vote is open, this returns that one.
        """
        terms = {"seconds": seconds, "grace": grace, "auto": auto}
        scene_id = None if scene is None else self._engine.game.find(scene)
        return Vote(self._voting.open(scene_id, {name: value for name, value in terms.items() if value is not None}))

    @property
    def voters(self) -> Voters:
        """Where votes come from: Twitch, YouTube and phones. Each is off until it is asked for."""
        return Voters(self._voting)

    def audience(self) -> dict[str, Any]:
        """Returns all that overlays are told of the game, ready for JSON."""
        self._engine.assets.catch_up()
        return deepcopy(dict(audience_view(self._engine)))

    def audience_view(self) -> AudienceScreen:
        """Returns a widget that shows what the overlay does, for a shared screen or a kernel on another computer."""
        from .apps.dashboard import AudienceScreen

        return self._widget("screen", lambda: AudienceScreen(self._engine))

    def dashboard(self) -> Dashboard:
        """Returns the GM's dashboard, as a widget."""
        from .apps.dashboard import Dashboard

        return self._widget("dashboard", lambda: Dashboard(self._file, self._seats, self._voting))

    def panel(self, part: Literal["party", "preview", "scenes", "log", "rolls"]) -> Panel:
        """Returns one part of the dashboard, as a widget."""
        from .apps.dashboard import PARTS, Panel

        name = one_of(PARTS, "panel")(part)
        return self._widget(f"panel:{name}", lambda: Panel(self.dashboard(), name))

    def _widget(self, name: str, make: Callable[[], W]) -> W:
        """The same one each time, until it is closed."""
        if name not in self._widgets or not self._widgets[name]._alive:
            self._widgets[name] = make()
        return cast(W, self._widgets[name])

    def close(self) -> None:
        """Stop this table's overlay and take no more commands. Its file can then be opened anew."""
        for key in [key for key, table in list(self._open.items()) if table is self]:
            self._open.pop(key, None)
        self._file.close()
        self._voting.close()
        self._seats.close(for_good=False)
        stop_overlay(self._engine)
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _repr_mimebundle_(self, **kwargs: Any) -> object:
        return self.dashboard()._repr_mimebundle_(**kwargs)

    def _ipython_display_(self) -> None:
        self.dashboard()._ipython_display_()

    def __repr__(self) -> str:
        return widget_summary(self._engine, "dashboard")


@atexit.register
def _save_open_games() -> None:
    """A journal that was deleted or replaced since the last step would take the evening with it."""
    for (file, _), table in list(Table._open.items()):
        if file.parent.exists():
            table._engine.save_journal()
