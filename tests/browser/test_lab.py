"""What only real JupyterLab can show: its keys, its themes, its kernels and its saved files."""

import json
import shutil
import urllib.request
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from browser.test_one_screen import play_through
from rollcast import DifficultyDial
from rollcast.files.notebooks import ready_notebook
from support.accessibility import serious_faults
from support.browser_play import air, button, copied_address, press
from support.jupyter_lab import (
    execute,
    free_port,
    restart_kernel,
    run_all,
    running_lab,
    wait_for_kernel,
    write_notebook,
)
from support.long_evening import grow
from support.pictures import copy_sample
from support.saved_notebook import DIAL, READABLE, notebook_of

TESTS = Path(__file__).parents[1]
EXAMPLES = TESTS.parent / "examples"
NEXT_STATE = """(code) => new Promise((tell) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  kernel.requestExecute({ code }).onIOPub = ({ content }) => (content.text ?? content.evalue) && tell(content.text);
})"""
CLOSE_NOTEBOOKS = """() => {
  for (const each of [...(window.jupyterapp?.shell.widgets("main") ?? [])]) if (each.context) each.dispose();
}"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("notebooks"), tmp_path_factory.mktemp("home")) as running:
        running.set("jupyterlab-manager/plugin", {"saveState": True}, owner="@jupyter-widgets")
        yield running


@pytest.fixture(scope="module")
def loaded(browser):
    """JupyterLab is slow to load, so all these tests share one page."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce") as context:
        yield context.new_page()


@pytest.fixture
def window(lab, loaded):
    """Opens a notebook in the simple interface, as `rollcast` does. test_installed.py has the full one."""

    def open_notebook(path, width=1366, height=768):
        loaded.set_viewport_size({"width": width, "height": height})
        if loaded.url == "about:blank":
            lab.open(loaded, path, "doc")
        else:
            execute(loaded, "docmanager:open", path=path)
            loaded.wait_for_function("(path) => jupyterapp.shell.currentWidget?.context?.path === path", arg=path)
            wait_for_kernel(loaded)
        return loaded

    yield open_notebook
    loaded.evaluate(CLOSE_NOTEBOOKS)
    lab.stop_kernels()


@pytest.fixture
def more_cells():
    return []


@pytest.fixture
def gm(lab, window, more_cells, request):
    folder = lab.folder / request.node.name[:30]
    folder.mkdir()
    copy_sample(folder)
    opening = (
        f"from rollcast import *\ntable = Table.open('docks.toml')\no = table.overlay({free_port()}, actions=True)"
    )
    write_notebook(folder / "game.ipynb", opening, "table", "o", "table['The vault door']", *more_cells)
    page = window(f"{folder.name}/game.ipynb", 1500, 1400)
    run_all(page)
    page.folder, page.config, page.dashboard = folder, lab.home / "rollcast", page.locator("[data-shows=dashboard]")
    return page


def type_round(dashboard, keys):
    if button(dashboard, "Real dice").get_attribute("aria-pressed") == "false":
        button(dashboard, "Real dice").click()
    dashboard.locator(".rc-faces input").first.click()
    dashboard.page.keyboard.type(keys + "\n")


@pytest.fixture
def phones_let_in(more_cells):
    more_cells.append(f"open('seat', 'w').write(table.seats({free_port()}, share=False).url('Alice'))")
    more_cells.append(f"Lesson('check').room({free_port()}, share=False)")


