"""The whole evening in real JupyterLab, opened by the `rollcast` command, however it was installed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from browser_play import play_the_evening
from jupyter_lab import free_port, running_lab
from rollcast import config

CHECKOUT = Path(__file__).parents[2]


def uv(*args):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, args)], check=True)


def install(source, folder):
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", folder / "dist", CHECKOUT)
        source = next((folder / "dist").glob("*.whl")).as_uri()
    elif shutil.which("git") and (CHECKOUT / ".git").exists():
        source = f"git+{CHECKOUT.as_uri()}"
    else:
        pytest.skip("This is not a git checkout.")
    uv("venv", "--python", sys.executable, folder / "venv")
    uv("pip", "install", "--python", folder / "venv", f"rollcast[lab] @ {source}")
    return [folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "rollcast"]


@pytest.mark.parametrize("source", ["checkout", "wheel", "git"])
def test_one_command_and_run_all_put_every_kind_of_scene_on_air(source, tmp_path, new_page, monkeypatch):
    command = [sys.executable, "-m", "rollcast"] if source == "checkout" else install(source, tmp_path)
    # The usual port may be in use by a real game on this computer.
    monkeypatch.setenv("ROLLCAST_CONFIG_DIR", str(tmp_path / "home" / "rollcast"))
    config.save_port(free_port())
    (tmp_path / "work").mkdir()
    with running_lab(tmp_path / "work", tmp_path / "home", command) as lab:
        play_the_evening(lab, "docks.ipynb", new_page)
