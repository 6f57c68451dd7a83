"""`rollcast [FILE]`, `rollcast replay` and `rollcast workshop`, which each open a ready notebook in JupyterLab."""

from __future__ import annotations

import importlib.util
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import click

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.text import LANGUAGES, text
from rollcast_rules.game.encounter import VERSION

from ..apps.start import starting_html
from ..engine.journal import journal_path
from ..files.encounter import load_encounter
from ..files.examples import SAMPLE, SAMPLE_EVENING, SAMPLE_FOLDER, SAMPLES, example, write_new, write_sample
from ..files.language import save_language
from ..files.notebooks import (
    PLAY,
    PREP,
    REPLAY,
    WORKSHOP,
    ReadyNotebook,
    has_other_cells,
    own_notebook,
    pages_of,
    ready_notebook,
)

# Other front ends are slow to import, and looking for language servers runs programs in a folder that may be anyone's.
_LEFT_OUT = ("jupyter_lsp", "notebook", "voila.server_extension")
_PASSING_ON = {"ignore_unknown_options": True}  # they are JupyterLab's
_OWN_LESSON = "my-lesson.toml"


@click.command(context_settings=_PASSING_ON)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FILE] [JUPYTERLAB OPTIONS]")
@click.option("--prep", is_flag=True, help="Start at the prep bench. FILE may be a new name.")
@click.option("--sample", type=click.Choice(list(SAMPLES)), help="Without FILE, the sample evening of this system.")
def play(arguments: tuple[str, ...], prep: bool, sample: str | None) -> None:
    """Open an encounter in JupyterLab. Without FILE, a copy of the sample game in the folder my-game.

    Options such as --no-browser or --port=8890 are passed on to JupyterLab.
    """
    file, options = _file_and_options(arguments)
    if file and prep and _is_new_name(file) and write_new(file, f"version = {VERSION}\n"):
        click.echo(str(text("cli.new-encounter", name=str(file))))
    if file and (prep or not journal_path(file).exists()):  # a game that has begun opens all the same
        try:  # a mistake in it is easier to read here than in a notebook
            load_encounter(file, lambda notice: click.echo(str(notice), err=True))
        except Refused:
            if not (file.is_file() and has_other_cells(file)):
                raise
    if file is None:
        file = Path(SAMPLE_FOLDER, SAMPLES.get(sample or "", SAMPLE)).absolute()
        write_sample(file, file.name)
    _open_notebook(ready_notebook(file, PREP if prep else PLAY), options)


def _is_new_name(file: Path) -> bool:
    # Notepad may have saved the GM's own file under a second ending.
    return file.suffix.lower() == ".toml" and not Path(f"{file}.txt").exists()


@click.command(context_settings=_PASSING_ON)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[JOURNAL] [JUPYTERLAB OPTIONS]")
def replay(arguments: tuple[str, ...]) -> None:
    """Scrub through an evening in JupyterLab, and try "what if". Without JOURNAL, a sample evening.

    JOURNAL is a game's .journal.jsonl file, or its encounter file. It is only read, so the game may still be running.
    """
    from ..apps.replay.recording import find_journal  # slow to import
    from ..engine.journal.reader import Lines

    file, options = _file_and_options(arguments)
    if file is None:
        file = Path(SAMPLE_FOLDER, SAMPLE_EVENING).absolute()
        write_new(file, example(SAMPLE_EVENING))
    journal = find_journal(file)
    Lines.of(journal)  # a wrong file is easier to read about here than in a notebook
    try:
        notebook = ready_notebook(journal, REPLAY)
    except Refused:  # an archive may well be read-only
        notebook = ready_notebook(journal, REPLAY, Path.cwd())
    _open_notebook(notebook, options)


@click.command(context_settings=_PASSING_ON)
@click.argument("options", nargs=-1, type=click.UNPROCESSED, metavar="[JUPYTERLAB OPTIONS]")
@click.option("--language", type=click.Choice(LANGUAGES), help="The language to start in. It is remembered.")
def workshop(options: tuple[str, ...], language: str | None) -> None:
    """Open the one-hour workshop in JupyterLab, from a copy in the folder my-workshop."""
    if language:
        save_language(language)
    folder = Path("my-workshop").absolute()
    write_new(folder / _OWN_LESSON, example(_OWN_LESSON))
    path = own_notebook(folder, Path(WORKSHOP).stem, example(WORKSHOP))
    _open_notebook(ReadyNotebook(path, pages_of(WORKSHOP)), options)


def _file_and_options(arguments: Sequence[str]) -> tuple[Path | None, list[str]]:
    """The file that a command line starts with, if any, and the rest, which is for JupyterLab."""
    options = list(arguments)
    file = Path(options.pop(0)).expanduser().absolute() if options and not options[0].startswith("-") else None
    if stray := [each for each in options[:1] if not each.startswith("-")]:
        raise Refused("cli.stray", argument=stray[0])
    return file, options


def _open_notebook(notebook: ReadyNotebook, options: Sequence[str]) -> None:
    """Say what opens, and run JupyterLab with these options until the user stops it."""
    if importlib.util.find_spec("jupyterlab") is None:
        raise Refused("cli.no-lab")
    path = notebook.path
    click.echo(str(text("cli.opening", notebook=str(path))))
    from jupyterlab.commands import get_app_dir
    from jupyterlab.labapp import LabApp

    from . import lab_server

    lab_server.notebooks[path.name] = notebook
    with TemporaryDirectory() as scratch:
        page = Path(get_app_dir(), "static", "index.html").read_text(encoding="utf-8")
        page = page.replace("</body>", f"{{% raw %}}{starting_html()}{{% endraw %}}</body>")
        Path(scratch, "index.html").write_text(page, encoding="utf-8")
        argv = [
            str(path),
            f"--ServerApp.root_dir={path.parent}",
            # The simple interface has its sidebar shut. With --no-browser, the printed address leads there too.
            "--ServerApp.file_url_prefix=/doc/tree",
            f"--LabApp.default_url=/doc/tree/{quote(path.name)}",
            f"--LabApp.templates_dir={scratch}",
            f"--LabApp.workspaces_dir={scratch}",  # or last time's documents would open as well
            f"--ServerApp.kernel_spec_manager_class={lab_server.__name__}.OwnKernelSpecs",
            *(f"--ServerApp.jpserver_extensions={name}=True" for name in ("jupyterlab", lab_server.__name__)),
            *(f"--ServerApp.jpserver_extensions={name}=False" for name in _LEFT_OUT),
        ]
        LabApp.launch_instance(argv=[*argv, *options])  # type: ignore[no-untyped-call]
