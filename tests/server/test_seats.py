"""Seats on players' phones. Every listener here is on loopback alone."""

import json
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
import websocket

from rollcast import Character, Refused, Table
from rollcast.files import config
from support.evening import Page, block, journal_of, play_tied_round, request, saved, until
from support.pictures import noise, opened

HUNT = "Hunt on the docks"


@pytest.fixture
def seats(table):
    return table.seats(port=0, share=False)


@pytest.fixture
def sarka(table, seats, phone):
    table["Market chase"].put_on_air()
    return phone(seats.url("Šárka"))


def keys(phone):
    return [option["key"] for choice in phone.current()["choices"] for option in choice["options"]]


def test_a_player_plays_their_own_turn_and_the_log_says_so(docks, table, seats, sarka, phone, page):
    alice, chase = phone(seats.url("Alice"), "fr"), table["Market chase"]
    assert (keys(sarka), keys(alice)) == ([str(risk) for risk in range(-5, 6)], [])
    assert sarka.view["audience"] == table.audience()
    assert (alice.view["audience"]["language"], alice.view["sheet"]["pools"][0]["name"]) == ("fr", "Points de vie")
    rows = {row["name"]: (row["connected"], row["waitedFor"]) for row in page.view["seats"]}
    assert rows == {"Šárka": (True, True), "Alice": (True, False), "Bob": (False, False)}
    chase.roll(risk=3, faces=[16])  # the GM can always act in their place
    chase.odds()
    until(lambda: sarka.current()["choices"][0]["options"][0]["odds"])
    assert (keys(sarka), sarka.choose("climb"), chase.turns) == (["run", "climb"], None, 1)
    assert "Šárka's phone" in page.view["log"]["entries"][0]["details"][-1]
    assert json.loads(journal_of(docks).read_bytes().splitlines()[-1])["actor"] == "seat:šárka"


def test_a_way_says_what_it_takes_as_far_as_that_is_on_air(table, sarka, phone):
    def notes(options):
        return {each["key"]: each["note"] for each in options}

    chase = table["Market chase"]
    chase.roll(risk=3, faces=[16])
    (choice,) = sarka.current()["choices"]
    assert (notes(choice["options"])["climb"], choice["chanceOf"]) == ("Climbing vs 15", "Chance to escape")
    table.vote()
    assert notes(phone(table.voters.phones(), hello={"voter": "phone-one"}).view["vote"]["options"]) == notes(
        choice["options"]
    )
    chase.play_again()
    chase.secret = True
    chase.put_on_air()
    chase.roll(risk=5, faces=[20])
    assert notes(sarka.current()["choices"][0]["options"])["climb"] == "Climbing · ends the chase"


def test_a_picture_comes_in_parts_and_only_while_the_view_names_it(docks, table, sarka):
    (docks.parent / "map.png").write_bytes(noise((300, 200)))
    table.show_card("Map", image="map.png")
    picture = until(lambda: sarka.current()["audience"]["card"]["picture"])
    assert "base64" not in json.dumps(sarka.received)
    assert len(sarka.part(picture)["data"]) < sarka.sizes[picture]
    assert opened(sarka.download()[picture]).size == (300, 200)
    assert [sarka.part(picture, start) for start in (-1, 10**9, "0", None)] == [None] * 4
    table.hide_card()
    assert (sarka.choose("0"), sarka.part(picture)) == (None, None)


def test_a_double_tap_acts_once(table, sarka):
    token = sarka.view["choices"][0]["token"]
    assert sarka.ask(token=token, key="-5") is None
    assert "moved on" in sarka.ask(token=token, key="-5")
    assert len(table._engine.history.log) == 1


