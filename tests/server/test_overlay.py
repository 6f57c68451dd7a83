import json
import os
import shutil
import socket
import stat
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import websocket
from IPython.lib.pretty import pretty

from rollcast import Refused, Table
from rollcast.files import config
from rollcast.server import listener as server
from rollcast.server.snapshot import Snapshot
from support.evening import PATIENCE, journal_of, request, until


def port_of(overlay):
    return urlsplit(overlay.url).port


def refusal_status(watch, url, **options):
    with pytest.raises(websocket.WebSocketBadStatusException) as refusal:
        watch(url, **options)
    return refusal.value.status_code


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        yield other_program.getsockname()[1]


def test_ten_viewers_get_exactly_the_audience_view_and_nothing_of_off_air_play(table, overlay, watch):
    viewers = [watch(overlay.url) for _ in range(10)]
    assert [viewer.next() for viewer in viewers] == [table.audience()] * 10
    table["The vault door"].roll()
    table["The drop"].put_on_air()
    assert [viewer.next() for viewer in viewers] == [table.audience()] * 10


def test_the_address_outlasts_a_restart_and_another_file(docks, table, page, watch):
    page.do("start_overlay", {"port": 0})
    url = page.view["address"]["url"]
    table["The drop"].put_on_air()
    table["The drop"].roll()
    frame = table.audience()
    table.close()
    with Table.open(docks) as again, Table.open(shutil.copy(docks, docks.with_name("heist.toml"))) as other:
        assert again.overlay().url == url
        assert again.overlay() is again.overlay()
        viewer = watch(url)
        assert viewer.next() == frame
        assert other.overlay().url == url
        assert viewer.next()["scenes"] == []


def test_a_taken_port_names_the_way_out(table, page, taken_port):
    config.save_port(taken_port)
    with pytest.raises(Refused, match=rf"Port {taken_port} is in use.*port=0"):
        table.overlay()
    assert "in use" in page.ask("start_overlay")["error"]
    page.do("start_overlay", {"port": 0})
    overlay = table.overlay()
    assert config.saved_port() == port_of(overlay) != taken_port
    assert "in use" in page.ask("start_overlay", {"port": taken_port})["error"]
    assert (request(overlay.url).status, config.saved_port()) == (200, port_of(overlay))


def test_a_port_chosen_in_python_is_not_remembered(overlay):
    assert config.saved_port() == config.USUAL_PORT


@pytest.mark.skipif(sys.platform == "win32", reason="the user's profile is private as a whole")
def test_all_that_holds_a_key_is_private(table, monkeypatch, tmp_path):
    monkeypatch.setenv("ROLLCAST_CONFIG_DIR", str(tmp_path / "new"))
    table.overlay(port=0, actions=True)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (config.folder(), *config.folder().iterdir())}
    assert modes == {"new": 0o700, "overlay.key": 0o600, "actions.key": 0o600, "overlay.html": 0o600}


@pytest.mark.parametrize("junk", [b"", b"short", b"\xff\xfe", b"../" * 20])
def test_a_spoilt_config_is_replaced(table, junk):
    for name in ("overlay.key", "port"):
        Path(os.environ["ROLLCAST_CONFIG_DIR"], name).write_bytes(junk)
    assert table.overlay(port=0).url.endswith(f"/{config.saved_key(config.OVERLAY_KEY)}")
    assert config.saved_port() == config.USUAL_PORT


def test_a_config_folder_that_cannot_be_written_keeps_nothing_off_air(docks, table, page, monkeypatch):
    monkeypatch.setenv("ROLLCAST_CONFIG_DIR", str(docks / "not a folder"))
    overlay = table.overlay(port=0)
    assert "after a restart" in page.notices["config"]
    assert "old one stays" in page.ask("rotate_key")["error"]
    assert (request(overlay.url).status, overlay.launcher) == (200, None)


def test_rotating_the_key_cuts_old_viewers_off_for_good(table, page, overlay, watch):
    old, viewer = overlay.url, watch(overlay.url)
    viewer.next()
    page.do("rotate_key")
    table["The drop"].put_on_air()
    assert viewer.rest() == []
    assert (request(old).status, refusal_status(watch, old)) == (404, 404)
    assert watch(overlay.url).next() == table.audience()
    assert page.view["address"]["url"] == overlay.url
    assert overlay.url in overlay.launcher.read_text(encoding="utf-8")
    assert overlay.url.endswith(config.saved_key(config.OVERLAY_KEY))


