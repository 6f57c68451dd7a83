"""The one place that decides what the audience learns. It reads the game, and writes the record of what aired."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, cast

from rollcast_rules.base.fields import fold
from rollcast_rules.base.text import Phrase, renamed, text
from rollcast_rules.dice.verifiable import Stream
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.registry import named_in
from rollcast_rules.model.character import Cast, Character
from rollcast_rules.model.scene import Provenance, Reason, Result, Scene
from rollcast_rules.rolls import Roll, Shown, chances
from rollcast_rules.rolls.second_chances import LUCK
from rollcast_rules.systems import Try

from .air import Air
from .aired import Aired, AiredRoll, AiredScene, Ask, Caption, Look, Moves, Person, Record, StepStatus, Telling, Wound
from .log import Log, LogEntry, people_in
from .untold import Cause, Pool, PoolMove, UntoldPools, moved_pools
from .verifiable import ProofMark, mark_view, stream_view
from .wounds import ToldWounds, all_wounds

_STILL_OPEN = 24  # a failure may be pushed from a phone until this many steps of rolls have aired
_NEVER = Cause(None, 0)
_gist = attrgetter("state", "total", "outcome", "second_chance")


class _Evening(Protocol):
    time: datetime
    game: Game
    air: Air
    log: Log
    stream: Stream | None
    steps_by: Mapping[str, int]
    rewinds: int


class PickedReason(NamedTuple):
    """The reason that is the caption. `cue` outlasts it, so that the next one is news."""

    step: int = 0
    place: int = 0  # among its reasons
    lasting: bool = False
    cue: int = 0


class _Playing(NamedTuple):
    """A scene from one start to the next, as something that a change of a pool waits for."""

    scene_id: str
    number: int
    in_the_open: bool  # only what aired while the scene was not secret counts


class Airing:
    """Each of its changes may run twice, as a commit may."""

    def __init__(self, evening: _Evening) -> None:
        self._evening = evening
        self.tellings: dict[int, Telling] = {}  # by step, in the order in which they aired
        self.untold = UntoldPools()
        self._wounds = ToldWounds()
        self._people: Mapping[str, Character] = {}  # as they were when the screen was last uncovered
        self.picked = PickedReason()
        self.words: set[str | None] = {None}  # every name and picture of a scene or a character that has aired
        self._rolls_cleared = 0  # this many of the rolls that were told are off the screen for good
        self._worded: dict[str, tuple[Scene, Cast]] = {}  # by scene, what its words were last taken from
        self._serials: dict[str, int] = {}  # by scene
        self._rolls: dict[int, Telling] = {}
        self._by_roll: dict[int, dict[int, Telling]] = {}
        self._in_full: dict[Hashable, dict[int, Telling]] = {}  # by a roll's number, or by a `_Playing`
        self._last: Aired | None = None
        self._fresh = False

    def catch_up(self, entry: LogEntry | None = None) -> None:
        """Record what the audience learns from the game as it now stands. `entry` is the step just made, if any."""
        game, air, log = self._evening.game, self._evening.air, self._evening.log
        self._fresh = False
        if not air.covered:
            # A roll that was asked for under a card has waited for the card to go.
            askings = (log.first_of_roll(number) for number in game.tray.asked)
            for each in (entry, *askings):
                if each and each.roll and each.number not in self.tellings:
                    self._tell_roll(each, each.roll)
            if entry and entry.scene_id and entry.scene_id in game.parts and air.shows(game, entry.scene_id):
                self._tell_scene(entry.scene_id)  # it was split before their eyes
            for scene_id in air.showing(game):
                self._tell_scene(scene_id)
            self.words |= words_on_bar(game) if air.party_bar else set()
        self.untold.release(self._has_aired, len(log))
        if entry:
            self._wounds.add(entry)
        if not air.covered:
            self._people = game.people
            self._wounds.tell(self.untold, len(log), self._evening.time, next(iter(air.showing(game)), None))
        self._move_caption(entry)
        if entry and (remark := self._remark_on(entry)) and remark not in entry.line.details:
            entry.line = replace(entry.line, details=(*entry.line.details, remark))
        if entry and entry.number in self.tellings and self.tellings[entry.number].results:
            entry.unseen_rolls = ()

    def clear_rolls(self) -> None:
        """Take the rolls that have been told off the screen, and the caption."""
        self._rolls_cleared, self.picked = len(self._rolls), PickedReason(cue=self.picked.cue)

    def told_since(self, count: int) -> list[Telling]:
        """Returns all the tellings but the first `count`."""
        return [*islice(reversed(self.tellings.values()), len(self.tellings) - count)][::-1]

    def record(self, *, spoilers: bool = False) -> Record:
        """Returns the evening as it aired or, with `spoilers`, as the GM knows it."""
        log, people = self._evening.log, self._evening.game.people if spoilers else self._people
        told = (each.with_spoilers for each in log) if spoilers else self.tellings.values()
        tellings = [each for each in told if not each.status.undone]
        wounds = all_wounds(log) if spoilers else [*self._wounds.standing(self.untold), *_losses_on_dice(tellings)]
        return Record(
            tellings,
            sorted(wounds, key=lambda each: (each.time, each.who.name, each.pool)),
            {who: Person.of(who, each) for who, each in people.items() if spoilers or each.player},
        )

    def pool_moves(self, before: Game, after: Game, entry: LogEntry | None, named_roll: int = 0) -> list[PoolMove]:
        """Returns those of a change's moves of pools that have to wait, each with what it waits for."""
        moved, roll = [*moved_pools(before, after)], entry.roll if entry else None
        causes = tuple(self._causes(before, entry, named_roll)) if moved else ()
        # Under a secret difficulty the price of Luck would give it away, so that waits for the GM's word.
        bought = {(each.character, LUCK) for each in roll.tries if each.luck_spent} if roll and roll.secret else ()
        moves = (PoolMove(pool, old, entry, (_NEVER,) if pool in bought else causes) for pool, old in moved)
        return [each for each in moves if each.causes]

    def _causes(self, game: Game, entry: LogEntry | None, named_roll: int) -> Iterator[Cause]:
        """Yields all that the audience has yet to see, and that a change of a pool may have come from."""
        log = self._evening.log
        if entry and entry.roll:
            if entry.roll.shown < Shown.ALL:
                yield Cause(entry.roll.number, entry.number)
        elif entry and entry.in_play and entry.scene_id:
            yield Cause(_Playing(entry.scene_id, entry.moves.playing, not entry.line.tells_pools), entry.number)
        else:
            # Not held scenes that are off air: a bar that stood still for them would tell that they are being played.
            for scene_id in self._evening.air.showing(game):
                if scene_id in game.held and (held := log.latest(scene_id)):
                    yield Cause(_Playing(scene_id, held.moves.playing, in_the_open=False), held.number)
            for roll in filter(None, map(game.tray.find, (named_roll, *log.unseen_rolls))):
                likely = named_roll in (0, roll.number) or roll.order["visibility"] == "public"
                if likely and roll.shown < Shown.ALL:
                    yield Cause(roll.number, len(log))

    def as_told(self, scene: Scene) -> Scene:
        """Returns a scene with the pools that the audience has been told."""
        told = self.untold.as_told(self._evening.game.people)
        return scene.with_pools_of({fold(each.name): each for each in told.values()}) if told else scene

    def untold_in(self, roll: Roll) -> Iterator[Pool]:
        """Yields the pools whose untold value this roll, as it now is, would print."""
        game, before = self._evening.game, self._latest(roll.number)
        told, aired = self.untold.as_told(game.people), before.roll.tries if before and before.roll else ()
        for place, each in enumerate(roll.tries if roll.shown >= Shown.DICE else ()):
            is_news = not aired or (each.state == "done" and aired[place].state != "done")
            pool = each.character, each.skill
            if is_news and pool in self.untold.waiting and (each.player or not roll.secret):
                known = roll.system.value(told[each.character], each.skill, roll.rules) if pool[0] in told else None
                if known and known.value != each.value:
                    yield pool

    def seen_of(self, number: int) -> Shown:
        """Returns how much of a roll the audience has seen."""
        latest = self._latest(number)
        return latest.roll.shown if latest and latest.roll else Shown.NOTHING

    def _remark_on(self, entry: LogEntry) -> Phrase | None:
        """Returns what the log says of a roll that viewers did not get in full."""
        roll = self.tellings[entry.number].roll if entry.number in self.tellings else None
        made = entry.roll and (entry.line.results or (entry.roll.waiting and entry.roll.shown < Shown.DICE))
        if not made or (roll and roll.shown == Shown.ALL):
            return None
        if roll is None:
            return text("tray.silent")
        return text("rolls.verdict-held" if roll.shown == Shown.DICE else "rolls.held" if roll.tries else "tray.hidden")

    def bar(self, entry: LogEntry) -> str | None:
        """Returns the key of what keeps all this entry's reasons off the overlay, if anything does."""
        game, air, scene_id = self._evening.game, self._evening.air, entry.scene_id
        if entry.undone or entry.restarted:
            return "why.bar-undone" if entry.undone else "why.bar-restarted"
        if scene_id and not (scene_id in game.scenes and air.shows(game, scene_id)):
            return "why.bar-off-air"
        if air.covered:
            return "why.bar-blank" if air.blank else "why.bar-card"
        telling = self.telling_of(entry)
        return None if telling and telling.reasons else "why.bar-unseen"

    def telling_of(self, entry: LogEntry) -> Telling | None:
        telling = self.tellings.get((entry.revealed_by or entry).number)
        return telling if telling and not telling.status.undone else None

    def wording(self, entry: LogEntry, index: int) -> Reason | None:
        """Returns one of an entry's reasons as the audience may read it. Its scene may have been made secret since."""
        telling, scene = self.telling_of(entry), self._evening.game.scenes.get(entry.scene_id or "")
        reason = telling.reasons[index] if telling and index < len(telling.reasons) else None
        return reason.public if reason and telling and not telling.secret and scene and scene.secret else reason

    @property
    def caption(self) -> Caption | None:
        step, index, lasting, cue = self.picked
        entry = self._evening.log[step - 1] if step else None
        reason = entry and not self.bar(entry) and self.wording(entry, index)
        return Caption(reason, cue, lasting) if reason else None

    @property
    def roll_cue(self) -> int:
        latest = _standing(self._rolls)
        return latest.cue if latest else 0

    @property
    def now(self) -> Aired:
        if self._last is None or not self._fresh:
            self._last, self._fresh = self._assembled(), True
        return self._last

    def _assembled(self) -> Aired:
        evening, game, air = self._evening, self._evening.game, self._evening.air
        in_sight, people = not air.covered, {**game.people, **self.untold.as_told(game.people)}
        scenes = [self._aired_scene(each) for each in air.showing(game)] if in_sight else []
        roll = self._roll_on_screen(people) if in_sight else None
        marks: dict[str | None, ProofMark | None] = {each.id: self._mark(each) for each in scenes}
        if roll and roll.roll and roll.roll.shown >= Shown.DICE:
            marks[None] = mark_view(evening.stream, Provenance(roll.roll.draw))
        titled = (each.name for each in scenes if air.scene_titles and each.id == air.titled and not each.secret)
        return Aired(
            **{key: getattr(air, key) for key in ("blank", "layout", "theme", "sounds", "seat_dice", "seat_rolls")},
            brand=game.source.brand,
            card=None if air.blank else air.card,
            card_until=air.card_until,
            record=self.record() if air.card and air.card.closing and not air.blank else None,
            stream=None if air.blank else stream_view(evening.stream),
            scenes=scenes,
            marks=marks,
            roll=roll,
            caption=self.caption,
            title=next(((air.titles_shown, name) for name in titled), None),
            party_pools=air.party_pools if air.party_bar and in_sight else None,
            players={who: each for who, each in people.items() if each.player},
            rules=game.rules,
            asks=[*self._asks(people)] if in_sight else [],
            last_tries=self._last_tries() if in_sight else {},
            allowed=air.allowed(game.rules),
            steps_by=evening.steps_by,
            rewinds=evening.rewinds,
            _cast=game.cast,
        )

    def _roll_on_screen(self, people: Mapping[str, Character]) -> Telling | None:
        """Returns the latest roll. Those still to roll have their values as now told, and go if it is withdrawn."""
        latest = _standing(self._rolls)
        if latest is None or latest.roll is None or latest.serial <= self._rolls_cleared:
            return None
        now = self._evening.game.tray.find(int(latest.subject))
        if now is None or not any(each.state == "waiting" for each in latest.roll.tries):
            return latest
        tries = tuple(
            replace(told, value=true.value)
            if told.state == true.state == "waiting" and told.value is not None
            else told
            for told, true in zip(latest.roll.tries, now.among(people).tries, strict=True)
            if not now.withdrawn or (told.state in ("done", "held") and not now.opposed)
        )
        return replace(latest, roll=replace(latest.roll, tries=tries)) if tries else None

    def _aired_scene(self, scene_id: str) -> AiredScene:
        game, latest = self._evening.game, self._evening.log.latest(scene_id)
        scene, before = self.as_told(game.public(scene_id)), self._last and self._last.scene(scene_id)
        if before and before._scene is not scene and before._scene == scene:
            scene = before._scene  # or else its odds would go and come back, at a change that nobody may know of
        status = latest.result_by.status if latest and latest.result_by else StepStatus()
        moves = latest.moves if latest else Moves()
        return AiredScene(scene_id, scene, scene_id in game.held, moves, status, self._serials.get(scene_id, 0))

    def _mark(self, aired: AiredScene) -> ProofMark | None:
        scene = self._evening.game.public(aired.id)
        # A secret scene may have rolled dice that the audience knows nothing of, such as its difficulty's.
        unvouched = Provenance(0) if aired.moves.made or scene.shows_dice_alone else None
        return mark_view(
            self._evening.stream, unvouched if scene.secret else scene.provenance if scene.started else None
        )

    def _asks(self, people: Mapping[str, Character]) -> Iterator[Ask]:
        for number in self._evening.game.tray.asked:
            roll, told = self._evening.game.tray.find(number), self._by_roll.get(number, {})
            first = next((each for each in told.values() if not each.status.undone), None)
            if roll and first and roll.order["visibility"] == "public":
                roll = roll.among(people)
                for each, chance in zip(roll.tries, chances(roll.tries, opposed=roll.opposed), strict=True):
                    if each in roll.waiting:
                        known = (each.in_secret(), None) if roll.secret else (each, chance)
                        yield Ask(number, first.serial, roll.title, *known)

    def _last_tries(self) -> dict[str, Ask]:
        last: dict[str, Ask] = {}
        lately = {int(each.subject) for each in islice(reversed(self._rolls.values()), _STILL_OPEN)}
        for number in sorted(lately):
            if (told := self._latest(number)) and (roll := told.roll):
                for each in (one for one in roll.tries if one.system.SECOND_CHANCES and one.state in ("done", "held")):
                    chance = each.chance if each.difficulty else None
                    last[each.character] = Ask(number, told.serial, roll.title, each, chance)
        return last

    def _latest(self, number: int) -> Telling | None:
        return _standing(self._by_roll.get(number, {}))

    def _has_aired(self, cause: Cause) -> bool:
        latest = _standing(self._in_full.get(cause.subject, {}))
        return latest is not None and latest.step >= cause.since

    def _record(self, telling: Telling, *in_full: Hashable) -> None:
        for subject in in_full:
            self._in_full.setdefault(subject, {})[telling.step] = telling
        self.tellings[telling.step] = telling  # last, since this is what says that it is done

    def _tell_scene(self, scene_id: str) -> None:
        game, latest = self._evening.game, self._evening.log.latest(scene_id)
        scene = game.public(scene_id)
        worded = self._worded.get(scene_id)
        if worded is None or worded[0] is not scene or worded[1] is not game.cast:
            self.words |= words_in(game, scene_id)
            self._worded[scene_id] = scene, game.cast
        self._serials.setdefault(scene_id, len(self._serials))
        # Of what was played out of sight, the audience gets what the graphic still shows.
        drawn = latest and latest.result_by if scene.shows_result and not scene.shows_dice_alone else None
        for entry in (drawn, latest):
            if entry and not entry.held and entry.number not in self.tellings:
                playings = (_Playing(scene_id, entry.moves.playing, openly) for openly in {False, not scene.secret})
                self._record(self._scene_telling(entry, scene_id, scene.secret), *playings)

    def _scene_telling(self, entry: LogEntry, scene_id: str, secret: bool) -> Telling:
        game, made = self._evening.game, entry.reveals or entry
        people = made.people.items() if made.people is not game.people else ()
        names = {old.name: new.name for who, old in people if (new := game.people.get(who, old)).name != old.name}
        results = zip(made.result_keys, (each.public if secret else each for each in made.line.results), strict=True)
        no_odds = ["chance"] if secret or not game.public(scene_id).show_odds else []
        hidden = ["value", "target", "chance"] if made.on_untold_pools else no_odds
        shown = {key: _as_aired(each, names, hidden) for key, each in results if each}
        reasons = (each.public if secret or made.on_untold_pools else each for each in made.line.why)
        return Telling(
            entry.number,
            scene_id,
            entry.status,
            self._evening.time,
            people_in(game, shown.values()),
            AiredScene(scene_id, game.scenes[scene_id]).name,
            secret,
            shown,
            [each and _with_names(each, names) for each in reasons],
        )

    def _tell_roll(self, entry: LogEntry, roll: Roll) -> None:
        own = self._by_roll.setdefault(roll.number, {})
        for index in (self._rolls, own):
            index.pop(entry.number, None)  # from a commit that was broken off
        before = self._latest(roll.number)
        old = before.roll if before else None
        aired = self._aired_roll(entry, roll, old)
        if aired is None or aired == old:
            return
        whole = aired.shown == Shown.ALL
        results = dict(self._new_results(roll.number, aired)) if whole else {}
        telling = own[entry.number] = self._rolls[entry.number] = Telling(
            entry.number,
            roll.number,
            entry.status,
            self._evening.time,
            people_in(self._evening.game, results.values()),
            secret=roll.secret,
            results=results,
            reasons=[each.public if roll.secret else each for each in entry.line.why] if whole else (),
            roll=aired,
            cue=self.roll_cue + 1,
            serial=len(self._rolls) + 1,
        )
        self.words.update(word for name, look in aired.looks.items() for word in (name, *look))
        self._record(telling, *([roll.number] if whole else []))

    def _aired_roll(self, entry: LogEntry, roll: Roll, old: AiredRoll | None) -> AiredRoll | None:
        """Returns what this step shows of a roll, of which the audience had `old`. None is nothing new."""
        people = self._evening.game.people
        if roll.shown == Shown.NOTHING or (roll.withdrawn and not entry.line.why):
            return None
        if roll.shown >= Shown.DICE:
            tries = roll.among({**people, **self.untold.as_told(people)}).tries
            tries = tuple(each.in_secret() if roll.secret else each for each in tries)
            tries = tuple(each.without_verdict() if roll.shown == Shown.DICE else each for each in tries)
            looks = {each.who: Look.of(people[each.character]) for each in tries if each.character in people}
            return AiredRoll(roll.shown, roll.rules, roll.title, tries, roll.secret, roll.draw, looks, roll.opposed)
        if old and old.tries:  # they know that it was asked for, and now that it is made
            tries = tuple(map(_held_if_made, old.tries, roll.tries))
            return None if tries == old.tries else replace(old, shown=Shown.HAPPENED, tries=tries)
        return AiredRoll(Shown.HAPPENED, roll.rules) if self._evening.log.first_of_roll(roll.number) is entry else None

    def _new_results(self, number: int, roll: AiredRoll) -> Iterator[tuple[Hashable, Result]]:
        earlier = (each.roll for each in self._by_roll.get(number, {}).values() if not each.status.undone)
        told = {at: one for each in earlier if each and each.shown == Shown.ALL for at, one in enumerate(each.tries)}
        for place, each in enumerate(roll.tries):
            if each.state == "done" and (place not in told or _gist(told[place]) != _gist(each)):
                yield (number, place), Result(each.who, roll.title, each.total, each.outcome)

    def _move_caption(self, entry: LogEntry | None) -> None:
        """Only what happens in the audience's sight may move the caption, or its moving would tell them of it."""
        air, picked, log = self._evening.air, self.picked, self._evening.log
        told = entry and (entry.reveals or entry)
        old, gone = log[picked.step - 1] if picked.step else None, PickedReason(cue=picked.cue)
        if told and not self.bar(told) and self.wording(told, 0):
            self.picked = PickedReason(told.number, 0, False, picked.cue + 1) if air.captions else gone
        elif old and entry and old.scene_id == entry.scene_id and self._put_dice_on_screen(entry):
            self.picked = gone  # the old reason would mislead
        elif old and not old.undone and (self.bar(old) or not (picked.lasting or air.captions)):
            self.picked = gone  # it does not come back with its scene

    def _put_dice_on_screen(self, entry: LogEntry) -> bool:
        if entry.scene_id is None:
            return entry.number in self._rolls
        return entry.scene_id in self._evening.game.held and self._evening.game.held[entry.scene_id].shows_dice_alone


