"""The prep bench's widget."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, Fields, flag, one_of, unknown
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.odds import has_odds
from rollcast_rules.model.scene import Scene
from rollcast_rules.systems.registry import load_installed

from ...engine.assets import Named, files_of
from ...engine.game_file import GameFile
from ...engine.listeners import OBSERVERS
from ...engine.locking import afterwards
from ...engine.sandbox import Sandbox
from ...files.kept_files import keep_upload
from ...files.pictures import HANDOUT
from ...files.roster_upload import RosterUpload
from ...files.spreadsheet import to_csv
from ...files.watcher import Watcher
from ...notebook.requests import Request, Requests, Slow, Unlocked
from ...notebook.tuning import adjustment
from ...notebook.widget import GameWidget
from ...views.broadcast import sample_graphics
from ...views.gm import component_view, vocabulary_view
from ...views.portraits import cast_portraits
from ...views.screen_card import screen_card_view
from ..printing.card import card_download
from .draft import PlanDraft
from .edits import EDITS, performed
from .entries import EncounterUpload
from .evening import evening_view
from .export import scene_rows, sweep_rows
from .odds import BenchOdds
from .plan import Plan
from .stand_ins import chase_of_cell, check_of_cell
from .unsaved import UnsavedEdits
from .view import BenchView, brand_page, system_choices


class Bench(GameWidget):
    """Edits a draft of the encounter file. The table's game changes only by following a save."""

    _SHOWS = "prep"
    _engine: Sandbox

    def __init__(self, file: GameFile) -> None:
        engine = Sandbox()  # for rehearsals
        self._file, self._odds = file, BenchOdds(engine.redraw)
        self._selected: str | None = None
        self._rehearsed: str | None = None
        self._summing_up = False
        self._notice: Phrase | None = file.engine.notices.get("encoding")
        self._epoch = 0  # rises when the plan is replaced other than by typing, so that forms show it afresh
        self._typed_in: list[str | None] | None = None  # the form that made the plan, if one did
        self._watcher: Watcher | None = None
        self._roster, self._other = RosterUpload(), EncounterUpload()
        with engine.lock:
            file.engine.refuse_if_closed()
            engine.language_setting.fix(file.engine.language)
            self._draft = PlanDraft(file)
            self._unsaved = UnsavedEdits(self._draft)
            self._notice = self._unsaved.restore() or self._notice
            engine.assets.folder = file.engine.assets.folder
            engine.assets.named = self._named_files
            self._seen = self._table_state()
            self._select(next(iter(self._draft.plan.game.scenes), None))
            load_installed()  # for the list of dice systems
            super().__init__(engine)
            file.engine.listeners.add(self._follow_table, OBSERVERS)

    def _view(self) -> BenchView:
        draft, engine = self._draft, self._engine
        plan, game = draft.plan, draft.plan.game
        if self._selected not in game.scenes:
            self._selected = next(iter(game.scenes), None)
        undo, redo = (str(stack[-1].title) if stack else None for stack in (draft.past, draft.future))
        return {
            **self._odds.view(plan, draft.base.plan, self._selected),
            "title": game.source.title,
            "portraits": cast_portraits(engine.assets, game.cast),
            "file": {
                "name": draft.path.name if draft.path else None,
                "changed": draft.changed,
                "outside": draft.outside,
                "problem": str(draft.problem),
            },
            "typedIn": self._typed_in,
            "notice": str(self._notice) if self._notice else None,
            "history": {"undo": undo, "redo": redo},
            "epoch": self._epoch,
            "brand": brand_page(game.source.brand, engine.assets),
            "samples": sample_graphics(),
            "vocabulary": vocabulary_view(game),
            "castIds": list(game.people),
            "castValues": [" · ".join(map(str, each.in_words(best=5))) for each in game.cast.values()],
            "rules": plan.rules_form,
            "systemChoices": system_choices(game.rules),
            "cards": plan.cards_form,
            "cardPreviews": {
                key: {
                    "card": screen_card_view(engine.assets, card),
                    "problem": engine.assets.problem(card.image, HANDOUT),
                }
                for key, card in zip(plan.card_ids, game.source.cards, strict=True)
            },
            "evening": evening_view(game) if self._summing_up else None,
            "rehearsal": component_view(engine, self._rehearsed, alone=True) if self._rehearsed else None,
        }

    def _greet(self) -> None:
        self._keep_up()
        super()._greet()

    def _pick_language(self, language: object) -> None:
        super()._pick_language(language)
        afterwards(lambda: self._file.engine.language_setting.pick(language))

    def _requests(self, request: Request) -> Requests:
        self._engine.refuse_if_closed()
        if request.message.get("rehearsal"):
            return {}
        verb, args, target, draft = request.verb, request.args, request.scene, self._draft
        given, folder = Fields(args), self._engine.assets.folder
        actions: dict[str, Callable[[], object]] = {
            **dict.fromkeys(EDITS, lambda: self._edit(verb, target, args, request.message.get("typing"))),
            **dict.fromkeys(("undo", "redo"), lambda: draft.undo_or_redo(verb)),
            "select": lambda: self._select(target),
            "sum_up": lambda: setattr(self, "_summing_up", given.need("on", flag)),
            "set_maps": lambda: self._odds.maps.choose(given),
            "make_scene": lambda: self._make_scene(given),
            "tune": lambda: self._odds.search(self._scene(target), given),
            "apply": lambda: self._apply(target, given),
            "rehearse": lambda: self._rehearse(target),
            "rule_card": lambda: card_download(draft.plan.game.rules, draft.plan.game.source.title),
            "export": lambda: self._export(given.need("what", str)),
            "save": lambda: self._save(given.values.get("name")),
            "write_again": lambda: self._save(None, again=True),
            "combine": lambda: draft.load(keeping_edits=True),
            "load": lambda: draft.load(keeping_edits=False),
            "dismiss_notice": lambda: setattr(self, "_notice", None),
        }
        work = {each: partial(self._on_draft, request, action) for each, action in actions.items()}
        return {
            **work,
            "read_roster": Slow(lambda: self._roster.read(args, request.buffers, draft.plan.game.rules.system)),
            "read_encounter": Slow(lambda: self._other.read(draft.plan, folder, given, request.buffers)),
            "import_roster": Unlocked(lambda: self._import(request)),
            "keep_file": Slow(lambda: keep_upload(folder, args, request.buffers)),
        }

    def _import(self, request: Request) -> None:
        args = self._roster.imported(self._engine.assets.folder, request.args)
        self._engine.exclusively(lambda: self._on_draft(request, lambda: self._edit(request.verb, None, args, None)))

    def _named_files(self) -> list[Named]:
        game = self._draft.plan.game
        return files_of(game.cast.values(), game.source.brand, game.source.cards)

    def _play(self, request: Request) -> None:
        if not request.message.get("rehearsal"):
            raise unknown("command", request.verb, self._requests(request))
        super()._play(request)

    def _on_draft(self, request: Request, action: Callable[[], object]) -> object:
        plan, base = self._draft.plan, self._draft.base
        try:
            return action()
        finally:
            if self._draft.plan is not plan:
                self._rehearsed = self._notice = None
                self._typed_in = [request.verb, request.scene] if request.verb.startswith("change_") else None
                self._epoch += not self._typed_in
                afterwards(self._engine.assets.look_soon)
            if self._draft.plan is not plan or self._draft.base is not base:
                self._notice = self._unsaved.keep() or self._notice

    def _scene(self, scene_id: str | None) -> Scene:
        scene: Scene = self._draft.plan.entry("scenes", scene_id)
        return scene

    def _select(self, scene_id: str | None) -> None:
        if scene_id is not None:
            self._odds.maps.turn_to(scene_id, self._scene(scene_id))
        self._selected, self._rehearsed = scene_id, None

    def _save(self, name: object, *, again: bool = False) -> None:
        self._notice = self._draft.save(name, again=again)
        if self._draft.path and not (self._file.path or self._watcher):  # a table in memory watches no file
            self._watcher = Watcher(self._draft.path, self._follow_file)
            self._watcher.start()

    def _edit(self, verb: str, target: str | None, args: Document, typing: object) -> None:
        self._draft.take_back(typing)  # so that a name on its way through another takes nothing of that one's
        self._take(*EDITS[verb](self._draft.plan, target, args), typing)
        if verb == "import_entries":
            self._other.copy_pictures(each.name for each in self._named_files())

    def _take(self, plan: Plan, title: Phrase, typing: object = None) -> None:
        added = [key for key in plan.game.scenes if key not in self._draft.plan.game.scenes]
        self._draft.take(plan, title, typing)
        if added:
            self._select(added[0])

    def _make_scene(self, given: Fields) -> None:
        plan, maps = self._draft.plan, self._odds.maps
        if given.values.get("kind") == "chase":
            scene, newcomers = chase_of_cell(plan.game, maps.chase(plan.game), maps.risk, given)
            plan, _ = performed("import_roster", plan, None, {"characters": newcomers})
        else:
            scene = check_of_cell(plan.game, maps.skill(plan.game), given)
        self._take(*performed("add_scene", plan, None, scene))

    def _apply(self, scene_id: str | None, given: Fields) -> None:
        found = self._odds.suggestion(self._scene(scene_id), given.values.get("search"), given.values.get("index"))
        plan, _ = performed("adjust_scene", self._draft.plan, scene_id, adjustment(found))
        self._draft.take(plan, found.description)

    def _rehearse(self, scene_id: str | None) -> None:
        """Start a rehearsal afresh or, without a scene, end it."""
        self._rehearsed = None
        if scene_id is not None:
            name = self._scene(scene_id).name
            self._engine.start_from(Game.of(self._draft.plan.encounter))
            self._rehearsed = self._engine.game.find(name)

    def _export(self, what: str) -> Document:
        from ...files.roster import roster_rows

        game, path = self._draft.plan.game, self._draft.path
        if what == "cast":
            rows = roster_rows(game.cast.values())
        elif what == "scenes":
            found = [(scene, self._odds.odds(scene).value) for scene in game.scenes.values() if has_odds(scene)]
            if not all(odds for _, odds in found):
                raise Refused("prep.error.not-ready")
            rows = scene_rows(found)
        else:
            sweep = self._odds.maps.sweep(game, one_of(("check", "chase", "tally"), "kind")(what)).value
            if sweep is None:
                raise Refused("prep.error.not-ready")
            rows = sweep_rows(what, sweep)
        name = f"{path.stem if path else text('prep.new-file')}-{text(f'prep.csv.{what}')}.csv"
        return {"name": name, "content": to_csv(rows), "type": "text/csv"}

    def _table_state(self) -> object:
        engine = self._file.engine
        return (engine.history.followed, engine.notices.get("file")) if self._draft.path else engine.revision

    def _follow_table(self) -> None:
        self._engine.language_setting.fix(self._file.engine.language)
        # This runs at every click of live play, so the file is read only once the table has seen it change.
        if self._file.engine.closed:
            self._file.engine.listeners.remove(self._follow_table)
            self._engine.close()
            self._rest()
        elif self._table_state() != self._seen:
            self._seen = self._table_state()
            self._follow_file()

    def _follow_file(self) -> bool:
        self._engine.exclusively(lambda: self._push() if self._keep_up() else None)
        return True

    def _keep_up(self) -> bool:
        before = self._draft.outside, self._draft.problem
        if replaced := self._draft.keep_up():
            self._epoch += 1
            afterwards(self._engine.assets.look_soon)
            self._rehearsed = self._typed_in = None
        return replaced or before != (self._draft.outside, self._draft.problem)

    def _rest(self) -> None:
        self._engine.assets.close()
        self._odds.rest()
        if self._watcher:
            self._watcher.stop()

    def close(self) -> None:
        if hasattr(self, "_engine"):
            self._file.engine.listeners.remove(self._follow_table)
            self._rest()
        super().close()
