"""A table's votes: opening one, where its voices come from, and the dashboard's part in both."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypedDict

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, Fields, flag, one_of, whole

from ...engine.actors import VOTE, open_choices
from ...engine.aired import AiredScene
from ...engine.ballot import Ballot, Invitation, options_to_vote_on
from ...engine.core import Engine, exclusive
from ...files import config
from ...files.browser import need_sockets
from ...notebook.requests import Requests, Unlocked
from ...server.chat.link import ChatLink, ChatView
from ...server.phones.phone_server import SERVED_AS, PhoneServer, qr_code
from ...server.phones.voters import VoterPhones
from ...server.remembered import Remembered, refusing_unsaved, remembering
from .poll import Poll, Terms

MOST_OPTIONS = 24
CHATS = ("twitch", "youtube")


class VotingView(TypedDict):
    scenes: list[str]  # the ids of those that could be voted on now
    counting: bool  # its time is up, and a chat is still being read
    played: bool
    held: bool
    terms: dict[str, int | bool]  # as `set_vote` names them
    chats: dict[str, ChatView]  # those that are on
    hasKey: bool
    url: str | None  # the voters' link, while phones can vote
    connected: int
    codeOnAir: bool


class Voting:
    def __init__(self, engine: Engine, server: PhoneServer) -> None:
        self._engine, self._server, self.phones = engine, server, VoterPhones(engine, server)
        self.poll: Poll | None = None
        self.chats: dict[str, ChatLink] = {}
        self._terms = Terms()
        self._has_key = bool(config.saved_key(config.YOUTUBE_KEY))
        self._saving = threading.Lock()  # an older count must not overwrite a newer one
        self._under_way, self._closed = Remembered(engine, "poll"), False
        self._kept = Remembered(engine, "vote")  # what was set in the dashboard: a click leaves no cell to run again

    def resume(self) -> None:
        kept = self._kept.values
        with suppress(ValueError, TypeError):
            self._terms = self._read_terms(kept.get("terms", {}))
        self.phones.key = str(kept.get("key") or self.phones.key)
        for source in filter(kept.__contains__, (*CHATS, "phones")):
            try:
                if source == "phones":
                    self.phones.open(Fields(kept[source]).values, unless_served=True)
                else:
                    self.connect(source, kept[source])
            except Refused as refusal:
                self._engine.notify(source, refusal.message)
        with suppress(ValueError, TypeError, KeyError):
            self._restore_poll()
        self._save_poll()

    @exclusive
    def open(self, scene_id: str | None, terms: Document) -> Poll:
        need_sockets("browser.no-vote")
        self._engine.refuse_if_closed()
        wanted, poll = self._read_terms(terms), self.poll
        if poll and poll.ballot.stage == "open":
            if (terms and wanted != poll.terms) or scene_id not in (None, poll.ballot.scene.id):
                raise Refused("vote.already")
            return poll
        chosen = next((self._engine.aired.scene(each) for each in self._scenes() if scene_id in (None, each)), None)
        if chosen is None:
            raise Refused("vote.no-choice", most=MOST_OPTIONS)
        if poll:
            poll.cancel()
        return self._start_poll(chosen, wanted)

    def connect(self, service: str, source: object, address: str | None = None, key: object = None) -> None:
        need_sockets("browser.no-vote")
        from ...server.chat.twitch import Twitch
        from ...server.chat.youtube import YouTube

        self._engine.refuse_if_closed()
        link = Twitch(self._engine, source, address) if service == "twitch" else YouTube(self._engine, source, address)
        if service == "youtube":
            if key:
                _save_youtube_key(key)
            self._has_key = bool(config.saved_key(config.YOUTUBE_KEY))
            if not self._has_key:
                raise Refused("vote.no-key")
        self.disconnect(service)
        link.start()
        self.chats[service] = link
        self._engine.redraw()

    def disconnect(self, source: str) -> None:
        if source == "phones":
            self.phones.close()
        elif link := self.chats.pop(source, None):
            link.stop()
            self._engine.redraw()
        self._engine.notify(source, None)

    def switch_off(self, source: str) -> None:
        self.disconnect(source)
        self._kept.keep(**{source: None})

    def close(self) -> None:
        self._save_poll()
        self._closed = True  # the vote ends with the table, and is to come back with it
        for source in (*self.chats, "phones"):
            self.disconnect(source)

    def view(self) -> VotingView:
        poll = self.poll if self.poll and self.poll.on_air else None
        return {
            "scenes": self._scenes(),
            "counting": bool(poll and poll.ballot.stopped and poll.ballot.stage == "open"),
            "played": bool(poll and poll.played),
            "held": bool(poll and poll.ballot.now.held),
            "terms": self._terms._asdict(),
            "chats": {service: link.view() for service, link in dict(self.chats).items()},
            "hasKey": self._has_key,
            "url": self.phones.url,
            "connected": len(self.phones.guests),
            "codeOnAir": bool(self._kept.values.get("code")),
        }

    def requests(self, args: Document) -> Requests:
        def on_poll(act: Callable[[Poll], None]) -> Callable[[], None]:
            return lambda: act(self.poll) if self.poll else None

        def open_vote() -> None:
            self.open(str(args["scene"]) if args.get("scene") in self._scenes() else None, {})

        def connect() -> None:
            service = Fields(args, ("service", "source", "key")).need("service", one_of(CHATS, "command"))
            self.connect(service, args.get("source"), key=args.get("key"))
            self._kept.keep(**{service: self.chats[service].source})

        def forget_key() -> None:
            self.switch_off("youtube")
            _save_youtube_key(None)
            self._has_key = False

        def open_phones() -> None:
            self.phones.open(Fields(args, SERVED_AS).values)
            self._kept.keep(phones=self._server.served_as, key=self.phones.key)

        def new_link() -> None:
            self.phones.change_key()
            self._kept.keep(key=self.phones.key)

        def show_code() -> None:
            self._kept.keep(code=Fields(args).need("on", flag))
            self._engine.redraw()

        return {
            "open_vote": open_vote,
            "close_vote": on_poll(Poll.close),
            "cancel_vote": on_poll(Poll.cancel),
            "play_vote": on_poll(lambda poll: poll.play(args.get("key"))),
            "set_vote": Unlocked(lambda: self._set_terms(args)),
            "connect_chat": Unlocked(connect),
            "forget_youtube_key": Unlocked(forget_key),
            "open_voters": Unlocked(open_phones),
            "close_voters": Unlocked(lambda: self.switch_off(one_of((*CHATS, "phones"), "command")(args.get("of")))),
            "new_voter_link": Unlocked(new_link),
            "show_voter_code": Unlocked(show_code),
        }

    def _start_poll(self, scene: AiredScene, terms: Terms) -> Poll:
        ballot = Ballot(scene, terms.seconds, self._invitation)
        self.poll = Poll(self._engine, ballot, terms, self.chats, self._save_poll)
        return self.poll

    @exclusive
    def _restore_poll(self) -> None:
        saved = self._under_way.values
        scene = self._engine.aired.scene(saved["scene"])
        keys = [each.key for each in options_to_vote_on(scene)] if scene else None
        if scene and (keys, list(scene.moves)) == (saved["options"], saved["moves"]):
            self._start_poll(scene, self._read_terms(saved["terms"])).restore(saved)

    def _save_poll(self) -> None:
        with remembering(self._engine), self._saving:
            if not self._closed:
                self._under_way.replace(self.poll.saved() if self.poll else {})

    def _scenes(self) -> list[str]:
        offered = [] if self._engine.testing else open_choices(self._engine.aired, VOTE)
        return [e.scene.id for e in offered if e.scene and 1 < len(options_to_vote_on(e.scene)) <= MOST_OPTIONS]

    def _read_terms(self, values: object) -> Terms:
        given, usual = Fields(values, Terms._fields), self._terms
        return Terms(
            given.get("seconds", whole(1, 3600), usual.seconds),
            given.get("grace", whole(0, 120), usual.grace),
            given.get("auto", flag, usual.auto),
        )

    def _set_terms(self, values: Document) -> None:
        self._terms = self._read_terms(values)
        if self.poll and "auto" in values:
            self.poll.terms = self.poll.terms._replace(auto=self._terms.auto)
        self._kept.keep(terms=self._terms._asdict())

    def _invitation(self) -> Invitation:
        url = self.phones.url if self._kept.values.get("code") else None
        # With neither, the votes come from the GM's own program, which reads some other chat.
        return bool(self.chats) or not self.phones.url, url and qr_code(url)


def _save_youtube_key(key: object) -> None:
    """Keep the key in the config folder or, with None, delete it. No message quotes it."""
    with refusing_unsaved("vote.key-folder"):
        if key is None:
            (config.folder() / config.YOUTUBE_KEY).unlink(missing_ok=True)
        elif isinstance(key, str) and re.fullmatch(r"[\w-]{22,200}", key.strip(), re.ASCII):
            config.save(config.YOUTUBE_KEY, key.strip())
        else:
            raise Refused("vote.not-key")
