import json
import threading
import time

import pytest

from rollcast import Refused, Table
from rollcast.engine.vote_words import VoteWords
from rollcast.files import config
from rollcast_rules.model.choice import Option
from support.evening import PATIENCE, Page, journal_of, play_tied_round, saved, until

pytestmark = pytest.mark.usefixtures("wait")


def on_air(table):
    return table.audience()["vote"]


def voted(table, *messages, **terms):
    vote = table.vote(**terms)
    assert all(vote.cast(f"viewer-{number}", message) for number, message in enumerate(messages))
    return vote


def counted(vote):
    return {key: count for key, count in vote.counts.items() if count}


def test_one_voice_each_the_latest_counts_and_only_the_result_is_journalled(table, chase, docks):
    before = journal_of(docks).read_text(encoding="utf-8")
    vote = voted(table, "+3", "3", "-1")
    assert vote.cast("viewer-2", "!3") and vote.cast("viewer-0", "0") and not vote.cast("viewer-1", "nice hat")
    assert counted(vote) == {"3": 2, "0": 1} and len(vote.counts) == 11 and vote.winner is None
    vote.close()
    assert not vote.cast("late", "0") and (vote.winner, vote.state) == ("3", "closed")
    assert journal_of(docks).read_text(encoding="utf-8") == before
    vote.play()
    (line,) = journal_of(docks).read_text(encoding="utf-8").removeprefix(before).splitlines()
    assert '"vote"' in line and table._engine.history.log[-1].event.args == {"risk": 3}
    assert not any(word in line + json.dumps(table.audience()) + repr(vote) for word in ("viewer-", "nice hat"))
    with pytest.raises(Refused, match="already been played"):
        vote.play()


def test_what_may_be_typed_is_forgiving_but_ordinary_chat_is_not_counted(table, chase):
    read = table.vote()._ballot.words.read
    assert {read(each) for each in ("3", "+3", "!3", "! +3", " + 3 ", "3!", "!vote 3", "３", "3 \U000e0000")} == {"3"}
    dressed = ("@Name 3", "3 @Name", "3\u2800", "3 \u3164", "3️⃣", "➕3️⃣", "3 👍🏽", "❤️ !3", "3:yt:")
    assert {read(each) for each in dressed} == {"3"}
    assert {read(each) for each in ("-3", "−3", "–3", "!-3", "- 3", "➖3️⃣", "@Name -3 🎲")} == {"-3"}
    assert {read(each) for each in ("@Name", "@3", "3❓", "1🎲2", "1️⃣2️⃣", "@Name 3 or 4", "🎲")} == {None}
    chatter = ("", "!", "<3", ":3", "3?", "33", "6", "3 or 4", "3 times now", "+-3", "3.5", "--3", "3" * 9999, "climb")
    assert {read(each) for each in chatter} == {None}
    chase.roll(risk=3, faces=[16])
    read = table.vote()._ballot.words.read
    assert {read(each) for each in ("climb", "!CLIMB", "Grimper", "šplhat", "splhat")} == {"climb"}
    assert {read(each) for each in ("don't climb", "climbing", "1", "spend")} == {None}


def test_a_word_that_two_options_share_counts_for_neither_and_each_still_has_one():
    labels = {"cote": "Côte", "coté": "Côté", "gate": "Wall", "wall": "The long way round the wall", "1": "One"}
    words = VoteWords([Option(key, label, "go") for key, label in labels.items()])
    assert (words.read("cote"), words.read("wall")) == (None, None)
    assert [words.read(words.shown[key]["en"]) for key in labels] == list(labels)


def test_the_countdown_is_followed_by_a_grace_period_and_then_the_winner_is_played(table, chase, wait):
    vote = voted(table, "1", seconds=10, grace=4, auto=True)
    wait(vote, 9.5)
    assert (on_air(table)["left"], on_air(table)["open"]) == (1, True)
    wait(vote, 4)
    assert on_air(table)["left"] == 0 and vote.cast("late", "2") and vote.cast("later", "2")
    wait(vote, 0.5)
    assert (vote.state, on_air(table)["winner"]) == ("played", "2")


def test_the_clock_runs_by_itself_and_a_played_vote_leaves_the_picture(table, chase, monkeypatch):
    monkeypatch.setattr("rollcast.apps.vote.poll.monotonic", time.monotonic)
    monkeypatch.setattr("rollcast.apps.vote.poll.TICK", 0.05)
    monkeypatch.setattr("rollcast.apps.vote.poll.LINGER", 0.05)
    vote = voted(table, "1", seconds=1, grace=0, auto=True)
    until(lambda: vote.state == "played" and on_air(table) is None)


def test_a_draw_goes_to_the_gm_even_when_winners_play_by_themselves(table, chase, page):
    vote = voted(table, "1", "-2", auto=True)
    vote.close()
    assert (vote.winner, vote.leaders, vote.state) == (None, ("-2", "1"), "closed")
    for pick in (None, "5"):
        with pytest.raises(Refused, match="draw"):
            vote.play(pick)
    page.do("play_vote", {"key": "-2"})
    assert vote.winner == on_air(table)["winner"] == "-2"
    assert "Chosen by the GM" in (log := json.dumps(page.view["log"])) and "Chosen by the viewers" not in log


