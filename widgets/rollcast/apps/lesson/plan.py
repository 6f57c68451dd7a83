"""The teacher's plan: a workshop's lessons on one page, against the clock."""

from __future__ import annotations

from collections.abc import Sequence

from rollcast_rules.base.text import Phrase, text

from ..printing.sheet import page, tag
from .script import Script

OPENING_MINUTES, CLOSING_MINUTES = 5, 5
_MINUTES_A_STEP = 2


def teaching_plan(scripts: Sequence[Script]) -> str:
    parts: list[tuple[Phrase, int, list[str]]] = [
        (text("plan.opening"), OPENING_MINUTES, [tag("p", text("plan.before")), tag("p", text("plan.how"))]),
        *map(_part, scripts),
        (text("plan.closing"), CLOSING_MINUTES, [tag("p", text("plan.after"))]),
    ]
    sections, clock = [], 0
    for title, minutes, notes in parts:
        span = text("plan.span", start=clock, end=clock + minutes)
        sections.append(f"<section><h2>{tag('span', title)}{tag('span', span)}</h2>{''.join(notes)}</section>")
        clock += minutes
    return page(text("plan.title"), text("plan.length", count=clock), ('<div class="plan">', *sections, "</div>"))


def _part(script: Script) -> tuple[Phrase, int, list[str]]:
    """Returns a lesson's title, minutes and notes."""
    fill, titled = script.steps[0].blank, ((n, step) for n, step in enumerate(script.steps, 1) if step.title.first)
    notes = [
        *(tag("p", each, "goal") for each in script.goal.paragraphs(fill)),
        tag("p", " · ".join(f"{n}.\u00a0{step.title.filled_in(step.blank)}" for n, step in titled), "note"),
        *(tag("p", each) for each in script.tips.paragraphs(fill)),
    ]
    return script.title.filled_in(fill), script.minutes or _MINUTES_A_STEP * len(script.steps), notes
