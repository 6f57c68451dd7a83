"""Following a character's new name through the values that hold it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from ..base.frozen import Frozen


@dataclass(frozen=True)
class HoldsNames:
    NAMING: ClassVar[tuple[str, ...]] = ()  # the fields that hold characters' names

    def renamed(self, now: Callable[[str], str]) -> Self:
        """Returns a copy with `now(name)` wherever its own fields hold a character's name."""

        def within(held: Any) -> Any:
            if isinstance(held, Mapping):
                return Frozen((now(key), value) for key, value in held.items())
            if hasattr(held, "renamed"):
                return held.renamed(now)
            return now(held) if isinstance(held, str) else tuple(map(within, held))

        return replace(self, **{key: within(held) for key in self.NAMING if (held := getattr(self, key, None))})
