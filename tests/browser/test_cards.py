"""Cards, scenes' titles and the party bar, as they are drawn and worked."""

import time

import pytest
from PIL import Image
from playwright.sync_api import expect

from rollcast import Character
from rollcast.files.encounter import load_encounter
from support.evening import saved
from support.pictures import picture

# The pairs of graphics that meet, and those that leave the picture.
MEETING = """() => {
  const all = [...document.querySelectorAll(`.rc-member, .rc-scene-title, .rc-corner, .rc-lower .rc-slab,
    .rc-obstacle-box, .rc-caption, .rc-proof-strip`)].filter((each) => !each.closest("[data-gone=true]"));
  const name = (each) => each.className, box = (each) => each.getBoundingClientRect();
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const apart = (a, b) => !a.contains(b) && !b.contains(a) && !(a.closest(".rc-lower") && b.closest(".rc-lower"));
  return [
    ...all.filter((a) => all.some((b) => apart(a, b) && meet(box(a), box(b)))).map(name),
    ...all.filter((a) => box(a).top < 0 || box(a).left < 0 || box(a).right > innerWidth).map(name),
    ...all.filter((a) => a.matches(".rc-member") && a.scrollWidth > a.clientWidth).map(name),
  ];
}"""


@pytest.fixture
def on_air(table, new_page):
    def open_overlay(query="?motion=reduced", width=1920, height=1080):
        page = new_page(table.overlay(port=0).url + query, width, height)
        expect(page.locator(".rc-stage")).to_be_attached()
        now = time.time()
        page.clock.install(time=now - 60)
        page.clock.pause_at(now)
        return page

    return open_overlay


def test_the_bar_waits_for_the_dice_also_as_a_source_of_its_own(table, on_air):
    table.party_bar = True
    page = on_air("?only=party", 900, 60)
    alice = page.locator(".rc-member", has_text="Alice").locator(".rc-member-hp")
    table.adjust("Alice", "hp", -table.roll("1d6", faces=[4]).total)
    table.roll("1d6")
    table.theme = "neon"
    expect(page.locator("html")).to_have_attribute("data-rc-theme", "neon")
    page.clock.run_for(999)
    assert alice.text_content() == "11/11"
    page.clock.run_for(1)
    expect(alice).to_have_text("7/11−4")
    page.clock.run_for(3000)
    expect(alice).to_have_text("7/11")
    assert page.locator(".rc-graphic").count() == 1


def test_one_click_shows_the_closing_card_and_twelve_fit_on_it(table, on_air, show):
    for number in range(12):
        table.add_character(Character(f"A rather long name {number}", player=True, hp=9, pools={"sanity": 50}))
        table.check(f"A rather long name {number}", "sanity", loss="1/1d6")
    dashboard, page = show(table.dashboard(), width=1366, height=635), on_air()
    dashboard.get_by_role("button", name="Stats").click()
    expect(page.locator(".rc-closing li")).to_have_count(12)
    last = page.locator(".rc-closing li").last.bounding_box()
    assert last["y"] + last["height"] <= 1080 - 48
    for each in (page, dashboard):
        expect(each.locator(".rc-closing h2")).to_have_css("font-size", "72px")
    dashboard.keyboard.press("m")
    expect(dashboard.locator("[aria-keyshortcuts=m]")).to_have_text("Mark1")


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920)])
def test_the_fullest_bar_a_title_and_a_handout_meet_nothing(table, on_air, size):
    for number in range(9):
        pools = {"sanity": 99_999, "luck": 40, "a pool with a long name": 3}
        table.add_character(Character(f"Evelyn Marchbanks the {number}th", player=True, hp=999, pools=pools))
    table.party_bar, table.party_pools, table.captions = True, list(pools), True
    table.verifiable.start()
    page = on_air(width=size[0], height=size[1])
    table["Market chase"].put_on_air()
    table["Market chase"].roll(faces=[19])
    table["Hunt on the docks"].put_on_air(beside=True)
    table.vote()
    table.show_card("The letter", "Burn this. " * 30, place="corner")
    table.check(["Alice", "Bob"], "con")
    expect(page.locator("[data-kind=tray]")).to_have_attribute("data-rolling", "true")
    page.clock.run_for(1500)
    expect(page.locator(".rc-caption")).to_be_visible()
    expect(page.locator(".rc-scene-title")).to_contain_text("Hunt on the docks")
    expect(page.locator(".rc-vote")).to_be_visible()
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    assert page.evaluate(MEETING) == []
    handout = page.locator(".rc-corner-card").bounding_box()
    assert handout["x"] >= 1380 or handout["y"] + handout["height"] <= 800 or handout["y"] >= 1100
    page.clock.run_for(5000)
    expect(page.locator(".rc-scene-title")).to_be_hidden()


def test_upright_a_title_is_beside_its_own_scene(table, on_air):
    page = on_air(width=1080, height=1920)
    for name, kind, beside in (("Market chase", "chase", False), ("Hunt on the docks", "tally", True)):
        table[name].put_on_air(beside=beside)
        shelf = page.locator(".rc-shelf", has=page.locator(f"[data-kind={kind}]"))
        expect(shelf.locator(".rc-scene-title")).to_contain_text(name)
        expect(page.locator(".rc-scene-title")).to_have_count(1)


