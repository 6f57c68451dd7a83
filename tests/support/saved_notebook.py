"""Notebooks as they are read without a kernel."""

from unittest.mock import patch

import nbformat
from ipywidgets import Widget

DIAL = "Check: 2d6 + 7 against Medium (15), 41.7% to pass."
# All the text that can be read in each output, whether it is in the page or written by a style rule.
READABLE = """(outputs) => outputs.filter((each) => each.offsetHeight).map((each) => {
  const written = getComputedStyle(each, "::after").content;
  const own = getComputedStyle(each).fontSize === "0px" ? "" : each.innerText.trim();
  return own + (written === "none" ? "" : JSON.parse(written));
})"""


def notebook_of(*widgets, kept=()):
    """A notebook with the outputs that IPython would be given, and the state of those widgets that are `kept`."""
    cells = []

    def publish(data, metadata=None):
        cells[-1].outputs.append(nbformat.v4.new_output("display_data", data))

    with patch("IPython.display.publish_display_data", publish):
        for widget in widgets:
            cells.append(nbformat.v4.new_code_cell("widget"))
            widget._ipython_display_()
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    if kept:
        state = Widget.get_manager_state(widgets=[part for each in kept for part in (each, each.layout)])
        metadata["widgets"] = {"application/vnd.jupyter.widget-state+json": state}
    return nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(metadata))
