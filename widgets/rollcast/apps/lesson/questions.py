"""What a lesson can ask. No answer is written in its file: the odds engine and the rules give each one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from rollcast_rules.base.fields import one_of, whole
from rollcast_rules.base.text import Phrase, text
from rollcast_rules.model.choice import ROLL

from .step import LessonStep

ROLLER_ASKS = {"hunters-roller": "hunters", "quarry-roller": "quarry"}  # each with its side
ASKS = ("chance", "best", "outcome", *ROLLER_ASKS)
# The kinds that lessons have words of their own for, and how a roll of each can come out.
_OUTCOMES = {"check": ("pass", "fail"), "chase": ("escaped", "on", "caught"), "tally": ("hunters", "tie", "quarry")}


class Question(NamedTuple):
    prompt: Phrase
    options: Mapping[str, Phrase]  # without any, the guess is a percentage

    def read(self, guess: object) -> str:
        """Returns a guess as it is kept, and refuses what is no answer."""
        return one_of(self.options, "pick")(guess) if self.options else str(whole(0, 100)(guess))


class Answer(NamedTuple):
    truth: Phrase
    correct: list[str]  # the guesses that count as right
    unpriced: Phrase | None = None  # the truth without its chance, if it can do without


def question_of(step: LessonStep) -> Question | None:
    """Returns what the step asks, or None if it asks nothing that its scene can answer."""
    if (scene := step.scene) is None:
        return None
    known = scene.kind in _OUTCOMES  # solving a chase only to see that it has odds would slow the lesson's opening
    if step.ask == "chance" and not scene.over and (known or step.outlook):
        return Question(_chance_prompt(scene) if known else text("lesson.ask.chance"), {})
    if step.ask == "best" and has_best(step):
        return Question(text(f"lesson.ask.{scene.choice.what if known else 'option'}"), step.choices)
    if step.ask == "outcome" and known and step.rolls_on_reveal and _outcome(step.ending):
        outcomes = {key: text(f"lesson.outcome.{key}") for key in _OUTCOMES[scene.kind]}
        return Question(text(f"lesson.ask.outcome-{scene.kind}"), outcomes)
    if (side := ROLLER_ASKS.get(step.ask or "")) and scene.kind == "tally":
        return Question(text(f"lesson.ask.roller-{side}"), {name: name for name in getattr(scene, side)})
    return None


def answer_of(step: LessonStep) -> Answer:
    """Returns the answer to a step's question, which may take as long as its odds."""
    if side := ROLLER_ASKS.get(step.ask or ""):
        roller = step.scene.teams[side].roller
        return Answer(text("lesson.truth.roller", who=roller), [roller])
    if step.ask == "outcome":
        outcome = _outcome(step.ending) or ""
        return Answer(text(f"lesson.outcome.{outcome}"), [outcome])
    priced = step.outlook
    assert priced
    if step.ask == "chance":
        # Half a point more, since a guess is a whole number.
        near = [str(each) for each in range(101) if abs(each - 100 * priced.odds.chance) <= step.within + 0.5]
        return Answer(text("lesson.truth.chance", chance=str(priced.odds)), near)
    label, best = step.choices[priced.best or ""], priced.choices[priced.best or ""]
    good = [key for key, odds in priced.choices.items() if odds.chance >= best.chance - step.within / 100]
    truth = text("lesson.truth.best", choice=label, chance=str(best))
    return Answer(truth, good, text("lesson.truth.best-alone", choice=label))


def has_best(step: LessonStep) -> bool:
    """Whether the step's scene has a choice whose options are priced."""
    choice = step.scene and step.scene.choice
    if choice is None or choice.options == (ROLL,):
        return False
    return step.scene.kind in _OUTCOMES or bool(step.outlook and step.outlook.best)


def _chance_prompt(scene: Any) -> Phrase:
    if scene.kind == "tally":
        return text(f"lesson.ask.chance-{scene.players}")
    return text(f"lesson.ask.chance-{scene.kind}", who=scene.who if scene.kind == "check" else scene.fugitive)


def _outcome(scene: Any) -> str | None:
    if scene.kind == "tally":
        return (scene.rounds[-1].winner or "tie") if scene.rounds else None
    return scene.outcome or ("on" if scene.kind == "chase" else None)
