"""A scene's odds curve, as SVG. Steps are evenly spaced, so a pause in play doesn't squeeze them."""

from __future__ import annotations

from collections.abc import Collection
from html import escape

from rollcast_rules.base.text import text
from rollcast_rules.model.odds import percent

from .clock import stamp
from .parts import Moment, Passage

# Across, places are in percent: on a phone the curve narrows and its text stays legible.
HEIGHT, TOP, BOTTOM = 200, 18, 168
_MOST_TIMES = 8
_MOST_DOTS = 60


def curve_svg(passage: Passage, swings: Collection[Moment]) -> str:
    curve = passage.curve
    if len(curve) < 2:
        return ""
    xs = [round(100 * n / (len(curve) - 1), 2) for n in range(len(curve))]
    ys = [_y(chance.share) for _, chance in curve]
    line = " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True))
    under = [
        *map(_rule, (0, 0.5, 1)),
        f'<svg viewBox="0 0 100 {HEIGHT}" preserveAspectRatio="none">'
        f'<polygon class="area" points="0,{BOTTOM} {line} 100,{BOTTOM}"/>'
        f'<polyline class="line" points="{line}"/></svg>',
    ]
    over = [f'<text class="big" x="100%" dx="12" y="{ys[-1] + 7}">{escape(str(curve[-1][1]))}</text>']
    times: dict[str, float] = {}
    for n, (moment, chance) in enumerate(curve):
        reached = chance is moment.after
        big = reached and moment in swings
        if big:
            under.append(_swing(moment, xs[n - 1], ys[n - 1], xs[n], ys[n]))
        if big or len(curve) <= _MOST_DOTS:
            title = escape(f"{stamp(moment.seconds)} {moment} {chance}" if reached else str(chance))
            over.append(f'<circle cx="{xs[n]}%" cy="{ys[n]}" r="4.5"><title>{title}</title></circle>')
        if reached and n % -(-len(curve) // _MOST_TIMES) == 0:
            times.setdefault(stamp(moment.seconds), xs[n])
    ticks = "".join(f'<text x="{x}%" y="{HEIGHT - 8}">{time}</text>' for time, x in times.items())
    name = escape(str(text("recap.measured", measure=passage.measure, odds=f"{curve[0][1]} → {curve[-1][1]}")))
    drawn = "".join([*under, f'<g class="times" text-anchor="middle">{ticks}</g>', *over])
    return f'<svg width="100%" height="{HEIGHT}" role="img" aria-label="{name}">{drawn}</svg>'


def _rule(share: float) -> str:
    y = _y(share)
    label = f'<text x="-12" y="{y + 5}" text-anchor="end">{percent(share)}</text>'
    return f'<line class="rule" x2="100%" y1="{y}" y2="{y}"/>{label}'


def _swing(moment: Moment, x1: float, y1: float, x2: float, y2: float) -> str:
    # The number stands above the stretch, on the side where it is lower.
    way, anchor = ("up", "end") if y2 < y1 else ("down", "start")
    return (
        f'<g class="{way}"><line class="swing" x1="{x1}%" y1="{y1}" x2="{x2}%" y2="{y2}"/>'
        f'<text class="big" x="{(x1 + x2) / 2:.2f}%" y="{(y1 + y2) / 2 - 9:.1f}" text-anchor="{anchor}">'
        f"{moment.points}</text></g>"
    )


def _y(share: float) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * share, 1)
