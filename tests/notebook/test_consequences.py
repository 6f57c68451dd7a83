"""What follows a roll: a winner, a loss, a push and Luck (R1 to R4)."""

from itertools import product
from pathlib import Path

import pytest

from rollcast import Character, Refused, Table
from rollcast.apps.recap import recap_download
from rollcast.engine.actors import Actor, Answer, open_choices
from rollcast.views.broadcast import phone_view
from rollcast_rules.base.text import in_language
from rollcast_rules.game.typed_line import read_line

FILE = (Path(__file__).parents[1] / "cases/night.toml").read_text()
NORA = Actor("seat", "nora")
SNEAK = ("Nora", "stealth"), ("Watchman", "listen")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "night.toml").write_text(FILE)
    return tmp_path / "night.toml"


@pytest.fixture
def table(file):
    with Table.open(file, face=lambda sides: min(sides, 3)) as table:  # a d100 shows 22
        yield table


def pool(table, key, who="Nora"):
    return table.character(who).all_pools[key]


def told(table, key):
    return table._engine.aired.players["nora"].all_pools[key]


def offers(table):
    choices = phone_view(table._engine, NORA, "en")["choices"]
    return {one["label"]: one["odds"] for each in choices if each["what"] == "second" for one in each["options"]}


def tap(table, key, what="second"):
    offer = next(each for each in open_choices(table._engine.aired, NORA) if each.choice.what == what)
    table._engine.submit(NORA, Answer(offer.token, key))


def typed(table, line):
    read = read_line(table._engine.game, line)
    if read.problem:
        raise read.problem
    return table._engine.command(read.verb, args=read.args).roll


@pytest.mark.parametrize(
    ("nora", "watchman", "winner"),
    [(50, 20, "Watchman"), (30, 30, "Nora"), (50, 30, "Nora"), (90, 90, "Nora"), (0, 90, "Watchman")],
)
def test_the_better_level_wins_and_then_the_higher_value(table, nora, watchman, winner):
    roll = table.oppose(*SNEAK, faces={"Nora": [nora, 0], "Watchman": [watchman, 0]})
    assert roll.winner == winner
    assert {row["who"]: row["outcome"] for row in table.log()} == {
        who: "won" if who == winner else "lost" for who in roll
    }


@pytest.mark.parametrize(("system", "sides", "count"), [("d20", 20, 1), ("2d6", 6, 2)])
@pytest.mark.parametrize(("mine", "theirs", "modifier"), [(3, 5, 0), (4, 4, 1)])
def test_opposed_odds_are_those_of_every_fall(system, sides, count, mine, theirs, modifier):
    roll = Table(system=system).oppose(("A", mine), ("B", theirs), modifier={"A": modifier})
    sums = [sum(each) for each in product(range(1, sides + 1), repeat=count)]
    pairs = [((a + mine + modifier, mine), (b + theirs, theirs)) for a, b in product(sums, sums)]
    wins = {"A": sum(a > b for a, b in pairs) / len(pairs), "B": sum(a < b for a, b in pairs) / len(pairs)}
    assert roll.chances == pytest.approx(wins)


def test_signed_numbers_oppose_on_the_tables_adding_dice():
    assert Table().oppose(("A", "+3"), ("B", 4), faces=[6, 6, 1, 1])["A"].total == 15


def test_nobody_wins_on_equal_totals_and_values_until_the_gm_rules():
    roll = Table(system="d20").oppose(("A", 2), ("B", 2), faces=[9, 9])
    assert (roll.winner, roll["A"].outcome) == (None, "tie")
    roll["A"].rule("fail")
    assert (roll.winner, roll["A"].outcome) == ("B", "lost")


@pytest.mark.parametrize(
    ("other", "problem"),
    [
        (("Knight", "running"), "Nora rolls this on d100 and Knight on 2d6"),
        (("Watchman", "lisen"), "listen"),
        (("nora", "climb"), "twice"),
        ("Watchman", "not a side"),
    ],
)
def test_an_opposed_roll_that_cannot_be_made_says_why(table, other, problem):
    with pytest.raises(Refused, match=problem):
        table.oppose(SNEAK[0], other)


