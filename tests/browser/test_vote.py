"""The viewers' vote: on the dashboard, on the overlay, and on a phone."""

from playwright.sync_api import expect

from rollcast import Table
from support.accessibility import serious_faults
from support.browser_play import air, button, copied_address
from support.chats import TwitchServer, chat_line

OVERLAPS = """() => {
    const vote = document.querySelector(".rc-vote").getBoundingClientRect();
    const drawn =
      ".rc-graphic:not(.rc-vote, [data-gone=true]) :is(.rc-slab, .rc-obstacle-box[data-gone=false], .rc-dial)";
    const others = [...document.querySelectorAll(drawn)].map((each) => each.getBoundingClientRect());
    others.push(new DOMRect(480, 0, 900, innerHeight));  // faces
    const beside = (it) => it.right <= vote.left || vote.right <= it.left;
    return others.filter((it) => !beside(it) && it.top < vote.bottom && vote.top < it.bottom);
}"""


def test_a_risk_that_chat_chose_is_played_with_an_overlay_watching(show, new_page, docks, monkeypatch):
    with TwitchServer() as twitch, Table.open(docks, face=lambda sides: 16 if sides == 20 else 6) as table:
        monkeypatch.setenv("ROLLCAST_TWITCH_ADDRESS", twitch.address)
        table["Market chase"].show_odds = True
        table.overlay(0)
        gm = show(table.dashboard(), width=1260, height=714)
        overlay = new_page(copied_address(gm), 1920, 1080)
        button(gm, "Viewers' vote").click()
        gm.get_by_label("Channel name").fill("Night")
        button(gm.get_by_role("form", name="Twitch"), "Connect").click()
        expect(gm.get_by_text("Connected", exact=True)).to_be_visible()
        button(gm, "Viewers' vote").click()

        air(gm, "Market chase")
        place = button(gm, "Roll the d20").bounding_box()
        button(gm, "Ask the viewers").click()
        expect(overlay.locator(".rc-vote li")).to_have_count(11)
        assert button(gm, "Roll the d20").bounding_box() == place
        twitch.send(*(chat_line(user, said) for user, said in enumerate(("+3", "!3", "-1", "what a hat"))))
        expect(overlay.locator(".rc-vote")).to_contain_text("3 votes")
        expect(overlay.locator("[data-leads=true]")).to_have_text("+3")
        button(gm, "Close now").click()
        expect(overlay.locator(".rc-vote-winner")).to_have_text("+3")
        expect(overlay.locator(".rc-vote-price")).to_contain_text("%")
        button(gm, "Play +3").click()
        expect(overlay.locator(".rc-spoken").first).to_contain_text("Fence")
        expect(gm.get_by_text("Chosen by the viewers")).to_be_visible()
        assert "Viewer1" not in overlay.content() and "what a hat" not in overlay.content()


def test_a_phone_votes_in_its_own_language_and_the_graphic_keeps_clear(table, page, overlay, new_page, new_phone):
    table["Market chase"].put_on_air()
    table["Hunt on the docks"].put_on_air(beside=True)
    phone = new_phone(table.voters.phones(0, share=False), locale="cs-CZ")
    expect(phone.get_by_text("Právě se nehlasuje")).to_be_visible()
    page.do("show_voter_code", {"on": True})
    vote = table.vote(seconds=600)
    phone.locator("button[data-key='-2']").tap()
    expect(phone.get_by_role("status")).to_have_text("Váš hlas: −2")
    phone.reload()
    expect(phone.locator("[aria-pressed=true]")).to_have_text("−2")
    phone.locator("button[data-key='4']").tap()
    expect(phone.locator("[aria-pressed=true]")).to_have_text("+4")
    assert sum(vote.counts.values()) == vote.counts["4"] == 1
    assert serious_faults(phone) == [] and phone.evaluate("document.documentElement.scrollWidth") == 360

    screen = new_page(overlay.url, 1920, 1080)
    for layout in ("lower-third", "corner"):
        table.layout = layout
        expect(screen.locator(".rc-lower")).to_have_count(int(layout == "lower-third"))
        expect(screen.locator(".rc-vote img")).to_be_visible()
        assert screen.evaluate(OVERLAPS) == []
    vote.cast("elsewhere", "1")
    vote.close()
    expect(screen.locator(".rc-vote .rc-tab")).to_have_text("A draw: the GM picks")
    vote.play("1")
    expect(screen.locator(".rc-vote .rc-tab")).to_have_text("The GM’s pick")
    table.blank = True
    expect(screen.locator(".rc-vote")).to_have_count(0)
    expect(phone.get_by_text("Právě se nehlasuje")).to_be_visible()
