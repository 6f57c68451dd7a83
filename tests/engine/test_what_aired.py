"""The overlay, phones, programs and the recap get what the audience was shown, and no more."""

import json
from dataclasses import asdict

import pytest

from rollcast import Character, Refused
from support.evening import edit, interrupt_at, saved
from support.stream import TIE


def rows(stream):
    return [(row["who"], row["total"], row["outcome"]) for row in stream.table.log()]


def names_level(stream, level):
    """As a value or in words. The list of the system's rungs, which is always sent, has only keys."""
    return any(each in stream.everything() for each in (f': "{level}"', level.title()))


def rollers(stream):
    card = stream.table.audience()["tray"]["card"]
    return card and {each["who"]: each["state"] for each in card["rollers"]}


@pytest.fixture(params=["card", "blank"])
def cover(request, stream):
    def switch(on):
        if request.param == "blank":
            stream.table.blank = on
        else:
            stream.table.show_card("Back soon") if on else stream.table.hide_card()

    return switch


@pytest.mark.parametrize(("faces", "level"), [([70, 6], "failure"), ([0, 0], "fumble"), ([0, 3], "extreme")])
def test_a_secret_d100_has_no_level_or_verdict_until_it_is_revealed(stream, meanwhile, faces, level):
    roll = stream.table.check("Alice", "con", faces=faces, secret=True)
    meanwhile()
    (roller,) = stream.overlay()["tray"]["card"]["rollers"]
    assert (roller["remark"], roller["verdict"], roller["total"]) == ("", None, sum(faces) or 100)
    assert not names_level(stream, level)
    stream.reveal(roll)
    assert names_level(stream, level)
    assert rows(stream) == [("Alice", roller["total"], "pass" if level == "extreme" else "fail")]


def test_a_secret_roll_from_a_phone_has_no_verdict_either(stream):
    asked = stream.table.ask("Alice", "con", "hard", secret=True)
    assert stream.phone().choose("roll") is None
    assert not names_level(stream, asked["Alice"].level)
    assert not names_level(stream, "hard")
    assert stream.results == []


@pytest.mark.parametrize(("scene", "key"), [("Wall", "roll"), ("Race", "0"), ("Hunt", "roll")])
def test_a_secret_scenes_name_is_sent_to_nobody(stream, meanwhile, scene, key):
    stream.table[scene].change(secret=True, name="The ambush")
    stream.table["The ambush"].put_on_air()
    meanwhile()
    if scene == "Race":
        stream.table.vote()
    assert "ambush" not in stream.everything()
    assert stream.phone().choose(key) is None
    if stream.table["The ambush"].held:
        stream.table["The ambush"].reveal()
    assert len(stream.results) == 1
    assert "ambush" not in stream.everything()
    assert stream.overlay()["scenes"][0]["name"] == stream.table["The ambush"].state.kind.title()


@pytest.mark.parametrize("harm", [-4, -10, -11])
def test_silent_damage_moves_nothing_on_air(stream, meanwhile, harm):
    stream.table["Hunt"].put_on_air()
    stream.table["Hunt"].roll(faces=TIE)
    meanwhile()
    vote = stream.table.vote(seconds=3600)
    vote.cast("viewer", "spend")
    vote.close()
    before = stream.everything()
    stream.table.adjust("Alice", "hp", harm, roll=stream.table.roll("1d6", visibility="silent"))
    assert (stream.everything(), vote.state) == (before, "closed")
    for spend in (vote.play, lambda: stream.table["Hunt"].settle_tie("spend")):
        with pytest.raises(Refused):
            spend()
    assert stream.everything() == before


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("where", ["on air", "off air", "behind a blank"])
def test_a_round_that_would_show_who_is_down_waits_until_they_are_told(stream, secret, where):
    hunt = stream.table["Hunt"]
    hunt.secret = secret
    hunt.put_on_air()
    hunt.roll(faces=[10, 0, 90, 0])
    stream.table.change_character("Alice", skills={"running": 9})
    stream.table.adjust("Alice", "hp", -11, roll=stream.table.roll("2d6", visibility="silent"))
    stream.table.blank = where == "behind a blank"
    if where == "off air":
        stream.table["Race"].put_on_air()
    with pytest.raises(Refused):
        hunt.roll()
    assert "Alice" in stream.page.ask("roll", scene="hunt")["error"]
    stream.table.blank = False
    hunt.put_on_air()
    stream.table.update_party_bar()
    hunt.roll()
    assert rows(stream)[-1][0] == "Bob"


