"""A step as the projector and the phones show it. Nothing in it gives the answer to a question that is still open."""

from functools import partial
from itertools import groupby
from typing import TypedDict, cast

from rollcast_rules.kinds.chase import Chase
from rollcast_rules.kinds.check import Check
from rollcast_rules.kinds.tally import Tally
from rollcast_rules.model.scene import Scene

from ...views.common import Graphic
from ...views.scene_kind import kind_of
from .charts import ChartView, chart_view
from .progress import Progress
from .questions import ROLLER_ASKS, answer_of, question_of
from .spoilers import Spoilers


class Option(TypedDict):
    key: str
    label: str


class QuestionView(TypedDict):
    prompt: str
    options: list[Option]  # without any, the guess is a percentage
    dice: list[tuple[str, list[tuple[str, str]]]]  # by owner, each die's name and face
    within: int
    truth: str  # empty until the answer is out
    correct: list[str]  # from then on, the guesses that count as right


class ShownScene(TypedDict):
    id: str
    graphic: Graphic


class Page(TypedDict):
    lesson: str
    number: int
    steps: int
    title: str
    text: list[str]
    revealed: bool
    rolls: bool  # the reveal throws dice, so its words wait until they land
    graphics: list[ShownScene]
    question: QuestionView | None
    answer: list[str]
    chart: ChartView | None
    canTry: bool


def step_page(progress: Progress, *, on_phone: bool = False) -> Page:
    """Returns the current step. A phone's has no odds, and no chart but a tally's line-up."""
    step, revealed, asked = progress.step, progress.revealed, progress.spoilers(progress.index)
    fill = partial(progress.blank, progress.index)
    shown = _shown_scenes(progress, asked)
    # The line-up stands in for a tally that would show who rolls.
    chart = (None if on_phone else step.chart) or ("sides" if isinstance(step.scene, Tally) and not shown else None)
    return {
        "lesson": progress.title(),
        "number": progress.index + 1,
        "steps": len(progress.script.steps),
        "title": progress.title(progress.index),
        "text": step.text.paragraphs(fill),
        "revealed": revealed,
        "rolls": step.rolls_on_reveal and any(step.after.throws),
        "graphics": [{"id": each, "graphic": _graphic(progress, asked, each, on_phone)} for each in shown],
        "question": _question(progress, asked),
        "answer": step.answer.paragraphs(fill) if revealed else [],
        "chart": chart_view(chart, step, asked, revealed=revealed and not on_phone),
        "canTry": progress.can_try(on_phone=on_phone),
    }


def _shown_scenes(progress: Progress, asked: Spoilers) -> list[str]:
    step, game = progress.step, progress.beat.game
    # A scene that is over, and that the reveal plays again, would only show its old ending.
    if step.scene_id is None or (step.ask and not progress.revealed and (step.ask in ROLLER_ASKS or step.scene.over)):
        return []
    return [each for each in game.parts.get(step.scene_id) or (step.scene_id,) if not asked.rollers(game.scenes[each])]


def _graphic(progress: Progress, asked: Spoilers, scene_id: str, on_phone: bool) -> Graphic:
    game = progress.beat.game
    scene, translated = game.scenes[scene_id], progress.script.translated(game).scenes[scene_id]
    odds = not on_phone and (progress.revealed or progress.step.ask is None) and not asked.hint(scene_id)
    outlook = progress.engine.odds.get(scene) if odds else None
    odds = odds and not asked.odds(scene, outlook)
    drawn = kind_of(scene.kind).draw(translated, secret=False, odds=odds, outlook=outlook if odds else None)
    return cast(Graphic, {**drawn, **without_last_roll(progress, scene)})


def without_last_roll(progress: Progress, scene: Scene) -> dict[str, object]:
    """Returns what to change in the scene's graphic while it stands for a question, which is about the next roll."""
    if progress.step.ask is None or (progress.revealed and progress.step.rolls_on_reveal) or scene.over:
        return {}
    if isinstance(scene, Check):
        return {"roll": None}
    if isinstance(scene, Chase) and not scene.waiting:
        return {"last": None, "turn": scene.turns + 1}
    if isinstance(scene, Tally) and not scene.tied:
        return {"last": None, "round": len(scene.rounds) + 1}
    return {}


def _question(progress: Progress, asked: Spoilers) -> QuestionView | None:
    step = progress.step
    if (question := question_of(step)) is None:
        return None
    truth, correct, unpriced = answer_of(step) if progress.revealed else ("", [], None)
    if unpriced and step.outlook and asked.chance(step.outlook.odds.chance):
        truth = unpriced
    dice = [
        (owner, [(str(die.name), f"{face:02d}" if max(die.faces) == 90 else str(face)) for die, face in own])
        for throw in step.after.throws
        for owner, own in groupby(throw, lambda thrown: str(thrown[0].owner))
    ]
    return {
        "prompt": " ".join(step.question.paragraphs(partial(progress.blank, progress.index))) or str(question.prompt),
        "options": [{"key": key, "label": str(label)} for key, label in question.options.items()],
        "dice": dice if step.ask == "outcome" else [],
        "within": step.within,
        "truth": str(truth),
        "correct": correct,
    }
