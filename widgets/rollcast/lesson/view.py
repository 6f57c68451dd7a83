"""What a learner sees of a step. Until they have predicted, nothing in it gives the answer."""

from __future__ import annotations

from itertools import groupby

from rollcast_rules.dice import Die
from rollcast_rules.fields import Document
from rollcast_rules.scene import Scene

from ..live import LiveGame
from ..views.gm import component_view, why_view
from ..views.kinds import VIEWS
from .actions import Beat
from .charts import CHARTS
from .progress import Progress
from .questions import QUESTIONS, choices, tolerance
from .step import Step
from .wording import paragraphs

_MOST_REASONS = 6  # the later ones repeat the set-up, round after round


def lesson_view(progress: Progress) -> Document:
    script, step = progress.script, progress.step
    verdicts = [progress.verdict(index) for index in range(len(script.steps))]
    return {
        "title": str(script.title),
        "index": progress.index,
        "steps": [
            {"title": str(each.title), "right": verdict.right if verdict and verdict.guess else None}
            for each, verdict in zip(script.steps, verdicts, strict=True)
        ],
        "page": _page(progress),
        "sample": progress.sample.view() if progress.sample else None,
        "trying": component_view(progress.live, step.scene_id, alone=True) if progress.trying else None,
    }


def _page(progress: Progress) -> Document:
    step, revealed, blanks = progress.step, progress.revealed, _blanks(progress.step)
    beat = step.after if revealed else step.before
    hidden = step.ask is not None and QUESTIONS[step.ask].hides_graphic and not revealed
    game = progress.script.translated(beat.game)
    shown = () if hidden or step.scene_id is None else game.parts.get(step.scene_id) or (step.scene_id,)
    odds = (revealed or step.ask is None) and not _asked_next(progress)
    # What only set the step up is no news.
    told = revealed if step.rolls_on_reveal else bool(beat.thrown) and not step.has_reveal
    return {
        "text": paragraphs(step.text, blanks),
        "revealed": revealed,
        "rolls": bool(step.after.thrown) and step.rolls_on_reveal,
        "graphics": [
            {"id": each, "graphic": _graphic(progress.live, beat.game.scenes[each], game.scenes[each], odds)}
            for each in shown
        ],
        "question": _question(progress, blanks),
        "answer": paragraphs(step.answer, blanks) if revealed else [],
        "why": why_view(beat.line.why[:_MOST_REASONS]) if beat.line and told else [],
        "chart": CHARTS[step.chart].draw(step, revealed) if step.chart else None,
        "canTry": revealed and step.scene_id is not None,
    }


def _asked_next(progress: Progress) -> bool:
    """Whether the odds that this step ends on are what the next one asks for."""
    step, following = progress.step, progress.script.steps[progress.index + 1 : progress.index + 2]
    shown = (step.scene_id, *step.after.game.parts.get(step.scene_id or "", ()))
    return step.ask != "chance" and any(
        each.ask == "chance" and each.scene_id in shown and progress.index + 1 not in progress.guesses
        for each in following
    )


def _graphic(live: LiveGame, scene: Scene, translated: Scene, odds: bool) -> object:
    outlook = live.odds.get(scene) if odds else None
    return VIEWS[scene.kind].graphic(translated, secret=False, odds=odds, outlook=outlook)


def _blanks(step: Step) -> dict[str, str]:
    wanted = "".join(map(str, (step.text, step.question, step.answer)))
    priced = step.outlook if "{chance}" in wanted or "{best}" in wanted else None
    if priced is None:
        return {}
    return {"chance": str(priced.odds), **({"best": str(choices(step)[priced.best])} if priced.best else {})}


def _question(progress: Progress, blanks: dict[str, str]) -> Document | None:
    step, verdict = progress.step, progress.verdict(progress.index)
    if step.ask is None:
        return None
    question = QUESTIONS[step.ask]
    return {
        "prompt": " ".join(paragraphs(step.question, blanks)) or str(question.prompt(step)),
        "options": [{"key": key, "label": str(label)} for key, label in question.options(step).items()],
        "dice": _dice(step.after) if step.ask == "outcome" else [],
        "within": tolerance(step),
        "guess": progress.guesses.get(progress.index),
        "verdict": verdict
        and {
            "right": verdict.right,
            "truth": str(verdict.truth),
            "guess": str(verdict.guess),
            "correct": list(verdict.correct),
        },
    }


def _dice(beat: Beat) -> list[Document]:
    def written(die: Die, face: int) -> str:
        return f"{face:02d}" if max(die.faces) == 90 else str(face)

    return [
        {"owner": owner, "dice": [{"name": str(die.name), "face": written(die, face)} for die, face in own]}
        for owner, own in groupby(beat.thrown, lambda thrown: str(thrown[0].owner))
    ]
