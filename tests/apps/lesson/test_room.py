"""A room of learners, through its real listener."""

import csv
import io
import json
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from rollcast import Lesson, Refused
from rollcast.apps.lesson.room import entry, learner_phones, names, register
from rollcast.apps.lesson.room.classroom import Classroom
from rollcast.server.phones.guests import Guest
from rollcast_rules.base.text import LANGUAGES, in_language
from support.room import do, predict, reveal, seen, was_right


def play(learner):
    choice = learner.view["trying"]["choice"]
    return learner.ask(token=choice["token"], key=choice["options"][-1]["key"])


def test_the_projector_counts_then_shows_the_spread_and_each_learner_their_score(lesson, room, join):
    near, far, silent = join(room), join(room), join(room)
    lesson.step = 2
    assert [predict(near, 10), predict(near, "60"), predict(far, 90)] == [None] * 3
    assert {"answered": 2, "spread": None}.items() <= lesson._view()["room"].items()
    reveal(lesson)
    spread = {"counts": {"60": 1, "90": 1}, "right": 1, "exact": 21 / 36, "median": 0.75}
    assert lesson._view()["room"]["spread"] == spread
    scores = [(was_right(each), *each.view["score"]) for each in (near, far, silent)]
    assert scores == [(True, 1, 1), (False, 0, 1), (None, 0, 0)]
    assert "did not count" in predict(far, 58)
    assert seen(far)["board"]["question"]["truth"] == "The chance is 58.3%"


def test_an_answer_never_lands_on_the_next_question(lesson, room, join):
    learner = join(room)
    lesson.step = 2
    token = seen(learner)["token"]
    lesson.step = 3
    assert "did not count" in learner.ask(token=token, guess=50)


def test_an_answer_costs_no_work_for_another_phone(room, join, monkeypatch):
    one, other, shown = join(room), join(room), []
    show = Guest.show
    monkeypatch.setattr(Guest, "show", lambda guest, view: (shown.append(view["name"]), show(guest, view)))
    predict(one, "pass")
    Classroom.latest._catch_up()
    assert shown == [one.view["name"]] != [other.view["name"]]


def test_learners_join_once_and_keep_their_place(lesson, room, join):
    learner = join(room)
    predict(learner, "pass")
    reveal(lesson)
    tally = Lesson("tally")
    assert seen(learner)["board"]["lesson"] == "The check"  # running a cell is not teaching it
    tally.step = 2
    predict(learner, "tie")
    assert Lesson("tally").room(share=False).url == room.url
    reloaded, late = join(room, learner.me, "cs"), join(room)
    assert [reloaded.view[key] for key in ("listedAs", "score", "guess")] == [learner.view["name"], [1, 1], "tie"]
    assert (reloaded.view["board"]["lesson"], late.view["board"]["number"]) == ("Štvanice", 2)
    assert [(each._view()["room"]["here"], each._view()["room"]["learners"]) for each in (lesson, tally)] == [
        (False, 2),
        (True, 2),
    ]


def test_an_edit_keeps_the_predictions_and_reset_forgets_them(own_lesson, join):
    lesson = own_lesson('{ ask = "chance", text = "Tpyo" }')
    learner = join(lesson.room(port=0, share=False))
    predict(learner, 42)
    reveal(lesson)
    lesson = own_lesson('{ text = "New" }, { ask = "chance", text = "Typo" }')
    lesson.step = 2
    assert (seen(learner)["board"]["text"], was_right(learner)) == (["Typo"], True)
    lesson.reset()
    lesson.step = 2
    assert (seen(learner)["score"][1], learner.view["guess"], predict(learner, 7)) == (0, None, None)


def test_twins_that_differ_in_their_answers_send_the_same_until_the_reveal(own_lesson, join, monkeypatch):
    monkeypatch.setattr(names.secrets, "choice", lambda free: free[0])
    monkeypatch.setattr("rollcast.apps.lesson.room.tryout.random_face", lambda sides: 1)
    before, after = [], []
    for faces, answer, later in (([6, 6], "Easy", 12), ([1, 1], "Alas, a fall", 15)):
        lesson = own_lesson(
            f'{{ text = "Meet Mira" }}, {{ ask = "chance", then = {{ do = "roll", faces = {faces} }}, '
            f'answer = "{answer}" }}, {{ title = "{answer}", ask = "chance", '
            f'play = [{{ do = "play_again" }}, {{ do = "change", difficulty = {later} }}] }}'
        )
        lesson.reset()
        room = lesson.room(port=0, share=False)
        learner = join(room)
        learner.ask(**{"try": True})
        play(learner)
        lesson.step = 2
        assert "Predict first" in learner.ask(**{"try": True})
        predict(learner, 42)
        before.append(json.dumps(learner.received))
        reveal(lesson)
        after.append(seen(learner))
        room.close()
    assert before[0] == before[1] and after[0] != after[1]
    assert "41.7" not in before[0] and "0.41" not in before[0]


