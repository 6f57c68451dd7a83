"""With 30 scenes, all that the GM needs is in sight at once, and the main button stays where it is."""

import pytest
from playwright.sync_api import expect

from rollcast import Character, Table
from rollcast_rules.base.text import LANGUAGES, catalogue
from support.browser_play import button
from support.long_evening import grow, states
from support.pictures import copy_sample

MAIN = ".rc-play :is(.rc-roller, .rc-held, .rc-scene-over) [data-tone=primary]:visible"
ALWAYS = (
    "[aria-keyshortcuts=b]",
    "[aria-keyshortcuts=u]",
    ".rc-scene-tabs [aria-selected=true]",
    "[role=tab]:has([data-tone=on-air])",
    ".rc-people [data-player=true]:first-child bdi[title]",
    ".rc-log li:first-child b",
    ".rc-band-scenes > :has([data-corner])",
)
CHOICES = {
    "secret": ".rc-turnable",
    "held": ".rc-turnable",
    "retry": ".rc-turnable",
    "risk": ".rc-risk-picker label",
    "ways": ".rc-ways button",
    "crowd": ".rc-ways button",
    "round": ".rc-roller",
    "tie": ".rc-picks button",
}
OWN_BUTTONS = ":is(.rc-counters button, .rc-own-values > button, .rc-values > button:first-child)"
FONT_SIZE = "(element) => getComputedStyle(element).fontSize"
# Clipped by any ancestor, or covered at its middle.
OUT_OF_SIGHT = """async (selectors) => {
  const seen = (element) => new Promise((tell) => {
    const observer = new IntersectionObserver(([{ intersectionRatio, boundingClientRect: box }]) => {
      observer.disconnect();
      const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      tell(intersectionRatio > 0.97 && (element.contains(top) || element.closest(".rc-band")?.contains(top)));
    });
    observer.observe(element);
  });
  const missing = [];
  for (const selector of selectors) {
    const found = await Promise.all([...document.querySelectorAll(selector)].map(seen));
    if (!found.length || !found.every(Boolean)) missing.push(selector);
  }
  return missing;
}"""


# On a laptop, so are the GM's own word on a check, and the runners' numbers.
RULINGS = {"secret": ".rc-own-verdict button", "retry": ".rc-own-verdict button", "risk": ".rc-runners input"}


def play_through(page, steps, needed=()):
    """Opens each state without scrolling the page, and checks what is in sight and where the main button is."""
    faults, places = [], set()
    for state, scene in steps:
        page.get_by_role("tab", name=scene).first.dispatch_event("click")
        expect(page.get_by_role("heading", level=2)).to_have_text(scene)
        if choice := CHOICES.get(state):
            expect(page.locator(choice).first).to_be_attached()
        if state == "held":  # its scene and its choice are those of the state before
            expect(page.locator(".rc-held")).to_be_attached()
        expect(page.locator(MAIN)).to_have_count(1)
        if state != "off-air":
            wanted = [*ALWAYS, *needed, *filter(None, [choice, needed and RULINGS.get(state)])]
            if state == "secret":
                wanted.remove(".rc-log li:first-child b")
            faults += [f"{state}: {each}" for each in page.evaluate(OUT_OF_SIGHT, wanted)]
        assert page.locator(".rc-dial:not(.rc-roll *):visible").count() <= 1
        expect(page.locator(MAIN)).to_be_in_viewport(ratio=1)
        places.add(tuple(page.locator(MAIN).bounding_box().values()))
    assert not faults, "\n".join(faults)
    assert len(places) == 1, places


@pytest.fixture
def table(tmp_path):
    with Table.open(grow(copy_sample(tmp_path))) as opened:
        yield opened


@pytest.mark.parametrize(("language", "width", "height"), [("fr", 1228, 682), ("cs", 700, 900)])
def test_so_do_other_languages_with_real_dice_and_a_notice(table, show, language, width, height):
    table.language = language
    page = show(table.dashboard(), width=width, height=height)
    page.locator("[aria-keyshortcuts=e]").click()
    table._engine.notify("file", "The encounter file has a mistake.")

    def steps():
        for step in states(table):
            yield step
            table._engine.notify("file", None if step[0] == "held" else "Still a mistake.")

    play_through(page, steps())


def test_four_players_are_in_sight_and_the_top_bar_keeps_to_one_row(table, show):
    skills = {f"lore {number}": number for number in range(60)}
    table.add_character(
        Character("Evelyn Marchbanks-Fotheringay", player=True, hp=12, percent=skills, pools={"sanity": 50, "luck": 70})
    )
    table.overlay(0)
    table["The crane"].put_on_air()
    page = show(table.dashboard(), width=1260, height=714)
    players = page.locator(".rc-people [data-player=true]")
    expect(players).to_have_count(4)
    assert page.evaluate(OUT_OF_SIGHT, [f".rc-people > :nth-child({n}) {OWN_BUTTONS}" for n in (1, 2, 3, 4)]) == []
    expect(players.last.get_by_text("Sanity")).to_have_count(1)
    button(players.last, "Sanity").click()
    expect(page.locator(".rc-roll-panel").get_by_role("button", name="Hard")).to_contain_text("25%")

    page.set_viewport_size({"width": 700, "height": 714})
    assert page.evaluate(OUT_OF_SIGHT, [f".rc-people > :nth-child({n}) {OWN_BUTTONS}" for n in (1, 2, 3)]) == []

    for table.language in LANGUAGES:
        for table.blank in (True, False):
            words = catalogue(table.language)["ui.back-on-air" if table.blank else "ui.cut-to-blank"]
            expect(page.locator("[aria-keyshortcuts=b]")).to_have_text(words)
            for width in (700, 1000, 1100):
                page.set_viewport_size({"width": width, "height": 714})
                assert page.locator(".rc-top").bounding_box()["height"] < 50, (words, width)


def test_a_large_screen_shows_more_and_not_larger(table, show):
    for _ in range(30):
        table.roll("d20")
    page, seen = show(table.dashboard()), []
    lines = page.locator(".rc-log li[data-number]")
    for width, height in ((1228, 682), (2400, 1300)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"() => Math.abs(document.querySelector('.rc-screen').offsetHeight - {height}) < 120")
        seen.append((page.locator(".rc-log-lines").bounding_box()["height"], lines.first.evaluate(FONT_SIZE)))
    (room, size), (more_room, same_size) = seen
    assert more_room > 2 * room and same_size == size


def test_a_laptop_has_a_forks_runners_and_three_rolls_in_sight(table, show):
    chase = table["To the chapel"]
    chase.put_on_air()
    for _ in range(2):
        chase.roll(0, faces=[10])
        chase.attempt(faces=[10, 1, 6, 6])
    for _ in range(3):
        table.roll("1d6")
    page = show(table.dashboard(), width=1366, height=635)
    expect(page.locator(".rc-runners > div")).to_have_count(3)
    wanted = [".rc-ways button", ".rc-runners > div", ".rc-recent > li", ".rc-log li:first-child > b"]
    assert page.evaluate(OUT_OF_SIGHT, wanted) == []
