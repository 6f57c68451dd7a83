"""Every graphic and panel of the sample game, in each language: nothing is clipped or left untranslated.

With ROLLCAST_SCREENSHOTS set to a folder, each state is also saved there as a picture.
"""

import json
import os
import re
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rollcast import Replay, Table
from rollcast.notebook.requests import Request
from rollcast.server.overlay import MASKED
from rollcast_rules.base.text import CATALOGUE, LANGUAGES
from support.pictures import copy_sample

FAULTS = (Path(__file__).parent / "text_faults.js").read_text(encoding="utf-8")
GROUPS = sorted({key.split(".")[0] for key in CATALOGUE})
OWN_TEXT = ("Cudgel", "Who is watching?", "docks.toml", "docks.journal.jsonl", MASKED)
WIN, TIE = [0, 0, 5, 90, 0], [70, 40, 2, 30, 8]
SCREENSHOTS = os.environ.get("ROLLCAST_SCREENSHOTS")
# A widget is slower to draw than a graphic, so these states stand for the others.
FULLEST = ("check-retry", "chase-attempt", "chase-dead-end", "tally-tie")
# Some words come with the answer to a command, such as the names of the tray's dice.
SETTLED = """(language) =>
  document.querySelector(`.rc-app[lang=${language}]`) && !unanswered.size && !document.querySelector("[aria-busy=true]")
"""
# Hands the overlay its views at once, each as a cut.
FEED = """window.WebSocket = class {
  send() {}
  constructor() {
    window.draw = async (data) => {
      this.onopen();
      await this.onmessage({ data });
      await new Promise((fitted) => setTimeout(fitted));
    };
  }
}"""


@pytest.fixture
def table(tmp_path):
    with Table.open(copy_sample(tmp_path)) as opened:
        yield opened


def faults_on(page, table, language, state):
    users = [*table.scenes, *(each.name for each in table.characters), *OWN_TEXT]
    users += [notes for name in table.scenes if (notes := table[name].notes)]
    if SCREENSHOTS:
        page.screenshot(path=Path(SCREENSHOTS) / f"{state}-{language}.png", full_page=True, animations="disabled")
    found = page.evaluate(FAULTS, {"language": language, "groups": GROUPS, "users": users})
    return [f"{language}, {state}: {fault}" for fault in found]


def checks(table):
    door, drop, crane = table["The vault door"], table["The drop"], table["The crane"]
    door.put_on_air()
    door.roll(faces=[3, 4])
    yield "check-secret"
    door.reveal()
    crane.put_on_air()
    yield "check-unrolled"
    crane.roll(faces=[3, 4], difficulty_faces=[3, 3])
    yield "check-exactly"
    drop.put_on_air()
    drop.difficulty = "nearly-impossible"
    drop.roll(faces=[1, 2, 6, 6])
    yield "check-retry"
    drop.play_again()
    drop.change(failures=0, modifier=0)
    yield "check-ready"
    drop.task = "smithing"
    yield "check-untrained"


def chases(table):
    market, heels = table["Market chase"], table["Two on her heels"]
    market.put_on_air()
    market.roll(risk=0, faces=[15])
    yield "chase-card"
    market.attempt(faces=[6, 6, 1, 1])
    yield "chase-attempt"
    market.roll(risk=3, faces=[19])
    yield "chase-dead-end"
    market.attempt("hide", faces=[1, 1])
    yield "chase-caught"
    heels.put_on_air()
    heels.gaps = {"Inès": 19}
    heels.roll(risk=0, faces=[10])
    heels.attempt(faces=[6, 6, 6, 6, 1, 1])
    heels.roll(risk=5, faces=[20])
    yield "chase-one-out"
    heels.attempt(heels.ways[0], faces=[6, 6])
    yield "chase-escaped"