def test_a_loss_follows_rulings_with_the_dice_that_it_had(table, file):
    roll = table.check("Nora", "sanity", loss="1/1d6", faces=[80, 0], loss_faces=[4])
    assert (roll.lost, pool(table, "sanity")) == (4, 51)
    roll.rule("pass")
    assert (roll.lost, pool(table, "sanity")) == (1, 54)
    roll.rule("fail")
    assert (roll.lost, pool(table, "sanity"), told(table, "sanity")) == (4, 51, 51)
    table.close()
    with Table.open(file) as again:
        assert pool(again, "sanity") == 51


@pytest.mark.parametrize(("faces", "later"), [([7], 3), ([2, 7], 2)])
def test_real_dice_are_for_the_side_that_applies_or_for_both(table, faces, later):
    roll = table.check("Nora", "sanity", loss="1d4/1d10", faces=[80, 0], loss_faces=faces)
    assert roll.lost == 7
    roll.rule("pass")
    assert pool(table, "sanity") == 55 - later


def test_a_pool_gives_back_only_what_it_gave(table):
    roll = table.check("Jack", "climb", loss="0/1d6", faces=[80, 0], loss_faces=[6])
    assert (roll.lost, pool(table, "hp", "Jack")) == (6, 0)
    assert "5 or more at once" in map(str, table._engine.history.log[-1].line.details)
    roll.rule("pass")
    assert pool(table, "hp", "Jack") == 3


@pytest.mark.parametrize(("who", "healed", "passed", "failed"), [("Jack", 1, 3, 1), ("Nora", 6, 11, 11)])
def test_a_ruling_and_its_reverse_leave_a_pool_as_it_was_at_either_end(table, who, healed, passed, failed):
    roll = table.check(who, "climb", loss="1/1d6", faces=[80, 0], loss_faces=[6])
    typed(table, f"{who} hp +{healed}")
    roll.rule("pass")
    assert pool(table, "hp", who) == passed
    roll.rule("fail")
    assert pool(table, "hp", who) == failed


def test_a_push_to_the_same_total_is_a_new_result(table):
    totals = []
    table.on_result(lambda row: totals.append(row.total))
    table.check("Nora", "climb", faces=[50, 0]).push(faces=[50, 0])
    assert (totals, len(table.log())) == ([50, 50], 1)


def failed_check(table, **fields):
    check = table.add_scene("The wall", "check", who="Nora", skill="climb", difficulty="regular", **fields)
    check.put_on_air()
    check.roll(faces=[30, 7])
    return check


@pytest.mark.parametrize(
    ("key", "total", "luck", "said"), [("push", 22, 40, "Pushed, after 37"), ("luck", 30, 33, "Luck −7")]
)
def test_a_check_scene_has_second_chances_too(table, file, key, total, luck, said):
    check = failed_check(table)
    assert [*offers(table)] == ["Push", "Spend 7 Luck"]
    tap(table, key)
    assert (check.total, check.outcome, told(table, "luck"), table.log()[-1]["total"]) == (total, "pass", luck, total)
    assert said in str(phone_view(table._engine, NORA, "en"))
    assert said in recap_download(file.with_suffix(".journal.jsonl"), "markdown", language="en")["content"]
    table.undo()
    assert (check.outcome, told(table, "luck")) == ("fail", 40)
    table.redo()
    table.close()
    with Table.open(file) as again:
        assert (again["The wall"].total, pool(again, "luck")) == (total, luck)


def test_luck_in_a_check_gives_away_nothing_held_or_secret(table):
    check = failed_check(table, secret=True)
    assert not offers(table)
    check.reveal()
    assert offers(table) == {"Push": None}
    check.spend_luck(hold=True)
    assert (told(table, "luck"), table.log()[-1]["outcome"]) == (40, "fail")
    check.reveal()
    assert (told(table, "luck"), table.log()[-1]["total"], table.log()[-1]["outcome"]) == (40, 37, "pass")


def test_a_check_keeps_the_limits_of_second_chances(table):
    check = failed_check(table)
    table._engine.command("set_stage", args={"luck": False})
    with pytest.raises(Refused, match="switched off"):
        check.spend_luck()
    check.push(faces=[60, 0])
    with pytest.raises(Refused, match="already pushed"):
        check.push()


def test_a_roll_against_a_number_is_named_for_its_one_skill(table):
    assert str(typed(table, "nora climb vs wall 60").title) == "Climb"


