from dataclasses import replace

import pytest
from click.testing import CliRunner

from rollcast import Lesson, Refused, RuleCard, Table
from rollcast.cli.odds import odds
from rollcast.files.decoding import decoded
from rollcast.files.encounter import load_encounter, read_source
from rollcast.files.roster import read_roster
from rollcast.files.saving.encounter import append_roll, save_encounter

FRENCH = '# Une soirée très agitée, près de la rivière\ntitle = "Été"\n\n[[character]]\nname = "Inès"\n'
CZECH = '# Večer u řeky, přijďte včas\ntitle = "Léto"\n\n[[character]]\nname = "Jiří"\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.toml"


@pytest.mark.parametrize(
    ("source", "page", "name", "otherwise"),
    [(FRENCH, "Windows-1252", "Inès", "Inčs"), (CZECH, "Windows-1250", "Jiří", "Jiøí")],
)
def test_a_code_page_opens_with_a_notice_until_it_is_saved_as_utf8(path, source, page, name, otherwise):
    path.write_bytes(source.encode(page))
    with Table.open(path, journal=False) as table:
        assert table.characters[0].name == name
        notice = str(table._engine.notices["encoding"])
        assert all(part in notice for part in (f"read as {page}", name, otherwise, "# coding: "))
        assert table.prep()._view()["notice"] == notice
        path.write_bytes(source.encode())
        assert "encoding" not in Table.open(path, journal=False)._engine.notices


@pytest.mark.parametrize("line", ["# coding: Windows-1250", "# coding:Windows-1250"])
def test_a_first_line_picks_the_code_page(path, line):
    path.write_bytes(f"{line}\r\n{FRENCH}".encode("cp1252"))
    source, notice = read_source(path)
    assert "Inčs" in source and notice is None


@pytest.mark.parametrize("source", [FRENCH, "", "a = 1", "# coding: cp1250\n" + FRENCH, "~{<:Ky2;S{#,NpJ)l6HK!#~}"])
def test_utf8_is_never_a_guess(source):
    file = decoded(source.encode())
    assert (file.source, file.codec, file.guessed) == (source, "utf-8", False)


@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
def test_one_accent_at_the_very_end_counts(codec):
    source = "# Plain words.\n" * 30_000 + "# Café"
    assert decoded(source.encode(codec)).source == source


@pytest.mark.parametrize(("title", "codec"), [("Rivière", "cp1252"), ("Forêt", "utf-8"), ("Dvořák 🎲", "utf-8")])
def test_a_save_keeps_the_code_page_unless_a_letter_would_be_lost(path, title, codec):
    path.write_bytes(before := FRENCH.encode("cp1252"))
    save_encounter(path, replace(load_encounter(path), title=title), expected=before)
    assert path.read_bytes() == FRENCH.replace("Été", title).encode(codec)


@pytest.mark.parametrize("codec", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_saved_roll_keeps_every_letter(path, codec):
    path.write_bytes(FRENCH.encode(codec))
    append_roll(path, {"dice": "1d6", "label": "Řev"})
    source = read_source(path)[0]
    assert source.startswith(FRENCH) and '"Řev"' in source


@pytest.mark.parametrize(
    ("source", "codec"),
    [(CZECH, "utf-8"), (CZECH, "utf-8-sig"), (CZECH, "utf-16"), (f"# coding: Windows-1250\n{CZECH}", "cp1250")],
)
def test_a_file_that_tells_its_encoding_is_not_guessed_at(source, codec):
    file = decoded(source.encode(codec))
    assert (file.source, file.guessed) == (source, False)


def test_the_command_line_tells_of_the_guess_and_still_prints_json(path):
    path.write_bytes(FRENCH.encode("cp1252"))
    result = CliRunner().invoke(odds, [str(path), "--json"])
    assert result.stdout == "[]\n"
    assert "Windows-1252" in result.stderr and "no scenes" in result.stderr


def test_the_command_line_refuses_an_empty_file(path):
    path.write_bytes(b"\r\n")
    result = CliRunner().invoke(odds, [str(path), "--json"])
    assert not result.stdout and "game.toml: The file is empty" in str(result.exception)


def test_a_lesson_and_a_rule_card_tell_of_the_guess(path, caplog):
    path.write_bytes(FRENCH.encode("cp1252"))
    RuleCard(path).close()
    path.write_bytes((FRENCH + '\n[[step]]\ntitle = "Début"\ntext = "Voilà"\n').encode("cp1252"))
    Lesson(path).close()
    told = [record.getMessage() for record in caplog.records]
    assert len(told) == 2 and all(each.startswith("game.toml") and "read as Windows-1252" in each for each in told)


def test_a_letter_outside_the_named_encoding_is_refused_at_its_line():
    with pytest.raises(Refused, match="Line 3 is not UTF-8"):
        decoded("name\nŠárka\n".encode() + "Cécil".encode("cp1252"), "UTF-8")


@pytest.mark.parametrize(("name", "codec"), [("Ann", "ascii"), ("René", "cp1252"), ("Jiří", "utf-8")])
def test_a_roster_may_end_with_ctrl_z(name, codec):
    assert read_roster(f"name,hp\r\n{name},3\r\n\x1a".encode(codec), "party.csv").documents == (
        {"name": name, "hp": 3},
    )
