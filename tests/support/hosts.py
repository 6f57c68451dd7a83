"""Starts the hosts other than JupyterLab, as docs/reference/hosts.md says to, and opens some cells in them."""

import secrets
import sys
import textwrap
import urllib.request
from contextlib import contextmanager

from support.jupyter_lab import (
    NO_LANGUAGE_SERVERS,
    OFFLINE,
    SETTINGS,
    Lab,
    execute,
    free_port,
    run_all,
    serving,
    wait_for_kernel,
    write_notebook,
)

MARIMO_SETTINGS = """
[display]
theme = "system"
[runtime]
auto_instantiate = true
[completion]
copilot = false
[ai]
enabled = false
[language_servers.pylsp]
enabled = false
"""


def _asking(address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return lambda: direct.open(address, timeout=30).close()


@contextmanager
def notebook_7(folder, home, cells):
    """Like each host here, it gives a function that opens the cells in a page and runs them."""
    write_notebook(folder / "game.ipynb", *cells)
    server = Lab(folder, home)
    for plugin, settings in SETTINGS.items():
        server.set(plugin, settings)
    command = [
        *(sys.executable, "-m", "notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={server.port}"),
        f"--IdentityProvider.token={server.token}",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        NO_LANGUAGE_SERVERS,
        *OFFLINE,
    ]

    def visit(page, dark=False):
        page.goto(f"http://127.0.0.1:{server.port}/notebooks/game.ipynb?token={server.token}")
        wait_for_kernel(page)
        if dark:
            execute(page, "apputils:change-theme", theme="JupyterLab Dark")
        run_all(page)

    with serving(command, folder, home, lambda: server.api("status")):
        yield visit


@contextmanager
def voila(folder, home, cells):
    write_notebook(folder / "game.ipynb", *cells)
    port, token = free_port(), secrets.token_hex(16)
    address = f"http://127.0.0.1:{port}/"
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}", f"--token={token}"]

    def visit(page, dark=False):
        page.goto(f"{address}?token={token}&theme={'dark' if dark else 'light'}", timeout=90_000)

    command = [sys.executable, "-m", "voila", "game.ipynb", *options]
    with serving(command, folder, home, _asking(f"{address}voila/static/voila.js?token={token}")):
        yield visit


@contextmanager
def marimo(folder, home, cells, mode="edit"):
    # marimo works out for itself what each cell reads and defines.
    source = "".join(f"\n\n@app.cell\ndef _():\n{textwrap.indent(cell, '    ')}\n    return\n" for cell in cells)
    (folder / "game.py").write_text(f"import marimo\n\napp = marimo.App(width='full')\n{source}", encoding="utf-8")
    (home / "marimo").mkdir()
    (home / "marimo" / "marimo.toml").write_text(MARIMO_SETTINGS, encoding="utf-8")
    port, token = free_port(), secrets.token_hex(16)
    address = f"http://127.0.0.1:{port}/"
    options = ["--headless", "--no-sandbox", "--host=127.0.0.1", f"--port={port}", f"--token-password={token}"]

    def visit(page, dark=False):
        page.emulate_media(color_scheme="dark" if dark else "light")
        page.goto(f"{address}?access_token={token}", timeout=90_000)

    command = [sys.executable, "-m", "marimo", "--yes", mode, "game.py", *options]
    folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"), str(home))
    with serving(command, folder, home, _asking(f"{address}health"), MARIMO_SERVER_SKIP_UPDATE_CHECK="1", **folders):
        yield visit
