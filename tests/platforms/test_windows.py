"""What differs on Windows: files that others hold, names, sockets, and the console. It runs in Windows Python."""

import _winapi
import json
import locale
import os
import select
import shutil
import socket
import stat
import subprocess
import sys
import sysconfig
import threading
import time
import uuid
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import websocket

import rollcast
from rollcast import Refused, Table
from rollcast.files.disk import write_whole
from rollcast.files.examples import write_new
from rollcast.files.watcher import PERIOD
from support.evening import PATIENCE, Page, journal_of, request, state, until
from support.jupyter_lab import free_port, running_lab
from support.pictures import copy_sample

ROLLCAST = str(Path(sysconfig.get_path("scripts"), "rollcast.exe"))
SHARE_NOTHING, SHARE_READING = 0, 1
CZECH = "Přemysl Žďárský"


@contextmanager
def held(path, sharing):
    """As by a virus scanner, a sync client or Excel."""
    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@contextmanager
def held_for_a_moment(path, monkeypatch):
    """Until this thread first waits for it."""
    sleep, own = time.sleep, threading.current_thread()
    with ExitStack() as holding, monkeypatch.context() as patch:
        holding.enter_context(held(path, SHARE_READING))
        patch.setattr(
            "time.sleep", lambda pause: holding.close() if threading.current_thread() is own else sleep(pause)
        )
        yield


def names_in(folder):
    return sorted(each.name for each in folder.iterdir())


def run(*arguments, folder, **environment):
    pipes = {"stdin": subprocess.DEVNULL, "capture_output": True}
    return subprocess.run([ROLLCAST, *arguments], cwd=folder, env=os.environ | environment, timeout=PATIENCE, **pipes)


def test_this_is_the_installed_wheel_in_windows_python_with_a_code_page():
    assert (sys.platform, sys.flags.utf8_mode, locale.getencoding()) == ("win32", 0, "cp1252")
    assert Path(rollcast.__file__).is_relative_to(sysconfig.get_path("purelib"))


def test_a_roll_and_a_new_game_wait_for_a_scanner_that_holds_the_journal(docks, table, monkeypatch):
    with held_for_a_moment(journal_of(docks), monkeypatch):
        table["The drop"].roll(faces=[6, 6, 6, 6])
    assert table["The drop"].outcome == "pass"
    with held_for_a_moment(journal_of(docks), monkeypatch):
        assert b'"roll"' in table.new_game().read_bytes()


def test_a_journal_that_stays_held_refuses_rolls_but_not_the_blank_and_loses_nothing(docks, table):
    table["The drop"].put_on_air()
    with held(journal_of(docks), SHARE_READING):
        with pytest.raises(Refused, match="any program that has the file open"):
            table["The drop"].roll()
        table.blank = True
    table["The drop"].roll()
    before = state(table)
    table.close()
    with Table.open(docks) as again:
        assert (state(again), again.blank) == (before, True)


def test_a_save_that_a_sync_client_holds_is_taken_up_once_it_lets_go(docks, table, page):
    table._file._watcher.stop()
    time.sleep(PERIOD)
    docks.write_bytes(docks.read_bytes().replace(b"The crane", b"The mast"))
    with held(docks, SHARE_NOTHING):
        for _ in range(2):
            table._file._watcher.look()
        assert "locked" in page.notices["file"]
    table._file._watcher.look()
    assert ("The mast" in table, page.notices) == (True, {})


def test_a_file_is_replaced_once_its_reader_lets_go_and_else_left_whole(tmp_path, monkeypatch):
    file = tmp_path / "night.toml"
    file.write_bytes(b"old")
    with held_for_a_moment(file, monkeypatch):
        write_whole(file, b"new\n")
    with held(file, SHARE_READING), pytest.raises(PermissionError):
        write_whole(file, b"newer")
    assert (file.read_bytes(), names_in(tmp_path)) == (b"new\n", ["night.toml"])


def test_a_read_only_file_gathers_no_copies_beside_it(tmp_path):
    file = tmp_path / "night.journal.jsonl"
    file.write_bytes(b"old")
    file.chmod(stat.S_IREAD)
    with held(file, SHARE_READING), pytest.raises(PermissionError):  # Wine lets root replace a read-only file
        write_whole(file, b"new")
    assert names_in(tmp_path) == [file.name]


