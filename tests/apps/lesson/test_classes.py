"""A class keeps its scores and its place through restarts and edits, and the next class starts afresh."""

import json
import os
import shutil
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from rollcast import Lesson
from rollcast.files import config
from support.jupyter_lab import free_port
from support.room import do, predict, restart_room, reveal, seen, was_right

STORED = Path(__file__).parent / "stored/room.json"  # as 6698e67 wrote it: two answers are out, and a third is open
CHANCE = '{ ask = "chance" }'
HARDER = '{ ask = "chance", play = { do = "change", difficulty = 13 } }'


def teach(lesson, learner, *guesses):
    for lesson.step, guess in enumerate(guesses, 1):
        assert predict(learner, guess) is None
        reveal(lesson)


def score(learner):
    return tuple(seen(learner)["score"])


def scores(lesson):
    return [row["score"] for row in lesson._view()["results"]["learners"]]


def test_a_lesson_without_a_room_outlasts_its_kernel(lesson):
    do(lesson, "answer", step=1, guess="pass")
    lesson.step = 4
    before = lesson._view()
    restart_room()
    assert Lesson("check")._view() == before and before["steps"][0][1]
    Lesson("check").reset()
    restart_room()
    assert (Lesson("check").step, Lesson("check")._view()["page"]["revealed"]) == (1, False)


@pytest.mark.parametrize("same_port", [True, False])
def test_a_room_outlasts_its_kernel_however_long(lesson, room, join, same_port):
    learner, url = join(room), room.url
    teach(lesson, learner, "pass", 58)
    lesson.step = 3
    predict(learner, 40)
    restart_room()
    for file in config.folder().iterdir():
        os.utime(file, (1e9, 1e9))
    lesson = Lesson("check")
    assert (lesson.step, scores(lesson)) == (3, [(2, 2)]) and lesson._view()["results"]["leftAt"].startswith("2001-")
    room = lesson.room(urlsplit(url).port if same_port else 0, share=False)
    back = join(room, learner.me)
    assert (room.url, back.view["name"], back.view["guess"], score(back)) == (url, learner.view["name"], "40", (2, 2))
    lesson.step = 1
    assert "did not count" in predict(back, "fail")


def test_a_second_notebook_gets_a_class_of_its_own(lesson, room, join):
    learner, port = join(room), urlsplit(room.url).port
    teach(lesson, learner, "pass")
    restart_room()
    with socket.create_server(("127.0.0.1", port)):  # the first notebook, still teaching
        assert predict(join(Lesson("check").room(0, share=False)), "pass") is None
    restart_room()
    back = join(Lesson("check").room(port, share=False), learner.me)
    assert (score(back), was_right(back)) == ((1, 1), True)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("earlier", ["a class", "a rehearsal"])
def test_each_class_starts_every_lesson_afresh(lesson, join, earlier, restart):
    room = lesson.room(port=0, share=False) if earlier == "a class" else None
    for each in (lesson, Lesson("tally")):
        for each.step in (1, 2, 3):
            reveal(each)
    if room:
        room.close()
    if restart:
        restart_room()
    learner = join(Lesson("check").room(port=0, share=False))
    assert (learner.view["board"]["number"], predict(learner, "pass")) == (1, None)
    tally = Lesson("tally")
    assert tally.step == 1
    tally.step = 2
    assert predict(learner, "tie") is None


def test_a_room_opens_at_the_step_that_a_cell_has_turned_to(lesson, join):
    lesson.step = 5
    assert join(lesson.room(port=0, share=False)).view["board"]["number"] == 5


def test_a_room_that_was_left_open_can_be_ended_for_a_new_class(lesson, room, join):
    url = room.url
    teach(lesson, join(room), "pass")
    restart_room()
    lesson = Lesson("check")
    do(lesson, "close_room")
    assert (scores(lesson), lesson._view()["results"]["leftAt"]) == ([(1, 1)], None)
    room = lesson.room(urlsplit(url).port, share=False)
    assert (room.url != url, scores(lesson), predict(join(room), "fail")) == (True, [], None)


def test_results_are_there_from_any_lesson_and_outlast_closing_a_restart_and_later_classes(lesson, room, join):
    teach(lesson, join(room), "pass")
    sheet = do(lesson, "room_results")
    assert scores(Lesson("tally")) == [(1, 1)]
    room.close()
    lesson.reset()
    assert scores(Lesson("tally")) == [(1, 1)]
    restart_room()
    chase = Lesson("chase")
    assert (scores(chase), do(chase, "room_results")) == ([(1, 1)], sheet)
    chase.room(port=0, share=False).close()  # nobody came
    second = chase.room(port=0, share=False)
    teach(Lesson("check"), join(second), "fail")
    second.close()
    chase.room(port=0, share=False)
    assert (scores(chase), len(chase._view()["results"]["otherClasses"])) == ([], 2)
    assert do(chase, "room_results", other=2)["content"] == sheet["content"]


