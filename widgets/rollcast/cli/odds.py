"""`rollcast odds FILE`: the odds of every scene, from its start."""

from __future__ import annotations

import sys
import time
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

import click

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.text import text
from rollcast_rules.game.encounter import read_encounter
from rollcast_rules.kinds.odds import has_odds, odds_of
from rollcast_rules.model.odds import Odds, percent
from rollcast_rules.model.scene import Scene

from ..files.encounter import parse_toml, read_source
from .columns import aligned, json_text

PATIENCE = 0.5  # seconds of work before the progress bar appears


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for a program.")
def odds(file: str, as_json: bool) -> None:
    """Print the odds of every scene in an encounter file."""
    path = Path(file).expanduser()
    source, guess = read_source(path)
    if guess:
        click.echo(str(guess), err=True)
    with at(path.name):
        if not source.strip():
            raise Refused("prep.cli.empty")
        scenes = list(read_encounter(parse_toml(source)).scenes.values())
    for scene in scenes:
        if not has_odds(scene):
            click.echo(str(text("kinds.no-odds", scene=scene.name)), err=True)
    if not scenes:
        click.echo(str(text("prep.cli.no-scenes")), err=as_json)
    if (found := _solved([*filter(has_odds, scenes)])) or as_json:
        click.echo(json_text([_entry(*each) for each in found]) if as_json else _table(found))


def _solved(scenes: list[Scene]) -> list[tuple[Scene, Odds]]:
    deadline = time.monotonic() + PATIENCE
    found = [(scene, odds_of(scene)) for scene in takewhile(lambda _: time.monotonic() < deadline, scenes)]
    if rest := scenes[len(found) :]:
        label = str(text("prep.cli.working"))
        with click.progressbar(rest, label=label, show_pos=True, show_eta=False, file=sys.stderr) as bar:
            found += [(scene, odds_of(scene)) for scene in bar]
    return found


def _entry(scene: Scene, found: Odds) -> dict[str, object]:
    entry = {"scene": scene.name, "chance": found.chance, "exact": found.exact}
    return entry if found.exact else {**entry, "margin": found.margin}


def _table(found: Sequence[tuple[Scene, Odds]]) -> str:
    policies = list(dict.fromkeys(each.policy for _, each in found if each.policy))
    rows = [
        (
            scene.name,
            text(f"kind.{scene.kind}"),
            percent(each.chance, 1),
            text(f"prep.{scene.kind}.goal"),
            text("prep.cli.estimate", points=each.points(1), note=policies.index(each.policy) + 1)
            if each.policy and each.margin is not None
            else text("prep.cli.exact"),
        )
        for scene, each in found
    ]
    header = (text("prep.scene"), text("field.kind"), text("prep.chance"), text("prep.cli.of"), text("prep.cli.method"))
    notes = "".join(f"\n[{number}] {policy}" for number, policy in enumerate(policies, 1))
    return aligned(header, rows, right={2}) + (notes and f"\n{notes}")
