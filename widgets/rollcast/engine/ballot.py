"""One vote, and its count. Voices are counted under a lock of their own, so that none waits for the game."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable
from hashlib import blake2s
from time import time
from typing import Literal

from rollcast_rules.model.choice import Option

from .aired import AiredScene
from .vote_words import VoteWords

MOST_VOTERS = 250_000
Stage = Literal["open", "closed", "played", "ended"]
Invitation = tuple[bool, str | None]  # whether viewers are told to vote in a chat, and the QR code that they are shown


def options_to_vote_on(scene: AiredScene) -> tuple[Option, ...]:
    """Returns a vote's options. A secret scene lists its closed ones too, or a gap would give them away."""
    choice = scene.choice
    return () if choice is None else choice.listed if scene.secret else choice.options


class Ballot:
    """Votes may be cast and read from any thread. The rest changes under the game's lock."""

    def __init__(self, scene: AiredScene, seconds: int, invitation: Callable[[], Invitation]) -> None:
        self.seconds, self.invitation = seconds, invitation
        self.scene = self.now = scene  # as the audience last saw it with this choice open, and as they see it now
        self.options = options_to_vote_on(scene)
        self.words = VoteWords(self.options)
        self.stage: Stage = "open"
        self.opened_at, self.stopped_at = time(), math.inf  # votes cast between these count
        self.leaders: tuple[str, ...] = ()
        self.winner: str | None = None
        self._counting = threading.Lock()
        self.voices: dict[str, str] = {}  # by a digest of the voter, since they are saved
        self._counts = {option.key: 0 for option in self.options}
        # What the audience has been told. Only the vote's clock moves it, so it tells nothing of the GM's clicks.
        self.told_counts, self.seconds_left = self.counts, seconds

    @property
    def counts(self) -> dict[str, int]:
        with self._counting:
            return dict(self._counts)

    @property
    def stopped(self) -> bool:
        """Whether its time is up. It stays open until a chat that is read in batches has caught up."""
        return self.stopped_at < math.inf

    def cast(self, voter: str, message: str, said_at: float | None = None) -> bool:
        key = self.words.read(message) if self.stage == "open" else None
        return key is not None and self.pick(voter, key, said_at)

    def pick(self, voter: str, key: str, said_at: float | None = None) -> bool:
        in_time = not self.stopped if said_at is None else self.opened_at <= said_at <= self.stopped_at
        return in_time and self.count(_digest(voter), key)

    def count(self, digest: str, key: str) -> bool:
        with self._counting:
            before = self.voices.get(digest)
            if self.stage != "open" or key not in self._counts or (not before and len(self.voices) >= MOST_VOTERS):
                return False
            if before is not None:
                self._counts[before] -= 1
            self.voices[digest] = key
            self._counts[key] += 1
            return True

    def voice_of(self, voter: str) -> str | None:
        return self.voices.get(_digest(voter))

    def follow(self, scene: AiredScene) -> None:
        """The same choice, in a scene that may have been renamed or edited."""
        self.scene, options = scene, options_to_vote_on(scene)
        if options != self.options:
            self.options, self.words = options, VoteWords(options)

    def close(self) -> None:
        with self._counting:
            most = max(self._counts.values())
            self.leaders = tuple(key for key, count in self._counts.items() if count == most > 0)
            self.winner = self.leaders[0] if len(self.leaders) == 1 else None
            self.stopped_at = min(self.stopped_at, time())
            self.stage, self.told_counts, self.seconds_left = "closed", dict(self._counts), 0

    def end(self) -> None:
        with self._counting:
            self.stage = "played" if self.stage == "played" else "ended"
            self.voices = {}


def _digest(voter: str) -> str:
    return blake2s(voter.encode(errors="replace"), digest_size=8).hexdigest()