def test_a_roll_on_an_untold_pool_waits_until_it_is_told(stream, meanwhile):
    stream.click("set_stage", seat_rolls=True)
    loss = stream.table.roll("1d20", faces=[18], visibility="silent")
    stream.table.adjust("Alice", "sanity", -18, roll=loss)
    meanwhile()
    for roll in (stream.table.check, lambda *order: stream.table.check(*order, secret=True)):
        with pytest.raises(Refused, match="not been told"):
            roll("Alice", "sanity")
    assert stream.phone().choose("d100-sanity")
    held = stream.table.check("Alice", "sanity", faces=[10, 0], hold=True)
    with pytest.raises(Refused, match="not been told"):
        held.reveal()
    assert "37" not in json.dumps([stream.overlay(), stream.phone().current()["sheet"]])
    stream.reveal(loss)
    held.reveal()
    assert (stream.bar("sanity"), stream.overlay()["tray"]["card"]["rollers"][0]["value"]) == (37, 37)


def test_what_was_spent_out_of_sight_has_no_caption_with_an_untold_value(stream):
    hunt = stream.table["Hunt"]
    hunt.roll(faces=TIE)
    stream.table.adjust("Alice", "hp", -4, roll=stream.table.roll("1d6", visibility="silent"))
    hunt.settle_tie("spend")
    hunt.put_on_air()
    entry = stream.page.view["log"]["entries"][0]
    assert "from 7" in entry["why"][1]["text"]
    stream.page.ask("caption", {"entry": entry["number"], "reason": 1})
    assert "from 7" not in stream.everything()
    assert stream.bar() == 11


@pytest.mark.parametrize("rename", ["in play", "in the file"])
@pytest.mark.parametrize("roll", ["dice", "sheet", "group", "Race", "Hunt", "check"])
def test_a_held_roll_is_revealed_under_the_new_name(stream, roll, rename):
    table = stream.table
    table.party_bar = False
    stream.click("set_stage", hold=True)
    if roll == "check":
        table.add_scene("Leap", "check", who="Dracula", skill="running", difficulty=9)
    held = {
        "dice": lambda: table.roll("1d6", who="Dracula"),
        "sheet": lambda: table.check("Dracula", "con"),
        "group": lambda: table.check(["Bob", "Dracula"], "con"),
    }.get(roll)
    held = held() if held else table["Leap" if roll == "check" else roll]
    if hasattr(held, "put_on_air"):
        held.roll()
    if rename == "in play":
        table.change_character("Dracula", name="Stranger")
    else:
        saved(stream.file, ("Dracula", "Stranger"))
    if hasattr(held, "put_on_air"):
        held.put_on_air()
    held.reveal()
    assert len(stream.results) >= 1
    assert "Stranger" in stream.everything()
    assert "Dracula" not in stream.everything()
    stream.restart()
    assert "Dracula" not in stream.everything()


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    "hide",
    [
        lambda table: table.change_character("Dracula", name="Stranger"),
        lambda table: table["Race"].change(name="A stroll"),
    ],
)
def test_undo_does_not_put_a_name_on_air_that_never_aired(stream, hide, restart):
    hide(stream.table)
    stream.table[stream.table.scenes[1]].put_on_air()
    if restart:
        stream.restart()
    with pytest.raises(Refused, match="have not seen"):
        stream.table.undo()
    assert stream.press("undo") == 409
    stream.table[stream.table.scenes[1]].take_off_air()
    stream.table.undo()
    assert (stream.table.scenes[1], stream.table.characters[2].name) == ("Race", "Dracula")


def test_undo_brings_back_a_name_that_has_aired(stream):
    stream.table["Race"].put_on_air()
    stream.table.change_character("Dracula", name="Stranger")
    stream.table.undo()
    assert stream.overlay()["scenes"][0]["pursuers"][0]["name"] == "Dracula"


@pytest.mark.parametrize("hide", [{"name": "Stranger"}, {"player": False}])
def test_undo_does_not_put_a_name_on_the_party_bar_that_never_aired(stream, hide):
    table = stream.table
    table.party_bar = False
    table.add_character(Character("Van Helsing", player=True))
    table.change_character("Van Helsing", **hide)
    table.party_bar = True
    with pytest.raises(Refused, match="party bar"):
        table.undo()


