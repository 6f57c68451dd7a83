"""A recap's title, clock, stats, wounds and marks, and a season."""

import csv
import io

import pytest

from rollcast import Character, Refused, recap, register
from rollcast.apps.recap import FORMATS
from rollcast.cli import main
from support.clock_kind import CLOCK
from support.pictures import picture
from support.scripted_evening import DOCKS

FAIL, PASS, FUMBLE = [80, 0], [10, 0], [0, 0]


def lines(game, row, **options):
    return [(each["time"], each["scene"], each["text"]) for each in game.rows(row, **options)]


def test_it_has_the_evenings_title_unless_it_is_given_another(played):
    assert played.recap().startswith("# Night on the docks\n")
    assert "<title>Episode 4</title>" in played.recap("html", title="Episode 4")


def test_the_clock_starts_at_the_first_thing_that_aired_and_an_offset_at_the_first_scene(evening):
    game = evening()
    game.at(-500).adjust("Bob", "hp", -1)
    game.at(-400).roll("1d4", visibility="silent")
    game.at(-300).check("Alice", "con")
    game.at(0, "The crane").put_on_air()
    assert game.chapters() == ["0:00 Start", "5:00 The crane"]
    assert [each["time"] for row in ("wound", "roll") for each in game.rows(row)] == ["0:00", "0:00"]
    assert game.chapters(start="+6:00") == ["0:00 Start", "6:00 The crane"]
    assert ([each["time"] for each in game.rows("roll", start="+6:00")], game.rows("stats", start="+10")) == (
        ["1:00"],
        [],
    )


def test_wounds_sanity_and_fumbles_are_told(evening):
    game = evening(DOCKS.replace("hp = 11", "hp = 11\npools = { sanity = 50 }"))
    game.at(0, "The crane").put_on_air()
    game.at(10).check("Alice", "sanity", loss="1/1d6", faces=FUMBLE)
    game.at(20).adjust("Alice", "hp", -20)
    game.at(30).adjust("Alice", "hp", 1)
    game.at(40).adjust("Bob", "hp", -2, roll=game.table.roll("1d2", visibility="silent"))
    assert [(time, told) for time, _, told in lines(game, "wound")] == [
        ("0:10", "Alice loses 6 Sanity, and has 44 left."),
        ("0:20", "Alice loses 11 hit points, and is down at 0 hit points."),
        ("0:30", "Alice regains 1 hit point, and has 1 left."),
    ]
    assert lines(game, "fumble") == [("0:10", "The crane", "Alice fumbles: Sanity.")]
    assert "Bob loses 2 hit points, and has 11 left." in game.told(row="hidden", spoilers=True)
    for format in FORMATS:
        assert all(each in game.recap(format) for each in ("down at 0", "Alice passed 0 of 1 roll.", "Sanity −6"))


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("The drowned keeper", "DK"),
        ("The keeper", "TK"),
        ("Dr. Henry Armitage", "HA"),
        ("Guard 12", "G12"),
        ("Čeněk", "Č"),
    ],
)
def test_without_a_portrait_the_page_has_the_overlays_initials(evening, name, letters):
    game = evening()
    game.table.add_character(Character(name, player=True, percent={"con": 50}))
    game.at(0).check(name, "con")
    assert f'data-initial="{letters}"' in game.recap("html")


def test_the_page_has_portraits_and_the_closing_card_is_a_chapter(evening):
    game = evening(DOCKS.replace("hp = 11", 'hp = 11\nportrait = "alice.png"'))
    game.file.with_name("alice.png").write_bytes(picture("red"))
    game.at(0).check(["Alice", "Bob"], "con")
    game.at(60).show_stats()
    assert game.recap("html").count('<img src="data:image/') == 1
    assert game.chapters() == ["0:00 Start", "1:00 Were the dice cursed?"]


def test_a_scene_of_any_kind_is_a_chapter_with_the_rolls_that_were_made_meanwhile(evening, own_kinds):
    register(CLOCK)
    game = evening(DOCKS + '[[scene]]\nname = "Talk"\nkind = "clock"\n[[scene]]\nname = "Doom"\nkind = "clock"\n')
    game.at(0, "Talk").put_on_air()
    game.at(20).roll("1d4")
    game.at(60, "Doom").put_on_air()
    game.at(70, "Doom").choose("tick0")
    game.at(80, "Doom").take_off_air()
    game.at(90).roll("1d4")
    assert game.chapters() == ["0:00 Talk", "1:00 Doom"]
    assert [each[:2] for each in lines(game, "roll")] == [("0:20", "Talk"), ("1:30", "Dice tray")]
    assert lines(game, "roll", start="-10")[0][:2] == ("0:10", "Talk")
    assert game.told()[-1].startswith("Tick: 1.")


