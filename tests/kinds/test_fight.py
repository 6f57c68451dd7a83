"""The fight: its order, its blows (R5), and what viewers and phones get of it."""

import json
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import product
from string import Formatter

import pytest

from rollcast import Character, Refused, Replay, SceneKind, Table, kit, recap, register
from rollcast.engine.actors import Actor, Answer, open_choices
from rollcast.kinds.fight import FIGHT
from rollcast.kinds.story import STORY
from rollcast.views.broadcast import phone_view
from rollcast.views.gm import scene_view
from rollcast.views.stage import party_controls
from rollcast_rules.kinds.registry import KINDS
from support.evening import until, write_whole
from support.front_end import FrontEnd

NORA = Actor("seat", "nora")
FILE = """
[rules]
system = "d100"
[[character]]
name = "Nora"
player = true
move = 8
hp = 11
percent = { dex = 65, con = 50, brawl = 50 }
attacks = [{ name = "Knife", value = "brawl", damage = "1d4+2" }, { name = "Gun", value = 40, damage = "1d10" }]
[[character]]
name = "Ghoul"
move = 8
hp = 987
armour = 2
percent = { dex = 70, con = 50, dodge = 40 }
attacks = [{ name = "Claws", value = 30, damage = "1d6" }]
[[character]]
name = "Thug"
move = 7
hp = 3
percent = { con = 50 }
[[scene]]
name = "Crypt"
kind = "fight"
fighters = ["Nora", "Ghoul"]
late = ["Thug"]
[[scene]]
name = "Run"
kind = "chase"
fugitive = "Nora"
pursuers = { Ghoul = 5, Thug = 15 }
terrain = "street"
[[scene]]
name = "Hunt"
kind = "tally"
hunters = ["Ghoul", "Thug"]
quarry = ["Nora"]
"""
HIT = [10, 0, 4, 90, 0]  # Nora's knife for 4 + 2, against a failed dodge


@pytest.fixture
def file(tmp_path):
    write_whole(tmp_path / "crypt.toml", FILE)
    return tmp_path / "crypt.toml"


@pytest.fixture
def table(file):
    with Table.open(file) as opened:
        opened["Crypt"].put_on_air()
        opened["Crypt"].next_turn(who="Nora")
        yield opened


def hp(table, name):
    return next(each.hp for each in table.characters if each.name == name)


def strip(table):
    return table.audience()["scenes"][0]


def duel(system, one, other):
    table = Table(system=system)
    table.add_character(Character("A", player=True, hp=30, **one))
    table.add_character(Character("B", hp=30, **other))
    return table, table.add_scene("Duel", "fight", fighters=["A", "B"])


def club(value, damage="3"):
    return {"attacks": [{"name": "Club", "value": value, "damage": damage}]}


def test_the_order_is_by_dexterity_and_the_gm_can_move_add_and_skip(table):
    fight = table["Crypt"]
    assert fight.state.order == ("Ghoul", "Nora")
    assert [each["state"] for each in strip(table)["fighters"]] == ["waiting", "turn", "late"]
    fight.join(who="thug")
    fight.move(who="Thug", place=1)
    fight.skip(who="Ghoul")
    table.add_character(Character("Cat", percent={"dex": 1}))
    fight.change(fighters=[*fight.fighters, "Cat"])
    turns = []
    for _ in range(4):
        fight.next_turn()
        turns.append((fight.round, fight.choice.who))
    assert turns == [(1, "Cat"), (2, "Thug"), (2, "Nora"), (2, "Cat")]