def test_a_seat_types_only_its_own_dice_and_only_if_allowed(table, seats, sarka, phone, page):
    chase, hunt = table["Market chase"], table[HUNT]
    assert "Only the GM" in sarka.choose("0", faces=["20"])
    page.do("set_stage", {"seat_dice": True})
    assert "1 to 20" in sarka.choose("3", faces=["21"])
    assert (sarka.choose("3", faces=["16"]), chase.obstacle) == (None, "Fence")
    assert [die["owner"] for die in sarka.current()["choices"][0]["options"][1]["dice"]] == ["Šárka"] * 2
    for faces in ([6, 6, 1, 1], {"faces": [6, 6]}, "66", [[6], 6]):
        assert sarka.choose("climb", faces=faces)
    assert sarka.choose("climb", faces=[3, 4]) is None
    step = table._engine.history.log[-1].event
    assert (step.faces["faces"][:2], step.drawn) == ([3, 4], [2, 3])
    hunt.change(hunters=["Cécil"], quarry=["Alice"], stays=[])
    hunt.put_on_air()
    assert phone(seats.url("Alice")).choose("roll", faces=[10, 20, 3]) is None
    assert table._engine.history.log[-1].event.faces["faces"][2:] == [10, 20, 3]


def test_a_seat_is_never_told_why_the_game_refused(table, seats, phone, page):
    door = table["The vault door"]
    door.put_on_air()
    sarka = phone(seats.url("Šárka"))
    before = sarka.view
    door.difficulty = "impossible"
    assert sarka.current() == before
    assert "mpossible" not in sarka.choose("roll")
    assert "mpossible" in page.notices["seats"]


def test_hold_keeps_a_players_own_roll_from_their_phone(table, sarka, page):
    before = sarka.view["audience"]["scenes"][0]["step"]
    page.do("set_stage", {"hold": True})
    assert sarka.choose("5") is None
    assert (sarka.view["choices"], sarka.view["audience"]["scenes"][0]["step"]) == ([], before)
    assert table["Market chase"].held


@pytest.mark.parametrize(
    "message",
    [
        {"do": "undo"},
        {"verb": "roll", "scene": "market chase"},
        {"token": None, "key": "0"},
        {"token": {"a": 1}, "key": ["0"]},
        {"token": "OWN", "key": "reveal"},
        {"token": "OWN", "key": None},
        {"token": "OWN", "key": "0", "hold": True},
        {"token": "OWN", "key": "0", "args": {"risk": 9}},
    ],
)
def test_a_seat_gives_no_command(table, sarka, message):
    token = sarka.view["choices"][0]["token"]
    assert sarka.ask(**{key: token if value == "OWN" else value for key, value in message.items()})
    assert table._engine.history.log == []


def test_another_players_token_is_of_no_use(table, seats, sarka, phone):
    assert phone(seats.url("Alice")).ask(token=sarka.view["choices"][0]["token"], key="0")
    assert table._engine.history.log == []


def test_a_wrong_or_revoked_key_gets_nothing_also_after_a_restart(docks, table, seats, sarka, phone):
    old, alice = seats.url("Šárka"), seats.url("Alice")
    seats.revoke("Šárka")
    assert sarka.hung_up()
    assert "ask" in sarka.refused.lower()
    table.close()
    with Table.open(docks) as again:
        assert again.seats(share=False).url("Alice") == alice
        base = old.partition("#")[0]
        for url in (old, base, f"{base}#{'x' * 22}", f"{base}#é", alice[:-1]):
            assert phone(url).view is None
        assert phone(again.seats(share=False).url("Šárka")).view["sheet"]["name"] == "Šárka"


def test_a_seat_follows_its_character_through_a_rename_and_a_new_game(docks, table, seats, phone):
    url = seats.url("Alice")
    alice = phone(url)
    saved(docks, ('"Alice"', '"Alicia"'))
    assert (alice.current()["sheet"]["name"], seats.url("Alicia")) == ("Alicia", url)
    table.new_game()
    assert phone(url).view["sheet"]["name"] == "Alicia"
    table.change_character("Alicia", player=False)
    table.add_character(Character("Alice", player=True))
    assert (phone(url).view, seats.url("Alice") == url) == (None, False)


