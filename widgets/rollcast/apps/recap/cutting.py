"""Playing a journal back into footage. It is the only part of a recap that could reach what did not air."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rollcast_rules.game.state import Game

from ...engine.aired import AiredScene, StepStatus, Telling
from ...engine.history import History
from ...engine.journal import read_journal
from .look import PageLook
from .shots import Cut, Footage, Shot


class _Frame(NamedTuple):
    """How things stood after one event."""

    game: Game
    on_air: dict[str, AiredScene]
    spoilers: bool

    def scene(self, scene_id: str) -> AiredScene | None:
        """Returns a scene as it aired or, with spoilers, in full."""
        if not (self.spoilers and (scene := self.game.scenes.get(scene_id))):
            return self.on_air.get(scene_id)
        veiled = scene.secret or not scene.show_odds
        return AiredScene(scene_id, replace(scene, secret=False, show_odds=True) if veiled else scene)


def footage_of(journal: Path, *, spoilers: bool) -> Footage:
    footage, history, last = Footage({journal}), History(), _Frame(Game(), {}, spoilers)
    shown_steps: set[int] = set()  # doing one again after an undo adds nothing
    told = rewinds = 0
    for time, _, history in read_journal(journal):
        aired, entry, news = history.airing.now, history.latest_step, history.airing.told_since(told)
        now = _Frame(history.game, {each.id: each for each in aired.scenes}, spoilers)
        footage.screens[time] = aired
        footage.files.update([journal.parent / history.followed.args["name"]] if history.followed else [])
        footage.bookmarks += [(time, note) for note in history.bookmarks[len(footage.bookmarks) :]]
        footage.proofs |= {each.step: aired.marks.get(None) for each in news}
        footage.notes |= {key: each.notes for key, each in now.game.scenes.items()} if spoilers else {}
        if now.on_air and [*now.on_air] != [*last.on_air]:
            names = {each: str(scene.name) for each in now.on_air if (scene := now.scene(each))}
            footage.cuts.append(Cut(time, names, entry.status if entry else None))
        repeated = history.rewinds > rewinds and (entry is None or entry.number in shown_steps)
        for shot in _shots(history, last, now, [entry.with_spoilers] if spoilers and entry else news):
            if shot.before is None or shot.parts or not repeated:
                footage.shots.append(shot)
                shown_steps.update([entry.number] if entry else [])
        last, told, rewinds = now, len(history.airing.tellings), history.rewinds
    source = history.game.source
    footage.title, footage.look = source.title, PageLook(history.air.theme, source.brand, journal.parent)
    footage.aired, footage.whole = history.airing.record(), history.airing.record(spoilers=True) if spoilers else None
    # Only at the end is it known what stayed undone.
    footage.shots = [shot for shot in footage.shots if not shot.rests_on.undone]
    footage.cuts = [cut for cut in footage.cuts if not (cut.rests_on and cut.rests_on.undone)]
    return footage


def _shots(history: History, last: _Frame, now: _Frame, news: list[Telling]) -> Iterator[Shot]:
    """Yields what the latest event did to the scenes on air and, with spoilers, to the scene of its step."""
    time, entry = history.time, history.latest_step
    for scene_id in filter(None, dict.fromkeys([*now.on_air, entry.scene_id if entry else None])):
        scene, before, aired = now.scene(scene_id), last.scene(scene_id), now.on_air.get(scene_id)
        rests_on = entry.status if entry else aired.status if aired else StepStatus()
        played = entry and entry.scene_id == scene_id and (entry.in_play or entry.reveals)
        if before and scene_id in now.game.parts and scene_id not in last.game.parts:
            parts = [*filter(None, map(now.scene, now.game.parts[scene_id]))]
            yield Shot(time, rests_on, before, before, scene_id in last.on_air, parts=parts)
        elif scene and aired and not (scene_id in last.on_air and before and before.kind == scene.kind):
            yield Shot(time, rests_on, scene)
        elif scene and before and (played or not scene.same_as(before)):
            results = [one for each in news if each.subject == scene_id for one in each.results.values()]
            held = now.game.held.get(scene_id) if now.spoilers else None
            in_full = aired is not None and not (held and not held.shows_dice_alone)
            yield Shot(time, rests_on, scene, before, in_full, results if played else None)
