import pytest

from rollcast import Table
from rollcast.files.roster import read_roster
from support.bench_page import Page


def test_the_bench_and_its_table_keep_to_one_language(table):
    page = Page(table)
    assert page.sweep("chase")["columnTitle"] == "Head start, metres"
    table.language = "cs"
    assert page.view["language"] == "cs"
    assert page.sweep("chase")["columnTitle"] == "Počáteční náskok v metrech"
    assert page.sweep("check")["rows"][0]["label"] == "Rutinní"

    Table()._engine.language_setting.pick("en")
    assert page.view["language"] == "cs"
    page.widget._handle_custom_msg({"do": "pick_language", "args": {"language": "fr"}}, [])
    assert (page.view["language"], table.language) == ("fr", "fr")


def test_suggestions_are_in_the_gms_notation_and_the_plan_is_not(table):
    table.language = "cs"
    page = Page(table)
    page.do("select", "the crane")
    page.do("tune", "the crane", target="66,5", may_change=["difficulty"])
    found = page.tuning()
    assert found["suggestions"][0]["text"] == "Obtížnost: 7+2k6 (nyní 9+2k6)"
    page.do("apply", "the crane", search=page.view["scene"]["tuning"]["number"], index=0)
    assert page.view["scene"]["document"]["difficulty"] == "7+2d6"


@pytest.mark.parametrize(("language", "medium"), [("fr", "1;Moyenne;15;"), ("cs", "1;Střední;15;")])
def test_exports_suit_the_languages_spreadsheet_and_a_cast_reads_back(table, language, medium):
    table.language = language
    page = Page(table)
    row = next(row for row in page.do("export", what="check")["content"].splitlines() if row.startswith(medium))
    assert ";0,5833333333333334;" in row
    cast = page.do("export", what="cast")["content"]
    assert cast.startswith("name;player;")
    assert read_roster(cast.encode("utf-8-sig"), "cast.csv").characters == table.characters
