"""What a learner sees of a step. Until they have predicted, nothing in it, or before it, gives the answer."""

from __future__ import annotations

from itertools import groupby
from typing import TypedDict, cast

from rollcast_rules.dice.faces import Die
from rollcast_rules.kinds.chase import Chase
from rollcast_rules.kinds.check import Check
from rollcast_rules.kinds.tally import Tally
from rollcast_rules.model.odds import Outlook
from rollcast_rules.model.scene import Scene

from ...kinds.check.views import check_graphic
from ...views.common import Graphic
from ...views.gm import ReasonView, SceneComponentView, component_view, why_view
from ...views.scene_kind import kind_of
from .actions import Beat
from .charts import CHARTS, ChartView
from .progress import Progress
from .questions import QUESTIONS, tolerance
from .sample import SampleView
from .spoilers import Spoilers
from .step import LessonStep
from .wording import paragraphs

_MOST_REASONS = 6  # the later ones repeat the set-up, round after round


class JudgementView(TypedDict):
    right: bool
    truth: str
    guess: str
    correct: list[str]


class Option(TypedDict):
    key: str
    label: str


class ThrownDie(TypedDict):
    name: str
    face: str


class Throw(TypedDict):
    owner: str
    dice: list[ThrownDie]


class Asked(TypedDict):
    prompt: str
    options: list[Option]  # without any, the guess is a percentage
    dice: list[Throw]
    within: float


class QuestionView(Asked):
    guess: str | None
    verdict: JudgementView | None


class ShownScene(TypedDict):
    id: str
    graphic: Graphic


class Page(TypedDict):
    text: list[str]
    revealed: bool
    rolls: bool  # the reveal throws dice, so its words wait until they land
    opensOnDice: bool  # the step opens on a roll that is still news
    graphics: list[ShownScene]
    question: QuestionView | None
    answer: list[str]
    why: list[ReasonView]
    chart: ChartView | None
    canTry: bool


class ListedStep(TypedDict):
    title: str
    right: bool | None


class LessonView(TypedDict):
    title: str
    index: int
    steps: list[ListedStep]
    page: Page
    sample: SampleView | None
    trying: SceneComponentView | None


def lesson_view(progress: Progress) -> LessonView:
    verdicts = map(progress.verdict, range(len(progress.script.steps)))
    asked = progress.spoilers(progress.index)
    return {
        "title": progress.title(),
        "index": progress.index,
        "steps": [
            {"title": progress.title(index), "right": verdict.right if verdict and verdict.guess else None}
            for index, verdict in enumerate(verdicts)
        ],
        "page": _page(progress, asked),
        "sample": _sample(progress, asked),
        "trying": _free_play(progress, asked) if progress.trying else None,
    }


def _page(progress: Progress, asked: Spoilers) -> Page:
    step, revealed = progress.step, progress.revealed
    blanks = progress.blanks(progress.index, step.text, step.question, step.answer)
    beat = step.after if revealed else step.before
    game = progress.script.translated(beat.game)
    shown = shown_scenes(progress, asked)
    # The line-up stands in for a tally that would show who rolls.
    chart = step.chart or ("sides" if _scenes(progress) == (step.scene_id,) and not shown else None)
    draw = chart and (CHARTS[chart].draw if revealed else CHARTS[chart].blank)
    # What only set the step up is no news.
    told = revealed if step.rolls_on_reveal else beat.ends_on_dice and not step.has_reveal
    return {
        "text": paragraphs(step.text, blanks),
        "revealed": revealed,
        "rolls": step.after.rolled and step.rolls_on_reveal,
        "opensOnDice": step.before.rolled
        and not (step.has_reveal and revealed)
        and not _without_last_roll(progress, step.scene),
        "graphics": [
            {
                "id": each,
                "graphic": _graphic(progress, asked, beat.game.scenes[each], game.scenes[each], asked.hint(each)),
            }
            for each in shown
        ],
        "question": question_view(progress, asked, blanks),
        "answer": paragraphs(step.answer, blanks) if revealed else [],
        "why": why_view(beat.line.why[:_MOST_REASONS]) if beat.line and told else [],
        "chart": draw(step, asked) if draw else None,
        "canTry": progress.can_try,
    }