def test_the_launchers_probe_needs_the_key_but_no_particular_origin(overlay):
    assert request(f"{overlay.url}/ready.svg", Origin="http://absolute").status == 200
    assert request(f"{overlay.url}x/ready.svg").status == 404
    assert request(overlay.url, Sec_Fetch_Site="cross-site", Referer="http://absolute/").status == 200


def test_a_wrong_key_host_or_origin_gets_an_empty_refusal(overlay, watch, caplog):
    foreign = f"elsewhere.example:{port_of(overlay)}"
    replies = [request(f"{overlay.url}x"), request(f"{overlay.url}%C3%A9"), request(overlay.url, Host=foreign)]
    assert [(each.status, each.body) for each in replies] == [(404, b""), (404, b""), (403, b"")]
    assert refusal_status(watch, f"{overlay.url}x") == 404
    assert refusal_status(watch, overlay.url, host=foreign, origin=f"http://{foreign}") == 403
    for origin in (f"http://{foreign}", "null", "http://absolute", "http://127.0.0.1:1"):
        assert refusal_status(watch, overlay.url, origin=origin) == 403
    assert caplog.text == ""


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_sharing_is_opt_in_and_answers_only_to_this_machines_names(table, page, overlay, watch):
    url, port = overlay.url, port_of(overlay)
    own_name, own_address = f"{socket.gethostname()}:{port}", url.replace("127.0.0.1", "127.0.0.2")
    assert (overlay.share_url, request(url, Host=own_name).status) == (None, 403)
    page.do("start_overlay", {"share": True})
    shared = urlsplit(page.view["address"]["shareUrl"])
    assert (overlay.url, shared.path) == (url, urlsplit(url).path)
    assert (request(url, Host=own_name).status, request(own_address).status) == (200, 200)
    assert watch(url, host=shared.netloc, origin=f"http://{shared.netloc}").next() == table.audience()
    assert request(url, Host=f"elsewhere.example:{port}").status == 403
    assert table.overlay().share_url
    table.overlay(share=False)
    assert request(url, Host=own_name).status == 403
    with pytest.raises(ConnectionRefusedError):
        request(own_address)


def test_sharing_that_is_refused_leaves_the_overlay_running(table, overlay, watch, monkeypatch):
    bind = socket.create_server

    def loopback_only(address, **options):
        if address[0] != "127.0.0.1":
            raise OSError("forbidden")
        return bind(address, **options)

    monkeypatch.setattr(socket, "create_server", loopback_only)
    with pytest.raises(Refused, match="forbidden"):
        table.overlay(share=True)
    viewer = watch(overlay.url)
    table["The drop"].put_on_air()
    viewer.reach(table.audience())


def test_the_dashboard_shows_each_viewer_its_painting_and_its_error(table, page, overlay, watch):
    viewer = watch(overlay.url)
    viewer.next()
    viewer.say(hello={"width": 1920, "height": 1080, "obs": True})
    viewer.say(painted=1)
    shown = {"width": 1920, "height": 1080, "obs": True, "painted": True, "roll": False, "error": None}
    until(lambda: page.viewers == [shown])
    table["The drop"].put_on_air()
    until(lambda: page.viewers == [{**shown, "painted": False}])
    viewer.say(painted=2)
    viewer.say(error="x is\nundefined" + "!" * 2000)
    until(lambda: page.viewers == [{**shown, "error": "x is undefined".ljust(server.MOST_ERROR, "!")}])
    viewer.socket.shutdown()
    until(lambda: page.viewers == [])


def test_acknowledgements_are_gathered_before_the_dashboard_hears(table, page, watch, monkeypatch):
    monkeypatch.setattr(server, "_SETTLE", 3600)  # before the start, which already sets a count going
    overlay = table.overlay(port=0)
    viewers = [watch(overlay.url) for _ in range(5)]
    for _ in range(10):
        table.blank = not table.blank
        for viewer in viewers:
            viewer.next()
            viewer.say(painted=viewer.received)
    until(lambda: [each._painted for each in overlay._server.sockets] == [10] * 5)
    assert sum("address" in message["patch"]["some"] for message in page.messages[1:]) == 1  # the start


