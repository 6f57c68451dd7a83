"""`rollcast recap JOURNAL...`: write up an evening or a season."""

from __future__ import annotations

from collections.abc import Iterable
from glob import glob
from pathlib import Path

import click

from rollcast_rules.base.errors import Refused, at, reason_of
from rollcast_rules.base.text import LANGUAGES, in_language, text

from ..apps.recap.formats import FORMATS, read_recap
from ..files.disk import check_new_name, replace_file
from ..files.language import preferred_language

_GAME_ENDINGS = (".toml", ".jsonl", ".ipynb")


@click.command()
@click.argument("journals", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="By default it follows the ending of --output, or else is markdown.",
)
@click.option("--output", "-o", type=click.Path(path_type=Path), metavar="FILE", help="Write here instead of printing.")
@click.option("--spoilers", is_flag=True, help="Add secrets, notes and play that was off air.")
@click.option(
    "--start",
    metavar="TIME",
    help="When the video began (19:30 or 2026-03-14T19:30), or how far into it the first scene comes (+2:30).",
)
@click.option("--title", metavar="TEXT", help="In place of the encounter's title.")
@click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The recap's language. By default, the one last picked in a widget.",
)
def recap(
    journals: tuple[Path, ...],
    format_name: str | None,
    output: Path | None,
    spoilers: bool,
    start: str | None,
    title: str | None,
    language: str | None,
) -> None:
    """Write up an evening: the characters' stats, video chapters, and each scene with its odds.

    Give a game's .journal.jsonl file or its encounter file, or several for a season. A game may still be running.
    """
    # Windows' shells leave week*.toml to the program.
    matches = {each: [] if each.exists() else glob(str(each)) for each in journals}  # noqa: PTH207
    files = [one for each, found in matches.items() for one in found or [str(each)]]
    with in_language(language := language or preferred_language()):
        whole = read_recap(files, spoilers, start, title)
    old = _replaceable(output, whole.files) if output else None
    format_name = format_name or (_format_of(output) if output else "markdown")
    with in_language(language):
        content = FORMATS[format_name].write(whole)
    if output is None:
        click.echo(content.encode(), nl=False)  # as bytes, or Windows would double the line ends of a CSV
        return
    with at(output.name):
        replace_file(output, content.encode("utf-8-sig" if format_name == "csv" else "utf-8"), old)
    click.echo(str(text("recap.written", name=str(output))), err=True)


def _format_of(output: Path) -> str:
    for name, each in FORMATS.items():
        if output.suffix.lower() in each.endings:
            return name
    raise Refused("recap.error.ending", name=output.name)


def _replaceable(output: Path, own_files: Iterable[Path]) -> bytes | None:
    """Returns what the output holds now, and refuses one that a recap must not be written over."""
    with at(output.name):
        check_new_name(output)
    try:
        if output.exists() and not output.is_file():
            raise Refused("recap.error.not-file", name=str(output))
        same = output.exists() and any(each.exists() and output.samefile(each) for each in own_files)
        if same or output.resolve().suffix.lower() in _GAME_ENDINGS:
            raise Refused("recap.error.precious", name=output.name)
        return output.read_bytes() if output.exists() else None
    except (OSError, RuntimeError) as error:  # the latter is a loop of links
        raise Refused("error.unwritable", reason=reason_of(error)) from None
