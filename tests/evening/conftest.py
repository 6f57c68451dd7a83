import pytest

from evening.tools import Page, Viewer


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