def test_every_spelling_of_a_path_is_one_game(docks, table, monkeypatch):
    monkeypatch.chdir(docks.parent)
    for spelling in (str(docks).upper(), docks.as_posix(), ".\\Docks.TOML", f"{docks.drive}docks.toml"):
        assert Table.open(spelling) is table, spelling
    assert len(list(docks.parent.glob("*.jsonl"))) == 1


def test_a_game_from_notepad_plays_in_a_folder_whose_name_is_outside_the_code_page(tmp_path):
    folder = tmp_path / f"{CZECH} 100% & co"
    folder.mkdir()
    file = copy_sample(folder)
    source = file.read_text(encoding="utf-8").replace('"portraits/alice.png"', "'.\\Portraits\\ALICE.png'")
    assert "ALICE" in source
    file.write_text(source, encoding="utf-8-sig", newline="\r\n")
    with Table.open(file) as table:
        table.show_card(image=str(folder / "portraits" / "bob.png").swapcase())
        table.check("Šárka", "climbing", "medium")
        assert table.audience()["card"]["picture"]
        assert Page(table).notices == {}
        table.carry_over(folder / "příští týden")
        before = state(table)
    assert b"\r" not in journal_of(file).read_bytes()
    with Table.open(file) as again, Table.open(folder / "příští týden.toml") as next_week:
        assert (state(again), next_week.characters) == (before, again.characters)


@pytest.mark.parametrize(
    "name", ["C:bob.png", "D:\\art\\bob.png", "\\bob.png", "bob.png:x", "nul", "con.png", "b?b.png"]
)
def test_a_picture_is_no_device_stream_or_file_of_another_drive(docks, name):
    shutil.copy(Path(__file__).parents[2] / "examples" / "portraits" / "bob.png", docks.parent)
    docks.write_bytes(docks.read_bytes().replace(b'name = "Bob"', f"name = \"Bob\"\nportrait = '{name}'".encode()))
    with Table.open(docks) as table:
        (notice,) = Page(table).notices.values()
        assert "not inside" in notice or "no such file" in notice


@pytest.mark.parametrize("name", ["Episode 2: the bridge", "Who did it?", "nul", "Aux"])
def test_a_name_that_windows_does_not_allow_is_refused_and_leaves_no_file(docks, table, name):
    table.verifiable.start()
    table.verifiable.enter_phrase("owl")
    table.verifiable.reveal()
    before = names_in(docks.parent)
    for write in (table.verifiable.export, table.carry_over, lambda path: write_new(path, "version = 1")):
        with pytest.raises(Refused, match="Windows does not allow"):
            write(docks.with_name(f"{name}.toml"))
    assert names_in(docks.parent) == before


def test_a_port_that_another_program_listens_on_is_refused_and_a_closed_one_is_free_at_once(table):
    with socket.socket() as other:
        other.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        other.bind(("127.0.0.1", 0))
        other.listen()
        port = other.getsockname()[1]
        with pytest.raises(Refused, match="in use"):
            table.overlay(port)
    for _ in range(2):
        overlay = table.overlay(port)
        assert request(overlay.url, Connection="close").status == 200
        overlay.close()


def test_a_seat_plays_among_more_connections_than_select_takes(table, phone, monkeypatch):
    roomier = select.select

    def as_from_python_org(*lists):
        """conda-forge's Python is built to take more."""
        if max(map(len, lists[:3])) > 512:
            raise ValueError("too many file descriptors in select()")
        return roomier(*lists)

    monkeypatch.setattr(select, "select", as_from_python_org)
    seats = table.seats(port=0, share=False)
    first = phone(seats.url("Alice"))
    with ExitStack() as crowd:
        for _ in range(600):  # a phone that loads the page opens up to six
            crowd.enter_context(socket.create_connection(("127.0.0.1", urlsplit(seats.url("Alice")).port), PATIENCE))
        last = phone(seats.url("Šárka"))
        table["The drop"].put_on_air()
        before = first.current()
        assert last.choose("roll") is None
        assert first.current() != before
    until(lambda: table["The drop"].state.last)


