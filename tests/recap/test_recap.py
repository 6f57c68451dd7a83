import csv
import io
import itertools
import re
from datetime import datetime, timedelta
from html.parser import HTMLParser
from pathlib import Path

import mistune
import pytest

from rollcast import Refused, Table
from rollcast.cli import main
from rollcast.journal import writer
from rollcast.language import save_language
from rollcast.recap import FORMATS, kinds, recap_download
from rollcast.spreadsheet import unguarded

DOCKS = (Path(__file__).parents[1] / "cases" / "docks.toml").read_text(encoding="utf-8")
EIGHT = datetime.fromisoformat("2026-03-14T20:00:00+01:00")
HUNTERS_WIN, TIE = [10, 10, 5, 90, 5], [80, 80, 5, 80, 5]


class Evening:
    """A journalled table whose clock the test sets."""

    def __init__(self, folder, source):
        folder.mkdir()
        self.file, self.journal = folder / "docks.toml", folder / "docks.journal.jsonl"
        self.file.write_text(source, encoding="utf-8")

    def at(self, seconds, scene=None):
        Evening.now = EIGHT + timedelta(seconds=seconds)
        return self.table[scene] if scene else self.table

    def recap(self, format="markdown", **options):
        return recap_download(self.journal, format, **options)["content"]

    def rows(self, row="moment", **options):
        return [each for each in csv.DictReader(io.StringIO(self.recap("csv", **options))) if each["row"] == row]

    def told(self, **options):
        return [each["text"] for each in self.rows(**options)]

    def chapters(self, **options):
        return [f"{each['time']} {each['text']}" for each in self.rows("chapter", **options)]


@pytest.fixture
def evening(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "now", lambda: Evening.now)
    numbers, tables = itertools.count(), []

    def begin(source=DOCKS, early=600):
        Evening.now = EIGHT - timedelta(seconds=early)
        made = Evening(tmp_path / str(next(numbers)), source)
        made.table = Table.open(made.file)
        tables.append(made.table)
        return made

    yield begin
    for table in tables:
        table.close()


@pytest.fixture
def played(evening):
    game = evening()
    game.at(0, "The crane").put_on_air()
    game.at(20, "The crane").roll(faces=[1, 2], difficulty_faces=[2, 3])
    game.at(50, "The crane").roll(faces=[6, 6, 4, 3])
    game.at(60, "The drop").put_on_air()  # only passing through
    game.at(62, "Market chase").put_on_air()
    game.at(70, "Market chase").roll(faces=[16])
    game.at(90, "Market chase").attempt(game.table["Market chase"].ways[0], faces=[1, 1, 6, 6])
    game.at(3725, "Hunt on the docks").put_on_air()
    game.at(3730, "Hunt on the docks").roll(faces=HUNTERS_WIN)
    return game


def test_chapters_start_at_zero_and_skip_a_scene_passed_through(played):
    assert played.chapters() == ["0:00 The crane", "1:02 Market chase", "1:02:05 Hunt on the docks"]
    assert "```text\n0:00 The crane\n1:02 Market chase\n" in played.recap()


@pytest.mark.parametrize("start", ["+2:30", "+150", "19:57:30", "2026-03-14 19:57:30", "2026-03-14T18:57:30Z"])
def test_a_video_that_began_earlier(played, start):
    assert played.chapters(start=start)[:3] == ["0:00 Start", "2:30 The crane", "3:32 Market chase"]


def test_a_video_that_began_later_leaves_out_what_came_before(played):
    assert played.chapters(start="-1:20") == ["0:00 Market chase", "1:00:45 Hunt on the docks"]
    assert "crane" not in played.recap(start="-1:20")


def test_a_brief_scene_with_play_shares_the_next_chapter(evening):
    game = evening()
    game.at(0, "The crane").put_on_air()
    game.at(2, "The crane").roll(faces=[1, 2], difficulty_faces=[2, 3])
    game.at(5, "The drop").put_on_air()
    assert game.chapters() == ["0:00 The crane / The drop"]


