"""The overlay at its fullest: every die is drawn, and nothing covers or runs into anything else."""

import pytest
from playwright.sync_api import expect

from browser.test_languages import draw, faults_on, overlay_of
from rollcast import Character, Table
from rollcast_rules.base.text import LANGUAGES
from support.brand import branded

FUGITIVE = "Maëlle de Kerguézec"
PURSUERS = ["Bruno", "Inès", "Sergeant Dvořák", "Léon", "Vojtěch", "The Hound", *(f"Guard {n}" for n in range(1, 7))]
LAYOUTS = ("lower-third", "corner")
COLLISIONS = """() => {
  const drawn = (all) => [...document.querySelectorAll(all)].filter((each) => !each.closest("[data-gone=true]"));
  const named = (each) => `${each.className} "${each.textContent.slice(0, 30)}"`;
  const faults = [];
  function keepApart(elements, across) {
    elements.forEach((one, index) => {
      for (const other of elements.slice(index + 1)) {
        const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
        const level = a.top < b.bottom - 3 && b.top < a.bottom - 3;
        const meet = level && a.left < b.right + across && b.left < a.right + across;
        if (meet && !one.contains(other)) faults.push(`${named(one)} meets ${named(other)}`);
      }
    });
  }
  const pieces = drawn(`.rc-slab, .rc-obstacle-box, .rc-banner, .rc-team > :first-child, .rc-proof-mark,
    .rc-proof-strip, .rc-chase > .rc-strip > :last-child`);
  keepApart(pieces, -3);
  keepApart(drawn(".rc-lower .rc-cell > .rc-name"), 20);
  for (const each of [...pieces, ...drawn(".rc-proof-strip > *")]) {
    const { top, right, bottom } = each.getBoundingClientRect();
    if (top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) faults.push(`${named(each)} is cut off`);
  }
  return faults;
}"""


@pytest.fixture
def table():
    with Table() as made:
        for name in (FUGITIVE, *PURSUERS):
            values = {"attributes": {"agility": 3}, "skills": {"running": 8}, "percent": {"con": 50}}
            made.add_character(Character(name, player=name == FUGITIVE, move=8, **values))
        made.verifiable.start()
        made.verifiable.enter_phrase("the quick brown fox jumps over the lazy dog, and back again")
        yield made


def chase_of(table, pursuers, name="Chase"):
    gaps = {each: 5 + place for place, each in enumerate(PURSUERS[:pursuers])}
    chase = table.add_scene(name, "chase", fugitive=FUGITIVE, pursuers=gaps, terrain="street", show_odds=False)
    chase.put_on_air(beside=name != "Chase")
    chase.roll(faces=[10])
    return chase


def faults_of(page, table, state):
    faults = []
    for table.overlay_language in LANGUAGES:
        view = table.audience()
        for layout in LAYOUTS:
            draw(page, {**view, "layout": layout})
            page.clock.run_for(1000)
            faults += faults_on(page, table, view["language"], f"{layout}-{state}")
            faults += [f"{view['language']}, {layout}-{state}: {each}" for each in page.evaluate(COLLISIONS)]
    return "\n".join(faults)


@pytest.mark.parametrize("pursuers", [1, 3, 5, 6, 12])
def test_every_runners_dice_are_drawn_and_so_is_the_deciding_roll(table, new_page, pursuers):
    page, chase = overlay_of(table, new_page), chase_of(table, pursuers)
    faces = [1, 1, *[6, 5] * pursuers]
    chase.attempt(faces=faces)
    assert chase.outcome == "caught"
    for layout in LAYOUTS:
        draw(page, {**table.audience(), "layout": layout})
        dice = page.locator(".rc-graphic:not([data-gone=true]) .rc-attempt .rc-die:visible")
        assert dice.evaluate_all("all => all.map((die) => Number(die.dataset.face))") == faces
    assert not faults_of(page, table, f"caught-by-{pursuers}")


def test_the_stunt_that_settles_a_tally_stays_in_the_corner(table, new_page):
    page, tally = overlay_of(table, new_page), table.add_scene("Hunt", "tally", hunters=[FUGITIVE], quarry=["Inès"])
    tally.put_on_air()
    for faces in ([0, 5, 90, 0], [0, 5, 90, 0], [40, 0, 40, 0]):
        tally.roll(faces=faces)
    tally.settle_tie("stunt", value=50, faces=[10, 3])
    draw(page, {**table.audience(), "layout": "corner"})
    assert page.locator(".rc-tally-foot .rc-die").all_text_contents() == ["10", "3"]
    assert page.locator(".rc-tally-foot .rc-stamp").text_content() == "Clinched"
    assert not faults_of(page, table, "deciding-stunt")


