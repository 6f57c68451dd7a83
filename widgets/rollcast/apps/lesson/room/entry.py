"""The short code that learners type to get into a room."""

import hmac
import re
from time import monotonic

from rollcast_rules.base.errors import Refused

SPARE_TRIES, SECONDS_A_TRY = 60, 5  # of one device, which may be a whole school's router


class CodeCheck:
    def __init__(self) -> None:
        self._forgiven_at: dict[str, float] = {}  # by device, when it has all its tries back

    def refuse_if_wrong(self, typed: object, code: str, device: str) -> None:
        """A device that keeps guessing has to wait, and nobody else does."""
        now = monotonic()
        forgiven_at = max(now, self._forgiven_at.get(device, now)) + SECONDS_A_TRY
        if forgiven_at > now + SPARE_TRIES * SECONDS_A_TRY:
            raise Refused("class.too-many-tries")
        if not hmac.compare_digest(re.sub("[^0-9]", "", str(typed)), code):
            self._forgiven_at = {key: at for key, at in self._forgiven_at.items() if at > now} | {device: forgiven_at}
            raise Refused("class.wrong-code")
