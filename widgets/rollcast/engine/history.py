"""An evening of play, as a fold over events: the game, its undo history, the log, the stage, and what aired."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.dice.faces import Dice, named
from rollcast_rules.dice.verifiable import Draw, Stream
from rollcast_rules.game.commands import Done, game_verb, perform
from rollcast_rules.game.edits import with_one_value_a_pool, with_todays_kinds
from rollcast_rules.game.encounter import Encounter
from rollcast_rules.game.following import follow, undo_or_redo
from rollcast_rules.game.identity import SORTS, NewIds, Sort
from rollcast_rules.game.matching import as_listed, match
from rollcast_rules.game.prepared import unprepared
from rollcast_rules.game.secrecy import flipped
from rollcast_rules.game.state import Game
from rollcast_rules.model.house import HouseRules

from .air import Air
from .airing import Airing
from .event import Change, Event
from .file_events import FileVersion, with_matches
from .format1 import follow_by_name, perform_by_name
from .guard import as_recorded, guard, refuse_new_names, refuse_untold
from .log import Log, LogEntry, UndoStep, people_in
from .untold import PoolMove
from .wounds import wounds_of


class History:
    def __init__(self, game: Game | None = None) -> None:
        self.game = game or Game()
        self.time = datetime.now().astimezone()  # of the latest event, as its journal has it
        self.followed: Event | None = None
        self.air = Air(scene_titles=True if game else None)  # without a game, a journal's first event says
        self.log = Log()
        self.past: list[UndoStep] = []
        self.future: list[UndoStep] = []
        # Apart from the game, so that undo can never rewind them.
        self.stream: Stream | None = None
        self.draws: list[Draw] = []
        self.proofs: tuple[Document, ...] = ()  # of every run of verifiable dice that has ended
        self.steps_by: Mapping[str, int] = {}  # how many others than the GM have made, by actor and by scene
        self.rewinds = 0
        self.bookmarks: tuple[str, ...] = ()  # the note of each moment that the GM marked
        self.latest_step: LogEntry | None = None  # the one that the latest event made or redid
        self.airing = Airing(self)
        self.usual: HouseRules | None = None  # the built-in values that the game began with
        self.disputed: list[int] = []  # stored steps whose recorded results the rules no longer give
        self._used_ids: set[tuple[Sort, str]] = set()

    def follows(self, source: str) -> bool:
        return self.followed is not None and self.followed.args["text"] == source

    def change(
        self,
        event: Event,
        notices: Mapping[str, Phrase] | None = None,
        *,
        also: Callable[[], None] = lambda: None,
        entry: LogEntry | None = None,
        moves: Sequence[PoolMove] = (),
        **fields: object,
    ) -> Change:
        """Returns a change that sets these fields, and then has the record of what aired catch up."""
        picked = self.airing.picked

        def commit() -> None:
            self.airing.picked = picked  # captions count their changes, so a second run must start where the first did
            vars(self).update({"latest_step": entry, **fields})
            also()
            for move in moves:
                self.airing.untold.add(move)
            self.airing.catch_up(entry)

        return Change(event, commit, notices or {})

    def prepare_follow(
        self, version: FileVersion, edit_of: Encounter | None = None, seated: Container[str] = ()
    ) -> Change:
        game = as_listed(self.game, edit_of) if edit_of else self.game
        matches = match(game, version.encounter, NewIds(self._used_ids), self.air.showing(game), seated)
        if self.followed is None and self.air.scene_titles is None:
            first = replace(version.event, args={**version.event.args, "scene_titles": True})
            version = version._replace(event=first)
        return self.prepare_file(with_matches(version, matches), game, replaying=False)

    def prepare_file(self, version: FileVersion, before: Game, *, replaying: bool) -> Change:
        if version.event.migrated:
            game, notices = follow_by_name(before, version.encounter), {}
        else:
            listings = before.listings.after(version.encounter, *version.matches)
            game, clashes = follow(before, version.encounter, listings)
            notices = {
                f"clash:{each}": text("notice.clash", scene=game.scenes[each].name, problem=problem)
                for each, problem in clashes.items()
            }
            notices |= {f"clash:prepared:{each}": problem for each, problem in unprepared(game)}
        event, game = version.event, with_one_value_a_pool(game, before)
        event, game, air, kept = (
            as_recorded(event, self.air, game) if replaying else guard(event, self.air, self.game, game, "file")
        )
        air = air.rebranded(self.game.source.brand, game.source.brand).under_rules(self.game.rules, game.rules)
        air = replace(air, scene_titles=True) if event.args.get("scene_titles") else air
        moves = self.airing.pool_moves(self.game, game, None)

        def also() -> None:
            self._used_ids.update((sort, each) for sort in SORTS for each in game.listings.of(sort).present)

        fields: Document = {"game": game, "air": air, "followed": event, "usual": version.usual}
        return self.change(event, notices | kept, also=also, moves=moves, **fields)

    def prepare_step(self, event: Event, dice: Dice, *, replaying: bool) -> Change | None:
        before, stream, verb = self.game, self.stream, game_verb(self.game, event.verb, event.scene_id)
        if event.verifiable:
            if stream is None or stream.stage != "running":
                raise Refused("verify.not-started")
            dice.draw = len(self.draws) + 1
        new_ids = NewIds(() if replaying else self._used_ids, event.made)
        if event.migrated:
            done = perform_by_name(before, event, dice, new_ids, covered=self.air.covered)
        else:
            how = {"hold": event.hold, "covered": self.air.covered}
            done = perform(before, event.verb, event.scene_id, event.args, dice, new_ids=new_ids, **how)
        game, line, scene_id, roll = done
        results: list[list[object]] = [[each.who, each.total, each.outcome] for each in line.results]
        disputed = event.results and any(each[1:] not in (old[1:] for old in event.results) for each in results)
        if not replaying:
            if not dice.taken and _same(done, before):
                return None
            refuse_untold(self.airing, self.air, before, event, done, dice)
            event = replace(
                event,
                faces={handful: list(taken) for handful, taken in dice.taken.items()},
                typed=dice.typed,
                drawn=sorted(dice.drawn) if dice.typed else [],
                verifiable=bool(dice.draw and dice.thrown),
                made=[each for _, each in new_ids.made],
                results=results,
            )
        event = replace(event, results=results) if results and not event.results else event
        event, game, air, notices = (
            as_recorded(event, self.air, game)
            if replaying
            else guard(event, self.air, before, game, "own" if verb.own_act else "play")
        )

        dragging, draws = self.log.continues_drag(event), len(self.draws)
        scene = game.scenes[scene_id] if scene_id else None
        entry = (
            self.log[-1]
            if dragging
            else LogEntry(len(self.log) + 1, event, scene_id, scene.name if scene else "", line)
        )
        step = UndoStep(self.past[-1].game if dragging else before, entry, game)
        place, drawn, notes = len(self.past) - dragging, [], list[Phrase]()
        if stream and event.verifiable and dice.thrown:
            stream, entry.draw = replace(stream, rolls=stream.rolls + 1), draws + 1
            drawn_for = roll.order.get("value", roll.system.name) if roll else entry.scene_name
            drawn = [Draw(stream.rolls, str(drawn_for), tuple(dice.thrown))]
            notes.append(text("log.draw", number=stream.rolls))
        if event.drawn:
            notes.append(
                text("log.drawn", dice=named(die for n, (die, _) in enumerate(dice.thrown) if n in event.drawn))
            )
        steps_by = self.steps_by
        if event.actor != "gm":
            seat = before.people.get(event.actor.removeprefix("seat:"))
            by_vote = text("log.by-vote" if event.actor == "vote" else "log.by-draw")
            notes.append(text("log.by-seat", who=seat.name) if seat else by_vote)
            steps_by = {**steps_by, **{key: steps_by.get(key, 0) + 1 for key in (event.actor, f"scene:{scene_id}")}}
        line = replace(line, details=(*line.details, *notes)) if notes else line
        restarted = self.log.restarted(event.scene_id, before, game) if verb.restarts and event.scene_id else []
        if not dragging:
            entry.secret, entry.held = bool(scene and scene.secret), scene_id in game.held
            entry.in_play, entry.roll, entry.people = verb.in_play, roll, game.people
            entry.wounds = wounds_of(before, game, edited=verb.edits_sheets)
            entry.rollers = people_in(game, line.results)
            out_of_sight = self.air.covered or scene_id not in self.air.showing(before)
            entry.on_untold_pools = bool(scene and out_of_sight and self.airing.as_told(scene) is not scene)
            in_the_open = line.results and not (entry.secret or entry.held)  # then it is a move, whatever it answers
            entry.answers = verb.result and not in_the_open and verb.answers(before)
            self.log.link(entry, before, restarts=verb.restarts)
        moves = self.airing.pool_moves(before, game, entry, verb.comes_from(event.args))

        def also() -> None:
            entry.line, entry.time = line, self.time
            self.log.keep(entry, new_roll=len(game.tray) > len(before.tray))
            self.past[place:], self.draws[draws:] = [step], drawn
            self.future.clear()
            self._used_ids.update(new_ids.made)
            if disputed:
                self.disputed.append(entry.number)
            for earlier in restarted:
                earlier.restarted_by = entry

        fields: Document = {"game": game, "air": air, "stream": stream, "steps_by": steps_by}
        return self.change(event, notices, also=also, entry=entry, moves=moves, **fields)

    def prepare_rewind(self, event: Event, *, back: bool, replaying: bool) -> Change:
        """Undo a step or, unless `back`, redo one."""
        source, target = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            raise Refused("error.nothing-to-undo" if back else "error.nothing-to-redo")
        (far, entry, near), now, stream = source[-1], self.game, self.stream
        # The file may have been edited since, and undo is not meant to take that back.
        game = follow_by_name(far, now.source) if event.migrated else undo_or_redo(far, near, now)
        game = with_todays_kinds(game if game is far else with_one_value_a_pool(game, now))
        if replaying:
            event, game, air, notices = as_recorded(event, self.air, game)
        else:
            event, game, air, notices = guard(event, self.air, now, game, "rewind", flipped(near, far))
            refuse_new_names(air, now, game, self.airing.words)
        # Once the seed is out, the proof may be too, and its voids must stay as they are.
        if stream and not stream.revealed and entry.draw > stream.before:
            stream = stream.voiding(entry.draw - stream.before, back)
        left, place, step = len(source) - 1, len(target), UndoStep(now, entry, game)

        def also() -> None:
            source[left:], target[place:], entry.status.undone = [], [step], back
            self.airing.untold.rewind(entry.number)

        fields: Document = {"rewinds": self.rewinds + 1, "latest_step": None if back else entry}
        return self.change(event, notices, also=also, game=game, air=air, stream=stream, **fields)


def _same(done: Done, before: Game) -> bool:
    if done.roll:
        was = before.tray.find(done.roll.number)
        return was is not None and was.among(before.people) == done.roll
    # The scene at hand nearly always differs, which saves comparing all the others.
    scene_id = done.scene_id
    return (scene_id is None or done.game.scenes.get(scene_id) == before.scenes.get(scene_id)) and done.game == before
