"""Routes, companions and what the GM improvises (H11 to H13), as users play them."""

import json
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from rollcast import Character, ChaseTrack, Refused, Table
from rollcast.apps.recap import recap_download
from rollcast.engine.actors import GM, Actor, Answer, Command, open_choices
from rollcast.files.encounter import load_encounter
from rollcast.server.actions import action_at
from rollcast.views.broadcast import phone_view
from rollcast_rules.base.fields import Fields
from rollcast_rules.dice.faces import Dice
from rollcast_rules.kinds.chase import VERBS
from rollcast_rules.kinds.chase.odds.estimate import rough_choices
from rollcast_rules.kinds.chase.odds.length import chase_length
from rollcast_rules.kinds.chase.odds.model import position_of
from rollcast_rules.kinds.chase.odds.outlook import outlook
from rollcast_rules.model.cache import SHARED
from rollcast_rules.model.odds import Odds, Outlook
from support.bench_page import Page
from support.evening import Page as Dashboard
from support.evening import until

SEAT = Actor("seat", "ada")
FILE = """
[[character]]
name = "Ada"
player = true
skills = {{ running = 7, climbing = 8, lockpicking = 7 }}
[[character]]
name = "Guard"
skills = {{ running = 7 }}
[[scene]]
name = "Run"
kind = "chase"
fugitive = "Ada"
pursuers = {{ Guard = 18 }}
show_odds = {odds}
route = [
  {{ name = "Quay", terrain = "street", turns = 1, exits = ["Fish market", "Park"] }},  # wet
  {{ name = "Fish market", terrain = "alley", turns = 2, hazard = 3, exits = ["{last}"] }},
  {{ name = "Park", terrain = "park", turns = 1, end = "caught" }},
  {{ name = "{last}", terrain = "{terrain}", turns = 1, end = "{end}" }},
]
"""


@pytest.fixture
def opened(tmp_path, request):
    def open_table(name="game", odds="true", last="Chapel", terrain="street", end="escaped"):
        file = tmp_path / f"{name}.toml"
        file.write_text(FILE.format(odds=odds, last=last, terrain=terrain, end=end), encoding="utf-8")
        table = Table.open(file)
        request.addfinalizer(table.close)
        table["Run"].put_on_air()
        return table

    return open_table


def stroll(chase, turns=1):
    for _ in range(turns):
        chase.roll(-5, faces=[1])


def test_the_fugitive_picks_at_a_fork_and_reaches_the_refuge(opened, tmp_path):
    table = opened()
    chase = table["Run"]
    stroll(chase)
    assert (chase.leg, chase.choice.options) == ("Quay", ("Fish market", "Park"))
    with pytest.raises(Refused, match="Fish market, Park"):
        chase.roll()
    at_the_fork = chase.chance
    chase.choose("fish market")
    assert (chase.terrain, chase.turns, chase.chance) == ("alley", 1, at_the_fork)
    chase.roll(faces=[5])
    assert chase.obstacle == "Crowd"  # with the hazard, 8
    chase.attempt(rulings={"Ada": "pass", "Guard": "pass"})
    stroll(chase)
    assert table.audience()["scenes"][0]["route"]["path"] == ["Quay", "Fish market", "Chapel"]
    stroll(chase)
    assert (chase.outcome, chase.why[0].text) == ("escaped", "Ada escapes: “Chapel” ends in a refuge")
    assert (
        "On to Chapel (Street)."
        in recap_download(tmp_path / "game.journal.jsonl", "markdown", language="en")["content"]
    )
    table.close()
    with Table.open(tmp_path / "game.toml") as again:
        assert (again["Run"].leg, again["Run"].outcome) == ("Chapel", "escaped")


def test_a_legs_sight_counts_from_the_end_of_its_first_turn_and_before_its_end(opened):
    chase = opened()["Run"]
    chase.gaps = {"Guard": 30}
    stroll(chase)
    chase.choose("Fish market")
    assert not chase.over
    chase.leg = "Park"
    chase.terrain = "alley"
    stroll(chase)
    assert chase.outcome == "escaped"  # out of sight before the dead end


def test_a_phone_a_button_and_a_vote_pick_a_priced_exit(opened):
    table = opened()
    chase, engine = table["Run"], table._engine
    chase.odds()
    risks = phone_view(engine, SEAT, "en")["choices"][0]["options"]
    assert risks[0]["endings"][0] < risks[-1]["endings"][0]
    stroll(chase)
    chase.odds()
    options = phone_view(engine, SEAT, "en")["choices"][0]["options"]
    assert [(each["key"], each["note"]) for each in options] == [
        ("Fish market", "Alley, sight 20 m · 2 turns"),
        ("Park", "Park, sight 100 m · 1 turn"),
    ]
    assert options[0]["odds"]["chance"] > options[1]["odds"]["chance"] + 0.1
    engine.submit(SEAT, Answer(open_choices(engine.history.airing.now, SEAT)[0].token, "Park"))
    assert chase.leg == "Park"
    table.undo()
    action_at("way/1")(engine)
    assert chase.leg == "Fish market"
    table.undo()
    vote = table.vote()
    assert [each["odds"] for each in table.audience()["vote"]["options"]] == [each["odds"] for each in options]
    vote.cast("viewer", "park")
    vote.close()
    vote.play()
    assert chase.leg == "Park"


