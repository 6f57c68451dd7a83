import json
import logging
import time
from itertools import pairwise

import pytest

from rollcast import Refused, Table
from rollcast.files import config
from rollcast.server.chat.link import LONGEST_WAIT, wait_after
from rollcast.server.chat.twitch import Twitch
from rollcast.server.chat.youtube import YouTube
from support.chats import KEY, VIDEO, TwitchServer, YouTubeServer, chat_line
from support.evening import Page, journal_of, until


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr("rollcast.server.chat.link.FIRST_WAIT", 0.02)
    monkeypatch.setattr("rollcast.server.chat.youtube.LEAST_INTERVAL", 0.01)


@pytest.fixture
def twitch():
    with TwitchServer() as server:
        yield server


@pytest.fixture
def youtube():
    with YouTubeServer() as server:
        yield server


def reaches(table, service, state):
    until(lambda: table.voters.status[service] == state)


@pytest.mark.parametrize("service", [Twitch, YouTube])
def test_tests_have_no_default_address(service):
    with pytest.raises(Refused, match="ROLLCAST_"):
        service.address_from(None)  # this only reads a setting


def test_twitch_is_read_as_a_guest_and_its_pings_are_answered(table, chase, twitch):
    table.voters.twitch(" https://www.twitch.tv/Night?x=1", address=twitch.address)
    reaches(table, "twitch", "connected")
    assert [line.split()[0] for line in twitch.heard] == ["CAP", "NICK", "JOIN"]
    vote = table.vote()
    twitch.send(chat_line(1, "+1"), chat_line(2, "!3"), chat_line(1, "3"), chat_line(3, "3", "elsewhere"))
    twitch.send("", "@broken", chat_line(4, "RECONNECT"), chat_line(5, f"hi\u2028{chat_line(6, '5')}"))
    twitch.send("PING :tmi.twitch.tv")
    until(lambda: "PONG :tmi.twitch.tv" in twitch.heard)
    assert (vote.counts["3"], sum(vote.counts.values()), len(twitch.sockets)) == (2, 2, 1)


def test_twitch_is_joined_again_after_a_reconnect_or_a_drop_and_the_vote_goes_on(table, chase, twitch):
    table.voters.twitch("night", address=twitch.address)
    vote, revision = table.vote(), table._engine.revision
    for joins, cut in enumerate((lambda: twitch.send(":tmi.twitch.tv RECONNECT"), twitch.hang_up, lambda: None), 1):
        until(lambda joins=joins: twitch.heard.count("JOIN #night") == joins)
        twitch.send(chat_line(joins, "2"))
        until(lambda joins=joins: vote.counts["2"] == joins)
        cut()
    assert (vote.state, table._engine.revision) == ("open", revision)
    table.close()
    until(lambda: twitch.sockets[-1].ws_connection is None)


def test_the_wait_between_tries_doubles_up_to_a_limit():
    waits = [wait_after(failures) for failures in range(10)]
    assert all(later > 1.5 * sooner for sooner, later in pairwise(waits)) and wait_after(9999) <= LONGEST_WAIT


def test_a_silent_twitch_and_an_unknown_channel_are_noticed(table, page, twitch, monkeypatch):
    monkeypatch.setattr("rollcast.server.chat.twitch.PATIENCE", 0.2)
    twitch.answers_pings = False
    table.voters.twitch("night", address=twitch.address)
    until(lambda: "PING :rollcast" in twitch.heard and len(twitch.sockets) > 1)
    table.voters.twitch("nigth", address=twitch.address)
    page.wait(lambda view: "spelling" in (view["voting"]["twitch"]["problem"] or ""))


def test_a_chat_that_was_connected_by_a_click_is_back_after_a_restart(docks, twitch, monkeypatch):
    monkeypatch.setenv("ROLLCAST_TWITCH_ADDRESS", twitch.address)
    with Table.open(docks) as table:
        assert "not a Twitch" in Page(table).ask("connect_chat", {"service": "twitch", "source": "a\r\nb"})["error"]
        Page(table).do("connect_chat", {"service": "twitch", "source": "#night"})
    with Table.open(docks) as table:
        reaches(table, "twitch", "connected")
        table.voters.close()
    with Table.open(docks) as table:
        assert table.voters.status == {}


def test_youtube_skips_the_history_obeys_the_interval_and_rests_between_votes(table, chase, youtube):
    youtube.say("early", "5")
    table.voters.youtube(f"https://youtu.be/{VIDEO}?si=1", key=KEY, address=youtube.address)
    reaches(table, "youtube", "connected")
    assert youtube.polls == []
    vote = table.vote()
    until(lambda: len(youtube.polls) > 1)
    youtube.errors += [(503, "backendError"), (403, "rateLimitExceeded")]
    youtube.messages.append({"snippet": {"type": "superStickerEvent", "authorChannelId": "b"}})
    for user, message in (("a", "1"), ("b", "2"), ("a", "+2")):
        youtube.say(user, message)
    until(lambda: vote.counts["2"] == 2 and not youtube.errors)
    assert sum(vote.counts.values()) == 2
    assert min(later - sooner for sooner, later in pairwise(youtube.polls)) >= 0.059
    vote.close()
    until(lambda: table._voting.chats["youtube"]._page is None and time.monotonic() > youtube.polls[-1] + 0.2)
    youtube.say("between", "5")
    polls, vote = len(youtube.polls), table.vote()
    until(lambda: len(youtube.polls) > polls + 1)
    assert sum(vote.counts.values()) == 0


@pytest.mark.parametrize(
    ("error", "told"),
    [((403, "quotaExceeded"), "quota"), ((403, "liveChatEnded"), "ended"), ((400, "keyInvalid"), "refused your key")],
)
def test_youtubes_refusal_is_reported_and_its_key_is_nowhere(table, chase, page, youtube, docks, caplog, error, told):
    caplog.set_level(logging.DEBUG)
    table.voters.youtube(f"youtube.com/watch?t=1&v={VIDEO}", key=KEY, address=youtube.address)
    reaches(table, "youtube", "connected")
    youtube.errors.append(error)
    vote = table.vote()
    assert told in until(lambda: page.notices.get("youtube"))
    assert (table.voters.status, vote.state, len(youtube.polls)) == ({"youtube": "stopped"}, "open", 1)
    said = (
        page.messages,
        youtube.requests,
        caplog.text,
        repr(table),
        repr(table.voters),
        journal_of(docks).read_text(encoding="utf-8"),
    )
    assert KEY not in json.dumps(said)
    assert [file.name for file in config.folder().iterdir() if KEY.encode() in file.read_bytes()] == ["youtube.key"]


def test_bad_youtube_input_is_refused_without_being_quoted(table, page, youtube):
    for video, key, told in (
        (VIDEO, None, "needs your API key"),
        (KEY, KEY, "not a YouTube"),
        (VIDEO, KEY + "é", "API"),
    ):
        with pytest.raises(Refused, match=told) as refusal:
            table.voters.youtube(video, key=key, address=youtube.address)
        assert KEY not in str(refusal.value)
    table.voters.youtube("x" * 11, key=KEY, address=youtube.address)
    assert "no live stream" in until(lambda: page.notices.get("youtube"))
    page.do("forget_youtube_key")
    assert not page.view["voting"]["hasKey"] and not (config.folder() / "youtube.key").exists()
