"""Results for programs: the rows of `log()`, and what `on_result` is called with."""

from __future__ import annotations

import logging
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import partial

from rollcast_rules.base.errors import problem_of
from rollcast_rules.base.text import Phrase, in_language, text
from rollcast_rules.model.scene import Result

from .aired import Telling
from .locking import afterwards

_AS_THEY_ARE = ("who", "total", "outcome", "value", "faces", "target", "level")


@dataclass(frozen=True)
class ResultRow:
    """What came of one step. A field is None where there is no such thing, or where it is kept from the audience."""

    who: str
    label: str
    total: int | None
    outcome: str | None
    scene: str | None  # None for a roll outside any scene
    time: str  # when it aired, in ISO 8601
    player: bool
    value: int | None
    faces: tuple[int, ...] | None
    target: int | None
    chance: float | None  # to pass or to win, before the dice fell
    level: str | None

    @classmethod
    def of(cls, telling: Telling, result: Result) -> ResultRow:
        """Returns one of a telling's results, in the current language."""
        return cls(
            label=str(result.label),
            scene=str(telling.scene_name) if telling.scene_name else None,
            time=telling.time.isoformat(timespec="milliseconds"),
            player=result.who in telling.people and telling.people[result.who].player,
            chance=result.chance and round(result.chance, 14),  # without the dust that sums of floats leave
            **{key: getattr(result, key) for key in _AS_THEY_ARE},
        )


def standing_rows(tellings: Iterable[Telling], language: str) -> list[ResultRow]:
    """Returns the results that were neither undone nor overruled."""
    rows: dict[Hashable, ResultRow] = {}
    for telling in tellings:
        for key, row in () if telling.status.undone else _rows(telling, language):
            rows.pop(key, None)
            rows[key] = row
    return list(rows.values())


class ResultCallbacks:
    def __init__(self, notify: Callable[[str, Phrase], None]) -> None:
        self._notify = notify
        self._callbacks: dict[object, tuple[Callable[[ResultRow], object], bool]] = {}

    def add(self, callback: Callable[[ResultRow], object], *, spoilers: bool) -> Callable[[], None]:
        """Call `callback` with each result. Returns a function that unsubscribes."""
        key = object()
        self._callbacks[key] = callback, spoilers

        def stop() -> None:
            self._callbacks.pop(key, None)

        return stop

    @property
    def awaited(self) -> bool:
        return bool(self._callbacks)

    def tell(self, telling: Telling, language: str, *, spoilers: bool) -> None:
        for callback, wants_spoilers in tuple(self._callbacks.values()):
            for _, row in _rows(telling, language) if wants_spoilers == spoilers else ():
                afterwards(partial(self._call, callback, row))

    def _call(self, callback: Callable[[ResultRow], object], row: ResultRow) -> None:
        try:
            callback(row)
        except Exception as error:  # the roll stands, and must not look as if it had failed
            logging.getLogger("rollcast").exception("An on_result callback failed")
            self._notify("callback", text("notice.callback", problem=problem_of(error)))


def _rows(telling: Telling, language: str) -> list[tuple[Hashable, ResultRow]]:
    with in_language(language):
        return [(key, ResultRow.of(telling, each)) for key, each in telling.in_full.items()]
