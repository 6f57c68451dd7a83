"""A lesson's widget: its page, and what only the projector has."""

from typing import TypedDict

from ...views.gm import ReasonView, SceneComponentView, component_view, why_view
from ...views.scene_kind import kind_of
from .page import Page, step_page, without_last_roll
from .progress import Progress
from .questions import answer_of
from .room.classroom import Classroom
from .room.view import Results, RoomView, results_view, room_view
from .sample import SampleView, sample_view

_MOST_REASONS = 6  # the later ones repeat the set-up, round after round


class LessonView(TypedDict):
    page: Page
    steps: list[tuple[str, bool | None]]  # each one's title, and whether its prediction was right
    guess: str | None
    opensOnDice: bool  # the step opens on a roll that is still news
    why: list[ReasonView]
    sample: SampleView | None
    trying: SceneComponentView | None
    room: RoomView | None
    results: Results | None


def lesson_view(progress: Progress) -> LessonView:
    step, revealed, beat, room = progress.step, progress.revealed, progress.beat, Classroom.latest
    # What only set the step up is no news.
    told = revealed if step.rolls_on_reveal else any(beat.throws[-1:]) and not step.has_reveal
    rolled = any(step.before.throws) and not (step.has_reveal and revealed)
    return {
        "page": step_page(progress),
        "steps": [(progress.title(index), _was_right(progress, index)) for index in range(len(progress.script.steps))],
        "guess": progress.guess(progress.index),
        "opensOnDice": rolled and not without_last_roll(progress, step.scene),
        "why": why_view(beat.line.why[:_MOST_REASONS]) if beat.line and told else [],
        "sample": _sample(progress) if step.chart == "thousand" and revealed else None,
        "trying": _free_play(progress) if progress.trying else None,
        "room": room_view(room, progress) if room else None,
        "results": results_view(room) if room else None,
    }


def _was_right(progress: Progress, index: int) -> bool | None:
    guess = progress.guess(index)
    return None if guess is None else guess in answer_of(progress.script.steps[index]).correct


def _sample(progress: Progress) -> SampleView:
    check, asked = progress.step.scene, progress.spoilers(progress.index)
    return sample_view(check, progress.samples[progress.index], priced=not asked.kept_back(check.next_try.chance))


def _free_play(progress: Progress) -> SceneComponentView:
    engine, scene_id, asked = progress.engine, progress.step.scene_id, progress.spoilers(progress.index)
    view, scene = component_view(engine, scene_id, alone=True), engine.game.scenes.get(scene_id or "")
    if scene and view["scene"] and scene.kind != "chase" and asked.odds(scene, engine.odds.get(scene)):
        unpriced = kind_of(scene.kind).draw(scene, secret=False, odds=False, outlook=None)
        return {**view, "scene": {**view["scene"], "graphic": unpriced, "outlook": None}}
    return view
