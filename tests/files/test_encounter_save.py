import difflib
import errno
import os
import re
import tomllib
import unicodedata
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollcast.files.encounter import MOST_BYTES, load_encounter, parse_encounter
from rollcast.files.saving.changes import Lineage
from rollcast.files.saving.encounter import append_roll, save_encounter
from rollcast_rules.game.encounter import read_encounter
from rollcast_rules.model.character import character_document
from rollcast_rules.model.house import rules_document
from support.rules_play import refusal_of

CASES = Path(__file__).parents[1] / "cases"
DOCKS = (CASES / "docks.toml").read_text(encoding="utf-8")
QUIRKY = (Path(__file__).parent / "quirky.toml").read_text(encoding="utf-8")
INLINE = """\
rules.ladder.easy = 10
character = [
  { name = "Ann", skills.running = 3, skills.climbing = 2 },  # first
  { name = 'Rex' },  # second
]
scene = [{ name = "Run", kind = "chase", fugitive = "ann", pursuers = { rex = 5 }, terrain = "park" }]"""
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions and links")


def plain(source):
    """What a file means, as a document to edit."""
    encounter = parse_encounter(source if isinstance(source, bytes) else source.encode(), "game.toml")
    return {
        "title": encounter.title,
        "rules": rules_document(encounter.rules),
        "character": [character_document(character) for character in encounter.cast.values()],
        "scene": [scene.document() for scene in encounter.scenes.values()],
    }


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.toml"


def saved(path, source, document, **renames):
    before = source if isinstance(source, bytes) else source.encode()
    path.write_bytes(before)
    data = save_encounter(path, read_encounter(document), expected=before, **renames)
    assert path.read_bytes() == data
    assert list(path.parent.iterdir()) == [path]
    return data if isinstance(source, bytes) else data.decode()


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]


