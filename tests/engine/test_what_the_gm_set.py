"""A ruling, a stunt's value and a pool count as they are now, whoever takes the step."""

import shutil
from pathlib import Path

import pytest

from rollcast import Character, Refused, Table
from support.evening import saved
from support.stream import TIE

WAYS_IN = ["python", "dashboard", "phone", "button", "vote"]


def notes(stream):
    return {each["key"]: each["note"] for each in stream.phone().current()["choices"][0]["options"]}


@pytest.mark.parametrize("by", WAYS_IN)
@pytest.mark.parametrize(("between", "ruling"), [("bustle", "pass"), ("restart", "fail")])
def test_a_ruling_to_come_stands_whoever_picks_the_way(stream, by, between, ruling):
    stream.table["Race"].put_on_air()
    stream.table["Race"].roll(faces=[18])
    stream.click("set_rulings", "Race", rulings={"Alice": ruling})
    getattr(stream, between)()
    assert "the GM rules" in notes(stream)["climb"]
    stream.take(by, "Race", "climb")
    assert (stream.results[-1].total, stream.results[-1].outcome) == (None, ruling)


def test_hold_keeps_back_the_ruled_attempt_and_not_the_ruling(stream):
    race = stream.table["Race"]
    race.put_on_air()
    race.roll(faces=[18])
    stream.click("set_stage", hold=True)
    stream.click("set_rulings", "Race", rulings={"Alice": "pass"})
    assert not race.held
    stream.take("phone", "Race", "run")
    assert (race.held, len(stream.results)) == (True, 1)
    race.reveal()
    assert (stream.results[-1].total, stream.results[-1].outcome) == (None, "pass")


@pytest.mark.parametrize("by", WAYS_IN)
@pytest.mark.parametrize("between", ["bustle", "restart"])
def test_a_stunts_value_stands_whoever_picks_it(stream, by, between):
    stream.table["Hunt"].put_on_air()
    stream.table["Hunt"].roll(faces=TIE)
    stream.click("set_tie", "Hunt", value=20)
    getattr(stream, between)()
    assert notes(stream)["stunt"] == "against 20"
    stream.take(by, "Hunt", "stunt")
    assert stream.overlay()["scenes"][0]["last"]["stunt"]["value"] == 20


def test_a_secret_tallys_stunt_value_moves_nothing_on_air(stream):
    stream.table["Hunt"].secret = True
    stream.table["Hunt"].put_on_air()
    stream.table["Hunt"].roll(faces=TIE)
    before = stream.everything()
    stream.click("set_tie", "Hunt", value=20)
    assert stream.everything() == before


@pytest.mark.parametrize("by", ["phone", "button", "vote"])
def test_the_named_payer_pays_whoever_picks(stream, by):
    stream.table.change_character("Bob", move=8)
    stream.table["Hunt"].put_on_air()
    stream.table["Hunt"].roll(faces=TIE)
    stream.click("set_tie", "Hunt", payer="Bob")
    stream.take(by, "Hunt", "spend")
    assert [each.hp for each in stream.table.characters[:2]] == [11, 12]


@pytest.mark.parametrize("how", ["adjust", "edit"])
def test_an_asked_roll_is_made_on_the_pool_as_it_is_now(stream, meanwhile, how):
    stream.click("ask_check", who=["Alice"], value="sanity")
    if how == "adjust":
        stream.table.adjust("Alice", "sanity", -30)
    else:
        saved(stream.file, ("sanity = 55", "sanity = 25"))
    meanwhile()
    assert stream.phone().current()["choices"][0]["options"][0]["odds"]["chance"] == pytest.approx(0.25)
    assert stream.overlay()["tray"]["card"]["rollers"][0]["value"] == 25
    assert stream.phone().choose("roll") is None
    assert stream.overlay()["tray"]["card"]["rollers"][0]["value"] == 25


def test_a_tie_is_not_paid_with_hit_points_that_the_file_has_taken(stream, meanwhile):
    stream.table["Hunt"].put_on_air()
    stream.table["Hunt"].roll(faces=TIE)
    saved(stream.file, ("hp = 11", "hp = 1"))
    meanwhile()
    with pytest.raises(Refused):
        stream.table["Hunt"].settle_tie("spend")
    assert ("spend" in notes(stream), stream.table.character("Alice").hp) == (False, 1)


def test_a_pool_comes_before_a_percent_value_of_its_name():
    table = Table()
    table.add_character(Character("Nora", percent={"luck": 80}, pools={"luck": 60}))
    table.adjust("Nora", "luck", -30)
    assert table.check("Nora", "luck", faces=[40, 0]).outcome == "fail"


@pytest.mark.parametrize(
    ("who", "needed", "faces", "level"),
    [
        ("Alice", "hard", [90, 7], "fumble"),
        ("Bob", "hard", [90, 6], "fumble"),
        ("Bob", "extreme", [90, 9], "fumble"),
        ("Bob", "hard", [90, 5], "regular"),
        ("Bob", "regular", [90, 6], "regular"),
        ("Alice", "regular", [90, 7], "failure"),
    ],
)
def test_a_fumble_goes_by_the_number_that_is_needed(stream, who, needed, faces, level):
    assert stream.table.check(who, "listen", needed, faces=faces).level == level
    stream.restart()
    assert stream.overlay()["tray"]["card"]["rollers"][0]["remark"] == (level or "").title()


def everyone(stream):
    return stream.click("read_line", line="everyone listen")["args"]["who"]


def test_someone_who_is_down_neither_rolls_with_the_party_nor_runs_for_it(stream, meanwhile):
    stream.table["Hunt"].put_on_air()
    stream.table.adjust("Alice", "hp", -11)
    meanwhile()
    assert (stream.overlay()["scenes"][0]["hunters"]["members"], everyone(stream)) == (["Bob"], ["Bob"])
    assert stream.table.check("Alice", "con").total  # the GM can still have her roll
    stream.table.adjust("Alice", "hp", 1)
    assert (stream.overlay()["scenes"][0]["hunters"]["members"], everyone(stream)) == (["Alice"], ["Alice", "Bob"])


def test_a_game_from_before_these_rules_keeps_its_own_until_a_new_one_begins(stream):
    stream.close()
    shutil.copy(Path(__file__).with_name("first-rules.journal.jsonl"), stream.file.with_suffix(".journal.jsonl"))
    stream.restart()
    saved(stream.file, ("The crypt", "The tomb"))
    for level, runs in (("failure", "Alice"), ("fumble", "Bob")):
        stream.table["Hunt"].put_on_air()
        stream.table.adjust("Alice", "hp", -11)
        assert stream.table.check("Alice", "listen", "hard", faces=[90, 7]).level == level
        assert stream.overlay()["scenes"][0]["hunters"]["members"] == [runs]
        stream.table.new_game()