def test_a_fumble_costs_the_most_and_one_undo_takes_all_back(table):
    faces = {"Nora": [0, 0], "Jack": [70, 0]}
    rolls = table.check(["Nora", "Jack"], "sanity", loss="1d3/1d10+1", faces=faces, loss_faces={"Jack": [7]})
    assert [each.lost for each in rolls.values()] == [11, 8]
    table.undo()
    assert (pool(table, "sanity"), pool(table, "sanity", "Jack")) == (55, 45)


@pytest.mark.parametrize("loss", ["1d6", "1/2/3", "/", "0/1d6!", "-1/2", "mana 0/1", "0/99d6", 4, "a/b"])
def test_a_bad_loss_is_refused_in_its_place(table, loss):
    with pytest.raises(Refused, match="loss"):
        table.check("Nora", "sanity", loss=loss)


@pytest.mark.parametrize("how", [{"secret": True}, {"hold": True}, {"visibility": "hidden"}, {"visibility": "silent"}])
def test_a_loss_and_a_second_chance_wait_for_the_verdict(table, how):
    roll = table.check("Nora", "climb", loss="0/1d6", faces=[30, 7], **how)
    assert (pool(table, "hp"), told(table, "hp"), offers(table)) == (8, 11, {})
    roll.reveal()
    assert told(table, "hp") == 8
    if "secret" in how:  # a price or a chance would give the difficulty away
        assert offers(table) == {"Push": None}
        roll.spend_luck()
        assert (told(table, "luck"), table.log()[-1]["total"], table.log()[-1]["outcome"]) == (40, 37, "pass")
    else:
        assert [*offers(table)] == ["Push", "Spend 7 Luck"]


@pytest.mark.parametrize("key", ["push", "luck"])
@pytest.mark.parametrize("in_scene", [False, True])
def test_a_tap_on_what_the_gm_has_spent_under_a_blank_does_no_harm(table, key, in_scene):
    roll = failed_check(table) if in_scene else table.check("Nora", "climb", faces=[30, 7])
    offer = next(each for each in open_choices(table._engine.aired, NORA) if each.choice.what == "second")
    table.blank = True
    roll.spend_luck()
    table.blank = False
    steps = len(table._engine.history.log)
    # A roll outside a scene now waits for its reveal, and buttons that went would tell the player that it has changed.
    assert (bool(offers(table)), told(table, "luck")) == ((False, 33) if in_scene else (True, 40))
    with pytest.raises(Refused):
        table._engine.submit(NORA, Answer(offer.token, key))
    assert (roll.total, pool(table, "luck"), len(table._engine.history.log)) == (30, 33, steps)


@pytest.mark.parametrize(("key", "total", "luck", "said"), [("push", 22, 40, "pushes"), ("luck", 30, 33, "7 Luck")])
def test_a_phone_takes_a_second_chance_which_airs_as_what_it_is(table, key, total, luck, said):
    table.captions = True
    roll = table.check("Nora", "climb", loss="0/1d6", faces=[30, 7])
    table.check("Jack", "listen")
    tap(table, key)
    assert (roll.total, roll.outcome, pool(table, "luck"), pool(table, "hp")) == (total, "pass", luck, 11)
    assert [(row["total"], row["outcome"]) for row in table.log() if row["who"] == "Nora"] == [(total, "pass")]
    assert said in str(table._engine.aired.caption.reason.text)
    assert not roll._try.ruling and not offers(table)


def test_the_recap_tells_what_followed(table, file):
    table.oppose(*SNEAK)
    table.check("Nora", "climb", faces=[30, 7]).spend_luck()
    table.check("Nora", "sanity", loss="1/1d6", faces=[80, 0])
    recap = recap_download(file.with_suffix(".journal.jsonl"), "csv", language="en")["content"]
    assert all(each in recap for each in ("Stealth vs Listen", "Wins", "7 Luck spent", "Sanity −3"))
    assert "ruled" not in recap


def test_a_held_push_shows_nothing_of_its_result(table):
    roll = table.check("Nora", "climb", loss="0/1d6", faces=[30, 7]).push(hold=True)
    assert (table._engine.aired.latest_roll.tries[0].total, told(table, "hp"), offers(table)) == (None, 8, {})
    roll.reveal()
    assert (table.log()[0]["total"], told(table, "hp")) == (22, 11)


