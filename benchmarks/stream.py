"""The overlay in a real browser: its load, its animation and its memory.

Run `python benchmarks/stream.py`, or name parts: `load`, `animation`, `memory`. It needs Chromium and the `dev`
dependency group, and exits with 1 if a target is missed.
"""

from __future__ import annotations

import random
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from evening import DOCKS, SCENES, play_at_random, play_on
from harness import judge, report
from in_browser import CHECK, come_to_rest, fresh_page, game_in_lab, main
from loading import LOADS, running_voila, timed_load
from playwright.sync_api import Browser, Page
from tracing import Trace, traced

from rollcast import Table

SHOWINGS = 3
LONG_TASK_MS, IDLE_SECONDS = 50, 1.0
MEMORY_MARKS, MEMORY_GROWTH = (1_000, 4_000, 7_000, 10_000), 1.2
COUNT_SNAPSHOTS = """
window.snapshots = 0;
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", () => window.snapshots++);
  }
};"""


def load(browser: Browser, folder: Path) -> bool:
    (folder / "voila").mkdir()
    with game_in_lab(browser, folder) as (_, address), running_voila(folder / "voila") as voila:
        rounds = [(timed_load(browser, voila), timed_load(browser, address)) for _ in range(LOADS)]
    theirs, ours = (min(side) for side in zip(*rounds, strict=True))
    report(f"T: Voila loads, best of {LOADS}", theirs.seconds, theirs.seconds)
    met = report("the overlay loads", ours.seconds, theirs.seconds, 0.1)
    for field in ("transferred", "unpacked"):
        own, other = getattr(ours, field), getattr(theirs, field)
        line = f"bytes {field}: {own:,} against Voila's {other:,}, ratio {own / other:.4f}  target 0.1"
        met &= judge(line, 0 < own <= other / 10)
    return met


@contextmanager
def seeded_game(folder: Path) -> Iterator[tuple[Table, str]]:
    chance = random.Random(1)
    file = shutil.copy(DOCKS, tempfile.mkdtemp(dir=folder))
    with Table.open(file, face=lambda sides: chance.randint(1, sides)) as table:
        yield table, table.overlay(port=0).url


def show(table: Table, page: Page, name: str | None) -> None:
    """A scene comes on air, rolls and ends. Without one, the tray rolls."""
    if name is None:
        table.roll("8d6+2")
    else:
        scene = table[name]
        scene.put_on_air()
        come_to_rest(page)
        play_on(scene)
        come_to_rest(page)
        while not scene.outcome:
            play_on(scene)
    come_to_rest(page)


def animation(browser: Browser, folder: Path) -> bool:
    cases = [(name, layout) for name in SCENES for layout in ("lower-third", "corner")] + [(None, "corner")]
    moving: dict[tuple[str | None, str], list[Trace]] = {case: [] for case in cases}
    idle = []
    for showing in range(SHOWINGS):
        for name, layout in cases:
            # A new page each time, so that the best showing still pays for drawing that graphic for the first time.
            with seeded_game(folder) as (table, address), fresh_page(browser) as page:
                page.goto(f"{address}?layout={layout}")
                page.wait_for_selector(".rc-stage", state="attached")
                come_to_rest(page)
                moving[name, layout].append(traced(browser, page, partial(show, table, page, name)))
                if showing == 0:
                    time.sleep(0.25)
                    idle.append(traced(browser, page, partial(time.sleep, IDLE_SECONDS)).drawing)
    met = True
    for (name, layout), traces in moving.items():
        assert all(each.longest and each.drawing for each in traces), "the trace missed the animation"
        best, worst = min(traces).longest, max(traces).longest
        line = f"longest task, {name or 'the tray'}, {layout}: {best:.1f} ms"
        spread = f"worst of {SHOWINGS}: {worst:.1f}, or {max(each.dearest for each in traces):.1f} of processor time"
        met &= judge(f"{line} ({spread})  target {LONG_TASK_MS}", best <= LONG_TASK_MS)
    least = min(each.drawing for traces in moving.values() for each in traces)
    line = f"drawing events in {len(idle)} idle spells: {sum(idle)} (at least {least} in an animation)  target 0"
    return judge(line, not any(idle)) and met


def memory(browser: Browser, folder: Path) -> bool:
    chance, marks = random.Random(2), []
    # A small page holds the same DOM, and paints 10,000 events sooner.
    with seeded_game(folder) as (table, address), fresh_page(browser, 640, 360) as page:
        page.add_init_script(COUNT_SNAPSHOTS)
        page.goto(f"{address}?fade=0")
        tools, engine = page.context.new_cdp_session(page), table._engine
        for mark in MEMORY_MARKS:
            while engine.revision < mark:
                # What is on air is played, so that nearly every event reaches the page.
                name = chance.choice(SCENES)
                table[name].put_on_air()
                table.roll("3d6")
                for _ in range(18):
                    play_at_random(table, chance, name)
                page.evaluate("0")  # lets the page catch up
            # The same picture at every mark.
            table[CHECK].play_again()
            table[CHECK].put_on_air()
            for _ in range(2):  # a graphic that has just left is held until the next snapshot
                table.roll("3d6", faces=[1, 2, 3])
                come_to_rest(page)
            for _ in range(3):
                tools.send("HeapProfiler.collectGarbage")
            heap, dom = tools.send("Runtime.getHeapUsage")["usedSize"], tools.send("Memory.getDOMCounters")
            marks.append({"JS heap bytes": heap, "DOM nodes": dom["nodes"], "listeners": dom["jsEventListeners"]})
        snapshots = page.evaluate("snapshots")
        assert snapshots > 0.9 * engine.revision, "the page was spared the events"
        print(f"the page drew {snapshots:,} snapshots; after {', '.join(f'{mark:,}' for mark in MEMORY_MARKS)} events")
    met = True
    for what in marks[0]:
        sizes = [mark[what] for mark in marks]
        growth = max(sizes) / sizes[0]
        line = f"{what}: {', '.join(f'{size:,}' for size in sizes)}, ratio {growth:.3f}  target {MEMORY_GROWTH}"
        met &= judge(line, growth <= MEMORY_GROWTH)
    return met


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:], {"load": load, "animation": animation, "memory": memory}))
