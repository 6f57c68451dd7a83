"""What a page is sent over its socket."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Self

from ..engine.assets import Asset, assets_in


class Snapshot(str):
    """A message as JSON, and the pictures that it names."""

    assets: tuple[Asset, ...] = ()

    @classmethod
    def of(cls, message: Mapping[str, object]) -> Self:
        snapshot = cls(json.dumps(message, separators=(",", ":")))
        snapshot.assets = tuple(assets_in(message))
        return snapshot

    def beside(self, key: str, value: Mapping[str, object]) -> str:
        """Returns the message with one more entry, unless that is empty."""
        return f'{{"{key}":{json.dumps(value)},{self[1:]}' if value else self
