"""`rollcast [FILE]`: open a ready notebook in JupyterLab."""

from __future__ import annotations

import importlib.util
from pathlib import Path

import click

from rollcast_rules.errors import Refused
from rollcast_rules.text import text

from ..encounter_file import load_encounter
from ..examples import SAMPLE, example, ready_notebook, write_new

SAMPLE_FOLDER = "my-game"


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FILE] [JUPYTERLAB OPTIONS]")
@click.option("--prep", is_flag=True, help="Open the prep bench instead of the dashboard.")
def play(arguments: tuple[str, ...], prep: bool) -> None:
    """Open an encounter in JupyterLab. Without FILE, a copy of the sample game in the folder my-game.

    Options such as --no-browser or --port=8890 are passed on to JupyterLab.
    """
    options = list(arguments)
    file = Path(options.pop(0)).expanduser().absolute() if options and not options[0].startswith("-") else None
    if stray := [each for each in options[:1] if not each.startswith("-")]:
        raise Refused("cli.stray", argument=stray[0])
    if file:
        load_encounter(file)  # a mistake in it is easier to read here than in a notebook
    if importlib.util.find_spec("jupyterlab") is None:
        raise Refused("cli.no-lab")
    if file is None:
        file = Path(SAMPLE_FOLDER, SAMPLE).absolute()
        write_new(file, example(SAMPLE))
    notebook = ready_notebook(file, "prep.ipynb" if prep else "live-stream.ipynb")
    click.echo(str(text("cli.opening", notebook=str(notebook))))
    _run_jupyterlab(notebook, options)


def _run_jupyterlab(notebook: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    argv = [str(notebook), f"--ServerApp.root_dir={notebook.parent}", *options]
    LabApp.launch_instance(argv=argv)  # type: ignore[no-untyped-call]