def test_a_secret_tallys_log_does_not_name_the_hidden_roller(stream, meanwhile):
    stream.table.change_character("Alice", percent={"con": 90})
    stream.table["Hunt"].change(secret=True, hunters=["Alice", "Dracula"], quarry=["Bob"], players="hunters")
    stream.table["Hunt"].put_on_air()
    meanwhile()
    stream.table["Hunt"].roll()
    assert stream.table.log(spoilers=True)[0]["who"] == "Dracula"
    assert [(who == "Dracula", total) for who, total, _ in rows(stream)] == [(False, None)]


@pytest.mark.parametrize("own", [20, 90])
def test_no_phone_is_asked_where_that_would_tell_who_rolls_in_secret(stream, own):
    stream.table.change_character("Alice", percent={"con": own})
    stream.table["Hunt"].change(secret=True, hunters=["Alice", "Dracula"], quarry=["Bob"], players="hunters")
    stream.table["Hunt"].put_on_air()
    assert stream.phone().current()["choices"] == []


def test_a_verdict_that_was_overruled_unseen_is_not_told_at_a_second_reveal(stream, meanwhile):
    stream.click("ask_check", who=["Alice", "Bob"], value="con")
    stream.click("set_stage", hold=True)
    stream.click("answer_check", number=1, who="Alice", total=90)
    stream.click("rule_check", number=1, who="Alice", outcome="pass")
    stream.click("reveal_roll", number=1)
    meanwhile()
    stream.click("answer_check", number=1, who="Bob", total=80)
    stream.click("reveal_roll", number=1)
    assert rows(stream) == [("Alice", 90, "pass"), ("Bob", 80, "fail")]
    assert [asdict(each) for each in stream.results] == stream.table.log()


def test_a_ruling_takes_the_place_of_the_verdict_that_aired(stream):
    stream.table.check(["Alice", "Bob"], "con", faces=[90, 0, 10, 0])["Alice"].rule("pass")
    assert rows(stream) == [("Bob", 10, "pass"), ("Alice", 90, "pass")]
    assert len(stream.results) == 3
    stream.table.undo()
    assert rows(stream) == [("Alice", 90, "fail"), ("Bob", 10, "pass")]


@pytest.mark.parametrize("secret", [False, True])
def test_a_check_that_was_rolled_off_air_is_told_once_as_it_comes_on(stream, meanwhile, secret):
    wall = stream.table["Wall"]
    wall.secret = secret
    wall.roll(faces=[6, 5])
    if secret:
        wall.reveal()
    meanwhile()
    assert (rows(stream), stream.results) == ([], [])
    for _ in range(2):
        stream.table["Wall"].take_off_air()
        stream.table["Wall"].put_on_air()
        meanwhile()
        assert rows(stream) == [("Alice", 19, "pass")]
        assert [asdict(each) for each in stream.results] == stream.table.log()
        assert "Success" in stream.recap()


def test_a_check_that_was_rolled_under_cover_is_told_as_that_lifts(stream, cover):
    stream.table["Wall"].put_on_air()
    cover(True)
    stream.table["Wall"].roll(faces=[6, 5])
    assert stream.results == []
    cover(False)
    assert rows(stream) == [("Alice", 19, "pass")]
    assert len(stream.results) == 1


def test_a_program_hears_of_a_roll_that_stands_after_an_interrupt(stream):
    for line in range(1, 10**4, 23):
        stream.results.clear()
        before = len(stream.table.log())
        with interrupt_at(line) as fired:
            stream.table.roll("1d6")
        if len(stream.table.log()) > before:
            break
    assert fired
    assert len(stream.results) == 1


@pytest.mark.parametrize("lost", ["hide_card", "undo"])
def test_nothing_shows_after_a_damaged_line(stream, lost):
    table = stream.table
    table["Wall"].put_on_air()
    table.roll("1d6", label="Oops")
    if lost == "undo":
        table.undo()
    table.show_card("The murderer")
    table.hide_card()
    table.blank = True
    stream.close()
    edit(stream.file.with_suffix(".journal.jsonl"), f'"{lost}"', '"damaged"')
    for _ in range(2):
        stream.restart()
        view = stream.overlay()
        assert not any((view["card"], view["scenes"], view["party"], view["caption"], view["tray"]["roll"]))
    stream.table.roll("1d6", faces=[4])
    assert stream.overlay()["tray"]["roll"]["total"] == 4


def test_a_reveal_under_cover_waits_and_so_does_the_bar(stream, cover, meanwhile):
    roll = stream.table.roll("1d6", faces=[4], visibility="hidden")
    stream.table.adjust("Alice", "hp", -4, roll=roll)
    cover(True)
    roll.reveal()
    meanwhile()
    cover(False)
    assert (stream.bar(), rows(stream)) == (11, [])
    stream.reveal(roll)
    assert (stream.bar(), rows(stream)) == (7, [("", 4, None)])