@pytest.fixture
def prompt(overlay, watch):
    """A viewer that has drawn all that it was sent, beside one that never says so."""
    watch(overlay.url).next()
    viewer = watch(overlay.url)
    viewer.next()
    viewer.say(drawn=1)
    until(lambda: [each.keeps_up for each in overlay._server.sockets] == [False, True])
    return viewer


@pytest.mark.parametrize("then", [lambda viewer: viewer.say(drawn=2), lambda viewer: viewer.socket.shutdown()])
def test_the_dashboard_waits_until_an_overlay_that_keeps_up_has_drawn_or_gone(table, page, prompt, monkeypatch, then):
    monkeypatch.setattr(server, "_HEAD_START", 2 * PATIENCE)
    with ThreadPoolExecutor(1) as pool:
        cut = pool.submit(setattr, table, "blank", True)
        assert prompt.next()["blank"]
        assert not wait([cut], 0.1).done
        assert not page.view["audience"]["blank"]
        then(prompt)
        cut.result(PATIENCE)
    assert page.view["audience"]["blank"]


def test_an_overlay_that_freezes_is_given_up_on_and_not_waited_for_again(table, page, prompt, monkeypatch):
    table.blank = True
    assert prompt.next()["blank"] and page.view["audience"]["blank"]
    monkeypatch.setattr(server, "_HEAD_START", 2 * PATIENCE)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(setattr, table, "blank", False).result(PATIENCE)
    assert not page.view["audience"]["blank"]


def test_nothing_that_a_viewer_says_can_act(docks, table, page, overlay, watch, caplog):
    before, viewer = journal_of(docks).read_bytes(), watch(overlay.url)
    viewer.next()
    for junk in ("", "[" * 9000, "9" * 9000, '{"hello":{"width":NaN,"height":1e999,"obs":1}}', '{"hello":[]}'):
        viewer.socket.send(junk)
    viewer.socket.send_binary(b'{"painted":1}')
    for painted in (True, 2, -1, "1", 1.0):
        viewer.say(painted=painted, drawn=painted, do="roll", scene="the drop", revision=table._engine.revision)
    viewer.say(error="last")
    shown = {"width": None, "height": None, "obs": False, "painted": False, "roll": False, "error": "last"}
    until(lambda: page.viewers == [shown])
    assert (journal_of(docks).read_bytes(), caplog.text) == (before, "")


def test_an_oversized_message_ends_only_its_own_connection(table, overlay, watch):
    loud, quiet = watch(overlay.url), watch(overlay.url)
    loud.next()
    loud.say(error="x" * overlay._server.MOST_BYTES)
    assert loud.rest() == []
    table["The drop"].put_on_air()
    quiet.reach(table.audience())


def test_a_viewer_that_never_reads_holds_one_snapshot_and_slows_nobody(table, overlay, watch):
    deaf, keen = watch(overlay.url, buffer=2048), watch(overlay.url)
    keen.next()
    for number in range(200):  # 20 MB, which is more than the system's buffers take
        overlay._server.publish(Snapshot(json.dumps([number, "x" * 100_000])))
        keen.socket.recv_frame()
    stream = next(iter(overlay._server.sockets)).ws_connection.stream
    assert 0 < len(stream._write_buffer) < 101_000
    table["The drop"].put_on_air()
    keen.reach(table.audience())
    deaf.reach(table.audience())
    assert deaf.received < 200


def test_a_viewer_that_pings_and_never_reads_is_dropped(overlay, watch):
    deaf = watch(overlay.url, buffer=2048)
    deaf.next()
    overlay._server.publish(Snapshot("x" * 20_000_000))
    until(lambda: next(iter(overlay._server.sockets))._writing)
    with suppress(ConnectionError):
        deaf.socket.ping()
    until(lambda: not overlay._server.sockets)


def test_viewers_are_limited(overlay, watch, monkeypatch):
    monkeypatch.setattr(server, "MOST_VIEWERS", 2)
    for _ in range(2):
        watch(overlay.url).next()
    assert refusal_status(watch, overlay.url) == 503


@pytest.mark.parametrize("name", ["url", "share_url", "actions_url"])
def test_an_address_is_masked_as_a_cells_value_and_whole_as_text(table, name):
    address = getattr(table.overlay(port=0, share=True, actions=True), name)
    key = config.saved_key(config.ACTIONS_KEY if name == "actions_url" else config.OVERLAY_KEY)
    assert key not in pretty(address) + pretty([address])
    assert f"{address}/roll".endswith(f"/{key}/roll")