def test_a_check_is_told_with_its_odds_and_swings(played):
    first, second = played.rows()[1:3]
    assert first["text"] == "Šárka tries Climbing: dice 1 and 2, total 11 against 14. Šárka fails."
    assert (
        second["text"] == "Šárka tries Climbing: dice 4 and 3, the worst of 2 pairs, total 15 against 14. Šárka passes."
    )
    assert (float(first["swing"]), first["swing_rank"]) == (round(-26 / 36, 4), "1")
    assert float(second["swing"]) == round(1 - (26 / 36) ** 2, 4)


def test_a_chase_is_told_turn_by_turn(played):
    chase = [each["text"] for each in played.rows() if each["scene"] == "Market chase"]
    assert re.fullmatch(r"Turn 1, risk 0: \w.*", chase[1])
    assert chase[2:] == ["Run: Šárka fails (9), Bruno passes (20). Šárka is caught."]
    assert ("Market chase", "Caught") in [(each["scene"], each["text"]) for each in played.rows("outcome")]


def test_the_odds_are_those_that_were_on_air(evening):
    game = evening()
    hunt = game.at(0, "Hunt on the docks")
    shown = []
    for step in (hunt.put_on_air, lambda: hunt.roll(faces=TIE), lambda: hunt.settle_tie("concede")):
        step()
        shown.append(round(game.table.audience()["scenes"][0]["outlook"]["odds"]["chance"], 4))
    assert [float(each["chance_after"]) for each in game.rows()] == shown
    assert game.told()[1:] == [
        "Rolls: hunters 85 (Failure), quarry 85 (Failure). Round 1 is tied.",
        "The players concede. Round 1 to the quarry. Hunters 0, quarry 1.",
    ]


def secret_evening(evening, other):
    """The same show twice, over different secrets."""
    source = DOCKS.replace('terrain = "shopping-street"', 'terrain = "shopping-street"\nsecret = true')
    source = source.replace('mode = "foot"', 'mode = "foot"\nsecret = true')
    if other:
        for old, new in {
            "Night on the docks": "Eugène did it",
            "The lock is new": "It was left open",
            '"medium"': '"easy"',
            "{ running = 8 }": "{ running = 11 }",
            "con = 45": "con = 49",
            "Two on her heels": "The ambush",
        }.items():
            assert old in source
            source = source.replace(old, new)
    game = evening(source, early=900 if other else 600)
    table = game.table
    if other:
        game.at(-100, "The crane").roll(faces=[6, 6], difficulty_faces=[1, 1])
    game.at(0, "The vault door").put_on_air()
    game.at(20, "The vault door").roll(faces=[3, 3])  # held for good: it fails in one game, and passes in the other
    game.at(60, "Market chase").put_on_air()
    game.at(70, "Market chase").roll(faces=[16])
    if other:
        game.at(75, "Market chase").change(notes="Bruno is her brother")
    game.at(90, "Market chase").attempt(table["Market chase"].ways[0], faces=[6, 6, *([5, 6] if other else [6, 6])])
    game.at(200, "Hunt on the docks").put_on_air()
    game.at(210, "Hunt on the docks").roll(faces=[10, 10, 5, 80 if other else 70, 5])
    game.at(220, "Hunt on the docks").roll(faces=TIE if other else HUNTERS_WIN, hold=True)
    game.at(300, "The drop").put_on_air()
    game.at(310).blank = True
    if other:
        game.at(320, "The drop").roll(faces=[6, 6, 6, 6])
        game.at(330, "The ambush").put_on_air()
    return game


