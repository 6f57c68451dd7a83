"""The examples that ship with rollcast, and copies of them for a user's own game."""

from __future__ import annotations

import json
from importlib import metadata
from itertools import count
from pathlib import Path

from rollcast_rules.errors import Refused

SAMPLE = "docks.toml"
_CHECKOUT = Path(__file__).parents[2] / "examples"


def example(name: str) -> str:
    if (_CHECKOUT / SAMPLE).is_file():
        return (_CHECKOUT / name).read_text(encoding="utf-8")
    installed = metadata.files("rollcast") or ()
    return next(each for each in installed if each.parts[-2:] == ("examples", name)).read_text(encoding="utf-8")


def write_new(path: Path, content: str) -> bool:
    """Write a file unless there is one already: a user's file is never overwritten."""
    if path.exists():
        return False
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(content)
    except OSError as error:
        raise Refused("cli.cannot-write", name=str(path), reason=error.strerror or str(error)) from None
    return True


def ready_notebook(encounter: Path, template: str) -> Path:
    """A notebook beside the encounter that opens it: the one from last time, or else a new one."""
    opens = f"Table.open({json.dumps(encounter.name, ensure_ascii=False)}"
    notebook = json.loads(example(template))
    for cell in notebook["cells"]:
        cell["source"] = [line.replace(f'Table.open("{SAMPLE}"', opens) for line in cell["source"]]
    stem = encounter.stem if template == "live-stream.ipynb" else f"{encounter.stem}-{Path(template).stem}"
    paths = (encounter.with_name(f"{stem}{f'-{n}' if n > 1 else ''}.ipynb") for n in count(1))
    content = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    return next(path for path in paths if write_new(path, content) or _holds(path, opens))


def _holds(notebook: Path, code: str) -> bool:
    try:
        return any(code in "".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"])
    except (OSError, ValueError, LookupError, TypeError):
        return False