def test_a_scenes_reveal_under_cover_moves_the_bar_once_it_is_seen(stream, cover):
    stream.table["Wall"].put_on_air()
    stream.table["Wall"].roll(hold=True)
    stream.table.adjust("Alice", "hp", -4)
    cover(True)
    stream.table["Wall"].reveal()
    stream.table["Wall"].take_off_air()
    cover(False)
    assert stream.bar() == 11
    stream.table["Wall"].put_on_air()
    assert stream.bar() == 7


def test_a_roll_that_was_asked_for_under_cover_comes_when_that_lifts(stream, cover, meanwhile):
    cover(True)
    stream.click("ask_check", who=["Alice"], value="con")
    meanwhile()
    assert stream.phone().current()["choices"] == []
    cover(False)
    assert rollers(stream) == {"Alice": "waiting"}
    assert stream.phone().choose("roll") is None
    assert (rollers(stream), len(stream.results)) == ({"Alice": "done"}, 1)


def test_a_roll_can_be_revealed_after_a_hundred_more(stream):
    roll = stream.table.roll("1d6", faces=[4], visibility="silent")
    stream.table.adjust("Alice", "hp", -4, roll=roll)
    for _ in range(101):
        stream.table.roll("1d2")
    roll.reveal()
    assert (stream.bar(), stream.overlay()["tray"]["roll"]["total"]) == (7, 4)


def test_the_bar_shows_only_values_that_she_has_had(stream, meanwhile):
    hidden = stream.table.roll("1d6", visibility="hidden")
    stream.table.adjust("Alice", "hp", -4)
    stream.table.roll("1d6")
    meanwhile()
    stream.table.adjust("Alice", "hp", -2)
    assert stream.bar() == 11
    assert stream.phone().current()["sheet"]["pools"][0]["value"].startswith("11")
    stream.reveal(hidden)
    assert stream.bar() == 5
    stream.table.undo()
    assert stream.bar() == 11
    stream.table.redo()
    assert stream.bar() == 5


def remarks(stream):
    return [each for each in stream.page.view["log"]["entries"][0]["details"] if each.startswith("Viewers")]


def test_the_log_says_what_viewers_saw_of_a_roll(stream, cover):
    table = stream.table
    stream.click("ask_check", who=["Alice"], value="con")
    assert remarks(stream) == []
    stream.click("set_stage", hold=True)
    assert stream.phone().choose("roll") is None
    assert (remarks(stream), rollers(stream)) == (["Viewers saw only that it was rolled"], {"Alice": "held"})
    table.roll("1d6")
    assert remarks(stream) == ["Viewers saw only that the GM rolls"]
    stream.click("set_stage", hold=False)
    table.check("Alice", "con", secret=True)
    assert remarks(stream) == ["Viewers saw only the dice"]
    cover(True)
    table.roll("1d6")
    assert remarks(stream) == ["Viewers saw nothing"]


def test_an_ask_can_be_withdrawn_and_leaves_the_screen(stream, meanwhile):
    stream.click("ask_check", who=["Alice", "Bob"], value="con")
    meanwhile()
    stream.click("withdraw_check", number=1)
    assert (rollers(stream), stream.phone().current()["choices"]) == (None, [])
    stream.table.undo()
    assert stream.phone("Bob").choose("roll") is None
    stream.click("withdraw_check", number=1)
    meanwhile()
    assert (rollers(stream), stream.phone().current()["choices"]) == ({"Bob": "done"}, [])
    assert [who for who, *_ in rows(stream)] == ["Bob"]


def test_an_opposed_roll_that_is_withdrawn_leaves_no_half_on_screen(stream):
    stream.click("ask_check", who=["Alice"], value="con", versus={"who": "Bob", "value": "con"})
    assert stream.phone().choose("roll") is None
    stream.click("withdraw_check", number=1)
    assert rollers(stream) is None


def test_a_tap_on_an_ask_that_was_undone_does_not_make_the_next(stream):
    stream.click("ask_check", who=["Alice"], value="con")
    token = stream.phone().current()["choices"][0]["token"]
    stream.table.undo()
    stream.click("ask_check", who=["Alice"], value="sanity")
    assert "moved on" in stream.phone().ask(token=token, key="roll")
    assert rollers(stream) == {"Alice": "waiting"}
