import re
import tomllib
from pathlib import Path

import pytest

from rollcast.cli import main
from rollcast.files import config
from rollcast_rules.base.text import CATALOGUE
from rollcast_rules.game.encounter import read_encounter
from support.jupyter_lab import free_port

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return found


def test_the_references_examples_run(docks, monkeypatch, opened):
    monkeypatch.chdir(docks.parent)
    for block in blocks("reference/python.md", "python"):
        exec(block, {})
    commands = blocks("reference/python.md", "sh")[0].splitlines()
    assert [command for command in commands if main(command.split()[1:]) != 0] == []
    assert [notebook.name for notebook in opened] == ["night-prep.ipynb", "docks-replay.ipynb", "workshop.ipynb"]


def test_the_readmes_ten_lines_are_a_whole_stream(watch):
    (code,) = blocks("../README.md", "python")
    config.save_port(free_port())  # the usual one may be in use by a real game
    exec(code, names := {})
    with names["table"] as table:
        names["wall"].put_on_air()
        names["wall"].roll(faces=[17])
        exec(code[code.index("#") :], names)
        assert (len(code.splitlines()), len(table.scenes), names["wall"].total) == (10, 3, 22)
        assert [each["name"] for each in watch(table.overlay().url).next()["scenes"]] == ["The wall"]


def test_the_gallerys_examples_run(docks, monkeypatch):
    monkeypatch.chdir(docks.parent)
    exec("".join(blocks("reference/gallery.md", "python")), names := {})
    with names["table"] as table:
        assert table.on_air == ("Market chase",)


def test_the_encounter_examples_are_read_as_they_say():
    plain, house = (read_encounter(tomllib.loads(block)) for block in blocks("reference/encounters.md", "toml"))
    assert list(plain.scenes) == ["over the wall"]
    assert (house.rules.terrains["rooftops"].sight, house.rules.obstacle_at(13).name) == (30, "Canal")


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    """Each link and picture, as a file and an anchor."""
    targets = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    broken = [(file, at) for file, at in links(page) if not file.exists() or (at and at not in anchors(file))]
    assert broken == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(PAGES[1:]) - {file for file, _ in links(PAGES[0])} == set()
    assert set((ROOT / "docs/images").iterdir()) - {file for page in PAGES for file, _ in links(page)} == set()


def test_pages_that_the_source_names_exist():
    folders = ("rules", "widgets/rollcast", "widgets/js/src", "examples", "benchmarks", "tests")
    kinds = {".py", ".ts", ".tsx", ".mjs", ".css", ".json", ".ipynb", ".toml"}
    files = [file for folder in folders for file in (ROOT / folder).rglob("*") if file.suffix in kinds]
    named = {path.decode() for file in files for path in re.findall(rb"(?<![\w/])docs/[\w/-]+\.md", file.read_bytes())}
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = set(re.findall(r"uv run [^`\n]*pytest[^`\n]*", PAGES[0].read_text(encoding="utf-8")))
    assert (ROOT / ".ci/run").read_text(encoding="utf-8").endswith(f" {command}\n")


def test_the_manual_stays_short():
    changelog = ROOT / "CHANGELOG.md"
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in PAGES if page != changelog) <= 31_000


def test_the_changelog_and_the_wheels_in_the_manual_have_the_packages_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert set(re.findall(r"rollcast-([\d.]+)-py3", manual)) == {version}
    assert re.search(r"^## (.*)", prose(PAGES[1]), re.MULTILINE)[1] == version


def test_the_front_end_asks_only_for_text_that_the_catalogue_has():
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "widgets/js/src").rglob("*.ts*"))
    groups = "|".join({key.partition(".")[0] for key in CATALOGUE})
    asked = set(re.findall(rf'"((?:{groups})\.[a-z][\w.-]*)"', source))
    assert len(asked) > 200
    prefixes = set(re.findall(r'keysUnder\("([^"]+)"', source))
    assert asked - prefixes - CATALOGUE.keys() == set()


def test_the_kind_in_the_manual_plays_and_its_cell_can_be_run_again(own_kinds):
    for _ in range(2):
        cell = {"__name__": "__main__"}
        exec(blocks("reference/kinds.md", "python")[0], cell)
        with cell["table"] as table:
            (door,) = table.audience()["scenes"]
            assert (door["kind"], door["strength"], door["damage"] > 0) == ("door", None, True)
