"""Drives a real JupyterLab, with settings folders of its own."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect

KERNEL_READY = """() => {
  const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
  return kernel?.status === "idle" && kernel.connectionStatus === "connected";
}"""
# Nothing here may reach beyond this computer.
OFFLINE = (
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)
NO_LANGUAGE_SERVERS = "--LanguageServerManager.autodetect=False"  # looking for them runs npm
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
FOLDERS = {
    "JUPYTER_CONFIG_DIR": "config",
    "JUPYTER_DATA_DIR": "data",
    "JUPYTER_RUNTIME_DIR": "runtime",
    "JUPYTERLAB_SETTINGS_DIR": "settings",
    "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    "IPYTHONDIR": "ipython",
    "ROLLCAST_CONFIG_DIR": "rollcast",
}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def write_notebook(path, *cells):
    code = [{"cell_type": "code", "id": f"c{n}", "metadata": {}, "source": source} for n, source in enumerate(cells)]
    notebook = {
        "cells": [{**cell, "execution_count": None, "outputs": []} for cell in code],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    path.write_text(json.dumps(notebook), encoding="utf-8")


class Lab:
    def __init__(self, folder, home):
        self.folder, self.home = Path(folder), Path(home)
        self.port, self.token = free_port(), secrets.token_hex(16)

    def api(self, path, method="GET"):
        address = f"http://127.0.0.1:{self.port}/api/{path}?token={self.token}"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(urllib.request.Request(address, method=method), timeout=30) as answer:
            return json.loads(answer.read() or "null")

    def set(self, plugin, settings, owner="@jupyterlab"):
        file = self.home / "settings" / owner / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings), encoding="utf-8")

    def open(self, page, notebook, interface="lab"):
        page.goto(f"http://127.0.0.1:{self.port}/{interface}/tree/{notebook}?reset&token={self.token}")
        wait_for_kernel(page)

    def stop_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")


def wait_for_kernel(page):
    page.wait_for_function(KERNEL_READY, polling=100, timeout=90_000)  # by default it would ask for every frame


def execute(page, command, **args):
    page.evaluate("([command, args]) => jupyterapp.commands.execute(command, args).then(() => null)", [command, args])


def run_all(page):
    execute(page, "notebook:run-all-cells")
    expect(page.locator(".jp-InputPrompt", has_text=re.compile(r"\*"))).to_have_count(0, timeout=60_000)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


def restart_kernel(page):
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_for_kernel(page)


@contextmanager
def running_lab(folder, home, command=(sys.executable, "-m", "jupyterlab")):
    """`command` may be anything that passes its options on to JupyterLab, such as `rollcast`."""
    lab = Lab(folder, home)
    for plugin, settings in SETTINGS.items():
        lab.set(plugin, settings)
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={lab.port}",
        f"--IdentityProvider.token={lab.token}",
        "--LabApp.expose_app_in_browser=True",
        NO_LANGUAGE_SERVERS,
        *OFFLINE,
    ]
    with serving([*command, *options], folder, lab.home, lambda: lab.api("status")) as process:
        try:
            yield lab
        finally:
            with suppress(OSError, subprocess.TimeoutExpired):
                lab.api("shutdown", "POST")
                process.wait(30)


def own_folders(home):
    """The environment of a host or a kernel that leaves the settings of whoever runs the tests alone."""
    return {**os.environ, **{name: str(Path(home) / part) for name, part in FOLDERS.items()}}


@contextmanager
def serving(command, folder, home, ask, **environment):
    """Runs a server, from when it answers `ask`."""
    log = Path(home) / "server.log"
    with log.open("w") as output:
        environment = {**own_folders(home), **environment}
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 120
        while not _answers(ask):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield process
    finally:
        process.terminate()  # so that it stops its kernels
        with suppress(subprocess.TimeoutExpired):
            process.wait(30)
        process.kill()


def _answers(ask):
    try:
        ask()
    except OSError:
        return False
    return True
