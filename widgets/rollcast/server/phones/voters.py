"""Viewers who vote on their phones. They all share one link, whose key opens nothing else."""

from __future__ import annotations

import hmac
import re
import secrets
import threading

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import LANGUAGES, in_language

from ...engine.background import Batched
from ...engine.ballot import Ballot
from ...engine.core import Engine
from ...engine.listeners import PHONES
from ...views.brand import BrandView, brand_view
from ...views.vote import VoterView, VoteView, vote_view
from .guests import Guest, MayReopen, idlest
from .phone_server import PhoneServer

MOST_PHONES = 500  # the idlest makes way, and its vote still counts
_RECOUNT_SECONDS = 0.25


class VoterPhones:
    def __init__(self, engine: Engine, server: PhoneServer) -> None:
        self._engine, self._server = engine, server
        self.key = secrets.token_urlsafe(12)
        self.guests: dict[str, Guest] = {}  # by voter
        # Anyone may have the link, so no voter takes the game's lock. This one may be taken under it.
        self._lock = threading.RLock()
        self._recount_soon = Batched(_RECOUNT_SECONDS, engine.redraw)  # the dashboard's count of phones
        # Replaced in one step, so that a tap needs no lock of the game's.
        self._told: tuple[Ballot | None, dict[str, VoterView]] = None, {}  # the views by language

    @property
    def url(self) -> str | None:
        return f"{self._server.address}#{self.key}" if self._server.has(self) else None

    def open(self, wanted: Document, *, unless_served: bool = False) -> None:
        served, beside = self._server.served_as, self._server.has_other_than(self)
        changes = {name: value for name, value in wanted.items() if name != "port" or value or not served}
        if beside and not unless_served and any(served[name] != value for name, value in changes.items()):
            raise Refused("vote.served-as-seats")
        with self._engine.lock:
            self._engine.listeners.add(self._publish, PHONES)
            self._publish()
        self._server.open(self, **(served if beside else served | changes))

    def close(self) -> None:
        if self._server.has(self):
            self._turn_all_away(MayReopen("vote.phones-closed"))
            self._server.shut(self)
        self._engine.listeners.remove(self._publish)

    def change_key(self) -> None:
        self.key = secrets.token_urlsafe(12)
        self._turn_all_away(MayReopen("phone.unknown-link"))
        self._engine.redraw()

    def admit(self, guest: Guest, key: str, hello: Document) -> bool:
        voter = hello.get("voter")
        if not isinstance(voter, str) or not re.fullmatch(r"[\w-]{8,64}", voter, re.ASCII):
            return False
        guest.who = f"phone:{voter}"
        with self._lock:
            if not hmac.compare_digest(key.encode(), self.key.encode()):
                return False
            if earlier := self.guests.pop(guest.who, None):
                earlier.turn_away(Refused("vote.elsewhere"))
            if len(self.guests) >= MOST_PHONES:
                self.guests.pop(idlest(self.guests.values()).who).turn_away(Refused("phone.made-way"))
            self.guests[guest.who] = guest
            self._show(guest)
            self._recount_soon()
        return True

    def hear(self, guest: Guest, message: Document) -> None:
        if self.guests.get(guest.who) is not guest or not message.keys() <= {"id", "token", "key"}:
            raise Refused("error.not-allowed")
        ballot, views = self._told
        is_current = message.get("token") == views["en"]["token"]
        if not (ballot and is_current and ballot.pick(guest.who, str(message.get("key")))):
            raise Refused("vote.too-late")
        self._show(guest)

    def leave(self, guest: Guest) -> None:
        with self._lock:
            if self.guests.get(guest.who) is guest:
                del self.guests[guest.who]
                self._recount_soon()

    def _publish(self) -> None:
        ballot, (told, views) = self._engine.ballot, self._told
        token = views["en"]["token"] if views and ballot is told else secrets.token_hex(6)
        fresh = {language: self._view_in(language, token) for language in LANGUAGES}
        # There may be hundreds of phones, so they get the count once a second, with the countdown.
        if not views or _but_for_counts(views["en"]) != _but_for_counts(fresh["en"]):
            with self._lock:
                self._told = ballot, fresh
                for guest in self.guests.values():
                    self._show(guest)

    def _view_in(self, language: str, token: str) -> VoterView:
        engine, ballot = self._engine, self._engine.ballot
        with in_language(language):
            vote: VoteView | None = {**vote_view(ballot, engine.odds), "code": None} if ballot else None
        brand: BrandView = {**brand_view(engine.aired.brand, engine.assets), "logo": None, "font": None}
        return VoterView(page="voter", theme=engine.aired.theme, brand=brand, vote=vote, token=token, mine=None)

    def _show(self, guest: Guest) -> None:
        with self._lock:  # an older view must not overtake a newer one
            ballot, views = self._told
            guest.show({**views[guest.language], "mine": ballot and ballot.voice_of(guest.who)})

    def _turn_all_away(self, reason: Refused) -> None:
        with self._lock:
            guests, self.guests = self.guests, {}
        for guest in guests.values():
            guest.turn_away(reason)


def _but_for_counts(view: VoterView) -> object:
    vote = view["vote"]
    return {**view, "vote": vote and {**vote, "options": [each["label"] for each in vote["options"]]}}
