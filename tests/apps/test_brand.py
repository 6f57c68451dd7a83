"""A brand: in the file, on the bench, in next week's file and in the recap."""

import re
import struct
import tomllib
from base64 import b64encode
from pathlib import Path

import pytest

from rollcast import Refused, Table
from rollcast.apps.recap import recap_download
from rollcast.files.fonts import MOST_BYTES
from rollcast.views.palette import PALETTES, palette_of, warnings_for
from rollcast_rules.model.brand import read_brand
from support import bench_page
from support.brand import BRAND, FONT, branded, logo
from support.evening import Page, edit, journal_of

SOURCE = Path(__file__).parents[2] / "widgets" / "js" / "src"


@pytest.fixture
def table(docks):
    with Table.open(branded(docks)) as opened:
        yield opened


def brand_in(file):
    return tomllib.loads(file.read_text(encoding="utf-8")).get("brand")


def test_the_audience_gets_the_colours_and_no_files_name(table):
    view = table.audience()
    brand = view["brand"]
    assert (view["theme"], brand["colours"]["panel"], brand["colours"]["quarry"]) == ("brand", "#2a0f14", "#ff8800")
    assert brand["logo"] and brand["font"] and not re.search(r"logo\.png|woff2", str(view))
    table.blank = True
    assert table.audience()["brand"]["logo"] is None


def test_a_picked_theme_lasts_until_the_brands_look_changes(table, docks):
    table.theme = "ink"
    edit(docks, 'logo = "logo.png"', "")
    table._file.reload()
    table.new_game()
    assert table.theme == "ink"
    table.close()
    with Table.open(docks) as again:
        assert again.theme == "ink"
        edit(docks, '"f80"', '"#f90"')
        again._file.reload()
        assert again.theme == "brand"
    with Table.open(docks) as again:
        assert again.theme == "brand"
        docks.write_text(docks.read_text(encoding="utf-8").partition("[brand]")[0], encoding="utf-8")
        again._file.reload()
        assert again.theme == "ink"


@pytest.mark.parametrize("written", ["#fff;}*{display:none", "url(x)", "#12345", "#fff\n;", "</style>", 123, ["#fff"]])
def test_only_a_colour_is_a_colour(written):
    with pytest.raises(Refused, match=r"(?i)text.*is not a colour"):
        read_brand({"text": written})


def test_pythons_palettes_are_the_style_sheets_and_no_graphic_has_a_colour_of_its_own():
    blocks = (SOURCE / "graphics" / "themes.css").read_text(encoding="utf-8").split(":where(.rc-theme")[1:]
    assert [dict(re.findall(r"--rc-(\w+): (#\w+)", block)) for block in blocks] == list(PALETTES.values())
    sheets = [
        each for folder in ("graphics", "show", "kinds/*", "pages/phone") for each in SOURCE.glob(f"{folder}/*.css")
    ]
    drawn = "".join(each.read_text(encoding="utf-8") for each in sheets if each.name != "themes.css")
    assert not re.findall(r"#(?!000\w\b|000\b|000000\w\w\b)[0-9a-f]{3,8}\b|rgba?\(", drawn)  # but for shadows and masks


@pytest.mark.parametrize("theme", PALETTES)
@pytest.mark.parametrize("background", [None, "#000", "#fff", "#2a0f14", "#f5e6ee"])
def test_a_background_alone_gives_a_legible_look(theme, background):
    assert not dict(warnings_for(palette_of(read_brand({"theme": theme, "background": background}))))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (None, "no such file"),
        (b"", "not a TTF"),
        (b"PK\3\4", "ZIP"),
        (FONT[:9000], "damaged"),
        (b"OTTO\0\2" + bytes(9), "damaged"),
        (FONT + bytes(MOST_BYTES), "over the limit of 5 MB"),
        (FONT[:16] + struct.pack(">I", 2**31) + FONT[20:], "over the limit"),
    ],
    ids=range(7),
)
def test_a_bad_font_gives_a_notice_and_the_default(docks, content, said):
    font = branded(docks).with_name("show.woff2")
    font.unlink() if content is None else font.write_bytes(content)
    with Table.open(docks) as table:
        assert table.audience()["brand"]["font"] is None and table.audience()["brand"]["logo"]
        assert re.search(f"The font.*show.woff2.*{said}", str(Page(table).view["notices"]))


