"""Crowds and idlers at the phones' port. Each is bounded, on loopback, and at a table that the test has started."""

import json
import logging
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest
from websocket import ABNF

from rollcast import Lesson
from rollcast.server import connections, serving
from rollcast.server.phones import listener, voters
from support.evening import PATIENCE, request, until

WITH_FEW_FILES = """
import resource, sys
from rollcast import Table
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
table = Table.open(sys.argv[1])
table["Market chase"].put_on_air()
print(table.seats(0, share=False).url("Šárka"), table.voters.phones(), flush=True)
for _ in sys.stdin:
    print(table.roll("1d6", faces=[4]).total, flush=True)
"""


@pytest.fixture
def idle():
    """Opens a connection that says nothing."""
    with ExitStack() as stack:
        yield lambda url, source="127.0.0.1": stack.enter_context(
            socket.create_connection(("127.0.0.1", urlsplit(url).port), PATIENCE, (source, 0))
        )


def voter(phone, url, number):
    return phone(url, hello={"voter": f"phone-{number:04}"})


@pytest.mark.skipif(sys.platform == "win32", reason="its sockets don't count as open files")
@pytest.mark.parametrize("crowd", ["silent", "voters"])
def test_more_connections_than_open_files_stop_neither_the_gm_nor_a_player(docks, phone, idle, tmp_path, crowd):
    errors, pipes = tmp_path / "errors", {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        errors.open("w") as log,
        subprocess.Popen([sys.executable, "-c", WITH_FEW_FILES, docks], stderr=log, **pipes) as gm,
    ):
        seat, vote = gm.stdout.readline().split()
        early = phone(seat)
        for number in range(300):
            assert idle(seat) if crowd == "silent" else voter(phone, vote, number).view
        assert request(seat.partition("#")[0]).status == 200
        assert phone(seat).view and early.choose("0") is None
        print(file=gm.stdin, flush=True)
        assert gm.stdout.readline() == "4\n"
    assert errors.read_text() == ""


def test_whoever_shows_no_key_is_timed_out(table, phone, idle, monkeypatch):
    for module in (serving, listener):
        monkeypatch.setattr(module, "IDLE_SECONDS", 0.3)
    url = table.seats(0, share=False).url("Alice")
    silent, halfway, mute = idle(url), idle(url), phone(url, hello=False)
    halfway.sendall(b"GET / HTTP/1.1\r\nHost")
    assert (silent.recv(1), halfway.recv(1), mute.hung_up()) == (b"", b"", True)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
def test_one_device_pushes_out_only_itself(table, phone, idle, monkeypatch):
    monkeypatch.setattr(connections, "MOST_STRANGERS", 4)
    url = table.seats(0, share=False).url("Alice")
    slow = phone(url, hello=False)
    crowd = [idle(url, "127.0.0.2") for _ in range(12)]
    assert crowd[8].recv(1) == b""
    slow.say({"key": urlsplit(url).fragment})
    assert slow.read()["view"]["sheet"]["name"] == "Alice"


def test_phones_that_wait_for_a_rooms_code_make_way_for_a_learner(phone, monkeypatch):
    monkeypatch.setattr(connections, "MOST_STRANGERS", 2)
    url = Lesson("check").room(0, share=False).url
    first, *_ = [phone(url.partition("#")[0]) for _ in range(3)]
    assert first.hung_up() and first.refused is None  # so it comes back by itself
    assert phone(url, hello={"me": "x" * 20}).ask(join=True) is None


def test_a_crowd_at_the_overlay_does_not_push_obs_out(table, watch, idle, monkeypatch):
    monkeypatch.setattr(connections, "MOST_STRANGERS", 2)
    url = table.overlay(0).url
    obs = watch(url)
    obs.next()
    assert [idle(url) for _ in range(6)][3].recv(1) == b""
    table["The drop"].put_on_air()
    obs.reach(table.audience())