@pytest.mark.parametrize("name", ["check", "chase", "tally"])
def test_every_shipped_step_takes_any_guess_alike_and_can_be_tried(name):
    lesson = Lesson(name)
    room = lesson.room(port=0, share=False)
    sent, phones = [], Classroom.latest.phones
    guest = Guest("en", lambda snapshot: sent.append(json.loads(snapshot)["view"]), lambda _reason: None)
    phones.admit(guest, urlsplit(room.url).fragment, {"me": "x" * 20})
    phones.hear(guest, {"join": True})
    for lesson.step in range(1, sent[-1]["board"]["steps"] + 1):
        asked = sent[-1]
        if question := asked["board"]["question"]:
            assert not (question["truth"] or question["correct"]) and not asked["board"]["canTry"]
            assert asked["board"]["graphics"] or "Rolls" not in str(asked["board"]["chart"]["parts"])
            for guess in [each["key"] for each in question["options"]] or map(str, range(101)):
                phones.hear(guest, {"token": asked["token"], "guess": guess})
                assert sent[-1] == {**asked, "guess": guess}
        reveal(lesson)
        if sent[-1]["board"]["canTry"]:
            phones.hear(guest, {"try": True})
            choice = sent[-1]["trying"]["choice"]
            for option in choice["options"]:
                phones.hear(guest, {"token": sent[-1]["trying"]["choice"]["token"], "key": option["key"]})
                phones.hear(guest, {"try": True})


def test_each_learner_tries_a_game_of_their_own(lesson, room, join, monkeypatch):
    monkeypatch.setattr("rollcast.apps.lesson.room.tryout.random_face", lambda sides: 1)
    one, other = join(room), join(room)
    lesson.step = 9
    for each in (one, other):
        each.ask(**{"try": True})
    token, page = one.view["trying"]["choice"]["token"], lesson._view()["page"]
    assert one.ask(token=token, key="roll") is None
    assert "moved on" in one.ask(token=token, key="roll")
    steps = [seen(each)["trying"]["graphics"][0]["graphic"]["step"] for each in (one, other)]
    assert steps[0] == steps[1] + 1 and lesson._view()["page"] == page
    lesson.step = 2
    assert seen(one)["trying"] is None


def test_locking_keeps_out_newcomers_only_and_removing_is_for_good(lesson, room, join):
    stays, goes = join(room), join(room)
    predict(goes, "pass")
    do(lesson, "lock_room", on=True)
    late = join(room)
    assert "locked" in late.problem and late.view["page"] == "join"
    assert join(room, stays.me).view["name"] == stays.view["name"]
    do(lesson, "remove_learner", number=lesson._view()["results"]["learners"][1]["number"])
    assert goes.hung_up() and "removed" in goes.refused
    do(lesson, "lock_room", on=False)
    assert "removed" in join(room, goes.me).problem and late.ask(join=True) is None
    assert (lesson._view()["room"]["learners"], lesson._view()["room"]["answered"]) == (2, 0)


def test_results_put_the_hardest_step_first_and_outlast_the_room(own_lesson, join):
    lesson = own_lesson(
        '{ title = "=Easy", ask = "outcome", then = { do = "roll", faces = [1, 1] } }, { ask = "chance" }'
    )
    room = lesson.room(port=0, share=False)
    keen, idle = join(room), join(room)
    for lesson.step, guess in ((1, "fail"), (2, 99)):
        predict(keen, guess)
        reveal(lesson)
    room.close()
    assert keen.hung_up() and keen.refused == repr(room) == "The room is closed."
    assert [(row["name"], row["figure"]) for row in lesson._view()["results"]["questions"]] == [
        ("Step 2 · own", "0 of 1 right"),
        ("Step 1: =Easy · own", "1 of 1 right"),
    ]
    header, *rows = csv.reader(io.StringIO(do(lesson, "room_results")["content"]))
    assert header[:5] == [
        "Learner",
        "Right",
        "Answered",
        *(f"own, Step 1: =Easy ({x})" for x in ("prediction", "point")),
    ]
    assert {row[0]: row[1:] for row in rows} == {
        keen.view["name"]: ["1", "2", "It fails", "1", "99", "0"],
        idle.view["name"]: ["0", "0", "", "", "", ""],
    }
    with in_language("fr"):
        assert do(lesson, "room_results")["content"].startswith("Nom;Justes;")
    with pytest.raises(Refused, match="closed"):
        _ = room.url


