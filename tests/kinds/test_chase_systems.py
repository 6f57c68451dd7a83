"""A chase plays in the table's system, and each runner in their own."""

import pytest

from rollcast import Character, ChaseTrack, Refused, Table, register
from rollcast_rules.dice.faces import plain_die
from rollcast_rules.systems import DiceSystem, Grade
from support.staging import chase_of

NORA = Character("Nora", player=True, move=8, percent={"con": 60, "climb": 40})


def test_percent_sheets_run_on_the_d100_at_their_own_pace():
    def track(move):
        return ChaseTrack(fugitive=NORA, pursuers={Character("Ghoul", move=move, percent={"str": 80}): 10, "Guard": 12})

    assert track(5).odds().chance > track(8).odds().chance
    chase = track(7)
    chase.roll(faces=[5])  # Passers-by: Regular with a bonus die on the d100, and 9 on 2d6
    chase.attempt(faces=[90, 50, 5, 70, 60, 1, 1, 2])
    assert [(each.total, each.passed) for each in chase.state.last.attempts] == [(55, True), (61, False), (9, True)]
    assert chase.gaps == {"Ghoul": 16, "Guard": 12}
    assert "Ghoul has no Constitution on the sheet, so the default stands in: 50" in [each.text for each in chase.why]


def test_a_d20_runs_against_its_own_ladder():
    chase = ChaseTrack(system="d20")
    chase.roll(faces=[18])
    chase.attempt("run", faces=[16, 17])
    assert [(each.total, each.target, each.passed) for each in chase.state.last.attempts] == [
        (19, 20, False),
        (20, 20, True),
    ]


def own_table(difficulty, **more):
    way = {"key": "run", "skill": "running", "difficulty": difficulty, **more}
    return [{"from": -4, "to": 25, "name": "Mud", "setback": 5, "ways": [way]}]


@pytest.mark.parametrize(
    ("system", "difficulty", "modifier", "chance"),
    [
        ("d100", "hard", 10, 0.30),
        ("d100", 16, 0, 0.25),
        ("d100", "High", 0, 0.10),
        ("d20", 18, 0, 0.50),
        ("d20", "hard", -2, 0.55),
        ("2d6", "medium", 1, 21 / 36),
    ],
)
def test_a_gms_own_way_names_a_rung_or_a_level_and_a_modifier(system, difficulty, modifier, chance):
    chase = chase_of({"A": 9}, rules={"system": system, "obstacle": own_table(difficulty, modifier=modifier)})
    assert chase.try_at(chase.rules.obstacles[0].ways[0], "Fox").chance == pytest.approx(chance)


def test_a_misspelt_rung_is_refused_at_its_obstacle():
    with pytest.raises(Refused, match=r"Mud.*difficulty.*medium"):
        chase_of({"A": 9}, rules={"obstacle": own_table("medum")})


def test_a_secret_chase_airs_no_level_and_no_opponents_dice():
    table = Table(system="d100")
    table.add_character(NORA)
    table.add_character(Character("Ghoul", percent={"con": 73}))
    chase = table.add_scene("Run", "chase", fugitive="Nora", pursuers={"Ghoul": 9}, terrain="park", secret=True)
    chase.put_on_air()
    chase.roll(faces=[14])
    chase.attempt(faces=[20, 1, 30, 5])
    turn = table.audience()["scenes"][0]["last"]
    assert [each["difficulty"] for each in turn["ways"]] == [None]
    assert [[die["face"] for die in each["dice"]] for each in turn["attempts"]] == [[20, 1], []]


def test_tuning_turns_the_value_that_a_pursuer_rolls_on():
    chase = ChaseTrack(system="d100", terrain="alley")
    found = chase.tune(0.9, ["pursuers_running"])[0]
    found.apply()
    assert chase.state.character("Pursuer").percent["con"] < 50
    assert chase.odds().chance == pytest.approx(found.odds.chance)


def test_a_strangers_system_gets_a_chase(own_kinds):
    def grade(faces, attempt):
        return Grade(faces.count(6), faces.count(6) >= attempt.target)

    pool = lambda attempt: [plain_die(6, attempt.who)] * attempt.value  # noqa: E731
    register(DiceSystem("sixes", pool, grade, ladder={"plain": 1, "tough": 2}, usual_value=3))
    chase = ChaseTrack(system="sixes", terrain="alley")
    assert chase.odds().exact
    assert 0 < chase.odds().chance < 1
    chase.roll(faces=[14])
    chase.attempt(faces=[6, 6, 1, 6, 2, 3])
    assert chase.gaps == {"Pursuer": 20}
