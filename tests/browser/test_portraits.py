from base64 import b64encode

import pytest
from playwright.sync_api import expect

from rollcast import Table
from support.browser_play import button, press
from support.evening import until
from support.pictures import colour_of, copy_sample, picture

CUT = "[...document.querySelectorAll('.rc-name')].filter((each) => each.scrollWidth > each.clientWidth).length"
DROP = """(target, data) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (each) => each.charCodeAt(0))], "me.png"));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def table(tmp_path):
    with Table.open(copy_sample(tmp_path)) as opened:
        yield opened


def test_the_overlay_draws_pictures_initials_and_fitted_names(table, new_page):
    table.change_character("Bruno", name="Guard 12", portrait=None)
    table.change_character("Šárka", name="Evelyn Marchbanks", short="Evelyn")
    table["Market chase"].put_on_air()
    table["The crane"].put_on_air(beside=True)
    page = new_page(table.overlay(port=0).url, 1920, 1080)
    expect(page.locator(".rc-runner[data-side=quarry] img")).to_have_js_property("naturalWidth", 256)
    expect(page.locator(".rc-runner[data-side=hunters] rc-initials")).to_have_attribute("data-initials", "G12")
    name = page.locator(".rc-name-tab .rc-name")
    page.evaluate("document.fonts.ready.then(() => null)")
    expect(name).to_have_text("Evelyn Marchbanks")
    assert page.evaluate(CUT) == 0 and name.evaluate("(name) => parseFloat(name.style.fontSize)") < 36

    wide = page.add_style_tag(content=".rc-theme { --rc-font: monospace }")  # with no new snapshot
    expect(name).to_have_text("Evelyn")
    wide.evaluate("(style) => style.remove()")
    expect(name).to_have_text("Evelyn Marchbanks")
    table.change_character("Evelyn Marchbanks", name="Evelyn Marchbanks-Hale of Arkham", short=None)
    page.wait_for_function(f"() => {CUT} === 1")
    expect(name).to_have_css("font-size", "18px")


def test_a_picture_is_dropped_or_chosen(table, show, tmp_path):
    def kept():
        return colour_of((tmp_path / table.character("Bob").portrait).read_bytes())

    page = show(table.dashboard())
    bob = page.locator(".rc-party li", has_text="Bob").first
    bob.evaluate(DROP, b64encode(b"words").decode())
    expect(page.get_by_role("alert")).to_contain_text("not a PNG")
    bob.evaluate(DROP, b64encode(picture("red")).decode())
    expect(bob.locator("img")).to_have_js_property("naturalWidth", 40)
    assert kept() == "red"

    button(page, "Edit Bob").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a picture").press("Enter")
    chooser.value.set_files({"name": "b.jpg", "mimeType": "image/jpeg", "buffer": picture("lime", "JPEG")})
    expect(page.get_by_label("Picture file")).not_to_have_value(table.character("Bob").portrait)
    press(page, "Save")
    until(lambda: kept() == "lime")


def test_a_side_by_car_shows_a_car(table, new_page):
    hunt = table["Hunt on the docks"]
    hunt.change(mode={"hunters": "car"}, move={"hunters": 9})
    hunt.put_on_air()
    page = new_page(table.overlay(port=0).url, 1920, 1080)
    cars = page.locator(".rc-token:has(.rc-token-wheel)")
    expect(cars).to_have_attribute("data-side", "hunters")
    hunt.change(mode="foot")
    expect(cars).to_have_count(0)