def test_games_that_differ_only_in_secrets_have_one_recap(evening):
    one, other = secret_evening(evening, False), secret_evening(evening, True)
    assert one.table["The vault door"].outcome != other.table["The vault door"].outcome
    for format in FORMATS:
        assert one.recap(format) == other.recap(format)
        assert one.recap(format, spoilers=True) != other.recap(format, spoilers=True)
    assert one.recap(start="-72") == other.recap(start="-72")
    assert "Šárka tries Lockpicking: dice 3 and 3, total 13." in one.told()
    assert "Rolls: hunters 15 (Hard). Round 1 to the hunters. Hunters 1, quarry 0." in one.told()
    assert {each["scene"] for each in one.rows() if each["chance_after"]} == {"The drop"}


def test_spoilers_tell_all(evening):
    game = secret_evening(evening, True)
    assert all(each in game.recap(spoilers=True) for each in ("Eugène did it", "It was left open", "13 against"))
    hidden = [(each["time"], each["scene"]) for each in game.rows("hidden", spoilers=True)]
    assert hidden == [("−1:40", "The crane"), ("3:40", "Hunt on the docks"), ("5:20", "The drop")]


def test_a_held_result_is_told_when_it_is_revealed(evening):
    game = evening()
    game.at(0, "The vault door").put_on_air()
    game.at(10, "The vault door").roll(faces=[6, 6])
    game.at(45, "The vault door").reveal()
    assert [(each["time"], each["text"]) for each in game.rows()][2:] == [("0:45", "Šárka passes.")]


def test_odds_that_were_off_air_stay_out(evening):
    game = evening(DOCKS.replace('"9+2d6"', '"9+2d6"\nshow_odds = false'))
    game.at(0, "The crane").put_on_air()
    game.at(9, "The crane").roll(faces=[6, 6], difficulty_faces=[1, 1])
    assert "%" not in game.recap()
    assert "%" in game.recap(spoilers=True)


def test_play_off_air_is_not_told_when_the_scene_comes_back(evening):
    game = evening()
    game.at(0, "Hunt on the docks").put_on_air()
    game.at(30, "Hunt on the docks").take_off_air()
    game.at(40, "Hunt on the docks").roll(faces=HUNTERS_WIN)
    game.at(60, "Hunt on the docks").put_on_air()
    assert game.told() == ["On air.", "On air."]
    assert game.chapters() == ["0:00 Hunt on the docks"]


def test_undone_steps_do_not_count_and_redone_ones_count_once(evening):
    plain, wavering = evening(), evening()
    for game in (plain, wavering):
        game.at(0, "Hunt on the docks").put_on_air()
        if game is wavering:
            game.at(5, "Hunt on the docks").roll(faces=TIE)
            game.at(6).undo()
        game.at(10, "Hunt on the docks").roll(faces=HUNTERS_WIN)
        game.at(20, "Hunt on the docks").roll(faces=HUNTERS_WIN)
    wavering.at(30, "Hunt on the docks").roll(faces=HUNTERS_WIN)
    for step in ("undo", "undo", "undo", "redo", "redo"):
        getattr(wavering.at(40), step)()
    for spoilers in (False, True):
        assert wavering.recap("html", spoilers=spoilers) == plain.recap("html", spoilers=spoilers)


def test_a_result_that_came_on_air_and_was_then_undone_does_not_count(evening):
    game = evening()
    game.at(0, "The drop").roll(faces=[6, 6, 6, 6])
    game.at(10, "The drop").put_on_air()
    assert [each["text"] for each in game.rows("outcome")] == ["Success"]
    game.at(20).undo()
    assert game.rows("outcome") == []


def tray_rolls(game, row="roll", **options):
    return [f"{each['time']} {each['text']}" for each in game.rows(row, **options)]


def tray_totals(game, row="roll", **options):
    return [each.split(". ")[0] for each in tray_rolls(game, row, **options)]


def test_a_tray_roll_is_told_in_every_format(played):
    played.at(80).roll("4d6kh3", who="Alice", label="Strength", target=12, faces=[6, 5, 4, 1])
    line = "Alice, Strength: 4d6kh3 = 15. Dice: 6, 5, 4, 1 (dropped). Success against 12. Top 23%."
    assert tray_rolls(played) == [f"1:20 {line}"]
    assert f"| 1:20 | {line} |" in played.recap()
    assert f"<td>1:20</td><td>{line}</td>" in played.recap("html")
    assert len(played.chapters()) == 3


