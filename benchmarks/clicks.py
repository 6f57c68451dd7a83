"""From a click, or a tap on a phone, to the overlay, beside a bare Button's round trip.

Run `python benchmarks/clicks.py`, or name a part: `click`, `tap`. It needs what stream.py needs.
`python benchmarks/clicks.py against FOLDER` compares this checkout with another, which has its own `.venv`.
"""

from __future__ import annotations

import statistics
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from evening import SCENES
from harness import judge, report
from in_browser import CHASE, CHECK, TALLY, come_to_rest, fresh_page, game_in_lab, main
from playwright.sync_api import Browser, Locator, Page

from support.browser_play import air, button

ROLL_BUTTONS = {CHECK: "Retry", CHASE: "Roll the d20", TALLY: "Roll the round"}
GROUP = "the party"
# Rolls from the roster, each with the button that starts it.
ROSTER = {"a 2d6 check from the roster": "Climbing +8", "a d100 from the roster": "Con 55", GROUP: "Everyone rolls"}
WARM_CLICKS, CLICKS = 3, 30
STARTS = 4  # one start of a kernel and its pages can be a tenth quicker than the next

# Each page has its own time origin. The wall clock is common to all, but only the instant of its tick is precise.
CLOCK = """() => {
  const offsets = Array.from({ length: 21 }, () => {
    const next = Date.now() + 1;
    while (Date.now() < next);
    return next - performance.now();
  });
  const offset = offsets.sort((a, b) => a - b)[10];
  window.clock = () => offset + performance.now();
  addEventListener("click", () => { window.clicked = clock(); }, true);
}"""
WATCH = """([within, sign]) => {
  const root = document.querySelector(within);
  window.changed = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${within} did not change`)), 30000);
    new MutationObserver((_, observer) => {
      if (sign && !root.querySelector(sign)) return;
      resolve(clock());
      observer.disconnect();
    }).observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  });
}"""


def timed_click(target: Locator, watched: Page, within: str, sign: str | None = None) -> float:
    """Seconds from the click event until the watched page's DOM changes."""
    target.hover()
    watched.evaluate(WATCH, [within, sign])
    time.sleep(0.05)
    target.page.mouse.down()
    time.sleep(0.08)  # as long as a finger takes
    target.page.mouse.up()
    time.sleep(0.1)  # asking sooner would take processor time from what is measured
    changed: float = watched.evaluate("changed")
    clicked: float = target.page.evaluate("clicked")
    assert changed > clicked, "the page changed before the click"
    return (changed - clicked) / 1000


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


@dataclass
class Rolling:
    """One way to roll, and its times beside those of the bare Button, which takes turns with it."""

    gm: Page
    overlay: Page
    target: Locator
    undo: bool = True
    ours: list[float] = field(default_factory=list)
    bare: list[float] = field(default_factory=list)


def time_by_turns(*ways: Rolling, clicks: int = CLICKS) -> None:
    for way in ways:
        for page in {way.gm, way.overlay, way.target.page}:
            come_to_rest(page)
            page.evaluate(CLOCK)
    for number in range(-WARM_CLICKS, clicks):
        for way in ways[:: 1 if number % 2 else -1]:
            bare = timed_click(button(way.gm, "Bare"), way.gm, ".bare-label")
            ours = timed_click(way.target, way.overlay, "body", "[data-rolling=true]")
            if way.target.page is not way.gm:
                come_to_rest(way.overlay, way.target.page)
            if way.undo:
                button(way.gm, "Undo").click()
            come_to_rest(way.overlay, way.gm)
            if number >= 0:
                way.bare.append(bare)
                way.ours.append(ours)


def in_scene(name: str, gm: Page, overlay: Page) -> Rolling:
    air(gm, name)
    return Rolling(gm, overlay, button(gm, ROLL_BUTTONS[name]))


def together(ways: Iterable[Rolling]) -> tuple[list[float], list[float]]:
    """Returns all our times, and all the bare Button's."""
    ways = list(ways)
    return [each for way in ways for each in way.ours], [each for way in ways for each in way.bare]


