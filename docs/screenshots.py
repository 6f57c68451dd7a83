"""Takes the manual's pictures from the real widgets, overlay and phone pages. Name any of `SETS` for those alone."""

import io
import os
import random
import re
import sys
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Browser, Page, sync_playwright

from rollcast import Lesson, Table
from rollcast.files.examples import write_sample
from rollcast.notebook.bundle import STATIC
from support.bare_page import BarePages
from support.browser_play import button
from support.chromium import launch

IMAGES = Path(__file__).parent / "images"
# The overlay is transparent. This stands in for the streamer's camera.
BACKDROP = "body { background: radial-gradient(circle at 50% 30%, #8a7466, #3d302c) }"
PRINT_FONT = STATIC / "overlay" / "old-standard-tt-latin-700-normal.woff2"
GAP, BEZEL = 24, 10


class Studio:
    def __init__(self, browser: Browser) -> None:
        self.browser, self._widgets = browser, BarePages()

    def page(self, url: str, width: int, height: int, **options) -> Page:
        page = self.browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce", **options)
        page.goto(url)
        return page

    def widget(self, widget, width: int = 1240, height: int = 720) -> Page:
        return self.page(self._widgets.url_of(widget), width, height)

    def phone(self, url: str) -> Page:
        return self.page(url, 360, 700, has_touch=True, is_mobile=True)


def shot(page: Page, part: str | None = None) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)
    return Image.open(io.BytesIO((page.locator(part) if part else page).screenshot())).convert("RGB")


