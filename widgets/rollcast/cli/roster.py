"""`rollcast roster FILE`: the characters that a spreadsheet or an export holds."""

from __future__ import annotations

from pathlib import Path

import click

from rollcast_rules import Character
from rollcast_rules.base.text import signed, text
from rollcast_rules.systems.registry import read_system

from .columns import aligned, json_text

_NUMBERS = ("hp", "max_hp", "move", "pace", "fatigue", "armour", "defence")


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, in the encounter file's fields.")
@click.option("--encoding", metavar="NAME", help="The file's code page, such as Windows-1252, in place of a guess.")
@click.option("--system", metavar="NAME", help="The table's dice system. At d100 and d20, 3-18 scores are converted.")
def roster(file: str, as_json: bool, encoding: str | None, system: str | None) -> None:
    """Print the characters in a spreadsheet or an export.

    It reads CSV, TSV, .xlsx, stat blocks, and Foundry and Dhole's House exports, and changes nothing.
    """
    from ..files.roster import load_roster

    read = load_roster(Path(file).expanduser(), encoding, system and read_system(system).name)
    click.echo(json_text(read.documents) if as_json else _table(read.characters))
    for note in read.notes:
        click.echo(str(note), err=True)


def _table(cast: tuple[Character, ...]) -> str:
    numbers = [key for key in _NUMBERS if any(getattr(each, key) is not None for each in cast)]
    header = [text("field.name"), text("ui.player"), *(text(f"field.{key}") for key in numbers)]
    rows = [
        [
            each.name,
            text("prep.cli.yes" if each.player else "prep.cli.no"),
            *("" if getattr(each, key) is None else getattr(each, key) for key in numbers),
            _values(each),
        ]
        for each in cast
    ]
    return aligned([*header, text("prep.cli.values")], rows, right=range(2, len(header)))


def _values(character: Character) -> str:
    bonuses = (*character.attributes.items(), *character.skills.items())
    percents = [f"{key} {value}%" for key, value in character.percent.items()]
    pools = [f"{key} {character.written(key)}" for key in character.pools]
    attacks = [str(attack.summary) for attack in character.attacks]
    return ", ".join([*pools, *percents, *(f"{key} {signed(value)}" for key, value in bonuses), *attacks])
