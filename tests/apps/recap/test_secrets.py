from rollcast.apps.recap import FORMATS
from support.scripted_evening import DOCKS, HUNTERS_WIN, TIE


def secret_evening(evening, other):
    """The same show twice, over different secrets."""
    source = DOCKS.replace('terrain = "shopping-street"', 'terrain = "shopping-street"\nsecret = true')
    source = source.replace('mode = "foot"', 'mode = "foot"\nsecret = true')
    if other:
        for old, new in {
            "The lock is new": "It was left open",
            '"medium"': '"easy"',
            "{ running = 8 }": "{ running = 11 }",
            "con = 45": "con = 49",
            "Two on her heels": "The ambush",
        }.items():
            assert old in source
            source = source.replace(old, new)
    game = evening(source, early=900 if other else 600)
    table = game.table
    if other:
        game.at(-100, "The crane").roll(faces=[6, 6], difficulty_faces=[1, 1])
    game.at(0, "The vault door").put_on_air()
    game.at(20, "The vault door").roll(faces=[3, 3])  # held for good: it fails in one game, and passes in the other
    game.at(60, "Market chase").put_on_air()
    game.at(70, "Market chase").roll(faces=[16])
    if other:
        game.at(75, "Market chase").change(notes="Bruno is her brother")
    game.at(90, "Market chase").attempt(table["Market chase"].ways[0], faces=[6, 6, *([5, 6] if other else [6, 6])])
    game.at(200, "Hunt on the docks").put_on_air()
    game.at(210, "Hunt on the docks").roll(faces=[10, 10, 5, 80 if other else 70, 5])
    game.at(220, "Hunt on the docks").roll(faces=TIE if other else HUNTERS_WIN, hold=True)
    game.at(300, "The drop").put_on_air()
    game.at(310).blank = True
    if other:
        game.at(320, "The drop").roll(faces=[6, 6, 6, 6])
        game.at(330, "The ambush").put_on_air()
    return game


def test_games_that_differ_only_in_secrets_have_one_recap(evening):
    one, other = secret_evening(evening, False), secret_evening(evening, True)
    assert one.table["The vault door"].outcome != other.table["The vault door"].outcome
    for format in FORMATS:
        assert one.recap(format) == other.recap(format)
        assert one.recap(format, spoilers=True) != other.recap(format, spoilers=True)
    assert one.recap(start="-72") == other.recap(start="-72")
    assert "Šárka tries Lockpicking: dice 3 and 3, total 13." in one.told()
    assert "Rolls: hunters 15 (Hard). Round 1 to the hunters. Hunters 1, quarry 0." in one.told()
    assert {each["scene"] for each in one.rows() if each["chance_after"]} == {"The drop"}


def test_spoilers_tell_all(evening):
    game = secret_evening(evening, True)
    assert all(each in game.recap(spoilers=True) for each in ("It was left open", "13 against"))
    hidden = [(each["time"], each["scene"]) for each in game.rows("hidden", spoilers=True)]
    assert hidden == [("−1:40", "The crane"), ("3:40", "Hunt on the docks"), ("5:20", "The drop")]


def test_a_held_result_is_told_when_it_is_revealed(evening):
    game = evening()
    game.at(0, "The vault door").put_on_air()
    game.at(10, "The vault door").roll(faces=[6, 6])
    game.at(45, "The vault door").reveal()
    rolled = "Šárka tries Lockpicking: dice 6 and 6, total 19."
    assert [(each["time"], each["text"]) for each in game.rows()][1:] == [
        ("0:10", rolled),
        ("0:45", f"{rolled} Šárka passes."),
    ]


def test_odds_that_were_off_air_stay_out(evening):
    game = evening(DOCKS.replace('"9+2d6"', '"9+2d6"\nshow_odds = false'))
    game.at(0, "The crane").put_on_air()
    game.at(9, "The crane").roll(faces=[6, 6], difficulty_faces=[1, 1])
    assert "%" not in game.recap()
    assert "%" in game.recap(spoilers=True)


def test_play_off_air_is_not_told_when_the_scene_comes_back(evening):
    game = evening()
    game.at(0, "Hunt on the docks").put_on_air()
    game.at(30, "Hunt on the docks").take_off_air()
    game.at(40, "Hunt on the docks").roll(faces=HUNTERS_WIN)
    game.at(60, "Hunt on the docks").put_on_air()
    assert game.told() == ["On air.", "On air."]
    assert game.chapters() == ["0:00 Hunt on the docks"]
