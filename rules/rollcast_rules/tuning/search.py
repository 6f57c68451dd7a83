"""The search behind `tune`: bisection along each knob, then along pairs of them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from ..base.frozen import Frozen
from ..game import edits
from ..game.state import Game
from ..kinds.odds import odds_of
from ..kinds.registry import KINDS
from ..model.cache import SCRATCH_BYTES, Cache
from ..model.character import Character, changed_character
from ..model.knob import Setting
from ..model.odds import Odds
from ..model.scene import Scene

TOLERANCE = 0.02
MOST_SUGGESTIONS = 4
_A_CHOICE = 2
_MOST_NEAR_MISSES = 2
_SMALL_STEP = 3
_MOST_EARLY_TRIES = 12
_SIZE_PER_MISS = 20
# Counted in work and not in seconds, so that the answer is the same on every machine.
_MOST_WORK = 1_500_000_000
_TRY_WORK = 1_000_000
_DUST = 1e-9


class Candidate(NamedTuple):
    keys: tuple[str, ...]
    settings: tuple[Setting, ...]
    scene: Scene
    sketch: Odds

    @property
    def chance(self) -> float:
        return self.sketch.chance

    @property
    def size(self) -> float:
        return sum(setting.size for setting in self.settings)

    def adds_to(self, other: Candidate) -> bool:
        """Whether it turns the other's knob too, and is no smaller a change."""
        return set(other.keys) <= set(self.keys) and self.size >= other.size


