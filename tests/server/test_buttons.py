import json
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from rollcast import Table
from rollcast.server import buttons
from support.evening import PATIENCE, full_disk, journal_of, play_tied_round, request, until


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(buttons, "monotonic", lambda: now[0])
    return now


@pytest.fixture
def press(table, overlay, clock):
    table.overlay(actions=True)

    def pressed(path, method="POST", after=1, **headers):
        clock[0] += after
        return request(f"{overlay.actions_url}/{path}", method, **headers).status

    return pressed


def test_actions_are_off_until_asked_for(table, page, overlay):
    assert (overlay.actions_url, page.view["address"]["actions"]) == (None, [])
    page.do("start_overlay", {"actions": True})
    url = page.view["address"]["actions"][0]["url"].removesuffix("/roll")
    assert table.overlay().actions_url == url
    page.do("start_overlay", {"actions": False})
    assert (request(f"{url}/blank").status, table.blank) == (404, False)
    overlay.close()
    assert urlsplit(table.overlay(port=0, actions=True).actions_url).path == urlsplit(url).path


def test_every_listed_action_is_served(page, press, clock):
    address = page.view["address"]
    assert {request(each["url"]).status for each in address["actions"]} == {200, 409}
    assert [press(path) for path in ("remove_scene", "risk/6", "way/0", "tie/flee")] == [404] * 4


def test_a_secret_check_from_start_to_undo(table, page, press):
    door = table["The vault door"]
    page.do("select", scene="the crane")
    assert [press("roll"), press("next-scene"), press("roll", "GET")] == [409, 200, 200]
    assert (door.held, page.view["scene"]["name"]) == (True, "The vault door")
    assert [press("roll"), press("reveal"), door.held] == [409, 200, False]
    assert [press("undo"), door.held] == [200, True]


def test_risk_and_way(table, press):
    chase = table["Market chase"]
    table["The drop"].put_on_air()
    chase.put_on_air(beside=True)
    assert (press("risk/-2"), chase._scene.last.risk) == (200, -2)
    for way in ("way/2", "way/climb"):
        chase.play_again()
        chase.roll(risk=3, faces=[16])
        assert [press("way/6"), press(way), chase._scene.last.way.key] == [409, 200, "climb"]


def test_roll_takes_the_only_way_and_passes_a_finished_scene_by(table, press):
    table["The drop"].put_on_air()
    table["The drop"].roll(faces=[6, 6, 6, 6])
    chase = table["Market chase"]
    chase.put_on_air(beside=True)
    chase.roll(faces=[12])
    assert (press("roll"), chase.turns) == (200, 1)


def test_a_tie(table, press):
    hunt = table["Hunt on the docks"]
    hunt.put_on_air()
    play_tied_round(hunt)
    assert (press("tie/spend"), hunt.score, table.character("Alice").hp) == (200, (1, 0), 10)


def test_a_bouncing_button_acts_once(table, press):
    assert [press("blank"), press("blank", after=0.3), table.blank] == [200, 423, True]
    assert [press("blank", after=0.2), table.blank] == [200, False]
    assert [press(path, after=0) for path in ("blank/on", "blank/off", "blank/on")] == [200] * 3
    assert table.blank


def test_the_blank_works_on_a_full_disk(table, press):
    with full_disk():
        assert [press("next-scene"), press("blank/on"), table.blank] == [409, 200, True]


def test_replies_are_the_same_whatever_the_secret(table, page, overlay, press, clock):
    door, replies = table["The vault door"], []
    door.put_on_air()
    for difficulty in (2, 99):
        door.play_again()
        door.difficulty = difficulty
        for _ in range(2):
            clock[0] += 1
            replies.append(json.loads(request(f"{overlay.actions_url}/roll").body))
    assert replies == [{"ok": True}, {"ok": False, "error": "Not now. The dashboard says why."}] * 2
    assert "being held" in page.notices["action"]
    press("reveal")
    assert page.notices == {}


def test_neither_key_does_the_others_work(table, overlay, press):
    assert request(overlay.url.replace("/overlay/", "/actions/") + "/blank").status == 404
    assert request(f"{overlay.url}/blank").status == 404
    assert request(overlay.actions_url.replace("/actions/", "/overlay/")).status == 404
    assert not table.blank


def test_the_second_key_can_be_rotated(table, overlay, press):
    url, old = overlay.url, overlay.actions_url
    overlay.rotate_key(actions=True)
    assert [request(f"{old}/blank").status, press("blank"), overlay.url] == [404, 200, url]


def test_no_web_page_can_act_even_with_the_key(docks, table, overlay, press):
    before, own = journal_of(docks).read_bytes(), urlsplit(overlay.url)
    shared = urlsplit(table.overlay(share=True).share_url)
    for headers in (
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": f"http://{own.netloc}"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
        {"Sec_Fetch_Site": "same-origin"},
        {"Sec_Fetch_Site": "none", "Sec_Purpose": "prefetch"},
        {"Referer": "https://elsewhere.example/"},
        {"Host": f"elsewhere.example:{own.port}"},
        {"Host": shared.netloc},
    ):
        assert [press("blank", method, **headers) for method in ("GET", "POST")] == [403, 403], headers
    assert [press("blank", "HEAD"), press("blank", "OPTIONS")] == [405, 405]
    assert press("blank", Content_Length="1000000") == 400
    assert journal_of(docks).read_bytes() == before
    assert press("blank", "GET", Sec_Fetch_Site="none") == 200