@pytest.mark.parametrize("again", ["push", "spend_luck"])
def test_second_chances_have_their_limits(table, again):
    table.add_character(Character("Ann", percent={"climb": 30}, pools={"luck": 40}))
    rolls = {
        "fumble": table.check("Nora", "climb", faces=[90, 7]),
        "pool": table.check("Nora", "sanity", faces=[60, 0]),
        "no failed roll": table.check("Nora", "climb", faces=[10, 0]),
        "already pushed": table.check("Nora", "climb", faces=[50, 0]).push(faces=[40, 0]),
        "opposed": table.oppose(*SNEAK, faces=[70, 0, 10, 0])["Nora"],
        "Only a d100": table.check("Knight", "running", 30),
    }
    for problem, roll in rolls.items():
        with pytest.raises(Refused, match=problem):
            getattr(roll, again)()


def test_luck_buys_the_level_that_was_asked_for_if_there_is_enough(table):
    roll = table.check("Nora", "stealth", "hard", faces=[50, 5]).spend_luck()
    assert (roll.total, roll.level, pool(table, "luck")) == (30, "hard", 15)
    with pytest.raises(Refused, match="takes 16 Luck, and Nora has 15"):
        table.check("Nora", "stealth", faces=[70, 6]).spend_luck()


def test_the_file_and_the_dashboard_switch_second_chances_off(table, file):
    roll = table.check("Nora", "climb", faces=[30, 7])
    table._engine.command("set_stage", args={"pushing": False, "luck": True})
    assert [*offers(table)] == ["Spend 7 Luck"]
    file.write_text(FILE.replace("[rules]", "[rules]\nluck = false"))
    Table.open(file)
    assert not offers(table)
    for again in (roll.push, roll.spend_luck):
        with pytest.raises(Refused, match="switched off"):
            again()


def test_verifiable_dice_cover_a_loss_also_when_a_ruling_rolls_it(table):
    table.verifiable.start()
    table.verifiable.enter_phrase("a phrase")
    roll = table.check("Nora", "sanity", loss="1d4/1d4")
    roll.rule("pass" if roll.outcome == "fail" else "fail")
    assert sorted(len(die.faces) for draw in table._engine.history.draws for die, _ in draw.dice) == (
        [4] if roll.level == "fumble" else [4, 4]
    ) + [10, 10]


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("en", ["nora stealth vs watchman listen", "party sanity 1/1d6", "nora san -1d6", "nora push", "nora spend"]),
        (
            "fr",
            ["nora discrétion contre watch écouter", "tous san 1/1d6", "nora san -1d6", "nora redouble", "nora dép"],
        ),
        (
            "cs",
            ["nora plížení proti watch nasl", "všichni příč 1/1k6", "nora příč -1k6", "nora riskuje", "nora utratí"],
        ),
    ],
)
def test_the_typed_line(table, language, lines):
    opposed, sanity, change, push, luck = lines
    with in_language(language):
        assert [each.standing for each in typed(table, opposed).tries] == ["won", "lost"]
        typed(table, sanity), typed(table, change)
        assert (pool(table, "sanity"), pool(table, "sanity", "Jack")) == (51, 44)
        for line, total in ((push, 22), (luck, 30)):
            table.check("Nora", "climb", faces=[30, 7])
            assert typed(table, line).tries[0].total == total


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("party deep one", {"who": ["Nora", "Jack"], "value": "sanity", "loss": "sanity 0/1d6"}),
        ("nora climb easy +10 hp 0 / 1d6", {"difficulty": "easy", "modifier": 10, "loss": "hp 0/1d6"}),
        ("watch listen penalty 2", {"who": ["Watchman"], "bonus": -2}),
        ("nora fighting", {"value": "brawl"}),
        ("nora drive auto hard", {"value": "drive", "difficulty": "hard"}),
        ("nora library -10", {"value": "library use", "modifier": -10}),
        ("nora stealth bonus vs dog 45 hidden", {"bonus": 1, "visibility": "hidden"}),
    ],
)
def test_typed_orders_at_a_d100_table(table, line, order):
    assert order.items() <= typed(table, line).order.items()


def test_a_d20_table_types_and_taps_its_own_dice():
    table = Table(system="d20", face=lambda sides: 12)
    table.add_character(Character("Nora", player=True, attributes={"wisdom": 2}))
    assert typed(table, "nora perception 14 advantage").tries[0].faces == (12, 12)
    assert [each.total for each in typed(table, "nora insight vs guard 3").tries] == [14, 15]
    table._engine.command("set_stage", args={"seat_rolls": True})
    tap(table, "d20-perception", "sheet")
    assert (table.log()[-1]["label"], table.log()[-1]["total"]) == ("Perception", 14)