def test_the_bench_warns_saves_and_keeps_what_the_gm_wrote(table, docks):
    bench = bench_page.Page(table)
    bench.do("change_rules", pace=3)
    bench.do("save")
    assert BRAND in docks.read_text(encoding="utf-8") and not bench.view["brand"]["problems"]
    bench.do("change_brand", text="#521", hunters="#f81", font=None, theme="print")
    assert {"text", "quarry"} <= bench.view["brand"]["problems"].keys()
    assert table.audience()["brand"]["theme"] == "ink"
    bench.do("undo")
    bench.do("change_brand", background="#102", font=None)
    edit(docks, '"f80"', '"f70"')
    bench.do("combine")
    bench.do("save")
    assert brand_in(docks) == {"background": "#110022", "quarry": "f70", "logo": "logo.png"}
    assert "# our wine red" in docks.read_text(encoding="utf-8")
    assert table.audience()["brand"]["colours"]["panel"] == "#110022"
    bench.do("change_brand", background="", quarry=None, logo=None)
    bench.do("save")
    assert not brand_in(docks) and table.theme == "ink"


def test_a_dropped_file_is_kept_in_the_folder_over_no_other(table, docks):
    bench = bench_page.Page(table)

    def drop(name, content):
        return bench.do("keep_file", buffers=[memoryview(content)], what="logo", name=name)

    assert drop("logo.png", logo()) == drop("logo.png", logo()) == "logo.webp"
    assert drop("../logo.png", logo("red")) == "logo-2.webp"
    with pytest.raises(Refused, match="not a PNG"):
        drop("notes.png", b"words")
    assert not list(docks.parent.glob("notes.*"))
    bench.do("change_brand", logo="logo-2.webp")
    assert bench.wait(lambda view: view["brand"]["look"]["logo"]) != table.audience()["brand"]["logo"]
    bench.do("change_brand", logo="../logo.png")
    assert "own folder" in bench.wait(lambda view: view["brand"]["problems"].get("logo"))


def test_it_is_carried_over_but_not_over_what_was_prepared(table, docks):
    fresh, prepared = docks.with_name("fresh.toml"), docks.with_name("prepared.toml")
    prepared.write_text('[brand]\nquarry = "#fff" # for the snow\n', encoding="utf-8")
    table.carry_over(fresh)
    assert len(table.carry_over(prepared).kept) == 1
    ours = {"background": "#2a0f14", "quarry": "#ff8800", "logo": "logo.png", "font": "show.woff2"}
    assert (brand_in(fresh), brand_in(prepared)) == (ours, ours | {"quarry": "#fff"})


def test_the_recap_follows_it_and_does_without_missing_files(table, docks):
    def page():
        return recap_download(journal_of(docks), "html")["content"]

    assert all(each in page() for each in ("--panel:#2a0f14", '<img class="logo"', b64encode(FONT).decode()))
    docks.with_name("logo.png").unlink()
    table.theme = "paper"
    assert "<img" not in page() and f"--panel:{PALETTES['paper']['panel']}" in page()


def test_the_bench_writes_a_first_brand_and_card_as_the_manual_does(docks):
    with Table.open(docks) as table:
        bench = bench_page.Page(table)
        bench.do("change_brand", background="#102")
        bench.do("change_cards", card=[{"title": "Act I"}])
        bench.do("save")
    written = docks.read_text(encoding="utf-8")
    assert '\n[brand]\nbackground = "#110022"\n' in written
    assert len(tomllib.loads(written + '[[card]]\ntitle = "Act II"')["card"]) == 2