def test_a_new_game_writes_no_keys_for_a_table_that_never_had_seats(table):
    table.roll("1d6")
    table.new_game()
    assert [*config.folder().glob("seats*")] == []


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("in_file", [False, True])
def test_a_link_never_opens_whoever_took_its_name(docks, table, seats, phone, in_file, closed):
    keys = [seats.url(name).partition("#")[2] for name in ("Alice", "Bob")]
    for old, new in (("Alice", "Alicia"), ("Bob", "Alice")):
        if in_file:
            saved(docks, (f'"{old}"', f'"{new}"'), (f'name = "{new}"', f'name = "{new}"\nwas = "{old}"'))
        else:
            table.change_character(old, name=new)
    if closed:
        seats.close()
    table.new_game()
    table.close()
    with Table.open(docks) as again:
        address = again.seats(port=0, share=False).url("Šárka").partition("#")[0]
        opened = [phone(f"{address}#{key}").view["sheet"]["name"] for key in keys]
    assert opened == (["Alicia", "Alice"] if in_file else ["Alice", "Bob"])


@pytest.mark.parametrize("between_runs", [False, True])
def test_the_gm_is_asked_about_a_seated_player_who_was_renamed_and_edited(docks, table, seats, between_runs):
    key = seats.url("Bob").partition("#")[2]
    if between_runs:
        table.close()
    with saved(docks, ('"Bob"', '"Rob"'), ('name = "Rob"', 'name = "Rob"\npace = 31')) as table:
        (question,) = (page := Page(table)).view["questions"]
        page.do("identify", question["answers"][0]["args"])
        assert table.seats(port=0, share=False).url("Rob").endswith(key)


def test_a_newcomer_with_the_same_values_does_not_get_the_seat(docks, table, seats, phone):
    url, bob = seats.url("Bob"), block(docks, "Bob")
    saved(docks, (bob, "#cut\n"), (', "Bob"', ""))
    saved(docks, ("#cut\n", bob.replace("Bob", "Zed")))
    assert (phone(url).view, seats.url("Zed") == url) == (None, False)


def test_seats_opened_on_the_dashboard_come_back_until_they_are_closed(docks, table, page, phone):
    assert page.view["seats"] is None
    page.do("open_seats", {"port": 0, "share": False})
    url = page.view["seats"][1]["url"]
    assert page.do("qr_code", {"url": url}).startswith("data:image/svg+xml")
    table[HUNT].put_on_air()
    play_tied_round(table[HUNT])
    table.close()
    with Table.open(docks) as again:
        assert (phone(url).choose("spend"), again.character("Alice").hp) == (None, 10)
        Page(again).do("close_seats")
    with Table.open(docks) as again:
        assert Page(again).view["seats"] is None


@pytest.mark.parametrize("junk", ["not json", "[1]", "[" * 1500, '"' + "x" * 3000 + '"', b"\0\1", "flood"])
def test_junk_and_floods_end_that_connection_alone(table, seats, sarka, phone, junk):
    other = phone(seats.url("Alice"))
    with suppress(OSError, websocket.WebSocketException):
        if junk == "flood":
            for _ in range(200):
                sarka.say({"token": "x", "key": "0"})
        else:
            sarka.socket.send_binary(junk) if isinstance(junk, bytes) else sarka.socket.send(junk)
    assert sarka.hung_up()
    assert len(sarka.received) < 100
    assert other.current()["sheet"]["name"] == "Alice"


def test_the_listener_has_no_other_route_and_a_get_tells_nothing(table, seats):
    overlay = table.overlay(port=0, actions=True)
    base = seats.url("Alice").partition("/#")[0]
    page = request(f"{base}/").body
    table[HUNT].put_on_air()
    assert request(f"{base}/").body == page
    assert all(request(f"{base}/{name}").status == 200 for name in ("phone.js", "phone.css"))
    paths = (urlsplit(overlay.url).path, f"{urlsplit(overlay.actions_url).path}/undo", "/static/overlay.js")
    assert [request(base + path).status for path in (*paths, "/overlay.js", "/../widget.js", "/api")] == [404] * 6
    assert request(f"{base}/", "POST", "{}").status == 405