def test_nothing_is_played_when_nobody_votes(table, chase):
    vote = table.vote(auto=True)
    vote.close()
    with pytest.raises(Refused, match="Nobody voted"):
        vote.play()
    assert table._engine.history.log == []


def test_a_vote_needs_a_choice_on_air_and_a_second_click_loses_no_vote(table, page):
    for prepare in (lambda: None, table["The drop"].put_on_air):
        prepare()
        with pytest.raises(Refused, match="nothing to vote on"):
            table.vote()
    table["Market chase"].put_on_air(beside=True)
    with pytest.raises(Refused, match="seconds"):
        table.vote(seconds=0)
    vote = voted(table, "1")
    page.do("open_vote")
    assert vote.state == "open" and table.vote().counts == vote.counts
    with pytest.raises(Refused, match="already open"):
        table.vote(seconds=5)


def test_the_winner_is_priced_against_the_best_pick_only_while_odds_are_on_air(table, chase):
    chase.show_odds = True
    voted(table, "-5").close()
    price = until(lambda: on_air(table)["price"])
    assert price["winner"]["chance"] < price["best"]["chance"] == pytest.approx(chase.odds().chance)
    chase.show_odds = False
    assert on_air(table)["price"] is None
    chase.show_odds, chase.secret = True, True
    assert on_air(table)["winner"] == "-5" and on_air(table)["price"] is None


def test_a_secret_scene_offers_its_closed_options_too(table, page):
    hunt = table["Hunt on the docks"]
    hunt.put_on_air()
    table.adjust("Alice", "hp", -10)
    hunt.secret = True
    play_tied_round(hunt)
    assert "spend" not in hunt.choice.options
    vote = voted(table, "manoeuvrer", "spend", "Payer 1 PV", auto=True)
    vote.close()
    assert "can't be played" in page.notices["vote"] and hunt.tied
    hunt.secret = False
    assert list(table.vote().counts) == ["stunt", "concede"]


ENDINGS = {
    "undo": lambda table: table.undo(),
    "blank": lambda table: (setattr(table, "blank", True), setattr(table, "blank", False)),
    "another scene": lambda table: (table["The drop"].put_on_air(), table["Market chase"].put_on_air()),
    "the GM's answer": lambda table: table["Market chase"].roll(faces=[16]),
    "playing again": lambda table: table["Market chase"].play_again(),
    "a new game": lambda table: table.new_game(),
    "closing": lambda table: table.close(),
}


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("ending", ENDINGS)
def test_what_the_audience_sees_happen_ends_a_vote(table, chase, ending, closed):
    chase.roll(risk=3, faces=[16])
    chase.attempt("climb", faces=[3, 4, 2, 2])
    vote = voted(table, "1")
    if closed:
        vote.close()
    ENDINGS[ending](table)
    assert vote.state == "ended" and on_air(table) is None and not vote.cast("late", "1")
    with pytest.raises(Refused, match="called off"):
        vote.play()


def test_a_seat_that_answers_first_ends_the_vote(table, chase, phone):
    seat = phone(table.seats(0, share=False).url("Šárka"))
    vote = voted(table, "1")
    assert seat.current()["audience"]["vote"]["open"] and seat.choose("2") is None
    assert vote.state == "ended" and seat.current()["audience"]["vote"] is None


def test_nothing_hidden_moves_or_ends_a_vote(table, chase, docks):
    vote = voted(table, "1")
    picture = table.audience()
    for step in (
        lambda: table.roll("1d6", visibility="silent"),
        lambda: table["The crane"].roll(),
        lambda: setattr(chase, "notes", "They know a short cut."),
        lambda: chase.roll(faces=[16], hold=True),
    ):
        for act in (step, table.undo, table.redo, table.undo):
            act()
            assert (vote.state, table.audience()) == ("open", picture)
    chase.roll(faces=[16], hold=True)
    vote.close()
    with pytest.raises(Refused, match="held"):
        vote.play()
    chase.reveal()
    assert vote.state == "ended"


def test_a_winner_that_is_played_on_hold_shows_nothing_until_it_is_revealed(table, chase, page):
    page.do("set_stage", {"hold": True})
    vote = voted(table, "1", "2")
    vote.close()
    picture = table.audience()
    vote.play(1)
    assert (vote.state, table.audience()) == ("played", picture)
    table.undo()
    assert (vote.state, table.audience()) == ("closed", picture)
    vote.play("+2")
    chase.reveal()
    assert on_air(table)["winner"] == "2"
    table.undo()
    assert on_air(table) is None


def test_a_vote_outlasts_a_rename_a_file_edit_and_a_change_of_language(table, chase, docks):
    chase.roll(risk=3, faces=[16])
    vote = voted(table, "climb")
    chase.name = "Market dash"
    table.change_character("Šárka", name="Sara")
    saved(docks, ("hp = 13", "hp = 12"))
    table.overlay_language = "cs"
    assert on_air(table)["about"] == "Market dash" and "šplhat" in [each["word"] for each in on_air(table)["options"]]
    vote.close()
    vote.play()
    assert chase.turns == 1