def test_the_short_code_gives_the_key_and_cannot_be_guessed(lesson, room, join, phone, monkeypatch):
    monkeypatch.setattr(entry, "SPARE_TRIES", 5)
    monkeypatch.setattr(entry, "monotonic", lambda: now)
    now, (address, _, key), code = 1e9, room.url.partition("#"), lesson._view()["room"]["code"]
    assert phone(f"{address}#{code.replace(chr(160), '')}", hello={"me": "x" * 20}).refused
    for wrong in ("", None, ["1"], "１２３４５６", "1234567"):
        assert "not the room's code" in phone(address).ask(code=wrong)
    typing = phone(address)
    assert "Too many" in typing.ask(code=code) and typing.ask(join=True)
    assert typing.view == {"page": "join", "asks": "code", "key": None}
    assert join(room).problem is None
    now += entry.SECONDS_A_TRY
    assert (typing.ask(code=code), typing.view["key"]) == (None, key)


@pytest.mark.parametrize("public_url", [None, "https://class.example.org"])
def test_guessing_through_a_proxy_keeps_nobody_else_out(lesson, phone, monkeypatch, public_url):
    def typed(code, forwarded_for):
        return phone(f"http://127.0.0.1:{port}/", header=[f"X-Forwarded-For: {forwarded_for}"]).ask(code=code)

    monkeypatch.setattr(entry, "SPARE_TRIES", 1)
    monkeypatch.setattr(entry, "monotonic", lambda: 1e9)
    lesson.room(port=0, share=False, public_url=public_url)
    port, code = Classroom.current().server.view()["port"], lesson._view()["room"]["code"]
    assert "not the room's code" in typed("1", "2001:db8:1::1")
    assert "Too many" in typed(code, "192.0.2.7, 2001:db8:1:2::3")
    assert (typed(code, "192.0.2.7") is None) is bool(public_url)  # with no proxy, the header is not believed


def test_strangers_learn_nothing(room, phone):
    for url, me in ((room.url[:-1], "x" * 20), (room.url, None), (room.url, "short"), (room.url, ["x"] * 20)):
        stranger = phone(url, hello={"me": me})
        assert "does not work" in stranger.refused and stranger.view is None
    for path in ("overlay", "actions", "results.csv"):
        with pytest.raises(HTTPError, match="404"):
            urlopen(room.url.partition("#")[0] + path)
    assert urlsplit(room.url).fragment not in repr((room, room.url))


def test_a_learner_can_only_predict_and_only_for_themselves(lesson, room, join, phone):
    victim, rogue, outside = join(room), join(room), phone(room.url, hello={"me": "x" * 20})
    predict(victim, "pass")
    before, token = lesson._view(), rogue.view["token"]
    assert outside.ask(token=token, guess="fail")
    for message in (
        {"do": "answer", "args": {"step": 1}},
        {"do": "lock_room", "args": {"on": True}},
        {"token": token, "guess": "fail", "me": victim.me},
        {"token": token, "key": "roll"},
        {"token": token, "key": "roll", "faces": [6, 6]},
        {"code": "123456"},
        *({"token": token, "guess": junk} for junk in (None, 5, "maybe", ["pass"], {"a": 1}, "=1+1")),
    ):
        assert "went wrong" not in rogue.ask(**message)
    assert lesson._view() == before and victim.me not in json.dumps([rogue.received, before])
    for name in (register.learner_of(victim.me), victim.view["name"].ljust(16)):
        assert phone(room.url, hello={"me": name}).view["page"] == "join"
    lesson.step = 2
    for junk in (-1, 101, 1.5, True, "NaN", float("inf"), [50]):
        assert "went wrong" not in predict(rogue, junk)


def test_every_learner_has_a_name_of_their_own(lesson, room, monkeypatch):
    monkeypatch.setattr(learner_phones, "MOST_LEARNERS", 450)
    for number in range(450):
        Classroom.latest.phones._enrol(str(number))
    assert len({row["name"] for row in lesson._view()["results"]["learners"]}) == 450
    assert {len(set(names.all_names(each))) for each in LANGUAGES} == {400}