def test_a_foreign_host_or_origin_is_refused(table, phone):
    url = table.seats(port=0, share=False).url("Alice")
    base = url.partition("#")[0]
    assert table.seats(share=False, public_url="https://Play.example:443/night/").url("Alice") == url.replace(
        base, "https://play.example/night/"
    )
    assert [request(base, Host=host).status for host in ("evil.example", "play.example")] == [403, 200]
    for host in (None, "play.example"):  # a proxy may pass the Host on, or not
        assert phone(url, origin="https://play.example", host=host).view
    for options in (
        {"origin": "https://evil.example"},
        {"origin": "null"},
        {"origin": "http://play.example", "host": "play.example"},
    ):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            phone(url, **options)


def test_limits_are_refused_clearly(table, seats, phone):
    for number in range(22):
        table.add_character(Character(f"P{number}", player=True))
    for who, words in (("P21", "24"), ("Bruno", "player"), ("Alise", "Alice")):
        with pytest.raises(Refused, match=words):
            seats.url(who)
    for options, words in (
        ({"public_url": "play.example"}, "https://"),
        ({"port": table.overlay(port=0)._server.port}, "in use"),
    ):
        with pytest.raises(Refused, match=words):
            table.seats(share=False, **options)
    first, *_ = [phone(seats.url("Alice")) for _ in range(5)]
    assert first.hung_up()


def test_no_key_is_in_a_repr_or_the_journal(docks, table, seats):
    url = seats.url("Alice")
    assert (
        url.partition("#")[2]
        not in f"{url!r} {seats!r} {table!r} {table.dashboard().get_state()} {journal_of(docks).read_text('utf-8')}"
    )
    seats.close()
    with pytest.raises(Refused, match="closed"):
        seats.url("Alice")


def test_each_player_makes_the_roll_that_the_gm_asked_of_everyone(table, seats, phone, page):
    alice, bob = phone(seats.url("Alice")), phone(seats.url("Bob"))
    page.do("ask_check", {"who": ["Alice", "Bob"], "value": "con", "visibility": "silent"})
    assert keys(alice) == []
    page.do("ask_check", {"who": ["Alice", "Bob"], "value": "con"})
    (choice,) = alice.current()["choices"]
    assert (choice["about"], choice["options"][0]["odds"]["chance"]) == ("Constitution", pytest.approx(0.55))
    assert [row["name"] for row in page.view["seats"] if row["waitedFor"]] == ["Alice", "Bob"]
    assert bob.ask(token=choice["token"], key="roll")
    assert (alice.choose("roll"), "roll" in keys(alice), keys(bob)) == (None, False, ["roll"])  # she may have a push
    page.do("answer_check", {"number": 2, "who": "Bob"}, faces={"faces": [10, 0]})
    assert (keys(bob), [row["who"] for row in table.log()]) == ([], ["Alice", "Bob"])
    page.do("ask_check", {"who": ["Alice"], "value": "con", "difficulty": "hard", "secret": True})
    assert alice.current()["choices"][0]["options"][0]["odds"] is None


def test_a_player_rolls_from_their_own_sheet_only_if_allowed(table, seats, phone, page):
    alice, sarka = phone(seats.url("Alice")), phone(seats.url("Šárka"))
    page.do("set_stage", {"seat_rolls": True, "seat_dice": True})
    token = alice.current()["choices"][0]["token"]
    assert {line["key"] for line in sarka.current()["sheet"]["values"]} - {""} == set(keys(sarka))
    assert (alice.choose("d100-con", faces=[40, 2]), sarka.choose("2d6-climbing", faces=[3, 4])) == (None, None)
    assert [(row["who"], row["label"], row["total"], row["outcome"]) for row in table.log()] == [
        ("Alice", "Constitution", 42, "pass"),
        ("Šárka", "Climbing", 15, None),
    ]
    assert alice.ask(token=token, key="d100-con")
    token = alice.current()["choices"][0]["token"]
    page.do("set_stage", {"seat_rolls": False})
    assert (bool(alice.ask(token=token, key="d100-con")), len(table.log())) == (True, 2)