def tallies(table):
    hunt = table["Hunt on the docks"]
    hunt.put_on_air()
    yield "tally-line-up"
    hunt.roll(faces=TIE)
    yield "tally-tie"
    hunt.settle_tie("stunt", value=50, faces=[70, 3])
    yield "tally-stunt"
    for faces in (WIN, WIN, TIE):
        hunt.roll(faces=faces)
    yield "tally-deciding-tie"
    hunt.settle_tie("spend")
    yield "tally-clinched"
    hunt.stop()
    yield "tally-caught"
    hunt.play_again()
    hunt.change(move={"hunters": 5}, mode="car")
    hunt.roll(faces=[90, 90, 90, 9, 0, 1])
    yield "tally-penalty"
    for _ in range(2):
        hunt.roll(faces=[90, 90, 90, 9, 0, 5])
    hunt.stop()
    yield "tally-escaped"


def extras(table):
    table.verifiable.start()
    table.roll("1d20", visibility="hidden")
    table["Market chase"].play_again()
    table["Market chase"].put_on_air()
    yield "tray-hidden"
    table.verifiable.enter_phrase("ahoj")
    table.captions = True
    table.roll("2d6")
    table.undo()
    table.roll("4d6kh3", target=15, faces=[6, 6, 6, 1])
    yield "tray-pass"
    table.roll("2d6", target=15, faces=[3, 4])
    table.verifiable.reveal()
    yield "tray-fail"
    table.roll("3d20", faces=[1, 1, 1])
    table._engine.command("set_stage", args={"test": True})
    yield "test-graphics"


def evening(table):
    for part in (checks, chases, tallies, extras):
        yield from part(table)


def overlay_of(table, new_page):
    page = new_page(width=1920, height=1080)
    page.add_init_script(FEED)
    page.clock.install()
    page.goto(table.overlay(port=0).url + "?fade=0")
    page.evaluate("document.fonts.ready.then(() => null)")
    return page


def draw(page, view):
    page.evaluate("draw", json.dumps(view))


def test_every_graphic_fits(table, new_page):
    page, faults = overlay_of(table, new_page), []
    for state in evening(table):
        views = {}
        for table.overlay_language in LANGUAGES:
            views[table.overlay_language] = table.audience()
        for layout in ("lower-third", "corner"):
            draw(page, {**views["en"], "layout": layout})
            page.clock.run_for(1000)
            for language, view in views.items():
                draw(page, {**view, "layout": layout})
                faults += faults_on(page, table, language, f"{layout}-{state}")
    assert not faults, "\n".join(faults)


def test_every_obstacle_and_ending_of_a_chase_fits(table, new_page):
    page, faults = overlay_of(table, new_page), []
    table["Market chase"].put_on_air()
    table["Market chase"].roll(faces=[10])
    view = table.audience()
    chase = {**view["scenes"][0], "told": ""}  # Python has worded that in English
    described = [key for key in CATALOGUE if re.fullmatch(r"obstacle\..+\.\d", key)]
    endings = [key[4:].split("-") for key in CATALOGUE if re.fullmatch("air.(caught|escaped)-.+", key)]
    for key, (outcome, cause) in zip(described, cycle(endings)):
        last = {**chase["last"], "obstacle": {"key": key[:-2]}, "description": {"key": key}}
        scenes = [{**chase, "last": last}, {**chase, "name": "", "outcome": outcome, "cause": cause}]
        for language in LANGUAGES:
            draw(page, {**view, "scenes": scenes, "language": language})
            faults += faults_on(page, table, language, key)
    assert not faults, "\n".join(faults)


def test_each_kind_of_fault_is_found(table, new_page):
    page = overlay_of(table, new_page)
    table["The crane"].put_on_air()
    table.overlay_language = "cs"
    draw(page, table.audience())
    for wrong, fault in {
        "Příliš dlouhý popisek, který se nevejde": "clipped",
        "air.total": "untranslated",
        "{count}": "untranslated",
        "2d6": "untranslated",
        "7.5": "untranslated",
    }.items():
        page.locator(".rc-cell-total .rc-name").evaluate("(name, text) => name.textContent = text", wrong)
        assert faults_on(page, table, "cs", "wrong") == [f"cs, wrong: {fault}: {wrong}"]


def faults_in_widget(page, table, state):
    faults = []
    for table.language in ("fr", "cs", "en"):
        page.wait_for_function(SETTLED, arg=table.language, timeout=90_000)
        for width in sorted((1280, 820), key=lambda width: width != page.viewport_size["width"]):
            page.set_viewport_size({"width": width, "height": 1000})
            faults += faults_on(page, table, table.language, f"{width}-{state}")
    return faults


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.dispatch_event("click")