def test_a_kernel_restart_is_only_a_pause_for_viewers_players_and_learners(phones_let_in, gm, new_page, new_phone):
    lesson = gm.locator("[data-shows=lesson]")
    learner = new_phone("http://" + lesson.locator(".rc-join-address").inner_text())
    learner.get_by_label("The code on the screen").fill(lesson.locator(".rc-join-code").inner_text())
    assert serious_faults(gm, "[data-shows=lesson]") == []
    button(learner, "Join").tap()
    expect(lesson.get_by_text("Joined: 1")).to_be_visible()
    alice = new_phone((gm.folder / "seat").read_text())
    overlay = new_page(copied_address(gm.dashboard) + "?fade=0")  # or the round would fade in mid-restart
    air(gm.dashboard, "Hunt on the docks")
    type_round(gm.dashboard, "70402308")
    gm.dashboard.get_by_role("button", name="Spend 1 HP").click()
    expect(overlay.get_by_role("status")).to_contain_text("Hunters 1, quarry 0")
    expect(overlay.locator("[data-rolling=true]")).to_have_count(0)
    expect(overlay.locator(".rc-scene-title")).to_have_count(0)  # it leaves by its own timer
    expect(alice.locator(".rc-phone-who dd").first).to_contain_text("10")
    overlay.evaluate("""() => {
        window.changes = [];
        const told = (each) => [each.target, ...each.removedNodes, ...each.addedNodes].map((node) => node.className);
        const observer = new MutationObserver((all) => changes.push(...all.map(told)));
        observer.observe(document.body, { childList: true, subtree: true });
    }""")

    restart_kernel(gm)
    expect(gm.dashboard.get_by_text("The kernel is not answering")).to_be_visible()
    expect(button(gm.dashboard, "Roll the round")).to_be_disabled()
    for phone in (alice, learner):
        expect(phone.get_by_role("alert")).to_contain_text("out of reach")
    run_all(gm)
    for phone in (alice, learner):
        expect(phone.get_by_role("alert")).to_have_count(0)
    expect(lesson.get_by_role("button", name="Room 1")).to_be_visible()
    expect(gm.dashboard.get_by_text("1 overlay")).to_be_visible()
    expect(gm.dashboard.get_by_text("10/11")).to_be_visible()
    assert overlay.evaluate("window.changes") == []

    button(gm.dashboard, "Undo").click()
    expect(overlay.get_by_role("status")).to_contain_text("Round 1 is tied")
    alice.locator(".rc-phone-choice [data-key=spend]").tap()
    expect(gm.dashboard.get_by_text("10/11")).to_be_visible()


def test_rerun_reload_keys_themes_and_saving(gm):
    dashboard, address = gm.dashboard, copied_address(gm.dashboard)
    air(dashboard, "The vault door")
    run_all(gm)
    press(dashboard, "Roll")
    assert copied_address(dashboard) == address

    # The button that had the focus is now disabled, and these keys would still delete the cell.
    gm.keyboard.type("ddxm")
    gm.keyboard.press("b")
    expect(button(dashboard, "Back on air")).to_be_visible()
    expect(gm.locator(".jp-CodeCell")).to_have_count(4)

    with gm.expect_response(lambda response: response.request.method == "PUT" and "game.ipynb" in response.url):
        gm.keyboard.press("Control+s")  # the focus is still in the dashboard
    saved = (gm.folder / "game.ipynb").read_text(encoding="utf-8")
    assert json.loads(saved)["metadata"]["widgets"]
    keys = [file.read_text().strip() for file in gm.config.glob("*key*")]
    assert len(keys) == 2
    for secret in (*keys, "someone expected", "Medium (15)", "Market chase", "Bruno"):
        assert secret not in saved

    gm.reload()
    wait_for_kernel(gm)
    press(dashboard, "Reveal result")
    expect(dashboard.locator(".rc-log li")).to_have_count(2)

    expect(dashboard).to_have_css("background-color", "rgb(243, 245, 249)")
    execute(gm, "apputils:change-theme", theme="JupyterLab Dark")
    expect(dashboard).to_have_css("background-color", "rgb(13, 19, 34)")
    execute(gm, "apputils:change-theme", theme="JupyterLab Light")
    expect(dashboard).to_have_css("background-color", "rgb(243, 245, 249)")


def test_hardware_buttons_work_while_a_cell_is_busy(gm, new_page):
    overlay = new_page(copied_address(gm.dashboard))
    air(gm.dashboard, "The crane")
    gm.evaluate("""() => {
        const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
        const code = "open('buttons', 'w').write(o.actions_url); print(flush=True)\\nwhile not table.blank: pass";
        return new Promise((busy) => {
            kernel.requestExecute({ code }).onIOPub = (message) => message.header.msg_type === "stream" && busy();
        });
    }""")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    buttons = (gm.folder / "buttons").read_text().rstrip("/")
    direct.open(f"{buttons}/roll", b"").close()
    expect(overlay.get_by_role("status")).to_contain_text("Šárka tries")
    direct.open(f"{buttons}/blank", b"").close()
    expect(button(gm.dashboard, "Back on air")).to_be_visible()