def test_a_large_pool_is_told_in_heaps(evening):
    game = evening()
    game.at(0).roll("40d6-200", target=0, faces=[1] * 15 + [6] * 25)
    assert tray_rolls(game)[0].startswith("0:00 40d6-200 = −35. Dice: 6 ×25, 1 ×15. Failure against 0.")


def test_hidden_and_silent_rolls_are_told_when_they_are_revealed(evening):
    game = evening()
    silent = game.at(-50).roll("1d20", visibility="silent", faces=[7])
    hidden = game.at(0).roll("1d8", visibility="hidden", faces=[3])
    game.at(10)
    hidden.reveal()
    game.at(20)
    silent.reveal()
    assert tray_totals(game) == ["0:00 The GM rolls…", "0:10 1d8 = 3", "0:20 1d20 = 7"]
    assert tray_totals(game, spoilers=True) == ["0:10 1d8 = 3", "0:20 1d20 = 7"]
    assert tray_totals(game, "hidden", spoilers=True) == ["−0:50 1d20 = 7", "0:00 1d8 = 3"]
    assert tray_totals(game, start="-15") == ["0:05 1d20 = 7"]
    game.at(30).undo()
    assert "1d20" not in game.recap()


def test_of_the_rolls_behind_a_blank_only_the_last_is_told(evening):
    game = evening()
    game.at(0).roll("1d4", faces=[1])
    game.at(5).blank = True
    game.at(6).blank = False
    game.at(10).blank = True
    game.at(11).roll("1d6", faces=[2])
    game.at(12).roll("1d8", faces=[3])
    assert tray_totals(game) == ["0:00 1d4 = 1"]
    game.at(20).blank = False
    assert tray_totals(game) == ["0:00 1d4 = 1", "0:20 1d8 = 3"]
    assert tray_totals(game, "hidden", spoilers=True) == ["0:11 1d6 = 2", "0:12 1d8 = 3"]
    game.at(30).undo()  # uncovers the d6, which the overlay doesn't show
    game.at(31).blank = True
    game.at(32).blank = False
    assert tray_totals(game) == ["0:00 1d4 = 1"]


def test_undone_tray_rolls_do_not_count_and_redone_ones_count_once(evening):
    game = evening()
    game.at(0).roll("1d4", faces=[1])
    game.at(10).roll("1d6", faces=[2])
    game.at(11).undo()
    game.at(20).roll("1d8", faces=[3])
    game.at(25).roll("1d10", visibility="hidden")
    for step in ("undo", "undo", "redo"):
        getattr(game.at(30), step)()
    assert tray_totals(game) == ["0:00 1d4 = 1", "0:20 1d8 = 3"]
    assert game.rows("hidden", spoilers=True) == []


def test_journals_that_differ_only_in_secret_rolls_have_one_recap(evening):
    one, other = evening(), evening()
    for game in (one, other):
        game.table.verifiable.start()
        game.table.verifiable.enter_phrase("same")
        if game is other:
            game.at(-90).roll("1d100", label="Ambush", visibility="silent")
        game.at(0).roll("2d6", faces=[3, 4])
        if game is other:
            game.at(5).roll("1d12", visibility="silent")
            game.at(10).roll("9d8!", who="Bruno", label="Poison", target=30, visibility="hidden")
            game.at(12).roll("1d12", visibility="silent")
            game.at(13).undo()
        else:
            game.at(10).roll("1d20", visibility="hidden")
        game.at(20).blank = True
        if game is other:
            game.at(21).roll("3d10")
        game.at(22).roll("1d4", faces=[2])
        game.at(30).blank = False
        if game is other:
            game.at(99).roll("1d12", visibility="silent")
    assert tray_totals(one) == ["0:00 2d6 = 7", "0:10 The GM rolls…", "0:30 1d4 = 2"]
    for format in FORMATS:
        assert one.recap(format) == other.recap(format)
        assert all(word in other.recap(format, spoilers=True) for word in ("Ambush", "Poison", "3d10"))
    for game in (one, other):
        with pytest.raises(Refused, match="20:00:30"):
            game.recap(start="-60")


