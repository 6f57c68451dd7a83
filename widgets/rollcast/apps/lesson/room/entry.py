"""The two ways into a room: the long key in its QR code, and a short code to type."""

from __future__ import annotations

import hmac
import re
import secrets
from time import monotonic

from rollcast_rules.base.errors import Refused

# Typing mistakes of the whole room, since phones behind a tunnel or a router can't be told apart.
SPARE_TRIES, SECONDS_A_TRY = 60, 5


class Entrance:
    def __init__(self) -> None:
        self.key = secrets.token_urlsafe(12)  # any longer, and the QR code's squares get smaller
        self.code = f"{secrets.randbelow(1_000_000):06d}"
        self._tries, self._tried_at = float(SPARE_TRIES), monotonic()

    def opens(self, key: str) -> bool:
        return hmac.compare_digest(key, self.key)

    def key_for(self, typed: object) -> str:
        """Guessing shuts this way in for a while, even to the right code. The QR code goes on working."""
        now = monotonic()
        self._tries, self._tried_at = min(SPARE_TRIES, self._tries + (now - self._tried_at) / SECONDS_A_TRY), now
        if self._tries < 1:
            raise Refused("class.too-many-tries")
        if not hmac.compare_digest(re.sub("[^0-9]", "", str(typed)), self.code):
            self._tries -= 1
            raise Refused("class.wrong-code")
        return self.key
