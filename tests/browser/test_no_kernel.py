"""A notebook that is read without its kernel shows each widget's summary, and no error or blank."""

import nbformat
import pytest
from ipywidgets import Widget
from nbconvert import HTMLExporter
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from rollcast import ChaseTrack, DifficultyDial

DIAL = "Check: 2d6 + 7 against Medium (15), 41.7% to pass."
NAME = 'Šárka "</style><b>\\'
# All the text that can be read in each output, whether it is in the page or written by a style rule.
READABLE = """(outputs) => outputs.filter((each) => each.offsetHeight).map((each) => {
  const written = getComputedStyle(each, "::after").content;
  const own = getComputedStyle(each).fontSize === "0px" ? "" : each.innerText.trim();
  return own + (written === "none" ? "" : JSON.parse(written));
})"""


@pytest.fixture
def notebook_of(monkeypatch):
    """A notebook with the outputs that IPython would be given, and the state of those widgets that are `kept`."""

    def notebook(*widgets, kept=()):
        cells = []

        def publish(data, metadata=None):
            cells[-1].outputs.append(nbformat.v4.new_output("display_data", data))

        monkeypatch.setattr("IPython.display.publish_display_data", publish)
        for widget in widgets:
            cells.append(nbformat.v4.new_code_cell("widget"))
            widget._ipython_display_()
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
        if kept:
            state = Widget.get_manager_state(widgets=[part for each in kept for part in (each, each.layout)])
            metadata["widgets"] = {"application/vnd.jupyter.widget-state+json": state}
        return nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(metadata))

    return notebook


def test_an_exported_page_shows_the_summaries_with_or_without_widget_state(notebook_of, new_page):
    dial, track = DifficultyDial(skill=7), ChaseTrack(fugitive=NAME)
    page = new_page()
    page.set_content(HTMLExporter().from_notebook_node(notebook_of(dial, track, kept=[track]))[0])
    chase = f"Chase: {NAME}, pursued by Pursuer (10 m). Terrain: Street."
    assert page.locator(".jp-OutputArea-output").evaluate_all(READABLE) == [DIAL, chase]


def test_a_reopened_notebook_shows_the_summaries_with_or_without_widget_state(notebook_of, lab, new_page):
    lost, kept = DifficultyDial(skill=7), DifficultyDial(skill=7)
    kept.roll(faces=[6, 6])
    notebook = notebook_of(lost, kept, kept=[kept])
    # A GM's own notebook is trusted, and then JupyterLab ignores a widget's plain text.
    (lab.home / "data").mkdir(exist_ok=True)
    NotebookNotary(data_dir=str(lab.home / "data")).sign(notebook)
    nbformat.write(notebook, lab.folder / "last-week.ipynb")
    page = new_page()
    lab.open(page, "last-week.ipynb")
    expect(page.get_by_text("model not found")).to_be_attached(timeout=60_000)
    expect(page.locator(".rc-summary")).to_be_visible(timeout=60_000)
    rolled = "Check: 2d6 + 7 against Medium (15). Rolled 19: Success."
    assert page.locator(".jp-OutputArea-output").evaluate_all(READABLE) == [DIAL, rolled]