def click(browser: Browser, folder: Path) -> bool:
    ways: dict[str, Rolling] = {}
    with game_in_lab(browser, folder) as (gm, address), fresh_page(browser) as overlay:
        overlay.goto(address)
        for name in reversed(SCENES):
            ways[name] = in_scene(name, gm, overlay)
            time_by_turns(ways[name])
        for name, value in ROSTER.items():
            gm.locator(".rc-party").get_by_role("button", name=value).first.click()
            if name == GROUP:
                gm.locator(".rc-roll-panel").get_by_role("button", name="Agility").click()
            gm.locator(".rc-rungs button").first.click()
            ways[name] = Rolling(gm, overlay, button(gm, "Roll"), undo=False)
            time_by_turns(ways[name])
    # Each kind is held against the round trips that took turns with it, since the machine's load drifts.
    met = [compare_clicks(name, way.ours, way.bare) for name, way in ways.items()]
    return compare_clicks("all together", *together(ways.values())) and all(met)


def time_checkouts(pythons: list[str], encounter: Path, browser: Browser, folder: Path) -> list[dict[str, Rolling]]:
    """Starts the game in each Python, and times each scene's click in all of them by turns."""
    with ExitStack() as stack:
        pages = []
        for python in pythons:
            own = Path(tempfile.mkdtemp(dir=folder))
            gm, address = stack.enter_context(game_in_lab(browser, own, python, encounter))
            overlay = stack.enter_context(fresh_page(browser))
            overlay.goto(address)
            pages.append((gm, overlay))
        timed: list[dict[str, Rolling]] = [{} for _ in pythons]
        for name in reversed(SCENES):
            for ways, each in zip(timed, pages, strict=True):
                ways[name] = in_scene(name, *each)
            time_by_turns(*(ways[name] for ways in timed), clicks=CLICKS // 2)
        return timed


def against(other: Path, browser: Browser, folder: Path) -> bool:
    """The same clicks in two checkouts by turns, so that the machine's load weighs on both alike."""
    pythons = [str(other / ".venv" / Path(sys.executable).relative_to(sys.prefix)), sys.executable]
    starts = []
    for number in range(STARTS):
        order = -1 if number % 2 else 1  # each is started first as often as the other
        starts.append(time_checkouts(pythons[::order], other / "examples/docks.toml", browser, folder)[::order])

    def times(side: int, names: Iterable[str] = SCENES) -> tuple[list[float], list[float]]:
        return together(start[side][name] for name in names for start in starts)

    def compare(name: str, theirs: list[float], ours: list[float], target: float | None = None) -> bool:
        yardstick = statistics.median(theirs)
        report(f"T: {name}, there", yardstick, yardstick)
        return report(f"{name}, here", statistics.median(ours), yardstick, target)

    (rolls_there, bare_there), (rolls_here, bare_here) = times(0), times(1)
    # The bare Button is the same on both sides, so its ratio shows how much of a difference is noise.
    compare("Button → Label", bare_there, bare_here)
    for name in SCENES:
        compare(name, times(0, [name])[0], times(1, [name])[0])
    return compare("all rolls", rolls_there, rolls_here, 1)


def tap(browser: Browser, folder: Path) -> bool:
    """A player's roll on their phone, and the size of its page."""
    (folder / "seated").touch()
    with (
        game_in_lab(browser, folder) as (gm, address),
        fresh_page(browser) as overlay,
        fresh_page(browser, 360, 700) as phone,
    ):
        overlay.goto(address)
        phone.goto((folder / "seat").read_text(), wait_until="networkidle")
        time_by_turns(way := Rolling(gm, overlay, phone.locator("[data-key=roll]:enabled")))
        size = phone.evaluate("performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)")
    light = judge(f"a seat's page, as transferred: {size / 1000:.0f} KB, target 150", size < 150_000)
    return compare_clicks("a tap on a phone", way.ours, way.bare) and light


def compare_clicks(name: str, ours: list[float], bare: list[float]) -> bool:
    met = True
    for figure, measure, target in (("median", statistics.median, 1), ("p95", p95, 2)):
        report(f"T: Button → Label, {figure} of {len(bare)}", measure(bare), measure(bare))
        met &= report(f"roll → overlay, {name}, {figure}", measure(ours), measure(bare), target)
    return met


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "against":
        sys.exit(main([], {"against": partial(against, Path(sys.argv[2]).resolve())}))
    sys.exit(main(sys.argv[1:], {"click": click, "tap": tap}))