def save(name: str, screen: Image.Image, *phones: Image.Image) -> None:
    """The screen, with any phones beside it at the same height."""
    if phones:
        height = phones[0].height + 2 * BEZEL
        left = screen.resize((screen.width * height // screen.height, height), Image.Resampling.LANCZOS)
        step = GAP + phones[0].width + 2 * BEZEL
        screen = Image.new("RGBA", (left.width + step * len(phones), height))
        screen.paste(left)
        for number, phone in enumerate(phones):
            x = left.width + GAP + step * number
            ImageDraw.Draw(screen).rounded_rectangle((x, 0, x + step - GAP - 1, height - 1), 22, "#55596a")
            screen.paste(phone, (x + BEZEL, BEZEL))
    screen.save(IMAGES / f"{name}.png", optimize=True)


def streaming(studio: Studio, table: Table) -> None:
    chase, hunt = table["Two on her heels"], table["Hunt on the docks"]
    table.scene_titles = False
    table.adjust("Alice", "hp", -3)
    table.party_bar, table.party_pools = True, ["sanity"]
    for faces in ([70, 20, 2, 80, 8], [70, 60, 2, 10, 1], [70, 40, 2, 30, 8]):
        hunt.roll(faces=faces)
    chase.terrain = "shopping-street"
    chase.roll(2, faces=[13])
    chase.attempt(faces=[5, 4, 2, 3, 1, 4])
    chase.put_on_air()
    overlay = studio.page(f"{table.overlay(port=0).url}?fade=0", 1920, 1080)
    overlay.add_style_tag(content=BACKDROP)
    gm = studio.widget(table.dashboard())
    gm.get_by_text("Best", exact=True).first.wait_for()
    save("dashboard", shot(gm, ".rc-app"))
    gm.close()

    chase.roll(3, faces=[16])
    player = studio.phone(table.seats(port=0, share=False).url("Šárka"))
    player.locator(".rc-phone-choice").wait_for()
    seat = shot(player)
    viewer = studio.phone(table.voters.phones(port=0, share=False))
    vote = table.vote(seconds=45)
    first, *_, last = chase.choice.options
    for number in range(57):
        vote.cast(f"viewer-{number}", last if number % 3 else first)
    viewer.locator(f"button[data-key='{last}']").tap()
    save("show", shot(overlay), seat, shot(viewer))

    vote.cancel()
    hunt.put_on_air(beside=True)
    table.roll("4d6kh3", who="Alice", label="Strength", faces=[6, 1, 5, 6])
    overlay.wait_for_timeout(1500)
    save("overlay", shot(overlay))


def evening(studio: Studio, docks: Table) -> None:
    """The streamer's first evening, with the same dice each time."""
    write_sample(file := docks._file.path.with_name("lighthouse.toml"), "lighthouse.toml")
    with Table.open(file, face=partial(random.Random(4).randint, 1)) as table:
        table.scene_titles, table.party_bar, table.party_pools = False, True, ["sanity"]
        table["The keeper's cottage"].put_on_air()
        for name in ("Steps overhead", "Wet footprints", "Steps overhead", "Seeing the keeper"):
            table.check(["Nora", "Jack"], **table.prepared_roll(name))
        gm = studio.widget(table.dashboard())
        gm.locator(".rc-prepared").get_by_role("button", name="Nora").first.click()
        save("story", shot(gm, ".rc-app"))
        table["Along the causeway"].put_on_air()
        table["Along the causeway"].end("caught")
        fight = table.after_catch("Along the causeway")
        fight.change(late=["Jack"])
        fight.tag(who="Nora", words="soaked")
        fight.strike(target="The drowned keeper", faces=[10, 8, 7, 60, 2])
        overlay = studio.page(f"{table.overlay(port=0).url}?fade=0", 1920, 1080)
        overlay.add_style_tag(content=BACKDROP)
        save("fight", shot(overlay).reduce(2))
        table.show_stats()
        save("closing", shot(overlay).reduce(2))


def teaching(studio: Studio, _: Table) -> None:
    lesson = Lesson("check")
    lesson.step = 2
    room = lesson.room(port=0, share=False)
    teacher = studio.widget(lesson, 1280, 720)
    phones = [studio.phone(room.url) for _ in range(4)]
    for phone, guess in zip(phones, (60, 50, 30, 75), strict=True):
        button(phone, "Join").tap()
        phone.get_by_role("slider").fill(str(guess))
    button(teacher, "Back to the lesson").click()
    button(teacher, "Projector").click()
    asked = shot(phones[0])
    for phone in phones:
        button(phone, "Send my prediction").tap()
    teacher.get_by_text("4 of 4 answered").wait_for()
    save("question", shot(teacher), asked)
    button(teacher, "Show the answer").click()
    phones[0].locator(".rc-lesson-verdict").wait_for()
    save("answer", shot(teacher), shot(phones[0]))
    room.close()


def prep(studio: Studio, table: Table) -> None:
    bench = studio.widget(table.prep(), 1280, 900)
    bench.get_by_role("button", name="Market chase").first.click()
    bench.get_by_text("to escape").wait_for()
    bench.get_by_role("button", name="Make it 60%").click()
    bench.get_by_role("button", name="Apply").first.wait_for(timeout=90_000)
    bench.wait_for_timeout(3000)
    save("prep", shot(bench, ".rc-app"))
    bench.close()

    table.adjust("Alice", "hp", -3)
    table.adjust("Bob", "sanity", -6)
    gm = studio.widget(table.dashboard())
    button(gm, "Next week").click()
    button(gm, "Carry over").wait_for()
    save("next-week", shot(gm, ".rc-app"))


def brand(studio: Studio, table: Table) -> None:
    logo, written = Image.new("RGBA", (900, 400)), io.BytesIO()
    pen = ImageDraw.Draw(logo)
    pen.rounded_rectangle((0, 0, 899, 399), 40, "#1d1813", "#f0e5c8", 16)
    pen.text((450, 200), "DOCKS", "#f0e5c8", ImageFont.truetype(PRINT_FONT, 220), "mm")
    logo.save(written, "PNG")
    bench = studio.widget(table.prep(), 1240, 720)
    bench.get_by_role("tab", name="Brand").click()
    button(bench, "1920s print").click()
    file = {"name": "logo.png", "mimeType": "image/png", "buffer": written.getvalue()}
    bench.locator(".rc-brand-file input").first.set_input_files(file)
    bench.locator(".rc-brand-logo").wait_for()
    save("brand", shot(bench, ".rc-app"))


def gallery(studio: Studio, table: Table) -> None:
    """Runs each example of the gallery page, and takes the picture above it from the widgets of its last line."""
    page, names = (IMAGES.parent / "reference" / "gallery.md").read_text(encoding="utf-8"), {}
    folder = table._file.path.parent
    table.close()
    for name, code, last in re.findall(r"(gallery-\w+)\.png\)\s+```python\n(.*?)([^\n]+)\n```", page, re.DOTALL):
        with chdir(folder):
            exec(code, names)
            shown = eval(last, names)
        widgets, pictures = getattr(shown, "children", [shown]), []
        whole_pages = name in ("gallery-prep", "gallery-teaching")
        for widget in widgets:
            tab = studio.widget(widget, 1100 if whole_pages else 1140 // len(widgets), 760)
            tab.locator(".rc-body > *").first.wait_for()
            picture = shot(tab, None if whole_pages else ".rc-app")
            pictures.append(picture.reduce(2) if whole_pages else picture)
            tab.close()
        row = Image.new("RGB", (sum(each.width + 8 for each in pictures), max(e.height for e in pictures)), "white")
        for number, picture in enumerate(pictures):
            row.paste(picture, (sum(each.width + 8 for each in pictures[:number]), 0))
        save(name, row)


SETS = {each.__name__: each for each in (streaming, evening, teaching, prep, brand, gallery)}


def main() -> None:
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        os.environ["ROLLCAST_CONFIG_DIR"] = str(Path(work, "config"))
        studio = Studio(launch(playwright))
        for name in sys.argv[1:] or SETS:
            sample = Path(work, name, "docks.toml")
            sample.parent.mkdir()
            write_sample(sample)
            with Table.open(sample) as table:
                SETS[name](studio, table)
            for context in studio.browser.contexts:
                context.close()


if __name__ == "__main__":
    main()
