import json
import os
import time
from base64 import b64encode
from itertools import count
from unittest.mock import Mock

import pytest

from rollcast import Character, Refused, Replay, Table
from rollcast.files.encounter import load_encounter
from rollcast.files.roster import read_roster, roster_rows
from rollcast.files.spreadsheet import to_csv
from rollcast.files.taking_along import TakenAlong
from support.evening import journal_of, until
from support.front_end import FrontEnd
from support.pictures import colour_of, picture

GAME = """
[[character]]
name = "Mira"
player = true
portrait = "mira.jpg"
short = "M."
colour = "#C33"
skills.running = 5
[[character]]
name = "Stranger"
portrait = "the-vampire.png"
skills.running = 5
[[scene]]
name = "Wall"
kind = "check"
who = "Mira"
skill = "running"
difficulty = 9
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr("rollcast.engine.assets.PERIOD", 0.02)
    (folder := tmp_path / "game").mkdir()
    (folder / "mira.jpg").write_bytes(picture("red", "JPEG"))
    (folder / "the-vampire.png").write_bytes(picture("blue"))
    (folder / "docks.toml").write_text(GAME)
    return folder / "docks.toml"


@pytest.fixture
def table(file):
    with Table.open(file) as opened:
        yield opened


def sent(messages):
    assets = (data for message in messages for data in message.get("assets", {}).values())
    return [colour_of(data) for data in assets if data.startswith("data:image/")]


def test_each_page_gets_a_picture_once_and_only_from_the_air(table, file, watch, phone):
    viewer, seen = watch(table.overlay(port=0).url), []
    seat, screen = phone(table.seats(port=0, share=False).url("Mira")), FrontEnd(table.audience_view())

    def everywhere():
        while not seen or {key: each for key, each in seen[-1].items() if key != "assets"} != table.audience():
            seen.append(viewer.next())
        return [sent(each) for each in (seen, screen.messages, [{"assets": seat.download()}])]

    table.roll("1d6", who="Stranger", visibility="hidden")
    table.roll("1d6", label="Stranger")
    table.blank = True
    table["Wall"].put_on_air()
    table.roll("1d6", who="Stranger")
    assert everywhere() == [[], [], ["red"]]
    table.blank = False
    table["Wall"].roll()
    assert everywhere() == [["red"]] * 3
    table.check(["Stranger", "Mira"], "running", 9)
    assert everywhere() == [["red", "blue"]] * 3
    assert not any(word in json.dumps([seen, screen.messages, seat.received]) for word in ("vampire", "mira.jpg"))
    assert sorted(sent([watch(table.overlay().url).next()])) == ["blue", "red"]
    assert b"base64" not in journal_of(file).read_bytes()


def test_an_old_roll_does_not_bring_out_a_later_face(table, file):
    table.roll("1d6", who="Mira")
    before = table.audience()
    table.change_character("Mira", portrait="the-vampire.png", short="Vampire")
    assert table.audience() == before
    table.close()
    with Table.open(file) as again:
        assert "Vampire" not in json.dumps(again.audience())
        again.roll("1d6", who="mira")
        assert again.audience()["tray"]["portraits"]["Mira"]["short"] == "Vampire"


def test_a_picture_that_breaks_or_arrives_is_taken_up(table, file):
    table["Wall"].put_on_air()
    gm, screen, path = FrontEnd(table.dashboard()), FrontEnd(table.audience_view()), file.with_name("mira.jpg")
    for spoil, said in ((path.unlink, "no such file"), (lambda: path.write_bytes(b"\xff\xd8\xff"), "damaged")):
        spoil()
        gm.wait(lambda view, said=said: any(said in each for each in view["notices"].values()))
        assert screen.view["audience"]["scenes"][0]["portraits"]["Mira"]["picture"] is None
    assert "Mira's portrait" in gm.view["notices"]["pictures"]
    path.write_bytes(picture("lime"))
    until(lambda: sent(screen.messages) == ["red", "lime"] and not gm.view["notices"])


@pytest.mark.parametrize("name", ["mira.gif", "mira.AVIF", "mira.bmp"])
def test_a_picture_of_any_format_is_named_in_a_roster_and_taken_along(file, name):
    file.with_name(name).write_bytes(picture("red", name.partition(".")[2]))
    along = TakenAlong(file.parent, file.parent.parent)
    assert read_roster(f"name,hp,portrait\nMira,9,{name}\n".encode(), "cast.csv").characters[0].portrait == name
    assert along.needed([along.name_there(name)]) == [name]


def test_a_game_opens_with_a_picture_from_outside(file):
    file.parent.with_name("out.png").write_bytes(picture("red"))
    file.write_text(GAME.replace("mira.jpg", "../out.png"))
    with Table.open(file) as table:
        gm = FrontEnd(table.dashboard())
        assert "not inside" in gm.view["notices"]["pictures"] and sent(gm.messages) == ["blue"]


def test_pictures_load_where_there_are_no_threads(file, monkeypatch):
    monkeypatch.setattr("threading.Thread.start", Mock(side_effect=RuntimeError("can't start new thread")))
    monkeypatch.chdir(file.parent)
    with Table() as table:
        gm = FrontEnd(table.dashboard())
        table.add_character(Character("Mira", portrait=file.with_name("mira.jpg").relative_to(file.parent)))
        assert sent(gm.messages) == ["red"]


def test_a_replay_shows_them(table, file):
    table["Wall"].roll()
    page = FrontEnd(replay := Replay(file))
    until(lambda: sent(page.messages) == ["red", "blue"])
    replay.close()


def test_a_colour_must_be_one():
    assert Character("A", colour=" CC3333", short=" ") == Character("A", colour="#cc3333")
    with pytest.raises(Refused, match="#c33"):
        Character("A", colour="red;background:url(x)")


def drop(page, data, name="me.png"):
    return page.ask("keep_file", {"what": "portrait", "name": name, "who": "../Mira"}, [memoryview(data)])


def test_a_dropped_picture_is_kept_and_can_be_undone(table):
    gm = FrontEnd(table.dashboard())
    assert "me.png" in drop(gm, b"text")["error"]
    for colour in ("lime", "white"):
        gm.ask("give_portrait", {"who": "Mira", "portrait": drop(gm, picture(colour))["answer"]}, revision=-1)
        until(lambda colour=colour: colour in sent(gm.messages))
    table.undo()
    name = table.character("Mira").portrait
    assert name.startswith("portraits/mira-") and colour_of((table._file.path.parent / name).read_bytes()) == "lime"


def test_the_bench_shows_a_drop_at_once_and_saves_it(table, file):
    bench = FrontEnd(table.prep())
    name = drop(bench, picture("lime"))["answer"]
    bench.ask("change_character", {"portrait": name, "short": None, "colour": "#0f0"}, scene="mira")
    until(lambda: "lime" in sent(bench.messages))
    assert table.character("Mira").portrait == "mira.jpg"
    bench.ask("save")
    saved = load_encounter(file).cast["mira"]
    assert (saved.portrait, saved.short, saved.colour) == (name, None, "#0f0") and table.character("Mira") == saved


def export(portrait):
    investigator = {"PersonalDetails": {"Name": "Zoe", "Portrait": portrait}, "Characteristics": {"CON": "50"}}
    return json.dumps({"Investigator": investigator}).encode()


@pytest.mark.parametrize("host", ["python", "dashboard", "prep"])
def test_an_export_brings_its_portrait(table, file, host):
    data = export(b64encode(picture("lime", "JPEG")).decode())
    if host == "python":
        (path := file.parent.with_name("zoe.json")).write_bytes(data)
        table.import_roster(path)
    else:
        page = FrontEnd(getattr(table, host)())
        read = page.ask("read_roster", {"name": "zoe.json"}, [memoryview(data)])["answer"]
        assert colour_of(read["pictures"]["Zoe"]) == "lime" and not file.with_name("portraits").exists()
        assert "error" not in page.ask("import_roster", {"characters": read["characters"]})
        page.ask("save")
    assert colour_of((file.parent / table.character("Zoe").portrait).read_bytes()) == "lime"
    assert journal_of(file).stat().st_size < 12_000 and b"/9j/" not in journal_of(file).read_bytes()


def test_other_exports_portraits():
    actor = {
        "name": "Zoe",
        "system": {"attribs": {}},
        "img": "data:image/png;base64," + b64encode(picture("red")).decode(),
    }
    assert colour_of(read_roster(json.dumps(actor).encode(), "a.json").portraits["zoe"]) == "red"
    assert not read_roster(json.dumps({**actor, "img": "icons/man.png"}).encode(), "a.json").portraits
    broken = read_roster(export("é not base64"), "a.json")
    assert broken.characters and "left out" in str(broken.notes[-1])


def test_a_spreadsheet_holds_them_unless_its_columns_mean_something_else(table):
    read = read_roster(to_csv(roster_rows(table.characters)).encode(), "a.csv")
    assert read.characters == table.characters and "colour" not in " ".join(map(str, read.notes))
    other = read_roster(b"name,hp,colour,picture\nZoe,5,red,https://example.org/a.png", "a.csv")
    assert other.characters == (Character("Zoe", hp=5),)


def test_carrying_into_another_folder_takes_the_pictures_and_overwrites_none(file, tmp_path):
    file.write_text(GAME + '[brand]\nlogo = "logo.png"')
    file.with_name("logo.png").write_bytes(picture("lime"))
    (tmp_path / "mira.jpg").write_bytes(picture("white", "JPEG"))
    with Table.open(file) as table:
        for _ in range(2):
            table.carry_over(tmp_path / "next.toml")
        table.carry_over(file.with_name("next.toml"))
        assert tuple(load_encounter(file.with_name("next.toml")).cast.values()) == table.characters
    cast = load_encounter(tmp_path / "next.toml").cast
    assert (cast["mira"].portrait, cast["mira"].short, cast["mira"].colour) == ("mira-2.jpg", "M.", "#c33")
    found = {each.name: colour_of(each.read_bytes()) for each in tmp_path.glob("*.*g")}
    assert found == {"mira.jpg": "white", "mira-2.jpg": "red", "the-vampire.png": "blue", "logo.png": "lime"}


def test_a_picture_that_was_replaced_or_is_missing_there_is_copied(table, file, tmp_path):
    def carried():
        table.carry_over(following)
        return colour_of((tmp_path / load_encounter(following).cast["mira"].portrait).read_bytes())

    def replace(path, colour):
        path.write_bytes(picture(colour, "JPEG"))
        os.utime(path, (later := next(clock), later))

    following, clock = tmp_path / "next.toml", count(int(time.time()) + 60, 60)
    assert carried() == "red"
    for colour in ("lime", "blue"):
        replace(file.with_name("mira.jpg"), colour)
        assert carried() == colour
    (tmp_path / "the-vampire.png").unlink()
    preview = FrontEnd(table.dashboard()).ask("next_week", {"name": str(following)})["answer"]
    changes = [each for each in preview["changes"] if not each["optional"]]  # unplayed scenes are only offered
    assert (changes, preview["copies"], "already" in preview["title"]) == ([], True, False)
    replace(tmp_path / "mira-3.jpg", "white")  # prepared for next week
    assert (carried(), (tmp_path / "the-vampire.png").exists()) == ("white", True)