def test_two_full_chases_keep_clear_of_each_other(table, new_page):
    page = overlay_of(table, new_page)
    for name in ("Chase", "Beside"):
        chase = chase_of(table, 12, name)
        chase.attempt(faces=[6, 6, *[1, 1] * 2, *[6, 5] * 10])
    assert not faults_of(page, table, "two-chases")


@pytest.mark.parametrize(("modifier", "failures"), [(-1, 1), (12, 0), (0, 1), (12, 4)])
def test_a_full_check_keeps_its_words_apart(table, new_page, modifier, failures):
    page, task = overlay_of(table, new_page), {"skill": "contortion", "difficulty": "nearly-impossible"}
    check = table.add_scene("Bars", "check", who=FUGITIVE, modifier=modifier, failures=failures, **task)
    check.put_on_air()
    check.roll(faces=[5, 6, *[6, 6] * failures])
    assert not faults_of(page, table, f"check-{modifier}-{failures}")


def test_the_strip_of_a_long_chase_keeps_clear_of_the_card(table, new_page):
    page, chase = overlay_of(table, new_page), chase_of(table, 3)
    for _ in range(12):
        table.roll("1d6")
        table.undo()
    chase.attempt(faces=[6] * 8)
    chase.gaps = {"Inès": 49, "Sergeant Dvořák": 49}
    chase.terrain = "shopping-street"
    chase.roll(faces=[10])
    chase.attempt(faces=[6] * 8)
    assert [each.out for each in chase._scene.pursuers] == [None, "sight", "sight"]
    assert not faults_of(page, table, "long-strip")


def test_long_figures_in_the_corner_keep_apart(table, new_page):
    page = overlay_of(table, new_page)
    table.add_scene("Far", "chase", fugitive=FUGITIVE, pursuers={"Inès": 78.5}, terrain="avenue").put_on_air()
    for language in LANGUAGES:
        table.overlay_language = language
        view = {**table.audience(), "layout": "corner"}
        view["scenes"][0].update(odds={"chance": 0.88, "margin": 0.02}, turn=128, seconds=640)
        draw(page, view)
        assert faults_on(page, table, language, "far") == []


@pytest.mark.parametrize(("kind", "height"), [("check", 402), ("chase", 680), ("tally", 306)])
def test_a_source_of_its_own_cuts_nothing_off(table, new_page, kind, height):
    if kind == "chase":
        chase_of(table, 12).attempt(faces=[6] * 26)
    else:
        cast = {"who": FUGITIVE, "skill": "running", "difficulty": 15}
        scene = table.add_scene("A", kind, **(cast if kind == "check" else {"hunters": ["Inès"], "quarry": [FUGITIVE]}))
        scene.put_on_air()
        scene.roll()
    address = f"{table.overlay(port=0).url}?only={kind}&fade=0"
    for query, size in (("", (1792, height)), ("&layout=corner", (470, 480))):
        page = new_page(address + query, *size)
        page.wait_for_selector(".rc-proof-mark")
        assert page.evaluate(COLLISIONS) == []


def test_a_vote_stays_legible_with_the_fullest_bar_a_logo_and_a_second_scene(docks, new_page):
    with Table.open(branded(docks)) as table:
        for name in PURSUERS[3:]:
            table.add_character(Character(name, player=True, hp=10, pools={"sanity": 50, "luck": 50, "magic": 9}))
        table.party_bar, table.party_pools = True, ["sanity", "luck", "magic"]
        table["Market chase"].put_on_air()
        table["Market chase"].roll(3, faces=[16])
        table["Hunt on the docks"].put_on_air(beside=True)
        table.vote(seconds=600)
        page = new_page(table.overlay(port=0).url, 1920, 1080, reduced_motion="reduce")
        expect(page.locator(".rc-member")).to_have_count(12)
        page.wait_for_function("() => document.getAnimations().every((each) => each.playState !== 'running')")
        assert page.evaluate(COLLISIONS.replace(".rc-slab,", ".rc-slab, .rc-brand-logo,")) == []
        assert round(page.locator(".rc-vote").bounding_box()["width"]) == 416  # as wide as a roll
        assert page.locator(".rc-corner[data-kind=tally]").bounding_box()["width"] > 320
