"""The phones in a room: who gets in, what they may say, and what each is shown."""

import hmac
import threading
from collections.abc import Callable, Collection
from typing import Literal, TypedDict

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import in_language

from ....engine.scene_odds import SceneOdds
from ....server.phones.guests import Guest, MayReopen
from ..page import Page
from ..questions import question_of
from .board import Board
from .entry import CodeCheck
from .names import free_number, name_of
from .register import Predictions, Register, learner_of
from .tryout import Tryout, TryoutView

MOST_LEARNERS = 300  # connected at once
MOST_PHONES = 3  # of one learner; the oldest makes way, since a phone that slept leaves its connection behind
MOST_WAITING = MOST_LEARNERS + 100  # to tap Join; the oldest makes way


class JoinFormView(TypedDict):
    page: Literal["join"]
    asks: Literal["code", "join"]
    key: str | None  # once the right code has been typed


class LearnerView(TypedDict):
    page: Literal["learner"]
    name: str
    listedAs: str  # in the teacher's language
    score: tuple[int, int]  # right, and answered
    token: str
    board: Page
    guess: str | None
    trying: TryoutView | None


class LearnerPhones:
    """Its lock may be taken under a lesson's, never the other way round. `on_change` must return at once."""

    def __init__(self, board: Board, on_change: Callable[[], None]) -> None:
        self.lock = threading.RLock()
        self.register, self.board, self._on_change = Register(), board, on_change
        self._turn = 0  # rises with each step shown, so that an answer can't land on another question
        # With the turn in which each came, the oldest first. One whose `who` is empty has still to type the code.
        self._guests: dict[Guest, int] = {}
        self._tryouts: dict[str, Tryout] = {}
        self._code_check, self._odds = CodeCheck(), SceneOdds(self._odds_are_in)

    @property
    def connected(self) -> set[str]:
        return {guest.who for guest in self._guests} & self.register.learners.keys()

    def put_up(self, board: Board) -> None:
        """Show every learner this board. Call it under the lock."""
        if board.step is not self.board.step or board.revealed != self.board.revealed:
            self._turn += 1
            self._tryouts.clear()
        self.board = board
        self._show(self.register.learners)

    def remove(self, number: object) -> None:
        with self.lock:
            if learner := self.register.remove(number):
                self._send_away(self._phones_of(learner), Refused("class.removed"))

    def empty(self) -> None:
        with self.lock:
            self._send_away([*self._guests], MayReopen("class.closed"))
            self._tryouts.clear()
            self._odds.close()

    def admit(self, guest: Guest, key: str, hello: Document) -> bool:
        with self.lock:
            if key and not hmac.compare_digest(key, self.register.key):
                return False
            guest.who = learner_of(hello.get("me")) if key else ""
            if guest.who in self.register.removed:
                raise Refused("class.removed")
            self._guests[guest] = self._turn
            if guest.who in self.register.learners:
                self._send_away(self._phones_of(guest.who)[:-MOST_PHONES], Refused("class.elsewhere"))
                self._show([guest.who])
                self._on_change()
            else:  # the server caps those without a key, device by device
                waiting = [each for each in self._guests if each.who and each.who not in self.register.learners]
                self._send_away(waiting[:-MOST_WAITING], Refused("class.waited"))
                guest.show(JoinFormView(page="join", asks="join" if key else "code", key=None))
            return True

    def hear(self, guest: Guest, message: Document) -> None:
        with self.lock:
            said, learner = message.keys() - {"id"} if guest in self._guests else None, guest.who
            joined = learner in self.register.learners
            if said == {"code"} and not learner:
                self._code_check.refuse_if_wrong(message["code"], self.register.code, guest.device)
                guest.show(JoinFormView(page="join", asks="code", key=self.register.key))
            elif said == {"join"} and learner:
                if not joined:
                    self._enrol(learner)
            elif said == {"token", "guess"} and joined:
                self._predict(learner, message["token"], message["guess"])
            elif said == {"try"} and joined:
                self._try(learner, message["try"] is True)
            elif said == {"token", "key"} and joined:
                if learner not in self._tryouts:
                    raise Refused("seats.moved-on")
                self._tryouts[learner].choose(message["token"], message["key"])
            else:
                raise Refused("error.not-allowed")
            self._show([learner] if learner else [])

    def leave(self, guest: Guest) -> None:
        with self.lock:
            self._guests.pop(guest, None)
            if guest.who in self.register.learners:
                self._on_change()

    def _phones_of(self, learner: str) -> list[Guest]:
        return [guest for guest in self._guests if guest.who == learner]

    def _send_away(self, guests: list[Guest], reason: Refused) -> None:
        for guest in guests:
            del self._guests[guest]
            guest.turn_away(reason)

    def _enrol(self, learner: str) -> None:
        register = self.register
        if register.locked:
            raise Refused("class.locked")
        if len(register.learners) >= MOST_LEARNERS:
            self._make_way()
        register.learners[learner] = free_number(set(register.learners.values()))
        self._send_away(self._phones_of(learner)[:-MOST_PHONES], Refused("class.elsewhere"))
        self._guests |= dict.fromkeys(self._phones_of(learner), self._turn)
        self._on_change()

    def _make_way(self) -> None:
        """Free a place in a full room. Whoever has predicted anything stays on the register, and can come back."""
        learners, polls, connected = self.register.learners, self.register.polls.values(), self.connected
        silent = [each for each in learners if not any(each in poll.guesses for poll in polls)]
        sat_out_a_step = {guest.who for guest, came in self._guests.items() if came < self._turn}
        if len(connected) < MOST_LEARNERS:
            spare = [each for each in silent if each not in connected]
        elif not (spare := [each for each in silent if each in sat_out_a_step]):
            raise Refused("class.full", most=MOST_LEARNERS)
        if spare:
            del learners[spare[0]]
            self._send_away(self._phones_of(spare[0]), Refused("class.made-way"))

    def _predict(self, learner: str, token: object, said: object) -> None:
        board, question = self.board, question_of(self.board.step)
        poll = self.register.polls.get(board.question, Predictions(board.lesson.id))
        if token != str(self._turn) or question is None or board.revealed or poll.right is not None:
            raise Refused("class.too-late")
        poll.guesses[learner] = question.read(said)
        self.register.polls[board.question] = poll
        self._on_change()

    def _try(self, learner: str, on: bool) -> None:
        if on and not self.board.pages["en"]["canTry"]:
            raise Refused("lesson.error.predict-first")
        earlier = self._tryouts.pop(learner, None)
        if on:
            self._tryouts[learner] = Tryout(self.board, earlier.moves + 1 if earlier else 0)

    def _odds_are_in(self) -> None:
        with self.lock:
            self._show({each for each, tryout in self._tryouts.items() if tryout.waits_for_odds} & self.connected)

    def _show(self, learners: Collection[str]) -> None:
        for guest in self._guests:
            if guest.who in learners:
                with in_language(guest.language):
                    guest.show(self._view(guest.who, self.board.pages[guest.language]))

    def _view(self, learner: str, page: Page) -> LearnerView:
        number, poll = self.register.learners[learner], self.register.polls.get(self.board.question)
        trying = self._tryouts[learner].view(self._odds) if learner in self._tryouts else None
        return {
            "page": "learner",
            "name": name_of(number),
            "listedAs": name_of(number, self.board.language),
            "score": self.register.score(learner),
            "token": str(self._turn),
            "board": page,
            "guess": poll.guesses.get(learner) if poll else None,
            "trying": trying,
        }