def test_names_that_the_bar_shortens_stay_apart(table, on_air):
    shortened = {
        "Dr. Henry Armitage-Whateley": "Henry",
        "Dr. Francis Morgan of Arkham": "Francis",
        "Professor Warren Ebenezer Rice-Whipple": "Warren",
        "Mary Elizabeth Blackwood": "Blackwood",
        "Mary Josephine Carter": "Carter",
    }
    for name in shortened:
        table.add_character(Character(name, player=True, hp=9))
    table.party_bar = True
    page = on_air(width=1080, height=1920)
    page.clock.run_for(100)
    expect(page.locator(".rc-member > b")).to_have_text(["Šárka", "Alice", "Bob", *shortened.values()])
    expect(page.locator(".rc-member rc-initials").nth(3)).to_have_attribute("data-initials", "HW")


def test_a_countdown_draws_once_a_second_and_then_rests(table, on_air):
    page = on_air()
    table.show_card("<b>Tea</b>", "W" * 1000, countdown=5)
    expect(page.locator(".rc-card-words b")).to_have_text("<b>Tea</b>")
    assert page.locator(".rc-card-words").evaluate("(box) => box.firstChild.offsetHeight <= box.clientHeight")
    page.evaluate("""() => {
      window.drawn = [];
      const everything = { subtree: true, childList: true, characterData: true, attributes: true };
      new MutationObserver(() => drawn.push(document.querySelector("[role=timer]")?.textContent))
        .observe(document.body, everything);
    }""")
    for _ in range(4):
        page.clock.run_for(30_000)
    assert page.evaluate("drawn") == ["0:04", "0:03", "0:02", "0:01", "Any moment now"]
    table.blank = True
    expect(page.locator(".rc-screen-card")).to_have_count(0)


def test_a_photo_lands_on_its_own_card_and_a_break_has_no_stand_in_title(table, docks, show):
    def choose_photo(number):
        """It is read only once `release()` is called."""
        bench.evaluate("""() => { Blob.prototype.arrayBuffer = function () {
          return new Promise((go) => { window.release = go; }).then(() => new Response(this).arrayBuffer());
        }; }""")
        photo = {"name": f"photo{number}.png", "mimeType": "image/png", "buffer": picture("red")}
        card(number).locator("[type=file]").set_input_files(photo)

    def card(number):
        return bench.get_by_role("group", name=f"Card {number}")

    saved(docks, ("hp_budget = 1", "".join(f'\n[[card]]\ntitle = "{each}"' for each in "ABCDE")))
    bench = show(table.prep())
    bench.get_by_role("tab", name="Cards").click()
    choose_photo(4)
    card(2).get_by_role("button", name="Remove card").click()
    bench.evaluate("release()")
    expect(card(3).locator("img")).to_be_visible()
    bench.get_by_role("button", name="Add a card").click()
    card(5).get_by_label("Countdown").press_sequentially("10")
    expect(card(5).locator(".rc-screen-card")).to_contain_text("Back soon")
    bench.get_by_role("tab", name="Scenes").click()
    bench.get_by_label("Title of the evening").fill("Fog")
    bench.get_by_role("button", name="Save", exact=True).click()
    expect(bench.get_by_role("button", name="Save", exact=True)).to_be_disabled()
    written = load_encounter(docks)
    cards = [(each.title, bool(each.image)) for each in written.cards]
    assert (written.title, cards) == ("Fog", [("A", False), ("C", False), ("D", True), ("E", False), (None, False)])


def test_a_card_is_prepared_on_the_bench_and_shown_by_key_on_a_phone(table, docks, show, new_phone, tmp_path_factory):
    bench = show(table.prep())
    bench.get_by_role("tab", name="Cards").click()
    bench.get_by_role("button", name="Add a card").click()
    card = bench.get_by_role("group", name="Card 1")
    card.get_by_label("Title").fill("Tea")
    card.get_by_label("Countdown").press_sequentially("15")
    Image.new("RGB", (40, 30), "red").save(chosen := tmp_path_factory.mktemp("elsewhere") / "Plán přístavu.png")
    card.locator("[type=file]").set_input_files(chosen)
    expect(card.locator("img")).to_be_visible()
    expect(card.locator("[role=timer]")).to_have_text("15:00")
    bench.get_by_role("button", name="Save", exact=True).click()
    expect(bench.get_by_role("button", name="Save", exact=True)).to_be_disabled()

    page, phone = show(table.dashboard()), new_phone(table.seats(port=0, share=False).url("Alice"))
    page.get_by_role("button", name="Cards", exact=True).click()
    expect(page.locator(".rc-card-list")).to_contain_text("Tea")
    page.keyboard.press("1")
    expect(phone.locator(".rc-screen-card")).to_contain_text("Tea")
    expect(phone.locator(".rc-screen-card img")).to_be_visible()
    expect(page.get_by_role("button", name="Take card down")).to_be_attached()
    page.keyboard.press("k")
    expect(phone.locator(".rc-screen-card")).to_have_count(0)
    page.get_by_label("Text").fill("Back at nine")
    page.get_by_role("button", name="Show card").click()
    expect(phone.locator(".rc-screen-card")).to_have_text("Back at nine")
    assert 'image = "handouts/card-Plán-přístavu.webp"' in docks.read_text(encoding="utf-8")