class Search:
    def __init__(self, scene: Scene, target: float) -> None:
        self._scene, self._target = scene, target
        self._kind = KINDS[scene.kind]
        self._cache = Cache(SCRATCH_BYTES)
        self._work = 0.0
        self._real: dict[Scene, Odds] = {}
        self._singles: dict[str, list[Candidate]] = {}
        self._unchanged = Candidate((), (), scene, self._sketch(scene))
        self.now = self._odds(self._unchanged)

    def miss(self, chance: float) -> float:
        return round(abs(chance - self._target), 9)

    def on_target(self, chance: float) -> bool:
        return self.miss(chance) <= TOLERANCE

    def nearly(self, candidate: Candidate, chance: float) -> bool:
        """Whether it is a small step of one knob that misses by no more than the tolerance again."""
        small = len(candidate.keys) == 1 and candidate.size <= _SMALL_STEP
        return small and TOLERANCE < self.miss(chance) <= 2 * TOLERANCE

    def early(self, keys: list[str]) -> Iterator[tuple[Candidate, Odds]]:
        """Changes that reach the target, as soon as each is found. There are none where the whole search is quick."""
        if not self._kind.sketch:
            return
        offered: set[tuple[str, ...]] = set()
        for key in keys:
            found = [each for each in self._single(key)[:1] if self.on_target(each.chance)]
            if not found and key == self._kind.free_knob:
                found = self._first_steps([each for each in keys if each != key], key)
            for candidate in found:
                if candidate.keys not in offered and self.on_target((odds := self._odds(candidate)).chance):
                    offered.add(candidate.keys)
                    yield candidate, odds

    def _first_steps(self, keys: list[str], free: str) -> list[Candidate]:
        """A step of one knob that reaches the target, alone or with the knob that costs nothing to try.

        The further the free knob falls short alone, the larger the steps that are tried first.
        """
        work, knobs = self._work, self._kind.knobs(self._scene)
        size = _SIZE_PER_MISS * min(self.miss(each.chance) for each in (self._unchanged, *self._single(free)))
        steps = []
        for key in keys:
            settings = knobs[key](self._scene)
            home = min(range(len(settings)), key=[each.size for each in settings].__getitem__, default=0)
            steps += [((key, index > home), each) for index, each in enumerate(settings) if each.size]
        steps.sort(key=lambda step: abs(step[1].size - size))
        found: list[Candidate] = []
        for _ in range(_MOST_EARLY_TRIES):
            if found or not steps:
                break
            side, setting = steps.pop(0)
            base = self._turned(self._unchanged, side[0], setting)
            tried = [base] if self.on_target(base.chance) else self._along(base, free, self._target)[:1]
            found = [each for each in tried if self.on_target(each.chance)]
            if not base.sketch.exact:  # then the free knob is not free
                break
            if (base.chance - self._unchanged.chance) * (self._target - self._unchanged.chance) <= 0:
                steps = [step for step in steps if step[0] != side]
        self._work = work
        return found

    def _single(self, key: str) -> list[Candidate]:
        if key not in self._singles:
            self._singles[key] = self._along(self._unchanged, key, self._target)
        return self._singles[key]

    def _odds(self, candidate: Candidate) -> Odds:
        if candidate.scene not in self._real:
            self._real[candidate.scene] = candidate.sketch if candidate.sketch.exact else odds_of(candidate.scene)
        return self._real[candidate.scene]

    def run(self, keys: list[str]) -> list[tuple[Candidate, Odds]]:
        """The smallest changes that reach the target, or else the nearest, then near misses, with their real odds."""
        singles = {key: self._single(key) for key in keys}
        found = [tried[0] for tried in singles.values() if tried]
        confirmed = self._confirm([each for each in found if self.on_target(each.chance)])
        hits = [candidate for candidate, odds in confirmed if self.on_target(odds.chance)]
        if len(hits) < _A_CHOICE:
            if hits:  # there is an answer already, so a second is not worth a long wait
                self._work = max(self._work, 0.8 * _MOST_WORK)
            pairs = [pair for pair in self._pairs(singles) if not any(pair.adds_to(hit) for hit in hits)]
            confirmed += self._confirm([each for each in pairs if self.on_target(each.chance)])
            confirmed.sort(key=lambda each: each[0].size)
            found += pairs
        if found and not confirmed:
            confirmed = self._confirm([min(found, key=self._rank)])
        offered = {candidate.keys for candidate, _ in confirmed}
        others = [each for each in found if each.keys not in offered and self.nearly(each, each.chance)]
        for candidate in sorted(others, key=lambda each: each.size)[:_MOST_NEAR_MISSES]:
            odds = self._odds(candidate)
            confirmed.append((candidate, odds))
            if abs(odds.chance - candidate.chance) > _DUST:  # a sketch was needed, so the real odds are slow
                break
        return confirmed

    def _rank(self, candidate: Candidate) -> tuple[float, float]:
        return self.miss(candidate.chance), candidate.size

    def _confirm(self, candidates: list[Candidate]) -> list[tuple[Candidate, Odds]]:
        confirmed = []
        for candidate in sorted(candidates, key=lambda each: each.size)[:MOST_SUGGESTIONS]:
            odds = self._odds(candidate)
            error = odds.chance - candidate.chance
            if abs(error) > _DUST and not self.on_target(odds.chance):
                # The sketch was off here, so aim off by as much.
                base = self._unchanged
                if candidate.keys[1:]:
                    base = self._turned(base, candidate.keys[0], candidate.settings[0])
                self._work = min(self._work, 0.8 * _MOST_WORK)
                for again in self._along(base, candidate.keys[-1], self._target - error)[:1]:
                    better = self._odds(again)
                    if self.miss(better.chance) < self.miss(odds.chance):
                        candidate, odds = again, better
            confirmed.append((candidate, odds))
            if abs(error) > _DUST and len(confirmed) > 1:  # where a sketch was needed, the real odds are slow
                break
        return sorted(confirmed, key=lambda each: each[0].size)

    def _pairs(self, singles: dict[str, list[Candidate]]) -> list[Candidate]:
        """The best for each pair of knobs."""
        best: dict[frozenset[str], Candidate] = {}

        def rank(candidate: Candidate) -> tuple[float, float]:
            return (-1, candidate.size) if self.on_target(candidate.chance) else self._rank(candidate)

        for base, key in self._bases(singles):
            for candidate in self._along(base, key, self._target)[:1]:
                pair = frozenset(candidate.keys)
                best[pair] = min(best.get(pair, candidate), candidate, key=rank)
        return list(best.values())

    def _bases(self, singles: dict[str, list[Candidate]]) -> Iterator[tuple[Candidate, str]]:
        """A setting of one knob and another knob to finish with, the most promising first."""
        for place in range(3):
            pairs = [(singles[one][place], two) for one, two in permutations(singles, 2) if len(singles[one]) > place]
            yield from sorted(pairs, key=lambda pair: self._rank(pair[0]))

    def _along(self, base: Candidate, key: str, aim: float) -> list[Candidate]:
        """The settings of one knob that a bisection tried, the nearest to `aim` first."""
        if self._work > _MOST_WORK:
            return []
        settings = self._kind.knobs(base.scene)[key](base.scene)
        if not settings:
            return []
        tried = {index: base for index, setting in enumerate(settings) if not setting.size}

        def chance(index: int) -> float:
            if index not in tried:
                tried[index] = self._turned(base, key, settings[index])
            return tried[index].chance

        home = min(range(len(settings)), key=lambda index: settings[index].size)
        side = 1 if chance(home) < aim else -1
        for far in (0, len(settings) - 1):
            gain = side * (chance(far) - chance(home))
            if gain <= _DUST:
                continue
            # If even the far end falls short, look for the smallest change that gets as close.
            goal = min(side * aim, side * chance(far)) - _DUST
            near = home
            while abs(far - near) > 1 and self._work <= _MOST_WORK:
                middle = (near + far) // 2
                near, far = (near, middle) if side * chance(middle) >= goal else (middle, far)
            break
        changed = [each for each in tried.values() if each is not base]
        return sorted(changed, key=lambda each: (round(abs(each.chance - aim), 9), each.size))

    def _turned(self, base: Candidate, key: str, setting: Setting) -> Candidate:
        scene = _applied(base.scene, setting)
        return Candidate((*base.keys, key), (*base.settings, setting), scene, self._sketch(scene))

    def _sketch(self, scene: Scene) -> Odds:
        sketch = self._kind.sketch
        odds, work = sketch(scene, self._cache) if sketch else (odds_of(scene), 0)
        self._work += work + _TRY_WORK
        return odds


def _applied(scene: Scene, setting: Setting) -> Scene:
    """The scene after the same edits that a GM's click would make."""
    # A scene may name a skill that only someone outside its own cast has; this bystander stands in for them.
    skill = scene.setup().get("skill")
    bystander = {"": Character("?", skills={skill: 0})} if skill else {}
    game = Game(cast=scene.cast | bystander, scenes=Frozen({"": scene}))
    changes = setting.character_changes.items()
    changed = {name: changed_character(scene.character(name), {**fields, "by_key": True}) for name, fields in changes}
    game = edits.change_characters(game, changed)
    return (edits.change_scene(game, "", setting.scene_changes) if setting.scene_changes else game).scenes[""]
