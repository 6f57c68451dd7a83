"""A recap as one HTML page, with no script and nothing to fetch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from rollcast_rules.base.text import text

from ...engine.stats import Stats
from ...views.portraits import initials
from ...views.stats import stats_view
from ..printing.sheet import POLICY, head, tag
from .clock import stamp
from .curve import curve_svg
from .parts import Moment, Passage, Recap


def to_html(recap: Recap) -> str:
    style = (files("rollcast") / "apps" / "recap" / "page.css").read_text(encoding="utf-8") + recap.look.style + "\n"
    logo = [f'<img class="logo" src="{address}" alt="">' for address in [recap.look.logo] if address]
    opening = head(recap.title, style, f"{POLICY}; font-src data:; img-src data:")
    body = [f'<body data-theme="{recap.look.theme}">\n<main>', *logo, *_recap(recap, "scene"), "</main>\n</body>"]
    return "\n".join([opening, *body, "</html>\n"])


def _recap(recap: Recap, anchor: str) -> Iterator[str]:
    yield f'<header id="{anchor}" class="{"spoilers" if recap.spoilers else "clean"}">'
    yield f"{tag('h1', recap.title)}{tag('p', recap.subtitle)}</header>"
    if recap.evenings:
        links = (f'<a href="#evening-{n}">{escape(each.title)}</a>' for n, each in enumerate(recap.evenings, 1))
        yield f"<nav>{' '.join(links)}</nav>"
    if recap.stats:
        tiles = (line for each in recap.stats for line in _stats(each, recap))
        yield _section(text("stats.title"), '<div class="stats">', *tiles, "</div>")
    yield '<div class="summary">'
    if recap.chapters:
        lines = (f"<div><time>{stamp(at)} </time>{escape(title)}</div>" for at, title in recap.chapters)
        warning = tag("p", recap.warning, "warning") if recap.warning else ""
        yield _section(text("recap.chapters"), '<div class="chapters">', *lines, "</div>", warning)
    if swings := recap.swings:
        places = {each: f"{anchor}-{n}" for n, passage in enumerate(recap.passages, 1) for each in passage.moments}
        items = (_swing(each, places[each]) for each in swings)
        yield _section(text("recap.swings"), "<ol>", *items, "</ol>", kind="swings")
    yield "</div>"
    yield from (_section(each.name, _table(each)) for each in recap.lists)
    for number, passage in enumerate(recap.passages, 1):
        yield from _passage(passage, f"{anchor}-{number}", swings)
    for number, evening in enumerate(recap.evenings, 1):
        yield from _recap(evening, f"evening-{number}")


def _section(heading: object, *lines: str, kind: str = "") -> str:
    return "\n".join([f'<section class="{kind}">', tag("h2", heading), *lines, "</section>"])


def _stats(stats: Stats, recap: Recap) -> Iterator[str]:
    view, looks = stats_view(stats), (each.look for each in (recap, *reversed(recap.evenings)))
    portrait = next(filter(None, (each.portrait(stats.who.look.portrait) for each in looks)), None)
    face = f'<img src="{portrait}" alt="">' if portrait else f'<i data-initial="{escape(initials(view["name"]))}"></i>'
    yield f'<article class="{view["verdict"]}"><div class="head">{face}{tag("h3", view["name"])}'
    yield f"{tag('p', view['stamp'], 'stamp') if view['stamp'] else ''}</div>"
    if view["expected"] is not None:
        passed, expected = (f"{each / view['rolls']:.1%}" for each in (view["passed"], view["expected"]))
        yield f'<div class="passes" style="--passed:{passed};--expected:{expected}"></div>'
    yield tag("p", stats.summary)
    for each in view["moments"]:
        heading = tag("b", each["heading"], "label up" if each["passed"] else "label down")
        yield f"<p>{heading} {escape(each['what'])} {tag('span', each['odds'], 'shift')}</p>"
    yield f"{tag('p', view['losses'], 'down')}</article>"


def _swing(moment: Moment, anchor: str) -> str:
    way, arrow = ("up", "▲") if (moment.swing or 0) > 0 else ("down", "▼")
    return (
        f'<li><b class="{way}"><small>{arrow}</small>{moment.points}</b><div>'
        f'<a href="#{anchor}">{escape(moment.scene)}</a> <time>{stamp(moment.seconds)}</time> '
        f"{tag('span', moment.shift, 'shift')}{tag('p', moment)}</div></li>"
    )


def _passage(passage: Passage, anchor: str, swings: Sequence[Moment]) -> Iterator[str]:
    yield f'<section id="{anchor}" class="passage"><div class="head"><div>'
    yield f"{tag('p', f'{passage.kind} · {stamp(passage.moments[0].seconds)}', 'label')}{tag('h2', passage.name)}</div>"
    if passage.outcome:
        yield tag("p", passage.outcome.name, f"stamp {escape(passage.outcome.tone)}")
    yield "</div>"
    if passage.notes.strip():
        yield tag("p", passage.notes, "notes")
    if svg := curve_svg(passage, swings):
        yield f"<figure>{tag('figcaption', passage.measure, 'label')}{svg}</figure>"
    yield f"{_table(passage)}</section>"


def _table(passage: Passage) -> str:
    head, *rows = passage.table
    lines = ["<tr>" + "".join(tag("th", each) for each in head) + "</tr>"]
    for moment, row in zip(passage.moments, rows, strict=True):
        cells = "".join(tag("td", each) for each in row)
        lines.append(f'<tr class="{moment.row if moment.aired else "unseen"}">{cells}</tr>')
    return "\n".join(["<table>", *lines, "</table>"])