def test_legs_that_are_neither_reached_nor_offered_are_secret(opened):
    twins = [opened("a", "false"), opened("b", "false", "Crypt", "avenue", "caught")]
    steps = [lambda chase: None, stroll, lambda chase: chase.choose("Fish market"), stroll]
    for step in [*steps, lambda chase: chase.roll(-5, faces=[1], hold=True)]:
        told = []
        for table in twins:
            step(table["Run"])
            seat = phone_view(table._engine, SEAT, "en")
            told.append(json.dumps([table.audience(), seat, [each["label"] for each in table.log()]], default=str))
        assert told[0] == told[1]
        assert ("Park" in told[0]) == (step is steps[1] and twins[0]["Run"].leg == "Quay")


def leg(name, **more):
    return {"name": name, "terrain": "street", **more}


@pytest.mark.parametrize(
    ("route", "message"),
    [
        ([leg("A", turns=1), leg("B", turns=1, exits=["A"])], r'leg 2, "B".*loop'),
        ([leg("A", turns=1, exits=["Dokcs"]), leg("Docks")], r'leg 1, "A".*Docks'),
        ([leg("A", turns=1, exits=["C"]), leg("B"), leg("C")], r'leg 2, "B".*No leg leads here'),
        ([leg("A", turns=1)], r'leg 1, "A".*leads nowhere'),
        ([leg("A", end="caught")], r'leg 1, "A".*Give it turns'),
        ([leg("A", turns=1, end="caught", exits=["B"]), leg("B")], r'leg 1, "A".*not both'),
        ([leg("A", turns=1), leg("a")], r'leg 2, "a".*its own'),
        ([leg("A", hazard=6)], r'leg 1, "A".*hazard'),
        ([leg(str(n), turns=1) for n in range(41)], "40"),
    ],
)
def test_a_faulty_route_is_refused_at_its_leg(route, message):
    with pytest.raises(Refused, match=message):
        ChaseTrack(route=route)


def test_an_edit_in_mid_chase_keeps_the_place():
    chase = ChaseTrack(route=[leg("A", turns=1), leg("B", turns=5, end="escaped")])
    stroll(chase, 3)
    with pytest.raises(Refused, match='on "B" now'):
        chase.change(route=[leg("A")])
    with pytest.raises(Refused, match='on "B" now'):  # a new leg elsewhere is not this one renamed
        chase.change(route=[leg("Crypt", turns=1), leg("A")])
    chase.change(route=[leg("A", turns=1), leg("Bridge", turns=1, end="escaped")])
    assert chase.leg == "Bridge"
    stroll(chase)
    assert chase.outcome == "escaped"


def test_companions_flee_as_one():
    ada = Character("Ada", player=True, skills={"running": 9, "climbing": 3, "lockpicking": 9})
    bo = Character("Bo", player=True, pace=23, fatigue=1, hp=4, skills={"running": 4, "climbing": 9})
    chase = ChaseTrack(fugitive=ada, companions=[bo], pursuers={"Guard": 20})
    chase.roll(faces=[10])
    chase.attempt(faces=[3, 3, 6, 6])
    assert chase.gaps == {"Guard": 20 - 2 - 6}
    assert "Bo holds the group up" in map(str, chase._engine.history.log[-1].line.details)
    chase.roll(5, faces=[17])
    assert chase.ways == ("climb", "squeeze")  # Bo can't pick a lock
    chase.attempt("climb", rulings={"Bo": "pass", "Guard": "pass"})
    assert [(each.who, each.passed) for each in chase.state.last.attempts] == [("Ada", True), ("Guard", True)]
    chase.fatigue = {"Bo": 0}
    stroll(chase)
    assert chase.outcome == "caught"
    carried = ChaseTrack(fugitive=ada, companions=[Character("Bo", pace=1, hp=0)])
    assert carried.chance == ChaseTrack(fugitive=ada).chance


def fleeing(aide, *, secret):
    table = Table(face=lambda sides: sides if sides == 6 else 2)
    table.add_character(Character("Ada", player=True, skills={"running": 5, "climbing": 5, "lockpicking": 5}))
    table.add_character(Character("Aide", **aide))
    table.add_character(Character("Guard", skills={"running": 6}))
    group = {"fugitive": "Ada", "companions": ["Aide"]}
    chase = table.add_scene("Run", "chase", **group, pursuers={"Guard": 9}, terrain="park", secret=secret)
    table.captions = True
    table._engine.submit(GM, Command("set_stage", args={"seat_dice": True}))
    chase.put_on_air()
    return table, chase