def test_a_connection_with_much_to_say_takes_turns_with_a_player(table, phone):
    url = table.seats(0, share=False).url("Alice")
    alice, chatty = phone(url), phone(url, hello=False)
    both_sent = threading.Barrier(2, timeout=PATIENCE)
    table._phone_server._listener.soon(lambda: (both_sent.wait(), both_sent.wait()))
    both_sent.wait()
    chatty.socket.sock.sendall(ABNF.create_frame("", ABNF.OPCODE_PONG).format() * 5000)
    chatty.say({"ping": True})
    for _ in range(2):
        alice.say({"ping": True})
    both_sent.wait()
    assert max(alice.read()["now"] for _ in range(2)) <= chatty.read()["now"]


def test_junk_is_not_logged_in_the_notebook(table, phone, idle, caplog):
    url = table.seats(0, share=False).url("Alice")
    head = f"HTTP/1.1\r\nHost: {urlsplit(url).netloc}\r\nConnection: close\r\n"
    for junk in (
        "\x16\x03\x01\x02\r\n\r\n",
        f"GET /%ff%00 {head}\r\n",
        f"GET /socket {head}Upgrade: websocket\r\n\r\n",
        f"GET / {head}X: {'x' * 70_000}\r\n\r\n",
        f"POST / {head}Content-Length: 9999999\r\n\r\n",
        f"POST / {head}Content-Type: multipart/form-data\r\nContent-Length: 1\r\n\r\nx",
    ):
        with suppress(ConnectionError):
            (connection := idle(url)).sendall(junk.encode())
            while connection.recv(4096):
                pass
    for hello in ({"language": []}, {"language": {}}, {"key": ["x"]}, {"key": "\ud800"}):
        assert phone(url + "x", hello=hello).refused
    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING] == []


def test_silent_voters_make_way_before_one_who_voted(table, phone, monkeypatch):
    monkeypatch.setattr(voters, "MOST_PHONES", 3)
    url = table.voters.phones(0, share=False)
    table["Market chase"].put_on_air()
    vote, keen = table.vote(), voter(phone, url, 0)
    assert keen.ask(token=keen.view["token"], key="2") is None
    first, *_, last = [voter(phone, url, number) for number in range(1, 8)]
    assert first.hung_up() and "made way" in first.refused and not first.received[-1]["retry"]
    assert [each.ask(token=each.view["token"], key="3") for each in (keen, last)] == [None, None]
    assert vote.counts["3"] == 2


def test_a_voter_who_made_way_keeps_their_vote(table, phone, monkeypatch):
    monkeypatch.setattr(voters, "MOST_PHONES", 1)
    url = table.voters.phones(0, share=False)
    table["Market chase"].put_on_air()
    vote, first = table.vote(), voter(phone, url, 1)
    first.ask(token=first.view["token"], key="2")
    assert voter(phone, url, 2).view and first.hung_up()
    assert (voter(phone, url, 1).view["mine"], vote.counts["2"]) == ("2", 1)


def test_voters_and_strangers_never_take_the_games_lock(table, page, phone):
    table.seats(0, share=False)
    url = table.voters.phones()
    with table._engine.lock:
        assert voter(phone, url, 1).view and phone(url + "x").refused
    until(lambda: page.view["voting"]["connected"] == 1)


def test_what_a_phone_says_after_it_was_cut_off_is_not_heard(table, phone, monkeypatch):
    monkeypatch.setattr(voters, "MOST_PHONES", 2)
    url = table.voters.phones(0, share=False)
    first, cut_off = voter(phone, url, 1), phone(url, hello=False)
    messages = "junk", json.dumps({"key": urlsplit(url).fragment, "voter": "phone-0002"})
    cut_off.socket.sock.sendall(b"".join(ABNF.create_frame(each, ABNF.OPCODE_TEXT).format() for each in messages))
    assert cut_off.hung_up() and voter(phone, url, 3).view
    assert first.current() and not first.refused
