"""The overlay with twelve portraits, the party bar and a brand: its load, its longest task, and what it draws at rest.

Run `python benchmarks/dressed.py`, or name parts: `load`, `animation`. It needs what stream.py needs.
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

from evening import DOCKS, SCENES
from harness import judge, report
from in_browser import CHECK, come_to_rest, fresh_page, main
from loading import LOADS, running_voila, timed_load
from PIL import Image
from playwright.sync_api import Browser, Page
from stream import IDLE_SECONDS, LONG_TASK_MS, SHOWINGS, show
from tracing import traced

from rollcast import Character, Table
from rollcast.notebook.bundle import STATIC

PLAYERS, COUNTED_SECONDS = 12, 5
WIDE, UPRIGHT = (1920, 1080), (1080, 1920)
CASES = (("ink", WIDE), ("print", WIDE), ("ink", UPRIGHT))
BRAND = '\n[brand]\ntheme = "{}"\nquarry = "#c60"\nlogo = "logo.png"\nfont = "show.woff2"\n'


def photograph(chance: random.Random) -> Image.Image:
    """As hard to compress as a real one, or harder."""
    return Image.frombytes("RGB", (64, 64), chance.randbytes(3 * 64 * 64)).resize((1024, 1024))


@contextmanager
def dressed_game(parent: Path, theme: str) -> Iterator[tuple[Table, str]]:
    chance, folder = random.Random(1), Path(tempfile.mkdtemp(dir=parent))
    shutil.copy(STATIC / "overlay" / "old-standard-tt-latin-700-normal.woff2", folder / "show.woff2")
    photograph(chance).save(folder / "logo.png")
    shutil.copytree(DOCKS.with_name("portraits"), folder / "portraits")
    (folder / DOCKS.name).write_text(DOCKS.read_text(encoding="utf-8") + BRAND.format(theme), encoding="utf-8")
    with Table.open(folder / DOCKS.name, face=lambda sides: chance.randint(1, sides)) as table:
        for number in range(sum(each.player for each in table.characters), PLAYERS):
            table.add_character(Character(f"Player {number + 1}", player=True, hp=12))
        for number, each in enumerate(table.characters):
            photograph(chance).save(folder / f"{number}.jpg")
            table.change_character(each.name, portrait=f"{number}.jpg")
        table.party_bar = True
        view = table.audience()
        pictures = {each["picture"] for each in view["party"]["portraits"].values()}
        assert len(pictures - {None}) == PLAYERS and view["brand"]["logo"] and view["brand"]["font"]
        yield table, table.overlay(port=0).url


def load(browser: Browser, folder: Path) -> bool:
    """Voila shows the plain game, which if anything is quicker."""
    with dressed_game(folder, "print") as (table, address), running_voila(folder) as voila:
        table[CHECK].put_on_air()
        rounds = [(timed_load(browser, voila), timed_load(browser, address)) for _ in range(LOADS)]
    theirs, ours = (min(side) for side in zip(*rounds, strict=True))
    report(f"T: Voila loads, best of {LOADS}", theirs.seconds, theirs.seconds)
    return report(f"the overlay loads {ours.transferred:,} bytes", ours.seconds, theirs.seconds, 0.1)


def play(table: Table, page: Page) -> None:
    """The party bar comes on, and then every kind of graphic, a wound and a card."""
    table.party_bar = True
    for name in (*SCENES, None):
        show(table, page, name)
    table.adjust(f"Player {PLAYERS}", "hp", -3)
    come_to_rest(page)
    table.show_card("Back soon")
    come_to_rest(page)
    table.hide_card()
    come_to_rest(page)


def at_rest(browser: Browser, table: Table, page: Page) -> bool:
    page.wait_for_selector(".rc-member-hp > em", state="detached")
    page.wait_for_selector(".rc-scene-title[data-gone=false]", state="detached")
    come_to_rest(page)
    idle = traced(browser, page, partial(time.sleep, IDLE_SECONDS)).drawing
    table.show_card("Back soon", countdown=300)
    come_to_rest(page)
    drawn = traced(browser, page, partial(time.sleep, COUNTED_SECONDS))
    met = judge(f"  drawing events while idle: {idle}  target 0", idle == 0)
    line = f"  a countdown draws {drawn.redraws} times in {drawn.seconds:.1f} s  target once a second"
    return judge(line, abs(drawn.redraws - drawn.seconds) <= 1) and met


def animation(browser: Browser, folder: Path) -> bool:
    met = True
    for theme, size in CASES:
        traces = []
        print(f"{theme}, {size[0]} x {size[1]}")
        for showing in range(SHOWINGS):
            with dressed_game(folder, theme) as (table, address), fresh_page(browser, *size) as page:
                table.party_bar = False
                page.goto(f"{address}?fade=0")
                page.wait_for_selector(".rc-brand-logo")
                come_to_rest(page)
                traces.append(traced(browser, page, partial(play, table, page)))
                if showing == 0:
                    met &= at_rest(browser, table, page)
        assert all(each.longest and each.drawing for each in traces), "the trace missed the animation"
        best, worst, dearest = min(traces).longest, max(traces).longest, max(each.dearest for each in traces)
        line = f"  longest task: {best:.1f} ms (worst of {SHOWINGS}: {worst:.1f}, or {dearest:.1f} of processor time)"
        met &= judge(f"{line}  target {LONG_TASK_MS}", best <= LONG_TASK_MS)
    return met


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:], {"load": load, "animation": animation}))
