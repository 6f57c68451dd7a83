"""A stunt on a named value of a named character, with words that go on air."""

import pytest

from rollcast import Character, Refused, Table


def tied(**fields):
    table = Table()
    table.add_character(Character("Ann", player=True, move=8, percent={"con": 40}))
    table.add_character(Character("Bob", player=not fields, move=8, percent={"con": 60, "jump": 75}))
    table.add_character(Character("Rex", move=8, percent={"con": 40}))
    tally = table.add_scene("Hunt", "tally", hunters=["Ann", "Bob"], quarry=["Rex"], **fields)
    tally.put_on_air()
    tally.roll(faces=[30, 0, 30, 0])
    return table, tally


def test_the_stunt_is_rolled_on_the_sheet_and_its_words_air():
    table, tally = tied()
    tally.settle_tie("stunt", who="bob", value="Jump", words="Over the rail", faces=[70, 0])
    last = table.audience()["scenes"][0]["last"]
    assert (last["stuntText"], last["stuntTarget"], tally.score) == ("Over the rail · Bob · Jump", 75, (1, 0))
    assert table.log()[-1]["who"] == "Bob"


def test_the_gms_terms_hold_whoever_picks_and_follow_the_sheet():
    table, tally = tied()
    before = tally.odds().chance
    tally._do("set_tie", {"who": "Bob", "value": "jump", "words": "Over the rail"})
    assert tally.odds().chance > before
    table.change_character("Bob", percent={"con": 60, "jump": 65})
    assert table.audience()["scenes"][0]["tie"]["picks"]["stunt"] == "Over the rail · Bob · Jump"
    tally.choose("stunt", faces=[70, 0])
    assert tally.score == (0, 1)


def test_a_secret_tally_airs_the_words_but_not_a_non_players_value():
    table, tally = tied(secret=True)
    tally.settle_tie("stunt", who="Bob", value="jump", words="Over the rail", faces=[70, 0])
    last = table.audience()["scenes"][0]["last"]
    assert (last["stuntText"], last["stuntTarget"]) == ("Over the rail", None)


@pytest.mark.parametrize("terms", [{"value": "jump"}, {"who": "Rex"}, {"words": "x" * 61}])
def test_bad_terms_leave_the_tie_waiting(terms):
    _, tally = tied()
    with pytest.raises(Refused, match=next(iter(terms))):
        tally.settle_tie("stunt", **terms)
    assert tally.tied