def renamed(value, old, new):
    if isinstance(value, dict):
        return {renamed(key, old, new): renamed(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [renamed(item, old, new) for item in value]
    return new if value == old else value


@pytest.mark.parametrize("source", [DOCKS, QUIRKY, INLINE, unicodedata.normalize("NFD", QUIRKY), ""], ids=range(5))
def test_saving_the_same_meaning_changes_nothing(path, source):
    assert saved(path, source, plain(source)) == source


def test_only_the_changed_values_are_touched(path):
    document = plain(QUIRKY)
    document["character"][0]["skills"]["running"] = 9
    document["character"][1]["attributes"]["agility"] = 5
    document["scene"][0] |= {"modifier": 2, "trained_only": True}
    document["scene"][1]["pursuers"]["Inès"] = 12.5
    assert QUIRKY.replace("Running = 7", "Running = 9").replace("agility = 3", "agility = 5").replace(
        "modifier = 0", "modifier = 2"
    ).replace('Only" = false', 'Only" = true').replace('"INÈS" = 14', '"INÈS" = 12.5') == saved(path, QUIRKY, document)


def test_a_removed_value_leaves_its_comment(path):
    document = plain(DOCKS)
    del document["scene"][1]["failures"]
    assert changed_lines(DOCKS, saved(path, DOCKS, document))[1:] == ["+ # earlier failures: this is the second try"]


def test_a_removed_entry_takes_its_own_comments_and_leaves_its_neighbours(path):
    document = plain(QUIRKY)
    del document["character"][2]
    assert saved(path, QUIRKY, document) == QUIRKY.replace(
        '\n# About Extra\n[[character]]\nname = "Extra"  # unused\n', ""
    )


def test_a_table_over_several_lines_keeps_its_comments(path):
    source = """\
[[character]]
name = "Ann"
skills = {  # from school
  running = 3,  # daily
  # rusty
  climbing = 2,
  swimming = 1,  # barely
}
"""
    document = plain(source)
    document["character"][0]["skills"] = {"running": 4, "climbing": 2, "crafts": 5}
    expected = source.replace("= 3", "= 4").replace("swimming = 1,  # barely", "crafts = 5,")
    assert saved(path, source, document) == expected.replace("skills =", "# barely\nskills =")


def test_a_row_of_an_inline_list_keeps_its_comment_when_a_neighbour_goes(path):
    document = plain(INLINE) | {"scene": []}
    del document["character"][0]
    assert "character = [\n  { name = 'Rex' },  # second\n]" in saved(path, INLINE, document)


def test_an_added_entry_goes_above_the_next_ones_comments(path):
    document = plain(QUIRKY)
    document["character"].insert(1, {"name": "Žofie", "skills": {"běh": 2}})
    added = '[[character]]\nname = "Žofie"\nskills = { "běh" = 2 }\n\n'
    assert saved(path, QUIRKY, document) == QUIRKY.replace("# About Inès", added + "# About Inès")


def test_renamed_entries_keep_their_comments_and_places(path):
    document = renamed(renamed(plain(QUIRKY), "Inès", "Agnes"), "Door", "Gate")
    after = saved(path, QUIRKY, document, lineage=Lineage({"Inès": "Agnes"}, {"door": "Gate"}))
    assert after == re.sub("(?<!About )inès", "Agnes", QUIRKY, flags=re.I).replace('"Agnes" =', "Agnes =").replace(
        "'Door'", '"Gate"'
    )


def test_only_house_values_that_differ_are_written(path):
    document = plain(DOCKS)
    document["rules"]["ladder"]["easy"] = 10
    document["rules"]["terrains"]["sewer"] = 12
    document["rules"]["dice_cap"] = 3
    after = saved(path, DOCKS, document)
    assert tomllib.loads(after)["rules"] == {"dice_cap": 3, "ladder": {"easy": 10}, "terrains": {"sewer": 12}}
    assert "rules" not in tomllib.loads(saved(path, after, plain(DOCKS)))


def test_one_cell_of_a_house_table_is_one_changed_line(path):
    document = plain(QUIRKY)
    document["rules"]["obstacle"][2]["ways"][0]["difficulty"] = 16
    assert saved(path, QUIRKY, document) == QUIRKY.replace("difficulty = 14", "difficulty = 16")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "codec"), [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]
)
def test_the_encoding_and_line_ends_stay(path, mark, codec, line_end):
    def encoded(source):
        return (mark + source.replace("\n", line_end)).encode(codec)

    document = plain(QUIRKY)
    document["character"].append({"name": "山田"})
    document["scene"][1]["notes"] = "one\ntwo"
    assert saved(path, encoded(QUIRKY), document) == encoded(saved(path, QUIRKY, document))


@pytest.mark.parametrize("name", ["docks.toml", "mixed.toml", "edges.toml"])
def test_a_new_file_reads_back(path, name):
    encounter = load_encounter(CASES / name)
    save_encounter(path, encounter, expected=None)
    assert load_encounter(path) == encounter
    assert list(load_encounter(path).scenes) == list(encounter.scenes)


@pytest.mark.parametrize(
    ("on_disk", "expected", "message"),
    [(b"# mine", b"", "changed outside"), (b"", None, "exists already"), (None, b"", "moved or deleted")],
)
def test_a_file_that_is_not_as_expected_is_left_alone(path, on_disk, expected, message):
    if on_disk is not None:
        path.write_bytes(on_disk)
    assert message in refusal_of(save_encounter, path, read_encounter({"title": "New"}), expected=expected)
    assert [each.read_bytes() for each in path.parent.iterdir()] == ([] if on_disk is None else [on_disk])


def refused_save(path, document):
    path.write_bytes(DOCKS.encode())
    encounter = read_encounter(document) if isinstance(document, dict) else document
    message = refusal_of(save_encounter, path, encounter, expected=DOCKS.encode())
    assert list(path.parent.iterdir()) == [path]
    return message, path.read_bytes().decode()


def test_a_change_made_outside_during_the_save_wins(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: path.write_bytes(b"# mine"))
    message, after = refused_save(path, {})
    assert ("changed outside" in message, after) == (True, "# mine")


