"""The components and the dashboard in Notebook 7, Voila and marimo. test_lab.py has JupyterLab."""

import time

import pytest
from playwright.sync_api import expect

from support import hosts
from support.browser_play import air, button, press

# Each roll leaves a file, which only Python can do.
CELLS = [
    """
from pathlib import Path
from rollcast import ChaseTrack, DiceTray, DifficultyDial, OpposedTally, Table

def watched(component, trait):
    component.observe(lambda change: Path(f"{trait}.txt").write_text(str(change.new)), trait)
    return component

table = Table.open("docks.toml")""",
    "table",
    'watched(DifficultyDial(skill=7), "total")',
    'watched(ChaseTrack(), "obstacle")',
    'watched(OpposedTally(), "score")',
    'watched(DiceTray(dice="4d6kh3"), "value")',
    'table["The crane"]',
]
LIGHT, DARK = "rgb(243, 245, 249)", "rgb(13, 19, 34)"
FONTS = """async () => {
  const faces = await Promise.all(
    ['500 14px "Rollcast Barlow"', '600 14px "Rollcast Barlow Condensed"'].map((font) => document.fonts.load(font)),
  );
  return faces.every((loaded) => loaded.length > 0);
}"""


def written(file):
    deadline = time.monotonic() + 60
    while not (file.exists() and file.read_text()):
        assert time.monotonic() < deadline, f"Python never wrote {file.name}."
        time.sleep(0.02)
    return file.read_text()


def type_dice(widget, keys):
    button(widget, "Real dice").click()
    expect(widget.locator(".rc-faces input").first).to_be_focused()
    widget.page.keyboard.type(keys + "\n")


@pytest.mark.parametrize("host", [hosts.notebook_7, hosts.voila, hosts.marimo], ids=lambda host: host.__name__)
def test_every_component_draws_and_its_rolls_reach_python(host, docks, tmp_path_factory, new_page):
    folder, page = docks.parent, new_page(width=1400, height=1200)
    with host(folder, tmp_path_factory.mktemp("home"), CELLS) as visit:
        visit(page, dark=True)
        expect(page.locator(".rc-body > :first-child")).to_have_count(6, timeout=90_000)
        dashboard, dial, chase, tally, tray, crane = page.locator(".rc-app").all()
        assert page.evaluate(FONTS)
        expect(dashboard).to_have_css("background-color", DARK)

        expect(dial.locator(".rc-dial")).to_contain_text("41.7")
        button(dial, "Roll").click()
        expect(button(dial, "Undo")).to_be_enabled()
        total = dial.locator(".rc-board > strong")
        expect(total).to_have_text(written(folder / "total.txt"))

        # These odds come from a thread of their own.
        expect(chase.locator(".rc-graphic")).to_contain_text("29%")
        type_dice(chase, "12")
        assert written(folder / "obstacle.txt") == "Crowd"
        expect(chase.locator(".rc-graphic")).to_contain_text("Crowd")

        type_dice(tally, "005900")
        assert written(folder / "score.txt") == "(1, 0)"
        expect(tally.locator(".rc-graphic")).to_contain_text("Hunters 1, quarry 0")

        button(tray, "Roll").click()
        expect(tray.locator(".rc-graphic")).to_contain_text(f"4d6kh3 = {written(folder / 'value.txt')}")

        air(dashboard, "The crane")
        expect(button(crane, "Take off air")).to_be_visible()
        press(dashboard, "Roll")
        assert '"roll"' in next(folder.glob("*.journal.jsonl")).read_text(encoding="utf-8")

        # Keys are the dashboard's, not the host's: in Jupyter, these would delete the cell.
        button(dashboard, "Undo").focus()
        page.keyboard.type("ddb")
        expect(button(dashboard, "Back on air")).to_be_visible()
        expect(page.locator(".rc-app")).to_have_count(6)

        if host is hosts.marimo:
            page.emulate_media(color_scheme="light")
            expect(dashboard).to_have_css("background-color", LIGHT)
            # Running a cell again closes the widgets that it made.
            page.locator(".cm-content").nth(1).click()
            old = dashboard.element_handle()
            page.keyboard.press("Control+Enter")
            page.wait_for_function("(old) => !old.isConnected", arg=old)
            button(dashboard, "Back on air").click()
            expect(button(dashboard, "Cut to blank")).to_be_visible()
        page.close()
