import csv
import io
import re
from html.parser import HTMLParser
from pathlib import Path

import mistune
import pytest

from rollcast.apps.recap import FORMATS, recap_download
from rollcast.cli import main
from rollcast.files.language import save_language
from rollcast.files.spreadsheet import unguarded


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


@pytest.mark.parametrize("language", ["fr", "cs"])
def test_another_language_leaves_no_english(played, language):
    played.at(3800).roll("2d6", target=7, faces=[3, 4])

    def words(format, language):
        content = re.sub(r"<style>.*</style>|<[^>]+>|```text", " ", played.recap(format, language=language), flags=re.S)
        return set(re.findall(r"[^\W\d]{4,}", content))

    allowed = set(re.findall(r"\w+", " ".join([*played.table.scenes, "Night Šárka Bruno Alice Cécil"])))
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
