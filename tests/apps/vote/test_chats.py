import json
import logging
import shutil
import ssl
import subprocess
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


@pytest.mark.parametrize(
    "given",
    [
        "twitch.tv/moderator/night",
        "https://www.twitch.tv/popout/moderator/Night/chat",
        "https://www.twitch.tv/popout/night/chat?popout=",
        "https://www.twitch.tv/embed/night/chat?parent=example.org",
        "https://dashboard.twitch.tv/u/night/stream-manager",
        "https://player.twitch.tv/?parent=example.org&channel=night&muted=true",
        "m.twitch.tv/night/videos",
    ],
)
def test_a_channel_is_found_in_any_of_its_addresses(table, twitch, given):
    assert Twitch(table._engine, given, twitch.address).source == "night"


@pytest.mark.parametrize(
    "given", ["twitch.tv/moderator/", "twitch.tv/videos/123", "clips.twitch.tv/ShyOwl", "twitch.tv"]
)
def test_a_page_that_names_no_channel_is_refused(table, twitch, given):
    with pytest.raises(Refused, match="not a Twitch channel"):
        Twitch(table._engine, given, twitch.address)


def test_twitchs_replies_and_emotes_do_not_spoil_a_vote(table, chase, twitch):
    table.voters.twitch("night", address=twitch.address)
    reaches(table, "twitch", "connected")
    vote = table.vote()
    emotes = {
        "@Viewer9 3": "",
        "3 Kappa": "25:2-6",
        "🎲 Kappa 3 Kappa owlHi": "25:2-6,10-14/emotesv2_7a:16-20",
        "@Viewer9 3 Kappa": "25:11-15",
        "\x01ACTION 3 Kappa\x01": "25:2-6",
        "2 Kappa": "",  # with no tag it is a word like any other
        "<3": "9:0-1",
    }
    twitch.send(*(chat_line(user, said, emotes=emotes[said]) for user, said in enumerate(emotes)), "PING :done")
    until(lambda: "PONG :done" in twitch.heard)
    assert (vote.counts["3"], sum(vote.counts.values())) == (5, 5)


def test_the_gm_is_warned_for_as_long_as_a_mode_keeps_viewers_from_voting(table, page, twitch):
    table.voters.twitch("night", address=twitch.address)
    reaches(table, "twitch", "connected")
    for step, (change, warning) in enumerate(
        [
            ("emote-only=1;followers-only=0;subs-only=1", "/emoteonlyoff"),
            ("slow=10", "/emoteonlyoff"),
            ("emote-only=0", "/subscribersoff"),
            ("subs-only=0", "/followersoff"),
        ]
    ):
        twitch.send(f"@room-id=7;{change} :tmi.twitch.tv ROOMSTATE #night", chat_line(1, "hi"), f"PING :{step}")
        until(lambda step=step: f"PONG :{step}" in twitch.heard)
        assert warning in page.view["voting"]["chats"]["twitch"]["problem"]
    twitch.send("@room-id=7;followers-only=-1 :tmi.twitch.tv ROOMSTATE #night")
    page.wait(
        lambda view: view["voting"]["chats"]["twitch"] == {"source": "night", "state": "connected", "problem": None}
    )


@pytest.mark.skipif(not shutil.which("openssl"), reason="This needs openssl.")
@pytest.mark.parametrize("service", ["twitch", "youtube"])
def test_an_untrusted_certificate_is_named_and_certifis_roots_are_trusted(table, page, tmp_path, monkeypatch, service):
    made = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
    named = "-subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *made.split(), *named.split()], cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    stand_in, source, key = (TwitchServer, "night", None) if service == "twitch" else (YouTubeServer, VIDEO, KEY)
    with stand_in(tls) as server:
        table._voting.connect(service, source, server.address, key)
        assert "certificate is not trusted (self" in until(lambda: page.view["voting"]["chats"][service]["problem"])
        monkeypatch.setattr("certifi.where", lambda: str(tmp_path / "cert.pem"))
        table._voting.connect(service, source, server.address)
        reaches(table, service, "connected")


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
    page.wait(lambda view: "spelling" in (view["voting"]["chats"]["twitch"]["problem"] or ""))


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


@pytest.mark.parametrize("clock_ahead", [0, 60, -3600])
@pytest.mark.parametrize("ending", ["its time is up", "Close now"])
def test_youtube_is_read_once_more_and_counts_what_was_said_in_time(
    table, chase, page, youtube, wait, ending, clock_ahead
):
    youtube.clock_ahead = clock_ahead
    table.voters.youtube(VIDEO, key=KEY, address=youtube.address)
    reaches(table, "youtube", "connected")
    youtube.answering.clear()
    vote = table.vote(seconds=9, grace=0, auto=True)
    vote._ballot.opened_at -= 9
    youtube.say("early", "5", later=-12)
    youtube.say("a", "1", later=-6)
    youtube.say("b", "@a 2 :face-blue-smiling:", later=-5)
    youtube.say("c", "2", later=-4, paid=True)
    assert vote.cast("elsewhere", "-1")
    page.do("close_vote") if ending == "Close now" else wait(vote, 9)
    youtube.say("b", "1", later=3)
    assert (vote.state, page.view["voting"]["counting"], vote.cast("late", "1")) == ("open", True, False)
    youtube.answering.set()
    until(lambda: wait(vote) or vote.state == "played")
    assert {key: count for key, count in vote.counts.items() if count} == {"-1": 1, "1": 1, "2": 2}


def test_a_program_that_closes_a_vote_has_youtubes_last_votes_even_after_a_failed_reading(table, chase, youtube):
    table.voters.youtube(VIDEO, key=KEY, address=youtube.address)
    vote = table.vote()
    until(lambda: len(youtube.polls) > 1)
    youtube.errors.append((503, "backendError"))
    youtube.say("a", "4")
    vote.close()
    assert vote.winner == "4"


def test_a_vote_does_not_wait_long_for_a_youtube_that_is_out_of_reach(table, chase, page, youtube, monkeypatch):
    monkeypatch.setattr("rollcast.server.chat.youtube._LAST_READING", 0.1)
    table.voters.youtube(VIDEO, key=KEY, address=youtube.address)
    reaches(table, "youtube", "connected")
    youtube.errors += [(503, "backendError")] * 99
    vote = table.vote()
    reaches(table, "youtube", "retrying")
    vote.cast("elsewhere", "1")
    vote.close()
    assert vote.winner == "1" and "not coming in" in page.view["voting"]["chats"]["youtube"]["problem"]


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
