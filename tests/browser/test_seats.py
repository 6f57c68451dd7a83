"""Seats, on emulated phones."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from rollcast import Table
from support.accessibility import serious_faults
from support.browser_play import air, button, copied_address
from support.jupyter_lab import free_port
from support.pictures import copy_sample
from support.proxy import nginx

# Each is a pass or a tie for the players, whoever rolls: a d20 of 16, sixes, and d100s of 44.
FACES = {20: 16, 6: 6, 10: 5}


def option(phone, key):
    return phone.locator(f".rc-phone-choice [data-key='{key}']")


def test_two_seats_play_a_chase_and_a_tally_and_outlast_a_restart(show, new_page, new_phone, tmp_path, request):
    """test_lab.py restarts a real kernel under a seat."""
    file, port = copy_sample(tmp_path), free_port()

    def start():
        table = Table.open(file, face=FACES.get)
        request.addfinalizer(table.close)
        table.overlay(0)
        table.seats(port, share=False)
        return table, show(table.dashboard(), width=1260, height=714)

    table, gm = start()
    overlay = new_page(copied_address(gm))
    button(gm, "Players' seats").click()
    links = []
    for name in ("Šárka", "Alice"):
        button(gm.get_by_role("listitem", name=name), "Copy link").click()
        expect(button(gm.get_by_role("listitem", name=name), "Copied")).to_be_visible()
        links.append(gm.evaluate("navigator.clipboard.readText()"))
    assert not any(urlsplit(link).fragment in gm.content() for link in links)
    sarka, alice = map(new_phone, links)
    expect(gm.get_by_text("Connected", exact=True)).to_have_count(2)
    button(gm, "Players' seats").click()

    air(gm, "Market chase")
    expect(gm.locator(".rc-seat-count")).to_have_text("Turn: Šárka")
    expect(alice.locator(".rc-phone-choice")).to_have_count(0)
    option(sarka, "3").dblclick()
    option(sarka, "climb").tap()
    expect(overlay.locator(".rc-spoken").first).to_contain_text("Šárka passes")
    expect(gm.get_by_text("From Šárka's phone")).to_have_count(2)

    air(gm, "Hunt on the docks")
    option(alice, "roll").tap()
    expect(option(alice, "spend")).to_be_enabled()
    table.close()
    expect(alice.get_by_role("alert")).to_contain_text("out of reach")
    table, gm = start()
    option(alice, "spend").tap()
    expect(alice.locator(".rc-phone-who dd").first).to_contain_text("10")
    expect(gm.get_by_text("Alice spends 1 HP").first).to_be_visible()


def test_a_seat_works_through_nginx_with_tls_and_its_key_is_in_no_request(table, new_phone, tmp_path):
    port, target = free_port(), free_port()
    url = table.seats(target, share=False, public_url=f"https://localhost:{port}/night").url("Šárka")
    table["The drop"].put_on_air()
    with nginx(tmp_path, port, target):
        phone = new_phone(url, ignore_https_errors=True)
        option(phone, "roll").tap()
        expect(phone.locator(".rc-stamp")).to_be_visible()
    assert table["The drop"].outcome
    assert urlsplit(url).fragment not in (tmp_path / "requests").read_text()


def test_nothing_tells_the_verdict_before_the_dice_land(docks, new_phone):
    with Table.open(docks, face=lambda sides: sides) as table:
        table["The drop"].put_on_air()
        phone = new_phone(table.seats(0, share=False).url("Šárka"))
        expect(option(phone, "roll")).to_be_enabled()
        phone.clock.install()
        phone.clock.pause_at(phone.evaluate("Date.now() / 1000 + 1"))
        option(phone, "roll").tap()
        expect(phone.locator("[data-rolling=true]")).to_be_visible()
        expect(option(phone, "roll")).to_be_disabled()  # a pass takes it away
        expect(phone.locator(".rc-stamp")).to_have_count(0)
        phone.clock.run_for(1100)
        expect(option(phone, "roll")).to_have_count(0)


def test_a_player_types_real_dice_in_their_own_language_on_a_page_that_fits(table, page, new_phone):
    table["Market chase"].put_on_air()
    page.do("set_stage", {"seat_dice": True})
    phone = new_phone(table.seats(0, share=False).url("Šárka"), locale="cs-CZ")
    expect(phone.get_by_text("Zvolte riziko")).to_be_visible()
    assert serious_faults(phone) == []
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert (
        min(
            min(each.bounding_box()["height"], each.bounding_box()["width"])
            for each in phone.locator("[data-key]").all()
        )
        >= 44
    )
    option(phone, "3").tap()
    phone.get_by_role("combobox").select_option("fr")
    phone.get_by_role("textbox").fill("21")
    button(phone, "Utiliser mes dés").tap()
    expect(phone.get_by_role("alert")).to_contain_text("21")
    phone.get_by_role("textbox").fill("16")
    assert serious_faults(phone) == []
    button(phone, "Utiliser mes dés").tap()
    expect(option(phone, "climb")).to_be_visible()


def test_a_roll_card_is_as_wide_as_the_scene_below_it(table, new_phone):
    table["Market chase"].put_on_air()
    phone = new_phone(table.seats(0, share=False).url("Alice"))
    expect(phone.locator("[data-kind=chase]")).to_be_visible()
    table.check("Alice", "con")
    expect(phone.locator("[data-kind=tray]")).to_be_visible()
    card, scene = (phone.locator(f"[data-kind={kind}]").bounding_box()["width"] for kind in ("tray", "chase"))
    assert card == scene
