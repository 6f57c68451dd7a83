"""The whole evening in real JupyterLab, opened by the installed `rollcast` command."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from rollcast.files import config
from support.browser_play import play_the_evening
from support.jupyter_lab import free_port, running_lab

CHECKOUT = Path(__file__).parents[2]


def uv(*args):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, args)], check=True)


def install(source, folder):
    """Returns the `rollcast` command, in a new environment."""
    uv("venv", "--python", sys.executable, folder / "venv")
    uv("pip", "install", "--link-mode=hardlink", "--python", folder / "venv", f"rollcast[lab] @ {source}")
    return folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "rollcast"


def play_with(command, tmp_path, new_page, monkeypatch):
    # The usual port may be in use by a real game on this computer.
    monkeypatch.setenv("ROLLCAST_CONFIG_DIR", str(tmp_path / "home" / "rollcast"))
    config.save_port(free_port())
    (tmp_path / "work").mkdir()
    with running_lab(tmp_path / "work", tmp_path / "home", [command]) as lab:
        play_the_evening(lab, "docks.ipynb", new_page)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--wheel", "--out-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def installs_the_same(wheel, venv, packages):
    """Whether the environment has each of the wheel's files, its requirements and its command, byte for byte."""
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if not name.endswith("/RECORD")}
    places = {name: venv / name.partition(".data/data/")[2] if ".data/" in name else packages / name for name in files}
    return all(places[name].is_file() and places[name].read_bytes() == content for name, content in files.items())


def test_one_command_puts_every_kind_of_scene_on_air(wheel, tmp_path, new_page, monkeypatch):
    play_with(install(wheel.as_uri(), tmp_path), tmp_path, new_page, monkeypatch)


@pytest.mark.skipif(not (shutil.which("git") and (CHECKOUT / ".git").exists()), reason="This is not a git checkout.")
def test_a_git_url_installs_every_committed_file_and_plays_the_evening(wheel, tmp_path, new_page, monkeypatch):
    archive = subprocess.run(["git", "archive", "HEAD"], cwd=CHECKOUT, capture_output=True, check=True).stdout
    command = install(f"git+{CHECKOUT.as_uri()}", tmp_path)
    packages = next((tmp_path / "venv").glob("[Ll]ib/**/site-packages"))
    places = {
        "rules/rollcast_rules/": packages / "rollcast_rules",
        "widgets/rollcast/": packages / "rollcast",
        "examples/": tmp_path / "venv" / "share" / "rollcast" / "examples",
    }
    with tarfile.open(fileobj=io.BytesIO(archive)) as committed:
        expected = {
            place / file.name.removeprefix(start): committed.extractfile(file).read()
            for file in committed
            for start, place in places.items()
            if file.isfile() and file.name.startswith(start)
        }
    assert packages / "rollcast" / "static" / "widget.js" in expected
    assert [path for path, content in expected.items() if not path.exists() or path.read_bytes() != content] == []
    assert (packages / "jupyterlab").is_dir()
    odds = subprocess.run([command, "odds", places["examples/"] / "docks.toml"], capture_output=True, check=True)
    assert b"The vault door" in odds.stdout
    if not installs_the_same(wheel, tmp_path / "venv", packages):  # or the test above has played these very files
        play_with(command, tmp_path, new_page, monkeypatch)