def test_the_components_example_is_a_dashboard_whose_three_scenes_fit_a_laptop(lab, window):
    shutil.copy(EXAMPLES / "components.ipynb", lab.folder)
    page = window("components.ipynb", 1366, 635)
    run_all(page)
    page.locator("[data-bare=true]").get_by_role("slider").press("ArrowLeft")
    expect(page.get_by_text("Chance: 58.3%")).to_be_visible()
    row = page.locator(".widget-hbox", has=page.locator("[data-bare=false]"))
    expect(row.locator(".rc-scene")).to_have_count(3)
    taken, space = row.bounding_box(), page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert taken["height"] <= space["height"] and taken["width"] <= space["width"]
    assert row.locator(".rc-app").evaluate_all("all => all.every((each) => each.scrollWidth <= each.clientWidth)")
    row.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator("[data-part=log]")).to_contain_text("Mira: Climbing")
    expect(page.locator("[data-part=preview] .rc-check")).to_be_visible()


def test_a_laptop_shows_it_all_in_the_notebook_that_rollcast_opens(lab, window):
    folder = lab.folder / "laptop"
    folder.mkdir()
    notebook = ready_notebook(grow(copy_sample(folder)), "live-stream.ipynb").path
    notebook.write_text(notebook.read_text(encoding="utf-8").replace("overlay()", "overlay(0)"), encoding="utf-8")
    page = window(f"laptop/{notebook.name}")
    run_all(page)
    expect(page.get_by_role("tab").filter(has=page.locator("bdi"))).to_have_count(30)

    def steps():
        code = f"import json, sys; sys.path.append({str(TESTS)!r}); from support.long_evening import states\n"
        code += "steps = states(table)\n"
        while step := json.loads(page.evaluate(NEXT_STATE, code + "print(json.dumps(next(steps, None)))")):
            code = ""
            yield step

    play_through(page, steps(), [".rc-people [data-player=true]:nth-child(3) bdi[title]"])

    page.locator(".rc-brand").click()
    page.keyboard.press("p")
    expect(page.locator(".rc-band")).to_be_hidden()
    inside = page.locator(".rc-screen").bounding_box()
    page.keyboard.press("f")
    expect(button(page, "Fill the window (F)")).to_have_attribute("aria-pressed", "true")
    assert page.locator(".rc-screen").bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    page.keyboard.press("f")
    expect(button(page, "Fill the window (F)")).to_have_attribute("aria-pressed", "false")
    assert page.locator(".rc-screen").bounding_box() == inside


def test_a_file_of_20_mb_passes_through_jupyterlab(lab, window, tmp_path):
    write_notebook(lab.folder / "upload.ipynb", "from rollcast import Table\nTable()")
    page = window("upload.ipynb")
    run_all(page)
    export = json.dumps({"name": "Painted lady", "system": {"attribs": {"hp": {"value": 7}}}}).encode()
    (tmp_path / "lady.json").write_bytes(export.rjust(20_000_000))
    button(page, "Import").click()
    page.locator(".rc-app input[type=file]").set_input_files(tmp_path / "lady.json")
    expect(page.get_by_text("Import 1 character")).to_be_visible(timeout=60_000)
    press(page, "Import 1 character")
    expect(page.get_by_role("list", name="Roster")).to_contain_text("Painted lady")


def test_a_reopened_notebook_shows_the_summaries_with_or_without_widget_state(lab, window):
    lost, kept = DifficultyDial(skill=7), DifficultyDial(skill=7)
    kept.roll(faces=[6, 6])
    notebook = notebook_of(lost, kept, kept=[kept])
    # A GM's own notebook is trusted, and then JupyterLab ignores a widget's plain text.
    (lab.home / "data").mkdir(exist_ok=True)
    NotebookNotary(data_dir=str(lab.home / "data")).sign(notebook)
    nbformat.write(notebook, lab.folder / "last-week.ipynb")
    page = window("last-week.ipynb")
    expect(page.get_by_text("model not found")).to_be_attached(timeout=60_000)
    expect(page.locator(".rc-summary")).to_be_visible(timeout=60_000)
    rolled = "Check: 2d6 + 7 against Medium (15). Player tries Skill: dice 6 and 6, total 19 against 15. Player passes."
    assert page.locator(".jp-OutputArea-output").evaluate_all(READABLE) == [DIAL, rolled]