def test_verifiable_rolls_have_their_numbers_and_no_recap_has_the_seed(evening):
    game = evening()
    table = game.at(0)
    table.verifiable.start()
    table.verifiable.enter_phrase("owl")
    table.roll("1d6")
    table.roll("1d6")
    table.undo()
    table.roll("1d6")
    table.roll("1d6", faces=[4])
    table.verifiable.reveal()
    marks = [each.split(". ")[-1] for each in tray_rolls(game)]
    assert marks == ["Verifiable roll 1.", "Verifiable roll 3.", "Unverified."]
    seed = table.audience()["verifiable"]["seed"]
    for format, spoilers in itertools.product(FORMATS, (False, True)):
        assert seed[:8] not in game.recap(format, spoilers=spoilers)


def test_a_kind_without_a_teller_is_told_plainly(played, monkeypatch):
    monkeypatch.delitem(kinds.TELLERS, "tally")
    assert played.told()[-1] == "Roll 1."


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += [name for name, _ in attributes]

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    "name", ['=1+1"><img src=x> | *a* `b` \\', "- [a](https://example.org) www.example.org ~~c~~ &amp; ``` #", "1. _a_"]
)
def test_users_text_stays_text(evening, name):
    def game_with(name):
        game = evening()
        game.table.change_character("Šárka", name=name)
        game.table["Market chase"].change(name=name, notes=f"{name}\n{name}")
        game.at(0, name).put_on_air()
        game.at(9, name).end("escaped")
        game.at(12).roll("1d6*2", who=name, label=name, faces=[3])
        return game

    odd, plain = game_with(name), game_with("Plain")
    render = mistune.create_markdown(escape=False, plugins=["table", "strikethrough", "url"])
    for format, as_html in (("markdown", render), ("html", str)):
        found, expected = (Page(as_html(game.recap(format, spoilers=True))) for game in (odd, plain))
        assert (found.tags, found.attributes) == (expected.tags, expected.attributes)
        assert found.text == expected.text.replace("Plain", name)
    cell = odd.rows()[0]["scene"]
    assert (cell[0] in "=-", unguarded(cell)) == (False, name)


def test_the_page_has_a_curve_for_each_scene_and_fetches_nothing(played):
    source = played.recap("html")
    page = Page(source)
    assert page.tags.count("polyline") == 3
    assert not {"script", "link", "img"} & set(page.tags)
    assert not re.search(r'url\((?!data:)|href="(?!#)|@import', source)


def test_an_evening_with_nothing_on_air(evening):
    game = evening()
    game.at(0, "The drop").roll(faces=[6, 6, 6, 6])
    assert "Nothing has been on air" in game.recap()
    assert "The drop" in game.recap(spoilers=True)


def test_a_download_has_a_name_and_a_type(played):
    download = recap_download(played.journal, "csv", spoilers=True)
    assert (download["name"], download["type"]) == ("docks.recap-spoilers.csv", "text/csv")


