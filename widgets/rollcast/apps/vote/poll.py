"""The life of one vote: its clock, what ends it, and the playing of its winner."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Mapping
from time import monotonic, sleep, time
from typing import Any, NamedTuple

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.text import text

from ...engine.actors import DRAWN_VOTE, VOTE, Answer
from ...engine.background import in_background
from ...engine.ballot import Ballot, options_to_vote_on
from ...engine.core import Engine, exclusive
from ...engine.listeners import BALLOT
from ...engine.locking import afterwards
from ...engine.offers import in_scenes
from ...server.chat.link import ChatLink
from ...views.broadcast import audience_view

TICK = 0.25  # seconds between two tellings of the count
LINGER = 8.0  # seconds for which a vote that is done with stays on air
_STALE = 600  # seconds after which a vote that a restart cut short comes back closed


class Terms(NamedTuple):
    seconds: int = 30
    grace: int = 8  # viewers see the countdown late
    auto: bool = False


class Poll:
    """Made under the game's lock. `save` is called outside it, whenever `saved` has something new to return."""

    def __init__(
        self, engine: Engine, ballot: Ballot, terms: Terms, chats: Mapping[str, ChatLink], save: Callable[[], None]
    ) -> None:
        self._engine, self.terms, self._chats, self._save = engine, terms, chats, save
        self.ballot = engine.ballot = ballot
        self._history, self._submitted = engine.history, False
        self._rewinds, self._picture = engine.aired.rewinds, self._picture_on_air()
        self._picked: str | None = None
        self._saved_second: int | None = None
        self._opened, self._over = monotonic(), threading.Event()
        engine.listeners.add(self._follow, BALLOT)
        in_background("vote", self._run_clock)
        engine.redraw()

    @property
    def on_air(self) -> bool:
        return self._engine.ballot is self.ballot

    @property
    def played(self) -> bool:
        """For the GM: a result that is held counts too."""
        return self._submitted or self.ballot.stage == "played"

    def saved(self) -> dict[str, Any]:
        """Returns what `restore` needs after a restart, which is nothing once the vote is done with."""
        ballot = self.ballot
        if ballot.stage in ("played", "ended"):
            return {}
        return {
            "scene": ballot.scene.id,
            "terms": self.terms._asdict(),
            "options": list(ballot.counts),
            "moves": ballot.scene.moves,
            "submitted": self._submitted,
            "picked": self._picked,
            "opened_at": ballot.opened_at,
            "saved_at": time(),
            "elapsed": None if ballot.stopped else monotonic() - self._opened,
            "voices": ballot.voices.copy(),
        }

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Go on from where a saved vote was."""
        self._submitted, self._picked, self.ballot.opened_at = saved["submitted"], saved["picked"], saved["opened_at"]
        for digest, key in saved["voices"].items():
            self.ballot.count(digest, key)
        if saved["elapsed"] is None or time() > saved["saved_at"] + _STALE:
            self._count(play=False)
        else:
            self._opened -= saved["elapsed"]
        self._follow()
        self.tick()

    @exclusive
    def tick(self) -> None:
        ballot, left = self.ballot, self._opened + self.terms.seconds - monotonic()
        if ballot.stage != "open":
            return
        if left + self.terms.grace <= 0 and not ballot.stopped:
            self.close()
            return
        standing = ballot.counts, 0 if ballot.stopped else max(0, math.ceil(left))
        if ballot.stopped and not any(each.owes_votes(ballot.stopped_at) for each in list(self._chats.values())):
            self._count(play=self.terms.auto)
        elif standing != (ballot.told_counts, ballot.seconds_left):
            ballot.told_counts, ballot.seconds_left = standing
            self._engine.redraw()
        if math.ceil(left) != self._saved_second:
            self._saved_second = math.ceil(left)
            afterwards(self._save)

    @exclusive
    def close(self) -> None:
        """Stop taking votes. They are counted as soon as every chat has been read up to now."""
        self.ballot.stopped_at = min(self.ballot.stopped_at, time())
        self.tick()
        self._engine.redraw()

    def wait_for_count(self) -> None:
        while self.ballot.stage == "open":
            sleep(0.05)
            self.tick()

    @exclusive
    def play(self, pick: object = None) -> None:
        self._picked, scene_id = self._to_play(pick), self.ballot.scene.id
        offered = next((e for e in in_scenes(self._engine.aired) if e.scene and e.scene.id == scene_id), None)
        if not offered:
            raise Refused("error.held")
        try:
            self._submitted = True
            actor = DRAWN_VOTE if len(self.ballot.leaders) > 1 else VOTE
            self._engine.submit(actor, Answer(offered.token, self._picked))
        except Refused:
            self._submitted = False
            if self.ballot.scene.secret:  # the usual refusal says what is open, and a cell's output is saved
                raise Refused("vote.cannot-be-played") from None
            raise
        self._engine.notify("vote", None)
        afterwards(self._save)

    @exclusive
    def cancel(self) -> None:
        self._end()
        self._engine.redraw()

    def _count(self, *, play: bool) -> None:
        self.ballot.close()
        if not self.ballot.leaders:
            self._linger()
        elif play and self.ballot.winner is not None:
            try:
                self.play()
            except Refused as refusal:
                self._engine.notify("vote", text("vote.not-played", problem=refusal.message))
        self._engine.redraw()
        afterwards(self._save)

    def _to_play(self, pick: object) -> str:
        ballot = self.ballot
        if self.played or ballot.stage != "closed":
            raise Refused("vote.is-played" if self.played else f"vote.is-{ballot.stage}")
        if not ballot.leaders:
            raise Refused("vote.no-votes")
        key = ballot.winner if pick is None else pick if pick in ballot.leaders else ballot.words.read(str(pick))
        if key not in ballot.leaders:
            raise Refused("vote.draw" if ballot.winner is None else "vote.not-winner", leaders=ballot.leaders)
        return str(key)

    def _follow(self) -> None:
        """It goes by what the audience can see alone, so nothing that is hidden moves or ends a vote."""
        engine, ballot = self._engine, self.ballot
        scene = engine.aired.scene(ballot.scene.id)
        is_gone = engine.closed or engine.testing or engine.history is not self._history
        if scene is None or is_gone or self._undone_in_sight():
            self._end()
            return
        ballot.now, self._submitted = scene, self._submitted and scene.held
        if ballot.stage == "played":
            return
        moved = scene.moves != ballot.scene.moves
        if moved and scene.moves.by in (str(VOTE), str(DRAWN_VOTE)):
            ballot.stage, ballot.winner = "played", self._picked
            self._linger()
            afterwards(self._save)
        elif moved or [each.key for each in options_to_vote_on(scene)] != [each.key for each in ballot.options]:
            self._end()
        else:
            ballot.follow(scene)

    def _undone_in_sight(self) -> bool:
        rewinds, picture = self._rewinds, self._picture
        self._rewinds, self._picture = self._engine.aired.rewinds, self._picture_on_air()
        return rewinds != self._rewinds and picture != self._picture

    def _picture_on_air(self) -> object:
        return {**audience_view(self._engine), "vote": None}

    def _end(self) -> None:
        if self.on_air:
            self._engine.ballot = None
        self._engine.listeners.remove(self._follow)
        self.ballot.end()
        self._over.set()
        afterwards(self._save)

    def _linger(self) -> None:
        in_background("vote", lambda: None if self._over.wait(LINGER) else self.cancel())

    def _run_clock(self) -> None:
        # Each tick falls just after a multiple of TICK, so that the countdown's seconds are even.
        while self.ballot.stage == "open" and not self._over.wait(TICK - (monotonic() - self._opened) % TICK + 0.005):
            self.tick()
