import gc
import os
import shutil
import sys
import tempfile
import traceback
from pathlib import Path
from urllib.parse import urlsplit
from weakref import WeakSet

import pytest

from rollcast import Table
from rollcast.server.chat.link import ChatLink
from rollcast.views.scene_kind import SceneKind
from rollcast_rules.base.text import LANGUAGES, catalogue
from rollcast_rules.kinds.registry import BUILT_IN, KINDS, SUPPLIED
from rollcast_rules.systems import SYSTEMS
from support.evening import Page, Viewer
from support.phone import Phone
from support.progress import Progress

SLOWEST = {"test_lab.py", "test_hosts.py", "test_installed.py"}
CASES = Path(__file__).parent / "cases"
list(KINDS)  # loads the story and the fight, whose text must outlast `own_kinds`
OWN_KEYS = {language: set(catalogue(language)) for language in LANGUAGES}

# No address at all, so a chat that is given none is refused before it connects. Kernels that tests start inherit these.
os.environ["ROLLCAST_TWITCH_ADDRESS"] = os.environ["ROLLCAST_YOUTUBE_ADDRESS"] = "not in a test"


@pytest.fixture(autouse=True)
def chats_on_loopback_only(monkeypatch):
    start = ChatLink.start

    def guarded(link):
        if urlsplit(link.address).hostname != "127.0.0.1":
            pytest.fail("A test may only read a chat that it serves itself, on loopback.")
        start(link)

    monkeypatch.setattr(ChatLink, "start", guarded)


@pytest.fixture(scope="session")
def config_folders(tmp_path_factory):
    """They are kept apart, since pytest lists all its folders to number a new one."""
    return tmp_path_factory.mktemp("config")


@pytest.fixture(autouse=True)
def own_config_folder(config_folders, monkeypatch):
    """No test reads or writes the settings of whoever runs it."""
    monkeypatch.setenv("ROLLCAST_CONFIG_DIR", tempfile.mkdtemp(dir=config_folders))


@pytest.fixture(autouse=True)
def no_lesson_left_open():
    """A process has one room, and one place in each lesson, which the next test would take up."""
    yield
    if lessons := sys.modules.get("rollcast.apps.lesson.progress"):
        lessons.Progress.opened.clear()
    rooms = sys.modules.get("rollcast.apps.lesson.room.classroom")
    if rooms and rooms.Classroom.latest:
        rooms.Classroom.latest.close()
        rooms.Classroom.latest = None


@pytest.fixture(autouse=True)
def built_in_failures(monkeypatch):
    """The game plays on when a kind's code fails, so a failure of one of ours would go unnoticed."""
    failures, draw, panel = [], SceneKind._graphic, SceneKind.panel

    def watched_draw(kind, *args):
        try:
            return draw(kind, *args)
        except Exception:
            failures.append((kind.name, traceback.format_exc()))
            raise

    def watched_panel(kind, *args):
        view = panel(kind, *args)
        if view["problem"]:
            failures.append((kind.name, view["problem"]))
        return view

    monkeypatch.setattr(SceneKind, "_graphic", watched_draw)
    monkeypatch.setattr(SceneKind, "panel", watched_panel)
    yield failures
    assert [problem for kind, problem in failures if kind in BUILT_IN + SUPPLIED] == []


@pytest.fixture
def own_kinds(monkeypatch):
    """What the test registers is forgotten after it, and so are the games that it leaves open."""
    monkeypatch.setattr(KINDS, "loaded", dict(KINDS.loaded))
    monkeypatch.setattr(KINDS, "watchers", WeakSet())
    systems = set(SYSTEMS)
    yield
    for name in SYSTEMS.keys() - systems:
        del SYSTEMS[name]
    for language in LANGUAGES:
        for key in catalogue(language).keys() - OWN_KEYS[language]:
            del catalogue(language)[key]


@pytest.fixture
def docks(tmp_path):
    return Path(shutil.copy(CASES / "docks.toml", tmp_path))


@pytest.fixture
def table(docks):
    with Table.open(docks) as opened:
        yield opened


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The notebooks that JupyterLab was asked to open."""
    notebooks = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda argv: notebooks.append(Path(argv[0])))
    return notebooks


@pytest.fixture
def page(table):
    return Page(table)


@pytest.fixture
def overlay(table):
    return table.overlay(port=0)


@pytest.fixture
def watch():
    viewers = []

    def connect(url, **options):
        viewers.append(Viewer(url, **options))
        return viewers[-1]

    yield connect
    for viewer in viewers:
        viewer.socket.shutdown()


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, to use the time in which a test waits for its dice to land."""
    return (yield) + 1


def pytest_configure(config):
    gc.set_threshold(50_000)  # at Python's own 700, collecting garbage takes much of the run
    if config.getoption("numprocesses"):
        # The workers inherit this. They fill the cores already, and numpy's threads would only spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        config.pluginmanager.register(Progress(config))


def pytest_collection_modifyitems(items):
    """The slow files first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: (item.path.name not in SLOWEST, item.path.parent.name != "browser"))
    gc.freeze()  # all that is imported by now stays to the end


@pytest.fixture
def phone():
    phones = []

    def connect(url, *args, **options):
        phones.append(Phone(url, *args, **options))
        return phones[-1]

    yield connect
    for each in phones:
        each.close()
