"""A vote and its voters, as users hold them."""

from __future__ import annotations

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.text import in_language, text

from ...engine.ballot import Stage
from ...server.overlay import KeyedAddress
from .poll import Poll
from .voting import CHATS, Voting

_LONGEST_VOTER = 200


class Vote:
    """The viewers' vote on one choice."""

    def __init__(self, poll: Poll) -> None:
        self._poll, self._ballot, self._engine = poll, poll.ballot, poll._engine

    def cast(self, voter: str | int, message: str | int) -> bool:
        """Give it a chat message, from any thread. Returns whether it counted. A voter's latest vote stands."""
        if not isinstance(voter, str | int) or not 0 < len(str(voter)) <= _LONGEST_VOTER:
            raise Refused("vote.not-voter", most=_LONGEST_VOTER)
        return isinstance(message, str | int) and self._ballot.cast(f"cast:{voter}", str(message))

    @property
    def counts(self) -> dict[str, int]:
        """The votes for each option, by its key."""
        return self._ballot.counts

    @property
    def state(self) -> Stage:
        """One of "open", "closed", "played", or "ended" if it was called off or the game moved on without it."""
        with self._engine.lock:
            return "played" if self._poll.played else self._ballot.stage

    @property
    def winner(self) -> str | None:
        """The winning option's key. It is None until the vote has closed, after a draw, and if nobody voted."""
        return self._ballot.winner

    @property
    def leaders(self) -> tuple[str, ...]:
        """Once the vote has closed, the options with the most votes: more than one after a draw."""
        return self._ballot.leaders

    def close(self) -> None:
        """Stop the vote now, with no grace period. With YouTube, this waits for one last reading of its chat."""
        self._poll.close()
        self._poll.wait_for_count()

    def play(self, pick: str | int | None = None) -> None:
        """Play the winner or, after a draw, your `pick` of the leaders."""
        self._poll.play(pick)

    def cancel(self) -> None:
        """Take the vote off air, and play nothing."""
        self._poll.cancel()

    def __repr__(self) -> str:
        with in_language(self._engine.language):
            counts = tuple(f"{key}: {count}" for key, count in self.counts.items())
            return str(text("vote.summary", counts=counts))


class Voters:
    """Where votes come from. Each source stays on from one vote to the next."""

    def __init__(self, voting: Voting) -> None:
        self._voting, self._engine = voting, voting._engine

    def twitch(self, channel: str, *, address: str | None = None) -> None:
        """Read a Twitch channel's chat. It needs no account. `address` stands in for Twitch's own."""
        self._voting.connect("twitch", channel, address)

    def youtube(self, video: str, *, key: str | None = None, address: str | None = None) -> None:
        """Read the chat of a live video, given by its link. The API `key` is needed once: the config folder keeps it.

        Give it in the dashboard, or as `key=getpass()`, so that the notebook does not hold it.
        """
        self._voting.connect("youtube", video, address, key)

    def phones(self, port: int | None = None, share: bool | None = None, public_url: str | None = None) -> str:
        """Let phones vote, and return their link. While the seats are open, it is served as they are."""
        given = {"port": port, "share": share, "public_url": public_url}
        self._voting.phones.open({name: value for name, value in given.items() if value is not None})
        return KeyedAddress(self._voting.phones.url)

    @property
    def status(self) -> dict[str, str]:
        """For each chat that is on: "connecting", "connected", "retrying" or "stopped"."""
        return {service: link.state for service, link in dict(self._voting.chats).items()}

    def close(self) -> None:
        """Leave both chats, and stop serving voters' phones."""
        for source in (*CHATS, "phones"):
            self._voting.switch_off(source)

    def __repr__(self) -> str:
        with in_language(self._engine.language):
            return str(text("vote.voters-summary"))