def test_the_fugitives_phone_types_the_dice_of_whoever_rolls_for_the_group():
    table, chase = fleeing({"skills": {"running": 4}}, secret=False)
    chase.name_obstacle("Crowd")
    table._engine.submit(SEAT, Answer(phone_view(table._engine, SEAT, "en")["choices"][0]["token"], "run", [2, 3]))
    assert [(each.who, each.total) for each in chase.state.last.attempts] == [("Aide", 9), ("Guard", 18)]


@pytest.mark.parametrize("aide", [{"skills": {"running": 4}}, {"percent": {"con": 20}}])
def test_a_secret_chase_does_not_tell_who_is_worst(aide):
    def aired(aide):
        table, chase = fleeing(aide, secret=True)
        chase.name_obstacle("Dead end")
        told = [phone_view(table._engine, SEAT, "en")]
        table.undo()
        chase.name_obstacle("Crowd")
        chase.attempt(rulings={"Guard": "pass"})
        told.append(phone_view(table._engine, SEAT, "en"))
        chase.change(companions=[])
        return told, table.audience()

    assert aired(aide) == aired({"skills": {"running": 9, "climbing": 9, "lockpicking": 9}})


@pytest.mark.parametrize("way", ["house", "hide"])
def test_a_pick_of_a_way_that_is_secretly_closed_looks_like_a_failed_roll(way):
    def aired(skills):
        table, chase = fleeing({"skills": {"running": 4, **skills}}, secret=True)
        table.change_character("Ada", skills={"lockpicking": 7})
        table.change_character("Guard", skills={"lockpicking": 30})
        chase.name_obstacle("Dead end")
        table._engine.submit(SEAT, Answer(phone_view(table._engine, SEAT, "en")["choices"][0]["token"], way))
        assert not chase.state.last.attempts[0].passed
        return phone_view(table._engine, SEAT, "en"), table.audience(), table.log()[-1]["outcome"]

    assert aired({}) == aired({"lockpicking": -20})


def test_a_secret_chase_offers_no_way_that_a_player_cannot_try():
    table, chase = fleeing({"skills": {"lockpicking": 9}}, secret=True)
    table.change_character("Ada", skills={"lockpicking": None})
    chase.name_obstacle("Dead end")
    assert [each["key"] for each in phone_view(table._engine, SEAT, "en")["choices"][0]["options"]] == [
        "climb",
        "squeeze",
    ]


def test_the_gm_names_the_obstacle_and_accepts_a_way(opened):
    table = opened()
    chase = table["Run"]
    chase.name_obstacle("carts and stalls")
    before = chase.chance
    with pytest.raises(Refused, match=r"Ada.*smithing"):
        chase.add_way("Bend the bars", "smithing", 9)
    chase.add_way("Over the roofs", "climbing", "basic")
    assert chase.ways == ("run", "over-the-roofs")
    assert chase.odds().chance > before
    assert phone_view(table._engine, SEAT, "en")["choices"][0]["options"][1]["note"] == "Climbing vs 12"
    chase.choose("Over the roofs", faces=[2, 2, 5, 6])
    assert chase.gaps == {"Guard": 28}


def test_the_bench_prices_each_leg_tunes_a_length_and_saves_the_route(opened, tmp_path):
    page = Page(opened())
    legs = page.wait(lambda view: view["scene"]["facts"]["value"])["legs"]
    assert legs["Quay"]["chance"] == pytest.approx(page.chance("Run"))
    assert legs["Park"]["chance"] < legs["Chapel"]["chance"]
    assert page.view["scene"]["knobs"]["leg_2"] == "Length of Fish market"
    route = page.view["scene"]["document"]["route"]
    route[2] |= {"name": "Gardens", "turns": 4}
    route[0]["exits"][1] = "Gardens"
    page.do("change_scene", "run", route=route)
    page.do("save")
    assert "# wet" in (tmp_path / "game.toml").read_text(encoding="utf-8")
    assert load_encounter(tmp_path / "game.toml").scenes["run"].document()["route"] == route


def test_tuning_turns_a_legs_length():
    chase = ChaseTrack(route=[leg("Quay", turns=9, end="escaped")], pursuers={"Guard": 6})
    target = chase.odds(route=[leg("Quay", turns=2, end="escaped")]).chance
    chase.tune(target, ["leg_1"])[0].apply()
    assert chase.state.route[0].turns == 2