def test_a_restart_keeps_the_settings_and_the_play_but_no_vote_that_is_done_with(docks):
    with Table.open(docks) as table:
        table["Market chase"].put_on_air()
        Page(table).do("set_vote", {"seconds": "45", "auto": True})
        voted(table, "2").close()
        table.undo()
        table.redo()
    with Table.open(docks) as table:
        view = Page(table).view
        assert (view["audience"]["vote"], view["voting"]["terms"]["seconds"]) == (None, 45)
        assert "Chosen by the viewers" in json.dumps(view["log"])


def test_a_vote_comes_back_after_a_crash_with_its_voices_and_the_time_that_it_had_left(docks, wait):
    with Table.open(docks) as table:
        table["Market chase"].put_on_air()
        wait(voted(table, "1", "2", "2", seconds=20, grace=0, auto=True), 5)
        (file,) = config.folder().glob("poll-*")
        at_the_crash = file.read_bytes()
    file.write_bytes(at_the_crash)
    with Table.open(docks) as table:
        vote = table.vote(seconds=20, grace=0, auto=True)
        assert (counted(vote), on_air(table)["left"]) == ({"1": 1, "2": 2}, 15) and b"viewer" not in at_the_crash
        vote.cast("viewer-1", "1")
        wait(vote, 15)
        assert (counted(vote), vote.state, file.exists()) == ({"1": 2, "2": 1}, "played", False)
    file.write_bytes(at_the_crash)  # the game has moved on since
    with Table.open(docks) as table:
        assert (on_air(table), file.exists()) == (None, False)


@pytest.mark.parametrize("how", ["closed", "long ago", "called off"])
def test_an_old_or_closed_vote_comes_back_for_the_gm_to_play(docks, monkeypatch, how):
    with Table.open(docks) as table:
        table["Market chase"].put_on_air()
        vote = voted(table, "2", auto=how == "long ago")
        if how != "long ago":
            vote.close() if how == "closed" else vote.cancel()
    monkeypatch.setattr("rollcast.apps.vote.poll.time", lambda: time.time() + 3600)
    with Table.open(docks) as table:
        assert table.log() == [] and (on_air(table) is None) == (how == "called off")
        Page(table).do("play_vote")
        assert len(table.log()) == (how != "called off")


def test_votes_are_counted_exactly_from_many_threads_while_the_game_is_locked(table, chase):
    vote = table.vote()

    def cast(own):
        for number in range(2000):
            vote.cast(number, str(own))
            vote.cast(f"{own}-{number}", "5")

    threads = [threading.Thread(target=cast, args=(own,)) for own in range(4)]
    with table._engine.lock:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(PATIENCE)
        assert (vote.counts["5"], sum(vote.counts.values())) == (8000, 10_000)


def test_phones_vote_once_each_and_get_no_seat(table, chase, phone, wait):
    seats = table.seats(0, share=False)
    served = table._phone_server.view()
    with pytest.raises(Refused, match="seats are open"):
        table.voters.phones(public_url="https://localhost")
    url = table.voters.phones()
    assert table._phone_server.view() == served and url.partition("#")[2] not in repr(url)
    voter = phone(url, "fr", hello={"voter": "phone-one"})
    assert voter.view.keys() == {"page", "theme", "brand", "vote", "token", "mine"} and voter.view["vote"] is None
    vote = table.vote()
    token = voter.current()["token"]
    assert voter.ask(token=token, key="2") is None and voter.ask(token=token, key="3") is None
    seat_token = phone(seats.url("Šárka")).view["choices"][0]["token"]
    assert voter.ask(token=seat_token, key="1") and voter.ask(do="undo") and voter.ask(token=token, key=["1"])
    reloaded = phone(url, hello={"voter": "phone-one"})
    assert reloaded.view["mine"] == "3" and voter.hung_up() and counted(vote) == {"3": 1}
    assert phone(url + "x", hello={"voter": "phone-two"}).refused and table._engine.history.log == []
    vote.cancel()
    following = table.vote()
    assert reloaded.ask(token=token, key="3") and counted(following) == {}
    table.voters.close()
    assert reloaded.hung_up() and table._phone_server.view() == served


def test_the_phones_link_outlasts_a_restart_until_it_is_changed_and_is_on_air_only_if_asked(docks, phone):
    with Table.open(docks) as table:
        Page(table).do("open_voters", {"port": 0, "share": False})
        url = table.voters.phones()
    with Table.open(docks) as table:
        page, voter = Page(table), phone(url, hello={"voter": "phone-one"})
        table["Market chase"].put_on_air()
        table.vote()
        assert voter.view and (on_air(table)["code"], on_air(table)["chat"]) == (None, False)
        page.do("show_voter_code", {"on": True})
        code = on_air(table)["code"]
        page.do("new_voter_link")
        assert voter.hung_up() and on_air(table)["code"] not in (code, None)
        page.do("close_voters", {"of": "phones"})
        assert (on_air(table)["code"], on_air(table)["chat"]) == (None, True)
