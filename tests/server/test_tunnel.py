"""The tunnel, with a script in place of cloudflared. It connects to nothing."""

import json
import os
import sys
from pathlib import Path

import pytest

from rollcast import Refused
from support.evening import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script")

ADDRESS = "INF |  Your quick Tunnel has been created!  |\nINF |  https://owl-moon.tunnel.example     |"
CONNECTED = "INF Registered tunnel connection connIndex=0 protocol=http2"
RETRYING = "INF Retrying connection in up to 2s connIndex=0"
# It logs what is added to a file, until another, called "exits", is there.
STAND_IN = """
import json, os, pathlib, sys, time
here = pathlib.Path(__file__).parent
(here / "run").write_text(json.dumps({"pid": os.getpid(), "args": sys.argv[1:], "env": list(os.environ)}))
with open(here / "log") as log:
    while True:
        last = (here / "exits").exists()
        print(log.read(), end="", file=sys.stderr, flush=True)
        sys.exit() if last else time.sleep(0.01)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch, page):
    (folder := tmp_path / "bin").mkdir()
    (folder / "cloudflared").write_text(f"#!{sys.executable}{STAND_IN}")
    (folder / "cloudflared").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))  # so that no real one can be found
    page.do("open_seats", {"port": 0, "share": False})
    return folder


def logs(folder, *lines):
    with (folder / "log").open("a") as log:
        log.write("".join(f"{line}\n" for line in lines))


def link(page):
    return page.view["seats"][0]["url"]


def test_it_runs_on_none_of_the_users_settings_and_stops_with_the_table(table, page, folder, monkeypatch):
    monkeypatch.setenv("TUNNEL_NAME", "my-own")
    logs(folder, ADDRESS, CONNECTED)
    local = link(page)
    page.do("set_tunnel", {"on": True})
    run = json.loads((folder / "run").read_text())
    given = dict(zip(run["args"], run["args"][1:], strict=False))
    assert link(page) == local.replace(given["--url"], "https://owl-moon.tunnel.example") != local
    assert given["--protocol"] == "http2" and "TUNNEL_NAME" not in run["env"]
    assert Path(given["--config"]).read_text(encoding="utf-8").splitlines()[1:] == ["no-autoupdate: true"]
    table.close()
    with pytest.raises(ProcessLookupError):
        os.kill(run["pid"], 0)


@pytest.mark.parametrize(
    ("lines", "exits", "told"),
    [
        (['failed to request quick Tunnel: Post "https://api.tunnel.example/tunnel"'], True, "no address.*to request"),
        ([ADDRESS, "ERR Unable to establish connection", RETRYING], True, "7844.*Unable to establish"),
        ([ADDRESS, "ERR Unable to establish connection", RETRYING], False, "cloudflared"),
    ],
)
def test_a_tunnel_that_does_not_connect_is_not_called_open(table, page, folder, monkeypatch, lines, exits, told):
    if exits:
        (folder / "exits").touch()
    else:
        monkeypatch.setattr("rollcast.server.phones.tunnel.PATIENCE", 0.5)
    logs(folder, *lines)
    local = link(page)
    with pytest.raises(Refused, match=told):
        table._phone_server.set_tunnel({"on": True})
    assert link(page) == local


def test_the_gm_is_told_while_it_is_down_and_when_it_ends(page, folder):
    logs(folder, ADDRESS, CONNECTED)
    local = link(page)
    page.do("set_tunnel", {"on": True})
    logs(folder, "INF Unregistered tunnel connection connIndex=0", RETRYING)
    assert "lost its connection" in until(lambda: page.notices.get("tunnel"))
    logs(folder, CONNECTED)
    until(lambda: "tunnel" not in page.notices)
    (folder / "exits").touch()
    assert "has stopped" in until(lambda: page.notices.get("tunnel")) and link(page) == local