def test_buttons_work_while_a_cell_is_busy(table, press):
    table["The drop"].put_on_air()
    with ThreadPoolExecutor() as pool:
        pressing = pool.submit(press, "roll")
        while not pressing.done():  # the cell, which never sleeps
            sum(range(1000))
    assert (pressing.result(), table["The drop"].outcome is None) == (200, False)


def test_a_slow_action_holds_up_neither_the_overlay_nor_a_second_copy_of_itself(table, overlay, press, watch):
    release = threading.Event()
    table.observe(lambda change: release.wait(PATIENCE), "blank")
    with ThreadPoolExecutor() as pool:
        pressing = pool.submit(press, "blank")
        until(lambda: overlay._server.presses._waiting)
        viewer = watch(overlay.url)
        until(lambda: viewer.next()["blank"])
        assert (press("blank"), pressing.done()) == (423, False)
        release.set()
    assert pressing.result() == 200


def test_a_failing_observer_is_shown_to_the_gm_only(table, page, overlay, press):
    table.observe(lambda change: {}["the butler did it"], "blank")
    reply = request(f"{overlay.actions_url}/blank")
    assert (reply.status, b"butler" in reply.body, "butler" in page.notices["action"]) == (424, False, True)


@pytest.fixture
def companion(press):
    """Presses as Companion does, which sends a GET twice more, a second apart, after some statuses."""

    def pressed(path, after=1):
        for wait in (after, 1, 2):
            status = press(path, "GET", wait)
            if status not in (408, 413, 429) and status < 500:
                break
        return status

    return pressed


def test_a_double_tap_in_companion_stays_blank(table, companion):
    assert [companion("blank"), companion("blank", after=0.1), table.blank] == [200, 423, True]


def test_a_press_that_meets_an_error_acts_once_in_companion(table, companion):
    changes = []
    table.observe(lambda change: (changes.append(change.new), 1 / 0), "blank")
    assert (companion("blank"), changes) == (424, [True])


def test_an_error_after_the_action_is_not_repeated_either(table, companion, monkeypatch):
    carry_out, done = buttons.carry_out, []
    monkeypatch.setattr(buttons, "carry_out", lambda *press: (done.append(carry_out(*press)), 1 / 0))
    assert (companion("blank"), done) == (424, [200])


def test_a_full_queue_turns_presses_away_for_good_but_never_the_blank(table, overlay, press, companion):
    waiting = overlay._server.presses._waiting
    with ThreadPoolExecutor(9) as pool, table._engine.lock:
        for risk in range(-4, 4):
            pool.submit(press, f"risk/{risk}")
        until(lambda: len(waiting) == 8)
        assert companion("undo") == 423
        cut = pool.submit(press, "blank/on")
        until(lambda: len(waiting) == 9)
    assert (cut.result(), table.blank) == (200, True)


def test_a_press_whose_connection_is_cut_does_not_act(table, overlay, press):
    presses = overlay._server.presses
    with ThreadPoolExecutor(1) as pool, table._engine.lock:
        pressing = pool.submit(press, "blank")
        until(lambda: presses._waiting)
        table.overlay(share=True)
    overlay._server.worker.submit(int).result()
    assert (isinstance(pressing.exception(), ConnectionError), table.blank) == (True, False)


def test_any_option_by_its_key(table, page, press):
    chase, hunt = table["Market chase"], table["Hunt on the docks"]
    chase.put_on_air()
    hunt.put_on_air(beside=True)
    chase.roll(risk=3, faces=[16])
    play_tied_round(hunt)
    assert [press("roll"), press("risk/1"), press("choose/fly")] == [409] * 3
    assert (press("choose/concede"), hunt.score) == (200, (0, 1))
    assert (press("choose/climb"), chase._scene.last.way.key) == (200, "climb")
    chase.play_again()
    assert (press("choose/+2"), chase._scene.last.risk) == (200, 2)


def test_closed_ways_keep_their_numbers_and_say_why(table, docks, page, press):
    with docks.open("a", encoding="utf-8") as file:
        file.write('\n[rules.skills]\nclimbing = "needs-training"\n')
    Table.open(docks)
    chase = table["Market chase"]
    table.change_character(chase.choice.who, skills={"climbing": None})
    chase.put_on_air()
    chase.roll(risk=3, faces=[19])
    assert chase.choice.options == ("squeeze", "house", "hide")
    assert press("way/1") == 409
    assert "climbing" in page.notices["action"].lower()
    assert (press("way/3"), chase._scene.last.way.key) == (200, "house")


@pytest.mark.parametrize("face", [1, 19])
def test_a_held_chase_is_not_passed_over_whatever_it_rolled(table, press, face):
    first = table["Market chase"]
    second = table.add_scene("Second", "chase", fugitive="Alice", pursuers={"Bruno": 9}, terrain="street")
    first.put_on_air()
    second.put_on_air(beside=True)
    first.roll(faces=[face], hold=True)
    second.roll(faces=[12])
    assert [press("way/1"), second.turns] == [409, 0]


def test_roll_passes_a_story_by_and_does_not_end_a_fighters_turn(table, press):
    table.add_scene("Talk", "story").put_on_air()
    table["The drop"].put_on_air(beside=True)
    assert (press("roll"), len(table.log())) == (200, 1)
    fight = table.add_scene("Brawl", "fight", fighters=["Alice", "Bob"])
    fight.put_on_air()
    assert [press("roll"), fight.choice.who, press("choose/next"), fight.choice.who] == [409, "Alice", 200, "Bob"]
