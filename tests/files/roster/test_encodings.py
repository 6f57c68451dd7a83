"""A code page is never silent, and another can be picked wherever a roster is read."""

import pytest
from click.testing import CliRunner

from rollcast import Table
from rollcast.cli.roster import roster
from rollcast.files.roster import read_roster
from rollcast.files.roster_upload import RosterUpload
from support.rules_play import refusal_of

CZECH = "jméno;životy\nJiří;5".encode("cp1250")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "party.csv").write_bytes("name;hp\nJiří;5".encode("cp1250"))
    return tmp_path / "party.csv"


def test_in_python(path):
    with Table() as table:
        table.import_roster(path)
        assert 'encoding="Windows-1252"' in str(table._engine.notices["roster"])
        table.undo()
        assert table.import_roster(path, encoding="Windows-1252").guess is None
        assert [each.name for each in table.characters] == ["Jiøí"]
        assert not table._engine.notices


def test_on_the_command_line(path):
    guessed = CliRunner().invoke(roster, [str(path)])
    assert 'Windows-1250: "Jiří"' in guessed.stderr and "--encoding Windows-1252" in guessed.stderr
    assert "Jiøí" in CliRunner().invoke(roster, [str(path), "--encoding", "Windows-1252"]).stdout


def test_every_encoding_that_an_upload_offers_reads_as_it_is_shown(path):
    data = [memoryview(path.read_bytes())]
    readings = RosterUpload().read({"name": "party.csv"}, data)["readings"]
    assert len(readings) > 5
    for encoding, label in readings:
        again = RosterUpload().read({"name": "party.csv", "encoding": encoding}, data)
        assert label == f"{again['characters'][0]['name']} · {encoding}"


@pytest.mark.parametrize("encoding", ["Windows-152", "zip", "idna", "", 1252.0])
def test_an_unknown_encoding_is_refused(encoding):
    assert "There is no encoding" in refusal_of(read_roster, CZECH, "party.csv", encoding)


def test_a_refusal_names_the_guess():
    assert "read as Windows-1250" in refusal_of(read_roster, CZECH + b"x", "party.csv")


def test_an_upload_in_parts_is_read_whole_or_not_at_all():
    def send(start, end, upload="a"):
        args = {"name": "party.csv", "upload": upload, "start": start, "more": end is not None}
        return RosterUpload().read(args, [memoryview(CZECH[start:end])])

    assert send(0, 9) is None
    assert send(9, None)["characters"] == [{"name": "Jiří", "hp": 5}]
    send(0, 9), [send(0, 4, upload=other) for other in "bcde"]
    assert "Choose it again" in refusal_of(send, 9, None)