def _scenes(progress: Progress) -> tuple[str, ...]:
    step, revealed = progress.step, progress.revealed
    # A scene that is over, and that the reveal plays again, would only show its old ending.
    if step.scene_id is None or (step.ask and not revealed and (QUESTIONS[step.ask].hides_graphic or step.scene.over)):
        return ()
    return (step.after if revealed else step.before).game.parts.get(step.scene_id) or (step.scene_id,)


def shown_scenes(progress: Progress, asked: Spoilers) -> list[str]:
    game = (progress.step.after if progress.revealed else progress.step.before).game
    return [each for each in _scenes(progress) if not asked.rollers(game.scenes[each])]


def _graphic(progress: Progress, asked: Spoilers, scene: Scene, translated: Scene, hint: bool) -> Graphic:
    step = progress.step
    odds = (progress.revealed or step.ask is None) and not hint
    outlook = progress.engine.odds.get(scene) if odds else None
    if odds and _gives_away(asked, scene, outlook):
        odds, outlook = False, None
    return step_graphic(progress, translated, odds, outlook)


def step_graphic(progress: Progress, scene: Scene, odds: bool = False, outlook: Outlook | None = None) -> Graphic:
    """Draw a scene of the current step."""
    drawn = kind_of(scene.kind).draw(scene, secret=False, odds=odds, outlook=outlook)
    return cast(Graphic, {**drawn, **_without_last_roll(progress, scene)})


def _without_last_roll(progress: Progress, scene: Scene) -> dict[str, object]:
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


def _gives_away(asked: Spoilers, scene: Scene, outlook: Outlook | None) -> bool:
    if isinstance(scene, Check):
        # The dial also tells what the chance was for the roll that it shows.
        drawn = check_graphic(scene, secret=False, odds=True, outlook=None)
        dials = (drawn["dial"], drawn["roll"] and drawn["roll"]["dial"])
        return any(asked.chance(dial["chance"]) for dial in dials if dial and dial["chance"] is not None)
    return asked.odds(scene, outlook)


def _sample(progress: Progress, asked: Spoilers) -> SampleView | None:
    if progress.sample is None:
        return None
    view = progress.sample.view()
    chance = view["chance"]
    return (
        {**view, "chance": None}
        if progress.step.ask != "chance" and chance is not None and asked.chance(chance)
        else view
    )


def _free_play(progress: Progress, asked: Spoilers) -> SceneComponentView:
    engine, scene_id = progress.engine, progress.step.scene_id
    view, scene = component_view(engine, scene_id, alone=True), engine.game.scenes.get(scene_id or "")
    if scene and view["scene"] and scene.kind != "chase" and _gives_away(asked, scene, engine.odds.get(scene)):
        unpriced = kind_of(scene.kind).draw(scene, secret=False, odds=False, outlook=None)
        return {**view, "scene": {**view["scene"], "graphic": unpriced, "outlook": None}}
    return view


def asked_view(step: LessonStep, blanks: dict[str, str]) -> Asked:
    question = QUESTIONS[step.ask or ""]
    return {
        "prompt": " ".join(paragraphs(step.question, blanks)) or str(question.prompt(step)),
        "options": [{"key": key, "label": str(label)} for key, label in question.options(step).items()],
        "dice": _dice(step.after) if step.ask == "outcome" else [],
        "within": tolerance(step),
    }


def question_view(progress: Progress, asked: Spoilers, blanks: dict[str, str]) -> QuestionView | None:
    step, verdict = progress.step, progress.verdict(progress.index)
    if step.ask is None:
        return None
    judged: JudgementView | None = None
    if verdict:
        kept_back = verdict.unpriced and step.outlook and asked.chance(step.outlook.odds.chance)
        truth = str(verdict.unpriced if kept_back else verdict.truth)
        judged = {"right": verdict.right, "truth": truth, "guess": str(verdict.guess), "correct": list(verdict.correct)}
    return {**asked_view(step, blanks), "guess": progress.guess(progress.index), "verdict": judged}


def _dice(beat: Beat) -> list[Throw]:
    def written(die: Die, face: int) -> str:
        return f"{face:02d}" if max(die.faces) == 90 else str(face)

    return [
        {"owner": owner, "dice": [{"name": str(die.name), "face": written(die, face)} for die, face in own]}
        for throw in beat.throws
        for owner, own in groupby(throw, lambda thrown: str(thrown[0].owner))
    ]
