"""Opening a notebook in JupyterLab, for every command that does."""

from __future__ import annotations

import importlib.util
from collections.abc import Sequence
from pathlib import Path

import click

from rollcast_rules.errors import Refused
from rollcast_rules.text import text


def open_notebook(notebook: Path, options: Sequence[str]) -> None:
    """Say what opens, and run JupyterLab with these options until the user stops it."""
    if importlib.util.find_spec("jupyterlab") is None:
        raise Refused("cli.no-lab")
    from jupyterlab.labapp import LabApp

    click.echo(str(text("cli.opening", notebook=str(notebook))))
    argv = [str(notebook), f"--ServerApp.root_dir={notebook.parent}", *options]
    LabApp.launch_instance(argv=argv)  # type: ignore[no-untyped-call]
