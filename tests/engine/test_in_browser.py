"""The journal on a drive like JupyterLite's, and pictures without Pillow."""

import os
import runpy
import sys
from types import SimpleNamespace

import pytest
from PIL import Image

from rollcast import Refused, Table
from rollcast.engine.journal import Journal, journal_path
from rollcast.files.browser import for_page
from rollcast.files.pictures import PORTRAIT
from support.pictures import picture, saved


def test_no_roll_is_lost_where_a_file_keeps_its_old_size_until_it_is_closed(docks, monkeypatch):
    fstat, as_opened = os.fstat, []
    with Table.open(docks) as table:
        monkeypatch.setattr(os, "fstat", lambda file: as_opened[0] if as_opened else fstat(file))
        for face in (1, 2, 3):
            as_opened[:] = [journal_path(docks).stat()]
            table.roll("d6", faces=[face])
        as_opened.clear()
        assert [each.name for each in docks.parent.glob("*.jsonl")] == ["docks.journal.jsonl"]


def test_the_latest_tab_takes_the_game_over(docks, monkeypatch):
    monkeypatch.setattr("rollcast.engine.journal.writer.IN_BROWSER", True)
    first = Table.open(docks)
    first.roll("d6")
    Journal(journal_path(docks)).load()
    written = journal_path(docks).read_bytes()
    with pytest.raises(Refused, match="another tab"):
        first.roll("d6")
    first.blank = True
    assert journal_path(docks).read_bytes() == written
    with Table.open(docks) as again:
        again.roll("d6")
        assert len(again.log()) == 2


@pytest.mark.parametrize(("kernel", "sent"), [("pyodide_kernel", 'parsed {"a": null}'), ("marimo", {"a": None})])
def test_only_jupyterlite_is_handed_javascripts_own_objects(monkeypatch, kernel, sent):
    with monkeypatch.context() as browser:
        browser.setattr(sys, "platform", "emscripten")
        browser.setitem(sys.modules, kernel, SimpleNamespace())
        browser.setitem(sys.modules, "js", SimpleNamespace(JSON=SimpleNamespace(parse="parsed {}".format)))
        message = runpy.run_path(for_page.__code__.co_filename)["for_page"]({"a": None})
    assert message == sent


def test_without_pillow_only_a_picture_with_no_metadata_is_shown(monkeypatch):
    exif = Image.Exif()
    exif[0x010F] = "A camera's maker"
    made = [PORTRAIT(saved(Image.new("RGBA", (9, 9), colour)))[1] for colour in ("#f00f", "#f008")]
    others = [picture("red"), saved(Image.new("RGB", (9, 9)), "WEBP", exif=exif), made[0][:-2]]
    monkeypatch.setattr("rollcast.files.pictures.IN_BROWSER", True)
    for name in [each for each in sys.modules if each.partition(".")[0] == "PIL"]:
        monkeypatch.setitem(sys.modules, name, None)
    assert [PORTRAIT(each)[1] for each in made] == made
    for each in others:
        with pytest.raises(Refused, match="%pip install pillow"):
            PORTRAIT(each)
