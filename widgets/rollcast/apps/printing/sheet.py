"""One printed page, as HTML with no script and nothing to fetch."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from rollcast_rules.base.text import current_language

from ...views.common import Download

POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def tag(name: str, content: object, kind: str = "") -> str:
    """An element around plain text, which is escaped."""
    opening = f'{name} class="{kind}"' if kind else name
    return f"<{opening}>{escape(str(content))}</{name}>"


def table(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = ["".join(tag("th", cell) for cell in headings), *("".join(tag("td", cell) for cell in row) for row in rows)]
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def head(title: object, style: str, policy: str = POLICY) -> str:
    return (
        f'<!doctype html>\n<html lang="{current_language()}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"{tag('title', title)}\n<style>\n{style}</style>\n</head>"
    )


def page(title: object, subtitle: object, body: Iterable[str]) -> str:
    style = (files("rollcast.apps") / "printing" / "sheet.css").read_text(encoding="utf-8")
    header = f"<header>{tag('h1', title)}{tag('p', subtitle)}</header>"
    return "\n".join((head(title, style), "<body>\n<main>", header, *body, "</main>\n</body>\n</html>\n"))


def as_file(name: object, html: str) -> Download:
    return {"name": f"{name}.html", "content": html, "type": "text/html"}
