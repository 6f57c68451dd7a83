import pytest
from playwright.sync_api import expect

from support.browser_play import button, press

BLOCKS = "Lamplighter, age 30\nSTR 50 CON 45 SIZ 55\nHP 10 Move 8\n\nMarinière, 29 ans\nFOR 50 CON 70\nPV 12 MVT 9"


def choose(page, name, data):
    page.locator(".rc-app input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


@pytest.fixture
def gm(show, table):
    page = show(table.dashboard())
    button(page, "Import").click()
    return page


def test_pasted_blocks_are_shown_and_then_imported(gm, table):
    box = gm.get_by_label("Or paste stat blocks")
    box.fill("CON 45 HP 10")
    expect(gm.get_by_role("alert")).to_contain_text("has no name")
    expect(button(gm, "Import characters")).to_be_disabled()
    box.fill(BLOCKS)
    press(gm, "Import 2 characters")
    assert (table.character("Lamplighter").hp, table.character("Marinière").move) == (10, 9)


def test_the_preview_shows_every_value_and_what_was_not_read(gm):
    skills = {f"Lore ({letter})": 30 + index for index, letter in enumerate("abcdefghijklmnopqrst")}
    listed = ", ".join(f"{name} {value}%" for name, value in skills.items())
    gm.get_by_label("Or paste stat blocks").fill(f"Sage\nCON 45 HP 10 Move 8\nSkills: {listed}.\nHe owns 3 owls.")
    expect(gm.get_by_role("form")).to_contain_text('line 4 "He owns 3 owls"')
    for name, value in skills.items():
        expect(gm.get_by_role("form").get_by_text(f"{name} {value}%", exact=True)).to_be_visible()


def test_another_code_page_can_be_picked(gm, table):
    choose(gm, "party.csv", "name;hp\nJiří;5".encode("cp1250"))
    expect(gm.get_by_role("form")).to_contain_text("is read as Windows-1250")
    gm.get_by_label("Encoding", exact=True).select_option(label="Jiøí · Windows-1252")
    expect(gm.get_by_role("form").get_by_role("listitem")).to_contain_text("Jiøí")
    press(gm, "Import 1 character")
    assert table.character("Jiøí").hp == 5


def test_a_file_over_the_limit_is_refused(gm, tmp_path):
    (tmp_path / "lady.json").write_bytes(b"{}".rjust(20_000_001))
    gm.locator(".rc-app input[type=file]").set_input_files(tmp_path / "lady.json")
    expect(gm.get_by_role("form")).to_contain_text("over the limit of 20 MB")
