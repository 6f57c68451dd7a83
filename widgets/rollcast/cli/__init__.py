"""The command line. A command's module is imported only when it is needed."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from rollcast_rules.base.errors import Refused

REFUSED = 2
_NAMES = ("dice", "odds", "play", "recap", "replay", "roster", "site", "verify", "workshop")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_NAMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = "lab" if cmd_name in ("play", "replay", "workshop") else cmd_name
        return getattr(import_module(f".{module}", __name__), cmd_name) if cmd_name in _NAMES else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # `rollcast` and `rollcast FILE` are short for `rollcast play`.
        if not args or args[0] not in (*_NAMES, "-h", "--help", "--version"):
            args = ["play", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="rollcast")
def commands() -> None:
    """Live tabletop play from one notebook.

    Run `rollcast` for the sample game, or `rollcast FILE` for your own encounter.
    """


def main(args: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would fail on a name outside its code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    if args is None:
        # Windows' shells leave ~ to the program. Click would expand it there, but also the * of dice notation.
        args = [str(Path(each).expanduser()) if each[:2] in ("~/", f"~{os.sep}") else each for each in sys.argv[1:]]
    try:
        return int(commands.main(args, prog_name="rollcast", standalone_mode=False) or 0)
    except Refused as refusal:
        click.echo(str(refusal), err=True)
    except click.ClickException as error:
        click.echo(f"{error.format_message()} See rollcast --help.", err=True)
    except click.Abort:
        return 130
    return REFUSED