def test_marks_are_listed_with_what_had_just_aired(evening):
    game = evening()
    game.at(0, "The crane").put_on_air()
    game.at(10).roll("1d4", faces=[4])
    game.at(11).roll("1d20", visibility="silent")
    game.at(15).mark()
    game.at(16).undo()
    game.at(200).mark("The *scream*")
    game.at(300).mark()
    assert lines(game, "mark") == [
        ("0:15", "The crane", "Just before: 1d4 = 4. Dice: 4. Top 25%."),
        ("3:20", "The crane", "The *scream*"),
        ("5:00", "The crane", "Marked."),
    ]
    assert "| 3:20 | The \\*scream\\* | The crane |" in game.recap()
    assert "<td>3:20</td><td>The *scream*</td>" in game.recap("html")


def test_several_journals_tell_a_season(evening, capsys, tmp_path):
    first, second = evening(), evening(DOCKS.replace('"Alice"', '"Alicia"').replace("Night on the docks", "Dawn"))
    first.at(0).check("Alice", "con", faces=FAIL)
    first.table.change_character("Alice", name="Alicia")
    second.at(600_000).check("Alicia", "con", faces=PASS)
    second.table.change_character("Alicia", name="Ali")
    season = recap(second.file, first.journal, first.file)
    assert [each for each in season.splitlines() if each[:3] in ("# T", "## ")] == [
        "# The season",
        "## Were the dice cursed?",
        "## 1\\. Night on the docks",
        "## 2\\. Dawn",
    ]
    assert "- Ali passed 1 of 2 rolls. The odds expected 1.1." in season
    assert (main(["recap", str(tmp_path / "*" / "docks.toml")]), capsys.readouterr().out) == (0, season)
    rows = csv.DictReader(io.StringIO(recap(first.file, second.file, format="csv")))
    assert [row["evening"] for row in rows if row["row"] == "stats"] == ["", "1. Night on the docks", "2. Dawn"]
    assert '<a href="#evening-2">2. Dawn</a>' in recap(first.file, second.file, format="html")
    with pytest.raises(Refused, match="one video"):
        recap(first.file, second.file, start="+10")


def test_a_natural_1_on_the_d20_is_a_fumble_unless_it_passes(evening):
    game = evening('[rules]\nsystem = "d20"\n[[character]]\nname = "Ada"\nplayer = true\nskills = { stealth = 5 }\n')
    game.at(0).check("Ada", "stealth", 15, faces=[1])
    game.at(10).check("Ada", "stealth", 5, faces=[1])
    game.at(20).check("Ada", "stealth", 25, bonus=1, faces=[1, 9])
    assert lines(game, "fumble") == [("0:00", "", "Ada fumbles: Stealth.")]
    assert [each["level"] for each in game.table.log()] == ["fumble", None, None]


def test_luck_spent_on_a_held_verdict_is_no_news_to_viewers(evening):
    game = evening(DOCKS.replace("hp = 11", "hp = 11\npools = { luck = 50 }") + "[rules]\nluck = true\n")
    roll = game.at(0).check("Alice", "con", secret=True, faces=[60, 0])
    before = game.table.audience(), game.recap()
    game.at(10)
    roll.spend_luck()
    assert (game.table.audience(), game.recap()) == before


def test_spoilers_tell_a_silent_wound_from_a_like_one_that_aired(evening):
    game = evening()
    game.at(0).adjust("Alice", "hp", -2)
    game.at(10).adjust("Alice", "hp", -2, roll=game.table.roll("1d2", visibility="silent"))
    assert game.told(row="wound", spoilers=True) == ["Alice loses 2 hit points, and has 9 left."]
    assert "Alice loses 2 hit points, and has 7 left." in game.told(row="hidden", spoilers=True)


def test_a_rename_does_not_tell_a_step_again(evening):
    game = evening(DOCKS + '[[scene]]\nname = "Brawl"\nkind = "fight"\nfighters = ["Alice", "Bob"]\n')
    game.at(0, "Brawl").put_on_air()
    game.at(10, "Brawl").strike(who="Alice", target="Bob")
    before = game.told()
    game.at(20).change_character("Alice", name="Alicia")
    assert game.told() == before
