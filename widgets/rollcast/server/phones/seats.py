"""A seat for each player's character, on their own phone."""

from __future__ import annotations

import hmac
import secrets
from typing import TypedDict

from rollcast_rules.base.errors import BadRequest, Refused, Stale
from rollcast_rules.base.fields import Document, Fields, fold, prose
from rollcast_rules.base.text import in_language, text
from rollcast_rules.model.character import Character, member_of

from ...engine.actors import Actor, Answer, waited_for
from ...engine.core import Engine
from ...engine.listeners import PHONES
from ...notebook.requests import Requests, Slow, Unlocked
from ...views.broadcast import phone_view
from ..overlay import KeyedAddress
from ..remembered import Remembered, refusing_unsaved
from .guests import Guest, MayReopen
from .phone_server import SERVED_AS, PhoneServer, qr_code

USUAL_PORT = 7656
MOST_SEATS = 24
_LONGEST_URL = 1000
MOST_PHONES = 4  # on one seat; the oldest makes way, since a phone that slept leaves its connection behind


class SeatRow(TypedDict):
    name: str
    url: str | None  # None beyond the limit
    connected: bool
    waitedFor: bool


class SeatPhones:
    def __init__(self, engine: Engine, server: PhoneServer) -> None:
        self.engine, self.server = engine, server
        self._guests: list[Guest] = []
        self._game, self._saved = engine.history, Remembered(engine, "seats")
        engine.seated = lambda: self._keys

    @property
    def _keys(self) -> dict[str, str]:
        """By character id. The file may have been spoilt."""
        keys = self._saved.section("keys")
        return {who: key for who, key in keys.items() if isinstance(key, str) and key.isascii() and len(key) >= 22}

    def open(self, port: object = None, share: object = True, public_url: object = None, stay_on: bool = False) -> None:
        """With `stay_on`, they come back by themselves in the next kernel: a click leaves no cell to run again."""
        settings = self._saved.section("settings")
        self.server.usual_port = settings.get("port", self.server.usual_port)
        self.server.open(self, port, share, public_url)
        self.engine.listeners.add(self._publish, PHONES)
        with self.engine.lock:
            self._saved.keep(settings=settings | self.server.served_as | ({"on": True} if stay_on else {}))
        self.engine.redraw()

    def resume(self) -> None:
        with self.engine.lock:  # also while the seats are closed, since their links last
            self._game = self.engine.history
            self.engine.listeners.add(self._follow_new_game, PHONES)
        settings = self._saved.section("settings")
        if settings.get("on"):
            try:
                self.open(None, settings.get("share", False), settings.get("public_url"))
            except Refused as refusal:
                self.engine.notify("seats", refusal.message)

    def close(self, *, for_good: bool) -> None:
        with self.engine.lock:
            if for_good and (settings := self._saved.section("settings")).get("on"):
                self._saved.keep(settings=settings | {"on": False})
            self.engine.listeners.remove(self._publish)
            guests, self._guests = self._guests, []
        self.server.shut(self)
        for guest in guests:
            guest.turn_away(MayReopen("seats.closed"))

    def seat_of(self, who: Character | str) -> str:
        with self.engine.lock:
            game = self.engine.game
            if not self.server.has(self):
                raise Refused("seats.closed")
            character = game.cast[key := fold(member_of(game.cast)(who))]
            if not character.player:
                raise Refused("seats.not-player", who=character.name)
            if game.character_id(key) not in self._seated():
                raise Refused("seats.too-many", most=MOST_SEATS)
            return game.character_id(key)

    def url(self, seat: str) -> str:
        return f"{self.server.address}#{self._keys[seat]}"

    def revoke(self, seat: str) -> None:
        with self.engine.lock, refusing_unsaved("seats.revoked-for-now"):
            try:
                self._saved.replace(self._saved.values | {"keys": self._keys | {seat: secrets.token_urlsafe(16)}})
            finally:
                self._turn_away([each for each in self._guests if each.who == seat], MayReopen("phone.unknown-link"))
                self.engine.redraw()

    def admit(self, guest: Guest, key: str, hello: Document) -> bool:
        if self._owner(key) is None:  # a stranger or a voter never takes the game's lock
            return False
        with self.engine.lock:
            seat = self._owner(key)
            if seat is None or seat not in self._seated():
                return False
            guest.who, guest.keeps_place = seat, True
            self._guests.append(guest)
            own = [each for each in self._guests if each.who == seat]
            self._turn_away(own[:-MOST_PHONES], Refused("seats.elsewhere"))
            self.engine.redraw()
            return True

    def hear(self, guest: Guest, message: Document) -> None:
        answer = Answer(str(message.get("token")), message.get("key"), message.get("faces"))

        def submit() -> None:
            if guest not in self._guests:  # revoked while this waited
                raise MayReopen("phone.unknown-link")
            try:
                self.engine.submit(Actor("seat", guest.who), answer)
            except Refused as refusal:
                if isinstance(refusal, BadRequest):  # any other refusal may name a secret
                    refusal.place = ()
                    raise
                if isinstance(refusal, Stale):
                    raise Refused("seats.moved-on") from None
                name = self.engine.game.people[guest.who].name
                self.engine.notify("seats", text("seats.notice-refused", who=name, problem=refusal.message))
                raise Refused("seats.not-now") from None

        if not message.keys() <= {"id", "token", "key", "faces"}:
            raise Refused("error.not-allowed")
        self.engine.exclusively(submit)

    def leave(self, guest: Guest) -> None:
        with self.engine.lock:
            if guest in self._guests:
                self._guests.remove(guest)
                self.engine.redraw()

    def view(self) -> list[SeatRow] | None:
        if not self.server.has(self):
            return None
        seated, connected, waited = self._seated(), {each.who for each in self._guests}, waited_for(self.engine.aired)
        return [
            {
                "name": character.name,
                "url": self.url(each) if each in seated else None,
                "connected": each in connected,
                "waitedFor": character.name in waited,
            }
            for each, character in self.engine.game.people.items()
            if character.player
        ]

    def requests(self, args: Document) -> Requests:
        return {
            "open_seats": Unlocked(lambda: self.open(**Fields(args, SERVED_AS).values, stay_on=True)),
            "close_seats": Unlocked(lambda: self.close(for_good=True)),
            "set_tunnel": Slow(lambda: self.server.set_tunnel(args)),
            "qr_code": Unlocked(lambda: qr_code(Fields(args).need("url", prose(_LONGEST_URL)))),
            "revoke_seat": lambda: self.revoke(self.seat_of(args.get("who", ""))),
        }

    def _follow_new_game(self) -> None:
        """Keep each key with its character's entry in the file, since a new game hands its ids out afresh."""
        if self._game is self.engine.history:
            return
        before, self._game = self._game.game.listings.cast.ids, self.engine.history
        keys, ids = self._keys, self.engine.game.listings.cast.ids
        self._turn_away(self._guests, None)
        if keys:
            self._saved.keep(keys={new: keys[old] for key, new in ids.items() if (old := before.get(key)) in keys})

    def _seated(self) -> list[str]:
        """Returns the players' characters who have a key. Those who are new get one."""
        self._follow_new_game()
        players, keys = [who for who, each in self.engine.game.people.items() if each.player], self._keys
        room = max(0, MOST_SEATS - sum(each in keys for each in players))
        new = [each for each in players if each not in keys][:room]
        if new:
            self._saved.keep(keys=keys | {who: secrets.token_urlsafe(16) for who in new})
        return [each for each in players if each in keys or each in new]

    def _owner(self, key: str) -> str | None:
        return next((who for who, own in self._keys.items() if hmac.compare_digest(own, key)), None)

    def _publish(self) -> None:
        seated = self._seated()
        self._turn_away([each for each in self._guests if each.who not in seated], MayReopen("phone.unknown-link"))
        for guest in self._guests:
            guest.show(phone_view(self.engine, Actor("seat", guest.who), guest.language))

    def _turn_away(self, guests: list[Guest], reason: Refused | None) -> None:
        self._guests = [each for each in self._guests if each not in guests]
        for guest in guests:
            guest.turn_away(reason)


class Seats:
    """The players' seats. Each has a private link, on the dashboard with its QR code."""

    def __init__(self, phones: SeatPhones) -> None:
        self._phones = phones

    def url(self, who: Character | str) -> str:
        """Returns this character's private link. Whoever has it plays them, so send it to one person only."""
        return KeyedAddress(self._phones.url(self._phones.seat_of(who)))

    def revoke(self, who: Character | str) -> None:
        """Cut off whoever has this character's link. `url` then gives a new one."""
        self._phones.revoke(self._phones.seat_of(who))

    def close(self) -> None:
        """Stop serving. The same links work when the seats are opened again."""
        self._phones.close(for_good=True)

    def __repr__(self) -> str:
        with in_language(self._phones.engine.language):
            return str(text("seats.summary" if self._phones.server.has(self._phones) else "seats.closed"))