@pytest.fixture
def czech_game(docks):
    docks.write_bytes(
        docks.read_bytes().replace(b'"Bruno"', f'"{CZECH}"'.encode()).replace(b"Bruno =", f'"{CZECH}" ='.encode())
    )
    with Table.open(docks) as table:
        table.roll("2d6*2-1", who=CZECH, label="2 × kůň − 1")
    return docks


@pytest.mark.parametrize("code_page", ["", "cp850", "cp852"])
def test_piped_output_is_utf_8_whatever_the_code_page(czech_game, code_page):
    recap = run("recap", "docks.toml", "--format=csv", folder=czech_game.parent, PYTHONIOENCODING=code_page)
    assert CZECH in recap.stdout.decode() and "2 × kůň − 1" in recap.stdout.decode()
    assert b"\r\r" not in recap.stdout
    refused = run("odds", "kůň × 2.toml", folder=czech_game.parent, PYTHONIOENCODING=code_page)
    assert (refused.returncode, "kůň × 2.toml" in refused.stderr.decode()) == (2, True)


def test_piped_json_survives_a_shell_that_reads_it_in_its_own_code_page(tmp_path):
    (tmp_path / "party.csv").write_bytes(f"name;agility\r\n{CZECH};-1\r\n".encode("cp1250"))
    read = run("roster", "party.csv", "--encoding=Windows-1250", "--json", folder=tmp_path)
    assert json.loads(read.stdout.decode("cp852"))[0]["name"] == CZECH


@pytest.mark.parametrize("code_page", [850, 852, 1252])
def test_a_console_shows_czech_and_signs_in_any_code_page(czech_game, code_page):
    screen = czech_game.with_name("screen.txt")
    command = [ROLLCAST, "recap", czech_game, "--format=csv"]
    script = Path(__file__).with_name("windows_console.py")
    console = {"creationflags": subprocess.CREATE_NO_WINDOW, "timeout": PATIENCE}
    subprocess.run([sys.executable, script, str(code_page), screen, *command], check=True, **console)
    shown = screen.read_text(encoding="utf-8")
    assert CZECH in shown and "2 × kůň − 1" in shown


def test_a_star_in_dice_multiplies_and_a_tilde_is_home(czech_game):
    folder = czech_game.parent
    assert json.loads(run("dice", "--json", "1d1", "*", "7", folder=folder).stdout)["total"] == 7
    assert (
        run("recap", "~\\docks.toml", "-o", "~\\recap.md", folder=folder.parent, USERPROFILE=str(folder)).returncode
        == 0
    )
    assert (folder / "recap.md").exists()


def printed_by(lab, kernel, code):
    address = f"ws://127.0.0.1:{lab.port}/api/kernels/{kernel}/channels?token={lab.token}"
    header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "session": "gm", "version": "5.3"}
    message = {"channel": "shell", "header": header, "parent_header": {}, "metadata": {}}
    with closing(websocket.create_connection(address, timeout=PATIENCE)) as channels:
        channels.send(json.dumps({**message, "content": {"code": code, "silent": False}}))
        while True:
            said = channels.recv()
            content = json.loads(said)["content"] if isinstance(said, str) else {}
            assert "evalue" not in content and content.get("name") != "stderr", content
            if content.get("name") == "stdout":
                return content["text"].split()


def test_rollcast_opens_jupyterlab_and_the_game_outlasts_its_kernel(tmp_path, tmp_path_factory, watch):
    with running_lab(tmp_path, tmp_path_factory.mktemp("home"), [ROLLCAST]) as lab:
        cells = json.loads((tmp_path / "my-game" / "docks.ipynb").read_bytes())["cells"]
        run_all = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
        run_all = "import os; os.chdir('my-game')\n" + run_all.replace("overlay()", f"overlay({free_port()})")
        kernel = lab.api("kernels", "POST")["id"]
        roll = "table['The drop'].put_on_air(); table['The drop'].roll(faces=[6, 6, 6, 6])"
        (url,) = printed_by(lab, kernel, f"{run_all}\n{roll}\nprint(overlay.url)")
        assert watch(url).next()["scenes"][0]["roll"]["verdict"] == "pass"
        lab.api(f"kernels/{kernel}", "DELETE")
        kernel = lab.api("kernels", "POST")["id"]
        assert printed_by(lab, kernel, f"{run_all}\nprint(overlay.url, table['The drop'].outcome)") == [url, "pass"]
