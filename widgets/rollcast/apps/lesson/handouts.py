"""The sheets to print, as components."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, TypedDict

from rollcast_rules.base.errors import Refused, shown
from rollcast_rules.base.fields import Fields, fold
from rollcast_rules.base.text import in_language, text
from rollcast_rules.game.encounter import Encounter

from ...engine.actors import AUDIENCE
from ...engine.core import Engine
from ...files.encounter import load_encounter, tell_in_cell
from ...notebook.traits import GameTraits
from ...notebook.widget import WIDGET_OPTIONS, GameWidget
from ...views.common import Download
from ..printing.card import rule_card
from ..printing.sheet import as_file
from .plan import teaching_plan
from .script import HOUR, SHIPPED, Script, is_lesson, lesson_path, load_script
from .widget import Lesson


class HandoutView(TypedDict):
    title: str
    file: Download


class _Handout(GameWidget, GameTraits):
    _SHOWS = "handout"
    _ACTOR = AUDIENCE
    _KIND: str

    def _html(self) -> str:
        raise NotImplementedError

    def _view(self) -> HandoutView:
        title, name = text(f"{self._KIND}.title"), text(f"{self._KIND}.file")
        return {"title": str(title), "file": as_file(name, self._html())}

    def __repr__(self) -> str:
        with in_language(self._engine.language):
            return str(text("summary.handout", title=text(f"{self._KIND}.title")))


class RuleCard(_Handout):
    """The rules on one page, to print: the usual ones, or those of a table, a lesson or an encounter file."""

    _KIND = "card"

    def __init__(self, rules: GameTraits | str | os.PathLike[str] | None = None, **options: Any) -> None:
        Fields(options, WIDGET_OPTIONS)
        self._script = _script_of(rules) if _names_lesson(rules) else None
        if self._script:
            engine = Engine(self._script.encounter)
        elif isinstance(rules, GameTraits):
            # The card may be for players who read another language than the GM.
            engine = Engine(rules._engine.game.source) if "language" in options else rules._engine
        elif isinstance(rules, str | os.PathLike):
            engine = Engine(load_encounter(Path(rules).expanduser(), tell_in_cell))
        elif rules is None:
            engine = Engine(Encounter())
        else:
            raise Refused("card.error.source", value=shown(rules))
        super().__init__(engine, **options)

    def _html(self) -> str:
        # Learners get the card before the lesson, so its title may not answer a question.
        title = self._script.title.filled_in(lambda _blank: "?") if self._script else self._engine.game.source.title
        return rule_card(self._engine.game.rules, title)


def _names_lesson(source: object) -> bool:
    if isinstance(source, Lesson) or (isinstance(source, str) and fold(source) in SHIPPED):
        return True
    return isinstance(source, str | os.PathLike) and is_lesson(Path(source).expanduser())


def _script_of(lesson: Any) -> Script:
    return lesson._progress.script if isinstance(lesson, Lesson) else load_script(lesson_path(lesson))


class TeachingPlan(_Handout):
    """A one-page plan for teaching these lessons in this order. Without any, the three that ship with rollcast."""

    _KIND = "plan"

    def __init__(self, *lessons: Lesson | str | os.PathLike[str], **options: Any) -> None:
        Fields(options, WIDGET_OPTIONS)
        self._scripts = [_script_of(each) for each in lessons or HOUR]
        super().__init__(Engine(Encounter()), **options)

    def _html(self) -> str:
        return teaching_plan(self._scripts)
