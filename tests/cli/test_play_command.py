import json

import pytest

from rollcast import Table
from rollcast.cli import main


def code_of(notebook):
    return "".join("".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"])


def test_the_sample_is_copied_once_and_edits_to_it_are_kept(opened, tmp_path):
    assert main([]) == 0
    sample = tmp_path / "my-game" / "docks.toml"
    with Table.open(sample, journal=False) as table:
        assert all(each.portrait for each in table.characters) and not table._engine.notices
    sample.write_text('title = "Mine"')
    assert main([]) == 0
    assert opened == [sample.with_suffix(".ipynb")] * 2
    assert sample.read_text() == 'title = "Mine"'


def test_a_notebook_of_the_users_own_is_never_overwritten(opened, docks):
    encounter = docks.rename(docks.with_name("Noc v docích.toml"))
    own = encounter.with_suffix(".ipynb")
    own.write_text("my notes")
    assert main([str(encounter)]) == 0
    assert own.read_text() == "my notes"
    assert 'Table.open("Noc v docích.toml")' in code_of(opened[0])


@pytest.mark.parametrize(("content", "message"), [(None, "no such file"), ("title = ", "Line 1")])
def test_a_refusal_is_one_message_and_status_2(opened, tmp_path, capsys, content, message):
    if content:
        (tmp_path / "night.toml").write_text(content)
    assert main(["night.toml"]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), opened) == ("", 1, [])
    assert "night.toml" in printed.err
    assert message in printed.err


def test_prep_gets_a_notebook_of_its_own_that_takes_no_lock(opened, docks):
    encounter = docks.rename(docks.with_name("night.toml"))
    assert main(["--prep", str(encounter)]) == 0
    assert opened == [encounter.with_name("night-prep.ipynb")]
    assert 'Table.open("night.toml", journal=False)' in code_of(opened[0])


def test_prep_starts_a_new_encounter_under_a_new_name(opened, tmp_path, capsys):
    assert main(["--prep", "night.toml"]) == 0
    assert "new, empty encounter" in capsys.readouterr().out
    assert (opened, (tmp_path / "night.toml").read_text()) == ([tmp_path / "night-prep.ipynb"], "version = 1\n")
    (tmp_path / "mine.toml.txt").write_text("")
    assert main(["--prep", "mine.toml"]) == 2
    assert 'Did you mean "mine.toml.txt"' in capsys.readouterr().err


@pytest.mark.parametrize("system", ["2d6", "d20", "d100"])
def test_each_system_has_a_sample_evening_in_which_nothing_is_certain(opened, system):
    assert main(["--sample", system]) == 0
    with Table.open(opened[0].with_suffix(".toml"), journal=False) as table:
        assert table._engine.game.rules.system == system and not table._engine.notices
        assert table[table.scenes[0]].state.kind == "story"
        assert [name for name in table.scenes[1:] if not 0.1 < table[name].odds().chance < 0.9] == []


def with_changes(notebook, change):
    content = json.loads(notebook.read_bytes())
    change(content)
    notebook.write_text(json.dumps(content))


def test_a_notebook_with_a_strangers_saved_widgets_is_not_opened(opened, docks):
    main([str(docks)])
    state = {"model": {"state": {"_esm": "alert(1)"}}}
    with_changes(opened[0], lambda notebook: notebook["metadata"].update(widgets=state))
    main([str(docks)])
    with_changes(opened[0], lambda notebook: notebook.pop("nbformat"))
    main([str(docks)])
    assert [each.name for each in opened] == ["docks.ipynb", "docks-2.ipynb", "docks-2.ipynb"]


def test_a_workshop_with_a_strangers_saved_widgets_is_not_opened(opened):
    main(["workshop"])
    main(["workshop"])
    with_changes(opened[0], lambda notebook: notebook["metadata"].update(widgets={"model": {"state": {"_esm": "0"}}}))
    main(["workshop"])
    assert [each.name for each in opened] == ["workshop.ipynb", "workshop.ipynb", "workshop-2.ipynb"]


def test_a_file_that_needs_the_users_own_cell_opens(opened, docks):
    main([str(docks)])
    docks.write_text('[[scene]]\nname = "Fuse"\nkind = "fuse"')
    assert main([str(docks)]) == 2
    with_changes(opened[0], lambda notebook: notebook["cells"].append({"cell_type": "code", "source": "import fuse"}))
    assert main([str(docks)]) == 0
