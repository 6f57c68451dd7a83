import pytest

from rollcast import Attack
from support.evening import saved


@pytest.mark.parametrize(
    ("scene", "played", "written", "mistyped"),
    [
        ("The drop", {"modifier": 3}, "modifier = -1", "modifier = -11"),
        ("The drop", {"modifier": None}, "modifier = -1", "modifier = -11"),
        ("The drop", {"difficulty": "high"}, 'difficulty = "easy"', "difficulty = 99"),
        ("The vault door", {"notes": "Picked."}, "lock is new", "lock is now"),
        ("Two on her heels", {"pursuers": {"Bruno": 5, "Inès": 9}}, "Bruno = 7.5", "Bruno = 17.5"),
        ("Hunt on the docks", {"hunters": ["Bob"]}, '["Alice", "Bob"]', '["Alice"]'),
    ],
)
def test_a_scenes_field_that_was_changed_in_play_is_back_when_the_file_is(
    docks, table, scene, played, written, mistyped
):
    listed = table[scene].state.document()
    table[scene].change(**played)
    changed = table[scene].state.document()
    assert saved(docks, (written, mistyped))[scene].state.document() != changed
    table.close()
    with saved(docks, (mistyped, written)) as again:
        assert again[scene].state.document() == changed
        again.undo()
        assert again[scene].state.document() == listed


def test_it_is_back_in_a_scene_that_has_begun_and_under_a_new_name(docks, table):
    table["The crane"].change(who="Bruno")
    table["The crane"].roll(faces=[1, 1], difficulty_faces=[6, 6])
    edit = 'who = "Šárka"\nskill = "climbing"', 'who = "Inès"\nskill = "climbing"'
    saved(docks, edit)
    table.change_character("Bruno", name="Brun")
    saved(docks, edit[::-1])["The crane"].play_again()
    assert table["The crane"].state.document()["who"] == "Brun"


def test_so_are_a_characters_attacks_and_words(docks, table):
    saved(docks, ("hp = 11", 'hp = 11\nshort = "Al"\nattacks = [{ name = "Knife", value = 45, damage = "1d4" }]'))
    table.change_character("Alice", short="Ali", attacks=[Attack("Knife", 50, "1d4")])
    for mistake in ("value = 45", "value = 4"), ('"Knife"', '"Knfie"'), ('"Al"', '"A"'):
        saved(docks, mistake)
        alice = saved(docks, mistake[::-1]).character("Alice")
        assert (alice.short, alice.attacks) == ("Ali", (Attack("Knife", 50, "1d4"),))