def words_in(game: Game, scene_id: str) -> set[str | None]:
    """Returns the names and pictures that a scene puts on air."""
    scene = game.public(scene_id)
    people = (game.cast.get(fold(name)) for name in named_in(scene.document()))
    return {None if scene.secret else scene.name, *(word for each in people if each for word in _words_of(each))}


def words_on_bar(game: Game) -> set[str | None]:
    return {word for each in game.cast.values() if each.player for word in _words_of(each)}


def _words_of(character: Character) -> tuple[str | None, ...]:
    return character.name, character.portrait, character.short


def _losses_on_dice(tellings: Sequence[Telling]) -> Iterator[Wound]:
    """Yields what non-players lost by rolls, which is all that the audience knows of their pools."""
    rolls = ((each, each.roll.tries) for each in tellings if each.roll)
    latest = {
        (each.subject, at): (each, one)
        for each, tries in rolls
        for at, one in enumerate(tries)
        if (each.subject, at) in each.results
    }
    for telling, attempt in latest.values():
        if (who := telling.people.get(attempt.who)) and not who.player and attempt.lost and attempt.lost.amount:
            yield Wound(who, attempt.lost.pool, -attempt.lost.amount, None, telling.time)


def _held_if_made(told: Try, now: Try) -> Try:
    """Returns a try that the audience has, without its result if it has been made, or made again, unseen."""
    made = now.state == "done" and (told.state != "done" or told.second_chance != now.second_chance)
    return replace(told, seems="held", faces=(), grade=None, ruling=None, lost=None) if made else told


def _standing(tellings: dict[int, Telling]) -> Telling | None:
    return next((each for each in reversed(tellings.values()) if not each.status.undone), None)


def _as_aired(result: Result, names: Mapping[str, str], hidden: Sequence[str]) -> Result:
    """Returns a scene's result under today's names, without the fields that are `hidden`."""
    tries = tuple(_as_aired(each, names, hidden) for each in result.tries)
    return replace(
        result,
        who=names.get(result.who, result.who),
        public=None,
        tries=tries,
        **dict.fromkeys(hidden, cast(Any, None)),
    )


def _with_names(reason: Reason, names: Mapping[str, str]) -> Reason:
    public = reason.public and _with_names(reason.public, names)
    return Reason(renamed(reason.text, names), reason.source, public) if names else reason