@pytest.mark.parametrize(("guess", "listed"), [(None, 300), ("pass", 301)])
def test_300_who_left_make_way_and_keep_their_scores(lesson, room, join, guess, listed):
    phones = Classroom.latest.phones
    for number in range(300):
        guest = Guest("en", lambda _snapshot: None, lambda _reason: None)
        phones.admit(guest, urlsplit(room.url).fragment, {"me": f"secret-of-leaver-{number}"})
        phones.hear(guest, {"join": True})
        if guess:
            phones.hear(guest, {"token": str(phones._turn), "guess": guess})
        phones.leave(guest)
    reveal(lesson)
    assert join(room).problem is None
    view = lesson._view()
    assert (view["room"]["full"], view["room"]["learners"]) == (False, listed)
    assert sum(row["score"][0] for row in view["results"]["learners"]) == (300 if guess else 0)
    assert join(room, "secret-of-leaver-0").view["score"][0] == (1 if guess else 0)


def test_in_a_full_room_only_those_who_sat_out_a_step_make_way(lesson, room, join, monkeypatch):
    monkeypatch.setattr(learner_phones, "MOST_LEARNERS", 2)
    keen, silent, late = join(room), join(room), join(room)
    assert "holds 2 learners" in late.problem and join(room, keen.me).problem is None
    predict(keen, "pass")
    reveal(lesson)
    assert late.ask(join=True) is None
    assert silent.hung_up() and "your place went" in silent.refused
    assert "full" in join(room).problem and seen(keen)["score"][0] == 1


def test_an_answer_without_a_question_reaches_the_phones(own_lesson, join):
    lesson = own_lesson('{ text = "A wall", answer = "It is high" }')
    board = join(lesson.room(port=0, share=False)).view["board"]
    assert board["text"] + board["answer"] == ["A wall", "It is high"]


def test_phones_are_not_asked_under_the_last_verdict(lesson, room, join):
    lesson.step = 7
    assert join(room).view["board"]["graphics"][0]["graphic"]["roll"] is None


def test_connections_are_bounded(room, join, phone, monkeypatch):
    monkeypatch.setattr(learner_phones, "MOST_WAITING", 1)
    tabs = [join(room, "x" * 20) for _ in range(learner_phones.MOST_PHONES + 1)]
    waiting = [phone(room.url, hello={"me": letter * 20}) for letter in "yz"]
    assert tabs[0].hung_up() and "other tabs" in tabs[0].refused
    assert waiting[0].hung_up() and "Too many phones" in waiting[0].refused


def test_a_refused_opening_leaves_the_room_as_it_was(lesson, room, join, table):
    url, taken = room.url, urlsplit(table.overlay(port=0).url).port
    for options, reason in (({"port": taken}, "in use"), ({"public_url": "no address"}, "not a web address")):
        with pytest.raises(Refused, match=reason):
            lesson.room(share=False, **options)
    assert room.url == url and join(room).problem is None


def test_a_chase_of_ones_own_is_priced_only_when_no_question_about_odds_is_left(join):
    chase = Lesson("chase")
    learner = join(chase.room(port=0, share=False))
    for chase.step, priced in ((9, False), (10, True)):
        reveal(chase)
        assert learner.ask(**{"try": True}) is None
        learner.until(lambda: not priced or learner.view["trying"]["choice"]["options"][0]["odds"])  # noqa: B023
        assert ('"chance"' in json.dumps(learner.view["trying"])) is priced


@pytest.mark.parametrize(("name", "chance"), [("d100", 35), ("d20", 55)])
def test_phones_predict_in_a_lesson_that_names_its_system(join, name, chance):
    lesson = Lesson(name)
    learner = join(lesson.room(port=0, share=False))
    for lesson.step, guess in ((1, "pass"), (2, chance)):
        assert predict(learner, guess) is None
        reveal(lesson)
    assert seen(learner)["score"] == [2, 2]


def test_phones_are_not_offered_a_scene_with_nothing_to_play(tmp_path, join):
    (file := tmp_path / "inn.toml").write_text('scene = [{ name = "Inn", kind = "story" }]\nstep = [{ text = "Talk" }]')
    assert not join(Lesson(file).room(port=0, share=False)).view["board"]["canTry"]