def test_the_command_prints_markdown_or_writes_what_the_ending_names(played, capsys, tmp_path):
    assert main(["recap", str(played.file)]) == 0
    assert capsys.readouterr().out == played.recap()
    for name, format in (("a.HTML", "html"), ("a.csv", "csv"), ("a.csv", "csv")):
        assert main(["recap", str(played.journal), "--output", str(tmp_path / name)]) == 0
        assert (tmp_path / name).read_bytes().decode("utf-8-sig") == played.recap(format)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--format", "csv", "--output", "docks.journal.jsonl"], "never written over"),
        (["--format", "csv", "--output", "docks.toml"], "never written over"),
        (["--output", "link.md"], "never written over"),
        (["--output", "recap.pdf"], "--format"),
        (["--output", "."], "not a file"),
        (["--output", "missing/recap.md"], "can't be written"),
        (["--start", "25:00"], "+2:30"),
        (["--start", "23:00"], "after all the play"),
    ],
)
def test_the_command_refuses_and_changes_nothing(played, capsys, monkeypatch, options, says):
    monkeypatch.chdir(played.file.parent)
    Path("link.md").hardlink_to(played.file)
    before = played.file.read_bytes(), played.journal.read_bytes()
    assert main(["recap", played.journal.name, *options]) == 2
    assert says in capsys.readouterr().err
    assert (played.file.read_bytes(), played.journal.read_bytes()) == before


@pytest.mark.parametrize("spoilers", [False, True])
def test_a_split_is_told_once_unless_it_stays_undone(evening, spoilers):
    game = evening()
    game.at(0, "Hunt on the docks").put_on_air()
    game.at(20, "Hunt on the docks").split({"Alice": "Cécil", "Bob": "Eugène"})
    game.at(30).undo()
    assert "split" not in game.recap(spoilers=spoilers).lower()
    game.at(40).redo()
    told = "The quarry split up. Alice after Cécil. Bob after Eugène. Nobody follows Danielle."
    assert [each for each in game.told(spoilers=spoilers) if "split" in each] == [told]
    assert game.rows("outcome", spoilers=spoilers)[0]["text"] == "Split up"


def test_a_split_off_air_is_a_spoiler(evening):
    game = evening()
    game.at(0, "The crane").put_on_air()
    game.at(20, "Hunt on the docks").split({"Alice": "Cécil", "Bob": "Eugène"})
    assert "Cécil" not in game.recap()
    assert "Alice after Cécil" in game.rows("hidden", spoilers=True)[0]["text"]


@pytest.mark.parametrize("language", ["fr", "cs"])
def test_another_language_leaves_no_english(played, language):
    played.at(3800).roll("2d6", target=7, faces=[3, 4])

    def words(format, language):
        content = re.sub(r"<style>.*</style>|<[^>]+>|```text", " ", played.recap(format, language=language), flags=re.S)
        return set(re.findall(r"[^\W\d]{4,}", content))

    allowed = set(re.findall(r"\w+", " ".join([*played.table.scenes, "Šárka Bruno Alice Cécil"])))
    allowed |= {"total", "Points", "exact", "moment", "text", "Chance"}  # the same in French or Czech
    for format in FORMATS:
        assert (words(format, language) & words(format, "en")) - allowed == set()
    page = played.recap("html", language=language)
    assert f'<html lang="{language}">' in page
    assert ">50\xa0%<" in page
    assert "\xa0%" in played.recap(language=language)
    assert ("2k6 = 7" in page) == (language == "cs")


def test_a_czech_sheet_has_semicolons_and_decimal_commas(played):
    played.at(3800).roll("1d6", who="=1+1; 2.5", faces=[3])
    english = list(csv.reader(io.StringIO(played.recap("csv"))))
    czech = list(csv.reader(io.StringIO(played.recap("csv", language="cs")), delimiter=";"))
    assert {len(row) for row in czech} == {10}
    assert [row[8] for row in czech[1:]] == [row[8].replace(".", ",") for row in english[1:]]
    assert ["0,7222", "0,0", "PRAVDA", "-0,7222"] in [row[5:9] for row in czech]
    assert czech[-1][4].startswith("'=1+1; 2.5")


def test_the_command_speaks_the_saved_language_unless_told_another(played, capsys):
    save_language("cs")
    for options, language in [([], "cs"), (["--language", "fr"], "fr")]:
        assert main(["recap", str(played.file), "--format", "html", *options]) == 0
        assert f'<html lang="{language}">' in capsys.readouterr().out