def test_every_panel_of_the_dashboard_fits(table, show):
    dashboard, faults = table.dashboard(), []
    page = show(dashboard)
    page.clock.install()
    for state in evening(table):
        if SCREENSHOTS or state in FULLEST:
            dashboard._handle(Request({"do": "select", "scene": table._engine.on_air[0]}, []))
            expect(page.get_by_role("heading", level=2)).to_have_text(table.on_air[0])
            page.clock.run_for(1000)
            faults += faults_in_widget(page, table, state)
    table.overlay(port=0, actions=True)
    for name in ("Stream set-up", "Dice tray", "Cudgel", "Real dice"):
        press(page, name)
    faults += faults_in_widget(page, table, "set-up-and-tray")
    for name in ("Keyboard shortcuts", re.compile("Edit (Šárka|Alice)")):
        press(page, name)
    faults += faults_in_widget(page, table, "keys-and-character")
    assert not faults, "\n".join(faults)


def test_every_page_of_the_bench_fits(table, show):
    page, faults = show(table.prep()), []
    page.locator(".rc-maps > summary").click()
    for name in ("The crane", "Hunt on the docks", "Market chase"):
        press(page, name)
        expect(page.locator(".rc-rail [aria-pressed=true]")).to_contain_text(name)
        faults += faults_in_widget(page, table, f"prep-{name}")
    page.add_style_tag(content=".rc-map { display: none !important }")  # they are the same under every page
    for name in ("Cast", "Rules", "Obstacle table"):
        press(page, name, "tab")
        faults += faults_in_widget(page, table, f"prep-{name}")
    assert not faults, "\n".join(faults)


def test_a_replay_fits(table, show):
    table["The crane"].roll(faces=[3, 4], difficulty_faces=[3, 3])
    replay = Replay(table._file.path)
    page = show(replay, width=1280, height=1000)
    page.get_by_role("slider", name="Step of the evening").press("End")
    expect(page.locator(".rc-step")).to_contain_text("Climbing")
    assert faults_on(page, table, "en", "replay") == []
    replay.close()


def test_the_dashboard_and_the_overlay_speak_different_languages(table, show, new_page):
    table.language, table.overlay_language = "fr", "cs"
    table["The crane"].put_on_air()
    gm, overlay = show(table.dashboard()), new_page(table.overlay(port=0).url)
    for page in (gm, overlay):
        expect(page.locator(".rc-graphic .rc-cell-target")).to_have_text("9+2k6Cíl")
    expect(gm.get_by_label("Difficulté\u00a0: un palier")).to_have_value("9+2d6")
    gm.get_by_role("button", name="Lancer", exact=True).click()
    for page in (gm, overlay):
        expect(page.locator(".rc-graphic .rc-verdict strong")).to_have_text(re.compile("Úspěch|Neúspěch"))
    expect(gm.locator(".rc-outcome")).to_contain_text(re.compile("Réussite|Échec"))


def test_what_is_typed_in_czech_is_stored_as_in_english(table, show):
    table.language = "cs"
    table["The crane"].put_on_air()
    page = show(table.dashboard())
    box = page.get_by_label("Obtížnost: stupeň")
    for typed, shown, stored in (("stredni", "Střední", "medium"), ("18+2k6", "18+2k6", "18+2d6")):
        box.fill(typed)
        box.press("Enter")
        expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile(re.escape(shown)))
        expect(box).to_have_value(shown)
        assert table["The crane"].difficulty == stored
    press(page, "Kostky")
    dice = page.get_by_role("textbox", name="Kostky")
    dice.press_sequentially("4k6k3+2k6")
    page.get_by_role("button", name="k6", exact=True).click()
    expect(dice).to_have_value("4k6k3+3k6")
    dice.press("Enter")
    expect(page.locator(".rc-log li").first).to_contain_text("4k6kh3+3k6 =")
    assert not re.search(r"[\"+]\d+k6|stredni", table._engine.journal.path.read_text(encoding="utf-8"))
