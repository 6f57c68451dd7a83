"""Nearby settings that bring a scene's odds to a target."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ..base.errors import Refused, at, shown, suggestion
from ..base.fields import Document, as_number, field_key, list_of
from ..base.frozen import Frozen
from ..base.text import Text, text
from ..kinds.odds import odds_of
from ..kinds.registry import KINDS
from ..model.odds import Odds, percent
from ..model.scene import Scene
from .search import MOST_SUGGESTIONS, Candidate, Search

_MOST_EARLY = 2


@dataclass(frozen=True)
class Suggestion:
    odds: Odds
    description: Text
    knobs: tuple[str, ...]
    scene_changes: Document  # as the change_scene command takes them
    character_changes: dict[str, Document]  # by name, as the change_character command takes them
    near_miss: bool = False

    def __str__(self) -> str:
        key = "odds.suggestion-near" if self.near_miss else "odds.suggestion"
        return str(text(key, change=self.description, odds=str(self.odds)))


@dataclass(frozen=True)
class Tuning:
    """If `reached`, the suggestions are within 2 points of the target, else the nearest; near misses follow.

    There are none when the scene as it stands is on target, or is itself the nearest.
    """

    target: float
    now: Odds
    reached: bool
    suggestions: tuple[Suggestion, ...]
    searching: bool = False  # for more

    @property
    def summary(self) -> Text:
        if self.reached and self.suggestions:
            hits = sum(not each.near_miss for each in self.suggestions)
            return text("odds.reached", count=hits, target=percent(self.target))
        nearest = self.suggestions[0].odds if self.suggestions else self.now
        key = "odds.already" if self.reached else "odds.unreachable"
        return text(
            key, target=percent(self.target), nearest=percent(nearest.chance) if nearest.exact else str(nearest)
        )


def knobs(scene: Scene) -> Frozen[Text]:
    """What `tune` may change in this scene: each key, with its label."""
    own = KINDS[scene.kind].knobs(scene)
    return Frozen((key, getattr(knob, "label", text(f"odds.knob.{key}"))) for key, knob in own.items())


def tune(scene: Scene, target: object, may_change: object = None) -> Tuning:
    """Changes to one knob, or two if that leaves no choice, that bring the odds to `target`: 0.6 or "60%"."""
    return _finished(*_begun(scene, target, may_change))


def tune_in_steps(scene: Scene, target: object, may_change: object = None) -> Iterator[Tuning]:
    """`tune`, with its first finds ahead of the rest. Each step adds to the last, so a suggestion keeps its place."""
    search, keys, so_far = _begun(scene, target, may_change)
    unstarted = so_far
    for each in islice(() if so_far.reached else search.early(keys), _MOST_EARLY):
        so_far = replace(so_far, reached=True, suggestions=(*so_far.suggestions, _suggestion(*each)), searching=True)
        yield so_far
    whole = _finished(search, keys, unstarted)
    offered = {frozenset(each.knobs) for each in so_far.suggestions}
    # With the target reached, the nearest miss is no longer an answer.
    wanted = [each for each in whole.suggestions if whole.reached or not offered or each.near_miss]
    more = [each for each in wanted if frozenset(each.knobs) not in offered]
    yield replace(whole, reached=whole.reached or so_far.reached, suggestions=(*so_far.suggestions, *more))


def _begun(scene: Scene, target: object, may_change: object) -> tuple[Search, list[str], Tuning]:
    with at("target"):
        wanted = _chance(target)
    with at("may_change"):
        keys = _keys(scene, may_change)
    if scene.over:
        odds_of(scene)  # a split scene has a refusal of its own
        scene.refuse_if_over()
    search = Search(scene, wanted)
    return search, keys, Tuning(wanted, search.now, search.on_target(search.now.chance), ())


def _finished(search: Search, keys: list[str], unstarted: Tuning) -> Tuning:
    if unstarted.reached:
        return unstarted
    now = unstarted.now
    found = search.run(keys)
    hits = [each for each in found if search.on_target(each[1].chance)][:MOST_SUGGESTIONS]
    nearer = [each for each in found if search.miss(each[1].chance) < search.miss(now.chance)]
    picked = hits or sorted(nearer, key=lambda each: search.miss(each[1].chance))[:1]
    offered = {candidate.keys for candidate, _ in picked}
    near = [each for each in nearer if each[0].keys not in offered and search.nearly(each[0], each[1].chance)]
    suggestions = (*(_suggestion(*each) for each in picked), *(_suggestion(*each, near_miss=True) for each in near))
    return replace(unstarted, reached=bool(hits), suggestions=suggestions)


def _suggestion(candidate: Candidate, odds: Odds, *, near_miss: bool = False) -> Suggestion:
    first, *second = (setting.description for setting in candidate.settings)
    scene_changes: Document = {}
    character_changes: dict[str, Document] = {}
    for setting in candidate.settings:
        scene_changes |= setting.scene_changes
        for name, fields in setting.character_changes.items():
            changes = character_changes.setdefault(name, {"by_key": True})
            for key, value in fields.items():
                changes[key] = {**changes.get(key, {}), **value} if isinstance(value, dict) else value
    description = text("odds.set.both", first=first, second=second[0]) if second else first
    return Suggestion(odds, description, candidate.keys, scene_changes, character_changes, near_miss)


def _chance(value: object) -> float:
    if isinstance(value, str) and value.strip().endswith("%"):
        points = as_number(value.strip()[:-1])
        number = None if points is None else points / 100
    else:
        number = as_number(value)
    if number is None or not 0 <= number <= 1:
        raise Refused("odds.error.chance", value=shown(value))
    return float(number)


def _keys(scene: Scene, may_change: object) -> list[str]:
    offered = list(knobs(scene))
    if may_change is None:
        return offered

    def read(value: object) -> str:
        key = field_key(value) if isinstance(value, str) else None
        if key not in offered:
            raise Refused("odds.error.knob", value=shown(value), fix=suggestion(value, offered))
        return str(key)

    picked = list_of(read, 100)(list(may_change) if isinstance(may_change, set | frozenset) else may_change)
    if not picked:
        raise Refused("odds.error.no-knobs", knobs=tuple(offered))
    return [key for key in offered if key in picked]
