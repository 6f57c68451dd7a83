"""What differs on Windows and macOS, played by stand-ins. Nothing here connects to any address but loopback."""

import socket
import sys
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
import pytest
import websocket

from rollcast import Refused
from rollcast.files import config
from support.evening import PATIENCE, request


@pytest.fixture
def adapters(monkeypatch):
    def plug_in(*named):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in named]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return plug_in


@pytest.mark.skipif(sys.platform != "linux", reason="it imitates the others")
@pytest.mark.parametrize(("first", "share"), [("0.0.0.0", False), ("127.0.0.1", True)])
def test_a_port_is_in_use_even_where_the_system_would_bind_it_twice(table, monkeypatch, first, share):
    bind = socket.socket.bind

    def as_on_windows(self, address):
        bind(self, (address[0].replace("0.0.0.0", "127.0.0.2"), address[1]))

    monkeypatch.setattr(socket.socket, "bind", as_on_windows)
    with socket.create_server((first, 0)) as other_game:
        port = other_game.getsockname()[1]
        with pytest.raises(Refused, match="in use"):
            table.overlay(port, share=share)
    assert urlsplit(table.overlay(port, share=share).url).port == port


@pytest.mark.parametrize(
    "decoy",
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
        ("Bluetooth Device", "169.254.3.4"),
        ("docker0", "172.17.0.1"),
        ("utun3", "10.8.0.2"),
    ],
)
def test_the_shared_address_is_that_of_the_rooms_network(table, page, adapters, decoy):
    adapters(("lo", "127.0.0.1"), decoy, ("Wi-Fi", ("fe80::1", 0, 2)), ("Wi-Fi", "10.0.0.7"))
    overlay = table.overlay(port=0, share=True)
    assert overlay.share_url == overlay.url.replace("127.0.0.1", "10.0.0.7")
    (other,) = page.view["address"]["otherShares"]
    assert other["url"] == overlay.url.replace("127.0.0.1", decoy[1])
    assert other["name"][:16] == decoy[0][:16] and len(other["name"]) <= 28
    assert overlay.share_url in config.read("overlay-second-pc.html")


def test_the_shared_address_follows_the_network(table, adapters, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Laptop.home")
    adapters(("lo", "127.0.0.1"))
    assert urlsplit(table.overlay(port=0, share=True).share_url).hostname == "laptop.local"
    adapters(("en0", "192.168.1.20"))
    assert urlsplit(table.overlay().share_url).hostname == "192.168.1.20"


def test_the_launchers_socket_needs_the_key_and_tells_nothing_of_the_game(table, overlay):
    table["The drop"].put_on_air()
    probe = websocket.create_connection(f"ws{overlay.url[4:]}/ready", origin="http://absolute", timeout=PATIENCE)
    frame = probe.recv_frame()
    probe.shutdown()
    assert (frame.opcode, frame.data[2:], overlay._server.sockets) == (websocket.ABNF.OPCODE_CLOSE, b"rollcast", {})
    assert request(f"{overlay.url}x/ready").status == 404


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_the_launchers_path_is_where_the_file_really_is(table, tmp_path, monkeypatch):
    (tmp_path / "LocalCache").mkdir()
    (tmp_path / "Local").symlink_to("LocalCache")
    monkeypatch.setenv("ROLLCAST_CONFIG_DIR", str(tmp_path / "Local" / "rollcast"))
    assert table.overlay(port=0).launcher == tmp_path.resolve() / "LocalCache" / "rollcast" / "overlay.html"


def test_uv_copies_files_since_onedrive_refuses_hard_links():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
    assert project["tool"]["uv"]["link-mode"] == "copy"


def test_opening_the_seats_again_takes_up_the_network_that_the_laptop_has_joined(table, adapters):
    adapters(("Wi-Fi", "10.0.0.7"))
    at_home = table.seats(port=0).url("Alice")
    adapters(("Wi-Fi", "192.168.1.9"))
    assert table.seats().url("Alice") == at_home.replace("10.0.0.7", "192.168.1.9") != at_home


def test_seats_move_to_a_free_port_and_stay_where_they_are_at_a_taken_one(table, phone):
    first = table.seats(port=0, share=False).url("Alice")
    alice = phone(first)
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        port = other_program.getsockname()[1]
        with pytest.raises(Refused, match="in use"):
            table.seats(port, share=False)
        assert alice.current()["sheet"]["name"] == "Alice"
    moved = table.seats(port, share=False).url("Alice")
    assert alice.hung_up()
    assert (urlsplit(moved).port, phone(moved).view["sheet"]["name"]) == (port, "Alice")