def test_asking_again_takes_back_one_answer_and_keeps_the_predictions(lesson, room, join):
    quick, slow = join(room), join(room)
    teach(lesson, quick, "pass", 58)
    do(lesson, "ask_again", step=2)
    assert (score(quick), quick.view["guess"], quick.view["board"]["revealed"]) == ((1, 1), "58", False)
    assert predict(slow, 60) is None and "58.3" not in json.dumps(lesson._view())
    reveal(lesson)
    assert scores(lesson) == [(2, 2), (1, 1)]


def test_it_is_too_soon_for_the_answer_until_a_third_have_predicted(lesson, room, join):
    assert not lesson._view()["room"]["tooSoon"]
    learners, too_soon = [join(room) for _ in range(4)], []
    for learner in learners[:3]:
        too_soon.append(lesson._view()["room"]["tooSoon"])
        predict(learner, "pass")
    assert too_soon == [True, True, False]
    assert Lesson("tally")._view()["room"]["tooSoon"]


@pytest.mark.parametrize(("verb", "args"), [("reset", {}), ("ask_again", {"step": 1})])
def test_what_is_taken_back_before_the_room_is_open_again_stays_so(lesson, room, join, verb, args):
    learner = join(room)
    teach(lesson, learner, "pass")
    restart_room()
    do(Lesson("check"), verb, **args)
    restart_room()
    back = join(Lesson("check").room(0, share=False), learner.me)
    assert (back.view["name"], score(back), predict(back, "fail")) == (learner.view["name"], (0, 0), None)


@pytest.mark.parametrize("restart", [False, True])
def test_a_corrected_question_replaces_the_old_one_until_it_is_changed_back(own_lesson, join, restart):
    lesson = own_lesson(CHANCE)
    learner = join(lesson.room(port=0, share=False))
    teach(lesson, learner, 42)
    if restart:
        restart_room()
    lesson = own_lesson(HARDER)
    learner = join(lesson.room(port=0, share=False), learner.me)
    assert score(learner) == (0, 0)
    teach(lesson, learner, 99)
    assert (score(learner), len(lesson._view()["results"]["questions"])) == ((0, 1), 1)
    own_lesson(CHANCE)
    assert (score(learner), learner.view["guess"]) == ((1, 1), "42")


def test_predictions_follow_their_steps_through_edits(own_lesson, join):
    one, two = '{ title = "One", ask = "chance" }', '{ title = "Two", ask = "chance" }'
    lesson = own_lesson(f"{one}, {two}")
    learner = join(lesson.room(port=0, share=False))
    teach(lesson, learner, 42, 99)
    for steps, step, counted in (
        (f'{{ text = "New" }}, {two}, {one}', 2, {"Step 2: Two": 0, "Step 3: One": 1}),
        (two, 1, {"Step 1: Two": 0, "Step 3: One": 1}),
        (f"{one}, {two}", 2, {"Step 1: One": 1, "Step 2: Two": 0}),
        (f'{{ title = "Uno", ask = "chance", within = 1 }}, {two}', 2, {"Step 2: Two": 0}),
    ):
        lesson = own_lesson(steps)
        rows = lesson._view()["results"]["questions"]
        assert {row["name"].removesuffix(" · own"): row["share"] for row in rows} == counted
        assert (lesson.step, seen(learner)["guess"]) == (step, "99")


def test_a_room_that_the_last_release_saved_goes_on(join):
    port = free_port()
    shutil.copy(STORED, config.folder() / f"room-{port}.json")
    lesson = Lesson("check")
    room = lesson.room(port, share=False)
    back = join(room, "secret-of-phone-0")
    assert room.url.endswith(json.loads(STORED.read_text(encoding="utf-8"))["key"])
    assert (back.view["name"], lesson.step, back.view["guess"], score(back)) == ("Lunar Jaguar", 3, "40", (2, 2))
    assert "removed" in join(room, "secret-of-phone-2").problem
    reveal(lesson)
    lesson.step = 2
    assert (was_right(back), scores(lesson)) == (True, [(3, 3), (1, 2)])
    lesson.reset()
    assert score(back) == (0, 0)


@pytest.mark.parametrize("damage", ["", "{", "[]", '{"index": 99, "steps": [], "register": 1}'])
def test_damaged_files_in_the_config_folder_start_afresh(lesson, room, join, damage):
    teach(lesson, join(room), "pass", 58)
    restart_room()
    for file in config.folder().glob("*.json"):
        file.write_text(damage, encoding="utf-8")
    assert predict(join(Lesson("check").room(0, share=False)), "pass") is None


def test_a_class_is_taught_where_the_config_folder_cannot_be_written(join, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ROLLCAST_CONFIG_DIR", str(tmp_path / "file/config"))
    lesson = Lesson("check")
    room = lesson.room(port=0, share=False)
    teach(lesson, join(room), "pass", 58)
    assert lesson._view()["room"]["notices"]
    room.close()
    assert scores(Lesson("tally")) == [(2, 2)]
