"""A recap as one HTML page, with no script and nothing to fetch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from ..printing import sheet
from .clock import stamp
from .curve import curve_svg
from .story import Moment, Recap, Story
from .wording import chapters_warning, has_odds, points, shift, subtitle, told, words


def to_html(recap: Recap) -> str:
    return "\n".join(_page(recap)) + "\n"


def _page(recap: Recap) -> Iterator[str]:
    yield sheet.head(recap.title, _style(recap), f"{sheet.POLICY}; font-src data:; img-src data:")
    yield f'<body data-theme="{recap.look.theme}">\n<main>'
    if logo := recap.look.logo:
        yield f'<img class="logo" src="{logo}" alt="">'
    yield f'<header class="{"spoilers" if recap.spoilers else "clean"}"><h1>{escape(recap.title)}</h1>'
    yield f"<p>{escape(subtitle(recap))}</p></header>"
    if not recap.stories and not recap.chapters:
        yield f"<section><p>{escape(words('empty'))}</p></section>"
    swings = recap.swings
    yield '<div class="summary">'
    if recap.chapters:
        lines = "\n".join(f"<div><time>{stamp(at)} </time>{escape(title)}</div>" for at, title in recap.chapters)
        yield f'<section><h2>{escape(words("chapters"))}</h2><div class="chapters">{lines}</div>'
        if warning := chapters_warning(recap):
            yield f'<p class="warning">{escape(warning)}</p>'
        yield "</section>"
    if swings:
        places = {id(moment): n for n, story in enumerate(recap.stories, 1) for moment in story.moments}
        items = "\n".join(_swing(moment, places[id(moment)]) for moment in swings)
        yield f'<section class="swings"><h2>{escape(words("swings"))}</h2><ol>{items}</ol></section>'
    yield "</div>"
    for number, story in enumerate(recap.stories, 1):
        yield from _story(story, number, swings)
    yield "</main>\n</body>\n</html>"


def _style(recap: Recap) -> str:
    return (files("rollcast") / "apps" / "recap" / "page.css").read_text(encoding="utf-8") + recap.look.style + "\n"


def _swing(moment: Moment, scene: int) -> str:
    way, arrow = ("up", "▲") if (moment.swing or 0) > 0 else ("down", "▼")
    return (
        f'<li><b class="{way}"><small>{arrow}</small>{points(moment)}</b><div>'
        f'<a href="#scene-{scene}">{escape(moment.scene)}</a> <time>{stamp(moment.seconds)}</time> '
        f'<span class="shift">{escape(shift(moment))}</span><p>{escape(told(moment))}</p></div></li>'
    )


def _story(story: Story, number: int, swings: Sequence[Moment]) -> Iterator[str]:
    yield f'<section id="scene-{number}"><div class="head"><div>'
    yield f'<p class="label">{escape(story.kind)} · {stamp(story.moments[0].seconds)}</p>'
    yield f"<h2>{escape(story.name)}</h2></div>"
    if story.outcome:
        yield f'<p class="stamp {story.outcome.tone}">{escape(str(story.outcome.name))}</p>'
    yield "</div>"
    if story.notes.strip():
        yield f'<p class="notes">{escape(story.notes)}</p>'
    if svg := curve_svg(story, swings):
        yield f'<figure><figcaption class="label">{escape(story.measure)}</figcaption>{svg}</figure>'
    head = [words("time"), words("what"), *([words("odds")] if has_odds(story) else [])]
    yield "<table><thead><tr>" + "".join(f"<th>{escape(each)}</th>" for each in head) + "</tr></thead><tbody>"
    for moment in story.moments:
        cells = "".join(
            f"<td>{escape(c)}</td>" for c in (stamp(moment.seconds), told(moment), shift(moment))[: len(head)]
        )
        yield f"<tr>{cells}</tr>" if moment.aired else f'<tr class="unseen">{cells}</tr>'
    yield "</tbody></table></section>"