def test_a_full_disk_leaves_the_old_file(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    message, after = refused_save(path, {})
    assert message.startswith("game.toml: The file can't be written (No space left on device)")
    assert after == DOCKS


def test_a_result_over_the_size_limit_is_refused(path):
    document = plain(DOCKS)
    document["scene"] = [
        document["scene"][0] | {"name": str(n), "notes": "山" * 20_000} for n in range(MOST_BYTES // 59_000 + 1)
    ]
    message, after = refused_save(path, document)
    assert ("over the limit of 1 MB" in message, after) == (True, DOCKS)


def test_text_that_would_read_back_wrong_never_reaches_the_disk(path, monkeypatch):
    monkeypatch.setattr(
        "rollcast.files.saving.encounter.rewritten", lambda source, *_: source.replace("hp = 11", "hp = 12")
    )
    message, after = refused_save(path, plain(DOCKS))
    assert ("reads back the same" in message, after) == (True, DOCKS)


def test_a_scene_without_its_cast_is_refused_by_name(path):
    encounter = read_encounter(plain(DOCKS))
    message, _ = refused_save(path, replace(encounter, cast=encounter.cast.without("bruno")))
    assert 'scene "Market chase", pursuers: No character "Bruno"' in message


def test_a_read_only_file_and_a_missing_folder_are_refused(path):
    encounter = read_encounter({"title": "New"})
    assert "can't be written" in refusal_of(save_encounter, path / "inner.toml", encounter, expected=None)
    path.touch(0o444)
    assert "read-only" in refusal_of(save_encounter, path, encounter, expected=b"")


@posix_only
def test_permissions_stay_and_a_link_is_followed(path):
    path.touch(0o600)
    link = path.with_name("link.toml")
    link.symlink_to(path)
    save_encounter(link, read_encounter({"title": "New"}), expected=b"")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b'title = "New"\n', 0o600)


def edit_at_random(document, pick, words):
    """One change of the kind that the forms make. Returns any character's rename."""
    rules, character, scene = document["rules"], pick(document["character"]), pick(document["scene"] or [{}])
    names = [each["name"] for each in document["character"]]
    number, row = pick([0, 2, 3, 7, 40]), pick(rules["obstacle"])
    skill = pick(["running", "climbing", "spot hidden", "spot-hidden", "běh", "a.b"])

    def insert(items, item):
        items.insert(pick(range(len(items) + 1)), item)

    def drop(items):
        if items:
            items.pop(pick(list(items) if isinstance(items, dict) else range(len(items))))

    def split_row():
        rules["obstacle"].append(deepcopy(row) | {"to": row["from"], "name": words})
        row["from"] += 1

    if pick(range(8)) == 0:
        document |= renamed({key: document[key] for key in ("character", "scene")}, character["name"], words)
        return {character["name"]: words}
    pick(
        [
            lambda: document.update(title=pick(["", words])),
            lambda: character.update({pick(["hp", "pace", "move", "fatigue"]): pick([None, number])}),
            lambda: character.setdefault(pick(["skills", "percent"]), {}).update({skill: number}),
            lambda: character.setdefault("attributes", {}).update({pick(["luck", "agility"]): number}),
            lambda: drop(character.get(pick(["skills", "attributes"]))),
            lambda: insert(document["character"], {"name": words, "move": 8, "percent": {"con": 40}}),
            lambda: insert(document["scene"], deepcopy(scene) | {"name": words}),
            lambda: drop(document[pick(["character", "scene"])]),
            lambda: document.update(scene=[]),
            lambda: scene.update(notes=pick(["", words, f'\n{words}\n"""\\']), secret=pick([True, False])),
            lambda: scene.update(pursuers={pick(names): 7.5, **scene.get("pursuers", {}), pick(names): 3}),
            lambda: scene.update(pursuers=dict(reversed(scene.get("pursuers", {}).items()))),
            lambda: scene.update(quarry=pick([scene.get("quarry", [])[::-1], [pick(names)]]), stays=[]),
            lambda: scene.update(mode=pick(["car", {"quarry": "other"}]), move=pick([None, 9, {"hunters": 3}])),
            lambda: rules.update({pick(["pace", "dice_cap", "hp_cost"]): pick([1, 2, 25])}),
            lambda: rules["ladder"].update(easy=pick([8, 9, 10])),
            lambda: rules["skills"].update({skill: pick(["agility", "senses"])}),
            lambda: rules["terrains"].update(
                {pick(["park", "old-sewer"]): pick([100, 30, {"sight": 90, "name": words}])}
            ),
            lambda: rules.update({pick(["attributes", "terrains", "skills", "ladder", "obstacle"]): None}),
            lambda: row.update(setback=number, descriptions=[words, *row.get("descriptions", [])[1:]]),
            lambda: insert(row.setdefault("ways", []), {"key": words, "skill": "running", "difficulty": number}),
            lambda: drop(row.get("ways")),
            split_row,
        ]
    )()
    return {}


def unordered(document):
    by_name = {key: {each["name"]: each for each in document[key]} for key in ("character", "scene")}
    gaps = {each["name"]: list(each.get("pursuers", ())) for each in document["scene"]}
    return (
        document
        | by_name
        | {"gaps": gaps, "rules": document["rules"] | {"attributes": {*document["rules"]["attributes"]}}}
    )


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([DOCKS, QUIRKY, QUIRKY, INLINE]), st.randoms(use_true_random=True), st.text(min_size=1, max_size=5)
)
def test_any_run_of_edits_reads_back_and_keeps_the_comments(tmp_path_factory, source, random, odd):
    path = tmp_path_factory.mktemp("save") / "game.toml"
    for _ in range(3):
        start = document = plain(source)
        renames = {}
        for _ in range(random.choice([1, 3, 8])):
            trial = deepcopy(document)
            try:
                rename = edit_at_random(trial, random.choice, random.choice([odd, "Zed", "# [x] = 'y'", "Čeněk"]))
                encounter = read_encounter(trial)
            except (ValueError, IndexError):  # not every edit suits every scene
                continue
            renames |= rename
            document = {
                "title": encounter.title,
                "rules": rules_document(encounter.rules),
                "character": [character_document(each) for each in encounter.cast.values()],
                "scene": [each.document() for each in encounter.scenes.values()],
            }
        after = saved(path, source, document, lineage=Lineage(renames, {}))
        assert unordered(plain(after)) == unordered(document)
        assert saved(path, after, document) == after
        for entry in document["character"] + document["scene"]:
            about = f"# About {entry['name']}\n"
            if about in source and entry in start["character"] + start["scene"] and not renames:
                assert re.search(rf"{re.escape(about)}\[\[\w+\]\]\n(?i:name) = .{entry['name']}", after)
        assert ("# Keep this line" in after) == ("# Keep this line" in source)
        source = after


def test_items_of_a_list_inside_an_entry_move_with_their_comments(path):
    def source(*names):
        attacks = (f'[[character.attacks]]\nname = "{each}" # {each}?\nvalue = 1\ndamage = "2"\n' for each in names)
        return '[[character]]\nname = "Ann"\n\n' + "\n".join(attacks)

    bob = '[[character]]\nname = "Bob" # last\n'
    wanted = f"{bob}\n{source('Bow', 'Axe')}"
    assert saved(path, f"{source('Axe', 'Bow')}\n{bob}", plain(wanted)) == wanted


def test_a_roll_is_saved_into_a_list_on_one_line_and_never_twice(path):
    path.write_text('roll = [{ name = "Axe", dice = "1d8" }] # mine\n')
    append_roll(path, {"dice": "1d6", "label": "Bow"})
    assert "Axe" in refusal_of(append_roll, path, {"dice": "1d4", "label": "Axe"})
    assert path.read_text() == 'roll = [{ name = "Axe", dice = "1d8" }, { name = "Bow", dice = "1d6" }] # mine\n'