def test_a_long_chase_is_offered_a_refuge(opened):
    page = Page(opened())
    page.do("change_scene", "run", route=None, terrain="park", risk=-5)
    facts = page.wait(lambda view: (found := view["scene"]["facts"]["value"]) and not found["legs"] and found)
    assert facts["length"]["median"] > 15
    page.do("change_scene", "run", **facts["refuge"])
    facts = page.wait(lambda view: (found := view["scene"]["facts"]["value"]) and found["legs"] and found)
    assert (facts["refuge"], facts["length"]["median"]) == (None, 8)


def test_the_first_look_at_a_crowd_on_a_route_finds_the_pursuer_who_matters():
    route = [leg("A", turns=1, exits=["B", "C"]), leg("B", turns=1, end="caught"), leg("C", turns=1, end="escaped")]
    far = {f"Guard {n}": 40 for n in range(6)}  # in three turns at the least risk, these hardly count
    crowd = ChaseTrack(route=route, pursuers={**far, "Near": 6}).state
    first = max(rough_choices(position_of(crowd), SHARED)[0], key=float)
    assert abs(first.chance - ChaseTrack(route=route, pursuers={"Near": 6}).chance) <= first.margin < 0.03


@pytest.mark.parametrize("sample", ["barrow", "docks", "fair", "lighthouse"])
def test_each_sample_has_a_short_chase_with_a_fork_that_matters(sample):
    scenes = load_encounter(Path(__file__).parents[2] / "examples" / f"{sample}.toml").scenes.values()
    chase = next(scene for scene in scenes if getattr(scene, "route", ()))
    assert chase_length(chase).median <= 8
    while not chase.forking:
        chase = VERBS["roll"](chase, Fields({"risk": -5}), Dice(faces=[1])).scene
    leads = []
    for gap in range(3, 25, 3):
        first, second = outlook(replace(chase, pursuers=(replace(chase.pursuers[0], gap=gap),))).choices.values()
        leads.append(first.chance - second.chance)
    assert min(leads) <= -0.1
    assert max(leads) >= 0.1 or sample not in ("docks", "barrow")  # there, the gap decides which exit is better


def edited(tmp_path, *swaps):
    file = tmp_path / "game.toml"
    source = file.read_text(encoding="utf-8")
    for old, new in swaps:
        source = source.replace(old, new)
    file.write_text(source, encoding="utf-8")
    return Table.open(file)


def test_a_chase_under_way_follows_an_edited_route_through_an_undo_and_a_restart(opened, tmp_path):
    table = opened()
    stroll(table["Run"])
    table["Run"].choose("Fish market")
    table.add_character(Character("Bo", player=True))
    table["Run"].change(companions=["Bo"])
    table.change_character("Bo", name="Boris")
    stroll(table["Run"])
    edited(tmp_path, ("Chapel", "Crypt"), ("Guard = 18", "Guard = 9"))
    table.undo()
    table.close()
    with Table.open(tmp_path / "game.toml") as again:
        chase = again["Run"]
        stroll(chase, 2)
        assert (chase.leg, chase.state.companions, chase.gaps) == ("Crypt", ("Boris",), {"Guard": 18})
        chase.play_again()
        assert (chase.leg, chase.state.route[-1].name, chase.gaps) == ("Quay", "Crypt", {"Guard": 9})


def test_a_route_without_the_leg_that_is_being_run_waits(opened, tmp_path):
    table = opened()
    stroll(table["Run"])
    table["Run"].choose("Park")
    edited(tmp_path, (', "Park"]', "]"), ('{ name = "Park", terrain = "park", turns = 1, end = "caught" },', ""))
    assert table["Run"].leg == "Park"
    assert "Park" in str(Dashboard(table).notices)
    table["Run"].play_again()
    assert len(table["Run"].state.route) == 3


def test_an_edit_that_an_earlier_release_stored_still_waits(opened, tmp_path, monkeypatch):
    table = opened()
    stroll(table["Run"])
    with monkeypatch.context() as earlier:
        earlier.setattr("rollcast_rules.game.matching.METHOD", 0)
        edited(tmp_path, ("Chapel", "Crypt")).close()
    with Table.open(tmp_path / "game.toml") as again:
        assert again["Run"].state.route[-1].name == "Chapel"


def test_an_estimate_is_on_air_until_a_long_solve_ends(monkeypatch):
    solved = threading.Event()
    monkeypatch.setattr("rollcast.engine.scene_odds.outlook", lambda _: solved.wait() and Outlook(Odds(0.5)))
    chase = ChaseTrack(pursuers={"A": 12, "B": 15, "C": 18}, terrain="park")
    try:
        until(lambda: chase._engine.odds.get(chase.state))
        assert 0 < chase._engine.odds.get(chase.state).odds.margin < 0.1
    finally:
        solved.set()
    until(lambda: chase.chance == 0.5)
