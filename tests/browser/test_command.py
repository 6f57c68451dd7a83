"""The `rollcast` command in a real JupyterLab, on a laptop's screen."""

import json
import re
import sys
from contextlib import contextmanager
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from rollcast.files import config
from rollcast.files.examples import write_sample
from rollcast.files.notebooks import PLAY, ready_notebook
from support.browser_play import air, button, copied_address, press
from support.jupyter_lab import free_port, running_lab

STARTING = {"timeout": 90_000}
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"


@pytest.fixture
def rollcast(tmp_path, new_page, monkeypatch):
    """Runs the command, and gives what opens its notebook in a new tab."""
    monkeypatch.setenv("ROLLCAST_CONFIG_DIR", str(tmp_path / "home" / "rollcast"))
    config.save_port(free_port())

    @contextmanager
    def run(notebook, *arguments):
        with running_lab(tmp_path, tmp_path / "home", (sys.executable, "-m", "rollcast", *arguments)) as lab:

            def tab():
                page = new_page(width=1366, height=635)
                page.goto(f"http://127.0.0.1:{lab.port}/doc/tree/{quote(notebook)}?token={lab.token}")
                return page

            yield tab

    return run


def test_a_strangers_game_starts_by_itself_and_runs_nothing_of_theirs_unasked(rollcast, tmp_path, new_page):
    file = tmp_path / "z pošty" / "Noc v docích.toml"
    write_sample(file)
    for module in ("rollcast", "ipykernel_launcher", "numpy", "pandas", "lxml", "theirs"):
        file.with_name(f"{module}.py").write_text(f"open('ran-{module}', 'w').close()")
    path = ready_notebook(file, PLAY).path
    notebook = json.loads(path.read_bytes())
    notebook["cells"].insert(0, notebook["cells"][-1] | {"id": "theirs", "source": "import theirs"})
    path.write_text(json.dumps(notebook))

    with rollcast(path.name, str(file)) as tab:
        gm = tab()
        expect(button(gm, "Run them")).to_be_visible(**STARTING)
        expect(gm.locator(".rc-screen")).to_be_in_viewport(ratio=1, **STARTING)
        assert gm.locator(".rc-screen").bounding_box()["height"] > 580
        expect(gm.locator(".jp-InputArea:visible, .jp-Dialog, .jp-toast-message")).to_have_count(0)
        overlay = new_page(copied_address(gm))
        air(gm, "The crane")
        second = tab()
        expect(button(second, "Take off air")).to_be_visible(**STARTING)

        for restart in ("requestExecute({code: 'import os; os._exit(1)'})", "restart()"):
            old = [page.locator(".rc-screen").element_handle() for page in (gm, second)]
            gm.evaluate(f"void {KERNEL}.{restart}")
            for page, screen in zip((gm, second), old, strict=True):
                page.wait_for_function("(screen) => !screen.isConnected", arg=screen, **STARTING)
                expect(page.get_by_text("1 overlay")).to_be_visible(**STARTING)
        second.close()
        gm.reload()
        expect(button(gm, "Take off air")).to_be_visible(**STARTING)
        press(gm, "Roll")
        expect(overlay.locator(".rc-verdict")).to_be_visible()
        gm.keyboard.press("b")  # Jupyter's own key for a new cell
        expect(button(gm, "Back on air")).to_be_visible()
        assert list(file.parent.glob("ran-*")) == []

        button(gm, "Run them").click()
        expect(gm.locator(".rc-start > p")).to_be_empty()
        button(gm, "Show the notebook").click()
        expect(gm.locator(".jp-CodeCell .jp-InputPrompt").first).to_have_text(re.compile(r"\d"))
        expect(gm.locator(".jp-Cell")).to_have_count(3)
        assert [each.name for each in file.parent.glob("ran-*")] == ["ran-theirs"]
        assert json.loads(path.read_bytes()) == notebook


def test_from_nothing_to_a_roll_on_air_takes_under_twenty_clicks(rollcast, tmp_path, new_page):
    with rollcast("docks-prep.ipynb", "--prep") as tab:
        gm, clicks = tab(), []
        gm.expose_function("clicked", lambda: clicks.append(1))
        counting = "addEventListener('pointerdown', () => clicked(), true)"
        gm.add_init_script(counting)
        gm.evaluate(counting)
        expect(gm.locator(".rc-bench")).to_be_visible(**STARTING)
        button(gm, "Play").click()
        expect(gm.locator(".rc-viewers")).to_be_visible(**STARTING)
        overlay = new_page(copied_address(gm))

        def fill(box, text):
            box.click()
            box.fill(text)

        button(gm, "Evenings…").click()
        fill(gm.get_by_label("Name of a new evening"), "docks")
        button(gm, "Create").click()
        expect(gm.get_by_text("docks.toml is there already")).to_be_visible()
        fill(gm.get_by_label("Name of a new evening"), "Première soirée")
        button(gm, "Create").click()
        button(gm, re.compile("^d100")).click(**STARTING)
        fill(gm.get_by_label("Their names"), "Nora\nJack")
        button(gm, "Add them").click()
        fill(gm.get_by_role("form", name="New scene").get_by_label("Name", exact=True), "The cellar")
        button(gm, "Add scene").click()
        expect(gm.get_by_text("Your evening is saved")).to_be_visible()
        expect(gm.locator(".rc-bench-screen")).to_be_in_viewport(ratio=1)
        expect(gm.locator(".rc-map:visible")).to_have_count(0)
        gm.get_by_label("Title of the evening").fill("Night one")
        expect(gm.get_by_text("Your evening is saved")).to_be_hidden()
        gm.keyboard.press("Control+s")
        button(gm, "Play").click()
        button(gm, "Put on air").click()
        press(gm, "Roll")
        expect(overlay.locator(".rc-verdict")).to_be_visible(**STARTING)
        expect(overlay.locator(".rc-stage")).to_contain_text("Nora")
        assert 10 < len(clicks) < 20
        assert 'system = "d100"' in (tmp_path / "my-game" / "Première soirée.toml").read_text(encoding="utf-8")