@pytest.mark.parametrize(("system", "key", "faces"), [("d20", "dexterity", [10, 8]), ("2d6", "agility", [5, 5, 4, 4])])
def test_other_systems_roll_for_the_order(system, key, faces):
    table, fight = duel(system, {"attributes": {key: 0}}, {"attributes": {key: 3}})
    with pytest.raises(Refused, match="Roll for the order first"):
        fight.strike(target="B")
    fight.roll_order(faces=faces)
    assert (fight.state.order, dict(fight.rolled)) == (("B", "A"), {"A": 10, "B": 11})
    table.add_character(Character("C"))
    fight.change(fighters=["A", "B", "C"])
    fight.roll_order(faces=faces[: len(faces) // 2])  # for the newcomer alone
    assert fight.state.order == ("B", "A", "C")


@pytest.mark.parametrize(
    ("reply", "mine", "theirs", "hurt"),
    [
        ("none", 50, None, "B"),
        ("none", 51, None, None),
        ("dodge", 50, 50, None),  # equal levels go to the dodge
        ("dodge", 25, 50, "B"),
        ("dodge", 60, 100, None),  # the better level, but no pass
        ("Club", 50, 50, "B"),  # and against whoever hits back
        ("Club", 50, 25, "A"),
        ("Club", 100, 60, None),
    ],
)
def test_a_blow_on_the_d100(reply, mine, theirs, hurt):
    table, fight = duel("d100", club(50), {"percent": {"dodge": 50}, **club(50)})
    faces = [face for roll in (mine, theirs) if roll for face in (roll % 100 // 10 * 10, roll % 10)]
    fight.strike(target="B", reply=reply, faces=faces)
    assert {name: hp(table, name) for name in "AB"} == {name: 27 if name == hurt else 30 for name in "AB"}


@pytest.mark.parametrize(("value", "face", "hits"), [(5, 10, True), (5, 9, False), (-9, 20, True), (30, 1, False)])
def test_a_blow_on_the_d20_is_against_the_defence_and_a_natural_decides(value, face, hits):
    table, fight = duel("d20", club(value), {"defence": 15})
    fight.roll_order(faces=[20, 1])
    fight.strike(target="B", faces=[face])
    assert hp(table, "B") == (27 if hits else 30)


def level(roll, value):
    return 0 if roll >= (96 if value < 50 else 100) else 1 + sum(roll <= n for n in (value, value // 2, value // 5, 1))


D100, D20 = range(1, 101), range(1, 21)
SUMS = [one + two for one, two in product(range(1, 7), repeat=2)]


@pytest.mark.parametrize(
    ("system", "reply", "values", "bonus", "falls", "hits"),
    [
        ("d100", "dodge", (55, 35), 0, (D100, D100), lambda a, b: a <= 55 and level(a, 55) > level(b, 35)),
        ("d100", "Club", (55, 35), 0, (D100, D100), lambda a, b: a <= 55 and level(a, 55) >= level(b, 35)),
        ("2d6", "dodge", (4, 6), 0, (SUMS, SUMS), lambda a, b: a + 4 > b + 6),
        ("2d6", "Club", (4, 6), 0, (SUMS, SUMS), lambda a, b: a + 4 >= b + 6),
        ("2d6", "none", (4, 6), 0, (SUMS,), lambda a: a + 4 >= 12),
        ("d20", "none", (30, 0), 0, (D20,), lambda a: a > 1),
        ("d20", "none", (2, 0), -1, (D20, D20), lambda a, b: min(a, b) + 2 >= 10),
    ],
)
def test_the_odds_are_those_of_every_fall(system, reply, values, bonus, falls, hits):
    dodge = {"percent" if system == "d100" else "skills": {"dodge": values[1]}}
    _, fight = duel(system, club(values[0]), {**dodge, **club(values[1])})
    fight.move(who="A", place=1)
    fight.set_reply(who="B", reply=reply)
    fight.set_bonus(count=bonus)
    every = [hits(*fall) for fall in product(*falls)]
    assert fight.state.choice.options[0].chance == pytest.approx(sum(every) / len(every), abs=1e-12)


def test_armour_takes_from_the_damage_which_the_gm_can_change_and_undo(table):
    fight = table["Crypt"]
    fight.strike(target="Ghoul", faces=HIT)
    assert (hp(table, "Ghoul"), strip(table)["blow"]["verdict"]) == (983, "Ghoul takes 4 damage")
    fight.next_turn()  # as a player may, before the GM has had a word
    fight.set_damage(amount=5000)
    fight.set_damage(amount=1)
    assert (hp(table, "Ghoul"), [row["who"] for row in table.log()]) == (986, ["Nora", "Ghoul"])
    for _ in range(4):
        table.undo()
    assert (hp(table, "Ghoul"), fight.last, table.log()) == (987, None, [])
    table.change_character("Ghoul", armour=9)
    fight.strike(target="Ghoul", faces=HIT)
    assert hp(table, "Ghoul") == 987


def test_a_held_blow_keeps_its_damage_from_the_party_bar(table):
    table.party_bar, fight = True, table["Crypt"]
    before = table.audience()
    fight.strike(who="Ghoul", target="Nora", faces=[10, 0, 6, 90, 0], hold=True)
    fight.set_damage(amount=11)
    assert (table.audience(), hp(table, "Nora")) == (before, 0)
    fight.reveal()
    fight.next_turn()
    assert [each["state"] for each in strip(table)["fighters"]] == ["turn", "out", "late"]


def test_a_player_strikes_once_from_their_phone_by_what_the_gm_has_set(table):
    engine, fight = table._engine, table["Crypt"]
    fight.set_reply(who="Ghoul", reply="claws")
    fight.set_bonus(count=1)
    (choice,) = phone_view(engine, NORA, "en")["choices"]
    assert [each["label"] for each in choice["options"]] == ["Knife → Ghoul", "Gun → Ghoul", "Next turn"]
    assert choice["options"][0]["odds"]["chance"] == fight.state.choice.options[0].chance
    engine.submit(NORA, Answer(choice["token"], choice["options"][0]["key"]))
    assert [(each.attack.name, each.attempt.bonus) for each in fight.last.sides] == [("Knife", 1), ("Claws", 0)]
    (offer,) = open_choices(engine.aired, NORA)
    engine.submit(NORA, Answer(offer.token, *(each.key for each in offer.choice.options)))
    assert (fight.choice.who, open_choices(engine.aired, NORA)) == ("Ghoul", [])


def test_a_non_players_hit_points_reach_nobody_and_a_secret_fight_hides_their_values(table):
    fight = table["Crypt"]
    fight.strike(target="Ghoul", faces=HIT)
    sent = json.dumps([phone_view(table._engine, NORA, "en"), table.log()])
    assert "987" not in sent and "983" not in sent
    assert [each["throw"]["value"] for each in strip(table)["blow"]["sides"]] == [50, 40]
    fight.secret = True
    assert [each["throw"]["value"] for each in strip(table)["blow"]["sides"]] == [50, None]
    fight.next_turn(who="Nora")
    assert {each["odds"] for each in phone_view(table._engine, NORA, "en")["choices"][0]["options"]} == {None}
    with pytest.raises(Refused) as refusal:
        fight.strike(target="Ghoul", reply="Teeth")
    assert "Claws" not in str(refusal.value)


def test_it_outlasts_a_rename_an_edit_and_a_restart(table, file):
    fight = table["Crypt"]
    fight.join(who="Thug")
    fight.tag(who="Ghoul", words="  on   fire ")
    fight.set_reply(who="Ghoul", reply="none")
    fight.strike(target="Ghoul", faces=HIT[:3])
    table.change_character("Ghoul", name="Wight")
    before = strip(table)
    assert (before["fighters"][0]["tag"], before["blow"]["verdict"]) == ("on fire", "Wight takes 4 damage")
    table.close()
    with Table.open(file) as again:
        assert (strip(again), again["Crypt"].state.reply_of("Wight")) == (before, "none")
        again["Crypt"].change(fighters=["Wight"])
        assert (again["Crypt"].choice.who, again["Crypt"].last) == ("Thug", None)


def test_a_catch_seeds_a_fight_with_the_late_at_its_edge(table):
    chase, tally = table["Run"], table["Hunt"]
    with pytest.raises(Refused, match="ended in a catch"):
        table.after_catch("Run")
    chase.put_on_air()
    chase.end("caught")
    assert scene_view(table._engine, "run")["sequels"] == ["fight"]
    fight = table.after_catch("Run")
    assert (fight.fighters, fight.late, list(table.on_air)) == (("Nora", "Ghoul"), ("Thug",), ["Fight: Run"])
    assert table.after_catch("Run") is fight
    tally.secret = True
    for _ in range(5):
        tally.roll(faces=[0, 1, 90, 0])
    fight = table.after_catch("Hunt")
    assert (fight.fighters, fight.late, fight.secret, fight.on_air) == (("Ghoul", "Nora"), ("Thug",), True, False)
    assert list(table.scenes) == ["Crypt", "Run", "Fight: Run", "Hunt", "Fight: Hunt"]


def test_someone_without_attacks_has_their_bare_hands_as_a_default(table):
    table["Crypt"].join(who="Thug")
    table["Crypt"].next_turn(who="Thug")
    assert scene_view(table._engine, "crypt")["controls"]["attacks"] == [
        ["bare hands", "Bare hands 25 · 1d3 (default)"]
    ]


def test_a_users_own_fight_wins_in_a_stored_game_too(tmp_path, own_kinds):
    @dataclass(frozen=True, kw_only=True)
    class Brawl(kit.Scene):
        kind, SETUP, outcome = "fight", {"din": 1}, None
        din: int

        @classmethod
        def read(cls, given, cast, rules):
            return cls(**kit.read_common(given), cast=cast, rules=rules, din=given.get("din", kit.whole(1, 9), 1))

    verbs = {"end": lambda scene, given, dice: kit.Step(replace(scene, din=scene.din + 1), kit.Line("Louder"))}
    own, file = SceneKind(scene=Brawl, verbs=verbs, graphic=lambda scene, **_: {}), tmp_path / "own.toml"

    write_whole(file, '[[scene]]\nname = "Inn"\nkind = "fight"\ndin = 3\n')
    register(own)
    with Table.open(file) as table:
        table["Inn"].end()
    KINDS._search()
    assert KINDS["fight"] is own
    register(FIGHT)  # as in a new kernel, before the user's cell has run
    with pytest.raises(Refused, match="Nothing is lost"):
        Table.open(file)
    register(own)
    with Table.open(file) as table:
        assert table["Inn"].din == 4


@pytest.mark.parametrize("kind", [FIGHT, STORY])
def test_its_text_is_in_every_language_with_the_same_blanks(kind):
    def blanks(entry):
        forms = entry.values() if isinstance(entry, dict) else [entry]
        return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}

    written = json.loads((files(f"rollcast.kinds.{kind.name}") / "text.json").read_text("utf-8"))
    english, *others = ({key: blanks(entry) for key, entry in written[each].items()} for each in ("en", "fr", "cs"))
    assert others == [english, english]


def test_blows_count_in_the_stats_by_their_chance_to_land(table):
    chance = table["Crypt"].state.choice.options[0].chance
    table["Crypt"].strike(target="Ghoul", faces=HIT)
    table["Crypt"].set_damage(amount=2)
    row = table.log()[0]
    assert (row["value"], row["total"], row["outcome"], row["chance"]) == (50, 10, "pass", pytest.approx(chance))


def test_a_secret_fight_tells_the_party_bar_of_the_damage_that_it_shows(table):
    table.party_bar, fight = True, table["Crypt"]
    fight.secret = True
    fight.strike(who="Ghoul", target="Nora", faces=[10, 0, 6, 90, 0], hold=True)
    assert table.audience()["party"]["members"][0]["hp"]["now"] == 11
    fight.reveal()
    assert table.audience()["party"]["members"][0]["hp"]["now"] == 5


def test_a_player_who_is_down_can_only_pass_the_turn(table):
    table.adjust("Nora", "hp", -11)
    assert [each["key"] for each in phone_view(table._engine, NORA, "en")["choices"][0]["options"]] == ["next"]


def test_the_turn_of_one_who_leaves_goes_on_as_any_other_does(table):
    fight = table["Crypt"]
    fight.join(who="Thug")
    fight.skip(who="Thug")
    fight.change(fighters=["Ghoul"])
    assert (fight.round, fight.choice.who) == (2, "Ghoul")


def test_a_blow_finds_its_target_among_names_that_are_nearly_alike():
    table, fight = duel("d100", club(50), {})
    for name in ("Rat 1", "Rat-1"):
        table.add_character(Character(name))
    fight.change(fighters=["A", "Rat 1", "Rat-1"])
    fight.choose("Club > Rat 1")
    assert fight.last.target == "Rat 1"


def test_viewers_vote_for_a_blow_by_a_number_and_not_by_an_arrow(table):
    table.vote()
    assert [each["word"] for each in table.audience()["vote"]["options"]] == ["1", "2", "Next turn"]


def test_real_dice_say_which_are_the_damage(table):
    dice = scene_view(table._engine, "crypt")["choice"]["options"][0]["handfuls"]["faces"]
    assert [each["name"] for each in dice] == ["tens die", "units die", "damage d4", "tens die", "units die"]


def test_the_odds_follow_a_dice_system_that_is_registered_again(own_kinds):
    for least, chance in ((6, 1 / 6), (4, 1 / 2)):

        def grade(faces, attempt, least=least):
            return kit.Grade(faces[0], faces[0] >= least)

        register(kit.DiceSystem("one-die", lambda attempt: [kit.plain_die(6)], grade, ladder={"basic": 1}))
        _, fight = duel("one-die", club(1), {})
        fight.move(who="A", place=1)
        fight.set_reply(who="B", reply="none")
        assert fight.state.choice.options[0].chance == pytest.approx(chance)


def test_the_recap_tells_changed_damage_as_one_blow(table, file):
    table["Crypt"].strike(target="Ghoul", faces=HIT)
    table["Crypt"].set_damage(amount=9)
    told = recap(file.with_suffix(".journal.jsonl"))
    assert (told.count("Nora attacks Ghoul"), told.count("The damage is changed. Ghoul takes 9 damage.")) == (1, 1)


def test_a_replay_waits_for_no_curve_of_its_odds(table, file):
    table["Crypt"].strike(target="Ghoul", faces=HIT)
    replay = Replay(file.with_suffix(".journal.jsonl"))
    shown = FrontEnd(replay).view
    replay.close()
    assert (shown["scene"]["name"], shown["curve"]) == ("Crypt", None)


def test_the_gm_is_not_told_that_viewers_see_a_non_players_hit_points(table):
    table["Crypt"].strike(target="Ghoul", faces=HIT, hold=True)
    assert party_controls(table._engine)["behind"] == []


def test_an_edit_of_the_file_reaches_a_fight_that_has_begun_and_outlasts_undo_and_a_restart(table, file):
    fight = table["Crypt"]
    fight.tag(who="Ghoul", words="prone")
    fight.strike(target="Ghoul", faces=HIT)
    write_whole(file, FILE.replace("armour = 2", "armour = 5").replace('late = ["Thug"]', "late = []"))
    until(lambda: table.character("Ghoul").armour == 5)
    table.undo()
    fight.strike(target="Ghoul", faces=HIT)
    before = strip(table)
    assert [(each["name"], each["tag"]) for each in before["fighters"]] == [("Ghoul", "prone"), ("Nora", "")]
    table.close()
    with Table.open(file) as again:
        assert (strip(again), hp(again, "Ghoul")) == (before, 986)


def test_the_recap_tells_a_blow_and_its_wound_as_the_gm_left_it(table, file):
    fight = table["Crypt"]
    fight.strike(who="Ghoul", target="Nora", faces=[10, 0, 6, 90, 0])
    fight.set_damage(amount=2)
    table.mark()
    fight.strike(who="Nora", target="Ghoul", faces=HIT)
    told = recap(file, format="csv")
    assert [(each["rolls"], each["losses"]) for each in table.stats()] == [(2, {"hp": 2}), (2, {})]
    assert ("Ghoul, Claws: 10" in told, told.count(",wound,"), "983" in told) == (True, 1, False)
    assert ',wound,Crypt,"Nora loses 2 hit points, and has 9 left."' in told
    assert Replay(file).steps


def test_someone_on_other_dice_is_not_said_to_reply():
    table, fight = duel("2d6", {"skills": {"running": 4}, **club(4)}, {"percent": {"dodge": 40}})
    fight.move(who="A", place=1)
    row = scene_view(table._engine, "duel")["controls"]["rows"][1]
    assert (row["replies"], row["guard"]) == ([], "Other dice: no reply")
    with pytest.raises(Refused, match="other dice"):
        fight.strike(target="B", reply="dodge")
